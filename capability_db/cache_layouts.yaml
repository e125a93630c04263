# Where selfcheck puts a cache's pages. A stride is the sum of a block's attention and indexer pages, each padded to
# a multiple of 576 bytes. Rows have 584 bytes for attention, and 132 (FP8) or 68 (MXFP4) for the indexer.
cache_layouts:
  # V4.1 has one layer of each with a row for every token, and three that pool two tokens.
  - &interleaved
    when: &v41 {engine: [vllm], model: [deepseek-v4.1-flash], arch: [sm90, gfx942, gfx950], runs.kv_cache_dtype: [fp8],
                runs.indexer_dtype: [mxfp4], runs.block_size: [128]}
    interleaved: true
    stride: 210240
    caches: [vllm_v4, vllm_fused_index, vllm_index, flat_index]
    evidence:
      - {source: vllm 0.35.0 vllm/v1/core/kv_cache_planning.py, summary: A block is as large as the largest group's pages together.}
      - {source: vllm 0.35.0 vllm/models/deepseek_v41/attention.py}
  - {<<: *interleaved, when: {<<: *v41, runs.block_size: [64]}, stride: 105984}
  - {<<: *interleaved, when: &fp8 {<<: *v41, runs.indexer_dtype: [fp8], runs.block_size: [64]}, stride: 116928}
  - <<: *interleaved
    when: {<<: *v41, arch: [sm100, sm103], runs.kv_cache_dtype: [nvfp4]}
    stride: 126720
    caches: [vllm_v41, vllm_fused_index]
    evidence: &planned
      - {source: vllm 0.36.0 vllm/v1/kv_cache_interface.py, summary: "The block_stride of the engine's own plan, made without a GPU"}
  # V4-Flash has 21 layers that pool 4 tokens and have an indexer, and 20 that pool 128. V4-Pro has 30 and 31.
  - <<: *interleaved
    when: &flash {<<: *fp8, model: [deepseek-v4-flash], arch: [sm90, gfx942, gfx950], runs.block_size: [256]}
    stride: 1002240
    evidence:
      - {source: vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py}
      - {source: "https://github.com/vllm-project/vllm/issues/52109", summary: AITER's indexer scored zero past 2 GiB at this stride.}
  - {<<: *interleaved, when: &pro {<<: *flash, model: [deepseek-v4-pro]}, stride: 1435968}
  - <<: *interleaved
    when: &fp4 {<<: *flash, arch: [gfx950, sm100, sm103], runs.indexer_dtype: [mxfp4]}
    stride: 917568
    evidence: *planned
  - {<<: *interleaved, when: {<<: *fp4, model: [deepseek-v4-pro]}, stride: 1315008, evidence: *planned}
  - &any-stride
    when: {engine: [vllm], family: [deepseek-v4.1, deepseek-v4]}
    interleaved: true
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py}]
  - {<<: *any-stride, when: {engine: [vllm], family: [glm-5.3-flash], release: {since: "0.32.0"}}}
  - when: {family: [deepseek-v4]}
    tokens_per_row: 4
    evidence: [{source: sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py}]
