"""Vendor tools' output and engines' environment reports, as people paste them.

A file is recognised by its content. What it lacks is taken from the product's usual figures, and
`paste-incomplete` says so.
"""

import re
from collections.abc import Sequence
from typing import Any

from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.probe.assemble import assemble
from advisor.probe.node import Node
from advisor.probe.pastes import amd_smi, engine_reports, nvidia_smi, nvidia_smi_query, rocm_smi, rocminfo
from advisor.probe.pastes.topology import add_links
from advisor.probe.report import MAX_DEVICES, Report

# Each gives None for text that is not its kind. Of two that say as much, the earlier one counts.
_READERS = (
    engine_reports.read_vllm,
    engine_reports.read_sglang,
    nvidia_smi_query.read_xml,
    nvidia_smi_query.read_text,
    nvidia_smi.read_table,
    nvidia_smi.read_list,
    amd_smi.read_text,
    rocminfo.read,
    rocm_smi.read_text,
    rocm_smi.read_csv,
)
_BETTER = {"amd": "amd-smi static --json", "nvidia": "nvidia-smi -q -x"}


def read_paste(db: Catalog, text: str, documents: Sequence[Any], name: object) -> Node:
    """A bug report may hold several outputs: the fullest gives the GPUs, and any gives the engine."""
    query = nvidia_smi.read_csv(text)
    # Browsers and chats change indentation and spacing, so no other reader depends on them.
    text = "".join(f"{' '.join(words)}\n" for line in text.split("\n") if (words := line.split()))
    try:
        reports = [report for read in _READERS if (report := read(text))]
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    reports += filter(None, [query])
    reports += filter(None, (amd_smi.read_json(each) or rocm_smi.read_json(each) for each in documents))
    if not reports and (bare := nvidia_smi.read_headless_csv(text)):
        reports = [bare]
    if not reports:
        raise InputError(_unrecognised(text, name))
    report = max(reports, key=_fullness)
    report.engines = [engine for each in reports for engine in each.engines]
    report.driver = report.driver or next((each.driver for each in reports if each.driver), None)
    add_links(report.devices, text)
    return _node(db, report, name)


def _fullness(report: Report) -> tuple[bool, bool, int]:
    facts = [
        bool(fact)
        for seen in report.devices[:1]
        for fact in (seen.device_id, seen.compute_units, seen.memory_mib)
    ]
    return (
        any(seen.device_id or seen.arch or seen.name or seen.capability for seen in report.devices),
        report.counted,
        sum(facts),
    )


def _node(db: Catalog, report: Report, name: object) -> Node:
    if len(report.devices) > MAX_DEVICES:
        raise InputError(f"{name} lists more than {MAX_DEVICES} devices")
    if not report.devices:
        raise InputError(
            f"{name} is {report.source} output, but it lists no GPU; paste all of it, or pass --gpu"
        )
    if not report.counted:
        usual = assemble(db, report).hardware(db)
        assumed = f", so {usual.count} are assumed unless --gpus says otherwise" if usual else ""
        report.missing.append(f"the number of GPUs{assumed}")
    if report.unreadable:
        report.missing.append(f"{report.unreadable} of the node's GPUs, which --gpus can make up for")
    first = report.devices[0]
    if not first.memory_mib and not (first.partition or "").startswith("MIG"):
        report.missing.append("the memory, so that of the product is assumed where it is known")
    if first.vendor == "amd" and not (first.compute_units or first.partition):
        report.missing.append("the partition mode, so whole GPUs are assumed")
    better = _BETTER[first.vendor]
    if report.missing:
        missing = "; nor ".join(report.missing)
        report.findings.append(
            notice(db, "paste-incomplete", kind=report.source, missing=missing, better=better)
        )
    node = assemble(db, report)
    if not any(gpu.arch for gpu in node.gpus):
        known = first.name or node.gpus[0].device_id
        lack = (
            f"no architecture, and {known!r} is not a known GPU"
            if known
            else "no GPU's name, device id or architecture"
        )
        better = (
            "nvidia-smi --query-gpu=name,compute_cap,memory.total --format=csv"
            if first.vendor == "nvidia"
            else "rocminfo"
        )
        raise InputError(
            f"{name} is {report.source} output, but it gives {lack}; use `{better}`, or pass --gpu"
        )
    return node


def _unrecognised(text: str, name: object) -> str:
    if not text:
        return f"{name} is empty"
    if failure := re.search(
        "NVIDIA-SMI has failed|Failed to initialize NVML|No devices were found|ROCk module is NOT loaded",
        text,
    ):
        return f"{name} holds no GPUs, only the error {failure[0]!r}; run `advisor probe` on that node"
    return (
        f"{name} is not a snapshot, a recording, or the output of nvidia-smi, amd-smi static, rocminfo, "
        "rocm-smi, vLLM's collect_env or SGLang's check_env"
    )
