# The further vLLM settings and ratios that the rules in rules/vllm/ test. See vllm.yaml for the fields.
dialects:
  - engine: vllm
    settings:
      log_requests: {names: [--enable-log-requests], default: false}
      log_outputs: {names: [--enable-log-outputs], default: false}
      request_metrics: {names: [--enable-per-request-metrics], default: false}
      no_statistics: {names: [--disable-log-stats], default: false}
      draft_metrics: {names: [--per-request-spec-decode-metrics], default: none}
      detailed_traces: {names: [--collect-detailed-traces], kind: presence, default: false}
      trace_endpoint: {names: [--otlp-traces-endpoint], kind: presence, default: false}
      sampling_mask: {names: [--return-sampling-mask], default: false}
      logprobs_mode: {names: [--logprobs-mode]}
      most_logprobs: {names: [--max-logprobs]}
      output_grammar: {names: [--structured-outputs-config.backend]}
      compact_json: {names: [--structured-outputs-config.disable_any_whitespace], default: false}

      gpu_loras: {names: [--max-loras]}
      cpu_loras: {names: [--max-cpu-loras]}
      sharded_loras: {names: [--fully-sharded-loras], default: false}
      lora_targets: {names: [--lora-target-modules], kind: presence, default: false}
      offload_group: {names: [--offload-group-size], default: 0}
      offloaded_in_group: {names: [--offload-num-in-group], default: 1}
      active_sequences: {names: [--max-num-active-seqs]}
      data_parallel_launcher: {names: [--data-parallel-backend]}
      fault_tolerance: {names: [--enable-fault-tolerance], default: false}
      prefill_hold: {names: [--enable-prefill-hold], default: false}
      sharded_streams: {names: [--enable-hc-sp], default: false}
      eplb_async: {names: [--eplb-config.use_async], default: true}
      eplb_communicator: {names: [--eplb-config.communicator]}
      engram_shared: {names: [--engram-config.dp_shared_memory]}

      listed_graphs: {names: [--cudagraph-capture-sizes, --compilation-config.cudagraph_capture_sizes], kind: words, type: text}
      optimization_level: {names: [--optimization-level], type: text}

      # Options that vLLM takes as a flag or as a JSON key, but not as both.
      listed_graphs_flag: {names: [--cudagraph-capture-sizes], kind: presence, default: false}
      listed_graphs_key: {names: [--compilation-config.cudagraph_capture_sizes], kind: presence, default: false}
      graph_tokens_flag: {names: [--max-cudagraph-capture-size], kind: presence, default: false}
      graph_tokens_key: {names: [--compilation-config.max_cudagraph_capture_size], kind: presence, default: false}
      attention_backend_flag: {names: [--attention-backend], kind: presence, default: false}
      attention_backend_key: {names: [--attention-config.backend], kind: presence, default: false}
      draft_method_flag: {names: [--spec-method], kind: presence, default: false}
      draft_method_key: {names: [--speculative-config.method], kind: presence, default: false}
      draft_model_flag: {names: [--spec-model], kind: presence, default: false}
      draft_model_key: {names: [--speculative-config.model], kind: presence, default: false}
      draft_tokens_flag: {names: [--spec-tokens], kind: presence, default: false}
      draft_tokens_key: {names: [--speculative-config.num_speculative_tokens], kind: presence, default: false}
      autotune_flag: {names: [--enable-flashinfer-autotune], kind: presence, default: false}
      autotune_key: {names: [--kernel-config.enable_flashinfer_autotune], kind: presence, default: false}

      cache_blocks: {names: [--num-gpu-blocks-override]}
      retention_interval: {names: [--prefix-cache-retention-interval], default: 0}
      reserve_whole_prompt: {names: [--scheduler-reserve-full-isl], default: true}
      fast_prefill: {names: [--kv-sharing-fast-prefill], default: false}
      no_sliding_window: {names: [--disable-sliding-window], default: false}
      state_block_size: {names: [--mamba-block-size]}
      ssm_cache_dtype: {names: [--mamba-ssm-cache-dtype], default: auto}
      ssm_kernel: {names: [--mamba-backend], case: lower}
      replay_state: {names: [--use-replayssm], default: false}
      whole_media_items: {names: [--disable-chunked-mm-input], default: false}

      quantization_method: {names: [--quantization]}
      deep_gemm: {names: [VLLM_USE_DEEP_GEMM, VLLM_MOE_USE_DEEP_GEMM], default: true}
      humming_layout: {names: [VLLM_HUMMING_MOE_GEMM_TYPE], case: lower}
      kda_prefill_kernel: {names: [--kda-prefill-backend]}
      topk_kernel: {names: [--sparse-indexer-topk-backend, --kernel-config.sparse_indexer_topk_backend], default: auto, case: lower}

      draft_tp: {names: [--speculative-config.draft_tensor_parallel_size]}
      misnamed_draft_tp: {names: [--speculative-config.tensor_parallel_size]}
      shortest_ngram: {names: [--speculative-config.prompt_lookup_min]}
      longest_ngram: {names: [--speculative-config.prompt_lookup_max]}
      unpadded_drafts: {names: [--speculative-config.disable_padded_drafter_batch], default: false}

