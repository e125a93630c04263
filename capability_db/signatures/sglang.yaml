# SGLang's errors and warnings. A symptom reports under the code of the rule that finds the fault before launch.
symptoms:
  - code: glm-flash-hopper-fp8-kv
    engine: sglang
    text: [only support an fp8_e4m3 KV cache on ROCm/HIP]
    setting: --kv-cache-dtype
    fix: >-
      Keep the KV cache in bf16. Or use SGLang 0.5.22 or later with --dsa-prefill-backend tilelang --dsa-decode-backend
      tilelang.
    when: {family: [glm-5.3-flash]}
  - code: model-unsupported-on-gpu
    engine: sglang
    text: [kpool indexer is only supported on CUDA]
    why: This SGLang build cannot run GLM-5.3-Flash on AMD GPUs, because it has the model's indexer only for CUDA.
    fix: Upgrade to SGLang 0.5.21 or later.
    when: {family: [glm-5.3-flash]}
  - code: q-lora-slice-crash
    engine: sglang
    text: ["'Mxfp8Activation' object is not subscriptable", "'Fp8GridActivation' object is not subscriptable"]
    fix: Install the 0.5.22 release itself, or 0.5.23 or later.
  - code: name-removed
    engine: sglang
    text: [was removed in SGLang]
    pattern: '(?P<name>--[\w-]+|\b\w+_\w+|(?:^|(?<=: ))[\w-]+) was removed in SGLang'
    setting: "{name}"
    why: "{name} has been removed, and SGLang refuses to start with it."
    fix: Use the replacement in the error message. Run `advisor check --fix` on the launch to find all such names at once.
  - code: hip-kernel-unavailable
    engine: sglang
    text: [aiter_sparse needs gfx950]
    setting: SGLANG_HACK_FLASHMLA_BACKEND
    why: The launch asks for AITER's Gluon attention kernel, which runs only on gfx950.
    fix: Unset SGLANG_HACK_FLASHMLA_BACKEND.
  - code: dsa-kernel-needs-rocm
    engine: sglang
    text: [DSA backend is only supported on ROCm]
    setting: --dsa-decode-backend
    fix: Remove --dsa-prefill-backend and --dsa-decode-backend.
  - code: dsv4-kernel-needs-sm100
    engine: sglang
    text: [flashmla_mega requires DeepSeek-V4.1 on SM100, trtllm requires an SM100]
    setting: --dsv4-attn-backend
    why: >-
      SGLang will not start with the attention kernel that --dsv4-attn-backend names. Both trtllm and flashmla_mega need
      a Blackwell GPU (SM100 or SM103), and flashmla_mega serves only DeepSeek-V4.1.
    fix: Remove --dsv4-attn-backend.
  - code: fp4-indexer-flag-gpu
    engine: sglang
    text: [fp4-indexer requires SM100, fp4-indexer requires gfx950]
    pattern: '(?P<name>--[\w-]+) requires'
    setting: "{name}"
    why: SGLang refuses {name} on this GPU, whatever the model.
    fix: Remove {name}. DeepSeek-V4.1 uses an FP4 indexer without it.
  - code: v41-feature-unsupported
    engine: sglang
    text: [DeepSeek-V4.1 does not support]
    pattern: 'does not support (?P<feature>.{1,120}?) yet'
    why: SGLang refuses to start DeepSeek-V4.1 with {feature}.
    fix: Turn that feature off. Launches written for DeepSeek-V4 set several things that DeepSeek-V4.1 refuses.
  - code: kv-cache-dtype-unsupported
    engine: sglang
    text: [DSA only supports bf16]
    setting: --kv-cache-dtype
    why: SGLang refused the KV cache type. For this model it must be bf16 or fp8_e4m3.
    fix: Remove --kv-cache-dtype.
  - code: block-size-minimax
    engine: sglang
    text: [NVFP4 requires --page-size 128]
    setting: --page-size
    why: >-
      This checkpoint needs a page size of 128 tokens, because MiniMax's attention selects tokens in blocks of that
      size.
    fix: Remove --page-size.
  - code: block-size-one
    engine: sglang
    text: [Setting page size to 1 for DeepSeek DSA on ROCm]
    setting: SGLANG_USE_AITER
    fix: Set SGLANG_USE_AITER=1, and make sure that Triton is version 3.5 or later.
  - code: minimax-nvfp4-gfx942
    engine: sglang
    text: [NVFP4 on ROCm requires gfx950]
    fix: Serve the checkpoint amd/MiniMax-M3.1-Flash-Quark-MXFP4, or serve this one with vLLM.
  - code: minimax-nvfp4-tp
    engine: sglang
    text: [is validated at --tp-size 4 or less, "KV heads, which are not replicated"]
    setting: --tp-size
    fix: Pass --tp-size 4. To use more GPUs, add --attn-dp-size so that each attention group has at most 4.
  - code: minimax-nvfp4-kv-cache
    engine: sglang
    text: [NVFP4 requires --kv-cache-dtype fp8_e4m3]
    setting: --kv-cache-dtype
    fix: Remove --kv-cache-dtype.
  - code: draft-method-unsupported
    engine: sglang
    text: [only supports DSPARK or DFLASH speculation]
    setting: --speculative-algorithm
    why: SGLang refuses this method of speculative decoding for this checkpoint, whose draft head is DSpark.
    fix: Pass --speculative-algorithm DSPARK.
  - code: topk-sharing-minimax
    engine: sglang
    text: ["[MiniMaxSparse] Backend initialized"]
    pattern: 'index_topk_freq=(?P<layers>[2-9]|[1-9]\d+)\b'
    setting: SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ
    why: >-
      A top-k frequency of {layers} changes the model's answers. Each group of {layers} layers shares one choice of
      which tokens to attend to. On MiniMax-M3 that broke tool calls at long context.
    fix: Set SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=1.
  - code: memory-no-fit
    engine: sglang
    text: [Not enough memory. Please try to increase --mem-fraction-static, leave no GPU memory for the KV cache]
    setting: --mem-fraction-static
    why: No GPU memory is left for the KV cache. The weights take all that --mem-fraction-static allows.
    fix: >-
      Raise --mem-fraction-static or --tp-size. Run `advisor check` on the launch to see the smallest change.
    asides:
      - when: {family: [deepseek-v4.1]}
        fix: DeepSeek-V4.1 can also offload its Engram tables to host memory.

