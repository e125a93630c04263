"""What is wrong with, or worth knowing about, a node's devices."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from advisor.catalog.gpus import Architecture, Gpu
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.findings import Finding, by_seriousness
from advisor.probe.node import Device, Hardware, Node

# An idle GPU shows a few hundred MiB as used, and a partition up to 6% of its share.
IN_USE_MIB = 4096


def node_findings(db: Catalog, node: Node, found: Sequence[Finding] = ()) -> tuple[Finding, ...]:
    """`found` and what the devices show. With nothing to plan for, one of them says why."""
    hardware = node.hardware(db)
    if hardware:
        # Trouble with another vendor's GPUs, or with a library, does not stop these from serving.
        return (*(replace(finding, effect="note") for finding in found), *_notes(db, node, hardware))
    findings = list(found)
    if node.gpus:
        supported = ", ".join(entry.name for entry in db.all(Architecture) if entry.supported)
        kinds = summary(map(_with_architecture, node.gpus))
        findings.insert(0, notice(db, "unsupported-architecture", found=kinds, supported=supported))
    elif not any(finding.serious for finding in findings):
        findings.append(notice(db, "no-gpu"))
    return by_seriousness(findings)


def summary(labels: Iterable[str]) -> str:
    return ", ".join(f"{count} x {label}" for label, count in Counter(labels).items())


def _notes(db: Catalog, node: Node, hardware: Hardware) -> Iterator[Finding]:
    chosen = [gpu for gpu in node.gpus if gpu.vendor == hardware.vendor and gpu.index in hardware.indexes]
    first = chosen[0]
    if len({_kind(gpu) for gpu in node.gpus}) > 1:
        mask = (
            "ROCR_VISIBLE_DEVICES"
            if first.vendor == "amd"
            else "CUDA_DEVICE_ORDER=PCI_BUS_ID and CUDA_VISIBLE_DEVICES"
        )
        found, kept = summary(map(_kind, node.gpus)), summary(map(_kind, chosen))
        yield notice(db, "mixed-gpus", found=found, chosen=kept, mask=mask)
    if first.sliced:
        yield notice(db, "mig-enabled", gpu=first.label)
    elif hardware.partition:
        units = hardware.compute_units or "fewer"
        yield notice(db, "gpu-partitioned", gpu=first.label, mode=hardware.partition, compute_units=units)
    if first.virtual:
        yield notice(db, "virtual-gpu", gpu=first.label)
    if first.product is None and node.source != "name":
        yield notice(
            db, "product-unknown", gpu=first.device_id or first.name or "the GPU", arch=hardware.arch
        )
    if (gpu := db.index(Gpu).get(first.product or "")) and gpu.shares_host_memory:
        yield notice(db, "memory-shared-with-host", gpu=first.label)
    if busy := [str(each.index) for each in chosen if (each.memory_used_mib or 0) >= IN_USE_MIB]:
        used = round((hardware.memory_used_mib or 0) / 1024)
        yield notice(db, "gpu-memory-in-use", devices=", ".join(busy), used=used)


def _with_architecture(gpu: Device) -> str:
    return gpu.label if gpu.label == gpu.arch else f"{gpu.label} ({gpu.arch or 'architecture unknown'})"


def _kind(gpu: Device) -> str:
    return f"{gpu.label} {gpu.partition}" if gpu.partitioned and not gpu.sliced else gpu.label
