# A family is a set of models that an engine serves with the same code. Rules about kernels test its features,
# which features.yaml declares. Only a rule about one family's own code tests `family`.
# docs/database.md explains `covered` and `config_keys`.
families:
  - name: deepseek-v4
    covered: &both-engines [{engine: [vllm], release: {since: "0.30.0"}}, {engine: [sglang], release: {since: "0.5.20"}}]
    features: {attention: compressed, selection: tokens, has.experts: true, has.recurrent_layers: false,
               has.engram_tables: false, has.attention_sinks: true}
    config_keys: &v4-keys
      <<: &usual-keys
        layers: num_hidden_layers
        hidden_size: hidden_size
        vocab_size: vocab_size
        heads: num_attention_heads
        rope_dim: qk_rope_head_dim
        index_heads: index_n_heads
        index_dim: index_head_dim
        topk: index_topk
        topk_frequency: index_topk_freq
        sliding_window: sliding_window
        dense_layers: first_k_dense_replace
        experts: [n_routed_experts, num_local_experts]
        expert_size: [moe_intermediate_size, intermediate_size]
        max_context: max_position_embeddings
        draft_layers: num_nextn_predict_layers
        dspark_tokens: dspark_block_size
      kv_heads: num_key_value_heads
      head_dim: head_dim
      kv_rows: {key: compress_ratios, pooled: true}
      index_rows: {key: compress_ratios, where: [4], pooled: true}

  - name: deepseek-v4.1
    covered: *both-engines
    features: {attention: compressed, selection: tokens, has.experts: true, has.recurrent_layers: false,
               has.engram_tables: true, has.attention_sinks: true}
    config_keys:
      <<: *v4-keys
      # The other layers read the rows of these layers.
      kv_rows: &source-rows {key: compress_ratios, at: kv_source_layer_ids, pooled: true}
      index_rows: *source-rows
      engram_values: {key: engram_num_embeddings, times: engram_head_dim}

  - name: dsa
    covered: *both-engines
    features: {attention: mla, selection: tokens, has.experts: true, has.recurrent_layers: false,
               has.engram_tables: false, has.attention_sinks: false}
    config_keys: &mla-keys
      <<: *usual-keys
      # MLA caches one latent row for each token, whatever num_key_value_heads says.
      head_dim: {key: kv_lora_rank, plus: qk_rope_head_dim}
      kv_rows: num_hidden_layers
      index_rows: [{key: indexer_types, where: [full]}, {key: num_hidden_layers, over: index_topk_freq}]

  - name: glm-5.3-flash
    covered: *both-engines
    features: {attention: mla, selection: tokens, has.experts: true, has.recurrent_layers: true,
               has.engram_tables: false, has.attention_sinks: false}
    config_keys:
      <<: *mla-keys
      kv_rows: {key: layer_types, where: {not: [linear_attention]}}
      index_rows: {key: layer_types, where: {not: [linear_attention]}, over: index_kpool}
      linear_layers: {key: layer_types, where: [linear_attention]}

  - name: minimax-m3
    covered: *both-engines
    features: {attention: gqa, selection: blocks, has.experts: true, has.recurrent_layers: false,
               has.engram_tables: false, has.attention_sinks: false}
    config_sections: [text_config, sparse_attention_config]
    config_keys:
      <<: *usual-keys
      kv_heads: num_key_value_heads
      head_dim: head_dim
      rope_dim: rotary_dim
      index_heads: sparse_num_index_heads
      index_dim: sparse_index_dim
      topk: {key: sparse_topk_blocks, times: sparse_block_size}
      topk_block: sparse_block_size
      kv_rows: num_hidden_layers
      index_rows: sparse_attention_freq

  # What is particular to each of the next three is in family_NAME.yaml and rules/NAME.yaml.
  - name: hy4
    covered: *both-engines
    features: {attention: mla, selection: tokens, has.experts: true, has.recurrent_layers: false,
               has.engram_tables: false, has.attention_sinks: true}
    config_keys:
      <<: *mla-keys
      dense_layers: [{key: mlp_layer_types, where: [dense]}, first_k_dense_replace]

  # The published checkpoints hold a config.json beside Mistral's own params.json, and advisor reads the former.
  - name: mistral-large-4
    covered: *both-engines  # for the releases before its first, a rule says so
    features: {attention: mla, selection: tokens, has.experts: true, has.recurrent_layers: false,
               has.engram_tables: false, has.attention_sinks: false}
    config_keys:
      <<: *mla-keys
      kv_rows: []  # some layers read another layer's cache, so the model's entry gives this
      index_rows: {key: indexer_types, where: [full]}
      topk_frequency: []
      draft_layers: []

  - name: qwen3.8-flash-next
    covered: *both-engines
    features: {attention: gqa, selection: blocks, has.experts: true, has.recurrent_layers: true,
               has.engram_tables: true, has.attention_sinks: false}
    config_keys:
      <<: *usual-keys
      kv_heads: num_key_value_heads
      head_dim: head_dim
      index_heads: indexer_n_heads
      index_dim: indexer_head_dim
      topk: indexer_budget
      topk_block: indexer_compress_ratio
      experts: num_experts
      draft_layers: mtp_num_hidden_layers
      kv_rows: {key: layer_types, where: {not: [linear_attention]}}
      index_rows: {key: layer_types, where: {not: [linear_attention]}, over: indexer_compress_ratio}
      linear_layers: {key: layer_types, where: [linear_attention]}
      engram_values: {key: ngram_vocab_size_base, times: ple_embed_dim}

