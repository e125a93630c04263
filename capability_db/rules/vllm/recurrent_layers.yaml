# Settings for recurrent layers and Engram tables, and the layouts that Qwen3.8-Flash-Next refuses.
rules:
  - code: qwen-sequence-parallel-experts
    title: Qwen3.8-Flash-Next refuses tensor, data and expert parallelism together here
    when:
      engine: [vllm]
      family: [qwen3.8-flash-next]
      expert_parallel: [true]
      tp: {min: 2}
      data_parallel: {min: 2}
      all_to_all: [auto, allgather_reducescatter, deepep_high_throughput, deepep_low_latency, mori_high_throughput, mori_low_latency, nixl_ep]
    any: [{release: {until: "0.32.0"}}, {vendor: [amd], release: {until: "0.33.0"}}, {pipeline_parallel: {min: 2}}]
    effect: fails
    setting: data_parallel
    why: >-
      With tensor, data and expert parallelism together, vLLM divides each step's tokens among the GPUs. It will not start
      this model so with a pipeline, nor at all before 0.32.0 on NVIDIA GPUs and 0.33.0 on AMD GPUs.
    fix: Set either {name.tp} or {name.data_parallel} to 1.
    examples:
      target: &qwen {model: qwen3.8-flash-next, gpu: h200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - {engine_version: "0.31.0", launch: &all -tp 2 -dp 2 -ep}
        - {engine_version: "0.32.0", gpu: mi355x, launch: *all}
        - -tp 2 -dp 2 -ep -pp 2
        - {gpu: mi355x, engine_version: "0.32.0", launch: -tp 2 -dp 2 -ep --all2all-backend mori_high_throughput}
        - -tp 2 -dp 2 -ep -pp 2 --all2all-backend deepep_high_throughput
        - {gpu: mi355x, engine_version: "0.32.0", launch: -tp 2 -dp 2 -ep --all2all-backend nixl_ep}
        - -tp 2 -dp 2 -ep -pp 2 --all2all-backend deepep_low_latency
        - -tp 2 -dp 2 -ep -pp 2 --all2all-backend mori_low_latency
      passes:
        - {engine_version: "0.32.0", launch: *all}
        - {engine_version: "0.31.0", launch: -dp 4 -ep}
        - {gpu: mi355x, engine_version: "0.32.0", launch: -tp 2 -ep}
        - {gpu: mi355x, engine_version: "0.33.0", launch: -tp 2 -dp 2 -ep}
    evidence: ["vllm 0.32.0 vllm/models/qwen4_exp/amd/model.py:167", "vllm 0.36.0 vllm/model_executor/models/config.py:1745"]

  - code: qwen-mono-decode-refused
    title: Mono decode on AMD GPUs is built for a smaller Qwen model
    when: {engine: [vllm], family: [qwen3.8-flash-next], vendor: [amd], release: {since: "0.36.0"}, mono_decode: [true]}
    effect: fails
    setting: mono_decode
    why: The kernels behind {name.mono_decode} are built for the sizes of Qwen4-35B, so vLLM will not start this model with them.
    repair: {mono_decode: null}
    examples:
      target: {<<: *qwen, gpu: mi355x}
      fires: [-tp 4 --monokernel]
      passes: [{gpu: h200, launch: -tp 4 --monokernel}, {engine_version: "0.35.0", launch: -tp 4 --monokernel}]
    evidence: ["vllm 0.36.0 vllm/models/qwen4_exp/amd/specialized_decode/runtime.py:1511"]

  - code: sharded-streams-unsupported
    title: Sequence-parallel hyper-connections are for Qwen3.8-Flash-Next without a pipeline
    when: {engine: [vllm], sharded_streams: [true], tp: {min: 2}}
    any: [{family: {not: [qwen3.8-flash-next]}}, {pipeline_parallel: {min: 2}}, {vendor: [amd], release: {until: "0.33.0"}}]
    effect: fails
    setting: sharded_streams
    why: >-
      vLLM will not start this launch with {name.sharded_streams}. Of these models only Qwen3.8-Flash-Next takes it, without
      pipeline parallelism, and on AMD GPUs from 0.33.0.
    repair: {sharded_streams: null}
    examples:
      target: *qwen
      fires: [{model: deepseek-v4-flash, launch: -tp 4 --enable-hc-sp}, -tp 2 -pp 2 --enable-hc-sp]
      passes:
        - -tp 4 --enable-hc-sp
        - {engine_version: "0.32.0", launch: -tp 4 --enable-hc-sp}
        - {model: deepseek-v4-flash, launch: -tp 1 --enable-hc-sp}
        - {gpu: mi355x, engine_version: "0.33.0", launch: -tp 4 --enable-hc-sp}
    evidence: ["vllm 0.36.0 vllm/config/model.py:1711,1713", "vllm 0.32.0 vllm/config/model.py:1538"]

  - code: state-replay-unsupported
    title: ReplaySSM does not serve this model or launch
    when: {engine: [vllm], replay_state: [true]}
    any: [{family: {not: [qwen3.8-flash-next]}}, {release: {until: "0.35.0"}}, {kv_connector: {not: [null]}}]
    effect: fails
    setting: replay_state
    why: >-
      vLLM will not start this launch with {name.replay_state}. Of these models only Qwen3.8-Flash-Next takes it, from 0.35.0
      and without a KV connector.
    repair: {replay_state: null}
    examples:
      target: *qwen
      fires: [{model: glm-5.3-flash, launch: -tp 4 --use-replayssm}, {engine_version: "0.34.0", launch: -tp 4 --use-replayssm}]
      passes: [-tp 4 --use-replayssm]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:4168,4245"]

  - code: quantized-state-needs-kernel
    title: The Triton kernels keep no 8-bit recurrent state
    when: {engine: [vllm], ssm_cache_dtype: [int8, fp8], ssm_kernel: [triton], replay_state: [false]}
    effect: fails
    setting: ssm_cache_dtype
    why: vLLM's Triton backend for recurrent layers does not take a state in {ssm_cache_dtype}, so the server will not start.
    repair: {ssm_cache_dtype: null}
    examples:
      target: *qwen
      fires: [-tp 4 --mamba-ssm-cache-dtype int8, -tp 4 --mamba-ssm-cache-dtype fp8]
      passes: [-tp 4 --mamba-ssm-cache-dtype bfloat16]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:4128"]

  - code: kda-prefill-kernel-unavailable
    title: The KDA prefill kernel is not for this GPU or model
    when: {engine: [vllm]}
    any:
      - {vendor: [amd], kda_prefill_kernel: [flashkda]}
      - {vendor: [nvidia], kda_prefill_kernel: [fused]}
      - {family: [glm-5.3-flash], kda_prefill_kernel: [fused]}
      - {family: [glm-5.3-flash], kda_prefill_kernel: [flashinfer], arch: [sm90, gfx942, gfx950]}
      - {family: [glm-5.3-flash], kda_prefill_kernel: [flashinfer], release: {until: "0.35.0"}}
    effect: fails
    setting: kda_prefill_kernel
    why: vLLM {release} has no {kda_prefill_kernel} prefill kernel for this model on {arch}, and will not start.
    repair: {kda_prefill_kernel: null}
    examples:
      target: {<<: *qwen, model: glm-5.3-flash}
      fires:
        - --kda-prefill-backend fused
        - --kda-prefill-backend flashinfer
        - {gpu: mi355x, launch: --kda-prefill-backend flashkda}
        - {gpu: b200, engine_version: "0.34.0", launch: --kda-prefill-backend flashinfer}
        - {model: amd/GLM-5.2-MXFP4, launch: --kda-prefill-backend fused}
        - {gpu: mi355x, launch: --kda-prefill-backend fused}
      passes:
        - --kda-prefill-backend triton
        - {gpu: b200, launch: --kda-prefill-backend flashinfer}
        - {gpu: b300, launch: --kda-prefill-backend flashinfer}
    evidence: ["vllm 0.36.0 vllm/engine/arg_utils.py:2984,2988", "vllm 0.36.0 vllm/models/glm5next/common/kda.py:174,179"]

  - code: recurrent-cache-needs-media-chunks
    title: Caching a recurrent state needs prompts that can be cut anywhere
    when: {engine: [vllm], has.recurrent_layers: [true], whole_media_items: [true], prefix_cache: {not: [false]}}
    effect: fails
    setting: whole_media_items
    why: With prefix caching, vLLM ends this model's prefill chunks on block boundaries, and will not start with {name.whole_media_items}.
    repair: {whole_media_items: null}
    examples:
      target: *qwen
      fires: [-tp 4 --disable-chunked-mm-input]
      passes: [-tp 4 --disable-chunked-mm-input --no-enable-prefix-caching]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:4066"]

  - code: engram-sharing-setup
    title: Shared Engram tables need several data-parallel ranks and host memory
    when: {engine: [vllm], engram_shared: [true]}
    any: [{data_parallel: [1]}, {engram_offload: [false]}, {elastic_experts: [true]}]
    effect: fails
    setting: engram_shared
    why: >-
      vLLM will not start with {name.engram_shared} here. It needs data parallelism, the tables offloaded to host memory,
      and a fixed number of ranks.
    repair: {engram_shared: null}
    examples:
      target: {<<: *qwen, model: deepseek-v4.1-flash}
      fires:
        - -tp 8 --engram-config.dp_shared_memory true
        - -tp 4 -dp 2 --engram-config.dp_shared_memory true --engram-config.cpu_offload false
      passes: [-tp 4 -dp 2 --engram-config.dp_shared_memory true]
    evidence: ["vllm 0.36.0 vllm/config/engram.py:118,213,215"]

  - code: qwen-draft-ring
    title: Five to eight draft tokens need blocks that are a multiple of 12
    when: {engine: [vllm], family: [qwen3.8-flash-next], release: {until: "0.35.0"}, speculative_tokens: {min: 5, max: 8}}
    needs: {runs.block_size: {multiple_of: 12}}
    effect: fails
    setting: speculative_tokens
    why: >-
      With {speculative_tokens} draft tokens, this model's indexer keeps a ring of 12 keys. vLLM {release} will not start unless
      that divides the block size, which comes to {runs.block_size}.
    fix: Lower {name.speculative_tokens} to 4 or less, or use vLLM 0.35.0 or later.
    examples:
      target: {<<: *qwen, engine_version: "0.34.0"}
      fires: [-tp 8 -ep --spec-method mtp --spec-tokens 5]
      passes:
        - -tp 8 -ep --spec-method mtp --spec-tokens 4
        - {engine_version: "0.35.0", launch: -tp 8 -ep --spec-method mtp --spec-tokens 5}
        - -tp 8 -ep --spec-method mtp --spec-tokens 10
    evidence: ["vllm 0.34.0 vllm/models/qwen4_exp/common/qsa_indexer.py:856"]
