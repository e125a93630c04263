"""A node: its devices, host and engines, whichever source described it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from advisor.catalog.builds import Install
from advisor.catalog.gpus import Architecture, Gpu, gpus_per_node, is_supported
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.support.records import record

# These bounds are checked when a snapshot is read.
Count = Annotated[int, Field(ge=0, lt=1 << 40)]
Size = Annotated[int, Field(gt=0, lt=1 << 40)]
Vendor = Annotated[str, Field(pattern="^[a-z]+$")]


@record
class Device:
    """A GPU, partition or MIG slice. None means that the source does not say."""

    index: Count  # as this process's runtime numbers it, after every mask
    vendor: Vendor
    arch: str | None = None
    product: str | None = None
    compute_units: Size | None = None
    memory_mib: Size | None = None
    memory_used_mib: Count | None = None
    name: str | None = None  # as the source spells it
    device_id: str | None = None  # 0x74a1
    pci_address: str | None = None
    partition: str | None = None  # SPX, DPX, CPX... or "MIG" with the slice's profile
    memory_partition: str | None = None  # NPS1...
    virtual: bool = False  # an SR-IOV virtual function or a vGPU

    @property
    def label(self) -> str:
        return self.product or self.name or self.arch or f"{self.vendor} GPU"

    @property
    def partitioned(self) -> bool:
        return self.partition not in (None, "SPX")

    @property
    def sliced(self) -> bool:
        return (self.partition or "").startswith("MIG")


@record
class Hardware:
    """The like devices that a launch is planned for, with the source's gaps filled from capability_db."""

    vendor: str
    arch: str
    product: str | None
    count: int
    indexes: tuple[int, ...]
    compute_units: int | None
    memory_mib: int | None  # of the smallest
    memory_used_mib: int | None  # of the fullest
    partition: str | None  # None for whole GPUs


@record
class Node:
    gpus: tuple[Device, ...] = ()  # those that this process can use
    physical_gpus: Count | None = 0  # packages, usable or not; None if the source does not count the GPUs
    logical_gpus: Count | None = None  # devices, usable or not
    link_group_size: Count | None = None  # the most usable devices that XGMI or NVLink joins
    driver: str | None = None
    runtime: str | None = None  # "ROCm 7.2.0", "CUDA 13.1"
    host_memory_mib: Count | None = None
    host_memory_limit_mib: Count | None = None  # the cgroup's
    source: str = "live"
    host: str | None = None
    engines: tuple[Install, ...] = ()
    findings: tuple[Finding, ...] = ()  # with no GPU to plan for, one of them says why

    @property
    def usable_host_memory_mib(self) -> int | None:
        return min(filter(None, [self.host_memory_mib, self.host_memory_limit_mib]), default=None)

    def hardware(self, db: Catalog) -> Hardware | None:
        """What to plan for: the supported kind with the most memory in all. None if there is none."""
        kinds: dict[object, list[Device]] = defaultdict(list)
        for device in self.gpus:
            if is_supported(db, device.arch):
                kinds[device.arch, device.product, device.partition, device.compute_units].append(device)
        return max(
            (_hardware(db, devices, counted=self.physical_gpus is not None) for devices in kinds.values()),
            key=lambda kind: (kind.count * (kind.memory_mib or 0), kind.count, kind.compute_units or 0),
            default=None,
        )


def _hardware(db: Catalog, devices: Sequence[Device], counted: bool) -> Hardware:
    first = devices[0]
    if first.sliced:
        devices = [first]  # slices cannot form a tensor-parallel group
    usual_units, usual_memory = _usual_size(db, first)
    used = [device.memory_used_mib for device in devices if device.memory_used_mib is not None]
    return Hardware(
        vendor=first.vendor,
        arch=str(first.arch),
        product=first.product,
        count=len(devices) if counted else gpus_per_node(db, str(first.arch), first.product),
        indexes=tuple(device.index for device in devices),
        compute_units=first.compute_units or usual_units,
        memory_mib=min((device.memory_mib for device in devices if device.memory_mib), default=usual_memory),
        memory_used_mib=max(used, default=None),
        partition=first.partition if first.partitioned else None,
    )


def _usual_size(db: Catalog, device: Device) -> tuple[int | None, int | None]:
    """The compute units and memory of such a device, for a source that does not give them."""
    if device.sliced:
        nominal = re.search(r"\.([0-9]{1,4})gb", str(device.partition))
        return None, int(nominal[1]) << 10 if nominal else None
    gpu = db.index(Gpu).get(device.product or "")
    if gpu is None:
        return None if device.partitioned else db.index(Architecture)[str(device.arch)].compute_units, None
    parts = gpu.partitions_in(device.partition) if device.partitioned else 1
    if not parts:
        return None, None
    memory = gpu.memory_when_named(device.name)
    return gpu.compute_units and gpu.compute_units // parts, memory and memory // parts
