"""`rocm-smi`: its table in the old and the current layout, the `--show...` listings, `--csv` and `--json`."""

import contextlib
import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from advisor.probe.pastes.lines import field, first
from advisor.probe.report import DetectedDevice, Report, gfx_name, mebibytes, number, pci_address
from advisor.probe.report import text as present


def read_text(text: str) -> Report | None:
    listed = re.findall(r"^GPU\[([0-9]+)\] ?: ([^:\n]+): ?(.*)", text, re.MULTILINE)
    if not listed and "ROCm System Management Interface" not in text and "Concise Info" not in text:
        return None
    gpus: dict[str, dict[str, object]] = defaultdict(dict)
    for index, device_id, rest in re.findall(
        r"^([0-9]+) (?:[0-9]+ )?\[?(0x[0-9a-fA-F]{4}\b|N/A,)(.*)", text, re.MULTILINE
    ):
        gpus[index] |= {
            "device id": device_id,
            "gfx version": first(rest, r" (gfx\w+)"),
            "compute partition": first(rest, r"\b([SDTQC]PX)\b"),
            "memory partition": first(rest, r"\b(NPS[0-9])\b"),
        }
    for index, key, value in listed:
        if present(value):
            gpus[index][key.lower()] = value
    return _report(gpus.values(), field(text, "Driver version"))


def read_csv(text: str) -> Report | None:
    table = re.search(r"^device,.*(?:\ncard[0-9]+,.*)+", text, re.MULTILINE)
    if table is None:
        return None
    with contextlib.suppress(csv.Error):
        return read_json({row["device"]: row for row in csv.DictReader(table[0].split("\n"), restkey="")})
    return None


def read_json(document: Any) -> Report | None:
    if not isinstance(document, dict):
        return None
    sections = {
        name: {key.lower(): value for key, value in members.items()}
        for name, members in document.items()
        if isinstance(members, dict)
    }
    gpus = [members for name, members in sections.items() if re.fullmatch("card[0-9]+", name)]
    return _report(gpus, present(sections.get("system", {}).get("driver version"))) if gpus else None


def _report(gpus: Iterable[Mapping[str, object]], driver: str | None) -> Report:
    devices = [
        DetectedDevice(
            "amd",
            present(gpu.get("device name")) or present(gpu.get("card series")),
            number(gpu.get("device id")) or number(gpu.get("gpu id")) or number(gpu.get("card model")),
            arch=gfx_name(gpu.get("gfx version")),
            memory_mib=mebibytes(gpu.get("vram total memory (b)")),
            memory_used_mib=mebibytes(gpu.get("vram total used memory (b)")),
            pci_address=pci_address(gpu.get("pci bus")),
            partition=present(gpu.get("compute partition")),
            memory_partition=present(gpu.get("memory partition")),
        )
        for gpu in gpus
    ]
    return Report("rocm-smi", devices, driver=driver, first_partition_only=True)
