# Packages beside an engine on which its kernels depend.
packages:
  - name: aiter
    title: AITER
    distributions: [amd-aiter, aiter]
    evidence: [{source: "vLLM 0.35.0: vllm/_aiter_ops.py", summary: the ROCm kernel library}]
  - name: flydsl
    title: FlyDSL
    distributions: [flydsl]
    evidence: [{source: "vLLM 0.35.0: vllm/models/deepseek_v41/amd", summary: compiles the mono decode kernels}]
  - name: deep_gemm
    title: DeepGEMM
    distributions: [deep-gemm, sgl-deep-gemm]
    vendored: [vllm/third_party/deep_gemm]
    evidence: [{source: "vLLM 0.35.0: vllm/utils/deep_gemm.py", summary: "an installed copy, else the wheel's own"}]
  - name: flashinfer
    title: FlashInfer
    distributions: [flashinfer-python]
    evidence: [{source: "vLLM 0.35.0: vllm/utils/flashinfer.py", summary: sparse MLA kernels for Blackwell}]
  - name: sgl_amd_mono
    title: sgl-amd-mono
    distributions: [sgl-amd-mono]
    evidence:
      - source: "SGLang 1.0.1: sglang/srt/kernel_plugins/amd/binding.py:242"
        summary: the plugin that holds the AMD monokernels
  - name: quark
    title: AMD Quark
    distributions: [amd-quark]
    evidence: [{source: "vLLM 0.35.0: vllm/model_executor/kernels/linear/mxfp4/emulation.py:84", summary: emulates MXFP4}]
  - name: amd_kernels
    title: amd-kernels
    distributions: [amd-kernels]
    evidence:
      - source: "vLLM 0.36.0: vllm/model_executor/amd_kernels_routes.py:43"
        summary: FlyDSL kernels that replace vLLM's own on gfx950 wherever the package imports
