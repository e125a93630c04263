# The ways to divide GPUs that SGLang refuses for one model, or together with another setting.
dialects:
  - engine: sglang
    settings:
      expert_replicas: {names: [--moe-dp-size], default: 1}
      fused_all_reduce: {names: [--enable-aiter-allreduce-fusion], default: false}
      decode_context_exchange: {names: [--dcp-comm-backend]}
      lm_head_all_to_all: {names: [--enable-tp-lm-head-all-to-all]}
      sequence_parallel_norms: {names: [--enable-layernorm-sp], default: false}
      cache_layer_split: {names: [--enable-dsa-cache-layer-split], default: false}
      no_attention_gather: {names: [--disable-attn-tp-gather], default: false}
      graph_batches: {names: [--cuda-graph-bs-decode], kind: presence, default: false}

facts:
  - {name: runs.graph_batch, about: the requests in the largest decode graph where the launch limits them, type: number}
  - {name: graph_batch_per_rank, about: those requests for each GPU of an attention group, type: number}

outcomes:
  - fact: runs.graph_batch
    when: {engine: [sglang], graph_batches: [false]}
    cases:
      - {when: {graph_batch: {min: 1}}, same_as: graph_batch}
      - {when: {release: {since: "1.0.1"}}, same_as: requests_per_group}
      - {when: {release: {since: "0.5.22"}, max_sequences: {max: 256}}, same_as: max_sequences}
    evidence: &graphs
      - "sglang 1.0.1 sglang/srt/arg_groups/memory_hook.py:159"
      - "sglang 1.0.1 sglang/srt/model_executor/runner/base_cuda_graph_runner.py:127"
  - fact: graph_batch_per_rank
    when: {engine: [sglang]}
    cases: [{computed: quotient, using: {of: [runs.graph_batch, head_ranks]}}]
    evidence: *graphs

