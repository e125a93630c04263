"""The decisions: for each, the first option that the judge finds no harm in."""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace

from advisor.catalog.choices import Assignments, DecisionSpec, Option
from advisor.catalog.conditions import Facts, Value, holds
from advisor.catalog.notices import PLACEHOLDER, say
from advisor.catalog.rules import Rule
from advisor.findings import SERIOUS
from advisor.recommend.decisions import Rejected
from advisor.rules.judge import Judge, Settings
from advisor.rules.wording import show
from advisor.support.records import record


@record
class State:
    """Settings, what they make run, and the rules that stand against them."""

    settings: Settings
    facts: Facts
    harm: tuple[Rule, ...]
    promised: Facts = field(default_factory=dict)  # what earlier decisions settled


@record
class Trial:
    option: Option
    state: State  # with the option's settings, as far as the build can spell them
    value: Value
    illegal: Rejected | None = None  # it does not run, or does harm
    objection: Rejected | None = None  # it is legal, but not wanted here

    @property
    def refusal(self) -> Rejected | None:
        return self.illegal or self.objection


@record
class Choice:
    state: State
    taken: Mapping[str, Trial]  # by decision
    before: Mapping[str, State]  # what each decision started from


def assign(assignments: Assignments, facts: Facts) -> dict[str, Value]:
    """The settings, with each "{fact}" replaced by that fact's value."""
    return {
        name: facts.get(match[1])
        if isinstance(value, str) and (match := PLACEHOLDER.fullmatch(value))
        else value
        for name, value in assignments.items()
    }


class Chooser:
    def __init__(self, judge: Judge, pins: Mapping[str, Value], own: Settings) -> None:
        """`own` are the settings of the user's own flags, which no option may change."""
        self.judge, self.own = judge, own
        self.pins = pins
        self.specs = judge.db.all(DecisionSpec)
        self.options = [option for option in judge.db.all(Option) if judge.may_hold(option.when)]
        self._harmful = {*SERIOUS, "ignored"} | (set() if judge.given.get("allow_lossy") else {"lossy"})

    def state(self, settings: Settings, promised: Facts | None = None) -> State:
        facts = self.judge.resolve(settings)
        return State(settings, facts, tuple(self.judge.fired(facts, self._harmful)), promised or {})

    def choose(self, settings: Settings, vetoes: Mapping[str, str] | None = None) -> Choice:
        """Pinned decisions come first, and the rest are chosen around them.

        `vetoes` gives, for a decision, a reason against every option that changes a setting.
        """
        state = self.state(settings)
        taken, before = {}, {}
        for spec in sorted(self.specs, key=lambda spec: spec.name not in self.pins):
            before[spec.name] = state
            if spec.name in self.pins:
                trial = self._pinned(spec, state)
            else:
                trials = self.trials(spec, state, (vetoes or {}).get(spec.name))
                trial = next((trial for trial in trials if not trial.refusal), None) or self._as_is(
                    spec, state
                )
            taken[spec.name] = trial
            settled = spec.name in self.pins or trial.option.value is not None
            promise = {spec.fact: trial.value} if settled and not trial.illegal else {}
            state = replace(trial.state, promised={**state.promised, **promise})
        return Choice(state, taken, before)

    def trials(self, spec: DecisionSpec, state: State, veto: str | None = None) -> Iterator[Trial]:
        for option in self._options(spec, state):
            if not option.only_pinned:
                trial = self._try(spec, option, state, option.value)
                objection = self._objection(spec, trial, state) or (veto if option.set else None)
                yield replace(trial, objection=Rejected(trial.value, objection)) if objection else trial

    def _options(self, spec: DecisionSpec, state: State) -> list[Option]:
        return [each for each in self.options if each.decision == spec.name and holds(each.when, state.facts)]

    def _as_is(self, spec: DecisionSpec, state: State) -> Trial:
        """For when every option is refused: the last one that changes nothing."""
        option = [each for each in self._options(spec, state) if not each.set][-1]
        return Trial(option, state, state.facts.get(spec.fact))

    def _try(self, spec: DecisionSpec, option: Option, state: State, wanted: Value) -> Trial:
        changes = assign(option.set, {**state.facts, "pin": wanted})
        if not all(self.judge.setting_names.supports(name, value) for name, value in changes.items()):
            return Trial(option, state, wanted, self._refuse(wanted, "setting-unavailable"))
        if any(self.own.get(name, value) != value for name, value in changes.items()):
            return Trial(option, state, wanted, self._refuse(wanted, "set-by-own-flags"))
        after = self.state({**state.settings, **changes}) if changes else state
        return self._assess(spec, option, state, after, wanted)

    def _assess(self, spec: DecisionSpec, option: Option, state: State, after: State, wanted: Value) -> Trial:
        runs = after.facts.get(spec.fact)
        value = runs if wanted is None else wanted
        pinned = spec.name in self.pins
        # Harm that was there before is not this option's doing, unless it is in the very setting.
        known = {rule.code for rule in state.harm if rule.setting not in option.set}
        for rule in after.harm:
            if rule.code not in known and not (pinned and rule.effect == "lossy"):
                reason = self.judge.phrase(rule.why, after.facts)
                return Trial(option, after, value, Rejected(value, reason, rule.effect, rule.code))
        if runs != value:
            return Trial(option, after, value, self._refuse(value, "setting-has-no-effect", runs=show(runs)))
        for other in self.specs:
            if other.fact in state.promised and after.facts.get(other.fact) != state.promised[other.fact]:
                return Trial(option, after, value, self._refuse(value, "settings-conflict", other=other.name))
        return Trial(option, after, value)

    def _refuse(self, value: Value, code: str, **words: Value) -> Rejected:
        return Rejected(value, say(self.judge.db, code, {**self.judge.given, **words}))

    def _objection(self, spec: DecisionSpec, trial: Trial, state: State) -> str | None:
        if state.facts.get(spec.fact) == trial.value:  # a pin has brought it in already
            return None
        facts = trial.state.facts
        objection = next((each for each in trial.option.unless if holds(each.when, facts)), None)
        return self.judge.phrase(objection.because, facts) if objection else None

    def _pinned(self, spec: DecisionSpec, state: State) -> Trial:
        pin = self.pins[spec.name]
        runs = state.facts.get(spec.fact)
        options = [
            option
            for option in self._options(spec, state)
            if option.only_pinned or (runs if option.value is None else option.value) == pin
        ]
        trials = [self._repaired(spec, self._try(spec, each, state, pin), state) for each in options]
        if not trials:
            return replace(self._as_is(spec, state), illegal=self._refuse(pin, "value-not-offered"))
        return next((trial for trial in trials if not trial.illegal), trials[0])

    def _repaired(self, spec: DecisionSpec, trial: Trial, state: State) -> Trial:
        """Bring in what a pinned option needs, as the rules against it say."""
        needs = {
            name: value
            for rule in trial.state.harm
            for name, value in rule.repair.items()
            if value is not None
            and name not in {*trial.option.set, *self.own}
            and self.judge.setting_names.supports(name, value)
        }
        if not (trial.illegal and needs):
            return trial
        after = self.state({**trial.state.settings, **needs})
        repaired = self._assess(spec, trial.option, state, after, trial.value)
        return trial if repaired.illegal else repaired
