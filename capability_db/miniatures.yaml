# How `rehearse --on gpu` cuts down a config.json; advisor/catalog/miniatures.py says what each field means.
# A miniature loses layers and look-up tables. Heads, widths and experts select kernels, so they stay as one rank has them.
miniatures:
  - &compressed
    when: {family: [deepseek-v4]}
    layers: 4
    per_layer: [compress_ratios]
    last_layers: [dspark_target_layer_ids]
    heads: [num_attention_heads, o_groups]
    # FlashMLA takes no fewer, and SGLang pads a rank's heads only where there are several ranks.
    least_heads: {when: {engine: [sglang], vendor: [nvidia]}, count: 64}
    expert_widths: [moe_intermediate_size]
    expert_counts: [n_routed_experts, dspark_n_routed_experts]
    # SGLang encodes a chat as it starts, and stops if one of these is missing.
    markers:
      [<think>, </think>, <｜begin▁of▁sentence｜>, <｜end▁of▁sentence｜>, <｜System｜>, <｜User｜>, <｜Assistant｜>,
       <｜latest_reminder｜>, ｜DSML｜]
    evidence: &run [{source: docs/figures.md, summary: A real server ran this miniature, measured_on: [H200]}]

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
    # SGLang wants each table's rows to be the sum of its own 24 primes, which count up from engram_vocab_size.
    tables: {engram_vocab_size: 10000, engram_num_embeddings: [242682, 247712]}
    vocabulary_sizes: [engram_compressed_vocab_size]
    tokens: {"<｜deepseek_image｜>": image_token_id}
    evidence: *run

  # Three dense layers, and GLM-5.2's first whole run of layers that share a selection.
  - &latent
    when: {family: [dsa]}
    layers: 7
    per_layer: [indexer_types, mlp_layer_types, layer_types, index_topk_pattern]
    heads: [num_attention_heads, num_key_value_heads, linear_attn_config.num_heads]
    dense_widths: [intermediate_size]
    expert_widths: [moe_intermediate_size]
    expert_counts: [n_routed_experts]
    markers: &markers [<think>, </think>, <tool_call>, </tool_call>]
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
    markers: [<think>, </think>, "<mm:think>", "</mm:think>", <tool_call>, </tool_call>]
    separate_drafts: [dspark, DSPARK]
    evidence: *run

  # A dense layer, and the first whole run of layers that share a selection.
  - <<: *latent
    when: {family: [hy4]}
    layers: 5
    evidence: &built [{source: docs/figures.md, summary: The engine built this miniature on a CPU. No GPU has run it}]

  # Three linear layers, of which the second has the n-gram table, and one sparse layer. Every rank has the whole indexer.
  - when: {family: [qwen3.8-flash-next]}
    layers: 4
    per_layer: [layer_types]
    heads: [num_attention_heads, linear_num_key_heads, linear_num_value_heads]
    repeated_heads: [num_key_value_heads]
    expert_widths: [moe_intermediate_size, shared_expert_intermediate_size]
    expert_counts: [num_experts]
    markers: *markers
    tables: {ngram_vocab_size_base: 10000}
    evidence: *built

  # Every fourth layer has no RoPE. Layers 5 and 6 reuse a selection, and layer 7 reads the cache of layer 3.
  - <<: *latent
    when: {family: [mistral-large-4]}
    layers: 8
    pattern: {indexer_types: [full, full, full, full, full, shared, shared, full]}
    geometry: {kv_rows: 7}
    empty_files: [consolidated.safetensors]
    other_configs:
      params.json:
        layer_count: n_layers
        pattern:
          nope: rope,rope,rope,nope
          dsa.index_sharing: full,full,full,full,full,shared,shared,full
          kv_sharing.source_layers_str: 0,1,2,3,4,5,6,3
          mtp.target_activation_layers: 5,6,7
        heads: [n_heads, n_kv_heads]
        dense_widths: [hidden_dim]
        expert_widths: [moe.expert_hidden_dim]
        expert_counts: [moe.num_experts]
    evidence: *built
