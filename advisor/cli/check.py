"""`advisor check`."""

import difflib
import functools
import os
import re
import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, get_args

import typer

from advisor.check.checker import LaunchChecker
from advisor.check.gate import Gate, only_check, save
from advisor.check.project import Format, Settings, find_project
from advisor.check.run import check_and_fix
from advisor.check.verdict import Verdict
from advisor.cli import steps
from advisor.cli.check_step import after_check
from advisor.cli.options import UNMARKED_COMMAND, Json, Verbose, is_command, with_target
from advisor.engines.source.interpreters import packages_of_process
from advisor.errors import InputError
from advisor.launch import sources
from advisor.launch.sources import Source
from advisor.render.console import Page, clean
from advisor.render.report import print_report
from advisor.support.files import STDIN
from advisor.target.request import Request

MAX_PROCESSES = 4  # each takes some 80 MB


@with_target
def command(
    request: Request,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE... | FOLDER... | - | -- COMMAND...",
            help="The files that start your server, such as scripts or manifests, or folders of them. "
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
    every_choice: Annotated[
        bool,
        typer.Option("--every-choice", help="Judge all that a vLLM recipe offers, not only its defaults."),
    ] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Print the corrected launch.")] = False,
    write: Annotated[bool, typer.Option("--write", help="Correct the files in place.")] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Print the corrections as a unified diff, and change no file.")
    ] = False,
    safe: Annotated[
        bool, typer.Option("--safe", help="Correct only faults. Leave a launch that works untuned.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with status 1 for every finding except a note.")
    ] = False,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE", help="Waive the findings with this code. You can repeat this option."),
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Read options from this file. The default is the nearest advisor.toml."
        ),
    ] = None,
    allow_empty: Annotated[
        bool,
        typer.Option("--allow-empty", help="Pass over files that hold no launch, even if none holds one."),
    ] = False,
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="Print the result as text, json, sarif or github.")
    ] = None,
    as_json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Check a launch that you already have, without running it."""
    words, project = words or [], find_project(config)
    format = _format(format, as_json) or project.option("format") or "text"
    paths = _paths(words, pid)
    has_folder = any(map(os.path.isdir, paths))
    if diff and (fix or write or format != "text"):
        raise InputError("--diff prints only a diff, so it takes no --fix, --write, --json or --format")
    if safe and not (fix or write or diff):
        raise InputError("--safe goes with --fix, --write or --diff")
    if write and (not paths or STDIN in paths):
        raise InputError("--write needs a file. Use --fix to print the corrected launch instead.")
    if fix and not write and (paths[1:] or has_folder):
        raise InputError("--fix prints only one file. Give one file, or use --write to correct them all.")
    if fix and not write and format in ("sarif", "github"):
        raise InputError(f"--fix prints the corrected launch, which --format {format} has no place for")

    given = Settings(request, from_version, tuple(env_files or ()), strict, tuple(ignore or ()), every_choice)
    correct = functools.partial(_with_diff if diff else check_and_fix, safe_only=safe)
    processes = 1 if diff else min(os.cpu_count() or 1, MAX_PROCESSES)  # diffs are printed in order
    gate = Gate(given, project, correct if fix or write or diff else only_check, processes)
    running = _running(gate, pid) if pid else None
    if paths:
        report = gate.check_paths(paths, allow_empty, save if write else None)
    else:
        report = gate.check_source(running or _typed(gate, words))
    verbose = verbose or bool(project.option("verbose"))
    if format == "text":
        apart = diff or (fix and not write)  # the corrected launch then has stdout to itself
        page = Page(stderr=apart)
        print_report(gate.db, page, report, verbose, brief=has_folder)
        for outcome in report.outcomes if fix and not write else ():
            _print_corrected(page, outcome.verdict)
        sys.stdout.flush()
        steps.print_step(after_check(gate, report, sys.argv[1:], running.text if running else None), apart)
    else:
        from advisor.render.for_programs import rendered

        print(rendered(gate.db, report, format, verbose))
    raise typer.Exit(report.exit_status)


def _format(format: str | None, as_json: bool) -> str | None:
    format = format and format.lower()
    if format not in (None, *get_args(Format)):
        raise InputError(f"--format takes one of {', '.join(get_args(Format))}, not {format!r}")
    if as_json and format not in (None, "json"):
        raise InputError(f"give either --json or --format {format}, not both")
    return "json" if as_json else format


def _paths(words: list[str], pid: int | None) -> list[Path]:
    """Empty if the input is a command or a process."""
    if (pid is None) == (not words):
        raise InputError("say what to check: files, - for standard input, --pid, or a command after --")
    if pid is None and "--" in sys.argv:  # the parser drops the separator
        if words != sys.argv[sys.argv.index("--") + 1 :]:
            raise InputError("give either files or a command after --, not both")
        return []
    if is_command(words):
        raise InputError(UNMARKED_COMMAND)
    return [Path(word) for word in words]


def _typed(gate: Gate, words: list[str]) -> Source:
    settings = gate.scope(None).settings
    if "--gpu" in words and not settings.request.gpu:
        Page(stderr=True).text("The --gpu after -- goes to the engine. Put advisor's own options before --.")
    return sources.from_command(gate.db, words, os.environ, settings.request.engine, settings.env_files)


def _running(gate: Gate, pid: int) -> Source:
    """A running server is judged for its own install, unless an option names another."""
    source, request = sources.from_pid(gate.db, pid), gate.given.request
    if not (request.python or request.engine_path or request.engine_version):
        request = replace(request, engine_path=packages_of_process(pid, source.launches[0].engine))
        gate.given = replace(gate.given, request=request)
    return source


def _with_diff(
    checker: LaunchChecker, source: Source, waived: Collection[str], safe_only: bool
) -> tuple[Verdict, Source]:
    """Print the corrections. The verdict is on the input as it stands, since that is not changed."""
    _, corrected = check_and_fix(checker, source, waived, safe_only)
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", source.mask(each.text)) for each in (source, corrected))
    name = source.file or "launch"
    for line in difflib.unified_diff(old, new, name, name):
        _print_text(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file")
    return only_check(checker, source, waived)


def _print_corrected(page: Page, verdict: Verdict) -> None:
    if (text := verdict.corrected) is None:
        return
    if verdict.masked:
        page.text("Secrets are masked in the printed launch. --write keeps them in the file.")
    _print_text(text)


def _print_text(text: str) -> None:
    # A terminal must not obey escapes in the user's text; a file should get that text as it was.
    text = clean(text.replace("\r\n", "\n")) if sys.stdout.isatty() else text
    sys.stdout.buffer.write(text.removesuffix("\n").encode(errors="surrogateescape") + b"\n")
