# How `rehearse --on gpu` runs each engine's server, and what it has to change in a launch to do so.
rehearsal_servers:
  - engine: vllm
    command: [-m, vllm.entrypoints.cli.main, serve]
    stages:
      model: 'Initializing a V1 LLM engine'
      profile: 'Model loading took'
      cache: 'Available KV cache memory|skipped memory profiling|Memory after warmup'
      graphs: 'Capturing [\w -]*CUDA graphs'
      server: 'init engine \(profile'
    ready: 'Application startup complete'
    readings:
      weights_gib: 'Model loading took ([\d.]+) GiB'
      # From 0.34.0 the first of these lines is only an upper bound, and the last gives the pool.
      pool_gib: '(?:Available KV cache memory: |, reserved |Extended KV cache to \d+ blocks \()([\d.]+) GiB'
      kv_tokens: 'KV cache size: ([\d,]+) tokens'
      context_tokens: 'Maximum concurrency for ([\d,]+) tokens'
      activations_gib: '([\d.]+) GiB (?:for peak activation|kept for transient activations)'
      graphs_gib: 'Graph capturing finished in \d+ secs, took ([\d.]+) GiB'
    out_of_memory: '(?i)out of memory|KV cache is needed|No available memory|less than desired GPU memory'
    installation: &installation '(?i)Failed to infer device type|No accelerator|No (?:CUDA|HIP) GPUs|Artifact not found|Address already in use'
    crash: &crash '(?i)CUDA error|HIP error|illegal memory access|Memory access fault|Assertion (?:error|failed)|Segmentation fault'
    evidence: [{source: docs/figures.md, summary: The logs of vLLM 0.36.0, measured_on: [H200]}]

  - engine: sglang
    command: [-m, sglang.launch_server, --model-path]
    stages:
      model: 'Load weight begin'
      cache: 'Load weight end'
      graphs: '(?i)Capture [\w -]*CUDA graph begin'
      server: 'max_total_num_tokens=\d+, chunked_prefill_size'
    ready: 'The server is fired up and ready to roll'
    readings:
      kv_tokens: 'max_total_num_tokens=(\d+), chunked_prefill_size'
      context_tokens: 'max_total_num_tokens=.*context_len=(\d+)'
      # Each kind of pool reports its size in other words, but all of them report what is left. SGLang's GB are GiB.
      free_before_pool_gib: 'Load weight end\..*avail mem=([\d.]+) GB'
      free_after_pool_gib: 'Memory pool end\. avail mem=([\d.]+) GB'
      # DeepSeek-V4's pools may not fill what is set aside for them, and that is what the real weights take from.
      pool_gib: 'DSV4 memory calculation.*available_bytes=([\d.]+) GB'
    # The draft has lines of its own, and so has every rank, of which the first counts.
    totals:
      weights_gib: '^(?!.* [TD]P[1-9]).*Load weight end\..*mem usage=([\d.]+) GB'
      graphs_gib: '(?i)^(?!.* [TD]P[1-9]).*CUDA graph end\..*mem usage=([\d.]+) GB'
    out_of_memory: '(?i)out of memory|Not enough memory|mem.fraction.static'
    installation: *installation
    crash: *crash
    evidence:
      - {source: docs/figures.md, summary: The logs of SGLang 0.5.23, measured_on: [H200]}
      - sglang 1.0.1 sglang/srt/model_executor/model_runner.py
      - sglang 1.0.1 sglang/srt/model_executor/model_runner_components/cuda_graph_setup.py
      - sglang 1.0.1 sglang/srt/managers/scheduler.py

facts:
  - {name: rehearsal.one_rank, about: whether one GPU stands for one rank of a larger launch, type: bool}
  - {name: rehearsal.separate_draft, about: whether the launch drafts with another checkpoint, type: bool}

