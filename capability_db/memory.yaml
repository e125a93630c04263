# What memory fit is computed from; advisor/memory has the method. A pair is a range. The first case that holds
# counts, a case that may hold widens the range, and a quantity with no case is 0.
# Facts: engine, release, vendor, arch, product, memory_mib, family, model, quantization, tp, draft_tokens,
# draft_head, moe_backend, runs.kv_cache_dtype, runs.indexer_dtype; block_size; `format` in bytes_per_value;
# `text_only` in default_fraction; `sequences` in graph_gib and reserved_mib_per_group_request;
# `layers` in in_flight_bytes;
# and `stock`, which is true for a model's own geometry and size under tensor parallelism alone.
memory_costs:
  # The engines' defaults and budgets.
  - quantity: default_batched_tokens
    cases:
      - {when: {memory_mib: {min: 163840}}, value: 16384}
      - {when: {memory_mib: {min: 61440}, engine: [sglang]}, value: 8192}
      - {when: {engine: [sglang]}, value: 4096}
      - {when: {memory_mib: {min: 71680}}, value: 8192}
      - {value: 2048}
    evidence: [memory-vllm-defaults, memory-sglang-defaults]
  - quantity: default_sequences
    cases: [{when: {memory_mib: {min: 71680}}, value: 1024}, {value: 256}]
    evidence: [memory-vllm-defaults]
  - quantity: default_engram_offload
    cases:
      - {when: {engine: [vllm], vendor: [nvidia]}, value: 1}
      - {when: {engine: [vllm], release: {since: "0.31.0"}}, value: 1}
    evidence:
      - {source: vllm 0.30.0 to 0.35.0 vllm/config/engram.py}
      - {source: sglang 1.0.1 sglang/srt/arg_groups/engram_config.py}
  # With no memory fraction given, the budget is default_fraction of what the reserves leave.
  - quantity: default_fraction
    cases:
      - {when: {engine: [vllm], release: {until: "0.34.0"}}, value: 0.92}
      # SGLang keeps more back for a vision encoder.
      - {when: {text_only: [true]}, value: 1}
      - {when: {engine: [sglang], family: [minimax-m3]}, value: [0.84, 0.95]}
      - {when: {engine: [sglang], family: [deepseek-v4.1, glm-5.3-flash]}, value: [0.84, 1]}
      - {value: 1}
    evidence: [memory-vllm-budget, memory-sglang-defaults]
  - quantity: reserved_gib
    cases:
      - {when: {engine: [sglang]}, value: [1.5, 4]}
      - {when: {release: {since: "0.34.0"}, vendor: [amd]}, value: [3, 8]}
      - {when: {release: {since: "0.34.0"}}, value: [1, 5]}
    evidence: [memory-vllm-budget, memory-sglang-defaults]
  - quantity: reserved_mib_per_token
    cases: [{when: {engine: [sglang]}, value: 1.5}]
    evidence: [memory-sglang-defaults]
  # For each request of the largest decode graph, and with data-parallel attention again for each group.
  - {quantity: reserved_mib_per_request, cases: [{when: {engine: [sglang]}, value: 2}], evidence: [memory-sglang-defaults]}
  - quantity: reserved_mib_per_group_request
    cases: [{when: {engine: [sglang], sequences: {min: 301}}, value: 4.5}, {when: {engine: [sglang]}, value: 3}]
    evidence: [memory-sglang-defaults]
  - {quantity: least_reserved_gib, cases: [{when: {engine: [sglang]}, value: 10}], evidence: [memory-sglang-defaults]}
  - quantity: default_graph_batch
    cases: [{when: {memory_mib: {max: 163839}, tp: {max: 3}}, value: 256}, {value: 512}]
    evidence: [memory-sglang-defaults]
  # 1: workspace and runtime come out of the budget, and a full-length request must fit at start-up.
  # 0: they live outside the budget, and long requests are cut to the pool.
  - quantity: profiles_memory
    cases: [{when: {engine: [vllm]}, value: 1}]
    evidence:
      - {source: vllm 0.35.0 vllm/v1/core/kv_cache_planning.py}
      - {source: sglang 1.0.1 sglang/srt/mem_cache/kv_cache_configurator.py}

  # Weights on one GPU, without Engram tables. A measured figure replaces the arithmetic and gets no slack.
  - quantity: measured_weights_gib
    cases:
      - when: &v41 {stock: [true], model: [deepseek-v4.1-flash], quantization: [mxfp4], engine: [vllm],
                    arch: [sm90], draft_tokens: {min: 1}, tp: [8]}
        value: 49.6
      - {when: {<<: *v41, tp: [4]}, value: 81.2}
    evidence:
      - {source: "https://github.com/SemiAnalysisAI/InferenceX/pull/3310", measured_on: [H200]}
  - quantity: measured_weights_gib
    cases:
      - when: {stock: [true], model: [deepseek-v4-flash], quantization: [mxfp4], engine: [vllm], arch: [sm90],
               draft_tokens: [0], tp: [8]}
        value: 20.06
    evidence:
      - {source: "https://github.com/vllm-project/vllm/issues/41027", measured_on: [H100 SXM]}
  - quantity: measured_weights_gib
    cases:
      - when: &v4-pro {stock: [true], model: [deepseek-v4-pro], quantization: [mxfp4], engine: [sglang],
                       arch: [sm90], moe_backend: [marlin], tp: [8], draft_tokens: [0]}
        value: 125.65
      - {when: {<<: *v4-pro, draft_tokens: {min: 1}, draft_head: [mtp]}, value: 128.72}
    evidence:
      - {source: "https://github.com/SemiAnalysisAI/InferenceX/issues/2128", measured_on: [H200]}
  - quantity: measured_weights_gib
    cases:
      - when: &m31 {stock: [true], model: [minimax-m3.1-flash], quantization: [nvfp4], engine: [vllm],
                    arch: [gfx950], tp: [4]}
        value: 105.0
      - {when: {<<: *m31, quantization: [mxfp4]}, value: 56.9}
    evidence:
      - {source: "https://github.com/vllm-project/recipes", summary: MiniMax-M3.1, measured_on: [MI355X]}
  - quantity: weights_slack
    cases:
      - {when: {engine: [sglang], arch: [sm90], quantization: [mxfp4], moe_backend: [marlin]}, value: [1, 1.25]}
      - {value: [1, 1.01]}
    evidence: [memory-fitted]
  - quantity: weights_extra_gib
    cases: [{value: [0, 1.5]}]
    evidence: [memory-fitted]
  # Scales included.
  - quantity: bytes_per_value
    cases:
      - {when: {format: [bf16]}, value: 2}
      - {when: {format: [fp8, int8]}, value: 1}
      - {when: {format: [mxfp8]}, value: 1.03125}
      - {when: {format: [nvfp4]}, value: 0.5625}
      - {when: {format: [mxfp4]}, value: 0.53125}
      - {when: {format: [int4]}, value: [0.515625, 0.578125]}
    evidence: [memory-arithmetic]
  # Formats that a GPU has no kernel for are widened at load.
  - quantity: widened_expert_bytes
    cases:
      - {when: {engine: [vllm], vendor: [amd], family: [minimax-m3], quantization: [nvfp4]}, value: 1.03125}
      - {when: {engine: [vllm], arch: [gfx942], quantization: [mxfp8]}, value: [1.03125, 2]}
    evidence:
      - {source: "https://github.com/vllm-project/recipes", summary: MiniMax-M3.1, measured_on: [MI355X]}
      - memory-vllm-gfx942
  - quantity: widened_dense_bytes
    cases:
      - {when: {engine: [vllm], arch: [gfx942], family: [deepseek-v4.1, minimax-m3]}, value: 2}
    evidence: [memory-vllm-gfx942]
  # A rank's slice of an expert is padded to a multiple of this: V4.1's 288 at TP8 becomes 384.
  - quantity: expert_alignment
    cases:
      - {when: {quantization: {not: [mxfp4]}}, value: 1}
      - {when: {engine: [sglang]}, value: [1, 128]}
      - {when: {arch: [gfx942], moe_backend: [triton_unfused], release: {since: "0.31.0"}}, value: 128}
      - {when: {arch: [gfx942]}, value: 256}
      - {value: 128}
    evidence:
      - {source: vllm 0.30.0 to 0.35.0 vllm/model_executor/layers/fused_moe/oracle/mxfp4.py}
  - quantity: replicas_share_experts
    cases: [{when: {engine: [vllm]}, value: 1}]
    evidence:
      - {source: vllm 0.35.0 vllm/model_executor/layers/fused_moe/config.py}
  # Values outside the routed experts and the embeddings: split over the ranks, or repeated on each.
  - quantity: sharded_billions
    cases:
      - {when: {model: [deepseek-v4.1-flash]}, value: 6.5}
      - {when: {model: [deepseek-v4-flash]}, value: 5.4}
      - {when: {model: [deepseek-v4-pro]}, value: 21.4}
      - {when: {model: [deepseek-v3.2]}, value: 14.2}
      - {when: {model: [glm-5, glm-5.1, glm-5.2, glm-5.3]}, value: 15.1}
      - {when: {model: [glm-5.3-flash]}, value: 2.7}
      - {when: {model: [minimax-m3, minimax-m3.1-flash]}, value: 10.5}
      - {value: [2, 25]}
    evidence: [memory-arithmetic]
  - quantity: sharded_bf16_billions
    cases: [{when: {family: [glm-5.3-flash]}, value: 4.6}]
    evidence: [memory-arithmetic]
  - quantity: replicated_billions
    cases:
      - {when: {model: [deepseek-v4.1-flash]}, value: 2.3}
      - {when: {model: [deepseek-v4-flash]}, value: 1.4}
      - {when: {model: [deepseek-v4-pro]}, value: 3.0}
      - {when: {model: [deepseek-v3.2, glm-5, glm-5.1]}, value: 2.1}
      - {when: {model: [glm-5.2, glm-5.3]}, value: 1.7}
      - {when: {model: [glm-5.3-flash, minimax-m3, minimax-m3.1-flash]}, value: 1.2}
      - {value: [1, 4]}
    evidence: [memory-arithmetic]
  # The draft, as a number of layers of routed experts.
  - quantity: draft_layers
    cases:
      - {when: {family: [deepseek-v4], draft_head: [dspark]}, value: 3}
      - {when: {family: [minimax-m3]}, value: [0.2, 1]}
      # 4-bit exports may leave the MTP layer in bf16.
      - {when: {family: [dsa, glm-5.3-flash], quantization: [nvfp4, mxfp4, int4]}, value: [1, 3.6]}
      - {value: 1}
    evidence: [memory-arithmetic]
  # Mono decode's second copies, as a share of one rank's experts and of its other matrices in FP8.
  - quantity: mono_expert_copies
    cases: [{when: {engine: [vllm], family: [deepseek-v4.1], arch: [gfx942]}, value: 1}]
    evidence: [memory-vllm-mono]
  - quantity: mono_dense_copies
    cases:
      - {when: {engine: [vllm], family: [deepseek-v4.1], arch: [gfx942]}, value: [0.7, 1]}
      - {when: {engine: [vllm], family: [deepseek-v4.1], release: {until: "0.35.0"}}, value: 0}
      - {when: {engine: [vllm], family: [deepseek-v4.1]}, value: [0.2, 1]}
      - {value: [0, 1]}
    evidence: [memory-vllm-mono]
  # Host memory over the size of the offloaded Engram tables: from the tables without their scales, to
  # the 143 GB that each of four workers held while loading in one report.
  - quantity: host_factor
    cases: [{value: [0.9697, 2.8]}]
    evidence:
      - {source: "https://github.com/vllm-project/vllm/issues/57469", measured_on: [H20]}

  # The indexer's workspace: workspace_gib plus the largest of three buffers, each so many bytes for every
  # index position, of which there are context / index_stride. Logits for every batched token:
  - quantity: batched_logit_bytes
    cases:
      # Up to 0.31.0 the profile run has no current config, so the bound by sequences is never applied.
      - {when: {engine: [vllm], vendor: [amd], release: {until: "0.32.0"}}, value: [4, 4.4]}
      - {when: {engine: [vllm], vendor: [nvidia], release: {until: "0.34.0"}}, value: [0, 2]}
      - {when: {engine: [sglang], release: {until: "0.5.21"}, family: [deepseek-v4, glm-5.3-flash]}, value: [0, 4]}
    evidence:
      - memory-vllm-rocm-workspace
      - {source: vllm 0.31.0 and 0.32.0 vllm/v1/worker/gpu_worker.py}
      - source: https://github.com/SemiAnalysisAI/InferenceX/pull/2974
        summary: 16 GiB at 8192 batched tokens and 1M context
        measured_on: [H100 SXM]
      - {source: "https://github.com/sgl-project/sglang/issues/35201", measured_on: [H100 SXM]}
  # Logits for every decode row: the smaller of batched tokens and sequences x (1 + drafts).
  - quantity: decode_logit_bytes
    cases: [{when: {engine: [vllm], vendor: [amd]}, value: [4, 4.4]}]
    evidence: [memory-vllm-rocm-workspace]
  # Beside those, from 0.34.0 the profile run reserves logits for sequences x (1 + drafts) rows, even where
  # the batched tokens allow fewer. Blackwell scores its rows in chunks of 2 GiB.
  - quantity: reserved_logit_bytes
    cases:
      - when: &reserves-logits {engine: [vllm], arch: [sm90], release: {since: "0.34.0"}, selection: [tokens]}
        value: 4
    evidence: [memory-vllm-decode-logits, memory-rehearsed]
  # The same logits within the CUDA graphs, for each row of the largest graph.
  - quantity: graph_logit_bytes
    cases: [{when: *reserves-logits, value: [4, 12]}]
    evidence: [memory-rehearsed]
  # vLLM keeps this share of those reserved logits free a second time, unless the launch's fraction leaves as much.
  - quantity: transient_margin
    cases: [{value: 0.75}]
    evidence: [memory-vllm-budget, memory-rehearsed]
  # Keys gathered for prefill: 132 bytes x 40, or x 16 above 256K context from 0.32.0.
  - quantity: gather_bytes
    cases:
      - {when: {engine: [vllm], release: {until: "0.32.0"}}, value: 5280}
      - {when: {engine: [vllm]}, value: [2112, 5280]}
    evidence:
      - {source: vllm 0.30.0 to 0.35.0 vllm/v1/attention/backends/mla/indexer.py}
  - quantity: index_stride
    cases:
      - {when: {family: [deepseek-v4, glm-5.3-flash]}, value: 4}
      - {when: {family: [minimax-m3]}, value: 128}
      - {value: 1}
    evidence: [memory-arithmetic]
  - quantity: workspace_gib
    cases: [{when: {engine: [vllm]}, value: 0.5}, {value: [0.5, 4]}]
    evidence:
      - {source: vllm 0.35.0 vllm/envs.py, summary: Prefill logits are capped at 512 MiB}
      - memory-assumed

  # Device context and communication buffers.
  - quantity: runtime_gib
    cases:
      - {when: {engine: [sglang]}, value: [2, 7]}
      - {value: [1, 3]}
    evidence: [memory-fitted]
  # vLLM captures graphs up to the largest decode step. SGLang's are in runtime_gib.
  - quantity: graph_gib
    cases:
      - {when: {engine: [sglang]}, value: 0}
      - {when: {sequences: {max: 64}}, value: [0, 1.5]}
      - {when: {vendor: [amd]}, value: [2, 6]}
      - {value: [0.5, 3]}
    evidence: [memory-fitted]
  # For each batched token x hidden size.
  - quantity: activation_bytes
    cases: [{when: {vendor: [amd]}, value: [50, 110]}, {value: [30, 70]}]
    evidence: [memory-fitted]
  # For each sequence x vocabulary: two to four float32 copies of the logits.
  - quantity: sampler_bytes
    cases: [{when: {engine: [vllm]}, value: [8, 16]}]
    evidence: [memory-assumed]

  # The cache. A MiniMax row is one head's key and value.
  - quantity: kv_row_bytes
    cases:
      - {when: {family: [minimax-m3], runs.kv_cache_dtype: [nvfp4]}, value: 144}
      - {when: {family: [minimax-m3], runs.kv_cache_dtype: [fp8]}, value: 256}
      - {when: {family: [minimax-m3]}, value: 512}
      - {when: {family: [deepseek-v4.1, deepseek-v4], runs.kv_cache_dtype: [nvfp4]}, value: [288, 384]}
      - {when: {family: [deepseek-v4], engine: [sglang], vendor: [amd]}, value: [584, 1024]}
      - {when: {family: [deepseek-v4.1], engine: [sglang], runs.kv_cache_dtype: [fp8]}, value: [288, 584]}
      - {when: {family: [deepseek-v4.1, deepseek-v4], runs.kv_cache_dtype: [fp8]}, value: 584}
      - {when: {family: [deepseek-v4.1, deepseek-v4]}, value: 1024}
      - {when: {family: [glm-5.3-flash], runs.kv_cache_dtype: [fp8]}, value: [512, 656]}
      - {when: {family: [glm-5.3-flash]}, value: 1024}
      - {when: {runs.kv_cache_dtype: [nvfp4], vendor: [nvidia], arch: {not: [sm90]}}, value: [324, 416]}
      - {when: {runs.kv_cache_dtype: [fp8], arch: [sm90]}, value: 656}
      - {when: {runs.kv_cache_dtype: [fp8], engine: [vllm], vendor: [amd]}, value: 576}
      - {when: {runs.kv_cache_dtype: [fp8]}, value: [576, 656]}
      - {value: 1152}
    evidence:
      - {source: "https://github.com/vllm-project/vllm/pull/53906", summary: 656 bytes for V3.2 and GLM}
      - {source: "https://github.com/vllm-project/vllm/pull/57489", summary: 584 and 288 bytes for V4.1}
      - {source: "https://github.com/sgl-project/sglang/pull/37413", summary: The unified ROCm cache}
      - memory-arithmetic
  - quantity: index_row_bytes
    cases:
      - {when: {runs.indexer_dtype: [mxfp4]}, value: 68}
      - {when: {family: {not: [minimax-m3]}}, value: 132}
      - {when: {runs.indexer_dtype: [nvfp4]}, value: 72}
      - {when: {runs.indexer_dtype: [fp8]}, value: 128}
      - {value: 256}
    evidence:
      - {source: "https://github.com/vllm-project/vllm/pull/48558", summary: "132 bytes in FP8, 68 in MXFP4"}
      - memory-arithmetic
  # Rows that the draft adds for each token. DeepSeek's V4 drafts keep a window only.
  - quantity: draft_rows
    cases:
      - {when: {family: [dsa, glm-5.3-flash]}, value: 1}
      - {when: {family: [minimax-m3]}, value: [1, 6]}
    evidence: [memory-arithmetic, memory-assumed]
  # Padding; and the shares of the pool that SGLang gives to windows and to recurrent state.
  - quantity: cache_factor
    cases:
      - {when: {engine: [sglang], family: [deepseek-v4.1, deepseek-v4]}, value: [1, 3]}
      - {when: {engine: [sglang], family: [glm-5.3-flash]}, value: [1, 1.9]}
      - {value: [1, 1.02]}
    evidence:
      - {source: sglang 1.0.1 sglang/srt/model_executor/pool_configurator.py}
      - memory-assumed
  # A block that its kernels must split is padded to a common multiple of every page in it. These replace the
  # arithmetic above. A block of 64 tokens takes 116,928 bytes.
  - quantity: block_bytes
    cases:
      - {when: &split-on-hopper {engine: [vllm], family: [deepseek-v4.1], arch: [sm90], block_size: {min: 128, multiple_of: 64}},
         value: 9884160}
      - {when: &rocm-128 {engine: [vllm], family: [deepseek-v4.1], vendor: [amd], block_size: [128], runs.indexer_dtype: [fp8]},
         value: 276480}
      - {when: &rocm-256 {<<: *rocm-128, block_size: [256]}, value: 898560}
    evidence: [memory-vllm-blocks]
  # For each layer and batched token: the windows of two steps in flight. Without async scheduling half of it counts.
  - quantity: in_flight_bytes
    cases:
      - {when: {<<: *split-on-hopper, block_size: [128]}, value: [62000, 79000]}
      - {when: *split-on-hopper, value: [15500, 63000]}
      - {when: *rocm-128, value: [1740, 2200]}
      - {when: *rocm-256, value: [2830, 4300]}
      # The windows of so few layers leave most of each block empty.
      - {when: {engine: [vllm], family: [deepseek-v4.1], layers: {max: 8}}, value: [4400, 11200]}
      - {when: {engine: [vllm], family: [deepseek-v4.1, deepseek-v4]}, value: [1168, 1800]}
    evidence:
      - {source: vllm 0.35.0 vllm/config/vllm.py, summary: max_in_flight_tokens}
      - memory-vllm-blocks
  # The compressors' states for the same tokens, for each of the indexer's rows. A layer that pools four tokens has 0.25.
  - quantity: compressor_bytes
    cases: [{when: {engine: [vllm], family: [deepseek-v4]}, value: [132000, 156000]}]
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v4/compressor.py}, memory-vllm-blocks]
  # One request's recurrent state in one linear layer, over all ranks: 64 heads of 128 x 128 in float32,
  # once or twice.
  - quantity: state_bytes
    cases: [{value: [4194304, 8388608]}]
    evidence: [memory-arithmetic]

