"""`advisor rehearse`."""

import enum
import math
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from advisor.catalog.integrity import open_catalog
from advisor.catalog.store import Catalog
from advisor.cli.options import Json, Verbose, with_target
from advisor.errors import InputError
from advisor.launch import sources
from advisor.rehearse.run import Rehearser
from advisor.rehearse.subject import Options
from advisor.render.documents import print_json
from advisor.render.rehearsal import print_rehearsal, progress, rehearsal_json
from advisor.target.request import Request


class Depth(str, enum.Enum):
    auto = "auto"
    cpu = "cpu"
    gpu = "gpu"


@with_target
def command(
    request: Request,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE | - | -- COMMAND...]",
            help="A launch, as for check. Default: the recommendation for --model.",
            show_default=False,
        ),
    ] = None,
    on: Annotated[
        Depth, typer.Option(help="cpu imitates any GPU; gpu starts a miniature here. auto: gpu if it can.")
    ] = Depth.auto,
    download: Annotated[
        bool, typer.Option("--download", help="Fetch the release, if it is not installed, into the cache.")
    ] = False,
    number: Annotated[
        int | None, typer.Option("--launch", metavar="N", min=1, help="Which of a file's several launches.")
    ] = None,
    env_files: Annotated[
        list[Path] | None, typer.Option("--env-file", metavar="FILE", help="The launch's variables.")
    ] = None,
    blame: Annotated[bool, typer.Option(help="After a refusal, look for the setting that causes it.")] = True,
    compare: Annotated[
        bool, typer.Option("--compare", help="On a GPU, time decode steps under each legal kernel.")
    ] = False,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", min=1, help="The time limit of one start of the engine."),
    ] = None,
    as_json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Try a launch on the real engine, without the weights."""
    if timeout and math.isnan(timeout):
        raise InputError("--timeout takes a number of seconds")
    db = open_catalog(request.sites)
    source = _source(db, request, words, env_files or []) if words else None
    for ending in (signal.SIGTERM, signal.SIGHUP):  # as an exit, which removes the temporary files too
        signal.signal(ending, lambda received, _: sys.exit(128 + received))
    with (
        progress() as tell,
        Rehearser(db, on.value, download, blame, Options(compare, timeout, tell)) as rehearser,
    ):
        rehearsal = rehearser.rehearse(request, source, number)
    if as_json:
        print_json(rehearsal_json(rehearsal))
    else:
        print_rehearsal(rehearsal, verbose)
    raise typer.Exit(rehearsal.exit_status)


def _source(db: Catalog, request: Request, words: list[str], env_files: list[Path]) -> sources.Source:
    if "--" in sys.argv and words == sys.argv[sys.argv.index("--") + 1 :]:  # the parser drops the separator
        return sources.from_command(db, words, os.environ, request.engine, env_files)
    if words[1:]:
        raise InputError("give one file, or a command after --")
    return sources.from_file(db, Path(words[0]), request.engine, env_files)
