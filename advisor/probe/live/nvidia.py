"""NVIDIA GPUs, from NVML's replies."""

import re
from dataclasses import replace

from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.probe.links import link_groups
from advisor.probe.live.masks import mask_nvidia
from advisor.probe.live.replies import Calls, Replies
from advisor.probe.report import (
    DetectedDevice,
    Report,
    mebibytes,
    number,
    nvidia_device_id,
    pci_address,
    text,
)

_VGPU_GUEST = 2  # of nvmlDeviceGetVirtualizationMode
_LINKED = 0  # of nvmlDeviceGetP2PStatus


def read(db: Catalog, replies: Replies) -> Report:
    report = Report(replies.source, driver=text(replies.files.get("sys/module/nvidia/version")))
    calls = replies.libraries.get("nvml", Calls())
    report.driver = text(calls.get("SystemGetDriverVersion")) or report.driver
    if cuda := number(calls.get("SystemGetCudaDriverVersion")):
        report.runtime = f"CUDA {cuda // 1000}.{cuda % 1000 // 10}"
    gpus = {place: gpu for place in calls.places() if (gpu := _gpu(calls, place)).name or gpu.device_id}
    _group(calls, gpus)
    for place, gpu in gpus.items():
        if calls.get(f"{place}/DeviceGetMigMode", 0):
            slices = [_slice(calls, gpu, inner) for inner in calls.places(f"{place}/")]
            report.devices += slices or [replace(gpu, usable=False)]
        else:
            report.devices.append(gpu)
    report.unreadable = max(0, (number(calls.get("DeviceGetCount")) or 0) - len(gpus))
    report.packages = len(gpus) + report.unreadable or replies.pci_gpus("nvidia")
    if gpus and not any(seen.usable for seen in report.devices):
        report.findings.append(notice(db, "mig-without-slices"))
    report.findings += _trouble(db, replies, calls, report) + mask_nvidia(db, report.devices, replies.environ)
    return report


def _gpu(calls: Calls, place: str) -> DetectedDevice:
    major, minor = (number(calls.get(f"{place}/DeviceGetCudaComputeCapability", part)) for part in (0, 1))
    uuid = text(calls.get(f"{place}/DeviceGetUUID"))
    return DetectedDevice(
        "nvidia",
        name=text(calls.get(f"{place}/DeviceGetName")),
        device_id=nvidia_device_id(calls.get(f"{place}/DeviceGetPciInfo", "pciDeviceId")),
        capability=f"{major}.{minor or 0}" if major else None,
        cores=number(calls.get(f"{place}/DeviceGetNumGpuCores")),
        memory_mib=mebibytes(calls.get(f"{place}/DeviceGetMemoryInfo", "total")),
        memory_used_mib=mebibytes(calls.get(f"{place}/DeviceGetMemoryInfo", "used")),
        pci_address=pci_address(calls.get(f"{place}/DeviceGetPciInfo", "busId")),
        package=f"{uuid or ''} {place}",
        virtual=calls.get(f"{place}/DeviceGetVirtualizationMode") == _VGPU_GUEST,
        uuid=uuid,
    )


def _slice(calls: Calls, parent: DetectedDevice, place: str) -> DetectedDevice:
    own = _gpu(calls, place)
    profile = re.search(r"MIG \S+", own.name or "")
    return replace(
        parent,
        cores=None,
        compute_units=number(calls.get(f"{place}/DeviceGetAttributes", "multiprocessorCount")),
        memory_mib=own.memory_mib or number(calls.get(f"{place}/DeviceGetAttributes", "memorySizeMB")),
        memory_used_mib=own.memory_used_mib,
        partition=profile[0] if profile else "MIG",
        link_group=None,
        uuid=own.uuid,
    )


def _group(calls: Calls, gpus: dict[str, DetectedDevice]) -> None:
    """Links stay unknown unless every pair was answered."""
    places = list(gpus)
    states = {
        (one, other): calls.get(f"{places[one]}-{places[other]}/DeviceGetP2PStatus")
        for other in range(len(places))
        for one in range(other)
    }
    if None not in states.values():
        labels = link_groups(len(places), [pair for pair, state in states.items() if state == _LINKED])
        for gpu, label in zip(gpus.values(), labels, strict=True):
            gpu.link_group = label


def _trouble(db: Catalog, replies: Replies, calls: Calls, report: Report) -> list[Finding]:
    if calls.ended == "timed-out":
        return [notice(db, "probe-timed-out", library="NVML", seconds=f"{calls.deadline_s:g}")]
    if calls.ended == "crashed" or "import" in calls.errors:
        return [notice(db, "nvml-unusable", detail=calls.failure)]
    if lost := [
        error
        for call, error in calls.errors.items()
        if call.endswith("/DeviceGetHandleByIndex") and "NoPermission" not in error
    ]:
        return [notice(db, "gpu-lost", count=len(lost), detail=lost[0])]
    control = (replies.device_nodes or {}).get("dev/nvidiactl")
    if report.devices or not (report.packages or control):
        return []
    if control == "EACCES" or "NoPermission" in calls.failure:
        return [notice(db, "no-gpu-permission", detail="NVML may not open /dev/nvidia*")]
    if "nvml" not in replies.libraries:
        return [notice(db, "nvml-unusable", detail="it cannot be asked about a --sysroot")]
    if "Init" not in calls.errors:
        return [notice(db, "gpus-not-granted", vendor="NVIDIA", missing=f"any of them ({calls.failure})")]
    if report.driver and control != "ok":
        return [notice(db, "gpus-not-granted", vendor="NVIDIA", missing="/dev/nvidiactl")]
    return [notice(db, "no-driver", vendor="NVIDIA", detail=calls.failure)]
