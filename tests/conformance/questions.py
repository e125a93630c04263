"""Launches put to `advisor rehearse --on cpu`. The engine's answers are kept on disk."""

import functools
import hashlib
import json
import os
import queue
import re
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from advisor.catalog.rehearsals import Imitation
from advisor.launch import sources
from advisor.rehearse.cpu import worker
from advisor.rehearse.cpu.asking import Answer
from advisor.rehearse.cpu.outcome import outcome_of
from advisor.rehearse.cpu.question import question_for
from advisor.rehearse.cpu.run import Cpu
from advisor.rehearse.prepare import subject_of
from advisor.rehearse.run import Rehearser
from advisor.rehearse.runtimes import find_runtime
from advisor.target.request import Request
from tests.conformance.environments import CACHE, interpreter, release_folder

WORK = CACHE / "conformance"


@dataclass(frozen=True, eq=False)
class Question:
    engine: str
    release: str
    gpu: str
    argv: tuple[str, ...]  # what follows `vllm serve` or `sglang serve`
    env: Mapping[str, str]
    blame: bool = False
    # If given, only the parser is asked, about these words in place of `argv` and beside these files.
    parse: tuple[str, ...] | None = None
    files: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    verdict: str
    words: str = ""  # the stage at which it stopped, and why
    resolved: Mapping[str, object] = field(default_factory=dict)
    unknown_variables: tuple[str, ...] = ()
    blamed: tuple[str, ...] = ()

    def __str__(self):
        return f"the engine: {self.verdict} {self.words}".rstrip()


class RememberingCpu(Cpu):
    """Asks the engine only what it has not answered with this worker's code."""

    def ask(self, runtime, question):
        imitation = self.db.index(Imitation)[runtime.engine].model_dump()
        whole = json.dumps([_worker_code(), str(runtime.python), imitation, asdict(question)], sort_keys=True)
        path = WORK / "answers" / f"{hashlib.sha256(whole.encode()).hexdigest()[:32]}.json"
        if path.is_file():
            return Answer(**json.loads(path.read_text()))
        answer = super().ask(runtime, question)
        if not answer.trouble:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(asdict(answer)))
        return answer


@functools.cache
def _worker_code():
    files = sorted(Path(worker.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()


def ask(db, questions, jobs):
    """The replies. Questions for one release and GPU go to one worker, which imports the engine once."""
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(CACHE / "bytecode"))
    groups, waiting, replies = {}, queue.SimpleQueue(), {}
    for question in sorted(questions, key=lambda each: (each.engine, sorted(each.env.items()))):
        groups.setdefault((question.engine, question.release, question.gpu), []).append(question)
    for group in [*groups.values(), *[None] * jobs]:
        waiting.put(group)
    for engine, release, _ in groups:  # set up here, and not by two threads at once
        interpreter(engine, release), release_folder(engine, release)

    def work():
        with Rehearser(db, on="cpu", blame=False) as rehearser:
            rehearser.cpu = RememberingCpu(db)
            while group := waiting.get():
                replies.update({each: _reply(rehearser, each) for each in group})
                print(f"{len(replies)} of {len(questions)} launches rehearsed", file=sys.stderr)

    with ThreadPoolExecutor(jobs) as pool:
        for job in [pool.submit(work) for _ in range(jobs)]:
            job.result()
    return replies


def _reply(rehearser, question):
    db, folder = rehearser.db, release_folder(question.engine, question.release)
    python = interpreter(question.engine, question.release)
    request = Request(gpu=question.gpu, python=python, engine_path=folder)
    source = sources.from_command(db, [question.engine, "serve", *question.argv], question.env)
    if question.parse is None:
        rehearser.blame = question.blame
        found = rehearser.rehearse(request, source)
    else:
        runtime, request = find_runtime(db, request, source.launches[0], False, print)
        asked = question_for(db, subject_of(db, request, source.launches[0], runtime))
        # `sglang serve` wants the model on the command line, and this entry point does not. vLLM ignores it.
        entry = ("python", "-m", "sglang.launch_server") if question.parse[0] == "--config" else asked.entry
        asked = replace(asked, entry=entry, args=question.parse, files=question.files, until="parse")
        found = outcome_of(db, db.index(Imitation)[question.engine], rehearser.cpu.ask(runtime, asked), {})
        if "parsed" in found.resolved:
            return Reply("starts", resolved=found.resolved["parsed"])
    stop = next((f"at {stage.name}: {stage.reason}" for stage in found.stages if stage.status != "pass"), "")
    place = "".join(
        f" ({frame.file}:{frame.line})" for frame in (found.error.frames[-1:] if found.error else ())
    )
    unknown = _unknown_variables(question, folder, rehearser.cpu.log)
    return Reply(
        found.verdict, stop + place, found.resolved, tuple(sorted(unknown)), getattr(found, "blamed", ())
    )


def _unknown_variables(question, folder, log):
    """vLLM names them. SGLang passes over them in silence, so look for the name in its source."""
    if question.engine == "vllm":
        return set(re.findall(r"Unknown vLLM environment variable detected: (\w+)", log))
    return {name for name in question.env if name.startswith(("SGLANG_", "SGL_"))} - _names_in(folder)


@functools.cache
def _names_in(folder):
    texts = (file.read_text(errors="replace") for file in folder.rglob("*.py"))
    return {name for text in texts for name in re.findall(r'\b(SGL\w+)(?: = |")', text)}
