"""A temporary folder, and a server's shared memory, that are removed even if advisor is killed."""

import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

SHARED_MEMORY = Path("/dev/shm")
# Its input is a pipe that only advisor holds. If that ends without "done", advisor was killed, and the
# pause lets the server be killed first.
_JANITOR = """
while IFS= read -r path && [ "$path" != done ]; do set -- "$@" "$path"; done
[ "$path" = done ] || sleep 2
rm -rf -- "$@"
"""


class Scratch:
    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="advisor-"))
        self._janitor = subprocess.Popen(
            ["/bin/sh", "-c", _JANITOR, "advisor-janitor", self.path],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={"PATH": os.defpath},
            start_new_session=True,
        )
        self._known = set(SHARED_MEMORY.glob("*"))

    def __enter__(self) -> "Scratch":
        return self

    def __exit__(self, *_: object) -> None:
        self._janitor.communicate(b"done\n")

    def adopt_shared_memory(self, session: int) -> None:
        """Also remove the new files in /dev/shm that the processes with this session id map."""
        new = [path for path in SHARED_MEMORY.glob("*") if path not in self._known and "\n" not in path.name]
        mapped = _mapped_inodes(session) if new else set()
        assert self._janitor.stdin
        for path in new:
            with contextlib.suppress(OSError):
                if path.lstat().st_ino in mapped:  # a semaphore is mapped under another name
                    self._janitor.stdin.write(os.fsencode(path) + b"\n")
                    self._known.add(path)


def _mapped_inodes(session: int) -> set[int]:
    inodes: set[int] = set()
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.getsid(int(process.name)) == session:
                lines = (process / "maps").read_bytes().splitlines()
                inodes |= {int(line.split()[4]) for line in lines if b" /dev/shm/" in line}
    return inodes
