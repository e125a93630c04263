# Number formats that a model's attention refuses, beyond those of kv-cache-dtype-unsupported.
rules:
  - code: kv-cache-format-unsupported
    title: No attention backend here reads this KV cache format
    when: {engine: [vllm]}
    any:
      - {family: [deepseek-v4.1], vendor: [nvidia], release: {since: "0.31.0"}, kv_cache_dtype: [fp8_e4m3, fp8_inc, fp8_per_token_head], runs.sparse_mla_kernel: {not: [flashinfer]}}
      - {family: [deepseek-v4.1], vendor: [amd], release: {since: "0.31.0"}, kv_cache_dtype: [fp8_e5m2, fp8_inc, fp8_per_token_head, nvfp4_ds_mla]}
      - {family: [deepseek-v4.1], vendor: [amd], release: {since: "0.31.0", until: "0.35.0"}, kv_cache_dtype: [fp8_e4m3]}
      - {family: [deepseek-v4.1], vendor: [nvidia], release: {since: "0.31.0", until: "0.34.0"}, kv_cache_dtype: [fp8_e5m2], runs.sparse_mla_kernel: {not: [flashinfer]}}
      - {attention: [compressed], kv_cache_dtype: [mxfp4_mla]}
      - {family: [deepseek-v4], kv_cache_dtype: [nvfp4_ds_mla]}
      - {attention: [mla], vendor: [nvidia], kv_cache_dtype: [mxfp4_mla]}
      - {attention: [mla], arch: [sm90, gfx942, gfx950], kv_cache_dtype: [nvfp4_ds_mla]}
      - {family: [dsa, hy4, mistral-large-4], kv_cache_dtype: [mxfp4_mla]}
      - {family: [glm-5.3-flash, hy4, mistral-large-4], vendor: [amd], kv_cache_dtype: {not: [auto, bfloat16, float16, fp8, fp8_e4m3, fp8_ds_mla, mxfp4_mla, nvfp4]}}
      - {family: [glm-5.3-flash, hy4, mistral-large-4], vendor: [amd], release: {until: "0.35.0"}, kv_cache_dtype: [fp8_ds_mla]}
      - {family: [glm-5.3-flash], arch: [sm100, sm103], kv_cache_dtype: [fp8_ds_mla]}
      - {model: [minimax-m3], kv_cache_dtype: [mxfp4_mla]}
      - {model: [minimax-m3], quantization: [mxfp8], kv_cache_dtype: [fp8_e5m2]}
      - {model: [minimax-m3], vendor: [amd], kv_cache_dtype: [fp8_ds_mla, nvfp4_ds_mla]}
      - {family: [mistral-large-4], arch: [sm100, sm103], kv_cache_dtype: [fp8_e4m3]}
    effect: fails
    setting: kv_cache_dtype
    why: vLLM {release} has no attention backend that reads this model's KV cache as {kv_cache_dtype} on this GPU, and will not start.
    repair: {kv_cache_dtype: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {engine_version: "0.31.0", launch: --kv-cache-dtype fp8_e4m3}
        - --kv-cache-dtype fp8_inc
        - --kv-cache-dtype fp8_per_token_head
        - --kv-cache-dtype mxfp4_mla
        - {engine_version: "0.31.0", launch: --kv-cache-dtype fp8_e5m2}
        - {gpu: mi355x, engine_version: "0.31.0", launch: --kv-cache-dtype fp8_e5m2}
        - {gpu: mi355x, launch: --kv-cache-dtype fp8_inc}
        - {gpu: mi355x, launch: --kv-cache-dtype fp8_per_token_head}
        - {gpu: mi355x, launch: --kv-cache-dtype nvfp4_ds_mla}
        - {gpu: mi355x, engine_version: "0.34.0", launch: --kv-cache-dtype fp8_e4m3}
        - {model: deepseek-v4-flash, gpu: b200, launch: --kv-cache-dtype nvfp4_ds_mla}
        - {model: glm-5.3-flash, launch: --kv-cache-dtype mxfp4_mla}
        - {model: glm-5.3, launch: --kv-cache-dtype nvfp4_ds_mla}
        - {model: glm-5.3, gpu: mi325x, launch: --kv-cache-dtype nvfp4_ds_mla}
        - {model: glm-5.3, gpu: mi355x, launch: --kv-cache-dtype nvfp4_ds_mla}
        - {model: glm-5.3, gpu: mi355x, launch: --kv-cache-dtype mxfp4_mla}
        - {model: glm-5.3-flash, gpu: mi355x, launch: --kv-cache-dtype fp8_e5m2}
        - {model: glm-5.3-flash, gpu: mi355x, engine_version: "0.34.0", launch: --kv-cache-dtype fp8_ds_mla}
        - {model: glm-5.3-flash, gpu: b200, launch: --kv-cache-dtype fp8_ds_mla}
        - {model: glm-5.3-flash, gpu: b300, launch: --kv-cache-dtype fp8_ds_mla}
        - {model: minimax-m3, launch: --kv-cache-dtype mxfp4_mla}
        - {model: minimax-m3, launch: --kv-cache-dtype fp8_e5m2}
        - {model: minimax-m3, gpu: mi355x, launch: --kv-cache-dtype fp8_ds_mla}
        - {model: minimax-m3, gpu: mi355x, launch: --kv-cache-dtype nvfp4_ds_mla}
        - {model: hy4-preview, gpu: mi355x, launch: --kv-cache-dtype turboquant_k8v4}
        - {model: mistral-large-4, gpu: b200, launch: --kv-cache-dtype fp8_e4m3}
        - {model: mistral-large-4, gpu: mi355x, launch: --kv-cache-dtype fp8_per_token_head}
        - {model: mistral-large-4, gpu: b300, launch: --kv-cache-dtype fp8_e4m3}
        - {model: mistral-large-4, gpu: mi355x, engine_version: "0.34.0", launch: --kv-cache-dtype fp8_ds_mla}
        - {model: hy4-preview, gpu: mi355x, engine_version: "0.34.0", launch: --kv-cache-dtype fp8_ds_mla}
        - {model: tencent/Hy4-preview, gpu: mi355x, launch: --kv-cache-dtype mxfp4_mla}
        - {model: mistral-large-4, gpu: mi355x, launch: --kv-cache-dtype mxfp4_mla}
      passes:
        - --kv-cache-dtype fp8
        - {engine_version: "0.30.0", launch: --kv-cache-dtype fp8_e4m3}
        - {gpu: b200, launch: --kv-cache-dtype fp8_e4m3 --attention-backend FLASHINFER_MLA_SPARSE_DSV41}
        - {gpu: b200, engine_version: "0.33.0", launch: --kv-cache-dtype fp8_e5m2 --attention-backend FLASHINFER_MLA_SPARSE_DSV41}
        - {gpu: mi355x, launch: VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 --kv-cache-dtype fp8_e4m3}
        - {gpu: mi355x, engine_version: "0.30.0", launch: --kv-cache-dtype fp8_e4m3}
        - {model: glm-5.3-flash, gpu: mi355x}
        - {model: glm-5.3-flash, gpu: mi355x, launch: --kv-cache-dtype bfloat16}
        - {model: glm-5.3-flash, gpu: mi355x, launch: --kv-cache-dtype fp8}
        - {model: glm-5.3-flash, gpu: mi355x, launch: --kv-cache-dtype fp8_e4m3}
        - {model: glm-5.3-flash, gpu: mi355x, launch: --kv-cache-dtype fp8_ds_mla}
        - {model: glm-5.3-flash, gpu: mi355x, launch: --kv-cache-dtype mxfp4_mla}
        - {model: glm-5.3-flash, gpu: mi355x, launch: --kv-cache-dtype float16 --dtype float16}
        - {model: mistral-large-4, gpu: mi355x, launch: --kv-cache-dtype fp8_ds_mla}
        - {model: hy4-preview, gpu: mi355x, launch: --kv-cache-dtype nvfp4}
    evidence:
      - "vllm 0.36.0 vllm/models/deepseek_v41/attention.py:249,627"
      - "vllm 0.36.0 vllm/models/deepseek_v4/attention.py:117"
      - "vllm 0.36.0 vllm/v1/attention/backends/mla/flashmla_sparse.py:248"
      - "vllm 0.36.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py:772,1449"

  - code: minimax-nvfp4-kv-heads
    title: MiniMax's NVFP4 KV cache needs 16 query heads for each KV head
    when: {engine: [vllm], family: [minimax-m3], release: {since: "0.34.0"}, kv_cache_dtype: [nvfp4, nvfp4_swa_fp8], tp: {min: 8}}
    effect: fails
    setting: tp
    why: >-
      vLLM's NVFP4 attention kernels need 16 query heads for each KV head on a GPU. Tensor-parallel size {tp} leaves
      only {heads_per_rank}, so the server will not start.
    fix: Set {name.tp} to 4 or less, or use another type of KV cache.
    examples:
      target: {model: minimax-m3.1-flash, gpu: b200, engine: vllm, engine_version: "0.34.0"}
      fires:
        - -tp 8 --kv-cache-dtype nvfp4
        - {engine_version: "0.36.0", launch: -tp 8 --kv-cache-dtype nvfp4_swa_fp8}
      passes:
        - -tp 4 --kv-cache-dtype nvfp4
        - {engine_version: "0.33.0", launch: -tp 8 --kv-cache-dtype nvfp4}
    evidence: ["vllm 0.36.0 vllm/model_executor/models/config.py:139"]

  - code: kv-cache-differs-from-dtype
    title: A 16-bit KV cache is not of the model's type
    when: {engine: [vllm], release: {since: "0.33.0"}, kv_cache_dtype: [bfloat16], dtype: [float16, half], attention: {not: [compressed]}}
    effect: fails
    setting: kv_cache_dtype
    why: vLLM will not start with a bfloat16 KV cache for a model that computes in float16.
    repair: {kv_cache_dtype: null}
    examples:
      target: {model: minimax-m3, gpu: h200, engine: vllm, engine_version: "0.33.0"}
      fires:
        - --dtype float16 --kv-cache-dtype bfloat16
        - --dtype half --kv-cache-dtype bfloat16
        - {model: glm-5.2, launch: --dtype half --kv-cache-dtype bfloat16}
      passes:
        - --dtype float16
        - {engine_version: "0.32.0", launch: --dtype float16 --kv-cache-dtype bfloat16}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1791"]

  - code: weights-need-bfloat16
    title: MXFP8 weights do not run in float16
    when: {engine: [vllm], dtype: [float16, half]}
    any: [{quantization: [mxfp8]}, {quantization: [nvfp4], dense_quantization: [mxfp8]}]
    effect: fails
    setting: dtype
    why: vLLM runs this checkpoint's MXFP8 weights only with bfloat16 activations, and will not start with {name.dtype} {dtype}.
    repair: {dtype: null}
    examples:
      target: {model: minimax-m3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - --dtype float16
        - {model: minimax-m3.1-flash, launch: --dtype half}
      passes:
        - --dtype bfloat16
        - {model: MiniMaxAI/MiniMax-M3, launch: --dtype float16}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1068"]

  - code: bf16-spelled-short
    title: SGLang's DeepSeek-V4 does not take the short name bf16
    when: {engine: [sglang], attention: [compressed], kv_cache_dtype: [bf16]}
    effect: fails
    setting: kv_cache_dtype
    why: For this model SGLang accepts the KV cache type only as bfloat16. With bf16 it will not start.
    repair: {kv_cache_dtype: bfloat16}
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--kv-cache-dtype bf16]
      passes:
        - {model: glm-5.3, launch: --kv-cache-dtype bf16}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1149"]
