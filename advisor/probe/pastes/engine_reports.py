"""vLLM's `collect_env` and SGLang's `check_env`."""

import re

from advisor.catalog.builds import Install
from advisor.probe.pastes.lines import field, first
from advisor.probe.pastes.nvidia_smi import listed_gpus
from advisor.probe.pastes.topology import gpu_count
from advisor.probe.report import DetectedDevice, Report, gfx_name
from advisor.probe.report import text as present


def read_vllm(text: str) -> Report | None:
    # "Is CUDA available", "ROCm: Disabled" and PYTORCH_ROCM_ARCH all mislead on ROCm. This line does not.
    models = re.search(r"^GPU models and configuration ?:(.*(?:\n(?:GPU [0-9]|MIG ).*)*)", text, re.MULTILINE)
    version = field(text, "vLLM Version")
    if not (models or version):
        return None
    report = Report("collect_env", engines=_installs("vllm", version))
    listing = models[1].strip() if models else ""
    if gpus := listed_gpus(listing):
        report.devices, report.driver = gpus, field(text, "Nvidia driver version")
    elif present(listing):
        # On ROCm it names the first device only, and the topology is the only count.
        name, _, target = listing.removesuffix("NoGCNArchNameOnOldPyTorch").partition("(gfx")
        count = gpu_count(text)
        report.devices = [
            DetectedDevice("amd", present(name), arch=gfx_name(f"gfx{target}")) for _ in range(count or 1)
        ]
        report.counted = bool(count)
        if rocm := first(text, r"^ROCM used to build PyTorch ?: ([0-9]+\.[0-9]+)"):
            report.runtime = f"ROCm {rocm}"
    return report


def read_sglang(text: str) -> Report | None:
    if not re.search(r"^(CUDA|ROCM) available:|^GPU [0-9,]+ Compute Capability:", text, re.MULTILINE):
        return None
    report = Report("check_env", engines=_installs("sglang", field(text, "sglang")))
    report.driver = field(text, "(?:CUDA|ROCM) Driver Versions?")
    on_rocm = re.search(r"^(ROCM available: True|ROCM_HOME:|GPU [0-9,]+: AMD)", text, re.MULTILINE)
    if rocm := first(text, r"^ROCM_HOME: \S*rocm-([0-9.]+)") or first(
        text, r"^PyTorch: \S*rocm([0-9]+(?:\.[0-9]+)+)"
    ):
        report.runtime = f"ROCm {rocm}"
    devices: dict[str, DetectedDevice] = {}
    for indexes, capability, value in re.findall(
        r"^GPU ([0-9,]+)( Compute Capability)?:(.*)", text, re.MULTILINE
    ):
        for index in indexes.split(","):
            seen = devices.setdefault(index, DetectedDevice("amd" if on_rocm else "nvidia"))
            if capability:
                seen.capability = first(value, r"^ ?([0-9]{1,2}\.[0-9])$")
            elif not seen.name:
                seen.name, seen.partition = present(value.partition(" MIG ")[0]), first(value, r" (MIG \S+)")
    report.devices = list(devices.values())
    return report


def _installs(name: str, version: str | None) -> list[Install]:
    number = first(version or "", r"^v?([0-9]\S*)")
    return [Install(name=name, version=number)] if number else []
