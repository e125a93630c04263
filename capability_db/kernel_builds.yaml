# Each of these is a run of nvcc, which the checks would otherwise wait for one after another.
kernel_builds:
  - when: &sglang {engine: [sglang], vendor: [nvidia], release: {since: "0.5.21"}}
    needed_by: sglang.kernels.ops.attention.dsv4.topk:plan_topk_v2
    builder: sglang.kernels.ops.attention.dsv4.topk:_jit_topk_v2_module
    entry_points: [topk_transform_paged, topk_plan]
    evidence:
      - {source: docs/figures.md, summary: One run of nvcc took 80 s for all eight entry points., measured_on: [H200]}
  - &store
    when: *sglang
    needed_by: sglang.kernels.ops.attention.dsv4.attn:fused_store_cache
    cache: sglang_v4
    builder: sglang.kernels.ops.attention.dsv4.attn:_jit_fused_store_module
    arguments: &arguments
      name: flashmla
      input_dtype: torch:bfloat16
      index_dtype: torch:int32
      layout: sglang.kernels.ops.attention.dsv4.attn:KVLayout.V4
    page_argument: page_size
    evidence:
      - {source: sglang 1.0.1 sglang/kernels/jit/utils/compile/parallel.py, summary: SGLang also calls such builders in threads.}
  - <<: *store
    cache: sglang_index
    arguments: {<<: *arguments, name: indexer, index_dtype: "torch:int64"}
