model: {path: "hf:zai-org/GLM-5.2-FP8", container: "vllm/vllm-openai:v0.34.0"}
resources: {gpu_type: b200, gpus_per_node: 8, agg_nodes: 2, agg_workers: 1}
backend:
  type: vllm
  vllm_config:
    aggregated:
      data-parallel-size: 16
      block-size: "{block}"
      speculative-config: '{"num_speculative_tokens":{drafts}}'
sweep:
  block: [48]
  drafts: [1, 3]
