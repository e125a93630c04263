# The keys of --speculative-config, and the features that a draft method refuses.
rules:
  - code: draft-tp-invalid
    title: A draft runs on one GPU or on all of the model's
    when: {engine: [vllm]}
    any: [{draft_tp: {min: 2}, draft_tp_share: {not: [1]}, draft_method: {not: [ngram, ngram_gpu, suffix]}}, {misnamed_draft_tp: {not: [null]}}]
    effect: fails
    setting: draft_tp
    why: vLLM will not start. The draft's size goes in {name.draft_tp}, and can be only 1 or the model's own, which is {tp}.
    repair: {draft_tp: null, misnamed_draft_tp: null}
    examples:
      target: &glm {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - -tp 8 --spec-method mtp --spec-tokens 1 --speculative-config.draft_tensor_parallel_size 2
        - -tp 8 --spec-method mtp --spec-tokens 1 --speculative-config.tensor_parallel_size 8
      passes:
        - -tp 8 --spec-method mtp --spec-tokens 1 --speculative-config.draft_tensor_parallel_size 8
        - -tp 8 --spec-method ngram --spec-tokens 1 --speculative-config.draft_tensor_parallel_size 2
        - -tp 8 --spec-method suffix --spec-tokens 1 --speculative-config.draft_tensor_parallel_size 2
        - -tp 8 --spec-method ngram_gpu --spec-tokens 1 --speculative-config.draft_tensor_parallel_size 2
        - -tp 8 --spec-method mtp --spec-tokens 1 --speculative-config.draft_tensor_parallel_size 1
    evidence: ["vllm 0.36.0 vllm/config/speculative.py:1735,2002"]

  - code: ngram-setup
    title: N-gram drafts need a length and a range
    when: {engine: [vllm], draft_method: [ngram, ngram_gpu]}
    any: [{speculative_tokens: [null]}, {ngram_share: {min: 1.0000001}}]
    effect: fails
    setting: draft_method
    why: vLLM will not start. N-gram drafts need {name.speculative_tokens}, and prompt_lookup_min cannot be above prompt_lookup_max.
    fix: Set {name.speculative_tokens}, and give the shorter n-gram as prompt_lookup_min.
    examples:
      target: *glm
      fires:
        - --spec-method ngram
        - --spec-method ngram_gpu --spec-tokens 4 --speculative-config.prompt_lookup_min 5 --speculative-config.prompt_lookup_max 4
      passes: [--spec-method ngram --spec-tokens 4 --speculative-config.prompt_lookup_min 4 --speculative-config.prompt_lookup_max 4]
    evidence: ["vllm 0.36.0 vllm/v1/worker/gpu/spec_decode/ngram/config.py:34", "vllm 0.36.0 vllm/config/speculative.py:2008"]

  - code: forced-acceptance-incomplete
    title: Synthetic acceptance needs its method and exactly one figure
    when: {engine: [vllm], draft_method: {not: [null]}}
    any:
      - {draft_acceptance: [synthetic], forced_acceptance_length: [null], forced_acceptance_rates: [false]}
      - {forced_acceptance_length: {not: [null]}, forced_acceptance_rates: [true]}
      - {draft_acceptance: {not: [synthetic]}, forced_acceptance_length: {not: [null]}}
      - {draft_acceptance: {not: [synthetic]}, forced_acceptance_rates: [true]}
    effect: fails
    setting: draft_acceptance
    why: >-
      vLLM will not start. rejection_sample_method synthetic goes with either synthetic_acceptance_length or
      synthetic_acceptance_rates, and neither of those goes without it.
    fix: Remove all three, which are only for benchmarks, or give the method and one of the two.
    examples:
      target: *glm
      fires:
        - --spec-method mtp --spec-tokens 3 --speculative-config.rejection_sample_method synthetic
        - --spec-method mtp --spec-tokens 3 --speculative-config.synthetic_acceptance_length 2
      passes:
        - --spec-method mtp --spec-tokens 3 --speculative-config.rejection_sample_method synthetic --speculative-config.synthetic_acceptance_length 2
        - --spec-method mtp --spec-tokens 3
        - {model: nvidia/Qwen3.8-Flash-Next-NVFP4, launch: --speculative-config.rejection_sample_method synthetic}
    evidence: ["vllm 0.36.0 vllm/config/speculative.py:669,2032"]

  - code: unpadded-drafts-with-async
    title: Asynchronous scheduling needs padded draft batches
    when: {engine: [vllm], release: {until: "0.33.0"}, unpadded_drafts: [true], async_scheduling: [true]}
    effect: fails
    setting: unpadded_drafts
    why: vLLM {release} will not start with both {name.async_scheduling} and {name.unpadded_drafts}.
    repair: {unpadded_drafts: null}
    examples:
      target: {<<: *glm, engine_version: "0.32.0"}
      fires: [--async-scheduling --spec-method mtp --spec-tokens 1 --speculative-config.disable_padded_drafter_batch true]
      passes:
        - --spec-method mtp --spec-tokens 1 --speculative-config.disable_padded_drafter_batch true
        - {engine_version: "0.33.0", launch: --async-scheduling --spec-method mtp --spec-tokens 1 --speculative-config.disable_padded_drafter_batch true}
    evidence: ["vllm 0.32.0 vllm/config/vllm.py:1577"]

  - code: fast-prefill-with-draft
    title: Fast prefill leaves out the hidden states that a draft reads
    when: {engine: [vllm], fast_prefill: [true], draft_method: [mtp, deepseek_mtp, eagle, eagle3, dflash, dspark]}
    effect: fails
    setting: fast_prefill
    why: vLLM will not start with both {name.fast_prefill} and the {draft_method} draft method, which reads every prompt token's hidden state.
    repair: {fast_prefill: null}
    examples:
      target: *glm
      fires:
        - --kv-sharing-fast-prefill --spec-method mtp --spec-tokens 1
        - --kv-sharing-fast-prefill --spec-method deepseek_mtp --spec-tokens 1
        - {model: amd/MiniMax-M3.1-Flash-Quark-MXFP4, launch: --kv-sharing-fast-prefill --spec-method dspark --spec-tokens 1}
        - --kv-sharing-fast-prefill --spec-method eagle --spec-tokens 1
        - --kv-sharing-fast-prefill --spec-method eagle3 --spec-tokens 1
        - --kv-sharing-fast-prefill --spec-method dflash --spec-tokens 1
      passes: [--spec-method mtp --spec-tokens 1]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:2314"]

  - code: routed-experts-with-adaptive-verification
    title: Routed experts cannot be returned with adaptive verification
    when: {engine: [vllm], release: {since: "0.31.0"}, routed_experts: [true], adaptive_verification: [true]}
    effect: fails
    setting: adaptive_verification
    why: vLLM will not start with both {name.routed_experts} and adaptive verification.
    repair: {adaptive_verification: null}
    examples:
      target: {<<: *glm, model: deepseek-v4.1-flash}
      fires:
        - --enable-return-routed-experts --spec-method dspark --spec-tokens 5 --speculative-config.enable_adaptive_verification true
        - {engine_version: "0.31.0", launch: --enable-return-routed-experts --spec-method dspark --spec-tokens 5 --speculative-config.enable_adaptive_verification true}
      passes: [--enable-return-routed-experts --spec-method dspark --spec-tokens 5]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1432"]

  - code: draft-states-over-pipeline
    title: The model does not pass a draft's hidden states along a pipeline
    when: {engine: [vllm], draft_method: [eagle3, dflash, dspark], pipeline_parallel: {min: 2}, runs.v1_runner: [false]}
    any:
      - {family: [dsa, deepseek-v4.1, glm-5.3-flash]}
      - {family: [deepseek-v4], vendor: [amd]}
      - {family: [minimax-m3], release: {until: "0.32.0"}}
      - {family: [minimax-m3], vendor: [amd], release: {until: "0.34.0"}}
    effect: fails
    setting: pipeline_parallel
    why: >-
      The {draft_method} draft method reads hidden states from several layers. vLLM {release} cannot carry those from one pipeline
      stage of this model to the next, and will not start.
    fix: Remove {name.pipeline_parallel} or the speculative decoding.
    examples:
      target: *glm
      fires:
        - &stages -tp 4 -pp 2 --spec-method eagle3 --spec-model org/draft --spec-tokens 3
        - {model: deepseek-v4.1-flash, launch: -tp 4 -pp 2 --spec-method dspark --spec-tokens 5}
        - {model: minimax-m3, gpu: mi355x, engine_version: "0.33.0", launch: *stages}
        - {model: deepseek-v4-pro, gpu: mi355x, engine_version: "0.33.0", launch: -tp 4 -pp 2 --spec-method eagle3 --spec-model org/draft --spec-tokens 3}
        - {model: minimax-m3, engine_version: "0.31.0", launch: -tp 4 -pp 2 --spec-method eagle3 --spec-model org/draft --spec-tokens 3}
        - {model: minimax-m3, gpu: mi355x, engine_version: "0.33.0", launch: -tp 4 -pp 2 --spec-method dflash --spec-model org/draft --spec-tokens 3}
        - {model: nvidia/GLM-5.3-Flash-NVFP4, launch: -tp 4 -pp 2 --spec-method eagle3 --spec-model org/draft --spec-tokens 3}
      passes:
        - -tp 4 -pp 2 --spec-method mtp --spec-tokens 3
        - {model: minimax-m3, launch: *stages}
        - {model: minimax-m3, gpu: mi355x, engine_version: "0.34.0", launch: -tp 4 -pp 2 --spec-method eagle3 --spec-model org/draft --spec-tokens 3}
        - {model: deepseek-v4.1-flash, launch: -tp 4 -pp 1 --spec-method dspark --spec-tokens 5}
    evidence: ["vllm 0.36.0 vllm/v1/worker/gpu/spec_decode/eagle/eagle3_utils.py:43", "vllm 0.30.0 vllm/v1/worker/gpu/model_runner.py:414"]
