"""AMD GPUs: the kernel's topology says what is there, and amdsmi adds names and versions."""

from collections import Counter

from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.probe.live.kfd import KfdNode, closed_nodes, gpu_nodes
from advisor.probe.live.masks import mask_amd
from advisor.probe.live.replies import Calls, Replies
from advisor.probe.report import DetectedDevice, Report, gfx_name, mebibytes, number, pci_address, text

_UNSUPPORTED = 0xFFFFFFFF  # what amdsmi gives for a count that it does not have


def read(db: Catalog, replies: Replies) -> Report:
    nodes = gpu_nodes(replies)
    report = Report(replies.source, [node.seen for node in nodes], unreadable=closed_nodes(replies))
    report.driver = text(replies.files.get("sys/module/amdgpu/version"))
    if not nodes or report.unreadable:
        report.packages = replies.pci_gpus("amd")
    if calls := replies.libraries.get("amdsmi"):
        _add_amdsmi(db, report, nodes, calls)
    if nodes or report.unreadable:
        report.findings += _check_access(db, report, nodes, replies.device_nodes)
    elif report.packages and not report.devices and not any(finding.serious for finding in report.findings):
        loaded = "sys/module/amdgpu/initstate" in replies.files
        detail = "amdgpu is loaded but offers no compute device" if loaded else "amdgpu is not loaded"
        report.findings.append(notice(db, "no-driver", vendor="AMD", detail=detail))
    if report.devices:
        report.findings += mask_amd(db, report.devices, replies.environ)
        real = ", ".join(sorted({seen.arch for seen in report.devices if seen.arch}))
        report.findings += [
            notice(db, "gfx-version-overridden", setting=name, value=value, arch=real)
            for name, value in replies.environ.items()
            if name.startswith("HSA_OVERRIDE_GFX_VERSION") and value
        ]
    return report


def _check_access(
    db: Catalog, report: Report, nodes: list[KfdNode], states: dict[str, str] | None
) -> list[Finding]:
    """The runtime skips a render node that is absent or that the cgroup withholds, but fails on EACCES."""
    if states is None and nodes:
        return []
    states = states or {}
    paths = ["dev/kfd", *(f"dev/dri/{node.render_node}" for node in nodes)]
    refused = [path for path in paths if states.get(path) == "EACCES"]
    for node, path in zip(nodes, paths[1:], strict=True):
        node.seen.usable = not refused and states.get("dev/kfd") == states.get(path) == "ok"
    if refused:
        return [notice(db, "no-gpu-permission", detail=f"/{refused[0]} cannot be opened")]
    if any(seen.usable for seen in report.devices):
        return []
    missing = "/dev/kfd" if states.get("dev/kfd") != "ok" else "their render nodes in /dev/dri"
    return [notice(db, "gpus-not-granted", vendor="AMD", missing=missing)]


def _add_amdsmi(db: Catalog, report: Report, nodes: list[KfdNode], calls: Calls) -> None:
    if calls.get("get_rocm_version", 0) is True and (version := text(calls.get("get_rocm_version", 1))):
        report.runtime = f"ROCm {version}"
    by_number = {node.number: node.seen for node in nodes}
    addresses = Counter(node.seen.pci_address for node in nodes)
    by_address = {node.seen.pci_address: node.seen for node in nodes if addresses[node.seen.pci_address] == 1}
    differences = []
    for place in calls.places():
        report.driver = report.driver or text(calls.get(f"{place}/get_gpu_driver_info", "driver_version"))
        told = _told(calls, place)
        # amdsmi has an order of its own, and ignores both masks and missing render nodes.
        known = by_number.get(number(calls.get(f"{place}/get_gpu_kfd_info", "node_id")) or -1)
        if known := known or by_address.get(told.pci_address or ""):
            differences += _merge(known, told, whole=known.pci_address in by_address)
        elif not nodes and not report.unreadable and (told.device_id or told.arch):
            report.devices.append(told)
            report.first_partition_only = True
    if differences:
        report.findings.append(notice(db, "amdsmi-disagrees", detail=differences[0]))
    if calls.ended == "timed-out":
        report.findings.append(
            notice(db, "probe-timed-out", library="amdsmi", seconds=f"{calls.deadline_s:g}")
        )
    elif report.devices and (calls.ended == "crashed" or not calls.places()):
        report.findings.append(notice(db, "amdsmi-unusable", detail=calls.failure))


def _told(calls: Calls, place: str) -> DetectedDevice:
    asic = f"{place}/get_gpu_asic_info"
    compute_units = number(calls.get(asic, "num_compute_units"))
    return DetectedDevice(
        "amd",
        name=text(calls.get(asic, "market_name")),
        device_id=number(calls.get(asic, "device_id")),
        arch=gfx_name(calls.get(asic, "target_graphics_version")),
        compute_units=None if compute_units == _UNSUPPORTED else compute_units,
        memory_mib=mebibytes(calls.get(f"{place}/get_gpu_memory_total")),
        memory_used_mib=mebibytes(calls.get(f"{place}/get_gpu_memory_usage")),
        pci_address=pci_address(calls.get(f"{place}/get_gpu_device_bdf")),
        memory_partition=text(calls.get(f"{place}/get_gpu_memory_partition")),
    )


def _merge(known: DetectedDevice, told: DetectedDevice, whole: bool) -> list[str]:
    """Fill the kernel's gaps and say where the two differ. A partition's memory is the kernel's alone."""
    known.name = told.name
    known.memory_partition = known.memory_partition or told.memory_partition
    if whole:
        known.memory_mib = known.memory_mib or told.memory_mib
        known.memory_used_mib = known.memory_used_mib or told.memory_used_mib or known.memory_used_mib
    compared = {
        "the architecture": (told.arch, known.arch),
        "compute units": (told.compute_units, known.compute_units),
    }
    return [
        f"{theirs} for {what} where the kernel gives {ours}"
        for what, (theirs, ours) in compared.items()
        if theirs and ours and theirs != ours
    ]
