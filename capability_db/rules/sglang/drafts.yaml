# What SGLang refuses of a draft method's own options, and of the model that it drafts for.
dialects:
  - engine: sglang
    settings:
      draft_all_to_all: {names: [--speculative-moe-a2a-backend]}
      rejection_sampling: {names: [--speculative-use-rejection-sampling], default: false}
      block_verification: {names: [--speculative-use-block-verification], default: false}
      token_threshold: {names: [--speculative-accept-threshold-single], default: 1.0}
      summed_threshold: {names: [--speculative-accept-threshold-acc], default: 1.0}

facts:
  - {name: runs.dspark_block, about: the tokens in a DSpark draft, type: number}
  - {name: verified_drafts, about: the draft tokens that the launch verifies in a step, type: number}
  - {name: verified_share, about: those tokens as a multiple of a DSpark draft, type: number}

outcomes:
  - fact: runs.dspark_block
    when: &dspark {engine: [sglang], draft_method: [DSPARK], verify_tokens: {min: 1}}
    cases:
      - {when: {dspark_block: {min: 1}}, same_as: dspark_block}
      - {when: {attention: [compressed], draft_head: [dspark], draft_model: [null]}, value: 5}
    evidence: &window ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:982,1045"]
  - {fact: verified_drafts, when: *dspark, cases: [{computed: drafts_from_verify_tokens}], evidence: *window}
  - fact: verified_share
    when: *dspark
    cases: [{computed: quotient, using: {of: [verified_drafts, runs.dspark_block]}}]
    evidence: *window

