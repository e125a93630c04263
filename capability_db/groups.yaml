# What `check` knows of a launch's place among others. advisor/deployment/relations.py works these facts out,
# and rules/groups.yaml tests them. A fact is unknown where the launch has no such relation.
facts:
  - {name: group.role, about: the launch's role, values: [serve, prefill, decode]}
  - {name: group.model_argument, about: the model as it is typed}
  - {name: group.release, about: the engine's release}
  - {name: group.gpus, about: the number of GPUs that the server takes, type: number}
  - {name: group.gpus_per_node, about: the server's GPUs divided by its nodes, type: number}
  - {name: group.nodes_after, about: the number of nodes after this one, type: number}
  - {name: group.visible_gpus, about: the number of GPUs that the process can see, type: number}
  - {name: group.local_gpus, about: the number of GPUs that the process needs to see, type: number}
  - {name: group.hidden_gpus, about: the number of GPUs that it needs and cannot see, type: number}

  - {name: group.other, about: the launch that it is compared with}
  - {name: group.shared_ports, about: the list of ports that both listen on}
  - {name: group.shared_gpus, about: the list of GPUs that both use}
  - {name: group.memory_overdrawn, about: whether together they ask for more than a whole GPU's memory, type: bool}

  - {name: group.rank_repeated, about: whether an earlier launch has the same rank, type: bool}
  - {name: group.started_gpus, about: the number of GPUs that the server's ranks bring, type: number}
  - {name: group.missing_gpus, about: the number of GPUs that no rank brings, type: number}
  - {name: group.started_together, about: whether the input runs all of these ranks at once, type: bool}
  - {name: group.ranks_differ_in_layout, about: the list of differences in the ranks' layout}
  - {name: group.ranks_differ_in_work, about: the list of differences in what the ranks compute}
  - {name: group.ranks_differ_otherwise, about: the list of other differences between the ranks}

  - {name: group.same_role, about: whether both have one role and no launch has the other, type: bool}
  - {name: group.same_model, about: whether those two serve the same model, type: bool}
  - {name: group.other_connector, about: the other side's KV connector}
  - {name: group.sides_differ_in_connector, about: the list of differences in how the sides connect}
  - {name: group.sides_differ_in_model, about: the difference in the sides' models}
  - {name: group.sides_differ_in_nixl_hash, about: the list of differences in what NIXL compares}
  - {name: group.sides_differ_in_cache, about: the list of differences in the sides' KV caches}
  - {name: group.sides_differ_in_pages, about: the list of differences in the sides' cache pages}
  - {name: group.sides_differ_in_index, about: the list of differences in the sides' indexer caches}
  - {name: group.sides_differ_in_drafts, about: the list of differences in the sides' speculation}
  - {name: group.sides_differ_in_attention_tp, about: the difference in the sides' attention TP}
  - {name: group.attention_tp, about: the number of GPUs that share each request's attention, type: number}

  - {name: derived_port_offset, about: how far above its port a server takes further ports, type: number}
  - {name: derived_ports, about: the number of those ports, type: number}

outcomes:
  - fact: derived_port_offset
    when: {engine: [sglang], init_address: [null]}
    cases:
      - {when: {runs.attention_groups: {min: 2}}, value: 233}
      - {when: {prefill_cp: [true], release: {until: "0.5.22"}}, value: 233}
    evidence: &derived ["sglang 1.0.1 sglang/srt/server_args.py:956-1038", "sglang 0.5.20 sglang/srt/arg_groups/deepseek_v4_hook.py:215"]
  - {fact: derived_ports, cases: [{when: {derived_port_offset: {min: 1}}, value: 7}], evidence: *derived}

comparisons:
  - fact: group.ranks_differ_in_layout
    between: ranks
    of: [model, tp, pipeline_parallel, data_parallel, attention_data_parallel, dp_attention, expert_parallel, expert_ranks,
         decode_context_parallel, prefill_context_parallel, nodes, master_port, data_parallel_port]
    evidence: ["vllm 0.35.0 vllm/config/parallel.py:1131"]
  - fact: group.ranks_differ_in_work
    between: ranks
    of: [group.release, dtype, context, batched_tokens, max_sequences, draft_method, draft_tokens, eager, moe_backend, all_to_all,
         runs.aiter, runs.kv_cache_dtype, runs.indexer_dtype, runs.block_size, runs.sparse_mla_kernel, runs.mono_decode, runs.topk_frequency]
    evidence: ["vllm 0.35.0 vllm/entrypoints/cli/serve.py:222"]
  # Ranks, addresses, ports, device masks and interface names differ by design, and only the first node answers requests.
  - fact: group.ranks_differ_otherwise
    between: ranks
    all_but: (?i)rank|addr|port|host|headless|size-local|_ip|visible|ifname|device|api|served|parser|tool|template|log|metrics|-lb|ssl|model$|model-path
    evidence: ["vllm 0.35.0 vllm/entrypoints/cli/serve.py:222"]

  - fact: group.sides_differ_in_connector
    between: sides
    of: [kv_connector, transfer_backend]
    evidence: &sglang ["sglang 1.0.1 sglang/srt/disaggregation/common/conn.py:1960-2075"]
  - {fact: group.sides_differ_in_model, between: sides, of: [model], evidence: *sglang}
  - fact: group.sides_differ_in_nixl_hash
    between: sides
    of: [group.release, group.model_argument, runs.kv_cache_dtype, runs.sparse_mla_kernel, draft_method, draft_model]
    evidence: ["vllm 0.35.0 vllm/distributed/kv_transfer/kv_connector/v1/nixl/metadata.py:195"]
  - {fact: group.sides_differ_in_cache, between: sides, of: [runs.kv_cache_dtype], evidence: *sglang}
  - {fact: group.sides_differ_in_pages, between: sides, of: [runs.block_size, runs.kv_cache_dtype], evidence: *sglang}
  - fact: group.sides_differ_in_index
    between: sides
    of: [runs.indexer_dtype, index_page8]
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py:1817"]
  - {fact: group.sides_differ_in_drafts, between: sides, of: [draft_method, draft_tokens], evidence: *sglang}
  - {fact: group.sides_differ_in_attention_tp, between: sides, of: [group.attention_tp], evidence: *sglang}

notices:
  - code: group-size-differs
    effect: fails
    title: The file and the command disagree on the number of nodes
    why: The file starts this server on {stated} nodes, but --nnodes is {nodes}. The nodes will not form one server.
    fix: Make the group's size and --nnodes the same.
    evidence: [https://github.com/kubernetes-sigs/lws]

samples:
  - {codes: [group-size-differs], values: {stated: 4, nodes: 2}}

phrases:
  - name: if-started-together
    text: "{outlook}: {message} That holds only if both are started, and the script may offer them as alternatives."
