rules:
  - code: draft-method-unsupported
    title: The model does not support this method of speculative decoding
    any:
      - {engine: [sglang], family: [deepseek-v4.1], draft_method: {not: [null, DSPARK]}}
      - {engine: [sglang], family: [deepseek-v4], draft_method: {not: [null, EAGLE, DSPARK]}}
      - {engine: [vllm], family: [deepseek-v4.1, mistral-large-4], draft_method: [mtp, deepseek_mtp]}
      - {engine: [vllm], family: [qwen3.8-flash-next], draft_method: [eagle, eagle3, dflash, dspark, draft_model, suffix]}
      - {engine: [sglang], model: [minimax-m3.1-flash], quantization: [nvfp4], release: {since: "0.5.23"}, draft_method: {not: [null, DSPARK, DFLASH]}}
    effect: fails
    setting: draft_method
    why: "{engine_title} refuses to start this model with the speculative decoding method {draft_method}."
    fix: Use the speculative settings that `advisor recommend` prints for this model, or remove them all.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {engine: vllm, engine_version: "0.35.0", launch: -tp 8 --spec-method mtp --spec-tokens 3}
        - {model: mistral-large-4, engine: vllm, engine_version: "0.35.0", launch: -tp 8 --spec-method mtp --spec-tokens 3}
        - {engine: vllm, engine_version: "0.35.0", launch: -tp 8 --spec-method deepseek_mtp --spec-tokens 3}
        - {model: qwen3.8-flash-next, engine: vllm, engine_version: "0.35.0", launch: -tp 8 --spec-method suffix --spec-tokens 3}
        - --speculative-algorithm EAGLE
        - {model: deepseek-v4-flash, launch: --speculative-algorithm NGRAM}
        - {model: minimax-m3.1-flash, engine_version: "0.5.23", launch: --speculative-algorithm EAGLE3}
        - {model: nvidia/Qwen3.8-Flash-Next-NVFP4, engine: vllm, engine_version: "0.35.0", launch: -tp 8 --spec-method dspark --spec-tokens 5}
        - {model: qwen3.8-flash-next, engine: vllm, engine_version: "0.35.0", launch: -tp 4 --spec-method draft_model --spec-tokens 3}
        - {model: qwen3.8-flash-next, engine: vllm, engine_version: "0.35.0", launch: -tp 8 --spec-method eagle3 --spec-tokens 3}
        - {model: qwen3.8-flash-next, engine: vllm, engine_version: "0.35.0", launch: -tp 8 --spec-method dflash --spec-tokens 3}
      passes:
        - {engine: vllm, engine_version: "0.35.0", launch: -tp 8 --spec-method dspark --spec-tokens 5}
        - --tp 8
        - --speculative-algorithm DSPARK
        - {model: deepseek-v4-flash, launch: --tp 8}
        - {model: deepseek-v4-flash, launch: --speculative-algorithm EAGLE}
        - {model: deepseek-v4-flash, launch: --speculative-algorithm DSPARK}
        - {model: minimax-m3.1-flash, launch: --tp 4}
        - {model: minimax-m3.1-flash, launch: --speculative-algorithm DSPARK}
        - {model: minimax-m3.1-flash, launch: --speculative-algorithm DFLASH}
        - {model: minimax-m3.1-flash, engine_version: "0.5.22", launch: --speculative-algorithm EAGLE3}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:410", vllm 0.35.0 vllm/config/speculative.py]

  - code: draft-needs-newer-release
    title: This release cannot run the model's draft head here
    when: {model: [minimax-m3.1-flash], draft_method: [dspark, DSPARK]}
    any:
      - {engine: [sglang], quantization: [nvfp4], release: {since: "0.5.23", until: "1.0.1"}, arch: [gfx942, gfx950, sm90]}
      - {engine: [sglang], release: {until: "0.5.23"}, draft_model: [null]}
      - {engine: [vllm], release: {until: "0.34.0"}}
    effect: fails
    setting: draft_method
    why: >-
      {engine_title} {release} cannot run MiniMax-M3.1's DSpark speculative decoding on {arch}. The server will not
      start with it.
    fix: Upgrade {engine_title}, or remove the speculative settings.
    unseen: vLLM finds that it lacks the draft's class only when it builds the draft model.
    examples:
      target: {model: minimax-m3.1-flash, gpu: mi355x, engine: sglang, engine_version: "0.5.23"}
      fires:
        - --tp 4 --speculative-algorithm DSPARK
        - {gpu: mi325x, launch: --speculative-algorithm DSPARK}
        - {gpu: h200, launch: --speculative-algorithm DSPARK}
        - {engine_version: "0.5.22", launch: --speculative-algorithm DSPARK}
        - {engine: vllm, engine_version: "0.33.0", launch: --spec-method dspark --spec-tokens 7}
      passes:
        - {engine_version: "1.0.1", launch: --tp 4 --speculative-algorithm DSPARK}
        - {gpu: b200, launch: --speculative-algorithm DSPARK}
        - {engine_version: "0.5.22", launch: --speculative-algorithm DSPARK --speculative-draft-model-path ./draft}
        - {engine: vllm, engine_version: "0.34.0", launch: --spec-method dspark --spec-tokens 7}
    evidence: ["sglang 0.5.23 sglang/srt/arg_groups/model_overrides/minimax_m3.py:68", vllm 0.34.0 vllm/models/minimax_m3/common/dspark.py]

  - code: draft-model-needed
    title: Speculative decoding needs a draft model that the checkpoint does not hold
    when: {recommending: [true], draft_head: [null], wanted.draft_tokens: {min: 1}, draft_method: [null]}
    effect: note
    why: >-
      The command leaves speculative decoding off, because this checkpoint has no draft head to propose tokens. The rest
      of the advice allows for the draft length of {wanted.draft_tokens} that you asked for.
    fix: Add a draft model of your own to the command, such as an EAGLE3 one.
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {recommend: {draft_tokens: 3}}
        - {recommend: {draft_tokens: 1}}
      passes:
        - {recommend: {draft_tokens: 0}}
    evidence: [https://github.com/vllm-project/recipes/blob/main/models/MiniMaxAI/MiniMax-M3.yaml]

  - code: draft-tokens-missing
    title: Speculative decoding is on without a number of tokens
    when: {engine: [vllm], speculative_tokens: [null], draft_model: [null]}
    any:
      - {draft_method: [mtp, deepseek_mtp, eagle, eagle3]}
      - {draft_method: [dspark], release: {until: "0.34.0"}}
    effect: fails
    setting: speculative_tokens
    why: >-
      Speculative decoding with the method {draft_method} needs num_speculative_tokens when no draft model is given.
      Without it, vLLM {release} will not start.
    fix: Set {name.speculative_tokens} to the number of tokens to draft in each step.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --speculative-config '{"method":"mtp"}'
        - --spec-method deepseek_mtp
        - --spec-method eagle
        - --spec-method eagle3
        - {model: deepseek-v4.1-flash, engine_version: "0.33.0", launch: --spec-method dspark}
      passes:
        - -tp 8 --speculative-config '{"method":"mtp","num_speculative_tokens":3}'
        - {model: deepseek-v4.1-flash, engine_version: "0.34.0", launch: --spec-method dspark}
    evidence: ["vllm 0.35.0 vllm/config/speculative.py:1960"]

  - code: draft-source-missing
    title: Speculative decoding is on with nothing to draft from
    when: {engine: [vllm], speculative_tokens: {min: 1}, draft_model: [null], draft_method: [null, eagle, eagle3, draft_model]}
    effect: fails
    setting: draft_method
    why: >-
      Speculative decoding is on, but nothing is named to draft the tokens, so vLLM will not start. It needs a draft
      model, or a method that uses the checkpoint's own draft head.
    fix: >-
      Set {name.draft_method} to mtp or dspark, whichever the checkpoint has. Or name a draft model in
      {name.draft_model}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --speculative-config '{"num_speculative_tokens":3}'
        - --spec-tokens 1 --spec-method eagle
        - --spec-tokens 3 --spec-method eagle3
        - --spec-tokens 3 --spec-method draft_model
      passes:
        - -tp 8 --speculative-config '{"method":"mtp","num_speculative_tokens":3}'
    evidence: ["vllm 0.30.0 vllm/config/speculative.py:1127"]

  - code: draft-shape-incomplete
    title: SGLang's EAGLE settings are given only in part
    when: {engine: [sglang], draft_method: [EAGLE, EAGLE3, NEXTN], adaptive_drafts: [false]}
    any:
      - {draft_steps: [null], given.draft_branches: [true]}
      - {draft_steps: [null], given.verify_tokens: [true]}
      - {given.draft_steps: [true], draft_branches: [null], attention: [mla]}
    effect: fails
    setting: draft_steps
    why: >-
      Only some of SGLang's three EAGLE settings are given, so the server will not start. SGLang chooses the steps,
      top-k and draft tokens itself only if all three are left out.
    fix: >-
      Give all three, such as {name.draft_steps} 3 {name.draft_branches} 1 {name.verify_tokens} 4. The last number is
      the steps plus 1.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --speculative-algorithm EAGLE --speculative-num-steps 3
        - {model: glm-5.3-flash, launch: --speculative-algorithm EAGLE --speculative-num-steps 3}
        - --speculative-algorithm EAGLE3 --speculative-eagle-topk 1
        - --speculative-algorithm NEXTN --speculative-num-draft-tokens 4
      passes:
        - --tp 8 --speculative-algorithm EAGLE
        - --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 1 --speculative-num-draft-tokens 4
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:1591,1714"]

  - code: draft-tree-unsupported
    title: Sparse attention cannot verify a tree of draft tokens
    when: {engine: [sglang], draft_method: [EAGLE]}
    any:
      - {family: [deepseek-v4], draft_branches: {not: [1]}}
      - {attention: [mla], draft_branches: {min: 2}, runs.block_size: {min: 2}}
    effect: fails
    setting: draft_branches
    why: >-
      This model needs {name.draft_branches} 1, and the server will not start otherwise. Its attention verifies a single
      chain of draft tokens, not a tree.
    fix: >-
      Set {name.draft_branches} 1. SGLang then also needs the other two EAGLE settings, such as {name.draft_steps} 3
      {name.verify_tokens} 4.
    repair: {draft_branches: 1}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 2
        - {model: glm-5.3-flash, launch: --speculative-algorithm EAGLE --speculative-eagle-topk 4}
        - {model: deepseek-v4-flash, launch: --tp 8 --speculative-algorithm EAGLE}
        - {model: nvidia/DeepSeek-V4-Flash-NVFP4, launch: --tp 8 --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 2}
      passes:
        - --tp 8 --speculative-algorithm EAGLE --speculative-num-steps 3 --speculative-eagle-topk 1
        - {gpu: mi355x, launch: SGLANG_USE_AITER=0 --speculative-algorithm EAGLE --speculative-eagle-topk 2}
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:1714"
      - "sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:226"

  - code: dspark-head-not-known
    title: DSpark is on for a checkpoint that is not known to have its head
    when: {checkpoint_known: [false], draft_method: [dspark, DSPARK], draft_model: [null], draft_head: {not: [dspark]}}
    effect: note
    setting: draft_method
    why: >-
      DSpark speculative decoding is on, but this checkpoint is not known to hold a DSpark draft head. If it has none,
      the server will not start.
    fix: >-
      Name a DSpark draft model in {name.draft_model}, or use the method that `advisor recommend` prints for this
      checkpoint.
    examples:
      target: {model: org/DeepSeek-V4-Flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --speculative-config '{"method":"dspark","num_speculative_tokens":7}'
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 8 --speculative-algorithm DSPARK}
      passes:
        - {model: deepseek-ai/DeepSeek-V4-Flash-DSpark, launch: -tp 8 --spec-method dspark --spec-tokens 7}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:970"]
