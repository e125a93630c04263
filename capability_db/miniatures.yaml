# How `rehearse --on gpu` cuts down a config.json; advisor/catalog/miniatures.py says what each field means.
# A miniature loses layers and look-up tables. Heads, widths and experts select kernels, so they stay as one rank has them.
miniatures:
  - &compressed
    when: {family: [deepseek-v4]}
    layers: 4
    per_layer: [compress_ratios]
    last_layers: [dspark_target_layer_ids]
    heads: [num_attention_heads, o_groups]
    expert_widths: [moe_intermediate_size]
    expert_counts: [n_routed_experts, dspark_n_routed_experts]
    evidence: [{source: docs/rehearse-gpu.md, summary: vLLM 0.36.0 loaded this miniature and ran it as far as its draft's graphs, measured_on: [H200]}]

  # Two window layers, two that read rows of two tokens, and four that read rows of one. Layer 4 selects the
  # candidate blocks, and layer 6 selects among them.
  - <<: *compressed
    when: {family: [deepseek-v4.1]}
    layers: 8
    pattern:
      compress_ratios: [0, 0, 2, 2, 1, 1, 1, 1, 0, 0, 0]
      kv_source_layer_ids: [2, 4]
      index_source_layer_ids: [2, 4, 6]
      candidate_source_layer_id: 4
      engram_layer_ids: [1, 3]
    tables: {engram_vocab_size: 10000, engram_num_embeddings: 300000}
    vocabulary_sizes: [engram_compressed_vocab_size]
    tokens: {"<｜deepseek_image｜>": image_token_id}
    evidence: &run [{source: docs/rehearse-gpu.md, summary: vLLM 0.36.0 served this miniature, measured_on: [H200]}]

  # Three dense layers, and GLM-5.2's first whole run of layers that share a selection.
  - &latent
    when: {family: [dsa]}
    layers: 7
    per_layer: [indexer_types, mlp_layer_types, layer_types, index_topk_pattern]
    heads: [num_attention_heads, num_key_value_heads, linear_attn_config.num_heads]
    dense_widths: [intermediate_size]
    expert_widths: [moe_intermediate_size]
    expert_counts: [n_routed_experts]
    evidence: *run

  - <<: *latent
    when: {family: [glm-5.3-flash]}
    layers: 4
    layer_numbers: [linear_attn_config.full_attn_layers, linear_attn_config.kda_layers]

  - when: {family: [minimax-m3]}
    layers: 5
    per_layer:
      - moe_layer_freq
      - sparse_attention_config.sparse_attention_freq
      - sparse_attention_config.sparse_disable_index_value
    heads: [num_attention_heads]
    repeated_heads: [num_key_value_heads, sparse_attention_config.sparse_num_index_heads]
    dense_widths: [dense_intermediate_size]
    expert_widths: [intermediate_size, shared_intermediate_size]
    expert_counts: [num_local_experts]
    evidence: *run
