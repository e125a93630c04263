# The settings that spread a server over several nodes, or join it to others. See vllm.yaml for the fields.
dialects:
  - engine: vllm
    settings:
      graph_tokens: {names: [--max-cudagraph-capture-size, --compilation-config.max_cudagraph_capture_size]}
      cache_interleave: {names: [--cp-kv-cache-interleave-size]}
      kv_role: {names: [--kv-transfer-config.kv_role]}
      kv_connector_module: {names: [--kv-transfer-config.kv_connector_module_path]}
      nixl_compares: {names: [--kv-transfer-config.kv_connector_extra_config.enforce_handshake_compat], type: bool}
      side_channel_host: {names: [VLLM_NIXL_SIDE_CHANNEL_HOST]}
      side_channel_port: {names: [VLLM_NIXL_SIDE_CHANNEL_PORT]}
      node_address: {names: [VLLM_HOST_IP]}
      node_rank: {names: [--node-rank], default: 0}
      master_address: {names: [--master-addr]}
      master_port: {names: [--master-port]}
      device_ids: {names: [--device-ids], kind: presence, default: false}
      headless: {names: [--headless], default: false}
      local_data_parallel: {names: [--data-parallel-size-local]}
      start_rank: {names: [--data-parallel-start-rank]}
      data_parallel_rank: {names: [--data-parallel-rank]}
      data_parallel_address: {names: [--data-parallel-address]}
      data_parallel_port: {names: [--data-parallel-rpc-port]}
      host: {names: [--host]}
      port: {names: [--port]}

  - engine: sglang
    settings:
      all_to_all: {names: [--moe-a2a-backend]}
      dispatch_tokens: {names: [SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK]}
      transfer_backend: {names: [--disaggregation-transfer-backend]}
      bootstrap_port: {names: [--disaggregation-bootstrap-port]}
      node_address: {names: [SGLANG_HOST_IP]}
      node_rank: {names: [--node-rank], default: 0}
      init_address: {names: [--dist-init-addr]}
      first_gpu: {names: [--base-gpu-id], default: 0}
      gpu_step: {names: [--gpu-id-step], default: 1}
      host: {names: [--host]}
      port: {names: [--port]}
