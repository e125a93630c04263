# SGLang's sparse-attention kernels and its bounded replay of the sliding window, together with other features.
rules:
  - code: bounded-replay-other-model
    title: Bounded replay on a model whose layers share no cache
    when: {engine: [sglang]}
    any: [{family: [deepseek-v4], swa_replay: [true]}, {family: {not: [deepseek-v4.1]}, encoder_replay: [true], release: {since: "0.5.23"}}]
    effect: fails
    setting: swa_replay
    why: Bounded replay is for DeepSeek-V4.1, whose layers share caches. SGLang will not start this model with it.
    repair: {swa_replay: null, encoder_replay: null}
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: sglang, engine_version: "0.5.23"}
      fires: [--enable-decoder-swa-bounded-replay, --enable-encoder-swa-bounded-replay]
      passes:
        - {model: deepseek-v4.1-flash, launch: --enable-decoder-swa-bounded-replay --enable-encoder-swa-bounded-replay}
    evidence: ["sglang 1.0.1 sglang/srt/models/deepseek_v4.py:4142", "sglang 1.0.1 sglang/srt/arg_groups/model_hook.py:1038"]

  - code: encoder-replay-conflict
    title: The encoder's bounded replay refuses this launch
    when: {engine: [sglang], family: [deepseek-v4.1], encoder_replay: [true]}
    any:
      - {arch: [gfx942]}
      - {prefill_context_parallel: {min: 2}}
      - {prefill_cp: [true]}
      - {disaggregation: [decode]}
      - {mixed_chunk: [true]}
      - {lora: [true]}
      - {vendor: [amd], runs.attention_groups: {min: 2}}
      - {vendor: [amd], disaggregation: [prefill]}
      - {release: {until: "0.5.23"}, runs.attention_groups: {min: 2}}
      - {release: {until: "0.5.23"}, disaggregation: [prefill]}
    effect: fails
    setting: encoder_replay
    why: >-
      SGLang will not start with {name.encoder_replay} on gfx942, on a decode server, or with context parallelism, mixed
      chunks or LoRA. On gfx950, and before 0.5.23, it also refuses data-parallel attention and prefill servers.
    repair: {encoder_replay: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {gpu: h200, engine_version: "0.5.22", launch: --enable-encoder-swa-bounded-replay --tp 4 --attn-dp-size 2}
        - {gpu: h200, engine_version: "0.5.22", launch: --enable-encoder-swa-bounded-replay --disaggregation-mode prefill}
        - {gpu: mi325x, launch: --enable-encoder-swa-bounded-replay}
        - --enable-encoder-swa-bounded-replay --tp 4 --attn-cp-size 2
        - --enable-encoder-swa-bounded-replay --enable-prefill-cp
        - --enable-encoder-swa-bounded-replay --disaggregation-mode decode
        - --enable-encoder-swa-bounded-replay --enable-mixed-chunk
        - --enable-encoder-swa-bounded-replay --enable-lora
        - --enable-encoder-swa-bounded-replay --tp 4 --attn-dp-size 2
        - --enable-encoder-swa-bounded-replay --disaggregation-mode prefill
      passes:
        - --enable-encoder-swa-bounded-replay
        - {gpu: h200, engine_version: "0.5.23", launch: --enable-encoder-swa-bounded-replay --disaggregation-mode prefill}
        - {gpu: h200, engine_version: "0.5.22", launch: --enable-encoder-swa-bounded-replay}
        - {gpu: h200, engine_version: "0.5.23", launch: --enable-encoder-swa-bounded-replay --tp 4 --attn-dp-size 2}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:389"]

  - code: dsv4-trtllm-conflict
    title: DeepSeek-V4's TRT-LLM kernel refuses a feature that is on
    when: {engine: [sglang], attention: [compressed], dsv4_kernel: [trtllm], arch: [sm100, sm103]}
    any:
      - {kv_cache_dtype: [bfloat16]}
      - {hisparse: [true]}
      - {runs.context_parallel: [true]}
      - {prefill_cp: [true]}
      - {disaggregation: [prefill, decode]}
      - {batched_tokens: {max: 0}}
    effect: fails
    setting: dsv4_kernel
    why: >-
      SGLang will not start with the trtllm kernel here. It needs an FP8 KV cache and chunked prefill, and refuses
      HiSparse, context parallelism, and prefill or decode servers.
    repair: {dsv4_kernel: null}
    examples:
      target: {model: deepseek-v4-flash, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --dsv4-attn-backend trtllm --kv-cache-dtype bfloat16
        - --dsv4-attn-backend trtllm --enable-hisparse
        - --dsv4-attn-backend trtllm --tp 4 --dcp-size 2
        - --dsv4-attn-backend trtllm --enable-prefill-cp
        - --dsv4-attn-backend trtllm --disaggregation-mode prefill
        - --dsv4-attn-backend trtllm --disaggregation-mode decode
        - {gpu: b300, launch: --dsv4-attn-backend trtllm --chunked-prefill-size 0}
      passes: [--dsv4-attn-backend trtllm --chunked-prefill-size 1]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:178-199"]

  - code: dsa-kernel-cache-type
    title: The sparse-attention kernel named cannot serve this KV cache or phase
    when: {engine: [sglang], attention: [mla], vendor: [nvidia]}
    any:
      - {decode_kernel: [flashmla_sparse_q8]}
      - {prefill_kernel: [flashmla_sparse_q8], arch: [sm100, sm103]}
      - {prefill_kernel: [flashmla_sparse_q8], runs.kv_cache_dtype: [bf16], release: {until: "0.5.22"}}
      - {runs.kv_cache_dtype: [fp8], prefill_kernel: [tilelang], decode_kernel: {not: [tilelang]}}
      - {runs.kv_cache_dtype: [fp8], decode_kernel: [tilelang], prefill_kernel: {not: [tilelang, flashmla_sparse_q8]}}
      - {runs.kv_cache_dtype: [fp8], decode_kernel: [tilelang], release: {until: "0.5.22"}}
    effect: fails
    setting: decode_kernel
    why: >-
      SGLang {release} will not start with these sparse-attention kernels. flashmla_sparse_q8 is only for prefill on
      Hopper. With an FP8 KV cache, tilelang must serve both phases, and needs 0.5.22 or later.
    repair: {prefill_kernel: null, decode_kernel: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "0.5.22"}
      fires:
        - --dsa-decode-backend flashmla_sparse_q8
        - {gpu: b200, launch: --dsa-prefill-backend flashmla_sparse_q8}
        - {gpu: b300, launch: --dsa-prefill-backend flashmla_sparse_q8}
        - {engine_version: "0.5.21", launch: --dsa-prefill-backend flashmla_sparse_q8}
        - --kv-cache-dtype fp8_e4m3 --dsa-prefill-backend tilelang
        - --kv-cache-dtype fp8_e4m3 --dsa-decode-backend tilelang
        - {engine_version: "0.5.21", launch: --kv-cache-dtype fp8_e4m3 --dsa-prefill-backend tilelang --dsa-decode-backend tilelang}
      passes:
        - --dsa-prefill-backend flashmla_sparse_q8
        - --kv-cache-dtype fp8_e4m3 --dsa-prefill-backend tilelang --dsa-decode-backend tilelang
        - {model: glm-5.3-flash, engine_version: "1.0.1", launch: --kv-cache-dtype fp8_e4m3 --dsa-prefill-backend flashmla_sparse_q8 --dsa-decode-backend tilelang}
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/overrides.py:703"
      - "sglang 0.5.21 sglang/srt/arg_groups/overrides.py:544"
      - "sglang 1.0.1 sglang/srt/layers/attention/dsa_backend.py:724,737"
