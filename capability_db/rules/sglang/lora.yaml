# LoRA on the routed experts, which SGLang applies only within some MoE backends.
facts:
  - {name: lora_on_experts, about: whether the LoRA targets include the routed experts, type: bool}

outcomes:
  - fact: lora_on_experts
    when: {engine: [sglang], lora: [true]}
    cases:
      - {when: {lora_modules: [all]}, value: true}
      - {computed: contains, using: {fact: lora_modules, text: up_proj down_proj}}
    evidence: &experts ["sglang 1.0.1 sglang/srt/lora/layers.py:1155-1168", "sglang 1.0.1 sglang/srt/layers/quantization/base_config.py:158"]

rules:
  - code: expert-lora-needs-triton
    title: LoRA on the experts needs the Triton MoE backend
    when: {engine: [sglang], lora_on_experts: [true], lora_backend: {not: [triton_v2]}, weight_format: [null, fp8, mxfp8]}
    any:
      - {moe_backend: [aiter, deep_gemm, flashinfer_trtllm, flashinfer_trtllm_routed], quantization: [fp8]}
      - {moe_backend: [auto], arch: [sm100, sm103], attention: [mla, gqa], quantization: [fp8, mxfp8]}
      - {moe_backend: [auto], vendor: [nvidia], all_to_all: [deepep], quantization: [fp8]}
      - {moe_backend: [auto], runs.aiter: [true], quantization: [fp8], deterministic: [false]}
      - {moe_backend: [auto, aiter], runs.aiter: [true], attention: [compressed], quantization: [mxfp4]}
      - {moe_backend: [auto, flashinfer_mxfp4, marlin], vendor: [nvidia], all_to_all: [null, none], attention: [compressed], quantization: [mxfp4]}
    effect: fails
    setting: lora_modules
    why: >-
      {name.lora_modules} includes the routed experts. SGLang applies LoRA to those within its Triton MoE backend, and
      this launch runs them on another, so it will not start.
    fix: Name only attention modules, such as o_proj, in {name.lora_modules}. For FP8 experts, {name.moe_backend} triton also mends it.
    examples:
      target: {model: glm-5.3, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - &all --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules all
        - {gpu: h200, launch: --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules o_proj gate_up_proj down_proj --moe-runner-backend deep_gemm}
        - {gpu: h200, launch: --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules all --moe-a2a-backend deepep}
        - {gpu: mi355x, launch: &aiter SGLANG_USE_AITER=1 --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules all}
        - {model: deepseek-v4-flash, gpu: mi355x, launch: *aiter}
        - {model: deepseek-v4-flash, gpu: h200, launch: *all}
        - {model: minimax-m3, gpu: b300, launch: --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules all}
        - {model: deepseek-v4-flash, gpu: h200, engine_version: "0.5.23", launch: SGLANG_USE_AITER=1 --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules all --moe-runner-backend flashinfer_mxfp4}
        - {gpu: h200, launch: --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules o_proj gate_up_proj down_proj --moe-runner-backend flashinfer_trtllm --quantization mxfp8}
        - {model: deepseek-v4-flash, gpu: h200, launch: --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules all --moe-runner-backend marlin}
        - {model: deepseek-v4-flash, gpu: mi355x, launch: SGLANG_USE_AITER=1 --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules all --moe-runner-backend aiter}
        - {model: deepseek-v4-flash, gpu: h200, launch: --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules all --quantization fp8}
        - {gpu: h200, launch: --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules o_proj gate_up_proj down_proj --moe-runner-backend flashinfer_trtllm_routed}
        - {gpu: h200, launch: --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules o_proj gate_up_proj down_proj --moe-runner-backend aiter}
      passes:
        - {gpu: h200, launch: *all}
        - --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules o_proj
        - {gpu: h200, launch: --tp 8 --enable-lora --max-lora-rank 64 --lora-target-modules o_proj gate_up_proj down_proj --moe-runner-backend deep_gemm --lora-backend triton_v2}
    evidence: *experts
