# What is particular to Mistral Large 4. The file's name sorts it before the general tables, whose first match counts.
config_parts:
  - name: mistral-large-4
    applies_to: {family: [mistral-large-4]}
    text:
      kv_lora_rank: 512
      qk_rope_head_dim: $rope_dim
      n_routed_experts: $experts
      moe_intermediate_size: $expert_size
      indexer_types:
        first: [full, full, full, full, full, full, full, full, full, full, full, full, full, full, full, full]
        $each_layer: [full, shared, shared, full]
    evidence: &reconstructed
      - source: vllm 0.35.0 vllm/transformers_utils/configs/mistral.py
        summary: The keys that the engines read. Their values are reconstructed; the publisher's files were not read

  # The engines read Mistral's own format instead, once they see a file with the name of its weights.
  - {name: mistral-large-4-weights, applies_to: {family: [mistral-large-4]}, file: consolidated.safetensors, evidence: *reconstructed}
  - name: mistral-large-4-params
    applies_to: {family: [mistral-large-4]}
    file: params.json
    keys:
      dim: $hidden_size
      n_layers: $layers
      n_heads: $heads
      n_kv_heads: $heads
      head_dim: 128
      hidden_dim: 24576
      vocab_size: $vocab_size
      max_position_embeddings: $max_context
      dtype: bfloat16
      norm_eps: 1.0e-5
      q_lora_rank: null
      kv_lora_rank: 512
      qk_nope_head_dim: 64
      qk_rope_head_dim: $rope_dim
      v_head_dim: 128
      rope_theta: 10000.0
      yarn: {original_max_position_embeddings: 512, factor: 2048, apply_scale: false, beta: 32, alpha: 1}
      ssmax_scaling: true
      lerope: true
      softmax_tanh_gating: 30.0
      nope: rope,rope,rope,nope
      kv_sharing:
        source_layers_str:
          "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,\
          27,28,29,30,31,32,33,34,35,36,37,38,35,40,41,42,35,44,45,46,35,48,49,50,35,\
          52,53,54,35,56,57,58,35,60,61,62,35,64,65,66,35,68,69,70,35"
      moe:
        {num_experts: $experts, expert_hidden_dim: $expert_size, num_experts_per_tok: 4, num_shared_experts: 1,
         first_k_dense_replace: $dense_layers, route_every_n: 1, routed_scale: 1.0, num_expert_groups: 1,
         num_expert_groups_per_tok: 1}
      dsa:
        index_topk: $topk
        index_n_heads: $index_heads
        index_head_dim: $index_dim
        indexer_norm_eps: 1.0e-6
        indexer_match_nope: true
        indexer_ssmax_scaling: true
        fp8_kv_cache: true
        index_sharing: "full,full,full,full,full,full,full,full,full,full,full,full,full,full,full,full,\
          full,shared,shared,full,full,shared,shared,full,full,shared,shared,full,full,shared,shared,full,full,shared,shared,full,\
          full,shared,shared,full,full,shared,shared,full,full,shared,shared,full,full,shared,shared,full,full,shared,shared,full,\
          full,shared,shared,full,full,shared,shared,full,full,shared,shared,full,full,shared,shared,full"
      mtp: {n_layers: 3, depth: $draft_tokens, target_activation_layers: "69,70,71", dspark: {markov_rank: 256}}  # a stand-in
    evidence: *reconstructed
  - name: mistral-large-4-fp8
    applies_to: {family: [mistral-large-4], quantization: [fp8]}
    file: params.json
    keys:
      quantization: {qformat_weight: fp8_e4m3, qscheme_weight: BLOCK, qscheme_act: BLOCK, block_size_in: 128, block_size_out: 128}
    evidence: *reconstructed
  # Stand-ins with only the experts quantized. The published exports also keep other matrices in FP8.
  - name: mistral-large-4-mxfp4
    applies_to: {family: [mistral-large-4], quantization: [mxfp4]}
    keys: &quark
      quantization_config:
        quant_method: quark
        export: {kv_cache_group: [], pack_method: reorder}
        exclude: [lm_head, 're:(?!.*\.experts).*']
        global_quant_config:
          weight: &fp4 {dtype: fp4, is_dynamic: false, qscheme: per_group, group_size: 32, scale_format: e8m0, ch_axis: -1}
          input_tensors: {<<: *fp4, is_dynamic: true}
          output_tensors: null
          bias: null
        layer_quant_config: {}
        layer_type_quant_config: {}
    evidence: &schemes [vllm 0.35.0 vllm/model_executor/layers/quantization/]
  - {name: mistral-large-4-mxfp4-params, applies_to: {family: [mistral-large-4], quantization: [mxfp4]}, file: params.json, keys: *quark, evidence: *schemes}
  - name: mistral-large-4-nvfp4-params
    applies_to: {family: [mistral-large-4], quantization: [nvfp4]}
    file: params.json
    keys: {quantization_config: {quant_method: modelopt, quant_algo: NVFP4, group_size: 16, ignore: [lm_head, "*self_attn*"]}}
    evidence: *schemes

