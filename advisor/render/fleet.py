"""A report on many nodes, for the terminal and as JSON."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from advisor.fleet.report import FleetReport, Group, describe, listing
from advisor.render.console import Page, clean
from advisor.render.deployment import gpus_used
from advisor.render.documents import advice_json, finding_json
from advisor.render.shell import pasteable
from advisor.rules.wording import counted

_INDENT = 12


def fleet_json(report: FleetReport) -> dict[str, Any]:
    return {
        "node_count": len(report.members),
        "groups": [
            {
                "nodes": list(group.names),
                "traits": group.traits,
                "differences": [asdict(difference) for difference in group.differences],
                "recommendation": advice_json(group.advice) if group.advice else None,
                "findings": [finding_json(finding) for finding in group.findings],
            }
            for group in report.groups
        ],
        "odd": [
            {"node": name, "differences": [asdict(difference) for difference in differences]}
            for name, differences in report.odd.items()
        ],
        "absent": [{"node": each.name, **asdict(each.absence)} for each in report.members if each.absence],
        "findings": [finding_json(finding) for finding in report.findings],
    }


def print_fleet(report: FleetReport, verbose: bool = False) -> None:
    page = Page()
    absent = sum(bool(member.absence) for member in report.members)
    nodes, kinds = counted(len(report.members), "node"), counted(len(report.groups), "group")
    page.text(f"This report covers {nodes}, in {kinds} of identical nodes.", bold=True)
    for count, what in ((len(report.odd), "differed from the largest group"), (absent, "gave no result")):
        if count:
            page.text(f"{counted(count, 'node')} {what}.")
    if checks := Counter(check.status for member in report.members for check in member.checks or ()):
        page.text(
            f"Checks: {checks['pass']:,} passed, {checks['fail']:,} failed, {checks['not-run']:,} not run."
        )
    for number, group in enumerate(report.groups, 1):
        page.line()
        page.line(page.paint(f"Group {number}: {counted(len(group.names), 'node')}", bold=True))
        _print_group(page, group, verbose)
    if report.findings:
        page.line()
    for finding in report.findings:
        page.finding(finding, verbose)


def _print_group(page: Page, group: Group, verbose: bool) -> None:
    traits = group.traits
    rows = {
        "Nodes": ", ".join(group.names) if verbose else listing(group.names),
        "GPUs": f"{traits['gpu_count']} x {traits['product']}, {traits['partition']}".removesuffix(", whole")
        if traits["product"]
        else "none usable",
        "Driver": ", ".join(filter(None, [traits["driver"], traits["runtime"]])),
        "Engine": "none found" if traits["engine"] == "none" else traits["engine"],
        "Differs": describe(group.differences),
    }
    if advice := group.advice:
        target = advice.target
        engine = f"{advice.facts['engine_title']} {target.engine_version}"
        engine += "" if target.engine in str(traits["engine"]) else ", which is assumed"
        rows["Launch"] = f"{target.model_name} with {engine}. {gpus_used(advice)}"
    for label, text in rows.items():
        if text:
            page.text(text, f"  {label}", _INDENT, "yellow" if label == "Differs" else None)
    if advice and not any(each.effect == "fails" for each in advice.findings):
        page.line()
        page.line(clean(pasteable(advice, page.width)))
    findings = [each for each in (advice or group).findings if verbose or each.effect != "note"]
    if findings:
        page.line()
    for finding in findings:
        page.finding(finding, verbose)
