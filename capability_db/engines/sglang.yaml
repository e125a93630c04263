# SGLang's names for the settings; see vllm.yaml.
dialects:
  - engine: sglang
    settings:
      aiter: {names: [SGLANG_USE_AITER], default: false, set_by_images: true}
      hip_kernel: {names: [SGLANG_HACK_FLASHMLA_BACKEND], default: auto, values: [auto, aiter_sparse, tilelang, triton, unified_kv_triton, torch, comparison]}
      opus_prefill: {names: [SGLANG_OPT_HIP_OPUS_SPARSE_PREFILL], default: false}
      flashmla_prefill: {names: [SGLANG_OPT_FLASHMLA_SPARSE_PREFILL]}
      index_row_groups: {names: [SGLANG_HIP_FP4_INDEXER_ROWGROUP]}
      index_page8: {names: [SGLANG_HIP_DSV41_INDEX_K_PAGE8], default: false}
      fp8_index_cache: {names: [SGLANG_OPT_MINIMAX_M3_FP8_INDEX_CACHE], default: false}
      amd_kv_format: {names: [SGLANG_MINIMAX_M3_AMD_KV_FORMAT], default: auto, case: lower}
      topk_frequency: {names: [SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ], default: 1}
      fp4_experts: {names: [SGLANG_DSV4_FP4_EXPERTS], default: true}
      forced_acceptance_length: {names: [SGLANG_SIMULATE_ACC_LEN]}
      forced_routing: {names: [SGLANG_SIMULATE_UNIFORM_EXPERTS, SGLANG_SIMULATE_ROUND_ROBIN_EXPERTS], default: false}
      allow_long_context: {names: [SGLANG_ALLOW_OVERWRITE_LONGER_CONTEXT_LEN], default: false}
      quick_reduce: {names: [ROCM_QUICK_REDUCE_QUANTIZATION], kind: foreign, case: upper, set_by_images: true}
      minimax_int4_reduce: {names: [SGLANG_ENABLE_MINIMAX_M3_AMD_QUICK_REDUCE_INT4], default: false}
      whole_shared_expert: {names: [SGLANG_SHARED_EXPERT_TP1], default: false}
      layer_partition: {names: [SGLANG_PP_LAYER_PARTITION]}
      msa_jit: {names: [FMHA_SM100_ALLOW_JIT], kind: foreign}

      tp: {names: [--tp-size], default: 1}
      pipeline_parallel: {names: [--pp-size], default: 1}
      data_parallel: {names: [--dp-size], default: 1}
      expert_ranks: {names: [--ep-size], default: 1}
      attention_data_parallel: {names: [--attn-dp-size], default: 1}
      dp_attention:
        names: [--enable-dp-attention]
        default: false
        replaced_by: {attention_data_parallel: "{data_parallel}", data_parallel: null}
      dense_tp: {names: [--moe-dense-tp-size]}
      deepep_mode: {names: [--deepep-mode], default: auto}
      eplb: {names: [--enable-eplb], default: false}
      decode_context_parallel: {names: [--dcp-size], default: 1}
      prefill_context_parallel: {names: [--attn-cp-size], default: 1}
      nodes: {names: [--nnodes], default: 1}
      batch_overlap: {names: [--enable-two-batch-overlap], default: false}
      disaggregation: {names: [--disaggregation-mode], default: "null"}
      kv_offload: {names: [--enable-hierarchical-cache, --enable-lmcache], default: false}
      hisparse: {names: [--enable-hisparse], default: false}
      lora: {names: [--enable-lora], default: false}

      block_size: {names: [--page-size], formerly: [--block-size]}
      mono_decode:
        names: [--enable-amd-monokernel, {name: --monokernel-backend, values: {amd: true, none: false}}]
        default: false
        renamed: mono-decode-renamed
      attention_backend: {names: [--attention-backend]}
      prefill_kernel: {names: [--dsa-prefill-backend], formerly: [--nsa-prefill-backend]}
      decode_kernel: {names: [--dsa-decode-backend], formerly: [--nsa-decode-backend]}
      dsv4_kernel: {names: [--dsv4-attn-backend], default: auto}
      dsv4_prefill_kernel: {names: [--dsv4-prefill-backend], default: auto}
      dsv4_fp4_indexer: {names: [--enable-deepseek-v4-fp4-indexer], default: false}
      dsa_fp4_indexer: {names: [--enable-fp4-indexer], default: false}
      rocm_fp4_indexer: {names: [--enable-dsa-fp4-indexer], default: false}
      indexer_dtype: {names: [--indexer-kv-cache-dtype]}
      config_overrides: {names: [--json-model-override-args], kind: presence, default: false}
      model_topk_frequency: {names: [--json-model-override-args.index_topk_freq], type: number}
      topk: {names: [--json-model-override-args.index_topk], type: number}
      kv_cache_dtype: {names: [--kv-cache-dtype], default: auto}
      dtype: {names: [--dtype], default: auto}
      weight_format: {names: [--quantization]}
      moe_backend: {names: [--moe-runner-backend], default: auto}
      fp8_gemm_backend: {names: [--fp8-gemm-backend], default: auto}
      fused_shared_experts: {names: [--enforce-shared-experts-fusion], default: false}

      draft_method: {names: [--speculative-algorithm], case: upper}
      dspark_block: {names: [--speculative-dspark-block-size]}
      draft_steps: {names: [--speculative-num-steps]}
      draft_branches: {names: [--speculative-eagle-topk]}
      verify_tokens: {names: [--speculative-num-draft-tokens]}
      adaptive_drafts: {names: [--speculative-adaptive], default: false}
      draft_model: {names: [--speculative-draft-model-path]}
      engram_offload:
        names: [{name: --engram-config.placement, values: {cpu: true, gpu: false}}, SGLANG_ENABLE_DSV41_ENGRAM_HOST_TABLE]
        default: false
      prefill_graphs: {names: [--cuda-graph-backend-prefill]}
      decode_graphs: {names: [--cuda-graph-backend-decode]}
      no_decode_graphs: {names: [--disable-decode-cuda-graph, --disable-cuda-graph], default: false}
      graph_batch: {names: [--cuda-graph-max-bs-decode]}
      swa_replay: {names: [--enable-decoder-swa-bounded-replay], default: false}
      load_format: {names: [--load-format], default: auto}

      context: {names: [--context-length], formerly: [--max-model-len]}
      max_sequences: {names: [--max-running-requests]}
      batched_tokens: {names: [--chunked-prefill-size]}
      memory_fraction: {names: [--mem-fraction-static]}
      max_cache_tokens: {names: [--max-total-tokens]}
      cpu_offload_gib: {names: [--cpu-offload-gb], default: 0}

      trust_remote_code: {names: [--trust-remote-code], default: false}
      reasoning_parser: {names: [--reasoning-parser]}
      tool_parser: {names: [--tool-call-parser]}
