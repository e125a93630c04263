# What the engines refuse for the families that advisor only recognises.
rules:
  - code: family-refuses-gpu
    title: The engine has no kernels for this model on this GPU
    when: {engine: [vllm]}
    any:
      - {family: [hy4-flash], arch: [gfx942], release: {since: "0.35.0"}}
      - {family: [step-5], vendor: [amd], release: {since: "0.33.0", until: "0.34.0"}}
      - {family: [nemotron-4], arch: [gfx942, gfx950, sm90], release: {since: "0.35.0"}}
    effect: fails
    why: vLLM {release} has no sparse-attention kernel for this model on {arch}, so the server will not start.
    fix: Hy4-flash needs gfx950 among AMD's GPUs, Step-5 needs vLLM 0.34.0 on them, and Nemotron 4 needs SM100 or SM103.
    examples:
      target: {model: tencent/Hy4-flash-FP8, gpu: mi325x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8
        - {model: &step stepfun-ai/Step-5-Preview, engine_version: "0.33.0", launch: -tp 8}
        - {model: &nemotron nvidia/nemotron-4, launch: -tp 8}
        - {model: *nemotron, gpu: mi355x, launch: -tp 8}
        - {model: *nemotron, gpu: h200, launch: -tp 8}
      passes:
        - {gpu: mi355x, launch: -tp 8}
        - {model: *step, engine_version: "0.34.0", launch: -tp 8}
        - {model: *nemotron, gpu: b200, launch: -tp 8}
        # model-needs-newer-release reports these.
        - {engine_version: "0.34.0", launch: -tp 8}
        - {model: *step, engine_version: "0.32.0", launch: -tp 8}
        - {model: *nemotron, engine_version: "0.34.0", launch: -tp 8}
    evidence:
      - "vllm 0.35.0 vllm/models/hy_v4_flash/amd/attention.py:79"
      - vllm 0.33.0 vllm/models/step5/__init__.py
      - "vllm 0.35.0 vllm/models/nemotron_shortcut/nvidia/sdsa/backend.py:317"
