kind: ServingRuntime
metadata: {name: own}
spec:
  containers:
    - name: kserve-container
      image: vllm/vllm-openai:v0.34.0
      args: [--model=/mnt/models, -tp, "8"]
---
kind: InferenceService
spec:
  predictor:
    model:
      runtime: own
      storageUri: s3://weights/GLM-5.2-FP8
      args: [--block-size, "48"]
