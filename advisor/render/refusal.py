"""The answer when there is nothing to plan for."""

from collections.abc import Sequence

from advisor.findings import Finding
from advisor.render.console import Page
from advisor.render.documents import finding_json, print_json


def print_refusal(findings: Sequence[Finding], as_json: bool) -> None:
    if as_json:
        print_json({"findings": [finding_json(finding) for finding in findings]})
    else:
        Page(stderr=True).findings(findings, verbose=False)
