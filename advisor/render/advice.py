"""A recommendation on the terminal: a line or two for each choice, or with --verbose all its reasons."""

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.models import Model
from advisor.catalog.store import Catalog
from advisor.recommend.advice import Advice
from advisor.recommend.decisions import Decision
from advisor.render.console import Page
from advisor.render.deployment import print_alternatives, print_commands, print_layout
from advisor.render.memory import print_fit
from advisor.render.sweep import print_changes, print_sweep
from advisor.rules.wording import assignment, counted, fold_unchecked, show

LABEL = 17
ASSUMED = "engine-version-assumed"  # the heading says so
QUEUE = "requests-queue"  # so does the line on requests


def print_advice(db: Catalog, advice: Advice, verbose: bool) -> None:
    page, target = Page(), advice.target
    _heading(page, db, advice)
    page.line()
    for spec in db.all(DecisionSpec):
        _decision(page, spec, advice.decisions[spec.name], verbose)
    print_layout(page, advice, LABEL, verbose)
    running = advice.facts.get("running_requests")
    if advice.memory:
        used = target.tp * target.data_parallel
        load = running if target.context and isinstance(running, int) else None
        print_fit(page, advice.memory, LABEL, used if used > target.gpus else 0, load)
    print_alternatives(page, advice.deployment, verbose)
    _ported(page, advice)
    if advice.sweep:
        page.line()
        print_sweep(db, page, advice.sweep)
    if verbose:
        _extras(page, advice)
    page.line()
    _command(db, page, advice)
    findings = [each for each in advice.findings if verbose or each.code not in (ASSUMED, QUEUE)]
    page.findings(findings if verbose else fold_unchecked(db, findings), verbose, brief=True)
    if not verbose:
        page.text("Add --verbose to see what each setting is, the evidence and the alternatives.", dim=True)


def _heading(page: Page, db: Catalog, advice: Advice) -> None:
    target = advice.target
    gpu = f"{target.gpu} ({target.arch})" if target.gpu else target.arch
    model = db.index(Model)[target.model_name].title
    assumed = " (the newest known)" if any(each.code == ASSUMED for each in advice.findings) else ""
    engine = f"{advice.facts['engine_title']} {target.engine_version}{assumed}"
    page.text(f"{model} on {gpu} with {engine}", bold=True)
    aims = [target.goal, target.concurrency and f"{counted(target.concurrency, 'request')} at once"]
    if any(aims):
        page.text(f"This plan is for {', with '.join(map(str, filter(None, aims)))}.")


def _decision(page: Page, spec: DecisionSpec, decision: Decision, verbose: bool) -> None:
    reason = decision.reason if verbose else decision.summary
    bases = {citation.basis for citation in decision.evidence}
    if not verbose and "carried-over" in bases and "measured" not in bases and decision.value:
        reason += " That was not measured on this exact GPU."
    if decision.details.get("eligible") is False and decision.value:
        reason += " No gain is known at this load."
    elif gain := decision.details.get("published_gain"):
        reason += f" Published gain: {gain}."
    page.text(reason, f"{spec.label} ", LABEL, lead=f"{show(decision.value)}:")
    if verbose:
        page.text(spec.about, indent=LABEL, lead="What it is:", dim=True)
        for rejected in decision.rejected:
            page.text(rejected.reason, indent=LABEL, lead=f"Why not {show(rejected.value)}:", dim=True)
        page.evidence(decision.evidence, LABEL)
        page.line()


def _command(db: Catalog, page: Page, advice: Advice) -> None:
    effects = {finding.effect for finding in advice.findings}
    if "fails" in effects:
        page.text("No command is shown, because the server would not start.", bold=True)
        page.line()
        return
    if "no-fit" in effects:
        page.text("This command will not run here. The finding below it says what to change.")
    print_commands(db, page, advice)
    if advice.sweep:
        print_changes(page, advice)


def _extras(page: Page, advice: Advice) -> None:
    for extra in advice.extras:
        page.line()
        for name, value in extra.values.items():
            page.text(assignment(name, value), bold=True)
        page.text(extra.reason, indent=2)
        page.evidence(extra.evidence, 2)


def _ported(page: Page, advice: Advice) -> None:
    for status in ("kept", "translated", "dropped"):
        if entries := [each for each in advice.ported if each.status == status]:
            page.line()
            page.text(f"{status.capitalize()} from your launch:", bold=True)
        for each in entries:
            after = {"kept": "", "translated": f"is now {each.now}", "dropped": each.reason or ""}[status]
            page.text(after, indent=2, lead=each.was + ":" * (status == "dropped"))
