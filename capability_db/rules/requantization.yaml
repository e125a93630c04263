# Weight formats that the GPU has no kernel for, and converting weights while they load.
rules:
  - code: minimax-nvfp4-moe-backend
    title: The MoE backend cannot run MiniMax-M3.1's NVFP4 experts
    when: &nvfp4-experts
      engine: [vllm]
      release: {since: "0.36.0"}
      model: [minimax-m3.1-flash]
      quantization: [nvfp4]
      moe_requantization: [null]
    any:
      - moe_backend: {not: [auto, emulation, flashinfer_cutedsl, flashinfer_trtllm, deep_gemm_mega_moe]}
      - {arch: [sm90], moe_backend: [flashinfer_cutedsl, flashinfer_trtllm]}
    effect: fails
    setting: moe_backend
    why: >-
      vLLM will not start with the {moe_backend} MoE backend. From 0.36.0 it scales this model's NVFP4 activations for
      each token, which only FlashInfer's Blackwell kernels and vLLM's emulation can do.
    repair: {moe_backend: null}
    examples:
      target: &m31 {model: minimax-m3.1-flash, gpu: h200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - -tp 4 --moe-backend marlin
        - -tp 4 --moe-backend flashinfer_trtllm
        - -tp 4 --moe-backend flashinfer_cutedsl
        - {gpu: b200, launch: -tp 4 --moe-backend flashinfer_cutlass}
      passes:
        - -tp 4
        - -tp 4 --moe-backend emulation
        - -tp 4 --moe-backend marlin --quantization-config.moe mxfp8
        - {engine_version: "0.35.0", launch: -tp 4 --moe-backend marlin}
        - {model: nvidia/MiniMax-M3-NVFP4, launch: -tp 4 --moe-backend marlin}
        - {gpu: b200, launch: -tp 4 --moe-backend flashinfer_trtllm}
        - {gpu: b200, launch: -tp 4 --moe-backend flashinfer_cutedsl}
        - {gpu: b200, launch: -tp 4 -ep --moe-backend deep_gemm_mega_moe}
    evidence: ["vllm 0.36.0 vllm/model_executor/layers/fused_moe/oracle/nvfp4.py:304", "vllm 0.36.0 vllm/models/minimax_m3/nvidia/model.py:569"]

  - code: minimax-nvfp4-emulated
    title: MiniMax-M3.1's NVFP4 experts are emulated on this GPU
    when: {<<: *nvfp4-experts, arch: [sm90, gfx942, gfx950], moe_backend: [auto, emulation]}
    effect: note
    setting: moe_backend
    why: >-
      This GPU has no kernel for this model's NVFP4 experts, so vLLM emulates them in Triton. No speed figure was found
      for that. The published launches use Marlin on Hopper, which needs vLLM 0.34.0 or 0.35.0, and convert the experts
      on AMD GPUs.
    fix: To convert the experts, set {name.moe_requantization} mxfp8. They then take nearly twice the memory.
    examples:
      target: *m31
      fires: [-tp 4, {gpu: mi355x, launch: -tp 4 --moe-backend emulation}, {gpu: mi325x, launch: -tp 4}]
      passes:
        - {gpu: mi355x, launch: -tp 4 --quantization-config.moe mxfp8}
        - {gpu: b200, launch: -tp 4}
        - {engine_version: "0.35.0", launch: -tp 4}
    evidence: ["vllm 0.36.0 vllm/model_executor/layers/fused_moe/oracle/nvfp4.py:265", minimax-vllm-benchmarks]

  - code: v41-dense-requantization
    title: DeepSeek-V4.1's dense layers cannot be requantized on gfx950
    when: {engine: [vllm], release: {since: "0.36.0"}, family: [deepseek-v4.1], arch: [gfx950], dense_requantization: [true]}
    any: [{requantization_exceptions: [false]}, {runs.mono_decode: [true]}]
    effect: fails
    setting: dense_requantization
    why: >-
      vLLM will not start, because the launch converts the dense layers while they load. On gfx950, the attention output
      and mono decode read those weights only in the checkpoint's own MXFP8 format.
    repair: {dense_requantization: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.36.0"}
      fires:
        - -tp 4 --quantization-config '{"linear":"fp8_per_block"}'
        - -tp 4 --monokernel --quantization-config '{"linear":"fp8_per_block","ignore":["*wo_a"]}'
      passes:
        - -tp 4 --monokernel
        - -tp 4 --quantization-config '{"linear":"fp8_per_block","ignore":["*wo_a"]}'
        - {gpu: mi325x, launch: "-tp 4 --monokernel --quantization-config.linear fp8_per_block"}
        - {engine_version: "0.35.0", launch: "-tp 4 --quantization-config.linear fp8_per_block"}
    evidence: ["vllm 0.36.0 vllm/models/deepseek_v41/amd/rocm.py:767", "vllm 0.36.0 vllm/models/deepseek_v41/amd/mono_decode.py:339"]

  - code: mxfp8-weights-on-hopper
    title: SGLang cannot run an MXFP8 checkpoint on Hopper
    when: {engine: [sglang], arch: [sm90], family: [minimax-m3, hy4], quantization: [mxfp8]}
    effect: fails
    why: SGLang will not start, because its kernels for MXFP8 weights need a Blackwell or an AMD GPU.
    fix: Serve the model's bf16 checkpoint, as SGLang's own H200 command for MiniMax-M3 does, or serve this one with vLLM.
    examples:
      target: {model: minimax-m3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8, {model: hy4-preview, launch: --tp 8}, {engine_version: "0.5.20", launch: --tp 8}]
      passes:
        - {model: MiniMaxAI/MiniMax-M3, launch: --tp 8}
        - {gpu: b200, launch: --tp 8}
        - {engine: vllm, engine_version: "0.36.0", launch: -tp 8}
    evidence: ["sglang 1.0.1 sglang/srt/model_loader/loader.py:278", "sglang 1.0.1 sglang/srt/layers/quantization/fp8.py:356", sglang-commands]
