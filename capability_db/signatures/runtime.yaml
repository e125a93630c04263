# What parsers, drivers, libraries and the operating system print under either engine.
symptoms:
  - code: flag-unknown
    text: ["error: unrecognized arguments: "]
    pattern: 'unrecognized arguments: (?P<name>-[\w.-]+)?'
    setting: "{name}"
    why: The launch passes a flag that this build of the engine does not have.
    fix: Run `advisor check` on the launch to see the flag's replacement, or the release that has it.
  - code: flag-ambiguous
    text: ["error: ambiguous option: "]
    why: A shortened flag matches more than one of the engine's flags, so the engine stopped.
    fix: Write the flag in full.
  - code: value-invalid
    text: ["error: argument "]
    pattern: 'error: argument (?P<name>-[\w.-]+)'
    setting: "{name}"
    why: The engine refused the value of {name}.
    fix: Run `advisor check` on the launch to see which values this release accepts.
  - code: json-key-unknown
    text: [Unexpected keyword argument]
    why: The JSON value of a flag holds a key that this build of the engine does not have.
    fix: Run `advisor check` on the launch to see the key's replacement, or the release that has it.
  - code: model-needs-newer-release
    text: [but Transformers does not recognize this architecture, are not supported for now]
    why: This build of the engine does not know the model's architecture.
    fix: Upgrade the engine. `advisor recommend` names the first release that serves the model.
  - code: gpu-memory-in-use
    effect: fails
    text: [is less than desired GPU memory utilization, The memory capacity is unbalanced]
    why: Another process is using GPU memory that the engine needs.
    fix: Find that process with `amd-smi process` or `nvidia-smi`, and stop it.
    asides:
      - when: {engine: [vllm]}
        fix: In vLLM you can instead lower --gpu-memory-utilization.
      - when: {engine: [sglang]}
        fix: In SGLang you can instead lower --mem-fraction-static.
  - code: host-memory-no-fit
    text: [Memory cgroup out of memory, "Out of memory: Killed process", OOMKilled]
    why: Host memory ran out, and Linux killed a process.
    fix: Raise the container's memory limit, or free host memory.
    asides:
      - when: {family: [deepseek-v4.1]}
        why: When DeepSeek-V4.1's Engram embedding tables are offloaded, they alone take 183 GiB of it.
        fix: >-
          With DeepSeek-V4.1 you can instead keep those tables on the GPUs, with a larger tensor-parallel size.
  - code: no-gpu
    text: [No HIP GPUs are available, No CUDA GPUs are available, Failed to infer device type]
    why: The engine found no GPU.
    fix: >-
      Run `advisor probe` where the server runs. It says whether the cause is the driver, permissions, or a variable
      that hides GPUs.

