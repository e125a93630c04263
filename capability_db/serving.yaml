# What `advisor verify` knows; advisor/catalog/serving.py says what each field means. See docs/verify.md.
server_interfaces:
  - engine: vllm
    # /server_info exists only in development mode, which also opens routes that change the server.
    pages: {version: /version, info: "/server_info?config_format=json"}
    fingerprint: '^vllm-(?P<release>\d[^-]*)(?:-tp(?P<tp>\d+))?(?:-pp(?P<pp>\d+))?(?:-dp(?P<dp>\d+))?(?P<ep>-ep)?-\w+$'
    labelled: "vllm:cache_config_info"
    readings:
      release: [version.version, fingerprint.release]
      settings: [info.vllm_config]
      variables: [info.system_env.env_vars]  # those that are set; info.vllm_env mixes them with the defaults
      gpus: [info.system_env.nvidia_gpu_models]  # AMD's too
      chunk_tokens: [info.vllm_config.scheduler_config.max_num_batched_tokens]
      # It can be the smallest cache group's, so the rules do not get it.
      block_size: [labels.block_size, info.vllm_config.cache_config.block_size]
      pool_tokens: [labels.kv_cache_size_tokens, info.vllm_config.cache_config.kv_cache_size_tokens]
      max_requests: [info.vllm_config.scheduler_config.max_num_seqs]
      data_parallel: [fingerprint.dp, info.vllm_config.parallel_config.data_parallel_size]
      caches_prefixes: [labels.enable_prefix_caching, info.vllm_config.cache_config.enable_prefix_caching]
    # Those that the rules for a running server read. What vLLM has chosen itself would look typed, so the
    # dtype, the graph mode, the attention and MoE backends and the sparse logits are left out.
    flags:
      --tensor-parallel-size: [info.vllm_config.parallel_config.tensor_parallel_size, fingerprint.tp]
      --pipeline-parallel-size: [info.vllm_config.parallel_config.pipeline_parallel_size, fingerprint.pp]
      --data-parallel-size: [fingerprint.dp, info.vllm_config.parallel_config.data_parallel_size]
      --decode-context-parallel-size: [info.vllm_config.parallel_config.decode_context_parallel_size]
      --prefill-context-parallel-size: [info.vllm_config.parallel_config.prefill_context_parallel_size]
      --enable-expert-parallel: [info.vllm_config.parallel_config.enable_expert_parallel, fingerprint.ep]
      --max-model-len: [card.max_model_len]
      --kv-cache-dtype: [labels.cache_dtype, info.vllm_config.cache_config.cache_dtype]
      --kv-cache-memory-bytes: [labels.kv_cache_memory_bytes, info.vllm_config.cache_config.kv_cache_memory_bytes]
      --kv-offloading-size: [labels.kv_offloading_size, info.vllm_config.cache_config.kv_offloading_size]
      --kv-transfer-config.kv_connector: [info.vllm_config.kv_transfer_config.kv_connector]
      --kv-transfer-config.kv_role: [info.vllm_config.kv_transfer_config.kv_role]
      --hf-overrides: [info.vllm_config.model_config.hf_overrides]
      --enforce-eager: [info.vllm_config.model_config.enforce_eager]
      --reasoning-parser: [info.vllm_config.structured_outputs_config.reasoning_parser]
      --reasoning-parser-plugin: [info.vllm_config.structured_outputs_config.reasoning_parser_plugin]
      --max-num-seqs: [info.vllm_config.scheduler_config.max_num_seqs]
      --max-num-batched-tokens: [info.vllm_config.scheduler_config.max_num_batched_tokens]
      --load-format: [info.vllm_config.load_config.load_format]
      --kernel-config.monokernel: [info.vllm_config.kernel_config.monokernel]
      --attention-config.indexer_kv_dtype: [info.vllm_config.attention_config.indexer_kv_dtype]
      --speculative-config.method: [info.vllm_config.speculative_config.method]
      --speculative-config.num_speculative_tokens:
        [info.vllm_config.speculative_config.num_speculative_tokens, counted.draft_positions]
      --speculative-config.rejection_sample_method: [info.vllm_config.speculative_config.rejection_sample_method]
      --speculative-config.enable_adaptive_verification:
        [info.vllm_config.speculative_config.enable_adaptive_verification]
    metrics:
      prefix_hits: "vllm:prefix_cache_hits_total"
      generated_tokens: "vllm:generation_tokens_total"
      draft_steps: "vllm:spec_decode_num_drafts_total"
      draft_positions: "vllm:spec_decode_num_accepted_tokens_per_pos_total"
    usual_chunk_tokens: 8192
    rank_headers: {X-data-parallel-rank: "0"}
    evidence:
      - vllm 0.36.0 vllm/entrypoints/serve/utils/fingerprint.py
      - vllm 0.36.0 vllm/entrypoints/serve/dev/server_info/api_router.py
      - vllm 0.36.0 vllm/collect_env.py:713
      - vllm 0.36.0 vllm/v1/metrics/loggers.py:676
      - vllm 0.36.0 vllm/v1/spec_decode/metrics.py:251

  - engine: sglang
    pages: {info: /server_info}
    readings:
      release: [info.version]
      checkpoint: [info.model_path]
      command: [info.launch_command]
      arguments: [info]
      variables: [info.internal_states.0.env_vars]  # only with SGLANG_EXPOSE_OWN_ENV_VARS=1
      max_prompt_tokens: [info.max_req_input_len]
      chunk_tokens: [info.chunked_prefill_size]
      block_size: [info.page_size]
      pool_tokens: [info.max_total_num_tokens]
      max_requests: [info.internal_states.0.effective_max_running_requests_per_dp, info.max_running_requests]
      data_parallel: [counted.ranks]
      ignores_prefixes: [info.disable_radix_cache]
    metrics:
      prefix_hits: "sglang:cached_tokens_total"
      generated_tokens: "sglang:generation_tokens_total"
      draft_steps: "sglang:spec_verify_calls_total"
    usual_chunk_tokens: 8192
    rank_fields: {routed_dp_rank: 0}
    evidence:
      - sglang 1.0.1 sglang/srt/entrypoints/http_server.py:917
      - sglang 1.0.1 sglang/srt/observability/metrics_collector.py:1993

