"""A rehearsal, for the terminal and as JSON."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from advisor.rehearse.results import Rehearsal
from advisor.render.console import Page, clean, messages
from advisor.render.documents import finding_json
from advisor.rules.wording import show

COLOURS = {"pass": "green", "fail": "red", "not-run": "yellow"}
HEADLINES = {
    ("starts", "cpu"): "{engine} accepts this launch as far as a CPU can tell. No kernel ran.",
    ("starts", "gpu"): "{engine} started and generated tokens. Random weights show nothing about answers.",
    ("refused", "cpu"): "{engine} refuses this launch.",
    ("refused", "gpu"): "{engine} refuses this launch.",
    ("inconclusive", "cpu"): "The rehearsal stopped early, so it does not tell whether this launch starts.",
    ("inconclusive", "gpu"): "Not every stage ran, so this does not tell whether the launch starts.",
}


@contextlib.contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal, and otherwise a line for each step."""
    console = messages()
    if console.is_terminal:
        with console.status("") as status:
            yield lambda text: status.update(console.render_str(clean(text)))
    else:
        yield lambda text: console.print(clean(text), soft_wrap=True)


def rehearsal_json(rehearsal: Rehearsal) -> dict[str, Any]:
    return {
        "verdict": rehearsal.verdict,
        "on": rehearsal.on,
        "target": {
            name: getattr(rehearsal, name) for name in ("engine", "engine_version", "model", "gpu", "arch")
        },
        "command": rehearsal.command,
        "stages": [asdict(stage) for stage in rehearsal.stages],
        "resolved": dict(rehearsal.resolved),
        "changed": [asdict(change) for change in rehearsal.changed],
        "findings": [finding_json(finding) for finding in rehearsal.findings],
        "error": asdict(rehearsal.error) if rehearsal.error else None,
        "blamed": list(rehearsal.blamed),
        "measured": dict(rehearsal.measured),
        "log": str(rehearsal.log) if rehearsal.log else None,
        "seconds": rehearsal.seconds,
    }


def print_rehearsal(rehearsal: Rehearsal, verbose: bool) -> None:
    page = Page()
    engine = f"{rehearsal.engine_title} {rehearsal.engine_version}"
    where = "this node's" if rehearsal.on == "gpu" else "an imitated"
    page.text(f"{rehearsal.model} with {engine}, on {where} {rehearsal.gpu}", bold=True)
    if verbose:
        page.line(page.paint(rehearsal.command, dim=True))
    page.line()
    width = max(len(stage.name) for stage in rehearsal.stages) + 2
    for stage in rehearsal.stages:
        seconds = f"{stage.seconds:.1f} s" if stage.seconds else ""
        reason = "" if stage.status == "fail" and rehearsal.error else stage.reason  # the finding quotes it
        label = f"{stage.status:9}{stage.name:{width}}{seconds:>7}  "
        page.text(reason, label, len(label), COLOURS[stage.status])
    if rehearsal.resolved:
        values = {
            name: ", ".join(map(str, v)) if isinstance(v, list) else show(v)
            for name, v in rehearsal.resolved.items()
        }
        _table(page, "As the engine decided", list(values.items()))
    if rehearsal.measured:
        from advisor.render.rehearsal_gpu import print_measured

        print_measured(page, rehearsal.measured)
    if rehearsal.changed:
        _table(page, "Unlike the real launch", [(each.what, each.reason) for each in rehearsal.changed])
    for finding in rehearsal.findings:
        page.line()
        page.finding(finding, verbose)
    if verbose and rehearsal.error and rehearsal.error.frames:
        frames = rehearsal.error.frames[-6:]
        _table(page, "Where the engine stopped", [(f"{each.file}:{each.line}", each.code) for each in frames])
    page.line()
    if rehearsal.log:
        page.text(f"The engine's log is in {rehearsal.log}.")
    colour = {"starts": "green", "refused": "red", "inconclusive": "yellow"}[rehearsal.verdict]
    headline = HEADLINES[rehearsal.verdict, rehearsal.on].format(engine=engine)
    if rehearsal.verdict == "starts" and any(finding.serious for finding in rehearsal.findings):
        headline += " Read the serious findings above before you start it."
    page.text(headline, f"{rehearsal.verdict}  ", len(rehearsal.verdict) + 2, colour)


def _table(page: Page, title: str, rows: list[tuple[str, str]]) -> None:
    page.line()
    page.text(title, bold=True)
    width = min(max(len(name) for name, _ in rows), 28) + 4
    for name, text in rows:
        label = f"  {name}  "
        if len(label) > width:  # a long name gets a line of its own
            page.text(name, "  ", 2)
            label = ""
        page.text(text, label, width)
