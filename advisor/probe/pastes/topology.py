"""The link matrices of `nvidia-smi topo -m` and `rocm-smi --showtopo`, which engines' reports include."""

import re
from collections.abc import Sequence

from advisor.probe.links import link_groups
from advisor.probe.report import MAX_DEVICES, DetectedDevice


def rows(text: str) -> list[tuple[int, list[str]]]:
    return [
        (int(row), cells.split()) for row, cells in re.findall(r"^GPU([0-9]{1,3}) (.*)", text, re.MULTILINE)
    ]


def gpu_count(text: str) -> int:
    return len({row for row, _ in rows(text)})


def add_links(devices: Sequence[DetectedDevice], text: str) -> None:
    """Nothing is added unless the matrix is of just these devices."""
    typed = {row: cells for row, cells in rows(text) if {"X", "XGMI", "PCIE"} & set(cells)}
    if len(typed) != len(devices) or len(devices) > MAX_DEVICES:
        return
    links = [
        (row, column)
        for row, cells in typed.items()
        for column, cell in enumerate(cells)
        if cell.startswith(("NV", "XGMI"))
    ]
    for seen, label in zip(devices, link_groups(len(devices), links), strict=True):
        seen.link_group = label
