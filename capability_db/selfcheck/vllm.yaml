# Which adapter calls which of vLLM's kernels. For each role the first entry that holds is used.
# A function is looked for in each of its places in turn. docs/database.md explains the fields.
kernel_adapters:
  - &flashmla-prefill
    name: vllm-flashmla-prefill-unpadded
    roles: [attention-prefill]
    when: {engine: [vllm], arch: [sm90], family: [deepseek-v4.1], release: {since: "0.33.0"}}
    adapter: mla_cuda:FlashMlaSparse
    functions:
      kernel: [vllm.v1.attention.ops.flashmla:flash_mla_sparse_fwd]
      supported: &flashmla-supported [vllm.v1.attention.ops.flashmla:is_flashmla_sparse_supported]
    cache: plain
    gathered: true
    dtype: bf16
    head_multiple: 8
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v41/nvidia/flashmla.py}]
  - <<: *flashmla-prefill
    name: vllm-flashmla-prefill
    when: {engine: [vllm], runs.sparse_mla_kernel: [flashmla], runs.kv_cache_dtype: [fp8, nvfp4]}
    head_multiple: 64
  - <<: *flashmla-prefill
    name: vllm-flashmla-bf16
    roles: [attention-prefill, attention-decode]
    when: {engine: [vllm], runs.sparse_mla_kernel: [flashmla], runs.kv_cache_dtype: [bf16]}
    gathered: false
    head_multiple: 64
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/flashmla_sparse.py}]

  # V4.1 and V4 share their kernels, but each has its own cache writer.
  - &flashmla-v41
    name: vllm-flashmla-decode-v41
    roles: [attention-decode]
    when: {engine: [vllm], arch: [sm90], family: [deepseek-v4.1], runs.sparse_mla_kernel: [flashmla]}
    adapter: mla_cuda:FlashMlaDecode
    functions: &flashmla-decode
      kernel: [vllm.v1.attention.ops.flashmla:flash_mla_with_kvcache]
      supported: *flashmla-supported
      schedule: [vllm.v1.attention.ops.flashmla:get_mla_metadata]
      writer: &v41-writer [vllm.models.deepseek_v41.common.ops.cache_utils:quantize_and_insert_k_cache]
    cache: vllm_v4
    head_multiple: 64
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v41/nvidia/flashmla.py}]
  - <<: *flashmla-v41
    name: vllm-flashmla-decode-v4
    when: {engine: [vllm], family: [deepseek-v4], runs.sparse_mla_kernel: [flashmla]}
    functions:
      <<: *flashmla-decode
      writer: &v4-writer [vllm.models.deepseek_v4.common.ops.cache_utils:quantize_and_insert_k_cache]
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v4/nvidia/flashmla.py}]
  - name: vllm-flashmla-decode-v32
    roles: [attention-decode]
    when:
      {engine: [vllm], family: [dsa, hy4, mistral-large-4], runs.sparse_mla_kernel: [flashmla], runs.kv_cache_dtype: [fp8]}
    adapter: mla_cuda:FlashMlaDecode
    functions: {<<: *flashmla-decode, writer: [vllm._custom_ops:concat_and_cache_mla]}
    cache: vllm_v32
    head_multiple: 64
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/flashmla_sparse.py}]
  - name: vllm-hopper-cute
    roles: [attention-decode]
    when: {engine: [vllm], runs.sparse_mla_kernel: [hopper-cute]}
    adapter: mla_cuda:HopperCute
    functions:
      kernel: [vllm.models.deepseek_v41.nvidia.specialized_decode.ampere.sparse_mla:sparse_mla]
      writer: *v41-writer
    cache: vllm_v4
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v41/nvidia/specialized_decode/hopper/attention.py}]
  - name: vllm-flash-attn-3
    roles: [attention-prefill, attention-decode]
    when: {engine: [vllm], arch: [sm90], runs.sparse_mla_kernel: [flash-attn]}
    adapter: mla_cuda:FlashAttention
    functions: {kernel: [vllm.vllm_flash_attn.flash_attn_interface:flash_attn_varlen_func]}
    cache: plain
    options: {fa_version: 3}
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/flashattn_mla_sparse.py}]
  - name: vllm-flashinfer-hopper
    roles: [attention-prefill, attention-decode]
    when: {engine: [vllm], arch: [sm90], family: [dsa, glm-5.3-flash], runs.sparse_mla_kernel: [flashinfer]}
    adapter: mla_cuda:FlashInfer
    functions:
      kernel: [flashinfer.mla:BatchMLAPagedAttentionWrapper.run]
      schedule: [flashinfer.mla:BatchMLAPagedAttentionWrapper.plan]
      instance: [flashinfer.mla:BatchMLAPagedAttentionWrapper]
    cache: plain
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/flashinfer_mla_sparse_sm90.py}]
  - &mega
    name: vllm-flashmla-mega-decode
    roles: [attention-decode]
    # Earlier builds take their positions in another type.
    when: {engine: [vllm], runs.sparse_mla_kernel: [flashmla-mega], release: {since: "0.34.0"}}
    adapter: mla_blackwell:MegaDecode
    functions: &mega-functions
      kernel: [vllm.models.deepseek_v41.nvidia.flash_mla_mega_attn:torch.ops._flashmla_C.fused_norm_rope_attn_rope_cast_decode]
      supported: [vllm.models.deepseek_v41.nvidia.flash_mla_mega_attn:is_flashmla_mega_attn_supported]
      output: [vllm.models.deepseek_v41.nvidia.flash_mla_mega_attn:alloc_mega_attn_output]
      writer: &blackwell-writer [vllm.models.deepseek_v41.common.ops.fused_compress_quant_cache:rope_quant_insert]
    cache: vllm_v41
    head_multiple: 64
    tolerance: 0.05  # its output is FP8
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v41/nvidia/flash_mla_mega_attn.py}]
  - <<: *mega
    name: vllm-flashmla-mega-prefill
    roles: [attention-prefill]
    adapter: mla_blackwell:MegaPrefill
    functions:
      <<: *mega-functions
      kernel: [vllm.models.deepseek_v41.nvidia.flash_mla_mega_attn:torch.ops._flashmla_C.fused_norm_rope_attn_rope_cast_fwd]
    cache: plain
    gathered: true
    dtype: bf16
  - <<: *flashmla-v41
    name: vllm-flashmla-decode-v41-blackwell
    when:
      {engine: [vllm], arch: &blackwell [sm100, sm103], family: [deepseek-v4.1], runs.sparse_mla_kernel: [flashmla], runs.kv_cache_dtype: [fp8]}
    functions: {<<: *flashmla-decode, writer: *blackwell-writer}
    cache: vllm_v41
  - name: vllm-flash-attn-4
    roles: [attention-decode]
    when: &fa4 {engine: [vllm], arch: *blackwell, family: [dsa], runs.sparse_mla_kernel: [flash-attn], release: {since: "0.33.0"}}
    adapter: mla_blackwell:FlashAttention4
    functions: {kernel: [vllm.vllm_flash_attn.flash_attn_interface:flash_attn_varlen_func]}
    cache: plain
    options: {fa_version: 4}
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/flashattn_mla_sparse.py}]
  - &trtllm
    name: flashinfer-trtllm
    roles: [attention-prefill, attention-decode]
    when: {arch: *blackwell, family: [dsa], runs.sparse_mla_kernel: [flashinfer, trtllm]}
    adapter: mla_blackwell:TrtLlm
    functions: {kernel: [flashinfer.decode:trtllm_batch_decode_with_kv_cache_mla]}
    cache: plain
    tolerance: 0.01
    fp8_tolerance: 0.08
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/flashinfer_mla_sparse.py}]
  - <<: *trtllm
    name: vllm-flash-attn-4-prefill  # that backend leaves prefill to this kernel
    roles: [attention-prefill]
    when: *fa4
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/flashattn_mla_sparse.py}]

  - &gluon-v41
    name: vllm-gluon-v41
    roles: [attention-prefill, attention-decode]
    when: {engine: [vllm], family: [deepseek-v4.1], runs.sparse_mla_kernel: [gluon]}
    adapter: mla_rocm:GluonV4
    functions:
      kernel: &gluon [vllm._aiter_ops:rocm_aiter_ops.triton_sparse_mla_fwd]
      writer: *v41-writer
    cache: vllm_v4
    tolerance: 0.02
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v41/amd/rocm.py}]
  - <<: *gluon-v41
    name: vllm-gluon-v4
    when: {engine: [vllm], family: [deepseek-v4], runs.sparse_mla_kernel: [gluon]}
    functions: {kernel: *gluon, writer: *v4-writer}
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v4/amd/rocm.py}]
  - &aiter
    name: vllm-gluon
    roles: [attention-prefill, attention-decode]
    when: {engine: [vllm], runs.sparse_mla_kernel: [gluon]}
    adapter: mla_rocm:Aiter
    functions: {kernel: *gluon}
    cache: plain
    tolerance: 0.02
    fp8_tolerance: 0.08
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py}]
  - &rocm-prefill
    name: vllm-rocm-triton-prefill
    roles: [attention-prefill]
    when: {engine: [vllm], family: [deepseek-v4.1, deepseek-v4], runs.sparse_mla_kernel: [triton]}
    adapter: mla_rocm:RocmPrefill
    functions: {kernel: [vllm.v1.attention.ops.rocm_aiter_mla_sparse:rocm_sparse_attn_prefill]}
    cache: plain
    gathered: true
    dtype: bf16
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/ops/rocm_aiter_mla_sparse.py}]
  - <<: *rocm-prefill
    name: vllm-rocm-triton-long-prefill
    when:
      engine: [vllm]
      arch: [gfx942]
      family: &plain-mla [dsa, mistral-large-4]
      runs.kv_cache_dtype: [bf16]
      release: {since: "0.35.0"}
    gathered: false
    head_multiple: 16
    evidence: &rocm-backend [{source: vllm 0.36.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py}]
  - name: vllm-rocm-triton-split-decode
    roles: [attention-decode]
    when:
      <<: &no-rope {engine: [vllm], vendor: [amd], family: [glm-5.3-flash], runs.kv_cache_dtype: [bf16]}
      release: {since: "0.32.0"}
    adapter: mla_rocm:RocmSplitDecode
    functions:
      kernel: [vllm.v1.attention.ops.rocm_aiter_mla_sparse:rocm_sparse_attn_decode_bf16]
      splits: [vllm.v1.attention.ops.rocm_aiter_mla_sparse:rocm_sparse_decode_bf16_num_splits]
      unsplit: [vllm.v1.attention.ops.rocm_aiter_mla_sparse:rocm_sparse_attn_prefill]
    cache: plain
    head_multiple: 16
    tolerance: 0.01
    evidence: *rocm-backend
  - <<: *rocm-prefill
    name: vllm-rocm-triton-no-rope
    roles: [attention-prefill, attention-decode]
    when: *no-rope
    gathered: false
  - &rocm-decode
    name: vllm-rocm-triton-decode-v41
    roles: [attention-decode]
    when: {engine: [vllm], family: [deepseek-v4.1], runs.sparse_mla_kernel: [triton]}
    adapter: mla_rocm:RocmDecode
    functions:
      kernel: &rocm-decode-kernel [vllm.v1.attention.ops.rocm_aiter_mla_sparse:rocm_sparse_attn_decode]
      writer: *v41-writer
    cache: vllm_v4
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/ops/rocm_aiter_mla_sparse.py}]
  - <<: *rocm-decode
    name: vllm-rocm-triton-decode-v4
    when: {engine: [vllm], family: [deepseek-v4], runs.sparse_mla_kernel: [triton]}
    functions: {kernel: *rocm-decode-kernel, writer: *v4-writer}
  - <<: *aiter
    name: vllm-aiter-mla
    when: {engine: [vllm], family: *plain-mla, runs.sparse_mla_kernel: [aiter]}
    functions:
      kernel: [vllm._aiter_ops:rocm_aiter_ops.mla_decode_fwd]
      sizes: [aiter:get_mla_metadata_info_v1]
      schedule: [aiter:get_mla_metadata_v1]
    head_multiple: 16

  - name: vllm-minimax-decode
    roles: [attention-decode]
    when: &minimax
      {engine: [vllm], family: [minimax-m3], runs.sparse_mla_kernel: [triton], runs.kv_cache_dtype: [bf16, fp8]}
    adapter: minimax:VllmDecode
    functions: {kernel: [vllm.models.minimax_m3.common.ops.sparse_attn:minimax_m3_sparse_attn_decode]}
    cache: plain
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/models/minimax_m3/common/sparse_attention.py}]
  - &minimax-prefill
    name: vllm-minimax-prefill-rocm
    roles: [attention-prefill]
    when: {<<: *minimax, vendor: [amd]}
    adapter: minimax:VllmPrefill
    functions:
      kernel: [vllm.models.minimax_m3.amd.ops.sparse_attn:minimax_m3_sparse_attn]
      workspace: [vllm.triton_utils.allocation:set_triton_allocator]  # for its descriptors, when run on Hopper
    cache: plain
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/models/minimax_m3/common/sparse_attention.py}]
  - <<: *minimax-prefill
    name: vllm-minimax-prefill-hopper
    when: {<<: *minimax, arch: [sm90], release: {since: "0.34.0"}}
    functions: {kernel: [vllm.models.minimax_m3.nvidia.ops.sparse_prefill:minimax_m3_sparse_attn]}
  - <<: *minimax-prefill
    name: vllm-minimax-prefill
    when: *minimax
    functions: {kernel: [vllm.models.minimax_m3.common.ops.sparse_attn:minimax_m3_sparse_attn]}
  - &minimax-aiter
    name: vllm-minimax-aiter-decode
    roles: [attention-decode]
    when: {<<: *minimax, runs.sparse_mla_kernel: [aiter]}
    adapter: minimax:VllmAiter
    functions:
      kernel: [vllm.models.minimax_m3.amd.ops.sparse_pa:minimax_m3_sparse_attn_decode_aiter]
      writer: &shuffled-writer [aiter:reshape_and_cache]
    cache: vllm_shuffled
    tolerance: 0.02
    fp8_tolerance: 0.08
    evidence: [{source: vllm 0.35.0 vllm/models/minimax_m3/amd/model.py}]
  - <<: *minimax-aiter
    name: vllm-minimax-aiter-prefill
    roles: [attention-prefill]
    functions:
      kernel: [vllm.models.minimax_m3.amd.ops.sparse_pa:minimax_m3_sparse_attn_prefill_aiter]
      writer: *shuffled-writer
  - &minimax-selection
    name: vllm-minimax-selection-rocm
    roles: [block-selection]
    when: {engine: [vllm], family: [minimax-m3], vendor: [amd], runs.indexer_dtype: [bf16]}
    adapter: minimax:VllmSelection
    functions: {kernel: [vllm.models.minimax_m3.amd.ops.index_topk:minimax_m3_index_decode]}
    cache: plain
    tolerance: 0.02
    evidence: [{source: vllm 0.35.0 vllm/models/minimax_m3/common/indexer.py}]
  - <<: *minimax-selection
    name: vllm-minimax-selection-gfx942-fp8
    when: {engine: [vllm], family: [minimax-m3], arch: [gfx942], runs.indexer_dtype: [fp8], release: {since: "0.34.0"}}
  - name: vllm-minimax-aiter-selection
    roles: [block-selection]
    when: {engine: [vllm], family: [minimax-m3], arch: [gfx950], runs.sparse_mla_kernel: [aiter], runs.indexer_dtype: [fp8]}
    adapter: minimax:VllmAiterSelection
    functions:
      kernel: [aiter.ops.msa_attention:pa_sparse_block_topk]
      scorer: [aiter.ops.msa_attention:pa_sparse_block_score_decode]
    cache: plain
    tolerance: 0.02
    evidence: [{source: vllm 0.35.0 vllm/models/minimax_m3/amd/indexer_msa.py}]
  - <<: *minimax-selection
    name: vllm-minimax-selection
    when: {engine: [vllm], family: [minimax-m3], arch: [sm90], runs.indexer_dtype: [bf16, fp8]}
    functions: {kernel: [vllm.models.minimax_m3.common.ops.index_topk:minimax_m3_index_decode]}

  - name: vllm-deepgemm-prefill
    roles: [indexer-prefill]
    when: &hopper-fp8 {engine: [vllm], arch: [sm90], runs.indexer_dtype: [fp8]}
    adapter: indexers:Gathered
    functions:
      kernel: [vllm.utils.deep_gemm:fp8_fp4_mqa_logits]
      supported: &deepgemm-supported [vllm.utils.import_utils:has_deep_gemm]
    cache: gathered_index
    gathered: true
    tolerance: 0.002
    evidence: [{source: vllm 0.35.0 vllm/model_executor/layers/sparse_attn_indexer.py}]
  - &deepgemm-decode
    name: vllm-deepgemm-decode-v41
    roles: [indexer-decode]
    when: {<<: *hopper-fp8, family: [deepseek-v4.1]}
    adapter: indexers:Paged
    functions:
      <<: &deepgemm-paged
        kernel: [vllm.utils.deep_gemm:fp8_fp4_paged_mqa_logits]
        supported: *deepgemm-supported
        schedule: [vllm.utils.deep_gemm:get_paged_mqa_logits_metadata]
      writer: &fused-writer [vllm.models.deepseek_v41.common.ops.indexer_k_store:indexer_k_norm_rope_store]
    cache: vllm_fused_index
    tolerance: 0.002
    evidence: [{source: vllm 0.35.0 vllm/model_executor/layers/sparse_attn_indexer.py}]
  - <<: *deepgemm-decode
    name: vllm-deepgemm-decode-v4  # its writer is part of the compressor, and V3.2's is not known to take a stride
    when: {<<: *hopper-fp8, family: [deepseek-v4]}
    functions: *deepgemm-paged
    cache: flat_index
  - <<: *deepgemm-decode
    name: vllm-deepgemm-decode
    when: *hopper-fp8
    functions: {<<: *deepgemm-paged, writer: [vllm._custom_ops:indexer_k_quant_and_cache]}
    cache: vllm_index
  - name: vllm-hopper-candidates
    roles: [indexer-candidates]
    when: {<<: *hopper-fp8, runs.sparse_mla_kernel: [hopper-cute]}
    adapter: indexers:HopperCandidates
    functions:
      kernel: [vllm.models.deepseek_v41.nvidia.specialized_decode.ampere.mqa_logits:candidate_mqa_logits]
      writer: *fused-writer
    cache: vllm_fused_index
    candidates: &v41-candidates [2048, 8]
    tolerance: 0.002
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v41/nvidia/specialized_decode/hopper/indexer.py}]
  - &deepgemm-blackwell
    name: vllm-deepgemm-decode-blackwell
    roles: [indexer-decode]
    # Earlier builds take other scales or weights. V4.1's writer fills the cache for every model: they share a layout.
    when: {engine: [vllm], arch: *blackwell, runs.indexer_dtype: [fp8, mxfp4], release: {since: "0.34.0"}}
    adapter: indexers_blackwell:VllmDecode
    functions: &deepgemm-blackwell-functions
      <<: *deepgemm-paged
      writer: *fused-writer
      scales: [vllm.utils.deep_gemm:mqa_logits_mx_inputs]
      quantizer: [vllm.models.deepseek_v4.common.ops.fused_indexer_q:fused_indexer_q_rope_quant]
    cache: vllm_fused_index
    tolerance: 0.002
    evidence: [{source: vllm 0.35.0 vllm/model_executor/layers/sparse_attn_indexer.py}]
  - <<: *deepgemm-blackwell
    name: vllm-deepgemm-prefill-blackwell
    roles: [indexer-prefill]
    adapter: indexers_blackwell:VllmPrefill
    functions: {<<: *deepgemm-blackwell-functions, kernel: [vllm.utils.deep_gemm:fp8_fp4_mqa_logits]}
    cache: vllm_gathered_index
    gathered: true
  - name: vllm-rocm-fp8-prefill
    roles: [indexer-prefill]
    when: &rocm-fp8 {engine: [vllm], vendor: [amd], runs.indexer_dtype: [fp8]}
    adapter: indexers:Gathered
    functions: {kernel: [vllm.v1.attention.ops.rocm_aiter_mla_sparse:rocm_fp8_mqa_logits]}
    cache: gathered_index
    gathered: true
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/ops/rocm_aiter_mla_sparse.py}]
  - &rocm-fp8-decode
    name: vllm-rocm-fp8-decode-v4
    roles: [indexer-decode]
    when: {<<: *rocm-fp8, family: [deepseek-v4], release: {since: "0.31.0"}}
    adapter: indexers:VllmTriton
    functions:
      kernel: [vllm.v1.attention.ops.rocm_aiter_mla_sparse:rocm_fp8_paged_mqa_logits_triton]
      workspace: &workspace [vllm.v1.worker.workspace:init_workspace_manager]
    cache: flat_index
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/ops/rocm_aiter_mla_sparse.py}]
  - <<: *rocm-fp8-decode
    name: vllm-rocm-fp8-decode
    when: *rocm-fp8
    adapter: indexers:Paged
    functions:
      kernel: [vllm.v1.attention.ops.rocm_aiter_mla_sparse:rocm_fp8_paged_mqa_logits]
      writer: [vllm.v1.attention.ops.rocm_aiter_mla_sparse:indexer_k_quant_and_cache_triton]
      workspace: *workspace
    cache: vllm_index
  - &mxfp4
    name: vllm-rocm-mxfp4
    roles: [indexer-decode]
    when: {engine: [vllm], vendor: [amd], runs.indexer_dtype: [mxfp4]}
    adapter: indexers:VllmMxfp4
    functions: &mxfp4-functions
      kernel: [aiter.ops.triton.attention.pa_mqa_logits_mxfp4:paged_mxfp4_mqa_logits]
      writer:
        - vllm.v1.attention.ops.rocm_paged_mxfp4_indexer:rocm_mxfp4_indexer_k_store
        - vllm.models.deepseek_v41.amd.rocm:rocm_mxfp4_indexer_k_store
      quantizer:
        - vllm.v1.attention.ops.rocm_paged_mxfp4_indexer:rocm_mxfp4_indexer_q_quant
        - vllm.models.deepseek_v41.amd.rocm:rocm_mxfp4_indexer_q_quant
      schedule: [vllm.v1.attention.ops.rocm_paged_mxfp4_indexer:build_rocm_mxfp4_decode_schedule]
    cache: vllm_fused_index
    tolerance: 0.01
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/ops/rocm_paged_mxfp4_indexer.py}]
  - <<: *mxfp4
    name: vllm-rocm-mxfp4-prefill
    roles: [indexer-prefill]
    adapter: indexers:VllmMxfp4Prefill
  - <<: *mxfp4
    name: vllm-rocm-mxfp4-candidates
    roles: [indexer-candidates]
    functions:
      <<: *mxfp4-functions
      gather: [aiter.ops.triton.attention.pa_mqa_logits_mxfp4:build_candidate_gather]
    candidates: *v41-candidates

  - name: vllm-top-k
    roles: [top-k]
    when: {engine: [vllm], vendor: [nvidia]}
    adapter: indexers:VllmTopK
    functions:
      kernel: [vllm.model_executor.layers.indexer_topk:SparseIndexerTopk.forward]
      instance: [vllm.model_executor.layers.indexer_topk:get_indexer_topk]
      workspace: *workspace
    tolerance: 0.002
    evidence: [{source: vllm 0.35.0 vllm/model_executor/layers/indexer_topk.py}]
  - name: vllm-top-k-mxfp4
    roles: [top-k]
    when: {engine: [vllm], vendor: [amd], runs.indexer_dtype: [mxfp4], release: {since: "0.32.0"}}
    adapter: top_k_rocm:VllmMxfp4
    functions: {kernel: [vllm.v1.attention.ops.rocm_paged_mxfp4_indexer:_topk]}
    more_rows: [128]  # from here on it is AITER's kernel
    tolerance: 0.002
    evidence: [{source: vllm 0.36.0 vllm/v1/attention/ops/rocm_paged_mxfp4_indexer.py}]
  - name: vllm-top-k-aiter
    roles: [top-k]
    when: {engine: [vllm], vendor: [amd], family: [dsa, hy4, mistral-large-4], release: {since: "0.32.0"}}
    adapter: top_k_rocm:VllmAiterOrPerRow
    functions:
      kernel: [vllm._aiter_ops:rocm_aiter_ops.indexer_top_k_decode]
      gate: [vllm._aiter_ops:rocm_aiter_ops.is_indexer_top_k_supported]
      native: [vllm._custom_ops:top_k_per_row_decode]
    tolerance: 0.002
    evidence: [{source: vllm 0.36.0 vllm/v1/attention/ops/rocm_aiter_mla_sparse.py}]
  - name: vllm-top-k-per-row
    roles: [top-k]
    when: {engine: [vllm], vendor: [amd]}
    adapter: indexers:VllmPerRowTopK
    functions: {kernel: [vllm._custom_ops:top_k_per_row_decode]}
    tolerance: 0.002
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/ops/rocm_aiter_mla_sparse.py}]

