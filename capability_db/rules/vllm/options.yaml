# Flags that vLLM takes only beside another flag, or up to another's value. The model makes no difference.
rules:
  - code: log-outputs-needs-log-requests
    title: Outputs are logged only with their requests
    when: {engine: [vllm], log_outputs: [true], log_requests: [false]}
    effect: fails
    setting: log_outputs
    why: vLLM will not start with {name.log_outputs} unless {name.log_requests} is on too.
    fix: Add {name.log_requests}, which writes users' prompts to the log, or remove {name.log_outputs}.
    examples:
      target: &glm {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.36.0"}
      fires: [--enable-log-outputs]
      passes: [--enable-log-outputs --enable-log-requests]
    evidence: ["vllm 0.36.0 vllm/entrypoints/common/cli_args.py:588"]

  - code: request-metrics-need-statistics
    title: Per-request metrics need the engine's statistics
    when: {engine: [vllm], request_metrics: [true], no_statistics: [true]}
    effect: fails
    setting: no_statistics
    why: vLLM will not start with both {name.request_metrics} and {name.no_statistics}. The metrics come from those statistics.
    repair: {no_statistics: null}
    examples:
      target: *glm
      fires: [--enable-per-request-metrics --disable-log-stats]
      passes: [--enable-per-request-metrics, --disable-log-stats]
    evidence: ["vllm 0.36.0 vllm/entrypoints/common/cli_args.py:610"]

  - code: draft-metrics-need-a-draft
    title: Speculation metrics need speculative decoding
    when: {engine: [vllm], draft_metrics: [summary, detailed], draft_method: [null], draft_model: [null], speculative_tokens: [null]}
    effect: fails
    setting: draft_metrics
    why: vLLM will not start with {name.draft_metrics} in a launch that has no speculative decoding.
    repair: {draft_metrics: null}
    examples:
      target: *glm
      fires: [--per-request-spec-decode-metrics summary, --per-request-spec-decode-metrics detailed]
      passes: [--per-request-spec-decode-metrics summary --spec-method mtp --spec-tokens 1]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:2047"]

  - code: traces-need-endpoint
    title: Detailed traces need a collector
    when: {engine: [vllm], detailed_traces: [true], trace_endpoint: [false]}
    effect: fails
    setting: detailed_traces
    why: vLLM will not start with {name.detailed_traces} unless {name.trace_endpoint} says where to send the traces.
    fix: Add {name.trace_endpoint}, or remove {name.detailed_traces}.
    examples:
      target: *glm
      fires: [--collect-detailed-traces all]
      passes: ["--collect-detailed-traces all --otlp-traces-endpoint grpc://127.0.0.1:4317"]
    evidence: ["vllm 0.36.0 vllm/config/observability.py:228"]

  - code: sampling-mask-setup
    title: Returning the sampling mask needs processed log-probabilities
    when: {engine: [vllm], sampling_mask: [true]}
    any:
      - {logprobs_mode: {not: [processed_logprobs]}}
      - {adaptive_verification: [true]}
      - {draft_method: {not: [null]}, release: {until: "0.32.0"}}
      - {runs.v1_runner: [true]}
    effect: fails
    setting: sampling_mask
    why: >-
      vLLM will not start this launch with {name.sampling_mask}. It needs {name.logprobs_mode} processed_logprobs and the
      V2 model runner. It refuses adaptive verification, and before 0.32.0 any speculative decoding.
    fix: Set {name.logprobs_mode} processed_logprobs and remove what it refuses, or remove {name.sampling_mask}.
    examples:
      target: *glm
      fires:
        - --return-sampling-mask
        - {engine_version: "0.31.0", launch: &drafts --return-sampling-mask --logprobs-mode processed_logprobs --spec-method mtp --spec-tokens 1}
      passes:
        - *drafts
        - {engine_version: "0.31.0", launch: --return-sampling-mask --logprobs-mode processed_logprobs --spec-tokens 1}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1549,1563", "vllm 0.31.0 vllm/config/vllm.py:1269"]

  - code: sharded-sampling-conflict
    title: Batch-sharded sampling refuses an output that is asked for
    when: {engine: [vllm], sharded_sampling: [true]}
    any: [{most_logprobs: {max: -1}}, {sampling_mask: [true]}, {adaptive_verification: [true], release: {until: "0.33.0"}}]
    effect: fails
    setting: sharded_sampling
    why: >-
      vLLM will not start with {name.sharded_sampling} together with unlimited log-probabilities or the sampling mask.
      Before 0.33.0 it also refuses adaptive verification.
    repair: {sharded_sampling: null}
    examples:
      target: *glm
      fires:
        - -tp 8 --enable-batch-sharded-sampling --max-logprobs -1
        - -tp 8 --enable-batch-sharded-sampling --return-sampling-mask --logprobs-mode processed_logprobs
        - {engine_version: "0.30.0", launch: '-tp 8 --enable-batch-sharded-sampling --max-logprobs 100 --speculative-config ''{"enable_adaptive_verification":true}'''}
      passes:
        - -tp 8 --enable-batch-sharded-sampling --max-logprobs 100
        - {engine_version: "0.33.0", launch: '-tp 8 --enable-batch-sharded-sampling --max-logprobs 100 --speculative-config ''{"enable_adaptive_verification":true}'''}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:3800,3804", "vllm 0.32.0 vllm/config/vllm.py:3071"]

  - code: compact-json-needs-backend
    title: disable_any_whitespace needs a named structured-output backend
    when: {engine: [vllm], compact_json: [true], output_grammar: {not: [xgrammar, guidance]}}
    effect: fails
    setting: compact_json
    why: vLLM takes {name.compact_json} only if the backend is named as xgrammar or guidance. It will not start with {output_grammar}.
    repair: {output_grammar: xgrammar}
    examples:
      target: *glm
      fires: [--structured-outputs-config.disable_any_whitespace true]
      passes: [--structured-outputs-config.disable_any_whitespace true --structured-outputs-config.backend guidance]
    evidence: ["vllm 0.36.0 vllm/config/structured_outputs.py:52"]

  - code: cpu-loras-too-few
    title: Host memory must hold every adapter of a batch
    when: {engine: [vllm], lora: [true], cpu_lora_share: {max: 0.9999999}}
    effect: fails
    setting: cpu_loras
    why: vLLM will not start, because {name.cpu_loras} {cpu_loras} is below {name.gpu_loras} {gpu_loras}.
    repair: {cpu_loras: "{gpu_loras}"}
    examples:
      target: *glm
      fires: [--enable-lora --max-loras 4 --max-cpu-loras 2]
      passes: [--enable-lora --max-loras 4 --max-cpu-loras 4]
    evidence: ["vllm 0.36.0 vllm/config/lora.py:164"]

  - code: offload-exceeds-group
    title: More layers are offloaded than a group has
    when: {engine: [vllm], offloaded_share: {min: 1.0000001}}
    effect: fails
    setting: offloaded_in_group
    why: vLLM will not start, because {name.offloaded_in_group} {offloaded_in_group} is above {name.offload_group} {offload_group}.
    fix: Lower {name.offloaded_in_group} to {offload_group} or less.
    examples:
      target: *glm
      fires: [--offload-group-size 2 --offload-num-in-group 3]
      passes: [--offload-group-size 2 --offload-num-in-group 2]
    evidence: ["vllm 0.36.0 vllm/config/offload.py:102"]

  - code: active-sequences-above-cap
    title: The cap on active requests is above the sequence cap
    when: {engine: [vllm], active_share: {min: 1.0000001}}
    effect: fails
    setting: active_sequences
    why: vLLM will not start, because {name.active_sequences} {active_sequences} is above {name.max_sequences}, which is {runs.max_sequences}.
    repair: {active_sequences: null}
    examples:
      target: *glm
      fires: [--max-num-seqs 32 --max-num-active-seqs 64]
      passes: [--max-num-seqs 32 --max-num-active-seqs 32]
    evidence: ["vllm 0.36.0 vllm/config/scheduler.py:487"]

  - code: graph-sizes-given-twice
    title: Graph sizes are given both as a flag and in the compilation config
    when: {engine: [vllm]}
    any: [{listed_graphs_flag: [true], listed_graphs_key: [true]}, {graph_tokens_flag: [true], graph_tokens_key: [true]}]
    effect: fails
    why: >-
      vLLM takes {name.listed_graphs_flag} and {name.graph_tokens_flag} either as flags or as keys of --compilation-config.
      It will not start with one of them given in both ways, even if the values agree.
    fix: Remove the flag or the key.
    examples:
      target: *glm
      fires:
        - --max-cudagraph-capture-size 64 -cc.max_cudagraph_capture_size 64
        - --cudagraph-capture-sizes 8 -cc '{"cudagraph_capture_sizes":[8]}'
      passes: [--cudagraph-capture-sizes 8 -cc.max_cudagraph_capture_size 8]
    evidence: ["vllm 0.36.0 vllm/engine/arg_utils.py:2948,2955"]

  - code: attention-backend-given-twice
    title: The attention backend is given both as a flag and in the attention config
    when: {engine: [vllm], attention_backend_flag: [true], attention_backend_key: [true], attention_backend: {not: [AUTO, null]}}
    effect: fails
    why: >-
      vLLM takes the backend either as {name.attention_backend_flag} or as the key `backend` of --attention-config. It will
      not start with both, even if they agree.
    fix: Remove the flag or the key.
    examples:
      target: *glm
      fires:
        - --attention-backend FLASHMLA_SPARSE --attention-config '{"backend":"FLASHMLA_SPARSE"}'
      passes:
        - --attention-backend FLASHMLA_SPARSE
        - --attention-config.backend FLASHMLA_SPARSE
        - --attention-backend auto --attention-config.backend auto
    evidence: ["vllm 0.36.0 vllm/engine/arg_utils.py:2835"]

  - code: draft-option-given-twice
    title: A draft option is given both as a flag and in the speculative config
    when: {engine: [vllm]}
    any:
      - {draft_method_flag: [true], draft_method_key: [true]}
      - {draft_model_flag: [true], draft_model_key: [true]}
      - {draft_tokens_flag: [true], draft_tokens_key: [true]}
    effect: fails
    why: >-
      vLLM takes {name.draft_method_flag}, {name.draft_model_flag} and {name.draft_tokens_flag} either as flags or as keys of
      --speculative-config. It will not start with one of them given in both ways, even if the values agree.
    fix: Remove the flag or the key.
    examples:
      target: *glm
      fires:
        - --spec-method mtp --speculative-config '{"method":"mtp","num_speculative_tokens":3}'
        - --spec-tokens 3 --speculative-config '{"method":"mtp","num_speculative_tokens":3}'
        - --spec-model org/draft --speculative-config '{"model":"org/draft","num_speculative_tokens":3}'
      passes:
        - --spec-tokens 3 --speculative-config '{"method":"mtp"}'
        - --spec-method mtp --speculative-config '{"model":"org/draft","num_speculative_tokens":3}'
    evidence: ["vllm 0.36.0 vllm/engine/arg_utils.py:2216"]

  - code: autotune-given-twice
    title: FlashInfer's autotuning is set both by a flag and in the kernel config
    when: {engine: [vllm], autotune_flag: [true], autotune_key: [true]}
    effect: fails
    why: >-
      vLLM takes {name.autotune_flag} either as a flag or as a key of --kernel-config. It will not start with both, even
      if they agree.
    fix: Remove the flag or the key.
    examples:
      target: *glm
      fires:
        - --no-enable-flashinfer-autotune --kernel-config '{"enable_flashinfer_autotune":false}'
      passes: [--no-enable-flashinfer-autotune, --kernel-config.enable_flashinfer_autotune false]
    evidence: ["vllm 0.36.0 vllm/engine/arg_utils.py:2903"]

  # Sizes above the token budget are dropped first, and no default budget is below 2,048 tokens.
  - code: graph-sizes-disagree
    title: The largest graph is not the largest of the listed sizes
    when: {engine: [vllm], eager: [false], graph_mode: {not: [NONE]}, optimization_level: {not: ["0"]}, all_to_all: {not: [deepep_high_throughput]}}
    any:
      - {largest_graph_share: {max: 0.9999999}}
      - {largest_graph_share: {min: 1.0000001}, largest_graph: {max: 2048}}
      - {largest_graph_share: {min: 1.0000001}, batched_tokens: {min: 1}}
    effect: fails
    setting: graph_tokens
    why: >-
      vLLM will not start, because {name.graph_tokens} is {graph_tokens}, while the largest size in {name.listed_graphs}
      that fits {name.batched_tokens} is {largest_graph}. When both are given, they must be equal.
    repair: {graph_tokens: null}
    examples:
      target: *glm
      fires:
        - --cudagraph-capture-sizes 8 16 --max-cudagraph-capture-size 64
        - --cudagraph-capture-sizes 128 8 --max-cudagraph-capture-size 64
        - --cudagraph-capture-sizes 8 4096 --max-cudagraph-capture-size 4096 --max-num-batched-tokens 2048
        - -cc '{"cudagraph_capture_sizes":[8,16],"max_cudagraph_capture_size":64}'
      passes:
        - --cudagraph-capture-sizes 64 8 --max-cudagraph-capture-size 64
        - --cudagraph-capture-sizes 64 4096 --max-cudagraph-capture-size 64 --max-num-batched-tokens 2048
        - --cudagraph-capture-sizes 8 16 --max-cudagraph-capture-size 64 --enforce-eager
        - --cudagraph-capture-sizes 8 16 --max-cudagraph-capture-size 64 -O0
        - --cudagraph-capture-sizes 8 4096 --max-cudagraph-capture-size 4096 --max-num-batched-tokens 2048 --compilation-config '{"cudagraph_mode":"NONE"}'
        - --cudagraph-capture-sizes 128 8 --max-cudagraph-capture-size 64 --all2all-backend deepep_high_throughput
        - --cudagraph-capture-sizes 64 4096 --max-cudagraph-capture-size 64
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:2941"]

  - code: data-parallel-ranks-beyond-size
    title: The launch names more data-parallel ranks than there are
    when: {engine: [vllm]}
    any: [{local_ranks_share: {min: 1.0000001}}, {rank_position: {min: 1}, data_parallel: {min: 2}}]
    effect: fails
    setting: data_parallel
    why: >-
      vLLM will not start. {name.data_parallel} is {data_parallel}, so {name.local_data_parallel} can be at most that, and
      {name.data_parallel_rank} and {name.start_rank}, which count from 0, must be below it.
    fix: Set {name.data_parallel} to the number of ranks on all the nodes together.
    examples:
      target: *glm
      fires: [-dp 2 --data-parallel-size-local 4, -dp 2 --data-parallel-rank 2, -dp 2 -dpl 2 --data-parallel-start-rank 2]
      passes:
        - -dp 2 --data-parallel-size-local 2
        - -dp 2 --data-parallel-rank 1
        - -dp 4 -dpl 2 --data-parallel-start-rank 2
        - -dp 1 -dpl 1 --data-parallel-start-rank 1
    evidence: ["vllm 0.36.0 vllm/config/parallel.py:752,1327"]

  - code: external-rank-setup
    title: A rank behind an external load balancer is one rank of several
    when: {engine: [vllm], data_parallel_rank: {min: 0}}
    any: [{data_parallel: [1]}, {local_data_parallel: {min: 2}}, {hybrid_balancer: [true]}]
    effect: fails
    setting: data_parallel_rank
    why: >-
      {name.data_parallel_rank} makes this server a single rank behind an external load balancer. vLLM will not start
      that with a data-parallel size of 1, with several local ranks, or with {name.hybrid_balancer}.
    fix: To run several ranks in one server, use {name.start_rank} in its place. For a server by itself, remove it.
    examples:
      target: *glm
      fires:
        - --data-parallel-rank 0
        - -dp 4 --data-parallel-rank 0 --data-parallel-size-local 2
        - -dp 4 --data-parallel-rank 0 --data-parallel-hybrid-lb
      passes: [-dp 4 --data-parallel-rank 0 --data-parallel-size-local 1]
    evidence: ["vllm 0.36.0 vllm/config/parallel.py:758", "vllm 0.36.0 vllm/engine/arg_utils.py:2571", "vllm 0.36.0 vllm/entrypoints/cli/serve.py:115"]

  - code: nodes-with-ray-data-parallel
    title: Ray places data-parallel ranks by itself
    when: {engine: [vllm], nodes: {min: 2}, data_parallel_launcher: [ray]}
    effect: fails
    setting: data_parallel_launcher
    why: vLLM will not start with both {name.nodes} and {name.data_parallel_launcher} ray.
    fix: With Ray, remove {name.nodes} and start one server for the cluster. Otherwise remove {name.data_parallel_launcher}.
    examples:
      target: *glm
      fires: [-dp 2 --nnodes 2 --data-parallel-backend ray]
      passes:
        - -dp 2 --nnodes 2 --data-parallel-backend mp
        - -dp 2 --nnodes 1 --data-parallel-backend ray
    evidence: ["vllm 0.36.0 vllm/engine/arg_utils.py:2485"]

  - code: fault-tolerance-needs-external-balancer
    title: Fault tolerance needs an external load balancer
    when: {engine: [vllm], fault_tolerance: [true]}
    any: [{external_balancer: [false], data_parallel_rank: [null]}, {api_servers: {min: 2}}]
    effect: fails
    setting: fault_tolerance
    why: vLLM takes {name.fault_tolerance} only for a data-parallel rank with one API server behind an external load balancer. It will not start.
    fix: Start each rank by itself with {name.data_parallel_rank} and one API server, or remove {name.fault_tolerance}.
    examples:
      target: *glm
      fires:
        - -dp 2 --enable-fault-tolerance
        - -dp 2 --enable-fault-tolerance --data-parallel-rank 0 --api-server-count 3
      passes:
        - -dp 2 --enable-fault-tolerance --data-parallel-rank 0
        - -dp 2 --enable-fault-tolerance --data-parallel-rank 0 --api-server-count 1
    evidence: ["vllm 0.36.0 vllm/engine/arg_utils.py:2545", "vllm 0.36.0 vllm/config/parallel.py:738"]

  - code: prefill-hold-layout
    title: Holding prefills needs data parallelism without a pipeline
    when: {engine: [vllm], prefill_hold: [true]}
    any: [{data_parallel: [1]}, {pipeline_parallel: {min: 2}}]
    effect: fails
    setting: prefill_hold
    why: vLLM takes {name.prefill_hold} only with data parallelism and without pipeline parallelism. It will not start.
    repair: {prefill_hold: null}
    examples:
      target: *glm
      fires: [--enable-prefill-hold, -dp 2 -pp 2 --enable-prefill-hold]
      passes: [-dp 2 --enable-prefill-hold]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1581,1586"]

  - code: eplb-async-communicator
    title: Asynchronous expert balancing cannot use NCCL
    when: {engine: [vllm], eplb: [true], eplb_async: [true], eplb_communicator: [torch_nccl, pynccl]}
    effect: fails
    setting: eplb_communicator
    why: vLLM moves experts in the background unless use_async is false, and will not start that with the {eplb_communicator} communicator.
    repair: {eplb_communicator: null}
    examples:
      target: *glm
      fires: [-tp 8 -ep --enable-eplb --eplb-config.communicator pynccl, -tp 8 -ep --enable-eplb --eplb-config.communicator torch_nccl]
      passes: [-tp 8 -ep --enable-eplb --eplb-config.communicator pynccl --eplb-config.use_async false]
    evidence: ["vllm 0.36.0 vllm/platforms/interface.py:1409", "vllm 0.34.0 vllm/config/parallel.py:133"]

  - code: extensible-cache-conflict
    title: The extensible KV cache refuses a setting
    when: {engine: [vllm], extensible_cache: [true]}
    any:
      - {kv_cache_bytes: {not: [null]}}
      - {cache_blocks: {not: [null]}}
      - {elastic_experts: [true]}
      - {vendor: [amd], kv_offload: [false], kv_connector: [NixlConnector, NixlPullConnector, NixlPushConnector, MooncakeConnector, MoRIIOConnector]}
    effect: fails
    setting: extensible_cache
    why: >-
      vLLM will not start with {name.extensible_cache} together with a fixed cache size or elastic expert parallelism. On
      AMD GPUs it also refuses the NIXL, Mooncake and MoRIIO connectors.
    repair: {extensible_cache: null}
    examples:
      target: *glm
      fires:
        - --enable-extensible-kv-cache --kv-cache-memory-bytes 10G
        - --enable-extensible-kv-cache --num-gpu-blocks-override 4096
        - {gpu: mi355x, launch: &nixl --enable-extensible-kv-cache --kv-transfer-config.kv_connector NixlConnector --kv-transfer-config.kv_role kv_both}
        - {gpu: mi355x, launch: --enable-extensible-kv-cache --kv-transfer-config.kv_connector NixlPushConnector --kv-transfer-config.kv_role kv_both}
        - {gpu: mi355x, launch: --enable-extensible-kv-cache --kv-transfer-config.kv_connector MooncakeConnector --kv-transfer-config.kv_role kv_both}
        - {gpu: mi355x, launch: --enable-extensible-kv-cache --kv-transfer-config.kv_connector NixlPullConnector --kv-transfer-config.kv_role kv_both}
        - {model: amd/GLM-5.2-MXFP4, gpu: mi355x, launch: --enable-extensible-kv-cache --kv-transfer-config.kv_connector MoRIIOConnector --kv-transfer-config.kv_role kv_both}
      passes: [--kv-cache-memory-bytes 10G, *nixl]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:3715"]

  - code: state-block-size-needs-prefix-cache
    title: The recurrent state's block size is for prefix caching
    when: {engine: [vllm], state_block_size: {min: 1, max: 16384}, prefix_cache: [false]}
    effect: fails
    setting: state_block_size
    why: vLLM will not start with {name.state_block_size} while prefix caching is off.
    repair: {state_block_size: null}
    examples:
      target: {<<: *glm, model: glm-5.3-flash}
      fires:
        - --mamba-block-size 1024 --no-enable-prefix-caching
        - --mamba-block-size 1 --no-enable-prefix-caching
        - --no-enable-prefix-caching --mamba-block-size 16383
      passes:
        - --no-enable-prefix-caching
        - --no-enable-prefix-caching --mamba-block-size 32768
    evidence: [{source: "vllm 0.36.0 vllm/config/vllm.py:4100", summary: "A size equal to the context is let through, so the rule leaves out large ones"}]

  - code: hisparse-needs-reservation
    title: HiSparse needs room reserved for whole prompts
    when: {engine: [vllm], runs.hisparse: [true], reserve_whole_prompt: [false], release: {since: "0.31.0"}}
    effect: fails
    setting: reserve_whole_prompt
    why: vLLM will not start with HiSparse while {name.reserve_whole_prompt} is off.
    repair: {reserve_whole_prompt: null}
    examples:
      target: *glm
      fires:
        - >-
          --no-scheduler-reserve-full-isl --kv-transfer-config.kv_connector HiSparseConnector
          --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_extra_config.host_pool_gib 8
        - {engine_version: "0.31.0", launch: --no-scheduler-reserve-full-isl --kv-transfer-config.kv_connector HiSparseConnector --kv-transfer-config.kv_role kv_both --kv-transfer-config.kv_connector_extra_config.host_pool_gib 8}
      passes: [--no-scheduler-reserve-full-isl]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:2217"]
