# Sizes that an engine refuses, and flags that need each other.
rules:
  - code: context-beyond-model
    title: The context is longer than the model's
    when: {context_share: {min: 1.0000001}, allow_long_context: [false], config_overrides: [false]}
    effect: fails
    setting: context
    why: >-
      The context of {context} tokens is longer than the model's limit of {max_context} tokens. The server will not
      start.
    fix: Set {name.context} to {max_context} or less.
    unseen: SGLang raises it when the model's config is loaded.
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --max-model-len 262144
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 8 --context-length 163841}
      passes:
        - -tp 8 --max-model-len 163840
    evidence: [vllm 0.35.0 vllm/config/model.py, sglang 1.0.1 sglang/srt/configs/model_config.py]

  - code: heads-not-divisible
    title: The attention heads do not divide among the GPUs
    when: {dp_attention: {not: [true]}, attention_data_parallel: [null, 1], prefill_context_parallel: [1], tp: {min: 2}}
    needs: {heads_per_rank: {multiple_of: 1}}
    effect: fails
    setting: tp
    why: The model's {heads} attention heads cannot be divided evenly among {tp} GPUs. The server will not start.
    fix: Set {name.tp} to a power of two, such as 4 or 8.
    unseen: SGLang asserts it when the model is built.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 6
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 3}
      passes:
        - -tp 8
        - -tp 64
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 6 --attn-dp-size 6}
        - {engine: sglang, engine_version: "0.5.21", launch: --tp 6 --dp-size 6 --enable-dp-attention}
    evidence: [vllm 0.35.0 vllm/config/model.py]

  - code: v4-tp-too-large
    title: DeepSeek-V4's output groups do not divide among the GPUs
    when: {dp_attention: {not: [true]}, attention_data_parallel: [null, 1], prefill_context_parallel: [1]}
    any:
      - {model: [deepseek-v4.1-flash, deepseek-v4-flash], tp: {min: 16}}
      - {model: [deepseek-v4-pro], tp: {min: 32}}
    effect: fails
    setting: tp
    why: >-
      Tensor-parallel size {tp} is too large for this model, and the server will fail. Its attention output is split
      into fewer than {tp} groups, so some GPUs would get none.
    fix: Set {name.tp} 8, and use data parallelism to span several nodes.
    unseen: Only the later vLLM releases check it when the model is built. The others fail in the first forward pass.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 16
        - {model: deepseek-v4-flash, engine: sglang, engine_version: "1.0.1", launch: --tp 16}
        - {model: deepseek-v4-pro, launch: -tp 32}
      passes:
        - -tp 8
        - {model: deepseek-v4-pro, launch: -tp 16}
        - {model: deepseek-v4-flash, engine: sglang, engine_version: "0.5.21", launch: --tp 16 --dp-size 2 --enable-dp-attention}
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v4/common/grouped_wo_a.py:26", "sglang 1.0.1 sglang/srt/models/deepseek_v4.py:1051"]

  - code: tp-above-eight
    title: The tensor-parallel group is larger than a usual node
    when: {recommending: [true], tp: {min: 9}}
    effect: note
    setting: tp
    why: >-
      Tensor-parallel size {tp} spans several nodes or GPU partitions. Every layer then waits for the links between
      them, and advisor knows of no measurement of that.
    fix: Pass --nodes to compare it with replicas, DP attention and pipeline parallelism.
    examples:
      target: {model: glm-5.3, gpu: h100, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {recommend: {gpus: 16, tp: 16}}
      passes:
        - {recommend: {gpus: 16, tp: 8}}
    evidence: [docs/decisions.md]

  - code: size-not-positive
    title: A size that must be at least 1 is not
    any:
      - {tp: {max: 0}}
      - {pipeline_parallel: {max: 0}}
      - {engine: [vllm], data_parallel: {max: 0}}
      - {engine: [vllm], max_sequences: {max: 0}}
      - {engine: [vllm], batched_tokens: {max: 0}}
      - {engine: [vllm], block_size: {max: 0}}
      - {engine: [vllm], context: [0]}
      - {speculative_tokens: {max: 0}}
      - {dspark_block: {max: 0}, draft_method: [DSPARK]}
    effect: fails
    why: >-
      A parallel size, block size, context length, batch limit or number of draft tokens is 0 or less. The server will
      not start.
    fix: Set it to 1 or more. To turn speculative decoding off, remove its settings.
    unseen: SGLang divides by a parallel size without checking it.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --speculative-config '{"method":"dspark","num_speculative_tokens":0}'
        - -tp 0
        - -pp 0
        - -dp 0
        - --max-num-seqs 0
        - --max-num-batched-tokens 0
        - --block-size 0
        - --max-model-len 0
        - {engine: sglang, engine_version: "1.0.1", launch: --speculative-algorithm DSPARK --speculative-dspark-block-size 0}
      passes:
        - -tp 8 --speculative-config '{"method":"dspark","num_speculative_tokens":1}'
        - --max-num-seqs 1 --max-num-batched-tokens 1 --block-size 1
        - {engine: sglang, engine_version: "1.0.1", launch: --speculative-algorithm DSPARK --speculative-dspark-block-size 1}
    evidence: [vllm 0.35.0 vllm/config/parallel.py, vllm 0.35.0 vllm/config/scheduler.py, sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py]

  - code: memory-fraction-out-of-range
    title: The memory fraction is not between 0 and 1
    when: {engine: [vllm]}
    any: [{memory_fraction: {max: 0}}, {memory_fraction: {min: 1.0000001}}]
    effect: fails
    setting: memory_fraction
    why: "{name.memory_fraction} must be above 0 and at most 1, but it is {memory_fraction}. The server will not start."
    fix: Write it as a fraction, such as {name.memory_fraction} 0.9 for 90%.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --gpu-memory-utilization 90
        - --gpu-memory-utilization 1.01
        - --gpu-memory-utilization 0
      passes:
        - -tp 8 --gpu-memory-utilization 0.9
        - --gpu-memory-utilization 1
    evidence: [vllm 0.35.0 vllm/config/cache.py]

  - code: memory-fraction-above-all
    title: SGLang is told to take more memory than there is
    when: {engine: [sglang], memory_fraction: {min: 1.0000001}}
    effect: fails
    setting: memory_fraction
    why: >-
      {name.memory_fraction} asks for {memory_fraction} times the GPU's memory. The server will fail when it allocates
      the KV cache.
    fix: Write it as a fraction, such as {name.memory_fraction} 0.9 for 90%.
    unseen: Validation accepts it; it fails when the pool is allocated.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --mem-fraction-static 90
        - --mem-fraction-static 1.01
      passes:
        - --tp 8 --mem-fraction-static 0.9
        - --mem-fraction-static 1
    evidence: [sglang 1.0.1 sglang/srt/server_args.py]

  - code: chunk-not-whole-pages
    title: The prefill chunk is not a whole number of pages
    when: {engine: [sglang], batched_tokens: {min: 1}, disaggregation: {not: [decode]}, chunk_pages: {min: 0}}
    needs: {chunk_pages: {multiple_of: 1}}
    effect: fails
    setting: batched_tokens
    why: >-
      {name.batched_tokens} must be a multiple of the page size, which is {runs.block_size} tokens here. With
      {batched_tokens}, the server will not start.
    fix: Set {name.batched_tokens} to a power of two, such as 4096.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --chunked-prefill-size 10000
        - --chunked-prefill-size 1
      passes:
        - --tp 8 --chunked-prefill-size 8192
        - --chunked-prefill-size 256
        - --chunked-prefill-size 10000 --disaggregation-mode decode
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:529"]

  - code: batched-tokens-below-sequences
    title: A step may hold fewer tokens than requests
    when: {engine: [vllm], sequence_share: {min: 1.0000001}}
    effect: fails
    setting: batched_tokens
    why: >-
      {name.batched_tokens} is {batched_tokens}, which is less than the {max_sequences} of {name.max_sequences}. Each
      running request needs at least one token in a step, so vLLM will not start.
    fix: Raise {name.batched_tokens} to {max_sequences} or more, or lower {name.max_sequences}.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --max-num-seqs 1024 --max-num-batched-tokens 1000
      passes:
        - -tp 8 --max-num-seqs 1024 --max-num-batched-tokens 1024
    evidence: ["vllm 0.35.0 vllm/config/scheduler.py:418"]

  - code: tool-choice-needs-parser
    title: Automatic tool choice without a tool parser
    when: {auto_tool_choice: [true], tool_parser: [null, ""]}
    effect: fails
    setting: auto_tool_choice
    why: "{name.auto_tool_choice} needs {name.tool_parser}. Without a parser, the server will not start."
    fix: Add {name.tool_parser} with this model's parser, which `advisor recommend` prints.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --enable-auto-tool-choice
        - --enable-auto-tool-choice --tool-call-parser ''
      passes:
        - -tp 8 --enable-auto-tool-choice --tool-call-parser deepseek_v41
    evidence: ["vllm 0.31.0 vllm/entrypoints/launchers/cli_args.py:469"]

  - code: eplb-needs-expert-parallel
    title: Expert load balancing without expert parallelism
    when: {engine: [vllm], eplb: [true], expert_parallel: [false]}
    effect: fails
    setting: eplb
    why: >-
      {name.eplb} balances experts across GPUs, so it needs {name.expert_parallel}. Without that, the server will not
      start.
    repair: {eplb: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --enable-eplb
      passes:
        - -tp 8 --enable-eplb --enable-expert-parallel
    evidence: [vllm 0.35.0 vllm/config/parallel.py]

  - code: context-parallel-with-sliding-window
    title: Decode context parallelism with DeepSeek-V4.1's sliding window
    when: {engine: [vllm], family: [deepseek-v4.1], decode_context_parallel: {min: 2}}
    effect: fails
    setting: decode_context_parallel
    why: >-
      DeepSeek-V4.1 will not start with decode context parallelism. The model has a sliding-window cache, which vLLM
      cannot split across GPUs in that way.
    repair: {decode_context_parallel: null}
    unseen: Some releases assert it only when the scheduler is built.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --decode-context-parallel-size 2
      passes:
        - -tp 8
    evidence: ["vllm 0.35.0 vllm/v1/core/single_type_kv_cache_manager.py:1146"]