kernel_pages:
  # Half of V4.1's layers pool two tokens into a row, so their pages hold half as many.
  - when: {engine: [vllm], family: [deepseek-v4.1], runs.indexer_dtype: [mxfp4], runs.block_size: {min: 128}}
    attention: [128, 64]
    indexer: [128, 64]
    window: 32
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_paged_mxfp4_indexer.py}]
  - when: {engine: [vllm], family: [deepseek-v4.1], arch: *blackwell}
    attention: [128, 64]
    indexer: [128, 64]
    window: 32
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v41/sparse_mla.py}]
  - when: {engine: [vllm], family: [deepseek-v4.1]}
    attention: [64, 32]
    indexer: [64, 32]
    window: 32
    evidence:
      - {source: vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py, summary: Larger blocks are split to 64.}
      - {source: vllm 0.35.0 vllm/models/deepseek_v41/attention.py}
  - when: {engine: [vllm], family: [deepseek-v4]}
    attention: [64]
    indexer: [64]
    window: 64
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py, summary: 256 tokens pooled by 4.}]
  - when: {engine: [vllm], family: [dsa], vendor: [nvidia]}
    attention: [64]
    indexer: [64]
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py}]
  - when: {family: [glm-5.3-flash]}
    attention: [64]
    indexer: [64]
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py}]

mono_preconditions:
  - when: {engine: [vllm], vendor: [amd], family: [deepseek-v4.1]}
    imports: [flydsl, aiter, vllm.models.deepseek_v41.amd.mono.runner]
    compute_units: 256
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py}]
  - when: {engine: [vllm], vendor: [amd]}
    imports: [flydsl, aiter]
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v4/amd/mono_decode.py}]
