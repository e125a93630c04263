# What a draft method needs of the checkpoint, the model's code and the step.
outcomes:
  # The token budget is 16,384 by default on GPUs of 160 GiB or more, and 8,192 on the others.
  - fact: draft_rows_share
    when: {engine: [vllm], release: {until: "0.31.0"}, draft_method: [dspark, dflash]}
    cases:
      - {when: {draft_method: [dspark], memory_mib: {min: 163840}}, computed: draft_rows_share, using: {extra_rows: 0, budget: 16384}}
      - {when: {draft_method: [dspark]}, computed: draft_rows_share, using: {extra_rows: 0, budget: 8192}}
      - {when: {memory_mib: {min: 163840}}, computed: draft_rows_share, using: {extra_rows: 1, budget: 16384}}
      - {computed: draft_rows_share, using: {extra_rows: 1, budget: 8192}}
    evidence: ["vllm 0.30.0 vllm/v1/worker/gpu/spec_decode/dspark/speculator.py:52", memory-vllm-defaults]

rules:
  - code: mtp-head-missing
    title: The checkpoint has a DSpark head in place of an MTP head
    when: {engine: [vllm], family: [deepseek-v4], draft_head: [dspark], draft_method: [mtp, deepseek_mtp], draft_model: [null]}
    effect: fails
    setting: draft_method
    why: >-
      This checkpoint keeps a DSpark draft head under the names that earlier ones used for MTP. vLLM tries to load it as
      an MTP head, and stops at a tensor that it does not know.
    fix: Set the speculative method to dspark, with {own_draft_tokens} tokens.
    repair: {draft_method: dspark, speculative_tokens: "{own_draft_tokens}"}
    unseen: It is raised while the draft's weights load.
    examples:
      target: {model: deepseek-ai/DeepSeek-V4-Flash-0731, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - &mtp -tp 4 --spec-method mtp --spec-tokens 2
        - {model: deepseek-ai/DeepSeek-V4-Pro-DSpark, launch: -tp 8 --spec-method deepseek_mtp --spec-tokens 1}
      passes: [-tp 4 --spec-method dspark --spec-tokens 5, {model: deepseek-v4-flash, launch: *mtp}]
    evidence: [{source: "https://github.com/vllm-project/vllm/pull/52165", measured_on: [MI325X]}, "vllm 0.35.0 vllm/models/deepseek_v4/nvidia/mtp.py:494"]

  - code: mtp-head-not-loaded
    title: SGLang's EAGLE method finds no MTP head in a DSpark checkpoint
    when: {engine: [sglang], family: [deepseek-v4], draft_head: [dspark], draft_method: [EAGLE, NEXTN], draft_model: [null]}
    effect: slower
    setting: draft_method
    why: >-
      This checkpoint has a DSpark draft head in place of the MTP head that {draft_method} needs. SGLang only warns that
      some weights were not initialized, so the drafts will be worthless.
    fix: Set {name.draft_method} DSPARK, and remove the EAGLE step, top-k and token flags.
    examples:
      target: {model: deepseek-ai/DeepSeek-V4-Flash-0731, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [&eagle --tp 4 --speculative-algorithm EAGLE, --tp 4 --speculative-algorithm NEXTN]
      passes: [--tp 4 --speculative-algorithm DSPARK, {model: deepseek-v4-flash, launch: *eagle}]
    evidence: ["sglang 1.0.1 sglang/srt/models/deepseek_v4.py:6101", https://github.com/kvcache-ai/ktransformers/issues/2118]

  - code: dspark-head-missing
    title: The checkpoint has no DSpark head
    when: {checkpoint_known: [true], draft_head: {not: [dspark]}, draft_method: [dspark, DSPARK], draft_model: [null]}
    effect: fails
    setting: draft_method
    why: >-
      The server will not start with DSpark, because this checkpoint has no DSpark draft head and the launch names no
      draft model.
    fix: Name a DSpark draft with {name.draft_model}, or use the draft method that `advisor recommend` gives for this checkpoint.
    unseen: Some releases find it only while the draft's weights load.
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - &dspark -tp 4 --spec-method dspark --spec-tokens 5
        - {model: glm-5.3, engine: sglang, engine_version: "1.0.1", launch: --tp 8 --speculative-algorithm DSPARK}
      passes:
        - -tp 4 --spec-method dspark --spec-tokens 5 --spec-model org/draft
        - {model: deepseek-ai/DeepSeek-V4-Flash-0731, launch: *dspark}
        - {model: org/DeepSeek-V4-Flash-FP8, launch: *dspark}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:934", vllm 0.35.0 vllm/config/speculative.py]

  - code: draft-needs-hidden-states
    title: This release's model code does not hand its hidden states to a draft model
    any:
      - {engine: [vllm], release: {until: "0.32.0"}, family: [glm-5.3-flash], draft_method: [eagle3, dflash, dspark, extract_hidden_states]}
      - {engine: [sglang], release: {until: "0.5.23"}, model: [minimax-m3], draft_method: [DFLASH, DSPARK]}
      - {engine: [vllm], family: [hy4], draft_method: [eagle3, dflash, dspark, extract_hidden_states]}
    effect: fails
    setting: draft_method
    why: >-
      The server will not start with the {draft_method} draft method. It drafts from the model's intermediate hidden states,
      which this release's code for the model does not expose.
    fix: Use another draft method, such as MTP for GLM-5.3-Flash and Hy4-preview, or EAGLE3 for MiniMax-M3.
    unseen: It is raised after the weights have loaded.
    examples:
      target: {model: glm-5.3-flash, gpu: b300, engine: vllm, engine_version: "0.31.0"}
      fires:
        - &dflash -tp 4 --spec-method dflash --spec-model org/draft --spec-tokens 7
        - -tp 4 --spec-method eagle3 --spec-model org/draft --spec-tokens 3
        - -tp 4 --spec-method dspark --spec-model org/draft --spec-tokens 3
        - -tp 4 --spec-method extract_hidden_states --spec-tokens 1
        - &m3 {model: minimax-m3, engine: sglang, engine_version: "0.5.22", launch: --tp 4 --speculative-algorithm DFLASH}
        - {<<: *m3, launch: --tp 4 --speculative-algorithm DSPARK}
        - {model: hy4-preview, launch: -tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3}
        - {model: hy4-preview, launch: -tp 4 --spec-method dflash --spec-model org/draft --spec-tokens 7}
        - {model: hy4-preview, launch: -tp 4 --spec-method extract_hidden_states --spec-tokens 1}
        - {model: tencent/Hy4-preview, gpu: h200, launch: -tp 4 --spec-method dspark --spec-tokens 3}
      passes:
        - -tp 4 --spec-method mtp --spec-tokens 5
        - {engine_version: "0.32.0", launch: *dflash}
        - {model: glm-5.3, launch: *dflash}
        - {<<: *m3, engine_version: "0.5.23"}
    evidence:
      - {source: "https://github.com/vllm-project/recipes/pull/929"}
      - "vllm 0.31.0 vllm/v1/worker/gpu/spec_decode/eagle/eagle3_utils.py:20"
      - "sglang 0.5.22 sglang/srt/models/minimax_m3_vl.py"

  - code: draft-rows-overflow
    title: The profiling run drafts more rows than the draft's buffers hold
    when: {draft_rows_share: {min: 1.0000001}}
    effect: fails
    setting: max_sequences
    why: >-
      vLLM will fail with a device-side assertion while it starts. This release drafts {draft_tokens} tokens for every
      sequence that may run, and its buffers hold only {name.batched_tokens} rows.
    fix: Lower {name.max_sequences}, or raise {name.batched_tokens} above the sequences times the draft tokens.
    unseen: It is raised by the profiling run.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.30.0"}
      fires:
        - &over -tp 4 --max-num-seqs 512 --max-num-batched-tokens 2048 --spec-method dspark --spec-tokens 5
        - -tp 4 --max-num-batched-tokens 4096 --spec-method dspark --spec-tokens 5
        - {model: glm-5.3, launch: -tp 8 --max-num-seqs 512 --max-num-batched-tokens 2048 --spec-method dflash --spec-model org/draft --spec-tokens 4}
      passes:
        - -tp 4 --max-num-seqs 512 --max-num-batched-tokens 2048 --spec-method dspark --spec-tokens 4
        - -tp 4 --spec-method dspark --spec-tokens 5
        - {engine_version: "0.31.0", launch: *over}
    evidence: [{source: "https://github.com/vllm-project/vllm/issues/56443"}, "vllm 0.30.0 vllm/v1/worker/gpu/model_runner.py:793"]

  - code: adaptive-verification-unsupported
    title: This model's kernels cannot verify drafts adaptively here
    when: {engine: [vllm], adaptive_verification: [true]}
    any:
      - {vendor: [amd], attention: [mla]}
      - {vendor: [amd], family: [deepseek-v4.1], release: {until: "0.33.0"}}
      - {vendor: [amd], family: [deepseek-v4], release: {until: "0.31.0"}}
      - {has.recurrent_layers: [true], release: {until: "0.34.0"}}
    effect: fails
    setting: adaptive_verification
    why: >-
      vLLM will stop after loading the weights. Adaptive verification shortens requests on the GPU, which this model's
      kernels cannot follow on {arch} in this release.
    repair: {adaptive_verification: false}
    unseen: It is raised after the weights have loaded.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.32.0"}
      fires:
        - &adaptive -tp 4 --speculative-config '{"method":"dspark","num_speculative_tokens":5,"enable_adaptive_verification":true}'
        - {model: &v4 deepseek-ai/DeepSeek-V4-Flash-0731, engine_version: "0.30.0", launch: *adaptive}
        - model: glm-5.3
          engine_version: "0.36.0"
          launch: &adaptive-mtp -tp 8 --speculative-config '{"method":"mtp","num_speculative_tokens":5,"enable_adaptive_verification":true}'
        - {model: glm-5.3-flash, gpu: b200, engine_version: "0.33.0", launch: *adaptive-mtp}
      passes:
        - -tp 4 --spec-method dspark --spec-tokens 5
        - {engine_version: "0.33.0", launch: *adaptive}
        - {gpu: b200, launch: *adaptive}
        - {model: *v4, engine_version: "0.31.0", launch: *adaptive}
        - {model: glm-5.3-flash, gpu: b200, engine_version: "0.34.0", launch: *adaptive-mtp}
    evidence:
      - {source: "https://github.com/vllm-project/recipes/pull/963"}
      - "vllm 0.32.0 vllm/v1/worker/gpu/spec_decode/adaptive_verification.py:471"
      - "vllm 0.32.0 vllm/v1/attention/backends/mla/indexer.py:361"

  - code: adaptive-verification-conflict
    title: Adaptive verification needs full graphs, one pipeline stage and no LoRA
    when: {engine: [vllm], adaptive_verification: [true]}
    any: [{eager: [true]}, {graph_mode: [NONE, PIECEWISE]}, {pipeline_parallel: {min: 2}}, {lora: [true]}]
    effect: fails
    setting: adaptive_verification
    why: >-
      vLLM will not start. Adaptive verification needs full CUDA graphs for decoding, and it cannot be combined with
      pipeline parallelism or LoRA.
    repair: {adaptive_verification: false}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: b200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - -tp 4 --enforce-eager -sc '{"method":"dspark","enable_adaptive_verification":true}'
        - -tp 4 -cc.cudagraph_mode PIECEWISE -sc '{"method":"dspark","enable_adaptive_verification":true}'
        - -tp 4 -cc.cudagraph_mode NONE -sc '{"method":"dspark","enable_adaptive_verification":true}'
        - -tp 4 -pp 2 -sc '{"method":"dspark","enable_adaptive_verification":true}'
        - -tp 4 --enable-lora -sc '{"method":"dspark","enable_adaptive_verification":true}'
      passes: [*adaptive, -tp 4 --enforce-eager --spec-method dspark]
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:3725", "vllm 0.36.0 vllm/config/lora.py:245"]

  - code: adaptive-verification-on-hopper
    title: Adaptive verification was reported to hang on Hopper
    when: {arch: [sm90], family: [deepseek-v4], adaptive_verification: [true]}
    effect: note
    setting: adaptive_verification
    why: >-
      With adaptive verification on H20, one report had draft acceptance fall away and the server hang as the batch
      drained. The cause is not known.
    fix: If you see that, set {name.adaptive_verification} false.
    examples:
      target: {model: *v4, gpu: h20, engine: vllm, engine_version: "0.35.0"}
      fires: [*adaptive]
      passes: [-tp 4 --spec-method dspark, {gpu: b200, launch: *adaptive}]
    evidence: [{source: "https://github.com/vllm-project/vllm/issues/54011", measured_on: [H20]}]
