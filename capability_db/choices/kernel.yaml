options:
  - decision: sparse_mla_kernel
    when: {engine: [vllm], vendor: [amd], family: [deepseek-v4.1]}
    value: gluon
    set: {gluon: true}
    reason: vLLM's verified recipe uses this AITER kernel.
    detail: AITER is AMD's kernel library. No figure was found for this switch alone on this model.
    evidence: [v41-vllm-recipe, gluon-against-default]
  - decision: sparse_mla_kernel
    when: {engine: [vllm], vendor: [amd], family: [deepseek-v4, dsa, glm-5.3-flash]}
    value: gluon
    set: {gluon: true}
    reason: This AITER kernel was faster than the default on GLM-5.2.
    evidence: [gluon-against-default]
  - decision: sparse_mla_kernel
    when: {engine: [vllm], arch: [gfx950], family: [deepseek-v4.1, deepseek-v4], runs.kv_connector: [true]}
    value: triton
    reason: A KV connector turns Gluon off, so vLLM's own ROCm kernel runs.
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/rocm.py:756"]
  - decision: sparse_mla_kernel
    when: {engine: [vllm], vendor: [amd], family: [deepseek-v4.1, deepseek-v4]}
    value: triton
    reason: This is vLLM's own ROCm kernel, because Gluon cannot be used. {passed_over}
    drawback: It is the portable default, and the verified gfx950 recipes replace it with Gluon.
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/rocm.py:756"]
  - decision: sparse_mla_kernel
    when: {engine: [vllm], vendor: [amd], family: [dsa, glm-5.3-flash]}
    value: aiter
    reason: This is vLLM's default on ROCm, because Gluon cannot be used. {passed_over}
    drawback: Gluon was faster where the two were compared.
    evidence: ["vllm 0.35.0 vllm/platforms/rocm.py:516"]

  - decision: sparse_mla_kernel
    when: {engine: [vllm], arch: [gfx950], family: [minimax-m3]}
    value: aiter
    set: {shuffled_kv: true}
    unless:
      - when: {quantization: {not: [mxfp4]}, load_known: [false]}
        because: It was faster only at high load, and the load is not known. Pass --concurrency 64 or more to select it.
      - when: {quantization: {not: [mxfp4]}, concurrency: {max: 63}}
        because: It was slower at low concurrency. It would also allow mono decode, but only on a checkpoint with MXFP4 experts.
    reason: This AITER kernel was faster at high load, and mono decode needs it.
    evidence: [minimax-aiter-attention, minimax-aiter-low-load]

  - decision: sparse_mla_kernel
    when: {engine: [sglang], vendor: [amd], family: [deepseek-v4]}
    value: triton
    set: {hip_kernel: unified_kv_triton}
    reason: Every ROCm command that SGLang ships for V4 uses this unified-cache kernel.
    evidence: [sglang-commands]
  - decision: sparse_mla_kernel
    when: {engine: [sglang], arch: [gfx942], attention: [compressed]}
    value: triton
    set: {hip_kernel: triton}
    reason: This kernel reads gfx942's FP8 format correctly. SGLang's default, TileLang, reads it at twice the value.
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/hip_flash_mla.py:243", "sglang 1.0.1 sglang/kernels/ops/attention/dsv4/tilelang_fp8_attention.py:274"]
  - decision: sparse_mla_kernel
    when: {engine: [sglang], arch: [gfx950], family: [deepseek-v4.1, deepseek-v4], release: {since: "0.5.22"}}
    value: gluon
    reason: This is SGLang's default on gfx950, where it is called aiter_sparse.
    drawback: None of SGLang's own commands uses it for this model.
    evidence: [v41-sglang-recipe, "sglang 1.0.1 sglang/srt/layers/attention/hip_flash_mla.py:210"]

  # Only where it was measured. The Hopper kernel's indexer saves work past 16,384 tokens, and FlashMLA pads fewer heads more.
  - decision: sparse_mla_kernel
    when: {engine: [vllm], arch: [sm90], family: [deepseek-v4.1], release: {since: "0.35.0"}, heads_per_rank: [16],
           load_known: [true], concurrency: {min: 32}, draft_tokens: {min: 5}, given.context: [true], context: {max: 16384}}
    value: flashmla
    set: {attention_backend: FLASHMLA_SPARSE_DSV41}
    reason: With 32 short requests at once, a decode step took 10% less time with FlashMLA than with vLLM's default.
    evidence: [hopper-decode-kernels]

  - decision: sparse_mla_kernel
    reason: This is {engine_title}'s default here, so it needs no flag.
    drawback: It is the default, but the chosen kernel suits this model and GPU better.
    evidence: ["vllm 0.35.0 vllm/platforms/cuda.py:99-143", "sglang 1.0.1 sglang/srt/arg_groups/overrides.py:838-853"]

  # Legal alternatives to the default
  - decision: sparse_mla_kernel
    when: {engine: [vllm], vendor: [nvidia], family: [deepseek-v4.1]}
    value: flashmla
    set: {attention_backend: FLASHMLA_SPARSE_DSV41}
    reason: The launch names FlashMLA as the attention backend.
    drawback: Naming a backend turns off the kernel that vLLM has for this GPU. On an H200, FlashMLA was slower for one request and faster for 32.
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/nvidia/model.py:260", hopper-decode-kernels]
  - decision: sparse_mla_kernel
    when: {engine: [vllm], arch: [sm90], family: [dsa, glm-5.3-flash]}
    value: flash-attn
    set: {attention_backend: FLASH_ATTN_MLA_SPARSE, kv_cache_dtype: auto}
    reason: This is FlashAttention's sparse kernel, which runs on a bf16 KV cache.
    drawback: It needs a bf16 KV cache, and published comparisons with the default disagree.
    evidence: [hopper-backend-comparison]
  - decision: sparse_mla_kernel
    when: {engine: [vllm], vendor: [nvidia], family: [dsa]}
    value: flashmla
    set: {attention_backend: FLASHMLA_SPARSE}
    reason: The launch names FlashMLA as the attention backend.
    drawback: vLLM ranks it below the default, and no comparison was found.
    evidence: ["vllm 0.35.0 vllm/platforms/cuda.py:138"]
  - decision: sparse_mla_kernel
    when: {engine: [sglang], vendor: [amd], family: [deepseek-v4.1, deepseek-v4]}
    value: tilelang
    set: {hip_kernel: tilelang}
    reason: The launch names the TileLang kernel.
    drawback: It pads each GPU's attention heads to 64, and SGLang's own commands do not use it.
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/hip_flash_mla.py:204"]
  - decision: sparse_mla_kernel
    when: {engine: [sglang], vendor: [amd], family: [dsa, glm-5.3-flash]}
    value: tilelang
    set: {prefill_kernel: tilelang, decode_kernel: tilelang}
    reason: Most ROCm commands that SGLang ships for GLM use this kernel.
    drawback: Some of SGLang's commands use it, and some use the default. No comparison was found.
    evidence: [sglang-commands]
  - decision: sparse_mla_kernel
    when: {engine: [sglang], arch: [gfx950], family: [deepseek-v4.1]}
    value: triton
    set: {hip_kernel: triton}
    reason: The launch names the Triton kernel.
    drawback: It is not SGLang's default on gfx950, and no comparison was found.
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/hip_flash_mla.py:243"]
