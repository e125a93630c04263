rules:
  - code: mono-decode-gpu
    title: Mono decode is refused on this GPU
    when: {mono_decode: [true]}
    any:
      - {engine: [vllm], family: [deepseek-v4.1], arch: [gfx942], release: {until: "0.33.0"}}
      - {engine: [vllm], family: [deepseek-v4.1], arch: [sm90, sm100], release: {since: "0.35.0"}}
      - {engine: [vllm], family: [deepseek-v4], arch: [gfx942], release: {since: "0.33.0"}}
      - {engine: [sglang], arch: {not: [gfx950]}}
    effect: fails
    setting: mono_decode
    why: >-
      {engine_title} {release} has no mono decode (fused kernels for small decode steps) for this model on {arch}. It
      refuses to start with {name.mono_decode}.
    repair: {mono_decode: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --monokernel
        - {gpu: b200, launch: --monokernel}
        - {gpu: mi325x, engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1}
        - {model: deepseek-v4-pro, gpu: mi325x, engine_version: "0.33.0", launch: --monokernel}
        - {engine: sglang, engine_version: "1.0.1", launch: --enable-amd-monokernel}
      passes:
        - {gpu: mi355x, launch: -tp 8 --monokernel}
        - {engine_version: "0.34.0", launch: --monokernel}
        - {gpu: mi325x, engine_version: "0.33.0", launch: --monokernel}
        - {model: deepseek-v4-pro, gpu: mi325x, engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1}
        - {gpu: mi355x, engine: sglang, engine_version: "1.0.1", launch: --enable-amd-monokernel}
    evidence:
      - "vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:414"
      - "vllm 0.35.0 vllm/models/deepseek_v41/nvidia/specialized_decode/__init__.py:90"
      - "sglang 1.0.1 sglang/kernels/plugin_kernels/amd/spec.py:252"

  - code: mono-decode-tp
    title: Mono decode is refused at this tensor-parallel size
    when: {mono_decode: [true], vendor: [amd]}
    any:
      - {engine: [vllm], family: [deepseek-v4.1], tp: {not: [2, 4, 8]}}
      - {engine: [vllm], family: [deepseek-v4.1], tp: [8], release: {until: "0.34.0"}}
      - {engine: [vllm], family: [deepseek-v4], tp: {not: [8]}, release: {since: "0.33.0"}}
      - {engine: [vllm], family: [minimax-m3], tp: {not: [4]}, release: {since: "0.33.0"}}
      - {engine: [sglang], family: [deepseek-v4.1, glm-5.3-flash], tp: {not: [2, 4, 8]}}
      - {engine: [sglang], family: [minimax-m3], tp: {not: [4]}}
      - {engine: [sglang], family: [dsa], tp: {not: [4, 8]}}
    effect: fails
    setting: mono_decode
    why: >-
      {engine_title} {release} has no mono decode (fused kernels for small decode steps) for this model at
      tensor-parallel size {tp}. It refuses to start with {name.mono_decode}.
    repair: {mono_decode: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {engine_version: "0.33.0", launch: -tp 8 --monokernel}
        - -tp 1 --monokernel
        - {model: deepseek-v4-pro, engine_version: "0.33.0", launch: -tp 4 --monokernel}
        - {model: amd/MiniMax-M3-MXFP4, engine_version: "0.33.0", launch: -tp 8 --monokernel}
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 1 --enable-amd-monokernel}
        - {model: glm-5.3-flash, engine: sglang, engine_version: "1.0.1", launch: --tp 1 --enable-amd-monokernel}
        - {model: minimax-m3.1-flash, engine: sglang, engine_version: "1.0.1", launch: --tp 2 --enable-amd-monokernel}
        - {model: glm-5.3, engine: sglang, engine_version: "1.0.1", launch: --tp 2 --enable-amd-monokernel}
      passes:
        - {engine_version: "0.33.0", launch: -tp 4 --monokernel}
        - -tp 2 --monokernel
        - {engine_version: "0.34.0", launch: -tp 8 --monokernel}
        - {model: deepseek-v4-pro, launch: -tp 8 --monokernel}
        - {model: deepseek-v4-pro, engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1 -tp 4}
        - {model: amd/MiniMax-M3-MXFP4, launch: -tp 4 --monokernel}
        - {model: amd/MiniMax-M3-MXFP4, engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1 -tp 8}
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 2 --enable-amd-monokernel}
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 4 --enable-amd-monokernel}
        - {model: glm-5.3-flash, engine: sglang, engine_version: "1.0.1", launch: --tp 8 --enable-amd-monokernel}
        - {model: minimax-m3.1-flash, engine: sglang, engine_version: "1.0.1", launch: --tp 4 --enable-amd-monokernel}
        - {model: glm-5.3, engine: sglang, engine_version: "1.0.1", launch: --tp 4 --enable-amd-monokernel}
        - {model: glm-5.3, engine: sglang, engine_version: "1.0.1", launch: --tp 8 --enable-amd-monokernel}
    evidence:
      - "vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:416"
      - "vllm 0.35.0 vllm/models/deepseek_v4/amd/mono_decode.py:150"
      - mono-plugin

  - code: mono-decode-parallelism
    title: Mono decode with expert or data parallelism
    when: {mono_decode: [true], vendor: [amd], runs.plain_tp: [false]}
    any: &served
      - {family: [deepseek-v4.1]}
      - {family: [deepseek-v4, minimax-m3], engine: [vllm], release: {since: "0.33.0"}}
      - {engine: [sglang]}
    effect: fails
    setting: mono_decode
    why: >-
      Mono decode (fused kernels for small decode steps) works only with plain tensor parallelism. The server refuses to
      start if it is combined with expert or data parallelism.
    repair: {mono_decode: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --monokernel --enable-expert-parallel
        - {model: deepseek-v4-pro, engine_version: "0.33.0", launch: -tp 8 --monokernel -dp 2}
        - {model: amd/MiniMax-M3-MXFP4, launch: -tp 4 --monokernel -dp 2}
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 4 --enable-amd-monokernel --ep-size 4}
      passes:
        - -tp 4 --monokernel
        - {model: deepseek-v4-pro, engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1 -tp 8 -dp 2}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:316", "sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:164"]

  - code: mono-decode-compute-units
    title: Mono decode on fewer than 256 compute units
    when: {mono_decode: [true], vendor: [amd]}
    any: *served
    needs: {compute_units: {min: 256}}
    effect: fails
    setting: mono_decode
    why: >-
      Mono decode needs a GPU with at least 256 compute units, because it keeps a workgroup running on each. On a
      smaller or partitioned GPU, the server refuses to start with it.
    repair: {mono_decode: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi308x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --monokernel
        - {model: deepseek-v4-pro, gpu: mi350p, engine_version: "0.33.0", launch: -tp 8 --monokernel}
        - {model: amd/MiniMax-M3-MXFP4, gpu: mi350p, launch: -tp 4 --monokernel}
        - {gpu: mi350p, engine: sglang, engine_version: "1.0.1", launch: --tp 4 --enable-amd-monokernel}
      passes:
        - {gpu: mi355x, launch: -tp 4 --monokernel}
        - {model: deepseek-v4-pro, gpu: mi350p, engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1 -tp 8}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:431", "sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:427"]

  - code: mono-decode-needs-flydsl
    title: Mono decode needs FlyDSL
    when: {runs.mono_decode: [true]}
    needs: {package.flydsl: [true]}
    effect: fails
    setting: mono_decode
    why: >-
      Mono decode needs the FlyDSL package, in which its kernels are written. Without it, the server will not start with
      mono decode on.
    fix: Install FlyDSL, or remove {name.mono_decode}.
    repair: {mono_decode: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {installed: {package.flydsl: false}, launch: -tp 4 --monokernel}
      passes:
        - {installed: {package.flydsl: true}, launch: -tp 4 --monokernel}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:423"]

  - code: mono-decode-moe-backend
    title: Mono decode needs AITER's MoE on gfx950
    when: {engine: [vllm], runs.mono_decode: [true], arch: [gfx950], family: [deepseek-v4.1, deepseek-v4]}
    any:
      - {moe_backend: {not: [auto, aiter]}}
      - {moe_backend: [auto], runs.aiter: [false]}
      - {moe_backend: [auto], aiter_moe: [false]}
    effect: fails
    setting: moe_backend
    why: >-
      On gfx950, mono decode needs AITER's mixture-of-experts (MoE) backend, because it reads the expert weights in
      AITER's layout. With any other backend, the server will not start with mono decode on.
    repair: {aiter: true, aiter_moe: true, moe_backend: aiter}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --monokernel
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_MOE=0 -tp 4 --monokernel
        - {model: deepseek-v4-pro, launch: VLLM_ROCM_USE_AITER=1 -tp 8 --monokernel --moe-backend triton}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --monokernel
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_MOE=0 -tp 4 --monokernel --moe-backend aiter
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:329"]

  - code: mono-decode-experts
    title: Mono decode needs the original MXFP4 experts
    when: {engine: [vllm], runs.mono_decode: [true], family: [deepseek-v4.1, deepseek-v4], quantization: {not: [mxfp4]}}
    effect: fails
    setting: mono_decode
    why: >-
      Mono decode reads only MXFP4 expert weights, and this checkpoint's are {quantization}. The server will not start
      with mono decode on. On gfx942 before vLLM 0.36.0, it may instead start and give wrong answers.
    repair: {mono_decode: null}
    examples:
      target: {model: sgl-project/DeepSeek-V4-Pro-FP8, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --monokernel
        - {model: DeepSeek-V4.1-Flash-NVFP4, launch: -tp 4 --monokernel}
      passes:
        - {model: deepseek-v4-pro, launch: -tp 8 --monokernel}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:329", "vllm 0.36.0 vllm/models/deepseek_v41/amd/mono_decode.py:402"]

  - code: mono-decode-a4w4
    title: Mono decode with the A4W4 MoE
    when: {mono_decode: [true], vendor: [amd], family: [deepseek-v4.1, deepseek-v4], a4w4_moe: [true]}
    effect: fails
    setting: a4w4_moe
    why: >-
      Mono decode cannot be combined with {name.a4w4_moe}, and the server will not start with both. It needs AITER's
      expert kernels with 8-bit activations (A8W4), not 4-bit ones (A4W4).
    repair: {a4w4_moe: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_MOE_A4W4_DSV4=1 -tp 4 --monokernel
        - {model: deepseek-v4-pro, launch: VLLM_ROCM_USE_AITER_MOE_A4W4_DSV4=1 -tp 8 --monokernel}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --monokernel
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:318"]

  - code: mono-decode-stray-arch
    title: A stray ARCH variable misdirects FlyDSL
    when: {runs.mono_decode: [true], family: [deepseek-v4.1]}
    any:
      - {arch: [gfx950], flydsl_target: {not: [null, "", gfx950]}}
      - {arch: [gfx942], flydsl_target: {not: [null, "", gfx942]}}
    effect: fails
    setting: flydsl_target
    why: >-
      The ARCH environment variable does not name this GPU, which is {arch}. FlyDSL would compile the mono decode
      kernels for whatever ARCH names, so the server refuses to start.
    repair: {flydsl_target: null}
    unseen: The imitated GPU has a stand-in for FlyDSL.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - ARCH=x86_64 -tp 4 --monokernel
        - {gpu: mi325x, launch: ARCH=gfx950 -tp 4 --monokernel}
      passes:
        - -tp 4 --monokernel
        - ARCH= -tp 4 --monokernel
        - ARCH=gfx950 -tp 4 --monokernel
        - {gpu: mi325x, launch: -tp 4 --monokernel}
        - {gpu: mi325x, launch: ARCH= -tp 4 --monokernel}
        - {gpu: mi325x, launch: ARCH=gfx942 -tp 4 --monokernel}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:433"]

  - code: mono-decode-not-built
    title: The mono decode switch is accepted and does nothing
    when: {engine: [vllm], mono_decode: [true]}
    any:
      - {family: [deepseek-v4.1], arch: [gfx942], release: {since: "0.33.0"}, tp: [2]}
      - {family: [deepseek-v4.1], arch: [gfx942], release: {since: "0.34.0", until: "0.35.0"}, tp: [8]}
      - {model: [deepseek-v4-flash], arch: [gfx950], release: {since: "0.33.0"}, tp: [8]}
      - {family: {not: [deepseek-v4.1]}, release: {until: "0.33.0"}}
      - {family: [dsa], vendor: [amd]}
      - {family: [glm-5.3-flash], vendor: [amd], release: {until: "0.35.0"}}
      - {vendor: [nvidia], release: {until: "0.35.0"}}
      - {vendor: [nvidia], family: [deepseek-v4, dsa, mistral-large-4]}
      - {family: [hy4, qwen3.8-flash-next]}
    effect: ignored
    setting: mono_decode
    why: >-
      {name.mono_decode} does nothing here. vLLM {release} has no mono decode (fused kernels for small decode steps) for
      this model on {arch} at tensor-parallel size {tp}, so it runs its ordinary kernels.
    repair: {mono_decode: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi325x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {model: glm-5.3, gpu: mi355x, launch: -tp 8 --monokernel}
        - {model: glm-5.3-flash, engine_version: "0.34.0", launch: --monokernel}
        - {engine_version: "0.33.0", launch: -tp 2 --monokernel}
        - {engine_version: "0.34.0", launch: -tp 8 --monokernel}
        - {model: deepseek-v4-flash, gpu: mi355x, engine_version: "0.33.0", launch: -tp 8 --monokernel}
        - {model: deepseek-v4-flash, gpu: mi355x, engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1 -tp 4}
        - {gpu: h200, engine_version: "0.34.0", launch: --monokernel}
        - {model: deepseek-v4-flash, gpu: h200, launch: --monokernel}
        - {model: glm-5.3, gpu: h200, launch: --monokernel}
        - {model: minimax-m3, gpu: h200, engine_version: "0.34.0", launch: --monokernel}
        - {model: mistral-large-4, gpu: h200, launch: --monokernel}
        - {model: hy4-preview, gpu: h200, launch: --monokernel}
        - {model: qwen3.8-flash-next, gpu: h200, launch: --monokernel}
      passes:
        - {gpu: mi355x, launch: -tp 8 --monokernel}
        - -tp 8 --monokernel
        - {engine_version: "0.33.0", launch: -tp 8 --monokernel}
        - {engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1 -tp 2}
        - {model: deepseek-v4-pro, gpu: mi355x, engine_version: "0.33.0", launch: -tp 8 --monokernel}
        - {model: glm-5.3-flash, gpu: h200, launch: -tp 4 --monokernel}
        - {model: minimax-m3, gpu: h200, launch: --monokernel}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:469", "vllm 0.35.0 vllm/models/deepseek_v4/amd/mono_decode.py:235"]

  - code: mono-decode-nvidia-strict
    title: On NVIDIA the mono decode switch turns a quiet fallback into an error
    when: {engine: [vllm], mono_decode: [true], vendor: [nvidia], release: {since: "0.35.0"}}
    any:
      - {family: [glm-5.3-flash], tp: {not: [4]}}
      - {family: [glm-5.3-flash], runs.plain_tp: [false]}
      - {family: [glm-5.3-flash], quantization: {not: [fp8]}}
      - {family: [deepseek-v4.1], arch: [sm103], tp: {not: [4]}}
      - {family: [deepseek-v4.1], arch: [sm103], attention_backend: {not: [FLASHINFER_MLA_SPARSE_DSV41]}}
      - {family: [minimax-m3], arch: [sm90]}
      - {family: [minimax-m3], tp: {not: [4]}}
      - {family: [minimax-m3], runs.plain_tp: [false]}
      - {family: [minimax-m3], quantization: {not: [nvfp4]}}
      - {family: [minimax-m3], runs.kv_cache_dtype: {not: [fp8]}}
      - {family: [minimax-m3], runs.indexer_dtype: {not: [fp8]}}
      - {family: [minimax-m3], draft_method: {not: [null, dspark]}}
    effect: fails
    setting: mono_decode
    why: >-
      On NVIDIA GPUs, {name.mono_decode} demands vLLM's specialized decode kernels, which cannot serve this launch. They
      need tensor-parallel size 4, no expert or data parallelism, and one exact setup for each model. The server will
      not start with the switch.
    repair: {mono_decode: null}
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --monokernel
        - -tp 4 --monokernel --enable-expert-parallel
        - {model: nvidia/GLM-5.3-Flash-NVFP4, launch: -tp 4 --monokernel}
        - {model: deepseek-v4.1-flash, gpu: gb300, launch: -tp 2 --monokernel --attention-backend FLASHINFER_MLA_SPARSE_DSV41}
        - {model: deepseek-v4.1-flash, gpu: gb300, launch: -tp 4 --monokernel}
        - {model: minimax-m3.1-flash, launch: &m31 -tp 4 --monokernel --kv-cache-dtype fp8 --attention-config.indexer_kv_dtype fp8}
        - {model: MiniMaxAI/MiniMax-M3-MXFP8, gpu: b200, launch: *m31}
        - {<<: &blackwell {model: minimax-m3.1-flash, gpu: b200}, launch: -tp 8 --monokernel --kv-cache-dtype fp8 --attention-config.indexer_kv_dtype fp8}
        - {<<: *blackwell, launch: -tp 4 -ep --monokernel --kv-cache-dtype fp8 --attention-config.indexer_kv_dtype fp8}
        - {<<: *blackwell, launch: -tp 4 --monokernel --kv-cache-dtype bfloat16 --attention-config.indexer_kv_dtype fp8}
        - {<<: *blackwell, launch: -tp 4 --monokernel --kv-cache-dtype fp8 --attention-config.indexer_kv_dtype bf16}
        - {<<: *blackwell, launch: -tp 4 --monokernel --kv-cache-dtype fp8 --attention-config.indexer_kv_dtype fp8 --spec-method eagle3}
      passes:
        - {<<: *blackwell, launch: *m31}
        - -tp 4 --monokernel
        - {engine_version: "0.34.0", launch: -tp 8 --monokernel}
        - {model: deepseek-v4.1-flash, gpu: gb300, launch: -tp 4 --monokernel --attention-backend FLASHINFER_MLA_SPARSE_DSV41}
        - {model: minimax-m3.1-flash, gpu: b200, launch: -tp 4 --monokernel --kv-cache-dtype fp8 --attention-config.indexer_kv_dtype fp8 --spec-method dspark}
    evidence:
      - "vllm 0.35.0 vllm/models/glm5next/nvidia/specialized_decode/runtime/__init__.py:24"
      - "vllm 0.36.0 vllm/models/minimax_m3/nvidia/specialized_decode/__init__.py:156-269"
      - "vllm 0.35.0 vllm/models/deepseek_v41/nvidia/specialized_decode/__init__.py:90"

  - code: mono-decode-partial
    title: With this KV cache type, mono decode leaves attention out
    when: {engine: [vllm], runs.mono_decode: [true], family: [deepseek-v4.1], kv_cache_dtype: {not: [auto, fp8, fp8_ds_mla]}}
    any: [{kv_cache_dtype: {not: [fp8_e4m3]}}, {arch: [gfx942]}, {release: {until: "0.36.0"}}]
    effect: slower
    setting: kv_cache_dtype
    why: >-
      With a KV cache of type {kv_cache_dtype}, mono decode speeds up only the feed-forward part of each layer. Its
      attention kernels read only the default cache format.
    repair: {kv_cache_dtype: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --monokernel --kv-cache-dtype fp8_e4m3
        - {engine_version: "0.36.0", gpu: mi325x, launch: -tp 4 --monokernel --kv-cache-dtype fp8_e4m3}
        - {engine_version: "0.36.0", launch: -tp 4 --monokernel --kv-cache-dtype nvfp4_ds_mla}
      passes:
        - {engine_version: "0.36.0", launch: -tp 4 --monokernel --kv-cache-dtype fp8_e4m3}
        - -tp 4 --monokernel --kv-cache-dtype fp8
        - -tp 4 --monokernel --kv-cache-dtype fp8_ds_mla
        - -tp 4 --monokernel
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:518", "vllm 0.36.0 vllm/models/deepseek_v41/amd/mono_decode.py:617"]

  - code: mono-decode-piecewise-graphs
    title: Piecewise graphs never use mono decode
    when: {engine: [vllm], runs.mono_decode: [true], graph_mode: [PIECEWISE], eager: [false]}
    effect: slower
    setting: graph_mode
    why: >-
      Mono decode is on but is never used, because cudagraph_mode is PIECEWISE. A step in a piecewise graph runs the
      ordinary kernels, and this mode has no other graphs.
    repair: {graph_mode: FULL_DECODE_ONLY}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --monokernel --compilation-config '{"cudagraph_mode":"PIECEWISE"}'
      passes:
        - -tp 4 --monokernel --compilation-config '{"cudagraph_mode":"FULL_DECODE_ONLY"}'
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:675"]

  - code: mono-decode-minimax-setup
    title: MiniMax's mono decode needs FP8 caches and AITER's MoE
    when: {engine: [vllm], family: [minimax-m3], vendor: [amd], mono_decode: [true], release: {since: "0.33.0"}}
    any:
      - {runs.kv_cache_dtype: {not: [fp8]}, draft_method: {not: [dspark]}}
      - {runs.indexer_dtype: {not: [fp8]}, draft_method: {not: [dspark]}}
      - {moe_backend: {not: [aiter]}, model: [minimax-m3]}
    effect: fails
    setting: mono_decode
    why: >-
      For MiniMax, mono decode needs an FP8 KV cache, an FP8 indexer cache and AITER's mixture-of-experts (MoE) backend.
      Without them, the server will not start with mono decode on.
    repair: {aiter: true, shuffled_kv: true, kv_cache_dtype: fp8, indexer_dtype: fp8, moe_backend: aiter}
    fix_kind: tuning
    examples:
      target: {model: amd/MiniMax-M3-MXFP4, gpu: mi355x, engine: vllm, engine_version: "0.33.0"}
      fires:
        - -tp 4 --monokernel --moe-backend aiter --kv-cache-dtype fp8
        - -tp 4 --monokernel --moe-backend aiter --attention-config.indexer_kv_dtype fp8
        - -tp 4 --monokernel --kv-cache-dtype fp8 --attention-config.indexer_kv_dtype fp8
      passes:
        - -tp 4 --monokernel --moe-backend aiter --kv-cache-dtype fp8 --attention-config.indexer_kv_dtype fp8
        - {engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1 -tp 4}
        - {model: amd/MiniMax-M3.1-Flash-Quark-MXFP4, engine_version: "0.35.0", launch: -tp 4 --monokernel --spec-method dspark}
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/amd/specialized_decode/runtime/spec.py:14-102"]

  - code: mono-decode-minimax-conflict
    title: MiniMax's mono decode refuses a feature that is on
    when: {engine: [vllm], family: [minimax-m3], vendor: [amd], mono_decode: [true], release: {since: "0.33.0"}}
    any:
      - {runs.topk_frequency: {min: 2}}
      - {pipeline_parallel: {min: 2}}
      - {model: [minimax-m3], runs.kv_connector: [true]}
      - {model: [minimax-m3], draft_method: {not: [null, eagle3, dspark]}}
      - {model: [minimax-m3.1-flash], release: {until: "0.35.0"}}
    effect: fails
    setting: mono_decode
    why: >-
      For MiniMax, mono decode cannot serve this launch, and the server will not start with it. It refuses pipeline
      parallelism and a top-k frequency above 1. For M3 it also refuses a KV connector, and speculative decoding other
      than EAGLE3 or DSpark. For M3.1, {name.mono_decode} works only from vLLM 0.35.0.
    repair: {mono_decode: null}
    examples:
      target: {model: amd/MiniMax-M3-MXFP4, gpu: mi355x, engine: vllm, engine_version: "0.33.0"}
      fires:
        - -tp 4 -pp 2 --monokernel
        - -tp 4 --monokernel --hf-overrides '{"text_config":{"use_index_cache":true,"index_topk_freq":2}}'
        - -tp 4 --monokernel --kv-transfer-config '{"kv_connector":"NixlConnector","kv_role":"kv_both"}'
        - -tp 4 --monokernel --spec-method ngram --spec-tokens 3
        - {model: amd/MiniMax-M3.1-Flash-Quark-MXFP4, engine_version: "0.34.0", launch: -tp 4 --monokernel}
      passes:
        - -tp 4 --monokernel
        - -tp 4 --monokernel --spec-method eagle3 --spec-model ./draft --spec-tokens 3
        - -tp 4 --monokernel --spec-method dspark --spec-model ./draft --spec-tokens 3
        - {engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1 -tp 4 -pp 2}
        - {model: amd/MiniMax-M3.1-Flash-Quark-MXFP4, engine_version: "0.35.0", launch: -tp 4 --monokernel}
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/amd/specialized_decode/runtime/spec.py:14-102"]

  - code: mono-decode-minimax-weights
    title: MiniMax's mono decode needs MXFP4 experts and gfx950
    when: {engine: [vllm], family: [minimax-m3], vendor: [amd], mono_decode: [true], release: {since: "0.33.0"}}
    any: [{quantization: {not: [mxfp4]}}, {arch: [gfx942]}]
    effect: note
    setting: mono_decode
    why: >-
      For MiniMax, mono decode needs a gfx950 GPU and a checkpoint with MXFP4 expert weights. With anything else, expect
      the server to stop once the weights have loaded.
    fix: Remove {name.mono_decode}, or serve an MXFP4 checkpoint on gfx950.
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: vllm, engine_version: "0.33.0"}
      fires:
        - -tp 4 --monokernel
        - {model: amd/MiniMax-M3-MXFP4, gpu: mi325x, launch: -tp 4 --monokernel}
      passes:
        - {model: amd/MiniMax-M3-MXFP4, launch: -tp 4 --monokernel}
        - {engine_version: "0.32.0", launch: VLLM_ROCM_MONO_DECODE=1 -tp 4}
    evidence: [vllm 0.35.0 vllm/models/minimax_m3/amd/specialized_decode/runtime/weights.py]

  - code: mono-decode-over-limit
    title: More requests run at once than mono decode serves
    when: {runs.mono_decode: [true], mono.eligible: [false]}
    effect: note
    setting: mono_decode
    why: >-
      Mono decode is used only when {mono.max_concurrency} or fewer requests decode at once, and this load is higher.
      Its limit is {mono.max_rows} tokens a step, counting draft tokens. Larger steps run without it, and smaller ones
      still use it.
    fix: >-
      To use it on every decode step, set {name.max_sequences} {mono.max_concurrency}. Further requests then wait in a
      queue.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0", concurrency: 64}
      fires:
        - -tp 4 --monokernel
      passes:
        - -tp 4 --monokernel --max-num-seqs 48
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:682", "sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:447"]

  - code: mono-decode-not-used
    title: Mono decode suits this load and is off
    when:
      <<: &could-run
        engine: [vllm]
        family: [deepseek-v4.1]
        quantization: [mxfp4]
        mono_decode: [false]
        mono.kernel_rows: {min: 1}
        runs.plain_tp: [true]
        compute_units: {min: 256}
        a4w4_moe: [false]
        missing.flydsl: [false]
        missing.aiter: [false]
      arch: [gfx950]
      mono.load: {max: 1}
    effect: slower
    setting: mono_decode
    why: >-
      Mono decode is off, although every decode step at this load could use it. It speeds up small decode steps by
      fusing their GPU kernels.
    repair: {aiter: true, aiter_moe: true, mono_decode: true}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0", concurrency: 8}
      fires:
        - -tp 4
        - {concurrency: 48, launch: -tp 2}
      passes:
        - -tp 4 --monokernel
        - {concurrency: 49, launch: -tp 4}
        - {gpu: mi350p, launch: -tp 4}
    evidence: [mono-decode-same-node]

  - code: mono-decode-available
    title: Mono decode is available and off
    when: {<<: *could-run, load_known: [false], recommending: [false]}
    effect: note
    setting: mono_decode
    why: >-
      Mono decode, which speeds up small decode steps by fusing their GPU kernels, is available and off. It applies when
      at most {mono.kernel_requests} requests decode at once.
    fix: Pass --concurrency to advisor to see whether it would help at your load.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4
      passes:
        - -tp 4 --monokernel
        - {gpu: mi350p, launch: -tp 4}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py:59"]

  # SGLang's kernels are in a plugin.
  - code: mono-decode-needs-plugin
    title: SGLang's mono decode needs a plugin
    when: {engine: [sglang], mono_decode: [true], arch: [gfx950]}
    needs: {package.sgl_amd_mono: [true]}
    effect: fails
    setting: mono_decode
    why: >-
      SGLang's mono decode needs the sgl-amd-mono plugin, which holds its kernels. Without it, the server will not start
      with mono decode on. You can install sgl-amd-mono from https://github.com/sgl-project/sgl-amd-mono.
    fix: Install the plugin, or remove {name.mono_decode}.
    repair: {mono_decode: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {installed: {package.sgl_amd_mono: false}, launch: --tp 4 --enable-amd-monokernel}
      passes:
        - {installed: {package.sgl_amd_mono: true}, launch: --tp 4 --enable-amd-monokernel}
    evidence: ["sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:242"]

  - code: mono-decode-gemm-backend
    title: SGLang's mono decode needs AITER's FP8 GEMM
    when: {engine: [sglang], mono_decode: [true], arch: [gfx950], family: [deepseek-v4.1], fp8_gemm_backend: {not: [aiter]}}
    effect: fails
    setting: fp8_gemm_backend
    why: >-
      For DeepSeek-V4.1, SGLang's mono decode needs AITER's backend for FP8 matrix multiplication (GEMM). With any
      other, the server will not start with mono decode on.
    repair: {fp8_gemm_backend: aiter}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 4 --enable-amd-monokernel
      passes:
        - --tp 4 --enable-amd-monokernel --fp8-gemm-backend aiter
    evidence: ["sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:176", mono-plugin]

  - code: mono-decode-plugin-conflict
    title: SGLang's mono decode refuses a feature that is on
    when: {engine: [sglang], mono_decode: [true], arch: [gfx950], family: [deepseek-v4.1]}
    any: [{index_page8: [true]}, {lora: [true]}, {kv_offload: [true]}, {runs.kv_cache_dtype: {not: [fp8]}}]
    effect: fails
    setting: mono_decode
    why: >-
      For DeepSeek-V4.1, SGLang's mono decode cannot serve this launch, and the server will not start with it. It needs
      an FP8 KV cache, and it refuses LoRA, KV cache offload and {name.index_page8}.
    repair: {mono_decode: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 4 --enable-amd-monokernel --enable-hierarchical-cache
        - --tp 4 --enable-amd-monokernel --enable-lora
        - --tp 4 --enable-amd-monokernel --kv-cache-dtype bf16
        - SGLANG_HIP_DSV41_INDEX_K_PAGE8=1 --tp 4 --enable-amd-monokernel
      passes:
        - --tp 4 --enable-amd-monokernel
    evidence: ["sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py:149-207", mono-plugin]

  - code: mono-decode-plugin-limits
    title: SGLang's mono decode plugin may not serve this setup
    when: {engine: [sglang], mono_decode: [true], arch: [gfx950]}
    any:
      - {family: [deepseek-v4.1], tp: [8]}
      - {model: [deepseek-v4-flash, deepseek-v4-pro, deepseek-v3.2, glm-5, glm-5.1, glm-5.2, minimax-m3]}
      - {family: [minimax-m3], runs.topk_frequency: {min: 2}}
    effect: note
    setting: mono_decode
    why: >-
      The versions of the sgl-amd-mono plugin that advisor knows have no mono decode for this model with these settings.
      If yours has none either, the server will not start.
    fix: Check what your version of the plugin supports, or remove {name.mono_decode}.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --enable-amd-monokernel
        - {model: deepseek-v4-flash, launch: --tp 4 --enable-amd-monokernel}
        - {model: deepseek-v4-pro, launch: --tp 8 --enable-amd-monokernel}
        - {model: deepseek-v3.2, launch: --tp 8 --enable-amd-monokernel}
        - {model: glm-5, launch: --tp 8 --enable-amd-monokernel}
        - {model: glm-5.1, launch: --tp 8 --enable-amd-monokernel}
        - {model: glm-5.2, launch: --tp 8 --enable-amd-monokernel}
        - {model: minimax-m3, launch: --tp 4 --enable-amd-monokernel}
        - {model: minimax-m3.1-flash, launch: SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=2 --tp 4 --enable-amd-monokernel}
      passes:
        - --tp 4 --enable-amd-monokernel
        - {model: minimax-m3.1-flash, launch: --tp 4 --enable-amd-monokernel}
    evidence: [mono-plugin]

  - code: mono-decode-large-steps
    title: On gfx942, mono decode also fuses the experts of larger steps
    when:
      engine: [vllm]
      release: {since: "0.36.0"}
      family: [deepseek-v4.1]
      arch: [gfx942]
      compute_units: [304]
      runs.mono_decode: [true]
      mono.rows: {min: 43, max: 256}
    effect: note
    setting: mono_decode
    why: >-
      A full step of {mono.rows} tokens is too large for mono decode, but {name.mono_decode} also turns on a fused kernel
      for the experts in steps of 43 to 256 tokens. No published gain was found for it.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi325x, engine: vllm, engine_version: "0.36.0", concurrency: 48}
      fires: [-tp 4 --monokernel, {concurrency: 256, launch: -tp 8 --monokernel}]
      passes:
        - -tp 4
        - {concurrency: 40, launch: -tp 4 --monokernel}
        - {concurrency: 257, launch: -tp 4 --monokernel}
        - {engine_version: "0.35.0", launch: -tp 4 --monokernel}
        - {gpu: mi355x, launch: -tp 4 --monokernel}
    evidence: ["vllm 0.36.0 vllm/models/deepseek_v41/amd/largestep/gate.py:20"]
