"""What the driver makes of recorded logs, which a real subprocess prints."""

import shlex

import pytest

from advisor import api
from advisor.render.console import Page
from advisor.render.rehearsal_gpu import print_measured
from advisor.render.shell import assignments
from tests.rehearse.gpu.stage import V41, VERSIONS, Stage, log

V32 = "vllm serve deepseek-ai/DeepSeek-V3.2 -tp 8"


@pytest.mark.parametrize(
    ("name", "command", "stage", "words"),
    [
        ("v41-block-128", f"{V41} --block-size 128", "cache", "94.46 GiB KV cache is needed"),
        ("v41-block-32", f"{V41} --block-size 32", "cache", "No common block size for 32"),
        ("v41-mtp", V41.replace("dspark", "mtp"), "config", "no classic-MTP draft"),
        ("v32-block-32", f"{V32} --block-size 32", "model", "No valid attention backend"),
        ("v32-dspark", f"{V32} --spec-method dspark --spec-tokens 3", "model", "mask_token_id"),
    ],
)
def test_a_recorded_refusal_is_quoted_at_its_stage(db, tmp_path, name, command, stage, words):
    outcome = Stage(db, tmp_path).rehearse(command, log=log(f"vllm-{name}"), exit=1)
    assert [each.name for each in outcome.stages if each.status == "fail"] == [stage]
    assert words in outcome.error.message


def test_a_shortage_is_not_a_refusal_on_a_smaller_gpu_than_the_launchs(db, tmp_path):
    stage = Stage(db, tmp_path, gpu="h100")
    stage.gpu = "h200"
    assert stage.rehearse(V41, log=log("vllm-v41-block-128"), exit=1).verdict == "inconclusive"


def test_memory_stands_beside_the_estimate(db, tmp_path, capsys):
    outcome = Stage(db, tmp_path).rehearse(V41, log=log("vllm-v41-serves"))
    memory = outcome.measured["memory"]
    assert memory["pool_gib"]["measured"] == 92.03  # and not the 103.37 GiB that were "available"
    low, high = memory["cache_bytes_per_token"]["estimated"]
    assert low < memory["cache_bytes_per_token"]["measured"] == 1467 < high
    low, high = memory["overhead_gib"]["estimated"]
    assert low < memory["overhead_gib"]["measured"] == 26.11 < high
    print_measured(Page(), outcome.measured)
    assert "33.1 (projected)" in capsys.readouterr().out


def test_a_miniature_that_starts_does_not_vouch_for_weights_that_leave_no_room(db, tmp_path):
    outcome = Stage(db, tmp_path).rehearse(V41, log=log("vllm-v41-serves").replace("92.03", "50.00"))
    assert outcome.verdict == "inconclusive"
    assert "rehearsal-no-room" in [each.code for each in outcome.findings]


def test_the_engines_decisions_are_read(db, tmp_path):
    command = (
        "vllm serve MiniMaxAI/MiniMax-M3 -tp 8 --block-size 128 --kv-cache-dtype fp8 --max-model-len 524288"
    )
    outcome = Stage(db, tmp_path).rehearse(command, log=log("vllm-m3-serves"))
    assert (outcome.verdict, outcome.resolved["sparse_mla_kernel"]) == ("starts", "triton")


def test_the_backend_is_read_from_vllms_table(db, tmp_path):
    command = f"{V32} --spec-method mtp --spec-tokens 3"
    outcome = Stage(db, tmp_path).rehearse(command, log=log("vllm-v32-serves"))
    assert outcome.verdict == "starts"
    assert outcome.resolved == {
        "attention_backend": "FLASH_ATTN_MLA_SPARSE",
        "sparse_mla_kernel": "flash-attn",
        "indexer_dtype": "fp8",
    }
    token = outcome.measured["memory"]["cache_bytes_per_token"]
    assert token["estimated"][0] <= token["measured"] == 10273 <= token["estimated"][1]


@pytest.mark.parametrize(
    ("name", "model", "pool", "token"),
    [("v41", "deepseek-v4.1-flash", 89.13, 1146), ("glm", "glm-5.2", 115.52, 5914)],
)
def test_sglangs_memory_stands_beside_the_estimate(db, tmp_path, monkeypatch, name, model, pool, token):
    monkeypatch.setitem(VERSIONS, "sglang", "0.5.23")
    advice = api.recommend(model, gpu="h200", engine="sglang", engine_version="0.5.23")
    command = shlex.join([*assignments(advice.env), *advice.command])
    outcome = Stage(db, tmp_path).rehearse(command, log=log(f"sglang-{name}-serves"))
    memory = outcome.measured["memory"]
    assert outcome.verdict == "starts"  # V4.1's log has a traceback that the server survives
    assert (memory["pool_gib"]["measured"], memory["cache_bytes_per_token"]["measured"]) == (pool, token)
    for figure in (memory["cache_bytes_per_token"], memory["overhead_gib"]):
        assert figure["estimated"][0] < figure["measured"] < figure["estimated"][1]


def test_a_pool_that_the_launch_caps_gives_no_overhead(db, tmp_path):
    command = "sglang serve zai-org/GLM-5.2-FP8 --tp 8 --max-total-tokens 262144"
    memory = Stage(db, tmp_path).rehearse(command, log=log("sglang-glm-serves")).measured["memory"]
    assert "pool_gib" in memory and "overhead_gib" not in memory


def test_sglang_is_driven_alike(db, tmp_path):
    stage = Stage(db, tmp_path, gpus=8)
    command = "python -m sglang.launch_server --model-path deepseek-ai/DeepSeek-V3.2 --tp 8"
    command += " --host 0.0.0.0 --api-key k3y"
    outcome = stage.rehearse(command, log=log("sglang-serves"))
    assert outcome.verdict == "starts"
    assert outcome.measured["memory"]["weights_gib"]["measured"] == 11
    start, _, long, *_ = stage.events
    assert start["args"][2:6] == ["--tp", "8", "--host", "127.0.0.1"] and "k3y" not in start["args"]
    assert start["config"]["num_attention_heads"] == 128
    assert 2048 < long["tokens"] < 4096


@pytest.mark.parametrize(("gpus", "batches"), [(4, [8, 16]), (1, [8, 48])])
def test_mono_decode_is_loaded_on_both_sides_of_its_limit_or_said_not_to_run(db, tmp_path, gpus, batches):
    stage = Stage(db, tmp_path, gpu="mi355x", gpus=gpus)
    ready = "Application startup complete"
    outcome = stage.rehearse(f"VLLM_ROCM_USE_AITER=1 {V41} --monokernel --moe-backend aiter", log=ready)
    assert [each["requests"] for each in stage.events[3:]] == batches
    assert ("--monokernel" in stage.events[0]["args"]) is (gpus == 4)
    assert outcome.stages[-1].name == "mono-decode"
    assert ("not exercised" in outcome.stages[-1].reason) is (gpus == 1)
