# Which all-to-all backends, MoE backends and matrix kernels SGLang accepts for a model, a GPU and each other.
dialects:
  - engine: sglang
    settings:
      expert_dispatch: {names: [--ep-dispatch-algorithm]}
      expert_recorder: {names: [--expert-distribution-recorder-mode]}

facts:
  - {name: fp8_block_kernel, about: whether the dense layers run the kernel that --fp8-gemm-backend names, type: bool}

outcomes:
  # Blocks of another size than 128, such as DeepSeek-V4.1's, go to Triton whatever the flag says.
  - fact: fp8_block_kernel
    when: {engine: [sglang]}
    cases:
      - {when: {quantization: [fp8], attention: [mla]}, value: true}
      - {when: {quantization: [fp8], family: [qwen3.8-flash-next]}, value: true}
      - {when: {family: [deepseek-v4], weight_block: [128]}, value: true}
      - {value: false}
    evidence: ["sglang 1.0.1 sglang/srt/layers/quantization/fp8_utils.py:834"]

rules:
  - code: all-to-all-model-unsupported
    title: The all-to-all backend is not validated for this model
    when: {engine: [sglang]}
    any:
      - {all_to_all: [deepep_v2], family: [minimax-m3, hy4, mistral-large-4, qwen3.8-flash-next]}
      - {all_to_all: [deepep_v2], model: [deepseek-v3.2]}
      - {all_to_all: [deepep_v2], family: [dsa], release: {until: "0.5.22"}}
      - {all_to_all: [deepep_v2], family: [glm-5.3-flash], release: {until: "0.5.21"}}
      - {all_to_all: [flashinfer_megamoe], family: {not: [dsa, deepseek-v4, deepseek-v4.1]}}
      - {all_to_all: [flashinfer_megamoe], quantization: [fp8, bf16], weight_format: [null]}
    effect: fails
    setting: all_to_all
    why: SGLang {release} takes {name.all_to_all} {all_to_all} only for a list of models and weight formats. This one is not on it, so it will not start.
    repair: {all_to_all: deepep}
    examples:
      target: &glm {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {model: mistral-large-4, launch: &v2 --tp 8 --moe-a2a-backend deepep_v2}
        - {model: deepseek-v3.2, launch: *v2}
        - {engine_version: "0.5.21", launch: *v2}
        - {model: glm-5.3-flash, engine_version: "0.5.20", launch: *v2}
        - {model: minimax-m3, gpu: b200, launch: &mega --tp 8 --attn-dp-size 8 --moe-a2a-backend flashinfer_megamoe}
        - {gpu: b200, launch: *mega}
        - {model: tencent/Hy4-preview, engine_version: "0.5.20", launch: --tp 8 --moe-a2a-backend deepep_v2}
        - {model: amd/MiniMax-M3-MXFP4, launch: --tp 8 --moe-a2a-backend deepep_v2}
        - {model: Qwen/Qwen3.8-Flash-Next, launch: --tp 8 --moe-a2a-backend deepep_v2}
      passes:
        - *v2
        - {model: deepseek-v4-flash, gpu: b200, launch: *mega}
        - {model: nvidia/GLM-5.2-NVFP4, gpu: b200, launch: --tp 8 --attn-dp-size 8 --moe-a2a-backend flashinfer_megamoe}
        - {model: glm-5.3-flash, engine_version: "0.5.21", launch: --tp 8 --moe-a2a-backend deepep_v2}
        - {model: deepseek-v4.1-flash, gpu: b200, launch: --tp 8 --attn-dp-size 8 --moe-a2a-backend flashinfer_megamoe}
        - {engine_version: "0.5.22", launch: --tp 8 --moe-a2a-backend deepep_v2}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:321,338,989", sglang 1.0.1 sglang/srt/configs/moe_model_registry.py]

  - code: all-to-all-needs-attention-dp
    title: The all-to-all backend needs data-parallel attention
    when: {engine: [sglang]}
    any:
      - {all_to_all: [pplx, flashinfer, flashinfer_nvlink_one_sided, flashinfer_megamoe], runs.attention_groups: [1]}
      - {all_to_all: [flashinfer_megamoe], attention_tp: {min: 2}}
      - {all_to_all: [flashinfer], attention_tp: {min: 2}, release: {until: "1.0.1"}}
    effect: fails
    setting: all_to_all
    why: SGLang {release} will not start with {name.all_to_all} {all_to_all} in this layout. It is meant for one attention group on each GPU.
    fix: Use as many data-parallel attention groups as {name.tp}, or remove {name.all_to_all}.
    examples:
      target: {<<: *glm, gpu: b200}
      fires:
        - --tp 8 --moe-a2a-backend flashinfer_nvlink_one_sided
        - {model: deepseek-v4-flash, launch: --tp 8 --attn-dp-size 4 --moe-a2a-backend flashinfer_megamoe}
        - {engine_version: "0.5.23", launch: --tp 8 --attn-dp-size 4 --moe-a2a-backend flashinfer}
        - --tp 8 --moe-a2a-backend pplx
        - {model: deepseek-v4-flash, gpu: b300, launch: --attn-dp-size 1 --moe-a2a-backend flashinfer_megamoe}
        - {engine_version: "0.5.23", launch: --attn-dp-size 1 --moe-a2a-backend flashinfer}
      passes: [--tp 8 --attn-dp-size 4 --moe-a2a-backend flashinfer_nvlink_one_sided --moe-runner-backend flashinfer_trtllm_routed]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:497,658,775"]

  - code: moe-backend-with-all-to-all
    title: The MoE backend cannot take tokens from this all-to-all backend
    when: {engine: [sglang], weight_format: [null]}
    any:
      - {all_to_all: &apart [deepep, mori, megamoe], moe_backend: [flashinfer_trtllm, flashinfer_trtllm_routed], quantization: [fp8, mxfp8, bf16]}
      - {all_to_all: *apart, moe_backend: [flashinfer_cutlass], quantization: [bf16]}
      - {all_to_all: *apart, moe_backend: [flashinfer_trtllm, flashinfer_trtllm_routed, marlin], attention: [compressed], quantization: [mxfp4]}
      - {all_to_all: *apart, moe_backend: [flashinfer_mxfp4], arch: [sm90], attention: [compressed], quantization: [mxfp4]}
      # For MXFP8, SGLang replaces these by flashinfer_trtllm.
      - {all_to_all: *apart, moe_backend: [triton, marlin, flashinfer_mxfp4, flashinfer_cutlass], arch: [sm100, sm103], family: [minimax-m3], quantization: [mxfp8]}
      - {all_to_all: *apart, moe_backend: [auto, marlin], arch: [sm90], model: [minimax-m3.1-flash], quantization: [nvfp4]}
      - {all_to_all: [deepep], moe_backend: [auto, marlin, flashinfer_trtllm, flashinfer_trtllm_routed, flashinfer_cutlass], vendor: [nvidia], attention: [mla, gqa], model: {not: [minimax-m3.1-flash]}, quantization: [nvfp4]}
      - {all_to_all: [flashinfer, flashinfer_nvlink_one_sided], moe_backend: [auto, triton, marlin, flashinfer_mxfp4], quantization: [fp8, mxfp4]}
      - {all_to_all: [flashinfer_megamoe], moe_backend: {not: [auto, flashinfer_megamoe]}}
      - {all_to_all: [pplx], moe_backend: {not: [auto, deep_gemm]}}
    effect: fails
    setting: moe_backend
    why: SGLang has no path from the {all_to_all} all-to-all backend to the {moe_backend} MoE backend for these experts, so it will not start.
    fix: >-
      Remove {name.all_to_all}, or name a MoE backend that it feeds. DeepEP feeds deep_gemm, or flashinfer_cutedsl for
      NVFP4, and FlashInfer's all-to-all feeds flashinfer_trtllm_routed.
    examples:
      target: {<<: *glm, gpu: b200}
      fires:
        - {model: MiniMaxAI/MiniMax-M3, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_cutlass}
        - {model: deepseek-v4-flash, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend marlin}
        - {model: deepseek-v4-flash, gpu: h200, launch: &mxfp4 --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_mxfp4}
        - {model: minimax-m3, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend triton}
        - {model: minimax-m3.1-flash, gpu: h200, launch: --tp 4 --moe-a2a-backend deepep}
        - {model: RadixArk/GLM-5.3-NVFP4, launch: --tp 8 --moe-a2a-backend deepep}
        - --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_trtllm
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend flashinfer_nvlink_one_sided
        - {model: minimax-m3, launch: --tp 8 --moe-a2a-backend megamoe --moe-runner-backend flashinfer_trtllm_routed}
        - {model: nvidia/MiniMax-M3-NVFP4, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_cutlass}
        - {model: deepseek-v4-pro, launch: --tp 8 --attn-dp-size 8 --moe-a2a-backend flashinfer_nvlink_one_sided --moe-runner-backend flashinfer_mxfp4}
        - {model: minimax-m3, engine_version: "0.5.22", launch: --tp 8 --moe-a2a-backend megamoe --moe-runner-backend marlin}
        - {model: minimax-m3, gpu: b300, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_mxfp4}
        - {model: deepseek-v4-flash, engine_version: "0.5.23", launch: --tp 8 --moe-a2a-backend mori --moe-runner-backend flashinfer_trtllm_routed}
        - {model: minimax-m3, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_cutlass}
        - {model: minimax-m3.1-flash, gpu: h200, launch: --tp 4 --moe-a2a-backend megamoe}
        - {model: deepseek-v4-flash, gpu: h200, launch: --tp 8 --moe-a2a-backend megamoe --moe-runner-backend flashinfer_mxfp4}
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend flashinfer_nvlink_one_sided --moe-runner-backend triton
        - {model: MiniMaxAI/MiniMax-M3, launch: --tp 8 --moe-a2a-backend megamoe --moe-runner-backend flashinfer_cutlass}
        - {model: minimax-m3.1-flash, gpu: h200, launch: --tp 4 --moe-a2a-backend deepep --moe-runner-backend marlin}
        - {model: deepseek-v4-flash, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_trtllm}
        - {model: nvidia/GLM-5.2-NVFP4, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_trtllm}
        - {model: nvidia/Qwen3.8-Flash-Next-NVFP4, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend marlin}
        - {model: RadixArk/GLM-5.3-NVFP4, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_trtllm_routed}
        - {model: deepseek-v4-flash, launch: --tp 8 --moe-a2a-backend pplx --moe-runner-backend marlin --attn-dp-size 8}
        - {model: deepseek-v4.1-flash, launch: --tp 8 --moe-a2a-backend megamoe --moe-runner-backend marlin --attn-dp-size 8}
        - {model: deepseek-v4-flash, gpu: h200, launch: --tp 8 --moe-a2a-backend flashinfer_megamoe --moe-runner-backend flashinfer_mxfp4 --attn-dp-size 8}
        - {model: minimax-m3, launch: --tp 8 --moe-a2a-backend mori --moe-runner-backend triton}
        - --tp 8 --moe-a2a-backend mori --moe-runner-backend flashinfer_trtllm
        - {model: deepseek-v4-flash, gpu: h200, launch: --tp 8 --moe-a2a-backend mori --moe-runner-backend flashinfer_mxfp4}
        - {model: deepseek-v4-flash, launch: --tp 8 --moe-a2a-backend flashinfer_nvlink_one_sided --moe-runner-backend marlin}
        - {model: MiniMaxAI/MiniMax-M3, launch: --tp 8 --moe-a2a-backend mori --moe-runner-backend flashinfer_cutlass}
        - {model: MiniMaxAI/MiniMax-M3, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_trtllm}
        - {model: minimax-m3.1-flash, gpu: h200, launch: --tp 4 --moe-a2a-backend mori}
      passes:
        - --tp 8 --moe-a2a-backend deepep --moe-runner-backend deep_gemm
        - {model: deepseek-v4-flash, launch: *mxfp4}
        - {model: RadixArk/GLM-5.3-NVFP4, launch: --tp 8 --moe-a2a-backend deepep --moe-runner-backend flashinfer_cutedsl}
        - {model: minimax-m3.1-flash, gpu: h200, launch: --tp 4 --moe-a2a-backend deepep --moe-runner-backend flashinfer_trtllm}
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend pplx
        - {model: deepseek-v4-pro, launch: --tp 8 --attn-dp-size 8 --moe-a2a-backend flashinfer_megamoe}
        - --tp 8 --moe-a2a-backend pplx --moe-runner-backend deep_gemm --attn-dp-size 8
    evidence: ["sglang 1.0.1 sglang/srt/layers/moe/moe_runner/runner.py:228", "sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:504,715,783"]

  - code: all-to-all-needs-chunks
    title: The all-to-all backend needs chunked prefill
    when: {engine: [sglang], vendor: [nvidia], batched_tokens: {max: 0}, disaggregation: {not: [decode]}}
    any:
      - {all_to_all: [megamoe], attention: [compressed]}
      - {all_to_all: [megamoe], quantization: [nvfp4], release: {since: "0.5.21"}}
      - {all_to_all: [flashinfer, flashinfer_nvlink_one_sided], release: {since: "0.5.22"}}
    effect: fails
    setting: batched_tokens
    why: The {all_to_all} backend has a buffer of fixed size, so SGLang will not start it with chunked prefill off.
    repair: {batched_tokens: 4096}
    examples:
      target: {<<: *glm, gpu: b200}
      fires:
        - {model: deepseek-v4-flash, launch: &whole --tp 8 --moe-a2a-backend megamoe --chunked-prefill-size -1}
        - {model: RadixArk/GLM-5.3-NVFP4, launch: *whole}
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend flashinfer_nvlink_one_sided --chunked-prefill-size -1
        - {model: RadixArk/GLM-5.3-NVFP4, engine_version: "0.5.21", launch: --tp 8 --moe-a2a-backend megamoe --chunked-prefill-size -1}
      passes:
        - *whole
        - {model: deepseek-v4-flash, launch: --tp 8 --moe-a2a-backend megamoe --chunked-prefill-size 1}
        - {model: deepseek-v4-flash, launch: --tp 8 --moe-a2a-backend megamoe --chunked-prefill-size -1 --disaggregation-mode decode}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/mega_moe_hook.py:305", "sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:1019"]

  - code: expert-dispatch-needs-all-to-all
    title: This way to choose among an expert's copies needs an all-to-all backend
    when: {engine: [sglang], expert_dispatch: [static, lp], all_to_all: [null, none], moe_backend: {not: [megamoe]}, cp_strategy: {not: [zigzag]}}
    effect: fails
    setting: expert_dispatch
    why: With {name.expert_dispatch} {expert_dispatch}, each GPU chooses its own copy of an expert. SGLang will not start that without an all-to-all backend.
    repair: {expert_dispatch: null}
    examples:
      target: *glm
      fires:
        - --tp 8 --ep-size 8 --ep-dispatch-algorithm static
        - {engine_version: "0.5.23", launch: --tp 8 --ep-size 8 --ep-dispatch-algorithm static}
      passes:
        - --tp 8 --moe-a2a-backend deepep --ep-dispatch-algorithm static
        - --tp 8 --ep-size 8 --ep-dispatch-algorithm dynamic
        - --tp 8 --ep-size 8 --ep-dispatch-algorithm static --cp-strategy zigzag
        - --tp 8 --ep-size 8 --ep-dispatch-algorithm static --moe-runner-backend megamoe
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:1029"]

  - code: hash-routing-with-fused-shared-experts
    title: DeepSeek-V4's first layers cannot fuse the shared expert on this MoE backend
    when:
      engine: [sglang]
      family: [deepseek-v4]
      vendor: [nvidia]
      quantization: [mxfp4]
      fused_shared_experts: [true]
      moe_backend: [auto, flashinfer_mxfp4, marlin]
      expert_ranks: [1]
      all_to_all: [null, none]
      lora: [false]
    effect: fails
    setting: fused_shared_experts
    why: >-
      This model's first layers choose their experts by a hash of the token. On NVIDIA GPUs, SGLang's MXFP4 MoE backends
      cannot combine that with {name.fused_shared_experts}, so the server will not start.
    repair: {fused_shared_experts: null}
    examples:
      target: {<<: *glm, model: deepseek-v4-pro}
      fires:
        - &fused --tp 8 --enforce-shared-experts-fusion
        - --tp 8 --enforce-shared-experts-fusion --moe-runner-backend marlin
        - {engine_version: "0.5.22", launch: --tp 8 --enforce-shared-experts-fusion --moe-runner-backend flashinfer_mxfp4}
      passes: [{gpu: mi355x, launch: *fused}, --tp 8 --ep-size 8 --enforce-shared-experts-fusion]
    evidence: ["sglang 0.5.20 sglang/srt/layers/moe/hash_topk.py:75", "sglang 1.0.1 sglang/srt/layers/quantization/mxfp4_marlin_moe.py:53"]

  - code: fp8-kernel-unavailable
    title: The FP8 matrix kernel named is for another GPU
    when: {engine: [sglang], fp8_block_kernel: [true]}
    any:
      - {fp8_gemm_backend: [flashinfer_trtllm, flashinfer_cutlass], arch: {not: [sm100, sm103]}}
      - {fp8_gemm_backend: [flashinfer_deepgemm], arch: {not: [sm90]}}
      - {fp8_gemm_backend: [aiter], vendor: [nvidia]}
      - {fp8_gemm_backend: [deep_gemm], vendor: [amd]}
      - {fp8_gemm_backend: [cutlass]}
    effect: fails
    setting: fp8_gemm_backend
    why: SGLang has no {fp8_gemm_backend} kernel for FP8 blocks on this GPU, and will not start with it.
    repair: {fp8_gemm_backend: null}
    examples:
      target: *glm
      fires:
        - --tp 8 --fp8-gemm-backend flashinfer_trtllm
        - {gpu: b200, launch: --tp 8 --fp8-gemm-backend flashinfer_deepgemm}
        - --tp 8 --fp8-gemm-backend aiter
        - {model: qwen3.8-flash-next, launch: --tp 4 --ep-size 4 --fp8-gemm-backend flashinfer_trtllm}
        - {gpu: mi355x, launch: --tp 8 --fp8-gemm-backend deep_gemm}
        - --tp 8 --fp8-gemm-backend cutlass
        - {model: deepseek-v4-flash, launch: --tp 8 --fp8-gemm-backend cutlass}
        - {gpu: mi355x, launch: --tp 8 --fp8-gemm-backend flashinfer_cutlass}
      passes:
        - --tp 8 --fp8-gemm-backend deep_gemm
        - {gpu: b200, launch: --tp 8 --fp8-gemm-backend flashinfer_trtllm}
        - --tp 8 --fp8-gemm-backend flashinfer_deepgemm
    evidence: ["sglang 1.0.1 sglang/srt/layers/quantization/fp8_utils.py:1381-1431"]

  # An expert is five FP8 blocks wide. From 1.0, Triton cuts blocks down to 32 values, and FlashInfer pads the slice.
  # AITER, which SGLang's ROCm images turn on, pads it in every release.
  - code: qwen-expert-splits-fp8-block
    title: A GPU's slice of Qwen3.8-Flash-Next's experts is not whole FP8 blocks
    when: {engine: [sglang], family: [qwen3.8-flash-next], quantization: [fp8], weight_format: [null, fp8], vendor: [nvidia], expert_groups: {min: 2}}
    any:
      - {release: {until: "1.0.1"}, whole_shared_expert: [false]}
      - {expert_groups: {min: 8}, moe_backend: [triton, deep_gemm, flashinfer_cutlass]}
      - {expert_groups: {min: 8}, moe_backend: [auto], arch: [sm90]}
      - {moe_backend: [deep_gemm], arch: [sm90]}
      - {moe_backend: [marlin, cutlass, flashinfer_mxfp4]}
    effect: fails
    setting: expert_ranks
    why: >-
      Each GPU would hold a slice of every expert that is {expert_slice} values wide, which cuts through the FP8 blocks
      of 128. SGLang {release} will not start with that on this MoE backend.
    repair: {expert_ranks: "{tp}"}
    examples:
      target: {<<: *glm, model: Qwen/Qwen3.8-Flash-Next-FP8}
      fires:
        - {engine_version: "0.5.23", launch: --tp 2}
        - {gpu: b200, launch: --tp 8 --moe-runner-backend triton}
        - --tp 8
        - --tp 4 --moe-runner-backend deep_gemm
        - --tp 4 --moe-runner-backend marlin
        - {gpu: b200, launch: --tp 4 --moe-runner-backend flashinfer_mxfp4 --quantization fp8}
        - {gpu: b200, launch: --tp 8 --moe-runner-backend deep_gemm}
        - --tp 8 --moe-runner-backend cutlass
        - SGLANG_SHARED_EXPERT_TP1=0 --tp 8 --moe-runner-backend flashinfer_cutlass
      passes:
        - --tp 4
        - --tp 8 --ep-size 8
        - {gpu: b200, launch: --tp 8}
        - {gpu: mi355x, launch: SGLANG_USE_AITER=1 --tp 8}
        - {engine_version: "0.5.21", launch: --tp 8 --ep-size 8}
        - --tp 4 --moe-runner-backend flashinfer_cutlass
    evidence:
      - "sglang 1.0.1 sglang/srt/layers/quantization/fp8.py:2001"
      - "sglang 0.5.23 sglang/srt/model_executor/model_runner_components/moe_ep_setup.py:172"

  - code: aiter-moe-slice-not-aligned
    title: AITER's bf16 MoE kernels cannot take this slice of an expert
    when: {engine: [sglang], quantization: [bf16], weight_format: [null], moe_backend: [aiter], runs.aiter: [true], expert_slice: {min: 1}}
    needs: {expert_slice: {multiple_of: 128}}
    effect: fails
    setting: moe_backend
    why: Each GPU would hold a slice of every expert that is {expert_slice} values wide. AITER needs a multiple of 128, so SGLang will not start.
    repair: {moe_backend: null}
    examples:
      target: {<<: *glm, model: Qwen/Qwen3.8-Flash-Next, gpu: mi355x}
      fires: [SGLANG_USE_AITER=1 --tp 4 --moe-runner-backend aiter]
      passes: [SGLANG_USE_AITER=1 --tp 4 --ep-size 4 --moe-runner-backend aiter]
    evidence: ["sglang 1.0.1 sglang/srt/layers/quantization/unquant.py:1871"]

  - code: cutlass-moe-unsupported
    title: FlashInfer's CUTLASS MoE backend refuses these experts or this layout
    when: {engine: [sglang], moe_backend: [flashinfer_cutlass], quantization: {not: [mxfp8]}}
    any:
      - {weight_format: [fp8]}
      - {weight_format: [null], quantization: [fp8], arch: [sm100, sm103], attention: {not: [compressed]}}
      - {expert_ranks: {min: 2}, expert_groups: {min: 2}}
    effect: fails
    setting: moe_backend
    why: SGLang will not start the flashinfer_cutlass MoE backend with FP8 blocks, or with {name.expert_ranks} other than 1 or all GPUs.
    repair: {moe_backend: null}
    examples:
      target: {<<: *glm, gpu: b200}
      fires:
        - {gpu: h200, launch: --tp 8 --moe-runner-backend flashinfer_cutlass --quantization fp8}
        - --tp 8 --moe-runner-backend flashinfer_cutlass
        - {model: RadixArk/GLM-5.3-NVFP4, launch: --tp 8 --ep-size 4 --moe-runner-backend flashinfer_cutlass}
        - {gpu: b300, launch: --tp 8 --moe-runner-backend flashinfer_cutlass}
        - {model: Qwen/Qwen3.8-Flash-Next, launch: --tp 8 --ep-size 2 --moe-runner-backend flashinfer_cutlass}
      passes:
        - {model: RadixArk/GLM-5.3-NVFP4, launch: --tp 8 --ep-size 8 --moe-runner-backend flashinfer_cutlass}
        - {model: sgl-project/DeepSeek-V4-Flash-FP8, launch: --tp 8 --moe-runner-backend flashinfer_cutlass}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:102,110"]

  - code: quantization-differs-from-checkpoint
    title: The quantization named is not the checkpoint's
    when: {engine: [sglang], checkpoint_known: [true], weight_format: {not: [null]}}
    any:
      - {quantization: [fp8], family: {not: [mistral-large-4]}, weight_format: &not-fp8 [mxfp8, mxfp4, awq, awq_marlin, gptq, gptq_marlin, w4afp8, w8a8_int8, modelopt_fp8, modelopt_mixed]}
      - {quantization: [mxfp4], attention: [compressed], weight_format: *not-fp8}
      - {quantization: [mxfp8], family: [minimax-m3], weight_format: [fp8, mxfp4, modelopt_fp4, modelopt_fp8, awq, gptq, w8a8_fp8, w8a8_int8]}
    effect: fails
    setting: weight_format
    why: The checkpoint's config.json names another quantization method than {weight_format}, so SGLang will not start.
    repair: {weight_format: null}
    examples:
      target: *glm
      fires:
        - --tp 8 --quantization mxfp8
        - {model: deepseek-v4-flash, launch: --tp 8 --quantization mxfp4}
        - {model: minimax-m3, gpu: b200, launch: --tp 8 --quantization fp8}
        - {model: minimax-m3, gpu: b200, launch: --tp 8 --quantization modelopt_fp8}
        - {model: minimax-m3, gpu: b200, launch: --tp 8 --quantization w8a8_fp8}
        - {model: minimax-m3, gpu: b200, launch: --tp 8 --quantization awq}
        - {model: minimax-m3, gpu: b200, launch: --tp 8 --quantization gptq}
        - {model: minimax-m3, gpu: b200, launch: --tp 8 --quantization modelopt_fp4}
        - {model: minimax-m3, gpu: b200, launch: --tp 8 --quantization w8a8_int8}
        - {model: minimax-m3, gpu: b200, launch: --tp 8 --quantization mxfp4}
      passes:
        - --tp 8 --quantization fp8
        - {model: deepseek-v4-flash, launch: --tp 8 --quantization fp8}
        - {model: deepseek-v4-flash, launch: --tp 8 --quantization modelopt_fp4}
        - --tp 8 --quantization w8a8_fp8
        - --tp 8 --quantization modelopt_fp4
        - {model: deepseek-v4-flash, launch: --tp 8 --quantization w8a8_fp8}
        - {model: mistral-large-4, launch: --tp 8 --quantization mxfp8}
    evidence: ["sglang 1.0.1 sglang/srt/configs/model_config.py:2705"]

  - code: deepep-v2-decode-over-buffer
    title: A decode graph sends DeepEP v2 more tokens than it has room for
    when: {engine: [sglang], all_to_all: [deepep_v2], disaggregation: {not: [prefill]}, no_decode_graphs: [false], decode_graphs: {not: [disabled]}, deepep_v2_tokens: {max: 128}, graph_batches: [false]}
    any:
      - {graph_batch: &many {min: 129}, max_sequences: [null], attention: {not: [compressed]}, draft_method: [null]}
      - {graph_batch: [null], max_sequences: [null], attention: {not: [compressed]}, draft_method: [null]}
      - {graph_batch: *many, requests_per_group: *many}
      - {graph_batch: [null], requests_per_group: *many}
    effect: fails
    setting: graph_batch
    why: SGLang will not start, because its largest decode graph holds more than the {deepep_v2_tokens} tokens that DeepEP v2 takes from each GPU.
    fix: Lower {name.graph_batch}, or raise {name.deepep_v2_tokens}.
    examples:
      target: *glm
      fires:
        - --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode decode
        - --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode decode --cuda-graph-max-bs-decode 129
        - --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode decode --max-running-requests 129
        - --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode decode --max-running-requests 256 --cuda-graph-max-bs-decode 256
      passes:
        - --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode decode --cuda-graph-max-bs-decode 128
        - SGLANG_DEEPEP_V2_NUM_MAX_DISPATCH_TOKENS_PER_RANK=256 --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode decode --cuda-graph-max-bs-decode 129
        - --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode decode --max-running-requests 256 --cuda-graph-max-bs-decode 128
        - {model: sgl-project/DeepSeek-V4-Flash-FP8, launch: --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode decode}
        - {model: nvidia/DeepSeek-V4-Flash-NVFP4, launch: --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode decode --cuda-graph-max-bs-decode 129}
        - --tp 8 --moe-a2a-backend deepep_v2 --disaggregation-mode prefill --max-running-requests 256 --cuda-graph-max-bs-decode 256
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:963"]

  - code: v41-expert-splits-scale-block
    title: A GPU's slice of DeepSeek-V4.1's experts is not whole blocks
    when: {engine: [sglang], family: [deepseek-v4.1], quantization: [mxfp4], expert_slice: {min: 1}}
    any: [{vendor: [amd]}, {moe_backend: [triton, deep_gemm]}]
    needs: {expert_slice: {multiple_of: 32}}
    effect: fails
    setting: expert_ranks
    why: Each GPU would hold a slice of every expert that is {expert_slice} values wide. They share a scale in blocks of 32, so SGLang will not start.
    repair: {expert_ranks: "{tp}"}
    examples:
      target: {<<: *glm, model: deepseek-v4.1-flash, gpu: mi355x}
      fires:
        - SGLANG_USE_AITER=1 SGLANG_SHARED_EXPERT_TP1=1 --tp 32 --attn-dp-size 32
        - {gpu: b200, launch: SGLANG_SHARED_EXPERT_TP1=1 --tp 16 --attn-dp-size 16 --moe-runner-backend deep_gemm}
        - {gpu: b200, launch: SGLANG_SHARED_EXPERT_TP1=1 --tp 16 --attn-dp-size 16 --moe-runner-backend triton}
      passes: [SGLANG_USE_AITER=1 SGLANG_SHARED_EXPERT_TP1=1 --tp 32 --attn-dp-size 32 --ep-size 4]
    evidence: ["sglang 1.0.1 sglang/srt/layers/quantization/fp8.py:2001"]

  - code: hy4-cannot-record-experts
    title: SGLang cannot count how Hy4-preview uses its experts
    when: {engine: [sglang], family: [hy4]}
    any: [{eplb: [true]}, {expert_recorder: {not: [null]}}]
    effect: fails
    setting: eplb
    why: SGLang's code for this model does not say where its experts are, so it will not start with {name.eplb} or {name.expert_recorder}.
    repair: {eplb: null, expert_recorder: null}
    examples:
      target: {<<: *glm, model: hy4-preview, gpu: b200}
      fires: [--tp 8 --ep-size 8 --enable-eplb, --tp 8 --expert-distribution-recorder-mode stat]
      passes: [--tp 8 --ep-size 8]
    evidence: ["sglang 1.0.1 sglang/srt/eplb/expert_distribution.py:144", sglang 1.0.1 sglang/srt/models/hunyuan_v4.py]

  - code: quantization-other-gpu
    title: The quantization named is for another GPU
    when: {engine: [sglang]}
    any:
      - {weight_format: [nvfp4_online], arch: {not: [sm100, sm103]}}
      - {weight_format: [modelopt_fp4, w4afp8, w8a8_int8, awq_marlin, gptq_marlin], vendor: [amd], quantization: {not: [nvfp4]}}
    effect: fails
    setting: weight_format
    why: SGLang has no {weight_format} kernels for this GPU, and will not start with them.
    repair: {weight_format: null}
    examples:
      target: *glm
      fires:
        - --tp 8 --quantization nvfp4_online
        - {gpu: mi355x, launch: --tp 8 --quantization modelopt_fp4}
        - {model: minimax-m3, gpu: mi355x, launch: --tp 8 --quantization w4afp8}
        - {model: Qwen/Qwen3.8-Flash-Next, gpu: mi355x, launch: --tp 8 --quantization gptq_marlin}
        - {model: amd/MiniMax-M3-MXFP4, gpu: mi355x, launch: --tp 8 --quantization w8a8_int8}
        - {model: amd/MiniMax-M3.1-Flash-Quark-MXFP4, gpu: mi355x, launch: --tp 8 --quantization awq_marlin}
      passes:
        - {gpu: b200, launch: --tp 8 --quantization nvfp4_online}
        - {gpu: b300, launch: --tp 8 --quantization nvfp4_online}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1914", "sglang 1.0.1 sglang/srt/configs/model_config.py:2719"]
