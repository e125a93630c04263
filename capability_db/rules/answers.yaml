# Settings that the engine accepts, and that change what the user gets back or how soon.
outcomes:
  - fact: own.tool_parser
    when: {engine: [vllm]}
    cases:
      - {when: &v41 {family: [deepseek-v4.1]}, value: deepseek_v41}
      - {when: &v4 {family: [deepseek-v4]}, value: deepseek_v4}
      - {when: &v32 {model: [deepseek-v3.2]}, value: deepseek_v32}
      - {when: &glm {model: [glm-5, glm-5.1, glm-5.2, glm-5.3, glm-5.3-flash]}, value: glm47}
      - {when: &m3 {family: [minimax-m3]}, value: minimax_m3}
    evidence: &vllm-recipes [v41-vllm-recipe, v4-vllm-recipe, v32-vllm-recipe, glm-vllm-recipe, minimax-vllm-benchmarks]
  - fact: own.reasoning_parser
    when: {engine: [vllm]}
    cases: [{when: *v32, value: deepseek_v3}, {when: *glm, value: glm45}, {same_as: own.tool_parser}]
    evidence: *vllm-recipes

  - fact: own.tool_parser
    when: {engine: [sglang]}
    cases:
      - {when: *v41, value: deepseekv41}
      - {when: *v4, value: deepseekv4}
      - {when: *v32, value: deepseekv32}
      - {when: *glm, value: glm47}
      - {when: *m3, value: minimax-m3}
    evidence: [sglang-commands]
  - fact: own.reasoning_parser
    when: {engine: [sglang]}
    cases:
      - {when: *v41, value: deepseek-v41}
      - {when: *v4, value: deepseek-v4}
      - {when: *v32, value: deepseek-v3}
      - {when: *glm, value: glm45}
      - {when: *m3, value: minimax-m3}
    evidence: [sglang-commands]

  - fact: topk_share
    cases: [{computed: quotient, using: {of: [topk, own_topk]}}]
    evidence: [&topk "vllm 0.35.0 vllm/models/deepseek_v32/attention.py:72"]

