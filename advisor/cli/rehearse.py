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
from advisor.cli import steps
from advisor.cli.options import UNMARKED_COMMAND, Json, Verbose, is_command, with_target
from advisor.errors import InputError
from advisor.launch import sources
from advisor.rehearse.results import Rehearsal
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
            help="A launch, as for check. The default is the recommendation for --model.",
            show_default=False,
        ),
    ] = None,
    on: Annotated[
        Depth,
        typer.Option(
            metavar="auto|cpu|gpu",
            help="With cpu, any GPU is imitated. With gpu, a miniature model starts here. "
            "With auto, the GPU is used if it can be.",
        ),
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
        launch = ["--", *words] if words and _is_typed(words) else [*map(steps.path, words or ())]
        more = steps.spelled({"--launch": number, "--env-file": env_files})
        steps.print_step(_next(db, rehearsal, [*steps.target(request), *more, *launch], download))
    raise typer.Exit(rehearsal.exit_status)


def _next(db: Catalog, rehearsal: Rehearsal, same: list[str], download: bool) -> steps.Step:
    """`same` names this target and launch again."""
    again = ["rehearse", *["--download"] * download, *same]
    if rehearsal.verdict == "refused" or (
        rehearsal.verdict == "starts" and any(each.serious for each in rehearsal.findings)
    ):
        return steps.Step("change what the findings name, and rehearse it again", again)
    if rehearsal.verdict == "starts":
        url = steps.address(db, rehearsal.engine, rehearsal.command)
        return steps.Step("start the server, and test its answers", ["verify", url, "--gpu", rehearsal.gpu])
    if not download and rehearsal.stages[0].name == "import" and not rehearsal.log:
        return steps.Step(
            "let advisor fetch the engine, which takes several GB", ["rehearse", "--download", *same]
        )
    if rehearsal.log:
        return steps.Step("look for the cause in the engine's log", ["diagnose", steps.path(rehearsal.log)])
    return steps.Step("deal with the reason that a stage was not run, and rehearse it again", again)


def _is_typed(words: list[str]) -> bool:
    return (
        "--" in sys.argv and words == sys.argv[sys.argv.index("--") + 1 :]
    )  # the parser drops the separator


def _source(db: Catalog, request: Request, words: list[str], env_files: list[Path]) -> sources.Source:
    if _is_typed(words):
        return sources.from_command(db, words, os.environ, request.engine, env_files)
    if is_command(words):
        raise InputError(UNMARKED_COMMAND)
    if words[1:]:
        raise InputError("give one file, or a command after --")
    return sources.from_file(db, Path(words[0]), request.engine, env_files)
