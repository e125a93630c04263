"""A log's diagnosis, for the terminal and as JSON."""

from dataclasses import asdict
from typing import Any

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.store import Catalog
from advisor.diagnose.model import Diagnosis
from advisor.render.console import Page
from advisor.render.documents import finding_json
from advisor.rules.wording import counted, show

_INDENT = 13
_LABELS = {
    "kv_cache_dtype": "KV cache format",
    "kv_tokens": "Tokens in the KV cache",
    "mono_max_rows": "Most tokens in a mono decode step",
    "rows_per_request": "Tokens per request in a step",
}


def print_diagnosis(db: Catalog, diagnosis: Diagnosis, verbose: bool = False) -> None:
    page = Page()
    first, generic = diagnosis.first_error, diagnosis.generic_error
    if first:
        page.text(f"line {first.line}: {first.text}", "First error", _INDENT, "red")
    if generic:
        label = "Then" if first else "Stopped"
        page.text(f"line {generic.line}: {generic.text}", label, _INDENT, dim=bool(first))
    if first or generic:
        page.line()
    for match in diagnosis.findings:
        page.finding(match.finding, verbose)
        if match.quote != first:
            page.text(match.quote.text, "  log: ", 7, dim=True)
        page.line()
    named = diagnosis.explained or diagnosis.recognised
    if not named and (diagnosis.failed or not diagnosis.judged):
        page.text(_no_match(diagnosis), "No match", _INDENT, "yellow")
        page.line()
    if diagnosis.judged and diagnosis.startup:
        page.text(f"The launch on line {diagnosis.startup.line} has these known problems.")
        page.line()
    for finding in diagnosis.judged:
        page.finding(finding, verbose)
        page.line()
    _print_confirmed(db, page, diagnosis)


def _no_match(diagnosis: Diagnosis) -> str:
    if diagnosis.first_error:
        return "advisor does not know this error."
    if diagnosis.generic_error:
        return "The server died, but this log lacks the real error. Look in the workers' logs and dmesg."
    if not diagnosis.lines:
        return "The log is empty. Engines also write to standard error, so add 2>&1 when you save it."
    return f"There is no known failure in {counted(diagnosis.lines, 'line')}. The server may still be faulty."


def _print_confirmed(db: Catalog, page: Page, diagnosis: Diagnosis) -> None:
    labels = _LABELS | {each.name: each.label for each in db.all(DecisionSpec)}
    rows = [["Setting", "What the log shows"]]
    for name in dict.fromkeys([*diagnosis.decisions, *diagnosis.confirmed]):
        seen = diagnosis.confirmed.get(name)
        text = f"{show(seen.value)} (line {seen.line})" if seen else "not shown"
        rows.append([labels.get(name) or name.replace("_", " ").capitalize(), text])
    if diagnosis.confirmed:
        page.table(rows)
    else:
        page.text("The log shows none of the engine's settings.")


def diagnosis_json(diagnosis: Diagnosis) -> dict[str, Any]:
    return {
        "matched": bool(diagnosis.findings),
        "failed": diagnosis.failed,
        "findings": [
            *(
                finding_json(each.finding) | {"log": each.quote.text, "from": "log"}
                for each in diagnosis.findings
            ),
            *(finding_json(each) | {"log": "", "from": "launch"} for each in diagnosis.judged),
        ],
        "first_error": diagnosis.first_error and asdict(diagnosis.first_error),
        "generic_error": diagnosis.generic_error and asdict(diagnosis.generic_error),
        "confirmed": dict.fromkeys(diagnosis.decisions)
        | {name: asdict(seen) for name, seen in diagnosis.confirmed.items()},
        "served": diagnosis.served,
        "lines": diagnosis.lines,
    }
