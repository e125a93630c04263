# Rules about a launch's place among others. In their examples, the launches under `beside` run at the same time.
rules:
  # One launch that is part of a group
  - code: nodes-do-not-divide
    title: The server's GPUs cannot be divided evenly among its nodes
    when: {nodes: {min: 2}, group.gpus_per_node: {min: 0}}
    needs: {group.gpus_per_node: {multiple_of: 1}}
    effect: fails
    setting: nodes
    why: The server takes {group.gpus} GPUs, which cannot be divided evenly among {nodes} nodes. It will not start.
    fix: Set {name.nodes} to a number that divides {group.gpus}, or change the parallel sizes.
    examples:
      target: &vllm {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 16 --nnodes 3
        - {<<: &sglang {engine: sglang, engine_version: "1.0.1"}, launch: --tp 1 --nnodes 2}
      passes: [-tp 16 --nnodes 2, -tp 8 -pp 3 --nnodes 3]
    evidence: ["vllm 0.35.0 vllm/engine/arg_utils.py:2443", "sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:400"]

  - code: node-rank-out-of-range
    title: The node rank is not one of the server's nodes
    when: {nodes: {min: 2}}
    any: [{group.nodes_after: {max: -1}}]
    effect: fails
    setting: node_rank
    why: "{name.node_rank} is {node_rank}, but the server has only {nodes} nodes, which count from 0. It will not start."
    fix: Give each node its own rank, from 0 to one less than {nodes}.
    unseen: SGLang does not compare the two, and the other nodes wait for a rank that never joins.
    examples:
      target: *vllm
      fires: [-tp 16 --nnodes 2 --node-rank 2 --headless]
      passes: [-tp 16 --nnodes 2 --node-rank 1 --headless, -tp 8]
    evidence: ["vllm 0.35.0 vllm/engine/arg_utils.py:2451"]

  - code: head-address-missing
    title: A later node is not told the first node's address
    when: {group.role: [serve, prefill, decode], nodes: {min: 2}, node_rank: {min: 1}}
    any:
      - {engine: [vllm], master_address: [127.0.0.1], data_parallel_address: [null]}
      - {engine: [sglang], init_address: [null]}
    effect: fails
    setting: node_rank
    why: This is node {node_rank} of {nodes}, but it has no address for the first node. It looks for that node on its own host, and never joins.
    fix: Give every node the first node's address, with --master-addr for vLLM or --dist-init-addr for SGLang.
    unseen: The arguments are accepted, and the nodes then wait for each other.
    examples:
      target: *vllm
      fires: [-tp 16 --nnodes 2 --node-rank 1 --headless, {<<: *sglang, launch: --tp 16 --nnodes 2 --node-rank 1}]
      passes:
        - -tp 16 --nnodes 2 --node-rank 1 --headless --master-addr node0
        - -tp 16 --nnodes 2
        - {<<: *sglang, launch: "--tp 16 --nnodes 2 --node-rank 1 --dist-init-addr node0:20000"}
    evidence: ["vllm 0.35.0 vllm/entrypoints/cli/serve.py:226", "sglang 1.0.1 sglang/srt/arg_groups/fields/parallel.py"]

  - code: gpus-not-visible
    title: The launch can see fewer GPUs than it needs
    when: {group.hidden_gpus: {min: 1}}
    effect: no-fit
    setting: tp
    why: This process needs {group.local_gpus} GPUs, but its list of visible devices has only {group.visible_gpus}. It will not start.
    fix: Add GPUs to CUDA_VISIBLE_DEVICES or HIP_VISIBLE_DEVICES, or lower the parallel sizes.
    examples:
      target: *vllm
      fires: ["CUDA_VISIBLE_DEVICES=0,1,2 -tp 4", {gpu: mi355x, launch: "HIP_VISIBLE_DEVICES=0,1 -tp 2 -dp 2"}]
      passes: ["CUDA_VISIBLE_DEVICES=4,5,6,7 -tp 4", "CUDA_VISIBLE_DEVICES=0,1,2,3 -tp 8 --nnodes 2"]
    evidence: [vllm 0.35.0 vllm/v1/worker/gpu_worker.py]

  - code: connector-unknown
    title: vLLM has no KV connector of this name
    when: {engine: [vllm], kv_connector_module: [null]}
    any:
      - kv_connector:
          not: [null, NixlConnector, NixlPullConnector, NixlPushConnector, MoRIIOConnector, MooncakeConnector, MooncakeStoreConnector,
                MultiConnector, HiSparseConnector, OffloadingConnector, SimpleCPUOffloadConnector, LMCacheConnectorV1, LMCacheMPConnector,
                FlexKVConnectorV1, HF3FSKVConnector, UMBPStoreConnector, DecodeBenchConnector, ExampleConnector, ExampleHiddenStatesConnector]
      - {kv_connector: [UMBPStoreConnector], release: {until: "0.34.0"}}
    effect: fails
    setting: kv_connector
    why: vLLM {release} has no KV connector called {kv_connector}. The server will not start, unless a plugin registers that name.
    fix: >-
      For prefill and decode, use NixlConnector, MoRIIOConnector or MooncakeConnector. For a connector of your own, add
      kv_connector_module_path.
    unseen: The name is looked up when the cache is set up.
    examples:
      target: *vllm
      fires:
        - "-tp 8 --kv-transfer-config.kv_connector NixlConector --kv-transfer-config.kv_role kv_producer"
        - {engine_version: "0.33.0", launch: &umbp "-tp 8 --kv-transfer-config.kv_connector UMBPStoreConnector --kv-transfer-config.kv_role kv_both"}
      passes:
        - &producer "-tp 4 --kv-transfer-config.kv_connector NixlConnector --kv-transfer-config.kv_role kv_producer"
        - {engine_version: "0.34.0", launch: *umbp}
        - "-tp 8 --kv-transfer-config.kv_connector Mine --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_module_path mine"
    evidence: ["vllm 0.35.0 vllm/distributed/kv_transfer/kv_connector/factory.py:142"]

  # Launches on one host
  - code: port-used-twice
    title: Two launches on one host listen on the same port
    when: {group.shared_ports: {not: [null]}}
    effect: fails
    why: This launch and {group.other} run on one host at the same time, and both listen on port {group.shared_ports}. Only one can.
    fix: >-
      Give each launch its own --port. With NIXL, each also needs its own VLLM_NIXL_SIDE_CHANNEL_PORT, and each SGLang prefill
      server its own --disaggregation-bootstrap-port. With DP attention, SGLang also takes 7 ports from its own plus 233, so
      keep such servers' ports 10 apart.
    unseen: Each launch starts when it is alone.
    examples:
      target: &small {model: deepseek-v4-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {launch: -tp 4, beside: [-tp 4 --port 8000]}
        - {<<: &attention {engine: sglang, engine_version: "1.0.1", launch: --tp 4 --attn-dp-size 4}, beside: [--tp 4 --attn-dp-size 4 --port 30001]}
      passes:
        - {launch: -tp 4, beside: [-tp 4 --port 8001]}
        - {<<: *attention, beside: [--tp 4 --attn-dp-size 4 --port 30010]}
    evidence: ["vllm 0.35.0 vllm/entrypoints/launchers/launcher.py:361", "vllm 0.35.0 vllm/distributed/kv_transfer/kv_connector/v1/nixl/base_scheduler.py:79"]

  - code: gpus-used-twice
    title: Two launches on one host take the same GPUs
    when: {group.shared_gpus: {not: [null]}, group.memory_overdrawn: [true]}
    effect: no-fit
    why: >-
      This launch and {group.other} run at the same time, and both use GPU {group.shared_gpus}. Together they ask for more memory
      than a GPU has.
    fix: Give each launch its own GPUs, with CUDA_VISIBLE_DEVICES or HIP_VISIBLE_DEVICES.
    examples:
      target: *small
      fires:
        - {launch: -tp 4, beside: [-tp 4 --port 8001]}
        - {launch: "CUDA_VISIBLE_DEVICES=2,3 -tp 2", beside: ["CUDA_VISIBLE_DEVICES=3,4 -tp 2 --port 8001"]}
      passes:
        - {launch: -tp 4, beside: ["CUDA_VISIBLE_DEVICES=4,5,6,7 -tp 4 --port 8001"]}
        - {launch: -tp 8 --gpu-memory-utilization 0.45, beside: [-tp 8 --gpu-memory-utilization 0.45 --port 8001]}
        - {<<: *sglang, launch: --tp 4, beside: [--tp 4 --base-gpu-id 4 --port 30001]}
    evidence: [vllm 0.35.0 vllm/v1/worker/utils.py]

  # The ranks of one server
  - code: rank-used-twice
    title: Two nodes of one server have the same rank
    when: {group.rank_repeated: [true]}
    effect: fails
    setting: node_rank
    why: An earlier launch of this server has the same rank. The server waits for the rank that nobody has, and never starts.
    fix: Give each node its own rank, counting from 0.
    unseen: Each launch is valid by itself.
    examples:
      target: *vllm
      fires: [{launch: &head -tp 16 --nnodes 2 --master-addr node0, beside: [*head]}]
      passes: [{launch: &worker -tp 16 --nnodes 2 --master-addr node0 --node-rank 1 --headless, beside: [*head]}]
    evidence: ["vllm 0.35.0 vllm/engine/arg_utils.py:2458"]

  - code: ranks-do-not-add-up
    title: The ranks that are started do not make up the server
    when: {group.missing_gpus: {not: [0]}}
    any: [{group.started_together: [true]}, {group.missing_gpus: {max: -1}}]
    effect: fails
    setting: nodes
    why: The server takes {group.gpus} GPUs, but the ranks that are started bring {group.started_gpus}. It waits for them to match, and never starts.
    fix: Start one launch for each node, and make the local sizes add up to the whole.
    unseen: Each launch is valid by itself.
    examples:
      target: *vllm
      fires:
        - &two-of-three
          launch: -tp 8 -pp 3 --nnodes 3 --master-addr node0 --node-rank 1 --headless
          beside: [-tp 8 -pp 3 --nnodes 3 --master-addr node0]
        - launch: -dp 16 --data-parallel-size-local 4 --data-parallel-start-rank 8 --data-parallel-address node0 --headless
          beside: [&dp-head -dp 16 --data-parallel-size-local 8 --data-parallel-address node0]
      passes:
        - {launch: *worker, beside: [*head]}
        - {launch: -dp 16 --data-parallel-size-local 8 --data-parallel-start-rank 8 --data-parallel-address node0 --headless, beside: [*dp-head]}
    evidence: ["vllm 0.35.0 vllm/v1/engine/utils.py:1595"]

  - code: ranks-differ-in-layout
    title: The nodes of one server disagree on its layout
    when: {group.ranks_differ_in_layout: {not: [null]}}
    effect: fails
    why: This node and {group.other} are one server, but they differ in {group.ranks_differ_in_layout}. The server will not start.
    fix: Give every node the same model and the same sizes, which are those of the whole server.
    unseen: Each launch is valid by itself.
    examples:
      target: *vllm
      fires: [{launch: -tp 8 -pp 2 --nnodes 2 --master-addr node0 --node-rank 1 --headless, beside: [*head]}]
      passes: [{launch: *worker, beside: [*head]}]
    evidence: ["vllm 0.35.0 vllm/v1/engine/utils.py:1595", "vllm 0.35.0 vllm/entrypoints/cli/serve.py:222"]

  - code: ranks-differ-in-work
    title: The nodes of one server are set to compute different things
    when: {group.ranks_differ_in_work: {not: [null]}}
    effect: crashes
    why: >-
      This node and {group.other} are one server, but they differ in {group.ranks_differ_in_work}. Each node builds its workers
      from its own command, and the engine does not compare them. The server can hang, crash or answer wrongly.
    fix: Give every node the same release, flags and engine variables.
    examples:
      target: *vllm
      fires: [{launch: *worker, beside: [-tp 16 --nnodes 2 --master-addr node0 --kv-cache-dtype fp8]}]
      passes: [{launch: *worker, beside: [-tp 16 --nnodes 2 --master-addr node0 --port 8080]}]
    evidence:
      - source: vllm 0.35.0 vllm/entrypoints/cli/serve.py:222
        summary: No comparison was found in either engine. What a mismatch does is inferred, and was not run.

  - code: ranks-differ
    title: The nodes of one server have different flags or variables
    when: {group.ranks_differ_otherwise: {not: [null]}}
    effect: note
    why: This node and {group.other} are one server, but they differ in {group.ranks_differ_otherwise}. The engine does not compare them.
    fix: Unless the difference is meant, give every node the same flags and engine variables.
    examples:
      target: *vllm
      fires: [{launch: *worker, beside: [-tp 16 --nnodes 2 --master-addr node0 --seed 1]}]
      passes: [{launch: *worker, beside: [-tp 16 --nnodes 2 --master-addr node0 --served-model-name chat]}]
    evidence: ["vllm 0.35.0 vllm/entrypoints/cli/serve.py:222"]

  # A prefill and a decode server. They first meet after both have loaded and look healthy.
  - code: sides-have-one-role
    title: Launches that run together all have the same role
    when: {group.same_role: [true]}
    effect: note
    why: >-
      This launch and {group.other} are both {group.role} servers, and the input has none of the other kind. A request needs a
      prefill server and a decode server.
    fix: Unless the other side runs elsewhere, give one of them the other role.
    examples:
      target: *small
      fires: [{launch: *producer, beside: [*producer]}]
      passes: [{launch: "-tp 4 --kv-transfer-config.kv_connector NixlConnector --kv-transfer-config.kv_role kv_consumer", beside: [*producer]}]
    evidence: [vllm 0.35.0 vllm/config/kv_transfer.py]

  - code: one-role-two-models
    title: Servers of one role have different models
    when: {group.same_role: [true], group.same_model: [false]}
    effect: note
    why: This launch and {group.other} serve different models, so they cannot share a KV cache or stand behind one router.
    examples:
      target: *small
      fires: [{launch: *producer, beside: [{model: glm-5.3, launch: *producer}]}]
      passes: [{launch: *producer, beside: [*producer]}]
    evidence: [vllm 0.35.0 vllm/config/kv_transfer.py]

  - code: sides-differ-in-model
    title: The prefill and the decode server have different models
    when: {group.sides_differ_in_model: {not: [null]}}
    effect: fails
    why: "This decode server and {group.other} cannot share a KV cache: they differ in {group.sides_differ_in_model}."
    fix: Serve the same checkpoint on both sides.
    unseen: &later The sides first meet on the first request.
    examples:
      target: *small
      fires:
        - launch: &consumer "-tp 4 --kv-transfer-config.kv_connector NixlConnector --kv-transfer-config.kv_role kv_consumer"
          beside: [{model: glm-5.3, launch: *producer}]
      passes: [&nixl-pair {launch: *consumer, beside: [*producer]}]
    evidence: [&nixl "vllm 0.35.0 vllm/distributed/kv_transfer/kv_connector/v1/nixl/metadata.py:195"]

  - code: sides-differ-in-connector
    title: The prefill and the decode server use different connectors
    when: {group.sides_differ_in_connector: {not: [null]}}
    any:
      - {engine: [sglang], transfer_backend: {not: [fake]}}
      - {kv_connector: [NixlConnector, MoRIIOConnector, MooncakeConnector], group.other_connector: [NixlConnector, MoRIIOConnector, MooncakeConnector]}
    effect: fails
    why: "This decode server cannot fetch a KV cache from {group.other}: they differ in {group.sides_differ_in_connector}."
    fix: Use the same one on both sides.
    unseen: *later
    examples:
      target: *small
      fires:
        - {launch: *consumer, beside: [&mori-producer "-tp 4 --kv-transfer-config.kv_connector MoRIIOConnector --kv-transfer-config.kv_role kv_producer"]}
        - {<<: *sglang, launch: --tp 4 --disaggregation-mode decode --disaggregation-transfer-backend nixl, beside: [&prefill --tp 4 --disaggregation-mode prefill]}
      passes: [*nixl-pair, &sglang-pair {<<: *sglang, launch: &decode --tp 4 --disaggregation-mode decode, beside: [*prefill]}]
    evidence: [&conn "sglang 1.0.1 sglang/srt/disaggregation/common/conn.py:1960-2075"]

  - code: nixl-sides-differ
    title: NIXL refuses a prefill and a decode server that differ
    when:
      kv_connector: [NixlConnector, NixlPullConnector, NixlPushConnector]
      group.sides_differ_in_model: [null]
      group.sides_differ_in_nixl_hash: {not: [null]}
      nixl_compares: {not: [false]}
    effect: fails
    why: >-
      This decode server and {group.other} differ in {group.sides_differ_in_nixl_hash}. Both will start and look healthy, but
      NIXL refuses every transfer between them.
    fix: Use the same on both sides.
    unseen: *later
    examples:
      target: *vllm
      fires: [{launch: *consumer, beside: [&fp8-producer "-tp 4 --kv-cache-dtype fp8 --kv-transfer-config.kv_connector NixlConnector --kv-transfer-config.kv_role kv_producer"]}]
      passes:
        - *nixl-pair
        - &unchecked-pair
          launch: >-
            -tp 4 --kv-transfer-config '{"kv_connector":"NixlConnector","kv_role":"kv_consumer","kv_connector_extra_config":{"enforce_handshake_compat":false}}'
          beside: [*fp8-producer]
    evidence: [*nixl]

  - code: sglang-sides-differ
    title: SGLang refuses a prefill and a decode server whose caches differ
    when: {engine: [sglang], group.sides_differ_in_model: [null], group.sides_differ_in_pages: {not: [null]}}
    effect: fails
    why: >-
      This decode server and {group.other} differ in {group.sides_differ_in_pages}. Both will start and look healthy, but the
      decode server stops at the first transfer.
    fix: Use the same on both sides.
    unseen: *later
    examples:
      target: {model: glm-5.3, gpu: h200, <<: *sglang}
      fires: [{launch: --tp 4 --disaggregation-mode decode --kv-cache-dtype bfloat16, beside: [--tp 4 --disaggregation-mode prefill --kv-cache-dtype fp8_e4m3]}]
      passes: [*sglang-pair]
    evidence: [*conn]

  - code: sides-differ-in-attention-tp
    title: SGLang needs the same attention TP on both sides for this model
    when: {engine: [sglang], group.sides_differ_in_attention_tp: {not: [null]}, group.sides_differ_in_model: [null]}
    any:
      - {family: [deepseek-v4.1], draft_method: [DSPARK]}
      - {family: [minimax-m3], runs.kv_cache_dtype: {not: [nvfp4]}}
    effect: fails
    setting: tp
    why: >-
      This decode server and {group.other} differ in {group.sides_differ_in_attention_tp}. For this model, the decode server
      stops at the first transfer.
    fix: Make {name.tp}, divided by the attention DP size, the same on both sides.
    unseen: *later
    examples:
      target: {model: minimax-m3, gpu: h200, <<: *sglang}
      fires:
        - &wider {launch: --tp 8 --disaggregation-mode decode, beside: [*prefill]}
        - {model: deepseek-v4.1-flash, launch: --tp 8 --disaggregation-mode decode --speculative-algorithm DSPARK, beside: [*prefill]}
      passes:
        - {launch: --tp 8 --attn-dp-size 2 --disaggregation-mode decode, beside: [*prefill]}
        - {<<: *wider, model: deepseek-v4.1-flash}
    evidence: [*conn]

  - code: sides-differ-in-drafts
    title: SGLang needs the same DSpark settings on both sides
    when: {engine: [sglang], family: [deepseek-v4.1], group.sides_differ_in_drafts: {not: [null]}, group.sides_differ_in_model: [null]}
    effect: fails
    why: >-
      This decode server and {group.other} differ in {group.sides_differ_in_drafts}. For this model, the decode server stops at
      the first transfer.
    fix: Use the same speculative settings on both sides.
    unseen: *later
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, <<: *sglang}
      fires: [&drafted {launch: --tp 4 --disaggregation-mode decode --speculative-algorithm DSPARK, beside: [*prefill]}]
      passes: [*sglang-pair, {<<: *drafted, model: deepseek-v4-flash}]
    evidence: [*conn]

  - code: sides-differ-in-index
    title: The prefill and the decode server store the indexer cache differently
    when: {group.sides_differ_in_index: {not: [null]}, group.sides_differ_in_model: [null]}
    effect: wrong-output
    why: >-
      This decode server and {group.other} differ in {group.sides_differ_in_index}. The connector does not compare this setting.
      The transfer may be refused for its size, or else the decode server misreads the indexer cache and picks the wrong tokens.
    fix: Use the same on both sides.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, <<: *sglang}
      fires: [{launch: SGLANG_HIP_DSV41_INDEX_K_PAGE8=1 --tp 4 --disaggregation-mode decode, beside: [*prefill]}]
      passes: [*sglang-pair]
    evidence:
      - *nixl
      - source: sglang 1.0.1 sglang/srt/mem_cache/deepseek_v4_memory_pool.py:1817
        summary: Wrong output is inferred from the two layouts, and was not run.

  - code: sides-differ-unnoticed
    title: The prefill and the decode server store the KV cache differently, and nothing compares them
    when: {engine: [vllm], group.sides_differ_in_cache: {not: [null]}, group.sides_differ_in_model: [null]}
    any: [{kv_connector: [MoRIIOConnector]}, {nixl_compares: [false]}]
    effect: wrong-output
    why: >-
      This decode server and {group.other} differ in {group.sides_differ_in_cache}. The connector does not compare this setting,
      so the decode server can misread the cache that it is sent.
    fix: Use the same on both sides.
    examples:
      target: *vllm
      fires:
        - {launch: "-tp 4 --kv-cache-dtype fp8 --kv-transfer-config.kv_connector MoRIIOConnector --kv-transfer-config.kv_role kv_consumer", beside: [*mori-producer]}
        - *unchecked-pair
      passes:
        - {launch: "-tp 4 --kv-transfer-config.kv_connector MoRIIOConnector --kv-transfer-config.kv_role kv_consumer", beside: [*mori-producer]}
        - {launch: *consumer, beside: [*fp8-producer]}
    evidence:
      - source: vllm 0.35.0 vllm/distributed/kv_transfer/kv_connector/v1/moriio/moriio_connector.py:2411
        summary: Wrong output is inferred from what is not compared, and was not run.

  # The load
  - code: requests-queue
    title: The cap on running requests is below the load
    when: {queued_requests: {min: 1}, kv_role: {not: [kv_producer]}, disaggregation: {not: [prefill]}}
    effect: slower
    setting: max_sequences
    why: "{running_in_all} requests of {total_concurrency} will run at once, because the cap is {runs.max_sequences}. The other {queued_requests} wait in a queue."
    fix: Raise {name.max_sequences} if memory allows, or add servers.
    examples:
      target: {<<: *vllm, concurrency: 256}
      fires:
        - -tp 8 --max-num-seqs 255
        - {<<: *sglang, launch: --tp 8 --speculative-algorithm EAGLE}
        - {<<: *sglang, launch: --tp 8 --attn-dp-size 8 --max-running-requests 32}
      passes:
        - -tp 8 --max-num-seqs 256
        - -dp 8 --max-num-seqs 32
        - {<<: *sglang, launch: --tp 8 --max-running-requests 32 --disaggregation-mode prefill}
        - -tp 8 --max-num-seqs 32 --kv-transfer-config.kv_connector NixlConnector --kv-transfer-config.kv_role kv_producer
    evidence: ["vllm 0.35.0 vllm/config/scheduler.py:61", "sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:1506"]
