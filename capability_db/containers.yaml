# An image is named only for a release. A nightly's tag cannot be told from its version.
images:
  - when: {engine: [vllm], vendor: [nvidia]}
    image: "vllm/vllm-openai:v{release}"
    evidence:
      - source: https://docs.vllm.ai/en/v0.35.0/deployment/docker/
        summary: Release images are tagged v<version>.

  - when: {engine: [vllm], vendor: [amd]}
    image: "vllm/vllm-openai-rocm:v{release}"
    evidence:
      - source: https://hub.docker.com/r/vllm/vllm-openai-rocm
        summary: The registry was not queried. Public deployments name v0.30.0, v0.31.0, v0.32.0 and v0.34.0 of it.

  - when: {engine: [sglang], vendor: [nvidia]}
    image: "lmsysorg/sglang:v{release}"
    evidence:
      - source: https://hub.docker.com/r/lmsysorg/sglang
        summary: The registry was not queried. Public deployments name v0.5.20, v0.5.21 and v0.5.23 of it.

  - when: {engine: [sglang], arch: [gfx942]}
    image: "lmsysorg/sglang:v{release}-rocm10-mi30x"
    evidence: [sglang-rocm-release-images]

  - when: {engine: [sglang], arch: [gfx950]}
    image: "lmsysorg/sglang:v{release}-rocm10-mi35x"
    evidence: [sglang-rocm-release-images]

servers:
  - name: vllm
    port: 8000
    health_path: /health
    health_timeout_s: 10
    compile_cache: /root/.cache/vllm
    config_model_key: model
    evidence:
      - source: vLLM 0.35.0 vllm/envs.py
        summary: VLLM_CACHE_ROOT is ~/.cache/vllm by default.
      - source: vLLM 0.35.0 vllm/entrypoints/serve/instrumentator/health.py:24
      - source: vLLM 0.35.0 vllm/utils/argparse_utils.py
        summary: A --config file may name the model under `model`.

  - name: sglang
    port: 30000
    listen: [--host, 0.0.0.0]
    health_path: /health
    health_timeout_s: 30
    compile_cache: /root/.cache/sglang
    config_model_key: model-path
    evidence:
      - source: SGLang 1.0.1 sglang/srt/environ.py
        summary: SGLANG_CACHE_DIR is ~/.cache/sglang by default.
      - source: SGLang 1.0.1 sglang/srt/entrypoints/http_server.py:785
        summary: The health check generates a token and waits up to 20 s for it.
      - source: SGLang 1.0.1 sglang/srt/utils/server_args_config_parser.py
        summary: The keys of a --config file are flag names.

gpu_access:
  - name: amd
    devices: [/dev/kfd, /dev/dri]
    groups: [video]
    capabilities: [SYS_PTRACE]
    unconfined: true
    kubernetes_resource: amd.com/gpu
    device_mask: HIP_VISIBLE_DEVICES
    evidence:
      - source: https://rocm.docs.amd.com/projects/ai-ecosystem/en/latest/inference/sglang.html
        summary: AMD's own `docker run` for serving on ROCm.
      - source: https://docs.vllm.ai/en/stable/deployment/k8s/

  - name: nvidia
    driver: nvidia
    kubernetes_resource: nvidia.com/gpu
    evidence:
      - source: https://docs.vllm.ai/en/v0.35.0/deployment/docker/
      - source: https://docs.vllm.ai/en/stable/deployment/k8s/

planning_figures:
  - {name: cpus-per-gpu, value: 4, evidence: [published-pod-requests]}
  - {name: host-gib-per-gpu, value: 32, evidence: [published-pod-requests]}
  # Our own choices. They keep the router's pod from being the first to be evicted.
  - {name: router-cpus, value: 2, evidence: &exports [docs/exports.md]}
  - {name: router-gib, value: 4, evidence: *exports}

evidence:
  - name: published-pod-requests
    source: https://github.com/openshift-psap/inference-playbooks/blob/b30cdd95df6cdc5da54e5b5777b5fcf2a241d6b1/models/glm-5.2/vllm/v0.23.0/multi-node-lws/manifests/pp2-tp8-lws.yaml
    summary: This LeaderWorkerSet for GLM-5.2 requests 32 CPUs and 256 GiB for a pod with 8 GPUs.
  - name: sglang-rocm-release-images
    source: https://github.com/sgl-project/sglang/pull/38763
    summary: >-
      The release workflow publishes v<version>-rocm10-mi30x and -mi35x for each version tag.
      Public deployments name them for 0.5.20 to 0.5.23.
