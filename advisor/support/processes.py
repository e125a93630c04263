"""Child processes that may hang or crash, and that never outlive advisor.

Only a descendant that both leaves its process group and wipes its environment escapes.
"""

import contextlib
import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from advisor.support.secrets import redact

_POLL_S = 0.02
_TAIL_BYTES = 4000

# The guard's input is a pipe that only advisor holds, so it ends even when advisor is killed with SIGKILL.
# A descendant that has left the child's process group is found by the variable $1, which it inherited.
_GUARD = """
read -r group; read -r end
kill -KILL "-$group"
[ "$1" ] && for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do
    file=${file#/proc/}; kill -KILL "${file%/environ}"
done
"""


class Child:
    """A running program. Leaving the `with` block ends it and every process that it started.

    Its standard output and error go to one temporary file, so it never waits for us to read them.
    With `channel`, its last argument is the number of a pipe, and the lines come from that pipe instead.
    `leaf` is for a program that starts no other: ending it then takes at most 50 ms, instead of 5 s.
    A program that cannot be started raises OSError.
    """

    def __init__(
        self,
        command: Sequence[str | Path],
        *,
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
        stdin: bytes = b"",
        channel: bool = False,
        leaf: bool = False,
    ) -> None:
        self.finished = False  # no more lines will come
        self._reap_s = 0.05 if leaf else 5.0  # a process that is stuck in a driver survives SIGKILL
        self._unread = b""
        self._offset = 0
        self._channel: int | None = None
        mark = {} if leaf else {f"ADVISOR_CHILD_{os.urandom(8).hex()}": "1"}
        with contextlib.ExitStack() as kept, contextlib.ExitStack() as passed:
            self._log = kept.enter_context(tempfile.TemporaryFile())
            given = passed.enter_context(tempfile.TemporaryFile())
            given.write(stdin)
            given.seek(0)
            pipes = []
            if channel:
                self._channel, writer = os.pipe()
                os.set_blocking(self._channel, False)
                kept.callback(os.close, self._channel)
                passed.callback(os.close, writer)
                pipes.append(writer)
            guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD, "advisor-guard", *mark],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={"PATH": os.defpath},
                start_new_session=True,
            )
            assert guard.stdin
            kept.callback(_wait, guard, self._reap_s)
            kept.enter_context(guard.stdin)
            self._process = subprocess.Popen(
                [*command, *map(str, pipes)],
                stdin=given,
                stdout=self._log,
                stderr=self._log,
                env={**(os.environ if env is None else env), **mark},
                cwd=cwd,
                pass_fds=pipes,
                start_new_session=True,
            )
            guard.stdin.write(b"%d\n" % self._process.pid)
            self._resources = kept.pop_all()

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def status(self) -> int | None:
        """The exit status, minus the signal's number if a signal ended it, or None while it runs."""
        return self._process.poll()

    def read_lines(self) -> list[str]:
        """The whole lines that have come since the last call. It does not wait."""
        self.finished = self.status is not None  # asked before reading, so that no last line is missed
        if self._channel is None:
            new = self._logged(self._offset)
            self._offset += len(new)
            self._unread += new
            if self.finished and self._unread and not self._unread.endswith(b"\n"):
                self._unread += b"\n"
        else:
            with contextlib.suppress(BlockingIOError):
                while chunk := os.read(self._channel, 1 << 16):
                    self._unread += chunk
        *lines, self._unread = self._unread.split(b"\n")
        return [line.decode(errors="replace") for line in lines]

    def lines(self, timeout_s: float | None = None) -> Iterator[str]:
        """Each line as it comes, until the program ends. Raises TimeoutError if it runs past `timeout_s`."""
        start = time.monotonic()
        yield from self.read_lines()
        while not self.finished:
            if timeout_s is not None and time.monotonic() - start > timeout_s:
                raise TimeoutError(f"still running after {timeout_s:g} s")
            pause([self])
            yield from self.read_lines()

    def output(self) -> str:
        """All of its standard output and error so far. It may hold secrets."""
        return self._logged(0).decode(errors="replace")

    def last_line(self) -> str:
        """The last line that it printed, shortened and without secrets."""
        tail = self._logged(-_TAIL_BYTES).decode(errors="replace")
        return redact(tail.strip().rpartition("\n")[2])[-300:]

    def stop(self, grace_s: float) -> None:
        """Ask it to end with SIGTERM, and wait that long. A server then removes its shared memory."""
        self._process.terminate()
        _wait(self._process, grace_s)

    def kill(self) -> None:
        """Send SIGKILL to its process group, without waiting."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)

    def close(self) -> None:
        if not self._log.closed:
            with self._resources:
                self.kill()
            _wait(self._process, self._reap_s)

    def _logged(self, start: int) -> bytes:
        size = os.fstat(self._log.fileno()).st_size
        start, end, _ = slice(start, None).indices(size)
        return os.pread(self._log.fileno(), end - start, start)


def pause(children: Iterable[Child]) -> None:
    """Wait briefly, or until one of them writes to its channel or closes it."""
    channels = [child._channel for child in children if child._channel is not None]
    if select.select(channels, [], [], _POLL_S)[0]:
        time.sleep(0.001)  # a closed channel is always ready, and its process may take a while to end


def ending(status: int) -> str:
    """How a process ended, in words that follow its name."""
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


def _wait(process: subprocess.Popen[bytes], seconds: float) -> None:
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
