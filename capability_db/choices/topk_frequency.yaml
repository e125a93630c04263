options:
  - decision: topk_frequency
    when: {engine: [sglang], family: [minimax-m3]}
    value: 2
    set: {topk_frequency: 2}
    unless: &costs-mono [{when: {runs.mono_decode: [true]}, because: It would turn mono decode off.}]
    reason: &shared Pairs of layers share one selection of tokens, which changes answers. It broke 5 of 44 long tool calls in the one published test.
    evidence: [topk-sharing-harm]
  - decision: topk_frequency
    when: {engine: [vllm], family: [minimax-m3]}
    value: 2
    set: {text_index_cache: true, text_topk_frequency: 2}
    unless: *costs-mono
    reason: *shared
    evidence: [topk-sharing-harm]
  - decision: topk_frequency
    when: {engine: [sglang], family: [minimax-m3], arch: [gfx950]}
    value: 1
    set: {topk_frequency: 1}
    reason: It is set explicitly, because SGLang up to 0.5.22 defaults to 2.
    detail: At 2, layers share their selection of tokens, which broke tool calls at long context.
    drawback: &slower-but-exact It keeps the answers exact, but --allow-lossy lets layers share their selection of tokens.
    evidence: [topk-sharing-harm, "sglang 0.5.22 sglang/srt/environ.py:1808"]
  - decision: topk_frequency
    when: {own_topk_frequency: [null]}
    reason: This model has no such setting.
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v41/attention.py", "vllm 0.35.0 vllm/models/glm5next/common/attention.py:615"]
  - decision: topk_frequency
    when: {own_topk_frequency: {min: 2}}
    reason: This is the model's own value.
    detail: Its layers share selections by design. The sharing layers have no indexer weights, so it is not forced to 1.
    evidence: ["vllm 0.35.0 vllm/model_executor/models/utils.py:1051", https://github.com/ROCm/ATOM/pull/1260]
  - decision: topk_frequency
    reason: This is the model's own value.
    detail: Every layer makes its own selection of tokens.
    drawback: *slower-but-exact
    evidence: ["vllm 0.35.0 vllm/model_executor/models/utils.py:1069", "sglang 1.0.1 sglang/srt/configs/model_config.py:693"]

  - &pinned
    decision: topk_frequency
    only_pinned: true
    when: {engine: [vllm], family: [minimax-m3]}
    set: {text_index_cache: true, text_topk_frequency: "{pin}"}
    reason: It is passed to the engine as given. Sharing selections between layers changes answers.
    evidence: [topk-sharing-harm]
  - {<<: *pinned, when: {engine: [sglang], family: [dsa]}, set: {model_topk_frequency: "{pin}"}}
  - {<<: *pinned, when: {}, set: {topk_frequency: "{pin}"}}
