"""Rehearsals on a CPU, with a worker kept warm for each engine.

The engine's own `serve` command is called, and taken over only where it would start another process, so a
release that advisor has never seen usually works. Memory is not profiled: the engine gets the hopeful end
of our estimate, so a refusal for memory is likely to hold.
"""

from dataclasses import replace
from pathlib import Path

from advisor.catalog.notices import say
from advisor.catalog.rehearsals import Imitation, Omission
from advisor.catalog.store import Catalog
from advisor.rehearse import parts
from advisor.rehearse.cpu.asking import Answer, Worker
from advisor.rehearse.cpu.outcome import outcome_of
from advisor.rehearse.cpu.question import Question, question_for
from advisor.rehearse.results import Change, Outcome
from advisor.rehearse.subject import Runtime, Subject


class Cpu:
    """The first launch pays for importing the engine, and later ones for the same GPU do not."""

    def __init__(self, db: Catalog, timeout_s: float | None = None) -> None:
        self.db, self.timeout_s = db, timeout_s
        self.log = ""  # what the engine printed for the last launch; it may hold secrets
        self._workers: dict[tuple[Path, str], Worker] = {}

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[1].close()

    def rehearse(self, subject: Subject, until: str | None = None) -> Outcome:
        """`until` is the last stage to run."""
        db = self.db
        kept, omitted = parts.omit(subject.parts, (each for each in db.all(Omission) if each.only_on_cpu))
        question = replace(question_for(db, replace(subject, **parts.joined(kept))), until=until)
        answer = self.ask(subject.runtime, question)
        self.log = answer.log
        outcome = outcome_of(db, db.index(Imitation)[subject.runtime.engine], answer, subject.facts)
        always = (
            Change(
                "GPU", say(db, "changed-gpu", {"count": question.gpu["count"], "gpu": question.gpu["name"]})
            ),
            Change("weights", say(db, "changed-weights")),
        )
        return replace(outcome, changed=(*always, *outcome.changed, *omitted))

    def ask(self, runtime: Runtime, question: Question) -> Answer:
        key = runtime.python, runtime.engine
        if key not in self._workers:
            self._workers[key] = Worker(runtime.python, self.db.index(Imitation)[runtime.engine])
        return self._workers[key].ask(question, self.timeout_s)
