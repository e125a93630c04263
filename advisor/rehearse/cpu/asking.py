"""A worker that has the engine imported, and answers one launch after another."""

import contextlib
import json
import os
import shutil
import tempfile
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from advisor.catalog.rehearsals import Imitation
from advisor.errors import InputError
from advisor.rehearse.cpu.question import Question
from advisor.support import bootstrap
from advisor.support.cache import private_folder
from advisor.support.processes import Child, ending
from advisor.support.records import record

TIME_LIMIT_S = 300.0
# The interpreter may need these to find its own libraries.
INHERITED = ("LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX")
DATA_FILES = ("*.json", "*.safetensors", "*/*.json", "*/*.safetensors")


@record
class Answer:
    events: tuple[dict[str, Any], ...]  # as worker/events.py sends them
    log: str  # what the engine printed; it may hold secrets
    trouble: str = ""  # why the worker did not finish


class Worker:
    def __init__(self, python: Path, imitation: Imitation) -> None:
        self.python, self.imitation = python, imitation
        self._resources = contextlib.ExitStack()
        self._child: Child | None = None
        self._gpu: object = None  # that of the last question

    def close(self) -> None:
        self._child = None
        self._resources.close()

    def ask(self, question: Question, timeout_s: float | None = None) -> Answer:
        child = self._child or self._start()
        limit = timeout_s or TIME_LIMIT_S
        events = []
        if question.gpu != self._gpu:  # vLLM saves what a model supports, which differs by the GPU's vendor
            shutil.rmtree(self._home / ".cache", ignore_errors=True)
            self._gpu = question.gpu
        with tempfile.TemporaryDirectory(dir=self._home) as folder:
            _lay_out(question, Path(folder))
            env = {
                name: value for name, value in question.env.items() if name not in self.imitation.variables
            }
            logged = len(child.output())
            request = self._home / "question.json"
            request.write_text(json.dumps(asdict(question) | {"folder": folder, "env": env}))
            os.write(self._questions, b"\n")
            try:
                for line in child.lines(limit):
                    events.append(json.loads(line))
                    if "end" in events[-1]:
                        return Answer(tuple(events), child.output()[logged:])
                trouble = f"the engine's Python {ending(child.status or 0)}: {child.last_line()}"
            except TimeoutError:
                trouble = f"the engine gave no answer in {limit:g} s"
            answer = Answer(
                (*events, {"end": True, "time": time.monotonic()}), child.output()[logged:], trouble
            )
            child.close()
        self.close()
        return answer

    def _start(self) -> Child:
        imitation = self.imitation
        self._home = Path(
            self._resources.enter_context(tempfile.TemporaryDirectory(prefix="advisor-rehearse-"))
        )
        os.mkfifo(self._home / "questions")
        self._questions = os.open(self._home / "questions", os.O_RDWR)
        self._resources.callback(os.close, self._questions)
        # Bytecode goes to our cache, so that nothing is written into the engine's environment.
        env = {"PYTHONPYCACHEPREFIX": str((private_folder() or self._home) / "bytecode")}
        env |= {name: os.environ[name] for name in INHERITED if name in os.environ}
        env |= {
            "PATH": os.defpath,
            "HOME": str(self._home),
            "TMPDIR": str(self._home),
            "PYTHONUSERBASE": os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local"),  # noqa: PTH111
            "PYTHONHASHSEED": "0",
            "PYTHONUNBUFFERED": "1",
            "OMP_NUM_THREADS": "1",
            "HF_HUB_OFFLINE": "1",
            "DO_NOT_TRACK": "1",
            **imitation.variables,
        }
        command = [str(self.python), bootstrap.__file__, f"{__package__}.worker.main"]
        try:
            child = Child(
                command, env=env, cwd=self._home, stdin=json.dumps(setup_of(imitation)).encode(), channel=True
            )
        except OSError as error:
            self.close()
            raise InputError(f"cannot run {self.python}: {error.strerror}") from error
        self._child = self._resources.enter_context(child)
        return child


def setup_of(imitation: Imitation) -> dict[str, Any]:
    """What the worker has to know before it imports the engine."""
    return {
        "engine": imitation.engine,
        "modules": {
            vendor: [*imitation.stand_ins, *own] for vendor, own in imitation.vendor_stand_ins.items()
        },
        "distributions": [name for name in imitation.left_out if name != "torch"],
    }


def _lay_out(question: Question, folder: Path) -> None:
    """A real checkpoint lends its data files and never its Python."""
    for name, text in question.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name, real in question.links.items():
        for file in (file for pattern in DATA_FILES for file in Path(real).glob(pattern)):
            link = folder / name / file.relative_to(real)
            link.parent.mkdir(parents=True, exist_ok=True)
            if not link.exists():
                link.symlink_to(file)
