"""What `check` found, on the terminal and as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.store import Catalog
from advisor.check.verdict import Checked, Verdict
from advisor.render.console import Page
from advisor.render.documents import finding_json
from advisor.rules.wording import show


def print_verdict(db: Catalog, page: Page, verdict: Verdict, verbose: bool) -> None:
    stops = any(finding.effect == "fails" for finding in verdict.findings)
    for launch in verdict.launches:
        page.text(_heading(launch), bold=True)
        labels = db.index(DecisionSpec)
        runs = [
            f"{labels[name].label.lower()} {show(value)}"
            for name, value in launch.runs.items()
            if value is not None
        ]
        if runs and not stops:
            page.text(f"{', '.join(runs)}.", "Runs ", 5)
    page.line()
    for finding in verdict.fixed:
        page.text(" ".join(filter(None, [finding.code, finding.name])), "fixed  ", 7, "green")
    if verdict.fixed:
        page.line()
    page.findings(verdict.findings, verbose)
    page.text(_summary(verdict), bold=True)


def _heading(launch: Checked) -> str:
    place = ":".join(str(part) for part in (launch.file, launch.line) if part)
    gpu = f"{launch.gpu} ({launch.arch})" if launch.gpu else launch.arch or "no known GPU"
    tp = f", TP {launch.tp}" if launch.tp else ""
    text = f"{launch.model or 'An unknown model'} on {gpu}, {launch.engine_title} {launch.engine_version}{tp}"
    return f"{place}: {text}" if place else text


def _summary(verdict: Verdict) -> str:
    counts = Counter(finding.effect for finding in verdict.findings if finding.effect != "note")
    if not counts:
        partly = any(launch.model is None or launch.arch is None for launch in verdict.launches)
        return "Nothing wrong in what could be checked." if partly else "No known problem."
    total = sum(counts.values())
    listed = ", ".join(f"{number} {effect}" for effect, number in counts.items())
    left = " left" if verdict.corrected is not None else ""
    offer = " --fix prints a corrected launch." if verdict.fixable else ""
    return f"{total} problem{'s' * (total > 1)}{left}: {listed}.{offer}"


def verdicts_json(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    document: dict[str, Any] = {
        "launches": [_launch_json(launch) for verdict in verdicts for launch in verdict.launches],
        "findings": [finding_json(finding) for verdict in verdicts for finding in verdict.findings],
    }
    if verdicts[0].corrected is not None:
        document["fixed"] = [finding_json(finding) for verdict in verdicts for finding in verdict.fixed]
        document["corrected"] = verdicts[0].corrected if len(verdicts) == 1 else None
    return document


def _launch_json(launch: Checked) -> dict[str, Any]:
    keys = ("file", "line", "engine", "engine_version", "model", "arch", "gpu", "tp")
    return {**{key: getattr(launch, key) for key in keys}, "runs": dict(launch.runs)}
