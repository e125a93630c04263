# What `recommend --goal` chooses among. Capacity is computed, and the direction comes from the evidence below.
facts:
  - {name: plan.goal, about: the goal, values: [latency, throughput]}
  - {name: plan.layout, about: the kind of layout}
  - {name: plan.load_per_gpu, about: the number of requests for each GPU, type: number}
  - {name: runs.attention_cp, about: the number of SGLang's tensor-parallel ranks that divide a prompt's tokens, type: number}

layouts:
  - name: tp
    split: tp
    gains: Tensor parallelism needs no exchange of tokens between GPUs.
    costs: Its GPUs all hold the same KV cache, or large parts of it.
    evidence: [glm-layouts-measured]
  - name: tp-with-ep
    split: tp
    expert_parallel: true
    fewest_gpus: 4
    when: {has.experts: [true]}
    gains: Each GPU holds whole experts in place of thin slices.
    costs: Busy experts can leave the other GPUs waiting.
    evidence: [v4-vllm-recipe]
  - name: dp-attention
    split: attention
    expert_parallel: true
    fewest_gpus: 4
    when: {has.experts: [true]}
    gains: &own-cache Each GPU has its own requests and its own KV cache.
    costs: &repeated Each repeats the attention weights, and one request must fit one GPU's cache.
    evidence: [dp-attention-capacity, dp-attention-slower]
  - name: dp-attention-without-ep
    split: attention
    fewest_gpus: 8
    most_gpus: 8  # thinner slices of an expert can split its quantization blocks
    when: {has.experts: [true], engine: [sglang], vendor: [amd]}
    gains: *own-cache
    costs: *repeated
    evidence: [sglang-commands]
  # V4.1's layers share KV caches and selections, and a stage may not start between those. M3's may on ROCm.
  - name: pipeline
    split: pipeline
    when: {family: [deepseek-v4, dsa, glm-5.3-flash]}
    gains: Only activations cross between nodes, and each node caches only its own layers.
    costs: A token passes through the nodes in turn.
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/attention.py:696", "vllm 0.35.0 vllm/models/minimax_m3/amd/model.py:1815"]
  # The other families refuse it, or accept it without an attention backend that uses it.
  - name: context
    split: context
    fewest_gpus: 8
    when: {family: [dsa], vendor: [nvidia], wanted.kv_connector: [false]}
    gains: The GPUs split each request's KV cache, so even one long request has more room.
    costs: Every decode step has one more exchange between GPUs.
    evidence: ["vllm 0.35.0 vllm/config/parallel.py:557", "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:28"]
  # It adds no cache, so it is only an alternative. SGLang calls it verified on Hopper alone.
  - name: prefill-context
    split: prefill
    fewest_gpus: 8
    when: {<<: &long-prompts {plan.goal: [latency], wanted.kv_connector: [false]}, engine: [sglang], arch: [sm90], family: [dsa, deepseek-v4]}
    gains: &shared-prompt The GPUs divide a long prompt's tokens among them, which is meant to bring its first token sooner.
    costs: &no-decode-gain Each repeats the attention weights, and decoding gains nothing.
    evidence: [prefill-context-published, "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:171"]
  - name: prefill-context-with-ep
    split: prefill
    expert_parallel: true
    fewest_gpus: 8
    when: {<<: *long-prompts, engine: [vllm], vendor: [nvidia], family: [dsa]}
    gains: *shared-prompt
    costs: *no-decode-gain
    evidence: [vllm 0.36.0 vllm/v1/worker/gpu/pcp_manager.py]

