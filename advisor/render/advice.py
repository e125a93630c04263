"""A recommendation on the terminal: one screen, or with --verbose all its reasons."""

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.models import Model
from advisor.catalog.store import Catalog
from advisor.recommend.advice import Advice
from advisor.recommend.decisions import Decision
from advisor.render.console import Page, opening
from advisor.render.memory import print_fit
from advisor.render.shell import pasteable
from advisor.render.sweep import print_sweep
from advisor.rules.wording import assignment, show

LABEL = 13
ASSUMED = "engine-version-assumed"  # the heading says so


def print_advice(db: Catalog, advice: Advice, verbose: bool) -> None:
    page = Page()
    _heading(page, db, advice)
    page.line()
    for question in db.all(DecisionSpec):
        _decision(page, question.label, advice.decisions[question.name], verbose)
    _row(page, "TP", str(advice.target.tp), advice.tp_reason)
    if advice.memory:
        print_fit(page, advice.memory, indent=LABEL)
    if advice.sweep:
        page.line()
        print_sweep(page, advice.sweep)
    if verbose:
        _extras(page, advice)
    page.line()
    if any(finding.effect == "fails" for finding in advice.findings):
        page.text("No command is shown, since it would not start.", bold=True)
    else:
        for line in pasteable(advice, page.width).splitlines():
            page.line(page.paint(line, bold=True))
    page.line()
    findings = [each for each in advice.findings if verbose or each.code != ASSUMED]
    page.findings(findings, verbose, brief=True)
    if not verbose:
        page.text("--verbose gives evidence and rejected options; see also `advisor explain`.", dim=True)


def _heading(page: Page, db: Catalog, advice: Advice) -> None:
    target = advice.target
    gpu = f"{target.gpu} ({target.arch})" if target.gpu else target.arch
    model = db.index(Model)[target.model_name].title
    load = f", concurrency {target.concurrency}" if target.concurrency else ""
    assumed = " (the newest known)" if any(each.code == ASSUMED for each in advice.findings) else ""
    engine = f"{advice.facts['engine_title']} {target.engine_version}{assumed}"
    page.text(f"{model} on {target.gpus} x {gpu}, {engine}{load}", bold=True)


def _row(page: Page, label: str, value: str, text: str) -> None:
    page.text(text, label.ljust(LABEL), LABEL, lead=f"{value}:")


def _decision(page: Page, label: str, decision: Decision, verbose: bool) -> None:
    reason = decision.reason if verbose else opening(decision.reason)
    bases = {citation.basis for citation in decision.evidence}
    if not verbose and "carried-over" in bases and "measured" not in bases and decision.value:
        reason += " (carried over)"
    _row(page, label, show(decision.value), reason)
    if decision.details.get("eligible") is False and decision.value:
        page.text(f"This load's {decision.details['rows']} rows take the ordinary path.", indent=LABEL)
    if gain := decision.details.get("published_gain"):
        page.text(f"Published gain: {gain}.", indent=LABEL)
    if verbose:
        for rejected in decision.rejected:
            page.text(rejected.reason, indent=LABEL, lead=f"not {show(rejected.value)}:", dim=True)
        page.evidence(decision.evidence, LABEL)
        page.line()


def _extras(page: Page, advice: Advice) -> None:
    for extra in advice.extras:
        page.line()
        page.text(", ".join(assignment(name, value) for name, value in extra.values.items()), bold=True)
        page.text(extra.reason, indent=2)
        page.evidence(extra.evidence, 2)
