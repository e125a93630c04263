from advisor import api
from tests.support.advising import V41, effects

SCRIPT = f"""#!/bin/bash
# Ours, since October
export VLLM_ROCM_USE_AITER=1
export VLLM_ROCM_MONO_DECODE=1
vllm serve {V41} \\
    -tp 4 --port 8001 \\
    --attention-config '{{"use_trtllm_attention": false}}'  # keep this
"""


def fix(text, gpu="mi355x", version="0.35.0", **more):
    return api.check(text, gpu=gpu, engine_version=version, fix=True, **more)


def test_a_fix_keeps_the_rest_and_merges_into_json():
    verdict = fix(SCRIPT)
    assert not effects(verdict)
    assert {each.code for each in verdict.fixed} == {
        "mono-decode-renamed",
        "gluon-not-used",
        "mxfp4-indexer-not-used",
    }
    for kept in (
        "# Ours, since October",
        "-tp 4 --port 8001",
        "use_trtllm_attention",
        "# keep this",
        "--monokernel",
    ):
        assert kept in verdict.corrected
    assert verdict.corrected.count("--attention-config") == 1
    assert "VLLM_ROCM_MONO_DECODE" not in verdict.corrected


def test_a_renamed_switch_is_not_carried_to_where_it_would_stop_the_launch():
    verdict = fix(SCRIPT, "h200")
    assert not effects(verdict)
    assert "MONO" not in verdict.corrected.upper()


def test_a_repair_brings_what_it_needs():
    verdict = fix(f"VLLM_ROCM_MONO_DECODE=1 vllm serve {V41} -tp 4")
    assert not effects(verdict)
    assert verdict.launches[0].runs["mono_decode"] is True


def test_a_repair_that_would_not_fit_is_not_made():
    text = (
        f"VLLM_ROCM_USE_AITER=1 VLLM_ROCM_MONO_DECODE=1 vllm serve {V41} -tp 4 --gpu-memory-utilization 0.9"
    )
    verdict = fix(text, "mi300x")
    assert "--monokernel" not in verdict.corrected
    assert not any(each.serious for each in verdict.findings)


def test_sharing_is_switched_off_unless_it_is_allowed():
    text = "SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=4 sglang serve MiniMaxAI/MiniMax-M3 --tp 8 --page-size 128"
    assert fix(text, version="1.0.1").launches[0].runs["topk_frequency"] == 1
    allowed = fix(text, version="1.0.1", allow_lossy=True)
    assert (allowed.corrected, allowed.exit_status(strict=True, allow_lossy=True)) == (text, 0)


def test_what_no_setting_mends_stays_with_its_exit_status():
    verdict = fix("VLLM_ROCM_USE_AITER=1 vllm serve zai-org/GLM-5.3-Flash -tp 8", version="0.30.0")
    assert (verdict.fixed, verdict.exit_status()) == ((), 1)


def test_each_launch_of_a_file_is_fixed():
    line = f"vllm serve {V41} -tp 8 --max-num-batched-tokens 4096"
    verdict = fix(f"{line} --block-size 32 &\n{line} --load-format dummy\n", "h200")
    assert verdict.corrected == f"{line} &\n{line}\n"


def test_secrets_are_masked_in_the_corrected_text():
    verdict = fix(f"HF_TOKEN=hf_{'x' * 30} vllm serve {V41} -tp 4 --api-key opensesame123")
    assert verdict.masked
    assert "xxxx" not in repr(verdict)
    assert "opensesame" not in repr(verdict)


def test_a_line_that_two_launches_share_is_fixed_in_place():
    line = f"vllm serve {V41} -tp 8 --max-num-batched-tokens 4096"
    assert fix(f"export VLLM_ROCM_USE_AITER=1\n{line} &\n{line}\n", "h200").corrected == f"{line} &\n{line}\n"
