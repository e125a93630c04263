"""`advisor check`."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from advisor.catalog.integrity import open_catalog
from advisor.catalog.store import Catalog
from advisor.check.checker import LaunchChecker
from advisor.check.run import check, check_and_fix
from advisor.check.verdict import Verdict
from advisor.cli.options import Json, Verbose, with_target
from advisor.engines.source.interpreters import packages_of_process
from advisor.errors import InputError
from advisor.launch import sources
from advisor.launch.sources import Source
from advisor.render.console import Page, clean
from advisor.render.documents import print_json
from advisor.render.verdict import print_verdict, verdicts_json
from advisor.support.files import STDIN, write_atomically
from advisor.target.request import Request


@with_target
def command(
    request: Request,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE... | - | -- COMMAND...",
            help="The files that start your server, such as scripts or manifests. "
            "Give - to read standard input, or a command after --.",
            show_default=False,
        ),
    ] = None,
    pid: Annotated[
        int | None,
        typer.Option(
            "--pid", metavar="PID", min=1, help="Check the running server that has this process id."
        ),
    ] = None,
    env_files: Annotated[
        list[Path] | None,
        typer.Option("--env-file", metavar="FILE", help="Read the launch's variables from this file."),
    ] = None,
    from_version: Annotated[
        str | None,
        typer.Option(metavar="VERSION", help="Also show what an upgrade from this release changes."),
    ] = None,
    fix: Annotated[bool, typer.Option("--fix", help="Print the corrected launch.")] = False,
    write: Annotated[bool, typer.Option("--write", help="Correct the files in place.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with status 1 for every finding except a note.")
    ] = False,
    as_json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Check a launch that you already have, without running it."""
    db = open_catalog(request.sites)
    inputs = _inputs(db, request, words or [], pid, env_files or [])
    if write and any(path in (None, STDIN) for path, _ in inputs):
        raise InputError("--write needs a file. Use --fix to print the corrected launch instead.")
    if fix and not write and len(inputs) > 1:
        raise InputError("--fix prints only one file. Give one file, or use --write to correct them all.")
    if pid and not (request.python or request.engine_path or request.engine_version):
        request = replace(request, engine_path=packages_of_process(pid, inputs[0][1].launches[0].engine))
    checker = LaunchChecker(db, request, from_version)
    if fix or write:
        results = [check_and_fix(checker, source) for _, source in inputs]
        verdicts = [verdict for verdict, _ in results]
        for (path, source), (_, corrected) in zip(inputs, results, strict=True):
            if write and path and corrected.data != source.data:
                write_atomically(path, corrected.data)
    else:
        verdicts = [check(checker, source) for _, source in inputs]
    if as_json:
        print_json(verdicts_json(verdicts))
    else:
        _print(db, verdicts, verbose, with_text=fix and not write)
    statuses = {verdict.exit_status(strict, request.allow_lossy) for verdict in verdicts}
    raise typer.Exit(1 if 1 in statuses else max(statuses))


def _inputs(
    db: Catalog, request: Request, words: list[str], pid: int | None, env_files: list[Path]
) -> list[tuple[Path | None, Source]]:
    if (pid is None) == (not words):
        raise InputError("say what to check: files, - for standard input, --pid, or a command after --")
    if pid is not None:
        return [(None, sources.from_pid(db, pid))]
    if "--" in sys.argv:  # the parser drops the separator
        if words != sys.argv[sys.argv.index("--") + 1 :]:
            raise InputError("give either files or a command after --, not both")
        return [(None, sources.from_command(db, words, os.environ, request.engine, env_files))]
    return [(Path(word), sources.from_file(db, Path(word), request.engine, env_files)) for word in words]


def _print(db: Catalog, verdicts: list[Verdict], verbose: bool, with_text: bool) -> None:
    """With the corrected launch on stdout, all else goes to stderr."""
    page = Page(stderr=with_text)
    for number, verdict in enumerate(verdicts):
        if number:
            page.line()
        print_verdict(db, page, verdict, verbose)
        if with_text:
            text = str(verdict.corrected)
            if verdict.masked:
                page.text("Secrets are masked in the printed launch. --write keeps them in the file.")
            # A terminal must not obey escapes in the user's text; a file should get that text as it was.
            text = clean(text.replace("\r\n", "\n")) if sys.stdout.isatty() else text
            sys.stdout.buffer.write(text.removesuffix("\n").encode(errors="surrogateescape") + b"\n")
