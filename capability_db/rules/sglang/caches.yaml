# The KV cache types, host caches and offloading that SGLang refuses for a model or a GPU.
dialects:
  - engine: sglang
    settings:
      offload_group: {names: [--offload-group-size], default: -1}
      hicache_layout: {names: [--hicache-mem-layout]}
      hicache_ratio: {names: [--hicache-ratio]}
      hicache_io: {names: [--hicache-io-backend]}
      sharded_cache: {names: [--enable-kv-cache-sharding], default: false}
      unified_memory: {names: [--enable-unified-memory], default: false}

rules:
  - code: kv-cache-type-other-gpu
    title: The KV cache type needs another GPU or attention backend
    when: {engine: [sglang], attention: [gqa]}
    any:
      - {kv_cache_dtype: [nvfp4, mxfp8, fp4_e4m3_block16], arch: {not: [sm100, sm103]}}
      - {kv_cache_dtype: [fp4_mx_block16], vendor: [amd]}
      - {kv_cache_dtype: [fp4_mx_block16], runs.attention_backend: [fa3, fa4]}
      - {kv_cache_dtype: [nvfp4], runs.attention_backend: [fa4]}
      - {kv_cache_dtype: [fp4_e4m3_block16], family: [minimax-m3]}
      - {kv_cache_dtype: [nvfp4], runs.prefill_backend: [triton], release: {since: "0.5.21"}}
      - {kv_cache_dtype: [nvfp4], runs.attention_backend: [trtllm_mha], release: {since: "0.5.21"}, disaggregation: [prefill, decode]}
      - {kv_cache_dtype: [nvfp4], runs.attention_backend: [trtllm_mha], release: {since: "0.5.21"}, kv_offload: [true]}
      - {kv_cache_dtype: [int8]}
    effect: fails
    setting: kv_cache_dtype
    why: SGLang {release} has no {kv_cache_dtype} KV cache for this model, GPU, attention backend and kind of server, and will not start with it.
    repair: {kv_cache_dtype: null}
    examples:
      target: {model: MiniMaxAI/MiniMax-M3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {model: qwen3.8-flash-next, gpu: b200, launch: --tp 4 --ep-size 4 --kv-cache-dtype nvfp4}
        - {model: qwen3.8-flash-next, gpu: b200, launch: --tp 4 --ep-size 4 --kv-cache-dtype nvfp4 --disaggregation-mode decode}
        - --tp 8 --kv-cache-dtype nvfp4
        - {gpu: mi355x, launch: --tp 8 --kv-cache-dtype fp4_mx_block16}
        - --tp 8 --kv-cache-dtype fp4_mx_block16
        - {gpu: b200, launch: --tp 8 --kv-cache-dtype nvfp4}
        - {gpu: b200, launch: --tp 8 --kv-cache-dtype fp4_e4m3_block16}
        - --tp 8 --kv-cache-dtype int8
        - {gpu: b300, launch: --tp 8 --kv-cache-dtype fp4_mx_block16}
        - {model: qwen3.8-flash-next, gpu: b200, engine_version: "0.5.21", launch: --tp 4 --ep-size 4 --kv-cache-dtype nvfp4}
        - {model: qwen3.8-flash-next, gpu: b200, engine_version: "0.5.21", launch: --tp 4 --ep-size 4 --kv-cache-dtype nvfp4 --disaggregation-mode decode}
        - --tp 8 --kv-cache-dtype mxfp8
        - {model: qwen3.8-flash-next, gpu: mi325x, launch: --tp 4 --kv-cache-dtype fp4_e4m3_block16}
      passes:
        - --tp 8 --kv-cache-dtype fp8_e4m3
        - {model: qwen3.8-flash-next, gpu: b200, launch: --tp 4 --kv-cache-dtype fp4_e4m3_block16}
        - {model: qwen3.8-flash-next, gpu: b300, launch: --tp 4 --ep-size 4 --kv-cache-dtype nvfp4 --mamba-radix-cache-strategy extra_buffer}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/kv_cache_hook.py:69,124-132,193,243,260,384,392,424,445,450"]

  - code: v4-cache-needs-fp8
    title: SGLang keeps DeepSeek-V4's KV cache only in FP8
    when: {engine: [sglang], attention: [compressed]}
    any:
      - {kv_cache_dtype: [bf16]}
      - {kv_cache_dtype: [bfloat16], vendor: [nvidia]}
      - {kv_cache_dtype: [bfloat16], hip_kernel: {not: [unified_kv_triton]}}
    effect: fails
    setting: kv_cache_dtype
    why: SGLang packs this model's KV cache in an FP8 format of its own, and will not start with {name.kv_cache_dtype} {kv_cache_dtype}.
    repair: {kv_cache_dtype: null}
    examples:
      target: &v4 {model: deepseek-v4-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --kv-cache-dtype bf16
        - --tp 8 --kv-cache-dtype bfloat16
        - {gpu: h200, launch: --tp 8 --kv-cache-dtype bfloat16}
        - {gpu: h200, launch: SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --tp 8 --kv-cache-dtype bfloat16}
      passes: [--tp 8 --kv-cache-dtype fp8_e4m3, SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --tp 8 --kv-cache-dtype bfloat16]
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py:354", sglang 1.0.1 sglang/srt/arg_groups/overrides.py]

  - code: hicache-needs-ratio
    title: SGLang cannot size DeepSeek-V4's HiCache by itself
    when: {engine: [sglang], release: {since: "0.5.21"}, attention: [compressed], hicache: [true], hicache_ratio: [null], hicache_gb: {max: 0}}
    effect: fails
    setting: hicache
    why: From 0.5.21, SGLang fits HiCache to the host's memory unless {name.hicache_ratio} is given. It cannot for this model, and will not start.
    repair: {hicache_ratio: 2}
    examples:
      target: *v4
      fires:
        - &hicache --tp 8 --enable-hierarchical-cache
        - {engine_version: "0.5.21", launch: --tp 8 --enable-hierarchical-cache}
      passes:
        - --tp 8 --enable-hierarchical-cache --hicache-ratio 2
        - {engine_version: "0.5.20", launch: *hicache}
        - {model: glm-5.3, launch: *hicache}
        - --tp 8 --enable-hierarchical-cache --hicache-size 1
    evidence: [sglang 1.0.1 sglang/srt/mem_cache/hicache_auto_size.py, "sglang 1.0.1 sglang/srt/arg_groups/hicache_hook.py:175"]

  - code: indexer-dtype-needs-npu
    title: SGLang's flag for the indexer cache's type is only for Ascend NPUs
    when: {engine: [sglang], indexer_dtype: {not: [null]}, release: {since: "1.0.1"}}
    effect: fails
    setting: indexer_dtype
    why: SGLang takes {name.indexer_dtype} only on an Ascend NPU, and will not start with it on a GPU.
    repair: {indexer_dtype: null}
    examples:
      target: &glm {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8 --indexer-kv-cache-dtype int8]
      passes: [--tp 8]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/kv_cache_hook.py:467"]

  - code: ngram-offload-conflict
    title: The n-gram table cannot be offloaded here
    when: {engine: [sglang]}
    any:
      - {ngram_offload: [true], family: {not: [qwen3.8-flash-next]}}
      - {<<: &offloaded {family: [qwen3.8-flash-next], runs.engram_offload: [true], dtype: [auto, bfloat16]}, cpu_offload_gib: {min: 1}}
      - {<<: *offloaded, offload_group: {min: 1}}
    effect: fails
    setting: ngram_offload
    why: >-
      Only Qwen3.8-Flash-Next has an n-gram table that SGLang keeps in host memory, by default on NVIDIA GPUs. It will not
      start with {name.ngram_offload} for another model, nor with the table there while it offloads other weights.
    fix: For another model, remove {name.ngram_offload}. For this one, remove {name.cpu_offload_gib} and {name.offload_group}.
    examples:
      target: &qwen {<<: *glm, model: Qwen/Qwen3.8-Flash-Next}
      fires:
        - {model: glm-5.3, launch: --tp 8 --ple-offload-embedding}
        - --tp 4 --cpu-offload-gb 8
        - --tp 4 --offload-group-size 4
        - {gpu: mi355x, launch: --tp 4 --cpu-offload-gb 1 --dtype bfloat16 --ple-offload-embedding}
        - --tp 4 --offload-group-size 1
        - --tp 4 --offload-group-size 4 --dtype bfloat16
      passes:
        - --tp 4 --cpu-offload-gb 8 --no-ple-offload-embedding
        - {gpu: mi355x, launch: --tp 4 --cpu-offload-gb 8}
        - {model: nvidia/Qwen3.8-Flash-Next-NVFP4, launch: --tp 8 --ple-offload-embedding}
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/memory_hook.py:75"
      - "sglang 1.0.1 sglang/srt/model_executor/model_runner_components/load_model_utils.py:391"

  - code: unified-memory-unsupported
    title: The unified memory pool does not serve this model
    when: {engine: [sglang], unified_memory: [true]}
    any: [{family: [qwen3.8-flash-next, minimax-m3]}, {attention: [compressed]}, {attention: [mla], attention_backend: [null, dsa, nsa]}]
    effect: fails
    setting: unified_memory
    why: SGLang's unified memory pool cannot hold this model's sparse-attention caches, so the server will not start with it.
    repair: {unified_memory: null}
    examples:
      target: *glm
      fires:
        - &unified --tp 8 --enable-unified-memory
        - {model: deepseek-v4-flash, launch: *unified}
        - {model: MiniMaxAI/MiniMax-M3, launch: *unified}
        - {model: Qwen/Qwen3.8-Flash-Next, launch: --tp 8 --enable-unified-memory}
        - --tp 8 --enable-unified-memory --attention-backend dsa
      passes: [--tp 8]
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/kv_cache_hook.py:985,1072"
      - "sglang 1.0.1 sglang/srt/mem_cache/kv_cache_configurator.py:1172,1225"
      - "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/qwen4_exp.py:61"

  - code: hicache-with-decode-context
    title: HiCache refuses decode context parallelism here
    when: {engine: [sglang], hicache: [true], decode_context_parallel: {min: 2}}
    any:
      - {family: [deepseek-v4, deepseek-v4.1, qwen3.8-flash-next]}
      - {hicache_storage: {not: [null]}, release: {until: "0.5.23"}}
      - {draft_method: [EAGLE, NEXTN], release: {until: "1.0.1"}}
      - {draft_method: [NGRAM, EAGLE3, STANDALONE]}
    effect: fails
    setting: hicache
    why: >-
      SGLang {release} will not start this launch with both HiCache and decode context parallelism. It combines them
      only for models with one latent row a token, with few draft methods, and before 0.5.23 without a storage backend.
    fix: Remove {name.hicache} or {name.decode_context_parallel}.
    examples:
      target: {<<: *glm, engine_version: "0.5.21"}
      fires:
        - {model: deepseek-v4-flash, launch: &both --tp 8 --dcp-size 2 --enable-hierarchical-cache}
        - --tp 8 --dcp-size 2 --enable-hierarchical-cache --hicache-storage-backend file
        - --tp 8 --dcp-size 2 --enable-hierarchical-cache --speculative-algorithm EAGLE
        - --tp 8 --dcp-size 2 --enable-hierarchical-cache --speculative-algorithm NGRAM
        - --tp 8 --dcp-size 2 --enable-hierarchical-cache --speculative-algorithm NEXTN
        - --tp 8 --dcp-size 2 --enable-hierarchical-cache --speculative-algorithm EAGLE3
        - --tp 8 --dcp-size 2 --enable-hierarchical-cache --speculative-algorithm STANDALONE
        - {model: Qwen/Qwen3.8-Flash-Next, launch: --tp 8 --dcp-size 2 --enable-hierarchical-cache}
        - {model: deepseek-v4.1-flash, launch: --tp 8 --dcp-size 2 --enable-hierarchical-cache}
      passes:
        - *both
        - --tp 8 --enable-hierarchical-cache --hicache-storage-backend file
        - {engine_version: "0.5.23", launch: --tp 8 --dcp-size 2 --enable-hierarchical-cache --hicache-storage-backend file}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/hicache_hook.py:243,259", "sglang 0.5.22 sglang/srt/arg_groups/hicache_hook.py:116"]

  - code: decode-offload-other-cache
    title: A decode server cannot offload this model's cache
    when: {engine: [sglang], decode_offload: [true], disaggregation: [decode], hicache_storage: {not: [null]}}
    any: [{attention: [compressed, gqa]}, {has.recurrent_layers: [true]}]
    effect: fails
    setting: decode_offload
    why: SGLang offloads only a plain KV cache from a decode server. This model's has more parts, so the server will not start.
    repair: {decode_offload: null}
    examples:
      target: *glm
      fires:
        - {model: deepseek-v4-flash, launch: &offload --tp 8 --disaggregation-mode decode --disaggregation-decode-enable-offload-kvcache --hicache-storage-backend file}
        - {model: glm-5.3-flash, launch: *offload}
      passes: [*offload]
    evidence: ["sglang 1.0.1 sglang/srt/disaggregation/decode_kvcache_offload_manager.py:130"]

  - code: hicache-layout-unsupported
    title: HiCache cannot copy this model's cache in the way named
    when: {engine: [sglang], hicache: [true], runs.radix_cache: [true]}
    any:
      - {has.recurrent_layers: [true], hicache_layout: [layer_first, page_head], hicache_storage: [null]}
      - {runs.kv_cache_dtype: [nvfp4], vendor: [amd], hicache_io: [direct]}
      - {runs.kv_cache_dtype: [nvfp4], vendor: [amd], hicache_layout: [page_first_direct]}
    effect: fails
    setting: hicache_layout
    why: >-
      SGLang will not start. It keeps recurrent states on the host only in a page-first layout, and on AMD GPUs it copies
      an NVFP4 cache only with its kernel I/O backend.
    repair: {hicache_layout: null, hicache_io: null}
    examples:
      target: {<<: *glm, model: minimax-m3.1-flash, gpu: mi355x}
      fires:
        - {model: glm-5.3-flash, gpu: h200, launch: &layers --tp 4 --enable-hierarchical-cache --hicache-io-backend direct --hicache-mem-layout layer_first}
        - SGLANG_USE_AITER=1 --tp 4 --speculative-algorithm DSPARK --enable-hierarchical-cache --hicache-io-backend direct
        - SGLANG_USE_AITER=1 --tp 4 --speculative-algorithm DSPARK --enable-hierarchical-cache --hicache-mem-layout page_first_direct
        - {model: glm-5.3-flash, gpu: h200, launch: --tp 4 --enable-hierarchical-cache --hicache-io-backend direct --hicache-mem-layout page_head}
      passes: [*layers]
    evidence:
      - "sglang 1.0.1 sglang/srt/mem_cache/pool_host/mamba.py:106"
      - "sglang 1.0.1 sglang/srt/mem_cache/hybrid_cache/hybrid_pool_assembler.py:3077"

  - code: minimax-hisparse-layout
    title: MiniMax's HiSparse needs one KV head on each GPU
    when: {engine: [sglang], release: {since: "0.5.21"}, family: [minimax-m3], hisparse: [true], head_ranks: {max: 3}}
    effect: fails
    setting: hisparse
    why: SGLang will not start, because HiSparse needs this model's {kv_heads} KV heads on a GPU each, and an attention group has {head_ranks}.
    fix: Raise {name.tp} or use fewer attention groups, or remove {name.hisparse}.
    examples:
      target: {<<: *glm, model: minimax-m3, gpu: mi355x}
      fires:
        - --tp 8 --attn-dp-size 4 --enable-hisparse --disable-radix-cache
        - {engine_version: "0.5.22", launch: --tp 8 --attn-dp-size 4 --enable-hisparse --disable-radix-cache}
      passes: [--tp 8 --attn-dp-size 2 --enable-hisparse --disable-radix-cache]
    evidence: ["sglang 1.0.1 sglang/srt/managers/hisparse_coordinator.py:653"]

  - code: sharded-cache-needs-prefill-server
    title: A sharded KV cache is only for a plain prefill server
    when: {engine: [sglang], sharded_cache: [true]}
    any: [{disaggregation: {not: [prefill]}}, {decode_context_parallel: {min: 2}}, {lmcache: [true]}, {hisparse: [true]}, {batch_overlap: [true]}]
    effect: fails
    setting: sharded_cache
    why: SGLang starts with {name.sharded_cache} only on a prefill server without decode context parallelism, LMCache, HiSparse or two-batch overlap.
    repair: {sharded_cache: null}
    examples:
      target: {<<: *glm, gpu: b200}
      fires:
        - --tp 8 --enable-kv-cache-sharding
        - --tp 8 --enable-kv-cache-sharding --disaggregation-mode prefill --enable-lmcache
        - --tp 8 --enable-kv-cache-sharding --dcp-size 2 --disaggregation-mode prefill
      passes: [--tp 8 --enable-kv-cache-sharding --disaggregation-mode prefill --enable-prefill-cp --cp-strategy interleave]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/kv_shard_hook.py:176,235,271-290"]

  # A row is 512 values and pools 4 tokens, so 32-bit offsets end at 16,777,216 tokens, less the requests' windows.
  - code: unified-cache-may-be-too-large
    title: DeepSeek-V4's unified cache may grow past what its kernels can address
    when: {engine: [sglang], vendor: [amd], family: [deepseek-v4], hip_kernel: [unified_kv_triton]}
    any: [{max_cache_tokens: [null]}, {max_cache_tokens: {min: 16000001}}]
    effect: note
    setting: max_cache_tokens
    why: >-
      The unified-cache kernels address about 16.7 million tokens, and SGLang does not limit its pool to that. If
      max_total_num_tokens in the log is larger, the server may crash or read the wrong rows once the cache has filled.
    repair: {max_cache_tokens: 16000000}
    examples:
      target: {<<: *glm, model: deepseek-v4-flash, gpu: mi355x}
      fires:
        - SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --tp 8
        - SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --tp 8 --max-total-tokens 20000000
      passes: [SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --tp 8 --max-total-tokens 16000000, --tp 8]
    evidence:
      - source: "sglang 1.0.1 sglang/kernels/ops/attention/dsv4/unified_kv_kernels/paged_decode.py:345,511"
        summary: The offsets are 32-bit. In Triton's interpreter a row past 4 GiB crashed; it has not run on a GPU
      - "sglang 1.0.1 sglang/kernels/ops/attention/dsv4/unified_kv_kernels/paged_prefill.py:148"
