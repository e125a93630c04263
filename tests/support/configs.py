"""Synthetic config.json files that the real engines accept, written from the geometry in capability_db."""

import json
from pathlib import Path

from advisor.catalog.models import Model
from advisor.checkpoints.identify import identify

# What capability_db has no use for, but the engines ask for when they build the layers.
V4 = {
    "deepseek-v4-flash": {"q_lora_rank": 1024, "o_groups": 8},
    "deepseek-v4-pro": {"q_lora_rank": 1536, "o_groups": 16},
    "deepseek-v4.1-flash": {"q_lora_rank": 1280, "o_groups": 8},
}
V32 = {"q_lora_rank": 1536, "qk_nope_head_dim": 128, "v_head_dim": 128, "n_group": 8, "topk_group": 4}
GLM = {"q_lora_rank": 2048, "qk_nope_head_dim": 192, "v_head_dim": 256, "n_group": 1, "topk_group": 1}
HYPER_CONNECTIONS = {"hc_mult": 4, "hc_eps": 1e-6, "hc_sinkhorn_iters": 20, "swiglu_limit": 10.0}


def config_for(db, model_name, quantization=None):
    """`quantization` is that of the routed experts; by default that of the model's usual checkpoint."""
    model = db.index(Model)[model_name]
    quantization = quantization or identify(db, model.hf_id).quantization
    family = {
        "deepseek-v4.1": _v41,
        "deepseek-v4": _v4,
        "dsa": _dsa,
        "glm-5.3-flash": _hybrid,
        "minimax-m3": _m3,
    }
    config = {
        "architectures": [model.architectures[0]],
        "model_type": model.model_types[0],
        "dtype": "bfloat16",
    }
    config |= family[model.family](model)
    if scheme := _scheme(model, quantization):
        config["quantization_config"] = scheme
    if model.family == "deepseek-v4":
        config["expert_dtype"] = "fp8" if quantization == "fp8" else "fp4"
    return config


def write_checkpoint(db, folder, model_name, quantization=None):
    """A folder named after the model, with its config.json and, for MiniMax-M3.1, its draft's."""
    model = db.index(Model)[model_name]
    folder = Path(folder, model.title + (f"-{quantization.upper()}" if quantization else ""))
    files = {"config.json": config_for(db, model_name, quantization)}
    if model.family == "minimax-m3" and model.draft_method == "dspark":
        files["dspark/config.json"] = _m3_draft(model)
    for name, config in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(config, indent=1))
    return folder


def _common(model):
    shape = model.geometry
    return {
        "num_hidden_layers": shape.layers,
        "hidden_size": shape.hidden_size,
        "vocab_size": shape.vocab_size,
        "num_attention_heads": shape.heads,
        "max_position_embeddings": model.max_context,
        "n_shared_experts": 1,
        "rms_norm_eps": 1e-6,
        "tie_word_embeddings": False,
    }


def _deepseek(model):
    shape = model.geometry
    return _common(model) | {
        "qk_rope_head_dim": shape.rope_dim,
        "index_n_heads": shape.index_heads,
        "index_head_dim": shape.index_dim,
        "index_topk": shape.topk,
        "n_routed_experts": shape.experts,
        "moe_intermediate_size": shape.expert_size,
        "num_nextn_predict_layers": 1,
        "hidden_act": "silu",
        "topk_method": "noaux_tc",
        "norm_topk_prob": True,
        "routed_scaling_factor": 2.5,
    }


