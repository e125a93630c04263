options:
  - decision: block_size
    when: {engine: [vllm], family: [deepseek-v4.1], arch: [gfx942, gfx950, sm90]}
    value: 128
    set: {block_size: 128}
    unless:
      - when: {runs.indexer_dtype: [fp8]}
        because: The FP8 indexer's kernels work on blocks of 64 tokens, so larger blocks would only be split.
    reason: The MXFP4 indexer prefers blocks of 128 tokens.
    detail: vLLM would choose 64. The difference has not been measured alone.
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_paged_mxfp4_indexer.py:351", v41-vllm-recipe]
  - decision: block_size
    when: {engine: [vllm], family: [dsa], vendor: [amd]}
    value: 64
    set: {block_size: 64}
    reason: AITER's indexer kernel is used with blocks of 64 tokens.
    detail: Before 0.34.0, vLLM would choose 16.
    evidence: [https://github.com/vllm-project/vllm/pull/41833, "vllm 0.35.0 vllm/config/cache.py:185"]
  - decision: block_size
    when: {family: [minimax-m3]}
    value: 128
    set: {block_size: 128}
    reason: This model selects keys in blocks of 128 tokens.
    detail: vLLM refuses smaller blocks. With them, SGLang cannot use its fused gfx950 top-k kernels.
    evidence:
      - "vllm 0.35.0 vllm/models/minimax_m3/common/sparse_attention.py:195"
      - "sglang 1.0.1 sglang/kernels/ops/attention/minimax_sparse/prefill/index_topk_gfx950.py:450"
  - decision: block_size
    when: {engine: [vllm], family: [glm-5.3-flash]}
    reason: vLLM sets this many tokens itself, to match the model's recurrent state.
    evidence: ["vllm 0.35.0 vllm/platforms/interface.py:826"]
  - decision: block_size
    when: {engine: [sglang], family: {not: [minimax-m3]}}
    reason: SGLang always uses pages of this many tokens here.
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v4.py:74"
      - "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:232"
  - decision: block_size
    reason: "{engine_title} chooses blocks of this many tokens by itself."
    drawback: It is the engine's default, but not the size that the chosen kernels prefer.
    evidence: ["vllm 0.35.0 vllm/platforms/interface.py:817"]
  - decision: block_size
    only_pinned: true
    set: {block_size: "{pin}"}
    reason: It is passed to the engine as given.
    evidence: ["vllm 0.35.0 vllm/v1/worker/utils.py:586"]
