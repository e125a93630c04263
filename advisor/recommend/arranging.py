"""Choosing a layout, and how many servers have it. Each is planned for the load that one server sees.

The plans are compared in this order. No rule objects, and it probably fits. For throughput, no GPU is idle.
The context is long enough. It runs nearly as many of the requests as the roomiest layout does. It matches
an earlier entry of `layout_preferences`. Last, latency prefers mono decode and a wide TP, and throughput a
long context and small servers. A guessed request length alone never leads to a server that spans nodes, or
to context parallelism.
"""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.catalog.conditions import Facts, Value, holds
from advisor.catalog.evidence import Sources
from advisor.catalog.layouts import LayoutKind, Preference, figure
from advisor.catalog.notices import notice, say
from advisor.deployment.model import Layout, share_of_load
from advisor.errors import InputError
from advisor.findings import Finding
from advisor.memory.interval import ZERO, Interval
from advisor.memory.remedies import USUAL_CONTEXT
from advisor.probe.links import link_findings
from advisor.recommend.layout import DOUBTFUL, LIKELY, Plan, Planner, UserConstraints
from advisor.recommend.members import role_settings
from advisor.recommend.own_flags import OwnFlags
from advisor.recommend.pins import read_pins
from advisor.recommend.shapes import Cluster, candidates, settings_of, with_attention_dp, with_prefill_ranks
from advisor.recommend.sizing import draft_limit
from advisor.rules.arithmetic import count
from advisor.rules.context import RuleContext
from advisor.support.records import record
from advisor.target.request import Request
from advisor.target.resolve import ResolvedTarget, workload_facts


