options:
  - decision: indexer_dtype
    when: {engine: [vllm], family: [deepseek-v4.1]}
    value: mxfp4
    set: {indexer_dtype: mxfp4, sparse_logits: true}
    reason: It takes half the memory of fp8.
    detail: It comes with sparse logits, which score fewer keys at long context and change little at short context.
    evidence: [mxfp4-indexer-bundle, "vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py:66"]
  - decision: indexer_dtype
    when: {engine: [vllm], family: [deepseek-v4]}
    value: mxfp4
    set: {indexer_dtype: mxfp4}
    reason: It takes half the memory of fp8.
    detail: The published gains are at long context.
    evidence: ["vllm 0.35.0 vllm/platforms/rocm.py:399", mxfp4-indexer-long-context]
  - decision: indexer_dtype
    when: {engine: [sglang], family: [deepseek-v4]}
    value: mxfp4
    set: {dsv4_fp4_indexer: true}
    reason: It takes half the memory of fp8.
    detail: The published gains are at long context.
    evidence: [mxfp4-indexer-long-context, "sglang 1.0.1 sglang/srt/arg_groups/serving_hook.py:362"]
  - decision: indexer_dtype
    when: {engine: [sglang], family: [deepseek-v4.1]}
    value: mxfp4
    reason: SGLang has no other format for this model.
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py:1855"]
  - decision: indexer_dtype
    when: {engine: [vllm], family: [minimax-m3]}
    value: fp8
    set: {indexer_dtype: fp8}
    unless:
      - when: {model: [minimax-m3], runs.sparse_mla_kernel: {not: [aiter]}}
        because: The published M3 launches keep the default, and no comparison was found.
    reason: It takes half the memory of bf16, and the published launches use it.
    evidence: [minimax-vllm-benchmarks, "vllm 0.35.0 vllm/models/minimax_m3/common/indexer.py:599"]

  - decision: indexer_dtype
    reason: This is {engine_title}'s default here.
    drawback: Its cache is about twice the size.
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py:66", "sglang 1.0.1 sglang/srt/mem_cache/memory_pool.py:6681"]

  - decision: indexer_dtype
    when: {engine: [vllm], family: [deepseek-v4]}
    value: fp8
    set: {indexer_dtype: fp8}
    reason: This format is named explicitly, because the default may differ.
    drawback: Its cache is about twice the size.
    evidence: ["vllm 0.35.0 vllm/platforms/rocm.py:399"]
  - decision: indexer_dtype
    when: {engine: [vllm], family: [dsa]}
    value: mxfp4
    set: {indexer_dtype: mxfp4}
    reason: It takes half the memory of fp8.
    drawback: &no-gain The one published test on this family found about 10% more KV tokens and no change in speed.
    evidence: [https://github.com/sgl-project/sglang/pull/30546]
  - decision: indexer_dtype
    when: {engine: [sglang], family: [dsa]}
    value: mxfp4
    set: {dsa_fp4_indexer: true}
    reason: It takes half the memory of fp8.
    drawback: *no-gain
    evidence: [https://github.com/sgl-project/sglang/pull/30546]
