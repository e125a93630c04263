kind: LeaderWorkerSet
spec:
  leaderWorkerTemplate:
    size: 2
    leaderTemplate:
      spec:
        containers:
          - image: vllm/vllm-openai:v0.34.0
            args: [zai-org/GLM-5.2-FP8, -tp, "16", --nnodes, $(LWS_GROUP_SIZE)]
    workerTemplate:
      spec:
        containers:
          - image: vllm/vllm-openai:v0.34.0
            args: [zai-org/GLM-5.2-FP8, -tp, "16", --node-rank, $(LWS_WORKER_INDEX), --block-size, "48"]
