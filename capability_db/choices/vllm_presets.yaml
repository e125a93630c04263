# A later preset overrides an earlier one.
presets:
  - when: {engine: [vllm], vendor: [amd], missing.aiter: [false]}
    set: {aiter: true}
    why: AITER, AMD's kernel library, has the ROCm indexer and MoE kernels. It is off by default.
    evidence: ["vllm 0.35.0 vllm/envs.py:145"]
  - when: {engine: [vllm], wanted.expert_parallel: [true]}
    set: {expert_parallel: true}
    why: You asked for expert parallelism.
    evidence: [vllm 0.35.0 vllm/config/parallel.py]
  - when: {engine: [vllm], wanted.draft_tokens: {min: 1}, draft_head: [dspark, mtp]}
    set: {draft_method: "{draft_head}", speculative_tokens: "{wanted.draft_tokens}"}
    why: Speculative decoding uses the checkpoint's own draft head.
    evidence: [vllm 0.35.0 vllm/config/speculative.py]

  - when: {engine: [vllm], family: [deepseek-v4.1]}
    set: {ready_timeout: 3600, tokenizer_mode: deepseek_v41, reasoning_parser: deepseek_v41, tool_parser: deepseek_v41, auto_tool_choice: true}
    why: These are the model's own tokenizer and parsers. The timeout gives 510 GB of weights an hour to load.
    evidence: [v41-vllm-recipe]
  - when: {engine: [vllm], family: [deepseek-v4.1, deepseek-v4], arch: [gfx950], quantization: [mxfp4], missing.aiter: [false]}
    set: {moe_backend: aiter}
    why: Mono decode needs the weights as AITER's MoE kernel lays them out.
    evidence: [v41-vllm-recipe]
  - when: {engine: [vllm], family: [deepseek-v4.1], vendor: [amd]}
    set: {memory_fraction: 0.9}
    why: vLLM's ROCm recipes use this memory fraction. From 0.34.0, vLLM's default takes nearly all the memory.
    evidence: [v41-vllm-recipe]
  - when: {engine: [vllm], family: [deepseek-v4.1], arch: [gfx950]}
    set: {breakable_graphs: true}
    why: The model is not compiled, so piecewise graphs must be breakable ones.
    evidence: [v41-vllm-recipe]
  - when: {engine: [vllm], family: [deepseek-v4.1], arch: [gfx942]}
    set: {breakable_graphs: false, graph_mode: FULL_DECODE_ONLY}
    why: Piecewise graph capture was reported to segfault on gfx942.
    evidence: [{source: "https://github.com/vllm-project/vllm/pull/57288", measured_on: [MI325X]}, v41-vllm-benchmarks]
  - when: {engine: [vllm], family: [deepseek-v4.1], arch: [sm90], memory_mib: {max: 100000}}
    set: {engram_offload: true, batched_tokens: 4096, max_sequences: 64, memory_fraction: 0.92}
    why: The indexer's working memory grows with the batched tokens and the context. With the defaults, it did not fit beside the weights on an 80 GB GPU.
    evidence: [{source: "https://github.com/SemiAnalysisAI/InferenceX/pull/2974", measured_on: [H100 SXM]}, v41-vllm-benchmarks]
  - when: {engine: [vllm], family: [deepseek-v4.1], arch: [sm90], memory_mib: {max: 100000}, runs.kv_connector: [false]}
    set: {allocator: "expandable_segments:True"}
    why: The published H100 launch lets PyTorch's allocator grow its segments, which wastes less memory.
    evidence: [v41-vllm-benchmarks]

  - when: {engine: [vllm], family: [deepseek-v4]}
    set: {kv_cache_dtype: fp8, trust_remote_code: true, tokenizer_mode: deepseek_v4, reasoning_parser: deepseek_v4, tool_parser: deepseek_v4, auto_tool_choice: true}
    why: These are the model's own cache format, tokenizer and parsers.
    evidence: [v4-vllm-recipe]
  - when: {engine: [vllm], model: [deepseek-v3.2]}
    set: {trust_remote_code: true, tokenizer_mode: deepseek_v32, reasoning_parser: deepseek_v3, tool_parser: deepseek_v32, auto_tool_choice: true}
    why: These are the model's own tokenizer and parsers.
    evidence: [v32-vllm-recipe]

  - when: {engine: [vllm], family: [dsa, glm-5.3-flash], model: {not: [deepseek-v3.2]}}
    set: {reasoning_parser: glm45, tool_parser: glm47, auto_tool_choice: true}
    why: These are GLM's own parsers.
    evidence: [glm-vllm-recipe]
  - when: {engine: [vllm], model: [glm-5.3, glm-5.3-flash], release: {since: "0.34.0"}}
    set: {tokenizer_mode: glm5_next, reasoning_parser: glm47}
    why: This is GLM-5.3's own tokenizer mode, which earlier releases lack.
    evidence: [glm-vllm-recipe, vllm 0.34.0 vllm/tokenizers/registry.py]
  - when: {engine: [vllm], vendor: [amd], model: [glm-5, glm-5.1, glm-5.2, glm-5.3], release: {until: "0.32.0"}}
    set: {v2_runner: true}
    why: GLM was reported to lose most of its accuracy on the V1 model runner, which is this release's default on ROCm.
    evidence: [https://github.com/vllm-project/vllm/issues/54924]
  - when: {engine: [vllm], model: [glm-5.2, glm-5.3]}
    set: {kv_cache_dtype: fp8}
    why: vLLM's recipes use an FP8 KV cache. Every GPU holds a full copy of the cache.
    evidence: [glm-vllm-recipe]
  - when: {engine: [vllm], family: [glm-5.3-flash]}
    set: {max_sequences: 512}
    why: Each sequence needs a recurrent-state block, and the default of 1024 may not fit.
    evidence: [glm-flash-vllm-recipe]

  - when: {engine: [vllm], family: [minimax-m3]}
    set: {kv_cache_dtype: fp8, trust_remote_code: true, reasoning_parser: minimax_m3, tool_parser: minimax_m3, auto_tool_choice: true}
    why: Every published launch uses an FP8 KV cache and MiniMax's parsers.
    evidence: [minimax-vllm-benchmarks]
  - when: {engine: [vllm], model: [minimax-m3], arch: [gfx942, gfx950, sm90]}
    set: {attention_backend: TRITON_ATTN}
    why: The published launches use this kernel for the three dense layers.
    evidence: [https://github.com/SemiAnalysisAI/InferenceX/tree/843c6254ff69b567f772f6a5fd97675af3d04431/benchmarks/single_node/agentic]
  - when: {engine: [vllm], model: [minimax-m3.1-flash]}
    set: {single_cache_group: true}
    why: Attention and indexer caches share their block ids, as in the published launches.
    evidence: [minimax-vllm-benchmarks]
  - when: {engine: [vllm], model: [minimax-m3.1-flash], vendor: [amd], wanted.draft_tokens: {min: 1}}
    set: {draft_attention_backend: TRITON_ATTN}
    why: The published ROCm launches use this attention kernel for the draft model.
    evidence: [minimax-vllm-benchmarks]
  - when: {engine: [vllm], model: [minimax-m3.1-flash], vendor: [amd], quantization: [nvfp4]}
    set: {moe_requantization: mxfp8}
    why: ROCm has no native NVFP4 MoE kernel, so the experts are widened while loading.
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/amd/model.py:477"]
  - when: {engine: [vllm], model: [minimax-m3.1-flash], arch: [sm90], quantization: [nvfp4], release: {until: "0.36.0"}}
    set: {moe_backend: marlin}
    why: Hopper has no FP4 matrix instruction, so the experts run on Marlin.
    evidence: [minimax-vllm-benchmarks]
