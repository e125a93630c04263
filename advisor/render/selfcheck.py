"""A selfcheck's progress, its results on a terminal, and its JSON."""

import contextlib
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from advisor.probe.node import Device
from advisor.render.console import Page, messages
from advisor.render.documents import finding_json
from advisor.selfcheck.protocol import Ceiling, Outcome
from advisor.selfcheck.results import Check, Comparison, Report
from advisor.selfcheck.supervisor import Lane

_COLOURS = {"pass": "green", "fail": "red", "not-run": "yellow"}
_VERDICTS = {
    "chosen-faster": "The recommended one is faster.",
    "alternative-faster": "The alternative is faster.",
    "within-noise": "The difference is within the noise.",
}
_STANDINGS = {
    "ran": "have passed on {arch} before",
    "interpreted": "have matched the reference on a CPU, but never on {arch}",
    "compiled": "have been compiled for {arch}, but have never run on it",
    "driven": "have been accepted by the engine's Python code, but have never run on {arch}",
    "read": "have never run on {arch}, nor been compiled for it",
}
_INDENT = 9
_ROW = "{:<9}{:<25} {:<7}{:>7}{:>10}  {}"
_LEGEND = "Error is the distance from a reference, and % the share of the GPU's own speed."


@contextlib.contextmanager
def progress() -> Iterator[Callable[[Sequence[Lane]], None]]:
    """A bar for each GPU on a terminal; otherwise a line on stderr as each check starts."""
    if not sys.stderr.isatty():
        yield _Announcer()
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}"), BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, TextColumn("{task.fields[job]}"), console=messages(), transient=True) as bars:
        tasks = {}

        def watch(lanes: Sequence[Lane]) -> None:
            for lane in (lane for lane in lanes if lane.session.jobs):
                if (place := _place(lane)) not in tasks:
                    tasks[place] = bars.add_task(place, job="")
                job = lane.pending[0].name if lane.pending else ""
                bars.update(tasks[place], total=len(lane.session.jobs), completed=len(lane.outcomes), job=job)

        yield watch


class _Announcer:
    def __init__(self) -> None:
        self.last: dict[str, str] = {}

    def __call__(self, lanes: Sequence[Lane]) -> None:
        for lane in (lane for lane in lanes if lane.pending):
            line = f"{_place(lane)}: {lane.pending[0].name} ({lane.pending[0].source})"
            if self.last.get(_place(lane)) != line:
                self.last[_place(lane)] = line
                print(line, file=sys.stderr, flush=True)


def _place(lane: Lane) -> str:
    return (lane.session.device or "host").replace("cuda:", "GPU ")


def _rates(outcome: Outcome) -> tuple[float | None, float | None]:
    """TFLOP/s and GB/s."""
    time = outcome.time_us
    return (
        outcome.flops / time / 1e6 if time and outcome.flops else None,
        outcome.bytes / time / 1e3 if time and outcome.bytes else None,
    )


def _rounded(number: float | None) -> float | None:
    return None if number is None else float(f"{number:.4g}")


def _check_json(check: Check) -> dict[str, Any]:
    outcome = check.outcome
    tflops, gb_per_s = _rates(outcome)
    figures = {
        "error": outcome.error,
        "tolerance": outcome.tolerance,
        "time_us": outcome.time_us,
        "noise_us": outcome.noise_us,
        "tflops": tflops,
        "gb_per_s": gb_per_s,
    }
    return {
        "name": check.name,
        "device": check.device,
        "kernel": outcome.function,
        "source": check.source,
        "status": outcome.status,
        "reason": outcome.reason,
        "needed": check.needed,
        "doubt": check.doubt,
        "leaves_out": check.leaves_out or None,
        "adapters": list(check.adapters),
        "standing": check.standing and asdict(check.standing),
        "traceback": outcome.traceback,
        **{name: _rounded(figure) for name, figure in figures.items()},
    }


def report_json(report: Report) -> dict[str, Any]:
    def ceiling(index: int) -> dict[str, float | None] | None:
        found = report.ceilings.get(index)
        return {name: _rounded(figure) for name, figure in asdict(found).items()} if found else None

    return {
        "target": asdict(report.target),
        "devices": [
            {"index": each.index, "arch": each.arch, "product": each.product, "ceiling": ceiling(each.index)}
            for each in report.devices
        ],
        "checks": [_check_json(check) for check in report.checks],
        "comparisons": [asdict(comparison) for comparison in report.comparisons or ()],
        "findings": [finding_json(finding) for finding in report.findings],
        "seconds": round(report.seconds, 1),
    }


def print_report(report: Report, verbose: bool = False) -> None:
    """GPUs with the same result share a line, which shows the worst of them, unless `verbose`."""
    page, target = Page(), report.target
    builtin = any(check.source == "builtin" for check in report.checks)
    whose = report.installed or (
        "advisor's built-in kernels" if builtin else "an engine that is not installed"
    )
    page.text(f"Selfcheck of {whose} for {target.model_name}", bold=True)
    page.text(f"The inputs are sized for one GPU of a server with tensor parallel {target.tp}.")
    _print_ceilings(page, report, verbose)
    page.line()
    page.line(page.paint(_ROW.format("Result", "Check", "GPU", "Error", "Time", "Rate"), bold=True))
    groups: dict[object, list[Check]] = defaultdict(list)
    for check in report.checks:
        key = (check.source, check.name, check.outcome.status, check.outcome.reason, verbose and check.device)
        groups[key].append(check)
    for checks in groups.values():
        _print_checks(page, checks, report, verbose)
    if any(check.outcome.time_us for check in report.checks):
        page.text(_LEGEND, dim=True)
    _print_standings(page, report)
    if report.comparisons is not None:
        _print_comparisons(page, report.comparisons)
    if report.findings:
        page.line()
    for finding in report.findings:
        page.finding(finding, verbose)
    counts = Counter(check.outcome.status for check in report.checks)
    summary = f"{counts['pass']} passed, {counts['fail']} failed, {counts['not-run']} not run"
    page.line()
    page.line(page.paint(f"{summary}. That took {report.seconds:.0f} s.", bold=True))


