# A mixture-of-experts (MoE) backend that the launch names, and the weights, GPUs and layouts that it takes.
rules:
  - code: moe-backend-weights
    title: The MoE backend has no kernel for these weights
    when: {engine: [vllm], moe_requantization: [null]}
    any:
      - {quantization: [fp8], moe_backend: [flashinfer_cutedsl, triton_unfused, aiter_triton_mxfp4_bf16, b12x]}
      - {quantization: [mxfp8], moe_backend: [flashinfer_cutlass, cutlass]}
      - {quantization: [nvfp4], moe_backend: [triton, deep_gemm]}
      - {quantization: [nvfp4], arch: [sm90], moe_backend: [flashinfer_cutlass, flashinfer_cutedsl, cutlass]}
      - {attention: [compressed], quantization: [mxfp4], moe_backend: [triton]}
      - {quantization: [mxfp8], vendor: [nvidia], moe_backend: [triton]}
      - {family: [dsa, hy4, mistral-large-4], moe_backend: [deep_gemm_mega_moe]}
      - {family: [minimax-m3], quantization: {not: [nvfp4]}, moe_backend: [deep_gemm_mega_moe]}
      - {family: [glm-5.3-flash], release: {until: "0.34.0"}, moe_backend: [deep_gemm_mega_moe]}
      - {runs.expert_format: [bf16], lora: [false], moe_backend: [deep_gemm, cutlass]}
      - {runs.expert_format: [bf16], lora: [false], moe_backend: [marlin], release: {until: "0.33.0"}}
      - {family: [qwen3.8-flash-next], release: {until: "0.35.0"}, moe_backend: [deep_gemm_mega_moe]}
      - {quantization: [fp8], checkpoint_known: [true], arch: [sm100, sm103], moe_backend: [flashinfer_cutlass]}
      - {quantization: [mxfp8], moe_backend: [triton_unfused, emulation, aiter_triton_mxfp4_bf16]}
    effect: fails
    setting: moe_backend
    why: vLLM's {moe_backend} MoE backend has no kernel for this model's {quantization} experts here, so the server will not start.
    repair: {moe_backend: null}
    examples:
      target: {model: glm-5.3, gpu: b200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - --moe-backend flashinfer_cutedsl
        - --moe-backend triton_unfused
        - --moe-backend b12x
        - {gpu: mi355x, launch: --moe-backend aiter_triton_mxfp4_bf16}
        - {model: minimax-m3, launch: --moe-backend flashinfer_cutlass}
        - {model: minimax-m3, launch: --moe-backend cutlass}
        - {model: nvidia/GLM-5.2-NVFP4, launch: --moe-backend triton}
        - {model: nvidia/GLM-5.2-NVFP4, launch: --moe-backend deep_gemm}
        - {model: zai-org/GLM-5.3-BF16, launch: --moe-backend deep_gemm}
        - {model: zai-org/GLM-5.3-BF16, engine_version: "0.32.0", launch: --moe-backend marlin}
        - {model: zai-org/GLM-5.3-BF16, launch: --moe-backend cutlass}
        - {model: minimax-m3.1-flash, gpu: h200, launch: --moe-backend flashinfer_cutlass}
        - {model: deepseek-v4-flash, launch: --moe-backend triton}
        - {model: minimax-m3, launch: --moe-backend triton}
        - -ep --moe-backend deep_gemm_mega_moe
        - {model: minimax-m3, launch: -ep --moe-backend deep_gemm_mega_moe}
        - {model: glm-5.3-flash, engine_version: "0.33.0", launch: -ep --moe-backend deep_gemm_mega_moe}
        - --moe-backend flashinfer_cutlass
        - {model: hy4-preview, launch: -ep --moe-backend deep_gemm_mega_moe}
        - {model: minimax-m3, launch: --moe-backend triton_unfused}
        - {model: qwen3.8-flash-next, engine_version: "0.34.0", launch: -dp 8 -ep --moe-backend deep_gemm_mega_moe}
        - {model: minimax-m3, launch: --moe-backend emulation}
        - {model: minimax-m3, launch: --moe-backend aiter_triton_mxfp4_bf16}
        - {model: mistral-large-4, launch: -ep --moe-backend deep_gemm_mega_moe}
        - {gpu: b300, launch: --moe-backend flashinfer_cutlass}
      passes:
        - --moe-backend deep_gemm
        - --moe-backend triton
        - {model: minimax-m3, gpu: mi355x, launch: --moe-backend triton}
        - {model: minimax-m3.1-flash, launch: -ep --moe-backend deep_gemm_mega_moe}
        - {model: glm-5.3-flash, engine_version: "0.34.0", launch: -dp 8 -ep --moe-backend deep_gemm_mega_moe}
        - {gpu: h200, launch: --moe-backend flashinfer_cutlass}
        - {model: zai-org/GLM-5.3-BF16, launch: --moe-backend marlin}
    evidence:
      - "vllm 0.36.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:290"
      - vllm 0.36.0 vllm/model_executor/layers/fused_moe/oracle/mxfp8.py
      - "vllm 0.36.0 vllm/model_executor/layers/fused_moe/oracle/nvfp4.py:180"
      - vllm 0.36.0 vllm/model_executor/layers/fused_moe/oracle/unquantized.py

  - code: moe-backend-needs-blackwell
    title: The MoE backend needs a Blackwell GPU
    when: {engine: [vllm], arch: [sm90, gfx942, gfx950]}
    any:
      - {moe_backend: [flashinfer_trtllm]}
      - {moe_backend: [deep_gemm], quantization: [mxfp4, mxfp8]}
    effect: fails
    setting: moe_backend
    why: vLLM's {moe_backend} MoE backend runs {quantization} experts only on Blackwell GPUs, so it will not start on this GPU.
    repair: {moe_backend: null}
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - --moe-backend deep_gemm
        - {model: minimax-m3, launch: --moe-backend deep_gemm}
        - {gpu: mi325x, launch: --moe-backend flashinfer_trtllm}
        - {gpu: mi355x, launch: --moe-backend flashinfer_trtllm}
      passes:
        - {model: glm-5.3, launch: --moe-backend deep_gemm}
        - {gpu: b200, launch: --moe-backend flashinfer_trtllm}
    evidence: ["vllm 0.35.0 vllm/model_executor/layers/fused_moe/oracle/base.py:338"]

  - code: mega-moe-setup
    title: MegaMoE needs expert parallelism
    when: {engine: [vllm]}
    any:
      - {moe_backend: [deep_gemm_mega_moe, aiter_mega_moe], expert_parallel: [false]}
      - {moe_backend: [deep_gemm_mega_moe], family: [glm-5.3-flash, qwen3.8-flash-next], tp: {min: 2}}
      - {moe_backend: [aiter_mega_moe], tp: {min: 2}}
      - {moe_backend: [aiter_mega_moe], pipeline_parallel: {min: 2}}
      - {moe_backend: [aiter_mega_moe], all_to_all: {not: [mori, mori_high_throughput, mori_low_latency]}}
      - {moe_backend: [aiter_mega_moe], arch: [gfx942]}
    effect: fails
    setting: moe_backend
    why: >-
      vLLM will not start with {moe_backend} in this layout. MegaMoE needs expert parallelism. AITER's also needs gfx950,
      MoRI and data parallelism alone, and those of GLM-5.3-Flash and Qwen3.8-Flash-Next need data parallelism alone.
    fix: Use {name.expert_parallel} with {name.data_parallel} and a tensor-parallel size of 1, or remove {name.moe_backend}.
    examples:
      target: {model: deepseek-v4-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {gpu: b200, launch: -tp 8 --moe-backend deep_gemm_mega_moe}
        - {model: glm-5.3-flash, gpu: b200, launch: -tp 2 -ep --moe-backend deep_gemm_mega_moe}
        - -dp 8 --moe-backend aiter_mega_moe --all2all-backend mori
        - -tp 2 -dp 4 -ep --moe-backend aiter_mega_moe --all2all-backend mori
        - -pp 2 -dp 4 -ep --moe-backend aiter_mega_moe --all2all-backend mori
        - -dp 8 -ep --moe-backend aiter_mega_moe
        - {gpu: mi325x, launch: -dp 8 -ep --moe-backend aiter_mega_moe --all2all-backend mori}
        - {model: qwen3.8-flash-next, gpu: b200, launch: -tp 2 -ep --moe-backend deep_gemm_mega_moe}
      passes:
        - {gpu: b200, launch: -tp 8 -ep --moe-backend deep_gemm_mega_moe}
        - {model: glm-5.3-flash, gpu: b200, launch: -dp 8 -ep --moe-backend deep_gemm_mega_moe}
        - -dp 8 -ep --moe-backend aiter_mega_moe --all2all-backend mori
        - -dp 8 -ep --moe-backend aiter_mega_moe --all2all-backend mori_high_throughput
        - -dp 8 -ep --moe-backend aiter_mega_moe --all2all-backend mori_low_latency
    evidence:
      - "vllm 0.36.0 vllm/models/deepseek_v4/nvidia/model.py:868"
      - "vllm 0.36.0 vllm/models/deepseek_v4/amd/model.py:645-661"
      - "vllm 0.36.0 vllm/models/glm5next/common/model.py:374,379"

  - code: expert-slice-not-aligned
    title: Hopper's MXFP4 kernel cannot take this slice of an expert
    when: {engine: [sglang], arch: [sm90], attention: [compressed], quantization: [mxfp4], expert_slice: {min: 1}}
    any: [{moe_backend: [flashinfer_mxfp4]}, {moe_backend: [auto], all_to_all: [null, none]}]
    needs: {expert_slice: {multiple_of: 128}}
    effect: fails
    setting: expert_ranks
    why: >-
      Each GPU would hold a slice of every expert that is {expert_slice} values wide. FlashInfer's MXFP4 kernel for
      Hopper needs a multiple of 128, so SGLang will not start.
    repair: {expert_ranks: "{tp}"}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8
        - --tp 4 --moe-runner-backend flashinfer_mxfp4
        - {engine_version: "0.5.21", launch: --tp 8}
      passes:
        - --tp 8 --ep-size 4
        - --tp 8 --moe-runner-backend marlin
        - {model: deepseek-v4-flash, launch: --tp 8}
    evidence: ["sglang 1.0.1 sglang/srt/layers/quantization/mxfp4_flashinfer_cutlass_moe.py:108"]

  - code: moe-runner-weights
    title: SGLang's MoE backend refuses this checkpoint
    when: {engine: [sglang], weight_format: [null]}
    any:
      - {moe_backend: [flashinfer_trtllm], model: [minimax-m3.1-flash], quantization: [nvfp4], arch: [sm100, sm103]}
      - {moe_backend: [flashinfer_cutedsl], quantization: [fp8, bf16]}
      - {moe_backend: [cutlass], quantization: [mxfp8], runs.expert_ranks: {min: 2}}
    effect: fails
    setting: moe_backend
    why: SGLang's {moe_backend} MoE backend does not take this checkpoint's {quantization} experts in this layout, so it will not start.
    repair: {moe_backend: null}
    examples:
      target: {model: minimax-m3.1-flash, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --moe-runner-backend flashinfer_trtllm
        - {gpu: b300, launch: --moe-runner-backend flashinfer_trtllm}
        - {model: glm-5.3, launch: --moe-runner-backend flashinfer_cutedsl}
        - {model: zai-org/GLM-5.3-BF16, launch: --moe-runner-backend flashinfer_cutedsl}
        - {model: minimax-m3, launch: --moe-runner-backend cutlass --tp 8 --ep-size 2}
      passes:
        - --moe-runner-backend flashinfer_trtllm_routed
        - {model: minimax-m3, launch: --moe-runner-backend cutlass --tp 8}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:117,172,209"]

  - code: fused-shared-experts-need-expert-parallel
    title: Fused shared experts with data parallelism need expert parallelism
    when:
      engine: [vllm]
      attention: [compressed]
      release: {since: "0.31.0"}
      runs.aiter: [true]
      aiter_moe: [true]
      fused_shared_experts: [true]
      data_parallel: {min: 2}
      expert_parallel: [false]
    effect: fails
    setting: fused_shared_experts
    why: With data parallelism, vLLM fuses this model's shared experts only if {name.expert_parallel} is on. It will not start.
    repair: {fused_shared_experts: null}
    examples:
      target: {model: deepseek-v4-flash, gpu: mi355x, engine: vllm, engine_version: "0.31.0"}
      fires: [VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_FUSION_SHARED_EXPERTS=1 -dp 2]
      passes:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_FUSION_SHARED_EXPERTS=1 -dp 2 -ep
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_FUSION_SHARED_EXPERTS=1 -tp 8
    evidence: ["vllm 0.36.0 vllm/models/deepseek_v4/amd/model.py:788"]

  - code: aiter-moe-activation
    title: AITER's bf16 MoE kernels lack MiniMax's activation
    when: {engine: [sglang], family: [minimax-m3], quantization: [bf16], weight_format: [null], moe_backend: [aiter], runs.aiter: [true],
           arch: [gfx950], release: {since: "0.5.21"}}
    effect: fails
    setting: moe_backend
    why: AITER's kernels for bf16 experts do not implement this model's clamped SwiGLU, so SGLang will not start with them.
    repair: {moe_backend: null}
    examples:
      target: {model: MiniMaxAI/MiniMax-M3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_USE_AITER=1 --moe-runner-backend aiter
        - {engine_version: "0.5.21", launch: SGLANG_USE_AITER=1 --moe-runner-backend aiter}
      passes:
        - SGLANG_USE_AITER=1 --moe-runner-backend triton
        - {model: amd/MiniMax-M3-MXFP4, launch: SGLANG_USE_AITER=1 --moe-runner-backend aiter}
        - {gpu: mi325x, launch: SGLANG_USE_AITER=1 --moe-runner-backend aiter}
        - {engine_version: "0.5.20", launch: SGLANG_USE_AITER=1 --moe-runner-backend aiter}
    evidence: ["sglang 1.0.1 sglang/srt/layers/quantization/unquant.py:1871"]
