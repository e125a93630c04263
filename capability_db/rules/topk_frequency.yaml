rules:
  - code: topk-sharing
    title: Layers share a top-k selection that the model was not trained to share
    when: {own_topk_frequency: [1], runs.topk_frequency: {min: 2}}
    any: [{engine: [vllm]}, {family: [dsa]}]
    effect: lossy
    setting: topk_frequency
    why: &harm >-
      A top-k frequency of {runs.topk_frequency} changes the model's answers. Each group of {runs.topk_frequency} layers
      shares one choice of which tokens to attend to, where every layer should make its own. On MiniMax-M3 at long
      context, 5 of 44 tool calls broke at frequency 2 and 32 of 42 at frequency 4, against 0 of 54 at frequency 1.
    repair: {topk_frequency: null, text_topk_frequency: null, text_index_cache: null, model_topk_frequency: null}
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --hf-overrides '{"index_topk_freq":4}'
        - {model: minimax-m3, gpu: mi355x, launch: --hf-overrides.text_config.use_index_cache true --hf-overrides.text_config.index_topk_freq 2}
        - engine: sglang
          engine_version: "1.0.1"
          launch: --tp 8 --json-model-override-args '{"index_topk_freq":2}'
      passes:
        - -tp 8 --hf-overrides '{"index_topk_freq":1}'
        - {model: glm-5.3, launch: -tp 8}
    evidence: [topk-sharing-harm]

  - code: topk-sharing-minimax
    title: SGLang shares MiniMax's top-k selection, by default up to 0.5.22
    when: {engine: [sglang], family: [minimax-m3], runs.topk_frequency: {min: 2}}
    effect: lossy
    setting: topk_frequency
    why: *harm
    repair: {topk_frequency: 1}
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: sglang, engine_version: "0.5.22"}
      fires:
        - --tp 4
        - {engine_version: "1.0.1", launch: SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=4 --tp 4}
      passes:
        - SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=1 --tp 4
        - {engine_version: "0.5.23", launch: --tp 4}
    evidence: [topk-sharing-harm, "sglang 0.5.22 sglang/srt/environ.py:1808"]

  - code: topk-frequency-pinned
    title: SGLang ignores the top-k frequency here
    when: {engine: [sglang], given.topk_frequency: [true]}
    any:
      - {family: {not: [minimax-m3]}}
      - {arch: {not: [gfx950]}, topk_frequency: {min: 2}}
      - {batch_overlap: [true], topk_frequency: {min: 2}}
    effect: ignored
    setting: topk_frequency
    why: "{name.topk_frequency} does nothing here. SGLang uses it only for MiniMax on gfx950, with two-batch overlap off."
    repair: {topk_frequency: null}
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {gpu: h200, launch: SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=2 --tp 8}
        - SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=2 --tp 8 --enable-two-batch-overlap
        - {model: glm-5.3, launch: SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=1 --tp 8}
      passes:
        - SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=2 --tp 8
        - {gpu: h200, launch: SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ=1 --tp 8 --enable-two-batch-overlap}
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse/rocm_backend.py:84"]

  - code: topk-frequency-unread
    title: Nothing reads this top-k override
    any:
      - {engine: [vllm], given.topk_frequency: [true], family: [deepseek-v4.1, deepseek-v4, glm-5.3-flash, hy4, mistral-large-4, qwen3.8-flash-next]}
      - {engine: [vllm], given.text_topk_frequency: [true], family: [glm-5.3-flash]}
      - {engine: [vllm], given.text_topk_frequency: [true], family: [minimax-m3], vendor: [nvidia]}
      - {engine: [sglang], given.model_topk_frequency: [true], family: {not: [dsa]}}
    effect: ignored
    setting: topk_frequency
    why: The override of index_topk_freq does nothing. {engine_title} never reads it for this model on {arch}.
    repair: {topk_frequency: null, index_cache: null, text_topk_frequency: null, text_index_cache: null, model_topk_frequency: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --hf-overrides '{"index_topk_freq":4}'
        - {model: deepseek-v4-flash, launch: --hf-overrides.index_topk_freq 4}
        - {model: glm-5.3-flash, launch: --hf-overrides.index_topk_freq 4}
        - {model: hy4-preview, launch: --hf-overrides.index_topk_freq 4}
        - {model: mistral-large-4, launch: --hf-overrides.index_topk_freq 4}
        - {model: qwen3.8-flash-next, launch: --hf-overrides.index_topk_freq 4}
        - {model: glm-5.3-flash, launch: --hf-overrides.text_config.index_topk_freq 4}
        - {model: minimax-m3, launch: --hf-overrides.text_config.index_topk_freq 4}
        - engine: sglang
          engine_version: "1.0.1"
          launch: --json-model-override-args '{"index_topk_freq":4}'
      passes:
        - model: deepseek-v3.2
          launch: -tp 8 --hf-overrides '{"index_topk_freq":4}'
        - model: deepseek-v3.2
          engine: sglang
          engine_version: "1.0.1"
          launch: --json-model-override-args '{"index_topk_freq":4}'
    evidence: ["vllm 0.35.0 vllm/models/glm5next/common/attention.py:615", "vllm 0.35.0 vllm/models/minimax_m3/nvidia/model.py"]

  - code: topk-frequency-from-checkpoint
    title: The checkpoint's own sharing pattern wins
    when: {family: [dsa], model: {not: [deepseek-v3.2]}}
    any:
      - {engine: [vllm], release: {since: "0.34.0"}, given.topk_frequency: [true]}
      - {engine: [sglang], given.model_topk_frequency: [true]}
    effect: ignored
    setting: topk_frequency
    why: >-
      The override of index_topk_freq does nothing. GLM's config.json lists which layers share a top-k selection, and
      {engine_title} follows that list.
    repair: {topk_frequency: null, model_topk_frequency: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.34.0"}
      fires:
        - -tp 8 --hf-overrides '{"index_topk_freq":2}'
        - engine: sglang
          engine_version: "1.0.1"
          launch: --tp 8 --json-model-override-args '{"index_topk_freq":2}'
      passes:
        - -tp 8
        - {engine_version: "0.33.0", launch: --hf-overrides.index_topk_freq 2}
        - {model: deepseek-v3.2, launch: --hf-overrides.index_topk_freq 2}
    evidence: ["vllm 0.35.0 vllm/model_executor/models/utils.py:1051", "sglang 1.0.1 sglang/srt/configs/model_config.py:693"]

  - code: topk-frequency-against-design
    title: The frequency of a model that shares by design is overridden
    when: {engine: [vllm], family: [dsa], release: {until: "0.34.0"}, own_topk_frequency: [4], topk_frequency: {not: [null, 4]}}
    effect: wrong-output
    setting: topk_frequency
    why: >-
      Overriding index_topk_freq gives wrong answers with this model, which is built for a frequency of 4. Layers that
      share a top-k selection have no indexer weights, and another frequency puts indexers on the wrong layers.
    repair: {topk_frequency: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.33.0"}
      fires:
        - -tp 8 --hf-overrides '{"index_topk_freq":2}'
      passes:
        - -tp 8 --hf-overrides '{"index_topk_freq":4}'
        - {engine_version: "0.34.0", launch: --hf-overrides.index_topk_freq 2}
        - {model: hy4-preview, launch: --hf-overrides.index_topk_freq 2}
    evidence: ["vllm 0.33.0 vllm/model_executor/models/deepseek_v2.py", https://github.com/ROCm/ATOM/pull/1260]

  - code: topk-frequency-not-nested
    title: MiniMax's top-k override is outside text_config
    when: {engine: [vllm], family: [minimax-m3], release: {until: "0.33.0"}}
    any: &top-level [{given.topk_frequency: [true]}, {given.index_cache: [true]}]
    effect: ignored
    setting: topk_frequency
    why: >-
      index_topk_freq and use_index_cache do nothing at the top level of --hf-overrides. For MiniMax, vLLM reads them
      only under text_config.
    repair: {topk_frequency: null, index_cache: null}
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: vllm, engine_version: "0.32.0"}
      fires:
        - -tp 4 --hf-overrides '{"index_topk_freq":4}'
        - -tp 4 --hf-overrides '{"use_index_cache":true}'
      passes:
        - -tp 4 --hf-overrides '{"text_config":{"use_index_cache":true,"index_topk_freq":4}}'
        - {engine_version: "0.33.0", launch: --hf-overrides.index_topk_freq 4}
    evidence: ["vllm 0.30.0 vllm/models/minimax_m3/amd/model.py:167"]

  - code: topk-frequency-not-nested-refused
    title: MiniMax's top-k override outside text_config is refused
    when: {engine: [vllm], family: [minimax-m3], release: {since: "0.33.0"}}
    any: *top-level
    effect: fails
    setting: topk_frequency
    why: >-
      vLLM refuses to start with index_topk_freq or use_index_cache at the top level of --hf-overrides. For MiniMax, it
      reads them only under text_config.
    repair: {topk_frequency: null, index_cache: null}
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: vllm, engine_version: "0.33.0"}
      fires:
        - -tp 4 --hf-overrides '{"index_topk_freq":4}'
        - -tp 4 --hf-overrides '{"use_index_cache":true}'
      passes:
        - -tp 4 --hf-overrides '{"text_config":{"use_index_cache":true,"index_topk_freq":4}}'
        - {engine_version: "0.32.0", launch: --hf-overrides.index_topk_freq 4}
    evidence: ["vllm 0.35.0 vllm/model_executor/models/config.py:1347"]

  - code: topk-frequency-needs-index-cache
    title: MiniMax's top-k frequency without use_index_cache
    when: {engine: [vllm], family: [minimax-m3], vendor: [amd], given.text_topk_frequency: [true], text_index_cache: [false]}
    effect: ignored
    setting: text_topk_frequency
    why: >-
      index_topk_freq does nothing unless use_index_cache is also true. Every layer still makes its own top-k selection.
    repair: {text_topk_frequency: null}
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --hf-overrides '{"text_config":{"index_topk_freq":4}}'
      passes:
        - -tp 4 --hf-overrides '{"text_config":{"use_index_cache":true,"index_topk_freq":4}}'
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/amd/model.py:206"]

  - code: text-config-override-breaks-v41
    title: A text_config override breaks DeepSeek-V4.1's config
    when: {engine: [vllm], family: [deepseek-v4.1], text_overrides: [true]}
    effect: fails
    setting: text_overrides
    why: >-
      DeepSeek-V4.1 will not start with a text_config key in --hf-overrides. vLLM flattens this model's config, and the
      override then replaces its text config with a plain dictionary.
    repair: {text_overrides: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --hf-overrides '{"text_config":{"index_topk_freq":4}}'
      passes:
        - -tp 8
    evidence: [vllm 0.35.0 vllm/config/model.py]

  - code: topk-sharing-with-overlap
    title: Two-batch overlap with shared top-k selections
    when: {engine: [sglang], batch_overlap: [true]}
    any: [{family: [dsa], runs.topk_frequency: {min: 2}}, {family: [hy4, mistral-large-4]}]
    effect: fails
    setting: batch_overlap
    why: >-
      SGLang refuses to start with two-batch overlap when layers share a top-k selection, as they do here. The overlap
      cannot pass a selection from one layer to the next.
    repair: {batch_overlap: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {model: hy4-preview, gpu: b200, launch: --tp 8 --enable-two-batch-overlap}
        - {model: mistral-large-4, launch: --tp 8 --enable-two-batch-overlap}
        - --tp 8 --enable-two-batch-overlap
        - model: deepseek-v3.2
          launch: --enable-two-batch-overlap --json-model-override-args '{"index_topk_freq":2}'
      passes:
        - {model: deepseek-v3.2, launch: --tp 8 --enable-two-batch-overlap}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_hook.py:74"]
