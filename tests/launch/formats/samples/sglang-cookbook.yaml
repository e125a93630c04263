families:
  - models:
      - model_path: zai-org/GLM-5
        hardware:
          H200:
            configurations:
              - name: wide
                quantized_model_path: zai-org/GLM-5-FP8
                engine: {tp: 8, dp: null, ep: 8, env_vars: {SGLANG_A: "1"}, extra_args: [--page-size, "48"]}
                prefill: null
