"""The rest of a launch: its presets, the tensor-parallel size, and what it takes to fit in memory."""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace

from advisor.catalog.choices import Preset, Saving
from advisor.catalog.conditions import Facts, Value, holds
from advisor.catalog.gpus import gpus_per_node
from advisor.catalog.models import Checkpoint
from advisor.catalog.notices import say
from advisor.findings import SERIOUS
from advisor.memory import Fit, estimate
from advisor.memory.inputs import memory_inputs
from advisor.memory.model import VERDICTS
from advisor.memory.remedies import SHORTEST_USEFUL_CONTEXT
from advisor.recommend.choose import Choice, Chooser, State, assign
from advisor.rules.arithmetic import count
from advisor.rules.judge import Judge, Settings
from advisor.support.records import record

FITS, LIKELY, DOUBTFUL = range(3)  # places in VERDICTS


@record
class UserConstraints:
    """The settings that the user fixed."""

    tp: int | None = None
    context: int | None = None
    data_parallel: int = 1
    pins: Mapping[str, Value] = field(default_factory=dict)


@record
class Plan:
    choice: Choice
    base: Settings  # all but the decisions' own settings
    presets: tuple[Preset, ...]
    fit: Fit
    vetoes: Mapping[str, str] = field(default_factory=dict)

    @property
    def tp(self) -> int:
        return count(self.base, "tp") or 1

    @property
    def faults(self) -> int:
        return sum(rule.effect in SERIOUS for rule in self.choice.state.harm)

    def shortage(self, requests: int = 1) -> int:
        """How far it is from holding so many requests of the full context: a place in VERDICTS."""
        return VERDICTS.index(self.fit.holds(requests))