evidence:
  - name: memory-arithmetic
    source: docs/figures.md
    summary: Arithmetic on the model's config.json and the number formats
  - name: memory-fitted
    source: docs/figures.md
    summary: Fitted to published weights and pools
    measured_on: [H200, H200 NVL, MI300X, MI325X, MI350X]
  - name: memory-rehearsed
    source: docs/figures.md
    summary: The logs of vLLM 0.36.0 on miniatures with one rank's shapes
    measured_on: [H200]
  - {name: memory-vllm-decode-logits, source: vllm 0.34.0 and 0.35.0 vllm/model_executor/layers/sparse_attn_indexer.py}
  - name: memory-vllm-blocks
    source: vllm 0.32.0 to 0.36.0 vllm/v1/core/kv_cache_planning.py
    summary: The engine's own cache planning, run without a GPU
  - {name: memory-assumed, source: docs/figures.md, summary: "An allowance, with no measurement behind it"}
  - {name: memory-vllm-defaults, source: vllm 0.35.0 vllm/engine/arg_utils.py}
  - name: memory-vllm-budget
    source: vllm 0.33.0 to 0.35.0 vllm/config/cache.py and vllm/v1/worker/extensible_kv_cache.py
    summary: From 0.34.0 the default is all free memory less a margin of at least 1 GiB, or 3 GiB on ROCm
  - {name: memory-sglang-defaults, source: sglang 1.0.1 sglang/srt/arg_groups/memory_hook.py}
  - name: memory-vllm-gfx942
    source: vllm 0.35.0 vllm/models/deepseek_v41/amd/mono/weights942.py
    summary: On gfx942, MXFP8 matrices become bf16 at load
  - {name: memory-vllm-mono, source: vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py}
  - {name: memory-vllm-rocm-workspace, source: vllm 0.30.0 to 0.35.0 vllm/v1/attention/ops/rocm_aiter_mla_sparse.py}
