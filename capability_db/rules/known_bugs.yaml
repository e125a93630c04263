# Faults of particular builds. Where a report cannot be tied to a release by reading its source, it is a note.
rules:
  - code: rocm-topk-hook-missing
    title: The ROCm sparse-MLA class lacks record_logical_topk_ready
    when: {engine: [vllm], vendor: [amd], attention: [mla], family: {not: [hy4]}}  # Hy4-preview's own layer does not call it
    needs: {source.topk_hook_missing: [false]}
    effect: fails
    why: >-
      A bug in this vLLM build kills the workers on their first forward pass on AMD GPUs. Every sparse attention layer
      calls record_logical_topk_ready, which the ROCm backend lacks.
    fix: No flag avoids it.
    unseen: It is raised by the first forward pass.
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: vllm, engine_version: "0.30.0"}
      fires:
        - -tp 8
        - {model: glm-5.3-flash, launch: -tp 4}
      passes:
        - {engine_version: "0.31.0", launch: -tp 8}
        - {model: hy4-preview, launch: -tp 8}
    evidence:
      - {source: "https://github.com/vllm-project/vllm/issues/57248", measured_on: [MI350X, MI308X], summary: Reported for GLM-5.3-Flash.}
      - "vllm 0.30.0 vllm/model_executor/layers/mla.py:235"

  - code: glm-flash-rocm-recall
    title: GLM-5.3-Flash loses recall on ROCm
    when: {engine: [vllm], vendor: [amd], family: [glm-5.3-flash], release: {until: "0.32.0"}}
    effect: wrong-output
    why: >-
      On AMD GPUs, this vLLM release makes GLM-5.3-Flash miss the later parts of a long prompt, while its answers still
      read well. The indexer, which picks the tokens to attend to, reads its cache with the wrong page size.
    fix: No flag avoids it.
    examples:
      target: {model: glm-5.3-flash, gpu: mi355x, engine: vllm, engine_version: "0.31.0"}
      fires:
        - -tp 4
      passes:
        - {engine_version: "0.32.0", launch: -tp 4}
    evidence:
      - source: https://github.com/vllm-project/vllm/issues/56380
        measured_on: [MI308X, MI350X]
        summary: A query at position 160,639 never selected a token beyond 52,479.
      - vllm 0.32.0 vllm/v1/attention/backends/mla/indexer.py

  - code: v4-rocm-retrieval
    title: DeepSeek-V4 loses retrieval on ROCm
    when: {engine: [vllm], vendor: [amd], family: [deepseek-v4], release: {until: "0.31.0"}}
    effect: wrong-output
    why: >-
      On AMD GPUs, this vLLM release lacks a fix that DeepSeek-V4 needs to find facts in a long prompt. Builds without
      it failed above 4,000 to 5,000 tokens, while short prompts looked right. They read the indexer's 4:1 compressed
      cache in the wrong layout.
    fix: No flag avoids it.
    examples:
      target: {model: deepseek-v4-flash, gpu: mi325x, engine: vllm, engine_version: "0.30.0"}
      fires:
        - -tp 4
      passes:
        - {engine_version: "0.31.0", launch: -tp 4}
    evidence:
      - {source: "https://github.com/vllm-project/vllm/issues/52109", measured_on: [MI325X], summary: That the fix is for this report is inferred.}
      - https://github.com/vllm-project/vllm/pull/50455

  - code: glm-flash-hopper-fp8-kv
    title: GLM-5.3-Flash with an FP8 KV cache on Hopper
    when: {family: [glm-5.3-flash], arch: [sm90], runs.kv_cache_dtype: [fp8]}
    any:
      - {engine: [vllm], release: {until: "0.32.0"}, runs.sparse_mla_kernel: [flashinfer]}
      - {engine: [sglang], release: {until: "0.5.22"}}
    effect: fails
    setting: kv_cache_dtype
    why: >-
      This release cannot serve GLM-5.3-Flash with an FP8 KV cache on Hopper GPUs such as the H100 and H200. It has no
      attention kernel for that, so the server fails.
    repair: {kv_cache_dtype: null}
    unseen: It is raised when the attention kernel is planned.
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.31.0"}
      fires:
        - -tp 8 --kv-cache-dtype fp8
        - {engine: sglang, engine_version: "0.5.21", launch: --tp 8 --kv-cache-dtype fp8_e4m3}
      passes:
        - -tp 8
        - {engine_version: "0.32.0", launch: -tp 8 --kv-cache-dtype fp8}
        - {engine: sglang, engine_version: "0.5.22", launch: --tp 8 --kv-cache-dtype fp8_e4m3}
    evidence:
      - {source: "https://github.com/vllm-project/vllm/issues/55221", measured_on: [H200 NVL]}
      - {source: "https://github.com/sgl-project/sglang/issues/36830", measured_on: [H20]}

  - code: glm-flash-hopper-fp8-kernel
    title: GLM-5.3-Flash's FP8 KV cache needs TileLang on Hopper
    when:
      engine: [sglang]
      release: {since: "0.5.22"}
      family: [glm-5.3-flash]
      arch: [sm90]
      runs.kv_cache_dtype: [fp8]
      runs.sparse_mla_kernel: [flashmla]
    effect: note
    setting: kv_cache_dtype
    why: >-
      With an FP8 KV cache, SGLang's default attention kernel was reported not to work for GLM-5.3-Flash on Hopper GPUs.
      It does not handle this model's pooled index, and the start-up checks do not catch that.
    fix: Set {name.prefill_kernel} tilelang {name.decode_kernel} tilelang, or keep the KV cache in bf16.
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: sglang, engine_version: "0.5.22"}
      fires:
        - --tp 8 --kv-cache-dtype fp8_e4m3
      passes:
        - --tp 8 --kv-cache-dtype fp8_e4m3 --dsa-prefill-backend tilelang --dsa-decode-backend tilelang
        - {engine_version: "0.5.21", launch: --tp 8 --kv-cache-dtype fp8_e4m3}
    evidence: [{source: "https://github.com/sgl-project/sglang/issues/36830", measured_on: [H20]}]

  - code: glm-flash-rocm-fp8-kv
    title: GLM-5.3-Flash with an FP8 KV cache on ROCm's default kernel
    when: {engine: [vllm], vendor: [amd], family: [glm-5.3-flash], runs.kv_cache_dtype: [fp8], runs.sparse_mla_kernel: [aiter]}
    effect: note
    setting: kv_cache_dtype
    why: >-
      With an FP8 KV cache, GLM-5.3-Flash crashed at its first decode step on an older ROCm build. That cache type
      selects an attention kernel that was built for DeepSeek's cache shape.
    fix: >-
      Remove {name.kv_cache_dtype} to keep the cache in bf16. On gfx950 with vLLM 0.32.0 or later, you can instead use
      AITER's Gluon kernel: set VLLM_ROCM_USE_AITER=1 and VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1.
    examples:
      target: {model: glm-5.3-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --kv-cache-dtype fp8
      passes:
        - -tp 4
    evidence: [{source: "https://github.com/vllm-project/vllm/issues/53943", measured_on: [MI350X]}]

  - code: glm-flash-sequences
    title: GLM-5.3-Flash may have fewer state blocks than sequences
    when: {engine: [vllm], family: [glm-5.3-flash], vendor: [amd]}
    any: [{max_sequences: [null]}, {max_sequences: {min: 513}}]
    effect: note
    setting: max_sequences
    why: >-
      vLLM may refuse to start GLM-5.3-Flash with more than 512 requests allowed at once. Each request needs a block of
      memory for the model's recurrent state. The default of 1024 requests was refused on a node that had room for 512.
    fix: Set {name.max_sequences} 512.
    examples:
      target: {model: glm-5.3-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4
        - -tp 4 --max-num-seqs 513
      passes:
        - -tp 4 --max-num-seqs 512
    evidence: [{source: "https://github.com/vllm-project/recipes/pull/853", measured_on: [MI350X]}]

  - code: glm-gfx942-long-context
    title: GLM-5.2 lost long-context retrieval on gfx942
    when: {engine: [vllm], arch: [gfx942], model: [glm-5.2, glm-5.3], runs.kv_cache_dtype: [fp8]}
    effect: note
    why: >-
      GLM-5.2 was reported to miss facts in long prompts on gfx942 with an FP8 KV cache. A vLLM nightly of June 2026
      retrieved 0 of 10 at 35,000 tokens. The report is closed, but we do not know which release has the fix.
    fix: Before you serve, test that the model can find a fact in a long prompt.
    examples:
      target: {model: glm-5.2, gpu: mi325x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --kv-cache-dtype fp8
        - {model: glm-5.3, launch: -tp 8 --kv-cache-dtype fp8}
      passes:
        - -tp 8
    evidence: [{source: "https://github.com/vllm-project/vllm/issues/47042", measured_on: [MI325X]}]

  - code: v41-gfx942-piecewise-capture
    title: Piecewise graph capture segfaulted on gfx942
    when: {engine: [vllm], arch: [gfx942], family: [deepseek-v4.1], eager: [false], graph_mode: [null, PIECEWISE, FULL_AND_PIECEWISE]}
    any: [{given.breakable_graphs: [false]}, {breakable_graphs: [true]}]
    effect: note
    setting: breakable_graphs
    why: >-
      On gfx942, a vLLM nightly crashed with a segmentation fault while it captured piecewise graphs for DeepSeek-V4.1.
      This release has the same code, and it is not known whether it still crashes.
    fix: Set {name.breakable_graphs}=0 and {name.graph_mode} FULL_DECODE_ONLY, as the published launches for gfx942 do.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi325x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4
        - -tp 4 --compilation-config.cudagraph_mode PIECEWISE
        - VLLM_USE_BREAKABLE_CUDAGRAPH=1 -tp 4 --compilation-config.cudagraph_mode FULL_AND_PIECEWISE
      passes:
        - VLLM_USE_BREAKABLE_CUDAGRAPH=0 -tp 4 --compilation-config.cudagraph_mode FULL_DECODE_ONLY
    evidence: [{source: "https://github.com/vllm-project/vllm/pull/57288", measured_on: [MI325X]}]

  - code: v41-draft-rows-exceed-budget
    title: A full decode batch is larger than the token budget
    when: {engine: [vllm], family: [deepseek-v4.1], draft_tokens: {min: 1}}
    any: [{verify_share: {min: 1.001}}, {product: [H20], max_sequences: {min: 257}}]
    effect: note
    setting: max_sequences
    why: >-
      DeepSeek-V4.1 was reported to crash with speculative decoding when this many requests may run at once. On H20 it
      happened above 256 requests. On MI355X it happened when the requests and their draft tokens together exceeded
      {name.batched_tokens}. The cause is not known.
    fix: >-
      Lower {name.max_sequences}, to 256 or less on H20. Multiplied by one more than the draft length, it should not
      exceed {name.batched_tokens}.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --spec-method dspark --spec-tokens 5 --max-num-seqs 1024 --max-num-batched-tokens 4096
        - {gpu: h20, launch: -tp 8 --spec-method dspark --spec-tokens 1 --max-num-seqs 257}
      passes:
        - -tp 4 --spec-method dspark --spec-tokens 3 --max-num-seqs 1024 --max-num-batched-tokens 4096
        - {gpu: h20, launch: -tp 8 --spec-method dspark --spec-tokens 5 --max-num-seqs 256}
        - {gpu: h20, launch: -tp 8 --max-num-seqs 512}
    evidence: [{source: "https://github.com/vllm-project/vllm/issues/56389", measured_on: [H20]}]

  - code: swa-replay-workaround
    title: A workaround for a fault that no release has
    when: {engine: [vllm], vendor: [amd], family: [deepseek-v4.1], given.swa_replay: [true], swa_replay: [false]}
    effect: note
    setting: swa_replay
    why: No vLLM release needs --no-swa-bounded-replay. It worked around a crash in the nightly builds of September 2026.
    fix: Remove --no-swa-bounded-replay, unless you run one of those nightlies.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --no-swa-bounded-replay
      passes:
        - -tp 4
    evidence: [https://github.com/vllm-project/vllm/pull/57906]

  - code: q-lora-slice-crash
    title: SGLang slices a quantized q_lora
    when: {engine: [sglang], vendor: [amd], family: [deepseek-v4.1]}
    needs: {source.slices_q_lora: [false]}
    effect: fails
    why: >-
      A bug in SGLang builds between 0.5.22 and 0.5.23 stops DeepSeek-V4.1 from starting on AMD GPUs. They raise a
      TypeError during graph capture, because forward_low_ratio_sources slices a quantized q_lora.
    fix: Install the 0.5.22 release itself, or 0.5.23 or later.
    unseen: It is raised at graph capture.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "0.5.22"}
      fires:
        - {installed: {source.slices_q_lora: true}, launch: --tp 4}
      passes:
        - --tp 4
    evidence: ["sglang 0.5.23 sglang/srt/layers/attention/deepseek_v4_backend.py:3452"]

  - code: prefill-logits-unbounded
    title: The indexer's prefill scores are outside the memory budget
    when: {engine: [sglang], release: {until: "0.5.21"}, vendor: [nvidia], family: [deepseek-v4, glm-5.3-flash]}
    any: [{batched_tokens: [null]}, {prefill_logits_gib: {min: 8}}]
    effect: note
    setting: batched_tokens
    why: >-
      One very long prompt was reported to crash every worker on this SGLang release. The indexer scores each prefill
      chunk against the whole context, and the memory for those scores is outside SGLang's budget.
    fix: Upgrade to SGLang 0.5.21 or later, or lower {name.batched_tokens} or {name.context}.
    examples:
      target: {model: deepseek-v4-flash, gpu: h100, engine: sglang, engine_version: "0.5.20"}
      fires:
        - --tp 8
        - {model: glm-5.3-flash, launch: --tp 8 --chunked-prefill-size 2048}
      passes:
        - {engine_version: "0.5.21", launch: --tp 8}
        - --tp 8 --chunked-prefill-size 1024
    evidence:
      - {source: "https://github.com/sgl-project/sglang/issues/35201", measured_on: [H100 SXM]}
      - https://github.com/sgl-project/sglang/pull/38507

  - code: glm-flash-prefill-logits
    title: GLM-5.3-Flash's prefill scores are never split
    when: {engine: [sglang], release: {until: "0.5.21"}, vendor: [nvidia], family: [glm-5.3-flash], prefill_logits_gib: {min: 32}}
    effect: crashes
    setting: batched_tokens
    why: >-
      With prefill chunks this large, long prompts crashed every worker on this SGLang release. The indexer's scores for
      one chunk take up to {prefill_logits_gib} GiB, and the code that should split them is never called.
    fix: Upgrade to SGLang 0.5.21, the first release with the fix. Or lower {name.batched_tokens} or {name.context}.
    repair: {batched_tokens: 4096}
    fix_kind: tuning
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: sglang, engine_version: "0.5.20"}
      fires:
        - --tp 8 --chunked-prefill-size 8192
      passes:
        - --tp 8 --chunked-prefill-size 4096
        - {engine_version: "0.5.21", launch: --tp 8 --chunked-prefill-size 8192}
    evidence: [https://github.com/sgl-project/sglang/pull/38507]

  - code: prefill-logits-out-of-memory
    title: One long prompt's indexer scores exceed the memory left free
    when:
      engine: [sglang]
      release: {until: "0.5.21"}
      vendor: [nvidia]
      family: [deepseek-v4]
      memory_mib: {max: 82000}
      memory_fraction: {min: 0.9}
      prefill_logits_gib: {min: 15}
    effect: crashes
    setting: batched_tokens
    why: >-
      A prompt near the full context will run the GPUs out of memory and crash every worker. The indexer's scores for it
      need up to {prefill_logits_gib} GiB outside SGLang's memory budget, and at most 8 GiB is left there.
    fix: Upgrade to SGLang 0.5.21 or later, or lower {name.batched_tokens}, {name.context} or {name.memory_fraction}.
    examples:
      target: {model: deepseek-v4-flash, gpu: h100, engine: sglang, engine_version: "0.5.20"}
      fires:
        - --tp 8 --mem-fraction-static 0.9 --chunked-prefill-size 4096
      passes:
        - --tp 8 --mem-fraction-static 0.9 --chunked-prefill-size 2048
        - --tp 8 --mem-fraction-static 0.85 --chunked-prefill-size 4096
        - {gpu: h200, launch: --tp 8 --mem-fraction-static 0.9 --chunked-prefill-size 4096}
        - {engine_version: "0.5.21", launch: --tp 8 --mem-fraction-static 0.9 --chunked-prefill-size 4096}
    evidence: [{source: "https://github.com/sgl-project/sglang/issues/35201", measured_on: [H100 SXM], summary: A prompt of about 800K tokens did so every time.}]

  - code: glm-flash-tail-cache-stride
    title: This release corrupts GLM-5.3-Flash's indexer cache on NVIDIA GPUs
    when: {engine: [vllm], release: {until: "0.31.0"}, family: [glm-5.3-flash], vendor: [nvidia]}
    effect: wrong-output
    why: >-
      The server will give wrong answers, and log nothing. In this release, each prefill writes the indexer's tail cache
      to the wrong place and overwrites other keys.
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.30.0"}
      fires: [-tp 4]
      passes: [{engine_version: "0.31.0", launch: -tp 4}, {model: glm-5.3, launch: -tp 8}, {gpu: mi355x, launch: -tp 4}]
    evidence: [{source: "https://github.com/vllm-project/vllm/pull/57477"}, "vllm 0.30.0 vllm/models/glm5next/nvidia/ops/kpool_compress.py:404"]

  - code: glm-rocm-v1-runner
    title: GLM loses accuracy on vLLM's V1 model runner on ROCm
    when: {engine: [vllm], release: {until: "0.32.0"}, vendor: [amd], model: [glm-5, glm-5.1, glm-5.2, glm-5.3]}
    any:
      - {v2_runner: [false]}
      - {v2_runner: [null], draft_method: {not: [dspark]}, adaptive_verification: [false], prefill_context_parallel: [1]}
    effect: wrong-output
    setting: v2_runner
    why: >-
      On ROCm, this release runs GLM on the V1 model runner by default. On that runner, GLM-5.3 was reported to score
      14.9% on GSM8K, against 91.6% on V2. The fault beneath was not found.
    fix: Set {name.v2_runner}=1, or use vLLM 0.32.0 or later.
    repair: {v2_runner: true}
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: vllm, engine_version: "0.31.0"}
      fires: [-tp 8, VLLM_USE_V2_MODEL_RUNNER=0 -tp 8, {model: glm-5}, {model: glm-5.1}, {model: glm-5.2, gpu: mi325x}]
      passes:
        - VLLM_USE_V2_MODEL_RUNNER=1 -tp 8
        - -tp 8 --spec-method dspark --spec-model org/draft --spec-tokens 5
        - {engine_version: "0.32.0"}
        - {gpu: h200}
        - {model: deepseek-v3.2}
    evidence: [{source: "https://github.com/vllm-project/vllm/issues/54924"}, "vllm 0.31.0 vllm/config/vllm.py:727"]

  - code: tilelang-doubles-fp8
    title: SGLang's TileLang kernel misreads the FP8 KV cache on gfx942
    when: {engine: [sglang], arch: [gfx942], attention: [compressed], runs.sparse_mla_kernel: [tilelang], hip_kernel: [auto, tilelang]}
    effect: wrong-output
    setting: hip_kernel
    why: >-
      The server will give wrong answers, and log nothing. On gfx942 the KV cache is written in AMD's FNUZ variant of
      FP8. The TileLang kernel, which is the default there, reads it as ordinary FP8, at twice the value.
    repair: {hip_kernel: triton}
    examples:
      target: {model: deepseek-v4-flash, gpu: mi300x, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 4, {engine_version: "0.5.20"}, {model: deepseek-v4.1-flash, launch: SGLANG_HACK_FLASHMLA_BACKEND=tilelang --tp 4}]
      passes:
        - SGLANG_HACK_FLASHMLA_BACKEND=triton --tp 4
        - SGLANG_HACK_FLASHMLA_BACKEND=unified_kv_triton --tp 4
        - {gpu: mi355x, launch: SGLANG_HACK_FLASHMLA_BACKEND=tilelang --tp 4}
        - {model: glm-5.3, launch: --tp 8 --dsa-decode-backend tilelang}
    evidence:
      - "sglang 1.0.1 sglang/kernels/ops/attention/dsv4/tilelang_fp8_attention.py:274"
      - "sglang 0.5.20 sglang/kernels/ops/attention/dsa/tilelang_kernel.py:1785"
      - "sglang 1.0.1 sglang/kernels/ops/kvcache/triton_store_cache.py:13"
