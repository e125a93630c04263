# What vLLM's attention backends, indexers and caches refuse, for the model and for a draft beside it.
rules:
  - code: backend-refuses-setup
    title: The named attention backend does not take this GPU, model or cache
    when: {engine: [vllm], vendor: [nvidia]}
    any:
      - {attention: [mla], arch: [sm90], attention_backend: [FLASHINFER_MLA_SPARSE, FLASH_ATTN_MLA_SPARSE_FA4]}
      - {attention: [mla], arch: [sm100, sm103], attention_backend: [FLASH_ATTN_MLA_SPARSE, FLASHINFER_MLA_SPARSE_SM90]}
      - {attention: [mla], attention_backend: [FLASHMLA_SPARSE], kv_cache_dtype: [fp8_e4m3]}
      # On Blackwell, these models' cache is fp8_e4m3 unless the launch says otherwise.
      - {family: [dsa], attention_backend: [FLASHMLA_SPARSE], kv_cache_dtype: [auto], runs.kv_cache_dtype: [fp8]}
      - {family: [glm-5.3-flash], attention_backend: [FLASHMLA_SPARSE], arch: [sm100, sm103]}
      - {family: [glm-5.3-flash], attention_backend: [FLASHMLA_SPARSE], kv_cache_dtype: [fp8]}
      - {attention: [mla], attention_backend: [FLASHINFER_MLA_SPARSE, FLASHINFER_MLA_SPARSE_SM90], kv_cache_dtype: [fp8_ds_mla]}
      - {attention: [mla], attention_backend: [FLASH_ATTN_MLA_SPARSE_FA4], runs.kv_cache_dtype: [fp8]}
      - {attention: [mla], attention_backend: [FLASH_ATTN_MLA_SPARSE, FLASHINFER_MLA_SPARSE_SM90], decode_context_parallel: {min: 2}}
      - {family: [mistral-large-4], attention_backend: [FLASHINFER_MLA_SPARSE]}
      - {family: [mistral-large-4], attention_backend: [FLASHINFER_MLA_SPARSE_SM90], kv_cache_dtype: [auto]}
      - {model: [minimax-m3], attention_backend: [FLASHMLA_SPARSE, FLASHINFER_MLA_SPARSE, FLASH_ATTN_MLA_SPARSE, FLASHMLA, TRITON_MLA, FLASHINFER_MLA, CUTLASS_MLA]}
    effect: fails
    setting: attention_backend
    why: >-
      vLLM will not start, because {attention_backend} cannot serve this model on {arch} with this KV cache type and layout.
      Without the flag, vLLM chooses among the backends that can.
    repair: {attention_backend: null}
    examples:
      target: &glm {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - -tp 8 --attention-backend FLASHINFER_MLA_SPARSE
        - -tp 8 --attention-backend FLASHMLA_SPARSE --kv-cache-dtype fp8_e4m3
        - -tp 8 --attention-backend FLASHINFER_MLA_SPARSE_SM90 --kv-cache-dtype fp8_ds_mla
        - -tp 8 --attention-backend FLASH_ATTN_MLA_SPARSE -dcp 2
        - {gpu: b200, launch: -tp 8 --attention-backend FLASHINFER_MLA_SPARSE_SM90}
        - {gpu: b200, launch: -tp 8 --attention-backend FLASHMLA_SPARSE}
        - {gpu: b200, model: glm-5.3-flash, launch: -tp 8 --attention-backend FLASHMLA_SPARSE}
        - {gpu: b200, model: mistral-large-4, launch: -tp 8 --attention-backend FLASHINFER_MLA_SPARSE}
        - {model: minimax-m3, launch: -tp 8 --attention-backend FLASHMLA_SPARSE}
        - {gpu: b200, launch: -tp 8 --attention-backend FLASH_ATTN_MLA_SPARSE_FA4}
        - {model: mistral-large-4, launch: -tp 8 --attention-backend FLASHINFER_MLA_SPARSE_SM90}
        - {model: nvidia/GLM-5.3-Flash-NVFP4, launch: -tp 8 --attention-backend FLASHMLA_SPARSE --kv-cache-dtype fp8}
        - {gpu: b300, launch: -tp 8 --attention-backend FLASH_ATTN_MLA_SPARSE}
        - {model: glm-5.3-flash, gpu: b300, launch: -tp 8 --attention-backend FLASHMLA_SPARSE}
        - {model: minimax-m3, launch: -tp 8 --attention-backend TRITON_MLA}
        - {model: nvidia/MiniMax-M3-NVFP4, launch: -tp 8 --attention-backend FLASHINFER_MLA_SPARSE}
        - {gpu: b200, launch: -tp 8 --attention-backend FLASHINFER_MLA_SPARSE --kv-cache-dtype fp8_ds_mla}
        - {model: minimax-m3, launch: -tp 8 --attention-backend FLASHMLA}
        - -tp 8 --attention-backend FLASHINFER_MLA_SPARSE_SM90 -dcp 2
        - {model: minimax-m3, launch: -tp 8 --attention-backend FLASH_ATTN_MLA_SPARSE}
        - {model: minimax-m3, launch: -tp 8 --attention-backend CUTLASS_MLA}
        - {model: minimax-m3, launch: -tp 8 --attention-backend FLASHINFER_MLA}
        - -tp 8 --attention-backend FLASH_ATTN_MLA_SPARSE_FA4
      passes:
        - -tp 8 --attention-backend FLASHMLA_SPARSE
        - {gpu: b200, launch: -tp 8 --attention-backend FLASHMLA_SPARSE --kv-cache-dtype fp8}
        - {gpu: b200, launch: -tp 8 --attention-backend FLASHINFER_MLA_SPARSE}
        - -tp 8 --attention-backend FLASHINFER_MLA_SPARSE_SM90
    evidence:
      - &backends "vllm 0.36.0 vllm/v1/attention/backend.py:296"
      - &flashmla "vllm 0.36.0 vllm/v1/attention/backends/mla/flashmla_sparse.py:185,248"
      - "vllm 0.36.0 vllm/v1/attention/backends/mla/flashinfer_mla_sparse.py:125"

  - code: attention-needs-bfloat16
    title: The kernels that this launch needs do not run in this type
    when: {engine: [vllm], dtype: [float16, half, float32, float]}
    any:
      - {dtype: [float32, float], runs.expert_format: [fp8, mxfp8, nvfp4]}
      - {dtype: [float32, float], attention: [compressed]}
      - {family: [qwen3.8-flash-next], vendor: [nvidia]}
      - {family: [qwen3.8-flash-next], release: {until: "0.36.0"}}
      - {attention: [mla], vendor: [nvidia], kv_cache_dtype: [fp8_ds_mla]}
      - {attention: [mla], arch: [sm90], runs.kv_cache_dtype: [fp8]}
      - {attention: [mla], arch: [sm90], decode_context_parallel: {min: 2}}
      - {family: [mistral-large-4], arch: [sm100, sm103]}
    effect: fails
    setting: dtype
    why: vLLM {release} has no kernels that run this model in {dtype} with this GPU and KV cache, and will not start.
    repair: {dtype: null}
    examples:
      target: *glm
      fires:
        - -tp 8 --dtype float32
        - -tp 8 --dtype float16 --kv-cache-dtype fp8
        - -tp 8 --dtype float16 -dcp 2
        - {model: mistral-large-4, gpu: b200, launch: -tp 8 --dtype float16}
        - {model: qwen3.8-flash-next, launch: -tp 4 --dtype float16}
        - {model: deepseek-v4-pro, gpu: mi355x, launch: -tp 4 --dtype float}
        - {model: glm-5.3-flash, gpu: b200, launch: -tp 8 --dtype float16 --kv-cache-dtype fp8_ds_mla}
        - {model: qwen3.8-flash-next, gpu: mi355x, engine_version: "0.31.0", launch: -tp 4 --dtype half}
        - {model: nvidia/Qwen3.8-Flash-Next-NVFP4, gpu: mi355x, launch: -tp 4 --dtype float}
        - {model: mistral-large-4, gpu: b300, launch: -tp 8 --dtype float16}
        - {model: deepseek-v4.1-flash, launch: -tp 8 --dtype float32}
        - -tp 8 --dtype float32 --quantization-config '{"moe":"mxfp8"}'
      passes: [-tp 8 --dtype float16, {model: qwen3.8-flash-next, gpu: mi355x, launch: -tp 4 --dtype float16}]
    evidence: [*flashmla, "vllm 0.36.0 vllm/config/vllm.py:1068", "vllm 0.36.0 vllm/models/qwen4_exp/nvidia/qsa.py:744"]

  - code: dense-draft-inherits-mla-cache
    title: A separate draft cannot use the model's packed KV cache format
    when: {engine: [vllm], attention: [mla], draft_method: [eagle3], draft_model: {not: [null]}, draft_kv_cache_dtype: [null]}
    any:
      - {kv_cache_dtype: [fp8_ds_mla, nvfp4_ds_mla, mxfp4_mla]}
      - {runs.sparse_mla_kernel: [flashmla], kv_cache_dtype: [fp8]}
      - {family: [mistral-large-4], vendor: [nvidia], kv_cache_dtype: [auto]}
    effect: fails
    setting: draft_kv_cache_dtype
    why: >-
      The draft inherits the model's KV cache type, which here is a packed format that only sparse-MLA kernels read. For an
      EAGLE3 draft with ordinary attention, vLLM finds no backend and will not start.
    fix: Give the draft a type of its own in {name.draft_kv_cache_dtype}, or set {name.kv_cache_dtype} bfloat16.
    examples:
      target: *glm
      fires:
        - -tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3 --kv-cache-dtype fp8
        - {model: mistral-large-4, launch: &eagle -tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3}
        - -tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3 --kv-cache-dtype fp8_ds_mla
        - {gpu: b200, launch: -tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3 --kv-cache-dtype nvfp4_ds_mla}
        - -tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3 --kv-cache-dtype mxfp4_mla
      passes: [*eagle, {model: mistral-large-4, gpu: mi355x, launch: *eagle}]
    evidence: [*backends, vllm 0.36.0 vllm/model_executor/layers/attention/mla_attention.py]

  - code: dense-draft-cache-layout
    title: ROCm's backends for a separate draft share no cache layout with GLM-5.3-Flash
    when:
      engine: [vllm]
      family: [glm-5.3-flash]
      vendor: [amd]
      release: {since: "0.32.0"}
      draft_method: [eagle3]
      draft_model: {not: [null]}
      draft_attention_backend: [null, ROCM_ATTN, ROCM_AITER_FA, ROCM_AITER_UNIFIED_ATTN]
    effect: fails
    setting: draft_attention_backend
    why: >-
      The model and its draft share one KV cache. This model's indexer needs each block to hold all layers together, and
      ROCm's own backends for the draft need them apart, so vLLM will not start.
    fix: Draft with the checkpoint's own MTP head, or try TRITON_ATTN in {name.draft_attention_backend}.
    examples:
      target: {<<: *glm, model: glm-5.3-flash, gpu: mi355x}
      fires:
        - *eagle
        - {engine_version: "0.32.0", launch: '-tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3 --speculative-config ''{"attention_backend":"ROCM_AITER_UNIFIED_ATTN"}'''}
        - -tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3 --speculative-config '{"attention_backend":"ROCM_AITER_FA"}'
        - -tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3 --speculative-config '{"attention_backend":"ROCM_ATTN"}'
      passes: [{gpu: h200, launch: *eagle}, {model: glm-5.3, launch: *eagle}]
    evidence: ["vllm 0.36.0 vllm/v1/attention/backends/utils.py:361", vllm 0.36.0 vllm/v1/attention/backends/rocm_attn.py]

  - code: hisparse-on-rocm
    title: On AMD GPUs, HiSparse serves only plain sparse MLA on gfx950
    when: {engine: [vllm], runs.hisparse: [true], vendor: [amd], release: {since: "0.36.0"}}
    any:
      - {arch: [gfx942], attention: [mla]}
      - {family: [glm-5.3-flash, hy4, qwen3.8-flash-next]}
      - {attention: [mla], kv_cache_dtype: [fp8_ds_mla]}
      - {attention: [mla], dtype: [float16, half]}
    effect: fails
    setting: hisparse
    why: >-
      vLLM will not start this launch with HiSparse. On AMD GPUs it needs gfx950, bfloat16, a bf16 or plain FP8 KV cache, and
      an MLA model without attention sinks or recurrent layers.
    fix: Remove the HiSparse settings, or its connector from --kv-transfer-config.
    examples:
      target: {<<: *glm, gpu: mi355x}
      fires:
        - gpu: mi325x
          launch: &hisparse >-
            -tp 8 --kv-transfer-config.kv_connector HiSparseConnector --kv-transfer-config.kv_role kv_both
            --kv-transfer-config.kv_connector_extra_config.host_pool_gib 8
        - {model: hy4-preview, launch: *hisparse}
        - {model: glm-5.3-flash, launch: *hisparse}
        - -tp 8 --kv-transfer-config.kv_connector HiSparseConnector --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_extra_config.host_pool_gib 8 --kv-cache-dtype fp8_ds_mla
        - -tp 8 --kv-transfer-config.kv_connector HiSparseConnector --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_extra_config.host_pool_gib 8 --dtype float16
        - {model: Qwen/Qwen3.8-Flash-Next, gpu: mi325x, launch: -tp 8 --kv-transfer-config.kv_connector HiSparseConnector --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_extra_config.host_pool_gib 8}
        - -tp 8 --kv-transfer-config.kv_connector HiSparseConnector --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_extra_config.host_pool_gib 8 --dtype half
      passes:
        - *hisparse
        - {model: hy4-preview, engine_version: "0.35.0", launch: -tp 8 --kv-transfer-config.kv_connector HiSparseConnector --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_extra_config.host_pool_gib 8}
    evidence: ["vllm 0.36.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py:772,1503", "vllm 0.36.0 vllm/v1/hisparse/layout.py:178"]

  - code: sliding-window-off-caps-context
    title: Without its sliding window, the model's context is that window
    when: {engine: [vllm], attention: [compressed], no_sliding_window: [true], context: {min: 129}, allow_long_context: [false]}
    effect: fails
    setting: no_sliding_window
    why: With {name.no_sliding_window}, vLLM limits this model to its window of 128 tokens, and will not start with a context of {context}.
    repair: {no_sliding_window: null}
    examples:
      target: {<<: *glm, model: deepseek-v4-flash}
      fires:
        - --disable-sliding-window --max-model-len 32768
        - --disable-sliding-window --max-model-len 130
      passes:
        - {model: glm-5.3, launch: --disable-sliding-window --max-model-len 32768}
        - --disable-sliding-window --max-model-len 64
    evidence: ["vllm 0.36.0 vllm/config/model.py:2876,2994"]

  - code: retention-interval-refused
    title: The prefix cache's retention interval does not suit the model
    when: {engine: [vllm], retention_interval: {not: [0, null]}}
    any:
      - {attention: [mla], has.recurrent_layers: [false], draft_method: {not: [dspark, dflash, eagle3]}}
      - {family: [minimax-m3], draft_method: {not: [dspark, dflash, eagle3]}}
      - {has.recurrent_layers: [true], release: {since: "0.36.0"}}
      - {retention_whole: [false]}
      - {retention_interval: {max: -1}}
    effect: fails
    setting: retention_interval
    why: >-
      vLLM {release} will not start with {name.retention_interval} {retention_interval}. It takes an interval only in whole
      blocks, and only for a model with a sliding window or, before 0.36.0, with recurrent layers.
    repair: {retention_interval: null}
    examples:
      target: *glm
      fires:
        - &interval --prefix-cache-retention-interval 32768
        - {model: minimax-m3, launch: *interval}
        - {model: glm-5.3-flash, launch: *interval}
        - {model: deepseek-v4-flash, launch: --prefix-cache-retention-interval 128}
        - {model: deepseek-v4-flash, launch: --prefix-cache-retention-interval 1152}
        - {model: deepseek-v4-flash, launch: --prefix-cache-retention-interval -256}
        - {model: glm-5.3-flash, engine_version: "0.35.0", launch: --prefix-cache-retention-interval 1000}
      passes:
        - --prefix-cache-retention-interval 0
        - {model: deepseek-v4-flash, launch: *interval}
        - --prefix-cache-retention-interval 32768 --speculative-config '{"method":"dflash"}'
        - {model: minimax-m3, launch: '--prefix-cache-retention-interval 32768 --speculative-config ''{"method":"dflash"}'''}
        - {model: mistralai/Mistral-Large-4-1T-A52B-NVFP4, launch: '--prefix-cache-retention-interval 1152 --speculative-config ''{"method":"dspark"}'''}
        - {model: amd/MiniMax-M3.1-Flash-Quark-MXFP4, launch: '--prefix-cache-retention-interval 32768 --speculative-config ''{"method":"dspark"}'''}
        - {model: glm-5.3-flash, engine_version: "0.35.0", launch: --prefix-cache-retention-interval 128}
        - {model: minimax-m3, launch: '--prefix-cache-retention-interval 32768 --speculative-config ''{"method":"eagle3"}'''}
        - --prefix-cache-retention-interval 32768 --speculative-config '{"method":"eagle3"}'
    evidence: ["vllm 0.36.0 vllm/v1/core/kv_cache_coordinator.py:43,55,63"]

  - code: topk-kernel-unavailable
    title: The indexer's top-k kernel is not for this GPU or model
    when: {engine: [vllm]}
    any:
      - {selection: [tokens], has.recurrent_layers: [false], arch: [sm90], topk_kernel: [deep_select, flashinfer_gvr2]}
      - {selection: [tokens], has.recurrent_layers: [false], vendor: [nvidia], topk_kernel: [aiter]}
      - {family: [qwen3.8-flash-next], vendor: [nvidia], release: {since: "0.35.0"}, topk_kernel: [deep_select, per_row, flashinfer, torch, aiter]}
    effect: fails
    setting: topk_kernel
    why: vLLM cannot run the {topk_kernel} top-k kernel for this model on {arch}. It stops and does not fall back to another.
    repair: {topk_kernel: null}
    unseen: Except for Qwen3.8-Flash-Next, it is raised by the first decode step, while the server warms up.
    examples:
      target: *glm
      fires:
        - --sparse-indexer-topk-backend deep_select
        - --sparse-indexer-topk-backend aiter
        - {model: qwen3.8-flash-next, launch: -tp 4 --sparse-indexer-topk-backend torch}
        - --sparse-indexer-topk-backend flashinfer_gvr2
      passes:
        - --sparse-indexer-topk-backend persistent
        - {gpu: b200, launch: --sparse-indexer-topk-backend deep_select}
        - {model: qwen3.8-flash-next, launch: -tp 4 --sparse-indexer-topk-backend flashinfer_gvr2}
        - {model: qwen3.8-flash-next, engine_version: "0.34.0", launch: -tp 4 --sparse-indexer-topk-backend torch}
    evidence: ["vllm 0.36.0 vllm/model_executor/layers/indexer_topk.py:279", "vllm 0.36.0 vllm/models/qwen4_exp/nvidia/qsa_indexer.py:129"]
