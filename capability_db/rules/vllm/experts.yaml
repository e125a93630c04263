# What narrows vLLM's choice of a mixture-of-experts (MoE) backend to nothing. engines/vllm_options.yaml derives the facts.
rules:
  - code: moe-backend-refuses-lora
    title: The MoE backend takes no LoRA adapters
    when: {engine: [vllm], lora: [true], runs.expert_format: [fp8, mxfp8, mxfp4, nvfp4]}
    any:
      - {runs.demanded_moe: [deep_gemm, flashinfer_cutlass, flashinfer_cutedsl, cutlass]}
      - {runs.demanded_moe: [aiter], runs.expert_format: [fp8]}
      - {runs.demanded_moe: [flashinfer_trtllm], runs.expert_format: {not: [mxfp4]}}
      - {runs.demanded_moe: [flashinfer_trtllm], release: {until: "0.33.0"}}
    effect: fails
    setting: lora
    why: >-
      This launch binds vLLM {release} to the {runs.demanded_moe} MoE backend, by a flag or by that library's variable.
      That backend takes no LoRA adapters, so the server will not start.
    fix: Set {name.moe_backend} to triton for FP8 experts or marlin for the others, or remove {name.lora}.
    examples:
      target: &glm {model: glm-5.3, gpu: mi355x, engine: vllm, engine_version: "0.36.0"}
      fires:
        - {engine_version: "0.34.0", launch: &lora VLLM_ROCM_USE_AITER=1 -tp 8 --enable-lora}
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_MOE=1 -tp 8 --enable-lora
        - {gpu: h200, launch: VLLM_USE_DEEP_GEMM=1 -tp 8 --enable-lora}
        - {gpu: b200, launch: -tp 8 --enable-lora --moe-backend flashinfer_trtllm}
        - {model: deepseek-v4-flash, gpu: b200, engine_version: "0.32.0", launch: -tp 8 --enable-lora --moe-backend flashinfer_trtllm}
      passes:
        - *lora
        - {gpu: h200, launch: VLLM_USE_DEEP_GEMM=0 -tp 8 --enable-lora}
        - {model: deepseek-v4-flash, gpu: b200, launch: -tp 8 --enable-lora --moe-backend flashinfer_trtllm}
        - {model: Qwen/Qwen3.8-Flash-Next, gpu: b200, launch: -tp 8 --enable-lora --moe-backend flashinfer_trtllm}
    evidence: [&support "vllm 0.36.0 vllm/model_executor/layers/fused_moe/modular_kernel.py:696"]

  - code: experts-refuse-all-to-all
    title: The MoE backend cannot take tokens as the all-to-all backend lays them out
    when: {engine: [vllm], runs.expert_batches: [batched, padded], moe_backend: {not: [deep_gemm_mega_moe, aiter_mega_moe]}}
    any:
      - {runs.demanded_moe: [aiter, flashinfer_cutlass]}
      - {runs.demanded_moe: [flashinfer_trtllm], runs.expert_batches: [batched]}
      - {runs.demanded_moe: [marlin], runs.expert_batches: [padded], runs.expert_format: {not: [bf16, null]}}
      - {runs.demanded_moe: [marlin, deep_gemm], runs.expert_batches: [batched], runs.expert_format: [mxfp8, nvfp4]}
      - {runs.demanded_moe: [deep_gemm], runs.expert_batches: [batched], runs.expert_format: [mxfp4]}
      - {vendor: [amd], runs.expert_batches: [batched], runs.expert_format: [mxfp8, mxfp4, nvfp4]}
      - {vendor: [amd], runs.expert_batches: [batched], runs.expert_format: [fp8], lora: [true]}
      - {release: {since: "0.36.0"}, runs.expert_batches: [batched], runs.expert_format: [bf16], lora: [true]}
      - {runs.expert_batches: [batched], humming_layout: [null, auto], runs.expert_format: [mxfp8], family: [minimax-m3, hy4]}
      - {runs.expert_batches: [batched], humming_layout: [null, auto], runs.expert_format: [nvfp4], family: [minimax-m3]}
      - {runs.expert_batches: [batched], humming_layout: [null, auto], runs.expert_format: [nvfp4], arch: [sm90]}
    effect: fails
    setting: all_to_all
    why: >-
      The {all_to_all} all-to-all backend hands the experts their tokens in a {runs.expert_batches} layout. No MoE backend that
      this launch leaves vLLM {release} for its {quantization} experts takes that, so the server will not start.
    repair: {all_to_all: null}
    examples:
      target: *glm
      fires:
        - {engine_version: "0.34.0", launch: &batched VLLM_ROCM_USE_AITER=1 -dp 8 -ep --all2all-backend deepep_low_latency}
        - {model: deepseek-v4-flash, launch: *batched}
        - {model: minimax-m3, launch: *batched}
        - {gpu: b200, launch: -dp 8 -ep --all2all-backend deepep_low_latency --moe-backend flashinfer_trtllm}
        - {gpu: h200, launch: -dp 8 -ep --all2all-backend deepep_v2 --moe-backend marlin}
        - {model: minimax-m3, gpu: h200, launch: &cuda -dp 8 -ep --all2all-backend deepep_low_latency}
        - {model: minimax-m3.1-flash, gpu: h200, launch: *cuda}
        - {model: minimax-m3.1-flash, gpu: b200, launch: -dp 8 -ep --all2all-backend deepep_low_latency}
        - {model: nvidia/GLM-5.3-Flash-NVFP4, gpu: b200, launch: -dp 8 -ep --all2all-backend nixl_ep --moe-backend marlin}
        - {model: nvidia/GLM-5.3-Flash-NVFP4, gpu: h200, launch: -dp 8 -ep --all2all-backend deepep_low_latency}
        - {model: tencent/Hy4-preview, launch: VLLM_ROCM_USE_AITER=1 -dp 8 -ep --all2all-backend deepep_low_latency --enable-lora}
        - VLLM_ROCM_USE_AITER=1 -dp 8 -ep --all2all-backend deepep_low_latency --enable-lora
        - {model: hy4-preview, gpu: h200, launch: -dp 8 -ep --all2all-backend deepep_low_latency}
      passes:
        - *batched
        - {model: deepseek-v4-flash, gpu: h200, launch: -dp 8 -ep --all2all-backend deepep_low_latency}
        - {model: MiniMaxAI/MiniMax-M3, engine_version: "0.34.0", launch: VLLM_ROCM_USE_AITER=1 -dp 8 -ep --all2all-backend deepep_low_latency --moe-backend marlin}
        - {model: deepseek-v4-flash, launch: VLLM_ROCM_USE_AITER=1 -dp 8 -ep --all2all-backend deepep_low_latency --moe-backend deep_gemm_mega_moe}
        - {model: tencent/Hy4-preview, gpu: h200, launch: -dp 8 -ep --all2all-backend deepep_v2 --moe-backend marlin}
        - {model: glm-5.3-flash, gpu: h200, launch: VLLM_USE_DEEP_GEMM=1 VLLM_ROCM_USE_AITER=1 -dp 8 -ep --all2all-backend deepep_low_latency}
        - {model: deepseek-v4-flash, gpu: h200, launch: -dp 8 -ep --all2all-backend deepep_low_latency --moe-backend marlin}
        - {model: minimax-m3, gpu: h200, launch: -dp 8 -ep --all2all-backend deepep_low_latency --moe-backend aiter_mega_moe}
        - {model: Qwen/Qwen3.8-Flash-Next, engine_version: "0.34.0", launch: VLLM_ROCM_USE_AITER=1 -dp 8 -ep --all2all-backend deepep_low_latency --enable-lora}
    evidence: [*support, "vllm 0.36.0 vllm/model_executor/layers/fused_moe/oracle/unquantized.py:270"]

  # From 0.32.0 the attention backends refuse too, which deterministic-with-sparse-attention reports.
  - code: experts-not-batch-invariant
    title: The MoE backend has no batch-invariant mode
    when: {engine: [vllm], batch_invariant: [true], release: {until: "0.32.0"}}
    any:
      - {attention: [compressed], runs.expert_format: [mxfp4], moe_backend: [auto]}
      - {runs.demanded_moe: [aiter, deep_gemm, marlin], runs.expert_format: [fp8, mxfp4]}
    effect: fails
    setting: batch_invariant
    why: >-
      None of the MoE backends that this launch leaves vLLM {release} for its {quantization} experts promises the same
      result for every batch, so it will not start with {name.batch_invariant}.
    repair: {batch_invariant: null}
    examples:
      target: {<<: *glm, model: deepseek-v4-flash, engine_version: "0.31.0"}
      fires:
        - &invariant VLLM_ROCM_USE_AITER=1 VLLM_BATCH_INVARIANT=1 -tp 8
        - {gpu: h200, launch: VLLM_BATCH_INVARIANT=1 -tp 8 --moe-backend marlin}
        - {model: glm-5.1, launch: VLLM_ROCM_USE_AITER=1 VLLM_BATCH_INVARIANT=1 -tp 8}
        - {model: glm-5.3-flash, launch: VLLM_ROCM_USE_AITER=1 VLLM_BATCH_INVARIANT=1 VLLM_USE_DEEP_GEMM=1 -tp 8 --moe-backend auto}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 8
        - {model: minimax-m3, launch: *invariant}
        - {engine_version: "0.32.0", launch: VLLM_ROCM_USE_AITER=1 VLLM_BATCH_INVARIANT=1 -tp 8}
    evidence: ["vllm 0.31.0 vllm/model_executor/layers/fused_moe/modular_kernel.py:572"]

  # From 0.31.0, a backend that the flag names gets its slice padded to whole blocks.
  - code: aiter-moe-splits-fp8-block
    title: AITER's MoE kernel does not take a slice of an expert that is not whole FP8 blocks
    when: {engine: [vllm], attention: [mla], runs.expert_format: [fp8], runs.demanded_moe: [aiter], expert_parallel: [false], data_parallel: {min: 2}, sliced_blocks: {min: 0}}
    any: [{moe_backend: [auto]}, {release: {until: "0.31.0"}}]
    needs: {sliced_blocks: {multiple_of: 1}}
    effect: fails
    setting: expert_parallel
    why: >-
      Without {name.expert_parallel}, each expert is split among all {sliced_ranks} GPUs, which cuts through its {expert_blocks} FP8
      blocks. AITER's MoE kernel takes only whole ones, so vLLM will not start.
    repair: {expert_parallel: true}
    examples:
      target: {<<: *glm, engine_version: "0.32.0"}
      fires:
        - &sliced VLLM_ROCM_USE_AITER=1 -tp 8 -dp 4
        - {engine_version: "0.30.0", launch: &named VLLM_ROCM_USE_AITER=1 -tp 8 -dp 4 --moe-backend aiter}
        - VLLM_ROCM_USE_AITER=1 -tp 8 -dp 3
      passes: [VLLM_ROCM_USE_AITER=1 -tp 8 -dp 2, *named, {engine_version: "0.35.0", launch: *sliced}]
    evidence: ["vllm 0.34.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:481", vllm 0.32.0 vllm/model_executor/layers/fused_moe/experts/rocm_aiter_moe.py]

  - code: deep-gemm-demanded-on-rocm
    title: DeepGEMM's variable is set on an AMD GPU
    when: {engine: [vllm], vendor: [amd], moe_backend: [auto], runs.demanded_moe: [deep_gemm]}
    effect: fails
    setting: deep_gemm
    why: >-
      Setting VLLM_USE_DEEP_GEMM or VLLM_MOE_USE_DEEP_GEMM to 1 makes vLLM insist on DeepGEMM for FP8 experts. That library
      is for NVIDIA GPUs, so the server will not start.
    fix: Unset VLLM_USE_DEEP_GEMM and VLLM_MOE_USE_DEEP_GEMM.
    examples:
      target: *glm
      fires: [VLLM_USE_DEEP_GEMM=1 -tp 8]
      passes: [VLLM_USE_DEEP_GEMM=0 -tp 8, {model: deepseek-v4-flash, launch: VLLM_USE_DEEP_GEMM=1 -tp 8}]
    evidence: ["vllm 0.36.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:449"]

  - code: mxfp8-moe-needs-gfx950
    title: These MXFP8 expert kernels need gfx950
    when: {engine: [vllm], arch: [gfx942], runs.expert_format: [mxfp8], moe_backend: [triton, aiter]}
    effect: fails
    setting: moe_backend
    why: vLLM's {moe_backend} MoE backend runs MXFP8 experts only on gfx950, so it will not start. Left to itself, vLLM chooses one for gfx942.
    repair: {moe_backend: null}
    examples:
      target: {<<: *glm, model: minimax-m3, gpu: mi325x}
      fires: [-tp 8 --moe-backend triton, VLLM_ROCM_USE_AITER=1 -tp 8 --moe-backend aiter]
      passes: [{gpu: mi355x, launch: -tp 8 --moe-backend triton}]
    evidence:
      - vllm 0.36.0 vllm/model_executor/layers/fused_moe/experts/mxfp8_native_moe.py
      - vllm 0.36.0 vllm/model_executor/layers/fused_moe/experts/aiter_mxfp8_moe.py

  - code: elastic-experts-with-draft
    title: Elastic expert parallelism refuses a draft that has experts
    when: {engine: [vllm], elastic_experts: [true], eplb: [true], runs.v1_runner: [false], draft_model: [null]}
    any: [{draft_method: [mtp, deepseek_mtp]}, {draft_method: [dspark], attention: [compressed]}]
    effect: fails
    setting: elastic_experts
    why: vLLM cannot move a draft's experts when the number of ranks changes, and will not start with {name.elastic_experts} and this draft.
    fix: Remove {name.elastic_experts}, or the speculative decoding.
    examples:
      target: {<<: *glm, gpu: h200}
      fires:
        - -tp 8 -dp 2 -ep --enable-eplb --eplb-config.use_async false --enable-elastic-ep --spec-method mtp --spec-tokens 1
        - {model: deepseek-v4.1-flash, launch: '-tp 8 -dp 2 -ep --enable-eplb --eplb-config.use_async false --enable-elastic-ep --speculative-config ''{"method":"dspark"}'''}
        - -tp 8 -dp 2 -ep --enable-eplb --eplb-config.use_async false --enable-elastic-ep --spec-method deepseek_mtp --spec-tokens 1
      passes: [-tp 8 -dp 2 -ep --enable-eplb --eplb-config.use_async false --enable-elastic-ep]
    evidence: ["vllm 0.36.0 vllm/v1/worker/gpu/eplb_utils.py:120"]

  - code: quantization-flag-contradicts-fp8
    title: The launch names another quantization than the checkpoint's
    when:
      engine: [vllm]
      attention: {not: [compressed]}
      checkpoint_known: [true]
      quantization: [fp8]
      quantization_method: [awq, awq_marlin, gptq, gptq_marlin, bitsandbytes, mxfp4, mxfp8, modelopt_fp4, fp8_per_tensor, fp8_per_block, fp8_per_channel]
    effect: fails
    setting: quantization_method
    why: This checkpoint is already quantized to FP8, and vLLM will not start with {name.quantization_method} {quantization_method}.
    repair: {quantization_method: null}
    examples:
      target: *glm
      fires: [--quantization mxfp4, --quantization fp8_per_block]
      passes:
        - --quantization fp8
        - {model: deepseek-v4-flash, launch: --quantization mxfp4}
        - {model: sgl-project/DeepSeek-V4-Flash-FP8, launch: --quantization mxfp4}
    evidence: ["vllm 0.36.0 vllm/config/model.py:1575"]

  - code: lora-with-expert-parallel
    title: LoRA on divided experts needs the plainest layout
    when: {engine: [vllm], lora: [true], lora_targets: [false], runs.expert_ranks: {min: 2}}
    any:
      - {all_to_all: [deepep_high_throughput, deepep_low_latency, deepep_v2, mori, mori_high_throughput, mori_low_latency, nixl_ep]}
      - {all_to_all: [flashinfer_nvlink_one_sided], vendor: [nvidia]}
      - {tp: {min: 2}, data_parallel: {min: 2}, pipeline_parallel: [1], family: {not: [hy4]}}
      - {sharded_loras: [true]}
    effect: fails
    setting: lora
    why: >-
      With {name.expert_parallel}, vLLM applies LoRA to the experts only over the allgather_reducescatter all-to-all backend,
      without fully sharded adapters, and without tensor and data parallelism together. It will not start this launch.
    fix: Change whichever of those the launch has, or remove {name.expert_parallel} or {name.lora}.
    unseen: It is raised after the weights have loaded, once the experts' kernels are built.
    examples:
      target: {<<: *glm, gpu: h200}
      fires:
        - -tp 8 -ep --enable-lora --all2all-backend deepep_high_throughput
        - -tp 8 -dp 2 -ep --enable-lora
        - -tp 8 -ep --enable-lora --fully-sharded-loras
        - -tp 8 -ep --enable-lora --all2all-backend flashinfer_nvlink_one_sided
        - -dp 2 -ep --enable-lora --all2all-backend deepep_low_latency
        - -dp 16 -ep --enable-lora --all2all-backend mori_high_throughput
        - -dp 16 -ep --enable-lora --all2all-backend deepep_v2
        - -tp 8 -ep --enable-lora --all2all-backend mori_low_latency
        - -tp 8 -ep --enable-lora --all2all-backend mori
        - {model: deepseek-v4-pro, launch: -tp 8 -ep --enable-lora --all2all-backend nixl_ep}
        - -tp 2 -dp 2 -ep --enable-lora
      passes:
        - -dp 16 -ep --enable-lora
        - -tp 8 -dp 2 --enable-lora
        - -tp 8 --enable-lora --fully-sharded-loras
        - {model: tencent/Hy4-preview, engine_version: "0.32.0", launch: -tp 8 -dp 2 -ep --enable-lora}
        - -tp 8 -ep --enable-lora
    evidence: ["vllm 0.36.0 vllm/lora/layers/fused_moe.py:250,254,261"]

  - code: mega-moe-on-hopper
    title: DeepGEMM's MegaMoE does not run these experts on Hopper
    when: {engine: [vllm], arch: [sm90], moe_backend: [deep_gemm_mega_moe], family: [deepseek-v4, deepseek-v4.1, glm-5.3-flash, minimax-m3, qwen3.8-flash-next]}
    any:
      - {release: {until: "0.35.0"}}
      - {runs.expert_format: [nvfp4], family: [minimax-m3]}
      - {runs.expert_format: [fp8], family: [qwen3.8-flash-next]}
    effect: fails
    setting: moe_backend
    why: >-
      vLLM {release} will not start this model with MegaMoE on this GPU. On Hopper it runs from 0.35.0, and not for NVFP4
      experts or for Qwen3.8-Flash-Next's, which it converts to MXFP8.
    repair: {moe_backend: null}
    unseen: The earlier releases check the GPU only when the weights have loaded.
    examples:
      target: {<<: *glm, gpu: h200, model: deepseek-v4-flash}
      fires:
        - {engine_version: "0.34.0", launch: &mega -dp 8 -ep --moe-backend deep_gemm_mega_moe}
        - {model: qwen3.8-flash-next, launch: *mega}
        - {model: minimax-m3.1-flash, launch: *mega}
        - {model: nvidia/GLM-5.3-Flash-NVFP4, engine_version: "0.34.0", launch: -dp 8 -ep --moe-backend deep_gemm_mega_moe}
        - {model: deepseek-v4.1-flash, engine_version: "0.34.0", launch: -dp 8 -ep --moe-backend deep_gemm_mega_moe}
      passes: [*mega, {engine_version: "0.34.0", gpu: b200, launch: *mega}]
    evidence:
      - "vllm 0.36.0 vllm/model_executor/layers/fused_moe/deep_gemm_mega_moe.py:259"
      - "vllm 0.34.0 vllm/model_executor/layers/fused_moe/deep_gemm_mega_moe.py:197"
      - "vllm 0.30.0 vllm/models/deepseek_v4/nvidia/model.py:369"
