apiVersion: ome.io/v1beta1
kind: ClusterServingRuntime
spec:
  engineConfig:
    leader:
      runner: {name: main, command: [sglang, serve, --model-path, $(MODEL_PATH), --tp, "16", --page-size, "48"]}
    worker:
      size: 1
      runner: {name: main, command: [sglang, serve, --model-path, $(MODEL_PATH), --tp, "16"]}
