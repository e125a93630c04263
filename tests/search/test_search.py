from dataclasses import replace

import pytest

from tests.search import scores
from tests.search.launches import BLOCK, TABLE, Launch, block, held_out, merged

PLAIN = Launch(
    "vllm", "0.35.0", "H200", "zai-org/GLM-5.3", ["lora"], {}, ["-tp", "8", "--max-model-len", "32768"]
)


def answer(verdict, *args, function=None):
    frames = [
        {"file": "vllm/config/lora.py", "function": function},
        {"file": "torch/nn.py", "function": "call"},
    ]
    error = {"kind": "ValueError", "frames": frames} if function else None
    return {
        "launch": replace(PLAIN, args=[*PLAIN.args, *args]),
        "verdict": verdict,
        "said": "",
        "error": error,
    }


@pytest.mark.parametrize("engine", TABLE["features"])
def test_a_seed_repeats_and_only_a_final_run_draws_the_held_out_features(db, engine):
    def drawn(final):
        return {name for n in range(3) for each in block(db, engine, 1, n, final) for name in each.features}

    assert block(db, engine, 1, 0, False) == block(db, engine, 1, 0, False) != block(db, engine, 2, 0, False)
    assert len(block(db, engine, 1, 0, False)) == BLOCK
    assert len(held_out(engine)) == len(TABLE["features"][engine]) // 5
    assert not drawn(final=False) & held_out(engine)
    assert drawn(final=True) & held_out(engine)


def test_a_later_feature_replaces_a_flag():
    parts = [["A=1", "--tp-size", "8", "--enable-lora"], ["--tp-size", "4", "--chunked-prefill-size", "-1"]]
    assert merged(parts) == ({"A": "1"}, ["--tp-size", "4", "--enable-lora", "--chunked-prefill-size", "-1"])


def test_answers_are_scored_against_check_and_misses_are_grouped_by_place(db):
    answers = [
        answer("starts"),
        answer("starts", "--enable-eplb"),
        answer("starts", "-pp", "0"),
        answer("refused", "--enable-eplb", function="validate"),
        answer("refused", function="verify"),
        answer("refused", "--enable-lora", function="verify"),
        answer("inconclusive", "--enable-eplb"),
    ]
    judged = list(scores.judged(db, answers))
    outcomes = [scores.outcome(db, each) for each in judged]
    assert outcomes == ["passed", "false", "later", "caught", "missed", "missed", "inconclusive"]
    assert scores.groups(db, judged, "missed") == [("vllm/config/lora.py in verify", judged[4:6])]
    assert "| 3 | 1 (33.3%) | 3 | 1 (33.3%) | 1 | 1 |" in scores.table(db, judged)
