"""The rest of a launch: its presets, the tensor-parallel size, and what it takes to fit in memory."""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace

from advisor.catalog.choices import Preset, Saving
from advisor.catalog.conditions import Facts, Value, holds
from advisor.catalog.gpus import gpus_per_node
from advisor.catalog.layouts import Size, figure
from advisor.catalog.models import Checkpoint
from advisor.catalog.notices import say
from advisor.deployment.model import Layout, layout_of
from advisor.findings import SERIOUS
from advisor.memory import Fit, estimate
from advisor.memory.inputs import memory_inputs
from advisor.memory.model import VERDICTS
from advisor.memory.remedies import SHORTEST_USEFUL_CONTEXT
from advisor.recommend.choose import Choice, Chooser, State, assign
from advisor.recommend.shapes import Cluster
from advisor.recommend.sizing import load_facts, rank_cap
from advisor.rules.arithmetic import count
from advisor.rules.judge import Judge, Settings
from advisor.support.records import record

FITS, LIKELY, DOUBTFUL = range(3)  # places in VERDICTS


@record
class UserConstraints:
    """What is settled before one server is planned."""

    cluster: Cluster
    gpus: int  # that the server may take
    tp: int | None
    context: int | None
    layout: Layout  # but for its TP size
    settings: Settings  # those that spell the layout and the role
    own: Settings  # from the user's own flags
    pins: Mapping[str, Value]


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
    def layout(self) -> Layout:
        return layout_of(self.choice.state.facts) or Layout(self.tp)

    @property
    def faults(self) -> int:
        return sum(rule.effect in SERIOUS for rule in self.choice.state.harm)

    def shortage(self, requests: int = 1) -> int:
        """How far it is from holding so many requests of the full context: a place in VERDICTS."""
        return VERDICTS.index(self.fit.holds(requests))