layout_preferences:
  - when: {<<: &busy {plan.goal: [throughput], plan.load_per_gpu: {min: 8}, nodes: [1], plan.layout: [dp-attention]}, engine: [vllm], family: [deepseek-v4]}
    why: &busy-why Published launches of this model turn to DP attention from about 8 requests for each GPU.
    evidence: [layout-sweeps, dp-attention-capacity]
  - when: {<<: *busy, engine: [sglang], family: [dsa], vendor: [nvidia]}
    why: *busy-why
    evidence: [glm-layouts-measured, sglang-commands]
  - when: {<<: *busy, engine: [sglang], family: [deepseek-v4], plan.layout: [dp-attention-without-ep]}
    why: *busy-why
    evidence: [layout-sweeps, sglang-commands]
  - when: {plan.goal: [latency], plan.layout: [tp], family: [deepseek-v4.1], arch: [gfx950], tp: {max: 4}}
    why: Published launches of this model on this GPU, and the measured gains of mono decode, use tensor parallel 2 or 4.
    evidence: [v41-vllm-benchmarks, mono-decode-sweep]
  - when: {plan.goal: [latency], plan.layout: [tp], nodes: [1]}
    why: Published low-latency launches use tensor parallelism within a node, with up to about 32 requests on a server.
    evidence: [glm-layouts-measured, layout-sweeps]
  - when: {plan.layout: [tp], nodes: [1]}
    why: Each server is as small as the load allows, since separate servers exchange nothing.
    evidence: [v41-vllm-benchmarks, dp-attention-slower]
  - when: {plan.layout: [tp-with-ep, dp-attention, dp-attention-without-ep, context], nodes: [1], plan.goal: [latency]}
    why: &roomier Plain tensor parallelism would run fewer of the requests at once.
    evidence: [dp-attention-capacity]
  - when: {plan.layout: [dp-attention, dp-attention-without-ep], nodes: [1]}
    why: *roomier
    evidence: [dp-attention-capacity]
  - when: {nodes: [1]}
    why: *roomier
    evidence: &docs [docs/layouts.md]
  - when: {plan.layout: [pipeline]}
    why: &spans A server on one node would not hold the model, or would run fewer of the requests at once.
    evidence: *docs
  - when: {plan.goal: [throughput], plan.layout: [dp-attention]}
    why: *spans
    evidence: *docs
  - when: {}
    why: *spans
    evidence: *docs

planning_figures:
  # Without --context, each request is taken to be as long as those of the published measurements.
  - {name: request-tokens, value: 9216, evidence: [glm-layouts-measured]}
  # Without --concurrency, a throughput plan is for the load of the published throughput launches: 256 requests on 8 GPUs.
  - {name: throughput-load-per-gpu, value: 32, evidence: [sglang-commands]}
  - {name: latency-rank-load, value: 32, evidence: [layout-sweeps]}
  # Our own choices. A layout is passed over if it runs less than this share of the requests that the roomiest one runs.
  - {name: latency-room, value: 0.5, evidence: *docs}
  - {name: throughput-room, value: 0.9, evidence: *docs}

evidence:
  - name: glm-layouts-measured
    source: https://docs.sglang.io/cookbook/autoregressive/GLM/GLM-5.2
    measured_on: [H200, B200]
    summary: >-
      With SGLang 0.5.15, GLM-5.2 was run with TP 8 and 5 drafts for 1 and 16 requests, with DP attention and 1 draft for 64 and
      256, and without drafts for 1,024. Requests had 8,192 tokens in and 1,024 out. Layout, drafts and load changed together.
  - name: dp-attention-capacity
    source: https://github.com/vllm-project/vllm/issues/51454
    measured_on: [B200]
    summary: With vLLM 0.25.0, DeepSeek-V4-Flash had 7.7 times the KV capacity with DP 8 as with TP 8, both with expert parallelism.
  - name: dp-attention-slower
    source: https://github.com/sgl-project/sglang/issues/37348
    measured_on: [H800, H20]
    summary: DeepSeek-V4-Flash on 4 GPUs was slower with DP attention than with TP 4. One reply blames prefix caches that are split between ranks.
  - name: prefill-context-published
    source: https://github.com/SemiAnalysisAI/InferenceX/blob/843c6254ff69b567f772f6a5fd97675af3d04431/benchmarks/multi_node/srt-slurm-recipes/sglang/glm5.2/agentic/disagg-h200-2p2d-pcp8-tp8-dp8-mtp.yaml
    summary: This launch of GLM-5.2 on H200 gives its prefill servers 8 context-parallel ranks. It is a choice, not a result.
  - name: layout-sweeps
    source: SemiAnalysisAI/InferenceX, the sweep configurations of 2026-08-21
    summary: They run DeepSeek-V4 with TP up to 32 or 64 requests, and with 8-way DP attention from 64. These are choices, not results.
