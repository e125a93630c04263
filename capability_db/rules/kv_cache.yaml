rules:
  - code: plain-fp8-kv-needs-gluon
    title: The fp8_e4m3 KV cache needs the Gluon kernel
    when:
      engine: [vllm]
      vendor: [amd]
      family: [deepseek-v4.1, deepseek-v4]
      release: {since: "0.35.0"}
      kv_cache_dtype: [fp8_e4m3]
      runs.sparse_mla_kernel: [triton]
    effect: fails
    setting: kv_cache_dtype
    why: >-
      vLLM will not start, because this launch's attention kernel cannot read an fp8_e4m3 KV cache. For this model,
      fp8_e4m3 is stored differently from fp8, and only AITER's Gluon kernel on gfx950 reads it.
    repair: {kv_cache_dtype: fp8}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --kv-cache-dtype fp8_e4m3
        - {model: deepseek-v4-flash, launch: --kv-cache-dtype fp8_e4m3}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --kv-cache-dtype fp8
        - {engine_version: "0.34.0", launch: VLLM_ROCM_USE_AITER=1 --kv-cache-dtype fp8_e4m3}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v4/amd/rocm.py:173"]

  - code: kv-cache-dtype-unsupported
    title: The model has no KV cache of this type
    any:
      - {engine: [sglang], attention: [mla, compressed], kv_cache_dtype: {not: [auto, bf16, bfloat16, fp8_e4m3]}}
      - {engine: [vllm], family: [deepseek-v4.1, deepseek-v4], kv_cache_dtype: [bfloat16, float16], runs.sparse_mla_kernel: {not: [flashinfer]}}
      - engine: [vllm]
        family: [deepseek-v4.1, deepseek-v4]
        kv_cache_dtype:
          not: [auto, bfloat16, float16, fp8, fp8_e4m3, fp8_e5m2, fp8_inc, fp8_per_token_head, fp8_ds_mla, nvfp4_ds_mla, mxfp4_mla]
      - {engine: [vllm], family: [deepseek-v4.1], vendor: [nvidia], release: {since: "0.34.0"}, kv_cache_dtype: [fp8_e5m2]}
      - {engine: [vllm], family: [deepseek-v4.1], arch: [sm90], kv_cache_dtype: [nvfp4_ds_mla]}
      - {engine: [vllm], attention: [mla, compressed], kv_cache_dtype: [nvfp4, nvfp4_swa_fp8, nvfp4_4over6, nvfp4_4over6_swa_fp8]}
      - engine: [vllm]
        attention: [mla]
        vendor: [nvidia]
        kv_cache_dtype: {not: [auto, bfloat16, float16, fp8, fp8_e4m3, fp8_ds_mla, nvfp4_ds_mla, mxfp4_mla]}
      # The backends of the dense layers refuse these, and MiniMax-M3.1 has no such layer.
      - {engine: [vllm], model: [minimax-m3], vendor: [nvidia], kv_cache_dtype: [fp8_ds_mla]}
      - {engine: [vllm], model: [minimax-m3], arch: [sm90], kv_cache_dtype: [nvfp4_ds_mla]}
      - {engine: [vllm], kv_cache_dtype: [nvfp4_4over6, nvfp4_4over6_swa_fp8], family: [minimax-m3]}
      - {engine: [vllm], release: {since: "0.34.0"}, kv_cache_dtype: [float16], dtype: [auto, bfloat16]}
    effect: fails
    setting: kv_cache_dtype
    why: "{engine_title} cannot store this model's KV cache as {kv_cache_dtype} on {arch}, and will not start."
    repair: {kv_cache_dtype: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --kv-cache-dtype bfloat16
        - --kv-cache-dtype int8_per_token_head
        - --kv-cache-dtype nvfp4_ds_mla
        - {engine: sglang, engine_version: "1.0.1", launch: --kv-cache-dtype fp8_e5m2}
        - {engine_version: "0.34.0", launch: --kv-cache-dtype fp8_e5m2}
        - {model: deepseek-v4-flash, engine_version: "0.33.0", launch: --kv-cache-dtype float16}
        - {model: deepseek-v4-flash, launch: --kv-cache-dtype int8_per_token_head}
        - {model: glm-5.3, engine: sglang, engine_version: "1.0.1", launch: --kv-cache-dtype nvfp4}
        - {model: glm-5.3, engine_version: "0.34.0", launch: --kv-cache-dtype float16}
        - {model: glm-5.3, gpu: mi355x, launch: --kv-cache-dtype nvfp4}
        - {model: glm-5.3, launch: --kv-cache-dtype fp8_e5m2}
        - {model: glm-5.3, launch: --kv-cache-dtype fp8_inc}
        - {model: glm-5.3, launch: --kv-cache-dtype fp8_per_token_head}
        - {model: minimax-m3, launch: --kv-cache-dtype fp8_ds_mla}
        - {model: minimax-m3, gpu: b200, launch: --kv-cache-dtype nvfp4_4over6}
        - {model: minimax-m3, gpu: b200, engine_version: "0.36.0", launch: --kv-cache-dtype nvfp4_4over6_swa_fp8}
        - {model: glm-5.3, gpu: mi355x, launch: --kv-cache-dtype nvfp4_4over6}
        - {model: glm-5.3, gpu: mi355x, engine_version: "0.36.0", launch: --kv-cache-dtype nvfp4_swa_fp8}
        - {model: glm-5.3, gpu: mi355x, engine_version: "0.36.0", launch: --kv-cache-dtype nvfp4_4over6_swa_fp8}
        - {model: minimax-m3, launch: --kv-cache-dtype nvfp4_ds_mla}
        - {model: minimax-m3, gpu: b200, launch: --kv-cache-dtype fp8_ds_mla}
        - {model: glm-5.3, engine_version: "0.34.0", launch: --kv-cache-dtype float16 --dtype bfloat16}
      passes:
        - {model: minimax-m3, gpu: b300, launch: --kv-cache-dtype nvfp4_ds_mla}
        - {model: minimax-m3.1-flash, launch: --kv-cache-dtype fp8_ds_mla}
        - -tp 8 --kv-cache-dtype fp8
        - --kv-cache-dtype fp8_ds_mla
        - {model: deepseek-v4-flash, launch: --kv-cache-dtype fp8_e4m3}
        - {model: deepseek-v4-flash, launch: --kv-cache-dtype fp8_inc}
        - {model: deepseek-v4-flash, launch: --kv-cache-dtype fp8_per_token_head}
        - -tp 8
        - {engine: sglang, engine_version: "0.5.21", launch: --kv-cache-dtype bf16}
        - {engine: sglang, engine_version: "0.5.21", launch: --kv-cache-dtype bfloat16}
        - {engine: sglang, engine_version: "0.5.21", launch: --kv-cache-dtype fp8_e4m3}
        - {engine: sglang, engine_version: "1.0.1"}
        - {engine_version: "0.30.0", launch: --kv-cache-dtype bfloat16 --attention-backend FLASHINFER_MLA_SPARSE_DSV41}
        - {engine_version: "0.31.0", launch: --kv-cache-dtype float16 --attention-backend FLASHINFER_MLA_SPARSE_DSV41}
        - {engine_version: "0.33.0", launch: --kv-cache-dtype fp8_e5m2}
        - {gpu: b200, launch: --dtype float16 --kv-cache-dtype float16 --attention-backend FLASHINFER_MLA_SPARSE_DSV41}
        - {gpu: b200, launch: --kv-cache-dtype nvfp4_ds_mla}
        - {model: glm-5.3, engine_version: "0.33.0", launch: --kv-cache-dtype float16}
        - {model: glm-5.3, launch: --kv-cache-dtype bfloat16 --attention-backend FLASHMLA_SPARSE}
        - {model: glm-5.3, launch: --kv-cache-dtype fp8 --attention-backend FLASHMLA_SPARSE}
        - {model: glm-5.3, launch: --kv-cache-dtype fp8_ds_mla --attention-backend FLASHMLA_SPARSE}
        - {model: glm-5.3, gpu: b200, launch: --kv-cache-dtype nvfp4_ds_mla --attention-backend FLASHMLA_SPARSE}
        - {model: glm-5.3, gpu: b200, launch: --kv-cache-dtype fp8_e4m3}
        - {model: glm-5.3-flash}
        - {model: minimax-m3, gpu: mi355x, engine_version: "0.36.0", launch: --kv-cache-dtype nvfp4_swa_fp8}
        - {model: deepseek-v4-flash, launch: --kv-cache-dtype mxfp4_mla}
        - {model: glm-5.3, launch: --kv-cache-dtype mxfp4_mla}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1145", vllm 0.35.0 vllm/models/deepseek_v4/attention.py, "vllm 0.36.0 vllm/config/cache.py:184"]

  - code: backend-needs-bf16-kv
    title: FlashAttention's sparse MLA cannot read an FP8 KV cache
    when: {engine: [vllm], vendor: [nvidia], attention: [mla], attention_backend: [FLASH_ATTN_MLA_SPARSE], runs.kv_cache_dtype: [fp8]}
    effect: fails
    setting: attention_backend
    why: >-
      vLLM will not start, because the FLASH_ATTN_MLA_SPARSE attention backend reads only a 16-bit KV cache and this
      launch has an FP8 one.
    repair: {attention_backend: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --max-model-len 128k --attention-backend FLASH_ATTN_MLA_SPARSE --kv-cache-dtype fp8
      passes:
        - -tp 8 --max-model-len 128k --attention-backend FLASH_ATTN_MLA_SPARSE
    evidence: [vllm 0.35.0 vllm/v1/attention/backends/mla/flashattn_mla_sparse.py]

  - code: nvfp4-kv-needs-gluon-prefill
    title: MiniMax's NVFP4 KV cache has no prefill kernel for this setup
    when: {engine: [sglang], family: [minimax-m3], arch: [gfx950], release: {since: "1.0.1"}, runs.kv_cache_dtype: [nvfp4]}
    any: [{tp: [1, 2]}, {runs.aiter: [false]}]
    effect: fails
    setting: amd_kv_format
    why: >-
      The server fails on its first prompt, because no kernel can read its KV cache in this setup. With DSpark
      speculative decoding, SGLang stores the cache as NVFP4. The only prefill kernel for that needs AITER, AMD's
      kernel library, and one KV head on each GPU, which means a tensor-parallel size of 4.
    fix: Set {name.amd_kv_format}=fp8. To keep the NVFP4 cache instead, use {name.tp} 4 with {name.aiter}=1.
    repair: {amd_kv_format: fp8}
    unseen: It is raised by the first prefill.
    examples:
      target: {model: minimax-m3.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_USE_AITER=1 --tp 2 --speculative-algorithm DSPARK
        - --tp 4 --speculative-algorithm DSPARK
      passes:
        - SGLANG_USE_AITER=1 --tp 4 --speculative-algorithm DSPARK
        - {engine_version: "0.5.23", launch: SGLANG_USE_AITER=1 --kv-cache-dtype bfloat16 --speculative-algorithm DSPARK}
    evidence:
      - "sglang 1.0.1 sglang/kernels/ops/attention/minimax_sparse/prefill/gluon_prefill.py:452"
      - "sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse_ops/minimax_sparse.py:237"

  # A layer's cache takes 144 bytes a token, so it reaches 2 GiB at 14,913,081 tokens.
  - code: nvfp4-kv-too-large
    title: MiniMax's NVFP4 KV cache grows past what its decode kernel can address
    when: {engine: [sglang], family: [minimax-m3], arch: [gfx950], runs.kv_cache_dtype: [nvfp4], memory_fraction: {min: 0.9}}
    any: [{max_cache_tokens: [null]}, {max_cache_tokens: {min: 14913081}}]
    effect: crashes
    setting: memory_fraction
    why: >-
      The server will crash when it first decodes. Its decode kernel addresses at most 14.9 million tokens of NVFP4 KV
      cache, and a memory fraction of {memory_fraction} leaves room for more.
    repair: {max_cache_tokens: 14900000}
    examples:
      target: &m31 {model: minimax-m3.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 4 --speculative-algorithm DSPARK --mem-fraction-static 0.9
        - --tp 4 --speculative-algorithm DSPARK --mem-fraction-static 0.9 --max-total-tokens 16000000
      passes:
        - --tp 4 --speculative-algorithm DSPARK --mem-fraction-static 0.8
        - --tp 4 --mem-fraction-static 0.9
        - --tp 4 --speculative-algorithm DSPARK --mem-fraction-static 0.9 --max-total-tokens 14913080
    evidence: &addressable
      - "sglang 1.0.1 sglang/kernels/ops/attention/minimax_sparse/decode/topk_sparse.py:423"
      - "sglang 1.0.1 sglang/kernels/ops/attention/minimax_sparse/common/nvfp4_gfx950.py:15"

  - code: nvfp4-kv-may-be-too-large
    title: MiniMax's NVFP4 KV cache may grow past what its decode kernel can address
    when: {engine: [sglang], family: [minimax-m3], arch: [gfx950], runs.kv_cache_dtype: [nvfp4], max_cache_tokens: [null]}
    any: [{memory_fraction: [null]}, {memory_fraction: {min: 0.801, max: 0.899}}]
    effect: note
    setting: max_cache_tokens
    why: >-
      The decode kernel addresses at most 14.9 million tokens of NVFP4 KV cache, and this launch may leave room for more.
      If it does, the server crashes when it first decodes.
    fix: Set {name.max_cache_tokens} 14900000.
    examples:
      target: *m31
      fires: [--tp 4 --speculative-algorithm DSPARK, --tp 4 --speculative-algorithm DSPARK --mem-fraction-static 0.85]
      passes:
        - --tp 4 --speculative-algorithm DSPARK --max-total-tokens 14900000
        - --tp 4 --speculative-algorithm DSPARK --mem-fraction-static 0.8
        - --tp 4 --speculative-algorithm DSPARK --mem-fraction-static 0.9
    evidence: *addressable
