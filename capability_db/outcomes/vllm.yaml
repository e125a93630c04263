# The last row of a table is limited to the kinds of attention that it was written for. For another kind the
# fact stays null until that family has rows of its own.
outcomes:
  - fact: runs.kv_cache_dtype
    when: {engine: [vllm]}
    cases:
      - when: {family: [deepseek-v4.1], arch: [sm100, sm103], release: {since: "0.31.0"}, attention_backend: [null], kv_cache_dtype: [auto]}
        value: nvfp4
      - {when: {kv_cache_dtype: [nvfp4, nvfp4_ds_mla, nvfp4_swa_fp8]}, value: nvfp4}
      - {when: {kv_cache_dtype: [fp8, fp8_e4m3, fp8_e5m2, fp8_ds_mla]}, value: fp8}
      - {when: {attention: [compressed], kv_cache_dtype: [auto]}, value: fp8}
      - when: {family: [dsa], model: {not: [deepseek-v3.2]}, arch: [sm100, sm103], release: {since: "0.32.0"}, kv_cache_dtype: [auto]}
        value: fp8
      - {when: {family: [glm-5.3-flash], arch: [sm100, sm103], release: {since: "0.33.0"}, kv_cache_dtype: [auto]}, value: fp8}
      - {value: bf16}
    evidence: [vllm 0.35.0 vllm/models/deepseek_v41/attention.py, "vllm 0.35.0 vllm/model_executor/models/config.py:200-225"]

  - fact: runs.sparse_mla_kernel
    when: {engine: [vllm], family: [minimax-m3]}
    cases:
      - {when: {runs.aiter: [true], shuffled_kv: [true]}, value: aiter}
      - {when: {arch: [sm100, sm103]}, value: msa}
      - {value: triton}
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/common/sparse_attention.py:132"]

  - fact: runs.sparse_mla_kernel
    when: {engine: [vllm], vendor: [amd], attention: [mla, compressed]}
    cases:
      - when: {runs.amd_kernels: [true], amd_routes_off: [false], kv_cache_dtype: [fp8_e4m3], gluon: [true], runs.aiter: [true], runs.kv_connector: [false]}
        value: amd-kernels
      - when: {arch: [gfx950], gluon: [true], runs.aiter: [true], attention: [compressed], runs.kv_connector: [false]}
        value: gluon
      - {when: {attention: [compressed]}, value: triton}
      - when:
          arch: [gfx950]
          gluon: [true]
          runs.aiter: [true]
          dtype: [auto, bfloat16]
          kv_cache_dtype: [auto, bfloat16, fp8, fp8_e4m3]
          runs.context_parallel: [false]
        value: gluon
      - {value: aiter}
    evidence:
      - "vllm 0.35.0 vllm/models/deepseek_v41/amd/rocm.py:117"
      - "vllm 0.36.0 vllm/models/deepseek_v41/amd/akr_mla.py:169"
      - "vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py:1168"

  - fact: runs.sparse_mla_kernel
    when: {engine: [vllm], vendor: [nvidia], attention: [mla, compressed]}
    cases:
      - when:
          attention_backend: [FLASHINFER_MLA_SPARSE, FLASHINFER_MLA_SPARSE_SM90, FLASHINFER_MLA_SPARSE_DSV4, FLASHINFER_MLA_SPARSE_DSV41]
        value: flashinfer
      - {when: {attention_backend: [FLASHMLA_SPARSE, FLASHMLA_SPARSE_DSV4, FLASHMLA_SPARSE_DSV41]}, value: flashmla}
      - when: {family: [deepseek-v4.1], arch: [sm90], release: {since: "0.35.0"}, attention_backend: [null], prefill_context_parallel: [1]}
        value: hopper-cute
      - {when: {family: [deepseek-v4.1], arch: [sm100, sm103], release: {since: "0.31.0"}, lora: [false]}, value: flashmla-mega}
      - {when: {attention: [compressed]}, value: flashmla}
      - {when: {attention_backend: [FLASH_ATTN_MLA_SPARSE, FLASH_ATTN_MLA_SPARSE_FA4]}, value: flash-attn}
      - {when: {kv_cache_dtype: [fp8_ds_mla]}, value: flashmla}
      - {when: {arch: [sm90], family: [glm-5.3-flash], missing.flashinfer: [false]}, value: flashinfer}
      - {when: {arch: [sm90], runs.kv_cache_dtype: [bf16]}, value: flash-attn}
      - {when: {arch: [sm90]}, value: flashmla}
      - {when: {runs.kv_cache_dtype: [fp8]}, value: flashinfer}
      - {when: {heads_per_rank: {max: 16}, family: [dsa], release: {since: "0.33.0"}}, value: flash-attn}
      - {when: {heads_per_rank: {max: 16}}, value: flashinfer}
      - {when: {family: [glm-5.3-flash]}, value: flashinfer}
      - {value: flashmla}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/nvidia/model.py:260", "vllm 0.35.0 vllm/platforms/cuda.py:99-143"]

  - fact: runs.backend_fixed
    when: {engine: [vllm]}
    cases:
      - {when: {vendor: [amd], family: [dsa], release: {since: "0.31.0"}}, value: true}
      - {when: {vendor: [amd], family: [deepseek-v4]}, value: true}
      - {value: false}
    evidence: ["vllm 0.31.0 vllm/models/deepseek_v32/amd/rocm.py:45", vllm 0.35.0 vllm/models/deepseek_v4/amd/rocm.py]

  - fact: runs.sparse_logits
    when: {engine: [vllm], family: [deepseek-v4.1]}
    cases:
      - {when: {given.sparse_logits: [true], sparse_logits: [true, false]}, same_as: sparse_logits}
      - {when: {runs.context_parallel: [true]}, value: false}
      - {when: {arch: [sm90], release: {since: "0.35.0"}}, value: true}
      - {when: {arch: [sm100, sm103], release: {since: "0.34.0"}}, value: true}
      - {value: false}
    evidence: ["vllm 0.35.0 vllm/model_executor/models/config.py:835"]

  - fact: runs.indexer_dtype
    when: {engine: [vllm]}
    cases:
      - {when: {indexer_dtype: [fp8_e4m3]}, value: fp8}
      - {when: {indexer_dtype: {not: [auto]}}, same_as: indexer_dtype}
      - {when: {family: [minimax-m3]}, value: bf16}
      - when:
          family: [deepseek-v4]
          arch: [gfx950]
          release: {since: "0.33.0"}
          runs.aiter: [true]
          runs.context_parallel: [false]
          sparse_logits: [null, false]
        value: mxfp4
      - {when: {attention: [mla, compressed]}, value: fp8}
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py:66", "vllm 0.35.0 vllm/platforms/rocm.py:399"]

  # A GLM-5.3-Flash layer's state is 64 heads of 128 x 128 floats, and 3 + drafts bf16 convolution columns.
  - fact: runs.block_size
    when: {engine: [vllm], family: [glm-5.3-flash]}
    cases:
      - when: {runs.kv_cache_dtype: [bf16]}
        computed: hybrid_block
        using: {state_bytes: 4341760, bytes_per_draft: 49152, token_bytes: 1024, multiple: 128}
      - computed: hybrid_block
        using: {state_bytes: 4341760, bytes_per_draft: 49152, token_bytes: 512, multiple: 128}
    evidence: ["vllm 0.35.0 vllm/platforms/interface.py:826"]

  - fact: runs.block_size
    when: {engine: [vllm]}
    cases:
      - {when: {block_size: {not: [null]}}, same_as: block_size}
      - {when: {family: [deepseek-v4]}, value: 256}
      - {when: {family: [deepseek-v4.1], arch: [sm100, sm103]}, value: 128}
      - {when: {family: [minimax-m3], release: {since: "0.31.0"}}, value: 128}
      - {when: {family: [minimax-m3]}, value: 16}
      - {when: {family: [dsa], vendor: [amd], release: {until: "0.34.0"}}, value: 16}
      - {when: {attention: [mla, compressed]}, value: 64}
    evidence: ["vllm 0.35.0 vllm/platforms/interface.py:817", "vllm 0.35.0 vllm/config/cache.py:185"]

  - fact: runs.topk_frequency
    when: {engine: [vllm]}
    cases:
      - when: {family: [minimax-m3], vendor: [amd], text_index_cache: [true], text_topk_frequency: {min: 1}}
        same_as: text_topk_frequency
      - {when: {model: [deepseek-v3.2], topk_frequency: {min: 1}}, same_as: topk_frequency}
      - {when: {family: [dsa], release: {until: "0.34.0"}, topk_frequency: {min: 1}}, same_as: topk_frequency}
      - {same_as: own_topk_frequency}
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/amd/model.py:206", "vllm 0.35.0 vllm/model_executor/models/utils.py:1051"]

  - fact: mono.kernel_rows
    when: {engine: [vllm]}
    cases:
      - {when: {family: [deepseek-v4.1], arch: [gfx950], release: {since: "0.32.0"}, tp: [2, 4]}, value: 48}
      - {when: {family: [deepseek-v4.1], arch: [gfx950], release: {since: "0.34.0"}, tp: [8]}, value: 48}
      - {when: {family: [deepseek-v4.1], arch: [gfx942], release: {since: "0.33.0"}, tp: [4]}, value: 42}
      - {when: {family: [deepseek-v4.1], arch: [gfx942], release: {since: "0.35.0"}, tp: [8]}, value: 42}
      - {when: {model: [deepseek-v4-pro], arch: [gfx950], release: {since: "0.33.0"}, tp: [8]}, value: 64}
      - {when: {family: [minimax-m3], arch: [gfx950], release: {since: "0.33.0"}, tp: [4]}, value: 16}
    evidence:
      - "vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:59"
      - "vllm 0.35.0 vllm/models/deepseek_v4/amd/mono/dims.py:26"
      - "vllm 0.35.0 vllm/models/minimax_m3/amd/mono/config.py:50"
