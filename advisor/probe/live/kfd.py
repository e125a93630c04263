"""The devices in the AMD kernel driver's topology, in the order in which the runtime numbers them."""

import re
from collections import defaultdict

from advisor.probe.live.replies import TOPOLOGY, Replies
from advisor.probe.report import DetectedDevice, mebibytes, number, text
from advisor.support.records import record

_PROPERTIES = rf"{TOPOLOGY}/nodes/([0-9]{{1,6}})/(mem_banks/[0-9]+/)?properties"
_VIDEO_HEAPS = (1, 2)


@record
class KfdNode:
    number: int
    render_node: str
    seen: DetectedDevice


def gpu_nodes(replies: Replies) -> list[KfdNode]:
    properties = {}
    banks = defaultdict(list)
    for path, content in replies.files.items():
        if match := re.fullmatch(_PROPERTIES, path):
            if not match[2]:
                properties[int(match[1])] = _fields(content)
            elif (bank := _fields(content)).get("heap_type") in _VIDEO_HEAPS:
                used = replies.files.get(path.removesuffix("properties") + "used_memory")
                banks[int(match[1])].append((bank.get("size_in_bytes", 0), number(used)))
    nodes = [
        KfdNode(node, f"renderD{fields.get('drm_render_minor', 0)}", _seen(fields, banks[node]))
        for node, fields in sorted(properties.items())
        if fields.get("simd_count")
    ]
    _add_drm(replies, nodes)
    return nodes


def closed_nodes(replies: Replies) -> int:
    """A device cgroup refuses to describe the GPUs that it does not grant."""
    return sum(
        bool(match and not match[2])
        for match in (re.fullmatch(_PROPERTIES, path) for path in replies.unreadable)
    )


def _fields(content: str) -> dict[str, int]:
    return {
        key: int(value) for key, value in re.findall(r"^(\w+)[ \t]+([0-9]{1,20})\s*?$", content, re.MULTILINE)
    }


def _seen(fields: dict[str, int], banks: list[tuple[int, int | None]]) -> DetectedDevice:
    version, location = fields.get("gfx_target_version"), fields.get("location_id")
    # The function bits and the top four may hold a partition's number.
    address = (
        f"{fields.get('domain', 0):04x}:{location >> 8 & 0xFF:02x}:{location >> 3 & 0x1F:02x}.0"
        if location is not None
        else None
    )
    used = [used for _, used in banks if used is not None]
    return DetectedDevice(
        "amd",
        device_id=fields.get("device_id"),
        arch=f"gfx{version // 10000}{version // 100 % 100:x}{version % 100:x}" if version else None,
        compute_units=fields["simd_count"] // fields["simd_per_cu"] if fields.get("simd_per_cu") else None,
        memory_mib=mebibytes(sum(size for size, _ in banks)),
        memory_used_mib=mebibytes(sum(used)) if used else None,
        pci_address=address,
        link_group=str(fields["hive_id"] or address) if "hive_id" in fields else None,
        uuid=f"GPU-{fields['unique_id']:016x}" if fields.get("unique_id") else None,
    )


def _add_drm(replies: Replies, nodes: list[KfdNode]) -> None:
    """Only a GPU's first partition has these files, and they speak for the whole GPU."""
    packages = defaultdict(list)
    for node in nodes:
        packages[node.seen.pci_address or node.number].append(node)
    for first, *others in packages.values():
        folder = f"sys/class/drm/{first.render_node}/device"
        for node in (first, *others):
            node.seen.memory_partition = text(replies.files.get(f"{folder}/current_memory_partition"))
        if not others and first.seen.memory_used_mib is None:
            first.seen.memory_used_mib = mebibytes(replies.files.get(f"{folder}/mem_info_vram_used"))
