"""What to do after `advisor check`."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from advisor.catalog.models import Model
from advisor.check.gate import Gate
from advisor.check.policy import Outcome, Report
from advisor.cli import steps
from advisor.cli.steps import Step

_CORRECTING = ("--fix", "--diff", "--write")


def after_check(gate: Gate, report: Report, args: Sequence[str], running: str | None) -> Step | None:
    """`args` is the command line. `running` is the command of the server that --pid names."""
    if report.unreadable or not report.outcomes:
        return None
    no_gpu = any(each.code in ("no-gpu", "gpu-not-named") for each in report.findings)
    if no_gpu and not any(launch.arch for each in report.outcomes for launch in each.verdict.launches):
        # With an example for a GPU, the command must change no file.
        return steps.with_a_gpu(["check", *_without(args, (*_CORRECTING, "--safe"))])
    if step := _correction(report, args):
        return step
    status = max(report.outcomes, key=lambda each: (each.exit_status == 1, each.exit_status))
    if status.exit_status:
        return _look_up(gate, status)
    if running and status.verdict.launches and not status.verdict.fixed:
        launch = status.verdict.launches[0]
        url = steps.address(gate.db, launch.engine, running)
        return Step("test the server's answers", ["verify", url, *steps.spelled({"--gpu": launch.gpu})])
    return _rehearsal(gate, report, args)


def _without(args: Sequence[str], switches: Sequence[str]) -> list[str]:
    """The words after `check`, less some of its own switches."""
    cut = args.index("--") if "--" in args else len(args)
    return [*(word for word in args[1:cut] if word not in switches), *args[cut:]]


def _correction(report: Report, args: Sequence[str]) -> Step | None:
    """From the findings to their corrections, and from those to the file."""
    rest = _without(args, _CORRECTING)
    asked = set(args[1:]) - set(rest)
    in_files = all(each.file for each in report.outcomes)
    kinds = {
        finding.fix_kind
        for each in report.outcomes
        for finding in (*(each.verdict.findings if each.verdict.fixable else ()), *each.verdict.fixed)
        if finding.fix_kind and finding.effect != "note"
    } - ({"tuning"} if "--safe" in rest else set())
    if not kinds or "--write" in asked:
        return None
    if asked:
        return Step("make these corrections in place", ["check", "--write", *rest]) if in_files else None
    what = "see the corrections" if in_files else "print the corrected launch"
    what += ", with the tuning applied (--safe leaves that out)" * ("tuning" in kinds)
    return Step(what + _piped(rest), ["check", "--diff" if in_files else "--fix", *rest])


def _look_up(gate: Gate, outcome: Outcome) -> Step:
    """For a launch that does not pass, and that advisor cannot correct."""
    verdict = outcome.verdict
    if outcome.exit_status == 3 and not all(each.model for each in verdict.launches):
        return Step(
            "see which models advisor covers. If yours is there, name it with --model", ["list", "models"]
        )
    if not verdict.findings:
        return Step("see what advisor covers", ["list", "models"])
    worst = verdict.findings[0]
    names = {each.title: each.name for each in gate.db.all(Model)}
    for launch in (each for each in verdict.launches if worst.effect == "no-fit" and worst in each.findings):
        request = gate.scope(Path(outcome.file) if outcome.file else None).settings.request
        given = {"--model": request.model or names.get(launch.model or ""), "--engine": launch.engine}
        given["--gpu"] = None if request.node or request.sysroot else request.gpu or launch.gpu or launch.arch
        kept = steps.target(request, without=("model", "engine", "gpu", "tp", "context", "pins"))
        return Step(
            "compare it with the launch that advisor would choose",
            ["recommend", *steps.spelled(given), *kept],
        )
    return Step(
        "read why, with the evidence", ["explain", worst.code, *steps.spelled({"--site": gate.db.sites})]
    )


def _rehearsal(gate: Gate, report: Report, args: Sequence[str]) -> Step | None:
    """`rehearse` reads no advisor.toml, so it is given that file's options too."""
    outcome = next((each for each in report.outcomes if each.verdict.launches), None)
    if outcome is None:
        return None
    verdict, settings = outcome.verdict, gate.scope(Path(outcome.file) if outcome.file else None).settings
    launch = [steps.path(outcome.file or "-")]
    if not outcome.file and "-" not in args and verdict.fixed and verdict.corrected:
        text = verdict.corrected.strip()
        launch = ["--", *(shlex.split(text) if "\n" not in text and "$" not in text else [text])]
    elif not outcome.file and "--" in args:
        launch = list(args[args.index("--") :])
    several = len(verdict.launches) > 1
    more = steps.spelled({"--env-file": settings.env_files, "--launch": several and 1})
    what = "each launch, such as this one," if several or report.outcomes[1:] else "it"
    words = ["rehearse", *steps.target(settings.request), *more, *launch]
    return Step(f"try {what} on the real engine, without the weights{_piped(launch)}", words)


def _piped(words: Sequence[str]) -> str:
    return ". Give it the launch on standard input" * ("-" in words)
