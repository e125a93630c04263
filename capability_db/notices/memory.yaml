notices:
  - code: memory-no-fit
    effect: no-fit
    title: The launch does not fit in GPU memory, even on the most hopeful estimate
    why: "{problem}"
    fix: "{remedy}"
    evidence: [memory-fitted]
  - code: memory-tight
    effect: note
    title: The launch may not fit in GPU memory
    why: "The launch {outlook}. The KV cache gets {pool} GiB on each GPU, and the server needs {needed} GiB of it to start."
    fix: "{remedy}"
    evidence: [memory-fitted]
  - code: memory-context-capped
    effect: note
    title: The KV cache may be shorter than the context, so long requests are refused
    why: The KV cache holds {tokens} tokens, but the context is {context} tokens. The server starts, and refuses requests that are longer than the cache.
    fix: "{remedy}"
    evidence:
      - {source: sglang 1.0.1 sglang/srt/managers/tp_worker.py}
      - {source: vllm 0.35.0 vllm/v1/core/kv_cache_planning.py}
  - code: memory-queueing
    effect: note
    title: The KV cache holds fewer full-length requests than the concurrency
    why: The KV cache holds {tokens} tokens, so {concurrency} requests can run at once only if they average about {length} tokens or less. Otherwise some of them queue.
    evidence: [memory-fitted]
  - code: memory-headroom
    effect: note
    title: The memory fraction may leave too little working memory
    why: SGLang keeps its working memory outside its memory fraction. That leaves {left} GiB on each GPU, but a full prefill chunk may need {needed} GiB.
    fix: Lower --mem-fraction-static or --chunked-prefill-size.
    evidence:
      - {source: "https://github.com/sgl-project/sglang/issues/35201", measured_on: [H100 SXM]}
  - code: memory-unknown
    effect: note
    title: Memory fit was not checked
    why: advisor did not check whether the launch fits, because the GPU's memory is not known.
    fix: Name the product, as in --gpu h200, or probe the node.
    evidence: [memory-arithmetic]
  - code: host-memory-no-fit
    effect: no-fit
    title: What is offloaded does not fit in host memory
    why: What the launch moves off the GPUs takes at least {needed} GiB of host RAM, but the host or container has {available} GiB.
    fix: "{remedy}"
    evidence: &host-oom
      - {source: "https://github.com/vllm-project/vllm/issues/57469", measured_on: [H20]}
  - code: host-memory-tight
    effect: note
    title: What is offloaded may not fit in host memory while the weights load
    why: What the launch moves off the GPUs takes {needed} GiB of host RAM, with the peak while the weights load. The host or container has {available} GiB.
    fix: "{remedy}"
    evidence: *host-oom