rules:
  - code: no-decode-graph-fits
    title: No decode graph divides among the attention group's GPUs
    when:
      engine: [sglang]
      graph_batch_per_rank: {max: 0.9999999}
      head_ranks: {min: 2, multiple_of: 1}
      draft_method: [null]
      prefill_cp: [false]
      no_attention_gather: [false]
      no_decode_graphs: [false]
      decode_graphs: {not: [disabled]}
      disaggregation: {not: [prefill]}
    any:
      - {all_to_all: [deepep], deepep_mode: {not: [normal]}}
      - {all_to_all: {not: [null, none, deepep]}}
      - {all_to_all: [null, none], runs.attention_groups: {min: 2}}
      - {all_to_all: [null, none], dense_tp: [1], family: {not: [qwen3.8-flash-next]}}
    effect: fails
    setting: max_sequences
    why: >-
      In this layout, the requests of a decode graph must divide among {head_ranks} GPUs, and the launch allows no graph
      that large. SGLang will be left with none to capture, and stop with `capture_bs=[]`.
    fix: Set {name.graph_batch} to a multiple of {head_ranks}, or raise {name.max_sequences}.
    repair: {graph_batch: "{head_ranks}"}
    unseen: Before 1.0 it is asserted only when the decode graphs are set up.
    examples:
      target: &glm {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - &small --tp 8 --moe-a2a-backend deepep --max-running-requests 7
        - {engine_version: "0.5.22", launch: *small}
        - --tp 8 --attn-dp-size 2 --max-running-requests 6
        - --tp 8 --moe-dense-tp-size 1 --cuda-graph-max-bs-decode 4
        - --tp 8 --moe-a2a-backend megamoe --max-running-requests 4
        - --tp 8 --attn-dp-size 4 --max-running-requests 6 --moe-a2a-backend none
        - {engine_version: "0.5.22", launch: --tp 8 --moe-dense-tp-size 1 --cuda-graph-max-bs-decode 4}
      passes:
        - --tp 8 --moe-a2a-backend deepep --max-running-requests 8
        - --tp 8 --moe-a2a-backend deepep --max-running-requests 4 --deepep-mode normal
        - --tp 8 --max-running-requests 4
        - {engine_version: "0.5.21", launch: *small}
        - --tp 8 --moe-a2a-backend none --max-running-requests 4
        - {model: Qwen/Qwen3.8-Flash-Next, launch: --tp 8 --moe-dense-tp-size 1 --cuda-graph-max-bs-decode 4}
        - --tp 8 --moe-dense-tp-size 1 --cuda-graph-max-bs-decode 4 --disaggregation-mode prefill
    evidence: *graphs

  - code: pipeline-unsupported-model
    title: SGLang cannot cut this model into pipeline stages
    when: {engine: [sglang], pipeline_parallel: {min: 2}}
    any:
      - {family: [hy4]}
      - {family: [qwen3.8-flash-next], release: {until: "0.5.21"}}
      - {family: [mistral-large-4], runs.context_parallel: [true]}
      - {family: [mistral-large-4], prefill_cp: [true], attention_tp: {min: 2}}
    effect: fails
    setting: pipeline_parallel
    why: >-
      SGLang will not start this launch with pipeline parallelism. It has none for Hy4-preview, none for
      Qwen3.8-Flash-Next before 0.5.21, and for Mistral Large 4 none together with context parallelism.
    fix: Remove {name.pipeline_parallel}, and raise {name.tp} to use the same GPUs.
    examples:
      target: {<<: *glm, model: mistral-large-4, gpu: b200}
      fires:
        - {model: qwen3.8-flash-next, engine_version: "0.5.20", launch: --tp 4 --ep-size 4 --pp-size 2}
        - {model: hy4-preview, launch: --tp 8 --pp-size 2}
        - --tp 8 --pp-size 2 --dcp-size 2
        - --tp 8 --pp-size 2 --enable-prefill-cp --cp-strategy interleave
      passes:
        - --tp 8 --pp-size 2
        - {model: hy4-preview, launch: --tp 8}
        - {model: qwen3.8-flash-next, engine_version: "0.5.21", launch: --tp 4 --ep-size 4 --pp-size 2}
        - --pp-size 2 --enable-prefill-cp --cp-strategy interleave
    evidence: ["sglang 0.5.20 sglang/srt/model_executor/model_runner.py:483", "sglang 1.0.1 sglang/srt/models/hunyuan_v4.py:683", "sglang 1.0.1 sglang/srt/models/mistral_large_4.py:588,607"]

  - code: mistral-context-strategy
    title: Mistral Large 4 needs interleaved context parallelism
    when: {engine: [sglang], family: [mistral-large-4], cp_strategy: {not: [interleave]}}
    any: [{prefill_context_parallel: {min: 2}}, {prefill_cp: [true], attention_tp: {min: 2}}]
    effect: fails
    setting: cp_strategy
    why: SGLang shares this model's KV cache between layers only for interleaved tokens, and will not start otherwise.
    repair: {prefill_cp: true, cp_strategy: interleave}
    examples:
      target: {<<: *glm, model: mistral-large-4, gpu: b200}
      fires: [--tp 8 --attn-cp-size 2, --tp 8 --enable-prefill-cp --cp-strategy zigzag]
      passes:
        - --tp 8 --enable-prefill-cp --cp-strategy interleave
        - --enable-prefill-cp --cp-strategy zigzag
    evidence: ["sglang 1.0.1 sglang/srt/models/mistral_large_4.py:597"]

  - code: v41-vision-layout
    title: DeepSeek-V4.1's vision encoder refuses this layout
    when: {engine: [sglang], family: [deepseek-v4.1], release: {since: "0.5.21"}, text_only: [false], config_overrides: [false]}
    any:
      - {all_to_all: {not: [null, none, megamoe]}}
      - {all_to_all: [megamoe], vendor: [amd]}
      - {all_to_all: [megamoe], release: {until: "0.5.22"}}
      - {prefill_context_parallel: {min: 2}, release: {until: "1.0.1"}}
      - {prefill_cp: [true], tp: {min: 2}, release: {until: "1.0.1"}}
    effect: fails
    setting: all_to_all
    why: >-
      SGLang {release} will not start this model's vision encoder in this layout. The only all-to-all backend that it
      takes is MegaMoE on NVIDIA GPUs, from 0.5.22, and it takes prefill context parallelism from 1.0.
    fix: Remove that setting. To serve only text, add {name.text_only} instead, which needs 0.5.22 or later.
    examples:
      target: {<<: *glm, model: deepseek-v4.1-flash, gpu: b200}
      fires:
        - --tp 8 --moe-a2a-backend deepep
        - {gpu: mi355x, launch: SGLANG_USE_AITER=1 --tp 8 --moe-a2a-backend megamoe}
        - {engine_version: "0.5.21", launch: --tp 8 --moe-a2a-backend megamoe --chunked-prefill-size 8192}
        - {engine_version: "0.5.23", launch: --tp 4 --attn-cp-size 2}
        - {engine_version: "0.5.23", launch: --tp 4 --enable-prefill-cp --cp-strategy interleave}
        - {engine_version: "0.5.23", launch: --tp 2 --enable-prefill-cp --cp-strategy interleave}
      passes:
        - --tp 8 --moe-a2a-backend deepep --language-model-only
        - --tp 8 --moe-a2a-backend megamoe --chunked-prefill-size 8192
        - --tp 4 --enable-prefill-cp --cp-strategy interleave
        - {engine_version: "0.5.23", launch: --tp 1 --enable-prefill-cp --cp-strategy interleave}
        - {engine_version: "0.5.22", launch: --tp 8 --moe-a2a-backend megamoe --chunked-prefill-size 8192}
    evidence: ["sglang 1.0.1 sglang/srt/models/deepseek_v4.py:5068", "sglang 0.5.23 sglang/srt/models/deepseek_v4.py:4691"]

  - code: prefill-context-excludes
    title: Prefill context parallelism refuses another setting
    when: {engine: [sglang], prefill_cp: [true]}
    any:
      - {attention: [mla], disaggregation: [decode]}
      - {attention: [mla], cp_strategy: [interleave], data_parallel: {min: 2}, release: {until: "0.5.22"}}
      - {attention: [mla], cp_strategy: [interleave], dense_tp_share: {not: [null, 1]}, release: {since: "0.5.22"}}
      - {attention: [gqa], dense_tp_share: {not: [null, 1]}}
      - {family: [mistral-large-4], hisparse: [true]}
    effect: fails
    setting: prefill_cp
    why: >-
      SGLang {release} will not start this launch with {name.prefill_cp}. It refuses a decode server, a
      {name.dense_tp} other than 1 or all GPUs, data parallelism before 0.5.22, and HiSparse for Mistral Large 4.
    fix: Remove {name.prefill_cp} and {name.cp_strategy}, or the setting that they refuse.
    examples:
      target: *glm
      fires:
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode decode
        - {engine_version: "0.5.21", launch: --tp 8 --enable-prefill-cp --cp-strategy interleave --dp-size 2 --enable-dp-attention}
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --moe-dense-tp-size 2
        - {model: MiniMaxAI/MiniMax-M3, launch: --tp 8 --enable-prefill-cp --cp-strategy zigzag --moe-dense-tp-size 2}
        - {model: mistral-large-4, gpu: b200, launch: --tp 8 --enable-prefill-cp --cp-strategy interleave --enable-hisparse --disable-radix-cache}
        - {engine_version: "0.5.22", launch: --enable-prefill-cp --cp-strategy interleave --moe-dense-tp-size 2}
        - {model: MiniMaxAI/MiniMax-M3, launch: --enable-prefill-cp --cp-strategy zigzag --moe-dense-tp-size 2}
      passes:
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill
        - --tp 8 --enable-prefill-cp --cp-strategy zigzag --moe-dense-tp-size 2
        - {engine_version: "0.5.22", launch: --tp 8 --enable-prefill-cp --cp-strategy interleave --dp-size 2 --enable-dp-attention}
        - {engine_version: "0.5.21", launch: --tp 8 --enable-prefill-cp --cp-strategy interleave --moe-dense-tp-size 2}
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/model_hook.py:422"
      - "sglang 0.5.21 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:98"
      - "sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:492"
      - "sglang 1.0.1 sglang/srt/arg_groups/hisparse_hook.py:111"

  - code: context-parallel-with-fused-all-reduce
    title: AITER's fused all-reduce refuses context parallelism
    when: {engine: [sglang], prefill_context_parallel: {min: 2}, deterministic: [false]}
    any:
      - {fused_all_reduce: [true], family: {not: [minimax-m3]}}
      - {fused_all_reduce: [true], expert_ranks: [1]}
      - {vendor: [amd], family: [dsa], model: {not: [deepseek-v3.2]}, release: {since: "0.5.21"}, runs.attention_groups: [1], nodes: [1]}
    effect: fails
    setting: prefill_context_parallel
    why: >-
      SGLang will not start with both {name.prefill_context_parallel} and AITER's fused all-reduce. For GLM on one AMD
      node, it turns that fusion on by itself.
    repair: {prefill_context_parallel: null}
    examples:
      target: {<<: *glm, gpu: mi355x}
      fires:
        - {model: deepseek-v3.2, launch: SGLANG_USE_AITER=1 --tp 8 --attn-cp-size 2 --enable-aiter-allreduce-fusion}
        - {model: minimax-m3, launch: SGLANG_USE_AITER=1 --tp 8 --attn-cp-size 8 --enable-aiter-allreduce-fusion}
        - SGLANG_USE_AITER=1 --tp 8 --attn-cp-size 2
        - {engine_version: "0.5.21", launch: SGLANG_USE_AITER=1 --tp 8 --attn-cp-size 2}
      passes:
        - {model: deepseek-v3.2, launch: SGLANG_USE_AITER=1 --tp 8 --attn-cp-size 2}
        - {model: minimax-m3, launch: SGLANG_USE_AITER=1 --tp 8 --attn-cp-size 1 --enable-aiter-allreduce-fusion}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:147", sglang 1.0.1 sglang/srt/arg_groups/model_hook.py]

  - code: expert-replicas-need-context-parallel
    title: Data-parallel experts need context parallelism and no pipeline
    when: {engine: [sglang], expert_replicas: {min: 2}}
    any: [{prefill_context_parallel: [1], prefill_cp: [false]}, {pipeline_parallel: {min: 2}}]
    effect: fails
    setting: expert_replicas
    why: SGLang starts with {name.expert_replicas} only if {name.prefill_context_parallel} is the same, and never in a pipeline.
    repair: {expert_replicas: null}
    examples:
      target: *glm
      fires: [--tp 8 --moe-dp-size 2, --tp 8 --moe-dp-size 2 --attn-cp-size 2 --pp-size 2]
      passes:
        - --tp 8 --moe-dp-size 2 --attn-cp-size 2
        - --tp 8 --moe-dp-size 1
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:179,191"]

  - code: decode-context-exchange-unusable
    title: The exchange named for decode context parallelism cannot be used
    when: {engine: [sglang], decode_context_exchange: [a2a, fi_a2a]}
    any: [{decode_context_parallel: [1]}, {decode_context_exchange: [fi_a2a], vendor: [amd]}]
    effect: fails
    setting: decode_context_exchange
    why: SGLang takes {name.decode_context_exchange} {decode_context_exchange} only with {name.decode_context_parallel} above 1, and fi_a2a only on NVIDIA GPUs.
    repair: {decode_context_exchange: null}
    examples:
      target: {<<: *glm, gpu: mi355x}
      fires: [--tp 8 --dcp-comm-backend a2a, --tp 8 --dcp-size 2 --dcp-comm-backend fi_a2a]
      passes: [SGLANG_USE_AITER=1 --tp 8 --dcp-size 2 --dcp-comm-backend a2a]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:421,428"]

  - code: lm-head-all-to-all-layout
    title: The LM head's all-to-all needs one attention group for each GPU
    when: {engine: [sglang], lm_head_all_to_all: [true]}
    any: [{attention_tp: {min: 2}}, {dp_lm_head: [true]}]
    effect: fails
    setting: lm_head_all_to_all
    why: SGLang starts with {name.lm_head_all_to_all} only if every GPU is its own attention group and {name.dp_lm_head} is off.
    repair: {lm_head_all_to_all: null}
    examples:
      target: *glm
      fires:
        - --tp 8 --attn-dp-size 4 --enable-tp-lm-head-all-to-all
        - --tp 8 --attn-dp-size 8 --enable-tp-lm-head-all-to-all --enable-dp-lm-head
      passes: [--tp 8 --attn-dp-size 8 --enable-tp-lm-head-all-to-all]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1885-1897"]

  - code: sequence-parallel-norms-unsupported
    title: Sequence-parallel norms do not serve this model or layout
    when: {engine: [sglang], sequence_parallel_norms: [true]}
    any:
      - {release: {until: "1.0.1"}}
      - {family: {not: [glm-5.3-flash, qwen3.8-flash-next]}}
      - {runs.attention_groups: {min: 2}}
      - {prefill_context_parallel: {min: 2}}
      - {pipeline_parallel: {min: 2}}
      - {draft_method: {not: [null]}}
      - {family: [qwen3.8-flash-next], expert_groups: {min: 2}}
      - {family: [glm-5.3-flash], all_to_all: {not: [null, none]}}
    effect: fails
    setting: sequence_parallel_norms
    why: >-
      SGLang {release} will not start this launch with {name.sequence_parallel_norms}. From 1.0 it serves GLM-5.3-Flash
      without an all-to-all backend, and Qwen3.8-Flash-Next with its experts on all GPUs. Both refuse drafts, and data,
      context and pipeline parallelism.
    repair: {sequence_parallel_norms: null}
    examples:
      target: {<<: *glm, model: glm-5.3-flash}
      fires:
        - {engine_version: "0.5.23", launch: &norms --tp 8 --enable-layernorm-sp}
        - {model: glm-5.3, launch: *norms}
        - {model: Qwen/Qwen3.8-Flash-Next, launch: *norms}
        - --tp 8 --enable-layernorm-sp --attn-dp-size 2
        - --tp 8 --enable-layernorm-sp --attn-cp-size 8
        - --tp 8 --enable-layernorm-sp --pp-size 2
        - --tp 8 --enable-layernorm-sp --speculative-algorithm EAGLE
        - --tp 8 --enable-layernorm-sp --moe-a2a-backend deepep
        - --tp 8 --enable-layernorm-sp --attn-cp-size 2
      passes:
        - *norms
        - {model: Qwen/Qwen3.8-Flash-Next, launch: --tp 8 --ep-size 8 --enable-layernorm-sp}
        - --tp 8 --enable-layernorm-sp --moe-a2a-backend none
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/layernorm_sp_hook.py:177-281"]

  - code: cache-layer-split-setup
    title: Splitting the cache by layer needs a context-parallel prefill server
    when: {engine: [sglang], cache_layer_split: [true]}
    any:
      - {attention: {not: [mla]}}
      - {family: [mistral-large-4]}
      - {disaggregation: {not: [prefill]}}
      - {prefill_cp: [false]}
      - {cp_strategy: [zigzag]}
      - {pipeline_parallel: {min: 2}}
      - {transfer_backend: [mori]}
      - {transfer_backend: [nixl], release: {until: "1.0.1"}}
    effect: fails
    setting: cache_layer_split
    why: >-
      SGLang starts with {name.cache_layer_split} only for GLM or DeepSeek-V3.2, on a prefill server with interleaved
      context parallelism and no pipeline. The transfer backend must be Mooncake or, from 1.0, NIXL.
    repair: {cache_layer_split: null}
    examples:
      target: *glm
      fires:
        - {model: deepseek-v4-flash, launch: &split --tp 8 --enable-dsa-cache-layer-split --disaggregation-mode prefill --enable-prefill-cp --cp-strategy interleave}
        - {model: mistral-large-4, gpu: b200, launch: *split}
        - --tp 8 --enable-dsa-cache-layer-split --enable-prefill-cp --cp-strategy interleave
        - --tp 8 --enable-dsa-cache-layer-split --disaggregation-mode prefill
        - {engine_version: "0.5.21", launch: --tp 8 --enable-dsa-cache-layer-split --disaggregation-mode prefill --enable-prefill-cp --cp-strategy interleave --disaggregation-transfer-backend nixl}
        - --tp 8 --enable-dsa-cache-layer-split --disaggregation-mode prefill --enable-prefill-cp --cp-strategy interleave --disaggregation-transfer-backend mori
        - --tp 8 --enable-dsa-cache-layer-split --disaggregation-mode prefill --enable-prefill-cp --cp-strategy interleave --pp-size 3
      passes: [*split]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_hook.py:207,430-466", "sglang 1.0.1 sglang/srt/models/mistral_large_4.py:602"]

  - code: lora-needs-whole-attention
    title: LoRA with data-parallel attention needs one group for each GPU
    when: {engine: [sglang], release: {since: "0.5.21"}, lora: [true], runs.attention_groups: {min: 2}, attention_tp: {min: 2}}
    effect: fails
    setting: lora
    why: SGLang will not start LoRA with data-parallel attention while {attention_tp} GPUs share each attention group.
    fix: Use as many attention groups as {name.tp}, or none.
    examples:
      target: *glm
      fires:
        - --tp 8 --attn-dp-size 4 --enable-lora --lora-backend triton
        - {engine_version: "0.5.22", launch: --tp 8 --attn-dp-size 4 --enable-lora --lora-backend triton}
        - --tp 8 --attn-dp-size 2 --enable-lora --lora-backend triton
      passes:
        - --tp 8 --attn-dp-size 8 --enable-lora --lora-backend triton
        - --tp 8 --enable-lora --lora-backend triton
    evidence: ["sglang 1.0.1 sglang/srt/lora/lora_manager.py:116"]

  - code: residual-streams-with-context-parallel
    title: This model's residual streams refuse context-parallel attention
    when: {engine: [sglang], prefill_context_parallel: {min: 2}, all_to_all: [null, none], expert_replicas: [1]}
    any:
      - {family: [qwen3.8-flash-next], prefill_cp: [false], release: {since: "0.5.22"}}
      - {family: [qwen3.8-flash-next], release: {since: "0.5.22", until: "0.5.23"}}
      - {family: [glm-5.3-flash], vendor: [amd], release: {since: "0.5.21"}}
    effect: fails
    setting: prefill_context_parallel
    why: >-
      This model mixes several residual streams after each layer. SGLang {release} cannot do that while it gathers the
      experts' tokens from context-parallel GPUs, and will not start.
    repair: {prefill_context_parallel: null}
    examples:
      target: {<<: *glm, model: Qwen/Qwen3.8-Flash-Next}
      fires:
        - --tp 4 --attn-cp-size 4
        - {engine_version: "0.5.22", launch: &shared --tp 4 --attn-cp-size 4 --enable-prefill-cp --cp-strategy zigzag}
        - {model: glm-5.3-flash, gpu: mi355x, launch: SGLANG_USE_AITER=1 --tp 8 --attn-cp-size 8}
        - {model: glm-5.3-flash, gpu: mi355x, engine_version: "0.5.21", launch: SGLANG_USE_AITER=1 --tp 8 --attn-cp-size 8}
        - {engine_version: "0.5.23", launch: --tp 4 --attn-cp-size 4}
        - --tp 4 --attn-cp-size 2
      passes:
        - *shared
        - {model: glm-5.3-flash, launch: --tp 8 --attn-cp-size 8}
        - {engine_version: "0.5.23", launch: --tp 4 --attn-cp-size 4 --enable-prefill-cp --cp-strategy zigzag}
        - --tp 4
    evidence: ["sglang 1.0.1 sglang/srt/layers/layer_boundary/factories.py:605", "sglang 0.5.21 sglang/srt/layers/layer_boundary/factories.py:361"]
