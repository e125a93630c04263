"""Answers the launch in `question.json` whenever a line comes on the pipe `questions` in its folder.

Imports cost far more than answers, so there are three generations of processes. The first imports torch and
the other libraries. It forks one that imports the engine for a GPU, and that one forks for each launch.
"""

import contextlib
import gc
import importlib
import json
import os
import sys
from collections.abc import Iterator
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from advisor.rehearse.cpu.worker import confinement, events
from advisor.rehearse.cpu.worker.events import Question
from advisor.rehearse.cpu.worker.forks import fork, wait_for
from advisor.rehearse.cpu.worker.stand_ins import patch, preload, returning


def main(channel: int) -> None:
    # Collecting is slow with this many modules, and copies the pages that the processes share.
    gc.set_threshold(5_000_000)
    patch(gc, collect=returning(0))
    events.open_channel(channel)
    confinement.leave_the_network()
    setup = json.load(sys.stdin)
    engine = importlib.import_module(f"{__package__}.for_{setup['engine']}")
    with events.reporting_errors():
        confinement.hide_real_gpus()
        engine.import_libraries(setup)
    importer: Connection | None = None
    for question in _questions():
        events.begin("import")
        if not (importer and _answered(importer, question)):
            importer, theirs = Pipe()
            fork(_answer_all, engine, setup, theirs, importer)
            theirs.close()
            importer = importer if _answered(importer, question) else None
        events.send(end=True)


def _questions() -> Iterator[Question]:
    with Path("questions").open() as pipe:
        for _ in pipe:
            yield json.loads(Path("question.json").read_text())


def _answered(importer: Connection, question: Question) -> bool:
    try:
        importer.send(question)
        return bool(importer.recv())
    except (EOFError, OSError):  # it ended, because the engine has to be imported afresh
        os.wait()
        return False


def _answer_all(engine: Any, setup: Question, questions: Connection, other_end: Connection) -> None:
    """Answer until a question differs from the first in something that the engine read on import."""
    other_end.close()
    first = question = questions.recv()
    base = dict(os.environ)
    read: set[str] = set()
    sys.path.insert(0, first["source"])
    imported = Path("imported").absolute()
    confinement.confine()
    with events.reporting_errors(), _variables(first, base, read):
        engine.import_engine(setup, first["gpu"])
    while _alike(question, first, read):
        wait_for(fork(_answer, engine, question, imported))
        questions.send(True)
        question = questions.recv()
        if _alike(question, first, read):
            with _variables(first, base, read), contextlib.suppress(OSError):
                preload(*imported.read_text().split())  # the next launch will probably need them too


def _alike(question: Question, first: Question, variables: set[str]) -> bool:
    same_engine = (question["source"], question["gpu"]) == (first["source"], first["gpu"])
    return same_engine and all(question["env"].get(name) == first["env"].get(name) for name in variables)


@contextlib.contextmanager
def _variables(question: Question, base: dict[str, str], read: set[str]) -> Iterator[None]:
    """Set the launch's variables for a while, and note the name of every variable that is looked up."""
    usual: Any = type(os.environ)

    class Watched(usual):  # type: ignore[misc]
        def __getitem__(self, name: str) -> Any:
            read.add(name)
            return super().__getitem__(name)

    os.environ.update(question["env"])
    os.environ.__class__ = Watched
    try:
        yield
    finally:
        os.environ.__class__ = usual
        for name in question["env"].keys() - read:
            os.environ.pop(name, None)
            os.environ.update({name: base[name]} if name in base else {})


def _answer(engine: Any, question: Question, imported: Path) -> None:
    imported.write_text("")
    os.chdir(question["folder"])
    os.environ.update(question["env"])
    events.note_imports(imported)
    events.stop_after(question["until"])
    with events.reporting_errors():
        events.begin("parse")
        engine.start(question)