def _yarn(model, original):
    scaling = {"factor": model.max_context // original, "original_max_position_embeddings": original}
    return {"rope_theta": 10000, "rope_scaling": {"type": "yarn", "beta_fast": 32, "beta_slow": 1, **scaling}}


def _v4(model):
    shape = model.geometry
    first = [0, 0] if model.name == "deepseek-v4-flash" else [128, 128]
    return {
        **_deepseek(model),
        **V4[model.name],
        **HYPER_CONNECTIONS,
        **_yarn(model, 65536),
        "num_key_value_heads": 1,
        "head_dim": shape.head_dim,
        "o_lora_rank": 1024,
        "num_experts_per_tok": 6,
        "num_hash_layers": 3,
        "routed_scaling_factor": 2.5 if model.name == "deepseek-v4-pro" else 1.5,
        "scoring_func": "sqrtsoftplus",
        "sliding_window": shape.sliding_window,
        "compress_rope_theta": 160000,
        "compress_ratios": first + [128 if layer % 2 else 4 for layer in range(2, shape.layers)] + [0],
    }


def _v41(model):
    shape = model.geometry
    rows = shape.engram_values // 256
    text = _v4(model) | {
        "model_type": "deepseek_v41_text",
        "compress_ratios": [0] * 2 + [2] * 18 + [1] * 20 + [0] * 3,
        "kv_source_layer_ids": [2, 8, 14, 20],
        "index_source_layer_ids": [2, 8, 14, *range(20, shape.layers, 4)],
        "candidate_source_layer_id": 20,
        "candidate_topk_blocks": 2048,
        "candidate_block_size": 8,
        "engram_layer_ids": [1, 14],
        "engram_num_embeddings": [384006168, rows - 384006168],
        "engram_max_ngram_size": 4,
        "engram_vocab_size": 16000000,
        "engram_n_heads": 8,
        "engram_head_dim": 256,
        "engram_pad_token_id": 2,
        "engram_compressed_vocab_size": 99092,
        "num_nextn_predict_layers": 3,
        "dspark_block_size": model.draft_tokens,
        "dspark_noise_token_id": 128799,
        "dspark_target_layer_ids": list(range(shape.layers - 3, shape.layers)),
        "dspark_markov_rank": 256,
        "dspark_n_routed_experts": shape.experts // 3,
        "dspark_num_experts_per_tok": 3,
    }
    del text["num_hash_layers"]
    vision = {"model_type": "deepseek_v41_vision", "num_hidden_layers": 32, "hidden_size": 1024}
    return {"text_config": text, "vision_config": vision, "image_token_id": 129264, "eos_token_id": 1}


def _mla(model):
    shape = model.geometry
    return _deepseek(model) | {
        "num_key_value_heads": shape.heads,
        "kv_lora_rank": shape.head_dim - shape.rope_dim,
        "first_k_dense_replace": shape.dense_layers,
        "intermediate_size": 12288,
        "num_experts_per_tok": 8,
        "scoring_func": "sigmoid",
    }


def _dsa(model):
    shape = model.geometry
    config = _mla(model) | {"moe_layer_freq": 1, "attention_bias": False}
    if model.name == "deepseek-v3.2":
        return config | V32 | _yarn(model, 4096) | {"intermediate_size": 18432}
    config |= GLM | {"rope_parameters": {"rope_type": "default", "rope_theta": 1000000}}
    if (frequency := shape.topk_frequency) > 1:
        own = [layer < 3 or (layer - 2) % frequency == 0 for layer in range(shape.layers)]
        config |= {
            "index_topk_freq": frequency,
            "index_skip_topk_offset": 3,
            "indexer_types": ["full" if full else "shared" for full in own],
        }
    return config


def _hybrid(model):
    shape = model.geometry
    layers = range(shape.layers)
    sparse = [layer for layer in layers if layer % 4 == 3]
    text = {
        **_mla(model),
        **GLM,
        **HYPER_CONNECTIONS,
        "model_type": "glm5_next_text",
        "dtype": "bfloat16",
        "q_lora_rank": 1536,
        "qk_nope_head_dim": 256,
        "mla_use_nope": True,
        "mhc": True,
        "indexer_rope_interleave": True,
        "index_kpool": round(shape.kv_rows / shape.index_rows),
        "index_kpool_compress": True,
        "index_kpool_always_select_tail": True,
        "layer_types": [
            "deepseek_sparse_attention" if layer in sparse else "linear_attention" for layer in layers
        ],
        "mlp_layer_types": ["dense" if layer < shape.dense_layers else "sparse" for layer in layers],
        "linear_attn_config": {
            "full_attn_layers": sparse,
            "kda_layers": [layer for layer in layers if layer not in sparse],
            "num_heads": shape.heads,
            "head_dim": 128,
            "short_conv_kernel_size": 4,
            "gate_lower_bound": -5.0,
        },
    }
    return {"text_config": text}


def _m3(model):
    shape = model.geometry
    sparse = [int(layer >= shape.layers - shape.index_rows) for layer in range(shape.layers)]
    text = _common(model) | {
        "architectures": ["MiniMaxM3SparseForCausalLM"],
        "num_key_value_heads": shape.kv_heads,
        "head_dim": shape.head_dim,
        "rotary_dim": shape.rope_dim,
        "partial_rotary_factor": shape.rope_dim / shape.head_dim,
        "rope_theta": 5000000,
        "num_local_experts": shape.experts,
        "num_experts_per_tok": 4,
        "intermediate_size": shape.expert_size,
        "shared_intermediate_size": shape.expert_size,
        "dense_intermediate_size": 12288,
        "moe_layer_freq": [int(layer >= shape.dense_layers) for layer in range(shape.layers)],
        "hidden_act": "swigluoai",
        "swiglu_alpha": 1.702,
        "swiglu_limit": 7.0,
        "scoring_func": "sigmoid",
        "routed_scaling_factor": 2.0,
        "use_routing_bias": True,
        "use_gemma_norm": True,
        "use_qk_norm": True,
        "qk_norm_type": "per_head",
        "attention_output_gate": False,
        "sparse_attention_config": {
            "use_sparse_attention": True,
            "sparse_index_dim": shape.index_dim,
            "sparse_num_index_heads": shape.index_heads,
            "sparse_topk_blocks": shape.topk // shape.topk_block,
            "sparse_block_size": shape.topk_block,
            "sparse_score_type": "max",
            "sparse_init_block": 0,
            "sparse_local_block": 1,
            "sparse_attention_freq": sparse,
            "sparse_disable_index_value": sparse,
        },
    }
    merge = {
        "image_token_compression_method": "patch_merge",
        "spatial_merge_size": 2,
        "temporal_patch_size": 2,
    }
    vision = {
        "model_type": "clip_vision_model",
        "num_hidden_layers": 32,
        "num_attention_heads": 16,
        "hidden_size": 1280,
        "intermediate_size": 5120,
        "hidden_act": "gelu",
        "layer_norm_eps": 1e-5,
        "num_channels": 3,
        "patch_size": 14,
        "image_size": 672,
        "projection_dim": shape.hidden_size,
        "rope_theta": 10000.0,
        "img_token_compression_config": merge,
    }
    return {
        "text_config": text,
        "vision_config": vision,
        "img_token_compression_config": merge,
        "projector_hidden_size": shape.hidden_size,
        "image_token_index": 200025,
        "video_token_index": 200026,
    }


def _m3_draft(model):
    """A stand-in: the published draft's config was not read."""
    shape = model.geometry
    return _common(model) | {
        "architectures": ["DSparkMiniMaxDraftModel"],
        "model_type": "qwen3",
        "dtype": "bfloat16",
        "num_hidden_layers": 5,
        "num_key_value_heads": shape.kv_heads,
        "head_dim": shape.head_dim,
        "intermediate_size": 12288,
        "dspark_block_size": model.draft_tokens,
        "dspark_markov_rank": 256,
        "dspark_noise_token_id": shape.vocab_size - 1,
        "dspark_target_layer_ids": list(range(shape.layers - 3, shape.layers)),
    }


def _scheme(model, quantization):
    if quantization == "bf16":
        return None
    fp8 = {"quant_method": "fp8", "activation_scheme": "dynamic", "weight_block_size": [128, 128]}
    mxfp8 = fp8 | {"quant_method": "mxfp8", "weight_block_size": [1, 32]}
    nvfp4_experts = {"moe_quant_algo": "NVFP4", "moe_quant_format": "nvfp4-pack-quantized", "group_size": 16}
    if model.family.startswith("deepseek-v4"):
        scheme = fp8 | {"scale_fmt": "ue8m0"} | (nvfp4_experts if quantization == "nvfp4" else {})
        if model.family == "deepseek-v4.1":
            scheme |= {
                "weight_block_size": [32, 32],
                "expert_dtype": "fp8" if quantization == "fp8" else "fp4",
            }
        return scheme
    if quantization == "nvfp4":
        modelopt = {
            "quant_method": "modelopt",
            "quant_algo": "NVFP4",
            "group_size": 16,
            "ignore": ["lm_head"],
        }
        return mxfp8 | nvfp4_experts if model.dense_quantization == "mxfp8" else modelopt
    return {"fp8": fp8, "mxfp8": mxfp8, "mxfp4": _quark(model)}[quantization]


def _quark(model):
    def tensors(weight):
        spec = {"qscheme": "per_group", "group_size": 32, "scale_format": "e8m0", "ch_axis": -1}
        return {
            "weight": spec | {"is_dynamic": False} | weight,
            "input_tensors": spec | {"dtype": weight["dtype"], "is_dynamic": True},
            "output_tensors": None,
            "bias": None,
        }

    scheme = {
        "quant_method": "quark",
        "export": {"kv_cache_group": [], "pack_method": "reorder"},
        "exclude": ["lm_head", "re:.*\\.gate$"],
        "global_quant_config": tensors({"dtype": "fp4"}),
        "layer_quant_config": {},
        "layer_type_quant_config": {},
    }
    if model.dense_quantization == "mxfp8":
        block = {
            "qscheme": "per_block",
            "block_size": [1, 32],
            "symmetric": True,
            "scale_type": "float8_e8m0fnu",
        }
        scheme["layer_quant_config"] = {"*self_attn*": tensors({"dtype": "fp8_e4m3", **block})}
    else:
        scheme["exclude"].append("re:.*self_attn.*")
    return scheme
