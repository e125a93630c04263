"""Starts one server on the miniature, sends it requests, and stops it."""

import getpass
import json
import os
import socket
import tempfile
import time
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from advisor.catalog.miniatures import Server
from advisor.catalog.store import Catalog
from advisor.diagnose import diagnose
from advisor.rehearse.gpu.client import Client, RequestError
from advisor.rehearse.gpu.compare import time_steps, timed_loads
from advisor.rehearse.gpu.failure import Failure, read_failure
from advisor.rehearse.gpu.launch import adapt
from advisor.rehearse.gpu.plan import Plan
from advisor.rehearse.gpu.scratch import Scratch
from advisor.rehearse.gpu.server import FIRST_STAGE, Progress, Running, running
from advisor.rehearse.gpu.tokenizer import tokenizer_files
from advisor.rehearse.gpu.traffic import NEW_TOKENS, graph_limits, loads
from advisor.rehearse.results import Change, EngineError, Stage
from advisor.rehearse.subject import Options, Subject
from advisor.support.processes import ending

TIMEOUT_S = 1800  # a first start compiles for minutes
NOT_REACHED = "The engine stopped before this stage."


class Attempt:
    """After `run`, the attributes hold what was seen."""

    def __init__(self, db: Catalog, subject: Subject, plan: Plan, options: Options, log: Path) -> None:
        self.db, self.subject, self.plan, self.options, self.log = db, subject, plan, options, log
        self.server = db.index(Server)[subject.runtime.engine]
        self.timeout_s = options.timeout or TIMEOUT_S
        self.progress = Progress(self.server)
        self.stages: list[Stage] = []
        self.changed: list[Change] = []
        self.error: EngineError | None = None
        self.steps: list[dict[str, Any]] = []

    def run(self) -> "Attempt":
        with Scratch() as scratch:
            model, port = write_miniature(self.plan, scratch.path), _free_port()
            command, env = self._command(model, port, scratch.path)
            with running(self.server, command, env, scratch, self.log) as run:
                self.progress = run.progress
                run.wait(self.timeout_s, lambda stage: self.options.progress(f"Starting the server: {stage}"))
                self.stages = list(self._start_up(run))
                vocabulary = self.plan.small.checkpoint.geometry.vocab_size
                self._requests(run, Client(port, model, vocabulary, self.timeout_s))
                self.options.progress("Stopping the server")
        return self

    def _command(self, model: str, port: int, scratch: Path) -> tuple[list[str], dict[str, str]]:
        places = {"port": port, "scratch": scratch, "tmp": tempfile.gettempdir(), "user": getpass.getuser()}
        plan, runtime = self.plan, self.subject.runtime
        timed = [requests for requests, _ in timed_loads(self.subject) if self.options.compare]
        places |= graph_limits(plan, timed)
        launch, self.changed = adapt(
            self.db, plan.launch, plan.judge.setting_names.inventory, plan.facts, places
        )
        env = {name: word.text for name, word in launch.env.items()}
        # The engines run ninja and other tools that were installed beside their interpreter.
        for name, first in (("PATH", runtime.python.parent), ("PYTHONPATH", runtime.source)):
            env[name] = os.pathsep.join(filter(None, [str(first.absolute()), env.get(name)]))
        words = [word.text for word in launch.args]
        return [str(runtime.python.absolute()), *self.server.command, model, *words], env

    def _start_up(self, run: Running) -> Iterator[Stage]:
        progress = run.progress
        failure = None
        if run.child.finished and not progress.ready:
            failure = self._failure(
                f"The server {ending(run.child.status or 0)}, and its log gives no cause."
            )
        elif not progress.ready:
            reason = f"The server was not ready after {self.timeout_s:g} s. What it compiled was kept."
            failure = Failure("not-run", reason)
        for name in (FIRST_STAGE, *self.server.stages):
            seconds = round(progress.seconds.get(name, 0), 1)
            if failure and name == progress.stage:
                yield Stage(name, failure.status, failure.reason, seconds)
            elif name in progress.seconds:
                yield Stage(name, "pass", seconds=seconds)
            elif failure:
                yield Stage(name, "not-run", NOT_REACHED)
            else:
                yield Stage(name, "not-run", "The log does not show this stage.", needed=False)

    def _requests(self, run: Running, client: Client) -> None:
        readings = run.progress.readings
        context = int(readings.get("context_tokens", self.plan.real_fit.context))
        pool = int(readings.get("kv_tokens", context))
        serving = run.progress.ready
        for load in loads(self.plan, min(context, pool)):
            if not (serving and load.requests):
                self.stages.append(
                    Stage(load.stage, "not-run", load.about if serving else NOT_REACHED, needed=not serving)
                )
                continue
            self.options.progress(f"Sending requests: {load.stage}")
            start, stage = time.monotonic(), Stage(load.stage, "pass", load.about)
            try:
                client.complete(client.prompts(load.requests, load.prompt_tokens), NEW_TOKENS)
            except RequestError as error:
                stage, serving = self._dropped(run, load.stage, error), False
            self.stages.append(replace(stage, seconds=round(time.monotonic() - start, 1)))
            run.follow()
        if serving and self.options.compare:
            self.options.progress("Timing decode steps")
            try:
                self.steps = time_steps(client, self.subject, self.plan, context, pool)
            except RequestError as error:
                self.stages.append(self._dropped(run, "timing", error))

    def _dropped(self, run: Running, name: str, error: RequestError) -> Stage:
        if error.status and error.status < 500:  # the server is well, and did not take our request
            return Stage(name, "not-run", str(error))
        run.settle()
        failure = self._failure(str(error))
        return Stage(name, failure.status, failure.reason)

    def _failure(self, otherwise: str) -> Failure:
        failure = read_failure(self.server, self.log, diagnose(self.db, self.log), self.plan.shortage_is_real)
        self.error = failure.error if failure else None
        return failure or Failure("not-run", otherwise)


def write_miniature(plan: Plan, parent: Path) -> str:
    """The folder's name. vLLM keys its compile cache by that name, so it depends only on the configs."""
    files = plan.miniature.files
    name = f"miniature-{zlib.crc32(json.dumps(files, sort_keys=True).encode()):08x}"
    (parent / name).mkdir(parents=True, exist_ok=True)
    for file, content in {**files, **tokenizer_files(plan.rule, plan.miniature.config)}.items():
        (parent / name / file).write_text(json.dumps(content))
    return name


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
