servingEngineSpec:
  modelSpec:
    - name: chat
      repository: vllm/vllm-openai
      tag: v0.34.0
      modelURL: zai-org/GLM-5.2-FP8
      requestGPU: 8
      env: [{name: VLLM_A, value: "1"}]
      nodeSelectorTerms:
        - matchExpressions: [{key: nvidia.com/gpu.product, operator: In, values: [NVIDIA-H200]}]
      vllmConfig:
        tensorParallelSize: 8
        pipelineParallelSize: 2
        extraArgs: [--block-size, "48"]
