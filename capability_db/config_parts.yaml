# The config.json that `advisor rehearse` writes for a checkpoint that is not on disk. It holds what the
# engines ask for when they build the layers, and is not a copy of the publisher's file.
#
# The parts that apply to a checkpoint are merged from top to bottom. `$name` is a figure of the model's
# geometry in models.yaml. `{$each_layer: [...]}` is a list with one item for each layer: it starts with `first`,
# repeats the given items until the layers end, and is followed by `after`. `{$in_every_layer: [...]}` lists the
# given modules of all layers, each after `prefix`, in which {} stands for the layer, and after each prefix in `after`.
# That list starts with `first` too.
config_parts:
  - name: every-model
    keys: {architectures: [$architecture], model_type: $model_type, dtype: bfloat16}
    text: &every-model
      {num_hidden_layers: $layers, hidden_size: $hidden_size, vocab_size: $vocab_size,
       num_attention_heads: $heads, max_position_embeddings: $max_context, n_shared_experts: 1,
       rms_norm_eps: 1.0e-6, tie_word_embeddings: false}
    evidence: [vllm 0.35.0 vllm/config/model.py]

  - name: deepseek-indexer-and-experts
    applies_to: {family: [deepseek-v4.1, deepseek-v4, dsa, glm-5.3-flash]}
    text:
      {qk_rope_head_dim: $rope_dim, index_n_heads: $index_heads, index_head_dim: $index_dim, index_topk: $topk,
       n_routed_experts: $experts, moe_intermediate_size: $expert_size, num_nextn_predict_layers: 1,
       hidden_act: silu, topk_method: noaux_tc, norm_topk_prob: true, routed_scaling_factor: 2.5}
    evidence: &v32 [https://huggingface.co/deepseek-ai/DeepSeek-V3.2]

  - name: hyper-connections
    applies_to: {family: [deepseek-v4.1, deepseek-v4, glm-5.3-flash]}
    text: {hc_mult: 4, hc_eps: 1.0e-6, hc_sinkhorn_iters: 20, swiglu_limit: 10.0}
    evidence: &v4 [https://huggingface.co/deepseek-ai/DeepSeek-V4-Flash]

  - name: deepseek-v4-attention
    applies_to: {family: [deepseek-v4.1, deepseek-v4]}
    text:
      {num_key_value_heads: 1, head_dim: $head_dim, o_lora_rank: 1024, o_groups: 8, num_experts_per_tok: 6,
       routed_scaling_factor: 1.5, scoring_func: sqrtsoftplus, sliding_window: $sliding_window,
       compress_rope_theta: 160000, rope_theta: 10000,
       rope_scaling: {type: yarn, beta_fast: 32, beta_slow: 1, factor: 16, original_max_position_embeddings: 65536}}
    evidence: *v4

  - name: deepseek-v4
    applies_to: {family: [deepseek-v4]}
    keys: {expert_dtype: fp4}
    text:
      q_lora_rank: 1024
      num_hash_layers: 3
      compress_ratios: {first: [0, 0], $each_layer: [4, 128], after: [0]}
    evidence: *v4

  - name: deepseek-v4-pro
    applies_to: {model: [deepseek-v4-pro]}
    text:
      q_lora_rank: 1536
      o_groups: 16
      routed_scaling_factor: 2.5
      compress_ratios: {first: [128, 128], $each_layer: [4, 128], after: [0]}
    evidence: [https://huggingface.co/deepseek-ai/DeepSeek-V4-Pro]

  - name: deepseek-v4-flash-dspark
    applies_to: {model: [deepseek-v4-flash], draft_method: [dspark]}
    text:
      <<: &dspark {dspark_block_size: $draft_tokens, dspark_noise_token_id: 128799, dspark_markov_rank: 256}
      dspark_target_layer_ids: [40, 41, 42]
      compress_ratios: {first: [0, 0], $each_layer: [4, 128], after: [0, 0, 0]}
    evidence: &v4-dspark
      - source: vllm 0.35.0 vllm/models/deepseek_v4/nvidia/dspark.py
        summary: The keys that the draft reads. Their values follow V4.1's, since the published file was not read

  - name: deepseek-v4-pro-dspark
    applies_to: {model: [deepseek-v4-pro], draft_method: [dspark]}
    text:
      <<: *dspark
      dspark_target_layer_ids: [58, 59, 60]
      compress_ratios: {first: [128, 128], $each_layer: [4, 128], after: [0, 0, 0]}
    evidence: *v4-dspark

  - name: deepseek-v4.1
    applies_to: {family: [deepseek-v4.1]}
    keys:
      text_config: {model_type: deepseek_v41_text}
      vision_config:
        {model_type: deepseek_v41_vision, num_hidden_layers: 32, hidden_size: 1024, num_attention_heads: 16,
         intermediate_size: 2816, patch_size: 14, rope_theta: 10000, downsample_ratio: 3,
         max_image_tokens: 1024, min_pixels: 295936, max_wh_ratio: null}
      image_token_id: 129264
      eos_token_id: 1
    text:
      <<: *dspark
      q_lora_rank: 1280
      compress_ratios:
        {first: [0, 0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2], $each_layer: [1], after: [0, 0, 0]}
      kv_source_layer_ids: [2, 8, 14, 20]
      index_source_layer_ids: [2, 8, 14, 20, 24, 28, 32, 36]
      candidate_source_layer_id: 20
      candidate_topk_blocks: 2048
      candidate_block_size: 8
      engram_layer_ids: [1, 14]
      engram_num_embeddings: [384006168, 384016682]
      engram_max_ngram_size: 4
      engram_vocab_size: 16000000
      engram_n_heads: 8
      engram_head_dim: 256
      engram_pad_token_id: 2
      engram_compressed_vocab_size: 99092
      num_nextn_predict_layers: 3
      dspark_target_layer_ids: [37, 38, 39]
      dspark_n_routed_experts: 128
      dspark_num_experts_per_tok: 3
    evidence: &v41 [https://huggingface.co/deepseek-ai/DeepSeek-V4.1-Flash]

  - name: latent-attention
    applies_to: {family: [dsa, glm-5.3-flash]}
    text:
      {num_key_value_heads: $heads, kv_lora_rank: 512, q_lora_rank: 2048, qk_nope_head_dim: 192, v_head_dim: 256,
       first_k_dense_replace: $dense_layers, intermediate_size: 12288, num_experts_per_tok: 8,
       scoring_func: sigmoid, n_group: 1, topk_group: 1}
    evidence: &glm [https://huggingface.co/zai-org/GLM-5-FP8]

  - name: dsa
    applies_to: {family: [dsa]}
    text: {moe_layer_freq: 1, attention_bias: false}
    evidence: *v32

  - name: deepseek-v3.2
    applies_to: {model: [deepseek-v3.2]}
    text:
      {q_lora_rank: 1536, qk_nope_head_dim: 128, v_head_dim: 128, n_group: 8, topk_group: 4,
       intermediate_size: 18432, rope_theta: 10000,
       rope_scaling: {type: yarn, beta_fast: 32, beta_slow: 1, factor: 40, original_max_position_embeddings: 4096}}
    evidence: *v32

  - name: glm-5
    applies_to: {model: [glm-5, glm-5.1, glm-5.2, glm-5.3]}
    text: {rope_parameters: {rope_type: default, rope_theta: 1000000}}
    evidence: *glm

  - name: glm-5.2
    applies_to: {model: [glm-5.2, glm-5.3]}
    text:
      index_topk_freq: $topk_frequency
      index_skip_topk_offset: 3
      indexer_types: {first: [full, full, full], $each_layer: [shared, shared, shared, full]}
    evidence: [https://huggingface.co/zai-org/GLM-5.2-FP8]

  - name: glm-5.3-flash
    applies_to: {family: [glm-5.3-flash]}
    keys: {text_config: {model_type: glm5_next_text, dtype: bfloat16}, vision_config: {swiglu_limit: 10.0}}
    text:
      q_lora_rank: 1536
      qk_nope_head_dim: 256
      mla_use_nope: true
      mhc: true
      indexer_rope_interleave: true
      index_kpool: 4
      index_kpool_compress: true
      index_kpool_always_select_tail: true
      layer_types:
        $each_layer: [linear_attention, linear_attention, linear_attention, deepseek_sparse_attention]
      mlp_layer_types: {first: [dense, dense, dense], $each_layer: [sparse]}
      linear_attn_config:
        full_attn_layers: [3, 7, 11, 15, 19, 23, 27, 31, 35, 39, 43]
        kda_layers: [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 16, 17, 18, 20, 21, 22, 24, 25, 26, 28, 29, 30, 32,
                     33, 34, 36, 37, 38, 40, 41, 42, 44]
        num_heads: $heads
        head_dim: 128
        short_conv_kernel_size: 4
        gate_lower_bound: -5.0
    evidence:
      - source: https://huggingface.co/zai-org/GLM-5.3-Flash
        summary: Reconstructed from public test fixtures; the publisher's file was not read

  - name: minimax-m3
    applies_to: {family: [minimax-m3]}
    keys:
      text_config: {architectures: [MiniMaxM3SparseForCausalLM]}
      img_token_compression_config: &patch-merge
        {image_token_compression_method: patch_merge, spatial_merge_size: 2, temporal_patch_size: 2}
      vision_config:
        {model_type: clip_vision_model, num_hidden_layers: 32, num_attention_heads: 16, hidden_size: 1280,
         intermediate_size: 5120, hidden_act: gelu, layer_norm_eps: 1.0e-5, num_channels: 3, patch_size: 14,
         image_size: 672, projection_dim: $hidden_size, rope_theta: 10000.0,
         position_embedding_type: rope, rope_mode: 3d, vision_segment_max_frames: 4,
         img_token_compression_config: *patch-merge}
      projector_hidden_act: gelu
      multimodal_projector_bias: true
      projector_hidden_size: $hidden_size
      image_token_index: 200025
      video_token_index: 200026
    text:
      num_key_value_heads: $kv_heads
      head_dim: $head_dim
      rotary_dim: $rope_dim
      partial_rotary_factor: 0.5
      rope_theta: 5000000
      num_local_experts: $experts
      num_mtp_modules: 1
      num_experts_per_tok: 4
      intermediate_size: $expert_size
      shared_intermediate_size: $expert_size
      dense_intermediate_size: 12288
      moe_layer_freq: &all-but-three {first: [0, 0, 0], $each_layer: [1]}
      hidden_act: swigluoai
      swiglu_alpha: 1.702
      swiglu_limit: 7.0
      scoring_func: sigmoid
      routed_scaling_factor: 2.0
      use_routing_bias: true
      use_gemma_norm: true
      use_qk_norm: true
      qk_norm_type: per_head
      attention_output_gate: false
      sparse_attention_config:
        {use_sparse_attention: true, sparse_index_dim: $index_dim, sparse_num_index_heads: $index_heads,
         sparse_topk_blocks: 16, sparse_block_size: $topk_block, sparse_score_type: max, sparse_init_block: 0,
         sparse_local_block: 1, sparse_attention_freq: *all-but-three, sparse_disable_index_value: *all-but-three}
    evidence: &m3 [https://huggingface.co/nvidia/MiniMax-M3-NVFP4]

  - name: minimax-m3.1
    applies_to: {model: [minimax-m3.1-flash]}
    text:
      sparse_attention_config:
        {sparse_attention_freq: {$each_layer: [1]}, sparse_disable_index_value: {$each_layer: [1]}}
    evidence: &m31 [https://huggingface.co/MiniMaxAI/MiniMax-M3.1-Flash]

  - name: minimax-m3.1-draft
    applies_to: {family: [minimax-m3], draft_method: [dspark]}
    file: dspark/config.json
    keys:
      <<: *every-model
      architectures: [DSparkMiniMaxDraftModel]
      model_type: qwen3
      dtype: bfloat16
      num_hidden_layers: 5
      num_key_value_heads: $kv_heads
      head_dim: $head_dim
      intermediate_size: 12288
      dspark_block_size: $draft_tokens
      dspark_markov_rank: 256
      dspark_noise_token_id: 200063
      dspark_target_layer_ids: [57, 58, 59]
      dspark_use_dense_ffn: true
      dspark_ffn_hidden_size: 12288
      dflash_config: {num_hidden_layers: 5, num_target_layers: $layers, target_layer_ids: [57, 58, 59]}
      rotary_dim: $rope_dim
      partial_rotary_factor: 0.5
      rope_theta: 5000000
      hidden_act: swigluoai
      swiglu_alpha: 1.702
      swiglu_limit: 7.0
      use_gemma_norm: true
      use_qk_norm: true
      qk_norm_type: per_head
      attention_output_gate: false
    evidence:
      - source: vllm 0.35.0 vllm/config/speculative.py
        summary: A stand-in with the keys that the engines read; the published draft's config was not read

  # Quantization.
  - name: fp8
    applies_to: {quantization: [fp8]}
    keys:
      quantization_config: &fp8 {quant_method: fp8, activation_scheme: dynamic, weight_block_size: [128, 128]}
    evidence: *v32

  - name: glm-5.3-flash-fp8
    applies_to: {family: [glm-5.3-flash], quantization: [fp8]}
    keys:
      quantization_config:
        modules_to_not_convert:
          first: [visual]
          prefix: model.layers.{}.self_attn.
          $in_every_layer:
            [q_proj, k_proj, v_proj, qkv_proj, qkv_conv1d, b_proj, f_a_proj, f_b_proj, g_a_proj, g_b_proj, o_proj]
    evidence:
      - source: sglang 1.0.1 sglang/srt/models/glm5_next.py:678
        summary: The checkpoint keeps the linear-attention projections in BF16

  - name: mxfp8
    applies_to: {quantization: [mxfp8]}
    keys:
      quantization_config: &mxfp8 {quant_method: mxfp8, activation_scheme: dynamic, weight_block_size: [1, 32]}
    evidence: *m31

  - name: nvfp4
    applies_to: {quantization: [nvfp4], dense_quantization: [bf16]}
    keys: {quantization_config: {quant_method: modelopt, quant_algo: NVFP4, group_size: 16, ignore: [lm_head]}}
    evidence: *m3

  - name: nvfp4-experts
    applies_to: {quantization: [nvfp4], dense_quantization: [fp8, mxfp8]}
    keys:
      quantization_config:
        {<<: *mxfp8, moe_quant_algo: NVFP4, moe_quant_format: nvfp4-pack-quantized, group_size: 16}
    evidence: *m31

  - name: quark-mxfp4
    applies_to: {quantization: [mxfp4], dense_quantization: [bf16, mxfp8]}
    keys:
      quantization_config:
        quant_method: quark
        export: {kv_cache_group: [], pack_method: reorder}
        exclude: [lm_head, 're:.*\.gate$', "re:.*self_attn.*"]
        global_quant_config:
          weight: &fp4
            {dtype: fp4, is_dynamic: false, qscheme: per_group, group_size: 32, scale_format: e8m0, ch_axis: -1}
          input_tensors: {<<: *fp4, is_dynamic: true}
          output_tensors: null
          bias: null
        layer_quant_config: {}
        layer_type_quant_config: {}
    evidence: &quark [vllm 0.35.0 vllm/model_executor/layers/quantization/quark/quark.py]

  - name: quark-mxfp8-attention
    applies_to: {quantization: [mxfp4], dense_quantization: [mxfp8]}
    keys:
      quantization_config:
        exclude: [lm_head, 're:.*\.gate$']
        layer_quant_config:
          "*self_attn*":
            weight:
              {<<: *fp4, dtype: fp8_e4m3, qscheme: per_block, block_size: [1, 32], symmetric: true,
               scale_type: float8_e8m0fnu}
            input_tensors: {<<: *fp4, dtype: fp8_e4m3, is_dynamic: true}
            output_tensors: null
            bias: null
    evidence: *quark

  - name: deepseek-v4-quantization
    applies_to: {family: [deepseek-v4.1, deepseek-v4], quantization: [fp8, mxfp4, nvfp4]}
    keys: {quantization_config: {<<: *fp8, scale_fmt: ue8m0}}
    evidence: *v4

  - name: deepseek-v4-fp8-experts
    applies_to: {family: [deepseek-v4], quantization: [fp8]}
    keys: {expert_dtype: fp8}
    evidence: *v4

  - name: deepseek-v4.1-quantization
    applies_to: {family: [deepseek-v4.1], quantization: [fp8, mxfp4, nvfp4]}
    keys: {quantization_config: {weight_block_size: [32, 32], expert_dtype: fp4}}
    evidence: *v41

  - name: deepseek-v4.1-fp8-experts
    applies_to: {family: [deepseek-v4.1], quantization: [fp8]}
    keys: {quantization_config: {expert_dtype: fp8}}
    evidence: *v41
