"""One run of an engine's server: its process, its saved log, and how far it has come."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TextIO

from advisor.catalog.miniatures import Server
from advisor.rehearse.gpu.scratch import Scratch
from advisor.support.processes import Child
from advisor.support.secrets import is_secret_name, redact

FIRST_STAGE = "config"
POLL_S = 0.2
GRACE_S = 3  # for the server to end by itself, before it is killed


class Progress:
    """What the log has told so far."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.stage = FIRST_STAGE
        self.ready = False
        self.seconds: dict[str, float] = defaultdict(float, {FIRST_STAGE: 0.0})  # in each stage reached
        self.readings: dict[str, float] = {}

    def read(self, line: str) -> None:
        for name, pattern in self.server.stages.items():
            if not self.ready and pattern.search(line):
                self.stage = name
                self.seconds[name] += 0
        self.ready = self.ready or bool(self.server.ready.search(line))
        for name, pattern in (*self.server.readings.items(), *self.server.totals.items()):
            if found := pattern.search(line):
                earlier = self.readings.get(name, 0) if name in self.server.totals else 0
                self.readings[name] = round(earlier + float(found[1].replace(",", "")), 2)


class Running:
    def __init__(
        self, server: Server, child: Child, scratch: Scratch, log: TextIO, secrets: list[str]
    ) -> None:
        self.progress, self.child = Progress(server), child
        self._scratch, self._log, self._secrets = scratch, log, secrets

    def follow(self) -> None:
        """Read and save the lines that have come."""
        for line in self.child.read_lines():
            # A progress bar redraws its line, and an error may follow on the same one.
            text = redact(line.rstrip("\r").replace("\r", "\n"), self._secrets)
            self.progress.read(text)
            print(text, file=self._log, flush=True)
        self._scratch.adopt_shared_memory(self.child.pid)

    def wait(self, timeout_s: float, tell: Callable[[str], None]) -> None:
        """Until the server is ready or has ended, or the time is up."""
        start, stage = time.monotonic(), ""
        while not (self.progress.ready or self.child.finished) and time.monotonic() - start < timeout_s:
            if stage != self.progress.stage:
                tell(stage := self.progress.stage)
            before = time.monotonic()
            time.sleep(POLL_S)
            self.follow()
            self.progress.seconds[stage] += time.monotonic() - before

    def settle(self) -> None:
        """Give a server that has dropped a request the time to say why."""
        deadline = time.monotonic() + GRACE_S
        while not self.child.finished and time.monotonic() < deadline:
            time.sleep(POLL_S)
            self.follow()
        self.follow()


@contextlib.contextmanager
def running(
    server: Server, command: Sequence[str], env: Mapping[str, str], scratch: Scratch, log: Path
) -> Iterator[Running]:
    """The server, until the block ends. What it prints while it is being stopped is not saved."""
    secrets = [value for name, value in env.items() if is_secret_name(name)]
    with (
        log.open("w", encoding="utf-8") as file,
        Child(command, env=env, cwd=scratch.path) as child,
    ):
        run = Running(server, child, scratch, file, secrets)
        try:
            yield run
        finally:
            run.follow()
            child.stop(GRACE_S)