rules:
  - code: dspark-shape
    title: DSpark is given another method's draft shape
    when: {engine: [sglang], draft_method: [DSPARK]}
    any: [{verified_share: {min: 0, not: [1]}}, {draft_steps: {not: [null, 1]}, release: {since: "1.0.1"}}]
    effect: fails
    setting: verify_tokens
    why: >-
      DSpark drafts one block in one step. SGLang will not start unless {name.verify_tokens} is the block size plus one
      and, from 1.0, {name.draft_steps} is 1.
    fix: Remove both. {name.dspark_block} sets the length of a draft.
    repair: {verify_tokens: null, draft_steps: null}
    examples:
      target: &v41 {model: deepseek-v4.1-flash, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 4 --speculative-algorithm DSPARK --speculative-num-draft-tokens 4
        - --tp 4 --speculative-algorithm DSPARK --speculative-dspark-block-size 3 --speculative-num-draft-tokens 6
        - &steps --tp 4 --speculative-algorithm DSPARK --speculative-num-steps 3
      passes:
        - --tp 4 --speculative-algorithm DSPARK --speculative-num-draft-tokens 6 --speculative-num-steps 1
        - {engine_version: "0.5.23", launch: *steps}
    evidence: *window

  - code: dspark-needs-whole-attention
    title: DeepSeek's DSpark draft needs one attention group for each GPU
    when: {engine: [sglang], draft_method: [DSPARK], attention: [compressed], draft_model: [null], runs.attention_groups: {min: 2}, head_ranks: {min: 2}}
    effect: fails
    setting: attention_data_parallel
    why: >-
      This model's DSpark draft has experts of its own. With data-parallel attention SGLang runs it only if every GPU is
      its own attention group, and here {head_ranks} GPUs share each group. It will not start.
    fix: Use as many attention groups as {name.tp}, or none.
    examples:
      target: *v41
      fires:
        - --tp 8 --attn-dp-size 4 --enable-dp-lm-head --speculative-algorithm DSPARK
        - --tp 8 --attn-dp-size 2 --enable-dp-lm-head --speculative-algorithm DSPARK
      passes:
        - --tp 8 --attn-dp-size 8 --enable-dp-lm-head --speculative-algorithm DSPARK
        - --tp 8 --enable-dp-lm-head --speculative-algorithm DSPARK
    evidence: ["sglang 1.0.1 sglang/srt/speculative/dspark_components/dspark_worker_v2.py:242"]

  - code: dflash-with-attention-dp
    title: DFLASH refuses this data-parallel attention
    when: {engine: [sglang], draft_method: [DFLASH], runs.attention_groups: {min: 2}}
    any: [{release: {until: "0.5.23"}}, {dp_lm_head: [false]}, {prefill_context_parallel: {min: 2}}]
    effect: fails
    setting: draft_method
    why: >-
      SGLang {release} will not start DFLASH with this data-parallel attention. From 0.5.23 the two combine, with
      {name.dp_lm_head} and without context parallelism.
    fix: Add {name.dp_lm_head} on a release that allows it, or remove the data-parallel attention.
    examples:
      target: &glm {<<: *v41, model: glm-5.3, gpu: h200}
      fires:
        - --tp 8 --attn-dp-size 2 --speculative-algorithm DFLASH
        - --tp 8 --attn-dp-size 2 --speculative-algorithm DFLASH --enable-dp-lm-head --attn-cp-size 2
        - {engine_version: "0.5.22", launch: &dflash --tp 8 --attn-dp-size 2 --speculative-algorithm DFLASH --enable-dp-lm-head}
      passes:
        - *dflash
        - {engine_version: "0.5.23", launch: --tp 8 --attn-dp-size 2 --speculative-algorithm DFLASH --enable-dp-lm-head}
        - {engine_version: "0.5.22", launch: --tp 8 --speculative-algorithm DFLASH --enable-dp-lm-head}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:364", "sglang 0.5.22 sglang/srt/arg_groups/speculative_hook.py:297"]

  - code: mistral-has-no-mtp
    title: Mistral Large 4 has no MTP head
    when: {engine: [sglang], family: [mistral-large-4], draft_method: [EAGLE, NEXTN, EAGLE3, STANDALONE], draft_model: [null]}
    effect: fails
    setting: draft_method
    why: This checkpoint's only draft head is DSpark, so SGLang will not start with {draft_method} and no draft model.
    repair: {draft_method: DSPARK, draft_steps: null, draft_branches: null, verify_tokens: null}
    examples:
      target: {<<: *v41, model: mistral-large-4}
      fires:
        - --tp 8 --speculative-algorithm EAGLE
        - --tp 8 --speculative-algorithm STANDALONE
        - --tp 8 --speculative-algorithm NEXTN
        - --tp 8 --speculative-algorithm EAGLE3
      passes: [--tp 8 --speculative-algorithm DSPARK]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:1540"]

  - code: qwen-draft-shape
    title: Qwen3.8-Flash-Next verifies only a short chain of drafts
    when: {engine: [sglang], family: [qwen3.8-flash-next]}
    any:
      - {draft_method: [EAGLE, NEXTN, EAGLE3], draft_branches: {min: 2}}
      - {draft_method: [EAGLE, NEXTN, EAGLE3], draft_steps: {min: 4}, release: {until: "1.0.1"}}
      - {draft_method: [NGRAM], ngram_breadth: [1]}
    effect: fails
    setting: draft_method
    why: >-
      SGLang {release} stops with an error on these drafts. This model's sparse attention verifies a single chain, of at
      most 3 drafts before 1.0, and its n-gram embeddings refuse NGRAM.
    fix: Set {name.draft_method} NEXTN {name.draft_steps} 3 {name.draft_branches} 1 {name.verify_tokens} 4.
    unseen: A chain that is too long, and NGRAM, are refused by the first step that verifies them.
    examples:
      target: {<<: *glm, model: Qwen/Qwen3.8-Flash-Next}
      fires:
        - --tp 4 --speculative-algorithm NEXTN --speculative-num-steps 3 --speculative-eagle-topk 2 --speculative-num-draft-tokens 4
        - {engine_version: "0.5.23", launch: &long --tp 4 --speculative-algorithm NEXTN --speculative-num-steps 4 --speculative-eagle-topk 1 --speculative-num-draft-tokens 5}
        - --tp 4 --speculative-algorithm NGRAM --speculative-ngram-max-bfs-breadth 1
        - {engine_version: "0.5.23", launch: --tp 4 --speculative-algorithm EAGLE --speculative-num-steps 4 --speculative-eagle-topk 1 --speculative-num-draft-tokens 5}
        - {engine_version: "0.5.23", launch: --tp 4 --speculative-algorithm EAGLE3 --speculative-num-steps 4 --speculative-eagle-topk 1 --speculative-num-draft-tokens 5}
        - --tp 4 --speculative-algorithm EAGLE3 --speculative-num-steps 3 --speculative-eagle-topk 2 --speculative-num-draft-tokens 4
        - --tp 4 --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 2 --speculative-num-draft-tokens 4
      passes:
        - *long
        - {engine_version: "0.5.23", launch: --tp 4 --speculative-algorithm NEXTN --speculative-num-steps 2 --speculative-eagle-topk 1 --speculative-num-draft-tokens 5}
    evidence:
      - "sglang 1.0.1 sglang/srt/layers/attention/qwen_sparse_attn_backend.py:501,2761"
      - "sglang 0.5.23 sglang/srt/layers/attention/qwen_sparse_attn_backend.py:295"
      - "sglang 1.0.1 sglang/srt/models/qwen4_exp.py:300"

  - code: draft-sampling-conflict
    title: This way to accept drafts does not suit the draft method
    when: {engine: [sglang]}
    any:
      - {block_verification: [true], draft_method: {not: [EAGLE, NEXTN, EAGLE3, DFLASH, DSPARK]}}
      - {rejection_sampling: [true], draft_method: [STANDALONE]}
      - {block_verification: [true], draft_method: &eagle [EAGLE, NEXTN, EAGLE3], draft_branches: {min: 2}}
      - {block_verification: [true], draft_method: *eagle, token_threshold: {not: [1]}}
      - {block_verification: [true], draft_method: *eagle, summed_threshold: {not: [1]}}
      - {rejection_sampling: [true], draft_method: *eagle, draft_branches: {min: 2}}
      - {rejection_sampling: [true], draft_method: *eagle, token_threshold: {not: [1]}}
      - {rejection_sampling: [true], draft_method: *eagle, summed_threshold: {not: [1]}}
      - {rejection_sampling: [true], draft_method: *eagle, deterministic: [true], release: {until: "0.5.23"}}
    effect: fails
    setting: block_verification
    why: >-
      SGLang will not start with rejection sampling or block verification here. They need a single chain of EAGLE drafts
      with both acceptance thresholds at 1. Block verification also serves DFLASH and DSPARK.
    repair: {block_verification: null, rejection_sampling: null}
    examples:
      target: *glm
      fires:
        - --tp 8 --speculative-use-block-verification
        - --tp 8 --speculative-use-block-verification --speculative-algorithm EAGLE --speculative-accept-threshold-acc 0.9
        - --tp 8 --speculative-use-rejection-sampling --speculative-algorithm EAGLE --speculative-accept-threshold-single 0.9
        - --tp 8 --speculative-use-rejection-sampling --speculative-algorithm STANDALONE --speculative-accept-threshold-single 0.9
        - {gpu: mi325x, launch: --tp 8 --speculative-use-block-verification --speculative-algorithm EAGLE --speculative-accept-threshold-acc 1.0 --speculative-eagle-topk 3}
        - --tp 8 --speculative-use-block-verification --speculative-algorithm EAGLE --speculative-accept-threshold-acc 1.0 --speculative-accept-threshold-single 0.9
        - --tp 8 --speculative-use-rejection-sampling --speculative-algorithm EAGLE3 --speculative-accept-threshold-single 0.9
        - --tp 8 --speculative-use-rejection-sampling --speculative-algorithm NEXTN --speculative-accept-threshold-single 0.9
        - {gpu: mi355x, launch: --tp 8 --speculative-use-rejection-sampling --speculative-algorithm EAGLE --speculative-accept-threshold-single 1 --speculative-eagle-topk 2}
        - --tp 8 --speculative-use-block-verification --speculative-algorithm NEXTN --speculative-accept-threshold-acc 0.9
        - --tp 8 --speculative-use-block-verification --speculative-algorithm EAGLE3 --speculative-accept-threshold-acc 0.9
        - --tp 8 --speculative-use-rejection-sampling --speculative-algorithm EAGLE --speculative-accept-threshold-single 1 --speculative-accept-threshold-acc 0.9
        - --tp 8 --speculative-use-block-verification --speculative-algorithm NEXTN --speculative-accept-threshold-acc 1.0 --speculative-accept-threshold-single 0.9
        - --tp 8 --speculative-use-block-verification --speculative-accept-threshold-single 0.9 --speculative-algorithm EAGLE3
        - --tp 8 --speculative-use-rejection-sampling --speculative-algorithm EAGLE3 --speculative-accept-threshold-single 1 --speculative-accept-threshold-acc 0.9
        - --tp 8 --speculative-use-block-verification --speculative-algorithm EAGLE3 --speculative-accept-threshold-acc 1.0 --speculative-eagle-topk 2
        - --tp 8 --speculative-use-block-verification --speculative-algorithm NEXTN --speculative-accept-threshold-acc 1.0 --speculative-eagle-topk 3
        - --tp 8 --speculative-use-rejection-sampling --speculative-algorithm NEXTN --speculative-accept-threshold-single 1 --speculative-eagle-topk 4
      passes:
        - --tp 8 --speculative-use-block-verification --speculative-algorithm EAGLE --speculative-accept-threshold-acc 1.0
        - --tp 8 --speculative-algorithm EAGLE --speculative-accept-threshold-single 0.9 --speculative-accept-threshold-acc 0.9 --speculative-eagle-topk 3
        - {engine_version: "0.5.20", launch: --tp 8 --speculative-use-rejection-sampling --speculative-algorithm EAGLE}
        - --tp 8 --speculative-use-block-verification --speculative-algorithm EAGLE3 --speculative-eagle-topk 1
        - {model: amd/MiniMax-M3.1-Flash-Quark-MXFP4, launch: --tp 8 --speculative-use-block-verification --speculative-algorithm DSPARK --speculative-accept-threshold-acc 0.9}
        - --tp 8 --speculative-use-block-verification --speculative-algorithm NEXTN
        - --tp 8 --speculative-use-block-verification --speculative-algorithm DFLASH --speculative-accept-threshold-acc 1.0 --speculative-use-rejection-sampling --speculative-eagle-topk 2
        - {gpu: b200, engine_version: "0.5.22", launch: --tp 8 --speculative-use-block-verification --speculative-algorithm EAGLE --speculative-accept-threshold-acc 1.0 --enable-deterministic-inference}
        - {model: amd/GLM-5.2-MXFP4, launch: --tp 8 --speculative-use-block-verification --speculative-algorithm EAGLE --speculative-accept-threshold-acc 1.0 --speculative-use-rejection-sampling --speculative-eagle-topk 1}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:233,1656-1675"]

  - code: draft-all-to-all-unsupported
    title: The draft cannot use this all-to-all backend
    when: {engine: [sglang], draft_method: {not: [null, NGRAM]}}
    any:
      - {draft_all_to_all: [deepep_v2]}
      - {draft_all_to_all: [null], all_to_all: [deepep_v2]}
      - {draft_method: [DSPARK], runs.attention_groups: {min: 2}, all_to_all: [null, none], draft_all_to_all: {not: [null, none]}}
      - {draft_method: [DSPARK], runs.attention_groups: {min: 2}, all_to_all: {not: [null, none]}, draft_all_to_all: [none]}
    effect: fails
    setting: draft_all_to_all
    why: >-
      SGLang will not start, because no draft can use DeepEP v2, and DSpark with data-parallel attention must use the
      model's own all-to-all backend.
    fix: Beside DeepEP v2, set {name.draft_all_to_all} deepep. For DSpark, remove it.
    examples:
      target: *glm
      fires:
        - --tp 8 --speculative-algorithm EAGLE --moe-a2a-backend deepep_v2
        - {model: deepseek-v4.1-flash, launch: --tp 8 --attn-dp-size 8 --speculative-algorithm DSPARK --speculative-moe-a2a-backend deepep}
        - --tp 8 --speculative-algorithm DSPARK --moe-a2a-backend deepep_v2 --speculative-moe-a2a-backend none --attn-dp-size 3
        - {model: glm-5, engine_version: "0.5.23", launch: --tp 8 --attn-dp-size 2 --speculative-algorithm DSPARK --speculative-moe-a2a-backend deepep}
      passes:
        - --tp 8 --speculative-algorithm EAGLE --moe-a2a-backend deepep_v2 --speculative-moe-a2a-backend deepep
        - {model: deepseek-v4.1-flash, gpu: mi325x, launch: --tp 8 --attn-dp-size 8 --speculative-algorithm DSPARK --speculative-moe-a2a-backend none}
        - {model: deepseek-v3.2, launch: --tp 8 --attn-dp-size 8 --speculative-moe-a2a-backend deepep_v2}
        - {model: mistral-large-4, launch: --tp 8 --attn-dp-size 8 --speculative-algorithm DSPARK}
        - {model: deepseek-v4.1-flash, gpu: b300, launch: --tp 8 --speculative-algorithm DSPARK --speculative-moe-a2a-backend deepep}
        - {model: deepseek-v4.1-flash, gpu: b300, engine_version: "0.5.23", launch: --tp 8 --attn-dp-size 8 --speculative-algorithm DSPARK --speculative-moe-a2a-backend none}
        - {gpu: mi325x, launch: --tp 8 --speculative-algorithm NGRAM --moe-a2a-backend deepep_v2}
        - {model: glm-5, launch: --tp 8 --speculative-algorithm DSPARK --moe-a2a-backend deepep_v2 --speculative-moe-a2a-backend none}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:835", "sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:920"]

  - code: hy4-drafts-only-with-mtp
    title: Hy4-preview does not hand its hidden states to a separate draft
    when: {engine: [sglang], family: [hy4], draft_method: [EAGLE3, DFLASH, DSPARK], draft_model: {not: [null]}}
    effect: fails
    setting: draft_method
    why: "{draft_method} drafts from the model's intermediate hidden states, which SGLang's code for this model does not expose. It will not start."
    fix: Set {name.draft_method} EAGLE and remove {name.draft_model}, to use the checkpoint's own MTP head.
    examples:
      target: {<<: *v41, model: hy4-preview}
      fires:
        - --tp 8 --speculative-algorithm EAGLE3 --speculative-draft-model-path ./draft --speculative-draft-attention-backend triton
        - --tp 8 --speculative-algorithm DSPARK --speculative-draft-model-path ./draft --speculative-draft-attention-backend triton
        - --tp 8 --speculative-algorithm DFLASH --speculative-draft-model-path ./draft --speculative-draft-attention-backend triton
      passes: [--tp 8 --speculative-algorithm EAGLE]
    evidence: ["sglang 1.0.1 sglang/srt/model_executor/model_runner_components/attention_backend_setup.py:60,72"]
