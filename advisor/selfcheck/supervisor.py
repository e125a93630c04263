"""Child processes, run side by side, that may crash or hang without losing the other results."""

import contextlib
import json
import math
import os
import pickle
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from advisor.selfcheck.protocol import Ceiling, Job, Outcome, Session
from advisor.support import bootstrap
from advisor.support.processes import Child, ending, pause
from advisor.support.secrets import redact

_STACK = "Stack (most recent call first):"  # how faulthandler begins
_TAIL = 4000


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


def run_lanes(
    lanes: Sequence[Lane], timeout: float, watch: Callable[[Sequence[Lane]], None], end: float = math.inf
) -> None:
    """Give every job an outcome. Each has `timeout` seconds. However this ends, no child is left."""
    children: dict[int, _Worker] = {}
    try:
        while any(lane.pending for lane in lanes) and time.monotonic() < end:
            for number, lane in enumerate(lanes):
                if lane.pending and number not in children:
                    try:
                        children[number] = _Worker(lane, timeout)
                    except OSError as error:
                        lane.give_up(Outcome("not-run", f"Cannot start {lane.python}: {error.strerror}."))
            watch(lanes)
            pause(children.values())
            for number in [number for number, child in children.items() if child.advance()]:
                children.pop(number).close()
        for lane in lanes:
            lane.give_up(Outcome("not-run", "The time for the whole selfcheck ran out first."))
        watch(lanes)
    finally:
        for child in children.values():
            child.kill()
        for child in children.values():
            child.close()


class _Worker(Child):
    def __init__(self, lane: Lane, timeout: float) -> None:
        work = pickle.dumps(replace(lane.session, jobs=lane.pending), protocol=4)
        command = [lane.python, bootstrap.__file__, "advisor.selfcheck.child.main"]
        super().__init__(command, env=lane.env, stdin=work, channel=True)
        self.lane = lane
        self.timeout = timeout
        self.deadline = time.monotonic() + timeout
        self.ready = False

    def advance(self) -> bool:
        """Take in what the child has said. True once it has no more to give."""
        for event in map(json.loads, self.read_lines()):
            self.deadline = time.monotonic() + self.timeout
            self.ready = True
            if "ceiling" in event:
                self.lane.ceiling = Ceiling(**event["ceiling"])
            if "outcome" in event:
                self.lane.outcomes.append(Outcome(**event["outcome"]))
            if event.get("spoilt") or not self.lane.pending:
                return True
        if self.finished and (status := self.status) is not None:
            last_words = f" Its last words: {self.last_line() or 'none.'}"
            # After a crash, what it printed may be some harmless warning from long before.
            said = redact(self.output()[-_TAIL:]) if status >= 0 else None
            self._lose(
                Outcome("fail", f"The process {ending(status)}", traceback=said), last_words, status < 0
            )
        elif time.monotonic() > self.deadline:
            what = f"The process gave no answer in {self.timeout:g} s and was ended"
            self._lose(Outcome("fail", what, traceback=self._doing(), timed_out=True), "", True)
        else:
            return False
        return True

    def _doing(self) -> str:
        """Its Python stack and its programs, which tell a hang from a slow compiler."""
        programs = " ".join(sorted(_programs_of(self.pid)))
        before, patience = len(self.output()), time.monotonic() + 1
        with contextlib.suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGUSR1)
        while _STACK not in self.output()[before:] and time.monotonic() < patience:
            time.sleep(0.02)
        time.sleep(0.1)  # it is written piece by piece
        stack = "".join(self.output()[before:].partition(_STACK)[1:])
        return f"{redact(stack)}Programs running: {programs or 'none'}"

    def _lose(self, lost: Outcome, detail: str, failed: bool) -> None:
        if self.ready:
            self.lane.outcomes.append(replace(lost, reason=f"{lost.reason}.{detail}"))
        else:  # another child would get no further
            reason = f"{lost.reason} while starting.{detail}"
            self.lane.give_up(
                replace(lost, status="fail" if failed else "not-run", reason=reason, started=False)
            )


def _programs_of(leader: int) -> set[str]:
    """The names of the other living processes in its session."""
    names = set()
    for path in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            name, _, rest = (path / "stat").read_text(errors="replace").partition("(")[2].rpartition(") ")
            state, _parent, _group, session = rest.split()[:4]
            if state != "Z" and int(session) == leader != int(path.name):
                names.add(name)
    return names