# A value may hold {port}, {scratch} (a folder that is removed afterwards), {tmp} (the usual temporary folder) and {user},
# or be {graph_sizes} or {replayed_rows} (those of the largest graph that the requests replay).
# A flag, or a variable with the engine's prefix, is left out where the build does not have it.
server_changes:
  - force: {--load-format: dummy}
    drop: [--model-loader-extra-config*, --remote-instance-*, --custom-weight-loader, --download-dir, --*revision, --hf-config-path]
    why: The weights are random, so this shows nothing about answers, draft acceptance or the checkpoint's files.
    evidence: &docs [docs/rehearse.md]
  - drop: [--tokenizer, --tokenizer-path, --chat-template, --completion-template, --lora-modules, --lora-paths, --generation-config]
    why: The miniature has a made-up tokenizer, and no chat template or adapter.
    evidence: *docs
  - force: {--host: 127.0.0.1, --port: "{port}"}
    drop: [--uds, --*api-key, VLLM_API_KEY, --*ssl-*, --*root-path, --*grpc*, --smg-*, --served-model-name, --api-server-count]
    why: The server listens on a free loopback port, without TLS or a key.
    evidence: *docs
  - drop:
      [--nnodes, --node-rank, --master-*, --dist-init-addr, --nccl-*, --headless*, --distributed-executor-backend, --use-ray,
       --data-parallel-address, --data-parallel-backend, --data-parallel-*rank, --data-parallel-*port, --data-parallel-*-lb,
       --data-parallel-size-local, --device-ids, --base-gpu-id, --gpu-id-step, --numa-*, VLLM_DP_*, VLLM_PORT, MASTER_*]
    why: Every process runs on this node, on its first GPUs.
    evidence: *docs
  - drop:
      [--kv-transfer-config*, --kv-events-config*, --ec-*, --disaggregation-*, --mooncake-*, --hicache-storage-*, --*lmcache*,
       --encoder-urls, --encoder-register-urls, --load-publish-endpoint, --otlp-traces-endpoint, --collect-detailed-traces,
       --enable-trace, --tool-server]
    why: A rehearsal contacts no other server, so KV transfer, events and traces are not exercised.
    evidence: *docs
  - drop: [--pipeline-parallel-size, --pp-*, "*_PP_LAYER_PARTITION"]
    why: The miniature has too few layers for a pipeline, so one stage holds them all.
    evidence: *docs

  - when: {rehearsal.one_rank: [true]}
    drop:
      [--tensor-parallel-size, --tp-size, --data-parallel-size, --dp-size, --attn-*-size, --moe-d*-size, --*-dwdp-size,
       --enable-expert-parallel, --ep-*, --*eplb*, --*elastic-ep*, --all2all-backend, --*a2a-backend, --deepep-*,
       --enable-dp-*, --*context-parallel-size, --dcp-*, --enable-prefill-cp, --enable-dbo, --enable-*-batch-overlap]
    why: This node has too few GPUs for the launch, so one GPU stands for one rank. Nothing between ranks is exercised.
    evidence: *docs
  - when: {rehearsal.one_rank: [true]}
    drop: [--monokernel*, --kernel-config.monokernel, --enable-amd-monokernel, VLLM_ROCM_MONO_DECODE, VLLM_ROCM_MINIMAX_M3_MONO]
    why: Mono decode's kernels exchange data between ranks, so they cannot run on one GPU.
    evidence: [vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py]
  - when: {rehearsal.separate_draft: [true]}
    drop: [--speculative-*, --spec-*]
    why: The draft is another checkpoint, which does not match the miniature, so speculation is not exercised.
    evidence: *docs
  - when: {family: &with-images [glm-5.3-flash, minimax-m3, mistral-large-4, qwen3.8-flash-next], engine: [vllm]}
    force: {--language-model-only: true}
    why: The miniature has no image processor, so the vision encoder is not built.
    evidence: *docs
  - when: {family: *with-images, engine: [sglang]}
    force: {--json-model-override-args.language_model_only: true}
    drop: [--enable-multimodal]
    why: The miniature has no image processor, so images are not taken.
    evidence: [sglang 0.5.20 to 1.0.1 sglang/srt/configs/model_config.py]
  - when: {family: [hy4, mistral-large-4]}
    drop: [--reasoning-parser, --tool-call-parser, --enable-auto-tool-choice, --tokenizer-mode]
    why: These need the model's own tokenizer, and the miniature's is made up.
    evidence: [vllm 0.36.0 vllm/reasoning/hy_v4_reasoning_parser.py, vllm 0.36.0 vllm/parser/mistral.py]

  - when: {engine: [vllm]}
    default:
      --kernel-config.enable_jit_warmup: false
      --kernel-config.enable_cutedsl_warmup: false
      VLLM_DEEP_GEMM_WARMUP: skip
    why: Kernels are compiled when they are first used. Compiling every shape in advance takes minutes.
    evidence: [vllm 0.35.0 vllm/model_executor/warmup/kernel_warmup.py]
  # A draft that takes one token a step gets a graph for every batch up to --max-num-seqs, whatever the sizes below.
  - when: {engine: [vllm], draft_method: [mtp], draft_tokens: {min: 2}}
    unless_given: &own-graphs ["*capture?size*", "*cudagraph*sizes", "*max*cudagraph*requests", "*max?cudagraph*", --enforce-eager]
    default: {--compilation-config.max_decode_cudagraph_capture_tokens: "{replayed_rows}"}
    why: >-
      Larger batches get no decode graph, because the draft would compile one for each of dozens of sizes.
      So the real launch's graphs may take more memory.
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:856", "vllm 0.36.0 vllm/config/compilation.py:833"]
  - when: {engine: [vllm]}
    unless_given: *own-graphs
    force: {--cudagraph-capture-sizes: "{graph_sizes}"}
    why: Graphs are captured only for the batches that are sent and for the largest size, because most sizes compile kernels of their own.
    evidence: [vllm 0.35.0 vllm/config/vllm.py]
  - when: {engine: [sglang]}
    default: {SGLANG_JIT_DEEPGEMM_PRECOMPILE: "0"}
    why: Kernels are compiled when they are first used. Compiling every shape in advance takes minutes.
    evidence: [sglang 1.0.1 sglang/srt/environ.py]
  - when: {engine: [vllm], vendor: [nvidia]}
    default: {VLLM_USE_FLASHINFER_SAMPLER: "0"}
    why: vLLM's own sampler is used, because FlashInfer's may have to be compiled first.
    evidence: [vllm 0.35.0 vllm/v1/sample/ops/topk_topp_sampler.py]
  - when: {engine: [vllm], vendor: [nvidia], quantization: [bf16], moe_backend: [auto]}
    force: {--moe-backend: triton}
    why: The default kernel for bf16 experts needs a file that FlashInfer downloads, so Triton's kernel runs instead.
    evidence: *docs

  # No network, and no usage reports.
  - force:
      {HF_HUB_OFFLINE: "1", FLASHINFER_NO_DOWNLOAD: "1", DO_NOT_TRACK: "1", VLLM_NO_USAGE_STATS: "1", VLLM_HOST_IP: 127.0.0.1,
       SGLANG_HOST_IP: 127.0.0.1, GLOO_SOCKET_IFNAME: lo, NCCL_SOCKET_IFNAME: lo}
    drop: ["*_USE_MODELSCOPE"]
    evidence: *docs
  # The log must have its usual lines, as they happen.
  - force: {PYTHONUNBUFFERED: "1"}
    drop: [VLLM_LOGGING_*, VLLM_CONFIGURE_LOGGING, SGLANG_LOGGING_*, --log-level*, --uvicorn-log-level, --log*-config*]
    evidence: *docs
  # Temporary files go where they are removed. The compile caches that follow TMPDIR stay where the real server looks.
  - force: {TMPDIR: "{scratch}"}
    drop: [VLLM_RPC_BASE_PATH]
    default: {CUTE_DSL_CACHE_DIR: "{tmp}/{user}/cutlass_python_cache", QUACK_CACHE_DIR: "{tmp}/{user}/quack_cache"}
    evidence: *docs
  - when: {engine: [vllm]}
    default: {TORCHINDUCTOR_CACHE_DIR: "{tmp}/torchinductor_{user}"}
    evidence: *docs
  # The rehearsal has its own time limit.
  - when: {engine: [vllm]}
    default: {VLLM_ENGINE_READY_TIMEOUT_S: 86400}
    evidence: *docs
  # SGLang would give up on a step that compiles kernels for 300 s, and on its own first request after 600 s.
  - when: {engine: [sglang]}
    default: {--watchdog-timeout: 86400, SGLANG_WARMUP_TIMEOUT: 86400}
    evidence: [sglang 0.5.23 sglang/srt/utils/watchdog.py, sglang 0.5.23 sglang/srt/entrypoints/http_server.py]
