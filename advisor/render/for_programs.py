"""A report in one of the formats that programs read."""

import json

from advisor.catalog.store import Catalog
from advisor.check.policy import Report
from advisor.errors import unknown_name
from advisor.render.documents import SCHEMA
from advisor.render.github import annotations
from advisor.render.report import report_json
from advisor.render.sarif import sarif


def rendered(db: Catalog, report: Report, format: str, verbose: bool = False) -> str:
    if format == "json":
        return json.dumps({"schema": SCHEMA, **report_json(report)}, indent=2)
    if format == "sarif":
        return json.dumps(sarif(db, report), indent=2)
    if format == "github":
        return "\n".join(annotations(db, report, verbose))
    raise unknown_name("format", format, ("json", "sarif", "github"))
