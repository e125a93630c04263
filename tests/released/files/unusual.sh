# Synthetic. It meets the conditions of the site's rules.
export VLLM_ROCM_USE_AITER=1
site-run vllm serve zai-org/GLM-5.2-FP8 -tp 4 --port 80 --scheduling-policy priority --max-model-len -1 \
  --gpu-memory-utilization 0.95 --cpu-offload-gb 2.5 --kv-cache-dtype fp8_e5m2 --dtype bfloat16 --enable-lora \
  --reasoning-parser-plugin ours.py --tool-parser-plugin ours.py --enable-auto-tool-choice \
  --reasoning-parser example_parser --tool-call-parser example_tools --load-format example_loader \
  --distributed-executor-backend example.executors.Ours --speculative-config '{"method":"mtp","num_speculative_tokens":3}'
