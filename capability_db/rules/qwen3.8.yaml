# Qwen3.8-Flash-Next. Its sparse attention (QSA) has kernels of its own, and its experts are only 640 wide.
rules:
  - code: qwen-fp8-needs-expert-parallel
    title: Qwen3.8-Flash-Next's FP8 experts cannot be split eight ways
    when: {engine: [vllm], family: [qwen3.8-flash-next], quantization: [fp8], expert_parallel: [false]}
    any: [{sliced_ranks: {min: 8}, moe_backend: [auto]}, {sliced_ranks: {min: 8}, release: {until: "0.31.0"}}]
    effect: fails
    setting: expert_parallel
    why: >-
      Each expert is split among {sliced_ranks} GPUs. Such a slice is too narrow for the checkpoint's FP8 blocks, so vLLM will
      not start. Expert parallelism keeps each expert whole.
    repair: {expert_parallel: true}
    examples:
      target: &h200 {model: qwen3.8-flash-next, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires: [-tp 8, -tp 4 -dp 2]
      passes:
        - -tp 4
        - -tp 8 --enable-expert-parallel
        - {model: Qwen/Qwen3.8-Flash-Next, launch: -tp 8}
        - {engine_version: "0.30.0", launch: -tp 4}
    evidence:
      - "vllm 0.35.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:343"
      - &recipe https://github.com/vllm-project/recipes/blob/main/models/Qwen/Qwen3.8-Flash-Next.yaml

  - code: qwen-fp8-aiter-moe
    title: AITER's MoE kernel does not take a slice of Qwen3.8-Flash-Next's FP8 experts
    when:
      engine: [vllm]
      family: [qwen3.8-flash-next]
      quantization: [fp8]
      sliced_ranks: [2, 4]
      expert_parallel: [false]
      moe_backend: [auto]
      runs.aiter: [true]
      aiter_moe: [true]
    any: [{release: {until: "0.35.0"}}, {given.aiter_moe: [true]}]
    effect: fails
    setting: aiter_moe
    why: >-
      With each expert on {sliced_ranks} GPUs, vLLM splits the experts' FP8 blocks into smaller ones. AITER's MoE kernel does not take
      those, so vLLM will not start.
    repair: {aiter_moe: false}
    examples:
      target: &mi355x {<<: *h200, gpu: mi355x}
      fires:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_MOE=1 -tp 2
        - {engine_version: "0.34.0", launch: VLLM_ROCM_USE_AITER=1 -tp 4}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4
        - {engine_version: "0.34.0", launch: VLLM_ROCM_USE_AITER=1 -tp 1}
    evidence: ["vllm 0.34.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:481", "vllm 0.35.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:525", *recipe]

  - code: qwen-kv-cache-dtype
    title: Qwen3.8-Flash-Next's kernels do not read this KV cache type
    when: {engine: [vllm], family: [qwen3.8-flash-next]}
    any:
      - {vendor: [nvidia], kv_cache_dtype: {not: [auto, bfloat16, fp8, fp8_e4m3]}}
      - {vendor: [nvidia], release: {until: "0.31.0"}, kv_cache_dtype: [fp8, fp8_e4m3]}
      - {vendor: [amd], release: {until: "0.34.0"}, kv_cache_dtype: [fp8, fp8_e4m3]}
      - {vendor: [amd], kv_cache_dtype: {not: [auto, bfloat16, float16, fp8, fp8_e4m3, octave_k3v4, octave_k3v3, octave_k3v3_compact]}}
      - {vendor: [amd], kv_cache_dtype: [float16], release: {until: "0.36.0"}}
    effect: fails
    setting: kv_cache_dtype
    why: >-
      vLLM {release} will not start this model with a {kv_cache_dtype} KV cache. It takes bf16. It takes fp8 from 0.31.0 on
      NVIDIA GPUs, and from 0.34.0 on AMD GPUs.
    repair: {kv_cache_dtype: null}
    examples:
      target: *h200
      fires:
        - -tp 4 --kv-cache-dtype fp8_e5m2
        - {engine_version: "0.30.0", launch: -tp 4 --kv-cache-dtype fp8}
        - {engine_version: "0.30.0", launch: -tp 4 --kv-cache-dtype fp8_e4m3}
        - {gpu: mi355x, engine_version: "0.33.0", launch: -tp 4 --kv-cache-dtype fp8}
        - {gpu: mi355x, engine_version: "0.33.0", launch: -tp 4 --kv-cache-dtype fp8_e4m3}
        - {gpu: mi355x, launch: -tp 4 --kv-cache-dtype fp8_e5m2}
        - {gpu: mi355x, launch: -tp 4 --kv-cache-dtype fp8_ds_mla}
        - {gpu: mi355x, launch: -tp 4 --kv-cache-dtype float16}
      passes:
        - -tp 4
        - -tp 4 --kv-cache-dtype bfloat16
        - -tp 4 --kv-cache-dtype fp8_e4m3
        - {engine_version: "0.31.0", launch: -tp 4 --kv-cache-dtype fp8}
        - {gpu: mi355x, engine_version: "0.34.0", launch: -tp 4 --kv-cache-dtype fp8}
        - {gpu: mi355x, launch: -tp 4 --kv-cache-dtype bfloat16}
        - {gpu: mi355x, engine_version: "0.33.0", launch: -tp 4 --kv-cache-dtype octave_k3v3_compact}
        - {gpu: mi355x, engine_version: "0.34.0", launch: -tp 4 --kv-cache-dtype auto}
        - {gpu: mi355x, launch: -tp 4 --kv-cache-dtype octave_k3v4}
        - {gpu: mi355x, engine_version: "0.33.0", launch: -tp 4 --kv-cache-dtype octave_k3v3}
        - {gpu: mi355x, engine_version: "0.36.0", launch: -tp 4 --kv-cache-dtype fp8_e4m3}
        - {gpu: mi355x, engine_version: "0.36.0", launch: -tp 4 --kv-cache-dtype float16}
    evidence: ["vllm 0.35.0 vllm/models/qwen4_exp/nvidia/qsa.py:703", "vllm 0.35.0 vllm/models/qwen4_exp/amd/qsa.py:538", vllm 0.33.0 vllm/models/qwen4_exp/amd/qsa.py]

  - code: qwen-indexer-dtype
    title: Qwen3.8-Flash-Next's indexer does not take this type here
    when: {family: [qwen3.8-flash-next]}
    any:
      - {engine: [vllm], vendor: [nvidia], indexer_dtype: [mxfp4, nvfp4]}
      - {engine: [vllm], vendor: [amd], release: {since: "0.34.0"}, indexer_dtype: [mxfp4, nvfp4]}
      - {engine: [sglang], vendor: [amd], qsa_indexer_dtype: [fp8_e4m3]}
    effect: fails
    setting: indexer_dtype
    why: >-
      {engine_title} will not start this model with this type of indexer cache. It takes bf16 or fp8, and SGLang takes fp8
      only on NVIDIA GPUs.
    repair: {indexer_dtype: null, qsa_indexer_dtype: null}
    examples:
      target: *mi355x
      fires:
        - -tp 4 --attention-config.indexer_kv_dtype nvfp4
        - {engine_version: "0.34.0", launch: -tp 4 --attention-config.indexer_kv_dtype mxfp4}
        - {gpu: h200, launch: -tp 4 --attention-config.indexer_kv_dtype mxfp4}
        - {gpu: b200, launch: -tp 4 --attention-config.indexer_kv_dtype nvfp4}
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 8 --qsa-indexer-dtype fp8_e4m3}
      passes:
        - -tp 4 --attention-config.indexer_kv_dtype fp8
        - {engine_version: "0.33.0", launch: -tp 4 --attention-config.indexer_kv_dtype mxfp4}
        - {gpu: h200, engine: sglang, engine_version: "1.0.1", launch: --tp 4 --ep 4 --qsa-indexer-dtype fp8_e4m3}
    evidence: ["vllm 0.35.0 vllm/models/qwen4_exp/nvidia/qsa_indexer.py:175", sglang 1.0.1 sglang/srt/arg_groups/model_overrides/qwen4_exp.py]

  - code: qwen-parallelism
    title: vLLM refuses this kind of parallelism for Qwen3.8-Flash-Next
    when: {engine: [vllm], family: [qwen3.8-flash-next]}
    any: [{runs.context_parallel: [true]}, {runs.micro_batching: [true]}, {pipeline_parallel: {min: 2}, release: {until: "0.34.0"}}]
    effect: fails
    why: >-
      vLLM will not start this model with context parallelism or dual-batch overlap. Before 0.34.0 it also refuses pipeline
      parallelism.
    fix: Remove that flag, and use tensor or expert parallelism instead.
    examples:
      target: *h200
      fires:
        - -tp 4 --decode-context-parallel-size 2
        - -tp 4 --enable-dbo
        - {engine_version: "0.33.0", launch: -tp 2 -pp 2}
      passes:
        - {engine_version: "0.34.0", launch: -tp 2 -pp 2}
        - {engine_version: "0.33.0", launch: -tp 4}
    evidence:
      - "vllm 0.35.0 vllm/models/qwen4_exp/nvidia/qsa.py:713"
      - "vllm 0.35.0 vllm/model_executor/models/config.py:1617"
      - "vllm 0.33.0 vllm/model_executor/models/config.py:1042"

  - code: qwen-single-gpu-unconfirmed
    title: No recipe serves Qwen3.8-Flash-Next's FP8 checkpoint on one GPU
    when: {engine: [vllm], family: [qwen3.8-flash-next], quantization: [fp8], tp: [1]}
    effect: note
    setting: tp
    why: vLLM's recipe reports that this checkpoint ran out of memory while compiling on a single GB300.
    fix: If that happens, set {name.tp} 2.
    examples:
      target: {<<: *h200, gpu: b300}
      fires: [-tp 1]
      passes: [-tp 2]
    evidence: [{source: *recipe, measured_on: [GB300], summary: It was seen on an image from before these releases}]