# The order matters in one case: a config.json that suits two models alike, in a folder whose name
# suits neither, is taken for the first. Draft lengths are those of the published recipes.
models:
  - name: deepseek-v4.1-flash
    title: DeepSeek-V4.1-Flash
    family: deepseek-v4.1
    model_types: [deepseek_v41, deepseek_v41_text]
    architectures: [DeepseekV41ForCausalLM]
    checkpoints:
      - deepseek-ai/DeepSeek-V4.1-Flash
      - deepseek-ai/DeepSeek-V4.1-Flash-1017
      - deepseek-ai/DeepSeek-V4.1-Flash-1214
    quantization: mxfp4
    dense_quantization: fp8
    max_context: 1048576
    draft_method: dspark
    draft_tokens: 5
    geometry:
      {layers: 40, hidden_size: 5120, vocab_size: 129280, heads: 64, kv_heads: 1, head_dim: 512, rope_dim: 64,
       index_heads: 32, index_dim: 128, topk: 512, sliding_window: 128, kv_rows: 2.5, index_rows: 2.5,
       experts: 384, expert_size: 2304, engram_values: 196613849600}
    evidence:
      - source: https://huggingface.co/deepseek-ai/DeepSeek-V4.1-Flash
        summary: config.json, read in a third party's transcription
      - source: vllm 0.35.0 vllm/config/speculative.py
        summary: The checkpoint ships DSpark stages; method mtp is refused

  - name: deepseek-v4-flash
    title: DeepSeek-V4-Flash
    family: deepseek-v4
    model_types: [deepseek_v4]
    architectures: [DeepseekV4ForCausalLM, DeepseekV4ForConditionalGeneration]
    checkpoints:
      - deepseek-ai/DeepSeek-V4-Flash
      - deepseek-ai/DeepSeek-V4-Flash-0731
      - deepseek-ai/DeepSeek-V4-Flash-DSpark
      - deepseek-ai/DeepSeek-V4-Flash-Vision-Exp
      - nvidia/DeepSeek-V4-Flash-NVFP4
      - nvidia/DeepSeek-V4-Flash-0731-NVFP4
      - sgl-project/DeepSeek-V4-Flash-FP8
    quantization: mxfp4
    dense_quantization: fp8
    max_context: 1048576
    draft_method: mtp
    draft_tokens: 2
    dspark_tags: {"0731": 7, dspark: 7, vision: 7}
    geometry:
      {layers: 43, hidden_size: 4096, vocab_size: 129280, heads: 64, kv_heads: 1, head_dim: 512, rope_dim: 64,
       index_heads: 64, index_dim: 128, topk: 512, sliding_window: 128, kv_rows: 5.40625, index_rows: 5.25,
       experts: 256, expert_size: 2048}
    evidence:
      - {source: "https://huggingface.co/deepseek-ai/DeepSeek-V4-Flash", summary: "config.json, read in a copy"}
      - source: https://github.com/vllm-project/recipes/blob/main/models/deepseek-ai/DeepSeek-V4-Flash.yaml

  - name: deepseek-v4-pro
    title: DeepSeek-V4-Pro
    family: deepseek-v4
    model_types: [deepseek_v4]
    architectures: [DeepseekV4ForCausalLM, DeepseekV4ForConditionalGeneration]
    checkpoints:
      - deepseek-ai/DeepSeek-V4-Pro
      - deepseek-ai/DeepSeek-V4-Pro-0813
      - deepseek-ai/DeepSeek-V4-Pro-DSpark
      - nvidia/DeepSeek-V4-Pro-NVFP4
      - nvidia/DeepSeek-V4-Pro-0813-NVFP4
      - sgl-project/DeepSeek-V4-Pro-FP8
    quantization: mxfp4
    dense_quantization: fp8
    max_context: 1048576
    draft_method: mtp
    draft_tokens: 2
    dspark_tags: {"0813": 7, dspark: 7}
    geometry:
      {layers: 61, hidden_size: 7168, vocab_size: 129280, heads: 128, kv_heads: 1, head_dim: 512, rope_dim: 64,
       index_heads: 64, index_dim: 128, topk: 1024, sliding_window: 128, kv_rows: 7.7421875, index_rows: 7.5,
       experts: 384, expert_size: 3072}
    evidence:
      - {source: "https://huggingface.co/deepseek-ai/DeepSeek-V4-Pro", summary: "config.json, read in a copy"}
      - source: https://github.com/vllm-project/recipes/blob/main/models/deepseek-ai/DeepSeek-V4-Pro.yaml

  - name: deepseek-v3.2
    title: DeepSeek-V3.2
    family: dsa
    model_types: [deepseek_v32]
    architectures: [DeepseekV32ForCausalLM]
    checkpoints: [deepseek-ai/DeepSeek-V3.2, deepseek-ai/DeepSeek-V3.2-Exp, nvidia/DeepSeek-V3.2-NVFP4]
    quantization: fp8
    max_context: 163840
    draft_method: mtp
    draft_tokens: 3
    geometry:
      {layers: 61, hidden_size: 7168, vocab_size: 129280, heads: 128, kv_heads: 1, head_dim: 576, rope_dim: 64,
       index_heads: 64, index_dim: 128, topk: 2048, topk_frequency: 1, kv_rows: 61, index_rows: 61,
       dense_layers: 3, experts: 256, expert_size: 2048}
    evidence:
      - {source: "https://huggingface.co/deepseek-ai/DeepSeek-V3.2", summary: "config.json, read in a copy"}
      - source: https://github.com/vllm-project/recipes/blob/main/models/deepseek-ai/DeepSeek-V3.2.yaml

  - &glm-5
    name: glm-5
    title: GLM-5
    family: dsa
    model_types: [glm_moe_dsa]
    architectures: [GlmMoeDsaForCausalLM]
    checkpoints: [zai-org/GLM-5-FP8, zai-org/GLM-5, nvidia/GLM-5-NVFP4]
    quantization: bf16
    max_context: 202752
    draft_method: mtp
    draft_tokens: 3
    geometry: &glm-5-geometry
      {layers: 78, hidden_size: 6144, vocab_size: 154880, heads: 64, kv_heads: 1, head_dim: 576, rope_dim: 64,
       index_heads: 32, index_dim: 128, topk: 2048, topk_frequency: 1, kv_rows: 78, index_rows: 78,
       dense_layers: 3, experts: 256, expert_size: 2048}
    evidence:
      - {source: "https://huggingface.co/zai-org/GLM-5-FP8", summary: "config.json, read in a copy"}
      - source: https://github.com/vllm-project/recipes/blob/main/models/zai-org/GLM-5.yaml

  - <<: *glm-5
    name: glm-5.1
    title: GLM-5.1
    checkpoints: [zai-org/GLM-5.1-FP8, zai-org/GLM-5.1, nvidia/GLM-5.1-NVFP4]
    evidence:
      - source: https://github.com/vllm-project/recipes/blob/main/models/zai-org/GLM-5.1.yaml
        summary: The size and context of GLM-5, whose geometry is assumed

  - &glm-5-2
    <<: *glm-5
    name: glm-5.2
    title: GLM-5.2
    checkpoints: [zai-org/GLM-5.2-FP8, zai-org/GLM-5.2, amd/GLM-5.2-MXFP4, nvidia/GLM-5.2-NVFP4]
    max_context: 1048576
    draft_tokens: 5
    geometry: {<<: *glm-5-geometry, topk_frequency: 4, index_rows: 21}
    evidence:
      - source: https://huggingface.co/zai-org/GLM-5.2-FP8
        summary: config.json, read in a copy; 21 of the 78 layers have an indexer
      - source: https://github.com/vllm-project/recipes/blob/main/models/zai-org/GLM-5.2.yaml

  - <<: *glm-5-2
    name: glm-5.3
    title: GLM-5.3
    checkpoints:
      - zai-org/GLM-5.3
      - zai-org/GLM-5.3-BF16
      - amd/GLM-5.3-Quark-MXFP4-AttnFP8
      - RadixArk/GLM-5.3-NVFP4
    quantization: fp8
    evidence:
      - source: https://github.com/vllm-project/recipes/blob/main/models/zai-org/GLM-5.3.yaml
        summary: The size and cache bytes a token of GLM-5.2, whose geometry is assumed

  - name: glm-5.3-flash
    title: GLM-5.3-Flash
    family: glm-5.3-flash
    model_types: [glm5_next, glm5_next_text]
    architectures: [Glm5NextForConditionalGeneration, Glm5NextForCausalLM]
    checkpoints:
      - zai-org/GLM-5.3-Flash
      - nvidia/GLM-5.3-Flash-NVFP4
      - RadixArk/GLM-5.3-Flash-NVFP4
      - OneNexus/GLM-5.3-Flash-MXFP4
    quantization: fp8
    max_context: 1048576
    draft_method: mtp
    draft_tokens: 5
    geometry:
      {layers: 45, hidden_size: 4096, vocab_size: 154880, heads: 64, kv_heads: 1, head_dim: 512, rope_dim: 0,
       index_heads: 32, index_dim: 128, topk: 2048, kv_rows: 11, index_rows: 2.75, linear_layers: 34,
       dense_layers: 3, experts: 288, expert_size: 2048}
    evidence:
      - source: https://huggingface.co/zai-org/GLM-5.3-Flash
        summary: Geometry on which three public test fixtures agree; the publisher's file was not read
      - source: sglang 1.0.1 sglang/cli/_commands/zai-org--GLM-5.3-Flash.json

  # Its config.json declares MTP modules, but SGLang has no class for them and the recipes use a separate
  # EAGLE3 draft, so it counts as having no head.
  - &minimax-m3
    name: minimax-m3
    title: MiniMax-M3
    family: minimax-m3
    model_types: [minimax_m3_vl, minimax_m3_text]
    architectures: [MiniMaxM3SparseForConditionalGeneration, MiniMaxM3SparseForCausalLM]
    checkpoints:
      [MiniMaxAI/MiniMax-M3-MXFP8, MiniMaxAI/MiniMax-M3, amd/MiniMax-M3-MXFP4, nvidia/MiniMax-M3-NVFP4]
    tag_dense_formats: {nvfp4: mxfp8}
    quantization: bf16
    max_context: 1048576
    geometry: &minimax-m3-geometry
      {layers: 60, hidden_size: 6144, vocab_size: 200064, heads: 64, kv_heads: 4, head_dim: 128, rope_dim: 64,
       index_heads: 4, index_dim: 128, topk: 2048, topk_block: 128, topk_frequency: 1, kv_rows: 60,
       index_rows: 57, dense_layers: 3, experts: 128, expert_size: 3072}
    evidence:
      - {source: "https://huggingface.co/nvidia/MiniMax-M3-NVFP4", summary: "config.json, read in a copy"}
      - source: https://github.com/vllm-project/recipes/blob/main/models/MiniMaxAI/MiniMax-M3.yaml
      - source: https://github.com/sgl-project/sglang/pull/31989
        summary: In NVIDIA's NVFP4 checkpoint the other layers are MXFP8.

  - <<: *minimax-m3
    name: minimax-m3.1-flash
    title: MiniMax-M3.1-Flash
    checkpoints: [MiniMaxAI/MiniMax-M3.1-Flash, amd/MiniMax-M3.1-Flash-Quark-MXFP4]
    quantization: nvfp4
    dense_quantization: mxfp8
    draft_method: dspark
    draft_tokens: 7
    geometry: {<<: *minimax-m3-geometry, index_rows: 60}
    evidence:
      - source: https://huggingface.co/MiniMaxAI/MiniMax-M3.1-Flash
        summary: config.json, read in a third party's quotation
      - source: sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py
        summary: The DSpark draft is in the checkpoint's dspark/ subfolder

  - name: hy4-preview
    title: Hy4-preview
    family: hy4
    model_types: [hy_v4]
    architectures: [HYV4ForCausalLM]
    checkpoints: [tencent/Hy4-preview-FP8, tencent/Hy4-preview]
    quantization: bf16
    tag_formats: {fp8: mxfp8}
    max_context: 1048576
    draft_method: mtp
    draft_tokens: 3
    geometry:
      {layers: 78, hidden_size: 6144, vocab_size: 120832, heads: 64, kv_heads: 1, head_dim: 576, rope_dim: 64,
       index_heads: 32, index_dim: 128, topk: 2048, topk_frequency: 4, kv_rows: 78, index_rows: 21,
       dense_layers: 1, experts: 256, expert_size: 2048}
    evidence:
      - source: https://github.com/vllm-project/recipes/blob/main/models/tencent/Hy4-preview.yaml
        summary: The layers, the experts and the context. The checkpoint tagged FP8 is MXFP8
      - source: https://huggingface.co/tencent/Hy4-preview
        summary: The other figures are reconstructed from third parties' test fixtures; the publisher's file was not read
      - source: vllm 0.35.0 vllm/transformers_utils/configs/hy_v4.py
        summary: Layers 0, 1, 5, 9 and so on have an indexer, which makes 21

  - name: mistral-large-4
    title: Mistral-Large-4-1T-A52B
    family: mistral-large-4
    model_types: [mistral_large4, mistral_large4_text, mistral_large_4]
    architectures: [MistralLarge4ForConditionalGeneration, MistralLarge4ForCausalLM]
    checkpoints:
      - mistralai/Mistral-Large-4-1T-A52B
      - mistralai/Mistral-Large-4-1T-A52B-NVFP4
      - amd/Mistral-Large-4-1T-A52B-Quark-MXFP4
    quantization: fp8
    dense_quantization: fp8
    max_context: 1048576
    draft_method: dspark
    draft_tokens: 3
    geometry:
      {layers: 72, hidden_size: 6144, vocab_size: 204800, heads: 64, kv_heads: 1, head_dim: 576, rope_dim: 64,
       index_heads: 32, index_dim: 128, topk: 2048, kv_rows: 63, index_rows: 44,
       dense_layers: 1, experts: 128, expert_size: 6144}
    evidence:
      - source: "transformers 5.19: models/mistral_large4/configuration_mistral_large4.py"
        summary: The sizes are reconstructed from this class's defaults; the publisher's file was not read
      - source: vllm 0.35.0 vllm/models/mistral/mistral_large4/amd/specialized_decode/README.md
        summary: Nine layers read another layer's KV cache, and 28 reuse another layer's selection
      - source: https://github.com/zebrax0r/AMD_MI355X_Bunya_LLM_tools_mistral-large-4-1T-A52B
        summary: The checkpoints' files, and the draft length

  - name: qwen3.8-flash-next
    title: Qwen3.8-Flash-Next
    family: qwen3.8-flash-next
    model_types: [qwen4_exp, qwen4_exp_text]
    architectures: [Qwen4ExpForConditionalGeneration, Qwen4ExpForCausalLM]
    checkpoints:
      - Qwen/Qwen3.8-Flash-Next-FP8
      - Qwen/Qwen3.8-Flash-Next
      - nvidia/Qwen3.8-Flash-Next-NVFP4
      - RadixArk/Qwen3.8-Flash-Next-NVFP4
      - amd/Qwen3.8-Flash-Next-Quark-MXFP4-AttnFP8-PLEFP8
    quantization: bf16
    max_context: 262144
    draft_method: mtp
    draft_tokens: 3
    geometry:
      {layers: 48, hidden_size: 2560, vocab_size: 248320, heads: 24, kv_heads: 2, head_dim: 256, rope_dim: 64,
       index_heads: 4, index_dim: 128, topk: 2048, topk_block: 4, kv_rows: 12, index_rows: 3, linear_layers: 36,
       experts: 512, expert_size: 640, engram_values: 51200000000}
    evidence:
      - source: https://huggingface.co/Qwen/Qwen3.8-Flash-Next
        summary: Reconstructed from third parties' test fixtures, which agree; the publisher's file was not read
      - source: https://github.com/vllm-project/recipes/blob/main/models/Qwen/Qwen3.8-Flash-Next.yaml
        summary: The context, and 51 billion values of n-gram embeddings, which vLLM treats as Engram tables

# Dates, such as 1017, need no entry. Any other word makes the name unknown: GLM-5.3-Air is not GLM-5.3.
checkpoint_tags:
  - {name: bf16, quantization: bf16}
  - {name: fp8, quantization: fp8}
  - {name: mxfp8, quantization: mxfp8}
  - {name: nvfp4, quantization: nvfp4}
  - {name: mxfp4, quantization: mxfp4}
  - {name: int8, quantization: int8}
  - {name: w8a8, quantization: int8}
  - {name: int4, quantization: int4}
  - {name: awq, quantization: int4}
  - {name: gptq, quantization: int4}
  - {name: w4a16, quantization: int4}
  - {name: w4a8, quantization: int4}
  - {name: w4afp8, quantization: int4, dense_quantization: fp8}
  - {name: attnfp8, dense_quantization: fp8}
  - {name: plefp8}
  - {name: 4bit, quantization: int4}
  - {name: autoround}
  - {name: quark}
  - {name: dynamic}
  - {name: block}
  - {name: dspark}
  - {name: base}
  - {name: exp}
  - {name: preview}
  - {name: speciale}
  - {name: vision}
