"""Runs the GPU depth against stand_in.py, on a node that is only named."""

import json
import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

from advisor.catalog.store import Catalog
from advisor.launch import sources
from advisor.probe.sources import named_node
from advisor.rehearse.gpu import run
from advisor.rehearse.prepare import subject_of
from advisor.rehearse.subject import Options, Runtime
from advisor.target.request import Request
from tests.support.processes import running

HERE = Path(__file__).parent
MODULES = {"vllm": "vllm/entrypoints/cli/main.py", "sglang": "sglang/launch_server.py"}
VERSIONS = {"vllm": "0.35.0", "sglang": "1.0.1"}
V41 = (
    "vllm serve deepseek-ai/DeepSeek-V4.1-Flash -tp 4 --max-num-seqs 256 "
    """--speculative-config '{"method":"dspark","num_speculative_tokens":5}'"""
)


def log(name):
    return (HERE / "logs" / f"{name}.log").read_text()


class Stage:
    def __init__(self, db, folder, gpu="h200", gpus=1, used_mib=0):
        self.db, self.folder, self.gpu = db, Path(folder), gpu
        node = named_node(db, gpu, gpus)
        self.node = replace(node, gpus=tuple(replace(each, memory_used_mib=used_mib) for each in node.gpus))

    def subject(self, command, **request):
        launch = sources.from_text(
            self.db, f"STAND_IN={shlex.quote(str(self.folder / 'scenario.json'))} {command}"
        ).launches[0]
        module = self.folder / "site" / MODULES[launch.engine]
        module.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(HERE / "stand_in.py", module)
        version = VERSIONS[launch.engine]
        runtime = Runtime(launch.engine, version, Path(sys.executable), self.folder / "site")
        request = Request(**{"gpu": self.gpu, "engine_version": version, **request})
        return subject_of(self.db, request, replace(launch, folder=str(self.folder)), runtime)

    def obstacle(self, command, **request):
        with mock.patch.object(run, "live_node", lambda db: self.node):
            return run.obstacle(self.db, self.subject(command, **request))

    def rehearse(self, command, options=None, **scenario):
        (self.folder / "scenario.json").write_text(json.dumps(scenario))
        with mock.patch.object(run, "live_node", lambda db: self.node):
            return run.rehearse_on_gpu(self.db, self.subject(command), options or Options())

    @property
    def events(self):
        """What the stand-in was given: first its start, and then each request."""
        file = self.folder / "events.jsonl"
        return [json.loads(line) for line in file.read_text().split("\n")[:-1]] if file.exists() else []

    def leftovers(self):
        start = self.events[0]
        return [*filter(running, start["pids"]), *(file for file in start["files"] if Path(file).exists())]


if __name__ == "__main__":  # a rehearsal whose server never gets ready, for the tests to interrupt
    Stage(Catalog(), sys.argv[1]).rehearse(V41, log="Initializing a V1 LLM engine (v0.35.0)")