@record
class Arrangement:
    """So many servers of one plan."""

    context: RuleContext
    planner: Planner
    plan: Plan
    servers: int  # of all roles
    why: str  # the name of a phrase
    notes: tuple[Finding, ...] = ()
    kind: LayoutKind | None = None

    @property
    def facts(self) -> Facts:
        return self.plan.choice.state.facts

    @property
    def gpus(self) -> int:
        return self.plan.layout.gpus * self.servers

    @property
    def sharing(self) -> int:
        """The servers among which the running requests are spread."""
        return count(self.facts, "servers") or 1

    @property
    def tokens(self) -> Interval:
        """What all of their KV caches hold."""
        pool = self.plan.fit.pool
        return pool.tokens * (pool.caches * self.sharing) if pool else ZERO

    @property
    def rank_load(self) -> int:
        return -(-(count(self.facts, "concurrency") or 0) // self.plan.layout.groups)

    @property
    def takes_mono(self) -> bool:
        return bool(self.facts.get("runs.mono_decode")) and self.facts.get("mono.eligible") is not False


class Arranger:
    def __init__(
        self, context: RuleContext, request: Request, found: ResolvedTarget, cluster: Cluster, own: OwnFlags
    ) -> None:
        self.db, self.context, self.request, self.found = context.db, context, request, found
        self.cluster, self.own = cluster, own
        self.names, self.given = context.judges[0].setting_names, context.judges[0].given
        self.goal = request.goal or ("throughput" if request.nodes else None)
        self.sides = (request.prefill or 0) + (request.decode or 0)
        self.load = request.concurrency
        if self.goal == "throughput" and not self.load:
            self.load = int(figure(self.db, "throughput-load-per-gpu")) * cluster.gpus
        self.pins = read_pins(self.db, request.pins)
        self._context = functools.cache(self._context_for)

    def arrangements(self) -> list[Arrangement]:
        """The one to take, and then the others that would work, best first."""
        request, asked = self.request, self._asked()
        fixed = request.tp or replace(asked, expert_parallel=False) != Layout()
        if not self.goal:
            return [self._one_kind(asked)]
        if fixed:
            least = asked.tp
            sizes = (
                [request.tp] if request.tp else [least << n for n in range(self.cluster.gpus.bit_length())]
            )
            options = [(None, replace(asked, tp=size)) for size in sizes]
        else:
            geometry = self.found.checkpoint.geometry
            facts = {**self.given, "plan.goal": self.goal}
            options = list(candidates(self.db, self.names, facts, geometry, self.cluster))  # type: ignore[arg-type]
        wanted = ((kind, each) for kind, each in options if each.expert_parallel >= asked.expert_parallel)
        planned = [each for kind, layout in wanted if (each := self._filled(kind, layout))]
        if not planned:
            return [self._one_kind(asked)]
        # A preset may turn one candidate into another, as when it adds expert parallelism.
        distinct = list({each.plan.layout: each for each in reversed(planned)}.values())[::-1]
        best, *others = self._ranked(distinct)
        return [best, *(each for each in others if not each.plan.faults and each.plan.shortage() <= LIKELY)]

    def _asked(self) -> Layout:
        """The layout that the options give. Its TP is the least that it can have."""
        request = self.request
        layout = Layout(
            pp=request.pipeline_parallel,
            dp=request.data_parallel,
            expert_parallel=request.expert_parallel,
            dcp=request.context_parallel,
        )
        if request.dp_attention > 1 and request.data_parallel > 1:
            raise InputError(
                "Give only one of --dp-attention and --data-parallel. For copies, use --replicas."
            )
        if request.dp_attention > 1:
            layout = with_attention_dp(self.names, layout, request.dp_attention)
        layout = with_prefill_ranks(self.names, layout, request.prefill_context_parallel)
        if request.tp and request.tp % layout.tp:
            raise InputError(
                "With SGLang, --dp-attention and --prefill-context-parallel divide the GPUs of --tp, "
                f"so {layout.tp} must divide that number."
            )
        return layout

    def _one_kind(self, asked: Layout) -> Arrangement:
        """As many servers as were asked for, each with the smallest TP that will do."""
        servers = self.sides or self.request.replicas or 1
        growing = self.sides and not (self.request.nodes or self.request.gpus)  # each side may have a node
        gpus = self.cluster.gpus if growing else max(self.cluster.gpus // servers, 1)
        one = self._arranged(asked, servers, gpus, self.request.tp)
        layout = one.plan.layout
        if layout.dp > 1 and layout.nodes > 1 and not self.names.name("headless") and not self.sides:
            # SGLang's --dp-size makes whole replicas, and only on one node.
            return self._arranged(replace(asked, dp=1), servers * layout.dp, layout.gpus, layout.tp)
        return one

    def _filled(self, kind: LayoutKind | None, layout: Layout) -> Arrangement | None:
        """As many servers with this layout as the goal has use for, or None if that cannot be."""
        room = self.cluster.room_for(layout.gpus)
        if self.sides and not (self.request.nodes or self.request.gpus) and room:
            room = self.sides
        servers = self.sides or self.request.replicas or room
        if self.goal == "latency" and self.load and not (self.sides or self.request.replicas):
            servers = min(room, max(self.load, self.cluster.nodes))
        if not 0 < servers <= room:
            return None
        if not self._planner(layout, servers, layout.gpus, layout.tp, 0)[1].weights_may_fit(layout.tp):
            return None
        return replace(self._arranged(layout, servers, layout.gpus, layout.tp, capped=True), kind=kind)

    def _arranged(
        self, layout: Layout, servers: int, gpus: int, tp: int | None, capped: bool = False
    ) -> Arrangement:
        def attempt(drafts: int) -> Arrangement:
            context, planner = self._planner(layout, servers, gpus, tp, drafts)
            plan, why = (planner.capped(planner.at(tp)), "layout-asked") if tp and capped else planner.plan()
            return Arrangement(context, planner, plan, servers, why)

        if "draft_method" in self.own.settings:
            return attempt(0)
        if self.request.draft_tokens is not None:
            return attempt(self.request.draft_tokens)
        usual = self.found.checkpoint.draft_tokens
        facts = {**self.given, **settings_of(self.names, layout), **self._share(servers)}
        limit = draft_limit(self.db, facts, usual)
        first = attempt(limit.most if limit else usual)
        if first.plan.faults and first.facts["draft_tokens"] and not (plain := attempt(0)).plan.faults:
            state = first.plan.choice.state
            reason = first.planner.judge.phrase(state.harm[0].why, state.facts)
            return replace(plain, notes=(notice(self.db, "drafts-dropped", reason=reason),))
        if limit:
            note = notice(self.db, "drafts-shortened", drafts=limit.most, usual=usual, reason=limit.why)
            return replace(first, notes=(replace(note, evidence=first.planner.judge.cite(limit.evidence)),))
        return first

    def _planner(
        self, layout: Layout, servers: int, gpus: int, tp: int | None, drafts: int
    ) -> tuple[RuleContext, Planner]:
        on_node = max(min(-(-servers // self.cluster.nodes), self.cluster.node_gpus // gpus), 1)
        context = self._context(servers, on_node, drafts)
        role = role_settings(self.db, self.given, "decode") if self.sides else {}
        settings = {**settings_of(self.names, layout), **role}
        context_tokens = self.request.context
        constraints = UserConstraints(
            self.cluster, gpus, tp, context_tokens, layout, settings, self.own.settings, self.pins
        )
        return context, Planner(context.judges[0], self.found.checkpoint, constraints)

    def _share(self, servers: int) -> dict[str, Value]:
        return share_of_load(self.load, self.request.decode or servers)

    def _context_for(self, servers: int, on_node: int, drafts: int) -> RuleContext:
        facts = workload_facts(replace(self.request, concurrency=self.load), drafts) | self._share(servers)
        if host := count(self.context.facts, "host_memory_mib"):
            facts["host_memory_mib"] = host // on_node
        return self.context.having(facts)

    def _ranked(self, planned: Sequence[Arrangement]) -> list[Arrangement]:
        soundest = min(map(self._flaws, planned))
        sound = [each for each in planned if self._flaws(each) == soundest]
        # A guessed request length is too little reason to span nodes, or to split a request's cache.
        plain = [each for each in sound if each.plan.layout.nodes == each.plan.layout.dcp == 1]
        most = max(map(self._running, sound if self.request.context else plain or sound))
        enough = most * figure(self.db, f"{self.goal}-room")

        def rank(one: Arrangement) -> tuple[object, ...]:
            shortfall = max(enough - self._running(one), 0)
            return self._flaws(one), shortfall, self._preference(one)[0], *self._merits(one)

        return sorted(planned, key=rank)

    def _flaws(self, one: Arrangement) -> tuple[int, ...]:
        plan = one.plan
        idle = max(self.cluster.gpus - one.gpus, 0) if self.goal == "throughput" else 0
        short = plan.fit.context < min(
            self.request.context or USUAL_CONTEXT, self.found.checkpoint.max_context
        )
        return plan.faults + one.planner.conflicts(plan), max(plan.shortage(), LIKELY), idle, short

    def _running(self, one: Arrangement) -> float:
        """How many of the requests its caches and its caps let run at once."""
        length = self.request.context or min(figure(self.db, "request-tokens"), one.plan.fit.context)
        return min(one.tokens.mid / length, count(one.facts, "running_in_all") or self.load or 1)

    def _preference(self, one: Arrangement) -> tuple[int, Preference]:
        facts = {
            **one.facts,
            "plan.goal": self.goal,
            "plan.layout": one.kind.name if one.kind else "tp",
            "plan.load_per_gpu": (count(one.facts, "concurrency") or 0) / one.plan.layout.gpus,
        }
        return next(each for each in enumerate(self.db.all(Preference)) if holds(each[1].when, facts))

    def _merits(self, one: Arrangement) -> tuple[object, ...]:
        plan, size = one.plan, one.plan.layout.gpus
        slow_links = plan.layout.nodes, bool(link_findings(self.db, self.found.node, plan.tp))
        if self.goal == "throughput":
            return slow_links, -plan.fit.context, one.planner.rank(plan), size
        crowd = max(one.rank_load, figure(self.db, "latency-rank-load"))
        return slow_links, not one.takes_mono, crowd, one.planner.rank(plan), -size

    def reason(self, best: Arrangement, others: Sequence[Arrangement]) -> tuple[str, Sources]:
        """Why it is laid out so, and the evidence."""
        if best.kind is None:
            return say(self.db, best.why), ()
        if best.plan.faults or best.plan.shortage() > DOUBTFUL:
            return say(self.db, "layout-none-fits"), ()
        preference = self._preference(best)[1]
        mono = (
            best.takes_mono and best.servers > 1 and self.load and not all(each.takes_mono for each in others)
        )
        return " ".join(
            [preference.why, *[say(self.db, "layout-keeps-mono")] * bool(mono)]
        ), preference.evidence

    def notes(self) -> Iterator[Finding]:
        if self.load and not self.request.concurrency:
            yield notice(self.db, "load-assumed", requests=self.load)
