# Synthetic. It has a variable that a later release renamed, and one that only the site's own release has.
VLLM_EXAMPLE_SWITCH=1 VLLM_ROCM_MONO_DECODE=1 vllm serve deepseek-ai/DeepSeek-V4.1-Flash -tp 4
