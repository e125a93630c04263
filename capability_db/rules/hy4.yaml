# Hy4-preview. Its attention sinks narrow the kernels and caches that it can use.
rules:
  - code: hy4-sglang-needs-nvidia
    title: SGLang serves Hy4-preview only on NVIDIA GPUs
    when: {engine: [sglang], family: [hy4], vendor: [amd]}
    effect: fails
    why: >-
      SGLang runs this model's attention sinks only on FlashMLA, a kernel for NVIDIA GPUs. On an AMD GPU the server
      stops when it first calls that kernel.
    fix: Use vLLM on this GPU.
    unseen: Validation accepts the launch; the kernel is imported when it is first called.
    examples:
      target: {model: hy4-preview, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8]
      passes: [{gpu: b200, launch: --tp 8}]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:772", "sglang 0.5.20 sglang/srt/layers/attention/dsa_backend.py:2429"]

  - code: hy4-needs-bf16-kv
    title: SGLang needs a bf16 KV cache for Hy4-preview
    when: {engine: [sglang], family: [hy4], kv_cache_dtype: [fp8_e4m3]}
    effect: fails
    setting: kv_cache_dtype
    why: SGLang will not start this model with an FP8 KV cache. It applies the attention sinks only on a bf16 cache.
    repair: {kv_cache_dtype: null}
    examples:
      target: &b200 {model: hy4-preview, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8 --kv-cache-dtype fp8_e4m3]
      passes: [--tp 8 --kv-cache-dtype bfloat16]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:593"]

  - code: hy4-needs-flashmla
    title: SGLang takes only flashmla_sparse for Hy4-preview
    when: {engine: [sglang], family: [hy4]}
    any: [{prefill_kernel: {not: [null, flashmla_sparse]}}, {decode_kernel: {not: [null, flashmla_sparse]}}]
    effect: fails
    setting: decode_kernel
    why: >-
      SGLang will not start this model with the kernel that the launch names. Only flashmla_sparse applies its attention
      sinks, and SGLang chooses that by itself.
    repair: {prefill_kernel: null, decode_kernel: null}
    examples:
      target: *b200
      fires: [--tp 8 --dsa-decode-backend trtllm, --tp 8 --dsa-prefill-backend flashmla_kv]
      passes: [--tp 8, --tp 8 --dsa-prefill-backend flashmla_sparse --dsa-decode-backend flashmla_sparse]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:772"]

  - code: hy4-context-parallel
    title: SGLang refuses context parallelism for Hy4-preview
    when: {engine: [sglang], family: [hy4]}
    any: [{prefill_cp: [true]}, {decode_context_parallel: {min: 2}}]
    effect: fails
    setting: decode_context_parallel
    why: SGLang will not start this model with context parallelism, for prefill or for decode.
    repair: {prefill_cp: null, decode_context_parallel: null}
    examples:
      target: *b200
      fires: [--tp 8 --dcp-size 2, --tp 8 --enable-prefill-cp]
      passes: [--tp 8]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:122"]

  - code: hy4-served-dense
    title: Older vLLM with newer transformers serves Hy4-preview without sparse attention
    when: {engine: [vllm], family: [hy4], release: {until: "0.32.0"}}
    needs: {package.transformers.version: {until: "5.18.0"}}
    effect: wrong-output
    why: >-
      From 5.18.0, transformers renames this model's layer type, and vLLM {release} does not know the new name. The server
      starts, but it uses dense attention and leaves out the attention sinks. The log says "learnable sink is unavailable".
    fix: Upgrade vLLM to 0.32.0 or later, or run `pip install 'transformers<5.18'` in its environment.
    examples:
      target: {model: hy4-preview, gpu: b200, engine: vllm, engine_version: "0.31.0", installed: {package.transformers.version: 5.18.0}}
      fires: [-tp 8]
      passes:
        - {installed: {package.transformers.version: 5.17.0}, launch: -tp 8}
        - {engine_version: "0.32.0", launch: -tp 8}
    evidence:
      - "vllm 0.30.0 vllm/models/hy_v4/nvidia/attention.py:50"
      - "vllm 0.32.0 vllm/models/hy_v4/nvidia/attention.py:54"
      - source: "transformers 5.19: configuration_utils.py"
        summary: It maps deepseek_sparse_attention to indexed_attention. vLLM 0.30.0's start-up code then built dense layers
