# How `add-release` and `diagnose` tell which settings an engine's refusal is about.
refusal_scopes:
  - engine: vllm
    skipped: [assets/, benchmarks/, third_party/, vllm_flash_attn/, model_executor/models/, multimodal/, renderers/,
              tool_parsers/, transformers_utils/processors/]
    never_fit: [sparse not supported, MLA not supported, compute capability not supported, head_size not supported]
  - engine: sglang
    skipped: [benchmark/, kernels/, lang/, multimodal_gen/, srt/debug_utils/, srt/function_call/, srt/hardware_backend/,
              srt/multimodal/]

# A flag, a variable or a JSON key is found by its own words, whatever joins them. These are the other words for one.
setting_terms:
  - {words: [tp, tp size, tensor parallel, tensor parallelism, per partition, tensor model parallel world size], names: [--tensor-parallel-size, --tp-size]}
  - {words: [pp, pp size, pipeline parallel, pipeline parallelism], names: [--pipeline-parallel-size, --pp-size]}
  - {words: [dp size, data parallel, data parallelism], names: [--data-parallel-size, --dp-size]}
  - {words: [dp attention, attention dp, enable dp attention], names: [--attn-dp-size, --enable-dp-attention]}
  - {words: [ep size, use ep, expert parallel, expert parallelism], names: [--enable-expert-parallel, --ep-size]}
  - {words: [dcp, dcp size, decode context parallel, decode context parallelism], names: [--decode-context-parallel-size, --dcp-size]}
  - {words: [pcp, prefill cp, prefill context parallel, prefill context parallelism], names: [--prefill-context-parallel-size, --enable-prefill-cp]}
  - {words: [context parallel, context parallelism, cp size], names: [--attn-cp-size, --decode-context-parallel-size],
     also: [--prefill-context-parallel-size]}
  - {words: [megamoe], names: [--moe-a2a-backend, --moe-backend]}
  - {words: [ring capacity], names: [--speculative-config]}
  - {words: [eplb], names: [--enable-eplb]}
  - {words: [elastic ep], names: [--enable-elastic-ep, --elastic-ep-backend]}
  - {words: [all2all, a2a, a2a backend, deepep, mori, activation format, activation layout], names: [--all2all-backend, --moe-a2a-backend]}
  - {words: [dbo, tbo, ubatching, microbatching, micro batching, dual batch overlap, two batch overlap],
     names: [--enable-dbo, --enable-two-batch-overlap], also: [--ubatch-size]}
  - {words: [sbo, single batch overlap], names: [--enable-single-batch-overlap]}
  - {words: [lora, lora config], names: [--enable-lora]}
  - {words: [speculative decoding, speculation, spec decode, spec decoding, spec config, mtp, eagle, eagle3, dspark, dflash, ngram],
     names: [--speculative-config, --speculative-algorithm]}
  - {words: [kv connector, kv connectors], names: [--kv-transfer-config], also: [--kv-offloading-size]}
  - {words: [kv offloading, kv offload], names: [--kv-offloading-size]}
  - {words: [hicache, hierarchical cache], names: [--enable-hierarchical-cache]}
  - {words: [hisparse], names: [--enable-hisparse, --attention-config.hisparse_config], also: [--kv-transfer-config]}
  - {words: [disaggregation, pd disaggregation], names: [--disaggregation-mode]}
  - {words: [prefix caching], names: [--enable-prefix-caching]}
  - {words: [radix cache], names: [--disable-radix-cache]}
  - {words: [chunked prefill], names: [--enable-chunked-prefill, --chunked-prefill-size]}
  - {words: [mixed chunk, mixed chunked prefill], names: [--enable-mixed-chunk]}
  - {words: [cache dtype, store dtype, kv cache data type, fp8 kv cache, nvfp4 kv cache, nvfp4 prefill, bf16 kv cache], names: [--kv-cache-dtype]}
  - {words: [deterministic inference, batch invariant, batch invariance], names: [--enable-deterministic-inference, VLLM_BATCH_INVARIANT]}
  - {words: [torch compile], names: [--enable-torch-compile]}
  - {words: [sleep mode, cumem allocator], names: [--enable-sleep-mode]}
  - {words: [auxoutput, aux output], names: [--enable-return-routed-experts]}
  - {words: [hybrid kv cache manager, unify hybrid kv cache], names: [--disable-hybrid-kv-cache-manager]}
  - {words: [monokernel, specialized decode], names: [--monokernel, --enable-amd-monokernel]}
  - {words: [nnodes], names: [--nnodes]}
  - {words: [config quantization, args quantization, cfg quantization, quantization method], names: [--quantization]}
  - {words: [config dtype, args dtype, cfg dtype, dtype not supported, supported dtypes, requires bf16], names: [--dtype]}
  - {words: [selected backend], names: [--attention-backend], also: [--attention-config.backend, --speculative-config.attention_backend]}
  - {words: [adaptive verification], names: [--speculative-config.enable_adaptive_verification]}
