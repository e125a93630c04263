"""The only code that touches the machine: sysfs, device nodes, the cgroup and the environment.

On AMD the kernel's KFD topology says what is there, and amdsmi adds names and versions. On NVIDIA the
source is NVML. Vendor libraries run in child processes with one deadline, which `ADVISOR_PROBE_TIMEOUT`
sets, so one that hangs or crashes loses nothing that was already read. A partition counts as a device, and
under MIG only the largest slice does. Of mixed GPUs, the supported kind with the most memory is planned
for.
"""

import contextlib
import errno
import os
import re
from collections.abc import Iterator
from pathlib import Path

from advisor.errors import InputError
from advisor.probe.live.replies import PCI_VENDORS, TOPOLOGY, Replies

DEADLINE_S = 10.0

_VARIABLES = r"(ROCR|HIP|CUDA)_VISIBLE_DEVICES|CUDA_DEVICE_ORDER|HSA_OVERRIDE_GFX_VERSION(_[0-9]+)?"
_GPU_CLASSES = ("0x03", "0x12")  # display controllers and processing accelerators
# `cp -r` leaves the link in sys/class dangling, and people also copy just /sys, or just the topology.
_TOPOLOGIES = (TOPOLOGY, "sys/devices/virtual/kfd/kfd/topology", "class/kfd/kfd/topology", "topology", ".")
_FILES = ("sys/module/amdgpu/initstate", "sys/module/amdgpu/version", "sys/module/nvidia/version")


def collect(sysroot: Path | None = None) -> Replies:
    with collecting(sysroot) as replies:
        return replies


@contextlib.contextmanager
def collecting(sysroot: Path | None = None) -> Iterator[Replies]:
    """The replies are whole when the block ends. Waking a driver takes a while, which the block can use."""
    replies = _from_files(sysroot)
    # Vendor libraries describe the real machine, so they are not asked about a `sysroot`.
    if sysroot is None and (wanted := _libraries_worth_asking(replies)):
        from advisor.probe.live.libraries import asking

        with asking(wanted, _deadline()) as replies.libraries:
            yield replies
    else:
        yield replies


def _from_files(sysroot: Path | None) -> Replies:
    root = sysroot or Path("/")
    if not os.path.isdir(root):  # noqa: PTH112 (Path.is_dir raises when a parent is closed to us)
        raise InputError(f"--sysroot {root} is not a folder")
    environ = {name: value for name, value in os.environ.items() if re.fullmatch(_VARIABLES, name)}
    replies = Replies(source="sysroot" if sysroot else "live", environ=environ)
    _kfd(root, replies)
    _pci(root, replies)
    for path in _FILES:
        _keep(replies, path, root / path)
    if total := re.search("MemTotal:.*", _read(root / "proc/meminfo")):
        replies.files["proc/meminfo"] = total[0]
    replies.memory_limits = _memory_limits(root)
    if os.path.isdir(root / "dev"):  # noqa: PTH112
        replies.device_nodes = _device_nodes(root)
    return replies


def _deadline() -> float:
    given = os.environ.get("ADVISOR_PROBE_TIMEOUT") or str(DEADLINE_S)
    if not re.fullmatch(r"[0-9]{0,5}\.?[0-9]+", given) or not 0 < float(given) < 1e5:
        raise InputError(f"ADVISOR_PROBE_TIMEOUT must be a number of seconds, not {given!r}")
    return float(given)


def _libraries_worth_asking(replies: Replies) -> list[str]:
    """A child process costs more than all the rest, so none starts without a sign of a GPU or its library."""
    nodes = replies.device_nodes or {}
    search = os.pathsep.join(os.environ.get(name, "") for name in ("LD_LIBRARY_PATH", "PYTHONPATH"))
    offered = {name.partition(".")[0] for folder in search.split(os.pathsep) for name in _names(folder)}
    signs = {
        "nvml": "dev/nvidiactl" in nodes
        or replies.pci_gpus("nvidia")
        or offered & {"libnvidia-ml", "pynvml"},
        "amdsmi": "dev/kfd" in nodes or "amdsmi" in offered,
    }
    return [library for library, sign in signs.items() if sign or "dev/dxg" in nodes]  # dxg is WSL's


def _kfd(root: Path, replies: Replies) -> None:
    nodes = next((root / path / "nodes" for path in _TOPOLOGIES if _names(root / path / "nodes")), None)
    if nodes is None:
        return
    for number in filter(str.isdecimal, _names(nodes)):
        banks = [f"mem_banks/{bank}" for bank in _names(nodes / number / "mem_banks")]
        for path in (
            "properties",
            *(f"{bank}/{name}" for bank in banks for name in ("properties", "used_memory")),
        ):
            _keep(replies, f"{TOPOLOGY}/nodes/{number}/{path}", nodes / number / path)
    for name in _names(root / "sys/class/drm"):
        if name.startswith("renderD"):
            for leaf in ("current_memory_partition", "mem_info_vram_used"):
                path = f"sys/class/drm/{name}/device/{leaf}"
                _keep(replies, path, root / path)


def _pci(root: Path, replies: Replies) -> None:
    for address in _names(root / "sys/bus/pci/devices"):
        folder = f"sys/bus/pci/devices/{address}"
        vendor = _read(root / folder / "vendor")
        if vendor.strip() in PCI_VENDORS and _read(root / folder / "class").startswith(_GPU_CLASSES):
            replies.files[f"{folder}/vendor"] = vendor


def _device_nodes(root: Path) -> dict[str, str]:
    renders = [f"dev/dri/{name}" for name in _names(root / "dev/dri") if name.startswith("renderD")]
    states = {path: _access(root / path) for path in ("dev/kfd", "dev/nvidiactl", "dev/dxg", *renders)}
    return {path: state for path, state in states.items() if state != "ENOENT"}


def _access(path: Path) -> str:
    """Opening a node enters its driver, which may hang, so that is done only to learn why it is refused."""
    try:
        if not os.access(path, os.R_OK | os.W_OK):
            os.close(os.open(path, os.O_RDWR | os.O_NONBLOCK))
    except OSError as error:
        return "ok" if error.errno == errno.EROFS else _code(error)  # a copy on a read-only file system
    return "ok"


def _memory_limits(root: Path) -> list[str]:
    groups = re.findall(r"^[0-9]+:(?:memory)?:/(.*)", _read(root / "proc/self/cgroup"), re.MULTILINE)
    folders = {folder for group in map(Path, ["", *groups]) for folder in (group, *group.parents)}
    paths = [
        root / "sys/fs/cgroup" / controller / folder / name
        for folder in sorted(folders)
        for controller, name in (("", "memory.max"), ("memory", "memory.limit_in_bytes"))
    ]
    return [limit.strip() for limit in map(_read, paths) if limit]


def _keep(replies: Replies, key: str, path: Path) -> None:
    try:
        replies.files[key] = path.read_text(errors="replace")
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        replies.unreadable[key] = _code(error)


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""


def _names(folder: str | Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208 (an empty string must not mean this folder)
    except OSError:
        return []


def _code(error: OSError) -> str:
    return errno.errorcode.get(error.errno or 0, "EIO")
