"""`nvidia-smi -q`, as text and as XML."""

from dataclasses import replace
from xml.etree import ElementTree

from advisor.errors import InputError
from advisor.probe.pastes.lines import blocks, field, first
from advisor.probe.pastes.nvidia_smi import versioned, with_slices
from advisor.probe.report import DetectedDevice, Report, number, nvidia_device_id, pci_address
from advisor.probe.report import text as present


def read_text(text: str) -> Report | None:
    gpus = dict(blocks(text, r"GPU ([0-9A-Fa-f]{4,8}:[0-9A-Fa-f:.]{7})"))
    if not gpus and "NVSMI LOG" not in text:
        return None
    report = _report(text.partition("NVSMI LOG")[2] or text, field(text, "Attached GPUs"), len(gpus))
    for address, block in gpus.items():
        gpu = DetectedDevice(
            "nvidia",
            field(block, "Product Name"),
            nvidia_device_id(field(block, "Device Id")),
            generation=field(block, "Product Architecture"),
            pci_address=pci_address(address),
            virtual=field(block, "Virtualization Mode") == "VGPU",
        )
        if first(block, r"^MIG Mode\nCurrent ?: (.*)") == "Enabled":
            slices = [
                _sized(
                    DetectedDevice("nvidia", compute_units=number(field(part, "Multiprocessor count"))), part
                )
                for _, part in blocks(block, "(MIG Device)")
            ]
            report.devices += with_slices(report, gpu, slices)
        else:
            report.devices.append(_sized(gpu, block))
    return report


def _sized(seen: DetectedDevice, block: str) -> DetectedDevice:
    memory = block.partition("FB Memory Usage\n")[2]
    seen.memory_mib, seen.memory_used_mib = number(field(memory, "Total")), number(field(memory, "Used"))
    return seen


def read_xml(text: str) -> Report | None:
    # Leaving out the prologue also leaves out any entity that it declares.
    _, opening, rest = text.partition("<nvidia_smi_log>")
    if not opening:
        return None
    body, closing, _ = rest.partition("</nvidia_smi_log>")
    if not closing:
        raise InputError("the nvidia-smi XML is cut short; paste all of it")
    try:
        log = ElementTree.fromstring(opening + body + closing)
    except ElementTree.ParseError as error:
        raise InputError(f"the nvidia-smi XML is damaged: {str(error).partition(':')[0]}") from error
    gpus = log.findall("gpu")
    report = _report(body, log.findtext("attached_gpus"), len(gpus))
    for element in gpus:
        gpu = _xml_device(element)
        if element.findtext("mig_mode/current_mig") == "Enabled":
            report.devices += with_slices(
                report, gpu, [*map(_xml_device, element.findall("mig_devices/mig_device"))]
            )
        else:
            report.devices.append(gpu)
    return report


def _xml_device(element: ElementTree.Element) -> DetectedDevice:
    return DetectedDevice(
        "nvidia",
        present(element.findtext("product_name")),
        nvidia_device_id(element.findtext("pci/pci_device_id")),
        generation=element.findtext("product_architecture"),
        compute_units=number(element.findtext("device_attributes/shared/multiprocessor_count")),
        memory_mib=number(element.findtext("fb_memory_usage/total")),
        memory_used_mib=number(element.findtext("fb_memory_usage/used")),
        pci_address=pci_address(element.get("id")),
        virtual=element.findtext("gpu_virtualization_mode/virtualization_mode") == "VGPU",
    )


def _report(text: str, attached: str | None, shown: int) -> Report:
    count = number(attached) or 0
    return replace(versioned("nvidia-smi -q", text), packages=count, unreadable=max(0, count - shown))
