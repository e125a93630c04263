"""What one source says about a node, before capability_db identifies the products."""

import re
from dataclasses import dataclass, field

from advisor.catalog.builds import Install
from advisor.findings import Finding

MAX_DEVICES = 1024


@dataclass
class DetectedDevice:
    """One device. None means that the source does not say."""

    vendor: str
    name: str | None = None
    device_id: int | None = None
    arch: str | None = None
    capability: str | None = None  # "9.0"
    generation: str | None = None  # "Hopper"
    compute_units: int | None = None
    cores: int | None = None  # NVML counts these, not compute units
    memory_mib: int | None = None
    memory_used_mib: int | None = None
    pci_address: str | None = None
    package: str | None = None  # shared by the partitions of one GPU; the PCI address if left out
    partition: str | None = None
    memory_partition: str | None = None
    virtual: bool = False
    link_group: str | None = None  # shared by the devices that XGMI or NVLink joins
    uuid: str | None = None
    index: int | None = None  # after masks; its place in the list if left out
    usable: bool = True


@dataclass
class Report:
    source: str
    devices: list[DetectedDevice] = field(default_factory=list)
    counted: bool = True  # False when the source names a GPU without saying how many there are
    unreadable: int = 0  # further devices that exist but could not be described
    packages: int = 0  # physical GPUs, where they are known apart from the devices
    first_partition_only: bool = False  # AMD's tools describe a GPU at its first partition, memory and all
    missing: list[str] = field(default_factory=list)  # what a paste lacks, in words
    driver: str | None = None
    runtime: str | None = None
    engines: list[Install] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # a serious one says why devices are missing


def text(value: object) -> str | None:
    """A field's text, unless it is one of the tools' ways to say that there is none."""
    plain = value.strip() if isinstance(value, str) else ""
    absent = (
        "",
        "n/a",
        "none",
        "unknown",
        "not found",
        "not supported",
        "not available",
        "could not collect",
    )
    return None if plain.strip("[]").lower() in absent else plain


def number(value: object) -> int | None:
    """The whole number that a field starts with, as in 304, "0x74a1", "29856(0x74a0)" or "81559 MiB"."""
    match = re.match(r"\s*(?:0x([0-9a-f]{1,16})|([0-9]{1,20}))(?![0-9])", str(value), re.IGNORECASE)
    return (int(match[1], 16) if match[1] else int(match[2])) if match else None


def mebibytes(size: object, unit: int = 1) -> int | None:
    """A size that is counted in `unit` bytes."""
    count = number(size)
    return None if count is None else count * unit >> 20


def pci_address(value: object) -> str | None:
    """0000:26:00.0, from any tool's spelling. The function is left at 0: AMD numbers partitions there."""
    match = re.fullmatch(r"([0-9a-f]{1,8}):([0-9a-f]{2}:[0-9a-f]{2})\.[0-7]", str(value).strip().lower())
    return f"{int(match[1], 16):04x}:{match[2]}.0" if match else None


def nvidia_device_id(value: object) -> int | None:
    """NVIDIA gives the device and then the vendor: 233010DE."""
    spelled = f"{value:08x}" if isinstance(value, int) else str(value).strip().lower()
    match = re.fullmatch(r"(?:0x)?([0-9a-f]{4})10de", spelled)
    return int(match[1], 16) if match else None


def gfx_name(value: object) -> str | None:
    """An AMD architecture. Some tools misprint it, as gfx9010, gfx2370 or gfxffffffffffffffff."""
    match = re.match(r"gfx(?:[6-9]|1[0-9])[0-9][0-9a-f](?![0-9a-z-])", str(value).strip())
    return match[0] if match else None