facts:
  - {name: cpu_lora_share, about: the adapters in host memory as a multiple of those in a batch, type: number}
  - {name: offloaded_share, about: the offloaded layers as a share of their group, type: number}
  - {name: active_share, about: the cap on active requests as a multiple of the sequence cap, type: number}
  - {name: local_ranks_share, about: this node's data-parallel ranks as a share of all, type: number}
  - {name: rank_position, about: the data-parallel rank as a share of the number of ranks, type: number}
  - {name: draft_tp_share, about: the draft's tensor-parallel size as a share of the model's, type: number}
  - {name: ngram_share, about: the shortest n-gram as a multiple of the longest, type: number}
  - {name: retention_blocks, about: the prefix cache's retention interval in blocks, type: number}
  - {name: retention_whole, about: whether the retention interval can be whole blocks, type: bool}
  - {name: largest_graph, about: the largest listed graph size that the token budget allows, type: number}
  - {name: largest_graph_share, about: that size as a multiple of the largest graph that the launch names, type: number}
  - {name: sliced_ranks, about: the GPUs among which vLLM splits each expert without expert parallelism, type: number}
  - {name: sliced_blocks, about: the FP8 blocks in each of those GPUs' slice of an expert, type: number}
  - {name: runs.expert_format, about: the experts' number format once vLLM has loaded them, values: [bf16, fp8, mxfp8, int8, nvfp4, mxfp4, int4]}
  - {name: runs.expert_batches, about: the layout in which the all-to-all backend hands tokens to the experts, values: [plain, batched, padded]}
  - {name: runs.demanded_moe, about: the MoE backend that a flag or a variable leaves vLLM no choice about}

outcomes:
  - fact: cpu_lora_share
    cases: [{when: {cpu_loras: {min: 1}}, computed: quotient, using: {of: [cpu_loras, gpu_loras]}}]
    evidence: ["vllm 0.36.0 vllm/config/lora.py:164"]
  - fact: offloaded_share
    cases: [{when: {offload_group: {min: 1}}, computed: quotient, using: {of: [offloaded_in_group, offload_group]}}]
    evidence: ["vllm 0.36.0 vllm/config/offload.py:102"]
  - fact: active_share
    cases: [{when: {active_sequences: {min: 1}}, computed: quotient, using: {of: [active_sequences, runs.max_sequences]}}]
    evidence: ["vllm 0.36.0 vllm/config/scheduler.py:487"]
  - fact: local_ranks_share
    cases: [{when: {local_data_parallel: {min: 1}}, computed: quotient, using: {of: [local_data_parallel, data_parallel]}}]
    evidence: ["vllm 0.36.0 vllm/config/parallel.py:752"]
  - fact: rank_position
    cases:
      - {when: {data_parallel_rank: {min: 1}}, computed: quotient, using: {of: [data_parallel_rank, data_parallel]}}
      - {when: {start_rank: {min: 1}, local_data_parallel: {min: 1}}, computed: quotient, using: {of: [start_rank, data_parallel]}}
    evidence: ["vllm 0.36.0 vllm/config/parallel.py:1327", "vllm 0.36.0 vllm/engine/arg_utils.py:2601"]
  - fact: draft_tp_share
    cases: [{when: {draft_tp: {min: 2}}, computed: quotient, using: {of: [draft_tp, tp]}}]
    evidence: ["vllm 0.36.0 vllm/config/speculative.py:1735"]
  - fact: ngram_share
    cases: [{when: {shortest_ngram: {min: 1}}, computed: quotient, using: {of: [shortest_ngram, longest_ngram]}}]
    evidence: ["vllm 0.36.0 vllm/v1/worker/gpu/spec_decode/ngram/config.py:34"]
  - fact: retention_blocks
    cases: [{when: {retention_interval: {min: 1}}, computed: quotient, using: {of: [retention_interval, runs.block_size]}}]
    evidence: ["vllm 0.36.0 vllm/v1/core/kv_cache_coordinator.py:63"]
  # With recurrent layers the block depends on the state's size, but it is always a multiple of 16 tokens.
  - fact: retention_whole
    when: {retention_interval: {min: 1}}
    cases:
      - {when: {attention: [compressed], retention_blocks: {multiple_of: 1}}, value: true}
      - {when: {attention: [compressed], retention_blocks: {min: 0}}, value: false}
      - {when: {retention_interval: {multiple_of: 16}}, value: true}
      - {value: false}
    evidence: ["vllm 0.36.0 vllm/v1/core/kv_cache_coordinator.py:63"]
  - fact: largest_graph
    cases: [{when: {listed_graphs: {not: [null]}}, computed: largest_listed, using: {fact: listed_graphs, limit: batched_tokens}}]
    evidence: &graphs ["vllm 0.36.0 vllm/config/vllm.py:2941"]
  - fact: largest_graph_share
    cases: [{when: {graph_tokens: {min: 1}, largest_graph: {min: 1}}, computed: quotient, using: {of: [largest_graph, graph_tokens]}}]
    evidence: *graphs
  - fact: sliced_ranks
    cases: [{when: {engine: [vllm]}, computed: product, using: {of: [tp, data_parallel]}}]
    evidence: [vllm 0.36.0 vllm/model_executor/layers/fused_moe/config.py]
  - fact: sliced_blocks
    cases: [{when: {engine: [vllm], expert_blocks: {min: 1}}, computed: quotient, using: {of: [expert_blocks, sliced_ranks]}}]
    evidence: ["vllm 0.35.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:343"]

  # It is null where the launch converts the experts in a way that these rows do not follow.
  - fact: runs.expert_format
    when: {engine: [vllm]}
    cases:
      - {when: {moe_requantization: [mxfp8]}, value: mxfp8}
      - {when: {moe_requantization: [null], quantization_method: [null], fp8_requantization: [none]}, same_as: quantization}
    evidence: [vllm 0.36.0 vllm/config/quantization.py]

  - fact: runs.expert_batches
    when: {engine: [vllm]}
    cases:
      - {when: {expert_parallel: [false]}, value: plain}
      - {when: {data_parallel: [1], prefill_context_parallel: [1]}, value: plain}
      - {when: {all_to_all: [deepep_low_latency, nixl_ep, mooncake_ep, alltoall_batched]}, value: batched}
      - {when: {all_to_all: [deepep_v2], release: {since: "0.34.0"}}, value: padded}
      - {value: plain}
    evidence: [vllm 0.36.0 vllm/model_executor/layers/fused_moe/config.py]

  # For FP8 experts, setting one of these variables to 1 is as binding as the flag.
  - fact: runs.demanded_moe
    when: {engine: [vllm]}
    cases:
      - {when: {moe_backend: {not: [auto]}}, same_as: moe_backend}
      - {when: {runs.expert_format: [fp8], deep_gemm_demanded: [true], deep_gemm: [true]}, value: deep_gemm}
      - {when: {runs.expert_format: [fp8], runs.aiter: [true], aiter_moe: [true], release: {until: "0.35.0"}}, value: aiter}
      - {when: {runs.expert_format: [fp8], runs.aiter: [true], aiter_moe: [true], given.aiter_moe: [true]}, value: aiter}
    evidence: ["vllm 0.36.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:449", "vllm 0.34.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:481"]
