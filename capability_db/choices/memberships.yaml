# What makes a process one node of a server, or one side of a pair. $HEAD is the address of its server's first node, and
# $NODE that of its own. Where several processes share a node, each gets ports of its own, counted up from these.
facts:
  - {name: member.role, about: the process's role, values: [serve, prefill, decode]}
  - {name: member.node_rank, about: the process's node rank, type: number}
  - {name: member.apart, about: whether the deployment has several nodes, type: bool}

memberships:
  - when: {engine: [vllm], nodes: {min: 2}}
    set: {node_rank: "{member.node_rank}", master_address: $HEAD}
    why: The nodes meet at the first one. vLLM works out each node's data-parallel ranks from its node rank.
    evidence: ["vllm 0.35.0 vllm/engine/arg_utils.py:2458"]
  - when: {engine: [vllm], member.node_rank: {min: 1}}
    set: {headless: true}
    why: Only the first node answers requests.
    evidence: ["vllm 0.35.0 vllm/entrypoints/cli/serve.py:222"]
  - when: {engine: [sglang], nodes: {min: 2}}
    set: {node_rank: "{member.node_rank}", init_address: "$HEAD:20000"}
    why: The nodes meet at the first one.
    evidence: [sglang 1.0.1 sglang/srt/arg_groups/fields/parallel.py]
  - when: {engine: [sglang], member.apart: [true]}
    set: {host: 0.0.0.0}
    why: By default, SGLang cannot be reached from another node.
    evidence: [sglang-commands]

  - when: {engine: [vllm], member.role: [prefill]}
    set: {kv_connector: NixlConnector, kv_role: kv_producer, port: 8100, side_channel_port: 5600}
    why: &nixl NIXL carries the KV cache from the prefill servers to the decode servers.
    evidence: [v4-vllm-recipe]
  - when: {engine: [vllm], member.role: [decode]}
    set: {kv_connector: NixlConnector, kv_role: kv_consumer, port: 8200, side_channel_port: 6600}
    why: *nixl
    evidence: [v4-vllm-recipe]
  - when: {engine: [vllm], member.role: [prefill, decode]}
    set: {side_channel_host: $NODE}
    why: By default, NIXL's side channel listens on localhost, where another node cannot reach it.
    evidence: ["vllm 0.35.0 vllm/envs.py:249"]
  - when: {engine: [sglang], member.role: [prefill]}
    set: {disaggregation: prefill, port: 30100, bootstrap_port: 8998}
    why: &sides The prefill servers hand their KV cache to the decode servers.
    evidence: [sglang 1.0.1 sglang/srt/arg_groups/fields/disagg.py]
  - when: {engine: [sglang], member.role: [decode]}
    set: {disaggregation: decode, port: 30200}
    why: *sides
    evidence: [sglang 1.0.1 sglang/srt/arg_groups/fields/disagg.py]
  - when: {engine: [sglang], member.role: [prefill, decode], vendor: [amd]}
    set: {transfer_backend: mori}
    why: MoRI is AMD's library for such transfers.
    evidence: [sglang 1.0.1 sglang/srt/disaggregation/mori/conn.py]

# A router gives up on servers that are not up in time: vLLM's after 10 minutes by default, and SGLang's after 30.
routers:
  - name: vllm
    package: vllm-router
    image: vllm/vllm-router:v0.1.17
    ready_path: /readiness
    command: [vllm-router, --vllm-pd-disaggregation, --host, "{host}", --port, "{port}", --worker-startup-timeout-secs, "{start_up_s}"]
    prefill: [--prefill, "{url}"]
    decode: [--decode, "{url}"]
    evidence:
      - v4-vllm-recipe
      - source: https://github.com/vllm-project/router
        summary: Its release pipeline publishes vllm/vllm-router:v<version>. The registry was not queried. Public deployments name v0.1.16 and v0.1.17.
  - name: sglang
    package: sglang-router
    image: lmsysorg/sgl-model-gateway:v0.3.2
    ready_path: /readiness
    command: [python3, -m, sglang_router.launch_router, --pd-disaggregation, --host, "{host}", --port, "{port}",
              --worker-startup-timeout-secs, "{start_up_s}", --prometheus-host, "{host}"]
    prefill: [--prefill, "{url}", "{bootstrap_port}"]
    decode: [--decode, "{url}"]
    evidence:
      - https://docs.sglang.io/docs/advanced_features/pd_disaggregation
      - source: https://pypi.org/project/sglang-router/0.3.2/
        summary: It names the image lmsysorg/sgl-model-gateway. The registry was not queried. Public deployments name v0.3.1 and v0.3.2.
