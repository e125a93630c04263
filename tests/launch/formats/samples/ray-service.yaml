apiVersion: ray.io/v1
kind: RayService
spec:
  serveConfigV2: |
    applications:
      - import_path: ray.serve.llm:build_openai_app
        args:
          llm_configs:
            - model_loading_config: {model_id: chat, model_source: zai-org/GLM-5.2-FP8}
              accelerator_type: H200
              runtime_env: {env_vars: {VLLM_A: "1"}}
              engine_kwargs:
                tensor_parallel_size: 8
                pipeline_parallel_size: 2
                block_size: 48
                enable_prefix_caching: false
