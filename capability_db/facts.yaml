# What a condition may test, besides the settings in engines/ and `given.<setting>` (the launch names it).
# Derived facts have their tables in outcomes/ and are worked out in the order of this list.
facts:
  # The node, the build and the model
  - {name: engine, about: the engine}
  - {name: engine_title, about: the engine's name in print}
  - {name: release, about: the release, type: version}
  - {name: vendor, about: the GPU's vendor, values: [amd, nvidia]}
  - {name: arch, about: the GPU's architecture}
  - {name: product, about: the GPU product}
  - {name: compute_units, about: the number of compute units in each GPU, type: number}
  - {name: memory_mib, about: each GPU's memory in MiB, type: number}
  - {name: gpus, about: the number of GPUs, type: number}
  - {name: host_memory_mib, about: how much host memory the server may use, type: number}
  - {name: family, about: the model's family}
  - {name: model, about: the model}
  - {name: quantization, about: the experts' number format, values: [bf16, fp8, mxfp8, int8, nvfp4, mxfp4, int4]}
  - {name: heads, about: the model's attention heads, type: number}
  - {name: layers, about: the model's layers, type: number}
  - {name: expert_size, about: the width of an expert, type: number}
  - {name: dense_quantization, about: the number format of the other matrices, values: [bf16, fp8, mxfp8, int8, nvfp4, mxfp4, int4]}
  - {name: checkpoint_known, about: whether the checkpoint is a published one or its config.json was read, type: bool}
  - {name: own_topk, about: the cached tokens that a query attends to in the checkpoint, type: number}
  - {name: max_context, about: the model's longest context, type: number}
  - {name: own_topk_frequency, about: the checkpoint's own top-k frequency, type: number}
  - {name: draft_head, about: the checkpoint's draft head, values: [dspark, mtp]}
  - {name: own_draft_tokens, about: the checkpoint's usual draft length, type: number}

  # Each package also has `found.<name>` and `missing.<name>`, which are false where this is unknown.
  - {name: package.aiter, about: whether AITER is installed, type: bool}
  - {name: package.flydsl, about: whether FlyDSL is installed, type: bool}
  - {name: package.deep_gemm, about: whether DeepGEMM is installed, type: bool}
  - {name: package.flashinfer, about: whether FlashInfer is installed, type: bool}
  - {name: package.quark, about: whether amd-quark is installed, type: bool}
  - {name: package.sgl_amd_mono, about: whether the sgl-amd-mono plugin is installed, type: bool}
  - {name: package.amd_kernels, about: whether amd-kernels is installed, type: bool}
  - {name: package.transformers.version, about: which release of transformers is installed, type: version}
  - {name: source.topk_hook_missing, about: whether this build's ROCm sparse-MLA class has record_logical_topk_ready, type: bool}
  - {name: source.slices_q_lora, about: whether this build slices a quantized q_lora, type: bool}

  # Only for memory_costs
  - {name: format, about: the number format of the weights whose cost is asked for}
  - {name: sequences, about: the most sequences that the estimate assumes, type: number}
  - {name: stock, about: whether the checkpoint is quantized as its publisher ships it, type: bool}

  # What the user asked for
  - {name: recommending, about: whether the launch is our own, type: bool}
  - {name: concurrency, about: the number of requests that decode at once, type: number}
  - {name: load_known, about: whether --concurrency was given, type: bool}
  - {name: allow_lossy, about: whether --allow-lossy was given, type: bool}
  - {name: wanted.draft_tokens, about: the draft length asked for, type: number}
  - {name: wanted.step_tokens, about: the draft length asked for plus one, type: number}
  - {name: wanted.expert_parallel, about: whether --expert-parallel was given, type: bool}
  - {name: wanted.kv_connector, about: whether --kv-connector was given, type: bool}

  # Derived: the layout and the load
  - {name: heads_per_rank, about: the attention heads on each rank, type: number}
  - {name: context_share, about: the context as a multiple of the model's longest, type: number}
  - {name: draft_tokens, about: the speculative tokens a step, type: number}
  - {name: runs.max_sequences, about: the cap on running requests as the engine takes it, type: number}
  - {name: request_cap, about: the most requests that the server runs at once, type: number}
  - {name: running_requests, about: the number of requests that run at once, type: number}
  - {name: sequence_share, about: the sequence cap as a multiple of the token budget, type: number}
  - {name: verify_share, about: how much of the token budget a full decode batch takes, type: number}
  - {name: prefill_logits_gib, about: the size of a prefill chunk's indexer scores, type: number}
  - {name: draft_rows_share, about: the rows that a full batch drafts as a multiple of the token budget, type: number}
  - {name: topk_share, about: the launch's top-k as a multiple of the checkpoint's, type: number}
  - {name: expandable_segments, about: whether PyTorch's allocator may move memory, type: bool}
  - {name: own.tool_parser, about: the model's own tool-call parser}
  - {name: own.reasoning_parser, about: the model's own reasoning parser}
  - {name: weight_block, about: the side of a block of FP8 weights that share a scale, type: number}
  - {name: expert_blocks, about: the width of an expert in FP8 blocks, type: number}
  - {name: expert_blocks_per_rank, about: the FP8 blocks in each rank's slice of an expert, type: number}
  - {name: splits_expert_blocks, about: whether tensor parallelism cuts through an expert's FP8 blocks, type: bool}
  - {name: runs.attention_groups, about: the number of data-parallel attention groups, type: number}
  - {name: attention_tp, about: the GPUs in each attention group, type: number}
  - {name: dispatch.graph_tokens, about: the tokens that the largest decode graph sends from each GPU, type: number}
  - {name: dispatch.graph_share, about: those tokens as a multiple of what DeepEP has room for, type: number}
  - {name: runs.plain_tp, about: whether expert and data parallelism are off, type: bool}
  - {name: runs.context_parallel, about: whether context parallelism is on, type: bool}
  - {name: runs.kv_connector, about: whether a KV connector that can hold any layout is in use, type: bool}

  # Derived: what will really run
  - {name: runs.aiter, about: whether AITER is on, type: bool}
  - {name: runs.amd_kernels, about: whether the amd-kernels package replaces kernels, type: bool}
  - {name: runs.memory_fraction, about: the share of GPU memory that vLLM takes, type: number}
  - {name: runs.quick_reduce, about: the number format of all-reduce on AMD GPUs}
  - {name: runs.engram_offload, about: whether the Engram tables are in host memory, type: bool}
  - {name: runs.kv_cache_dtype, about: the KV cache's type, values: [bf16, fp8, nvfp4]}
  - name: runs.sparse_mla_kernel
    about: the sparse attention kernel
    values: [gluon, triton, aiter, amd-kernels, tilelang, flashmla, hopper-cute, flashmla-mega, flash-attn, flashinfer, trtllm, msa]
  - {name: runs.backend_fixed, about: whether the model chooses its attention backend whatever the launch says, type: bool}
  - {name: runs.sparse_logits, about: whether the indexer scores candidates only, type: bool}
  - {name: runs.indexer_dtype, about: the indexer cache's type, values: [fp8, mxfp4, bf16, nvfp4]}
  - {name: runs.block_size, about: the block size, type: number}
  - {name: chunk_pages, about: the blocks in a prefill chunk, type: number}
  - {name: runs.topk_frequency, about: the top-k frequency, type: number}
  - {name: pipeline.partition_fits, about: whether the layer partition matches the stages and the model, type: bool}
  - {name: pipeline.stray_start, about: the first layer that starts a stage and depends on an earlier one, type: number}
  - {name: pipeline.aligned_partition, about: the nearest layer partition without such a stage}
  - {name: mono.kernel_rows, about: the most tokens in a step that this GPU's mono decode takes, type: number}
  - {name: mono.kernel_requests, about: the most requests that this GPU's mono decode takes, type: number}
  - {name: mono.load, about: the load as a multiple of mono decode's request limit, type: number}
  - {name: runs.mono_decode, about: whether mono decode is on, type: bool}
  - {name: mono.max_rows, about: mono decode's limit on the tokens in a step, type: number}
  - {name: mono.max_concurrency, about: mono decode's request limit, type: number}
  - {name: mono.rows, about: the number of tokens in a decode step, type: number}
  - {name: mono.eligible, about: whether a full step takes mono decode, type: bool}
