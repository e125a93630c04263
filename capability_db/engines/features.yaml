# The settings of features that an engine refuses in some combinations. See vllm.yaml for the fields.
dialects:
  - engine: vllm
    settings:
      batch_invariant: {names: [VLLM_BATCH_INVARIANT], default: false}
      aiter_mha: {names: [VLLM_ROCM_USE_AITER_MHA], default: true}
      draft_kv_cache_dtype: {names: [--speculative-config.kv_cache_dtype]}
      all_to_all: {names: [--all2all-backend]}
      micro_batches: {names: [--ubatch-size], default: 0}
      redundant_experts: {names: [--eplb-config.num_redundant_experts]}
      elastic_experts: {names: [--enable-elastic-ep], default: false}
      external_balancer: {names: [--data-parallel-external-lb], default: false}
      hybrid_balancer: {names: [--data-parallel-hybrid-lb], default: false}
      api_servers: {names: [--api-server-count]}
      hisparse: {names: [--attention-config.hisparse_config], kind: presence, default: false}
      hisparse_host_gib: {names: [--kv-transfer-config.kv_connector_extra_config.host_pool_gib], type: number}
      prefix_cache: {names: [--enable-prefix-caching]}
      chunked_prefill: {names: [--enable-chunked-prefill]}
      long_prefill_tokens: {names: [--long-prefill-token-threshold]}
      async_scheduling: {names: [--async-scheduling]}
      sharded_sampling: {names: [--enable-batch-sharded-sampling]}
      routed_experts: {names: [--enable-return-routed-experts], default: false}
      text_only: {names: [--language-model-only], default: false}
      media_limits: {names: [--limit-mm-per-prompt], kind: presence, default: false}

  - engine: sglang
    settings:
      cp_strategy: {names: [--cp-strategy]}
      dp_lm_head: {names: [--enable-dp-lm-head], default: false}
      redundant_experts: {names: [--ep-num-redundant-experts], default: 0}
      single_batch_overlap: {names: [--enable-single-batch-overlap], default: false}
      mori_tokens: {names: [SGLANG_MORI_NUM_MAX_DISPATCH_TOKENS_PER_RANK], default: 4096}
      deepep_v2_tokens: {names: [SGLANG_DEEPEP_V2_NUM_MAX_DISPATCH_TOKENS_PER_RANK], default: 128}
      mega_moe_tokens: {names: [SGLANG_OPT_DEEPGEMM_MEGA_MOE_NUM_MAX_TOKENS_PER_RANK], default: 8192}
      pipeline_drafts: {names: [SGLANG_ENABLE_PP_SPEC], default: false}
      draft_attention_backend: {names: [--speculative-draft-attention-backend]}
      ngram_breadth: {names: [--speculative-ngram-max-bfs-breadth], default: 10}
      # `kv_offload` is on for either of these two.
      hicache: {names: [--enable-hierarchical-cache], kind: presence, default: false}
      lmcache: {names: [--enable-lmcache], kind: presence, default: false}
      hicache_storage: {names: [--hicache-storage-backend]}
      hicache_gb: {names: [--hicache-size], default: 0}
      no_radix_cache: {names: [--disable-radix-cache], default: false}
      decode_radix_cache: {names: [--disaggregation-decode-enable-radix-cache], default: false}
      decode_offload: {names: [--disaggregation-decode-enable-offload-kvcache], default: false}
      mixed_chunk: {names: [--enable-mixed-chunk], default: false}
      priority_scheduling: {names: [--enable-priority-scheduling], default: false}
      prefill_delayer: {names: [--enable-prefill-delayer], default: false}
      no_overlap_schedule: {names: [--disable-overlap-schedule], default: false}
      schedule_policy: {names: [--schedule-policy]}
      deterministic: {names: [--enable-deterministic-inference], default: false}
      encoder_replay: {names: [--enable-encoder-swa-bounded-replay], default: false}
      vision_data_parallel: {names: [--mm-enable-dp-encoder], default: false}
      remote_vision: {names: [--language-only], default: false}
      lora_paths: {names: [--lora-paths], kind: presence, default: false}
      lora_backend: {names: [--lora-backend], default: csgmv}
      lora_rank: {names: [--max-lora-rank]}
      lora_modules: {names: [--lora-target-modules], kind: words, type: text}
      routed_experts: {names: [--enable-return-routed-experts], default: false}
      text_only: {names: [--language-model-only], default: false}
