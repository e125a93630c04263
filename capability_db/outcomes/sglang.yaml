outcomes:
  - fact: runs.kv_cache_dtype
    when: {engine: [sglang]}
    cases:
      - when: {model: [minimax-m3.1-flash], quantization: [nvfp4], arch: [gfx950], amd_kv_format: [auto], draft_method: [DSPARK]}
        value: nvfp4
      - {when: {model: [minimax-m3.1-flash], quantization: [nvfp4], arch: [gfx950, sm100, sm103]}, value: fp8}
      - {when: {kv_cache_dtype: [fp8_e4m3, fp8_e5m2]}, value: fp8}
      - {when: {kv_cache_dtype: {not: [auto]}}, value: bf16}
      - {when: {attention: [compressed]}, value: fp8}
      - {when: {attention: [mla], arch: [sm100, sm103]}, value: fp8}
      - when:
          attention: [mla]
          arch: [gfx950]
          release: {since: "1.0.1"}
          aiter: [true]
          prefill_kernel: [null, triton, tilelang]
          decode_kernel: [null, triton, tilelang]
        value: fp8
      - {value: bf16}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:606", "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3_hip.py:16"]

  - fact: runs.sparse_mla_kernel
    when: {engine: [sglang], attention: [compressed]}
    cases:
      - {when: {arch: [gfx950], hip_kernel: [auto, aiter_sparse]}, value: gluon}
      - {when: {vendor: [amd], hip_kernel: [triton, unified_kv_triton]}, value: triton}
      - {when: {vendor: [amd]}, value: tilelang}
      - {when: {dsv4_kernel: [trtllm]}, value: trtllm}
      - {when: {dsv4_kernel: [flashmla_mega]}, value: flashmla-mega}
      - when: {family: [deepseek-v4.1], arch: [sm100, sm103], release: {since: "0.5.23"}, dsv4_kernel: [auto], tp: [1]}
        value: flashmla-mega
      - {value: flashmla}
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/hip_flash_mla.py:210", "sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:53"]

  - fact: runs.sparse_mla_kernel
    when: {engine: [sglang], attention: [mla]}
    cases:
      - {when: {decode_kernel: [triton, tilelang, trtllm, aiter]}, same_as: decode_kernel}
      - {when: {decode_kernel: [fa3]}, value: flash-attn}
      - {when: {decode_kernel: [flashmla_kv, flashmla_sparse]}, value: flashmla}
      - {when: {vendor: [amd]}, value: triton}
      - {when: {arch: [sm100, sm103]}, value: trtllm}
      - {when: {decode_context_parallel: {min: 2}, release: {since: "0.5.22"}}, value: trtllm}
      - {when: {runs.kv_cache_dtype: [fp8]}, value: flashmla}
      - {value: flash-attn}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:838-853"]

  - fact: runs.sparse_mla_kernel
    when: {engine: [sglang], family: [minimax-m3]}
    cases:
      - {when: {arch: [sm100, sm103]}, value: msa}
      - {value: triton}
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse/base.py:263"]

  - fact: runs.indexer_dtype
    when: {engine: [sglang]}
    cases:
      - {when: {family: [deepseek-v4.1]}, value: mxfp4}
      - {when: {family: [deepseek-v4], dsv4_fp4_indexer: [true]}, value: mxfp4}
      - {when: {family: [dsa], dsa_fp4_indexer: [true]}, value: mxfp4}
      - {when: {attention: [mla, compressed]}, value: fp8}
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py:1855"]

  - fact: runs.indexer_dtype
    when: {engine: [sglang], family: [minimax-m3]}
    cases:
      - {when: {runs.kv_cache_dtype: [nvfp4]}, value: nvfp4}
      - {when: {arch: [gfx950], fp8_index_cache: [true]}, value: fp8}
      - {when: {arch: [sm90], release: {since: "0.5.23"}, kv_cache_dtype: [fp8_e4m3]}, value: fp8}
      - {when: {arch: [sm100, sm103], runs.kv_cache_dtype: [fp8], attention_backend: [null, trtllm_mha]}, value: fp8}
      - {value: bf16}
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/memory_pool.py:6681"]

  - fact: runs.block_size
    when: {engine: [sglang]}
    cases:
      - {when: {attention: [compressed]}, value: 256}
      - {when: {attention: [mla], vendor: [amd], runs.aiter: [false]}, value: 1}
      - {when: {family: [glm-5.3-flash], release: {since: "0.5.22"}}, value: 256}
      - {when: {attention: [mla]}, value: 64}
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v4.py:74"
      - "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:216-232"

  - fact: runs.block_size
    when: {engine: [sglang], family: [minimax-m3]}
    cases:
      - {when: {arch: [sm100, sm103], attention_backend: [null, fa4], runs.kv_cache_dtype: [bf16]}, value: 128}
      - {when: {block_size: {not: [null]}}, same_as: block_size}
      - {when: {model: [minimax-m3.1-flash], quantization: [nvfp4], release: {since: "0.5.23"}}, value: 128}
      - {when: {vendor: [nvidia]}, value: 128}
      - {value: 1}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1641"]

  - fact: runs.topk_frequency
    when: {engine: [sglang]}
    cases:
      - {when: {family: [minimax-m3], arch: [gfx950], batch_overlap: [false], topk_frequency: {min: 1}}, same_as: topk_frequency}
      - {when: {model: [deepseek-v3.2], model_topk_frequency: {min: 1}}, same_as: model_topk_frequency}
      - {same_as: own_topk_frequency}
    evidence:
      - "sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse/rocm_backend.py:84"
      - "sglang 1.0.1 sglang/srt/configs/model_config.py:693"

  - fact: mono.kernel_rows
    when: {engine: [sglang], arch: [gfx950], release: {since: "0.5.23"}}
    cases:
      - {when: {family: [deepseek-v4.1], tp: [2, 4, 8]}, value: 48}
      - {when: {family: [minimax-m3], tp: [4]}, value: 16}
      - {when: {model: [glm-5.3], tp: [4]}, value: 4}
      - {when: {model: [glm-5.3], tp: [8]}, value: 8}
      - {when: {family: [glm-5.3-flash], tp: [2]}, value: 4}
      - {when: {family: [glm-5.3-flash], tp: [4, 8]}, value: 8}
    evidence: [mono-plugin]
