"""A report as SARIF 2.1.0, which code scanning services read."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from advisor import __version__
from advisor.catalog.notices import Notice
from advisor.catalog.store import Catalog
from advisor.check.policy import Outcome, Report
from advisor.check.waivers import Waiver
from advisor.findings import Finding, Span
from advisor.render.report import located, relative

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def sarif(db: Catalog, report: Report) -> dict[str, Any]:
    results = [_result(each, None, None) for each in report.notes if each.file]
    for outcome in report.outcomes:
        results += [_result(each, outcome, None) for each in outcome.verdict.findings]
        results += [_result(finding, outcome, waiver) for finding, waiver in outcome.waived]
    # GitHub refuses a result without a place, so what has none is said of the run.
    notifications = [
        {"level": "error", "message": _message(message), "locations": [_location(Span(file, 1))]}
        for file, message in report.unreadable
    ] + [{"level": "note", "message": _message(each.message)} for each in report.notes if not each.file]
    rules = [_rule(db, code) for code in sorted({result["ruleId"] for result in results})]
    run = {
        "tool": {"driver": {"name": "advisor", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {
                "executionSuccessful": not report.unreadable,
                "exitCode": report.exit_status,
                "toolExecutionNotifications": notifications,
            }
        ],
        "results": results,
    }
    return {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(db: Catalog, code: str) -> dict[str, Any]:
    notice = db.index(Notice).get(code)
    return {
        "id": code,
        "shortDescription": {"text": notice.title if notice else code.replace("-", " ").capitalize()},
        "help": {"text": f"`advisor explain {code}` shows when this applies, and the evidence."},
    }


def _result(finding: Finding, outcome: Outcome | None, waiver: Waiver | None) -> dict[str, Any]:
    result: dict[str, Any] = {
        "ruleId": finding.code,
        "level": "error" if finding.serious else "note" if finding.effect == "note" else "warning",
        "message": _message(f"{finding.message} {finding.fix}".strip()),
        "properties": {"effect": finding.effect, "impact": finding.impact, "unknowns": [*finding.unknowns]},
    }
    if span := located(finding, outcome):
        result["locations"] = [_location(span)]
    if waiver:
        kind = "inSource" if waiver.lines else "external"
        result["suppressions"] = [{"kind": kind, "justification": f"Waived by {waiver.origin}."}]
    return result


def _message(text: str) -> dict[str, str]:
    """Square brackets would make a link of the user's text."""
    return {"text": text.replace("[", r"\[").replace("]", r"\]")}


def _location(span: Span) -> dict[str, Any]:
    name = relative(str(span.file))
    uri = Path(name).as_uri() if Path(name).is_absolute() else quote(name, errors="surrogateescape")
    region = {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.end_line,
        "endColumn": span.end_column,
    }
    known = {name: value for name, value in region.items() if value}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": known}}
