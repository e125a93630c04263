# Data parallelism: vLLM's ranks and their load balancers, and SGLang's replicas and attention groups.
rules:
  - code: load-balancer-incomplete
    title: An outside load balancer needs to know this server's ranks
    when: {engine: [vllm], data_parallel_rank: [null]}
    any:
      - {external_balancer: [true], nodes: [1]}
      - {hybrid_balancer: [true], nodes: [1], local_data_parallel: [null]}
    effect: fails
    why: >-
      vLLM is told that a load balancer outside it spreads the requests, but not which data-parallel ranks this server
      holds. It will not start.
    fix: Give {name.data_parallel_rank} with {name.external_balancer}, or {name.local_data_parallel} with {name.hybrid_balancer}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires: [-dp 8 --data-parallel-external-lb, -dp 16 --data-parallel-hybrid-lb]
      passes:
        - -dp 8 --data-parallel-external-lb --data-parallel-rank 0
        - -dp 16 --data-parallel-hybrid-lb --data-parallel-size-local 8
        - -dp 16 --data-parallel-hybrid-lb --nnodes 2
    evidence: ["vllm 0.36.0 vllm/engine/arg_utils.py:2563,2614"]

  - code: load-balancer-mode
    title: The load balancer's mode does not suit the launch
    when: {engine: [vllm]}
    any:
      - {external_balancer: [true], hybrid_balancer: [true]}
      - {external_balancer: [true], data_parallel: [1], nodes: {min: 2}}
      - {hybrid_balancer: [true], headless: [true]}
      - {api_servers: {min: 1}, headless: [true]}
    effect: fails
    why: >-
      vLLM will not start, because the flags for its API servers contradict each other. An outside load balancer has
      one mode and needs data parallelism, and a headless node has no API server.
    fix: Keep one of {name.external_balancer}, {name.hybrid_balancer} and {name.headless}. Give {name.api_servers} only on the head.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -dp 8 --data-parallel-external-lb --data-parallel-hybrid-lb
        - -tp 16 --nnodes 2 --data-parallel-external-lb
        - -dp 16 --data-parallel-hybrid-lb --headless
        - -dp 16 --api-server-count 1 --headless
      passes:
        - -dp 2 -tp 8 --nnodes 2 --data-parallel-external-lb
        - -dp 16 --api-server-count 0 --headless
        - -tp 16 --nnodes 1 --data-parallel-external-lb
    evidence: ["vllm 0.36.0 vllm/entrypoints/cli/serve.py:86,115,216", "vllm 0.36.0 vllm/config/parallel.py:758"]

  - code: attention-groups-do-not-divide
    title: The attention groups do not divide the GPUs
    when: {engine: [sglang], tp: {min: 1}, head_ranks: {min: 0}}
    needs: {head_ranks: {multiple_of: 1}}
    effect: fails
    setting: tp
    why: >-
      SGLang splits its {tp} tensor-parallel GPUs into {runs.attention_groups} data-parallel times {prefill_context_parallel}
      context-parallel attention groups. That does not come out even, so it will not start.
    fix: Set {name.tp} to the server's total number of GPUs, which must be a multiple of those two sizes' product.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 1 --attn-dp-size 8
        - --tp 8 --attn-dp-size 8 --attn-cp-size 2
        - {engine_version: "0.5.20", launch: --tp 8 --dp-size 3 --enable-dp-attention}
      passes: [--tp 8 --attn-dp-size 8, --tp 1 --dp-size 8]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:140,143,495"]

  - code: replicas-conflict
    title: SGLang's replicas refuse this layout
    when: {engine: [sglang], data_parallel: {min: 2}, dp_attention: [false]}
    any:
      - {attention_data_parallel: {min: 2}}
      - {nodes: {min: 2}, prefill_cp: [false]}
      - {prefill_cp: [true], attention: [mla, compressed], release: {since: "1.0.1"}}
    effect: fails
    setting: data_parallel
    why: >-
      {name.data_parallel} starts whole replicas on one node. SGLang will not start them over several nodes, or with
      data-parallel or context-parallel attention.
    fix: Remove {name.data_parallel}, and run separate servers behind a router.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 4 --dp-size 2 --attn-dp-size 2
        - --tp 8 --dp-size 2 --nnodes 2
        - --tp 4 --dp-size 2 --enable-prefill-cp --cp-strategy interleave
        - {model: deepseek-v4-flash, launch: --tp 4 --dp-size 2 --enable-prefill-cp --cp-strategy interleave}
      passes:
        - --tp 4 --dp-size 2
        - --tp 16 --attn-dp-size 2 --nnodes 2
        - {engine_version: "0.5.21", launch: --tp 16 --dp-size 2 --enable-dp-attention --nnodes 2}
        - {engine_version: "0.5.23", launch: --tp 4 --dp-size 2 --enable-prefill-cp --cp-strategy interleave}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:457", "sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:463"]

  - code: lm-head-needs-attention-dp
    title: A data-parallel output head without data-parallel attention
    when: {engine: [sglang], dp_lm_head: [true], data_parallel: {min: 2}, runs.attention_groups: [1], prefill_cp: [false]}
    effect: fails
    setting: dp_lm_head
    why: SGLang will not start replicas with {name.dp_lm_head}, because that flag needs data-parallel attention.
    repair: {dp_lm_head: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 4 --dp-size 2 --enable-dp-lm-head]
      passes: [--tp 8 --attn-dp-size 2 --enable-dp-lm-head, --tp 8 --enable-dp-lm-head]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1823,1881"]

  - code: dense-tp-unsupported
    title: The dense layers' group is neither one GPU nor all
    when: {engine: [sglang], dense_tp_share: {not: [null, 1]}, prefill_cp: [false]}
    effect: fails
    setting: dense_tp
    why: "{name.dense_tp} must be 1 or the tensor-parallel size of {tp}. With {dense_tp}, SGLang will not start."
    repair: {dense_tp: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8 --moe-dense-tp-size 2]
      passes: [--tp 8 --moe-dense-tp-size 1, --tp 8 --moe-dense-tp-size 8]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:492"]

  - code: requests-below-attention-groups
    title: The request cap leaves an attention group with none
    when: {engine: [sglang], release: {until: "0.5.23"}, requests_per_group: {max: 0.9999999}}
    effect: fails
    setting: max_sequences
    why: >-
      SGLang divides {name.max_sequences} among its {runs.attention_groups} attention groups. With {max_sequences}, each
      gets no request, and the server will not start.
    fix: Set {name.max_sequences} to a multiple of {runs.attention_groups}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "0.5.22"}
      fires: [--tp 8 --attn-dp-size 8 --max-running-requests 7]
      passes:
        - --tp 8 --attn-dp-size 8 --max-running-requests 8
        - {engine_version: "0.5.23", launch: --tp 8 --attn-dp-size 8 --max-running-requests 7}
    evidence: ["sglang 0.5.22 sglang/srt/managers/tp_worker.py", "sglang 0.5.23 sglang/srt/mem_cache/kv_cache_configurator.py"]

  - code: group-chunk-not-whole-pages
    title: An attention group's share of the prefill chunk is not whole pages
    when: {engine: [sglang], runs.attention_groups: {min: 2}, rank_chunk: {min: 1}, disaggregation: {not: [decode]}}
    any: [{batched_tokens: [null]}, {chunk_pages: {multiple_of: 1}}]  # else chunk-not-whole-pages reports it
    needs: {rank_chunk_pages: {multiple_of: 1}}
    effect: fails
    setting: batched_tokens
    why: >-
      SGLang divides the prefill chunk of {runs.prefill_chunk} tokens among {runs.attention_groups} attention groups.
      Each share must be whole pages of {runs.block_size} tokens, so it will not start.
    fix: Set {name.batched_tokens} to a multiple of {runs.attention_groups} times {runs.block_size}.
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8 --attn-dp-size 2 --chunked-prefill-size 256, --tp 6 --attn-dp-size 6]
      passes:
        - --tp 8 --attn-dp-size 8 --chunked-prefill-size 2048
        - --tp 6 --attn-dp-size 6 --disaggregation-mode decode
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:529", "sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:495"]

  - code: nodes-with-ray
    title: vLLM's own node flags do not go with Ray
    when: {engine: [vllm], nodes: {min: 2}, executor: [ray]}
    effect: fails
    setting: nodes
    why: vLLM will not start with {name.nodes} and the Ray executor, which finds its nodes by itself.
    fix: Remove {name.nodes} and start the server on one node of the Ray cluster, or remove {name.executor}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires: [-tp 16 --nnodes 2 --distributed-executor-backend ray]
      passes: [-tp 16 --distributed-executor-backend ray, -tp 16 --nnodes 2 --distributed-executor-backend mp]
    evidence: ["vllm 0.36.0 vllm/config/parallel.py:1420"]
