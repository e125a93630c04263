"""What `recommend` plans, `export` writes and `check` finds in a file."""

from collections.abc import Mapping
from dataclasses import field

from advisor.catalog.conditions import Facts, Value
from advisor.findings import Citation, Span
from advisor.rules.arithmetic import count
from advisor.support.records import record


@record
class Layout:
    """How one server is spread over its GPUs. The sizes are the ones that the engine's own flags take."""

    tp: int = 1
    pp: int = 1
    dp: int = 1  # groups of tp x pp GPUs, as with vLLM's --data-parallel-size
    attention_dp: int = 1  # groups within tp, as with SGLang's --attn-dp-size
    expert_parallel: bool = False
    nodes: int = 1  # that one server spans
    dcp: int = 1  # ranks within tp that split each request's KV cache
    pcp: int = 1  # vLLM's prefill context parallelism, which takes GPUs of its own
    attention_cp: int = 1  # SGLang's, whose ranks lie within tp

    @property
    def gpus(self) -> int:
        return self.tp * self.pp * self.dp * self.pcp

    @property
    def groups(self) -> int:
        """How many parts of the server each have their own requests and their own KV cache."""
        return self.dp * self.attention_dp

    @property
    def prefill_ranks(self) -> int:
        """How many GPUs divide a prompt's tokens among them."""
        return self.pcp * self.attention_cp


@record
class Member:
    """One process on one node. One that `check` found has a `span` in place of a command."""

    layout: Layout
    gpus: int  # of this process, so never more than a node has
    role: str = "serve"  # or prefill, or decode
    node_rank: int = 0
    replicas: int = 1
    max_requests: int | None = None  # that one replica of its server lets run at once
    env: Mapping[str, str] = field(default_factory=dict)
    entry: tuple[str, ...] = ()  # the start of the command, such as ("vllm", "serve")
    model: str = ""
    args: tuple[str, ...] = ()
    port: int | None = None
    bootstrap_port: int | None = None  # where an SGLang prefill server meets its decode servers
    # Once it has a place: its node, and its GPUs if it shares that node with others.
    node: int = 0
    devices: tuple[int, ...] = ()
    span: Span | None = None

    @property
    def command(self) -> tuple[str, ...]:
        return (*self.entry, self.model, *self.args) if self.entry else ()


@record
class Alternative:
    """Another layout that would work on the same GPUs."""

    layout: Layout
    replicas: int
    reason: str  # what it gains and costs
    options: str  # of `recommend`, which ask for it
    evidence: tuple[Citation, ...] = ()


@record
class Deployment:
    members: tuple[Member, ...]
    # Of a plan: every replica of every member, with its own node, GPUs and ports.
    processes: tuple[Member, ...] = ()
    router: tuple[str, ...] = ()  # the command that goes in front of prefill and decode servers
    alternatives: tuple[Alternative, ...] = ()
    evidence: tuple[Citation, ...] = ()  # for the choice of layout
    router_host: str = ""
    router_port: int = 0

    @property
    def servers(self) -> int:
        return sum(each.replicas for each in self.members if each.node_rank == 0)

    @property
    def nodes_used(self) -> int:
        return len({each.node for each in self.processes})

    @property
    def layout(self) -> Layout:
        return self.members[0].layout

    @property
    def gpus_used(self) -> int:
        return sum(member.gpus * member.replicas for member in self.members)

    @property
    def max_requests(self) -> int | None:
        """How many requests the caps let run at once. A prefill server hands its requests on."""
        heads = [each for each in self.members if each.node_rank == 0 and each.role != "prefill"]
        caps = [each.max_requests * each.replicas for each in heads if each.max_requests]
        return sum(caps) if heads and len(caps) == len(heads) else None


def share_of_load(load: int | None, servers: int) -> dict[str, Value]:
    """The facts for one of so many servers, if the requests are spread evenly."""
    shares: dict[str, Value] = {"concurrency": -(-load // servers), "total_concurrency": load} if load else {}
    return {**shares, "servers": servers}


def layout_of(facts: Facts) -> Layout | None:
    """None if the launch leaves one of the sizes open."""
    names = ["tp", "pipeline_parallel", "data_parallel", "nodes", "decode_context_parallel"]
    names += ["prefill_context_parallel", "attention_data_parallel", "expert_ranks"]
    if not facts.keys() >= {*names, "dp_attention", "expert_parallel"}:
        return None
    tp, pp, dp, nodes, dcp, pcp, attention_dp, expert_ranks = (count(facts, name) or 1 for name in names)
    if facts["dp_attention"]:  # SGLang's older spelling
        dp, attention_dp = 1, max(dp, attention_dp)
    if local := count(facts, "local_data_parallel"):
        nodes = max(nodes, -(-dp // local))
    spread = bool(facts["expert_parallel"]) or expert_ranks > 1
    pcp, attention_cp = pcp if facts["engine"] == "vllm" else 1, count(facts, "runs.attention_cp") or 1
    return Layout(tp, pp, dp, attention_dp, spread, nodes, dcp, pcp, attention_cp)
