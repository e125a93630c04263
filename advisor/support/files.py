"""Reading users' files within limits, and writing them without loss."""

import codecs
import json
import os
import sys
import tempfile
from pathlib import Path

from advisor.errors import InputError

MAX_BYTES = 16 << 20
STDIN = Path("-")


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file, or standard input for `-`."""
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as stream:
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


def _replace(path: Path, data: bytes, executable: bool) -> None:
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
            if old and os.geteuid() == 0:
                os.fchown(descriptor, old.st_uid, old.st_gid)
            os.fchmod(descriptor, mode)
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
