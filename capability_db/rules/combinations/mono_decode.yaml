rules:
  - code: glm-flash-mono-decode-refused
    title: GLM-5.3-Flash's mono decode needs an NVIDIA GPU and full decode graphs
    when: {engine: [vllm], family: [glm-5.3-flash], release: {since: "0.35.0"}, mono_decode: [true]}
    any: [{vendor: [amd]}, {eager: [true]}, {graph_mode: [NONE, PIECEWISE]}]
    effect: fails
    setting: mono_decode
    why: >-
      For this model {name.mono_decode} demands vLLM's specialized decode, which runs only on NVIDIA GPUs and in full
      decode graphs. The server will not start.
    repair: {mono_decode: null}
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {gpu: mi355x, launch: -tp 4 --monokernel}
        - -tp 4 --monokernel --enforce-eager
        - -tp 4 --monokernel -cc.cudagraph_mode NONE
        - -tp 4 --monokernel -cc.cudagraph_mode PIECEWISE
      passes:
        - -tp 4 --monokernel
        - {engine_version: "0.34.0", launch: -tp 4 --monokernel -cc.cudagraph_mode NONE}
    evidence: ["vllm 0.36.0 vllm/models/glm5next/nvidia/specialized_decode/runtime/__init__.py:44"]
