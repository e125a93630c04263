# Lines that confirm what runs. Nothing in a log confirms the Gluon kernel or vLLM's Hopper kernel.
log_markers:
  # vLLM
  - confirms: engine
    text: [Initializing a V1 LLM engine]
    value: vllm
    evidence: &core [{source: vllm 0.35.0 vllm/v1/engine/core.py}]
  - confirms: engine_version
    text: [Initializing a V1 LLM engine]
    pattern: 'engine \(v([\w.+-]+)\)'
    evidence: *core
  - {confirms: engine, text: ["non-default args: ", vLLM API server version, vLLM server version], value: vllm, evidence: *core}
  - confirms: engine_version
    text: [vLLM API server version, vLLM server version, "█  version "]
    pattern: '(?:vLLM (?:API )?server|█ ) version (\d[\w.+-]*\w)'
    evidence: &banner [{source: vllm 0.35.0 vllm/entrypoints/common/startup.py}]
  - confirms: model
    text: ["non-default args: ", Initializing a V1 LLM engine, server_args=, Starting to load model, "serving model "]
    pattern: '(?:[ ({]''?model(?:_tag|_path)?''?[=:] ?''|(?:load|serving) model )([^'' ]+?)(?:''|\.{3}|$)'
    evidence: *banner
  - confirms: vendor
    text: ["[rocm.py:", "[aiter] ", platform rocm, HIP out of memory, "HIP error"]
    value: amd
    evidence: [{source: vllm 0.35.0 vllm/platforms/rocm.py}]
  - {confirms: vendor, text: ["[cuda.py:", platform cuda], value: nvidia, evidence: [vllm 0.35.0 vllm/platforms/cuda.py]}
  - confirms: attention_backend
    text: [out of potential backends, selected via --attention-backend]
    pattern: '(?:Using|Overriding with) (\w*(?:SPARSE|DSV4)\w*)'
    evidence: &backends
      - {source: vllm 0.35.0 vllm/platforms/cuda.py}
      - {source: vllm 0.35.0 vllm/platforms/rocm.py}
  # ROCM_AITER_MLA_SPARSE is left out: it runs either AITER's kernel or Gluon.
  - confirms: sparse_mla_kernel
    text: [out of potential backends]
    pattern: 'Using (\w+)'
    values: &kernels
      FLASHMLA_SPARSE: flashmla
      FLASHMLA_SPARSE_DSV4: flashmla
      FLASH_ATTN_MLA_SPARSE: flash-attn
      FLASHINFER_MLA_SPARSE: flashinfer
      FLASHINFER_MLA_SPARSE_SM90: flashinfer
    evidence: *backends
  # From 0.35.0 those lines are logged only for debugging, and a table has the backends.
  - confirms: attention_backend
    text: &row ["attention | "]
    pattern: 'attention \| +\d+ \| (\w*(?:MLA_SPARSE|DSV4)\w*)'
    evidence: &table [{source: vllm 0.36.0 vllm/model_inspection.py, measured_on: [H200]}]
  - {confirms: sparse_mla_kernel, text: *row, pattern: 'attention \| +\d+ \| (\w+)', values: *kernels, evidence: *table}
  - {confirms: kv_cache_dtype, text: *row, pattern: '\[kv_cache=(\w+?)_ds_mla', evidence: *table}
  - confirms: sparse_mla_kernel
    text: [using the default sparse MLA path instead]
    value: aiter
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py}]
  - confirms: sparse_mla_kernel
    text: [keeps the Triton sparse attention]
    value: triton
    evidence: [{source: vllm 0.35.0 vllm/models/deepseek_v4/amd/rocm.py}]
  - confirms: sparse_mla_kernel
    text: [MiniMax M3 sparse attention selected]
    pattern: 'selected (\w+)'
    values: {Triton: triton, AITER_SPARSE_PA: aiter, MSA: msa, FlashInfer: msa}
    evidence: [{source: vllm 0.35.0 vllm/models/minimax_m3/common/sparse_attention.py}]
  - confirms: indexer_dtype
    text: [Using MXFP4 indexer cache, Using FP8 indexer cache]
    pattern: 'Using (\w+) indexer cache'
    values: {MXFP4: mxfp4, FP8: fp8}
    rank: 1
    evidence: &v41 [{source: vllm 0.35.0 vllm/models/deepseek_v41/attention.py}]
  - confirms: indexer_dtype
    text: [use_fp4_cache=]
    pattern: 'use_fp4_cache=(\w+)'
    values: {"True": mxfp4, "False": fp8}
    evidence: &indexer [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py}]
  - confirms: indexer_dtype
    text: ["MiniMax M3 indexer: selected"]
    pattern: '(?:indexer_kv_dtype=|selected (?=NVFP4))(\w+)'
    values: {bf16: bf16, fp8: fp8, fp8_e4m3: fp8, nvfp4: nvfp4, NVFP4: nvfp4}
    evidence: [{source: vllm 0.35.0 vllm/models/minimax_m3/common/indexer.py}]
  - {confirms: rows_per_request, text: [use_fp4_cache=], pattern: 'next_n=(\d+)', evidence: *indexer}
  - confirms: sparse_logits
    text: [candidate consumers score]
    value: true
    evidence: [{source: vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_paged_mxfp4_indexer.py}]
  - confirms: kv_cache_dtype
    text: [KV cache format]
    pattern: 'Using DeepSeek''s (\w+?)_ds_mla'
    evidence: *v41
  - confirms: block_size
    text: ["non-default args: "]
    pattern: '''block_size'': (\d+)'
    evidence: [{source: vllm 0.35.0 vllm/platforms/interface.py, summary: A size that was given is kept}]
  - confirms: block_size
    text: [Setting kv cache block size to]
    pattern: 'block size to (\d+)'
    rank: 1
    evidence: &sizes [{source: vllm 0.35.0 vllm/platforms/interface.py}]
  - confirms: block_size
    text: [Setting attention block size to]
    pattern: 'block size to (\d+)'
    rank: 2
    evidence: *sizes
  # built: the layers have the kernels. active: a step took them.
  - confirms: mono_decode
    text: [mono decode off for some layers, "mono decode off: "]
    value: "off"
    evidence: &mono
      - {source: vllm 0.35.0 vllm/models/deepseek_v41/amd/mono_decode.py}
      - {source: vllm 0.35.0 vllm/models/minimax_m3/amd/mono/dispatch.py}
  - confirms: mono_decode
    text: ["mono decode: the whole", "mono decode: the FFN launch for", "mono decode on: ", "specialized decode on,"]
    value: built
    rank: 1
    evidence: *mono
  - {confirms: mono_decode, text: ["active (decode steps of <="], value: active, rank: 2, evidence: *mono}
  - {confirms: mono_max_rows, text: ["active (decode steps of <="], pattern: '<= (\d+) rows', evidence: *mono}
  - confirms: kv_tokens
    text: ["KV cache size: "]
    pattern: 'KV cache size: ([\d,]+) tokens'
    evidence: [{source: vllm 0.35.0 vllm/v1/core/kv_cache_planning.py}]

  # SGLang
  - confirms: engine
    text: [server_args=]
    value: sglang
    evidence: &args [{source: sglang 0.5.20 and 1.0.1 sglang/srt/entrypoints/engine.py}]
  - {confirms: block_size, text: [server_args=], pattern: '[ (''"]page_size[''"]?[=:] ?(\d+)', evidence: *args}
  - confirms: block_size
    text: [setting page_size to, Setting page size to]
    pattern: 'page.size to (\d+)'
    rank: 1
    evidence:
      - {source: sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v4.py}
      - {source: sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py}
  - confirms: attention_backend
    text: [server_args=]
    pattern: '[ (''"]attention_backend[''"]?[=:] ?[''"](\w+)'
    evidence: *args
  - confirms: attention_backend
    text: [DeepseekV4HipRadixBackend]
    value: dsv4
    evidence: [{source: sglang 1.0.1 sglang/srt/layers/attention/attention_registry.py}]
  - confirms: kv_cache_dtype
    text: [server_args=, Set DSA backends for]
    pattern: '(?:[ (''"]kv_cache_dtype[''"]?[=:] ?[''"]|backends for )(\w+)'
    values: {fp8_e4m3: fp8, bf16: bf16, bfloat16: bf16}
    evidence: *args
  - confirms: indexer_dtype
    text: [server_args=]
    pattern: 'enable_(?:deepseek_v4_)?fp4_indexer[''"]?[=:] ?True'
    value: mxfp4
    evidence: *args
  - confirms: sparse_mla_kernel
    text: [Set DSA backends for]
    pattern: 'decode=(\w+)'
    values:
      {triton: triton, tilelang: tilelang, aiter: aiter, fa3: flash-attn, trtllm: trtllm, flashmla_kv: flashmla,
       flashmla_sparse: flashmla}
    evidence: [{source: sglang 1.0.1 sglang/srt/arg_groups/overrides.py}]
  - confirms: sparse_mla_kernel
    text: ["[MiniMaxSparse] Backend initialized"]
    pattern: 'main_attn=(\w+)'
    values: {triton: triton, MSA: msa}
    evidence: &minimax [{source: sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse/bf16_backend.py}]
  - confirms: topk_frequency
    text: ["[MiniMaxSparse] Backend initialized"]
    pattern: 'index_topk_freq=(\d+)'
    evidence: *minimax
  - confirms: mono_decode
    text: [server_args=]
    pattern: '^(?!.*enable_nvidia_megakernel[''"]?[=:] ?True).*?enable_amd_monokernel[''"]?[=:] ?False'
    value: "off"
    evidence: *args
  - confirms: mono_decode
    text: ["monokernel "]
    pattern: 'monokernel \S+ on \w+: widths .* built'
    value: built
    rank: 1
    evidence: &binding [{source: sglang 1.0.1 sglang/srt/kernel_plugins/amd/binding.py}]
  - confirms: mono_decode
    text: ["monokernel "]
    pattern: 'monokernel \S+ on \w+ runs '
    value: active
    rank: 2
    evidence: *binding
  - confirms: kv_tokens
    text: [max_total_num_tokens=]
    pattern: '\bmax_total_num_tokens=(\d+)'
    evidence: [{source: sglang 1.0.1 sglang/srt/managers/scheduler.py}]
