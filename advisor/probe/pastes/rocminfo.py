"""`rocminfo`."""

from advisor.probe.pastes.lines import blocks, field, first
from advisor.probe.report import DetectedDevice, Report, gfx_name, mebibytes, number


def read(text: str) -> Report | None:
    agents = dict(blocks(text, r"Agent ([0-9]+)"))
    if not agents and "HSA System Attributes" not in text:
        return None
    # CPU agents have compute units too, and on MI300A even the GPU's name.
    gpus = [
        _seen(agent)
        for agent in agents.values()
        if (field(agent, "Device Type") or "GPU") == "GPU" and gfx_name(field(agent, "Name"))
    ]
    return Report("rocminfo", gpus, driver=first(text, r"ROCk module version (\S+) is loaded"))


def _seen(agent: str) -> DetectedDevice:
    # BDFID is left out: it lacks the PCI domain, which is all that tells a virtual machine's GPUs apart.
    return DetectedDevice(
        "amd",
        field(agent, "Marketing Name"),
        number(field(agent, "Chip ID")),
        arch=gfx_name(field(agent, "Name")),
        compute_units=number(field(agent, "Compute Unit")),
        memory_mib=mebibytes(first(agent, r"^Segment: GLOBAL.*\nSize: (.*)"), 1024),
    )
