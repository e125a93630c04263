"""Child processes, run side by side, that may crash or hang without losing the other results."""

import contextlib
import json
import os
import pickle
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from advisor.selfcheck.protocol import Ceiling, Job, Outcome, Session
from advisor.support.secrets import redact

BOOTSTRAP = Path(__file__).with_name("bootstrap.py")
_POLL_SECONDS = 0.1
_REAP_SECONDS = 5  # a process stuck in the driver outlives SIGKILL, and must not hold us too


@dataclass
class Lane:
    """Jobs that run one after another, in as many children as that takes, and what came of them."""

    session: Session
    python: str
    env: Mapping[str, str]
    outcomes: list[Outcome] = field(default_factory=list)
    ceiling: Ceiling | None = None

    @property
    def pending(self) -> tuple[Job, ...]:
        return self.session.jobs[len(self.outcomes) :]

    def give_up(self, outcome: Outcome) -> None:
        self.outcomes += [outcome] * len(self.pending)


def run_lanes(lanes: Sequence[Lane], timeout: float, watch: Callable[[Sequence[Lane]], None]) -> None:
    """Give every job an outcome. Each has `timeout` seconds. However this ends, no child is left."""
    children: dict[int, _Child] = {}
    try:
        while any(lane.pending for lane in lanes):
            for number, lane in enumerate(lanes):
                if lane.pending and number not in children:
                    try:
                        children[number] = _Child(lane, timeout)
                    except OSError as error:
                        lane.give_up(Outcome("not-run", f"Cannot start {lane.python}: {error.strerror}."))
            watch(lanes)
            select.select([child.events for child in children.values()], [], [], _POLL_SECONDS)
            for number in [number for number, child in children.items() if child.advance()]:
                children.pop(number).close()
        watch(lanes)
    finally:
        for child in children.values():
            child.kill()
        for child in children.values():
            child.close()


class _Child:
    def __init__(self, lane: Lane, timeout: float) -> None:
        self.lane = lane
        self.timeout = timeout
        self.deadline = time.monotonic() + timeout
        self.ready = False
        self.unread = b""
        self.log = tempfile.TemporaryFile()  # noqa: SIM115 (until `close`)
        self.events, writer = os.pipe()
        os.set_blocking(self.events, False)
        try:
            with tempfile.TemporaryFile() as work:
                pickle.dump(replace(lane.session, jobs=lane.pending), work, protocol=4)
                work.seek(0)
                self.process = subprocess.Popen(
                    [lane.python, str(BOOTSTRAP), str(writer)],
                    stdin=work,
                    stdout=self.log,
                    stderr=self.log,
                    env=lane.env,
                    pass_fds=[writer],
                    start_new_session=True,  # so that the compilers it starts can be ended with it
                )
        except OSError:
            os.close(self.events)
            self.log.close()
            raise
        finally:
            os.close(writer)

    def advance(self) -> bool:
        """Take in what the child has said. True once it has no more to give."""
        status = self.process.poll()  # before reading, so that its last words are not missed
        with contextlib.suppress(BlockingIOError):
            while chunk := os.read(self.events, 1 << 16):
                self.unread += chunk
        *lines, self.unread = self.unread.split(b"\n")
        for event in map(json.loads, lines):
            self.deadline = time.monotonic() + self.timeout
            self.ready = True
            if "ceiling" in event:
                self.lane.ceiling = Ceiling(**event["ceiling"])
            if "outcome" in event:
                self.lane.outcomes.append(Outcome(**event["outcome"]))
            if event.get("spoilt") or not self.lane.pending:
                return True
        if status is not None:
            self._lose(f"The process {_ending(status)}", f" Its last words: {self._last_words()}", status < 0)
        elif time.monotonic() > self.deadline:
            hint = " Either it hangs, or compiling takes longer here: raise --timeout to tell."
            self._lose(f"The process gave no answer in {self.timeout:g} s and was ended", hint, True)
        else:
            return False
        return True

    def _lose(self, what: str, detail: str, failed: bool) -> None:
        if self.ready:
            self.lane.outcomes.append(Outcome("fail", f"{what}.{detail}"))
        else:  # another child would get no further
            self.lane.give_up(Outcome("fail" if failed else "not-run", f"{what} while starting.{detail}"))

    def _last_words(self) -> str:
        size = os.fstat(self.log.fileno()).st_size
        tail = os.pread(self.log.fileno(), 2000, max(0, size - 2000)).decode(errors="replace")
        return redact(tail.strip().rpartition("\n")[2])[-300:] or "none."

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(_REAP_SECONDS)
        os.close(self.events)
        self.log.close()


def _ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"
