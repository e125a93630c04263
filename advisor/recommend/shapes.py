"""The GPUs that there are, and the layouts that could be laid over them."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog.conditions import Facts, Value, holds
from advisor.catalog.dialects import SettingNames
from advisor.catalog.gpus import gpus_per_node
from advisor.catalog.layouts import LayoutKind
from advisor.catalog.models import Geometry
from advisor.catalog.store import Catalog
from advisor.deployment.model import Layout
from advisor.errors import InputError
from advisor.rules.arithmetic import count
from advisor.support.records import record
from advisor.target.request import Request

CONTEXT_RANKS = 8


@record
class Cluster:
    node_gpus: int
    nodes: int
    largest_node: int  # a plan that does not fit one small node is for a full-sized one

    @property
    def gpus(self) -> int:
        return self.node_gpus * self.nodes

    def nodes_for(self, gpus: int) -> int:
        """The fewest nodes over which a server's GPUs divide evenly."""
        return next(nodes for nodes in range(-(-gpus // self.largest_node), gpus + 1) if gpus % nodes == 0)

    def room_for(self, gpus: int) -> int:
        """How many servers of that size it holds."""
        spanning = self.nodes // self.nodes_for(gpus) if gpus <= self.gpus else 0
        return self.node_gpus // gpus * self.nodes or spanning


def cluster_of(db: Catalog, request: Request, facts: Facts, probed: int) -> Cluster:
    """--gpus counts one node's GPUs, unless it is more than a node has. Then it counts those of all."""
    usual = max(gpus_per_node(db, str(facts["arch"]), str(facts.get("product"))), probed)
    gpus = count(facts, "gpus") or usual
    if gpus <= usual:
        return Cluster(gpus, request.nodes or 1, gpus if (request.nodes or 1) > 1 else usual)
    nodes = request.nodes or -(-gpus // usual)
    if request.nodes and (gpus % nodes or gpus // nodes > usual):
        raise InputError(
            f"{gpus} GPUs do not make {nodes} equal nodes of at most {usual}. "
            "With --nodes, give --gpus the number on one node, or leave it out."
        )
    return Cluster(gpus // nodes, nodes, gpus // nodes)


def candidates(
    db: Catalog, names: SettingNames, facts: Facts, geometry: Geometry, cluster: Cluster
) -> Iterator[tuple[LayoutKind, Layout]]:
    sizes = [1 << n for n in range(cluster.gpus.bit_length()) if cluster.room_for(1 << n)]
    within = [size for size in sizes if size <= cluster.node_gpus]
    tensor = [size for size in sizes if size <= 2 * within[-1] and geometry.heads % size == 0]
    for kind in (kind for kind in db.all(LayoutKind) if holds(kind.when, facts)):
        layouts = {
            "tp": [Layout(size) for size in tensor],
            "attention": [
                with_attention_dp(names, Layout(), size) for size in sizes if size <= 4 * within[-1]
            ],
            "pipeline": [Layout(within[-1], pp=n) for n in range(2, 5) if cluster.nodes % n == 0],
            "context": [Layout(within[-1], dcp=min(within[-1], CONTEXT_RANKS))],
            "prefill": [with_prefill_ranks(names, Layout(), min(within[-1], CONTEXT_RANKS))],
        }
        for layout in (each for each in layouts[kind.split] if each.gpus <= (kind.most_gpus or each.gpus)):
            if layout.gpus >= kind.fewest_gpus and not (
                kind.expert_parallel and geometry.experts % layout.gpus
            ):
                yield kind, replace(layout, expert_parallel=kind.expert_parallel)


def with_attention_dp(names: SettingNames, layout: Layout, groups: int) -> Layout:
    """`layout` times so many attention groups. SGLang counts them within its TP, and vLLM beside it."""
    if names.name("dp_attention") or names.name("attention_data_parallel"):
        return replace(layout, tp=layout.tp * groups, attention_dp=groups)
    return replace(layout, dp=groups)


def with_prefill_ranks(names: SettingNames, layout: Layout, ranks: int) -> Layout:
    """`layout` times so many prefill context-parallel ranks. These too lie within SGLang's TP."""
    if names.name("prefill_cp"):
        return replace(layout, tp=layout.tp * ranks, attention_cp=ranks)
    return replace(layout, pcp=ranks)


def settings_of(names: SettingNames, layout: Layout) -> dict[str, Value]:
    """What spells a layout on this build, apart from its TP size and its nodes."""
    sizes = {
        "pipeline_parallel": layout.pp,
        "data_parallel": layout.dp,
        "decode_context_parallel": layout.dcp,
        "prefill_context_parallel": layout.prefill_ranks,
    }
    settings: dict[str, Value] = {name: size for name, size in sizes.items() if size > 1}
    if layout.attention_cp > 1:
        settings["prefill_cp"] = True
    if layout.attention_dp > 1 and names.name("attention_data_parallel"):
        settings["attention_data_parallel"] = layout.attention_dp
    elif layout.attention_dp > 1:
        settings |= {"data_parallel": layout.attention_dp, "dp_attention": True}
    return settings


def options_of(layout: Layout, replicas: int) -> str:
    """The options of `recommend` that ask for a layout."""
    sizes = {
        "--dp-attention": layout.groups,
        "--pipeline-parallel": layout.pp,
        "--context-parallel": layout.dcp,
        "--prefill-context-parallel": layout.prefill_ranks,
    }
    words = [f"--tp {layout.tp}", *(f"{name} {size}" for name, size in sizes.items() if size > 1)]
    words += ["--expert-parallel"] * layout.expert_parallel + [f"--replicas {replicas}"] * (replicas > 1)
    return " ".join(words)
