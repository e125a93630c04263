"""From what a source says to a Node: products, partition modes, counts and link groups."""

import itertools
import math
from collections import Counter
from dataclasses import replace

from advisor.catalog.gpus import Architecture, Gpu, gpu_mentioned, gpu_named, gpu_with_id
from advisor.catalog.store import Catalog
from advisor.probe.node import Device, Node
from advisor.probe.outcomes import node_findings
from advisor.probe.report import DetectedDevice, Report


def assemble(db: Catalog, report: Report) -> Node:
    if report.first_partition_only:
        _fill_later_partitions(report.devices)
    pairs = [(seen, _device(db, report, seen, place)) for place, seen in enumerate(report.devices)]
    usable = [(seen, device) for seen, device in pairs if seen.usable]
    groups = Counter((seen.vendor, seen.link_group) for seen, _ in usable if seen.link_group is not None)
    node = Node(
        gpus=tuple(sorted((device for _, device in usable), key=lambda each: (each.vendor, each.index))),
        physical_gpus=max(report.packages, _packages(db, pairs)) if report.counted else None,
        logical_gpus=len(pairs) + report.unreadable if report.counted else None,
        link_group_size=max(groups.values(), default=None),
        driver=report.driver,
        runtime=report.runtime,
        source=report.source,
        engines=tuple(report.engines),
    )
    return replace(node, findings=node_findings(db, node, report.findings))


def _fill_later_partitions(devices: list[DetectedDevice]) -> None:
    """The partitions after a GPU's first may have "N/A" for their mode, and even for their id."""
    for before, seen in itertools.pairwise(devices):
        if (
            before.partition not in (None, "SPX")
            and not seen.partition
            and seen.device_id in (None, before.device_id)
        ):
            seen.device_id, seen.partition, seen.memory_partition = (
                before.device_id,
                before.partition,
                before.memory_partition,
            )


def _device(db: Catalog, report: Report, seen: DetectedDevice, place: int) -> Device:
    gpu = _product(db, seen)
    arch = _architecture(db, seen, gpu)
    compute_units = seen.compute_units or None
    entry = db.index(Architecture).get(arch or "")
    if not compute_units and seen.cores and entry and entry.cores_per_compute_unit:
        compute_units = seen.cores // entry.cores_per_compute_unit
    # A guest's reported mode does not follow the host's, so the share of compute units comes first.
    partition = (gpu and compute_units and gpu.partition_with(compute_units)) or seen.partition
    memory, used = seen.memory_mib or None, seen.memory_used_mib
    if report.first_partition_only and gpu and gpu.memory_mib and memory and memory > gpu.memory_mib * 0.9:
        parts = gpu.partitions_in(partition) or 1
        memory, used = memory // parts, used if parts == 1 else None
    return Device(
        index=place if seen.index is None else seen.index,
        vendor=seen.vendor,
        arch=arch,
        product=gpu.name if gpu else None,
        compute_units=compute_units,
        memory_mib=memory,
        memory_used_mib=used,
        name=seen.name,
        device_id=f"0x{seen.device_id:04x}" if seen.device_id else None,
        pci_address=seen.pci_address,
        partition=partition,
        memory_partition=seen.memory_partition,
        virtual=seen.virtual
        or bool(gpu and seen.device_id in gpu.virtual_device_ids)
        or (seen.name or "").endswith(" VF"),
    )


def _product(db: Catalog, seen: DetectedDevice) -> Gpu | None:
    """By id. Names are often generic or another product's, so one counts only where an id is lacking."""
    if seen.device_id and (gpu := gpu_with_id(db, seen.vendor, seen.device_id)):
        return gpu
    named = gpu_named(db, seen.name or "")
    return None if named and named.device_ids and seen.device_id else named


def _architecture(db: Catalog, seen: DetectedDevice, gpu: Gpu | None) -> str | None:
    if seen.arch:
        return seen.arch
    if seen.capability and seen.vendor == "nvidia":
        return "sm" + seen.capability.replace(".", "")
    if related := gpu or gpu_mentioned(db, seen.name or ""):
        return related.arch
    known = [entry for entry in db.all(Architecture) if entry.vendor == seen.vendor]
    if not seen.capability:
        return next(
            (entry.name for entry in known if seen.generation and entry.generation == seen.generation), None
        )
    listed = {entry.capability: entry.name for entry in known}
    return listed.get(seen.capability, f"gfx{seen.capability.replace('.', '')}x")


def _packages(db: Catalog, pairs: list[tuple[DetectedDevice, Device]]) -> int:
    """Physical GPUs. Partitions that the source does not tie to a GPU count as their share of one."""
    shared = set()
    count = 0.0
    for seen, device in pairs:
        if package := seen.package or (device.partitioned and seen.pci_address):
            shared.add(package)
        else:
            gpu = db.index(Gpu).get(device.product or "")
            count += 1 / ((gpu and gpu.partitions_in(device.partition)) or 1)
    return len(shared) + math.ceil(round(count, 6))
