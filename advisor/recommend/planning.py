"""`recommend`: from a request to advice."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog.conditions import Facts
from advisor.catalog.engines import engine_named
from advisor.catalog.gpus import Architecture, Gpu
from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.deployment.model import Deployment, Layout, Member, layout_of
from advisor.findings import SERIOUS, Finding, by_seriousness
from advisor.launch.arguments.spelling import spell
from advisor.memory import fit_findings
from advisor.memory.inputs import gpu_count_findings, memory_inputs
from advisor.probe.links import link_findings
from advisor.recommend import reasons
from advisor.recommend.advice import Advice, PlannedTarget
from advisor.recommend.layout import LIKELY, Plan, Planner, UserConstraints
from advisor.recommend.pins import read_pins
from advisor.rules.arithmetic import count
from advisor.rules.certainty import merge_across_releases
from advisor.rules.context import RuleContext
from advisor.rules.judge import Judge
from advisor.rules.upgrades import upgrade_notes, with_first_good_release
from advisor.rules.wording import assignment
from advisor.target.request import Request
from advisor.target.resolve import ResolvedTarget, gpus_counted, node_facts, resolve_target, workload_facts


def advise(db: Catalog, request: Request, found: ResolvedTarget | None = None) -> Advice:
    """The advice for one load. With `request.sweep` it also holds the advice for each load in it."""
    found = found or resolve_target(db, request)
    advice = _Adviser(db, request, found).advice()
    rows = (replace(request, concurrency=load) for load in request.sweep)
    return replace(advice, sweep=tuple(_Adviser(db, row, found).advice() for row in rows))


class _Adviser:
    def __init__(self, db: Catalog, request: Request, found: ResolvedTarget) -> None:
        self.db, self.request, self.found = db, request, found
        self.wishes = UserConstraints(
            request.tp, request.context, request.data_parallel, read_pins(db, request.pins)
        )
        self.notes: list[Finding] = []
        drafts = found.checkpoint.draft_tokens if request.draft_tokens is None else request.draft_tokens
        facts = node_facts(db, request, found.node) | workload_facts(request, drafts)
        self.situation = RuleContext(db, found.build, found.checkpoint, facts)
        if "memory_mib" not in facts:
            self._assume_memory()
        self.planner = self._planner(self.situation.judges[0])
        self.plan, self.tp_reason = self.planner.plan()
        if self.plan.faults and drafts and request.draft_tokens is None:
            self._try_without_drafts()

    def _planner(self, judge: Judge) -> Planner:
        return Planner(judge, self.found.checkpoint, self.wishes)

    def _assume_memory(self) -> None:
        """Plan for the architecture's smallest full-sized product that holds the model."""
        arch = self.db.index(Architecture)[str(self.situation.facts["arch"])]
        products = [gpu for gpu in self.db.all(Gpu) if gpu.arch == arch.name and gpu.memory_mib]
        products = [gpu for gpu in products if gpu.compute_units == arch.compute_units] or products
        note = None
        for gpu in sorted(products, key=lambda gpu: gpu.memory_mib or 0):
            self.situation = self.situation.having({"memory_mib": gpu.memory_mib})
            note = notice(self.db, "memory-assumed", product=gpu.name)
            plan, why = self._planner(self.situation.judges[0]).plan()
            if plan.shortage() <= LIKELY and why != "tp-beyond-node":
                break
        self.notes += [note] if note else []

    def _try_without_drafts(self) -> None:
        situation = self.situation.having(workload_facts(self.request))
        planner = self._planner(situation.judges[0])
        plan, why = planner.plan()
        if not plan.faults:
            state = self.plan.choice.state
            reason = self.planner.judge.phrase(state.harm[0].why, state.facts)
            self.notes.append(notice(self.db, "drafts-dropped", reason=reason))
            self.situation, self.planner, self.plan, self.tp_reason = situation, planner, plan, why

    def advice(self) -> Advice:
        judge, plan = self.planner.judge, self.plan
        facts = plan.choice.state.facts
        env, args = spell(judge.vocabulary.inventory, judge.vocabulary.write(plan.choice.state.settings))
        layout = layout_of(facts) or Layout()
        entry = engine_named(self.db, self.found.build.engine).entry_points[0].command
        model = self.found.checkpoint.id
        member = Member(layout, layout.gpus, env=env, entry=entry, model=model, args=tuple(args))
        return Advice(
            target=self._target(facts),
            decisions=reasons.decisions(self.planner.chooser, plan),
            deployment=Deployment((member,)),
            facts=facts,
            findings=by_seriousness(self._findings(facts)),
            tp_reason=say(self.db, self.tp_reason),
            extras=tuple(reasons.extras(judge, plan)),
            memory=plan.fit,
        )

    def _target(self, facts: Facts) -> PlannedTarget:
        checkpoint, product = self.found.checkpoint, facts.get("product")
        return PlannedTarget(
            engine=self.found.build.engine,
            engine_version=self.found.build.version,
            release=str(facts["release"]),
            vendor=str(facts["vendor"]),
            arch=str(facts["arch"]),
            gpu=str(product) if product else None,
            gpus=count(facts, "gpus") or 0,
            model=checkpoint.id,
            model_name=checkpoint.model.name,
            family=checkpoint.model.family,
            tp=self.plan.tp,
            data_parallel=self.request.data_parallel,
            context=count(facts, "context"),
            concurrency=self.request.concurrency,
            draft_tokens=count(facts, "draft_tokens") or 0,
        )

    def _findings(self, facts: Facts) -> Iterator[Finding]:
        db, found, plan = self.db, self.found, self.plan
        yield from reasons.pin_conflicts(self.planner.chooser, plan.choice)
        by_release = {
            str(judge.given["release"]): list(judge.findings(judge.resolve(plan.choice.state.settings)))
            for judge in self.situation.judges
        }
        yield from with_first_good_release(
            self.situation, merge_across_releases(db, by_release), self._at_same_tp
        )

        if self.tp_reason == "tp-beyond-node":
            facts = {name: value for name, value in facts.items() if name != "host_memory_mib"}
        deployment = memory_inputs(facts, found.checkpoint)
        yield from gpu_count_findings(
            db, deployment, gpus_counted(self.request, found.node) or not self.request.tp
        )
        yield from fit_findings(db, deployment)
        if facts["context"] and not self.request.context:
            yield notice(db, "context-capped", context=facts["context"], longest=found.checkpoint.max_context)
        yield from (*self.notes, *link_findings(db, found.node, plan.tp))
        yield from (*found.node.findings, *found.build.findings, *self._nightly_notes())
        if not self.planner.judge.fired(facts, SERIOUS):
            yield from upgrade_notes(self.situation, facts, self._afresh)

    def _nightly_notes(self) -> Iterator[Finding]:
        ours = _names(self.planner.judge, self.plan)
        for judge in self.situation.judges[1:]:
            theirs = _names(judge, self._planner(judge).at(self.plan.tp))
            changes = [assignment(name, value) for name, value in theirs.items() if ours.get(name) != value]
            if changes:
                release = judge.given["release"]
                yield notice(self.db, "nightly-launch-uncertain", release=release, changes=", ".join(changes))

    def _at_same_tp(self, judge: Judge) -> Facts:
        planner = self._planner(judge)
        return planner.chooser.choose(planner.presets(self.plan.tp)[0]).state.facts

    def _afresh(self, judge: Judge) -> Facts:
        return self._planner(judge).plan()[0].choice.state.facts


def _names(judge: Judge, plan: Plan) -> Facts:
    return judge.vocabulary.write(plan.choice.state.settings)
