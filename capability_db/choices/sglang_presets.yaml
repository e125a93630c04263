# A later preset overrides an earlier one.
presets:
  - when: {engine: [sglang], vendor: [amd], missing.aiter: [false]}
    set: {aiter: true}
    why: AITER, AMD's kernel library, is off by default outside SGLang's ROCm image.
    evidence: ["sglang 1.0.1 sglang/srt/environ.py:1133"]
  - when: {engine: [sglang], tp: {min: 2}, runs.quick_reduce: [NONE], allow_lossy: [false]}
    set: {quick_reduce: NONE}
    why: SGLang's ROCm images round all-reduce to INT8. Naming the exact format makes a container compute as a shell does.
    evidence: [&quick-reduce "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3_hip.py:146"]
  - when: {engine: [sglang], runs.quick_reduce: [INT4]}
    set: {quick_reduce: INT4}
    why: This is SGLang's own all-reduce format for this model. Its ROCm images would change it to INT8.
    evidence: [*quick-reduce]
  - when: {engine: [sglang], splits_expert_blocks: [true]}
    set: {whole_shared_expert: true}
    why: The shared expert's FP8 blocks do not divide among this many GPUs, so each keeps all of it.
    evidence: [https://github.com/sgl-project/sglang/pull/23911]
  - when: {engine: [sglang]}
    set: {reasoning_parser: auto, tool_parser: auto}
    why: SGLang picks the parsers from the chat template.
    evidence: [sglang-commands]
  - when: {engine: [sglang], family: [deepseek-v4.1, deepseek-v4, minimax-m3, glm-5.3-flash]}
    set: {trust_remote_code: true}
    why: SGLang's own commands pass it for these models.
    evidence: [sglang-commands]
  - when: {engine: [sglang], wanted.expert_parallel: [true]}
    set: {expert_ranks: "{tp}"}
    why: You asked for expert parallelism.
    evidence: [sglang-commands]
  - when: {engine: [sglang], wanted.draft_tokens: {min: 1}, draft_head: [dspark]}
    set: {draft_method: DSPARK, dspark_block: "{wanted.draft_tokens}"}
    why: Speculative decoding uses the checkpoint's own DSpark head.
    evidence: [v41-sglang-recipe]
  - when: {engine: [sglang], wanted.draft_tokens: {min: 1}, draft_head: [mtp]}
    set: {draft_method: EAGLE, draft_steps: "{wanted.draft_tokens}", draft_branches: 1, verify_tokens: "{wanted.step_tokens}"}
    why: Speculative decoding uses the checkpoint's own MTP head, which SGLang drives as EAGLE.
    evidence: [sglang-commands]

  - when: {engine: [sglang], family: [deepseek-v4.1], vendor: [amd]}
    set: {prefill_graphs: disabled, graph_batch: 64, memory_fraction: 0.85}
    why: SGLang's own ROCm commands capture graphs only for decoding, and use this memory fraction.
    evidence: [v41-sglang-recipe]
  - when: {engine: [sglang], family: [deepseek-v4.1], arch: [gfx950], missing.aiter: [false]}
    set: {opus_prefill: true, fp8_gemm_backend: aiter, fused_shared_experts: true, swa_replay: true}
    why: SGLang's own gfx950 commands use these prefill, GEMM and MoE kernels.
    evidence: [v41-sglang-recipe]
  - when: {engine: [sglang], family: [deepseek-v4.1], vendor: [nvidia]}
    set: {graph_batch: 64, memory_fraction: 0.8}
    why: SGLang's own commands use this graph size and memory fraction.
    evidence: [v41-sglang-recipe]
  - when: {engine: [sglang], family: [deepseek-v4.1, deepseek-v4], arch: [sm90], quantization: [mxfp4]}
    set: {moe_backend: marlin, batched_tokens: 4096}
    why: Hopper has no FP4 matrix instruction, and larger prefill chunks ran out of memory.
    evidence: [v41-sglang-hopper-benchmark]
  - when: {engine: [sglang], model: [deepseek-v4-pro], arch: [sm90], quantization: [mxfp4], tp: [8]}
    set: {moe_backend: flashinfer_mxfp4, memory_fraction: 0.9}
    why: SGLang's own H200 command uses this MoE kernel and memory fraction. Marlin's copy of the experts leaves too little room.
    evidence: [sglang-commands, {source: "https://github.com/SemiAnalysisAI/InferenceX/issues/2128", measured_on: [H200]}]
  - when: {engine: [sglang], family: [deepseek-v4.1], arch: [sm90], tp: {min: 8}}
    set: {moe_backend: flashinfer_mxfp4, expert_ranks: "{tp}"}
    why: With tensor parallel 8, the verified Hopper command keeps whole experts on each GPU.
    evidence: [v41-sglang-recipe]
  - when: {engine: [sglang], family: [deepseek-v4.1], arch: [sm100, sm103], tp: {min: 2}}
    set: {expert_ranks: "{tp}"}
    why: The verified Blackwell commands keep whole experts on each GPU.
    evidence: [v41-sglang-recipe]
  - when: {engine: [sglang], family: [deepseek-v4], arch: [sm100, sm103], quantization: [mxfp4]}
    set: {moe_backend: flashinfer_mxfp4}
    why: The verified Blackwell commands use this MoE kernel.
    evidence: [sglang-commands]
  - when: {engine: [sglang], family: [deepseek-v4], arch: [sm90], quantization: [fp8]}
    set: {fp4_experts: false}
    why: This checkpoint's experts are FP8, not the FP4 that SGLang assumes.
    evidence: [sglang-commands]
  - when: {engine: [sglang], family: [glm-5.3-flash], vendor: [nvidia], release: {until: "0.5.21"}}
    set: {batched_tokens: 4096}
    why: This release never splits the indexer's prefill scores, which grow with the chunk.
    evidence: [https://github.com/sgl-project/sglang/pull/38507]

  - when: {engine: [sglang], model: [minimax-m3.1-flash]}
    set: {reasoning_parser: minimax-m3, tool_parser: minimax-m3, prefill_graphs: breakable}
    why: SGLang's own commands use these parsers and prefill graphs.
    evidence: [sglang-commands]
  - when: {engine: [sglang], model: [minimax-m3.1-flash], arch: [gfx950], missing.aiter: [false]}
    set: {fp8_gemm_backend: aiter}
    why: The verified gfx950 commands use this GEMM backend.
    evidence: [sglang-commands]
  - when: {engine: [sglang], model: [minimax-m3.1-flash], arch: [sm100, sm103], quantization: [nvfp4]}
    set: {moe_backend: flashinfer_trtllm_routed, msa_jit: 1}
    why: The default MoE backend does not start without further tuning. SGLang's own commands use this one.
    evidence: [sglang-commands, "sglang 1.0.1 sglang/srt/arg_groups/mega_moe_hook.py:386"]
  - when: {engine: [sglang], model: [minimax-m3.1-flash], arch: [gfx950], quantization: [nvfp4], wanted.draft_tokens: {min: 1}}
    set: {max_cache_tokens: 14900000}
    why: The decode kernel for the NVFP4 KV cache cannot address more tokens than this.
    evidence: ["sglang 1.0.1 sglang/kernels/ops/attention/minimax_sparse/decode/topk_sparse.py:423"]
  - when: {engine: [sglang], vendor: [amd], family: [deepseek-v4]}
    set: {max_cache_tokens: 16000000}
    why: The unified-cache kernels cannot address many more tokens than this.
    evidence: ["sglang 1.0.1 sglang/kernels/ops/attention/dsv4/unified_kv_kernels/paged_decode.py:345,511"]