rules:
  - code: tool-parser-of-other-model
    title: The tool-call parser is another model's
    when: {tool_parser: {not: [null, "", auto, hf]}, tool_parser_plugin: {not: [true]}}
    any:
      - {<<: *v41, tool_parser: {not: [deepseek_v41, deepseekv41]}}
      - {<<: *v4, tool_parser: {not: [deepseek_v4, deepseekv4]}}
      # DeepSeek-V3.2-Exp keeps V3.1's format.
      - {<<: *v32, tool_parser: {not: [deepseek_v32, deepseekv32, deepseek_v31, deepseekv31]}}
      - {<<: *glm, tool_parser: {not: [glm47, glm45, glm]}}
      - {<<: *m3, tool_parser: {not: [minimax_m3, minimax-m3]}}
    effect: wrong-output
    setting: tool_parser
    why: >-
      The {tool_parser} parser looks for another model's tool-call format. This model's tool calls will reach the client as
      plain text.
    repair: {tool_parser: "{own.tool_parser}"}
    examples:
      target: &h200 {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - --tool-call-parser hermes
        - --tool-call-parser deepseek_v4
        - {model: deepseek-v4-flash, launch: --tool-call-parser deepseek_v3}
        - {model: deepseek-v3.2, launch: --tool-call-parser hermes}
        - {model: glm-5, launch: --tool-call-parser hermes}
        - {model: glm-5.1, launch: --tool-call-parser hermes}
        - {model: glm-5.2, launch: --tool-call-parser hermes}
        - {model: glm-5.3, launch: --tool-call-parser hermes}
        - {model: glm-5.3-flash, launch: --tool-call-parser hermes}
        - {model: minimax-m3, launch: --tool-call-parser minimax_m2}
        - &sglang {engine: sglang, engine_version: "1.0.1", launch: --tool-call-parser qwen}
      passes:
        - --tool-call-parser deepseek_v41
        - --tool-call-parser hf
        - --tool-call-parser hermes --tool-parser-plugin mine.py
        - {model: deepseek-v4-flash, launch: --tool-call-parser deepseek_v4}
        - {model: deepseek-v3.2, launch: --tool-call-parser deepseek_v32}
        - {model: deepseek-v3.2, launch: --tool-call-parser deepseek_v31}
        - {model: glm-5.3, launch: --tool-call-parser glm47}
        - {model: glm-5.3, launch: --tool-call-parser glm45}
        - {model: minimax-m3, launch: --tool-call-parser minimax_m3}
        - -tp 8
        - {<<: *sglang, launch: --tool-call-parser auto}
        - {<<: *sglang, model: glm-5.3, launch: --tool-call-parser glm}
        - {<<: *sglang, model: deepseek-v3.2, launch: --tool-call-parser deepseekv31}
        - {<<: *sglang, launch: --tool-call-parser deepseekv41}
        - {<<: *sglang, model: deepseek-v4-flash, launch: --tool-call-parser deepseekv4}
        - {<<: *sglang, model: deepseek-v3.2, launch: --tool-call-parser deepseekv32}
        - {<<: *sglang, model: minimax-m3, launch: --tool-call-parser minimax-m3}
    evidence: [vllm 0.36.0 vllm/tool_parsers/__init__.py, "sglang 1.0.1 sglang/srt/function_call/deepseekv41_detector.py:13"]

  - code: reasoning-parser-of-other-model
    title: The reasoning parser is another model's
    when: {reasoning_parser: {not: [null, "", auto, hf]}, reasoning_parser_plugin: {not: [true]}}
    any:
      - family: [deepseek-v4.1, deepseek-v4]
        reasoning_parser: {not: [deepseek_v41, deepseek_v4, deepseek-v41, deepseek-v4]}
      - {<<: *v32, reasoning_parser: {not: [deepseek_v3, deepseek-v3]}}
      - {<<: *glm, reasoning_parser: {not: [glm45, glm47]}}
      - {<<: *m3, reasoning_parser: {not: [minimax_m3, minimax-m3]}}
    effect: lossy
    setting: reasoning_parser
    why: >-
      The {reasoning_parser} parser was written for another model's reasoning markers and thinking switch. It can put this
      model's reasoning in the answer, or its answer in the reasoning.
    repair: {reasoning_parser: "{own.reasoning_parser}"}
    examples:
      target: *h200
      fires:
        - --reasoning-parser qwen3
        - {model: deepseek-v4-flash, launch: --reasoning-parser qwen3}
        - {model: deepseek-v3.2, launch: --reasoning-parser glm45}
        - {model: glm-5.3, launch: --reasoning-parser deepseek_v3}
        - {model: minimax-m3, launch: --reasoning-parser minimax_m2}
        - {<<: *sglang, launch: --reasoning-parser qwen3}
      passes:
        - --reasoning-parser deepseek_v41
        - --reasoning-parser qwen3 --reasoning-parser-plugin mine.py
        - {model: deepseek-v4-flash, launch: --reasoning-parser deepseek_v4}
        - {model: deepseek-v3.2, launch: --reasoning-parser deepseek_v3}
        - {model: glm-5.3, launch: --reasoning-parser glm45}
        - {model: glm-5.3, launch: --reasoning-parser glm47}
        - {model: minimax-m3, launch: --reasoning-parser minimax_m3}
        - {<<: *sglang, launch: --reasoning-parser auto}
        - {<<: *sglang, launch: --reasoning-parser deepseek-v41}
        - {<<: *sglang, model: minimax-m3, launch: --reasoning-parser minimax-m3}
        - {engine: sglang, engine_version: "1.0.1", launch: --reasoning-parser deepseek-v4}
        - {model: deepseek-v3.2}
        - {model: glm-5.3, launch: --reasoning-parser hf}
        - {engine: sglang, engine_version: "1.0.1"}
        - {model: deepseek-v4-pro, launch: --reasoning-parser deepseek_v4}
        - {model: minimax-m3.1-flash, engine: sglang, engine_version: "1.0.1", launch: --reasoning-parser minimax-m3}
    evidence: [vllm 0.36.0 vllm/reasoning/__init__.py, sglang 1.0.1 sglang/srt/parser/reasoning_parser.py]

  - code: topk-overridden
    title: The launch changes how many tokens each query attends to
    when: {family: [dsa, deepseek-v4, deepseek-v4.1], topk_share: {not: [null, 1]}}
    effect: lossy
    setting: topk
    why: Answers will change, because each query attends to {topk} cached tokens, and the model was trained with {own_topk}.
    repair: {topk: null}
    examples:
      target: {<<: *h200, model: glm-5.3}
      fires:
        - --hf-overrides '{"index_topk":128}'
        - {model: deepseek-v4-flash, launch: --hf-overrides.index_topk 1024}
        - {<<: *sglang, model: deepseek-v4.1-flash, launch: "--json-model-override-args '{\"index_topk\":256}'"}
      passes: [--hf-overrides.index_topk 2048, -tp 8]
    evidence: [*topk]

  - code: decode-graphs-off
    title: Decoding runs without CUDA graphs
    when: {kv_connector: [null], disaggregation: {not: [prefill]}}
    any: [{eager: [true]}, {graph_mode: [NONE]}, {no_decode_graphs: [true]}, {decode_graphs: [disabled]}]
    effect: slower
    setting: eager
    why: >-
      Decoding will be slower, because this launch turns off CUDA graphs. The CPU then starts every kernel of every step
      separately. That is useful for debugging, and on a server that only prefills.
    repair: {eager: null, graph_mode: null, no_decode_graphs: null, decode_graphs: null}
    examples:
      target: *h200
      fires:
        - --enforce-eager
        - -cc.cudagraph_mode NONE
        - {<<: *sglang, launch: --disable-decode-cuda-graph}
        - {<<: *sglang, launch: --cuda-graph-backend-decode disabled}
      passes:
        - -cc.cudagraph_mode FULL_DECODE_ONLY
        - --enforce-eager --kv-transfer-config '{"kv_connector":"NixlConnector","kv_role":"kv_producer"}'
        - {<<: *sglang, launch: --disable-decode-cuda-graph --disaggregation-mode prefill}
    evidence: [{source: vllm 0.36.0 vllm/config/model.py, summary: enforce_eager turns off compilation and graphs}]
