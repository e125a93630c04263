"""The model, geometry, formats and draft head that a config.json describes."""

from pathlib import Path
from typing import Any

import pydantic

from advisor.catalog.models import Checkpoint, DraftMethod, Geometry, Model, Quantization
from advisor.catalog.store import Catalog, describe
from advisor.errors import InputError

Config = dict[str, Any]

# Geometry that config.json states outright, under any of these keys.
KEYS = {
    "layers": ("num_hidden_layers",),
    "hidden_size": ("hidden_size",),
    "vocab_size": ("vocab_size",),
    "heads": ("num_attention_heads",),
    "kv_heads": ("num_key_value_heads",),
    "head_dim": ("head_dim",),
    "rope_dim": ("qk_rope_head_dim", "rotary_dim"),
    "index_heads": ("index_n_heads", "sparse_num_index_heads"),
    "index_dim": ("index_head_dim", "sparse_index_dim"),
    "topk": ("index_topk",),
    "topk_block": ("sparse_block_size",),
    "topk_frequency": ("index_topk_freq",),
    "sliding_window": ("sliding_window",),
    "dense_layers": ("first_k_dense_replace",),
    "experts": ("n_routed_experts", "num_local_experts"),
    "expert_size": ("moe_intermediate_size", "intermediate_size"),
}
OTHER_COUNTS = ("max_position_embeddings", "kv_lora_rank", "sparse_topk_blocks", "dspark_block_size")
LARGEST = 1 << 31


def from_config(db: Catalog, config: Config, path: Path, named: Checkpoint | None) -> Checkpoint:
    """`named` is what the checkpoint's name suggests. It settles only what the config leaves open."""
    try:
        text = {**config, **(config.get("text_config") or {})}
        text.update(text.get("sparse_attention_config") or {})
        for key in (*(key for keys in KEYS.values() for key in keys), *OTHER_COUNTS):
            if not isinstance(text.get(key) or 0, int) or not 0 <= (text.get(key) or 0) < LARGEST:
                raise InputError(f"{path}: {key} must be a whole number from 0 to {LARGEST - 1}")
        stated = _geometry(text)
        model = _model(db, config, stated, path, named)
        if model.geometry.topk_frequency is None:
            stated.pop("topk_frequency", None)
        geometry = Geometry.model_validate({**model.geometry.model_dump(), **stated})
        experts, dense = _formats(text, model)
        method, tokens = _draft(text, model, path.parent)
        context = int(text.get("max_position_embeddings") or model.max_context)
    except pydantic.ValidationError as error:
        raise InputError(f"{path}: {describe(error)}") from error
    except (TypeError, ValueError, AttributeError, LookupError, ArithmeticError) as error:
        raise InputError(f"{path} is not a model's config.json: a value has the wrong form") from error
    return Checkpoint(model, str(path.parent), experts, dense, geometry, context, method, tokens)


def _model(db: Catalog, config: Config, stated: Config, path: Path, named: Checkpoint | None) -> Model:
    kind, architectures = config.get("model_type"), config.get("architectures") or ()
    models = db.all(Model)
    alike = [model for model in models if kind in model.model_types] or [
        model for model in models if set(architectures) & set(model.architectures)
    ]
    if not alike:
        raise InputError(
            f"{path} has model_type {str(kind)[:60]!r}, which is not a sparse-attention model "
            "that advisor knows; see `advisor list models`"
        )
    # Fine-tuning, pruning and quantizing all keep the width.
    sized = [m for m in alike if stated.get("hidden_size") in (None, m.geometry.hidden_size)]
    if not sized:
        raise InputError(
            f"{path} describes an unknown model: its hidden_size is not that of the nearest, "
            f"{', '.join(model.name for model in alike)}"
        )

    def distance(model: Model) -> tuple[int, bool]:
        differences = sum(getattr(model.geometry, field) != value for field, value in stated.items())
        return differences, named is None or named.model.name != model.name

    return min(sized, key=distance)


