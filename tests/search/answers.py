"""What the engines made of the launches, kept on disk so that rules can be scored again without asking."""

import contextlib
import json
import os
import tempfile
from dataclasses import asdict, replace
from pathlib import Path

from advisor.checkpoints.identify import identify
from advisor.rehearse.errors import in_words
from advisor.rehearse.run import Rehearser
from advisor.rehearse.subject import Options
from tests.conformance.environments import interpreter, release_folder
from tests.search.launches import BLOCK, Launch, block


def answers_file(folder, engine, seed):
    return folder / f"{engine}-{seed}.jsonl"


def read_answers(folder, engine, seed):
    file = answers_file(folder, engine, seed)
    answers = map(json.loads, file.read_text().splitlines() if file.is_file() else ())
    return [answer | {"launch": Launch(**answer["launch"])} for answer in answers]


def ask_all(db, folder, engines, seed, count, final):
    """Goes on from the answers on disk. The engines take turns, so a run that is stopped is a fair sample."""
    folder.mkdir(parents=True, exist_ok=True)
    done = {engine: len(read_answers(folder, engine, seed)) for engine in engines}
    with asking(db) as ask:
        for first in range(0, count, BLOCK):
            for engine in (each for each in engines if done[each] < first + BLOCK):
                for number, launch in enumerate(block(db, engine, seed, first // BLOCK, final), first):
                    if done[engine] <= number < count:
                        line = json.dumps(ask(launch))
                        with answers_file(folder, engine, seed).open("a") as file:
                            print(line, file=file)


@contextlib.contextmanager
def asking(db):
    """A function from a launch to its answer. It works in a folder that holds the launch's draft model."""

    def ask(launch):
        _write_draft(db, launch.model)
        python = interpreter(launch.engine, launch.release)
        source = release_folder(launch.engine, launch.release)
        request = replace(launch.request(), python=python, engine_path=source)
        rehearsal = rehearser.rehearse(request, launch.source(db))
        stopped = next((each for each in rehearsal.stages if each.status != "pass"), None)
        error = rehearsal.error
        return {
            "launch": asdict(launch),
            "verdict": rehearsal.verdict,
            "stage": stopped and stopped.name,
            "said": in_words(error) if error else stopped and stopped.reason,
            "error": error and asdict(error),
            "log": rehearser.cpu.log if rehearsal.verdict != "starts" else "",
            "seconds": rehearsal.seconds,
        }

    start = Path.cwd()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Rehearser(db, "cpu", blame=False, options=Options(timeout=900)) as rehearser,
    ):
        os.chdir(scratch)
        try:
            yield ask
        finally:
            os.chdir(start)


def _write_draft(db, model):
    """A synthetic EAGLE3 draft of the model's width."""
    geometry = identify(db, model).geometry
    config = {
        "architectures": ["LlamaForCausalLMEagle3"],
        "model_type": "llama",
        "num_hidden_layers": 1,
        "hidden_size": geometry.hidden_size,
        "intermediate_size": 16384,
        "num_attention_heads": 64,
        "num_key_value_heads": 8,
        "head_dim": 128,
        "vocab_size": geometry.vocab_size,
        "draft_vocab_size": 32000,
        "max_position_embeddings": 131072,
        "torch_dtype": "bfloat16",
    }
    Path("drafts/eagle3").mkdir(parents=True, exist_ok=True)
    Path("drafts/eagle3/config.json").write_text(json.dumps(config))
