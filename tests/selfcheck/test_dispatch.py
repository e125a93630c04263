"""A launch is checked on the kernels that its engine dispatches to, or the result names the gap."""

import pytest

from tests.selfcheck.targets import GLM_FLASH, M3, MI355X, V4, V32, V41
from tests.selfcheck.test_plan import jobs_for


@pytest.mark.parametrize(
    ("engine", "gpu", "model", "check", "function"),
    [
        ("sglang", "mi300x", V4, "attention-decode", "sparse_attn_v4_paged_decode"),
        ("sglang", "mi355x", V4, "attention-prefill", "sparse_attn_v4_paged_prefill"),
        ("sglang", "mi355x", V41, "attention-prefill", "opus_sparse_prefill"),
        ("sglang", "mi300x", "glm-5.3", "top-k", "fast_topk_transform_fused"),
        ("sglang", "mi355x", M3, "attention-prefill", "gluon_sparse_prefill"),
        ("sglang", "mi300x", "mistral-large-4", "attention-decode", "triton_sparse_mla_decode_splitk"),
        ("sglang", "h200", "hy4-preview", "attention-decode", "flash_mla_sparse_fwd"),
        ("vllm", "mi355x", V32, "top-k", "indexer_top_k_decode"),
        ("vllm", "mi355x", V41, "top-k", "rocm_paged_mxfp4_indexer._topk"),
        ("vllm", "mi300x", V32, "attention-prefill", "rocm_sparse_attn_prefill"),
        ("vllm", "mi300x", "glm-5.3", "attention-prefill", "mla_decode_fwd"),  # its cache is FP8
        ("vllm", "mi300x", GLM_FLASH, "attention-decode", "rocm_sparse_attn_decode_bf16"),
    ],
)
def test_the_engines_choice_is_run(db, engine, gpu, model, check, function):
    assert jobs_for(db, model, gpu=gpu, engine=engine)[check].function.endswith(function)


def test_a_step_is_added_where_the_engine_changes_kernel(db):
    assert 128 in jobs_for(db, gpu="mi355x", engine="vllm")["top-k"].shape.decode_rows


@pytest.mark.parametrize(
    ("engine", "gpu", "model", "check", "words"),
    [
        ("vllm", "h200", "qwen3.8-flash-next", "block-selection", "Qwen's groups of 4 keys"),
        ("sglang", "mi355x", "qwen3.8-flash-next", "attention-decode", "Qwen's sparse attention"),
        ("vllm", "mi300x", "hy4-preview", "attention-decode", "log-sum-exp"),
    ],
)
def test_a_kernel_without_an_adapter_is_named(db, engine, gpu, model, check, words):
    assert words in jobs_for(db, model, gpu=gpu, engine=engine)[check].obstacle


def test_a_check_that_runs_names_what_it_leaves_out(db):
    job = jobs_for(db, "hy4-preview", gpu="mi355x", engine="vllm")["attention-decode"]
    assert "run without them" in job.kernels[0].leaves_out


def test_the_amd_kernels_package_is_not_passed_on_other_kernels(db):
    jobs = {job.name: job for job in MI355X.jobs(db, amd_kernels=True, sparse_mla_kernel="amd-kernels")}
    assert "sparse_mla_decode" in jobs["attention-decode"].obstacle
    assert "falls back to" in jobs["indexer-decode"].kernels[0].leaves_out
