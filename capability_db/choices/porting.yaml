# What `recommend --from` does with each setting of a launch. What is in no list stays, if the engine is the same.
porting:
  # These mean the same to both engines.
  - name: portable
    settings: [context, max_sequences, batched_tokens, dtype, host, port, lora, eplb, cpu_offload_gib, trust_remote_code, engram_offload,
               kv_cache_dtype]
    synonyms: {fp8: fp8_e4m3, bf16: bfloat16}
    pairs:
      - {vllm: --served-model-name, sglang: --served-model-name}
      - {vllm: --revision, sglang: --revision}
      - {vllm: --download-dir, sglang: --download-dir}
      - {vllm: --chat-template, sglang: --chat-template}
      - {vllm: --tokenizer, sglang: --tokenizer-path}
      - {vllm: --seed, sglang: --random-seed}
      - {vllm: --ssl-certfile, sglang: --ssl-certfile}
      - {vllm: --ssl-keyfile, sglang: --ssl-keyfile}
      - {vllm: --enable-log-requests, sglang: --log-requests}
      - {vllm: --enable-prefix-caching, sglang: "!--disable-radix-cache"}
      - {vllm: --enforce-eager, sglang: --disable-cuda-graph}
    evidence: &flags [vllm 0.35.0 vllm/engine/arg_utils.py, sglang 1.0.1 sglang/srt/arg_groups/fields/]
  # These are carried over as a whole layout, or planned anew if that does not fit.
  - name: layout
    settings: [tp, pipeline_parallel, data_parallel, attention_data_parallel, dp_attention, expert_parallel, expert_ranks, decode_context_parallel]
    evidence: *flags
  - name: drafts
    settings: [draft_method, speculative_tokens, dspark_block, draft_steps, draft_branches, verify_tokens]
    evidence: *flags
  # Each engine has its own names for a model's parsers.
  - {name: parsers, settings: [reasoning_parser, tool_parser], evidence: *flags}
  # These belong to the old nodes.
  - name: place
    settings: [nodes, node_rank, headless, master_address, master_port, init_address, node_address, first_gpu, local_data_parallel,
               start_rank, data_parallel_rank, data_parallel_address, data_parallel_port]
    pattern: VISIBLE_DEVICES$|^(LWS|SLURM)_
    evidence: *flags
  # These go last, if the launch does not fit with them.
  - name: memory
    settings: [context, memory_fraction, kv_cache_bytes, batched_tokens, max_sequences, engram_offload, kv_cache_dtype]
    evidence: *flags
  # A name or a value with one of these words is for that vendor's GPUs alone.
  - {name: amd, pattern: "(?i)rocm|aiter|(?<![a-z])(hip|hsa|amd|mori)|rccl|gfx9", evidence: *flags}
  - {name: nvidia, pattern: "(?i)flashinfer|deep_?gemm|deepep|marlin|trtllm|cutlass|cute_?dsl|flashmla_|mega_?moe|nvls|mnnvl|nvshmem", evidence: *flags}

phrases:
  - {name: port-not-known, text: Its value cannot be read without running the file.}
  - {name: port-secret, text: "It is a secret, which advisor does not print. Add it again yourself."}
  - {name: port-place, text: It belongs to the old nodes.}
  - {name: port-decided, text: advisor chooses this anew for the GPU and the release.}
  - {name: port-vendor, text: It is for the other vendor's GPUs.}
  - {name: port-no-such, text: "advisor knows no equivalent in {engine} {release}."}
  - {name: port-asked, text: Your options ask for another layout.}
  - {name: port-in-layout, text: the same layout in this engine's flags}
  - {name: port-in-drafts, text: "speculation with a draft length of {drafts}"}
