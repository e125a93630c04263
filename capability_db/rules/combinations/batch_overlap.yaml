# Splitting a step in two to hide communication: vLLM's dual batch overlap (DBO), and SGLang's two-batch overlap.
rules:
  - code: engram-with-micro-batching
    title: Engram tables refuse micro-batching
    when: {engine: [vllm], family: [deepseek-v4.1], runs.micro_batching: [true]}
    any: [{arch: {not: [sm90]}}, {runs.sparse_logits: [false]}, {batch_overlap: [false]}]  # else sparse-logits-with-micro-batching reports it
    effect: fails
    setting: batch_overlap
    why: vLLM will not start DeepSeek-V4.1 with micro-batching, because the model's Engram lookups do not support it.
    repair: &no-micro-batches {batch_overlap: null, micro_batches: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --enable-dbo
        - {gpu: b200, launch: --ubatch-size 2}
        - {gpu: h200, engine_version: "0.30.0", launch: --enable-dbo}
      passes:
        - -tp 4
        - {model: deepseek-v4-flash, launch: -tp 4 --enable-dbo}
        - {gpu: h200, engine_version: "0.36.0", launch: --enable-dbo}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1727", "vllm 0.34.0 vllm/config/vllm.py:1418"]

  - code: micro-batching-model
    title: Micro-batching refuses models with vision or recurrent layers
    when: {engine: [vllm], runs.micro_batching: [true], runs.v1_runner: [false]}
    any:
      - {family: [glm-5.3-flash]}
      - {family: [minimax-m3], release: {until: "0.35.0"}}
      - {family: [minimax-m3], runs.plain_tp: [false]}
    effect: fails
    setting: batch_overlap
    why: >-
      vLLM {release} will not start this model with micro-batching in this layout. It refuses models that have a
      vision encoder or recurrent layers, even when they serve only text.
    repair: *no-micro-batches
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 -dp 2 -ep --enable-dbo
        - {engine_version: "0.34.0", launch: -tp 4 --enable-dbo}
        - {model: glm-5.3-flash, launch: -tp 8 --enable-dbo}
      passes:
        - -tp 4 --enable-dbo
        - {engine_version: "0.33.0", launch: -tp 4 -dp 2 -ep --enable-dbo}
        - {model: glm-5.3, launch: -tp 4 -dp 2 -ep --enable-dbo}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:3839", "vllm 0.34.0 vllm/config/vllm.py:3378"]

  - code: micro-batching-conflict
    title: Micro-batching refuses a feature that is on
    when: {engine: [vllm], runs.micro_batching: [true], runs.v1_runner: [false]}
    any:
      - {lora: [true]}
      - {pipeline_parallel: {min: 2}}
      - {prefill_context_parallel: {min: 2}}
      - {graph_mode: [PIECEWISE], eager: [false]}
    effect: fails
    setting: batch_overlap
    why: >-
      vLLM will not start with micro-batching together with LoRA, pipeline parallelism, prefill context parallelism or
      PIECEWISE graphs. This launch has at least one of them.
    repair: *no-micro-batches
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --enable-dbo --enable-lora
        - -tp 8 --enable-dbo -pp 2
        - -tp 8 --enable-dbo -pcp 2
        - -tp 8 --enable-dbo -cc.cudagraph_mode PIECEWISE
      passes:
        - -tp 8 --enable-dbo
        - {engine_version: "0.33.0", launch: -tp 8 --enable-dbo -pp 2}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:3839"]

  - code: micro-batching-all-to-all
    title: Micro-batching needs an all-to-all backend that can overlap
    when:
      engine: [vllm]
      runs.micro_batching: [true]
      family: {not: [deepseek-v4.1]}
      all_to_all: {not: [deepep_low_latency, deepep_high_throughput, nixl_ep]}
    any:
      - {release: {until: "0.33.0"}}
      - {vendor: [nvidia], release: {until: "0.35.0"}}
      - {vendor: [nvidia], runs.plain_tp: [false], all_to_all: {not: [mooncake_ep]}}
      - {vendor: [amd], runs.plain_tp: [false], all_to_all: {not: [auto, allgather_reducescatter, naive, pplx]}}
    effect: fails
    setting: batch_overlap
    why: >-
      vLLM {release} will not start with micro-batching and the {all_to_all} all-to-all backend, which cannot run
      beside the other micro-batch's layers.
    fix: Set {name.all_to_all} deepep_low_latency with data and expert parallelism, or remove {name.batch_overlap}.
    repair: *no-micro-batches
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 -dp 2 -ep --enable-dbo
        - {engine_version: "0.34.0", launch: -tp 8 --enable-dbo}
        - {gpu: mi355x, engine_version: "0.32.0", launch: -tp 4 -dp 2 -ep --enable-dbo}
        - {gpu: mi355x, launch: -tp 4 -dp 2 -ep --enable-dbo --all2all-backend mori_low_latency}
      passes:
        - -tp 8 --enable-dbo
        - -tp 4 -dp 2 -ep --enable-dbo --all2all-backend deepep_low_latency
        - -tp 4 -dp 2 -ep --enable-dbo --all2all-backend deepep_high_throughput
        - -tp 4 -dp 2 -ep --enable-dbo --all2all-backend nixl_ep
        - -tp 4 -dp 2 -ep --enable-dbo --all2all-backend mooncake_ep
        - {model: deepseek-v4.1-flash, launch: -tp 4 -dp 2 -ep --enable-dbo}
        - {gpu: mi355x, launch: -tp 4 -dp 2 -ep --enable-dbo}
        - {gpu: mi355x, engine_version: "0.33.0", launch: -tp 4 -dp 2 -ep --enable-dbo}
        - {gpu: mi355x, launch: -tp 4 -dp 2 -ep --enable-dbo --all2all-backend naive}
        - {gpu: mi355x, launch: -tp 4 -dp 2 -ep --enable-dbo --all2all-backend pplx}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:2518", "vllm 0.32.0 vllm/config/vllm.py:2106"]

  - code: micro-batching-async-on-rocm
    title: Asynchronous scheduling with DeepEP's high-throughput overlap on ROCm
    when: {engine: [vllm], vendor: [amd], batch_overlap: [true], all_to_all: [deepep_high_throughput], async_scheduling: [true]}
    effect: fails
    setting: async_scheduling
    why: >-
      On AMD GPUs, vLLM will not start with {name.async_scheduling} when {name.batch_overlap} uses DeepEP's
      high-throughput kernels. Without the flag it schedules synchronously.
    repair: {async_scheduling: null}
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires: [-dp 8 -ep --enable-dbo --all2all-backend deepep_high_throughput --async-scheduling]
      passes: [-dp 8 -ep --enable-dbo --all2all-backend deepep_high_throughput]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1979"]

  - code: two-batch-overlap-needs-all-to-all
    title: Two-batch overlap has no communication to hide
    when:
      engine: [sglang]
      batch_overlap: [true]
      all_to_all: [null, none]
      runs.attention_groups: [1]
      moe_backend: {not: [megamoe]}
      family: {not: [deepseek-v4.1]}
    any: [{prefill_cp: [false]}, {attention: [gqa]}, {cp_strategy: [interleave], data_parallel: [1]}]  # else SGLang adds one of them
    effect: fails
    setting: batch_overlap
    why: SGLang will not start with {name.batch_overlap} unless an all-to-all backend or attention data parallelism is on.
    fix: Remove {name.batch_overlap}, or add {name.all_to_all} deepep.
    repair: {batch_overlap: null}
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --enable-two-batch-overlap
        - --tp 8 --enable-two-batch-overlap --enable-prefill-cp --cp-strategy interleave
        - {model: minimax-m3, launch: --tp 8 --enable-two-batch-overlap --enable-prefill-cp --cp-strategy zigzag}
        - {engine_version: "0.5.21", launch: --tp 8 --enable-two-batch-overlap}
      passes:
        - --tp 8 --enable-two-batch-overlap --moe-a2a-backend deepep
        - --tp 8 --enable-two-batch-overlap --attn-dp-size 8
        - --tp 8 --enable-two-batch-overlap --moe-runner-backend megamoe
        - {model: deepseek-v4.1-flash, launch: --tp 8 --enable-two-batch-overlap}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:1177"]

  - code: overlap-with-fused-all-to-all
    title: The all-to-all backend cannot overlap batches
    when: {engine: [sglang]}
    any:
      - {all_to_all: [deepep_v2], batch_overlap: [true]}
      - {all_to_all: [deepep_v2], single_batch_overlap: [true]}
      - {all_to_all: [megamoe], release: {since: "0.5.21"}, batch_overlap: [true]}
      - {all_to_all: [megamoe], release: {since: "0.5.21"}, single_batch_overlap: [true]}
    effect: fails
    setting: all_to_all
    why: SGLang will not start, because the {all_to_all} backend supports neither two-batch nor single-batch overlap.
    repair: {batch_overlap: null, single_batch_overlap: null}
    examples:
      target: {model: deepseek-v3.2, gpu: b200, engine: sglang, engine_version: "0.5.21"}
      fires:
        - --moe-a2a-backend deepep_v2 --enable-two-batch-overlap
        - --moe-a2a-backend deepep_v2 --enable-single-batch-overlap
        - --moe-a2a-backend megamoe --enable-two-batch-overlap
        - --moe-a2a-backend megamoe --enable-single-batch-overlap
      passes:
        - --moe-a2a-backend deepep --enable-two-batch-overlap
        - {engine_version: "0.5.20", launch: --moe-a2a-backend megamoe --enable-two-batch-overlap --enable-single-batch-overlap}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:605", "sglang 1.0.1 sglang/srt/arg_groups/mega_moe_hook.py:36"]

  - code: two-batch-overlap-model
    title: Two-batch overlap has no schedule for this model's layers
    when: {engine: [sglang], batch_overlap: [true], family: [minimax-m3, glm-5.3-flash, qwen3.8-flash-next]}
    # Without an all-to-all backend or attention groups, the launch lacks those too. Qwen3.8-Flash-Next never runs the
    # halves, but SGLang still splits the batch, and cannot split the recurrent states that its prefix cache tracks.
    any:
      - {family: [minimax-m3, glm-5.3-flash], <<: &dispatched {all_to_all: {not: [null, none]}}}
      - {family: [minimax-m3, glm-5.3-flash], <<: &grouped {runs.attention_groups: {min: 2}}}
      - {<<: [*dispatched, &tracked {runs.radix_cache: [true], state_cache: {not: [no_buffer]}}]}
      - {<<: [*grouped, *tracked]}
    effect: fails
    setting: batch_overlap
    why: SGLang cannot split this model's layers into two batches, and stops with an error when {name.batch_overlap} is on.
    repair: {batch_overlap: null}
    unseen: For GLM-5.3-Flash and Qwen3.8-Flash-Next it is raised by the first batch that is split.
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {model: Qwen/Qwen3.8-Flash-Next, gpu: h200, launch: --tp 4 --enable-two-batch-overlap --attn-dp-size 4}
        - --tp 8 --enable-two-batch-overlap --moe-a2a-backend deepep
        - {model: glm-5.3-flash, launch: --tp 8 --enable-two-batch-overlap --attn-dp-size 2}
        - --tp 8 --enable-two-batch-overlap --mamba-radix-cache-strategy no_buffer --attn-dp-size 2
        - --tp 8 --enable-two-batch-overlap --moe-a2a-backend deepep --mamba-radix-cache-strategy no_buffer
        - {model: glm-5.3-flash, gpu: h200, launch: --tp 4 --enable-two-batch-overlap --attn-dp-size 4 --disable-radix-cache}
        - {model: Qwen/Qwen3.8-Flash-Next, gpu: h200, launch: --tp 4 --enable-two-batch-overlap --attn-dp-size 2}
        - {model: nvidia/GLM-5.3-Flash-NVFP4, launch: --tp 8 --enable-two-batch-overlap --moe-a2a-backend deepep --mamba-radix-cache-strategy no_buffer}
      passes:
        - --tp 8 --enable-two-batch-overlap
        - --tp 8 --enable-two-batch-overlap --moe-a2a-backend none
        - {model: deepseek-v3.2, launch: --tp 8 --enable-two-batch-overlap --moe-a2a-backend deepep}
        - {model: Qwen/Qwen3.8-Flash-Next, gpu: h200, launch: --tp 4 --enable-two-batch-overlap --attn-dp-size 4 --disable-radix-cache}
        - {model: Qwen/Qwen3.8-Flash-Next, gpu: b200, launch: --tp 4 --enable-two-batch-overlap --attn-dp-size 4 --mamba-radix-cache-strategy no_buffer --moe-a2a-backend deepep}
        - {model: Qwen/Qwen3.8-Flash-Next, gpu: h200, launch: --tp 4 --enable-two-batch-overlap --attn-dp-size 4 --disable-radix-cache --moe-a2a-backend deepep}
    evidence: ["sglang 1.0.1 sglang/srt/batch_overlap/two_batch_overlap.py:878", "sglang 1.0.1 sglang/srt/batch_overlap/operations_strategy.py:66", "sglang 1.0.1 sglang/srt/layers/attention/tbo_backend.py:32"]

  - code: single-batch-overlap-on-hopper
    title: Single-batch overlap does not run on Hopper
    when: {engine: [sglang], arch: [sm90], single_batch_overlap: [true]}
    effect: fails
    setting: single_batch_overlap
    why: SGLang's DeepGEMM has no kernel for {name.single_batch_overlap} on Hopper GPUs, so the server will not start.
    repair: {single_batch_overlap: null}
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8 --enable-single-batch-overlap]
      passes:
        - {gpu: b200, launch: --tp 8 --enable-single-batch-overlap}
    evidence: ["sglang 1.0.1 sglang/srt/layers/moe/utils.py:595", "sglang 0.5.20 sglang/srt/layers/moe/utils.py:451"]
