"""Asking vendor libraries in child processes, so that a hang or a crash costs at most the deadline."""

import contextlib
import json
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from advisor.probe.live.replies import Calls
from advisor.support.processes import Child, pause

_CHILD = Path(__file__).with_name("child.py")


@contextlib.contextmanager
def asking(libraries: Sequence[str], deadline_s: float) -> Iterator[dict[str, Calls]]:
    """The libraries run beside each other and the block. Their replies are in the dictionary when it ends."""
    answers = {library: Calls(ended="crashed", deadline_s=deadline_s) for library in libraries}
    running: dict[str, Child] = {}
    with contextlib.ExitStack() as stack:
        for library in libraries:
            with contextlib.suppress(OSError):
                # Replies come on a channel of their own, because amdsmi prints to standard output.
                child = Child([sys.executable, _CHILD, library], channel=True, leaf=True)
                running[library] = stack.enter_context(child)
        yield answers
        end = time.monotonic() + deadline_s
        while running and time.monotonic() < end:
            pause(running.values())
            for library, child in list(running.items()):
                _take_in(answers[library], child.read_lines())
                if child.finished or answers[library].ended == "finished":
                    del running[library]
        for library in running:
            answers[library].ended = "timed-out"


def _take_in(calls: Calls, lines: list[str]) -> None:
    for line in lines:
        match json.loads(line):
            case ["value", key, value]:
                calls.values[key] = value
            case ["error", key, message]:
                calls.errors[key] = message
            case ["finished"]:
                calls.ended = "finished"
