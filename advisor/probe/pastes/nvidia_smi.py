"""The short forms of nvidia-smi: its table, `-L`, and `--query-gpu` as CSV."""

import re
from dataclasses import replace
from itertools import pairwise

from advisor.probe.pastes.lines import first
from advisor.probe.report import DetectedDevice, Report, number, nvidia_device_id, pci_address
from advisor.probe.report import text as present

_COLUMNS = {
    "compute_cap",
    "driver_version",
    "gpu_name",
    "kmd_version",
    "memory.total",
    "memory.used",
    "pci.bus_id",
    "pci.device_id",
}


def versioned(source: str, text: str) -> Report:
    """With the versions that the table, `-q` or its XML gives. Driver 610 renamed both."""
    driver = first(text, r"(?i)\b(?:driver|kmd)[ _]version(?: ?: |>)([0-9][0-9.]*)")
    cuda = first(text, r"(?i)\bcuda(?:[ _]umd)?[ _]version(?: ?: |>)([0-9][0-9.]*)")
    return Report(source, driver=driver, runtime=cuda and f"CUDA {cuda}")


def with_slices(report: Report, gpu: DetectedDevice, slices: list[DetectedDevice]) -> list[DetectedDevice]:
    """The devices of a GPU in MIG mode. Its own memory and compute units are not theirs."""
    if not slices and not report.missing:
        report.missing.append("the MIG slices, which `nvidia-smi -q` lists")
    return [
        replace(
            gpu,
            partition="MIG",
            compute_units=each.compute_units,
            memory_mib=each.memory_mib,
            memory_used_mib=each.memory_used_mib,
        )
        for each in slices or [DetectedDevice("nvidia")]
    ]


def listed_gpus(text: str) -> list[DetectedDevice]:
    gpus: dict[str, list[DetectedDevice]] = {}
    current: list[DetectedDevice] = []
    for index, name, profile in re.findall(r"^GPU ([0-9]+): (.*)|^(MIG \S+) Device", text, re.MULTILINE):
        if index:
            current = gpus[index] = [
                DetectedDevice("nvidia", present(name.partition("(UUID")[0]), package=index)
            ]
        elif current:
            current.append(replace(current[0], partition=profile))
    return [seen for whole, *slices in gpus.values() for seen in slices or [whole]]


def read_list(text: str) -> Report | None:
    if not re.search(r"^GPU [0-9]+: (NVIDIA |Tesla |.*\(UUID: GPU-)", text, re.MULTILINE):
        return None
    return Report("nvidia-smi -L", listed_gpus(text))


def read_csv(text: str) -> Report | None:
    """`text` is as it was pasted, since a spreadsheet may have put tabs or semicolons for the commas."""
    return next(filter(None, (_separated(text, mark) for mark in ",;\t")), None)


def _separated(text: str, mark: str) -> Report | None:
    lines = [
        [" ".join(cell.split()).strip('"') for cell in line.strip().split(mark)] for line in text.split("\n")
    ]
    lines = [cells for cells in lines if re.search(r"\w", "".join(cells))]
    for place, (cells, following) in enumerate(pairwise([*lines, []]), 1):
        header = [re.sub(r" \[[^][]*\]$", "", cell).lower() for cell in cells]
        named = "name" in header and any(cell.startswith("NVIDIA ") for cell in following)
        if (named or _COLUMNS.intersection(header)) and not any(
            re.search("[ ,;]", column) for column in header
        ):
            return _csv_report(header, lines[place:])
    return None


def _csv_report(header: list[str], lines: list[list[str]]) -> Report:
    report = Report("nvidia-smi --query-gpu")
    devices = {}
    for place, cells in enumerate(lines):
        if len(cells) != len(header) or (
            len(cells) == 1 and not cells[0].startswith(("NVIDIA ", "Tesla ")) and not cells[0][:1].isdigit()
        ):
            break
        row = {column.removeprefix("gpu_"): present(cell) for column, cell in zip(header, cells, strict=True)}
        address = pci_address(row.get("pci.bus_id") or row.get("bus_id"))
        gpu = DetectedDevice(
            "nvidia",
            row.get("name"),
            nvidia_device_id(row.get("pci.device_id")),
            capability=first(row.get("compute_cap") or "", r"^([0-9]{1,2}\.[0-9])$"),
            memory_mib=number(row.get("memory.total")),
            memory_used_mib=number(row.get("memory.used")),
            pci_address=address,
        )
        report.driver = row.get("kmd_version") or row.get("driver_version")
        # With --loop, each GPU comes again and again.
        key = row.get("index") or address or place
        devices[key] = with_slices(report, gpu, [])[0] if row.get("mig.mode.current") == "Enabled" else gpu
    report.devices = list(devices.values())
    return report


def read_headless_csv(text: str) -> Report | None:
    """With `noheader`, only a name can be told from the other columns."""
    names = re.findall(
        r"""(?:^|[,;] ?)["']?(NVIDIA [\w -]+?)(?=["']? ?(?:[,;]|$)| \d+ MiB)""", text, re.MULTILINE
    )
    return (
        Report("nvidia-smi --query-gpu", [DetectedDevice("nvidia", name) for name in names])
        if names
        else None
    )


def read_table(text: str) -> Report | None:
    if "| NVIDIA-SMI " not in text:
        return None
    report = versioned("nvidia-smi", text)
    rows = r"^\| ([0-9]+) ([^|\n]+) (?:On|Off|TCC|WDDM) ?\| ?(\S+) .*\n(.*)(?=\n(.*))"
    for name, address, second, third in {
        row[0]: row[1:] for row in re.findall(rows, text, re.MULTILINE)
    }.values():
        gpu = DetectedDevice(
            "nvidia",
            name,
            memory_mib=number(first(second, r"MiB / ([0-9]+)MiB")),
            memory_used_mib=number(first(second, r"\| ?([0-9]+)MiB /")),
            pci_address=pci_address(address),
        )
        report.devices += with_slices(report, gpu, []) if "Enabled" in third else [gpu]
    return report
