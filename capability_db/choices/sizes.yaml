# Settings that follow from the load. advisor/recommend/sizing.py works out the `load.` facts.
facts:
  - {name: load.rank_cap, about: the number of requests that one rank should let run, type: number}
  - {name: load.server_cap, about: the sum of that over SGLang's attention DP groups, type: number}
  - {name: load.step_tokens, about: the number of tokens in one rank's full decode step, type: number}
  - {name: load.graph_tokens, about: the largest decode step that is worth a graph, type: number}
  - {name: load.batch_tokens, about: a token budget that leaves prefill half of a full step, type: number}
  - {name: load.chunk_tokens, about: the prefill chunk for all attention DP groups together, type: number}
  - {name: load.attention_groups, about: the number of attention DP groups, type: number}

planning_figures:
  - {name: fewest-requests, value: 16, evidence: [v41-vllm-benchmarks]}
  - {name: most-requests, value: 1024, evidence: ["vllm 0.35.0 vllm/engine/arg_utils.py:3039"]}
  - {name: most-graph-tokens, value: 1024, evidence: [v41-vllm-benchmarks]}
  - {name: rank-chunk-tokens, value: 4096, evidence: [sglang-commands]}
  - {name: most-chunk-tokens, value: 32768, evidence: [sglang-commands]}

sizes:
  - when: {engine: [vllm], load.rank_cap: {min: 1}}
    set: {max_sequences: "{load.rank_cap}"}
    why: Each rank lets its share of your load run at once. A higher cap would take memory for requests that never come.
    evidence: [v41-vllm-benchmarks, "vllm 0.35.0 vllm/config/scheduler.py:61"]
  - when: {engine: [vllm], load.step_tokens: {min: 513}, arch: {not: [sm100, sm103]}}
    set: {graph_tokens: "{load.graph_tokens}"}
    why: By default, vLLM has graphs for decode steps of up to 512 tokens. At this load the steps are larger.
    evidence: [v41-vllm-benchmarks, "vllm 0.35.0 vllm/config/compilation.py:904"]
  - when: {engine: [vllm], load.step_tokens: {min: 2049}}
    set: {batched_tokens: "{load.batch_tokens}"}
    why: A full decode step, with its speculative tokens, must leave room for prefill.
    evidence: [https://github.com/vllm-project/vllm/issues/56389]

  - when: {engine: [sglang], load.rank_cap: {min: 1}}
    set: {max_sequences: "{load.server_cap}", graph_batch: "{load.rank_cap}"}
    why: Your load may run at once, and each rank has graphs for its share. With speculation, SGLang's own cap can be as low as 48.
    evidence: [sglang-commands, "sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:1506"]
  - when: {engine: [sglang], load.attention_groups: {min: 2}}
    set: {batched_tokens: "{load.chunk_tokens}"}
    why: SGLang divides the prefill chunk among the attention DP groups.
    evidence: [sglang-commands, "sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:500"]
  - when: {engine: [sglang], load.attention_groups: {min: 2}}
    set: {memory_fraction: 0.85}
    why: By default, SGLang would keep back much of each GPU for so large a chunk. Its own commands use this memory fraction.
    evidence: [sglang-commands, "sglang 1.0.1 sglang/srt/arg_groups/memory_hook.py:313"]
  - when: &deepep {engine: [sglang], vendor: [nvidia], quantization: [fp8], family: [dsa, deepseek-v4], load.attention_groups: {min: 2}, expert_ranks: {min: 2}, load.step_tokens: {max: 1024}}
    set: {all_to_all: deepep}
    why: SGLang's own commands for DP attention send tokens to the experts with DeepEP.
    evidence: [sglang-commands]
  - when: {<<: *deepep, load.step_tokens: {min: 129, max: 1024}}
    set: {dispatch_tokens: "{load.graph_tokens}"}
    why: By default, DeepEP takes 128 tokens from each rank in a decode step. At this load the steps are larger.
    evidence: [sglang-commands, "sglang 1.0.1 sglang/srt/environ.py:1792"]

draft_limits:
  - when: {engine: [sglang], pipeline_parallel: {min: 2}}
    most: 0
    why: With pipeline parallelism, SGLang allows it only on prefill servers.
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:375"]
  # Published launches keep DSpark's drafts at every load, so these are for MTP.
  - when: {draft_head: [mtp], concurrency: {min: 1024}}
    most: 0
    why: Published launches use no drafts for 1,024 requests on a server.
    evidence: [glm-layouts-measured]
  - when: {draft_head: [mtp], concurrency: {min: 64}}
    most: 1
    why: Published launches use one draft from 64 requests on a server.
    evidence: [glm-layouts-measured, sglang-commands]
