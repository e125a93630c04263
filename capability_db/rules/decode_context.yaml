# Decode context parallelism (DCP), which spreads each request's KV cache over several GPUs.
rules:
  - code: dcp-exchange-unsupported
    title: FlashMLA's sparse kernel needs the ag_rs exchange for context parallelism
    when: {engine: [vllm], release: {until: "0.33.0"}, attention: [mla], runs.sparse_mla_kernel: [flashmla], decode_context_parallel: {min: 2}}
    any: [{dcp_exchange: [a2a]}, {dcp_exchange: [null], model: [glm-5, glm-5.1, glm-5.2, glm-5.3]}]
    effect: fails
    setting: decode_context_parallel
    why: >-
      vLLM will not start. In this release, FlashMLA's sparse kernel works with decode context parallelism only through
      the ag_rs exchange. This launch uses a2a, which is GLM's default.
    fix: Set {name.dcp_exchange} ag_rs, or use vLLM 0.33.0 or later.
    repair: {dcp_exchange: ag_rs}
    examples:
      target: {model: glm-5.2, gpu: h200, engine: vllm, engine_version: "0.32.0"}
      fires:
        - &dcp -tp 8 -dcp 2 --kv-cache-dtype fp8_ds_mla
        - {model: glm-5, launch: *dcp}
        - {model: glm-5.1, launch: *dcp}
        - {model: glm-5.3, launch: *dcp}
        - {model: deepseek-v3.2, launch: -tp 8 -dcp 2 --kv-cache-dtype fp8_ds_mla --dcp-comm-backend a2a}
      passes:
        - -tp 8 -dcp 2 --kv-cache-dtype fp8_ds_mla --dcp-comm-backend ag_rs
        - -tp 8 --kv-cache-dtype fp8_ds_mla
        - {engine_version: "0.33.0", launch: *dcp}
        - {model: deepseek-v3.2, launch: *dcp}
        - {gpu: b200, launch: -tp 8 -dcp 2 --kv-cache-dtype fp8}
    evidence: ["vllm 0.32.0 vllm/v1/attention/backends/mla/flashmla_sparse.py:449", "vllm 0.32.0 vllm/model_executor/models/config.py:69"]

  - code: sparse-dcp-not-implemented
    title: This SGLang release's sparse attention knows nothing of context parallelism
    when: {engine: [sglang], release: {until: "0.5.22"}, attention: [mla], decode_context_parallel: {min: 2}}
    effect: wrong-output
    setting: decode_context_parallel
    why: >-
      The server will give wrong answers or crash once enough tokens have passed through it. This release accepts
      {name.decode_context_parallel}, but its sparse attention and its indexer do not know that the KV cache is split.
    repair: {decode_context_parallel: null}
    examples:
      target: {model: glm-5.3-flash, gpu: h100, engine: sglang, engine_version: "0.5.21"}
      fires: [--tp 8 --dcp-size 2, {model: glm-5.2, gpu: b200, engine_version: "0.5.20", launch: --tp 8 --dcp-size 8}]
      passes: [--tp 8, {model: glm-5.2, gpu: b200, engine_version: "0.5.22", launch: --tp 8 --dcp-size 8}]
    evidence:
      - {source: "https://github.com/sgl-project/sglang/issues/36886"}
      - "sglang 0.5.21 sglang/srt/mem_cache/kv_cache_configurator.py:2118"
      - sglang 0.5.21 sglang/srt/layers/attention/dsa_backend.py

  - code: compressed-dcp-not-implemented
    title: SGLang has no decode context parallelism for DeepSeek-V4 or V4.1
    when: {engine: [sglang], attention: [compressed], decode_context_parallel: {min: 2}}
    effect: note
    setting: decode_context_parallel
    why: >-
      SGLang's attention and KV cache for this model have no code for {name.decode_context_parallel}. Do not expect a larger
      cache from it. What else it does to this model is not known.
    fix: Remove {name.decode_context_parallel}.
    examples:
      target: {model: deepseek-v4-flash, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8 --dcp-size 2]
      passes: [--tp 8, {model: glm-5.3, launch: --tp 8 --dcp-size 2}]
    evidence: [https://github.com/sgl-project/sglang/pull/30416, sglang 1.0.1 sglang/srt/layers/attention/deepseek_v4_backend.py]

  - code: sparse-dcp-needs-other-gpu
    title: SGLang has no sparse kernel for context parallelism on this GPU
    when: {engine: [sglang], release: {since: "0.5.22"}, attention: [mla], decode_context_parallel: {min: 2}, decode_kernel: [null, trtllm]}
    any: [{arch: [sm90]}, {vendor: [amd], release: {until: "1.0.1"}}]
    effect: fails
    setting: decode_context_parallel
    why: >-
      With decode context parallelism, SGLang runs this model on the TRT-LLM sparse kernel, which needs a Blackwell GPU.
      The server will fail on {arch}. AMD GPUs have a kernel of their own from SGLang 1.0.1.
    repair: {decode_context_parallel: null}
    unseen: It is raised by the first forward pass.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "0.5.22"}
      fires:
        - &dcp8 --tp 8 --dcp-size 2
        - --tp 8 --dcp-size 2 --dsa-decode-backend trtllm
        - {gpu: mi355x, engine_version: "0.5.23", launch: *dcp8}
      passes:
        - --tp 8
        - {gpu: b200, launch: *dcp8}
        - {gpu: mi355x, engine_version: "1.0.1", launch: *dcp8}
        - {engine_version: "0.5.21", launch: *dcp8}
    evidence: ["sglang 0.5.23 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:27", "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:35"]

  - code: pooled-indexer-with-dcp
    title: SGLang cannot spread GLM-5.3-Flash's pooled indexer keys over several GPUs
    when: {engine: [sglang], release: {since: "0.5.22"}, family: [glm-5.3-flash], decode_context_parallel: {min: 2}}
    effect: fails
    setting: decode_context_parallel
    why: >-
      SGLang will not start with decode context parallelism. Each of this model's indexer keys pools four tokens, which
      would lie on different GPUs.
    repair: {decode_context_parallel: null}
    examples:
      target: {model: glm-5.3-flash, gpu: b200, engine: sglang, engine_version: "0.5.22"}
      fires: [*dcp8]
      passes: [--tp 8, {model: glm-5.3, launch: *dcp8}, {engine_version: "0.5.21", launch: *dcp8}]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:224"]

  - code: sparse-dcp-feature-conflict
    title: SGLang refuses this feature together with context parallelism
    when: {engine: [sglang], release: {since: "0.5.22"}, attention: [mla], decode_context_parallel: {min: 2}}
    any:
      - {hisparse: [true]}
      - {kv_offload: [true], vendor: [nvidia]}
      - {kv_offload: [true], release: {until: "1.0.1"}}
      - {disaggregation: [prefill, decode]}
      - {draft_branches: {min: 2}}
    effect: fails
    setting: decode_context_parallel
    why: >-
      SGLang will not start. For this model, decode context parallelism cannot be combined with HiCache, HiSparse,
      separate prefill and decode servers, or a draft tree. Only HiCache on AMD GPUs is allowed, from 1.0.1.
    fix: Remove {name.decode_context_parallel}, or the other feature.
    repair: {decode_context_parallel: null}
    examples:
      target: {model: glm-5.3, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - &hicache --tp 8 --dcp-size 2 --enable-hierarchical-cache
        - --tp 8 --dcp-size 2 --enable-hisparse
        - --tp 8 --dcp-size 2 --disaggregation-mode decode
        - --tp 8 --dcp-size 2 --disaggregation-mode prefill
        - --tp 8 --dcp-size 2 --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 2
        - {gpu: mi355x, engine_version: "0.5.22", launch: *hicache}
        - {gpu: mi355x, engine_version: "0.5.23", launch: *hicache}
      passes:
        - --tp 8 --dcp-size 2 --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 1
        - --tp 8 --enable-hierarchical-cache
        - {gpu: mi355x, launch: *hicache}
        - {engine_version: "0.5.21", launch: *hicache}
    evidence: [{source: "https://github.com/sgl-project/sglang/issues/38207"}, "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:19"]