signatures:
  - code: aiter-logits-2gib-abort
    effect: crashes
    title: An older AITER aborts once a logits tensor reaches 2 GiB
    text: [Begin must be less or equal to End]
    why: >-
      An older AITER aborted because the indexer's scores for one prefill chunk reached 2 GiB. They take 4 bytes times
      the chunk size times the context length. At that size AITER picks a kernel that its compiler fails on.
    fix: Upgrade AITER, or make prefill chunks smaller.
    asides:
      - when: {engine: [sglang]}
        fix: In SGLang, lower --chunked-prefill-size, or upgrade to 0.5.20 or later.
      - when: {engine: [vllm]}
        fix: In vLLM, lower --max-num-batched-tokens.
    evidence:
      - {source: "https://github.com/sgl-project/sglang/pull/36960", measured_on: [MI355X]}
      - {source: "https://github.com/ROCm/aiter/issues/5114"}
  - code: cache-offset-overflow
    effect: crashes
    title: A kernel wrote outside the KV cache
    text: [Write access to a read-only page]
    why: A GPU kernel wrote outside its buffer.
    fix: Run `advisor selfcheck` to test the kernels.
    asides:
      - when: {engine: [sglang], family: [deepseek-v4.1]}
        why: >-
          With DeepSeek-V4.1 on gfx942, builds of SGLang before 0.5.21 did so once the KV cache passed 2 GiB, because a
          32-bit offset overflowed.
        fix: >-
          If that is your setup, install an SGLang release, since the releases use 64-bit offsets there. Turning the
          radix cache off only hides the bug.
    evidence: [{source: "https://github.com/sgl-project/sglang/pull/40351", measured_on: [MI300X]}]
  - code: monokernel-setup-refused
    engine: sglang
    effect: fails
    title: SGLang's mono decode cannot run this setup
    text: ["cannot run this setup:"]
    why: >-
      Mono decode (fused kernels for small decode steps) is on, but its plugin, sgl-amd-mono, is missing or refuses a
      setting. The next lines of the log give the reasons.
    fix: Install the plugin, change the settings that those lines name, or remove --enable-amd-monokernel.
    evidence: [{source: sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py}]
  - code: minimax-kernel-fell-back
    engine: sglang
    effect: slower
    title: MiniMax's fast sparse kernel was unavailable
    text: [falling back to Triton sparse attention]
    why: >-
      SGLang runs MiniMax with the slower Triton attention kernel, because the MSA or Gluon kernel was unavailable. The
      log line gives the reason.
    fix: Use SGLang's image for this GPU, which includes the faster kernel.
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse_ops/minimax_sparse.py}]
  - code: aiter-kernel-dropped
    engine: sglang
    effect: ignored
    title: The installed AITER lacks a kernel that was asked for
    text: [installed AITER has no]
    why: The installed AITER is too old for the indexer kernel that was asked for, so SGLang runs its other one.
    fix: Upgrade AITER, or use SGLang's ROCm image.
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/dsv4/low_ratio_backend_hip.py}]
