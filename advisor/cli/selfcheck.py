"""advisor selfcheck"""

import enum
import math
import os
import signal
import sys
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from advisor.catalog.integrity import open_catalog
from advisor.cli import steps
from advisor.cli.options import Json, Verbose, with_target
from advisor.errors import InputError, Unsupported
from advisor.probe.sources import live_node
from advisor.recommend import planning
from advisor.recommend.advice import Advice
from advisor.render.documents import print_json
from advisor.render.selfcheck import print_report, progress, report_json
from advisor.render.selfcheck_file import report_file
from advisor.selfcheck.plan import DEFAULT_MODEL
from advisor.selfcheck.protocol import TIMEOUT
from advisor.selfcheck.results import Report
from advisor.selfcheck.runner import Setup, run_selfcheck
from advisor.support.files import write_atomically
from advisor.target import resolve
from advisor.target.request import Request


class Kernels(str, enum.Enum):
    auto = "auto"
    engine = "engine"
    builtin = "builtin"


@with_target
def command(
    request: Request,
    kernels: Annotated[
        Kernels,
        typer.Option(
            help="Run the engine's kernels, or advisor's built-in ones. "
            "With auto, the built-in ones run only if the engine is missing or its kernels do not pass."
        ),
    ] = Kernels.auto,
    compare: Annotated[
        bool, typer.Option("--compare", help="Also time the alternatives to the recommended settings.")
    ] = False,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, max=2**32, help="The seed for the random inputs.")
    ] = 0,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=1, help="Stop a check that takes longer than this.")
    ] = TIMEOUT,
    deadline: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            min=1,
            envvar="ADVISOR_SELFCHECK_DEADLINE",
            help="Stop the whole run after this long, and report the checks that have finished.",
        ),
    ] = None,
    report_path: Annotated[
        Path | None,
        typer.Option(
            "--report",
            metavar="FILE",
            help="Also write the results to a file that you can send to advisor's maintainers, "
            "without host names, user names, paths or secrets.",
        ),
    ] = None,
    as_json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Test the recommended kernels on each GPU of this node.

    Each kernel's result is compared with a reference. No model weights are needed.
    """
    if request.sweep:
        raise InputError("selfcheck tests one load, so --concurrency takes one number")
    end = time.monotonic() + (deadline or math.inf)
    if math.isnan(timeout + end):
        raise InputError("--timeout and --deadline take a number of seconds")
    if report_path:
        _check_writable(report_path)
    db = open_catalog(request.sites)
    request = replace(request, model=request.model or DEFAULT_MODEL)
    try:
        resolved = resolve.resolve_target(db, request)
    except Unsupported as error:  # naming a GPU, which is the usual fix, would test nothing
        error.findings = tuple(
            replace(each, fix="") if each.code == "no-gpu" else each for each in error.findings
        )
        raise
    advice = planning.advise(db, request, resolved)

    def pinned(pins: Mapping[str, str]) -> Advice:
        return planning.advise(
            db, replace(request, tp=advice.target.tp, pins={**request.pins, **pins}), resolved
        )

    node = live_node(db) if request.gpu or request.node or request.sysroot else resolved.node
    python = str(request.python) if request.python else None
    for number in (signal.SIGTERM, signal.SIGHUP):  # as an exit, which ends the children too
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    with progress() as watch:
        setup = Setup(node.gpus, resolved.install, python, kernels.value, seed, timeout, watch, end)
        report = run_selfcheck(db, advice, resolved.checkpoint.geometry, setup, pinned if compare else None)
    if as_json:
        print_json(report_json(report))
    else:
        print_report(report, verbose)
    if report_path:
        write_atomically(report_path, report_file(report, node, setup))
        sys.stdout.flush()
        print(f"The report is in {str(report_path)!r}. Read it before you send it.", file=sys.stderr)
    if not as_json:
        steps.print_step(_next(request, report, verbose))
    raise typer.Exit(report.exit_status)


def _next(request: Request, report: Report, verbose: bool) -> steps.Step:
    same = steps.target(request)
    if report.exit_status == 0:
        return steps.Step("try the whole launch on the real engine, without the weights", ["rehearse", *same])
    if report.devices and report.exit_status == 1 and not verbose:
        return steps.Step(
            "see which kernels failed on which GPUs, and how", ["selfcheck", *same, "--verbose"]
        )
    engine = steps.spelled({"--python": request.python, "--engine-path": request.engine_path})
    return steps.Step("see which GPUs and engines this process finds", ["probe", *engine, "--verbose"])


def _check_writable(path: Path) -> None:
    """Before the checks, which take minutes."""
    if str(path) == "-" or os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise InputError(f"--report takes the name of a file, not {str(path)!r}")
    if not (os.access(path, os.W_OK) or os.access(f"{path.parent}/.", os.W_OK)):
        raise InputError(f"cannot write {path}: its folder is missing or cannot be written to")
