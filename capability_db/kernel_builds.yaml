# Each of these is a run of nvcc, which the checks would otherwise wait for one after another.
kernel_builds:
  - &top-k
    when: {engine: [sglang], vendor: [nvidia], release: {since: "0.5.21"}}
    needed_by: sglang.kernels.ops.attention.dsv4.topk:plan_topk_v2
    builder: sglang.kernels.ops.attention.dsv4.topk:_jit_topk_v2_module
    evidence:
      - {source: sglang 1.0.1 sglang/kernels/jit/utils/compile/parallel.py, summary: SGLang also calls such builders in threads.}
  - &store
    <<: *top-k
    needed_by: sglang.kernels.ops.attention.dsv4.attn:fused_store_cache
    cache: sglang_v4
    builder: sglang.kernels.ops.attention.dsv4.attn:_jit_fused_store_module
    arguments: &arguments
      name: flashmla
      input_dtype: torch:bfloat16
      index_dtype: torch:int32
      layout: sglang.kernels.ops.attention.dsv4.attn:KVLayout.V4
    page_argument: page_size
  - <<: *store
    cache: sglang_index
    arguments: {<<: *arguments, name: indexer, index_dtype: "torch:int64"}
