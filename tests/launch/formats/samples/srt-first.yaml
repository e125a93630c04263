name: pair
model: {path: glm5-fp4, container: site-sglang}
identity:
  frameworks: {sglang: 0.5.22}
resources:
  gpu_type: gb300
  prefill_nodes: 2
  prefill_workers: 2
  decode_nodes: 2
  decode_workers: 1
environment: {SGLANG_A: top}
backend:
  prefill_environment: {SGLANG_A: role, SGLANG_B: role}
  sglang_config:
    prefill:
      tp_size: 4
      page-size: 48
      trust-remote-code: true
      enable-metrics: false
      chat-template: null
    decode:
      tp-size: 8
      cuda-graph-bs-decode: [1, 2]
benchmark:
  env: {SGLANG_C: client}
