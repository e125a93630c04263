# What `advisor explain` shows for findings that are not rules. An example is really run.
# Values are made up, and stand in where a launch alone cannot cause the finding.
samples:
  - codes: [memory-no-fit]
    example: {<<: &v41 {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}, gpu: h100, launch: -tp 2}
  - codes: [memory-tight]
    example: {<<: &glm {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}, launch: -tp 8 --max-model-len 512k --kv-cache-dtype fp8}
  - codes: [memory-context-capped]
    example: {<<: &sglang {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}, launch: --tp 8}
  - {codes: [memory-headroom], example: {<<: *sglang, launch: --tp 8 --mem-fraction-static 0.98}}
  - {codes: [memory-queueing], example: {<<: *glm, concurrency: 64, recommend: {context: 131072}}}
  - {codes: [too-few-gpus], example: {<<: *v41, gpus: 4, launch: -tp 8}}
  - {codes: [spans-nodes], example: {<<: *v41, launch: -tp 8 -pp 2}}
  - {codes: [memory-assumed], example: {<<: *v41, gpu: gfx950, recommend: {}}}
  - {codes: [context-capped], example: {<<: *glm, recommend: {}}}
  - {codes: [upgrade-brings], example: {<<: *v41, engine_version: "0.34.0", recommend: {}}}
  - {codes: [mono-decode-renamed], example: {<<: *v41, gpu: mi355x, launch: VLLM_ROCM_USE_AITER=1 VLLM_ROCM_MONO_DECODE=1 -tp 4}}
  - {codes: [engine-between-releases], example: {<<: *v41, engine_version: 0.34.1.dev5, launch: -tp 8}}
  - {codes: [engine-newer-than-known], example: {<<: *v41, engine_version: "9.0.0", launch: -tp 8}}
  - {codes: [engine-older-than-known], example: {<<: *v41, engine_version: "0.20.0", launch: -tp 8}}
  - {codes: [flag-unknown], example: {<<: *v41, launch: -tp 8 --max-modle-len 8192}}
  - {codes: [flag-ambiguous], example: {<<: *v41, launch: -tp 8 --max-num 8}}
  - {codes: [word-unexpected], example: {<<: *v41, launch: -tp 8 --enforce-eager true}}
  - {codes: [value-missing], example: {<<: *v41, launch: -tp 8 --max-model-len}}
  - {codes: [value-invalid], example: {<<: *v41, launch: -tp 8 --max-num-seqs many}}
  - {codes: [value-ignored], example: {<<: *sglang, engine_version: "0.5.23", launch: SGLANG_ENABLE_JIT_DEEPGEMM=maybe --tp 8}}
  - {codes: [value-reads-false], example: {<<: *v41, gpu: mi355x, launch: VLLM_ROCM_USE_AITER=yes -tp 4}}
  - {codes: [json-invalid], example: {<<: *v41, launch: "-tp 8 --speculative-config '{method: dspark}'"}}
  - {codes: [json-key-unknown], example: {<<: *v41, launch: -tp 8 --attention-config.indexer_dtype fp8}}
  - codes: [json-keys-lost]
    example: {<<: *v41, launch: "-tp 8 --speculative-config '{\"method\":\"dspark\"}' --speculative-config.num_speculative_tokens 5"}
  - {codes: [variable-unknown], example: {<<: *v41, launch: VLLM_ROCM_USE_AITTER=1 -tp 8}}
  - {codes: [variable-refused], example: {<<: *v41, launch: VLLM_ROCM_USE_AITTER=1 -tp 8 --fail-on-environ-validation}}
  - {codes: [variable-of-other-engine], example: {<<: *v41, launch: SGLANG_USE_AITER=1 -tp 8}}
  - {codes: [variable-is-service-link], example: {<<: *v41, launch: "VLLM_PORT=tcp://10.0.0.1:8000 -tp 8"}}
  - {codes: [name-removed], example: {<<: *sglang, launch: --tp 8 --enable-dp-attention}}

  - {codes: [mono_decode], values: {mono.max_concurrency: 8, mono.max_rows: 48, concurrency: 256}}
  - codes: [name-dead, name-deprecated, config-key-refused]
    values: {setting: --some-flag, advice: Remove it., engine: SGLang, release: 1.0.1}
  - {codes: [setting-renamed], values: {old: --old-name, new: --new-name, consequence: The setting stays at its default.}}
  - {codes: [drafts-dropped], values: {reason: This release cannot run the model's draft head on this GPU.}}
  - {codes: [pin-conflict], values: {setting: sparse_mla_kernel, value: gluon, reason: The Gluon kernel is for gfx950 only.}}
  - {codes: [nightly-launch-uncertain], values: {release: 0.33.0, changes: --monokernel}}
  - {codes: [model-unknown], values: {problem: the launch does not name one that can be read without running it}}
  - {codes: [memory-not-checked], values: {names: --tensor-parallel-size}}
  - {codes: [option-overruled], values: {setting: tp, given: 8, value: 4}}
  - {codes: [default-moves], values: {what: the kernel setting, was: flashmla, now: hopper-cute, old: 0.34.0, new: 0.35.0}}
  - {codes: [workaround-obsolete], values: {what: --block-size, old: 0.33.0, new: 0.34.0}}
  - {codes: [engine-not-covered], values: {engine: TensorRT-LLM}}
  - {codes: [model-not-covered], values: {model: example/other-model, where: ""}}
  - {codes: [engine-version-unclear], values: {version: 0.1.dev1}}
  - {codes: [host-memory-no-fit], values: {needed: 183, available: 128, remedy: Give the server more host RAM.}}
  - {codes: [host-memory-tight], values: {needed: 183 to 529, available: 256, remedy: Give the server more host RAM.}}
  - {codes: [config-invalid], values: {detail: the file is not a mapping}}
  - {codes: [config-not-found], values: {detail: /etc/vllm/config.yaml}}
  - {codes: [taken-from-file], values: {what: "the GPU, H200, from the file"}}
  - {codes: [file-gpu-overruled], values: {stated: H200, given: MI355X}}
  - {codes: [file-gpu-unknown], values: {name: gpu-large}}
  - {codes: [file-not-rewritten], values: {format: a recipe}}
  - {codes: [switch-given-as-text], values: {setting: --enforce-eager}}
  - {codes: [launch-unresolved], values: {names: $EXTRA}}
  - {codes: [input-not-read], values: {what: server.env}}
  - {codes: [launch-cut-short], values: {setting: --max-model-len}}
  - codes: [variable-not-passed, env-file-quotes-kept]
    values: {setting: VLLM_ROCM_USE_AITER, reason: it is not exported, remedy: Export it}
  - {codes: [node-differs], values: {differences: "GPU count 7 instead of 8"}}
  - {codes: [node-slow], values: {node: node7, time: 250 us for attention-decode, usual: 100 us}}
  - {codes: [node-check-failed, node-check-not-run], values: {detail: attention-decode}}
  - {codes: [node-memory-limited], values: {limit: 8}}
  - {codes: [node-gave-no-result], values: {detail: timeout}}
  - {codes: [no-driver], values: {detail: the amdgpu module is not loaded}}
  - {codes: [no-gpu-permission], values: {detail: /dev/kfd cannot be opened}}
  - {codes: [gpus-not-granted], values: {missing: /dev/kfd}}
  - {codes: [gpus-all-masked], values: {masks: HIP_VISIBLE_DEVICES='', setting: HIP_VISIBLE_DEVICES}}
  - {codes: [probe-timed-out], values: {library: amdsmi, seconds: 10}}
  - {codes: [unsupported-architecture], values: {found: A100 (sm80), supported: "gfx942, gfx950, sm90, sm100 and sm103"}}
  - {codes: [nvml-unusable], values: {detail: Driver/library version mismatch}}
  - {codes: [gpu-lost], values: {count: 1, detail: GPU is lost}}
  - {codes: [mixed-gpus], values: {found: 4 x MI300X and 4 x MI325X, chosen: MI300X, mask: HIP_VISIBLE_DEVICES}}
  - {codes: [gpu-partitioned], values: {mode: DPX, compute_units: 128}}
  - {codes: [mig-enabled, virtual-gpu], values: {gpu: H200}}
  - {codes: [product-unknown], values: {gpu: this device}}
  - {codes: [memory-shared-with-host], values: {gpu: MI300A}}
  - {codes: [gpu-memory-in-use], values: {used: 40, devices: 0}}
  - {codes: [link-group-smaller-than-tp], values: {link: NVLink, size: 4, tp: 8}}
  - {codes: [mask-entry-dropped, mask-uses-uuids], values: {setting: HIP_VISIBLE_DEVICES, entry: 9}}
  - {codes: [masks-conflict], values: {hip: "0,1", cuda: "2,3"}}
  - {codes: [gfx-version-overridden], values: {setting: HSA_OVERRIDE_GFX_VERSION, value: 9.4.2}}
  - {codes: [amdsmi-unusable], values: {detail: it could not be imported}}
  - {codes: [amdsmi-disagrees], values: {detail: gfx942 where the kernel gives gfx950}}
  - {codes: [paste-incomplete], values: {kind: nvidia-smi, missing: the links between the GPUs, better: nvidia-smi -q -x}}
  - codes: [engine-refused]
    values: {stage: cache, words: "No common block size for 32.", advice: Change or remove --block-size.}
  - {codes: [engine-decides-otherwise], values: {setting: the block size, ours: 64, theirs: 128}}
  - {codes: [rehearsal-no-room], values: {pool: 20, context: "1,048,576", needed: 52}}
  - {codes: [selfcheck-slow-gpu], values: {device: 2, ratio: 2.5, checks: attention-decode}}
  - values:
      {engine: vLLM, engine_title: The engine, release: 0.35.0, newest: 0.35.0, like: 0.35.0, version: 0.35.1.dev5, parts: flags,
       vendor: AMD, gpu: MI355X, arch: gfx950, present: 8, usable: 4, devices: GPU 2, nodes: node7, passed_over: No option above can be used.}