signatures:
  - code: gpu-out-of-memory
    effect: crashes
    title: An allocation on the GPU failed
    text: [CUDA out of memory, HIP out of memory, "CUDA error: out of memory", "HIP error: out of memory"]
    why: >-
      GPU memory ran out. If the model was still loading, the weights do not fit. Later, the usual cause is the
      indexer's scores, which lie outside the KV cache and grow with the tokens in a step times the context length.
    fix: If the model was loading, raise the tensor-parallel size.
    asides:
      - when: {family: [deepseek-v4.1]}
        fix: DeepSeek-V4.1 can instead offload its Engram tables to host memory.
      - when: {engine: [vllm]}
        fix: If vLLM had loaded it, lower --max-num-batched-tokens or --gpu-memory-utilization.
      - when: {engine: [sglang]}
        fix: If SGLang had loaded it, lower --chunked-prefill-size or --mem-fraction-static.
    evidence:
      - {source: "https://github.com/SemiAnalysisAI/InferenceX/pull/2974", measured_on: [H100 SXM]}
      - {source: "https://github.com/sgl-project/sglang/issues/35201", measured_on: [H100 SXM]}
  - code: rocm-memory-fault
    effect: crashes
    title: A ROCm kernel touched memory that is not its own
    text: [HSA_STATUS_ERROR_MEMORY_FAULT]
    why: A GPU kernel touched memory that is not its own, which can have many causes.
    fix: Run `advisor selfcheck` to test the kernels.
    asides:
      - when: {engine: [vllm], family: [deepseek-v4.1]}
        why: >-
          With DeepSeek-V4.1 on vLLM nightlies between 0.30.0 and 0.31.0, the cause was replaying the sliding window
          after a prefix-cache hit.
        fix: On those nightlies, pass --no-swa-bounded-replay or install a release.
    evidence: [{source: "https://github.com/vllm-project/vllm/pull/57906", measured_on: [MI355X]}]
  - code: rocm-access-fault
    effect: crashes
    title: A ROCm kernel faulted on an address
    text: [Memory access fault by GPU]
    why: A GPU kernel used an invalid address, which can have many causes.
    fix: Run `advisor selfcheck` to test the kernels.
    asides:
      - when: {engine: [vllm], family: [glm-5.3-flash]}
        why: >-
          With GLM-5.3-Flash on vLLM, the cause was an FP8 KV cache, which selects a kernel built for DeepSeek's cache
          shape.
        fix: >-
          For GLM-5.3-Flash, keep the KV cache in bf16, or on gfx950 set VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 to use
          the Gluon kernel.
    evidence: [{source: "https://github.com/vllm-project/vllm/issues/53943", measured_on: [MI350X]}]
  - code: illegal-memory-access
    effect: crashes
    title: A kernel made an illegal memory access
    text: [an illegal memory access was encountered]
    why: A GPU kernel touched memory that is not its own, which can have many causes.
    fix: Run `advisor selfcheck` to test the kernels.
    asides:
      - when: {engine: [vllm], family: [deepseek-v4.1], vendor: [nvidia]}
        why: >-
          With DeepSeek-V4.1 on vLLM and Hopper GPUs, it was reported under load whenever --max-num-seqs was above 256.
          Why that happens is not known.
        fix: If that is your setup, pass --max-num-seqs 256.
    evidence: [{source: "https://github.com/vllm-project/vllm/issues/56389", measured_on: [H20]}]
  - code: quantization-needs-newer-gpu
    effect: fails
    title: The engine has no kernels for the checkpoint's quantization on this GPU
    text: ["is not supported for the current GPU. Minimum capability"]
    pattern: 'quantization method (?P<method>\S+)'
    why: The weights are quantized with {method}, and this build of the engine runs that only on a newer GPU.
    fix: Serve a checkpoint with another quantization. If the launch passes --quantization, remove that.
    evidence: [sglang 1.0.1 sglang/srt/model_loader/loader.py]
  - code: kernel-compilation-failed
    effect: fails
    title: nvcc could not compile a kernel at run time
    text: [NVCC compilation failed]
    setting: CUDA_HOME
    why: >-
      DeepGEMM could not compile a kernel with the local CUDA compiler, nvcc. That compiler is probably too old, or not
      the one that DeepGEMM was built for.
    fix: Point CUDA_HOME at a recent CUDA toolkit, or use the engine's image.
    evidence: [{source: "https://github.com/vllm-project/vllm/issues/43954", measured_on: [H100 SXM]}]
  - code: segmentation-fault
    effect: crashes
    title: A worker died on a segmentation fault
    text: [Segmentation fault]
    why: A process crashed in native code, which can have many causes.
    fix: Run `advisor selfcheck` to test the kernels.
    asides:
      - when: {engine: [vllm], family: [deepseek-v4.1], vendor: [amd]}
        why: With DeepSeek-V4.1 on gfx942, it was reported while vLLM captured piecewise graphs.
        fix: >-
          If that is your setup, set VLLM_USE_BREAKABLE_CUDAGRAPH=0 and pass --compilation-config.cudagraph_mode
          FULL_DECODE_ONLY.
    evidence: [{source: "https://github.com/vllm-project/vllm/pull/57288", measured_on: [MI325X]}]
  - code: engine-start-timed-out
    effect: fails
    title: The API server gave up while the weights were loading
    text: [Timed out waiting for engine core]
    setting: VLLM_ENGINE_READY_TIMEOUT_S
    why: Loading the model took longer than vLLM's API server waits for it.
    fix: Set VLLM_ENGINE_READY_TIMEOUT_S=3600 to wait for an hour, as the published launches do.
    engine: vllm
    evidence: [{source: vllm 0.35.0 vllm/v1/engine/core_client.py}]
