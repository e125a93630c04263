# Faults that show only once the weights have loaded, in words that do not name their cause.
symptoms:
  - code: glm-flash-pipeline
    engine: vllm
    when: {family: [glm-5.3-flash]}
    text: ["Glm5NextForConditionalGeneration' object has no attribute 'make_empty_intermediate_tensors'"]
    setting: --pipeline-parallel-size
    why: vLLM cannot pass GLM-5.3-Flash's state from one pipeline stage to the next.
    fix: Remove --pipeline-parallel-size, and raise --tensor-parallel-size to use the same GPUs.
  - code: mtp-head-missing
    engine: vllm
    when: {family: [deepseek-v4]}
    text: [".mtp_block.main_norm.weight'"]
    setting: --speculative-config
    fix: Set the speculative method to dspark.
  - code: nvfp4-kv-too-large
    engine: sglang
    when: {family: [minimax-m3]}
    text: ["each layer's NVFP4 cache under 2 GiB"]
    setting: --max-total-tokens
    why: >-
      The decode kernel for the NVFP4 KV cache addresses at most 14.9 million tokens. It also needs pages of 128 tokens
      and a tensor-parallel size of at most 4.
    fix: Set --max-total-tokens 14900000.
