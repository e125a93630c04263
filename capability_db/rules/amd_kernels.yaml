# The amd-kernels package, whose kernels vLLM uses in place of its own wherever it finds them.
outcomes:
  - fact: runs.amd_kernels
    cases:
      - when: {engine: [vllm], release: {since: "0.36.0"}, family: [deepseek-v4.1], arch: [gfx950], amd_kernels: [true]}
        same_as: found.amd_kernels
      - {value: false}
    evidence: [&routes "vllm 0.36.0 vllm/models/deepseek_v41/amd/akr_routes.py:23"]

rules:
  - code: amd-kernels-replace-defaults
    title: The amd-kernels package replaces vLLM's kernels
    when: {engine: [vllm], release: {since: "0.36.0"}, family: [deepseek-v4.1], arch: [gfx950], amd_kernels: [true]}
    needs: {package.amd_kernels: [false]}
    effect: note
    setting: amd_kernels
    why: >-
      With the amd-kernels package installed, vLLM uses its indexer, matrix and MoE kernels for steps of up to 1,024
      tokens. It uses its attention kernel too, but only with an fp8_e4m3 KV cache and Gluon switched on. `advisor
      selfcheck` does not run these kernels.
    fix: To keep vLLM's own kernels, set {name.amd_kernels} false.
    examples:
      target: &installed
        {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.36.0", installed: {package.amd_kernels: true}}
      fires: [-tp 4]
      passes:
        - -tp 4 --kernel-config.amd_kernels.enabled false
        - {installed: {package.amd_kernels: false}}
        - {engine_version: "0.35.0"}
        - {gpu: mi325x}
        - {model: deepseek-v4-flash}
    evidence: [*routes, "vllm 0.36.0 vllm/config/kernel.py:328"]

  - code: amd-kernels-reserve-memory
    title: With amd-kernels, vLLM may keep 20 GiB of each GPU free
    when: {runs.amd_kernels: [true], kv_cache_bytes: [null]}
    any: [{extensible_cache: [false]}, {kv_connector: {not: [null]}}]
    effect: note
    setting: amd_kernels
    why: >-
      When its extensible KV cache is off, vLLM keeps 20 GiB of each GPU free for the amd-kernels package. On ROCm, KV
      connectors such as NIXL, Mooncake and MoRIIO turn that cache off. The memory estimate does not count this, so the
      KV cache may be up to 20 GiB smaller.
    fix: To keep less free, set serving_transient_gib under amd_kernels in --kernel-config.
    examples:
      target: *installed
      fires:
        - -tp 4 --no-enable-extensible-kv-cache
        - -tp 4 --kv-transfer-config '{"kv_connector":"NixlConnector","kv_role":"kv_both"}'
      passes:
        - -tp 4
        - -tp 4 --no-enable-extensible-kv-cache --kv-cache-memory-bytes 10000000000
        - -tp 4 --no-enable-extensible-kv-cache --kernel-config.amd_kernels.enabled false
    evidence: ["vllm 0.36.0 vllm/model_executor/amd_kernels_routes.py:147", "vllm 0.36.0 vllm/v1/worker/gpu_worker.py:866"]
