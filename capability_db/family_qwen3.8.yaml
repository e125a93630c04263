# What is particular to Qwen3.8-Flash-Next. The file's name sorts it before the general tables, whose first match counts.
config_parts:
  - name: qwen3.8-flash-next
    applies_to: {family: [qwen3.8-flash-next]}
    keys:
      text_config: {model_type: qwen4_exp_text, dtype: bfloat16}
      vision_config: {depth: 27, hidden_size: 1152, out_hidden_size: $hidden_size}
    text:
      num_key_value_heads: $kv_heads
      head_dim: $head_dim
      layer_types: {$each_layer: [linear_attention, linear_attention, linear_attention, full_attention]}
      full_attention_interval: 4
      output_gate_type: sigmoid
      hidden_act: silu
      linear_num_key_heads: 16
      linear_num_value_heads: 48
      linear_key_head_dim: 128
      linear_value_head_dim: 128
      linear_conv_kernel_dim: 4
      mamba_ssm_dtype: float32
      num_experts: $experts
      num_experts_per_tok: 10
      moe_intermediate_size: $expert_size
      shared_expert_intermediate_size: $expert_size
      hc_count: 4
      hc_lowrank: 320
      indexer_budget: $topk
      indexer_compress_ratio: $topk_block
      indexer_head_dim: $index_dim
      indexer_n_heads: $index_heads
      indexer_kv_heads: 1
      ple_layer_ids: [2]
      ple_embed_dim: 2560
      ple_conv_kernel_size: 4
      ngram_size: 3
      heads_per_ngram: 8
      ngram_vocab_size_base: 20000000
      make_ngram_vocab_size_divisible_by: 128
      split_ngram_parts: 128
      mtp_num_hidden_layers: 1
      eos_token_id: 248044
      partial_rotary_factor: 0.25
      rope_parameters:
        {rope_type: default, rope_theta: 10000000, partial_rotary_factor: 0.25, mrope_interleaved: true,
         mrope_section: [11, 11, 10]}
    evidence:
      - source: https://huggingface.co/Qwen/Qwen3.8-Flash-Next
        summary: Reconstructed from third parties' test fixtures; the publisher's file was not read
  - name: qwen3.8-flash-next-fp8
    applies_to: {family: [qwen3.8-flash-next], quantization: [fp8]}
    keys:
      quantization_config:
        modules_to_not_convert:
          first: [mtp.fc_embedding, mtp.fc_hidden]
          prefix: model.language_model.layers.{}.
          after: [mtp.layers.0.]
          $in_every_layer:
            [mlp.shared_expert.gate_proj, mlp.shared_expert.up_proj, mlp.shared_expert.down_proj,
             linear_attn.in_proj_qkv, linear_attn.in_proj_z, linear_attn.in_proj_a, linear_attn.in_proj_b,
             linear_attn.out_proj, self_attn.q_proj, self_attn.k_proj, self_attn.v_proj, self_attn.o_proj,
             self_attn.indexer.index_qk_proj]
    evidence: &sizes
      - source: https://github.com/vllm-project/recipes/blob/main/models/Qwen/Qwen3.8-Flash-Next.yaml
        summary: The checkpoints' sizes, 173 and 335 GiB, leave only the routed experts and the n-gram table in FP8

outcomes:
  - fact: runs.sparse_mla_kernel
    when: &vllm {family: [qwen3.8-flash-next], engine: [vllm]}
    cases: [{value: triton}]
    evidence: ["vllm 0.35.0 vllm/models/qwen4_exp/nvidia/qsa.py:418", vllm 0.35.0 vllm/models/qwen4_exp/amd/qsa.py]
  - fact: runs.sparse_mla_kernel
    when: &sglang {family: [qwen3.8-flash-next], engine: [sglang]}
    cases: [{when: {arch: [sm100, sm103]}, value: trtllm}, {when: {vendor: [amd], release: {since: "0.5.22"}}, value: aiter}, {value: flash-attn}]
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/qwen_sparse_attn_backend.py:153"]
  - fact: runs.indexer_dtype
    when: &family {family: [qwen3.8-flash-next]}
    cases:
      - {when: {engine: [vllm], vendor: [amd], release: {until: "0.34.0"}}, value: bf16}
      - {when: {engine: [vllm], indexer_dtype: [fp8]}, value: fp8}
      - {when: {engine: [sglang], qsa_indexer_dtype: [fp8_e4m3]}, value: fp8}
      - {value: bf16}
    evidence: ["vllm 0.35.0 vllm/models/qwen4_exp/nvidia/qsa_indexer.py:167", sglang 1.0.1 sglang/srt/arg_groups/model_overrides/qwen4_exp.py]
  - {fact: runs.block_size, when: *sglang, cases: [{value: 64}], evidence: &overrides [sglang 1.0.1 sglang/srt/arg_groups/model_overrides/qwen4_exp.py]}
  # A layer's state is 48 heads of 128 x 128 floats, and 3 + drafts bf16 convolution columns of 10240.
  # A token takes 1024 bytes in bf16 for each KV head on a GPU: both with TP 1, and otherwise one.
  - fact: runs.block_size
    when: *vllm
    cases:
      - when: {tp: [1], runs.kv_cache_dtype: [bf16]}
        computed: hybrid_block
        using: {<<: &state {state_bytes: 3207168, bytes_per_draft: 20480, multiple: 64}, token_bytes: 2048}
      - {when: {tp: [1]}, computed: hybrid_block, using: {<<: *state, token_bytes: 1024}}
      - {when: {runs.kv_cache_dtype: [bf16]}, computed: hybrid_block, using: {<<: *state, token_bytes: 1024}}
      - {computed: hybrid_block, using: {<<: *state, token_bytes: 512}}
    evidence: &hybrid ["vllm 0.35.0 vllm/platforms/interface.py:826"]
  - fact: runs.engram_offload
    when: *sglang
    cases:
      - {when: {ngram_offload: [true, false]}, same_as: ngram_offload}
      - {when: {vendor: [nvidia]}, value: true}
      - {value: false}
    evidence: *overrides

