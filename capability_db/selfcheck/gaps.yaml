# What a launch runs and no adapter does. Each text is added to the reason of the checks in `roles`.
# With `instead`, the launch runs nothing that an adapter does, and those checks are not run.
kernel_gaps:
  - roles: [top-k]
    when: {}
    text: The top-k kernel for prefill was not run.
    evidence:
      - vllm 0.36.0 vllm/v1/attention/ops/rocm_aiter_mla_sparse.py
      - sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_topk_backend.py
  - roles: [block-selection]
    when: {family: [minimax-m3]}
    text: The selection for prefill was not run.
    evidence: &minimax [sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse_ops/minimax_sparse.py]

  # Models
  - roles: &attention [attention-prefill, attention-decode]
    when: {family: [qwen3.8-flash-next]}
    instead: true
    text: advisor has no adapter for Qwen's sparse attention, which reads groups of 4 keys from a paged cache.
    evidence: &qwen [vllm 0.36.0 vllm/models/qwen4_exp/amd/ops/qsa.py]
  - roles: [block-selection]
    when: {family: [qwen3.8-flash-next]}
    instead: true
    text: advisor has no adapter for the kernels that score and select Qwen's groups of 4 keys.
    evidence: *qwen
  - roles: *attention
    when: {engine: [vllm], family: [hy4], runs.sparse_mla_kernel: [aiter]}
    instead: true
    text: >-
      For Hy4-preview's attention sinks vLLM takes the AITER kernel that also returns the log-sum-exp, or a Triton
      one, and advisor has no adapter for those.
    evidence: [vllm 0.36.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py]
  - roles: *attention
    when: {family: [hy4]}
    text: Hy4-preview gives this kernel attention sinks, and it was run without them.
    evidence: [vllm 0.36.0 vllm/models/hy_v4/amd/aiter_mla_sparse.py]
  - roles: [top-k]
    when: {engine: [vllm], family: [glm-5.3-flash]}
    text: The model selects 512 pools of 4 keys. This selected 2,048 keys, and did not expand pools into keys.
    evidence: [vllm 0.36.0 vllm/models/glm5next/amd/sparse_indexer.py]
  - roles: [top-k]
    when: {engine: [sglang], family: [glm-5.3-flash]}
    text: >-
      This is not the kernel that the model runs: SGLang selects 512 pools of 4 keys in
      topk_from_pooled_history_logits, for which advisor has no adapter.
    evidence: [sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_indexer_kpool.py]

  # vLLM on ROCm
  - roles: [attention-decode]
    when: {runs.sparse_mla_kernel: [amd-kernels]}
    instead: true
    text: >-
      The amd-kernels package serves steps of up to 1,024 rows, and advisor has no adapter for its sparse_mla_decode.
    evidence: [vllm 0.36.0 vllm/models/deepseek_v41/amd/akr_mla.py]
  - roles: *attention
    when: {engine: [vllm], vendor: [amd], family: &v4 [deepseek-v4.1, deepseek-v4], kv_cache_dtype: [fp8_e4m3], gluon: [true]}
    instead: true
    text: advisor has no adapter for AITER's Gluon kernel over this model's plain fp8_e4m3 cache.
    evidence: &v41 [vllm 0.36.0 vllm/models/deepseek_v41/amd/rocm.py]
  - roles: *attention
    when: {engine: [vllm], vendor: [amd], family: *v4, runs.kv_cache_dtype: [nvfp4]}
    instead: true
    text: advisor has no adapter for this model's NVFP4 cache on an AMD GPU.
    evidence: *v41
  - roles: [indexer-decode, indexer-candidates, top-k]
    when: {runs.amd_kernels: [true], runs.indexer_dtype: [mxfp4]}
    text: >-
      For decode steps of up to 1,024 rows the amd-kernels package scores and selects in a kernel of its own, which
      was not run. This is the kernel that vLLM falls back to.
    evidence: [vllm 0.36.0 vllm/models/deepseek_v41/amd/akr_indexer.py]
  - roles: [indexer-prefill, indexer-decode]
    when: {engine: [vllm], vendor: [amd], family: [deepseek-v4.1], runs.indexer_dtype: [mxfp4]}
    text: In a layer that proposes candidates the kernel also writes each block's highest score, which was not run.
    evidence: [vllm 0.36.0 vllm/v1/attention/ops/rocm_paged_mxfp4_indexer.py]
  - roles: [attention-decode]
    when: {engine: [vllm], vendor: [amd], family: *v4, release: {since: "0.31.0"}}
    text: In a server the kernel also undoes the RoPE of its output and may store it as MXFP8, which was not run.
    evidence: *v41
  - roles: [attention-prefill]
    when: {engine: [vllm], family: [deepseek-v4], runs.sparse_mla_kernel: [gluon], tp: [1], release: {since: "0.34.0"}}
    text: With more than 64 heads a rank, as in V4-Pro, vLLM prefills with AITER's OPUS kernel, which was not run.
    evidence: [vllm 0.36.0 vllm/models/deepseek_v4/amd/rocm.py]
  - roles: [top-k]
    when: {engine: [vllm], arch: [gfx950], family: *v4, runs.indexer_dtype: [fp8]}
    text: Steps of several hundred rows can take AITER's top-k, which was not run.
    evidence: [vllm 0.36.0 vllm/_aiter_ops.py]

  # vLLM on Blackwell
  - roles: [attention-decode]
    when: {engine: [vllm], runs.sparse_mla_kernel: [flashmla-mega]}
    text: Steps of up to 16 rows take another kernel, which was not run.
    evidence: [vllm 0.35.0 vllm/models/deepseek_v41/nvidia/flash_mla_mega_attn.py]
  - roles: [indexer-prefill, indexer-decode]
    when: {engine: [vllm], arch: &blackwell [sm100, sm103], family: [deepseek-v4, dsa]}
    text: The logits were float32. The kernel for bf16 logits, which is this model's default, was not run.
    evidence: &indexer [vllm 0.35.0 vllm/model_executor/layers/sparse_attn_indexer.py]
  - roles: [indexer-prefill]
    when: {engine: [vllm], arch: *blackwell}
    text: The prefill kernel with a fused top-k was not run.
    evidence: *indexer

  # SGLang
  - roles: [indexer-decode]
    when: {engine: [sglang], arch: [gfx950], family: [deepseek-v4.1], release: {since: "0.5.23"}}
    text: Where AITER has a row-group kernel for MXFP4, SGLang decodes with that one, which was not run.
    evidence: [sglang 1.0.1 sglang/srt/layers/attention/dsv4/low_ratio_backend_hip.py]
  - roles: [indexer-decode]
    when: {engine: [sglang], arch: [gfx950], family: [dsa, mistral-large-4], release: {since: "1.0.1"}}
    text: A step that verifies drafts scores all of a request's rows in one pass, which was not run.
    evidence: [sglang 1.0.1 sglang/srt/layers/attention/dsa/dsa_indexer.py]
  - roles: [block-selection]
    when: {engine: [sglang], arch: [gfx950], family: [minimax-m3], runs.indexer_dtype: [bf16, fp8], release: {since: "1.0.1"}}
    text: A step that verifies drafts can select with another kernel, which was not run.
    evidence: *minimax
  - roles: [attention-prefill]
    when: {engine: [sglang], family: [minimax-m3], runs.kv_cache_dtype: [nvfp4]}
    text: Steps of 2,048 rows or more take another kernel, which was not run.
    evidence: *minimax
  - roles: [indexer-decode]
    when: {engine: [sglang], arch: *blackwell, family: [deepseek-v4.1]}
    text: Pages of 128 and the variable-length schedule were not run.
    evidence: [sglang 1.0.1 sglang/srt/layers/attention/dsv4/v41_indexer/full_topk.py]