class Planner:
    def __init__(self, judge: Judge, checkpoint: Checkpoint, wishes: UserConstraints) -> None:
        self.judge = judge
        self.checkpoint = checkpoint
        self.wishes = wishes
        self.node_gpus = gpus_per_node(judge.db, str(judge.given["arch"]), str(judge.given.get("product")))
        self.chooser = Chooser(judge, wishes.pins)
        # Without a context there is no telling how long the requests are, so one of full length must fit.
        self.requests = (wishes.context and count(judge.given, "concurrency")) or 1

    def plan(self) -> tuple[Plan, str]:
        """The plan, and the name of the phrase that says why it has this TP."""
        if self.wishes.tp:
            plan = self.at(self.wishes.tp)
            return self._capped(plan) if plan.tp >= self.node_gpus else plan, "tp-asked"
        gpus = count(self.judge.given, "gpus") or self.node_gpus
        sizes = [1 << n for n in range(self.checkpoint.geometry.heads.bit_length())]
        # Data-parallel replicas may stand on other nodes, so each may have a whole one.
        largest = min(gpus, self.node_gpus) if self.wishes.data_parallel > 1 else gpus
        plan, why = self._best([size for size in sizes if size <= largest])
        if plan.shortage() <= DOUBTFUL and not plan.faults:
            return plan, why
        wider = self._wider(plan, [size for size in sizes if size > largest])
        return (wider, "tp-beyond-node") if wider else (plan, why)

    def _wider(self, plan: Plan, sizes: list[int]) -> Plan | None:
        """The smallest plan on more GPUs that mends a fault or a shortage, and brings no new fault."""
        short, doubtful = plan.shortage() > DOUBTFUL, None
        for size in sizes:
            wider = self._capped(self._elsewhere().at(size))
            if wider.faults < plan.faults or (short and wider.faults == plan.faults):
                if wider.shortage() <= LIKELY:
                    return wider
                if short and wider.shortage() == DOUBTFUL:
                    doubtful = doubtful or wider
            if size >= self.node_gpus and not short:
                break
        return doubtful

    def _elsewhere(self) -> "Planner":
        """For a larger node than this one, whose host memory is not known."""
        facts = {name: value for name, value in self.judge.given.items() if name != "host_memory_mib"}
        return Planner(
            Judge(self.judge.db, self.judge.vocabulary.inventory, facts), self.checkpoint, self.wishes
        )

    def _best(self, sizes: list[int]) -> tuple[Plan, str]:
        always = (sizes[-1], self.node_gpus)  # even if too small, since the larger sizes may be refused
        plans = [self.at(size) for size in sizes if size in always or self._weights_may_fit(size)]
        fewest = min(plan.faults + self._conflicts(plan) for plan in plans)
        plans = [plan for plan in plans if plan.faults + self._conflicts(plan) == fewest]
        for limit in (FITS, LIKELY):
            if fitting := [plan for plan in plans if plan.shortage(self.requests) <= limit]:
                best = min(fitting, key=self._rank)
                return best, "tp-smallest" if best is fitting[0] else "tp-keeps-kernels"
        # Past one node, more ranks add little: each repeats the cache.
        roomiest = min(
            reversed(plans), key=lambda plan: (plan.shortage() > DOUBTFUL, plan.tp > self.node_gpus)
        )
        return self._capped(roomiest), "tp-most-room"

    def _conflicts(self, plan: Plan) -> int:
        return sum(bool(trial.illegal) for trial in plan.choice.taken.values())

    def _rank(self, plan: Plan) -> list[int]:
        places = {id(option): place for place, option in enumerate(self.chooser.options)}
        return [places[id(plan.choice.taken[each.name].option)] for each in self.chooser.questions]

    def _weights_may_fit(self, tp: int) -> bool:
        fit = self._estimate(self.judge.resolve({"tp": tp}))
        return fit.pool is None or fit.weights.low < fit.pool.total

    def at(self, tp: int) -> Plan:
        """The best plan at one TP, for the whole context."""
        plan = self._saving(tp, {})
        if plan.fit.mono_copies.high and plan.shortage(self.requests) > LIKELY:
            reason = say(self.judge.db, "mono-decode-memory", {"size": plan.fit.mono_copies.in_gib()})
            lighter = self._saving(tp, {"mono_decode": reason})
            if lighter.shortage(self.requests) < plan.shortage(self.requests):
                return lighter
        return plan

    def _saving(self, tp: int, vetoes: Mapping[str, str]) -> Plan:
        plans = []
        for plan in self._steps(tp, vetoes):
            if plan.shortage(self.requests) == FITS:
                return plan
            plans.append(plan)
        return min(reversed(plans), key=lambda plan: plan.fit.host_verdict == "no-fit")

    def _steps(self, tp: int, vetoes: Mapping[str, str]) -> Iterator[Plan]:
        """The launch with more and more of the savings."""
        fixed, presets = self.presets(tp)
        choice = self.chooser.choose(fixed, vetoes)
        base, facts = dict(fixed), choice.state.facts
        savings = [saving for saving in self.judge.db.all(Saving) if holds(saving.when, facts)]
        if not (savings and savings[0].always):
            yield Plan(choice, fixed, presets, self._estimate(facts), vetoes)
        for saving in savings:
            changes = {
                name: value for name, value in self._sayable(saving, facts).items() if name not in fixed
            }
            if state := changes and self._harmless(choice.state, changes):
                base, presets, choice = base | changes, (*presets, saving), replace(choice, state=state)
            elif not saving.always:
                continue
            yield Plan(choice, base, presets, self._estimate(choice.state.facts), vetoes)

    def _harmless(self, state: State, changes: Settings) -> State | None:
        after = self.chooser.state({**state.settings, **changes}, state.promised)
        kept = all(after.facts.get(name) == value for name, value in state.promised.items())
        return after if kept and len(after.harm) <= len(state.harm) else None

    def presets(self, tp: int) -> tuple[Settings, tuple[Preset, ...]]:
        settings: dict[str, Value] = {"tp": tp}
        if self.wishes.data_parallel > 1:
            settings["data_parallel"] = self.wishes.data_parallel
        if self.wishes.context:
            settings["context"] = self.wishes.context
        facts = self.judge.resolve(settings)
        presets = tuple(preset for preset in self.judge.db.all(Preset) if holds(preset.when, facts))
        for preset in presets:
            settings |= self._sayable(preset, facts)
        return settings, presets

    def _sayable(self, preset: Preset, facts: Facts) -> dict[str, Value]:
        changes = assign(preset.set, facts).items()
        return {name: value for name, value in changes if self.judge.vocabulary.supports(name, value)}

    def _capped(self, plan: Plan) -> Plan:
        """With the longest context that fits, if none was asked for and the model's own does not."""
        if self.wishes.context or plan.shortage() == FITS:
            return plan
        capped = [plan]
        context = 1 << (self.checkpoint.max_context - 1).bit_length()
        while (context := context // 2) >= SHORTEST_USEFUL_CONTEXT and capped[-1].shortage() != FITS:
            state = self.chooser.state({**plan.choice.state.settings, "context": context})
            base, choice = {**plan.base, "context": context}, replace(plan.choice, state=state)
            capped.append(replace(plan, choice=choice, base=base, fit=self._estimate(state.facts)))
        return min(capped, key=Plan.shortage)

    def _estimate(self, facts: Facts) -> Fit:
        return estimate(self.judge.db, memory_inputs(facts, self.checkpoint))
