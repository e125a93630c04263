# What `advisor rehearse` needs to run an engine's start-up code on a CPU. See docs/rehearse.md.
imitations:
  - engine: vllm
    torch: &torch torch==2.13.0
    left_out: &left-out
      # GPU libraries.
      [torch, triton, "nvidia-*", "cuda-*", "nvshmem*", "flashinfer*", "flash-*", "*-kernels", "*-kernel", "sgl-*",
       tilelang, "tokenspeed-*", nvtx, torch-memory-saver, fastsafetensors, instanttensor, apache-tvm-ffi, kernels,
       # Large, and of use only once requests come.
       torchaudio, torchvision, torchcodec, pynvvideocodec, "opencv-*", numba, xgrammar, outlines, timm, datasets,
       modelscope, tml-renderers, av, decord2, py-spy]
    stand_ins:
      [triton, torchvision, torchaudio, torchcodec, cv2, numba, tilelang, xgrammar, tvm_ffi,
       model_hosting_container_standards, anthropic, mcp, "vllm._C*", "vllm._moe_C*"]
    vendor_stand_ins:
      amd: [aiter, flydsl, amdsmi, flash_attn, mori, vllm._rocm_C]
      nvidia:
        [flashinfer, flashinfer_cubin, deep_gemm, cutlass, cuda, quack, deep_select, deep_ep, humming,
         "vllm._flash*_C", "vllm._deep*_C", "vllm.vllm_flash_attn._*_C"]
    variables: {VLLM_NO_USAGE_STATS: "1", VLLM_HOST_IP: 127.0.0.1, VLLM_PLUGINS: ""}
    kernels:
      gluon: gluon
      aiter-paged: aiter
      Hopper: hopper-cute
      MiniMaxM3SparseTritonImpl: triton
      MiniMaxM3SparseMSAImpl: msa
      ROCM_FLASHMLA_SPARSE: triton
      ROCM_AITER_MLA_SPARSE: aiter
      FLASHMLA_MEGA: flashmla-mega
      FLASHMLA_SPARSE: flashmla
      FLASH_ATTN_MLA_SPARSE: flash-attn
      FLASHINFER_MLA_SPARSE: flashinfer
    elsewhere: &elsewhere
      - "amd-quark|(?i:installed aiter|upgrade aiter)|AITER_MXFP8.*current device rocm"
      - "(?i)(pip|please|either) install|(not|is|be) installed|requires the \\S+ package|Invalid repository ID"
      - '(?i)\blib([a-z]+\d+|(cu|nv|hip|hsa|roc|amd|[nr]ccl|numa|ibverbs)\w*)\b|\.so\b|nvml|nvcc|hipcc|/dev/shm'
      - "skip[-_]tokenizer[-_]init"  # the rehearsal sets it
      - MoE kernel NoneType  # vLLM builds it only once the weights are loaded
      - "install the plugin|sgl[-_]amd[-_]mono|sgl-nvidia-mega"
    not_shown:
      # vLLM's own specialized decode looks the same, and needs no switch.
      - {decision: mono_decode, family: glm-5.3-flash, vendor: nvidia}
    evidence: [vllm 0.35.0 vllm/entrypoints/cli/serve.py]

  - engine: sglang
    torch: *torch
    left_out: *left-out
    stand_ins:
      [triton, sgl_kernel, torchvision, torchaudio, torchcodec, tilelang, xgrammar, tvm_ffi, numba, dill, timm,
       soundfile, deep_ep]
    vendor_stand_ins:
      amd: [aiter, flydsl, amdsmi, mori, fast_hadamard_transform]
      nvidia: [flashinfer, deep_gemm, cuda, cutlass, flash_mla, sgl_flash_mla, sgl_fa3, quack, humming]
    variables: {SGLANG_HOST_IP: 127.0.0.1}
    kernels:
      aiter_sparse: gluon
      unified_kv_triton: triton
      flashmla_mega: flashmla-mega
      flashmla: flashmla
      fa3: flash-attn
      fa4: flash-attn
    elsewhere: *elsewhere
    not_shown:
      # The cache pool picks its own format.
      - {decision: kv_cache_dtype, model: minimax-m3.1-flash, arch: gfx950}
    evidence: [sglang 1.0.1 sglang/srt/entrypoints/engine.py]

# The first entry that matches counts. Names of flags and keys are matched with dashes for underscores.
omissions:
  - name: code
    reason: It would make the engine run code that the launch or the checkpoint supplies.
    flags: >-
      trust-remote-code|plugin|-cls$|module-path$|middleware|logits-processors$|forward-hooks|custom-class
      |custom-weight-loader|log-config-file|pylogging-config|sigquit-handler|inductor-passes|class-overrides
    variables: >-
      ^(PYTHON(PATH|HOME|STARTUP)|LD_PRELOAD|LD_AUDIT|BASH_ENV)$|^(VLLM|SGLANG)_.*(PLUGIN|LOGGING_CONFIG|EXTERNAL_.*PACKAGE)
  - name: addresses
    only_if_unknown: true
    reason: Its value is not known without running the launch, and start-up decides nothing by it.
    flags: ^(host|(\w+-)*port|api-key|admin-api-key|hf-token|served-model-name|data-parallel-address|master-addr|node-rank)$
    variables: _(HOST|IP|PORT)$
  - name: leader
    only_if_unknown: true
    instead: 127.0.0.1:5000
    reason: Its value is not known without running the launch, and start-up decides nothing by it.
    flags: ^(dist|nccl)-init-addr$
  - name: files
    only_on_cpu: true
    reason: It names a file or a service that the rehearsal does not open.
    flags: >-
      ^(chat-template|tokenizer|tokenizer-path|download-dir|uds|lora-modules|ssl-.*|otlp-traces-endpoint|enable-trace
      |hf-token|log-requests-target|.*-(dump-folder|log-dir))$
    variables: ^(VLLM|SGLANG|SGL|AITER|TRITON|TORCH\w*)_.*_(DIR|PATH|ROOT|FILE|FOLDER)$
  - name: masks
    only_on_cpu: true
    reason: The GPUs are imitated.
    variables: _VISIBLE_DEVICES$
