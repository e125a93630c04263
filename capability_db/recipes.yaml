# The nodes for which vLLM's recipes are read. A recipe's blocks are keyed by these names, generations and vendors.
recipe_gpus:
  - {name: h100, vendor: nvidia, generation: hopper, gpus: 8, memory_gb: 80, evidence: &taxonomy [vllm-recipes-taxonomy]}
  - {name: h200, vendor: nvidia, generation: hopper, gpus: 8, memory_gb: 141, evidence: *taxonomy}
  - {name: b200, vendor: nvidia, generation: blackwell, gpus: 8, memory_gb: 180, evidence: *taxonomy}
  - {name: gb200, vendor: nvidia, generation: blackwell, gpus: 4, memory_gb: 192, evidence: *taxonomy}
  - {name: b300, vendor: nvidia, generation: blackwell, gpus: 8, memory_gb: 268, evidence: *taxonomy}
  - {name: gb300, vendor: nvidia, generation: blackwell, gpus: 4, memory_gb: 288, evidence: *taxonomy}
  - {name: mi300x, vendor: amd, generation: amd, gpus: 8, memory_gb: 192, evidence: *taxonomy}
  - {name: mi325x, vendor: amd, generation: amd, gpus: 8, memory_gb: 256, evidence: *taxonomy}
  - {name: mi355x, vendor: amd, generation: amd, gpus: 8, memory_gb: 288, evidence: *taxonomy}

recipe_strategies:
  - {name: single_node_tp, words: "--tensor-parallel-size {total}", evidence: *taxonomy}
  - {name: single_node_tep, words: "--enable-expert-parallel --tensor-parallel-size {total}", evidence: *taxonomy}
  - {name: single_node_dep, words: "--enable-expert-parallel --data-parallel-size {total}", evidence: *taxonomy}
  - name: multi_node_tp
    multi_node: true
    words: --tensor-parallel-size {total} --nnodes {nodes} --node-rank 0
    evidence: *taxonomy
  - name: multi_node_dep
    multi_node: true
    words: --enable-expert-parallel --data-parallel-hybrid-lb --data-parallel-size {total} --data-parallel-size-local {gpus}
    evidence: *taxonomy
  - name: multi_node_tep
    multi_node: true
    words: --enable-expert-parallel --tensor-parallel-size {total} --nnodes {nodes} --node-rank 0
    evidence: *taxonomy
  - name: multi_node_tp_pp
    multi_node: true
    words: --tensor-parallel-size {gpus} --pipeline-parallel-size {nodes} --nnodes {nodes} --node-rank 0
    evidence: *taxonomy
  - name: multi_node_tp_dp
    multi_node: true
    words: --tensor-parallel-size {gpus} --data-parallel-size {nodes} --data-parallel-size-local 1
    evidence: *taxonomy

# A dot in a key goes one level down.
recipe_tools:
  - name: kserve
    values:
      tensor: --tensor-parallel-size
      pipeline: --pipeline-parallel-size
      data: --data-parallel-size
      dataLocal: --data-parallel-size-local
    switches: {expert: --enable-expert-parallel}
    words: {start: vllm serve /mnt/models, nodes: --nnodes}
    evidence: [{source: "kserve/kserve at aaac4e2, config/llmisvcconfig/"}]
  - name: production-stack
    values:
      vllmConfig.tensorParallelSize: --tensor-parallel-size
      vllmConfig.maxModelLen: --max-model-len
      vllmConfig.maxNumSeqs: --max-num-seqs
      vllmConfig.dtype: --dtype
      vllmConfig.gpuMemoryUtilization: --gpu-memory-utilization
      toolCallParser: --tool-call-parser
    switches:
      raySpec.enabled: --distributed-executor-backend ray
      vllmConfig.enableChunkedPrefill: --enable-chunked-prefill
      vllmConfig.enablePrefixCaching: --enable-prefix-caching
      enableTool: --enable-auto-tool-choice
      enableLoRA: --enable-lora
    words:
      start: vllm serve
      stages: --pipeline-parallel-size
      whole-prompts: --no-enable-chunked-prefill
      no-caching: --no-enable-prefix-caching
      lmcache: '--kv-transfer-config {"kv_connector":"LMCacheConnectorV1","kv_role":"kv_both"}'
    evidence: [{source: "vllm-project/production-stack at a6c01db, helm/templates/deployment-vllm-multi.yaml"}]
  - name: modelservice
    values: {tensor: --tensor-parallel-size, data: --data-parallel-size, dataLocal: --data-parallel-size-local}
    words: {start: vllm serve}
    evidence: [{source: "llm-d-incubation/llm-d-modelservice at 3051935, charts/llm-d-modelservice/templates/_helpers.tpl"}]
  - name: srt-slurm
    words:
      vllm: vllm serve
      vllm-dynamo: python3 -m dynamo.vllm --model
      sglang: python3 -m sglang.launch_server --model-path
      sglang-dynamo: python3 -m dynamo.sglang --model-path
      connector-nixl: NixlConnector
      connector-lmcache: LMCacheConnectorV1
      connector-kvbm: DynamoConnector
    evidence: [{source: "NVIDIA/srt-slurm at c88ef73, src/srtctl/backends/"}]

# What InferenceX's workflow gives a single-node script. Some runners set MODEL_PATH to their own copy of MODEL.
matrix_variables:
  - {name: MODEL, source: model, evidence: &workflow [inferencex-workflow]}
  - {name: MODEL_PATH, source: model, evidence: *workflow}
  - {name: MODEL_PREFIX, source: model-prefix, evidence: *workflow}
  - {name: FRAMEWORK, source: framework, evidence: *workflow}
  - {name: PRECISION, source: precision, evidence: *workflow}
  - {name: ISL, source: isl, default: "0", evidence: *workflow}
  - {name: OSL, source: osl, default: "0", evidence: *workflow}
  - {name: MAX_MODEL_LEN, source: max-model-len, default: "0", evidence: *workflow}
  - {name: TP, source: tp, evidence: *workflow}
  - {name: PP_SIZE, source: pp, default: "1", evidence: *workflow}
  - {name: DCP_SIZE, source: dcp-size, default: "1", evidence: *workflow}
  - {name: PCP_SIZE, source: pcp-size, default: "1", evidence: *workflow}
  - {name: EP_SIZE, source: ep, default: "1", evidence: *workflow}
  - {name: DP_ATTENTION, source: dp-attn, default: "false", evidence: *workflow}
  - {name: CONC, source: conc, evidence: *workflow}
  - {name: SPEC_DECODING, source: spec-decoding, default: "none", evidence: *workflow}
  - {name: KV_OFFLOADING, source: kv-offloading, evidence: *workflow}
  - {name: KV_OFFLOAD_BACKEND, source: kv-offload-backend, evidence: *workflow}
  - {name: EVAL_ONLY, default: "false", evidence: *workflow}
  - {name: RUN_EVAL, default: "false", evidence: *workflow}

evidence:
  - name: inferencex-workflow
    source: SemiAnalysisAI/InferenceX at 843c625, .github/workflows/benchmark-tmpl.yml
    summary: Read there, in utils/matrix_logic/generate_sweep_configs.py and in runners/.
  - name: vllm-recipes-taxonomy
    source: vllm-project/recipes at 8959cf6, taxonomy.yaml and strategies/
    summary: Read from its hardware profiles and strategies, and from src/lib/command-synthesis.js.
