# Which adapter calls which of SGLang's kernels. Read as vllm.yaml is.
kernel_adapters:
  - &flashmla-prefill
    name: sglang-flashmla-prefill-v4
    roles: [attention-prefill]
    when: {engine: [sglang], vendor: [nvidia], family: &v4 [deepseek-v4.1, deepseek-v4]}
    adapter: mla_cuda:FlashMlaSparse
    functions:
      kernel:
        - sglang.kernels.ops.attention.flash_mla_interface:flash_mla_sparse_fwd
        - sgl_kernel.flash_mla:flash_mla_sparse_fwd
    cache: plain
    gathered: true
    dtype: bf16
    head_multiple: 64
    tolerance: 0.01
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/deepseek_v4_backend.py}]
  - <<: *flashmla-prefill
    name: sglang-flashmla-prefill
    when: &bf16
      engine: [sglang]
      vendor: [nvidia]
      family: &mla [dsa, glm-5.3-flash, hy4, mistral-large-4]
      runs.sparse_mla_kernel: [flash-attn, flashmla]
      runs.kv_cache_dtype: [bf16]
    gathered: false
    evidence: &dsa-backend [{source: sglang 1.0.1 sglang/srt/layers/attention/dsa_backend.py}]
  - <<: *flashmla-prefill
    name: sglang-flashmla-decode-bf16
    roles: [attention-decode]
    when: {<<: *bf16, runs.sparse_mla_kernel: [flashmla]}
    gathered: false
    evidence: *dsa-backend
  - &flashmla-decode
    name: sglang-flashmla-decode-v4
    roles: [attention-decode]
    when: {engine: [sglang], family: *v4, runs.sparse_mla_kernel: [flashmla]}
    adapter: mla_cuda:FlashMlaDecode
    functions: &flashmla
      kernel:
        - sglang.kernels.ops.attention.flash_mla_interface:flash_mla_with_kvcache
        - sgl_kernel.flash_mla:flash_mla_with_kvcache
      schedule:
        - sglang.kernels.ops.attention.flash_mla_interface:get_mla_metadata
        - sgl_kernel.flash_mla:get_mla_metadata
      writer: &store [sglang.kernels.ops.attention.dsv4.attn:fused_store_cache]
    cache: sglang_v4
    head_multiple: 64
    tolerance: 0.01
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/deepseek_v4_backend.py}]
  - <<: *flashmla-decode
    name: sglang-flashmla-v32
    roles: [attention-prefill, attention-decode]
    when: {engine: [sglang], family: [dsa], runs.sparse_mla_kernel: [flashmla], runs.kv_cache_dtype: [fp8]}
    functions:
      <<: *flashmla
      writer:
        - sglang.kernels.ops.quantization.dsa_quant_k_cache:quantize_k_cache
        - sglang.kernels.ops.attention.dsa.quant_k_cache:quantize_k_cache
    cache: sglang_v32
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsa_backend.py}]
  - name: sglang-flash-attn-3
    roles: [attention-decode]
    when: {engine: [sglang], family: *mla, runs.sparse_mla_kernel: [flash-attn]}
    adapter: mla_cuda:FlashAttention
    functions: {kernel: [sglang.kernels.ops.attention.flash_attention:flash_attn_with_kvcache]}
    cache: plain
    tolerance: 0.01
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsa_backend.py}]

  - &unified
    name: sglang-unified-decode
    roles: [attention-decode]
    when: {engine: [sglang], vendor: [amd], family: [deepseek-v4], hip_kernel: [unified_kv_triton]}
    adapter: mla_rocm:SglangUnifiedDecode
    functions:
      kernel: [sglang.kernels.ops.attention.dsv4.unified_kv_kernels.paged_decode:sparse_attn_v4_paged_decode]
    cache: plain
    dtype: bf16  # whatever --kv-cache-dtype says
    tolerance: 0.01
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/deepseek_v4_backend_hip_radix.py}]
  - &unified-prefill
    <<: *unified
    name: sglang-unified-prefill  # Triton on gfx942, and AITER's OPUS on gfx950
    roles: [attention-prefill]
    adapter: mla_rocm:SglangTwoSources
    functions:
      kernel: [sglang.kernels.ops.attention.dsv4.unified_kv_kernels.paged_prefill:sparse_attn_v4_paged_prefill]
  - <<: *unified-prefill
    name: sglang-opus-prefill
    when: {engine: [sglang], arch: [gfx950], family: [deepseek-v4.1], opus_prefill: [true], release: {since: "0.5.22"}}
    functions: {kernel: [sglang.kernels.ops.attention.dsv4.opus_sparse_prefill_hip:opus_sparse_prefill]}
    gathered: true
  - &rocm-v4
    name: sglang-gluon-v4
    roles: [attention-prefill, attention-decode]
    when: {engine: [sglang], family: *v4, runs.sparse_mla_kernel: [gluon]}
    adapter: mla_rocm:SglangGluon
    functions:
      kernel: [sglang.srt.layers.attention.hip_flash_mla:aiter_sparse_decode_fwd]
      small: [sglang.kernels.ops.attention.dsv4.swapab_gluon_hip:swapab_attention]
      writer: *store
    cache: sglang_v4
    tolerance: 0.02
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/hip_flash_mla.py}]
  - <<: *rocm-v4
    name: sglang-tilelang-v4
    adapter: mla_cuda:FlashMlaDecode
    when: {engine: [sglang], family: *v4, runs.sparse_mla_kernel: [tilelang]}
    functions:
      kernel:
        - sglang.kernels.ops.attention.dsv4.tilelang_fp8_attention:dpsk_v4_fp8_attention_fwd
        - sglang.kernels.ops.attention.dsa.tilelang_kernel:dpsk_v4_fp8_attention_fwd
      writer: *store
    head_multiple: 64
  - <<: *rocm-v4
    name: sglang-triton-v4
    adapter: mla_cuda:FlashMlaDecode
    when: {engine: [sglang], family: *v4, runs.sparse_mla_kernel: [triton]}
    functions:
      kernel: [sglang.srt.layers.attention.hip_flash_mla:flash_mla_with_kvcache_entrypoint]
      writer: *store
    options: {backend: triton}
  - &rocm-dsa
    name: sglang-triton-prefill
    roles: [attention-prefill]
    when: &triton {engine: [sglang], family: &dsa [dsa, glm-5.3-flash, mistral-large-4], runs.sparse_mla_kernel: [triton]}
    adapter: mla_rocm:SglangSparse
    functions: {kernel: [sglang.kernels.ops.attention.dsa.triton_sparse_mla:triton_sparse_mla_fwd]}
    cache: plain
    tolerance: 0.01
    fp8_tolerance: 0.08
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsa_backend.py}]
  - <<: *rocm-dsa
    name: sglang-triton-decode
    roles: [attention-decode]
    functions:
      kernel: [sglang.kernels.ops.attention.dsa.triton_sparse_mla_decode:triton_sparse_mla_decode_splitk]
  - <<: *rocm-dsa
    name: sglang-tilelang
    roles: [attention-prefill, attention-decode]
    when: {<<: *triton, runs.sparse_mla_kernel: [tilelang]}
    functions: {kernel: [sglang.kernels.ops.attention.dsa.tilelang_kernel:tilelang_sparse_fwd]}

  - &minimax
    name: sglang-minimax-decode
    roles: [attention-decode]
    when: {engine: [sglang], family: [minimax-m3], runs.sparse_mla_kernel: [triton], runs.kv_cache_dtype: [bf16, fp8]}
    adapter: minimax:SglangDecode
    functions:
      kernel: [sglang.kernels.ops.attention.minimax_sparse.decode.topk_sparse:flash_decode_with_gqa_share_sparse]
    cache: keys_and_values
    tolerance: 0.01
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse_ops/minimax_sparse.py}]
  - <<: *minimax
    name: sglang-minimax-gluon-prefill
    roles: [attention-prefill]
    when:
      engine: [sglang]
      arch: [gfx950]
      family: [minimax-m3]
      runs.kv_cache_dtype: [bf16, fp8]
      tp: {min: 4}  # one KV head a rank
      release: {since: "0.5.21"}
    adapter: minimax_nvfp4:PlainPrefill
    functions:
      kernel:
        - sglang.kernels.ops.attention.minimax_sparse.prefill.gluon_prefill:gluon_sparse_prefill
        - sglang.srt.layers.attention.minimax_sparse_ops.gluon_prefill:gluon_sparse_prefill
      gate:
        - sglang.kernels.ops.attention.minimax_sparse.prefill.gluon_prefill:can_use_gluon_prefill
        - sglang.srt.layers.attention.minimax_sparse_ops.gluon_prefill:can_use_gluon_prefill
    tolerance: 0.02
    fp8_tolerance: 0.08
  - <<: *minimax
    name: sglang-minimax-prefill
    roles: [attention-prefill]
    adapter: minimax:SglangPrefill
    functions:
      kernel: [sglang.kernels.ops.attention.minimax_sparse.prefill.topk_sparse:flash_prefill_with_gqa_share_sparse]
  - <<: *minimax
    name: sglang-minimax-selection
    roles: [block-selection]
    when: {engine: [sglang], family: [minimax-m3], runs.indexer_dtype: [bf16, fp8]}
    adapter: minimax:SglangSelection
    functions:
      kernel: [sglang.kernels.ops.attention.minimax_sparse.decode.flash_with_topk_idx:flash_decode_with_topk_idx]
    cache: plain
    tolerance: 0.02
  - <<: *minimax
    name: sglang-minimax-decode-blackwell  # under a captured graph, the default, MSA serves only prefill
    when: &msa {engine: [sglang], family: [minimax-m3], runs.sparse_mla_kernel: [msa], runs.kv_cache_dtype: [bf16]}
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse/bf16_backend.py}]
  - name: sglang-minimax-msa-prefill
    roles: [attention-prefill]
    when: {<<: *msa, runs.block_size: [128]}
    adapter: minimax:SglangMsaPrefill
    functions:
      kernel: [sglang.srt.layers.attention.minimax_sparse_ops.msa:msa_sparse_prefill_main]
      supported: [sglang.srt.layers.attention.minimax_sparse_ops.msa:msa_available]
    cache: keys_and_values
    tolerance: 0.01
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse_ops/minimax_sparse.py}]
  - &nvfp4
    name: sglang-minimax-nvfp4-decode
    roles: [attention-decode]
    when: {engine: [sglang], family: [minimax-m3], arch: [gfx950], runs.kv_cache_dtype: [nvfp4], release: {since: "1.0.1"}}
    adapter: minimax_nvfp4:Decode
    functions:
      kernel: [sglang.kernels.ops.attention.minimax_sparse.decode.topk_sparse:flash_decode_with_gqa_share_sparse]
      gate: [sglang.kernels.ops.attention.minimax_sparse.decode.topk_sparse:_use_nvfp4_decode_gfx950]
      <<: &nvfp4-cache
        writer: [sglang.kernels.ops.attention.minimax_m3_qk_norm_rope:sparse_qk_index_gemma_rmsnorm_rope_cache]
        view: [sglang.kernels.ops.attention.minimax_sparse.common.nvfp4:Nvfp4Cache]
    cache: sglang_nvfp4
    under_2_gib: true
    tolerance: 0.02
    evidence:
      - {source: sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse_ops/minimax_sparse.py}
      - {source: sglang 1.0.1 sglang/srt/mem_cache/minimax_m3_nvfp4_pool.py}
  - <<: *nvfp4
    name: sglang-minimax-nvfp4-prefill
    roles: [attention-prefill]
    adapter: minimax_nvfp4:Prefill
    functions:
      <<: *nvfp4-cache
      kernel: [sglang.kernels.ops.attention.minimax_sparse.prefill.gluon_prefill:gluon_sparse_prefill]
      gate: [sglang.kernels.ops.attention.minimax_sparse.prefill.gluon_prefill:can_use_gluon_prefill]
  - <<: *nvfp4
    name: sglang-minimax-nvfp4-selection
    roles: [block-selection]
    adapter: minimax_nvfp4:Selection
    functions:
      <<: *nvfp4-cache
      kernel: [sglang.kernels.ops.attention.minimax_sparse.decode.verify_topk_idx:verify_topk_idx]
    cache: sglang_nvfp4_index
    options: {num_draft: 8}  # a token and DSpark's seven drafts

  - &flat-fp4
    name: sglang-flat-fp4-hopper
    roles: [indexer-prefill]
    when: {engine: [sglang], arch: [sm90], family: [deepseek-v4.1], release: {since: "1.0.1"}}
    adapter: indexers:SglangFlatFp4
    functions:
      kernel: [sglang.kernels.ops.attention.dsv4.index_logits:flat_index_logits_tiles]
      supported: [sglang.srt.layers.attention.dsv4.v41_indexer:has_dense_fp4_indexer]
      quantizer: &fp4-quantizer
        - sglang.kernels.ops.quantization.fp4_indexer_quant:quantize_fp4_indexer_tensor
        - sglang.kernels.ops.attention.dsv4.fp4_indexer:quantize_fp4_indexer_tensor
    cache: sglang_gathered_fp4
    gathered: true
    dtype: mxfp4
    options: {budget_bytes: 2147483648}
    tolerance: 0.002
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsv4/v41_indexer/scoring.py}]
  - <<: *flat-fp4
    name: sglang-flat-fp4-blackwell
    when: &blackwell-v41 {engine: [sglang], arch: &blackwell [sm100, sm103], family: [deepseek-v4.1], release: {since: "0.5.21"}}
    tolerance: 0.1  # from 0.5.23 it sums the heads in bf16
  - name: sglang-torch-prefill
    roles: [indexer-prefill]
    when: {engine: [sglang], arch: [sm90], family: [deepseek-v4.1], release: {since: "0.5.21"}}
    adapter: indexers:SglangTorch
    functions: {kernel: [sglang.srt.layers.attention.dsv4.dsv41_sparse:DeepseekV41Indexer.scores]}
    cache: plain
    gathered: true
    dtype: mxfp4
    tolerance: 0.05  # it rounds to bf16 three times, and the first rows have too few keys to average that
    evidence: [{source: sglang 0.5.23 sglang/srt/layers/attention/dsv4/v41_indexer/scoring.py}]
  - name: sglang-triton-fp4
    roles: [indexer-decode]
    when: {engine: [sglang], arch: [sm90], runs.indexer_dtype: [mxfp4]}
    adapter: indexers:SglangTritonFp4
    functions:
      kernel:
        - sglang.kernels.ops.attention.dsv4.fp4_indexer:fp4_index_logits_paged
        - sglang.kernels.ops.attention.dsv4.fp4_indexer:fp4_index_logits_decode
      writer: &fp4-writer
        - sglang.kernels.ops.kvcache.dsv4_fp4_index_k_cache:store_fp4_index_k_cache
        - sglang.kernels.ops.attention.dsv4.fp4_indexer:store_fp4_index_k_cache
    cache: sglang_fp4_index
    tolerance: 0.02  # it rounds to bf16 three times
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsv4/v41_indexer/scoring.py}]
  - &deepgemm-fp4
    name: sglang-deepgemm-fp4-v41
    roles: [indexer-decode]
    when: *blackwell-v41
    adapter: indexers_blackwell:SglangFp4
    functions: &deepgemm-fp4-functions
      kernel: [sglang.kernels.ops.attention.dsv4.index_logits:deep_gemm_fp4_paged_mqa_logits]
      schedule: [deep_gemm:get_paged_mqa_logits_metadata]
      quantizer: *fp4-quantizer
      writer: *fp4-writer
    cache: sglang_fp4_index
    tolerance: 0.1  # from 0.5.23 it sums the heads in bf16
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsv4/v41_indexer/full_topk.py}]
  - <<: *deepgemm-fp4
    name: sglang-deepgemm-fp4-v4
    roles: [indexer-prefill, indexer-decode]
    when: {engine: [sglang], arch: *blackwell, family: [deepseek-v4], runs.indexer_dtype: [mxfp4]}
    functions: {<<: *deepgemm-fp4-functions, kernel: [deep_gemm:fp8_fp4_paged_mqa_logits]}
    tolerance: 0.002
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsv4/indexer.py}]
  - &flydsl
    name: sglang-flydsl-fp4-decode
    roles: [indexer-decode]
    when: {engine: [sglang], vendor: [amd], runs.indexer_dtype: [mxfp4], release: {since: "0.5.21"}}
    adapter: indexers:SglangFlyDsl
    functions:
      kernel: [sglang.kernels.ops.attention.dsv4.fp4_indexer_hip:aiter_fp4_paged_mqa_logits]
      quantizer: [sglang.kernels.ops.attention.dsv4.fp4_indexer_hip:pack_fp4_query_flydsl]
      writer:
        - sglang.kernels.ops.kvcache.dsv4_fp4_index_k_cache_hip:store_fp4_index_k_cache_split
        - sglang.kernels.ops.attention.dsv4.fp4_indexer_hip:store_fp4_index_k_cache_split
    cache: sglang_split_index
    options: {is_decode: true}
    tolerance: 0.02
    evidence: [{source: sglang 1.0.1 sglang/kernels/ops/attention/dsv4/fp4_indexer_hip.py}]
  - <<: *flydsl
    name: sglang-flydsl-fp4-prefill
    roles: [indexer-prefill]
    options: {is_decode: false}
  - name: sglang-deepgemm-prefill
    roles: [indexer-prefill]
    when: &nvidia-fp8 {engine: [sglang], arch: [sm90, sm100, sm103], runs.indexer_dtype: [fp8]}
    adapter: indexers:Gathered
    functions: {kernel: [deep_gemm:fp8_mqa_logits]}
    cache: gathered_index
    gathered: true
    tolerance: 0.002
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_indexer.py}]
  - &deepgemm-decode
    name: sglang-deepgemm-decode
    roles: [indexer-decode]
    when: {<<: *nvidia-fp8, arch: [sm90]}
    adapter: indexers:Paged
    functions:
      kernel: [deep_gemm:fp8_paged_mqa_logits]
      schedule: [deep_gemm:get_paged_mqa_logits_metadata]
      writer: *store
    cache: sglang_index
    tolerance: 0.002
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_indexer.py}]
  - <<: *deepgemm-decode
    name: sglang-deepgemm-decode-blackwell
    when: *nvidia-fp8
    adapter: indexers_blackwell:SglangFp8
  - name: sglang-aiter-fp8-prefill
    roles: [indexer-prefill]
    when: {engine: [sglang], vendor: [amd], family: *dsa, runs.indexer_dtype: [fp8]}
    adapter: indexers:Gathered
    functions: {kernel: [aiter.ops.triton.fp8_mqa_logits:fp8_mqa_logits]}
    cache: gathered_index
    gathered: true
    tolerance: 0.01
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_indexer.py}]
  - name: sglang-aiter-fp8-prefill-v4
    roles: [indexer-prefill]
    when: {engine: [sglang], vendor: [amd], family: [deepseek-v4], runs.indexer_dtype: [fp8]}
    adapter: indexers:Paged
    functions:
      kernel: [sglang.srt.layers.attention.dsv4.indexer:_aiter_fp8_paged_mqa_logits]
      writer: *store
    cache: sglang_index
    tolerance: 0.08  # as below
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsv4/indexer.py}]
  - &aiter-fp8
    name: sglang-aiter-fp8-persistent
    roles: [indexer-decode]
    when:
      {engine: [sglang], arch: [gfx950], family: [dsa, mistral-large-4], runs.indexer_dtype: [fp8], release: {since: "1.0.1"}}
    adapter: indexers:SglangAiter
    functions:
      <<: &aiter-paged
        kernel: [sglang.kernels.ops.attention.dsa.paged_mqa_logits:aiter_paged_mqa_logits]
        shuffled: [sglang.srt.layers.attention.dsa.utils:aiter_can_use_preshuffle_paged_mqa]
        writer: *store
      schedule: [sglang.kernels.ops.attention.dsa.paged_mqa_logits:aiter_paged_mqa_logits_persistent_schedule]
    cache: sglang_index
    tolerance: 0.01
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_indexer.py}]
  - <<: *aiter-fp8
    name: sglang-aiter-fp8
    when: {engine: [sglang], vendor: [amd], runs.indexer_dtype: [fp8]}
    functions: *aiter-paged
    tolerance: 0.08  # on gfx942 its writer scales to 240, under which our keys are not exact
    evidence: [{source: sglang 1.0.1 sglang/kernels/ops/attention/dsa/paged_mqa_logits.py}]

  - &top-k-v2
    name: sglang-top-k-glm-rocm
    roles: [top-k]
    when: {engine: [sglang], vendor: [amd], model: [glm-5, glm-5.1, glm-5.2, glm-5.3], release: {until: "0.5.21"}}
    adapter: indexers:SglangTopK
    functions:
      kernel: [sglang.kernels.ops.attention.dsv4.topk:topk_transform_paged_v2]
      schedule: [sglang.kernels.ops.attention.dsv4.topk:plan_topk_v2]
    tolerance: 0.002
    evidence: [{source: sglang 0.5.20 sglang/srt/arg_groups/model_hook.py}]
  - name: sglang-top-k-rocm
    roles: [top-k]
    when: {engine: [sglang], vendor: [amd], family: [dsa, mistral-large-4]}
    adapter: top_k_rocm:SglangFused
    functions: {kernel: [sgl_kernel:fast_topk_transform_fused]}
    tolerance: 0.002
    evidence:
      - {source: sglang 1.0.1 sglang/srt/arg_groups/model_hook.py}
      - {source: sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_topk_backend.py}
  - <<: *top-k-v2
    name: sglang-top-k
    when: {engine: [sglang]}
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_topk_backend.py}]

kernel_pages:
  - when: {engine: [sglang], family: [deepseek-v4.1]}
    attention: [256, 128]
    indexer: [64]
    window: 256
    evidence: [{source: sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py}]
  - when: {engine: [sglang], family: [deepseek-v4]}
    attention: [64]
    indexer: [64]
    window: 256
    evidence: [{source: sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py}]

mono_preconditions:
  - when: {engine: [sglang], vendor: [amd]}
    imports: [flydsl, sgl_amd_mono]
    compute_units: 256
    evidence: [{source: sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py}]
