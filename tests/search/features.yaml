# What the search combines. A launch is the `plain` parts that hold for its target, and one to three features.
# A feature lists the ways to write it. One that names a flag or a value that the release lacks is not drawn, since
# its refusal would be too easy to catch. The flags are those that published launches use, and the parsers' own.
left_out:  # no launch of these starts
  - {engine: [sglang], model: [deepseek-v4.1-flash], release: {until: "0.5.21"}}
  - {engine: [sglang], model: [deepseek-v4.1-flash], arch: [gfx950], release: {until: "0.5.22"}}
  - {engine: [sglang], model: [deepseek-v4.1-flash], arch: [gfx942], release: {until: "1.0.1"}}
  - {engine: [sglang], model: [glm-5.3-flash], vendor: [amd], release: {until: "0.5.21"}}
  - {engine: [sglang], model: [minimax-m3.1-flash], release: {until: "1.0.1"}}
  - {engine: [sglang], model: [minimax-m3.1-flash], arch: [gfx942]}
  - {engine: [sglang], model: [minimax-m3], quantization: [mxfp8], arch: [sm90]}
  - {engine: [vllm], model: [minimax-m3.1-flash], release: {until: "0.34.0"}}
  - {engine: [sglang], model: [mistral-large-4], vendor: [amd]}
  - {engine: [sglang], model: [hy4-preview], arch: [sm90]}
  # The newest families are drawn only for the newest releases.
  - {engine: [vllm], model: [hy4-preview, qwen3.8-flash-next, mistral-large-4], release: {until: "0.36.0"}}
  - {engine: [sglang], model: [hy4-preview, qwen3.8-flash-next, mistral-large-4], release: {until: "1.0.1"}}

# DeepSeek-V4.1 and GLM-5.3 come twice as often as the others.
models: [deepseek-v4.1-flash, deepseek-v4.1-flash, deepseek-v4-flash, deepseek-v4-pro, deepseek-v3.2, glm-5.3, glm-5.3,
         glm-5.3-flash, minimax-m3, MiniMaxAI/MiniMax-M3, minimax-m3.1-flash, hy4-preview, qwen3.8-flash-next,
         mistral-large-4]
gpus: [MI325X, MI325X, MI325X, MI355X, MI355X, MI355X, H200, H200, H200, B200]

plain:
  - {when: {engine: [vllm]}, launch: --tensor-parallel-size 8 --max-model-len 32768}
  - {when: {engine: [vllm], vendor: [amd]}, launch: VLLM_ROCM_USE_AITER=1 VLLM_USE_BREAKABLE_CUDAGRAPH=1}
  - {when: {engine: [vllm], model: [minimax-m3, minimax-m3.1-flash]}, launch: --block-size 128}
  - {when: {engine: [vllm], model: [minimax-m3.1-flash], vendor: [amd]}, launch: "--quantization-config '{\"moe\":\"mxfp8\"}'"}
  - {when: {engine: [vllm], model: [qwen3.8-flash-next]}, launch: --tensor-parallel-size 1 --max-num-seqs 256}
  - {when: {engine: [sglang]}, launch: --tp-size 8 --context-length 32768}
  - {when: {engine: [sglang], vendor: [amd]}, launch: SGLANG_USE_AITER=1}
  - {when: {engine: [sglang], model: [deepseek-v4.1-flash], vendor: [nvidia]}, launch: --ep-size 4}
  - {when: {engine: [sglang], model: [minimax-m3.1-flash]}, launch: --tp-size 4}
  - {when: {engine: [sglang], model: [minimax-m3.1-flash], arch: [sm100]}, launch: --moe-runner-backend flashinfer_trtllm_routed}
  - {when: {engine: [sglang], model: [qwen3.8-flash-next]}, launch: --tp-size 4 --ep-size 4}
  - {when: {engine: [sglang], model: [qwen3.8-flash-next], vendor: [amd]}, launch: --attention-backend aiter}

# A fifth of each engine's features, which only a final run draws.
held_out:
  vllm: [attention-backend, linear-backend, topk-backend, tokenizer, tool-calls, kv-events, graph-sizes, all-reduce,
         local-ranks, multimodal-limits, prefix-retention]
  sglang: [attention-backend, topk-backend, gemm-backend, window-pool, request-balancing, draft-backends, tokenizer,
           layer-split, pool-size, reporting, expert-dispatch]

