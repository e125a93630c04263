# SGLang's refusals whose words name no setting, or another one than the launch gave. See sglang.yaml for the fields.
symptoms:
  - code: no-decode-graph-fits
    engine: sglang
    text: ["AssertionError: capture_bs=[]"]
    setting: --max-running-requests
    why: The requests of a decode graph must divide among an attention group's GPUs, and the launch allows no graph that large.
    fix: Raise --max-running-requests, or set --cuda-graph-max-bs-decode to a multiple of --tp-size.
  - code: v41-vision-layout
    engine: sglang
    text: [V4.1 vision supports, V4.1 vision currently supports]
    setting: --moe-a2a-backend
    why: DeepSeek-V4.1's vision encoder refuses most all-to-all backends and, before 1.0, prefill context parallelism.
    fix: Remove --moe-a2a-backend, --attn-cp-size and --enable-prefill-cp. From 0.5.22, --language-model-only also avoids it.
  - code: moe-backend-with-all-to-all
    engine: sglang
    text: [requires a fused func for a2a backend]
    setting: --moe-a2a-backend
    why: The MoE backend in that message cannot take tokens from this all-to-all backend.
    fix: >-
      Remove --moe-a2a-backend, or set --moe-runner-backend to one that it feeds, such as deep_gemm. For a draft, the flags
      are --speculative-moe-a2a-backend and --speculative-moe-runner-backend.
  - code: hy4-cannot-record-experts
    engine: sglang
    text: [ExpertLocationMetadata is required for expert distribution recording]
    setting: --enable-eplb
    why: SGLang's code for this model does not say where its experts are, so it can neither count their use nor balance them.
    fix: Remove --enable-eplb and --expert-distribution-recorder-mode.
  - code: decode-offload-other-cache
    engine: sglang
    text: [Unsupported KV cache type for decode offload]
    setting: --disaggregation-decode-enable-offload-kvcache
    fix: Remove --disaggregation-decode-enable-offload-kvcache.
  - code: unified-memory-unsupported
    engine: sglang
    text: ["--enable-page-major-kv-layout: the resolved attention backends"]
    setting: --enable-unified-memory
    why: The unified memory pool lays out the KV cache by page, which this attention backend cannot read.
    fix: Remove --enable-unified-memory.
  - code: returned-selections-need-attention-dp
    engine: sglang
    text: [IndexerTopkCapturer now only supports DP attention]
    setting: --enable-return-indexer-topk
    why: SGLang returns the indexer's selections only if every GPU is its own attention group.
    fix: Remove --enable-return-indexer-topk, or use as many data-parallel attention groups as --tp-size.
  - code: mistral-sglang-needs-nvidia
    engine: sglang
    text: [Mistral Large 4 is not supported on ROCm]
    why: SGLang runs Mistral Large 4 only on NVIDIA GPUs.
    fix: Serve it with vLLM.
  - code: residual-streams-with-context-parallel
    engine: sglang
    text: [with a MoE gathered over the MoE-CP group, MHC does not support a MoE gathered over]
    setting: --attn-cp-size
    why: SGLang cannot mix this model's residual streams while it gathers the experts' tokens from context-parallel GPUs.
    fix: Remove --attn-cp-size.
  - code: hicache-layout-unsupported
    engine: sglang
    text: ["AssertionError: Unsupported layout: layer_first", "AssertionError: Unsupported layout: page_head"]
    setting: --hicache-mem-layout
    why: HiCache keeps recurrent states on the host only in a page-first layout.
    fix: Remove --hicache-mem-layout.
    when: {family: [glm-5.3-flash, qwen3.8-flash-next]}
  - code: kv-cache-type-other-gpu
    engine: sglang
    text: [NVFP4 prefill supports an FP8 E4M3 workspace or native NVFP4]
    setting: --kv-cache-dtype
    why: The attention backend in that message cannot read an NVFP4 KV cache.
    fix: Remove --kv-cache-dtype, or set --attention-backend trtllm_mha.
  - code: expert-lora-needs-triton
    engine: sglang
    text: [does not expose quant info for, "object has no attribute 'get_moe_quant_info'"]
    setting: --lora-target-modules
    why: LoRA targets the routed experts, and the MoE backend that runs them cannot apply it.
    fix: Name only attention modules, such as o_proj, in --lora-target-modules. For FP8 experts, --moe-runner-backend triton also mends it.
  - code: ngram-tree-with-pages
    engine: sglang
    text: [is unstable and produces incorrect results for paged attention backends]
    pattern: 'speculative_eagle_topk\(\d+\) > 1 with page_size\('
    setting: --speculative-ngram-max-bfs-breadth
    why: >-
      N-gram drafts branch into a tree, which SGLang cannot verify with pages of several tokens. The top-k in that message
      is a copy of --speculative-ngram-max-bfs-breadth.
    fix: Set --speculative-ngram-max-bfs-breadth 1.
  - code: hash-routing-with-fused-shared-experts
    engine: sglang
    text: [HashTopK + apply_routed_scaling_factor_on_output is not supported]
    setting: --enforce-shared-experts-fusion
    why: This model's first layers choose their experts by a hash of the token, and this MoE backend cannot fuse the shared expert there.
    fix: Remove --enforce-shared-experts-fusion, and --enable-waterfill, which turns it on.
  - code: hicache-needs-ratio
    engine: sglang
    text: [HiCache auto-sizing does not support DeepSeekV4]
    setting: --hicache-ratio
    why: SGLang cannot fit this model's HiCache to the host's memory by itself.
    fix: Set --hicache-ratio, for example to 2. The message also offers --hicache-size, but this model refuses that.