outcomes:
  - fact: runs.kv_cache_dtype
    when: &vllm {family: [mistral-large-4], engine: [vllm]}
    cases: [{when: {kv_cache_dtype: [auto]}, value: fp8}]  # the checkpoint asks for it
    evidence: &defaults ["vllm 0.35.0 vllm/model_executor/models/config.py:148"]
  - fact: runs.sparse_mla_kernel
    when: {<<: *vllm, arch: [sm100, sm103]}
    cases: [{when: {attention_backend: [null]}, value: flashmla}]
    evidence: *defaults
  # A step has 1, 2 or 4 requests. With speculation it has one request and its drafts.
  - fact: mono.kernel_rows
    when: {<<: *vllm, arch: [gfx950], tp: [4]}
    cases:
      - {when: {quantization: {not: [mxfp4]}, fp8_requantization: {not: [mxfp4]}}, value: null}
      - {when: {draft_tokens: [1]}, value: 2}
      - {when: {draft_tokens: {max: 3}}, value: 4}
      - {when: {draft_tokens: {max: 7}}, value: 8}
      - {value: 12}
    evidence: [vllm 0.35.0 vllm/models/mistral/mistral_large4/amd/specialized_decode/README.md]

options:
  - decision: sparse_mla_kernel
    when: {<<: *vllm, vendor: [amd]}
    value: gluon
    set: {gluon: true}
    reason: This AITER kernel was faster than the default on GLM-5.2, which uses the same backend.
    detail: No figure was found for this model.
    evidence: [gluon-against-default]
  - decision: mono_decode
    when: {<<: *vllm, arch: [gfx950], quantization: [mxfp4]}
    value: true
    set: {mono_decode: true}
    unless:
      - when: {mono.load: {min: 4.001}}
        because: It serves up to {mono.max_concurrency} requests at once, and you asked for {concurrency}.
    reason: It runs whole layers as single kernels, but only when {mono.max_concurrency} or fewer requests are running.
    detail: A published launch uses it with this checkpoint. No comparison with the ordinary kernels was found.
    evidence:
      - &bunya
        source: https://github.com/zebrax0r/AMD_MI355X_Bunya_LLM_tools_mistral-large-4-1T-A52B
        summary: Launches of the FP8 and MXFP4 checkpoints on pre-release builds
        measured_on: [MI355X]

presets:
  - when: *vllm
    set: {reasoning_parser: mistral, tool_parser: mistral, auto_tool_choice: true}
    why: These are Mistral's own parsers.
    evidence: [*bunya]
  - when: {family: [mistral-large-4], engine: [sglang]}
    set: {memory_fraction: 0.85}
    why: SGLang's own commands use this memory fraction.
    evidence: [sglang-commands]

memory_costs:
  - {quantity: sharded_billions, cases: [{when: &family {family: [mistral-large-4]}, value: 15.7}], evidence: [memory-arithmetic]}
  - {quantity: replicated_billions, cases: [{when: *family, value: 1.8}], evidence: [memory-arithmetic]}
  # The up-projection of the latent cache, and an allowance for the vision encoder.
  - {quantity: sharded_bf16_billions, cases: [{when: *family, value: [0.5, 3]}], evidence: [memory-arithmetic, memory-assumed]}
  # The draft's layers are dense, and their number is not known.
  - {quantity: draft_layers, cases: [{when: *family, value: [0.1, 1]}], evidence: [memory-assumed]}
  - {quantity: draft_rows, cases: [{when: *family, value: [0, 10]}], evidence: [memory-assumed, *bunya]}

dialects:
  - engine: vllm
    settings:
      fp8_requantization: {names: [VLLM_FP8_MOE_REQUANT], default: none, case: lower}
      fp8_requantized_activations: {names: [VLLM_FP8_MOE_REQUANT_ACT], default: a8w4, case: lower}
