# The attention backends that SGLang accepts for a model, a GPU and a mode.
dialects:
  - engine: sglang
    settings:
      prefill_backend: {names: [--prefill-attention-backend]}
      decode_backend: {names: [--decode-attention-backend]}
      no_custom_all_reduce: {names: [--disable-custom-all-reduce], default: false}
      minimax_custom_all_reduce: {names: [SGLANG_M3_ALLOW_CUSTOM_AR], default: false}

facts:
  - {name: runs.attention_backend, about: SGLang's general attention backend}
  - {name: runs.prefill_backend, about: the attention backend for prefill}
  - {name: runs.decode_backend, about: the attention backend for decode}

outcomes:
  - fact: runs.attention_backend
    when: &sglang {engine: [sglang]}
    cases:
      - {when: {attention: [compressed]}, value: dsv4}
      - {when: {attention_backend: {not: [null]}}, same_as: attention_backend}
      - {when: {attention: [mla], prefill_backend: [null], decode_backend: [null]}, value: dsa}
      - {when: &minimax {family: [minimax-m3], prefill_backend: [null], decode_backend: [null], vendor: [amd]}, value: triton}
      - {when: {<<: *minimax, vendor: [nvidia], arch: [sm90]}, value: fa3}
      - {when: {<<: *minimax, vendor: [nvidia], runs.kv_cache_dtype: [fp8]}, value: trtllm_mha}
      - {when: {<<: *minimax, vendor: [nvidia]}, value: fa4}
      - {when: {<<: &qwen {family: [qwen3.8-flash-next], arch: [sm100, sm103]}, draft_method: [null], runs.radix_cache: [false]}, value: trtllm_mha}
      - {when: {<<: *qwen, draft_method: [null], state_cache: [extra_buffer, extra_buffer_lazy]}, value: trtllm_mha}
      - {when: {<<: *qwen, draft_method: [EAGLE, NEXTN, EAGLE3], draft_branches: [1]}, value: trtllm_mha}
      - {when: {<<: *qwen, draft_method: [null, EAGLE, NEXTN, EAGLE3]}, value: triton}
      - {value: auto}
    evidence: &overrides [sglang 1.0.1 sglang/srt/arg_groups/model_overrides/]
  - fact: runs.prefill_backend
    when: *sglang
    cases: [{when: {prefill_backend: [null]}, same_as: runs.attention_backend}, {same_as: prefill_backend}]
    evidence: *overrides
  - fact: runs.decode_backend
    when: *sglang
    cases: [{when: {decode_backend: [null]}, same_as: runs.attention_backend}, {same_as: decode_backend}]
    evidence: *overrides

rules:
  - code: attention-backend-other-gpu
    title: The attention backend named is for another GPU
    when: *sglang
    any:
      - {runs.prefill_backend: [fa3], arch: [sm100, sm103]}
      - {runs.decode_backend: [fa3], arch: [sm100, sm103]}
      - {runs.prefill_backend: [trtllm_mha], vendor: [amd]}
      - {runs.decode_backend: [trtllm_mha], vendor: [amd]}
      - {runs.decode_backend: [trtllm_mla, cutedsl_mla, tokenspeed_mla], arch: {not: [sm100, sm103]}}
    effect: fails
    setting: attention_backend
    why: >-
      SGLang will not start on this GPU with {runs.prefill_backend} for prefill and {runs.decode_backend} for decode.
      fa3 needs Hopper, trtllm_mha an NVIDIA GPU, and the TensorRT-LLM and CuTe MLA backends need Blackwell.
    repair: &default {attention_backend: null, prefill_backend: null, decode_backend: null}
    examples:
      target: &m3 {model: minimax-m3, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --attention-backend fa3
        - --tp 8 --attention-backend fa4 --decode-attention-backend fa3
        - {gpu: mi355x, launch: --tp 8 --prefill-attention-backend trtllm_mha}
        - {gpu: mi355x, launch: --tp 8 --decode-attention-backend trtllm_mha}
        - {model: glm-5.3, gpu: h200, launch: --tp 8 --attention-backend trtllm_mla}
        - --tp 8 --attention-backend fa3 --decode-attention-backend trtllm_mha
        - {model: glm-5.3, gpu: mi355x, launch: --tp 8 --attention-backend trtllm_mla}
        - {model: glm-5.3, gpu: mi325x, launch: --tp 8 --attention-backend trtllm_mla}
        - {gpu: b300, launch: --tp 8 --attention-backend fa4 --decode-attention-backend fa3}
        - {model: nvidia/MiniMax-M3-NVFP4, gpu: b300, launch: --tp 8 --attention-backend fa3 --decode-attention-backend trtllm_mha}
      passes:
        - --tp 8 --attention-backend fa4
        - {model: deepseek-v4-flash, launch: --tp 8 --attention-backend fa3}
        - {gpu: mi355x, launch: --tp 8 --attention-backend fa3}
    evidence:
      - "sglang 1.0.1 sglang/srt/layers/attention/attention_registry.py:363"
      - "sglang 1.0.1 sglang/srt/arg_groups/attention_hook.py:211,233"
      - "sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1578,1612"

  - code: attention-backend-other-model
    title: The attention backend named is for another kind of attention
    when: *sglang
    any:
      - {attention: [mla], runs.prefill_backend: &not-for-mla [trtllm_mha, hpc_ops, dsv4]}
      - {attention: [mla], runs.decode_backend: *not-for-mla}
      - {attention: [gqa], runs.prefill_backend: &not-for-gqa [trtllm_mla, cutedsl_mla, tokenspeed_mla, dsa, nsa, dsv4]}
      - {attention: [gqa], runs.decode_backend: *not-for-gqa}
      - {family: [mistral-large-4], attention_backend: &dense {not: [null, dsa, nsa]}}
      - {family: [mistral-large-4], prefill_backend: *dense}
      - {family: [mistral-large-4], decode_backend: *dense}
    effect: fails
    setting: attention_backend
    why: >-
      SGLang will not start this model with {runs.prefill_backend} for prefill and {runs.decode_backend} for decode,
      because at least one of them cannot compute its attention. It chooses the right backend by itself.
    repair: *default
    examples:
      target: *m3
      fires:
        - {model: glm-5.3, launch: --tp 8 --attention-backend trtllm_mha}
        - {model: glm-5.3, launch: --tp 8 --attention-backend dsa --decode-attention-backend trtllm_mha}
        - --tp 8 --attention-backend dsa
        - --tp 8 --attention-backend fa4 --decode-attention-backend trtllm_mla
        - {model: mistral-large-4, launch: --tp 8 --attention-backend triton}
        - {model: mistral-large-4, launch: --tp 8 --prefill-attention-backend triton}
        - {model: mistral-large-4, launch: --tp 8 --decode-attention-backend triton}
        - {model: glm-5.3, launch: --tp 8 --attention-backend trtllm_mha --decode-attention-backend dsa}
        - {model: amd/MiniMax-M3.1-Flash-Quark-MXFP4, launch: --tp 8 --attention-backend dsa --decode-attention-backend trtllm_mha}
      passes:
        - {model: mistral-large-4, launch: --tp 8 --attention-backend dsa}
        - --tp 8 --attention-backend trtllm_mha
        - {model: minimax-m3.1-flash, gpu: h200, launch: --tp 8}
        - {model: amd/MiniMax-M3-MXFP4, launch: --tp 8 --prefill-attention-backend triton}
        - {model: mistral-large-4, launch: --tp 8}
        - {model: nvidia/GLM-5.2-NVFP4, launch: --tp 8 --prefill-attention-backend triton --decode-attention-backend trtllm_mla}
    evidence:
      - "sglang 1.0.1 sglang/srt/layers/attention/attention_registry.py:172,419"
      - "sglang 1.0.1 sglang/srt/layers/attention/dsa_backend.py:888"
      - "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:59"

  - code: deterministic-needs-other-backend
    title: The attention backend has no deterministic mode
    when: {<<: *sglang, deterministic: [true], attention: [mla, gqa]}
    any:
      - {runs.attention_backend: {not: [auto, dsa, fa3, fa4, flashinfer, triton]}}
      - {runs.attention_backend: [flashinfer], attention: [mla], family: {not: [hy4]}}
    effect: fails
    setting: attention_backend
    why: This launch uses the {runs.attention_backend} attention backend, which SGLang will not start with {name.deterministic}.
    fix: Set {name.attention_backend} triton, or remove {name.deterministic}.
    examples:
      target: *m3
      fires:
        - {model: qwen3.8-flash-next, launch: --tp 4 --enable-deterministic-inference --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 1}
        - --tp 8 --enable-deterministic-inference --kv-cache-dtype fp8_e4m3
        - {model: qwen3.8-flash-next, launch: --tp 4 --enable-deterministic-inference --disable-radix-cache}
        - {model: glm-5.3, launch: --tp 8 --enable-deterministic-inference --attention-backend flashinfer}
      passes:
        - --tp 8 --enable-deterministic-inference
        - {model: tencent/Hy4-preview, launch: --tp 8 --enable-deterministic-inference --attention-backend flashinfer}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1478", "sglang 1.0.1 sglang/srt/arg_groups/attention_hook.py:787"]

  - code: draft-tree-needs-other-backend
    title: The attention backend cannot verify a tree of drafts
    when: {<<: *sglang, draft_method: [EAGLE, NEXTN, EAGLE3, STANDALONE], draft_branches: {min: 2}}
    any:
      - {runs.attention_backend: [trtllm_mha]}
      - {runs.attention_backend: [fa4], runs.block_size: {min: 2}}
      - {runs.attention_backend: [dsa], runs.block_size: {min: 2}, draft_method: {not: [EAGLE]}}  # draft-tree-unsupported has EAGLE
    effect: fails
    setting: draft_branches
    why: SGLang's {runs.attention_backend} attention backend verifies only a single chain of drafts here, so the server will not start.
    repair: {draft_branches: 1}
    examples:
      target: *m3
      fires:
        - &tree --tp 8 --speculative-algorithm EAGLE3 --speculative-num-steps 3 --speculative-eagle-topk 2 --speculative-num-draft-tokens 6
        - --tp 8 --speculative-algorithm EAGLE3 --speculative-num-steps 3 --speculative-eagle-topk 2 --kv-cache-dtype fp8_e4m3
        - {model: glm-5.3, launch: --tp 8 --speculative-algorithm NEXTN --speculative-num-steps 3 --speculative-eagle-topk 2}
        - {model: glm-5.3, launch: --tp 8 --speculative-algorithm STANDALONE --speculative-num-steps 3 --speculative-eagle-topk 2}
        - --tp 8 --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 2 --kv-cache-dtype fp8_e4m3
      passes:
        - {model: MiniMaxAI/MiniMax-M3, gpu: h200, launch: *tree}
        - {model: glm-5.3, launch: --tp 8 --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 2}
        - --tp 8 --speculative-algorithm EAGLE3 --speculative-num-steps 3 --speculative-eagle-topk 1 --speculative-num-draft-tokens 6
        - {model: glm-5.3, gpu: mi355x, launch: --tp 8 --speculative-algorithm NEXTN --speculative-num-steps 3 --speculative-eagle-topk 2}
        - {model: zai-org/GLM-5.3-BF16, gpu: mi355x, launch: --tp 8 --speculative-algorithm NEXTN --speculative-num-steps 3 --speculative-eagle-topk 2 --attention-backend fa4}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:1618,1718"]

  - code: deterministic-needs-custom-all-reduce
    title: Deterministic inference on AMD GPUs needs the custom all-reduce
    when: {<<: *sglang, vendor: [amd], release: {since: "0.5.23"}, deterministic: [true], tp: {min: 3}}
    any:
      - {no_custom_all_reduce: [true]}
      - {model: [minimax-m3], minimax_custom_all_reduce: [false], fused_all_reduce: [false], weight_format: {not: [quark_mxfp4]}}
    effect: fails
    setting: deterministic
    why: >-
      On more than two GPUs, RCCL's sums depend on the batch, so SGLang will not start with {name.deterministic} and its
      custom all-reduce off. For MiniMax-M3 it turns that all-reduce off by itself.
    fix: Remove {name.deterministic}. Or remove {name.no_custom_all_reduce}, and for MiniMax-M3 set {name.minimax_custom_all_reduce}=1.
    examples:
      target: {<<: *m3, gpu: mi355x}
      fires:
        - --tp 4 --enable-deterministic-inference
        - {model: qwen3.8-flash-next, launch: --tp 4 --enable-deterministic-inference --disable-custom-all-reduce}
        - {model: qwen3.8-flash-next, engine_version: "0.5.23", launch: --tp 4 --enable-deterministic-inference --disable-custom-all-reduce}
      passes:
        - --tp 2 --enable-deterministic-inference
        - SGLANG_M3_ALLOW_CUSTOM_AR=1 --tp 4 --enable-deterministic-inference
        - {engine_version: "0.5.22", launch: --tp 4 --enable-deterministic-inference}
        - --tp 4 --enable-deterministic-inference --quantization quark_mxfp4
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1361", sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3.py]

  - code: sparse-kernel-conditions
    title: The sparse-attention kernel named needs another GPU, model or KV cache
    when: *sglang
    any:
      - {attention: [mla], prefill_kernel: [prims_ts], runs.kv_cache_dtype: [bf16]}
      - {attention: [mla], decode_kernel: [prims_ts], runs.kv_cache_dtype: [bf16]}
      - {attention: [mla], prefill_kernel: [triton_sparse_mla], vendor: [amd]}
      - {family: [glm-5.3-flash], prefill_kernel: [triton_sparse_mla]}
      - {attention: [compressed], dsv4_prefill_kernel: [flashmla_sparse_q8, cutedsl_h16], arch: [sm100, sm103]}
      # Mistral Large 4's layers read each other's FP8 cache, which TensorRT-LLM lays out in its own way.
      - &shared {family: [mistral-large-4], vendor: [nvidia], runs.kv_cache_dtype: [fp8], disaggregation: ["null"], hisparse: [false], prefill_kernel: [trtllm], decode_kernel: {not: [null, trtllm, prims_ts]}}
      - {<<: *shared, prefill_kernel: {not: [null, trtllm, prims_ts]}, decode_kernel: [trtllm]}
    effect: fails
    setting: prefill_kernel
    why: >-
      SGLang will not start with the kernels named. prims_ts needs an FP8 KV cache, triton_sparse_mla an NVIDIA GPU and
      an unpooled indexer, and the q8 and h16 prefills need Hopper. With Mistral Large 4 and an FP8 cache, trtllm must
      serve both phases or neither.
    repair: {prefill_kernel: null, decode_kernel: null, dsv4_prefill_kernel: null}
    examples:
      target: {<<: *m3, model: glm-5.3}
      fires:
        - --tp 8 --dsa-prefill-backend prims_ts --kv-cache-dtype bfloat16
        - --tp 8 --dsa-decode-backend prims_ts --kv-cache-dtype bfloat16
        - {gpu: mi355x, launch: SGLANG_USE_AITER=1 --tp 8 --dsa-prefill-backend triton_sparse_mla}
        - {model: glm-5.3-flash, launch: --tp 8 --dsa-prefill-backend triton_sparse_mla}
        - {model: deepseek-v4-flash, launch: --tp 8 --dsv4-prefill-backend flashmla_sparse_q8}
        - {model: mistral-large-4, launch: &mixed --tp 8 --dsa-prefill-backend flashmla_sparse --dsa-decode-backend trtllm}
        - {model: mistral-large-4, launch: --tp 8 --dsa-prefill-backend trtllm --dsa-decode-backend flashmla_kv}
        - {model: deepseek-v4-flash, gpu: b300, launch: --tp 8 --dsv4-prefill-backend flashmla_sparse_q8}
      passes:
        - *mixed
        - {model: deepseek-v4-flash, gpu: h200, launch: --tp 8 --dsv4-prefill-backend flashmla_sparse_q8}
        - {model: mistral-large-4, launch: --tp 8 --dsa-prefill-backend trtllm --dsa-decode-backend trtllm}
        - {model: mistral-large-4, launch: --tp 8 --dsa-decode-backend trtllm}
        - {model: mistral-large-4, launch: --tp 8 --dsa-prefill-backend prims_ts --dsa-decode-backend trtllm}
        - {model: mistral-large-4, launch: --tp 8 --dsa-prefill-backend trtllm}
        - {model: mistral-large-4, launch: --tp 8 --dsa-prefill-backend trtllm --dsa-decode-backend prims_ts}
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/overrides.py:661,671"
      - "sglang 1.0.1 sglang/srt/layers/attention/dsa_backend.py:574,591,724"
      - "sglang 1.0.1 sglang/srt/layers/attention/deepseek_v4_backend.py:1474,1480"
