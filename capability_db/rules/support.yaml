# Which release serves which model, and what each model refuses.
rules:
  - code: model-needs-newer-release
    title: This release does not know the model
    any:
      - {engine: [sglang], family: [deepseek-v4.1], release: {until: "0.5.21"}}
      - engine: [sglang]
        family: [mistral-large-4, hy4-flash, kimi-k3.1, qwen4, step-5, nemotron-4, ernie-5.5, gigachat-4, xing-4]
        release: {until: "1.0.1"}
      - {engine: [vllm], family: [step-5], release: {until: "0.33.0"}}
      - {engine: [vllm], family: [mistral-large-4, kimi-k3.1], release: {until: "0.34.0"}}
      - {engine: [vllm], family: [hy4-flash, hy4-vl, nemotron-4], release: {until: "0.35.0"}}
      - {engine: [vllm], family: [qwen4], release: {until: "0.36.0"}}
      - {engine: [vllm], family: [ernie-5.5, gigachat-4, xing-4], release: {until: "0.36.1"}}  # no release has them yet
    effect: fails
    why: "{engine_title} {release} has no code for this model, so the server will not start."
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "0.5.20"}
      fires:
        - --tp 8
        - {model: mistral-large-4, engine_version: "0.5.23"}
        - {model: &hy4-flash tencent/Hy4-flash}
        - {model: &kimi moonshotai/Kimi-K3.1-Pro}
        - {model: &qwen4 Qwen/Qwen4-35B-A3B}
        - {model: &step stepfun-ai/Step-5-Preview}
        - {model: &nemotron nvidia/nemotron-4}
        - {model: &ernie baidu/ERNIE-5.5-Flash-Preview}
        - {model: &gigachat ai-sage/GigaChat4-708B-A41B}
        - {model: &xing models/xing-4}
        - {model: *step, engine: vllm, engine_version: "0.32.0"}
        - {model: mistral-large-4, engine: vllm, engine_version: "0.33.0"}
        - {model: *kimi, engine: vllm, engine_version: "0.33.0"}
        - {model: *hy4-flash, engine: vllm, engine_version: "0.34.0"}
        - {model: tencent/Hy4-FP8, engine: vllm, engine_version: "0.34.0"}
        - {model: *nemotron, engine: vllm, engine_version: "0.34.0"}
        - {model: *qwen4, engine: vllm, engine_version: "0.35.0"}
        - {model: *ernie, engine: vllm, engine_version: "0.35.0"}
        - {model: *gigachat, engine: vllm, engine_version: "0.35.0"}
        - {model: *xing, engine: vllm, engine_version: "0.35.0"}
      passes:
        - {engine_version: "0.5.21", launch: --tp 8}
        - {model: deepseek-v4-flash, launch: --tp 8}
        - {model: mistral-large-4, gpu: b300, engine_version: "1.0.1", launch: --tp 8}
        - {model: *step, engine: vllm, engine_version: "0.33.0"}
        - {model: *kimi, engine: vllm, engine_version: "0.34.0"}
        - {model: *hy4-flash, engine: vllm, engine_version: "0.35.0"}
        - {model: tencent/Hy4-preview}
        - {model: Qwen/Qwen3.8-Flash-Next}
        - {model: glm-5.2}
        - {model: glm-5.3-flash}
        - {model: MiniMaxAI/MiniMax-M3}
        - {model: mistralai/Mistral-Large-4-1T-A52B-NVFP4, engine: vllm, engine_version: "0.34.0"}
        - {model: glm-5.2, engine: vllm, engine_version: "0.32.0"}
        - {model: hy4-preview, engine: vllm, engine_version: "0.32.0"}
        - {model: amd/MiniMax-M3.1-Flash-Quark-MXFP4, engine: vllm, engine_version: "0.32.0"}
        - {model: glm-5.3-flash, engine: vllm, engine_version: "0.32.0"}
        - {model: nvidia/DeepSeek-V4-Flash-NVFP4, engine: vllm, engine_version: "0.32.0"}
        - {model: nvidia/Qwen3.8-Flash-Next-NVFP4, engine: vllm, engine_version: "0.33.0"}
        - {engine: vllm, engine_version: "0.33.0"}
    evidence:
      - "sglang 0.5.20 sglang/srt/utils/hf_transformers/config.py:131"
      - {source: sglang 1.0.1 sglang/srt/models/, summary: Compared with each earlier release}
      - "sglang 1.0.1 sglang/srt/configs/qwen4_exp.py:199"
      - {source: vllm 0.35.0 vllm/model_executor/models/registry.py, summary: Compared with 0.30.0 to 0.36.0}

  - code: model-unsupported-on-gpu
    title: This release lacks the model's kernels for this GPU
    any:
      - {engine: [sglang], family: [deepseek-v4.1], arch: [gfx950], release: {since: "0.5.21", until: "0.5.22"}}
      - {engine: [sglang], family: [deepseek-v4.1], arch: [gfx942], release: {since: "0.5.21", until: "1.0.1"}}
      - {engine: [sglang], family: [glm-5.3-flash], vendor: [amd], release: {until: "0.5.21"}}
      - {engine: [sglang], model: [minimax-m3.1-flash], quantization: [nvfp4], release: {until: "0.5.23"}}
      - {engine: [sglang], model: [minimax-m3.1-flash], quantization: [nvfp4], vendor: [amd], release: {until: "1.0.1"}}
      - {engine: [vllm], model: [minimax-m3.1-flash], quantization: [nvfp4], release: {until: "0.34.0"}}
      - {engine: [vllm], model: [minimax-m3.1-flash], quantization: [mxfp4], release: {until: "0.31.0"}}
    effect: fails
    why: >-
      {engine_title} {release} accepts the command, but lacks the code that this checkpoint needs on this GPU.
      The server stops while it loads the weights or runs its first batch.
    unseen: Validation passes; it fails while loading the weights or in the first forward pass.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "0.5.21"}
      fires:
        - --tp 4
        - {gpu: mi325x, launch: --tp 8}
        - {gpu: mi325x, engine_version: "0.5.23", launch: --tp 8}
        - {model: glm-5.3-flash, engine_version: "0.5.20", launch: --tp 4}
        - {model: &m31 minimax-m3.1-flash, gpu: b200, engine_version: "0.5.22", launch: --tp 4}
        - {model: *m31, engine_version: "0.5.23", launch: --tp 4}
        - {model: *m31, engine: vllm, engine_version: "0.33.0", launch: -tp 4}
        - {model: &m31-mxfp4 amd/MiniMax-M3.1-Flash-Quark-MXFP4, engine: vllm, engine_version: "0.30.0", launch: -tp 4}
      passes:
        - {engine_version: "0.5.22", launch: --tp 4}
        - {engine_version: "0.5.20", launch: --tp 4}  # model-needs-newer-release reports this one and the next
        - {gpu: mi325x, engine_version: "0.5.20", launch: --tp 8}
        - {gpu: mi325x, engine_version: "1.0.1", launch: --tp 8}
        - {model: glm-5.3-flash, launch: --tp 4}
        - {model: *m31, gpu: b200, engine_version: "0.5.23", launch: --tp 4}
        - {model: *m31, engine_version: "1.0.1", launch: --tp 4}
        - {model: *m31, engine: vllm, engine_version: "0.34.0", launch: -tp 4}
        - {model: *m31-mxfp4, engine: vllm, engine_version: "0.31.0", launch: -tp 4}
    evidence:
      - "sglang 0.5.22 sglang/srt/layers/attention/deepseek_v4_backend_hip_radix.py:854"
      - "sglang 1.0.1 sglang/kernels/ops/attention/dsv4/fp4_indexer_hip.py:679"
      - "sglang 0.5.23 sglang/srt/arg_groups/model_overrides/minimax_m3.py:94"
      - "vllm 0.34.0 vllm/model_executor/layers/quantization/modelopt.py"
      - {source: "https://github.com/sgl-project/sglang/pull/39341", measured_on: [MI355X], summary: GLM-5.3-Flash died in its first forward pass.}

  - code: model-support-uncertain
    title: The engine's code for this model and GPU is new or unconfirmed
    any:
      - {engine: [sglang], family: [deepseek-v4.1], arch: [gfx942], release: {since: "1.0.1"}}
      - {engine: [sglang], model: [minimax-m3.1-flash], quantization: {not: [nvfp4]}, release: {until: "1.0.1"}}
      - {engine: [vllm], model: [minimax-m3.1-flash], quantization: {not: [nvfp4]}, release: {until: "0.34.0"}}
    effect: note
    why: >-
      No published launch shows this checkpoint running on this GPU with {engine_title} {release}.
      On ROCm it also needs a recent AITER.
    fix: Check the server's answers before you rely on it.
    examples:
      target: {model: *m31-mxfp4, gpu: mi325x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {model: deepseek-v4.1-flash, launch: --tp 8}
        - {engine_version: "0.5.23", launch: --tp 4}
        - {engine: vllm, engine_version: "0.33.0", launch: -tp 4}
      passes:
        - --tp 4
        - {model: deepseek-v4.1-flash, engine_version: "0.5.23", launch: --tp 8}
        - {model: *m31, engine_version: "0.5.23", launch: --tp 4}
        - {model: *m31, engine: vllm, engine_version: "0.33.0", launch: -tp 4}
        - {engine: vllm, engine_version: "0.34.0", launch: -tp 4}
    evidence: ["sglang 1.0.1 sglang/kernels/ops/attention/dsv4/fp4_indexer_hip.py:679", sglang-commands]

  - code: nvfp4-weights-on-rocm
    title: SGLang refuses ModelOpt's NVFP4 checkpoints on ROCm
    when:
      engine: [sglang]
      vendor: [amd]
      quantization: [nvfp4]
      weight_format: [null, modelopt_fp4]
      attention: [mla, gqa]
      model: {not: [minimax-m3.1-flash]}
    effect: fails
    why: This checkpoint has NVFP4 weights in ModelOpt's format. SGLang does not load those on AMD GPUs, so it will not start.
    fix: Use an FP8 checkpoint. On gfx950 an MXFP4 checkpoint works too.
    examples:
      target: {model: nvidia/GLM-5.2-NVFP4, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8
        - {model: nvidia/MiniMax-M3-NVFP4, launch: --tp 4 --quantization modelopt_fp4}
      passes:
        - {gpu: b200, launch: --tp 8}
        - {model: amd/GLM-5.2-MXFP4, launch: --tp 8}
        - {model: *m31, launch: --tp 4}
    evidence: [sglang 1.0.1 sglang/srt/configs/model_config.py]

  - code: mxfp4-weights-need-quark
    title: Quark's MXFP4 checkpoints are emulated here, which needs amd-quark
    when: {engine: [vllm], quantization: [mxfp4], attention: [mla, gqa]}
    any: [{arch: [gfx942]}, {vendor: [nvidia], release: {until: "0.32.0"}}]
    needs: {package.quark: [true]}
    effect: fails
    why: >-
      vLLM {release} has no kernel for this checkpoint's MXFP4 weights on this GPU. It emulates them with the
      amd-quark package, and will not start without it.
    fix: Run `pip install amd-quark` in vLLM's environment, or use an FP8 checkpoint.
    examples:
      target: {model: amd/GLM-5.2-MXFP4, gpu: mi325x, engine: vllm, engine_version: "0.35.0", installed: {package.quark: false}}
      fires:
        - -tp 8
        - {model: amd/MiniMax-M3-MXFP4, gpu: h200, engine_version: "0.31.0", launch: -tp 8}
      passes:
        - {installed: {package.quark: true}, launch: -tp 8}
        - {gpu: mi355x, launch: -tp 8}
        - {gpu: h200, engine_version: "0.32.0", launch: -tp 8}
    evidence: ["vllm 0.35.0 vllm/model_executor/kernels/linear/mxfp4/emulation.py:84"]

  - code: minimax-nvfp4-gfx942
    title: SGLang refuses MiniMax-M3.1's NVFP4 checkpoint on gfx942
    when: &nvfp4 {engine: [sglang], model: [minimax-m3.1-flash], quantization: [nvfp4]}
    any: [{arch: [gfx942], release: {since: "1.0.1"}}]
    effect: fails
    why: SGLang will not start this NVFP4 checkpoint on gfx942. Among AMD's GPUs it serves it only on gfx950.
    fix: Serve amd/MiniMax-M3.1-Flash-Quark-MXFP4 instead, or use vLLM.
    examples:
      target: {model: *m31, gpu: mi325x, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 4]
      passes:
        - {gpu: mi355x, launch: --tp 4}
        - {model: *m31-mxfp4, launch: --tp 4}
        - {engine_version: "0.5.23", launch: --tp 4}  # model-unsupported-on-gpu reports this one
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3_hip.py:38"]

  - code: minimax-nvfp4-tp
    title: SGLang limits MiniMax-M3.1 to TP 4 on ROCm
    when: *nvfp4
    any: [{arch: [gfx950], release: {since: "1.0.1"}, tp: {min: 5}}]
    effect: fails
    setting: tp
    why: SGLang will not start this checkpoint with TP {tp}. On AMD GPUs it splits it over at most 4 GPUs.
    fix: Set {name.tp} 4. To use eight GPUs, run two servers.
    examples:
      target: {model: *m31, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8]
      passes:
        - --tp 4
        - {gpu: b200, launch: --tp 8}
        - {engine_version: "0.5.23", launch: --tp 8}  # model-unsupported-on-gpu reports this one
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3_hip.py:43"]

  - code: minimax-nvfp4-kv-cache
    title: MiniMax-M3.1 needs an FP8 KV cache on Blackwell
    when: *nvfp4
    any: [{arch: [sm100, sm103], release: {since: "0.5.23"}, kv_cache_dtype: {not: [auto, fp8_e4m3]}}]
    effect: fails
    setting: kv_cache_dtype
    why: >-
      SGLang will not start this checkpoint with a {kv_cache_dtype} KV cache. On Blackwell GPUs it needs fp8_e4m3,
      which SGLang chooses by itself.
    repair: {kv_cache_dtype: null}
    examples:
      target: {model: *m31, gpu: b200, engine: sglang, engine_version: "0.5.23"}
      fires:
        - --tp 4 --kv-cache-dtype bf16
        - {gpu: b300, engine_version: "1.0.1", launch: --tp 4 --kv-cache-dtype fp8_e5m2}
      passes:
        - --tp 4 --kv-cache-dtype fp8_e4m3
        - --tp 4
        - {engine_version: "0.5.22", launch: --tp 4 --kv-cache-dtype bf16}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3.py:151"]

  - code: minimax-nvfp4-moe-budget
    title: MiniMax-M3.1's default MoE on Blackwell overruns its token budget
    when: *nvfp4
    any:
      - &mega-moe
        arch: [sm100, sm103]
        release: {since: "0.5.23"}
        moe_backend: {not: [flashinfer_trtllm_routed, flashinfer_cutedsl, megamoe]}
        all_to_all: [null, none]
        disaggregation: {not: [decode]}
        mega_moe_tokens: {max: 8192}
        prefill_cp: [false]
        runs.attention_groups: [1]
        batched_tokens: [null]
      - {<<: *mega-moe, batched_tokens: {min: 8193}}
      - {<<: *mega-moe, batched_tokens: {max: 0}}
    effect: fails
    setting: moe_backend
    why: >-
      SGLang chooses the MegaMoE backend for this checkpoint, and will not start. That backend takes {mega_moe_tokens}
      tokens at once, which is fewer than a prefill chunk holds.
    repair: {moe_backend: flashinfer_trtllm_routed}
    examples:
      target: {model: *m31, gpu: b200, engine: sglang, engine_version: "0.5.23"}
      fires:
        - --tp 4 --ep-size 4 --moe-runner-backend deep_gemm --chunked-prefill-size 16384
        - --tp 4 --chunked-prefill-size -1
        - --tp 4
        - {gpu: b300, engine_version: "1.0.1", launch: --tp 4}
        - {gpu: b300, engine_version: "1.0.1", launch: --tp 4 --chunked-prefill-size 16384}
        - {engine_version: "1.0.1", launch: --tp 4 --chunked-prefill-size -1}
        - {gpu: b300, launch: --tp 4 --chunked-prefill-size -1}
      passes:
        - --tp 4 --disaggregation-mode decode
        - --tp 4 --moe-runner-backend flashinfer_trtllm_routed
        - --tp 4 --chunked-prefill-size 4096
        - {engine_version: "0.5.22", launch: --tp 4}
        - --tp 4 --chunked-prefill-size -1 --moe-runner-backend flashinfer_trtllm_routed
        - {gpu: b300, engine_version: "1.0.1", launch: --tp 4 --moe-runner-backend flashinfer_cutedsl}
        - --tp 4 --chunked-prefill-size -1 --moe-runner-backend flashinfer_cutedsl
        - --tp 4 --chunked-prefill-size -1 --moe-runner-backend megamoe
        - --tp 4 --ep-size 4 --moe-runner-backend flashinfer_trtllm_routed --chunked-prefill-size 16384
        - --tp 4 --ep-size 4 --moe-runner-backend flashinfer_cutedsl --chunked-prefill-size 16384
        - --tp 4 --chunked-prefill-size 1
        - --tp 4 --moe-runner-backend megamoe
        - --tp 4 --ep-size 4 --moe-runner-backend megamoe --chunked-prefill-size 16384
        - {gpu: b300, engine_version: "1.0.1", launch: SGLANG_OPT_DEEPGEMM_MEGA_MOE_NUM_MAX_TOKENS_PER_RANK=8193 --tp 4}
        - SGLANG_OPT_DEEPGEMM_MEGA_MOE_NUM_MAX_TOKENS_PER_RANK=8193 --tp 4 --ep-size 4 --moe-runner-backend deep_gemm --chunked-prefill-size 16384
        - --tp 4 --chunked-prefill-size -1 --disaggregation-mode decode
        - --tp 4 --ep-size 4 --moe-runner-backend deep_gemm --chunked-prefill-size 16384 --disaggregation-mode decode
        - SGLANG_OPT_DEEPGEMM_MEGA_MOE_NUM_MAX_TOKENS_PER_RANK=16384 --tp 4 --chunked-prefill-size -1
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/mega_moe_hook.py:386"]

  - code: minimax-nvfp4-needs-requantizing
    title: ROCm has no NVFP4 MoE
    when: {engine: [vllm], model: [minimax-m3.1-flash], quantization: [nvfp4], vendor: [amd], release: {since: "0.34.0", until: "0.36.0"}, moe_requantization: [null]}
    effect: fails
    setting: moe_requantization
    why: >-
      vLLM has no kernel for NVFP4 experts on AMD GPUs. It will not start unless you tell it to convert them while
      loading. Converting to MXFP8 loses the least accuracy.
    repair: {moe_requantization: mxfp8}
    examples:
      target: {model: *m31, gpu: mi355x, engine: vllm, engine_version: "0.34.0"}
      fires: [-tp 4]
      passes:
        - -tp 4 --quantization-config.moe mxfp8
        - {engine_version: "0.36.0", launch: -tp 4}
        - {gpu: b200, launch: -tp 4}
        - {engine_version: "0.33.0", launch: -tp 4}  # model-unsupported-on-gpu reports this one
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/amd/model.py:477"]

  - code: engram-offload-needs-cuda
    title: Engram settings are refused on ROCm in this release
    when: {engine: [vllm], vendor: [amd], release: {until: "0.31.0"}, has.engram_tables: [true]}
    any: [{engram_config: [true]}, {given.engram_offload: [true]}]
    effect: fails
    setting: engram_config
    why: >-
      vLLM {release} takes {name.engram_config} only on NVIDIA GPUs, and will not start with it here. On AMD GPUs this
      release keeps the model's Engram tables in GPU memory.
    fix: Upgrade vLLM, or remove {name.engram_config} and use TP 4 or more so that the tables fit.
    repair: {engram_config: null, engram_offload: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.30.0"}
      fires:
        - "-tp 4 --engram-config '{}'"
        - -tp 4 --engram-config.cpu_offload true
      passes:
        - -tp 4
        - {engine_version: "0.31.0", launch: -tp 4 --engram-config.cpu_offload true}
        - {gpu: h200, launch: -tp 8 --engram-config.cpu_offload true}
    evidence: [vllm 0.30.0 vllm/config/engram.py, https://github.com/vllm-project/vllm/pull/57491]

  - code: engram-other-model
    title: Engram settings for a model that has no Engram tables
    when: {has.engram_tables: [false]}
    any: [{engram_config: [true]}, {engine: [sglang], family: [deepseek-v4], release: {since: "1.0.1"}, given.engram_offload: [true]}]
    effect: fails
    setting: engram_offload
    why: This model has no Engram tables, so {engine_title} will not start with a setting that says where to keep them.
    repair: {engram_config: null, engram_offload: null}
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - >-
          --tp 8 --engram-config '{"placement": "cpu"}'
        - {engine: vllm, engine_version: "0.35.0", launch: -tp 8 --engram-config.cpu_offload true}
      passes:
        - --tp 8
        - {model: deepseek-v4.1-flash, launch: '--tp 8 --engram-config ''{"placement": "cpu"}'''}
        - {engine_version: "0.5.23", launch: SGLANG_ENABLE_DSV41_ENGRAM_HOST_TABLE=1 --tp 8}
    evidence: [vllm 0.35.0 vllm/config/engram.py, sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py]

  - code: v41-feature-unsupported
    title: SGLang's DeepSeek-V4.1 refuses a feature that is on
    when: {engine: [sglang], family: [deepseek-v4.1]}
    any: [{hisparse: [true]}, {batch_overlap: [true]}, {pipeline_parallel: {min: 2}}]
    effect: fails
    why: >-
      SGLang will not start DeepSeek-V4.1 with HiSparse, two-batch overlap or pipeline parallelism. This launch turns
      at least one of them on.
    repair: {hisparse: null, batch_overlap: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --enable-hisparse
        - --tp 8 --enable-two-batch-overlap
        - --tp 4 --pp-size 2
      passes:
        - --tp 8
        - {model: deepseek-v4-flash, launch: --tp 4 --pp-size 2}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:393"]

  - code: kv-connector-not-included
    title: The command leaves the KV connector to you
    when: {recommending: [true], wanted.kv_connector: [true], kv_connector: [null], kv_offload: [false], disaggregation: [null, "null"]}
    effect: note
    why: These settings work with a KV connector, but the command does not set one up.
    fix: Add your connector's own flags to the command.
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {recommend: {kv_connector: true}}
        - {engine: sglang, engine_version: "1.0.1", recommend: {kv_connector: true}}
      passes:
        - {recommend: {}}
        - -tp 8
    evidence: [vllm 0.35.0 vllm/config/kv_transfer.py]
