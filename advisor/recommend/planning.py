"""`recommend`: from a request to advice."""

import functools
from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog.conditions import Facts
from advisor.catalog.gpus import Architecture, Gpu
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.deployment.model import Deployment
from advisor.findings import SERIOUS, Finding, by_seriousness
from advisor.memory import fit_findings
from advisor.memory.inputs import memory_inputs
from advisor.probe.links import link_findings
from advisor.recommend import reasons
from advisor.recommend.advice import Advice, PlannedTarget
from advisor.recommend.alternatives import alternative
from advisor.recommend.arranging import Arranger
from advisor.recommend.layout import LIKELY, Plan, Planner
from advisor.recommend.members import Assembler
from advisor.recommend.own_flags import as_options, read_own_flags
from advisor.recommend.shapes import cluster_of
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
    if request.from_file:
        from advisor.recommend.porting import port

        return port(db, request, functools.partial(advise, db))
    found = found or resolve_target(db, request)
    advice = _Adviser(db, request, found).advice()
    rows = (replace(request, concurrency=load) for load in request.sweep)
    return replace(advice, sweep=tuple(_Adviser(db, row, found).advice() for row in rows))


class _Adviser:
    def __init__(self, db: Catalog, request: Request, found: ResolvedTarget) -> None:
        inventory = next(iter(found.build.inventories.values()))
        own = read_own_flags(db, inventory, found.checkpoint.id, request.flags)
        self.db, self.found = db, found
        self.request, self.own = as_options(request, own)
        facts = node_facts(db, request, found.node) | workload_facts(self.request)
        hardware = found.node.hardware(db)
        self.cluster = cluster_of(db, request, facts, hardware.count if hardware and not request.gpu else 0)
        self.notes: list[Finding] = []
        context = RuleContext(db, found.build, found.checkpoint, facts)
        if "memory_mib" in facts:
            self._arrange(context)
        else:
            self._assume_memory(context)
        self.planner, self.plan = self.chosen.planner, self.chosen.plan
        prefill, decode = request.prefill, request.decode
        roles = (
            {"prefill": prefill, "decode": decode} if prefill and decode else {"serve": self.chosen.servers}
        )
        self.assembler = Assembler(self.planner, self.plan, self.own, roles)

    def _arrange(self, context: RuleContext) -> None:
        self.arranger = Arranger(context, self.request, self.found, self.cluster, self.own)
        self.chosen, *self.others = self.arranger.arrangements()

    def _assume_memory(self, context: RuleContext) -> None:
        """Plan for the architecture's smallest full-sized product that holds the model."""
        arch = self.db.index(Architecture)[str(context.facts["arch"])]
        products = [gpu for gpu in self.db.all(Gpu) if gpu.arch == arch.name and gpu.memory_mib]
        products = [gpu for gpu in products if gpu.compute_units == arch.compute_units] or products
        if not products:
            self._arrange(context)
        for gpu in sorted(products, key=lambda gpu: gpu.memory_mib or 0):
            self._arrange(context.having({"memory_mib": gpu.memory_mib}))
            self.notes = [notice(self.db, "memory-assumed", product=gpu.name)]
            if self.chosen.plan.shortage() <= LIKELY and self.chosen.why != "tp-beyond-node":
                break

    def advice(self) -> Advice:
        judge, plan, facts = self.planner.judge, self.plan, self.chosen.facts
        reason, evidence = self.arranger.reason(self.chosen, self.others)
        deployment = replace(
            self.assembler.deployment(),
            alternatives=tuple(alternative(self.db, each, self.chosen) for each in self.others),
            evidence=judge.cite(evidence),
        )
        return Advice(
            target=self._target(facts),
            decisions=reasons.decisions(self.planner.chooser, plan),
            deployment=deployment,
            facts=facts,
            findings=by_seriousness(self._findings(facts, deployment)),
            tp_reason=reason,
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
            gpus=self.cluster.gpus,
            model=checkpoint.id,
            model_name=checkpoint.model.name,
            family=checkpoint.model.family,
            tp=self.plan.tp,
            data_parallel=self.plan.layout.dp,
            context=count(facts, "context"),
            concurrency=self.request.concurrency,
            draft_tokens=count(facts, "draft_tokens") or 0,
            goal=self.arranger.goal,
            nodes=self.cluster.nodes,
        )

    def _findings(self, facts: Facts, deployment: Deployment) -> Iterator[Finding]:
        db, found, plan, context = self.db, self.found, self.plan, self.chosen.context
        yield from (*reasons.pin_conflicts(self.planner.chooser, plan.choice), *self.own.findings)
        by_release = {str(judge.given["release"]): self._judged(judge) for judge in context.judges}
        yield from with_first_good_release(context, merge_across_releases(db, by_release), self._at_same_tp)

        if self.chosen.why == "tp-beyond-node":
            facts = {name: value for name, value in facts.items() if name != "host_memory_mib"}
        yield from self._count_findings(deployment)
        yield from fit_findings(db, memory_inputs(facts, found.checkpoint))
        if facts["context"] and not self.request.context and "context" not in self.own.settings:
            context_tokens, longest = f"{facts['context']:,}", f"{found.checkpoint.max_context:,}"
            yield notice(db, "context-capped", context=context_tokens, longest=longest)
        yield from (*self.notes, *self.chosen.notes, *self.arranger.notes())
        yield from link_findings(db, found.node, plan.tp)
        yield from (*found.node.findings, *found.build.findings, *self._nightly_notes())
        if not self.planner.judge.fired(facts, SERIOUS):
            yield from upgrade_notes(context, facts, self._afresh)

    def _judged(self, judge: Judge) -> list[Finding]:
        """What the rules say of any role."""
        roles = (judge.resolve(self.assembler.settings(role)) for role in self.assembler.roles)
        return list({each.code: each for facts in roles for each in judge.findings(facts)}.values())

    def _count_findings(self, deployment: Deployment) -> Iterator[Finding]:
        """A TP size, or a number of prefill and decode servers, may ask for more nodes by itself."""
        request, needed = self.request, deployment.gpus_used
        if needed <= self.cluster.gpus and deployment.nodes_used <= self.cluster.nodes:
            return
        counted = request.nodes or gpus_counted(request, self.found.node)
        implied = request.prefill or (request.tp or 0) > self.cluster.gpus
        code = (
            "spans-nodes"
            if implied and not counted and self.chosen.why != "tp-beyond-node"
            else "too-few-gpus"
        )
        yield notice(self.db, code, setting="tp", needed=needed, gpus=self.cluster.gpus)

    def _planner(self, judge: Judge) -> Planner:
        return Planner(judge, self.found.checkpoint, self.planner.constraints)

    def _nightly_notes(self) -> Iterator[Finding]:
        ours = _names(self.planner.judge, self.plan)
        for judge in self.chosen.context.judges[1:]:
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
    return judge.setting_names.write(plan.choice.state.settings)
