# How each engine is started and how it reads its command line. The names that each release has are in
# ../inventories, which `advisor add-release` writes.
engines:
  - name: vllm
    title: vLLM
    entry_points:
      - {name: vllm serve, command: [vllm, serve], positional_model: anywhere}
      - name: python -m vllm.entrypoints.openai.api_server
        module: vllm.entrypoints.openai.api_server
        positional_model: anywhere
      - name: python -m vllm.entrypoints.launchers.api_server.entry
        module: vllm.entrypoints.launchers.api_server.entry
        positional_model: anywhere
      - {name: python -m dynamo.vllm, module: dynamo.vllm, wrapper: true}
    images:
      - repository: vllm-openai*
        entry: vllm serve
        tag: 'v(\d+\.\d+\.\d+(?:rc\d+|\.post\d+)?)(?:-|$)'
      - repository: rocm/vllm*
        tag: '.*vllm_(\d+\.\d+\.\d+)(?:_|$)'
        nightly_tag: 'nightly_main_(20\d\d)([01]\d)([0-3]\d)$'
      # These are tagged with their own version, not vLLM's.
      - {repository: nvidia/vllm}
      - {repository: ai-dynamo/vllm-runtime*}
    released: {0.30.0: 2026-09-22, 0.31.0: 2026-10-05, 0.32.0: 2026-10-18, 0.33.0: 2026-11-02, 0.34.0: 2026-11-16,
               0.35.0: 2026-12-08, 0.36.0: 2026-12-25}
    model_flag: --model
    served_name_flag: --served-model-name
    role_flags:
      --disaggregation-mode: {prefill: prefill, decode: decode}  # taken by Dynamo's launcher
      --kv-transfer-config.kv_role: {kv_producer: prefill, kv_consumer: decode}
    flexible_flags: true
    size_suffixes:
      {k: 1000, m: 1000000, g: 1000000000, t: 1000000000000, K: 1024, M: 1048576, G: 1073741824, T: 1099511627776}
    registries:
      - names: [--tool-call-parser]
        tables: [vllm.tool_parsers._TOOL_PARSERS_TO_REGISTER]
        checked_with: --enable-auto-tool-choice
        extended_by: [--tool-parser-plugin, VLLM_PLUGINS, VLLM_USE_RUST_FRONTEND]
      - names: [--reasoning-parser]
        tables: [vllm.reasoning._REASONING_PARSERS_TO_REGISTER]
        also: [none]
        extended_by: [--reasoning-parser-plugin, VLLM_PLUGINS, VLLM_USE_RUST_FRONTEND]
      - names: [--tokenizer-mode]
        tables: [vllm.tokenizers.registry._VLLM_TOKENIZERS, vllm.config.model.TokenizerMode]
        folds_case: true
        extended_by: [VLLM_PLUGINS]
      - names: [--kv-cache-dtype]
        tables: [vllm.config.cache.CacheDType]
        extended_by: [VLLM_PLUGINS]
      - names: [--speculative-config.method, --spec-method]
        tables: [vllm.config.speculative.SpeculativeMethod]
        extended_by: [VLLM_PLUGINS]
      - names: [--moe-backend, --kernel-config.moe_backend]
        tables: [vllm.config.kernel.InTreeMoEBackend]
        folds_case: true
        extended_by: [VLLM_PLUGINS]
      - names: [--attention-backend, --attention-config.backend]
        tables: [vllm.v1.attention.backends.registry.AttentionBackendEnum]
        also: [auto]
        folds_case: true
      - names: [--compilation-config.cudagraph_mode]
        tables: [vllm.config.compilation.CUDAGraphMode]
        folds_case: true
    strict_flag: --fail-on-environ-validation
    prefixes: [VLLM_]
    foreign_variables:
      # Kubernetes describes every Service of the namespace to each pod.
      - "*_SERVICE_HOST"
      - "*_SERVICE_PORT"
      - "*_SERVICE_PORT_*"
      - "*_PORT_[0-9]*_TCP*"
      - "*_PORT_[0-9]*_UDP*"
      # Stamps and build arguments of images.
      - VLLM_BUILD_*
      - VLLM_IMAGE*
      - VLLM_VERSION*
      - VLLM_COMMIT*
      - VLLM_BRANCH
      - VLLM_REPO
      - VLLM_ENABLE_CUDA_COMPATIBILITY
      # Platform plugins.
      - VLLM_ASCEND_*
      - VLLM_HPU_*
      - VLLM_NEURON_*
      - VLLM_OMNI_*
      - VLLM_SPYRE_*
    evidence:
      - {source: "vLLM 0.35.0: vllm/utils/argparse_utils.py", summary: the parser}
      - {source: "vLLM 0.35.0: vllm/platforms/interface.py", summary: the check of the environment}
      - {source: "https://pypi.org/project/vllm/#history", summary: the days of the releases}

  - name: sglang
    title: SGLang
    entry_points:
      - name: sglang serve
        command: [sglang, serve]
        positional_model: first
        own_flags: {--model-type: "1", --dry-run: "0"}
      - {name: python -m sglang.launch_server, module: sglang.launch_server}
      - {name: python -m dynamo.sglang, module: dynamo.sglang, wrapper: true}
      - {name: python -m sglang_router.launch_server, module: sglang_router.launch_server, wrapper: true}
    images:
      - repository: lmsysorg/sglang*
        tag: &sglang-tag 'v(\d+\.\d+\.\d+(?:rc\d+|\.post\d+)?)(?:.*-(20\d{6}))?(?:-|$)'
        nightly_tag: 'nightly-dev-(?:cu\d+-)?(20\d\d)([01]\d)([0-3]\d)(?:-|$)'
      - {repository: rocm/sgl-dev, tag: *sglang-tag}
      - {repository: nvidia/sglang}
      - {repository: ai-dynamo/sglang-runtime*}
    released: {0.5.20: 2026-09-18, 0.5.21: 2026-10-01, 0.5.22: 2026-10-16, 0.5.23: 2026-10-30, 1.0.1: 2026-12-19}
    model_flag: --model-path
    served_name_flag: --served-model-name
    role_flags:
      --disaggregation-mode: {prefill: prefill, decode: decode}
    size_suffixes:
      {k: 1000, M: 1000000, G: 1000000000, T: 1000000000000, Ki: 1024, Mi: 1048576, Gi: 1073741824, Ti: 1099511627776}
    registries:
      - names: [--speculative-algorithm]
        tables: [sglang.srt.speculative.spec_info.SpeculativeAlgorithm]
        also: [NEXTN]
        folds_case: true
        extended_by: [SGLANG_PLUGINS]
    prefixes: [SGLANG_, SGL_]
    foreign_variables:
      - "*_SERVICE_HOST"
      - "*_SERVICE_PORT"
      - "*_SERVICE_PORT_*"
      - "*_PORT_[0-9]*_TCP*"
      - "*_PORT_[0-9]*_UDP*"
      - SGLANG_BUILD_*
      - SGLANG_IMAGE*
      - SGLANG_VERSION*
      - SGLANG_COMMIT*
      - SGL_BRANCH
      - SGL_REPO
      # Read by the kernel library, the router and the monokernel plugin, which are separate packages.
      - SGL_KERNEL_*
      - SGLANG_KERNEL_*
      - SGLANG_ROUTER_*
      - SGLANG_AMD_MONO_*
    config_refuses_negatable: true
    dated_nightlies: true
    evidence:
      - {source: "SGLang 1.0.1: sglang/cli/serve.py", summary: the positional model and the launcher's own flags}
      - {source: "SGLang 1.0.1: sglang/srt/server_args.py", summary: the parser}
      - {source: "https://pypi.org/project/sglang/#history", summary: the days of the releases}
