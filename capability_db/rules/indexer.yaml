rules:
  - code: indexer-dtype-unsupported
    title: The indexer has no cache of this type
    when: {engine: [vllm]}
    any:
      - {attention: [mla, compressed], indexer_dtype: {not: [auto, fp8, mxfp4]}}
      - {family: [minimax-m3], indexer_dtype: {not: [auto, bf16, fp8, fp8_e4m3, nvfp4]}}
      - {family: [minimax-m3], indexer_dtype: [nvfp4], arch: [gfx942, sm90]}
      - {family: [minimax-m3], indexer_dtype: [nvfp4], arch: [gfx950], runs.sparse_mla_kernel: [triton]}
    effect: fails
    setting: indexer_dtype
    why: >-
      vLLM cannot store this model's indexer cache as {indexer_dtype} on {arch}. It does not fall back to another
      type, so the server will not start.
    repair: {indexer_dtype: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --attention-config.indexer_kv_dtype bf16
        - --attention-config.indexer_kv_dtype nvfp4
        - {model: glm-5.3, launch: --attention-config.indexer_kv_dtype fp8_e4m3}
        - {model: minimax-m3, gpu: mi300x, launch: --attention-config.indexer_kv_dtype nvfp4}
        - {model: minimax-m3, gpu: mi355x, launch: --attention-config.indexer_kv_dtype nvfp4}
        - {model: minimax-m3, launch: --attention-config.indexer_kv_dtype mxfp4}
        - {model: minimax-m3, launch: --attention-config.indexer_kv_dtype nvfp4}
      passes:
        - -tp 8 --attention-config.indexer_kv_dtype fp8
        - --attention-config.indexer_kv_dtype mxfp4
        - -tp 8
        - {model: minimax-m3, gpu: b200, launch: --attention-config.indexer_kv_dtype nvfp4}
        - {model: minimax-m3, launch: --attention-config.indexer_kv_dtype bf16}
        - {model: minimax-m3, launch: --attention-config.indexer_kv_dtype fp8_e4m3}
        - {model: minimax-m3, launch: --attention-config.indexer_kv_dtype fp8}
        - {model: minimax-m3}
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py:70", "vllm 0.35.0 vllm/models/minimax_m3/common/indexer.py:599"]

  - code: mxfp4-indexer-gpu
    title: The MXFP4 indexer does not run on this GPU
    when: {engine: [vllm], attention: [mla, compressed], indexer_dtype: [mxfp4], arch: [gfx942, sm90]}
    effect: fails
    setting: indexer_dtype
    why: >-
      vLLM will not start with an MXFP4 (4-bit) indexer cache on {arch}. That type needs gfx950, as in the MI355X, or
      a Blackwell GPU (SM100 or SM103), and vLLM does not fall back to another type.
    repair: {indexer_dtype: null, sparse_logits: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi300x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 8 --attention-config.indexer_kv_dtype mxfp4
        - {model: glm-5.3, gpu: h200, launch: --attention-config.indexer_kv_dtype mxfp4}
      passes:
        - {gpu: mi355x, launch: VLLM_ROCM_USE_AITER=1 -tp 8 --attention-config.indexer_kv_dtype mxfp4}
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py:94-104"]

  - code: mxfp4-indexer-release
    title: The ROCm MXFP4 indexer does not serve this model in this release
    when: {engine: [vllm], indexer_dtype: [mxfp4], arch: [gfx950]}
    any:
      - {family: [deepseek-v4.1], release: {until: "0.32.0"}}
      - {family: [deepseek-v4], release: {until: "0.33.0"}}
      - {attention: [mla]}
    effect: fails
    setting: indexer_dtype
    why: >-
      This vLLM release will not start this model with an MXFP4 (4-bit) indexer cache on an AMD GPU. There the type
      works for DeepSeek-V4.1 from vLLM 0.32.0, for DeepSeek-V4 from 0.33.0, and for no other model.
    repair: {indexer_dtype: null, sparse_logits: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.31.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_kv_dtype mxfp4
        - {model: deepseek-v4-flash, engine_version: "0.32.0", launch: --attention-config.indexer_kv_dtype mxfp4}
        - {model: glm-5.3, launch: --attention-config.indexer_kv_dtype mxfp4}
      passes:
        - {engine_version: "0.32.0", launch: VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_kv_dtype mxfp4}
        - {model: deepseek-v4-flash, engine_version: "0.33.0", launch: --attention-config.indexer_kv_dtype mxfp4}
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py:85"]

  - code: mxfp4-indexer-needs-aiter
    title: The MXFP4 indexer needs AITER, which is off
    when: {engine: [vllm], family: [deepseek-v4.1, deepseek-v4], indexer_dtype: [mxfp4], arch: [gfx950], runs.aiter: [false]}
    effect: fails
    setting: indexer_dtype
    why: >-
      vLLM will not start with an MXFP4 (4-bit) indexer cache, because AITER is switched off or not installed. AITER
      is AMD's kernel library, and has the only kernel for that cache on AMD GPUs.
    fix: Set {name.aiter}=1. If AITER is not installed, install it or use the engine's ROCm image.
    repair: {aiter: true}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --attention-config.indexer_kv_dtype mxfp4
        - {model: deepseek-v4-flash, launch: --attention-config.indexer_kv_dtype mxfp4}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_kv_dtype mxfp4
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py:98"]

  - code: mxfp4-indexer-not-used
    title: The MXFP4 indexer or sparse logits could run but are off
    when:
      engine: [vllm]
      family: [deepseek-v4.1]
      arch: [gfx950]
      release: {since: "0.32.0"}
      missing.aiter: [false]
      runs.context_parallel: [false]
      indexer_dtype: [auto, fp8, mxfp4]
    any: [{runs.indexer_dtype: [fp8]}, {runs.sparse_logits: [false]}]
    effect: slower
    setting: indexer_dtype
    why: >-
      This launch leaves off one or both of two settings that speed up the indexer, which picks the tokens to attend
      to. An MXFP4 (4-bit) indexer cache takes half the memory, and lets mono decode (fused kernels for small batches)
      cover whole indexing layers. Sparse logits make the indexer score fewer tokens at long context.
    repair: {aiter: true, indexer_dtype: mxfp4, sparse_logits: true, block_size: 128}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4
        - --attention-config.indexer_kv_dtype mxfp4
        - {engine_version: "0.32.0", launch: --attention-config.indexer_kv_dtype fp8 --attention-config.indexer_sparse_logits true}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_kv_dtype mxfp4 --attention-config.indexer_sparse_logits true
        - {engine_version: "0.31.0"}
    evidence: [mxfp4-indexer-bundle, "vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:511"]

  - code: sparse-logits-unsupported
    title: Sparse logits do not run with this GPU and indexer
    when: {engine: [vllm], family: [deepseek-v4.1], sparse_logits: [true]}
    any:
      - {vendor: [amd], indexer_dtype: {not: [mxfp4]}}
      - {arch: [sm90], release: {until: "0.35.0"}}
      - {arch: [sm100, sm103], release: {until: "0.34.0"}, indexer_dtype: {not: [mxfp4]}}
    effect: fails
    setting: sparse_logits
    why: >-
      vLLM will not start with sparse logits, a setting that makes the indexer score only a shortlist of tokens. It
      needs an MXFP4 indexer cache, except on Blackwell GPUs (SM100 and SM103) from vLLM 0.34.0 and on Hopper GPUs
      (SM90) from 0.35.0.
    repair: {sparse_logits: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_sparse_logits true
        - {gpu: b200, engine_version: "0.33.0", launch: --attention-config.indexer_sparse_logits true}
        - {gpu: b300, engine_version: "0.33.0", launch: --attention-config.indexer_sparse_logits true --attention-config.indexer_kv_dtype fp8}
        - {gpu: h200, engine_version: "0.34.0", launch: --attention-config.indexer_sparse_logits true}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_sparse_logits true --attention-config.indexer_kv_dtype mxfp4
        - {gpu: b200, engine_version: "0.33.0", launch: --attention-config.indexer_sparse_logits true --attention-config.indexer_kv_dtype mxfp4}
        - {gpu: b200, engine_version: "0.34.0", launch: --attention-config.indexer_sparse_logits true}
        - {gpu: h200, launch: --attention-config.indexer_sparse_logits true}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/attention.py:1548", "vllm 0.34.0 vllm/model_executor/layers/sparse_mqa_indexer.py:107"]

  - code: sparse-logits-with-micro-batching
    title: Hopper's sparse logits refuse micro-batching
    when: {engine: [vllm], arch: [sm90], release: {since: "0.35.0"}, runs.sparse_logits: [true], batch_overlap: [true]}
    effect: fails
    setting: batch_overlap
    why: >-
      vLLM will not start, because micro-batching ({name.batch_overlap}) cannot be combined with sparse logits on
      Hopper GPUs (SM90). Sparse logits make the indexer score only a shortlist of tokens, and are on by default here.
      Turning them off does not help, because this model's Engram (n-gram embedding) tables refuse micro-batching too.
    repair: {batch_overlap: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -dp 8 -ep --enable-dbo
      passes:
        - -dp 8 -ep
        - {engine_version: "0.34.0", launch: --attention-config.indexer_sparse_logits true --enable-dbo}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/nvidia/ops/candidate_indexer.py:196", "vllm 0.35.0 vllm/config/vllm.py:1570"]

  - code: sparse-logits-other-model
    title: Sparse logits do not apply to this model
    when: {engine: [vllm], family: {not: [deepseek-v4.1]}, sparse_logits: [true]}
    effect: ignored
    setting: sparse_logits
    why: >-
      Sparse logits speed up nothing for this model. They make the indexer score only a shortlist of candidate blocks,
      and only DeepSeek-V4.1 has such a shortlist.
    repair: {sparse_logits: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --max-model-len 128k --attention-config.indexer_sparse_logits true
      passes:
        - {model: deepseek-v4.1-flash, launch: -tp 8 --max-model-len 128k --attention-config.indexer_sparse_logits true}
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_paged_mxfp4_indexer.py:359"]

  - code: sparse-logits-cancel-mxfp4
    title: Sparse logits cancel DeepSeek-V4's MXFP4 default
    when: {engine: [vllm], family: [deepseek-v4], arch: [gfx950], release: {since: "0.33.0"}, sparse_logits: [true], indexer_dtype: [auto]}
    effect: slower
    setting: sparse_logits
    why: >-
      Setting sparse logits keeps DeepSeek-V4's indexer cache in FP8. Without that setting, and with AITER on, vLLM
      would choose the smaller MXFP4 (4-bit) cache.
    repair: {sparse_logits: null}
    examples:
      target: {model: deepseek-v4-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_sparse_logits true
        - {engine_version: "0.33.0", launch: --attention-config.indexer_sparse_logits true}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4
        - {engine_version: "0.32.0", launch: --attention-config.indexer_sparse_logits true}
    evidence: ["vllm 0.35.0 vllm/platforms/rocm.py:414"]

  - code: minimax-fp8-indexer-unavailable
    title: MiniMax's FP8 indexer is not available here
    when: {engine: [vllm], family: [minimax-m3], runs.indexer_dtype: [fp8]}
    any:
      - {arch: [gfx942], release: {until: "0.34.0"}}
      - {arch: [sm90], release: {until: "0.32.0"}}
    effect: fails
    setting: indexer_dtype
    why: >-
      This vLLM release will not start MiniMax with an FP8 indexer cache on this GPU. That type works on Hopper GPUs
      (SM90) from vLLM 0.32.0, and on gfx942 from 0.34.0.
    repair: {indexer_dtype: null}
    examples:
      target: {model: minimax-m3, gpu: mi300x, engine: vllm, engine_version: "0.33.0"}
      fires:
        - -tp 8 --attention-config.indexer_kv_dtype fp8
        - {gpu: h200, engine_version: "0.31.0", launch: --attention-config.indexer_kv_dtype fp8}
      passes:
        - {engine_version: "0.34.0", launch: -tp 8 --attention-config.indexer_kv_dtype fp8}
        - {gpu: h200, engine_version: "0.32.0", launch: --attention-config.indexer_kv_dtype fp8}
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/common/indexer.py:609"]

  - code: minimax-fp8-indexer-needs-shuffle
    title: MiniMax's FP8 indexer needs the shuffled KV layout on gfx950
    when: {engine: [vllm], family: [minimax-m3], runs.indexer_dtype: [fp8], arch: [gfx950], runs.sparse_mla_kernel: [triton]}
    effect: fails
    setting: indexer_dtype
    why: >-
      vLLM will not start MiniMax with an FP8 indexer cache and the default attention kernel on gfx950. That cache
      works only with the attention kernel of AITER, AMD's kernel library, which needs the shuffled KV cache layout.
    repair: {aiter: true, shuffled_kv: true}
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_kv_dtype fp8
      passes:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_SHUFFLE_KV_CACHE_LAYOUT=1 -tp 4 --attention-config.indexer_kv_dtype fp8
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/common/indexer.py:613"]

  # SGLang
  - code: fp4-indexer-flag-gpu
    title: SGLang refuses this FP4 indexer flag on this GPU
    when: {engine: [sglang]}
    any:
      - {dsv4_fp4_indexer: [true], arch: [gfx942, sm90]}
      - {dsa_fp4_indexer: [true], arch: [gfx942, gfx950, sm90]}
      - {rocm_fp4_indexer: [true], arch: {not: [gfx950]}}
    effect: fails
    setting: dsv4_fp4_indexer
    why: >-
      SGLang will not start, because it refuses this flag for an FP4 (4-bit) indexer cache on {arch}, whatever the
      model.
    repair: {dsv4_fp4_indexer: null, dsa_fp4_indexer: null, rocm_fp4_indexer: null}
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --enable-deepseek-v4-fp4-indexer
        - --enable-dsa-fp4-indexer
        - --enable-fp4-indexer
        - {gpu: mi300x, launch: --enable-deepseek-v4-fp4-indexer}
        - {gpu: mi300x, launch: --enable-fp4-indexer}
        - {gpu: mi355x, launch: --enable-fp4-indexer}
      passes:
        - {gpu: b200, launch: --tp 8 --enable-deepseek-v4-fp4-indexer}
        - {gpu: b200, launch: --enable-fp4-indexer}
        - {gpu: b300, launch: --enable-deepseek-v4-fp4-indexer --enable-fp4-indexer}
        - {gpu: mi355x, launch: --enable-deepseek-v4-fp4-indexer --enable-dsa-fp4-indexer}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/serving_hook.py:362"]

  - code: fp4-indexer-flag-rope
    title: The ROCm DSA FP4 indexer refuses this model
    when: {rocm_fp4_indexer: [true], arch: [gfx950], family: [dsa]}
    effect: fails
    setting: rocm_fp4_indexer
    why: >-
      SGLang fails while building this model with {name.rocm_fp4_indexer}. The flag is meant for Kimi-K3.1, and
      refuses an indexer that uses rotary position embeddings (RoPE), as this model's does.
    repair: {rocm_fp4_indexer: null}
    unseen: It is raised when the model is built.
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --enable-dsa-fp4-indexer
      passes:
        - --tp 8
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_indexer_hip.py:243"]

  - code: fp4-indexer-flag-other-model
    title: DeepSeek-V4's FP4 indexer flag does not apply to this model
    when: {dsv4_fp4_indexer: [true], arch: [gfx950, sm100, sm103], family: {not: [deepseek-v4]}}
    effect: ignored
    setting: dsv4_fp4_indexer
    why: >-
      {name.dsv4_fp4_indexer} has no effect on any model but DeepSeek-V4. DeepSeek-V4.1 has an FP4 (4-bit) indexer
      cache without it.
    repair: {dsv4_fp4_indexer: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 4 --enable-deepseek-v4-fp4-indexer
        - {gpu: b200, launch: --enable-deepseek-v4-fp4-indexer}
        - {gpu: b300, launch: --enable-deepseek-v4-fp4-indexer}
      passes:
        - {model: deepseek-v4-flash, launch: --tp 4 --enable-deepseek-v4-fp4-indexer}
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py:1855"]

  - code: fp8-index-cache-unread
    title: The variable for MiniMax's FP8 indexer cache has no effect here
    when: {given.fp8_index_cache: [true], fp8_index_cache: [true]}
    any: [{arch: {not: [gfx950]}}, {family: {not: [minimax-m3]}}]
    effect: ignored
    setting: fp8_index_cache
    why: >-
      {name.fp8_index_cache} has no effect here. It selects an FP8 indexer cache only for MiniMax models on gfx950
      GPUs.
    repair: {fp8_index_cache: null}
    examples:
      target: {model: minimax-m3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_OPT_MINIMAX_M3_FP8_INDEX_CACHE=1 --tp 8
        - {model: deepseek-v4.1-flash, gpu: mi355x, launch: SGLANG_OPT_MINIMAX_M3_FP8_INDEX_CACHE=1}
      passes:
        - {gpu: mi355x, launch: SGLANG_OPT_MINIMAX_M3_FP8_INDEX_CACHE=1 --tp 8}
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/memory_pool.py:6685"]

  - code: index-page8-needs-gfx950
    title: The page-8 layout of the indexer cache does not run on gfx942
    when: {index_page8: [true], family: [deepseek-v4.1], arch: [gfx942]}
    effect: fails
    setting: index_page8
    why: >-
      {name.index_page8} selects a layout of the indexer cache that no gfx942 kernel can read, so the server fails
      when it first runs the model. It gets past this only if AITER, AMD's kernel library, is too old to offer the
      layout.
    repair: {index_page8: null}
    unseen: It is asserted in the first indexer call.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi300x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_HIP_DSV41_INDEX_K_PAGE8=1 --tp 8
      passes:
        - {gpu: mi355x, launch: SGLANG_HIP_DSV41_INDEX_K_PAGE8=1 --tp 8}
    evidence: ["sglang 1.0.1 sglang/kernels/ops/attention/dsv4/fp4_indexer_hip.py:723"]

  - code: index-row-groups-unread
    title: An indexer variable for gfx950 has no effect on this GPU
    when: {arch: {not: [gfx950]}}
    any:
      - {given.index_row_groups: [true], index_row_groups: [true]}
      - {index_page8: [true], vendor: [nvidia]}
    effect: ignored
    setting: index_row_groups
    why: >-
      This variable has no effect here, because the indexer code that it selects exists only for gfx950 GPUs. That
      holds for both the row-group scoring kernel and its page-8 cache layout.
    repair: {index_row_groups: null, index_page8: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_HIP_FP4_INDEXER_ROWGROUP=1 --tp 8
        - SGLANG_HIP_DSV41_INDEX_K_PAGE8=1
      passes:
        - {gpu: mi355x, launch: SGLANG_HIP_FP4_INDEXER_ROWGROUP=1 --tp 8}
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/dsv4/low_ratio_backend_hip.py:86"]
