# Whose GPUs an image is built for. Only the makers' own repositories are listed: a site may add its own.
image_vendors:
  - pattern: '(^|/)(vllm/vllm-openai-rocm|rocm/(vllm|sgl)[\w-]*|lmsysorg/sglang-rocm)([:@]|$)'
    vendor: amd
    evidence: [{source: "https://hub.docker.com/r/vllm/vllm-openai-rocm"}]
  - pattern: '(^|/)lmsysorg/sglang:[\w.-]*(rocm|mi[34]\d)'
    vendor: amd
    evidence: [sglang-rocm-release-images]
  - pattern: '(^|/)vllm/vllm-openai([:@](?![\w.-]*(rocm|cpu|xpu))|$)'
    vendor: nvidia
    evidence: [{source: "https://docs.vllm.ai/en/v0.35.0/deployment/docker/"}]
  # SGLang keeps every vendor's images in one repository, so only a tag that is plainly CUDA's counts.
  - pattern: '(^|/)lmsysorg/sglang(:(latest|v[\d.]+(post\d+)?|[\w.-]*-cu\d+[\w.-]*))?(@(?<!sglang@)|$)'
    vendor: nvidia
    evidence: [{source: "https://hub.docker.com/r/lmsysorg/sglang"}]
  - pattern: '^nvcr\.io[/#]nvidia/'
    vendor: nvidia
    evidence: [{source: docs/inputs.md, summary: This is NVIDIA's own part of its registry.}]
