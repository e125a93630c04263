# Settings that exist to make benchmarks repeatable, and that get copied along with a benchmark's launch.
rules:
  - code: forced-draft-acceptance
    title: Draft tokens are accepted without being verified
    any:
      - {engine: [vllm], draft_acceptance: [synthetic]}
      - {engine: [sglang], forced_acceptance_length: {min: 0.001}}
    effect: wrong-output
    setting: forced_acceptance_length
    why: >-
      The server will give wrong answers, because a benchmark setting accepts draft tokens at a fixed rate. The model
      never verifies the tokens that are served.
    repair: {draft_acceptance: null, forced_acceptance_length: null, forced_acceptance_rates: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --speculative-config '{"method":"dspark","rejection_sample_method":"synthetic","synthetic_acceptance_length":3.5}'
        - {engine: sglang, engine_version: "1.0.1", launch: SGLANG_SIMULATE_ACC_LEN=1 --tp 8 --speculative-algorithm DSPARK}
        - {gpu: mi355x, engine: sglang, engine_version: "1.0.1", launch: SGLANG_SIMULATE_ACC_LEN=0.001 --tp 8 --speculative-algorithm DSPARK}
      passes:
        - -tp 8 --speculative-config '{"method":"dspark"}'
        - {engine: sglang, engine_version: "1.0.1", launch: SGLANG_SIMULATE_ACC_LEN=-1 --tp 8 --speculative-algorithm DSPARK}
    evidence: ["vllm 0.35.0 vllm/config/speculative.py:608", "sglang 1.0.1 sglang/srt/environ.py:615"]

  - code: forced-expert-routing
    title: Tokens go to experts without regard to the router
    when: {forced_routing: [true]}
    effect: wrong-output
    setting: forced_routing
    why: >-
      The server will give wrong answers, because a benchmark setting spreads tokens evenly over the experts. The
      model's own choice of experts is ignored.
    repair: {forced_routing: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - SGLANG_SIMULATE_UNIFORM_EXPERTS=1 --tp 8
        - SGLANG_SIMULATE_ROUND_ROBIN_EXPERTS=1 --tp 8
      passes:
        - SGLANG_SIMULATE_UNIFORM_EXPERTS=0 --tp 8
    evidence: ["sglang 1.0.1 sglang/srt/environ.py:624"]

  - code: dummy-weights
    title: The weights are random
    when: {load_format: [dummy]}
    effect: wrong-output
    setting: load_format
    why: The server will answer with nonsense, because --load-format dummy fills the model with random weights.
    repair: {load_format: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --load-format dummy
      passes:
        - -tp 8 --load-format safetensors
    evidence: [vllm 0.35.0 vllm/config/load.py]

  - code: quantized-all-reduce
    title: All-reduce is quantized
    when: {runs.quick_reduce: [INT8, INT6, INT4]}
    effect: note
    setting: quick_reduce
    why: >-
      The GPUs exchange their partial results (all-reduce) rounded to {runs.quick_reduce}, which is an approximation.
      Published launches use it, and we found no report of harm to these models.
    fix: If you do not want the approximation, set {name.quick_reduce}=NONE.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_QUICK_REDUCE_QUANTIZATION=INT4 -tp 4
        - VLLM_ROCM_QUICK_REDUCE_QUANTIZATION=INT6 -tp 4
        - VLLM_ROCM_QUICK_REDUCE_QUANTIZATION=INT8 -tp 4
        - {model: glm-5.3, engine: sglang, engine_version: "1.0.1", launch: ROCM_QUICK_REDUCE_QUANTIZATION=INT8 --tp 4}
        - &by-default {model: minimax-m3.1-flash, engine: sglang, engine_version: "1.0.1", launch: --tp 4}
      passes:
        - VLLM_ROCM_QUICK_REDUCE_QUANTIZATION=FP -tp 4
        - {gpu: h200, launch: VLLM_ROCM_QUICK_REDUCE_QUANTIZATION=INT4 -tp 4}
        - {<<: *by-default, launch: ROCM_QUICK_REDUCE_QUANTIZATION=NONE --tp 4}
        - {<<: *by-default, launch: --tp 2}
        - {<<: *by-default, model: minimax-m3}
    evidence:
      - vllm 0.35.0 vllm/distributed/device_communicators/quick_all_reduce.py
      - "sglang 1.0.1 sglang/srt/distributed/device_communicators/quick_all_reduce.py:175"
