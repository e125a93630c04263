"""A node, for the terminal and as a snapshot."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from advisor.probe.node import Device, Node
from advisor.render.console import Page
from advisor.render.documents import finding_json
from advisor.rules.wording import counted

_INDENT = 11


def node_json(node: Node) -> dict[str, Any]:
    """The snapshot, less its schema number. advisor.probe.snapshot reads it."""
    return {field.name: getattr(node, field.name) for field in fields(node)} | {
        "gpus": [asdict(gpu) for gpu in node.gpus],
        "engines": [engine.model_dump(mode="json") for engine in node.engines],
        "findings": [finding_json(finding) for finding in node.findings],
    }


def print_node(node: Node, verbose: bool = False) -> None:
    page = Page()
    for label, lines in _rows(node, verbose).items():
        for number, line in enumerate(filter(None, lines)):
            page.text(line, "" if number else label, _INDENT)
    if node.findings:
        page.line()
    for finding in node.findings:
        page.finding(finding, verbose)


def _rows(node: Node, verbose: bool) -> dict[str, Sequence[str | None]]:
    kinds = defaultdict(list)
    for gpu in node.gpus:
        kinds[_kind(gpu)].append(gpu)
    looked = node.source in ("live", "sysroot", "recording")
    return {
        "Read from": [None if node.source == "live" else node.source],
        "Host": [node.host],
        "GPUs": [f"{len(gpus)} x {kind}" for kind, gpus in kinds.items()] or ["none usable"],
        "Devices": [_device(gpu) for gpu in node.gpus if verbose],
        "Count": [_counts(node)],
        "Links": [
            f"Fast links (XGMI or NVLink) join {_joined_gpus(node.link_group_size)}."
            if node.link_group_size and len(node.gpus) > 1
            else None
        ],
        "Driver": [_joined(node.driver, node.runtime)],
        "Host RAM": [
            _joined(
                _gib(node.host_memory_mib, "{}"),
                _gib(node.host_memory_limit_mib, "limited to {} for this container or job"),
            )
        ],
        "Engines": [
            _joined(f"{each.name} {each.version or '(version unknown)'}", each.path) for each in node.engines
        ]
        or ["none found" if looked else None],
    }


def _joined_gpus(size: int) -> str:
    return f"up to {size} GPUs" if size > 1 else "none of the GPUs"


def _kind(gpu: Device) -> str:
    return _joined(
        gpu.label,
        gpu.arch if gpu.arch != gpu.label else None,
        gpu.partition if gpu.partitioned else None,
        gpu.memory_partition if gpu.partitioned else None,
        "virtual" if gpu.virtual else None,
        f"{gpu.compute_units} compute units" if gpu.compute_units else None,
        _gib(gpu.memory_mib, "{} of memory"),
    )


def _device(gpu: Device) -> str:
    used = None if gpu.memory_used_mib is None else f"{gpu.memory_used_mib} MiB in use"
    return f"{gpu.index}: " + _joined(gpu.name or gpu.label, gpu.device_id, gpu.pci_address, used)


def _counts(node: Node) -> str | None:
    if node.physical_gpus is None:
        return "The input does not say how many GPUs there are."
    devices = node.logical_gpus or len(node.gpus)
    if node.physical_gpus == devices == len(node.gpus):
        return None
    physical = counted(node.physical_gpus, "physical GPU")
    return f"The node has {physical}, seen as {counted(devices, 'device')}. {len(node.gpus)} can be used."


def _gib(mib: int | None, template: str) -> str | None:
    return template.format(f"{mib / 1024:.0f} GiB") if mib else None


def _joined(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))
