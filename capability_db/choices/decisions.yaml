decisions:
  - name: sparse_mla_kernel
    label: Kernel
    fact: runs.sparse_mla_kernel
    about: A sparse-attention model attends to only some of the earlier tokens. This GPU kernel does that while decoding.
  - name: indexer_dtype
    label: Indexer cache
    fact: runs.indexer_dtype
    about: The indexer picks the tokens to attend to. This is the number format in which it caches their keys.
  - name: block_size
    label: Block size
    fact: runs.block_size
    about: This is how many tokens one block of the KV cache holds. SGLang calls it the page size.
  - name: mono_decode
    label: Mono decode
    fact: runs.mono_decode
    compared: false
    about: Mono decode runs whole model layers as single GPU kernels. That speeds up decoding while few requests are running.
    details: {eligible: mono.eligible, max_concurrency: mono.max_concurrency, rows: mono.rows, max_rows: mono.max_rows}
  - name: topk_frequency
    label: Top-k frequency
    fact: runs.topk_frequency
    compared: false
    logged: false
    about: This is how many layers share one selection of tokens. Sharing more than the model was trained for changes its answers.
