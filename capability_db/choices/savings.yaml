# A step that the engine would refuse is skipped, and one does not replace a preset.
savings:
  - when: {family: [deepseek-v4.1]}
    set: {engram_offload: false}
    always: true
    why: The model's Engram lookup tables fit on the GPUs. That saves 183 GiB of host RAM.
    evidence: [v41-vllm-benchmarks]
  - when: {family: [deepseek-v4.1]}
    set: {engram_offload: true}
    why: The model's Engram lookup tables go to host RAM, to leave room for the KV cache.
    evidence: [https://github.com/vllm-project/vllm/pull/57491]
  # A known load has its own cap in sizes.yaml.
  - when: {engine: [vllm], arch: [sm90], release: {since: "0.34.0"}, family: [deepseek-v4.1, deepseek-v4, dsa], load_known: [false]}
    set: {max_sequences: 256}
    why: vLLM reserves the indexer's scores for every sequence at the full context, and its default is 1024 sequences.
    evidence: [memory-vllm-decode-logits, memory-rehearsed]
  - when: {engine: [vllm], family: [dsa]}
    set: {kv_cache_dtype: fp8}
    why: An FP8 KV cache holds nearly twice the tokens.
    evidence: [glm-vllm-recipe]
  - when: {engine: [sglang], family: [dsa]}
    set: {kv_cache_dtype: fp8_e4m3}
    why: An FP8 KV cache holds nearly twice the tokens.
    evidence: [sglang-commands]
  - when: {engine: [vllm], release: {until: "0.31.0"}, draft_method: [dspark]}
    set: {batched_tokens: 4096, max_sequences: 512}
    why: Batching fewer tokens in a step takes less working memory. This release needs room in them for every sequence's drafts.
    evidence: [https://github.com/vllm-project/vllm/issues/56443]
  - set: {batched_tokens: 4096}
    why: Batching fewer tokens in a step takes less working memory.
    evidence: [https://github.com/SemiAnalysisAI/InferenceX/pull/2974]
  # Without this the context would be halved once more. So small a cache runs about 64 usual requests anyway.
  - when: {engine: [vllm], arch: [sm90], release: {since: "0.34.0"}, family: [dsa], load_known: [false]}
    set: {max_sequences: 64}
    why: Fewer sequences reserve less memory for the indexer's scores, which leaves room for a longer context.
    evidence: [memory-vllm-decode-logits, glm-vllm-recipe]
