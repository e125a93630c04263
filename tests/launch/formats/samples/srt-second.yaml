base:
  schema: 2
  model: {path: "hf:zai-org/GLM-5.2-FP8", container: "vllm/vllm-openai:v0.34.0"}
  resources: {gpu_type: h200, gpus_per_node: 8}
  frontend: {type: vllm}
  engine: {type: vllm, connector: null}
  roles:
    agg:
      nodes: 1
      args:
        tensor-parallel-size: 8
        block-size: 48
        enforce-eager: true
override_graphs:
  roles: {agg: {args: {enforce-eager: null}}}
zip_override_wide:
  roles:
    agg:
      nodes: [1, 2]
      args:
        pipeline-parallel-size: [1, 2]
        cudagraph-capture-sizes: [[1, 2]]