class Planner:
    def __init__(self, judge: Judge, checkpoint: Checkpoint, constraints: UserConstraints) -> None:
        self.judge = judge
        self.checkpoint = checkpoint
        self.constraints = constraints
        self.node_gpus = gpus_per_node(judge.db, str(judge.given["arch"]), str(judge.given.get("product")))
        self.chooser = Chooser(judge, constraints.pins, constraints.own)
        # Without a context there is no telling how long the requests are, so one of full length must fit.
        self.requests = (constraints.context and count(judge.given, "concurrency")) or 1

    def plan(self) -> tuple[Plan, str]:
        """The plan, and the name of the phrase that says why it has this TP."""
        layout = self.constraints.layout
        if self.constraints.tp:
            plan = self.at(self.constraints.tp)
            return self.capped(plan) if plan.layout.gpus >= self.node_gpus else plan, "tp-asked"
        least = max(layout.attention_dp * layout.attention_cp, layout.dcp)
        sizes = [least << n for n in range(max(self.checkpoint.geometry.heads // least, 1).bit_length())]
        largest = max(self.constraints.gpus // (layout.pp * layout.dp * layout.pcp), least)
        plan, why = self._best([size for size in sizes if size <= largest])
        if plan.shortage() <= DOUBTFUL and not plan.faults:
            return plan, why
        wider = self._wider(plan, [size for size in sizes if size > largest])
        return (wider, "tp-beyond-node") if wider else (plan, why)

    def _wider(self, plan: Plan, sizes: list[int]) -> Plan | None:
        """The smallest plan on more GPUs that mends a fault or a shortage, and brings no new fault."""
        short, doubtful = plan.shortage() > DOUBTFUL, None
        for size in sizes:
            wider = self.capped(self._elsewhere().at(size))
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
            Judge(self.judge.db, self.judge.setting_names.inventory, facts), self.checkpoint, self.constraints
        )

    def _best(self, sizes: list[int]) -> tuple[Plan, str]:
        always = (sizes[-1], self.node_gpus)  # even if too small, since the larger sizes may be refused
        plans = [self.at(size) for size in sizes if size in always or self.weights_may_fit(size)]
        fewest = min(plan.faults + self.conflicts(plan) for plan in plans)
        plans = [plan for plan in plans if plan.faults + self.conflicts(plan) == fewest]
        for limit in (FITS, LIKELY):
            if fitting := [plan for plan in plans if plan.shortage(self.requests) <= limit]:
                best = min(fitting, key=self.rank)
                return best, "tp-smallest" if best is fitting[0] else "tp-keeps-kernels"
        # Past two nodes, more ranks add little: each repeats the cache.
        widest = [self.capped(plan) for plan in plans if plan.tp >= min(plans[-1].tp, self.node_gpus)]
        roomiest = min(
            reversed(widest), key=lambda plan: (max(plan.shortage(), LIKELY), plan.tp > 2 * self.node_gpus)
        )
        return roomiest, "tp-most-room"

    def conflicts(self, plan: Plan) -> int:
        return sum(bool(trial.illegal) for trial in plan.choice.taken.values())

    def rank(self, plan: Plan) -> list[int]:
        places = {id(option): place for place, option in enumerate(self.chooser.options)}
        return [places[id(plan.choice.taken[each.name].option)] for each in self.chooser.specs]

    def weights_may_fit(self, tp: int) -> bool:
        fit = self._estimate(self.judge.resolve(self._start(tp)))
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
        settings = self._start(tp)
        facts = self.judge.resolve(settings)
        presets = tuple(preset for preset in self.judge.db.all(Preset) if holds(preset.when, facts))
        for preset in presets:
            settings |= self._sayable(preset, facts)
        settings |= self.constraints.own
        sized, sizes = self._sized(self._mended(settings, tp))
        return sized, (*presets, *sizes)

    def _start(self, tp: int) -> dict[str, Value]:
        constraints, names = self.constraints, self.judge.setting_names
        settings: dict[str, Value] = {"tp": tp, **constraints.settings}
        if constraints.layout.expert_parallel:
            settings |= {"expert_ranks": tp} if names.name("expert_ranks") else {"expert_parallel": True}
        if (nodes := constraints.cluster.nodes_for(replace(constraints.layout, tp=tp).gpus)) > 1:
            settings["nodes"] = nodes
        if constraints.context:
            settings["context"] = constraints.context
        return {**settings, **constraints.own}

    def _mended(self, settings: Settings, tp: int) -> Settings:
        """With what the rules ask for because of the layout. Presets are written for plain TP on one node."""
        start = self._start(tp)
        if start.keys() <= {"tp", "context", *self.constraints.own}:
            return settings
        settled = {*start, *(name for option in self.chooser.options for name in option.set)}
        state = self.chooser.state(settings)
        for rule in state.harm:
            sayable = (
                each is None or self.judge.setting_names.supports(name, each)
                for name, each in rule.repair.items()
            )
            if rule.repair and settled.isdisjoint(rule.repair) and all(sayable):
                changed = {**state.settings, **rule.repair}.items()
                after = self.chooser.state({name: value for name, value in changed if value is not None})
                state = after if len(after.harm) < len(state.harm) else state
        return state.settings

    def _sized(self, settings: Settings) -> tuple[Settings, list[Size]]:
        """With the caps for the load, which are lowered while a rule objects to them."""
        db, before = self.judge.db, self.chooser.state(settings)
        layout = layout_of(before.facts) or Layout()
        cap = rank_cap(db, before.facts, layout)
        while True:
            facts, sized = {**before.facts, **load_facts(db, before.facts, layout, cap)}, dict(settings)
            sizes = [size for size in db.all(Size) if holds(size.when, facts)]
            for name, value in (each for size in sizes for each in self._sayable(size, facts).items()):
                old = count(settings, name)
                raised = old and name != "max_sequences" and isinstance(value, int) and value > old
                if name not in settings or (raised and name not in self.constraints.own):
                    sized[name] = value
            sized = dict(self._mended(sized, count(settings, "tp") or 1)) if sizes else sized
            objections = set(map(id, self.chooser.state(sized).harm if sizes else ())) - set(
                map(id, before.harm)
            )
            if not objections:
                return sized, sizes
            if cap <= figure(db, "fewest-requests"):
                return settings, []
            cap //= 2

    def _sayable(self, preset: Preset, facts: Facts) -> dict[str, Value]:
        changes = assign(preset.set, facts).items()
        return {name: value for name, value in changes if self.judge.setting_names.supports(name, value)}

    def capped(self, plan: Plan) -> Plan:
        """With the longest context that fits, if none was asked for and the model's own does not."""
        if self.constraints.context or "context" in self.constraints.own or plan.shortage() == FITS:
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
