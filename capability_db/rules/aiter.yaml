# AITER, and the MoE backends that depend on it or on the vendor.
rules:
  - code: aiter-required
    title: The model needs AITER on this GPU, and AITER is off
    when: {engine: [vllm], vendor: [amd], runs.aiter: [false]}
    any:
      - {arch: [gfx942], attention: [mla, compressed]}
      - {family: [glm-5.3-flash]}
    effect: fails
    setting: aiter
    why: >-
      This model needs AITER, AMD's kernel library, on this GPU, and AITER is switched off or not installed. The
      indexer, which picks the tokens to attend to, has no other kernel, so vLLM fails when it first runs the model.
    fix: Set {name.aiter}=1. If AITER is not installed, install it or use the engine's ROCm image.
    repair: {aiter: true}
    unseen: It is raised by the first forward pass.
    examples:
      target: {model: glm-5.3, gpu: mi300x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --max-model-len 128k
        - {model: deepseek-v4.1-flash}
        - {model: glm-5.3-flash, gpu: mi355x}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 8 --max-model-len 128k
    evidence:
      - "vllm 0.35.0 vllm/model_executor/layers/sparse_attn_indexer.py:1616"
      - "vllm 0.35.0 vllm/models/glm5next/amd/sparse_indexer.py:824"

  - code: aiter-missing
    title: AITER is switched on but not installed
    when: {vendor: [amd], aiter: [true]}
    needs: {package.aiter: [true]}
    effect: ignored
    setting: aiter
    why: >-
      {name.aiter} works only if AITER, AMD's kernel library, is installed. Without it, none of the kernels that this
      variable switches on can run.
    fix: Install AITER, or use the engine's ROCm image, which includes it.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {installed: {package.aiter: false}, launch: VLLM_ROCM_USE_AITER=1 -tp 4}
      passes:
        - {installed: {package.aiter: true}, launch: VLLM_ROCM_USE_AITER=1 -tp 4}
    evidence: ["vllm 0.35.0 vllm/_aiter_ops.py:331"]

  - code: aiter-on-nvidia
    title: AITER is switched on for an NVIDIA GPU
    when: {vendor: [nvidia], aiter: [true]}
    effect: ignored
    setting: aiter
    why: "{name.aiter} switches on AITER, AMD's kernel library, which does not run on NVIDIA GPUs."
    repair: {aiter: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 8
      passes:
        - {gpu: mi355x, launch: VLLM_ROCM_USE_AITER=1 -tp 8}
    evidence: ["vllm 0.35.0 vllm/_aiter_ops.py:331", "sglang 1.0.1 sglang/srt/utils/aiter.py:27"]

  - code: aiter-moe-on-nvidia
    title: Switching AITER on stops an FP8 model on an NVIDIA GPU
    when: {engine: [vllm], vendor: [nvidia], aiter: [true], aiter_moe: [true], quantization: [fp8], moe_backend: [auto], deep_gemm_demanded: [false]}
    any: [{release: {until: "0.35.0"}}, {given.aiter_moe: [true]}]
    effect: fails
    setting: aiter
    why: >-
      vLLM {release} will not start on an NVIDIA GPU with {name.aiter} set. For a model with FP8 experts, it then
      insists on the mixture-of-experts kernels of AITER, which run only on AMD GPUs.
    repair: {aiter: null, aiter_moe: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.34.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 8 --max-model-len 128k
        - {engine_version: "0.35.0", launch: VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_MOE=1}
      passes:
        - -tp 8 --max-model-len 128k
        - {engine_version: "0.35.0", launch: VLLM_ROCM_USE_AITER=1}
    evidence: ["vllm 0.34.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:481"]

  - code: moe-backend-needs-aiter
    title: The aiter MoE backend needs AITER, which is off
    when: {engine: [vllm], vendor: [amd], moe_backend: [aiter], runs.aiter: [false]}
    effect: fails
    setting: moe_backend
    why: >-
      vLLM will not start with the aiter mixture-of-experts backend, because AITER, AMD's kernel library, is switched
      off or not installed.
    fix: Set {name.aiter}=1. If AITER is not installed, install it or use the engine's ROCm image.
    repair: {aiter: true}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --moe-backend aiter
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --moe-backend aiter
    evidence: ["vllm 0.35.0 vllm/model_executor/layers/fused_moe/oracle/base.py:338"]

  - code: moe-backend-of-other-vendor
    title: The MoE backend is for the other vendor's GPUs
    when: {engine: [vllm]}
    any:
      - {vendor: [nvidia], moe_backend: [aiter]}
      - {vendor: [amd], moe_backend: [marlin], quantization: {not: [bf16]}}
      - {vendor: [amd], moe_backend: [deep_gemm, cutlass, flashinfer_cutlass, flashinfer_cutedsl]}
    effect: fails
    setting: moe_backend
    why: >-
      The {moe_backend} mixture-of-experts backend is written for another vendor's GPUs, so vLLM will not start on
      {arch}.
    repair: {moe_backend: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --moe-backend aiter
        - {gpu: mi355x, launch: --moe-backend marlin}
        - {model: glm-5.3, gpu: mi355x, launch: --moe-backend deep_gemm}
        - {gpu: mi355x, launch: --moe-backend flashinfer_cutlass}
        - {model: glm-5.3, gpu: mi355x, launch: --moe-backend cutlass}
        - {gpu: mi355x, launch: --moe-backend flashinfer_cutedsl}
      passes:
        - -tp 8 --moe-backend marlin
        - {model: Qwen/Qwen3.8-Flash-Next, gpu: mi355x, launch: --moe-backend marlin}
    evidence: ["vllm 0.35.0 vllm/model_executor/layers/fused_moe/oracle/base.py:338"]
