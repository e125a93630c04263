"""`amd-smi static`: JSON (a bare list in ROCm 6, under `gpu_data` from 7) and text."""

from typing import Any

from advisor.probe.pastes.lines import blocks
from advisor.probe.report import DetectedDevice, Report, gfx_name, number, pci_address
from advisor.probe.report import text as present


def read_json(document: Any) -> Report | None:
    gpus = document.get("gpu_data", [document]) if isinstance(document, dict) else document
    if not isinstance(gpus, list):
        return None
    gpus = [gpu for gpu in gpus if isinstance(gpu, dict) and ("asic" in gpu or type(gpu.get("gpu")) is int)]
    return _report(gpus) if gpus else None


def read_text(text: str) -> Report | None:
    gpus: dict[str, dict[str, dict[str, str]]] = {}
    for index, block in blocks(text, "GPU: ([0-9]+)"):
        sections = gpus.setdefault(index, {})
        section: dict[str, str] = {}
        for line in block.split("\n"):
            key, _, value = line.partition(":")
            if value or "_" in key:
                section.setdefault(key.lower(), value.strip())
            else:
                section = sections.setdefault(key.lower(), {})
    return _report(list(gpus.values())) if gpus else None


def _report(gpus: list[dict[str, Any]]) -> Report:
    driver = present(_value(gpus[0], "driver", "version", "driver_version"))
    return Report("amd-smi", [*map(_seen, gpus)], driver=driver, first_partition_only=True)


def _seen(gpu: dict[str, Any]) -> DetectedDevice:
    return DetectedDevice(
        "amd",
        present(_value(gpu, "asic", "market_name")),
        number(_value(gpu, "asic", "device_id")),
        arch=gfx_name(_value(gpu, "asic", "target_graphics_version")),
        compute_units=number(_value(gpu, "asic", "num_compute_units")),
        memory_mib=number(_value(gpu, "vram", "size", "vram_size", "vram_size_mb")),  # MiB, labelled MB
        pci_address=pci_address(_value(gpu, "bus", "bdf")),
        partition=present(_value(gpu, "partition", "accelerator_partition", "compute_partition")),
        memory_partition=present(_value(gpu, "partition", "memory_partition")),
    )


def _value(gpu: dict[str, Any], section: str, *spellings: str) -> object:
    """A whole section may be "N/A", and a size may be {"value": ..., "unit": ...}."""
    members = gpu.get(section)
    value = (
        next((members[key] for key in spellings if key in members), None)
        if isinstance(members, dict)
        else None
    )
    return value.get("value") if isinstance(value, dict) else value