def _print_ceilings(page: Page, report: Report, verbose: bool) -> None:
    groups: dict[object, list[Device]] = defaultdict(list)
    for device in (device for device in report.devices if device.index in report.ceilings):
        groups[device.label, verbose and device.index].append(device)
    for first, *others in groups.values():
        ceilings = [report.ceilings[device.index] for device in (first, *others)]
        which = f"{len(ceilings)} x {first.label}" if others else f"GPU {first.index}, {first.label}"
        copy, product = _span(each.gb_per_s for each in ceilings), _span(each.tflops for each in ceilings)
        page.text(f"{which}: copies at {copy} GB/s and multiplies bf16 at {product} TFLOP/s.")


def _print_standings(page: Page, report: Report) -> None:
    """How far advisor's own side of the checks has been tried."""
    groups: dict[str, dict[str, None]] = defaultdict(dict)
    for check in report.checks:
        if standing := check.standing:
            words = _STANDINGS[standing.level].format(arch=report.target.arch) + "."
            if standing.passed_on and standing.level != "ran":
                words += f" They have passed on {' and '.join(standing.passed_on)}."
            groups[words][_name(check)] = None
    for words, names in groups.items():
        which = f"for {', '.join(names)}" if len(groups) > 1 else "to these kernels"
        page.text(f"advisor's calls {which} {words}", dim=True)


def _name(check: Check) -> str:
    return check.name if check.source == "engine" else f"builtin {check.name}"


def _span(figures: Iterable[float]) -> str:
    ordered = sorted(map(round, figures))
    return " to ".join(map(str, dict.fromkeys((ordered[0], ordered[-1]))))


def _print_checks(page: Page, checks: Sequence[Check], report: Report, verbose: bool) -> None:
    slowest = max(checks, key=lambda check: check.outcome.time_us or 0)
    outcome = slowest.outcome
    name = _name(slowest)
    devices = [str(check.device) for check in checks if check.device is not None]
    where = ",".join(devices)
    if len(devices) == len(report.devices) > 1:
        where = "all"
    elif outcome.status == "pass" and len(devices) > 3:
        where = f"{len(devices)} of {len(report.devices)}"
    errors = [check.outcome.error for check in checks if check.outcome.error is not None]
    error = f"{max(errors):.1e}" if errors else ""
    time = f"{outcome.time_us:,.0f} us" if outcome.time_us else ""
    rate = _rate(outcome, None if slowest.device is None else report.ceilings.get(slowest.device))
    status = page.paint(outcome.status.ljust(_INDENT), _COLOURS[outcome.status], bold=True)
    listed = len(where) > 7  # too wide for its column
    row = _ROW.format(
        "", name, f"{len(devices)} of {len(report.devices)}" if listed else where, error, time, rate
    )
    page.line(status, page.paint(row[_INDENT:]))
    if listed:
        page.text(f"These are GPUs {', '.join(devices)}.", indent=_INDENT)
    if verbose and outcome.function:
        page.text(outcome.function, indent=_INDENT, dim=True)
    if verbose and slowest.standing:
        page.text(slowest.standing.summary, indent=_INDENT, dim=True)
    if verbose or outcome.status != "pass":
        page.text(outcome.reason, indent=_INDENT)
    elif slowest.leaves_out:
        page.text(slowest.leaves_out, indent=_INDENT)
    if verbose and outcome.traceback:
        page.line(page.paint(outcome.traceback, dim=True))


def _rate(outcome: Outcome, ceiling: Ceiling | None) -> str:
    """Whichever of the two rates is nearer to the GPU's ceiling."""
    tflops, gb_per_s = _rates(outcome)
    if not (ceiling and gb_per_s):
        return ""
    share, rate = max(
        (gb_per_s / ceiling.gb_per_s, f"{gb_per_s:.0f} GB/s"),
        ((tflops or 0) / ceiling.tflops, f"{tflops or 0:.0f} TFLOP/s"),
    )
    return f"{rate} ({share:.0%})"


def _print_comparisons(page: Page, comparisons: Sequence[Comparison]) -> None:
    page.line()
    for each in comparisons:
        result = each.reason
        if each.verdict in _VERDICTS:
            times = f"They take {each.chosen_us:,.0f} us and {each.alternative_us:,.0f} us."
            result = f"{times} {_VERDICTS[each.verdict]}"
        pair = f"{each.decision} {each.chosen} (recommended) against {each.alternative}."
        page.text(f"{pair} {result}", "compare", _INDENT)
    verdicts = {each.verdict for each in comparisons}
    if "alternative-faster" in verdicts:
        conclusion = (
            "The recommendation was not the fastest here. A faster kernel may not make a faster server."
        )
    elif verdicts & set(_VERDICTS):
        conclusion = "No alternative that was timed is faster than the recommendation."
    else:
        conclusion = "No alternative was timed." if verdicts else "There is no alternative to time."
    page.text(conclusion, "compare", _INDENT)
