# vLLM's names for the settings, in the order in which a launch is written. A build's inventory says which of
# the names it has and what they default to; `default` serves where the source gives no literal. The inventories
# also give each setting's type and values; `type` and `values` add what they lack.
dialects:
  - engine: vllm
    settings:
      aiter: {names: [VLLM_ROCM_USE_AITER], default: false, set_by_images: true}
      aiter_moe: {names: [VLLM_ROCM_USE_AITER_MOE], default: true}
      gluon: {names: [VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA], default: false}
      shuffled_kv: {names: [VLLM_ROCM_SHUFFLE_KV_CACHE_LAYOUT], default: false}
      fused_shared_experts: {names: [VLLM_ROCM_USE_AITER_FUSION_SHARED_EXPERTS], default: false}
      a4w4_moe: {names: [VLLM_ROCM_USE_AITER_MOE_A4W4_DSV4], default: false}
      quick_reduce: {names: [VLLM_ROCM_QUICK_REDUCE_QUANTIZATION], default: NONE, case: upper}
      deep_gemm_demanded: {names: [VLLM_USE_DEEP_GEMM, VLLM_MOE_USE_DEEP_GEMM], kind: presence, default: false}
      breakable_graphs: {names: [VLLM_USE_BREAKABLE_CUDAGRAPH], default: false}
      ready_timeout: {names: [VLLM_ENGINE_READY_TIMEOUT_S]}
      whole_layer_mono: {names: [VLLM_ROCM_MINIMAX_M3_MONO], default: false}
      allocator: {names: [PYTORCH_CUDA_ALLOC_CONF], kind: foreign}
      allow_long_context: {names: [VLLM_ALLOW_LONG_MAX_MODEL_LEN], default: false}
      layer_partition: {names: [VLLM_PP_LAYER_PARTITION]}
      v2_runner: {names: [VLLM_USE_V2_MODEL_RUNNER]}
      simple_offload: {names: [VLLM_USE_SIMPLE_KV_OFFLOAD], default: false}
      flydsl_target: {names: [ARCH], kind: foreign, case: lower}

      tp: {names: [--tensor-parallel-size], default: 1}
      pipeline_parallel: {names: [--pipeline-parallel-size], default: 1}
      data_parallel: {names: [--data-parallel-size], default: 1}
      expert_parallel: {names: [--enable-expert-parallel], default: false}
      eplb: {names: [--enable-eplb], default: false}
      decode_context_parallel: {names: [--decode-context-parallel-size], default: 1}
      dcp_exchange: {names: [--dcp-comm-backend]}
      prefill_context_parallel: {names: [--prefill-context-parallel-size], default: 1}
      nodes: {names: [--nnodes], default: 1}
      executor: {names: [--distributed-executor-backend]}
      batch_overlap: {names: [--enable-dbo], default: false}
      kv_connector: {names: [--kv-transfer-config.kv_connector]}
      kv_offload: {names: [--kv-offloading-size], kind: presence, default: false}
      cumem_allocator: {names: [--enable-cumem-allocator], default: false}
      sleep_mode: {names: [--enable-sleep-mode], default: false}
      lora: {names: [--enable-lora], default: false}

      block_size: {names: [--block-size]}
      mono_decode:
        names: [--monokernel, --kernel-config.monokernel, VLLM_ROCM_MONO_DECODE]
        default: false
        formerly: [VLLM_ROCM_MINIMAX_M3_MONO]
        renamed: mono-decode-renamed
      indexer_dtype: {names: [--attention-config.indexer_kv_dtype], default: auto, values: [fp8_e4m3]}
      sparse_logits: {names: [--attention-config.indexer_sparse_logits]}
      attention_backend:
        names: [--attention-backend, --attention-config.backend]
        case: upper
        values: [AUTO]
        formerly: [VLLM_ATTENTION_BACKEND]
      moe_backend: {names: [--moe-backend, --kernel-config.moe_backend], default: auto, case: lower}
      moe_requantization: {names: [--quantization-config.moe]}
      dense_requantization: {names: [--quantization-config.linear], kind: presence, default: false}
      requantization_exceptions: {names: [--quantization-config.ignore], kind: presence, default: false}
      amd_kernels: {names: [--kernel-config.amd_kernels.enabled], default: true}
      amd_routes_off: {names: [--kernel-config.amd_kernels.disabled_routes], kind: presence, default: false}
      kv_cache_dtype: {names: [--kv-cache-dtype], default: auto}
      dtype: {names: [--dtype], default: auto}
      topk_frequency: {names: [--hf-overrides.index_topk_freq], type: number}
      topk: {names: [--hf-overrides.index_topk], type: number}
      index_cache: {names: [--hf-overrides.use_index_cache], default: false}
      config_overrides: {names: [--hf-overrides], kind: presence, default: false}
      text_overrides: {names: [--hf-overrides.text_config], kind: presence, default: false}
      text_index_cache: {names: [--hf-overrides.text_config.use_index_cache], default: false}
      text_topk_frequency: {names: [--hf-overrides.text_config.index_topk_freq], type: number}

      draft_method: {names: [--speculative-config.method, --spec-method], case: lower}
      speculative_tokens: {names: [--speculative-config.num_speculative_tokens, --spec-tokens]}
      draft_model: {names: [--speculative-config.model, --spec-model]}
      adaptive_verification: {names: [--speculative-config.enable_adaptive_verification], default: false}
      draft_sampling: {names: [--speculative-config.draft_sample_method]}
      draft_acceptance: {names: [--speculative-config.rejection_sample_method]}
      draft_attention_backend: {names: [--speculative-config.attention_backend]}
      forced_acceptance_length: {names: [--speculative-config.synthetic_acceptance_length]}
      forced_acceptance_rates: {names: [--speculative-config.synthetic_acceptance_rates], kind: presence, default: false}
      engram_config: {names: [--engram-config], kind: presence, default: false}
      engram_offload: {names: [--engram-config.cpu_offload], default: true}
      graph_mode: {names: [--compilation-config.cudagraph_mode], case: upper}
      eager: {names: [--enforce-eager], default: false}
      single_cache_group: {names: [--disable-hybrid-kv-cache-manager]}
      swa_replay: {names: [--swa-bounded-replay]}
      load_format: {names: [--load-format], default: auto, case: lower}

      context: {names: [--max-model-len], values: [auto]}
      max_sequences: {names: [--max-num-seqs]}
      batched_tokens: {names: [--max-num-batched-tokens]}
      memory_fraction: {names: [--gpu-memory-utilization]}
      kv_cache_bytes: {names: [--kv-cache-memory-bytes]}
      extensible_cache: {names: [--enable-extensible-kv-cache]}
      cpu_offload_gib: {names: [--cpu-offload-gb], default: 0}

      trust_remote_code: {names: [--trust-remote-code], default: false}
      tokenizer_mode: {names: [--tokenizer-mode]}
      reasoning_parser: {names: [--reasoning-parser]}
      tool_parser: {names: [--tool-call-parser]}
      auto_tool_choice: {names: [--enable-auto-tool-choice], default: false}
      reasoning_parser_plugin: {names: [--reasoning-parser-plugin], kind: presence, default: false}
      tool_parser_plugin: {names: [--tool-parser-plugin], kind: presence, default: false}
