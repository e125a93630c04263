"""Why a plan is as it is: each decision's reason and rejected options, and the presets in it."""

from collections.abc import Iterator

from advisor.catalog.choices import DecisionSpec, Gain
from advisor.catalog.conditions import Value, holds
from advisor.catalog.notices import notice, say
from advisor.findings import Finding
from advisor.recommend.choose import Choice, Chooser, Trial, assign
from advisor.recommend.decisions import Decision, Extra, Rejected
from advisor.recommend.layout import Plan
from advisor.rules.judge import Judge
from advisor.rules.wording import show


def decisions(chooser: Chooser, plan: Plan) -> dict[str, Decision]:
    return {spec.name: _decision(chooser, plan, spec) for spec in chooser.specs}


def _decision(chooser: Chooser, plan: Plan, spec: DecisionSpec) -> Decision:
    judge, facts = chooser.judge, plan.choice.state.facts
    value, option = facts.get(spec.fact), plan.choice.taken[spec.name].option
    trials = list(chooser.trials(spec, plan.choice.before[spec.name], plan.vetoes.get(spec.name)))
    pinned = spec.name in chooser.pins
    rejected: dict[Value, Rejected] = {}
    for trial in trials:
        if trial.value != value:
            drawback = (
                say(judge.db, "chosen-without-pin") if pinned and not rejected else trial.option.drawback
            )
            drawback = judge.phrase(drawback or option.reason, {**facts, "passed_over": ""})
            rejected.setdefault(trial.value, trial.refusal or Rejected(trial.value, drawback))

    passed_over = next((each.reason for each in rejected.values()), "")
    summary = judge.phrase(option.reason, {**facts, "passed_over": passed_over}).strip()
    reason = f"{summary} {judge.phrase(option.detail, facts)}".strip()
    if pinned:
        summary = say(judge.db, "pinned" if value == chooser.pins[spec.name] else "pin-not-met")
        reason = f"{summary} {reason}" if option.set else summary
    elif any(name in chooser.own for trial in trials for name in trial.option.set):
        summary = reason = say(judge.db, "set-by-own-flags")
    details = _details(spec, plan.choice, trials)
    evidence = option.evidence
    if gains := [gain for gain in judge.db.all(Gain) if gain.decision == spec.name]:
        gain = next((gain for gain in gains if holds(gain.when, facts)), None)
        details["published_gain"] = gain.gain if gain else None
        evidence = tuple(dict.fromkeys((*evidence, *(gain.evidence if gain else ()))))
    return Decision(value, reason, judge.cite(evidence), tuple(rejected.values()), details, summary)


def _details(spec: DecisionSpec, choice: Choice, trials: list[Trial]) -> dict[str, Value]:
    """A limit is shown also where its option is legal but passed over, since it is often the reason."""
    passed_over = next((trial.state.facts for trial in trials if trial.objection and not trial.illegal), {})
    details = {key: choice.state.facts.get(fact) for key, fact in spec.details.items()}
    return {key: passed_over.get(spec.details[key]) if now is None else now for key, now in details.items()}


def pin_conflicts(chooser: Chooser, choice: Choice) -> Iterator[Finding]:
    standing = {None, *(rule.code for rule in choice.state.harm)}  # a later decision may have lifted a rule
    for name, pin in chooser.pins.items():
        runs = choice.state.facts.get(chooser.judge.db.index(DecisionSpec)[name].fact)
        if (illegal := choice.taken[name].illegal) and (illegal.code in standing or runs != pin):
            yield notice(
                chooser.judge.db, "pin-conflict", setting=name, value=show(pin), reason=illegal.reason
            )


def extras(judge: Judge, plan: Plan) -> Iterator[Extra]:
    """Each preset, with those of its settings that made it into the launch."""
    state = plan.choice.state
    for preset in plan.presets:
        values = assign(preset.set, state.facts).items()
        kept = {
            name: value for name, value in values if name in state.settings and state.settings[name] == value
        }
        if kept:
            yield Extra(judge.setting_names.write(kept), preset.why, judge.cite(preset.evidence))
