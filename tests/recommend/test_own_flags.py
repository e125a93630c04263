"""The user's own flags after --, and those of a launch that --from moves."""

import json

import pytest

from advisor import api
from tests.support.advising import V41, effects, flag, recommend, script_of
from tests.support.commands import advisor

OLD = f"""#!/bin/bash
export NCCL_DEBUG=INFO VLLM_USE_DEEP_GEMM=1
vllm serve {V41} -tp 4 --served-model-name chat --api-key hunter2hunter2 --no-enable-prefix-caching \\
  --attention-backend FLASHMLA_SPARSE_DSV41 --max-model-len 131072 --gpu-memory-utilization 0.88 \\
  --speculative-config '{{"method":"dspark","num_speculative_tokens":3}}'
"""


def test_they_are_kept_and_the_plan_is_made_around_them():
    words = [
        "NCCL_DEBUG=INFO",
        "--served-model-name",
        "a",
        "b",
        "-tp",
        "4",
        "--speculative-config.draft_sample_method=greedy",
    ]
    advice = recommend(flags=words)
    assert advice.env["NCCL_DEBUG"] == "INFO" and advice.args[-3:] == ("--served-model-name", "a", "b")
    assert advice.deployment.gpus_used == 4 and advice.args.count("--speculative-config") == 1
    assert flag(advice, "--speculative-config").keys() == {
        "method",
        "num_speculative_tokens",
        "draft_sample_method",
    }
    assert effects(api.check(script_of(advice), gpu="mi355x", engine_version="0.35.0")) == {}


def test_they_beat_a_preset_and_a_decision():
    advice = recommend(flags=["--gpu-memory-utilization", "0.8", "--no-monokernel"], concurrency=4)
    assert flag(advice, "--gpu-memory-utilization") == "0.8" and "--monokernel" not in advice.args
    assert (advice.decisions["mono_decode"].value, advice.decisions["mono_decode"].reason) == (
        False,
        "Your own flags set this.",
    )


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["--served-modle-name", "a"], "flag-unknown"),
        (["--max-model-len", "4000000"], "context-beyond-model"),
        (["--max-num-seqs", "4"], "requests-queue"),
        (["--gpu-memory-utilization", "0.05"], "memory-no-fit"),
    ],
)
def test_they_are_judged(words, code):
    assert code in effects(recommend(flags=words, concurrency=64))


def test_on_the_command_line_they_follow_two_dashes_and_a_key_is_not_printed():
    target = ("recommend", "--model", V41, "--gpu", "mi355x", "--json")
    done = advisor(*target, "--", "--api-key", "hunter2hunter2", "--seed", "1")
    assert json.loads(done.stdout)["command"][-2:] == ["--seed", "1"] and "hunter2" not in done.stdout
    assert advisor(*target, "stray").returncode == 2


def moved(tmp_path, text=OLD, **target):
    (tmp_path / "old.sh").write_text(text)
    advice = api.recommend(None, from_file=tmp_path / "old.sh", **target)
    assert "hunter2" not in repr(advice.ported) + repr(advice.command)
    assert not [each.code for each in advice.findings if each.serious]
    return advice, {each.was.split()[0].split("=")[0]: each.status for each in advice.ported}


def test_a_launch_moves_to_another_gpu(tmp_path):
    advice, fates = moved(tmp_path, gpu="mi355x", engine_version="0.35.0")
    assert {name for name, fate in fates.items() if fate != "kept"} == {
        "--api-key",
        "--attention-backend",
        "VLLM_USE_DEEP_GEMM",
    }
    assert (advice.target.tp, advice.target.draft_tokens, flag(advice, "--gpu-memory-utilization")) == (
        4,
        3,
        "0.88",
    )
    assert advice.decisions["sparse_mla_kernel"].value == "gluon" and advice.env["NCCL_DEBUG"] == "INFO"


def test_a_launch_moves_to_another_engine(tmp_path):
    advice, fates = moved(tmp_path, gpu="mi355x", engine="sglang", engine_version="1.0.1")
    assert (flag(advice, "--context-length"), flag(advice, "--speculative-dspark-block-size")) == (
        "131072",
        "3",
    )
    assert "--disable-radix-cache" in advice.args and flag(advice, "--served-model-name") == "chat"
    assert (fates["--max-model-len"], fates["--gpu-memory-utilization"]) == ("translated", "dropped")


def test_dp_attention_is_the_same_layout_in_both_engines(tmp_path):
    text = "sglang serve deepseek-ai/DeepSeek-V4-Flash --tp 8 --dp 8 --enable-dp-attention\n"
    newer, _ = moved(tmp_path, text, gpu="h200", engine_version="1.0.1")
    other, _ = moved(tmp_path, text, gpu="h200", engine="vllm")
    assert (flag(newer, "--attn-dp-size"), flag(other, "--data-parallel-size"), other.target.tp) == (
        "8",
        "8",
        1,
    )


def test_a_layout_that_does_not_fit_is_planned_anew(tmp_path):
    advice, fates = moved(tmp_path, f"vllm serve {V41} -tp 2 --port 9000\n", gpu="h100")
    assert advice.target.tp > 2 and fates == {"--tensor-parallel-size": "dropped", "--port": "kept"}


def test_a_file_with_several_launches_is_refused(tmp_path):
    with pytest.raises(api.InputError, match="lines 1, 2"):
        moved(tmp_path, f"vllm serve {V41} -tp 2\nvllm serve {V41} -tp 4\n", gpu="h200")


def test_a_flag_whose_words_the_rules_read_keeps_them_apart():
    advice = recommend(flags=["--cudagraph-capture-sizes", "8", "16"])
    assert advice.args[-3:] == ("--cudagraph-capture-sizes", "8", "16")
