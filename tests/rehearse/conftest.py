"""A rehearsal whose worker is replaced by a function, so that no engine is needed."""

import itertools

import pytest

from advisor.rehearse import run
from advisor.rehearse.cpu.asking import Answer
from advisor.rehearse.cpu.run import Cpu
from advisor.rehearse.subject import Runtime

STAGES = ("import", "parse", "config", "model", "cache", "scheduler")
SEEN = {"attention": ["FLASHMLA_SPARSE"], "block_size": 64, "kv_cache_dtype": "fp8_ds_mla"}


class SyntheticEngine:
    """Sends the events of a start-up. `refuses(question)` may give the fields of an error."""

    def __init__(self):
        self.questions, self.seen, self.refuses = [], SEEN, lambda question: None

    def ask(self, question):
        self.questions.append(question)
        error = self.refuses(question)
        last = error.pop("at", "config") if error else question.until or STAGES[-1]
        events = [{"stage": name} for name in STAGES[: STAGES.index(last) + 1]]
        usual = {
            "error": "ValueError",
            "message": "no",
            "frames": [("/site-packages/vllm/config.py", 7, "verify", "raise ValueError(")],
            **dict.fromkeys(("refusal", "missing", "stand_in"), False),
        }
        events += [usual | error] if error is not None else [{"seen": self.seen}, {"finished": True}]
        clock = itertools.count()
        return Answer(tuple({**event, "time": next(clock)} for event in (*events, {"end": True})), "")


@pytest.fixture
def engine(monkeypatch, tmp_path):
    synthetic = SyntheticEngine()
    runtime = Runtime("vllm", "0.35.0", tmp_path / "python", tmp_path)
    monkeypatch.setattr(run, "find_runtime", lambda db, request, *rest: (runtime, request))
    monkeypatch.setattr(Cpu, "ask", lambda self, runtime, question: synthetic.ask(question))
    return synthetic