# `a|b` in a word stands for either. A feature that names no vendor is drawn for both.
features:
  vllm:
    pipeline: [--pipeline-parallel-size 2|4, --tensor-parallel-size 4 --pipeline-parallel-size 2]
    data-parallel: [--data-parallel-size 2, --tensor-parallel-size 4 --data-parallel-size 2]
    wide-experts: [--tensor-parallel-size 1|2 --data-parallel-size 16 --enable-expert-parallel]
    expert-parallel: [--enable-expert-parallel, --enable-expert-parallel --enable-ep-weight-filter]
    load-balancer:
      - --enable-expert-parallel --enable-eplb
      - --enable-expert-parallel --enable-eplb --eplb-config.num_redundant_experts 4|32
      - --eplb-config.num_redundant_experts 32
    expert-placement: [--enable-expert-parallel --expert-placement-strategy round_robin]
    elastic-experts:
      - --data-parallel-size 2 --enable-expert-parallel --enable-elastic-ep
      - --data-parallel-size 2 --enable-expert-parallel --enable-elastic-ep --enable-eplb --eplb-config.use_async false
    decode-context: [--decode-context-parallel-size 2|4|8]
    prefill-context: [--prefill-context-parallel-size 2, --tensor-parallel-size 4 --prefill-context-parallel-size 2 --enable-expert-parallel]
    nodes: [--nnodes 2|3 --master-addr 127.0.0.1, --pipeline-parallel-size 2 --nnodes 2 --master-addr 127.0.0.1]
    executor: [--distributed-executor-backend mp]
    balanced-outside: [--data-parallel-size 2 --data-parallel-hybrid-lb, --data-parallel-external-lb, --api-server-count 4]
    all-to-all:
      - --data-parallel-size 2 --enable-expert-parallel --all2all-backend deepep_high_throughput|deepep_low_latency|allgather_reducescatter
      - {vendor: amd, launch: --data-parallel-size 2 --enable-expert-parallel --all2all-backend mori_high_throughput|mori_low_latency}
      - {vendor: nvidia, launch: --data-parallel-size 2 --enable-expert-parallel --all2all-backend deepep_v2|flashinfer_nvlink_one_sided}
    batch-overlap:
      - --enable-dbo
      - --data-parallel-size 2 --enable-expert-parallel --enable-dbo
      - --data-parallel-size 2 --enable-expert-parallel --enable-dbo --all2all-backend deepep_low_latency
    draft-mtp: [--speculative-config.method mtp --speculative-config.num_speculative_tokens 1|3|5]
    draft-dspark: [--speculative-config.method dspark --speculative-config.num_speculative_tokens 3|5|7]
    draft-ngram: [--speculative-config.method ngram|ngram_gpu --speculative-config.num_speculative_tokens 4 --speculative-config.prompt_lookup_max 4]
    draft-suffix: [--speculative-config.method suffix --speculative-config.num_speculative_tokens 8]
    draft-eagle3: [--speculative-config.method eagle3 --speculative-config.num_speculative_tokens 3 --speculative-config.model drafts/eagle3]
    lora: [--enable-lora, --enable-lora --max-loras 4 --max-lora-rank 64]
    kv-offload: [--kv-offloading-size 64, --kv-offloading-size 64 --kv-offloading-backend native]
    kv-transfer: [--kv-transfer-config.kv_connector NixlConnector|MooncakeConnector --kv-transfer-config.kv_role kv_both|kv_producer|kv_consumer]
    kv-store:
      - --kv-transfer-config.kv_connector OffloadingConnector|SimpleCPUOffloadConnector --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_extra_config.cpu_bytes_to_use 68719476736
      - --kv-transfer-config.kv_connector LMCacheConnectorV1 --kv-transfer-config.kv_role kv_both
    cache-fp8: [--kv-cache-dtype fp8|fp8_e4m3|fp8_ds_mla]
    cache-other: [--kv-cache-dtype bfloat16|fp8_e5m2|nvfp4|nvfp4_ds_mla|mxfp4_mla|turboquant_k8v4|int8_per_token_head]
    indexer-cache: [--attention-config.indexer_kv_dtype fp8|mxfp4]
    block-size: [--block-size 16|64|128|256]
    one-cache-group: [--disable-hybrid-kv-cache-manager, --no-disable-hybrid-kv-cache-manager]
    prefix-cache: [--no-enable-prefix-caching, --enable-prefix-caching]
    whole-prefill: [--no-enable-chunked-prefill, --no-enable-chunked-prefill --max-num-batched-tokens 8192|32768]
    batch-limits: [--max-num-seqs 32|512|2048, --max-num-batched-tokens 2048|16384, --max-num-seqs 1024 --max-num-batched-tokens 2048]
    scheduling: [--async-scheduling, --no-async-scheduling, --scheduling-policy priority, --long-prefill-token-threshold 4096|65536]
    graph-mode: [--compilation-config.cudagraph_mode FULL|PIECEWISE|FULL_DECODE_ONLY|FULL_AND_PIECEWISE|NONE, --max-cudagraph-capture-size 64]
    eager: [--enforce-eager]
    deterministic: [VLLM_BATCH_INVARIANT=1]
    hisparse:
      - --kv-transfer-config.kv_connector HiSparseConnector --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_extra_config.host_pool_gib 8
    weight-offload: [--cpu-offload-gb 16, --offload-group-size 8 --offload-num-in-group 2]
    sleep: [--enable-sleep-mode]
    routed-experts: [--enable-return-routed-experts]
    dtype: [--dtype bfloat16|float16]
    text-only: [--language-model-only]
    moe-backend:
      - {vendor: amd, launch: --moe-backend aiter|triton}
      - {vendor: nvidia, launch: --moe-backend triton|marlin|deep_gemm|flashinfer_trtllm|flashinfer_cutlass}
      - {vendor: nvidia, launch: --moe-backend deep_gemm_mega_moe --enable-expert-parallel}
    mono-decode: [--monokernel]
    sharded-sampling: [--enable-batch-sharded-sampling]
    attention-backend:
      - {vendor: amd, launch: --attention-backend ROCM_AITER_MLA_SPARSE|TRITON_ATTN|ROCM_AITER_FA}
      - {vendor: nvidia, launch: --attention-backend FLASHMLA_SPARSE|FLASHINFER_MLA_SPARSE|FLASH_ATTN}
    linear-backend:
      - {vendor: amd, launch: --linear-backend aiter|triton|emulation}
      - {vendor: nvidia, launch: --linear-backend deep_gemm|cutlass|marlin}
    topk-backend: [--sparse-indexer-topk-backend per_row|persistent|flashinfer|aiter]
    tokenizer: [--tokenizer-mode auto|hf, --skip-tokenizer-init, --stream-interval 20]
    tool-calls: [--enable-auto-tool-choice --tool-call-parser deepseek_v32|glm47]
    kv-events: [--kv-events-config.enable_kv_cache_events true --kv-events-config.publisher zmq, --kv-cache-metrics]
    graph-sizes: [--cudagraph-capture-sizes 1 2 4 8 16 32, --cudagraph-capture-sizes 8 16 --max-cudagraph-capture-size 64]
    all-reduce: [--disable-custom-all-reduce, --no-enable-flashinfer-autotune]
    local-ranks:
      - --data-parallel-size 4 --data-parallel-size-local 2 --data-parallel-address 127.0.0.1 --data-parallel-rpc-port 13345
      - --data-parallel-size 4 --data-parallel-size-local 2 --data-parallel-start-rank 2 --data-parallel-address 127.0.0.1
    multimodal-limits: [--skip-mm-profiling, --mm-encoder-tp-mode data, --limit-mm-per-prompt.image 0]
    prefix-retention: [--prefix-cache-retention-interval 1000|32768, --no-swa-bounded-replay]

  sglang:
    pipeline: [--pp-size 2|4, --tp-size 4 --pp-size 2]
    replicas: [--dp-size 2]
    attention-dp: [--attn-dp-size 2|4|8, --dp-size 2|4|8 --enable-dp-attention]
    dp-lm-head: [--attn-dp-size 4 --enable-dp-lm-head, --dp-size 4 --enable-dp-attention --enable-dp-lm-head, --enable-dp-lm-head]
    expert-parallel: [--ep-size 2|4|8]
    load-balancer: [--enable-eplb, --ep-size 4 --enable-eplb, --ep-size 4 --enable-eplb --ep-num-redundant-experts 6|32]
    dense-tp: [--moe-dense-tp-size 1|2]
    decode-context: [--dcp-size 2|4|8]
    prefill-context: [--attn-cp-size 2|8, --enable-prefill-cp --cp-strategy interleave|zigzag, --enable-prefill-cp --cp-strategy interleave --attn-cp-size 8]
    nodes: [--nnodes 2|3 --dist-init-addr 127.0.0.1:5000]
    all-to-all:
      - --moe-a2a-backend deepep
      - --moe-a2a-backend deepep --deepep-mode normal|low_latency
      - {vendor: amd, launch: --moe-a2a-backend mori}
      - {vendor: amd, launch: --moe-a2a-backend mori --chunked-prefill-size 4096}
      - {vendor: nvidia, launch: --moe-a2a-backend megamoe|deepep_v2}
    batch-overlap: [--enable-two-batch-overlap, --enable-two-batch-overlap --moe-a2a-backend deepep]
    single-batch-overlap: [--enable-single-batch-overlap]
    draft-mtp:
      - --speculative-algorithm EAGLE|NEXTN --speculative-num-steps 3 --speculative-eagle-topk 1 --speculative-num-draft-tokens 4
      - --speculative-algorithm EAGLE
    draft-tree: [--speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 4 --speculative-num-draft-tokens 8]
    draft-dspark: [--speculative-algorithm DSPARK, --speculative-algorithm DSPARK --speculative-dspark-block-size 5]
    draft-ngram: [--speculative-algorithm NGRAM]
    draft-eagle3: [--speculative-algorithm EAGLE3 --speculative-draft-model-path drafts/eagle3 --speculative-num-steps 3 --speculative-eagle-topk 1 --speculative-num-draft-tokens 4]
    lora: [--enable-lora --max-lora-rank 64 --lora-target-modules o_proj, --enable-lora]
    hicache:
      - --enable-hierarchical-cache
      - --enable-hierarchical-cache --hicache-size 100 --hicache-write-policy write_through|write_back
      - --enable-hierarchical-cache --hicache-io-backend direct --hicache-mem-layout page_first_direct|layer_first
    lmcache: [--enable-lmcache]
    prefill-server: [--disaggregation-mode prefill, --disaggregation-mode prefill --disaggregation-transfer-backend nixl]
    decode-server:
      - --disaggregation-mode decode
      - --disaggregation-mode decode --disaggregation-decode-enable-radix-cache
      - --disaggregation-mode decode --disaggregation-decode-enable-offload-kvcache
    cache-fp8: [--kv-cache-dtype fp8_e4m3]
    cache-other: [--kv-cache-dtype bf16|bfloat16|fp8_e5m2|nvfp4]
    page-size: [--page-size 1|64|128|256]
    prefix-cache: [--disable-radix-cache]
    chunks: [--chunked-prefill-size -1|4096|16384|1000]
    mixed-chunk: [--enable-mixed-chunk]
    batch-limits: [--max-running-requests 4|64|1024, --cuda-graph-max-bs-decode 64, --max-prefill-tokens 32768]
    scheduling: [--disable-overlap-schedule, --schedule-policy lpm, --enable-priority-scheduling, --enable-prefill-delayer]
    graph-mode: [--cuda-graph-backend-prefill breakable|disabled|full, --cuda-graph-backend-decode breakable|disabled]
    compile: [--enable-torch-compile]
    deterministic: [--enable-deterministic-inference]
    hisparse: [--enable-hisparse, --enable-hisparse --disable-radix-cache]
    weight-offload: [--cpu-offload-gb 16]
    routed-experts: [--enable-return-routed-experts]
    dtype: [--dtype bfloat16|float16]
    text-only: [--language-model-only]
    tokenizers: [--tokenizer-worker-num 8]
    bounded-replay: [--enable-decoder-swa-bounded-replay]
    shared-experts: [--disable-shared-experts-fusion, --enforce-shared-experts-fusion]
    moe-backend:
      - {vendor: amd, launch: --moe-runner-backend aiter|triton}
      - {vendor: nvidia, launch: --moe-runner-backend triton|marlin|deep_gemm|flashinfer_mxfp4|flashinfer_trtllm}
    sparse-kernel:
      - {vendor: amd, launch: --dsa-prefill-backend tilelang|triton --dsa-decode-backend tilelang|triton|aiter}
      - {vendor: nvidia, launch: --dsa-prefill-backend flashmla_sparse|fa3|trtllm --dsa-decode-backend flashmla_kv|fa3|trtllm}
    fp4-indexer: [--enable-deepseek-v4-fp4-indexer]
    attention-backend:
      - {vendor: amd, launch: --attention-backend aiter|triton|dsa|dsv4}
      - {vendor: nvidia, launch: --attention-backend fa3|flashinfer|dsa|dsv4}
    topk-backend: [--dsa-topk-backend flashinfer|sgl-kernel|torch]
    gemm-backend:
      - {vendor: amd, launch: --fp8-gemm-backend aiter|triton}
      - {vendor: nvidia, launch: --fp8-gemm-backend deep_gemm|cutlass|flashinfer_trtllm|flashinfer_deepgemm}
    window-pool: [--swa-full-tokens-ratio 0.1|0.25, --mamba-full-memory-ratio 0.5]
    request-balancing: [--load-balance-method round_robin|total_tokens|follow_bootstrap_room, --prefill-decode-interval 10]
    draft-backends:
      - --speculative-algorithm EAGLE --speculative-moe-a2a-backend deepep|none
      - --speculative-algorithm EAGLE --speculative-attention-mode decode
      - --speculative-algorithm EAGLE --speculative-draft-kv-cache-dtype bf16|fp8_e4m3
    tokenizer: [--skip-tokenizer-init, --stream-interval 20]
    layer-split: [--enable-dsa-cache-layer-split, --enable-dsa-cache-layer-split --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill]
    pool-size: [--max-total-tokens 16384|1000000, --mem-fraction-static 0.9]
    reporting: [--enable-metrics --enable-cache-report, --watchdog-timeout 3600]
    expert-dispatch: [--ep-size 4 --ep-dispatch-algorithm static|dynamic, --ep-dispatch-algorithm static]