options:
  - decision: sparse_mla_kernel
    when: *family
    reason: "{engine_title} has one sparse-attention backend for this model, so it needs no flag."
    evidence: ["vllm 0.35.0 vllm/models/qwen4_exp/nvidia/qsa.py:418", "sglang 1.0.1 sglang/srt/layers/attention/qwen_sparse_attn_backend.py:418"]
  - decision: indexer_dtype
    when: {<<: *sglang, vendor: [nvidia]}
    value: fp8
    set: {qsa_indexer_dtype: fp8_e4m3}
    reason: It takes half the memory of bf16, and SGLang's own commands use it.
    evidence: [sglang-commands]
  - decision: indexer_dtype
    when: *family
    value: bf16
    reason: This is {engine_title}'s default here.
    drawback: Its cache is twice the size.
    evidence: ["vllm 0.35.0 vllm/models/qwen4_exp/nvidia/qsa_indexer.py:167"]
  - decision: indexer_dtype
    when: *vllm
    value: fp8
    set: {indexer_dtype: fp8}
    reason: It takes half the memory of bf16.
    drawback: vLLM's recipe keeps the default, and no comparison was found.
    evidence: ["vllm 0.35.0 vllm/models/qwen4_exp/nvidia/qsa_indexer.py:167"]
  - decision: block_size
    when: *vllm
    reason: vLLM sets this many tokens itself, to match the model's recurrent state.
    evidence: *hybrid

presets:
  - when: *vllm
    set: {reasoning_parser: qwen3, tool_parser: qwen3_xml, auto_tool_choice: true}
    why: These are Qwen's own parsers.
    evidence: &recipe [https://github.com/vllm-project/recipes/blob/main/models/Qwen/Qwen3.8-Flash-Next.yaml]
  - when: *vllm
    set: {max_sequences: 256}
    why: Each sequence needs a recurrent-state block, and the default of 1024 may not fit.
    evidence: *recipe
  - when: {<<: *vllm, quantization: [fp8], tp: {min: 8}}
    set: {expert_parallel: true}
    why: An eighth of an expert is too narrow for its FP8 blocks, so each GPU holds whole experts.
    evidence: *recipe
  - when: {<<: *vllm, quantization: [fp8], vendor: [amd]}
    set: {aiter_moe: false}
    why: AITER's MoE kernel does not take a slice of these experts, so vLLM's recipe turns it off.
    evidence: *recipe
  - when: {<<: *sglang, quantization: [fp8], vendor: [nvidia], tp: {min: 2}}
    set: {expert_ranks: "{tp}"}
    why: SGLang's own commands for the FP8 checkpoint keep whole experts on each GPU.
    evidence: [sglang-commands]
  - when: {<<: *sglang, vendor: [amd], missing.aiter: [false]}
    set: {attention_backend: aiter}
    why: SGLang's own ROCm commands use this attention backend.
    evidence: [sglang-commands]

memory_costs:
  # Quantized checkpoints keep all but the routed experts and the n-gram table in bf16.
  - {quantity: sharded_billions, cases: [{when: *family, value: 0}], evidence: *sizes}
  - {quantity: sharded_bf16_billions, cases: [{when: *family, value: 3.5}], evidence: *sizes}
  - {quantity: replicated_billions, cases: [{when: *family, value: [0.7, 1.4]}], evidence: [memory-arithmetic]}
  # The estimate asks for the n-gram table in DeepSeek's format, MXFP8. Here it follows the checkpoint.
  - quantity: bytes_per_value
    cases:
      - {when: {<<: &table {<<: *family, format: [mxfp8]}, quantization: [bf16]}, value: 2}
      - {when: {<<: *table, quantization: [fp8]}, value: 1}
      - {when: {<<: *table, quantization: [nvfp4, mxfp4, int4]}, value: [0.5625, 2]}
    evidence: *sizes
  - quantity: kv_row_bytes
    cases: [{when: {<<: *family, runs.kv_cache_dtype: [fp8]}, value: 512}, {when: *family, value: 1024}]
    evidence: [memory-arithmetic]
  - quantity: index_row_bytes
    cases: [{when: {<<: *family, runs.indexer_dtype: [fp8]}, value: 128}, {when: *family, value: 256}]
    evidence: [memory-arithmetic]
  - {quantity: index_stride, cases: [{when: *family, value: 4}], evidence: [memory-arithmetic]}
  - {quantity: draft_rows, cases: [{when: *family, value: 1}], evidence: [memory-arithmetic]}
  # From one state in bf16 to two in float32.
  - {quantity: state_bytes, cases: [{when: *family, value: [1634304, 6414336]}], evidence: [memory-arithmetic]}
  # As for GLM-5.3-Flash, SGLang keeps shares back for the recurrent state and the vision encoder.
  - {quantity: cache_factor, cases: [{when: *sglang, value: [1, 1.9]}], evidence: [memory-assumed]}
  - {quantity: default_fraction, cases: [{when: *sglang, value: [0.84, 1]}], evidence: [memory-sglang-defaults]}

dialects:
  - engine: sglang
    settings:
      qsa_indexer_dtype: {names: [--qsa-indexer-dtype], default: auto}
      ngram_offload: {names: [--ple-offload-embedding]}
