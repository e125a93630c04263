# vLLM's errors and warnings. A symptom reports under the code of the rule that finds the fault before launch.
symptoms:
  - code: rocm-topk-hook-missing
    engine: vllm
    text: ["has no attribute 'record_logical_topk_ready'"]
    fix: No flag avoids it. Upgrade to vLLM 0.31.0 or later.
    asides:
      - when: {family: [glm-5.3-flash]}
        fix: GLM-5.3-Flash needs 0.32.0 or later to answer correctly.
  - code: glm-flash-hopper-fp8-kv
    engine: vllm
    text: [MLA kv_data_type torch.uint8 is not supported]
    setting: --kv-cache-dtype
    fix: Remove --kv-cache-dtype fp8, or upgrade to vLLM 0.32.0 or later.
    when: {family: [glm-5.3-flash]}
  - code: glm-flash-sequences
    engine: vllm
    effect: fails
    text: [exceeds available Mamba cache blocks]
    setting: --max-num-seqs
    why: >-
      GPU memory has room for fewer requests than --max-num-seqs allows, so vLLM will not start. Each request needs a
      block of memory for the model's recurrent state.
    fix: Lower --max-num-seqs to the number of blocks in the error message.
  - code: engram-offload-needs-cuda
    engine: vllm
    text: [EngramConfig requires a model with supported Engram embeddings]
    setting: --engram-config
    why: >-
      vLLM refused the settings for Engram, DeepSeek-V4.1's large embedding tables. vLLM 0.30.0 accepts them only on
      NVIDIA GPUs. Every release refuses them for a model that has no such tables.
    fix: Remove --engram-config.
    asides:
      - when: {family: [deepseek-v4.1]}
        fix: >-
          For DeepSeek-V4.1 on AMD GPUs, the tables then stay on the GPUs, which takes a tensor-parallel size of 4 or
          more. To offload them, upgrade to vLLM 0.31.0.
  - code: aiter-required
    engine: vllm
    text:
      - Sparse attention indexer ROCm path is only supported on AITER
      - Sparse attention indexer ROCm path requires AITER
    setting: VLLM_ROCM_USE_AITER
    fix: Set VLLM_ROCM_USE_AITER=1.
    asides:
      - when: {family: [glm-5.3-flash]}
        fix: For GLM-5.3-Flash also pass --max-num-seqs 512, or the next start will stop on that limit.
  - code: deep-gemm-missing
    engine: vllm
    text: [Sparse Attention Indexer CUDA op requires DeepGEMM, DeepGEMM backend is unavailable]
    fix: Use a vLLM wheel or image that includes DeepGEMM, and point CUDA_HOME at a recent CUDA toolkit.
  - code: heads-not-divisible
    engine: vllm
    text: [must be divisible by tensor parallel size]
    setting: --tensor-parallel-size
    why: The model's attention heads cannot be divided evenly among this number of GPUs.
    fix: Set --tensor-parallel-size to a power of two, such as 4 or 8.
  - code: draft-method-unsupported
    engine: vllm
    text: [has no classic-MTP draft]
    setting: --speculative-config
    why: vLLM refuses the speculative decoding method mtp for DeepSeek-V4.1, whose draft head is DSpark.
    fix: Set "method" to "dspark" in --speculative-config.
  - code: minimax-nvfp4-needs-requantizing
    engine: vllm
    text: [to re-quantize the MoE to MXFP8]
    fix: Pass --quantization-config.moe mxfp8, or serve amd/MiniMax-M3.1-Flash-Quark-MXFP4.
  - code: topk-frequency-not-nested-refused
    engine: vllm
    text: [reads IndexCache settings from text_config]
    setting: --hf-overrides
    fix: >-
      Remove both keys from --hf-overrides. They also work under text_config, but layers then share a top-k selection,
      which changes answers.
  - code: plain-fp8-kv-needs-gluon
    engine: vllm
    text: [--kv-cache-dtype fp8_e4m3 needs gfx950]
    setting: --kv-cache-dtype
    fix: Pass --kv-cache-dtype fp8.
  - code: kv-cache-dtype-unsupported
    engine: vllm
    text: [only supports fp8 kv-cache, only support fp8 kv-cache]
    setting: --kv-cache-dtype
    fix: Pass --kv-cache-dtype fp8.
    when: {family: [deepseek-v4, deepseek-v4.1]}
    why: This model works only with an FP8 KV cache. Builds before vLLM 0.30.0 did not choose FP8 by themselves.

  # The indexer
  - code: mxfp4-indexer-gpu
    engine: vllm
    text: ["indexer_kv_dtype='mxfp4' requires Blackwell", "indexer_kv_dtype='mxfp4' on ROCm requires CDNA4"]
    setting: &dtype --attention-config.indexer_kv_dtype
    why: >-
      This GPU or release cannot keep the indexer's cache in MXFP4, and vLLM does not fall back to FP8. MXFP4 needs an
      SM100 GPU, or gfx950 with vLLM 0.32.0 or later.
    fix: &no-dtype Remove indexer_kv_dtype and indexer_sparse_logits from --attention-config.
  - code: mxfp4-indexer-release
    engine: vllm
    text: ["indexer_kv_dtype='mxfp4' on ROCm is only supported for"]
    setting: *dtype
    fix: *no-dtype
  - code: mxfp4-indexer-needs-aiter
    engine: vllm
    text: ["indexer_kv_dtype='mxfp4' on ROCm runs on aiter"]
    setting: VLLM_ROCM_USE_AITER
    fix: Set VLLM_ROCM_USE_AITER=1.
  - code: indexer-dtype-unsupported
    engine: vllm
    text:
      - is not supported by the DeepSeek sparse indexer
      - is not supported by the MiniMax M3 indexer
      - "indexer_kv_dtype='nvfp4' requires an SM100"
    setting: *dtype
    why: >-
      This model's indexer cannot use the cache type that indexer_kv_dtype names on this GPU. vLLM stops and does not
      fall back to another type.
    fix: Remove indexer_kv_dtype from --attention-config.
  - code: minimax-fp8-indexer-unavailable
    engine: vllm
    text: [is not supported by the Triton indexer impl, or ROCm gfx942 for the Triton indexer]
    setting: *dtype
    fix: Remove indexer_kv_dtype from --attention-config.
    asides:
      - when: {vendor: [amd]}
        fix: On gfx950 you can instead keep FP8 by setting VLLM_ROCM_USE_AITER=1 and VLLM_ROCM_SHUFFLE_KV_CACHE_LAYOUT=1.
  - code: minimax-aiter-needs-one-kv-head
    engine: vllm
    text: [sparse paged attention requires num_kv_heads == 1]
    setting: VLLM_ROCM_SHUFFLE_KV_CACHE_LAYOUT
    why: >-
      AITER's attention kernel for MiniMax needs each GPU to hold exactly one KV head, which takes a tensor-parallel
      size of 4 or more.
    fix: Set --tensor-parallel-size to 4 or more, or unset VLLM_ROCM_SHUFFLE_KV_CACHE_LAYOUT.
  - code: sparse-logits-unsupported
    engine: vllm
    text: [indexer_sparse_logits requires, indexer_sparse_logits on ROCm requires]
    setting: &logits --attention-config.indexer_sparse_logits
    fix: >-
      Remove indexer_sparse_logits from --attention-config. On gfx950 you can instead set indexer_kv_dtype to mxfp4
      there.
  - code: sparse-logits-with-micro-batching
    engine: vllm
    text: [indexer_sparse_logits does not support microbatching]
    setting: *logits
    why: >-
      vLLM will not start, because micro-batching cannot be combined with sparse logits. Sparse logits make the indexer
      score only a shortlist of tokens.
    fix: Set indexer_sparse_logits to false in --attention-config.

  # The kernel and its blocks
  - code: gluon-needs-aiter
    engine: vllm
    text: ["TRITON_SPARSE_MLA is set, but VLLM_ROCM_USE_AITER is off"]
    setting: &gluon VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA
    why: >-
      The Gluon attention kernel was asked for, but it is not used. It is part of AITER, AMD's kernel library, which is
      off.
    fix: Set VLLM_ROCM_USE_AITER=1.
  - code: gluon-needs-gfx950
    engine: vllm
    text: ["TRITON_SPARSE_MLA is set, but the kernel is gfx950-only"]
    setting: *gluon
    why: AITER's Gluon attention kernel runs only on gfx950, so vLLM ignored the variable that asks for it.
    fix: Unset VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA.
  - code: gluon-unsupported-setup
    engine: vllm
    text: ["TRITON_SPARSE_MLA is set, but"]
    setting: *gluon
    why: >-
      The Gluon attention kernel cannot serve this launch, so vLLM runs its default kernel. The warning gives the
      reason.
    fix: Change the setting that the warning names, or unset VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA.
  - code: gluon-with-kv-connector
    engine: vllm
    text: [TRITON_SPARSE_MLA is ignored]
    setting: *gluon
    why: A KV connector turns the Gluon attention kernel off, so vLLM runs its default kernel.
    fix: Unset VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA, or remove the KV connector.
  - code: block-size-unsupported
    engine: vllm
    text:
      - No common block size for
      - share no supported KV cache block size
      - is not supported by attention backend(s)
      - must divide KV cache block size
      - Reduce --block-size to
    setting: --block-size
    suspects: [--block-size]
    why: The model's attention kernels cannot work with this KV cache block size.
    fix: Remove --block-size.
    asides:
      - when: {family: [minimax-m3]}
        fix: For MiniMax, set it to 128.
      - when: {family: [deepseek-v4]}
        fix: For DeepSeek-V4, set it to 256.
      - when: {family: [deepseek-v4.1], vendor: [amd]}
        fix: On AMD GPUs, DeepSeek-V4.1 accepts 128 only from vLLM 0.32.0.
  - code: minimax-connector-backend
    engine: vllm
    text: [No common block size for 128]
    pattern: 'for 128\b'
    when: {family: [minimax-m3]}
    only_if_shown: true
    setting: --attention-backend
    why: >-
      MiniMax's sparse layers need blocks of 128 tokens, which the backend of its dense layers does not take. On AMD GPUs,
      a KV connector or KV offloading makes vLLM choose such a backend.
    fix: Keep the block size, and pass --attention-backend TRITON_ATTN.
  - code: dense-draft-inherits-packed-cache
    engine: vllm
    text: [No valid attention backend found for]
    pattern: 'kv_cache_dtype=\w+_mla, block_size=\w+, use_mla=False'
    when: {family: [deepseek-v4, deepseek-v4.1, dsa, glm-5.3-flash, hy4]}
    only_if_shown: true
    setting: --speculative-config.kv_cache_dtype
    why: The draft model has ordinary attention, and inherits a packed KV cache format that only sparse-MLA kernels read.
    fix: Set kv_cache_dtype to bfloat16 in --speculative-config.
  - code: aiter-moe-splits-fp8-block
    engine: vllm
    text: [FP8 MoE backend AITER does not support]
    pattern: 'GroupShape\(row=(32|64), col=\1\)'
    setting: --enable-expert-parallel
    why: Each GPU's slice of an expert is not whole FP8 blocks, so vLLM cut the blocks down. AITER's MoE kernel takes only whole ones.
    fix: Pass --enable-expert-parallel, which keeps each expert whole, or set VLLM_ROCM_USE_AITER_MOE=0.
  - code: backend-not-sparse
    engine: vllm
    text: [is not valid for this configuration. Reason]
    why: The chosen attention backend cannot serve this model with these settings. The error message lists the reasons.
    fix: Let vLLM choose the backend, or change what the backend refuses.

  # Mono decode. The switch is VLLM_ROCM_MONO_DECODE in 0.32.0 and --monokernel after it.
  - code: mono-decode-gpu
    engine: vllm
    text: [--monokernel needs CDNA, MONO_DECODE needs CDNA]
    why: >-
      This vLLM release has no mono decode (fused kernels for small decode steps) for this model on this GPU. It refuses
      to start with mono decode on.
    fix: &no-mono Remove --monokernel. On vLLM 0.32.0, unset VLLM_ROCM_MONO_DECODE instead.
  - code: mono-decode-tp
    engine: vllm
    text: [--monokernel needs tensor parallel size, MONO_DECODE needs tensor parallel size]
    why: >-
      This vLLM release has no mono decode (fused kernels for small decode steps) for this model at this tensor-parallel
      size. It refuses to start with mono decode on.
    fix: >-
      Set --tensor-parallel-size to a size in the error message, or remove --monokernel (VLLM_ROCM_MONO_DECODE on vLLM
      0.32.0).
  - code: mono-decode-parallelism
    engine: vllm
    text: [needs tensor parallelism only]
    fix: Turn off expert and data parallelism, or remove --monokernel (VLLM_ROCM_MONO_DECODE on vLLM 0.32.0).
  - code: mono-decode-compute-units
    engine: vllm
    text: ["compute units, the GPU has"]
    fix: >-
      If the GPU is partitioned, put it in SPX mode, which leaves it whole. Otherwise remove --monokernel
      (VLLM_ROCM_MONO_DECODE on vLLM 0.32.0).
  - code: mono-decode-needs-flydsl
    engine: vllm
    text: [needs FlyDSL and AITER's FlyDSL helpers]
    fix: Install FlyDSL and a recent AITER, or remove --monokernel (VLLM_ROCM_MONO_DECODE on vLLM 0.32.0).
  - code: mono-decode-moe-backend
    engine: vllm
    text: [needs the AITER_MXFP4_BF16 MoE backend]
    setting: --moe-backend
    fix: Set VLLM_ROCM_USE_AITER=1 and pass --moe-backend aiter.
  - code: mono-decode-a4w4
    engine: vllm
    text: [needs AITER's A8W4 MoE]
    setting: VLLM_ROCM_USE_AITER_MOE_A4W4_DSV4
    why: >-
      Mono decode cannot be combined with VLLM_ROCM_USE_AITER_MOE_A4W4_DSV4. It needs AITER's expert kernels with 8-bit
      activations (A8W4), not 4-bit ones (A4W4).
    fix: Unset VLLM_ROCM_USE_AITER_MOE_A4W4_DSV4.
  - code: mono-decode-stray-arch
    engine: vllm
    text: [ARCH environment variable makes it compile for]
    setting: ARCH
    why: >-
      The ARCH environment variable does not name this GPU. FlyDSL would compile the mono decode kernels for whatever
      ARCH names, so vLLM refuses to start.
    fix: Unset ARCH.
  - code: mono-decode-nvidia-strict
    engine: vllm
    text: [decode_backend=latency_specialized needs]
    why: >-
      The launch demands vLLM's specialized decode kernels for NVIDIA GPUs, which cannot serve it. The error message
      lists what they need.
    fix: *no-mono
  - code: mono-decode-minimax-setup
    engine: vllm
    text: [MiniMax-M3 specialized decode unsupported]
    fix: Change the settings that the error message names, or remove --monokernel.
  # Also logged when only some layers decline, so it cannot be more than a note.
  - code: mono-decode-not-built
    engine: vllm
    effect: note
    text: [mono decode off for some layers, "MiniMax-M3 mono decode off: "]
    why: >-
      Some or all layers cannot use mono decode (fused kernels for small decode steps), so they run the ordinary
      kernels. The log line gives the reason.
    fix: Run `advisor check` on the launch to see whether it can use mono decode.

  # Names
  - code: variable-unknown
    engine: vllm
    text: [Unknown vLLM environment variable]
    pattern: 'detected: (?P<name>(?!VLLM_(?:SERVICE_|PORT_\d))\w+)'
    setting: "{name}"
    why: This vLLM build does not read {name}, so setting it does nothing.
    fix: Run `advisor check` on the launch to see the variable's replacement, or the release that removed it.
  - code: variable-refused
    engine: vllm
    text: ["ValueError: Unknown vLLM environment variable"]
    pattern: 'detected: (?P<name>\w+)'
    setting: "{name}"
    why: This vLLM build does not read {name}, and --fail-on-environ-validation makes that an error.
    fix: Unset {name}. Run `advisor check` on the launch to see its replacement.
  - code: variable-is-service-link
    engine: vllm
    text: [appears to be a URI]
    why: >-
      A variable that vLLM reads as a number holds a network address. Kubernetes sets such variables for a Service of
      the same name.
    fix: "Rename the Service, or set enableServiceLinks: false in the pod."

  # Memory
  - code: memory-no-fit
    engine: vllm
    text: [No available memory for the cache blocks]
    why: No GPU memory is left for the KV cache. The weights and the indexer's working memory take all that vLLM may use.
    fix: >-
      Raise --tensor-parallel-size, or lower --max-num-batched-tokens or --max-model-len. Run `advisor check` on the
      launch to see the smallest change.
    asides:
      - when: {family: [deepseek-v4.1]}
        fix: DeepSeek-V4.1 needs a size of 4 on MI300X, and can offload its Engram tables to host memory.

signatures:
  - code: context-exceeds-kv-pool
    engine: vllm
    effect: no-fit
    title: One request of the full context does not fit in the KV cache
    text: [which is larger than the available KV cache]
    setting: --max-model-len
    why: The KV cache is too small for one request of the full context, so vLLM will not start.
    fix: >-
      Lower --max-model-len to the estimate in the error message, or pass --max-model-len auto. An FP8 KV cache holds
      more tokens.
    evidence: [{source: vllm 0.35.0 vllm/v1/core/kv_cache_planning.py}]
  - code: piecewise-graphs-unavailable
    engine: vllm
    effect: fails
    title: Piecewise graphs were asked of a model that is not compiled
    text: ["piecewise CUDA graphs (cudagraph_mode="]
    pattern: '\) unavailable'
    setting: VLLM_USE_BREAKABLE_CUDAGRAPH
    why: vLLM cannot capture piecewise graphs, because this model is not compiled and VLLM_USE_BREAKABLE_CUDAGRAPH is off.
    fix: >-
      On gfx950 and NVIDIA GPUs, set VLLM_USE_BREAKABLE_CUDAGRAPH=1. On gfx942, pass --compilation-config.cudagraph_mode
      FULL_DECODE_ONLY.
    evidence:
      - {source: "https://github.com/vllm-project/recipes/pull/953", measured_on: [MI355X]}
      - {source: vllm 0.35.0 vllm/v1/worker/gpu/cudagraph_utils.py}
  - code: glm-flash-image-gfx950-only
    engine: vllm
    effect: fails
    title: The first GLM-5.3-Flash image for ROCm runs on gfx950 only
    text: [currently supports ROCm gfx950 only]
    why: The first ROCm image for GLM-5.3-Flash refuses every GPU but gfx950. No vLLM release has that limit.
    fix: Use vLLM 0.32.0 or later.
    evidence: [{source: "https://github.com/vllm-project/recipes/pull/858", measured_on: [MI325X]}]
  - code: no-attention-backend
    engine: vllm
    effect: fails
    title: No attention backend accepts the settings
    text: [No valid attention backend found]
    why: Every attention backend refused something in this launch. The error message lists each one's reasons.
    fix: Change what the closest backend refuses, or run `advisor check` on the launch.
    evidence:
      - {source: vllm 0.35.0 vllm/platforms/cuda.py}
      - {source: vllm 0.35.0 vllm/platforms/rocm.py}
  # AITER has several kernels, and the message gives the last one's reason, which is seldom the cause.
  - code: aiter-moe-refused
    engine: vllm
    effect: fails
    title: AITER's MoE kernels do not accept the settings
    text: ["MoE backend 'AITER' does not support", MoE backend AITER does not support]
    suspects: [--enable-lora, --all2all-backend, --moe-backend, VLLM_ROCM_USE_AITER_MOE]
    why: >-
      The launch binds vLLM to AITER's mixture-of-experts (MoE) kernels, by a flag or by AITER's variables. None of them
      takes these weights with these settings on this GPU.
    fix: Change {suspects}. With that variable at 0 and no backend named, vLLM chooses among its other kernels.
    evidence: ["vllm 0.34.0 vllm/model_executor/layers/fused_moe/oracle/fp8.py:481"]
  - code: no-moe-backend
    engine: vllm
    effect: fails
    title: No MoE backend accepts the settings
    text: [MoE backend supports the deployment configuration, MoE backends available]
    suspects: [--enable-lora, --all2all-backend, --enable-eplb, --dtype, VLLM_BATCH_INVARIANT]
    why: vLLM tried every mixture-of-experts (MoE) backend for these weights, and each refused something in this launch.
    fix: >-
      Try without {suspects}, which can narrow the choice. If the launch has nothing of the kind, run `advisor check` on
      it: its split of the experts may be at fault.
    evidence: [vllm 0.36.0 vllm/model_executor/layers/fused_moe/modular_kernel.py]
  - code: mono-decode-refused
    engine: vllm
    effect: fails
    title: Mono decode was switched on where it cannot run
    text: [--monokernel needs, MONO_DECODE needs]
    why: >-
      Mono decode (fused kernels for small decode steps) is on, but it cannot serve this launch. vLLM stops and does not
      fall back to its ordinary kernels.
    fix: Change the setting that the error message names, or remove --monokernel (VLLM_ROCM_MONO_DECODE on vLLM 0.32.0).
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v4/amd/mono_decode.py}]
