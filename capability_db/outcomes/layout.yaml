outcomes:
  - fact: heads_per_rank
    cases: [{computed: heads_per_rank}]
    evidence: [vllm 0.35.0 vllm/config/model.py]

  - fact: context_share
    cases: [{computed: context_share}]
    evidence: [vllm 0.35.0 vllm/config/model.py]

  - fact: draft_tokens
    cases:
      - {when: {speculative_tokens: {not: [null]}}, same_as: speculative_tokens}
      - {when: {draft_method: [null]}, same_as: wanted.draft_tokens}
      - {when: {draft_method: [DSPARK], dspark_block: {not: [null]}}, same_as: dspark_block}
      - {when: {verify_tokens: {not: [null]}}, computed: drafts_from_verify_tokens}
      # SGLang takes dspark_block_size from config.json, and the recipes that give own_draft_tokens ask for more.
      - {when: {draft_method: [DSPARK], family: [deepseek-v4]}, value: 5}
      - {same_as: own_draft_tokens}
    evidence: ["vllm 0.35.0 vllm/config/vllm.py:782", "sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:245"]

  - fact: running_requests
    cases: [{computed: running_requests}]
    evidence: [vllm 0.35.0 vllm/config/scheduler.py]

  - fact: sequence_share
    cases: [{computed: sequence_share}]
    evidence: [vllm 0.35.0 vllm/config/scheduler.py]

  - fact: chunk_pages
    cases: [{computed: chunk_pages}]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:529"]

  - fact: verify_share
    cases: [{computed: verify_share}]
    evidence: [https://github.com/vllm-project/vllm/issues/56389]

  - fact: prefill_logits_gib
    cases: [{computed: prefill_logits_gib, using: {entry_bytes: 4}}]
    evidence: [https://github.com/sgl-project/sglang/issues/35201]

  - fact: runs.plain_tp
    cases:
      - {when: {expert_parallel: [true]}, value: false}
      - {when: {expert_ranks: {min: 2}}, value: false}
      - {when: {eplb: [true]}, value: false}
      - {when: {engine: [vllm], data_parallel: {min: 2}}, value: false}
      - {when: {attention_data_parallel: {min: 2}}, value: false}
      - {when: {dp_attention: [true], data_parallel: {min: 2}}, value: false}
      - {value: true}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:316", "sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:164"]

  - fact: runs.context_parallel
    cases:
      - {when: {decode_context_parallel: {min: 2}}, value: true}
      - {when: {prefill_context_parallel: {min: 2}}, value: true}
      - {value: false}
    evidence: [vllm 0.35.0 vllm/config/parallel.py]

  - fact: runs.attention_cp
    cases:
      - {when: {engine: [vllm]}, value: 1}
      - {when: {prefill_cp: [true], attention: [compressed]}, same_as: attention_tp}
      - {when: {prefill_cp: [true], attention: [mla], cp_strategy: [zigzag]}, same_as: attention_tp}
      - {when: {prefill_cp: [true], attention: [mla], prefill_context_parallel: [1]}, same_as: attention_tp}
      - {same_as: prefill_context_parallel}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:190", "sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:279"]

  - fact: runs.kv_connector
    cases:
      # This one declares that it restores only the engine's own layout.
      - {when: {engine: [vllm], release: {since: "0.35.0"}, kv_connector: [UMBPStoreConnector]}, value: false}
      - {when: {kv_connector: {not: [null]}}, value: true}
      - {when: {kv_offload: [true]}, value: true}
      - {when: {disaggregation: [prefill, decode]}, value: true}
      - {same_as: wanted.kv_connector}
    evidence: ["vllm 0.35.0 vllm/distributed/kv_transfer/kv_connector/v1/base.py:245"]

  - fact: runs.aiter
    cases:
      - {when: {vendor: [amd], aiter: [true], missing.aiter: [false]}, value: true}
      - {value: false}
    evidence: ["vllm 0.35.0 vllm/_aiter_ops.py:331", "sglang 1.0.1 sglang/srt/utils/aiter.py:27"]

  - fact: runs.engram_offload
    when: {has.engram_tables: [true]}
    cases:
      - {when: {engine: [vllm], vendor: [amd], release: {until: "0.31.0"}}, value: false}
      - {same_as: engram_offload}
    evidence: [vllm 0.30.0 vllm/config/engram.py, "sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py"]

  # The extensible KV cache takes all the memory that is left. It is the default from 0.34.0, where it can be used.
  - fact: runs.memory_fraction
    when: {engine: [vllm]}
    cases:
      - {when: {memory_fraction: {not: [null]}}, same_as: memory_fraction}
      - {when: {extensible_cache: [true]}, value: 1.0}
      - {when: {release: {until: "0.34.0"}}, value: 0.92}
      - {when: {extensible_cache: [false]}, value: 0.92}
      - {when: {given.kv_cache_bytes: [true]}, value: 0.92}
      - {when: {vendor: [amd], kv_connector: [NixlConnector, MooncakeConnector, MoRIIOConnector]}, value: 0.92}
      - {value: 1.0}
    evidence: ["vllm 0.36.0 vllm/config/cache.py:541", vllm 0.36.0 vllm/config/vllm.py]

  - fact: runs.quick_reduce
    when: {vendor: [amd]}
    cases:
      - {when: {quick_reduce: {not: [null]}}, same_as: quick_reduce}
      - {when: {model: [minimax-m3.1-flash], arch: [gfx950], tp: [4], minimax_int4_reduce: [true]}, value: INT4}
      - {value: NONE}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3_hip.py:146"]
