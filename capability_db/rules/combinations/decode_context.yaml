# Decode context parallelism (DCP): dividing each request's KV cache among the GPUs of an attention group.
rules:
  - code: decode-context-does-not-divide
    title: The decode context group does not fit the layout
    when: {decode_context_parallel: {min: 2}}
    any:
      - {engine: [vllm], prefill_context_parallel: [1]}
      - {engine: [sglang], release: {since: "1.0.1"}}
      - {engine: [sglang], runs.attention_groups: [1], prefill_context_parallel: [1]}
    needs: {decode_context_groups: {multiple_of: 1}}
    effect: fails
    setting: decode_context_parallel
    why: >-
      {name.decode_context_parallel} is {decode_context_parallel}, which does not divide the {head_ranks} GPUs
      of an attention group. It shares out those GPUs and adds none, so the server will not start.
    fix: Set {name.decode_context_parallel} to a divisor of {head_ranks}.
    examples:
      target: {model: glm-5.3, gpu: b200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 1 -dcp 2
        - {engine: sglang, engine_version: "0.5.23", launch: --tp 4 --dcp-size 8}
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 8 --attn-dp-size 4 --dcp-size 4}
      passes:
        - -tp 8 -dcp 8
        - -tp 1 -pcp 2 -dcp 2
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 8 --attn-dp-size 2 --dcp-size 4}
        - {engine: sglang, engine_version: "0.5.23", launch: --tp 8 --attn-dp-size 4 --dcp-size 4}
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 1 --attn-dp-size 4 --dcp-size 1}
    evidence: ["vllm 0.36.0 vllm/config/parallel.py:823", "sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:162", "sglang 1.0.1 sglang/srt/distributed/parallel_state.py:2916"]

  - code: decode-and-prefill-context
    title: Decode and prefill context parallelism do not fit together
    when: {decode_context_parallel: {min: 2}}
    any:
      - {engine: [vllm], prefill_context_parallel: {min: 2}, decode_context_share: {not: [1]}, decode_context_span: {not: [1]}}
      - {engine: [vllm], prefill_context_parallel: {min: 2}, runs.sparse_mla_kernel: [flashmla], runs.kv_cache_dtype: [bf16]}
      - {engine: [vllm], prefill_context_parallel: {min: 2}, arch: [sm90], attention: [mla], runs.kv_cache_dtype: [bf16]}
      - {engine: [sglang], prefill_cp: [true], release: {since: "0.5.22"}}
    effect: fails
    setting: decode_context_parallel
    why: >-
      {engine_title} will not start with both kinds of context parallelism as they are set. SGLang takes only one. vLLM
      needs the decode group to be the prefill group or the whole stage, and FlashMLA then needs an FP8 KV cache.
    repair: {decode_context_parallel: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 -pcp 2 -dcp 4 --kv-cache-dtype fp8
        - -tp 4 -pcp 2 -dcp 2
        - {gpu: b200, launch: -tp 4 -pcp 2 -dcp 2 --kv-cache-dtype bfloat16 --attention-backend FLASHMLA_SPARSE}
        - {gpu: b200, engine: sglang, engine_version: "0.5.22", launch: --tp 8 --dcp-size 2 --enable-prefill-cp --cp-strategy interleave}
      passes:
        - -tp 4 -pcp 2 -dcp 2 --kv-cache-dtype fp8
        - -tp 4 -pcp 2 -dcp 8 --kv-cache-dtype fp8
        - -tp 8 -dcp 2 --attention-backend FLASHMLA_SPARSE
        - {gpu: b200, engine: sglang, engine_version: "0.5.21", launch: --tp 8 --dcp-size 2 --enable-prefill-cp --cp-strategy interleave}
        - -tp 4 -pcp 2 -dcp 1 --kv-cache-dtype fp8
    evidence:
      - "vllm 0.36.0 vllm/config/parallel.py:825"
      - "vllm 0.36.0 vllm/v1/attention/backends/mla/flashmla_sparse.py:501"
      - "sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:419"

  - code: decode-context-unsupported
    title: The model has no decode context parallelism here
    when: {decode_context_parallel: {min: 2}}
    any:
      - {engine: [vllm], family: [deepseek-v4, minimax-m3]}
      - {engine: [vllm], family: [dsa, mistral-large-4], vendor: [amd], release: {until: "0.35.0"}}
      - {engine: [vllm], family: [glm-5.3-flash], vendor: [amd]}
      # Earlier releases may serve it with dense attention, which takes this. See hy4-served-dense.
      - {engine: [vllm], family: [hy4], vendor: [amd], release: {since: "0.32.0"}}
      - {engine: [vllm], family: [glm-5.3-flash], release: {until: "0.32.0"}}
    effect: fails
    setting: decode_context_parallel
    why: >-
      {engine_title} {release} cannot divide this model's KV cache among GPUs on this GPU. It will not start with
      {name.decode_context_parallel} {decode_context_parallel}.
    repair: {decode_context_parallel: null}
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {model: deepseek-v4-flash, launch: -tp 8 -dcp 2}
        - {model: minimax-m3, launch: -tp 8 -dcp 2}
        - {model: glm-5.3, gpu: mi355x, engine_version: "0.34.0", launch: -tp 8 -dcp 2}
        - {gpu: mi355x, launch: -tp 8 -dcp 2}
        - {engine_version: "0.31.0", launch: -tp 8 -dcp 2}
        - {model: hy4-preview, gpu: mi355x, launch: -tp 8 -dcp 2}
        - {model: mistral-large-4, gpu: mi355x, engine_version: "0.34.0", launch: -tp 8 -dcp 2}
      passes:
        - {engine_version: "0.32.0", launch: -tp 8 -dcp 2}
        - {model: glm-5.3, gpu: mi355x, launch: -tp 8 -dcp 2}
        - {model: glm-5.3, engine_version: "0.34.0", launch: -tp 8 -dcp 2}
        - {model: hy4-preview, gpu: mi355x, engine_version: "0.31.0", launch: -tp 8 -dcp 2}
        - {model: deepseek-v4-flash, launch: -tp 8}
    evidence:
      - "vllm 0.36.0 vllm/v1/worker/cp_utils.py:64"
      - "vllm 0.34.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py:780"
      - "vllm 0.36.0 vllm/models/glm5next/amd/sparse_indexer.py:765"
      - "vllm 0.31.0 vllm/v1/attention/backends/mla/indexer.py:974"

  - code: decode-context-splits-pooled-rows
    title: Decode context parallelism splits the indexer's pooled tokens
    when: {engine: [vllm], family: [glm-5.3-flash], vendor: [nvidia], release: {since: "0.32.0"}, decode_context_parallel: {min: 2}}
    needs: {cache_interleave: {multiple_of: 4}}
    effect: fails
    setting: cache_interleave
    why: >-
      This model's indexer pools 4 tokens in each row, and decode context parallelism must keep them on one GPU. vLLM
      will not start unless {name.cache_interleave} is a multiple of 4.
    repair: {cache_interleave: 4}
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.32.0"}
      fires: [-tp 8 -dcp 2, -tp 8 -dcp 2 --cp-kv-cache-interleave-size 2]
      passes:
        - -tp 8 -dcp 2 --cp-kv-cache-interleave-size 4
        - -tp 8
    evidence: ["vllm 0.36.0 vllm/v1/attention/backends/mla/indexer.py:1182"]

  - code: decode-context-cache-type
    title: Decode context parallelism needs another type of KV cache
    when: {engine: [vllm], attention: [mla], decode_context_parallel: {min: 2}}
    any:
      - {family: [dsa, mistral-large-4], vendor: [amd], release: {since: "0.35.0", until: "0.36.0"}, kv_cache_dtype: {not: [fp8_ds_mla]}}
      - {arch: [sm90], family: {not: [hy4]}, release: {until: "0.34.0"}, runs.kv_cache_dtype: [bf16]}
      - {arch: [sm90], family: [glm-5.3-flash], kv_cache_dtype: [fp8, fp8_e4m3]}
      - {arch: [sm90], family: {not: [hy4]}, kv_cache_dtype: [fp8_e4m3]}
      - {arch: [sm90], release: {since: "0.32.0"}, kv_cache_dtype: [fp8_e4m3]}
      - {runs.sparse_mla_kernel: [flashmla], release: {since: "0.32.0", until: "0.34.0"}, runs.kv_cache_dtype: [bf16]}
    effect: fails
    setting: kv_cache_dtype
    why: >-
      vLLM {release} will not start with decode context parallelism and this KV cache on this GPU. The kernel that
      supports it here reads the fp8_ds_mla format.
    fix: Set {name.kv_cache_dtype} fp8_ds_mla, or remove {name.decode_context_parallel}.
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 -dcp 2 --kv-cache-dtype fp8
        - {gpu: h200, engine_version: "0.33.0", launch: -tp 8 -dcp 2}
        - {model: glm-5.3-flash, gpu: h200, launch: -tp 8 -dcp 2 --kv-cache-dtype fp8}
        - {model: glm-5.3-flash, gpu: h200, launch: -tp 8 -dcp 2 --kv-cache-dtype fp8_e4m3}
        - {gpu: h200, launch: -tp 8 -dcp 2 --kv-cache-dtype fp8_e4m3}
        - {model: hy4-preview, gpu: b200, engine_version: "0.33.0", launch: -tp 8 -dcp 2}
        - {model: hy4-preview, gpu: h200, engine_version: "0.33.0", launch: -tp 8 -dcp 2 --kv-cache-dtype fp8_e4m3}
        - {model: deepseek-v3.2, gpu: h200, engine_version: "0.30.0", launch: -tp 8 -dcp 2 --kv-cache-dtype fp8_e4m3}
        - {model: mistralai/Mistral-Large-4-1T-A52B-NVFP4, launch: -tp 8 -dcp 2 --kv-cache-dtype fp8}
      passes:
        - -tp 8 -dcp 2 --kv-cache-dtype fp8_ds_mla
        - {engine_version: "0.34.0", launch: -tp 8 -dcp 2}
        - {engine_version: "0.36.0", launch: -tp 8 -dcp 2}
        - {gpu: h200, engine_version: "0.34.0", launch: -tp 8 -dcp 2}
        - {model: tencent/Hy4-preview, gpu: h200, engine_version: "0.30.0", launch: -tp 8 -dcp 2}
        - {gpu: h200, engine_version: "0.33.0", launch: -tp 8}
    evidence:
      - "vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py:1092"
      - "vllm 0.33.0 vllm/v1/attention/backends/mla/flashmla_sparse.py:787"

  - code: decode-context-head-count
    title: FlashMLA's decode context parallelism refuses this many heads
    when:
      engine: [vllm]
      attention: [mla]
      runs.sparse_mla_kernel: [flashmla]
      runs.kv_cache_dtype: [fp8]
      decode_context_parallel: {min: 2}
      prefill_context_parallel: [1]
    any: [{heads_per_rank: {min: 32}}, {gathered_heads: {min: 65}, release: {until: "0.35.0"}}]
    effect: fails
    setting: decode_context_parallel
    why: >-
      vLLM {release} will not start with {heads_per_rank} attention heads on each GPU and {gathered_heads} in a decode
      context group. With an FP8 KV cache, FlashMLA takes under 32 on a GPU, and before 0.35.0 at most 64 in a group.
    fix: Raise {name.tp}, or lower {name.decode_context_parallel}.
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: vllm, engine_version: "0.34.0"}
      fires: [-tp 4 -dcp 2 --kv-cache-dtype fp8, -tp 8 -dcp 8 --kv-cache-dtype fp8]
      passes:
        - -tp 8 -dcp 4 --kv-cache-dtype fp8
        - {engine_version: "0.35.0", launch: -tp 8 -dcp 8 --kv-cache-dtype fp8}
        - -tp 4 -dcp 1 --kv-cache-dtype fp8
    evidence: ["vllm 0.36.0 vllm/v1/attention/backends/mla/flashmla_sparse.py:509", "vllm 0.34.0 vllm/v1/attention/backends/mla/flashmla_sparse.py:486"]

  - code: decode-context-with-nixl
    title: NIXL needs the decode context group to span the stage
    when:
      engine: [vllm]
      kv_connector: [NixlConnector, NixlPullConnector]
      decode_context_parallel: {min: 2}
      prefill_context_parallel: [1]
      decode_context_groups: {min: 2}
    effect: fails
    setting: decode_context_parallel
    why: >-
      With the NIXL connector, {name.decode_context_parallel} must be 1 or the tensor-parallel size of {tp}. With
      {decode_context_parallel}, vLLM will not start.
    fix: Set {name.decode_context_parallel} {tp}, or remove it.
    examples:
      target: {model: glm-5.3, gpu: b200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 4 -dcp 2 --kv-transfer-config.kv_connector NixlConnector
        - -tp 8 -dcp 2 --kv-transfer-config.kv_connector NixlPullConnector
      passes:
        - -tp 8 -dcp 8 --kv-transfer-config.kv_connector NixlConnector
        - -tp 8 -dcp 1 --kv-transfer-config.kv_connector NixlConnector
    evidence: ["vllm 0.36.0 vllm/config/vllm.py:1885"]

  - code: decode-context-kernel
    title: The sparse-attention kernel named has no decode context parallelism
    when: {engine: [sglang], attention: [mla], vendor: [amd], release: {since: "1.0.1"}, decode_context_parallel: {min: 2}}
    any: [{prefill_kernel: {not: [null, triton]}}, {decode_kernel: {not: [null, triton]}}]
    effect: fails
    setting: decode_context_parallel
    why: On AMD GPUs only SGLang's triton kernels support decode context parallelism, so it will not start with another.
    repair: {prefill_kernel: null, decode_kernel: null}
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8 --dcp-size 2 --dsa-prefill-backend tilelang, --tp 8 --dcp-size 2 --dsa-decode-backend aiter]
      passes:
        - --tp 8 --dcp-size 2 --dsa-prefill-backend triton --dsa-decode-backend triton
        - --tp 8 --dsa-prefill-backend tilelang
        - --tp 8 --dcp-size 2
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/overrides.py:686"]
