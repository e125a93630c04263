"""Reading users' files within limits, and writing them without loss."""

import codecs
import contextlib
import errno
import json
import os
import select
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from advisor.errors import InputError

MAX_BYTES = 16 << 20
STDIN = Path("-")
PATIENCE_S = 2


@contextlib.contextmanager
def open_input(path: Path) -> Iterator[BinaryIO]:
    """A file, or standard input for `-`. If a named pipe or a terminal keeps us waiting, the user is told."""
    if path == STDIN and sys.stdin is None:
        raise InputError("cannot read standard input, because it is closed")
    if path == STDIN:
        yield sys.stdin.buffer
        return
    # Opening a named pipe would otherwise wait until something writes to it.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as stream:
        waiting = select.poll()
        waiting.register(stream, select.POLLIN)
        if not waiting.poll(PATIENCE_S * 1000):
            print(
                f"advisor: waiting for something to write to {str(path)!r}, which is no file", file=sys.stderr
            )
            waiting.poll()
        os.set_blocking(stream.fileno(), True)
        yield stream


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file, or standard input for `-`."""
    try:
        with open_input(path) as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit >> 20} MiB")
    return data


def decode(data: bytes, name: object) -> str:
    """Text exactly as written. Stray bytes survive a round trip through `encode_like`."""
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not valid {error.encoding} text") from error
    if "\0" in text:
        raise InputError(f"{name} is not a text file")
    return text


def encode_like(text: str, original: bytes) -> bytes:
    """`text` in the encoding and the byte order of `original`."""
    encoding: str = json.detect_encoding(original)
    if encoding in ("utf-16", "utf-32"):  # these codecs would write this machine's byte order
        order = "le" if original.startswith(codecs.BOM_LE) else "be"
        text, encoding = f"\ufeff{text}", f"{encoding}-{order}"
    return text.encode(encoding, "surrogateescape")


def unwrap(text: str) -> str:
    """Undo what copying through a browser, a chat or Windows adds. Line numbers stay as they were."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ").split("\n")
    return "\n".join("" if line.lstrip().startswith("```") else line for line in lines)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """A file that is only read, never rewritten, as plain text with Unix line ends."""
    return unwrap(decode(read_bytes(path, limit), path))


def write_atomically(path: Path, data: bytes, executable: bool = False) -> None:
    """Replace `path` in one step, keeping its mode and links to it. A failure leaves the old file whole."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device cannot be replaced
        else:
            _replace(path.resolve(), data, executable)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def rewrite(path: Path, old: bytes, new: bytes) -> None:
    """Replace a user's file, if it still holds `old` and will lose nothing else by that."""
    try:
        if not path.is_file():
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        if path.stat().st_nlink > 1:
            raise OSError(errno.EMLINK, "it has a second name (a hard link), which would keep the old text")
        if not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
        _replace(path.resolve(), new, executable=False, expected=old)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror}. It was left as it is; --diff shows what to change."
        ) from error


def _copy_access(path: Path, descriptor: int) -> None:
    """The owner, the group, and the extended attributes, which hold ACLs and security labels."""
    old, new = path.stat(), os.fstat(descriptor)
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        os.fchown(descriptor, old.st_uid, old.st_gid)
    try:
        wanted, given = (
            {name: os.getxattr(at, name) for name in os.listxattr(at)} for at in (path, descriptor)
        )
    except OSError as error:
        if error.errno == errno.ENOTSUP:
            return
        raise
    for name in given.keys() - wanted.keys():  # such as the folder's default ACL
        os.removexattr(descriptor, name)
    for name, value in wanted.items() - given.items():
        os.setxattr(descriptor, name, value)


def _replace(path: Path, data: bytes, executable: bool, expected: bytes | None = None) -> None:
    umask = os.umask(0)
    os.umask(umask)
    old = path.stat() if path.exists() else None
    mode = old.st_mode & 0o7777 if old else 0o666 & ~umask
    if executable:
        mode |= (mode & 0o444) >> 2
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".advisor-")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(data)
            stream.flush()
            if old:
                _copy_access(path, descriptor)
            os.fchmod(descriptor, mode)
            os.fsync(descriptor)
        if expected is not None and path.read_bytes() != expected:
            raise OSError(errno.EBUSY, "it has changed since it was read")
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
