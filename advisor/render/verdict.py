"""What `check` found, on the terminal and as JSON."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.notices import say
from advisor.catalog.store import Catalog
from advisor.check.verdict import Checked, Verdict
from advisor.findings import Finding
from advisor.render.console import Page
from advisor.render.documents import deployment_json, finding_json
from advisor.rules.wording import counted, fold_unchecked, show


def print_verdict(db: Catalog, page: Page, verdict: Verdict, verbose: bool) -> None:
    stops = any(finding.effect in ("fails", "no-fit") for finding in verdict.findings)
    alike: dict[object, list[Checked]] = {}  # variants that differ in nothing that is shown here
    for launch in verdict.launches:
        alike.setdefault(repr(replace(launch, variant=None, findings=(), only_on=None)), []).append(launch)
    for number, launches in enumerate(alike.values()):
        if number:
            page.line()
        variants = [launch.variant for launch in launches if launch.variant]
        _print_launch(db, page, launches[0], variants, show_runs=not stops)
    page.line()
    for finding in verdict.fixed:
        label = "tuned  " if finding.fix_kind == "tuning" else "fixed  "
        page.text("  ".join(filter(None, [finding.code, finding.name])), label, 7, "green")
    if verdict.fixed:
        page.line()
    folded = fold_unchecked(db, verdict.findings)
    page.findings(verdict.findings if verbose else folded, verbose)
    if verdict.findings:
        page.line()
    page.text(_summary(db, verdict, folded), bold=True)


def _print_launch(db: Catalog, page: Page, launch: Checked, variants: Sequence[str], show_runs: bool) -> None:
    if launch.file:
        page.text(f"{launch.file}, line {launch.line}" if launch.line else launch.file, bold=True)
    codes = {finding.code for finding in launch.findings}
    model = "A model that is not covered" if "model-not-covered" in codes else "An unknown model"
    gpu = "a GPU that is not covered" if "unsupported-architecture" in codes else "an unknown GPU"
    gpu = f"{launch.gpu} ({launch.arch})" if launch.gpu else launch.arch or gpu
    engine = f"{launch.engine_title} {launch.engine_version}"
    tp = f", tensor parallel {launch.tp}" if launch.tp else ""
    tp += f", data parallel {launch.dp}" if (launch.dp or 1) > 1 else ""
    guess = " (a guess)" if launch.model_guessed else ""
    page.text(f"{launch.model or model}{guess} on {gpu} with {engine}{tp}", bold=True)
    parts = {
        "Role": launch.role != "serve" and launch.role,
        "Variants" if variants[1:] else "Variant": ", ".join(variants),
        "Nodes": (launch.nodes or 1) > 1 and launch.nodes,
    }
    for label, part in parts.items():
        if part:
            page.text(str(part), f"  {label} ", 19)
    for name, value in launch.runs.items():
        if show_runs and value is not None:
            page.text(show(value), f"  {db.index(DecisionSpec)[name].label} ", 19)


def _summary(db: Catalog, verdict: Verdict, findings: Sequence[Finding]) -> str:
    """`findings` are the verdict's, most serious first, without what was merely not checked."""
    problems = [finding for finding in findings if finding.effect != "note"]
    possible = sum(finding.impact != finding.effect for finding in findings)
    if [finding.code for finding in problems] == ["no-gpu"]:
        return "It cannot start on this machine, and it was not judged for any GPU."
    if not problems and possible:
        return f"No certain problem, but the notes name {counted(possible, 'possible problem')}."
    if not problems and not verdict.launches:
        return "No launch was judged."
    if not problems and (limited := [launch for launch in verdict.launches if launch.only_on]):
        releases = {f"{launch.engine_title} {launch.only_on}" for launch in limited}
        which = "some releases" if len(releases) > 1 else releases.pop()
        return f"No certain problem, but only {which} would accept it. Name yours with --engine-version."
    if not problems:
        return "No known problem." if verdict.fully_judged else "Nothing is wrong in what could be checked."
    count = counted(len(problems), "problem") + (" left" if verdict.corrected is not None else "")
    worst = say(db, f"effect-{problems[0].effect}")
    return f"{count}. The worst is that {worst}." if problems[1:] else f"{count}: {worst}."


def verdicts_json(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    deployments = {id(each): each for verdict in verdicts for each in verdict.deployments}
    document: dict[str, Any] = {
        "launches": [_launch_json(launch) for verdict in verdicts for launch in verdict.launches],
        "findings": [finding_json(finding) for verdict in verdicts for finding in verdict.findings],
        "deployments": [deployment_json(each) for each in deployments.values()],
    }
    if any(verdict.corrected is not None for verdict in verdicts):
        document["fixed"] = [finding_json(finding) for verdict in verdicts for finding in verdict.fixed]
        document["corrected"] = verdicts[0].corrected if len(verdicts) == 1 else None
    return document


def _launch_json(launch: Checked) -> dict[str, Any]:
    keys = ("file", "line", "engine", "engine_version", "model", "arch", "gpu", "tp")
    shape = ("role", "variant", "dp", "expert_parallel", "nodes", "model_guessed")
    return {**{key: getattr(launch, key) for key in (*keys, *shape)}, "runs": dict(launch.runs)}
