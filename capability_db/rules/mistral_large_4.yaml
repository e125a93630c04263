# Mistral Large 4. Some of its layers read another layer's KV cache.
rules:
  - code: mistral-sglang-needs-nvidia
    title: SGLang serves Mistral Large 4 only on NVIDIA GPUs
    when: {engine: [sglang], family: [mistral-large-4], vendor: [amd], release: {since: "1.0.1"}}
    effect: fails
    why: SGLang will not start this model on an AMD GPU. It can share a KV cache between layers only on CUDA.
    fix: Use vLLM on this GPU.
    examples:
      target: {model: mistral-large-4, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8]
      passes:
        - {gpu: b300, launch: --tp 8}
        - {engine_version: "0.5.23", launch: --tp 8}  # model-needs-newer-release reports this one
    evidence: ["sglang 1.0.1 sglang/srt/models/mistral_large_4.py:627"]

  - code: mistral-pipeline-parallel
    title: vLLM refuses pipeline parallelism for Mistral Large 4
    when: {engine: [vllm], family: [mistral-large-4], pipeline_parallel: {min: 2}}
    effect: fails
    setting: pipeline_parallel
    why: vLLM will not start this model with pipeline parallelism.
    fix: Remove {name.pipeline_parallel}, and spread the model over the same GPUs with {name.tp}.
    examples:
      target: &vllm {model: mistral-large-4, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires: [-tp 4 -pp 2]
      passes: [-tp 8]
    evidence: ["vllm 0.35.0 vllm/config/model.py:1703", "vllm 0.35.0 vllm/models/mistral/mistral_large4/amd/model.py:170"]

  - code: mistral-block-size
    title: On AMD GPUs, Mistral Large 4 needs a block size that is a multiple of 16
    when: {engine: [vllm], family: [mistral-large-4], vendor: [amd], block_size: {min: 2}}
    needs: {block_size: {multiple_of: 16}}
    effect: fails
    setting: block_size
    why: vLLM will not start with a block size of {block_size}. This model's indexer reads its cache in tiles of 16 tokens.
    repair: {block_size: null}
    examples:
      target: *vllm
      fires: [-tp 8 --block-size 24, -tp 8 --block-size 2]
      passes: [-tp 8 --block-size 16, -tp 8 --block-size 1]
    evidence: ["vllm 0.35.0 vllm/models/mistral/amd/indexer.py:80"]

  - code: mistral-mono-decode-setup
    title: Mistral Large 4's mono decode refuses this launch
    when: {engine: [vllm], family: [mistral-large-4], vendor: [amd], mono_decode: [true]}
    any:
      - {arch: [gfx942]}
      - {tp: {not: [4]}}
      - {quantization: [fp8], fp8_requantization: {not: [mxfp4]}}
      - {quantization: [fp8], fp8_requantized_activations: {not: [a4w4]}}
      - {runs.plain_tp: [false]}
      - {runs.context_parallel: [true]}
      - {runs.kv_connector: [true]}
      - {lora: [true]}
      - {batch_overlap: [true]}
    effect: fails
    setting: mono_decode
    why: >-
      For this model, mono decode needs gfx950, tensor parallel 4 and MXFP4 experts. It refuses other kinds of parallelism,
      batch overlap, LoRA and KV connectors. vLLM will not start this launch with it.
    repair: {mono_decode: null}
    examples:
      target: {<<: *vllm, model: amd/Mistral-Large-4-1T-A52B-Quark-MXFP4}
      fires:
        - -tp 8 --monokernel
        - -tp 4 --monokernel --enable-expert-parallel
        - -tp 4 --monokernel --decode-context-parallel-size 2
        - -tp 4 --monokernel --kv-offloading-size 64
        - -tp 4 --monokernel --enable-lora
        - -tp 4 --monokernel --enable-dbo
        - {gpu: mi325x, launch: -tp 4 --monokernel}
        - {model: mistral-large-4, launch: VLLM_FP8_MOE_REQUANT=mxfp4 -tp 4 --monokernel}
        - {model: mistral-large-4, launch: VLLM_FP8_MOE_REQUANT_ACT=a4w4 -tp 4 --monokernel}
      passes:
        - -tp 4 --monokernel
        - {model: mistral-large-4, launch: VLLM_FP8_MOE_REQUANT=mxfp4 VLLM_FP8_MOE_REQUANT_ACT=a4w4 -tp 4 --monokernel}
    evidence: ["vllm 0.35.0 vllm/models/mistral/mistral_large4/amd/specialized_decode/runtime/spec.py:36"]
