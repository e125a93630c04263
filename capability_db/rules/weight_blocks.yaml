# FP8 weights share one scale in each square block. A GPU's slice of a matrix must be whole blocks.
facts:
  - {name: own_weight_block, about: "the side of an FP8 block in the checkpoint's config.json, or 0 if it has no blocks", type: number}

outcomes:
  - fact: weight_block
    when: {own_weight_block: {not: [0]}}
    cases:
      - {when: {own_weight_block: {min: 1}, family: [deepseek-v4.1, deepseek-v4], dense_quantization: [fp8]}, same_as: own_weight_block}
      - {when: {own_weight_block: {min: 1}, family: [dsa, glm-5.3-flash, mistral-large-4], quantization: [fp8]}, same_as: own_weight_block}
      # Without a config.json, that of the family's published checkpoints.
      - {when: {family: [deepseek-v4.1], dense_quantization: [fp8]}, value: 32}
      - {when: {family: [deepseek-v4], dense_quantization: [fp8]}, value: 128}
      - {when: {family: [dsa, glm-5.3-flash, mistral-large-4], quantization: [fp8]}, value: 128}
    evidence:
      - {source: "https://huggingface.co/deepseek-ai/DeepSeek-V4-Pro", summary: "weight_block_size in each family's config.json, read in copies"}
      - "vllm 0.36.0 vllm/models/mistral/mistral_large4/amd/specialized_decode/runtime/weights.py:43"

  - fact: expert_blocks
    when: {weight_block: {min: 1}}
    cases: [{computed: quotient, using: {of: [expert_size, weight_block]}}]
    evidence: &check ["sglang 1.0.1 sglang/srt/layers/quantization/fp8.py:693", vllm 0.35.0 vllm/model_executor/layers/quantization/utils/fp8_utils.py]

  - fact: expert_blocks_per_rank
    when: {weight_block: {min: 1}}
    cases: [{computed: quotient, using: {of: [expert_blocks, tp]}}]
    evidence: *check

  - fact: splits_expert_blocks
    when: {weight_block: {min: 1}}
    cases:
      - {when: {expert_blocks_per_rank: {multiple_of: 1}}, value: false}
      - {when: {heads_per_rank: {multiple_of: 1}}, value: true}
      # Here heads-not-divisible already names the size.
      - {when: {dp_attention: {not: [true]}, attention_data_parallel: [null, 1], prefill_context_parallel: [1]}, value: false}
      - {value: true}
    evidence: *check

rules:
  - code: fp8-blocks-not-divisible
    title: A GPU's slice of an FP8 matrix is not whole blocks
    when: {splits_expert_blocks: [true]}
    any:
      - {engine: [vllm], attention: [mla], data_parallel: [1]}
      - {engine: [vllm], attention: [compressed], vendor: [amd], data_parallel: [1], fused_shared_experts: [false]}
      - {engine: [sglang], release: {until: "1.0.1"}, quantization: [fp8], runs.aiter: [false], expert_ranks: [1], all_to_all: [null, none]}
    effect: fails
    setting: tp
    why: >-
      The server will not start at tensor-parallel size {tp}. Each expert is {expert_blocks} FP8 blocks of {weight_block}
      values wide, and those do not divide among {tp} GPUs.
    fix: Set {name.tp} to a number that divides {expert_blocks}. To use more GPUs, add data or pipeline parallelism.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 32
        - -tp 32 -ep
        - {model: deepseek-v4-pro, gpu: mi325x, launch: VLLM_ROCM_USE_AITER=1 -tp 16}
        - {engine: sglang, engine_version: "0.5.23", launch: --tp 32}
      passes:
        - -tp 16
        - -tp 3
        - {model: zai-org/GLM-5.3-BF16, launch: -tp 32}
        - {model: deepseek-v4-pro, launch: -tp 16}
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 32}
        - {engine: sglang, engine_version: "0.5.23", launch: --tp 32 --ep-size 32 --moe-a2a-backend deepep}
    evidence: *check

  - code: shared-expert-splits-fp8-block
    title: A GPU's slice of the shared expert is not whole FP8 blocks
    when: {engine: [sglang], splits_expert_blocks: [true], whole_shared_expert: [false], all_to_all: [null, none]}
    any: [{attention: [compressed], fused_shared_experts: [false]}, {expert_ranks: {min: 2}}, {family: [mistral-large-4]}]
    effect: fails
    setting: tp
    why: >-
      SGLang will not start at tensor-parallel size {tp}. The shared expert is {expert_blocks} FP8 blocks of {weight_block}
      values wide, and those do not divide among {tp} GPUs.
    fix: Set {name.whole_shared_expert}=1, so that every GPU keeps the whole shared expert.
    repair: {whole_shared_expert: true}
    examples:
      target: {model: deepseek-v4-pro, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 16 --moe-runner-backend marlin
        - {model: deepseek-v4.1-flash, launch: --tp 16 --attn-dp-size 2}
        - {model: glm-5.3, engine_version: "0.5.23", launch: --tp 32 --ep-size 32}
        - {model: mistral-large-4, launch: --tp 32}
        - {model: glm-5.3, engine_version: "0.5.23", launch: --tp 32 --ep-size 2}
      passes:
        - --tp 8 --moe-runner-backend marlin
        - SGLANG_SHARED_EXPERT_TP1=1 --tp 16 --moe-runner-backend marlin
        - --tp 16 --attn-dp-size 16 --moe-a2a-backend deepep
        - {model: deepseek-v4-flash, launch: --tp 16 --attn-dp-size 2}
        - {model: glm-5.3, launch: --tp 32}
    evidence: [{source: "https://github.com/sgl-project/sglang/pull/23911"}, "sglang 1.0.1 sglang/srt/models/deepseek_v2.py:1011"]

  # The first three layers are 18,432 values wide, or 144 blocks.
  - code: dense-layers-split-fp8-block
    title: A GPU's slice of DeepSeek-V3.2's dense layers is not whole FP8 blocks
    when: {engine: [sglang], model: [deepseek-v3.2], quantization: [fp8], tp: {multiple_of: 32}, dense_tp: [null]}
    effect: fails
    setting: tp
    why: >-
      SGLang will not start at tensor-parallel size {tp}. The model's first three layers are 144 FP8 blocks wide, and
      those do not divide among {tp} GPUs.
    repair: {dense_tp: 1}
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 32 --attn-dp-size 32 --moe-a2a-backend deepep]
      passes:
        - --tp 32 --attn-dp-size 32 --moe-a2a-backend deepep --moe-dense-tp-size 1
        - --tp 16
        - {model: glm-5.3, launch: --tp 32}
    evidence: *check
