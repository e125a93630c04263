model_id: zai-org/GLM-5.2-FP8
metadata: {engine: vllm, accelerator_model: MI325X, accelerator_count: 8}
engine_args:
  tensor_parallel_size: 8
  block-size: 48
  no-async-scheduling: null
  enforce-eager: false
  compilation-config: {mode: 0}
env_vars: {VLLM_A: "1"}
