# The scheduler's limits, and what a server returns besides text.
rules:
  - code: whole-prefill-over-budget
    title: Without chunked prefill a prompt does not fit in a step
    when: {engine: [vllm], context_steps: {min: 1.0000001}}
    effect: fails
    setting: batched_tokens
    why: >-
      Chunked prefill is off, so a whole prompt must fit in one step. {name.batched_tokens} is {batched_tokens} and the
      context is {runs.context} tokens, so vLLM will not start.
    fix: Turn chunked prefill on again, or raise {name.batched_tokens} to {runs.context}.
    repair: {chunked_prefill: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - --no-enable-chunked-prefill --max-model-len 8193 --max-num-batched-tokens 8192
        - --no-enable-chunked-prefill --max-num-batched-tokens 8192
      passes:
        - --no-enable-chunked-prefill --max-model-len 8192 --max-num-batched-tokens 8192
        - --no-enable-chunked-prefill --max-model-len 32768
    evidence: ["vllm 0.36.0 vllm/config/scheduler.py:467"]

  - code: recurrent-cache-needs-chunks
    title: Prefix caching of recurrent layers needs chunked prefill
    when: {engine: [vllm], has.recurrent_layers: [true], release: {until: "0.35.0"}, chunked_prefill: [false], prefix_cache: {not: [false]}}
    effect: fails
    setting: chunked_prefill
    why: >-
      vLLM {release} saves this model's recurrent state between prefill chunks for its prefix cache. It will not start
      with prefix caching on and chunked prefill off.
    repair: {chunked_prefill: null}
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.34.0"}
      fires: [--no-enable-chunked-prefill]
      passes:
        - --no-enable-chunked-prefill --no-enable-prefix-caching
        - {engine_version: "0.35.0", launch: --no-enable-chunked-prefill}
    evidence: ["vllm 0.34.0 vllm/model_executor/models/config.py:1103"]

  - code: long-prefill-beyond-context
    title: The long-prefill threshold is above the context
    when: {engine: [vllm], long_prefill_share: {min: 1.0000001}}
    effect: fails
    setting: long_prefill_tokens
    why: >-
      {name.long_prefill_tokens} is {long_prefill_tokens} tokens, which is more than the context of {runs.context}.
      vLLM will not start.
    repair: {long_prefill_tokens: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires: [--max-model-len 8192 --long-prefill-token-threshold 8193]
      passes: [--max-model-len 8192 --long-prefill-token-threshold 8192]
    evidence: ["vllm 0.36.0 vllm/config/scheduler.py:501"]

  - code: async-scheduling-conflict
    title: This release cannot schedule asynchronously with a feature that is on
    when: {engine: [vllm], async_scheduling: [true]}
    any:
      - {release: {until: "0.33.0"}, draft_method: [ngram, suffix]}
      - {runs.v1_runner: [true], draft_method: [ngram, suffix]}
      - {runs.v1_runner: [true], release: {since: "0.31.0"}, pipeline_parallel: {min: 2}}
    effect: fails
    setting: async_scheduling
    why: >-
      vLLM {release} will not start with {name.async_scheduling} together with drafts that are made on the CPU, or with
      pipeline parallelism on its V1 model runner. Without the flag it schedules synchronously.
    repair: {async_scheduling: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.32.0"}
      fires:
        - --async-scheduling --spec-method ngram --spec-tokens 3
        - --async-scheduling --spec-method suffix --spec-tokens 3
        - {engine_version: "0.33.0", launch: --async-scheduling --spec-method suffix --spec-tokens 3}
        - {engine_version: "0.33.0", launch: --async-scheduling --spec-method ngram --spec-tokens 3 --enable-dbo}
        - {engine_version: "0.31.0", launch: --async-scheduling -pp 2 --enable-dbo}
        - VLLM_USE_V2_MODEL_RUNNER=1 --async-scheduling --spec-method suffix --spec-tokens 3
      passes:
        - --async-scheduling --spec-method ngram_gpu --spec-tokens 3
        - --async-scheduling -pp 2
        - {engine_version: "0.33.0", launch: --async-scheduling --spec-method ngram --spec-tokens 3}
        - {gpu: mi355x, engine_version: "0.30.0", launch: --async-scheduling -pp 2}
        - {gpu: mi355x, engine_version: "0.31.0", launch: --async-scheduling}
    evidence: ["vllm 0.32.0 vllm/config/vllm.py:1571", "vllm 0.33.0 vllm/config/vllm.py:1677,3089"]

  - code: feature-needs-v2-runner
    title: A feature needs the V2 model runner, and this launch gets the V1 runner
    when: {engine: [vllm], runs.v1_runner: [true]}
    any:
      - {prefill_context_parallel: {min: 2}}
      - {draft_method: [dspark]}
      - {sharded_sampling: [true]}
      - {routed_experts: [true], release: {since: "0.31.0"}}
    effect: fails
    setting: v2_runner
    why: >-
      vLLM {release} will not start, because this launch runs on its V1 model runner. Prefill context parallelism,
      DSpark, batch-sharded sampling and returned experts need the V2 runner.
    fix: >-
      Use vLLM 0.34.0 or later, which has only the V2 runner. Or set {name.v2_runner}=1, and remove micro-batching,
      elastic experts and n-gram or suffix drafts, which make vLLM fall back to V1.
    examples:
      target: {model: deepseek-v4-flash, gpu: mi355x, engine: vllm, engine_version: "0.30.0"}
      fires:
        - -pcp 2
        - --spec-method dspark --spec-tokens 5
        - --enable-batch-sharded-sampling -tp 8
        - {engine_version: "0.31.0", launch: --enable-return-routed-experts}
        - {gpu: h200, engine_version: "0.33.0", launch: --enable-dbo --enable-return-routed-experts}
      passes:
        - -tp 8
        - VLLM_USE_V2_MODEL_RUNNER=1 --spec-method dspark --spec-tokens 5
        - --enable-return-routed-experts
        - {engine_version: "0.31.0", launch: -pcp 2}
    evidence: ["vllm 0.33.0 vllm/config/vllm.py:731,3089"]

  - code: sharded-sampling-too-few
    title: Batch-sharded sampling has nothing to divide
    when: {engine: [vllm], sharded_sampling: [true]}
    any: [{tp: [1]}, {sequences_per_rank: {max: 0.9999999}}]
    effect: fails
    setting: sharded_sampling
    why: >-
      {name.sharded_sampling} divides a batch among the tensor-parallel GPUs. vLLM will not start with it on one GPU,
      or when {name.max_sequences} is below the tensor-parallel size.
    repair: {sharded_sampling: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires: [--enable-batch-sharded-sampling, --enable-batch-sharded-sampling -tp 8 --max-num-seqs 7]
      passes: [--enable-batch-sharded-sampling -tp 8 --max-num-seqs 8]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:3810"]

  - code: routed-experts-conflict
    title: Returning the routed experts refuses a feature that is on
    when: {engine: [vllm], routed_experts: [true]}
    any:
      - {pipeline_parallel: {min: 2}}
      - {prefill_context_parallel: {min: 2}}
      - {decode_context_parallel: {min: 2}, release: {until: "0.36.0"}}
      - {prefix_cache: [false], release: {since: "0.31.0"}}
      - {kv_connector: {not: [null]}, release: {until: "0.31.0"}}
      - {kv_connector: [NixlConnector, NixlPullConnector, NixlPushConnector, MoRIIOConnector, MooncakeConnector], release: {until: "0.35.0"}}
    effect: fails
    setting: routed_experts
    why: >-
      vLLM {release} will not start with {name.routed_experts} in this launch. The flag needs prefix caching, and refuses
      pipeline and context parallelism. Before 0.35.0 it also refuses connectors between prefill and decode servers.
    fix: Remove {name.routed_experts}, or the feature that it refuses.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.34.0"}
      fires:
        - --enable-return-routed-experts -pp 2
        - --enable-return-routed-experts -pcp 2
        - {engine_version: "0.35.0", launch: --enable-return-routed-experts -tp 8 -dcp 2}
        - {engine_version: "0.31.0", launch: --enable-return-routed-experts --no-enable-prefix-caching}
        - {engine_version: "0.30.0", launch: --enable-return-routed-experts --kv-transfer-config.kv_connector OffloadingConnector}
        - --enable-return-routed-experts --kv-transfer-config.kv_connector NixlConnector
        - --enable-return-routed-experts --kv-transfer-config.kv_connector NixlPullConnector
        - --enable-return-routed-experts --kv-transfer-config.kv_connector NixlPushConnector
        - --enable-return-routed-experts --kv-transfer-config.kv_connector MoRIIOConnector
        - --enable-return-routed-experts --kv-transfer-config.kv_connector MooncakeConnector
      passes:
        - --enable-return-routed-experts
        - {engine_version: "0.36.0", launch: --enable-return-routed-experts -tp 8 -dcp 2}
        - {engine_version: "0.30.0", launch: --enable-return-routed-experts --no-enable-prefix-caching}
        - {engine_version: "0.31.0", launch: --enable-return-routed-experts --kv-transfer-config.kv_connector OffloadingConnector}
        - {engine_version: "0.35.0", launch: --enable-return-routed-experts --kv-transfer-config.kv_connector NixlConnector}
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1418", "vllm 0.30.0 vllm/config/vllm.py:1283-1306"]

  - code: deterministic-with-sparse-attention
    title: The sparse attention backends have no deterministic mode
    any:
      - {engine: [sglang], deterministic: [true], attention: [compressed]}
      - {engine: [sglang], deterministic: [true], attention: [mla], attention_backend: [null, dsa]}
      - {engine: [vllm], batch_invariant: [true], attention: [mla], runs.backend_fixed: [false]}
      - {engine: [vllm], batch_invariant: [true], release: {since: "0.32.0"}, runs.v1_runner: [false]}
    effect: fails
    why: >-
      {engine_title} will not start this model in its deterministic mode. None of the attention backends that can
      serve it promises the same result for every batch.
    fix: Remove the deterministic setting. For repeatable answers, send one request at a time with a fixed seed.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --enable-deterministic-inference
        - --enable-deterministic-inference --attention-backend dsa
        - {model: deepseek-v4.1-flash, launch: --enable-deterministic-inference}
        - {engine: vllm, engine_version: "0.35.0", launch: VLLM_BATCH_INVARIANT=1}
        - {model: minimax-m3, engine: vllm, engine_version: "0.32.0", launch: VLLM_BATCH_INVARIANT=1}
        - {engine: vllm, engine_version: "0.31.0", launch: VLLM_BATCH_INVARIANT=1}
      passes:
        - {model: minimax-m3, launch: --enable-deterministic-inference}
        - {engine: vllm, engine_version: "0.35.0", launch: VLLM_BATCH_INVARIANT=0}
        - {model: minimax-m3, engine: vllm, engine_version: "0.31.0", launch: VLLM_BATCH_INVARIANT=1}
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/overrides.py:1478"
      - "vllm 0.36.0 vllm/v1/attention/backend.py:222,296"
      - "vllm 0.36.0 vllm/v1/worker/gpu/attn_utils.py:274"

  - code: priority-needs-other-policy
    title: Priority scheduling does not work with this queue policy
    when: {engine: [sglang], priority_scheduling: [true], schedule_policy: {not: [fcfs, lof]}}
    any: [{release: {until: "1.0.1"}}, {schedule_policy: {not: [lpm, shortest-prefill-first]}}]
    effect: fails
    setting: schedule_policy
    why: SGLang {release} will not start with {name.priority_scheduling} and the {schedule_policy} policy.
    repair: {schedule_policy: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --enable-priority-scheduling --schedule-policy random
        - {engine_version: "0.5.23", launch: --enable-priority-scheduling --schedule-policy lpm}
      passes:
        - --enable-priority-scheduling
        - --enable-priority-scheduling --schedule-policy lof
        - --enable-priority-scheduling --schedule-policy lpm
        - --enable-priority-scheduling --schedule-policy shortest-prefill-first
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:550", "sglang 0.5.23 sglang/srt/arg_groups/validation_hook.py:282"]

  - code: text-only-refused
    title: SGLang cannot leave out this model's vision encoder here
    when: {engine: [sglang], text_only: [true]}
    any:
      - {attention: [mla]}
      - {family: [qwen3.8-flash-next]}
      - {vision_data_parallel: [true]}
      - {remote_vision: [true]}
      - {release: {until: "0.5.22"}}
      - {family: [minimax-m3], release: {until: "1.0.1"}}
      - {disaggregation: [prefill, decode], family: {not: [deepseek-v4.1]}}
    effect: fails
    setting: text_only
    why: >-
      SGLang {release} will not start this launch with {name.text_only}. It takes the flag for only a few models, and on
      a prefill or decode server only for DeepSeek-V4.1. It never takes it beside another option for the encoder.
    repair: {text_only: null}
    examples:
      target: {model: minimax-m3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {model: qwen3.8-flash-next, launch: --language-model-only}
        - --language-model-only --mm-enable-dp-encoder
        - --language-model-only --language-only
        - {model: glm-5.3, launch: --language-model-only}
        - {model: deepseek-v4.1-flash, engine_version: "0.5.21", launch: --language-model-only}
        - {engine_version: "0.5.23", launch: --language-model-only}
        - --language-model-only --disaggregation-mode prefill
        - --language-model-only --disaggregation-mode decode
      passes:
        - --language-model-only
        - {model: deepseek-v4.1-flash, engine_version: "0.5.22", launch: --language-model-only --disaggregation-mode decode}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_hook.py:1092,1100"]

  - code: prefill-delayer-needs-overlap
    title: The prefill delayer needs the overlap scheduler
    when: {engine: [sglang], prefill_delayer: [true], disaggregation: {not: [decode]}}
    any: [{no_overlap_schedule: [true]}, {pipeline_parallel: {min: 2}}]
    effect: fails
    setting: prefill_delayer
    why: >-
      SGLang will not start with {name.prefill_delayer} while its overlap scheduler is off. Pipeline parallelism turns
      that off too.
    repair: {prefill_delayer: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--enable-prefill-delayer --disable-overlap-schedule, --enable-prefill-delayer --pp-size 2]
      passes: [--enable-prefill-delayer, --enable-prefill-delayer --pp-size 2 --disaggregation-mode decode]
    evidence: ["sglang 1.0.1 sglang/srt/managers/prefill_delayer.py:272"]
