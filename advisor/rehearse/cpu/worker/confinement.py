"""Keeps the engine from the network, the real GPUs, other programs, and code that is not installed."""

import argparse
import contextlib
import ctypes
import itertools
import mmap
import multiprocessing.process
import os
import socket
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

from advisor.rehearse.cpu.worker import events
from advisor.rehearse.cpu.worker.stand_ins import patch, returning

NEW_NETWORK, NEW_USER = 0x40000000, 0x10000000
NETWORK = ("socket.connect", "socket.bind", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyaddr")
PROGRAMS = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.kill", "os.killpg")
NO_RESERVE = 0x4000
MASKS = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES")


class UsageError(Exception):
    """The engine's parser refused the command line."""


class _LazyMapping(mmap.mmap):
    """A table or a pool in host memory costs nothing until it is written."""

    def __new__(
        cls, fileno: int, length: int, flags: int = mmap.MAP_SHARED, *args: Any, **options: Any
    ) -> Any:
        if "access" not in options:
            flags = flags & (mmap.MAP_SHARED | mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS) | NO_RESERVE
        return super().__new__(cls, fileno, length, flags, *args, **options)

    def madvise(self, *args: object) -> None:
        return None


def leave_the_network() -> None:
    """Move to a network namespace with no interface, where Linux allows it. This holds compiled code too."""
    unshare = getattr(ctypes.CDLL(None), "unshare", None)
    user, group = os.geteuid(), os.getegid()
    if unshare and unshare(NEW_NETWORK) and not unshare(NEW_NETWORK | NEW_USER):
        with contextlib.suppress(OSError):
            Path("/proc/self/setgroups").write_text("deny")
            Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
            Path("/proc/self/gid_map").write_text(f"{group} {group} 1")


def hide_real_gpus() -> None:
    """The driver reads its mask once. The engine reads it too, and must then find none."""
    os.environ.update(dict.fromkeys(MASKS, "-1"))
    import torch

    torch.cuda.is_available()
    for name in MASKS:
        del os.environ[name]


def confine() -> None:
    import torch.distributed
    import zmq

    installed = _prefixes([*sys.path, *(Path(file).parent for file in _packages_in_use())])
    writable = _prefixes([Path.cwd(), str(sys.pycache_prefix), os.devnull, "/dev/stdout", "/dev/stderr"])

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event in NETWORK:
            raise OSError("a rehearsal uses no network")
        if event in PROGRAMS:
            raise FileNotFoundError("a rehearsal runs and signals no other program")
        if _writes(event, args) and not _within(args[0], writable):
            raise PermissionError("a rehearsal writes only to its own temporary folder")
        file = getattr(args[0], "co_filename", "") if event == "exec" else ""
        if file.endswith(".py") and not _within(file, installed):
            raise events.NotImitated(f"the launch would run {file}, which is not installed code")

    sys.addaudithook(audit)
    patch(mmap, mmap=_LazyMapping)
    ports = itertools.count(40000)
    patch(socket.socket, bind=returning(None), listen=returning(None))
    patch(socket.socket, getsockname=lambda self: ("127.0.0.1", next(ports)))
    here = (socket.AF_INET, socket.SOCK_STREAM, 0, "")
    patch(socket, getaddrinfo=lambda host, port, *args, **options: [(*here, ("127.0.0.1", port or 0))])
    patch(socket, gethostbyname=returning("127.0.0.1"))
    patch(zmq.Socket, bind=returning(None), connect=returning(None), bind_to_random_port=returning(40000))
    patch(torch.distributed.TCPStore, __init__=_not_imitated("a store that ranks on other hosts share"))
    patch(multiprocessing.process.BaseProcess, start=_not_imitated("a further process"))
    patch(argparse.ArgumentParser, error=_refuse_usage)


def _prefixes(paths: Iterable[str | Path]) -> tuple[str, ...]:
    return tuple(f"{os.path.abspath(os.fsdecode(path))}/" for path in paths)  # noqa: PTH100 (it resolves `..`)


def _within(path: str, prefixes: tuple[str, ...]) -> bool:
    return _prefixes([path])[0].startswith(prefixes)


def _writes(event: str, args: tuple[Any, ...]) -> bool:
    if event == "open":
        return not isinstance(args[0], int) and bool(args[2] & (os.O_WRONLY | os.O_RDWR))
    return event in ("os.remove", "os.rename", "shutil.rmtree") or (
        event == "os.mkdir" and not Path(os.fsdecode(args[0])).exists()
    )


def _packages_in_use() -> list[str]:
    """An editable install need not be on the path."""
    files = (
        getattr(module, "__file__", None) for name, module in list(sys.modules.items()) if "." not in name
    )
    return [file for file in files if isinstance(file, str) and file.endswith("__init__.py")]


def _not_imitated(what: str) -> Any:
    def refuse(*args: object, **options: object) -> NoReturn:
        raise events.NotImitated(f"the launch starts {what}")

    return refuse


def _refuse_usage(parser: argparse.ArgumentParser, message: str) -> NoReturn:
    events.fail(UsageError(message), refusal=True)
