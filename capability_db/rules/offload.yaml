# KV connectors, and KV caches in host memory.
outcomes:
  - fact: expandable_segments
    cases: [{computed: contains, using: {fact: allocator, text: "expandable_segments:True"}}]
    evidence: [&allocator "vllm 0.35.0 vllm/config/vllm.py:1389"]

rules:
  - code: connector-with-expandable-segments
    title: A KV connector needs memory that does not move
    when: {engine: [vllm], expandable_segments: [true], cumem_allocator: [false], sleep_mode: [false]}
    any: [{kv_connector: {not: [null]}}, {kv_offload: [true]}, {wanted.kv_connector: [true]}]
    effect: fails
    setting: allocator
    why: >-
      vLLM will not start with a KV connector or KV offload while {name.allocator} has expandable_segments:True. That
      setting lets PyTorch move the memory that the connector has registered.
    fix: Take expandable_segments:True out of {name.allocator}, or add {name.cumem_allocator}.
    repair: {cumem_allocator: true}
    examples:
      target: {model: deepseek-v4-flash, gpu: b200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True -tp 4 --kv-transfer-config '{"kv_connector":"NixlConnector","kv_role":"kv_both"}'
        - PYTORCH_CUDA_ALLOC_CONF=max_split_size_mb:512,expandable_segments:True -tp 4 --kv-offloading-size 64
      passes:
        - PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True -tp 4
        - PYTORCH_CUDA_ALLOC_CONF=expandable_segments:False -tp 4 --kv-offloading-size 64
        - PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True -tp 4 --kv-offloading-size 64 --enable-sleep-mode
        - -tp 4 --kv-offloading-size 64
    evidence: [*allocator]

  - code: glm-flash-offload-block-size
    title: This release cannot offload GLM-5.3-Flash's KV cache
    when: {engine: [vllm], release: {until: "0.31.0"}, family: [glm-5.3-flash]}
    any: [{kv_connector: [OffloadingConnector]}, {kv_offload: [true], simple_offload: [false]}]
    effect: fails
    setting: kv_connector
    why: >-
      vLLM will not start with KV offload. The connector needs larger blocks than the 4 tokens in this model's indexer
      tail cache. Its error suggests prefix caching, which does not help.
    fix: Leave out KV offload.
    unseen: The connector is set up after the weights have loaded.
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.30.0"}
      fires:
        - -tp 4 --kv-offloading-size 64
        - -tp 4 --kv-transfer-config '{"kv_connector":"OffloadingConnector","kv_role":"kv_both"}'
      passes:
        - -tp 4
        - VLLM_USE_SIMPLE_KV_OFFLOAD=1 -tp 4 --kv-offloading-size 64
        - {engine_version: "0.31.0", launch: -tp 4 --kv-offloading-size 64}
        - {model: glm-5.3, launch: -tp 8 --kv-offloading-size 64}
    evidence:
      - {source: "https://github.com/vllm-project/vllm/issues/54831", measured_on: [MI350X]}
      - "vllm 0.30.0 vllm/distributed/kv_transfer/kv_connector/v1/offloading/config.py:91"

  - code: recurrent-state-needs-hybrid-cache
    title: A model with recurrent layers needs the hybrid KV cache manager
    when: {engine: [vllm], has.recurrent_layers: [true]}
    any:
      - {single_cache_group: [true]}
      - {kv_connector: [LMCacheConnectorV1, HF3FSKVConnector, ExampleConnector]}
      - {kv_connector: [FlexKVConnectorV1], release: {until: "0.36.0"}}
    effect: fails
    setting: kv_connector
    why: >-
      vLLM will not start, because this launch turns off the hybrid KV cache manager, which holds the model's recurrent
      state. {name.single_cache_group} turns it off, and so does a KV connector that does not support it.
    fix: Remove that flag, or use a connector that supports hybrid models, such as NixlConnector or OffloadingConnector.
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 --disable-hybrid-kv-cache-manager
        - &lmcache -tp 4 --kv-transfer-config '{"kv_connector":"LMCacheConnectorV1","kv_role":"kv_both"}'
        - -tp 4 --kv-transfer-config '{"kv_connector":"HF3FSKVConnector","kv_role":"kv_both"}'
        - -tp 4 --kv-transfer-config '{"kv_connector":"ExampleConnector","kv_role":"kv_both"}'
        - &flexkv -tp 4 --kv-transfer-config '{"kv_connector":"FlexKVConnectorV1","kv_role":"kv_both"}'
      passes:
        - -tp 4 --kv-transfer-config '{"kv_connector":"NixlConnector","kv_role":"kv_both"}'
        - {engine_version: "0.36.0", launch: *flexkv}
        - {model: glm-5.3, launch: *lmcache}
    evidence: [{source: vllm 0.36.0 vllm/config/vllm.py, summary: A connector without SupportsHMA turns the manager off}]

  - code: glm-flash-hicache-loses-indexer
    title: This release's HiCache does not save GLM-5.3-Flash's indexer keys
    when: {engine: [sglang], release: {until: "0.5.22"}, family: [glm-5.3-flash], kv_offload: [true]}
    effect: wrong-output
    setting: kv_offload
    why: >-
      The server will give wrong answers for prompts that come back from host memory, because this release does not
      save the indexer's keys with them. Lost tool calls and loops were reported.
    fix: Remove {name.kv_offload}, or use SGLang 0.5.22 or later.
    repair: {kv_offload: null}
    examples:
      target: {model: glm-5.3-flash, gpu: h100, engine: sglang, engine_version: "0.5.21"}
      fires: [&hicache --tp 8 --enable-hierarchical-cache]
      passes: [--tp 8, {engine_version: "0.5.22", launch: *hicache}, {model: glm-5.3, launch: *hicache}]
    evidence:
      - {source: "https://github.com/sgl-project/sglang/issues/38031"}
      - {source: "https://github.com/sgl-project/sglang/issues/39692"}
      - "sglang 0.5.21 sglang/srt/mem_cache/hybrid_cache/hybrid_pool_assembler.py:1118"
