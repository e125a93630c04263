"""What a built model shows of the decisions that vLLM took."""

from collections.abc import Sequence
from typing import Any

GLUON_SWITCHES = ("use_aiter_sparse_mla", "_use_aiter_sparse_mla", "_use_aiter_sparse_mla_decode")
# The last is only the accepted plan: its kernels are built once the weights are loaded.
MONO_PARTS = ("mono", "_mono", "specialized_decode_config")


def decisions(config: Any, model: Any) -> dict[str, Any]:
    modules = list(model.modules())
    parts = [*modules, *(module.impl for module in modules if getattr(module, "impl", None) is not None)]
    kinds = {type(part).__name__ for part in parts}
    backends = {
        part.get_attn_backend().get_name() for part in modules if hasattr(type(part), "get_attn_backend")
    }
    switches = {"gluon": GLUON_SWITCHES, "aiter-paged": ("use_aiter_sparse_pa",)}
    fp4 = _values(parts, "use_fp4_kv", "use_fp4_cache")
    indexers = sorted(set(_values(parts, "indexer_kv_dtype")))
    return {
        "attention": [
            *(name for name, attributes in switches.items() if any(_values(parts, *attributes))),
            *sorted(kind for kind in kinds if "Attention" in kind or "Impl" in kind),
            *sorted(backends),
        ],
        "attention_backends": sorted(backends),
        "block_size": config.cache_config.block_size,
        "kv_cache_dtype": config.cache_config.cache_dtype,
        "indexer_dtype": indexers[0]
        if len(indexers) == 1
        else ("mxfp4" if any(fp4) else "fp8")
        if fp4
        else None,
        "sparse_logits": bool(getattr(config.attention_config, "indexer_sparse_logits", None)),
        "mono_decode": any(value is not None for value in _values(modules, *MONO_PARTS)),
        "topk_reuse": any(map(_reuses_topk, modules)),
        "context": config.model_config.max_model_len,
    }


def _values(parts: Sequence[Any], *names: str) -> list[Any]:
    """What the parts hold under these names; torch keeps a part that is a module apart."""
    holdings = ({**vars(part), **vars(part).get("_modules", {})} for part in parts)
    return [held[name] for held in holdings for name in names if name in held]


def _reuses_topk(module: Any) -> bool:
    is_attention = hasattr(module, "o_proj") or hasattr(module, "wo_b")
    if not is_attention or "Wrapper" in type(module).__name__:
        return False
    is_sparse = getattr(getattr(module, "impl", None), "is_sparse", False)
    return bool(
        getattr(getattr(module, "mla_attn", module), "skip_topk", False)
        or getattr(module, "skip_topk", False)
        or getattr(module, "skip_index_topk", False)
        or (is_sparse and getattr(module, "indexer", False) is None)
    )
