"""Synthetic nodes: KFD trees in the kernel's format, and stand-ins for the vendor libraries."""

import json
import os
from pathlib import Path

from advisor.probe.live.replies import TOPOLOGY

FIXTURES = Path(__file__).parents[1] / "fixtures" / "nodes"

# Device id, gfx_target_version, compute units and MiB.
MI355X = (0x75A3, 90500, 256, 294896)
MI300X = (0x74A1, 90402, 304, 196592)
MI300X_VF = (0x74B5, 90402, 304, 196288)
MI300A = (0x74A0, 90402, 228, 96335)
MI308X = (0x74A2, 90402, 80, 196592)
MI210 = (0x740F, 90010, 104, 65520)
IGPU = (0x13C0, 100306, 2, 512)


def kfd_files(gpus, partitions=1, hives=None):
    """By path from the root. Node 0 is a CPU; GPU n has the bus n + 1 and the id 0xa{n}0...0{n}."""
    files = {f"{TOPOLOGY}/nodes/0/properties": "cpu_cores_count 64\nsimd_count 0\n"}
    for place, (device_id, version, units, memory) in enumerate(gpus):
        for part in range(partitions):
            folder = f"{TOPOLOGY}/nodes/{1 + place * partitions + part}"
            fields = {
                "simd_count": units // partitions * 4,
                "simd_per_cu": 4,
                "gfx_target_version": version,
                "device_id": device_id,
                "location_id": (place + 1 << 8) + part,
                "domain": 0,
                "drm_render_minor": 128 + 8 * place + part,
                "hive_id": hives[place] if hives else 7001,
                "unique_id": (0xA0 + place << 56) + place,
            }
            files[f"{folder}/properties"] = "".join(f"{key} {value}\n" for key, value in fields.items())
            files[f"{folder}/mem_banks/0/properties"] = (
                f"heap_type 1\nsize_in_bytes {memory // partitions << 20}\n"
            )
    return files


def write_tree(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(content)
    return root


def stand_ins(**nvml_or_amdsmi):
    """The environment in which the probe's child imports fixtures/nodes/libraries, set up as given."""
    return {
        "PYTHONPATH": str(FIXTURES / "libraries"),
        "ROCM_PATH": os.devnull,
        **{f"STAND_IN_{name.upper()}": json.dumps(setup) for name, setup in nvml_or_amdsmi.items()},
    }


def codes(holder):
    return [finding.code for finding in holder.findings]
