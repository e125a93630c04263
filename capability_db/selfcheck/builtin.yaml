# advisor's own kernels. They test a GPU, never an engine.
kernel_adapters:
  - name: builtin-attention
    source: builtin
    roles: [attention-prefill, attention-decode]
    adapter: builtin:Attention
    functions: {kernel: [advisor.selfcheck.builtin.attention:sparse_mla]}
    cache: plain
    dtype: fp8
    tolerance: 0.01
    evidence: &docs [{source: docs/selfcheck.md}]
  - &indexer
    name: builtin-indexer-fp8
    source: builtin
    roles: [indexer-fp8]
    adapter: builtin:Indexer
    functions: {kernel: [advisor.selfcheck.builtin.indexer:indexer_logits]}
    cache: plain
    dtype: fp8
    tolerance: 0.002
    evidence: *docs
  - {<<: *indexer, name: builtin-indexer-mxfp4, roles: [indexer-mxfp4], dtype: mxfp4}
  - name: builtin-top-k
    source: builtin
    roles: [top-k]
    adapter: indexers:PlainTopK
    functions: {kernel: [advisor.selfcheck.child.reference:select]}
    tolerance: 0.002
    evidence: *docs
