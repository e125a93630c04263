kind: LLMInferenceService
spec:
  model: {uri: "hf://zai-org/GLM-5.2-FP8", name: chat}
  parallelism: {data: 16, dataLocal: 8, expert: true}
  template:
    containers:
      - name: main
        env: [{name: VLLM_ADDITIONAL_ARGS, value: "--block-size 48 -cc '{\"mode\": 0}'"}]
        args: [--enforce-eager]
  worker: {}
  prefill:
    parallelism: {tensor: 8}
