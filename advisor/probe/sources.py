"""The three ways to get a node: by name, from a file, or by looking at this machine."""

from dataclasses import replace
from pathlib import Path

from advisor.catalog.gpus import (
    Architecture,
    Gpu,
    architecture_named,
    gpu_mentioned,
    gpu_named,
    gpus_per_node,
    is_supported,
)
from advisor.catalog.store import Catalog
from advisor.errors import InputError, unknown_name
from advisor.probe.node import Device, Node
from advisor.probe.outcomes import node_findings

MAX_GPUS = 100_000


def named_node(db: Catalog, name: str, count: int | None = None) -> Node:
    """`count` whole GPUs of a product or an architecture; by default as many as its nodes usually have."""
    if count is not None and not 1 <= count <= MAX_GPUS:
        raise InputError(f"the number of GPUs must be between 1 and {MAX_GPUS:,}, not {count}")
    gpu = gpu_named(db, name)
    if gpu is None and (related := gpu_mentioned(db, name)) and not is_supported(db, related.arch):
        gpu = related  # no variant of it is covered, so which one is meant does not matter
    arch = architecture_named(db, gpu.arch if gpu else name)
    if arch is None:
        short = [alias for each in db.all(Gpu) for alias in each.aliases if alias.isalnum()]
        raise unknown_name(
            "GPU", name, [*db.index(Gpu), *short, *db.index(Architecture)], "advisor list gpus"
        )
    count = count or gpus_per_node(db, arch.name, gpu.name if gpu else None)
    compute_units = gpu.compute_units if gpu else arch.compute_units
    memory = gpu.memory_when_named(name) if gpu else None
    devices = tuple(
        Device(index, arch.vendor, arch.name, gpu.name if gpu else None, compute_units, memory)
        for index in range(count)
    )
    node = Node(devices, count, count, source="name")
    return node if arch.supported else replace(node, findings=node_findings(db, node))


def node_from_file(db: Catalog, path: Path) -> Node:
    """A snapshot, a recording, or a vendor tool's output."""
    from advisor.probe.saved import read_node

    return read_node(db, path)


def live_node(db: Catalog, sysroot: Path | None = None) -> Node:
    """This machine, or the one whose files stand under `sysroot`. Its engines are left empty."""
    from advisor.probe.live.collect import collect
    from advisor.probe.live.replay import replay

    return replay(db, collect(sysroot))
