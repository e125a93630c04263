"""A report as GitHub Actions' workflow commands, which become annotations on a pull request."""

from collections.abc import Iterator

from advisor.catalog.store import Catalog
from advisor.check.policy import Report
from advisor.findings import Finding, Span
from advisor.render.console import clean
from advisor.render.report import is_notable, located, relative, totals
from advisor.rules.wording import fold_unchecked


def annotations(db: Catalog, report: Report, verbose: bool) -> Iterator[str]:
    """GitHub shows only the first few of each level, so plain notes are left out unless `verbose`."""
    for file, message in report.unreadable:
        yield _command("error", "advisor cannot read this file", message, Span(file, 1))
    for outcome in report.outcomes:
        for finding in outcome.verdict.findings if verbose else fold_unchecked(db, outcome.verdict.findings):
            if verbose or is_notable(finding):
                yield _annotation(finding, located(finding, outcome))
    yield from (_annotation(finding, None) for finding in report.notes)
    yield totals(db, report)


def _annotation(finding: Finding, span: Span | None) -> str:
    level = "error" if finding.serious else "notice" if finding.effect == "note" else "warning"
    message = f"{finding.message}\nFix: {finding.fix}" if finding.fix else finding.message
    return _command(level, f"{finding.code} ({finding.effect})", message, span)


def _command(level: str, title: str, message: str, span: Span | None) -> str:
    properties: dict[str, object] = {}
    if span:
        properties = {"file": relative(str(span.file)), "line": span.line, "endLine": span.end_line}
        if span.end_line == span.line:  # columns are allowed only within one line
            properties |= {"col": span.column, "endColumn": span.end_column}
    listed = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in {**properties, "title": title}.items()
        if value
    )
    return f"::{level} {listed}::{_escaped(message)}"


def _escaped(text: str) -> str:
    return clean(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
