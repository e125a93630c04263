"""The engine, the model and the launch that a log shows. Every log is synthetic."""

import pytest

from advisor import api
from advisor.check.logged import with_launch_judged
from advisor.launch.logged import read_logged_launch
from advisor.target.request import Request
from tests.support.logs import GENERIC, READY, info

V41, GLM = "deepseek-ai/DeepSeek-V4.1-Flash", "zai-org/GLM-5.3"
OUT_OF_MEMORY = "torch.OutOfMemoryError: CUDA out of memory.\n"


def vllm(model, more=""):
    return info("vLLM server version 0.35.0") + info(f"non-default args: {{'model_tag': '{model}', {more}}}")


def sglang(model, more=""):
    return f"[2026-12-01 10:41:07] server_args={{'model_path': '{model}', {more}}}\n"


@pytest.mark.parametrize(
    ("start", "present", "absent"),
    [
        (vllm(V41), ["Engram", "--gpu-memory-utilization"], ["--mem-fraction-static"]),
        (vllm(GLM), ["--gpu-memory-utilization"], ["Engram", "SGLang"]),
        (sglang("Qwen/Qwen3-32B"), ["--mem-fraction-static"], ["Engram", "vLLM"]),
        ('  File "/lib/sglang/srt/layers/linear.py", line 1, in forward\n', ["SGLang"], ["vLLM"]),
        ("", ["SGLang", "vLLM", "Engram"], []),
    ],
)
def test_a_fix_for_another_engine_or_model_is_left_out(read, start, present, absent):
    fix = read(start + OUT_OF_MEMORY).matches[0].finding.fix
    assert [word for word in present + absent if word in fix] == present


def test_another_engines_signature_does_not_match(read):
    assert not read(sglang(GLM) + "ValueError: 7 must be divisible by tensor parallel size\n").matches


def test_objects_in_the_arguments_are_read_and_defaults_dropped(db):
    line = vllm(
        V41,
        "'tensor_parallel_size': 4, 'api_key': ['k'], 'max_model_len': -1, 'tool': <function f at 0x7f>, "
        "'compilation_config': {'cudagraph_mode': <CUDAGraphMode.FULL: 2>, 'backend': None}, "
        "'attention_config': AttentionConfig(backend=None, indexer_kv_dtype='mxfp4', use_non_causal=False)",
    )
    assert read_logged_launch(db, line).words(db)[2:] == [
        *("--model", V41, "--tensor-parallel-size", "4", "--max-model-len", "-1"),
        *("--compilation-config", '{"cudagraph_mode": "FULL"}'),
        *("--attention-config", '{"indexer_kv_dtype": "mxfp4"}'),
    ]


@pytest.mark.parametrize("rest", ["{'model': 'm', 'tensor_par", "{" * 5000, "__import__('os').abort()"])
def test_a_damaged_line_gives_no_launch(db, rest):
    assert read_logged_launch(db, f"non-default args: {rest}") is None


def judged(db, diagnosis, **options):
    return {each.code: each.effect for each in with_launch_judged(db, diagnosis, Request(**options)).judged}


def test_the_launch_explains_wrong_answers(db, read):
    for start in (vllm, sglang):
        found = read(start(GLM, "'load_format': 'dummy'") + READY)
        assert judged(db, found)["dummy-weights"] == "wrong-output"


def test_a_failure_that_depends_on_the_gpu_is_certain_only_with_it(db, read):
    log = vllm(V41, "'tensor_parallel_size': 4, 'attention_config': {'indexer_kv_dtype': 'mxfp4'}")
    assert judged(db, read(log + GENERIC))["mxfp4-indexer-gpu"] == "note"
    assert judged(db, read(log + GENERIC), gpu="h200")["mxfp4-indexer-gpu"] == "fails"
    assert "mxfp4-indexer-gpu" not in judged(db, read(log + READY), gpu="h200")


def test_check_reads_a_log(tmp_path):
    (log := tmp_path / "server.log").write_text(vllm(V41, "'tensor_parallel_size': 3"))
    verdict = api.check(log, gpu="h200")
    assert (verdict.launches[0].engine_version, verdict.launches[0].line) == ("0.35.0", 2)
    assert "heads-not-divisible" in [each.code for each in verdict.findings]
