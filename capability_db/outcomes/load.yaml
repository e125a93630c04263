facts:
  - {name: total_concurrency, about: the number of requests that all the servers get at once, type: number}
  - {name: servers, about: the number of servers that share those requests, type: number}
  - {name: running_in_all, about: the number of requests that run at once on all the servers, type: number}
  - {name: queued_requests, about: the number of requests that wait, type: number}

outcomes:
  # Otherwise SGLang derives it from the size of its KV cache, and it is not known.
  - fact: runs.max_sequences
    cases:
      - {when: {max_sequences: {not: [null]}}, same_as: max_sequences}
      - {when: {engine: [vllm], memory_mib: {min: 71680}}, value: 1024}
      - {when: {engine: [vllm]}, value: 256}
      - {when: {engine: [sglang], attention: [compressed]}, value: 256}
      - {when: {engine: [sglang], draft_method: {not: [null]}}, value: 48}
    evidence:
      - vllm 0.35.0 vllm/engine/arg_utils.py:3039
      - sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:212
      - sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:1506

  - fact: request_cap
    cases: [{computed: request_cap}]
    evidence: &caps ["vllm 0.35.0 vllm/config/scheduler.py:61", "sglang 1.0.1 sglang/srt/mem_cache/kv_cache_configurator.py:3833"]
  - {fact: running_in_all, cases: [{computed: running_in_all}], evidence: *caps}
  - {fact: queued_requests, cases: [{computed: queued_requests}], evidence: *caps}