def _geometry(text: Config) -> Config:
    stated = {
        field: text[key]
        for field, keys in KEYS.items()
        for key in reversed(keys)
        if text.get(key) is not None
    }
    if "kv_lora_rank" in text:  # MLA caches one latent row, whatever the heads
        stated.update(kv_heads=1, head_dim=text["kv_lora_rank"] + int(stated.get("rope_dim", 0)))
    if "sparse_topk_blocks" in text:
        stated["topk"] = int(text["sparse_topk_blocks"]) * int(text["sparse_block_size"])
    if text.get("engram_num_embeddings"):
        stated["engram_values"] = sum(text["engram_num_embeddings"]) * int(text["engram_head_dim"])
    if "layers" in stated:
        stated.update(_cache_rows(text, int(stated["layers"])))
    return stated


def _cache_rows(text: Config, layers: int) -> Config:
    if ratios := text.get("compress_ratios"):
        if sources := text.get("kv_source_layer_ids"):  # the other layers read these layers' rows
            rows = sum(1 / ratios[layer] for layer in sources)
            return {"kv_rows": rows, "index_rows": rows}
        return {
            "kv_rows": sum(1 / ratio for ratio in ratios[:layers] if ratio),
            "index_rows": ratios[:layers].count(4) / 4,
        }
    if linear := (text.get("layer_types") or []).count("linear_attention"):
        rows = layers - linear
        return {"kv_rows": rows, "index_rows": rows / text.get("index_kpool", 1), "linear_layers": linear}
    if sparse := text.get("sparse_attention_freq"):
        return {"kv_rows": layers, "index_rows": sum(sparse[:layers])}
    if "kv_lora_rank" in text:
        kinds, frequency = text.get("indexer_types"), text.get("index_topk_freq") or 1
        return {"kv_rows": layers, "index_rows": kinds.count("full") if kinds else layers / frequency}
    return {}


def _formats(text: Config, model: Model) -> tuple[Quantization | None, Quantization | None]:
    """Of the routed experts, and of the other matrices."""
    scheme = text.get("quantization_config") or {}
    method = str(scheme.get("quant_method", "")).lower()
    if not scheme:
        return "bf16", "bf16"
    if method in ("fp8", "mxfp8"):
        dense: Quantization = "fp8" if method == "fp8" else "mxfp8"
        if str(scheme.get("moe_quant_algo")).upper() == "NVFP4":
            return "nvfp4", dense
        # The engines take DeepSeek-V4's experts for FP4 unless the config says otherwise.
        usual = "fp4" if model.quantization == "mxfp4" else None
        return (
            "mxfp4" if scheme.get("expert_dtype", text.get("expert_dtype", usual)) == "fp4" else dense
        ), dense
    experts = _narrowest(method, scheme)
    return experts, model.dense_quantization if experts and "4" in experts else experts


def _narrowest(method: str, scheme: Config) -> Quantization | None:
    """The narrowest weight format in a ModelOpt, Quark, compressed-tensors, AWQ or GPTQ scheme."""
    groups = [
        scheme,
        *(scheme.get(key) or {} for key in ("quantization", "global_quant_config")),
        *(
            g
            for key in ("config_groups", "layer_quant_config", "quantized_layers")
            for g in (scheme.get(key) or {}).values()
        ),
    ]
    words = {method}
    for group in filter(None, groups):
        weight = group.get("weight") or group.get("weights") or {}
        weight = weight[0] if isinstance(weight, list) else weight
        words |= {str(group.get("quant_algo")), str(weight.get("dtype")), f"int{group.get('bits')}"}
        number = f"{'fp' if weight.get('type') == 'float' else 'int'}{weight.get('num_bits')}"
        words.add(
            "nvfp4" if "fp4" in (number, weight.get("dtype")) and weight.get("group_size") == 16 else number
        )
    found = " ".join(words).lower()
    formats: tuple[tuple[str, Quantization], ...] = (
        ("nvfp4", "nvfp4"), ("modelopt_fp4", "nvfp4"), ("fp4", "mxfp4"), ("int4", "int4"), ("w4a", "int4"),
        ("mxfp8", "mxfp8"), ("fp8", "fp8"), ("int8", "int8"),
    )  # fmt: skip
    return next((name for word, name in formats if word in found), None)


def _draft(text: Config, model: Model, folder: Path) -> tuple[DraftMethod | None, int]:
    if text.get("dspark_block_size"):
        return "dspark", int(text["dspark_block_size"])
    if text.get("num_nextn_predict_layers") == 0 and not (folder / "dspark").is_dir():
        return None, 0
    return model.draft_method, model.draft_tokens
