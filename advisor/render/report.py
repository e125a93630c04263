"""What `check` found in all of its inputs, on the terminal and as JSON."""

from collections import Counter
from pathlib import Path
from typing import Any

from advisor.catalog.store import Catalog
from advisor.check.policy import NOT_JUDGED, Outcome, Report
from advisor.check.verdict import GAPS
from advisor.findings import Finding, Span
from advisor.render.console import Page
from advisor.render.documents import finding_json
from advisor.render.verdict import print_verdict, verdicts_json
from advisor.rules.wording import counted, fold_unchecked

_NOTABLE = {*NOT_JUDGED, *GAPS, "waiver-unused", "waiver-unknown"}


def print_report(db: Catalog, page: Page, report: Report, verbose: bool, brief: bool) -> None:
    """With `brief`, as for a folder, each file gets one line and only its notable findings."""
    shared: dict[str, Finding] = {}  # what would be the same under every file that has it
    gap = False
    for number, outcome in enumerate(report.outcomes):
        if brief and not verbose:
            findings = [each for each in fold_unchecked(db, outcome.verdict.findings) if is_notable(each)]
            shared |= {each.code: each for each in findings if each.code == "gpu-not-named"}
            findings = [each for each in findings if each.code not in shared]
            if gap:
                page.line()
            page.text(f"{outcome.file}: {_state(db, outcome)}", indent=0, bold=bool(findings))
            for finding in outcome.verdict.fixed:
                page.text(finding.code, "fixed  ", 7, "green")
            page.findings(findings, verbose)
            gap = bool(findings)
            continue
        if number:
            page.line()
        print_verdict(db, page, outcome.verdict, verbose)
        for finding, waiver in outcome.waived:
            place = f" at line {finding.line}" if finding.line else ""
            page.text(f"{finding.code}{place}, by {waiver.origin}", "waived  ", 8, "cyan")
    if shared or report.notes:
        page.line()
    page.findings([*shared.values(), *report.notes], verbose)
    for file in report.skipped if verbose else ():
        page.text(f"{file} has no launch.", "skipped  ", 9, "cyan")
    errors = Page(stderr=True)
    for _, message in report.unreadable:
        errors.text(message, "unreadable  ", 12, "red")
    if brief or len(report.outcomes) != 1 or report.skipped or report.unreadable:
        page.line()
        page.text(totals(db, report), bold=True)


def is_notable(finding: Finding) -> bool:
    """A problem, a possible one, something that was not judged, or a waiver that does nothing."""
    return finding.impact != "note" or finding.code in _NOTABLE


def _kind(db: Catalog, outcome: Outcome) -> str:
    verdict = outcome.verdict
    if any(each.effect != "note" for each in verdict.findings):
        return "with problems"
    if any(each.impact != "note" for each in fold_unchecked(db, verdict.findings)):
        return "with possible problems"
    if any(launch.only_on for launch in verdict.launches):
        return "accepted by only some releases"
    if not verdict.fully_judged:
        return "not fully judged"
    return "with only waived findings" if outcome.waived else "with no known problem"


def _state(db: Catalog, outcome: Outcome) -> str:
    launches, kind = outcome.verdict.launches, _kind(db, outcome)
    gpus = ", ".join(dict.fromkeys(filter(None, (each.gpu or each.arch for each in launches))))
    problems = sum(each.effect != "note" for each in outcome.verdict.findings)
    state = counted(problems, "problem") if problems else kind.removeprefix("with ")
    unnamed = any(each.code == "gpu-not-named" for each in outcome.verdict.findings)
    return f"{state} on {gpus}" if gpus else state + " on an unknown GPU" * unnamed


def totals(db: Catalog, report: Report) -> str:
    kinds = ", ".join(
        f"{count} {kind}"
        for kind, count in Counter(_kind(db, each) for each in report.outcomes).most_common()
    )
    sentences = [f"Checked {counted(len(report.outcomes), 'file')}{': ' * bool(kinds)}{kinds}."]
    if report.waived:
        sentences.append(f"Waived {counted(len(report.waived), 'finding')}.")
    if report.skipped:
        sentences.append(f"Skipped {counted(len(report.skipped), 'file')} with no launch.")
    if report.unreadable:
        sentences.append(f"Could not read {counted(len(report.unreadable), 'file')}.")
    return " ".join(sentences)


def report_json(report: Report) -> dict[str, Any]:
    document = verdicts_json([outcome.verdict for outcome in report.outcomes])
    document["findings"] += map(finding_json, report.notes)
    return {
        **document,
        "waived": [{**finding_json(finding), "waived_by": by.origin} for finding, by in report.waived],
        "skipped": list(report.skipped),
        "unreadable": [each._asdict() for each in report.unreadable],
    }


def located(finding: Finding, outcome: Outcome | None) -> Span | None:
    """Where to show a finding. One about the node or the build goes to its file's first launch."""
    if finding.file:
        return finding.span or Span(finding.file, 1)
    if outcome is None or outcome.file is None:
        return None
    return Span(outcome.file, next((each.line for each in outcome.verdict.launches if each.line), 1))


def relative(file: str) -> str:
    """The path from the working folder, which in CI is the repository's root. One outside it stays whole."""
    path, here = Path(file).resolve(), Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
