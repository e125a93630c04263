modelArtifacts: {uri: "pvc://weights/glm", name: zai-org/GLM-5.2-FP8}
prefill:
  parallelism: {tensor: 8}
  containers:
    - {name: vllm, image: "vllm/vllm-openai:v0.34.0", modelCommand: vllmServe, args: [--block-size, "48"]}
decode:
  parallelism: {dataLocal: 8, workers: 2}
  containers:
    - name: vllm
      image: vllm/vllm-openai:v0.34.0
      modelCommand: custom
      command: [sh, -c]
      args: [vllm serve /model-cache -dp $DP_SIZE -dpl $DP_SIZE_LOCAL]
