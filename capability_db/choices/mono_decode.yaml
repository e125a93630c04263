options:
  - decision: mono_decode
    when: {engine: [vllm], family: [deepseek-v4.1], arch: [gfx950]}
    value: true
    set: {mono_decode: true}
    unless:
      - &overloaded
        when: {mono.load: {min: 4.001}}
        because: >-
          It serves up to {mono.max_concurrency} requests at once, and a server would get {concurrency}. At such a load it
          gave no gain, and it can cost memory.
    reason: &eligible It runs whole layers as single kernels, but only when {mono.max_concurrency} or fewer requests are running.
    detail: &rows That is a decode step of up to {mono.max_rows} tokens, speculative ones included. Larger steps run the ordinary kernels.
    evidence: [mono-decode-same-node, mono-decode-sweep, "vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:59"]
  - decision: mono_decode
    when: {engine: [vllm], family: [deepseek-v4.1, deepseek-v4, dsa, glm-5.3-flash], vendor: [amd]}
    value: true
    set: {mono_decode: true}
    unless:
      - when: {arch: [gfx942], mono.load: {min: 1.001}}
        because: >-
          It serves up to {mono.max_concurrency} requests at once, and a server would get {concurrency}. On gfx942 it also keeps
          a second copy of the experts, and no gain is published for this GPU.
      - *overloaded
    reason: *eligible
    detail: That is a decode step of up to {mono.max_rows} tokens, speculative ones included. No published gain was found for this model and GPU.
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:67", "vllm 0.35.0 vllm/models/deepseek_v4/amd/mono_decode.py:150"]

  - decision: mono_decode
    when: {engine: [vllm], model: [minimax-m3], arch: [gfx950]}
    value: true
    set: {mono_decode: true, moe_backend: aiter, fused_shared_experts: true}
    unless: &minimax
      - {when: {quantization: {not: [mxfp4]}}, because: "It needs a checkpoint with MXFP4 experts, such as the one that AMD publishes."}
      - {when: {runs.sparse_mla_kernel: {not: [aiter]}}, because: It needs AITER's attention kernel.}
      - {when: {runs.indexer_dtype: {not: [fp8]}}, because: It needs an fp8 indexer cache.}
      - {when: {runs.topk_frequency: {min: 2}}, because: It needs a top-k frequency of 1.}
      - {when: {runs.plain_tp: [false]}, because: It does not work with expert or data parallelism.}
      - {when: {compute_units: {max: 255}}, because: It needs a GPU with 256 compute units.}
      - *overloaded
    reason: *eligible
    detail: *rows
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/amd/specialized_decode/runtime/spec.py:14-102"]
  - decision: mono_decode
    when: {engine: [vllm], model: [minimax-m3.1-flash], arch: [gfx950], release: {since: "0.34.0", until: "0.35.0"}}
    value: true
    set: {whole_layer_mono: true, moe_backend: aiter, graph_mode: FULL_DECODE_ONLY, single_cache_group: true}
    unless: *minimax
    reason: *eligible
    detail: *rows
    evidence: [minimax-vllm-benchmarks, vllm 0.34.0 vllm/models/minimax_m3/amd/mono/dispatch.py]
  - decision: mono_decode
    when: {engine: [vllm], model: [minimax-m3.1-flash], arch: [gfx950]}
    value: true
    set: {mono_decode: true, moe_backend: aiter, graph_mode: FULL_DECODE_ONLY, single_cache_group: true}
    unless: *minimax
    reason: *eligible
    detail: *rows
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/amd/mono/dispatch.py:106"]

  - decision: mono_decode
    when: {engine: [sglang], vendor: [amd], model: [deepseek-v4.1-flash, minimax-m3.1-flash, glm-5.3, glm-5.3-flash]}
    value: true
    set: {mono_decode: true}
    unless:
      - when: {found.sgl_amd_mono: [false]}
        because: It needs a plugin that was not found. To use it, install sgl-amd-mono from https://github.com/sgl-project/sgl-amd-mono.
      - {when: {family: [deepseek-v4.1], tp: [8]}, because: SGLang's mono decode plugin supports only tensor parallel 2 and 4.}
      - {when: {family: [minimax-m3], runs.kv_cache_dtype: {not: [nvfp4]}}, because: SGLang's mono decode plugin needs the NVFP4 checkpoint with DSpark.}
      - {when: {runs.topk_frequency: [2], family: [minimax-m3]}, because: SGLang's mono decode plugin needs a top-k frequency of 1.}
      - {when: {runs.kv_connector: [true]}, because: "SGLang's mono decode plugin refuses KV offload, and may refuse disaggregation."}
      - {when: {data_parallel: {min: 2}}, because: "SGLang's mono decode plugin refuses data-parallel attention, and no published launch uses it with replicas."}
      - *overloaded
    reason: *eligible
    detail: *rows
    evidence: [mono-plugin, "sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:447"]

  - decision: mono_decode
    when: {engine: [vllm], family: [glm-5.3-flash], vendor: [nvidia], release: {since: "0.35.0"}}
    value: false
    reason: This model needs no switch for it.
    detail: With tensor parallel 4, vLLM turns on its own specialized decode where it can.
    evidence: ["vllm 0.35.0 vllm/models/glm5next/nvidia/specialized_decode/runtime/__init__.py:24"]
  - decision: mono_decode
    value: false
    reason: "{passed_over}"
    drawback: With few requests running, each kernel would be launched separately.
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:414-443", "sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:149-242"]
  - decision: mono_decode
    value: true
    set: {mono_decode: true}
    reason: *eligible
    detail: *rows
    drawback: No published launch uses it here.
    evidence: ["vllm 0.35.0 vllm/config/kernel.py:342"]

gains:
  - when: {<<: &measured {engine: [vllm], family: [deepseek-v4.1], arch: [gfx950], draft_tokens: [5], runs.mono_decode: [true]}, tp: [2], concurrency: [1]}
    gain: 1.35x tokens/s per user and 1.16x throughput
    evidence: [mono-decode-same-node]
  - {when: {<<: *measured, tp: [2], concurrency: [2]}, gain: "1.28x tokens/s per user and 1.13x throughput", evidence: [mono-decode-same-node]}
  - {when: {<<: *measured, tp: [2], concurrency: [4]}, gain: "1.15x tokens/s per user and 1.09x throughput", evidence: [mono-decode-same-node]}
  - {when: {<<: *measured, tp: [2], concurrency: [8]}, gain: "1.14x tokens/s per user and 1.04x throughput", evidence: [mono-decode-same-node]}
  - when: {<<: *measured, tp: [2, 4], concurrency: {max: 8}}
    gain: 15.9% more tokens/s per GPU and 31.4% less latency for 1 to 8 requests, between builds 296 commits apart
    evidence: [mono-decode-sweep]
  - when: {<<: *measured, runs.mono_decode: [true, false], mono.kernel_rows: [48], tp: [2, 4], concurrency: [64]}
    gain: none measured
    evidence: [mono-decode-sweep]
