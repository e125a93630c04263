# How a launch divides its GPUs, its experts and its tokens. The rules in rules/combinations/ test these facts.
facts:
  - {name: kv_heads, about: the model's KV heads, type: number}
  - {name: experts, about: the model's routed experts, type: number}
  - {name: head_ranks, about: the number of GPUs that share one request's attention heads, type: number}
  - {name: decode_context_groups, about: how many decode context groups fit in the attention group, type: number}
  - {name: decode_context_share, about: the decode context group as a multiple of the prefill one, type: number}
  - {name: decode_context_span, about: the decode context group as a share of a stage's GPUs, type: number}
  - {name: gathered_heads, about: the attention heads of one decode context group, type: number}
  - {name: kv_head_copies, about: how many decode context groups hold each KV head, type: number}
  - {name: runs.expert_ranks, about: the number of GPUs among which the experts are divided, type: number}
  - {name: expert_groups, about: how many expert groups fit in the tensor-parallel group, type: number}
  - {name: expert_slice, about: the width of each GPU's slice of an expert, type: number}
  - {name: physical_experts, about: the routed experts with their redundant copies, type: number}
  - {name: experts_per_rank, about: the routed experts on each GPU, type: number}
  - {name: runs.prefill_chunk, about: the tokens in a prefill chunk, type: number}
  - {name: rank_chunk, about: the tokens in one attention group's prefill chunk, type: number}
  - {name: rank_chunk_pages, about: the pages in one attention group's prefill chunk, type: number}
  - {name: dispatch_share, about: a prefill chunk as a multiple of the all-to-all buffer, type: number}
  - {name: dense_tp_share, about: the dense layers' group as a share of the tensor-parallel group, type: number}
  - {name: requests_per_group, about: the running requests allowed for each attention group, type: number}
  - {name: sequences_per_rank, about: the sequence cap for each tensor-parallel rank, type: number}
  - {name: runs.context, about: the longest request in tokens, type: number}
  - {name: context_steps, about: the context as a multiple of the token budget, type: number}
  - {name: long_prefill_share, about: the long-prefill threshold as a multiple of the context, type: number}
  - {name: runs.micro_batching, about: whether a step is split into micro-batches, type: bool}
  - {name: runs.hisparse, about: whether HiSparse is on, type: bool}
  - {name: runs.radix_cache, about: whether SGLang's radix cache is on, type: bool}
  - {name: runs.v1_runner, about: whether vLLM falls back to its V1 model runner, type: bool}

outcomes:
  - fact: head_ranks
    cases:
      - {when: {engine: [vllm]}, same_as: tp}
      - {computed: quotient, using: {of: [attention_tp, prefill_context_parallel]}}
    evidence: &sglang-layout ["sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:140-162,445"]

  - fact: decode_context_groups
    cases: [{computed: quotient, using: {of: [head_ranks, decode_context_parallel]}}]
    evidence: &vllm-context ["vllm 0.36.0 vllm/config/parallel.py:823"]

  - fact: decode_context_share
    cases: [{computed: quotient, using: {of: [decode_context_parallel, prefill_context_parallel]}}]
    evidence: *vllm-context

  - fact: decode_context_span
    cases: [{computed: quotient, using: {of: [decode_context_share, tp]}}]
    evidence: *vllm-context

  - fact: gathered_heads
    cases: [{computed: product, using: {of: [heads_per_rank, decode_context_parallel]}}]
    evidence: ["vllm 0.36.0 vllm/v1/attention/backends/mla/flashmla_sparse.py:530"]

  - fact: kv_head_copies
    cases: [{computed: quotient, using: {of: [decode_context_groups, kv_heads]}}]
    evidence: ["vllm 0.36.0 vllm/config/model.py:1790"]

  - fact: runs.expert_ranks
    cases:
      - when: {engine: [vllm], expert_parallel: [true]}
        computed: product
        using: {of: [tp, data_parallel, prefill_context_parallel]}
      - {when: {engine: [vllm]}, value: 1}
      - {when: {all_to_all: {not: [null, none]}}, same_as: tp}
      - {when: {moe_backend: [megamoe]}, same_as: tp}
      - {when: {model: [minimax-m3.1-flash], quantization: [nvfp4], arch: [sm100, sm103], moe_backend: {not: [flashinfer_trtllm_routed]}}, same_as: tp}
      - {when: {attention: [mla], prefill_cp: [true], cp_strategy: [zigzag]}, same_as: tp}
      - {same_as: expert_ranks}
    evidence: ["vllm 0.36.0 vllm/config/model.py:1831", "sglang 1.0.1 sglang/srt/arg_groups/overrides.py:2069"]

  - fact: expert_groups
    when: {engine: [sglang]}
    cases: [{computed: quotient, using: {of: [tp, runs.expert_ranks]}}]
    evidence: [sglang 1.0.1 sglang/srt/distributed/parallel_state.py]

  - fact: expert_slice
    when: {engine: [sglang]}
    cases: [{computed: quotient, using: {of: [expert_size, expert_groups]}}]
    evidence: [sglang 1.0.1 sglang/srt/layers/moe/fused_moe_triton/layer.py]

  - fact: physical_experts
    cases:
      - {when: {redundant_experts: {min: 1}}, computed: total, using: {of: [experts, redundant_experts]}}
      - {same_as: experts}
    evidence: &physical ["vllm 0.36.0 vllm/config/model.py:1894", sglang 1.0.1 sglang/srt/layers/moe/fused_moe_triton/layer.py]

  - fact: experts_per_rank
    cases: [{computed: quotient, using: {of: [physical_experts, runs.expert_ranks]}}]
    evidence: *physical

  - fact: runs.prefill_chunk
    when: {engine: [sglang]}
    cases:
      - {when: {batched_tokens: {not: [null]}}, same_as: batched_tokens}
      - {when: {memory_mib: {min: 163840}}, value: 16384}
      - {when: {memory_mib: {min: 61440}}, value: 8192}
      - {value: 4096}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/memory_hook.py:134"]

  - fact: rank_chunk
    when: {engine: [sglang]}
    cases: [{computed: quotient, using: {of: [runs.prefill_chunk, runs.attention_groups]}}]
    evidence: *sglang-layout

  - fact: rank_chunk_pages
    when: {engine: [sglang]}
    cases: [{computed: quotient, using: {of: [rank_chunk, runs.block_size]}}]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:529"]

  - fact: dispatch_share
    when: {engine: [sglang], disaggregation: {not: [decode]}}
    cases:
      - {when: {all_to_all: [mori]}, computed: quotient, using: {of: [rank_chunk, mori_tokens]}}
      - when: {all_to_all: [deepep_v2], release: {since: "0.5.22"}}
        computed: quotient
        using: {of: [runs.prefill_chunk, tp, deepep_v2_tokens]}
      - {when: {all_to_all: [deepep_v2]}, computed: quotient, using: {of: [rank_chunk, deepep_v2_tokens]}}
      - {when: {all_to_all: [megamoe], prefill_cp: [false]}, computed: quotient, using: {of: [rank_chunk, mega_moe_tokens]}}
      - {when: {moe_backend: [megamoe], prefill_cp: [false]}, computed: quotient, using: {of: [rank_chunk, mega_moe_tokens]}}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:751,893", "sglang 1.0.1 sglang/srt/arg_groups/mega_moe_hook.py:386"]

  - fact: dense_tp_share
    when: {dense_tp: {min: 2}}
    cases: [{computed: quotient, using: {of: [dense_tp, tp]}}]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:492"]

  - fact: requests_per_group
    when: {engine: [sglang], max_sequences: {min: 1}}
    cases: [{computed: quotient, using: {of: [max_sequences, runs.attention_groups]}}]
    evidence: [sglang 1.0.1 sglang/srt/managers/tp_worker.py]

  - fact: sequences_per_rank
    when: {sharded_sampling: [true], max_sequences: {min: 1}}
    cases: [{computed: quotient, using: {of: [max_sequences, tp]}}]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:3810"]

  - fact: runs.context
    cases: [{when: {context: [null]}, same_as: max_context}, {when: {context: {min: 1}}, same_as: context}]
    evidence: &vllm-scheduler ["vllm 0.36.0 vllm/config/scheduler.py:467,501"]

  - fact: context_steps
    when: {chunked_prefill: [false], batched_tokens: {min: 1}}
    cases: [{computed: quotient, using: {of: [runs.context, batched_tokens]}}]
    evidence: *vllm-scheduler

  - fact: long_prefill_share
    when: {long_prefill_tokens: {min: 1}}
    cases: [{computed: quotient, using: {of: [long_prefill_tokens, runs.context]}}]
    evidence: *vllm-scheduler

  - fact: runs.micro_batching
    cases:
      - {when: {batch_overlap: [true]}, value: true}
      - {when: {micro_batches: {min: 2}}, value: true}
      - {value: false}
    evidence: ["vllm 0.36.0 vllm/config/parallel.py:922"]

  - fact: runs.hisparse
    cases: [{when: {kv_connector: [HiSparseConnector]}, value: true}, {same_as: hisparse}]
    evidence: ["vllm 0.35.0 vllm/config/vllm.py:2021"]

  - fact: runs.radix_cache
    when: {engine: [sglang]}
    cases:
      - {when: {disaggregation: [decode]}, same_as: decode_radix_cache}
      - {when: {no_radix_cache: [true]}, value: false}
      - {value: true}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/pd_disaggregation_hook.py:136"]

  - fact: runs.v1_runner
    cases:
      - {when: {engine: [sglang]}, value: false}
      - {when: {release: {since: "0.34.0"}}, value: false}
      - {when: {runs.hisparse: [true]}, value: false}
      - {when: {v2_runner: [true]}, value: false}
      - {when: {v2_runner: [false]}, value: true}
      - {when: {runs.micro_batching: [true]}, value: true}
      - {when: {draft_method: [suffix]}, value: true}
      - {when: {release: {since: "0.32.0"}}, value: false}
      - {when: {draft_method: [ngram, ngram_gpu]}, value: true}
      - {when: {elastic_experts: [true]}, value: true}
      # On ROCm these models default to V1. From 0.31.0 that default gives way to a feature that needs V2.
      - {when: {release: {since: "0.31.0"}, prefill_context_parallel: {min: 2}}, value: false}
      - {when: {release: {since: "0.31.0"}, draft_method: [dspark]}, value: false}
      - {when: {release: {since: "0.31.0"}, sharded_sampling: [true]}, value: false}
      - {when: {release: {since: "0.31.0"}, pipeline_parallel: {min: 2}, async_scheduling: [true]}, value: false}
      - {when: {vendor: [amd], family: [dsa, deepseek-v4]}, value: true}
      - {value: false}
    evidence: ["vllm 0.33.0 vllm/config/vllm.py:731,3053", "vllm 0.31.0 vllm/config/vllm.py:701,3051"]
