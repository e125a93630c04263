"""Memory fit as it reaches `recommend` and `check`, on the launches whose outcome is known."""

import json

import pytest

from advisor import api

V41 = "deepseek-v4.1-flash"
RELEASES = ["0.31.0", "0.32.0", "0.35.0"]


def effects(result):
    return {finding.effect for finding in result.findings if finding.serious}


def value(advice, flag):
    return advice.args[advice.args.index(flag) + 1]


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(("gpu", "expected"), [("mi300x", {"no-fit"}), ("mi325x", set()), ("mi355x", set())])
def test_v41_at_tp2(gpu, expected, release):
    assert effects(api.recommend(V41, gpu=gpu, tp=2, engine="vllm", engine_version=release)) == expected


@pytest.mark.parametrize("release", RELEASES)
def test_v41_on_h100_takes_tp8_offload_and_a_cap_on_batched_tokens(release):
    advice = api.recommend(V41, gpu="h100", engine="vllm", engine_version=release)
    assert (advice.target.tp, effects(advice)) == (8, set())
    assert json.loads(value(advice, "--engram-config")) == {"cpu_offload": True}
    assert int(value(advice, "--max-num-batched-tokens")) <= 4096


@pytest.mark.parametrize("release", RELEASES)
def test_glm_53_on_8_h200_needs_a_context_cap(release):
    target = {"gpu": "h200", "engine": "vllm", "engine_version": release}
    advice = api.recommend("glm-5.3", **target)
    assert (advice.target.tp, effects(advice)) == (8, set())
    assert int(value(advice, "--max-model-len")) < 1 << 20
    launch = "vllm serve zai-org/GLM-5.3 -tp 8 --kv-cache-dtype fp8"
    assert effects(api.check(launch, **target)) == {"no-fit"}
    assert effects(api.check(f"{launch} --max-model-len 262144", **target)) == set()


@pytest.mark.parametrize(
    "launch",
    [
        "vllm serve {} -tp 4 --gpu-memory-utilization {}",
        "sglang serve {} --tp-size 4 --mem-fraction-static {}",
    ],
)
def test_check_takes_the_launchs_own_fraction(launch):
    verdicts = [api.check(launch.format("zai-org/GLM-5.3-Flash", share), gpu="h200") for share in (0.5, 0.85)]
    assert ["no-fit" in effects(verdict) for verdict in verdicts] == [True, False]


def test_a_containers_limit_counts_for_the_engram_tables(tmp_path):
    gpu = {"arch": "sm90", "product": "H100 SXM", "memory_mib": 81559}
    node = {"schema": 1, "gpus": [gpu] * 8, "host_memory_mib": 2 << 20, "host_memory_limit_mib": 64 << 10}
    (tmp_path / "node.json").write_text(json.dumps(node))
    verdict = api.check("vllm serve deepseek-ai/DeepSeek-V4.1-Flash -tp 8", node=tmp_path / "node.json")
    assert "host-memory-no-fit" in [finding.code for finding in verdict.findings]
