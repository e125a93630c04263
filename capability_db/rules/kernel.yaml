rules:
  - code: gluon-needs-gfx950
    title: The Gluon attention kernel needs a gfx950 GPU
    when: {gluon: [true], arch: {not: [gfx950]}}
    effect: ignored
    setting: gluon
    why: >-
      {name.gluon} has no effect on {arch}. It asks for Gluon, an attention kernel in AMD's AITER library that runs
      only on gfx950 GPUs such as the MI355X.
    repair: {gluon: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi300x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 8
      passes:
        - {gpu: mi355x, launch: VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 8}
    evidence: ["vllm 0.35.0 vllm/_aiter_ops.py:2913"]

  - code: gluon-needs-aiter
    title: The Gluon attention kernel needs AITER, which is off
    when: {gluon: [true], arch: [gfx950], runs.aiter: [false]}
    effect: ignored
    setting: gluon
    why: >-
      {name.gluon} has no effect, because AITER is switched off or not installed. AITER is AMD's kernel library, and
      the Gluon attention kernel is part of it.
    fix: Set {name.aiter}=1. If AITER is not installed, install it or use the engine's ROCm image.
    repair: {aiter: true}
    fix_kind: tuning  # the server runs as it is, and AITER replaces many other kernels too
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 4
      passes:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 4
    evidence: ["vllm 0.35.0 vllm/_aiter_ops.py:2911"]

  - code: gluon-with-kv-connector
    title: A KV connector turns off the Gluon attention kernel
    when: {gluon: [true], arch: [gfx950], family: [deepseek-v4.1, deepseek-v4], runs.kv_connector: [true]}
    effect: ignored
    setting: gluon
    why: >-
      {name.gluon} has no effect, because this launch uses a KV connector, which moves the KV cache to another server
      or to host memory. With one, vLLM runs DeepSeek-V4 and V4.1 on its default attention kernel instead of Gluon.
    repair: {gluon: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 4 --kv-offloading-size 64
        - {model: deepseek-v4-flash, launch: VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 --kv-offloading-size 64}
      passes:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 4
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/rocm.py:117"]

  - code: gluon-unsupported-setup
    title: The Gluon attention kernel cannot serve this launch
    when: {gluon: [true], arch: [gfx950], runs.aiter: [true], attention: [mla], runs.sparse_mla_kernel: [aiter]}
    effect: ignored
    setting: gluon
    why: >-
      {name.gluon} has no effect, because the Gluon attention kernel cannot serve this launch. It needs a model that
      computes in bfloat16, a bfloat16 or FP8 (e4m3) KV cache, and no context parallelism. vLLM runs its default
      kernel instead.
    repair: {gluon: null}
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 8 --dtype float16
      passes:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 8
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py:1168"]

  - code: gluon-other-model
    title: The Gluon attention kernel does not apply to this model
    when: {gluon: [true], arch: [gfx950], attention: [gqa]}
    effect: ignored
    setting: gluon
    why: >-
      {name.gluon} has no effect on this model. It selects a kernel for sparse MLA, the attention of DeepSeek and GLM,
      and this model uses another kind.
    repair: {gluon: null}
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 4
      passes:
        - {model: glm-5.3, launch: VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 8}
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/common/sparse_attention.py:132"]

  - code: gluon-not-used
    title: The Gluon attention kernel could run but is off
    when: {engine: [vllm], arch: [gfx950], release: {since: "0.32.0"}, gluon: [false], missing.aiter: [false]}
    any:
      - {family: [deepseek-v4.1, deepseek-v4], runs.kv_connector: [false]}
      - attention: [mla]
        dtype: [auto, bfloat16]
        kv_cache_dtype: [auto, bfloat16, fp8, fp8_e4m3]
        runs.context_parallel: [false]
    effect: slower
    setting: gluon
    why: >-
      This launch leaves off Gluon, an attention kernel in AMD's AITER library that can run here. Gluon was faster
      than the default kernel in a published comparison on GLM-5.2.
    repair: {aiter: true, gluon: true}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4
        - {model: deepseek-v4-flash}
        - {model: glm-5.3, engine_version: "0.32.0"}
        - {model: glm-5.3, launch: --kv-cache-dtype bfloat16}
        - {model: glm-5.3, launch: --kv-cache-dtype fp8_e4m3}
        - {model: glm-5.3, launch: --kv-cache-dtype fp8}
        - {model: glm-5.3, launch: --kv-cache-dtype fp8 --dtype bfloat16}
      passes:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 -tp 4
        - {engine_version: "0.31.0"}
    evidence: [gluon-against-default]

  - code: hopper-kernel-turned-off
    title: Naming a backend turns off the Hopper decode kernel
    when:
      engine: [vllm]
      family: [deepseek-v4.1]
      arch: [sm90]
      release: {since: "0.35.0"}
      attention_backend: {not: [null]}
      prefill_context_parallel: [1]
    effect: note
    setting: attention_backend
    why: >-
      Naming any attention backend turns off the decode kernel that vLLM has for this model on Hopper GPUs (SM90).
      That kernel avoids the extra work of FlashMLA, which pads each GPU's attention heads to 64. It is not known
      which of them makes a server faster.
    fix: Run `advisor selfcheck --compare` to time both kernels on your GPU.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --attention-backend FLASHMLA_SPARSE_DSV41
      passes:
        - -tp 8
        - {engine_version: "0.34.0", launch: --attention-backend FLASHMLA_SPARSE}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/nvidia/model.py:260", hopper-decode-kernels]

  - code: backend-of-other-vendor
    title: The attention backend is for the other vendor's GPUs
    when: {engine: [vllm], attention: [mla], runs.backend_fixed: [false]}
    any:
      - {vendor: [nvidia], attention_backend: [ROCM_AITER_MLA_SPARSE, ROCM_AITER_MLA, ROCM_FLASHMLA_SPARSE_DSV4, ROCM_FLASHMLA_SPARSE_DSV41]}
      - vendor: [amd]
        attention_backend: [FLASHMLA_SPARSE, FLASH_ATTN_MLA_SPARSE, FLASH_ATTN_MLA_SPARSE_FA4, FLASHINFER_MLA_SPARSE, FLASHINFER_MLA_SPARSE_SM90]
    effect: fails
    setting: attention_backend
    why: >-
      The {attention_backend} attention backend is written for another vendor's GPUs, so the server fails on {arch}.
    repair: {attention_backend: null}
    unseen: Some of these backends fail only when their library is called.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --max-model-len 128k --attention-backend ROCM_AITER_MLA_SPARSE
        - --attention-backend ROCM_AITER_MLA
        - --attention-backend ROCM_FLASHMLA_SPARSE_DSV4
        - --attention-backend ROCM_FLASHMLA_SPARSE_DSV41
        - {gpu: mi355x, engine_version: "0.30.0", launch: --attention-backend FLASHINFER_MLA_SPARSE_SM90}
        - {gpu: mi355x, engine_version: "0.30.0", launch: --attention-backend FLASHINFER_MLA_SPARSE}
        - {gpu: mi355x, engine_version: "0.30.0", launch: --attention-backend FLASHMLA_SPARSE}
        - {gpu: mi355x, engine_version: "0.30.0", launch: --attention-backend FLASH_ATTN_MLA_SPARSE}
        - {model: glm-5.3-flash, gpu: mi355x, launch: --attention-backend FLASH_ATTN_MLA_SPARSE_FA4}
      passes:
        - -tp 8 --max-model-len 128k --attention-backend FLASHMLA_SPARSE
    evidence: ["vllm 0.35.0 vllm/platforms/rocm.py:516", "vllm 0.35.0 vllm/platforms/cuda.py:138"]

  - code: backend-not-sparse
    title: The attention backend cannot serve sparse MLA
    when:
      engine: [vllm]
      attention: [mla]
      runs.backend_fixed: [false]
      attention_backend:
        [FLASH_ATTN, FLASHINFER, TRITON_ATTN, ROCM_ATTN, ROCM_AITER_FA, FLASHMLA, TRITON_MLA, FLASH_ATTN_MLA, FLASHINFER_MLA, CUTLASS_MLA]
    effect: fails
    setting: attention_backend
    why: >-
      The {attention_backend} backend cannot run this model's kind of attention, which is sparse MLA. vLLM will not
      start.
    repair: {attention_backend: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --max-model-len 128k --attention-backend FLASH_ATTN
        - --attention-backend CUTLASS_MLA
        - --attention-backend FLASHINFER
        - --attention-backend FLASHINFER_MLA
        - --attention-backend FLASHMLA
        - --attention-backend FLASH_ATTN_MLA
        - --attention-backend ROCM_AITER_FA
        - --attention-backend ROCM_ATTN
        - --attention-backend TRITON_ATTN
        - --attention-backend TRITON_MLA
      passes:
        - -tp 8 --max-model-len 128k --attention-backend FLASH_ATTN_MLA_SPARSE
    evidence: ["vllm 0.35.0 vllm/platforms/cuda.py:514"]

  - code: backend-unread
    title: The model fixes its own attention backend on ROCm
    when: {runs.backend_fixed: [true], attention_backend: {not: [null, AUTO, ROCM_AITER_MLA_SPARSE, ROCM_FLASHMLA_SPARSE_DSV4]}}
    effect: ignored
    setting: attention_backend
    why: On AMD GPUs this model's layers choose their own attention backend, so they do not use {attention_backend}.
    repair: {attention_backend: null}
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 8 --attention-backend TRITON_MLA
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 8 --attention-backend ROCM_AITER_MLA_SPARSE
        - --attention-backend AUTO
        - --attention-backend ROCM_FLASHMLA_SPARSE_DSV4
        - -tp 8
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v32/amd/rocm.py:51", vllm 0.35.0 vllm/models/deepseek_v4/amd/rocm.py]

  - code: backend-refused-on-rocm
    title: The model refuses this attention backend on ROCm
    when: {engine: [vllm], vendor: [amd]}
    any:
      - {family: [deepseek-v4.1], attention_backend: {not: [null, AUTO, ROCM_FLASHMLA_SPARSE_DSV4, ROCM_FLASHMLA_SPARSE_DSV41]}}
      - {model: [minimax-m3], attention_backend: [FLASHINFER]}
    effect: fails
    setting: attention_backend
    why: vLLM cannot run this model with the {attention_backend} attention backend on {arch}, and will not start.
    repair: {attention_backend: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-backend ROCM_AITER_MLA_SPARSE
        - {model: minimax-m3, launch: --attention-backend FLASHINFER}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-backend ROCM_FLASHMLA_SPARSE_DSV41
        - --attention-backend AUTO
        - --attention-backend ROCM_FLASHMLA_SPARSE_DSV4
        - -tp 8
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/amd/model.py:193", "vllm 0.35.0 vllm/platforms/rocm.py:827"]

  - code: backend-generic-flashinfer
    title: The generic FlashInfer backend is refused for DeepSeek-V4 and V4.1
    when: {engine: [vllm], vendor: [nvidia], family: [deepseek-v4.1, deepseek-v4], attention_backend: [FLASHINFER_MLA_SPARSE]}
    effect: fails
    setting: attention_backend
    why: >-
      DeepSeek-V4 and V4.1 refuse the generic FLASHINFER_MLA_SPARSE attention backend, so vLLM will not start. These
      models have FlashInfer backends of their own.
    repair: {attention_backend: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: b200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --attention-backend FLASHINFER_MLA_SPARSE
        - {model: deepseek-v4-flash, launch: --attention-backend FLASHINFER_MLA_SPARSE}
      passes:
        - -tp 4 --attention-backend FLASHINFER_MLA_SPARSE_DSV41
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/nvidia/model.py:268"]

  - code: hopper-default-backend-disputed
    title: The default Hopper backend for GLM-5.3-Flash was once reported slow
    when: {engine: [vllm], family: [glm-5.3-flash], arch: [sm90], attention_backend: [null], runs.sparse_mla_kernel: [flashinfer]}
    effect: note
    setting: attention_backend
    why: >-
      vLLM's default attention kernel for this model, FlashInfer, was reported to be slower than FlashAttention on an
      older build. The reports disagree, and in one of them FlashAttention crashed with prefix caching off. If the
      installed FlashInfer lacks this kernel, vLLM uses FlashAttention anyway.
    fix: Measure your own load with and without {name.attention_backend} FLASH_ATTN_MLA_SPARSE.
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8
      passes:
        - -tp 8 --attention-backend FLASH_ATTN_MLA_SPARSE
    evidence: [hopper-backend-comparison, https://github.com/vllm-project/vllm/pull/55385]

  - code: minimax-aiter-needs-one-kv-head
    title: AITER's attention for MiniMax needs one KV head on each GPU
    when: {engine: [vllm], family: [minimax-m3], runs.sparse_mla_kernel: [aiter], tp: [1, 2], runs.indexer_dtype: [bf16]}
    effect: fails
    setting: shuffled_kv
    why: >-
      AITER's attention kernel for MiniMax, which {name.shuffled_kv} selects, fails at a tensor-parallel size below 4.
      With the bf16 indexer cache it needs each GPU to hold exactly one KV head.
    fix: Remove {name.shuffled_kv}, or set {name.tp} to 4 or more.
    repair: {shuffled_kv: null}
    examples:
      target: {model: amd/MiniMax-M3-MXFP4, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_SHUFFLE_KV_CACHE_LAYOUT=1 -tp 2
      passes:
        - VLLM_ROCM_USE_AITER=1 VLLM_ROCM_SHUFFLE_KV_CACHE_LAYOUT=1 -tp 4
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/common/sparse_attention.py:143"]

  # SGLang
  - code: backend-overwritten
    title: SGLang overwrites the attention backend
    when: {engine: [sglang], family: [deepseek-v4.1, deepseek-v4], attention_backend: {not: [null, dsv4, compressed]}}
    effect: ignored
    setting: attention_backend
    why: >-
      {name.attention_backend} has no effect, because SGLang always uses its dsv4 attention backend for DeepSeek-V4
      and V4.1.
    repair: {attention_backend: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --attention-backend fa3
        - {model: deepseek-v4-flash, launch: --attention-backend triton}
      passes:
        - --tp 8 --attention-backend dsv4
        - --tp 8
        - {engine_version: "0.5.23", launch: --attention-backend compressed}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v4.py:34"]

  - code: dsa-kernel-other-model
    title: The DSA kernel flags do not apply to this model
    when: {engine: [sglang], attention: [compressed, gqa]}
    any: [{given.prefill_kernel: [true]}, {given.decode_kernel: [true]}]
    effect: ignored
    setting: decode_kernel
    why: >-
      {name.prefill_kernel} and {name.decode_kernel} have no effect on this model. They choose the attention kernels
      only for models like DeepSeek-V3.2 and GLM-5.x.
    repair: {prefill_kernel: null, decode_kernel: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --dsa-decode-backend fa3
        - {model: minimax-m3, launch: --dsa-prefill-backend tilelang}
      passes:
        - {model: glm-5.3, launch: --tp 8 --dsa-decode-backend fa3}
    evidence: [sglang 1.0.1 sglang/srt/layers/attention/deepseek_v4_backend.py]

  - code: dsa-kernel-needs-rocm
    title: The sparse-attention kernel named needs an AMD GPU
    when: {engine: [sglang], vendor: [nvidia], attention: [mla]}
    any: [{prefill_kernel: [triton]}, {decode_kernel: [triton]}]
    effect: fails
    setting: decode_kernel
    why: >-
      SGLang's triton kernel for sparse attention runs only on AMD GPUs, so the server will not start on an NVIDIA
      GPU.
    repair: {prefill_kernel: null, decode_kernel: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --dsa-decode-backend triton
        - --dsa-prefill-backend triton
      passes:
        - --tp 8 --dsa-decode-backend fa3
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:677"]

  - code: dsa-kernel-needs-cuda
    title: The sparse-attention kernel named needs an NVIDIA GPU
    when: {engine: [sglang], vendor: [amd], attention: [mla]}
    any:
      - {prefill_kernel: &cuda-kernels [flashmla_sparse, flashmla_kv, flashmla_auto, fa3, trtllm]}
      - {decode_kernel: *cuda-kernels}
    effect: fails
    setting: decode_kernel
    why: >-
      This launch names a sparse-attention kernel that exists only for NVIDIA GPUs. SGLang accepts the name on an AMD
      GPU, and fails when it first calls the kernel.
    repair: {prefill_kernel: null, decode_kernel: null}
    unseen: Validation accepts the name; the kernel is imported when it is first called.
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --dsa-prefill-backend flashmla_sparse
        - --dsa-decode-backend fa3
        - --dsa-decode-backend flashmla_auto
        - --dsa-decode-backend flashmla_kv
        - --dsa-decode-backend flashmla_sparse
        - --dsa-decode-backend trtllm
        - --dsa-prefill-backend fa3
        - --dsa-prefill-backend flashmla_auto
        - --dsa-prefill-backend flashmla_kv
        - --dsa-prefill-backend trtllm
      passes:
        - --tp 8 --dsa-prefill-backend tilelang
    evidence: ["sglang 1.0.1 sglang/kernels/ops/attention/flash_mla_interface.py:15"]

  - code: hip-kernel-unavailable
    title: The ROCm attention kernel named does not run here
    when: {engine: [sglang], vendor: [amd], attention: [compressed]}
    any:
      - {hip_kernel: [aiter_sparse], arch: [gfx942]}
      - {hip_kernel: [aiter_sparse, auto], release: {until: "0.5.22"}, given.hip_kernel: [true]}
      - {hip_kernel: [torch, comparison], release: {since: "1.0.1"}}
    effect: fails
    setting: hip_kernel
    why: >-
      SGLang {release} has no attention kernel called {hip_kernel} for {arch}, so the server fails when it first runs
      the model. The aiter_sparse kernel (AITER's Gluon) needs a gfx950 GPU and SGLang 0.5.22 or later.
    repair: {hip_kernel: null}
    unseen: Validation accepts the name; the dispatcher raises at the first attention call.
    examples:
      target: {model: deepseek-v4-flash, gpu: mi300x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_HACK_FLASHMLA_BACKEND=aiter_sparse --tp 8
        - SGLANG_HACK_FLASHMLA_BACKEND=comparison
        - SGLANG_HACK_FLASHMLA_BACKEND=torch
        - {engine_version: "0.5.21", launch: SGLANG_HACK_FLASHMLA_BACKEND=auto}
        - {gpu: mi355x, engine_version: "0.5.21", launch: SGLANG_HACK_FLASHMLA_BACKEND=aiter_sparse}
      passes:
        - SGLANG_HACK_FLASHMLA_BACKEND=tilelang --tp 8
        - {engine_version: "0.5.22", launch: SGLANG_HACK_FLASHMLA_BACKEND=auto}
        - {engine_version: "0.5.23", launch: SGLANG_HACK_FLASHMLA_BACKEND=torch}
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/hip_flash_mla.py:212,253"]

  - code: hip-kernel-needs-aiter
    title: The default ROCm attention kernel needs AITER
    when: {engine: [sglang], runs.sparse_mla_kernel: [gluon], missing.aiter: [true]}
    effect: fails
    setting: hip_kernel
    why: >-
      SGLang's default attention kernel on gfx950 comes from AITER, AMD's kernel library, which is not installed. The
      server fails when it first runs the model.
    fix: Install AITER, or use the engine's ROCm image, which includes it.
    unseen: It is imported at the first attention call.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {installed: {package.aiter: false}, launch: --tp 4}
      passes:
        - {installed: {package.aiter: true}, launch: --tp 4}
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/hip_flash_mla.py:58"]

  - code: hip-kernel-unread
    title: The variable that names the ROCm attention kernel has no effect here
    when: {engine: [sglang], given.hip_kernel: [true], hip_kernel: {not: [unified_kv_triton]}}
    any: [{vendor: [nvidia]}, {attention: [mla, gqa]}]
    effect: ignored
    setting: hip_kernel
    why: >-
      {name.hip_kernel} has no effect here. It chooses the attention kernel only for DeepSeek-V4 and V4.1 on AMD GPUs.
    repair: {hip_kernel: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_HACK_FLASHMLA_BACKEND=triton --tp 8
        - {model: glm-5.3, gpu: mi355x, launch: SGLANG_HACK_FLASHMLA_BACKEND=triton}
        - {model: minimax-m3, gpu: mi355x, launch: SGLANG_HACK_FLASHMLA_BACKEND=triton}
      passes:
        - {gpu: mi355x, launch: SGLANG_HACK_FLASHMLA_BACKEND=triton --tp 8}
        - SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/hip_flash_mla.py:229"]

  - code: unified-kv-with-v41
    title: DeepSeek-V4.1 refuses the unified KV layout
    when: {engine: [sglang], vendor: [amd], family: [deepseek-v4.1], hip_kernel: [unified_kv_triton]}
    effect: fails
    setting: hip_kernel
    why: >-
      SGLang will not start DeepSeek-V4.1 with the unified_kv_triton attention kernel. Recipes for DeepSeek-V4 select
      it, but V4.1 refuses its KV cache layout.
    repair: {hip_kernel: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --tp 4
      passes:
        - {model: deepseek-v4-flash, launch: SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --tp 4}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:400"]

  - code: dsv4-kernel-needs-sm100
    title: The DeepSeek-V4 attention kernel named needs Blackwell
    when: {engine: [sglang], family: [deepseek-v4.1, deepseek-v4]}
    any:
      - {dsv4_kernel: [trtllm, flashmla_mega], arch: {not: [sm100, sm103]}}
      - {dsv4_kernel: [flashmla_mega], family: [deepseek-v4]}
    effect: fails
    setting: dsv4_kernel
    why: >-
      SGLang will not start with the attention kernel that {name.dsv4_kernel} names. Both trtllm and flashmla_mega
      need a Blackwell GPU (SM100 or SM103), and flashmla_mega serves only DeepSeek-V4.1.
    repair: {dsv4_kernel: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --dsv4-attn-backend trtllm
        - {gpu: mi300x, launch: --dsv4-attn-backend trtllm}
        - {gpu: mi355x, launch: --dsv4-attn-backend flashmla_mega}
        - {model: deepseek-v4-flash, gpu: b200, launch: --dsv4-attn-backend flashmla_mega}
      passes:
        - --tp 8 --dsv4-attn-backend flashmla
        - {gpu: b200, launch: --dsv4-attn-backend trtllm}
        - {gpu: b300, launch: --dsv4-attn-backend trtllm}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:165"]

  - code: opus-prefill-needs-gfx950
    title: The OPUS prefill kernel does not run here
    when: {opus_prefill: [true]}
    any: [{arch: {not: [gfx950]}}, {attention: [mla, gqa]}]
    effect: ignored
    setting: opus_prefill
    why: >-
      {name.opus_prefill} has no effect here. It selects OPUS, a kernel for processing prompts that serves only
      DeepSeek-V4 and V4.1 on gfx950 GPUs.
    repair: {opus_prefill: null}
    examples:
      target: {model: deepseek-v4-flash, gpu: mi300x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_OPT_HIP_OPUS_SPARSE_PREFILL=1 --tp 8
        - {model: glm-5.3, gpu: mi355x, launch: SGLANG_OPT_HIP_OPUS_SPARSE_PREFILL=1}
        - {model: minimax-m3, gpu: mi355x, launch: SGLANG_OPT_HIP_OPUS_SPARSE_PREFILL=1}
      passes:
        - {gpu: mi355x, launch: SGLANG_OPT_HIP_OPUS_SPARSE_PREFILL=1 --tp 8}
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/deepseek_v4_backend_hip_radix.py:3387"]

  - code: flashmla-prefill-on-rocm
    title: FlashMLA sparse prefill is forced on for ROCm
    when: {vendor: [amd], family: [deepseek-v4.1, deepseek-v4], given.flashmla_prefill: [true], flashmla_prefill: [true]}
    effect: wrong-output
    setting: flashmla_prefill
    why: >-
      {name.flashmla_prefill} turns on a kernel for processing prompts that gave wrong output on the MI355X. SGLang
      keeps it off on AMD GPUs unless this variable is set.
    repair: {flashmla_prefill: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_OPT_FLASHMLA_SPARSE_PREFILL=1 --tp 4
        - {model: deepseek-v4-flash, launch: SGLANG_OPT_FLASHMLA_SPARSE_PREFILL=1}
      passes:
        - --tp 4
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:141"]

  - code: deep-gemm-missing
    title: The CUDA indexer needs DeepGEMM
    when: {vendor: [nvidia], attention: [mla, compressed], engine: [vllm]}
    needs: {package.deep_gemm: [true]}
    effect: fails
    why: >-
      On NVIDIA GPUs this model cannot run without the DeepGEMM kernel library. Its indexer, which picks the tokens to
      attend to, runs on kernels that DeepGEMM compiles with the local nvcc.
    fix: >-
      Use a vLLM wheel or image that includes DeepGEMM, and point CUDA_HOME at a recent CUDA toolkit. Run `advisor
      selfcheck` to compile and test the kernels.
    unseen: The imitated GPU has a stand-in for DeepGEMM.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {installed: {package.deep_gemm: false}, launch: -tp 8 --max-model-len 128k}
        - {model: deepseek-v4.1-flash, installed: {package.deep_gemm: false}}
      passes:
        - {installed: {package.deep_gemm: true}, launch: -tp 8 --max-model-len 128k}
    evidence: [vllm 0.35.0 vllm/utils/deep_gemm.py, https://github.com/vllm-project/vllm/issues/43954]
