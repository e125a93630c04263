"""A disk cache for results that depend only on files. Losing it costs time and nothing else."""

import contextlib
import io
import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar, cast

from advisor.errors import InputError
from advisor.support.files import write_atomically

T = TypeVar("T")
Stamp = tuple[tuple[str, int, int, int], ...]


def stamp(paths: Iterable[str | Path]) -> Stamp:
    """A value that changes whenever one of the files does."""
    stats = ((str(path), os.stat(path)) for path in paths)  # noqa: PTH116 (thousands of calls)
    return tuple((path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path, stat in stats)


def cached(slot: str, key: object, build: Callable[[], T]) -> T:
    """`build()`, or what it returned when `slot` was last filled under an equal `key`."""
    folder = private_folder()
    if folder is None:
        return build()
    path = folder / f"{zlib.crc32(os.fsencode(f'{sys.prefix} {slot}')):08x}.pickle"
    # Any failure here means an entry that is missing or from other code.
    with contextlib.suppress(Exception), path.open("rb") as stream:
        checksum, data = stream.read(4), stream.read()
        if checksum == _checksum(data) and pickle.load(whole := io.BytesIO(data)) == (slot, key):
            return cast(T, pickle.load(whole))
    value = build()
    with contextlib.suppress(InputError):
        data = pickle.dumps((slot, key)) + pickle.dumps(value)
        write_atomically(path, _checksum(data) + data)
    return value


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def private_folder() -> Path | None:
    """The cache folder, unless it cannot be made or someone else could write to it: pickles run code."""
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sparse-mla-advisor"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        stat = folder.stat()
    except (OSError, RuntimeError):
        return None
    return folder if stat.st_uid == os.geteuid() and not stat.st_mode & 0o022 else None
