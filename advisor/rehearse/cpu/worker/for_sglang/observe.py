"""What a scheduler that has started shows of the decisions that SGLang took."""

from collections.abc import Mapping
from typing import Any


def decisions(scheduler: Any, resolved: Mapping[str, Any]) -> dict[str, Any]:
    import torch

    runner, backend = scheduler.tp_worker.model_runner, resolved["attention_backend"]
    kernel = indexer = None
    if backend == "dsa":
        kernel = resolved.get("dsa_decode_backend")
    elif backend == "dsv4":
        kernel = _rocm_kernel() if torch.version.hip else resolved.get("dsv4_attn_backend")
        if pools := getattr(runner.token_to_kv_pool, "index_pools", {}).values():
            indexer = "mxfp4" if any(pool.use_fp4_indexer for pool in pools) else "fp8"
    return {
        "attention": [kernel] if kernel and kernel != "auto" else [],
        "attention_backends": [type(runner.attn_backend).__name__],
        "block_size": resolved["page_size"],
        "kv_cache_dtype": resolved["kv_cache_dtype"],
        "indexer_dtype": indexer,
        "context": scheduler.model_config.context_len,
        "cache_pool": type(runner.token_to_kv_pool).__name__,
        "max_requests": scheduler.max_running_requests,
    }


def _rocm_kernel() -> Any:
    from sglang.srt.environ import envs
    from sglang.srt.layers.attention import hip_flash_mla

    return getattr(hip_flash_mla, "resolve_hip_flashmla_backend", envs.SGLANG_HACK_FLASHMLA_BACKEND.get)()
