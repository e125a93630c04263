"""A report in one of the formats that programs read."""

import json

from advisor.catalog.store import Catalog
from advisor.check.policy import Report
from advisor.errors import unknown_name
from advisor.render.documents import SCHEMA
from advisor.render.github import annotations
from advisor.render.report import report_json
from advisor.render.sarif import sarif

MOST_INDENTED = 100  # files. Nobody reads more by eye, and indenting takes ten times as long as writing.


def rendered(db: Catalog, report: Report, format: str, verbose: bool = False) -> str:
    indent = 2 if len(report.outcomes) <= MOST_INDENTED else None
    if format == "json":
        return json.dumps({"schema": SCHEMA, **report_json(report)}, indent=indent)
    if format == "sarif":
        return json.dumps(sarif(db, report), indent=indent)
    if format == "github":
        return "\n".join(annotations(db, report, verbose))
    raise unknown_name("format", format, ("json", "sarif", "github"))
