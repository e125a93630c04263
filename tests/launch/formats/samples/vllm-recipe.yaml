meta:
  hardware: {h200: verified, mi355x: verified, mi300x: unsupported}
model:
  model_id: zai-org/GLM-5.2
  docker_image: {nvidia: "vllm/vllm-openai:v0.34.0"}
  base_args: [--kv-cache-dtype, auto, --block-size, "48"]
  base_env: {VLLM_A: base}
variants:
  default: {model_id: zai-org/GLM-5.2-FP8, vram_minimum_gb: 893}
features:
  reasoning: {args: [--reasoning-parser, glm45]}
  drafts: {args: [--spec-tokens, "3"]}
opt_in_features: [drafts]
compatible_strategies: [single_node_tp, single_node_tep]
default_strategy: single_node_tep
hardware_overrides:
  hopper: {extra_args: [--kv-cache-dtype, fp8]}
  amd: {extra_args: [--enforce-eager]}
strategy_overrides:
  single_node_tep:
    hardware_overrides:
      amd: {extra_env: {VLLM_A: amd}}
