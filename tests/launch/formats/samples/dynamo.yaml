kind: DynamoGraphDeployment
spec:
  services:
    Worker:
      subComponentType: decode
      multinode: {nodeCount: 2}
      resources: {limits: {gpu: "4"}}
      extraPodSpec:
        nodeSelector: {nvidia.com/gpu.product: NVIDIA-GB200}
        mainContainer:
          command: [python3, -m, dynamo.vllm]
          args: [--model, nvidia/GLM-5.2-NVFP4, -tp, "8", --block-size, "48"]