selection_windows:
  - when: {family: [deepseek-v4]}
    tokens_per_row: 4
    evidence: [{source: "https://huggingface.co/deepseek-ai/DeepSeek-V4-Flash", summary: compress_ratios in config.json}]
  - when: {family: [deepseek-v4.1]}
    tokens_per_row: 2
    edges:
      512: the top-k window of the layers that do not pool tokens
      16384: the length from which the candidate stage drops blocks
    evidence: [{source: "https://huggingface.co/deepseek-ai/DeepSeek-V4.1-Flash", summary: compress_ratios in config.json}]

reported_faults:
  - name: minimax-fnuz-cache
    when: {family: [minimax-m3], engine: [vllm], arch: [gfx942]}
    checks: [control, problems]
    symptom: Before 0.30.0, an FP8 KV cache on gfx942 was read in the wrong format, and GSM8K fell from 0.97 to 0.01.
    evidence: ["https://github.com/vllm-project/vllm/issues/45562"]
  - name: glm-gfx950-gemm
    when: {family: [dsa], engine: [sglang], arch: [gfx950]}
    checks: [problems]
    symptom: An FP8 GEMM in a ROCm 7.2 image left short answers right on gfx950, while GSM8K fell to zero.
    evidence: ["https://github.com/sgl-project/sglang/pull/28471"]
  - name: v4-rocm-retrieval
    when: {family: [deepseek-v4], engine: [vllm], vendor: [amd]}
    checks: [recall, cache-pool]
    symptom: On ROCm, DeepSeek-V4 lost retrieval from 4,000 to 10,000 tokens on.
    edge: [4000, 10000]
    evidence: ["https://github.com/vllm-project/vllm/issues/52109"]
  - name: glm-gfx942-long-context
    when: {family: [dsa], engine: [vllm], arch: [gfx942]}
    checks: [recall, decode-against-prefill]
    symptom: On gfx942, a split-KV decode kernel made GLM-5.2 recall 10 of 10 keys at 2,000 tokens and none at 35,000.
    edge: [2000, 35000]
    evidence: ["https://github.com/vllm-project/vllm/issues/47042"]
  - name: glm-flash-indexer-pages
    when: {family: [glm-5.3-flash], engine: [vllm], vendor: [amd]}
    checks: [recall]
    symptom: On ROCm, the indexer read pages of the wrong size, and selected nothing past token 52,479 of a long prompt.
    evidence: ["https://github.com/vllm-project/vllm/issues/56380"]
  - name: v41-replay
    when: {family: [deepseek-v4.1], engine: [vllm], vendor: [amd]}
    checks: [prefix-cache]
    symptom: On ROCm, nightlies of September 2026 crashed on a prefix hit, unless they had --no-swa-bounded-replay.
    evidence: ["https://github.com/vllm-project/vllm/pull/57906"]
  - name: minimax-shared-topk
    when: {family: [minimax-m3]}
    checks: [tool-calls]
    symptom: Past 60,000 tokens, 32 of 42 tool calls were malformed at top-k frequency 4, and none of 54 at frequency 1.
    evidence:
      - https://github.com/sgl-project/sglang/blob/d91c4017ac73fa0614f6e2e6c125f000abfa9c3c/benchmark/minimax_m3_mi355x/endpoint/ENDPOINT.md
  - name: v41-pool-offset
    when: {family: [deepseek-v4.1], engine: [sglang], arch: [gfx942]}
    checks: [cache-pool]
    symptom: On gfx942, a development build crashed once the cache passed 2 GiB, where a 32-bit offset wrapped.
    evidence: ["https://github.com/sgl-project/sglang/pull/40351"]

phrases:
  - {name: server-hides-flags, text: the server's other flags}
  - {name: server-hides-release, text: "If the release is the newest known ({effect}): {message}"}
