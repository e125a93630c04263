rules:
  - code: block-size-unsupported
    title: No kernel takes this block size
    when: {engine: [vllm], given.block_size: [true]}
    any: [{family: [deepseek-v4.1]}, {vendor: [nvidia], attention: [mla], has.recurrent_layers: [false]}]
    needs: {block_size: {multiple_of: 64}}
    effect: fails
    setting: block_size
    why: >-
      vLLM will not start with a block size of {block_size}. This model's kernels read the KV cache in blocks of 64
      tokens, so the size must be a multiple of 64.
    repair: {block_size: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --max-model-len 128k --block-size 32
        - {model: deepseek-v4.1-flash, launch: --block-size 32}
      passes:
        - -tp 8 --max-model-len 128k --block-size 64
    evidence: ["vllm 0.35.0 vllm/v1/worker/utils.py:586", "vllm 0.35.0 vllm/v1/attention/backends/mla/indexer.py:240"]

  - code: block-size-v41-release
    title: DeepSeek-V4.1 takes only its kernel's own block size here
    when: {engine: [vllm], family: [deepseek-v4.1], block_size: {multiple_of: 64}}
    any:
      - {release: {until: "0.32.0"}, arch: [gfx942, gfx950, sm90], block_size: {not: [64]}}
      - {arch: [sm100, sm103], block_size: [64, 192]}
      - {release: {since: "0.32.0"}, arch: [gfx942, gfx950, sm100, sm103], block_size: {min: 192}}
    effect: fails
    setting: block_size
    why: >-
      vLLM will not start DeepSeek-V4.1 with this KV cache block size. On Blackwell GPUs (SM100 and SM103) the model
      needs blocks of 128 tokens. On other GPUs, releases before 0.32.0 take only blocks of 64 tokens. Later ones take 64
      or 128 on AMD GPUs.
    repair: {block_size: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.31.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --block-size 128
        - {gpu: b200, launch: --block-size 192}
        - {gpu: b300, launch: --block-size 64}
        - {gpu: h200, launch: --block-size 128}
        - {gpu: mi300x, launch: --block-size 128}
        - {engine_version: "0.32.0", gpu: mi325x, launch: --block-size 256}
        - {engine_version: "0.36.0", launch: --block-size 192}
        - {engine_version: "0.36.0", gpu: b200, launch: --block-size 256}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --block-size 64
        - --block-size 32
        - {engine_version: "0.32.0", launch: --block-size 128}
        - {engine_version: "0.32.0", gpu: h200, launch: --block-size 256}
    evidence: ["vllm 0.31.0 vllm/v1/kv_cache_interface.py:379", "vllm 0.36.0 vllm/v1/worker/utils.py:413", "vllm 0.35.0 vllm/models/deepseek_v41/sparse_mla.py:117"]

  - code: block-size-v4
    title: DeepSeek-V4 needs a block size that is a multiple of 256
    when: {engine: [vllm], family: [deepseek-v4], given.block_size: [true]}
    needs: {block_size: {multiple_of: 256}}
    effect: fails
    setting: block_size
    why: >-
      vLLM will not start with a block size of {block_size}. DeepSeek-V4's kernels read the KV cache in blocks of 256
      tokens, so the size must be a multiple of 256.
    repair: {block_size: 256}
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --block-size 128
      passes:
        - -tp 8 --block-size 256
    evidence: ["vllm 0.35.0 vllm/models/deepseek_v4/sparse_mla.py:61"]

  - code: block-size-minimax
    title: MiniMax needs a block size that is a multiple of 128
    when: {engine: [vllm], family: [minimax-m3]}
    needs: {runs.block_size: {multiple_of: 128}}
    effect: fails
    setting: block_size
    why: >-
      vLLM will not start with a block size of {runs.block_size}. MiniMax's kernels read the KV cache in blocks of 128
      tokens, so the size must be a multiple of 128.
    repair: {block_size: 128}
    examples:
      target: {model: minimax-m3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --block-size 64
      passes:
        - -tp 8 --block-size 128
    evidence: ["vllm 0.35.0 vllm/models/minimax_m3/common/sparse_attention.py:195"]

  - code: block-size-minimax-nvfp4
    title: SGLang's MiniMax-M3.1 needs pages of 128
    when: {engine: [sglang], model: [minimax-m3.1-flash], quantization: [nvfp4], release: {since: "0.5.23"}, given.block_size: [true]}
    needs: {runs.block_size: [128]}
    effect: fails
    setting: block_size
    why: >-
      SGLang will not start with a page size of {runs.block_size}. This checkpoint's KV cache must use pages of 128
      tokens.
    repair: {block_size: 128}
    examples:
      target: {model: minimax-m3.1-flash, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 4 --moe-runner-backend flashinfer_trtllm_routed --page-size 64
        - {engine_version: "0.5.23", launch: --page-size 32}
      passes:
        - --tp 4 --moe-runner-backend flashinfer_trtllm_routed --page-size 128
        - {engine_version: "0.5.22", launch: --page-size 32}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3.py:109"]

  - code: block-size-padded
    title: On Hopper, a larger block wastes most of DeepSeek-V4.1's KV cache
    when: {engine: [vllm], family: [deepseek-v4.1], arch: [sm90], release: {since: "0.32.0"}, block_size: {min: 128, max: 1024, multiple_of: 64}}
    effect: slower
    setting: block_size
    why: >-
      vLLM pads each block of {block_size} tokens to 9.4 MiB, where a block of 64 takes 114 KiB. Far fewer requests fit in
      the KV cache, and with a long context the server does not start.
    repair: {block_size: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 --block-size 128 --max-model-len 65536
        - -tp 8 --block-size 1024
        - {engine_version: "0.32.0", launch: -tp 8 --block-size 256}
      passes:
        - -tp 8 --block-size 64
        - -tp 8 --block-size 1088
        - -tp 8 --block-size 160
        - {engine_version: "0.31.0", launch: -tp 8 --block-size 128}
        - {gpu: mi355x, launch: -tp 4 --block-size 128}
    evidence:
      - memory-vllm-blocks
      - {source: docs/figures.md, summary: "With blocks of 128, vLLM 0.36.0 needed 94.46 GiB for one request", measured_on: [H200]}

  - code: block-size-mxfp4
    title: The MXFP4 indexer prefers blocks of 128 tokens
    when: {engine: [vllm], family: [deepseek-v4.1], arch: [gfx950], release: {since: "0.32.0"}, indexer_dtype: [mxfp4], runs.block_size: [64]}
    effect: slower
    setting: block_size
    why: >-
      The KV cache uses blocks of 64 tokens, but the MXFP4 indexer's kernel prefers blocks of 128. vLLM chooses 64
      unless you set the size. The effect on speed has not been measured by itself.
    repair: {block_size: 128}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_kv_dtype mxfp4
        - {engine_version: "0.32.0", launch: --attention-config.indexer_kv_dtype mxfp4}
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 4 --attention-config.indexer_kv_dtype mxfp4 --block-size 128
        - {engine_version: "0.31.0", launch: --attention-config.indexer_kv_dtype mxfp4}
    evidence: ["vllm 0.35.0 vllm/v1/attention/backends/mla/rocm_paged_mxfp4_indexer.py:351"]

  - code: block-size-one
    title: A block size of 1 rules out AITER's faster indexer kernel
    when: {vendor: [amd], attention: [mla], runs.block_size: [1], missing.aiter: [false]}
    effect: slower
    setting: block_size
    why: >-
      The KV cache holds one token in each block, so the indexer cannot use the faster (preshuffled) kernel of AITER,
      AMD's kernel library. SGLang forces this block size while AITER is off.
    repair: {aiter: true, block_size: null}
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - VLLM_ROCM_USE_AITER=1 -tp 8 --block-size 1
      passes:
        - VLLM_ROCM_USE_AITER=1 -tp 8 --block-size 64
    evidence: [https://github.com/vllm-project/vllm/pull/41833, "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:216"]

  - code: block-size-overwritten
    title: The engine overwrites the block size
    when: {given.block_size: [true]}
    any:
      - {engine: [vllm], family: [glm-5.3-flash], block_size: {max: 512}}
      - {engine: [sglang], runs.block_size: [256], block_size: {not: [256]}}
      - {engine: [sglang], runs.block_size: [128], block_size: {not: [128]}}
      - {engine: [sglang], runs.block_size: [64], block_size: {not: [64]}}
      - {engine: [sglang], runs.block_size: [1], block_size: {not: [1]}}
    effect: ignored
    setting: block_size
    why: >-
      {name.block_size} {block_size} has no effect, because {engine_title} sets the size to {runs.block_size} for this
      model.
    repair: {block_size: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --page-size 64
        - {model: glm-5.3, gpu: mi355x, launch: --page-size 2}
        - {model: glm-5.3, launch: --page-size 32}
        - {model: glm-5.3-flash, engine: vllm, engine_version: "0.35.0", launch: --block-size 512}
        - {model: minimax-m3, gpu: b200, launch: --page-size 64}
      passes:
        - --tp 8 --page-size 256
        - {model: glm-5.3, launch: --page-size 64}
        - {model: glm-5.3-flash, engine: vllm, engine_version: "0.35.0", launch: --block-size 1024}
        - {model: minimax-m3, launch: --page-size 128}
    evidence:
      - "vllm 0.35.0 vllm/platforms/interface.py:826"
      - "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v4.py:74"
      - "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:232"

  - code: block-size-minimax-fused-topk
    title: MiniMax's fused top-k kernels need pages of 128
    when: {engine: [sglang], family: [minimax-m3], arch: [gfx950], release: {since: "1.0.1"}}
    needs: {runs.block_size: {multiple_of: 128}}
    effect: slower
    setting: block_size
    why: >-
      With a page size of {runs.block_size}, SGLang cannot use its fused gfx950 kernels for picking the tokens to
      attend to. They need pages of 128 tokens, or a multiple of that. The cost in speed has not been measured.
    repair: {block_size: 128}
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 4
        - --page-size 64
      passes:
        - --tp 4 --page-size 128
        - {engine_version: "0.5.23"}
    evidence: ["sglang 1.0.1 sglang/kernels/ops/attention/minimax_sparse/prefill/index_topk_gfx950.py:450"]

  - code: pooled-indexer-needs-aiter
    title: Without AITER, SGLang's pages are too small for GLM-5.3-Flash's indexer
    when: {engine: [sglang], release: {since: "0.5.22"}, family: [glm-5.3-flash], vendor: [amd], runs.aiter: [false]}
    effect: fails
    setting: aiter
    why: >-
      SGLang will not start. Without AITER, AMD's kernel library, it uses pages of one token. This model's indexer pools
      four tokens, which must lie in one page.
    repair: {aiter: true}
    examples:
      target: {model: glm-5.3-flash, gpu: mi355x, engine: sglang, engine_version: "0.5.22"}
      fires: [--tp 4]
      passes: [SGLANG_USE_AITER=1 --tp 4, {engine_version: "0.5.21"}, {model: glm-5.3}, {gpu: h200}]
    evidence: ["sglang 1.0.1 sglang/srt/mem_cache/memory_pool.py:6047", "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:212"]
