# Keeping KV outside GPU memory: HiSparse, HiCache, LMCache and vLLM's connectors.
rules:
  - code: hisparse-unsupported
    title: HiSparse does not serve this model or GPU
    when: {runs.hisparse: [true]}
    any:
      - {engine: [vllm], vendor: [amd], release: {until: "0.36.0"}}
      - {engine: [vllm], family: [minimax-m3, deepseek-v4, deepseek-v4.1]}
      - {engine: [vllm], has.recurrent_layers: [true], release: {until: "0.35.0"}}
      - {engine: [sglang], attention: [gqa], release: {until: "0.5.21"}}
      - {engine: [sglang], family: [qwen3.8-flash-next]}
    effect: fails
    setting: hisparse
    why: "{engine_title} {release} has no HiSparse for this model on this GPU, and will not start with it."
    fix: Remove the HiSparse settings.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {model: qwen3.8-flash-next, engine: sglang, engine_version: "1.0.1", launch: --enable-hisparse}
        - {gpu: mi355x, launch: --kv-transfer-config.kv_connector HiSparseConnector}
        - {model: minimax-m3, launch: --kv-transfer-config.kv_connector HiSparseConnector}
        - {model: deepseek-v4-flash, launch: --kv-transfer-config.kv_connector HiSparseConnector}
        - {model: deepseek-v4.1-flash, launch: --kv-transfer-config.kv_connector HiSparseConnector}
        - {model: glm-5.3-flash, engine_version: "0.34.0", launch: --kv-transfer-config.kv_connector HiSparseConnector}
        - {model: minimax-m3, engine: sglang, engine_version: "0.5.20", launch: --enable-hisparse}
      passes:
        - --kv-transfer-config.kv_connector HiSparseConnector
        - {model: glm-5.3-flash, launch: --kv-transfer-config.kv_connector HiSparseConnector}
        - {model: qwen3.8-flash-next, launch: --kv-transfer-config.kv_connector HiSparseConnector}
        - {gpu: mi355x, engine_version: "0.36.0", launch: --kv-transfer-config.kv_connector HiSparseConnector}
        - {model: minimax-m3, engine: sglang, engine_version: "0.5.21", launch: --enable-hisparse}
    evidence:
      - "vllm 0.36.0 vllm/config/vllm.py:2200,2227"
      - "vllm 0.36.0 vllm/v1/hisparse/layout.py:164"
      - "sglang 1.0.1 sglang/srt/arg_groups/hisparse_hook.py:141"

  - code: hisparse-conflict
    title: HiSparse refuses a feature that is on
    when: {engine: [vllm], runs.hisparse: [true]}
    any:
      - {pipeline_parallel: {min: 2}}
      - {decode_context_parallel: {min: 2}}
      - {single_cache_group: [true]}
      - {graph_mode: [FULL], release: {since: "0.32.0"}, eager: [false]}
    effect: fails
    setting: hisparse
    why: >-
      vLLM will not start with HiSparse together with pipeline parallelism, decode context parallelism, FULL graphs or
      {name.single_cache_group}. This launch has at least one of them.
    fix: Remove HiSparse, or the feature that it refuses.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.32.0"}
      fires:
        - --kv-transfer-config.kv_connector HiSparseConnector -pp 2
        - --kv-transfer-config.kv_connector HiSparseConnector -tp 8 -dcp 2
        - --kv-transfer-config.kv_connector HiSparseConnector --disable-hybrid-kv-cache-manager
        - --kv-transfer-config.kv_connector HiSparseConnector -cc.cudagraph_mode FULL
      passes:
        - --kv-transfer-config.kv_connector HiSparseConnector
        - {engine_version: "0.31.0", launch: --kv-transfer-config.kv_connector HiSparseConnector -cc.cudagraph_mode FULL}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:2202-2208,2651"]

  - code: hisparse-pool-missing
    title: HiSparse is not told how much host memory to take
    when: {engine: [vllm]}
    any:
      - {kv_connector: [HiSparseConnector], hisparse_host_gib: [null]}
      - {hisparse: [true], kv_connector: {not: [HiSparseConnector, MultiConnector]}, release: {until: "0.36.0"}}
    effect: fails
    setting: kv_connector
    why: vLLM will not start HiSparse without its connector and the size of its pool in host memory.
    fix: Set {name.kv_connector} to HiSparseConnector, and {name.hisparse_host_gib} to the pool's size in GiB.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - --kv-transfer-config.kv_connector HiSparseConnector
        - --attention-config.hisparse_config '{}'
      passes:
        - --attention-config.hisparse_config '{}' --kv-transfer-config.kv_connector MultiConnector
        - --attention-config.hisparse_config '{}' --kv-transfer-config '{"kv_connector":"HiSparseConnector","kv_connector_extra_config":{"host_pool_gib":64}}'
        - {engine_version: "0.36.0", launch: --attention-config.hisparse_config.auto_total_host_mem_gib 64}
    evidence: ["vllm 0.35.0 vllm/config/kv_transfer.py:43", "vllm 0.35.0 vllm/config/vllm.py:2360"]

  - code: v41-needs-hybrid-cache
    title: DeepSeek-V4.1's caches cannot be merged into one group
    when: {engine: [vllm], family: [deepseek-v4.1]}
    any:
      - {single_cache_group: [true]}
      - {kv_connector: [LMCacheConnectorV1, HF3FSKVConnector]}
    effect: fails
    setting: single_cache_group
    why: >-
      DeepSeek-V4.1 keeps several kinds of cache, so vLLM will not start it without the hybrid KV cache manager. This
      launch turns that off, by a flag or by a connector that does not support it.
    fix: Remove {name.single_cache_group}, and use a connector such as OffloadingConnector or NixlConnector.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - --disable-hybrid-kv-cache-manager
        - --kv-transfer-config.kv_connector LMCacheConnectorV1
        - --kv-transfer-config.kv_connector HF3FSKVConnector
      passes:
        - --kv-transfer-config.kv_connector OffloadingConnector
        - {model: deepseek-v4-flash, launch: --disable-hybrid-kv-cache-manager}
    evidence: ["vllm 0.36.0 vllm/v1/core/kv_cache_planning.py:651", "vllm 0.36.0 vllm/config/vllm.py:2610"]

  - code: connector-role-missing
    title: A KV connector has no role
    when: {engine: [vllm], kv_connector: {not: [null]}, kv_role: [null]}
    effect: fails
    setting: kv_connector
    why: vLLM will not start with a KV connector unless kv_role says whether it sends the cache, receives it or does both.
    fix: Set {name.kv_role} to kv_producer, kv_consumer or kv_both.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires: [--kv-transfer-config.kv_connector NixlConnector]
      passes:
        - --kv-transfer-config.kv_connector NixlConnector --kv-transfer-config.kv_role kv_both
        - {}
    evidence: ["vllm 0.36.0 vllm/config/kv_transfer.py:147"]

  - code: hisparse-needs-no-radix-cache
    title: SGLang's HiSparse needs the radix cache off
    when: {engine: [sglang], hisparse: [true], runs.radix_cache: [true], family: {not: [deepseek-v4.1]}}
    effect: fails
    setting: hisparse
    why: SGLang will not start with HiSparse while its radix cache is on. Without that cache, requests share no prefix.
    fix: Add {name.no_radix_cache}, or remove {name.hisparse}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--enable-hisparse, --enable-hisparse --disaggregation-mode decode --disaggregation-decode-enable-radix-cache]
      passes:
        - --enable-hisparse --disable-radix-cache
        - --enable-hisparse --disaggregation-mode decode
        - {model: deepseek-v4.1-flash, launch: --enable-hisparse}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/hisparse_hook.py:146"]

  - code: hisparse-setup
    title: SGLang's HiSparse refuses a feature that is on
    when: {engine: [sglang], hisparse: [true], family: {not: [deepseek-v4.1]}}
    any:
      - {release: {since: "0.5.22"}, mixed_chunk: [true]}
      - {release: {since: "0.5.22"}, draft_method: {not: [null]}, draft_branches: {min: 2}}
      - {release: {since: "0.5.22"}, adaptive_drafts: [true]}
      - {release: {since: "1.0.1"}, draft_method: [DSPARK, NGRAM, STANDALONE]}
      - {release: {since: "0.5.22"}, family: [deepseek-v4], draft_method: [EAGLE, DSPARK]}
    effect: fails
    setting: hisparse
    why: >-
      SGLang {release} will not start with HiSparse together with mixed chunks, or with these drafts. It takes only a
      fixed chain of drafts, and from 1.0 only those of EAGLE, EAGLE3 or DFLASH. For DeepSeek-V4 it takes none.
    fix: Remove {name.hisparse}, or the feature that it refuses.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "0.5.22"}
      fires:
        - {model: deepseek-v4-flash, launch: --enable-hisparse --speculative-algorithm EAGLE --speculative-eagle-topk 1}
        - --enable-hisparse --enable-mixed-chunk
        - --enable-hisparse --speculative-algorithm EAGLE --speculative-eagle-topk 2
        - --enable-hisparse --speculative-algorithm EAGLE --speculative-adaptive
        - {engine_version: "1.0.1", launch: --enable-hisparse --speculative-algorithm DSPARK}
        - {engine_version: "1.0.1", launch: --enable-hisparse --speculative-algorithm NGRAM}
        - {engine_version: "1.0.1", launch: --enable-hisparse --speculative-algorithm STANDALONE}
        - {model: deepseek-v4-flash, launch: --enable-hisparse --speculative-algorithm DSPARK --speculative-eagle-topk 1}
      passes:
        - --enable-hisparse --speculative-algorithm EAGLE --speculative-eagle-topk 1
        - {engine_version: "0.5.21", launch: --enable-hisparse --enable-mixed-chunk --speculative-algorithm EAGLE --speculative-eagle-topk 2 --speculative-adaptive}
        - {engine_version: "0.5.23", launch: --enable-hisparse --speculative-algorithm DSPARK}
        - {model: deepseek-v4.1-flash, launch: --enable-hisparse --enable-mixed-chunk}
        - --enable-hisparse --speculative-eagle-topk 2
    evidence: ["sglang 1.0.1 sglang/srt/managers/hisparse_coordinator.py:229", "sglang 1.0.1 sglang/srt/arg_groups/hisparse_hook.py:107,154-169"]

  - code: hisparse-kernel
    title: HiSparse cannot use the sparse-attention kernel named
    when: {engine: [sglang], hisparse: [true], attention: [mla], vendor: [nvidia]}
    any:
      - {runs.kv_cache_dtype: [bf16], prefill_kernel: {not: [null, flashmla_sparse]}}
      - {runs.kv_cache_dtype: [bf16], decode_kernel: {not: [null, flashmla_sparse]}}
      - {runs.kv_cache_dtype: [fp8], prefill_kernel: {not: [null, flashmla_kv, flashinfer_sparse_mla]}}
      - {runs.kv_cache_dtype: [fp8], decode_kernel: {not: [null, flashmla_kv, flashinfer_sparse_mla]}}
    effect: fails
    setting: hisparse
    why: >-
      SGLang will not start, because HiSparse reads a bf16 KV cache only with flashmla_sparse, and an FP8 one only with
      flashmla_kv. It chooses the right one by itself.
    repair: {prefill_kernel: null, decode_kernel: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --enable-hisparse --dsa-prefill-backend fa3
        - --enable-hisparse --dsa-decode-backend fa3
        - {gpu: b200, launch: --enable-hisparse --dsa-prefill-backend trtllm}
        - {gpu: b200, launch: --enable-hisparse --dsa-decode-backend trtllm}
      passes:
        - --enable-hisparse --dsa-prefill-backend flashmla_sparse --dsa-decode-backend flashmla_sparse
        - {gpu: b200, launch: --enable-hisparse --dsa-prefill-backend flashmla_kv --dsa-decode-backend flashmla_kv}
        - {gpu: b200, launch: --enable-hisparse --dsa-prefill-backend flashinfer_sparse_mla --dsa-decode-backend flashinfer_sparse_mla}
        - --enable-hisparse
        - {gpu: b200, launch: --enable-hisparse}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/hisparse_hook.py:77"]

  - code: host-cache-needs-radix-cache
    title: HiCache and LMCache need the radix cache
    when: {engine: [sglang], runs.radix_cache: [false]}
    any: [{hicache: [true]}, {lmcache: [true], release: {since: "0.5.21"}}]
    effect: fails
    setting: kv_offload
    why: >-
      The cache in host memory extends SGLang's radix cache, which is off, so SGLang will not start. A decode server
      has it off unless it is asked for.
    fix: Remove {name.no_radix_cache}, and on a decode server add {name.decode_radix_cache}. Or remove the host cache.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "0.5.21"}
      fires:
        - --enable-hierarchical-cache --disable-radix-cache
        - --enable-hierarchical-cache --disaggregation-mode decode
        - --enable-lmcache --disable-radix-cache
      passes:
        - --enable-hierarchical-cache
        - --enable-hierarchical-cache --disaggregation-mode decode --disaggregation-decode-enable-radix-cache
        - {engine_version: "0.5.20", launch: --enable-lmcache --disable-radix-cache}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/kv_cache_hook.py:558,660"]

  - code: lmcache-conflict
    title: SGLang's LMCache refuses a feature that is on
    when: {engine: [sglang], lmcache: [true], release: {since: "0.5.21"}}
    any:
      - {hicache: [true]}
      - {draft_method: {not: [null]}}
      - {runs.attention_groups: {min: 2}}
      - {decode_context_parallel: {min: 2}}
      - {disaggregation: [prefill, decode]}
    effect: fails
    setting: lmcache
    why: >-
      SGLang will not start with LMCache together with HiCache, speculative decoding, data-parallel attention, decode
      context parallelism, or on a prefill or decode server.
    fix: Use {name.hicache} in place of {name.lmcache}, or remove the feature that it refuses.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "0.5.21"}
      fires:
        - --enable-lmcache --enable-hierarchical-cache
        - --enable-lmcache --speculative-algorithm EAGLE
        - --enable-lmcache --tp 8 --dp-size 2 --enable-dp-attention
        - --enable-lmcache --tp 8 --dcp-size 2
        - --enable-lmcache --disaggregation-mode prefill
        - --enable-lmcache --disaggregation-mode decode
      passes:
        - --enable-lmcache
        - {engine_version: "0.5.20", launch: --enable-lmcache --speculative-algorithm EAGLE}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/kv_cache_hook.py:650-686"]

  - code: decode-offload-needs-storage
    title: A decode server's KV offload has nowhere to write
    when: {engine: [sglang], decode_offload: [true]}
    any: [{hicache_storage: [null]}, {disaggregation: {not: [decode]}}]
    effect: fails
    setting: decode_offload
    why: SGLang will not start with {name.decode_offload} unless this is a decode server with a HiCache storage backend.
    fix: Add {name.hicache_storage} on the decode server, or remove {name.decode_offload}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --disaggregation-mode decode --disaggregation-decode-enable-offload-kvcache
        - --disaggregation-decode-enable-offload-kvcache --hicache-storage-backend file
      passes: [--disaggregation-mode decode --disaggregation-decode-enable-offload-kvcache --hicache-storage-backend file]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/kv_cache_hook.py:608-612"]

  - code: decode-radix-cache-conflict
    title: The decode server's radix cache refuses this model or host cache
    when: {engine: [sglang], disaggregation: [decode], decode_radix_cache: [true]}
    any:
      - {attention: [compressed], hicache: [true]}
      - {attention: [compressed], release: {until: "0.5.23"}}
      - {attention: [compressed], release: {since: "1.0.1"}, hip_kernel: {not: [unified_kv_triton]}}
      - {has.recurrent_layers: [true], release: {until: "0.5.21"}}
    effect: fails
    setting: decode_radix_cache
    why: >-
      SGLang {release} will not start this model with {name.decode_radix_cache}. For DeepSeek-V4 it needs 0.5.23 or
      later, the unified KV layout on an AMD GPU, and no HiCache. For recurrent layers it needs 0.5.21 or later.
    repair: {decode_radix_cache: null}
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: sglang, engine_version: "0.5.23"}
      fires:
        - {engine_version: "1.0.1", launch: --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
        - {gpu: mi355x, launch: SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --disaggregation-mode decode --disaggregation-decode-enable-radix-cache --enable-hierarchical-cache}
        - {gpu: mi355x, engine_version: "0.5.22", launch: SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
        - {model: glm-5.3-flash, engine_version: "0.5.20", launch: --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
      passes:
        - {gpu: mi355x, launch: SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
        - {model: glm-5.3-flash, engine_version: "0.5.21", launch: --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
        - {gpu: mi355x, engine_version: "1.0.1", launch: SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/kv_cache_builder.py:398,407", "sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py:1394", "sglang 0.5.20 sglang/srt/mem_cache/kv_cache_builder.py:294"]

  - code: connector-with-sleep-mode
    title: The KV connector cannot let go of GPU memory for sleep mode
    when: {engine: [vllm], sleep_mode: [true], release: {since: "0.33.0"}}
    any: [{kv_connector: [MoRIIOConnector, NixlPushConnector]}, {kv_connector: [MooncakeStoreConnector], release: {until: "0.34.0"}}]
    effect: fails
    setting: sleep_mode
    why: vLLM {release} will not start with {name.sleep_mode}, because {kv_connector} does not support it.
    fix: Remove {name.sleep_mode}, or use NixlConnector.
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: vllm, engine_version: "0.33.0"}
      fires:
        - --enable-sleep-mode --kv-transfer-config.kv_connector MoRIIOConnector
        - --enable-sleep-mode --kv-transfer-config.kv_connector NixlPushConnector
        - --enable-sleep-mode --kv-transfer-config.kv_connector MooncakeStoreConnector
      passes:
        - --enable-sleep-mode --kv-transfer-config.kv_connector NixlConnector
        - {engine_version: "0.35.0", launch: --enable-sleep-mode --kv-transfer-config.kv_connector MooncakeStoreConnector}
        - {engine_version: "0.32.0", launch: --enable-sleep-mode --kv-transfer-config.kv_connector MoRIIOConnector}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1500", "vllm 0.36.0 vllm/distributed/kv_transfer/kv_connector/v1/nixl/connector.py:180"]

  - code: hicache-size-unsupported
    title: DeepSeek-V4's HiCache is sized by ratio only
    when: {engine: [sglang], attention: [compressed], hicache: [true], hicache_gb: {min: 1}}
    effect: fails
    setting: hicache_gb
    why: SGLang will not start this model's HiCache with {name.hicache_gb}. It sizes the host pools as a multiple of the GPU's.
    fix: Remove {name.hicache_gb}, and set --hicache-ratio in its place.
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--enable-hierarchical-cache --hicache-size 1]
      passes:
        - --enable-hierarchical-cache --hicache-ratio 2
        - {model: glm-5.3, launch: --enable-hierarchical-cache --hicache-size 100}
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/hybrid_cache/hybrid_pool_assembler.py:557"]

  - code: minimax-hicache-layout
    title: MiniMax's HiCache refuses this parallelism
    when: {engine: [sglang], family: [minimax-m3], hicache: [true]}
    any: [{pipeline_parallel: {min: 2}}, {decode_context_parallel: {min: 2}}]
    effect: fails
    setting: hicache
    why: SGLang will not start this model with HiCache together with pipeline or decode context parallelism.
    fix: Remove {name.hicache}, or use tensor parallelism alone.
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires: [--enable-hierarchical-cache --pp-size 2, --enable-hierarchical-cache --tp 8 --dcp-size 2]
      passes: [--enable-hierarchical-cache --tp 8]
    evidence:
      - "sglang 1.0.1 sglang/srt/mem_cache/hybrid_cache/hybrid_pool_assembler.py:3056"
      - "sglang 1.0.1 sglang/srt/arg_groups/hicache_hook.py:259"

  - code: minimax-connector-backend
    title: With a KV connector, MiniMax-M3's dense layers get a backend of another block size
    when:
      engine: [vllm]
      model: [minimax-m3]
      runs.aiter: [true]
      aiter_mha: [true]
      shuffled_kv: [false]
      attention_backend: [null]
      kv_cache_dtype: [auto, bfloat16, fp8, fp8_e4m3]
    any: [{kv_connector: {not: [null]}}, {kv_offload: [true]}]
    effect: fails
    setting: attention_backend
    why: >-
      With a KV connector, vLLM gives this model's dense layers AITER's FlashAttention, which takes blocks of 16 or 32
      tokens. The sparse layers need 128, so the server will not start.
    repair: {attention_backend: TRITON_ATTN}
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: vllm, engine_version: "0.36.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 --kv-offloading-size 64
        - VLLM_ROCM_USE_AITER=1 --kv-offloading-size 64 --kv-cache-dtype fp8
        - VLLM_ROCM_USE_AITER=1 --kv-offloading-size 64 --kv-cache-dtype fp8_e4m3
        - VLLM_ROCM_USE_AITER=1 --kv-transfer-config.kv_connector NixlConnector --kv-cache-dtype bfloat16
      passes:
        - VLLM_ROCM_USE_AITER=1
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_MHA=0 --kv-offloading-size 64
    evidence: ["vllm 0.36.0 vllm/platforms/rocm.py:522", "vllm 0.36.0 vllm/v1/attention/backends/rocm_aiter_fa.py:1102"]
