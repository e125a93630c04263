# What is particular to Hy4-preview. The file's name sorts it before the general tables, whose first match counts.
config_parts:
  - name: hy4
    applies_to: {family: [hy4]}
    text:
      intermediate_size: 18432
      moe_intermediate_size: $expert_size
      n_routed_experts: $experts
      num_experts_per_tok: 8
      num_key_value_heads: $heads
      q_lora_rank: 2048
      kv_lora_rank: 512
      qk_nope_head_dim: 192
      qk_rope_head_dim: $rope_dim
      v_head_dim: 256
      index_n_heads: $index_heads
      index_head_dim: $index_dim
      index_topk: $topk
      indexer_types: {first: [full], $each_layer: [full, shared, shared, shared]}
      layer_types: {$each_layer: [deepseek_sparse_attention]}
      mlp_layer_types: {first: [dense], $each_layer: [sparse]}
      learnable_sink: true
      gated_mla: true
      gating_type: elementwise
      num_nextn_predict_layers: 1
      rope_parameters: {rope_type: default, rope_theta: 10000000}
    evidence:
      - source: vllm 0.35.0 vllm/transformers_utils/configs/hy_v4.py
        summary: The keys that the engine reads. Their values are reconstructed from third parties' test fixtures
  - name: hy4-mxfp8
    applies_to: {family: [hy4], quantization: [mxfp8]}
    keys: {quantization_config: {quant_method: modelopt, quant_algo: MXFP8, ignore: [lm_head]}}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:142"]

outcomes:
  # Only FlashMLA applies the sinks on NVIDIA GPUs, so both engines use it whatever they would choose for GLM.
  - fact: runs.sparse_mla_kernel
    when: {family: [hy4]}
    cases: [{when: {vendor: [nvidia]}, value: flashmla}, {when: {engine: [sglang]}, value: flashmla}]
    evidence: &sinks
      - "vllm 0.35.0 vllm/models/hy_v4/nvidia/attention.py:554"
      - "sglang 1.0.1 sglang/srt/arg_groups/overrides.py:772"
  - fact: runs.kv_cache_dtype
    when: {family: [hy4], engine: [sglang]}
    cases: [{when: {kv_cache_dtype: [auto]}, value: bf16}]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:593"]
  - fact: runs.block_size
    when: {family: [hy4], engine: [vllm], vendor: [amd], release: {until: "0.34.0"}}
    cases: [{when: {block_size: [null]}, value: 16}]
    evidence: ["vllm 0.35.0 vllm/config/cache.py:185"]

options:
  - decision: sparse_mla_kernel
    when: {engine: [vllm], vendor: [amd], family: [hy4]}
    value: gluon
    set: {gluon: true}
    reason: vLLM asks for this AITER kernel with this model.
    detail: The default kernel reads wrong rows once a layer's KV cache passes 4 GiB, and it was slower on GLM-5.2.
    evidence: ["vllm 0.35.0 vllm/models/hy_v4/amd/aiter_mla_sparse.py:32", gluon-against-default]
  - decision: sparse_mla_kernel
    when: {vendor: [nvidia], family: [hy4]}
    value: flashmla
    reason: It is the only kernel that applies this model's attention sinks, so {engine_title} chooses it by itself.
    evidence: *sinks
  - decision: block_size
    when: {engine: [vllm], vendor: [amd], family: [hy4]}
    value: 64
    set: {block_size: 64}
    reason: AITER's indexer kernel is used with blocks of 64 tokens.
    detail: Before 0.34.0, vLLM would choose 16.
    evidence: [https://github.com/vllm-project/vllm/pull/41833, "vllm 0.35.0 vllm/config/cache.py:185"]

presets:
  - when: {engine: [vllm], family: [hy4]}
    set: {reasoning_parser: hy_v4, tool_parser: hy_v4, auto_tool_choice: true}
    why: These are the model's own parsers.
    evidence: &recipe [https://github.com/vllm-project/recipes/blob/main/models/tencent/Hy4-preview.yaml]

savings:
  - when: {engine: [vllm], family: [hy4]}
    set: {kv_cache_dtype: fp8}
    why: An FP8 KV cache holds nearly twice the tokens.
    evidence: *recipe

memory_costs:
  # With the experts and the embeddings, these add up to the published 770 billion.
  - {quantity: sharded_billions, cases: [{when: {family: [hy4]}, value: 22.7}], evidence: [memory-arithmetic]}
  - {quantity: replicated_billions, cases: [{when: {family: [hy4]}, value: 1.6}], evidence: [memory-arithmetic]}
  - {quantity: draft_rows, cases: [{when: {family: [hy4]}, value: 1}], evidence: [memory-arithmetic]}
  # It has four residual streams. The upper end is fitted to the 530,912 tokens that the recipe reports on MI325X.
  - {quantity: activation_bytes, cases: [{when: {family: [hy4]}, value: [50, 260]}], evidence: *recipe}
  # On gfx942, vLLM widens MXFP8 weights to BF16 while loading.
  - quantity: widened_expert_bytes
    cases: &widened [{when: {family: [hy4], engine: [vllm], arch: [gfx942], quantization: [mxfp8]}, value: 2}]
    evidence: *recipe
  - {quantity: widened_dense_bytes, cases: *widened, evidence: *recipe}

dialects:
  - engine: sglang
    settings:
      prefill_cp: {names: [--enable-prefill-cp], default: false}

packages:
  - name: transformers
    title: transformers
    distributions: [transformers]
    evidence: [{source: "vllm 0.30.0 vllm/models/hy_v4/nvidia/attention.py:50", summary: It names the layers' types}]
