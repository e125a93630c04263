# Prefill context parallelism (PCP): dividing a prompt's tokens among GPUs.
rules:
  - code: prefill-context-unsupported
    title: The model has no prefill context parallelism here
    any:
      - {engine: [vllm], prefill_context_parallel: {min: 2}, family: [deepseek-v4, glm-5.3-flash, minimax-m3]}
      - {engine: [vllm], prefill_context_parallel: {min: 2}, family: [deepseek-v4.1], release: {until: "0.33.0"}}
      - {engine: [vllm], prefill_context_parallel: {min: 2}, family: [deepseek-v4.1], vendor: [amd], release: {until: "0.35.0"}}
      - {engine: [sglang], prefill_cp: [true], vendor: [amd], release: {until: "0.5.22"}}
      - {engine: [sglang], prefill_cp: [true], vendor: [amd], family: {not: [deepseek-v4]}}
    effect: fails
    why: "{engine_title} {release} has no prefill context parallelism for this model on this GPU, and will not start with it."
    repair: {prefill_context_parallel: null, prefill_cp: null, cp_strategy: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {model: deepseek-v4-flash, launch: -pcp 2}
        - {model: glm-5.3-flash, launch: -pcp 2}
        - {model: minimax-m3, launch: -pcp 2}
        - {engine_version: "0.32.0", launch: -pcp 2}
        - {gpu: mi355x, engine_version: "0.34.0", launch: -pcp 2}
        - {model: deepseek-v4-flash, gpu: mi355x, engine: sglang, engine_version: "0.5.21", launch: --enable-prefill-cp --cp-strategy interleave}
        - {gpu: mi355x, engine: sglang, engine_version: "1.0.1", launch: --enable-prefill-cp --cp-strategy interleave}
      passes:
        - {engine_version: "0.33.0", launch: -pcp 2}
        - {gpu: mi355x, launch: -pcp 2}
        - {model: deepseek-v4-flash, gpu: mi355x, engine: sglang, engine_version: "0.5.22", launch: --enable-prefill-cp --cp-strategy interleave}
        - {model: deepseek-v4-flash, launch: -pcp 1}
        - {engine_version: "0.32.0", launch: -pcp 1}
        - {gpu: mi355x, engine_version: "0.34.0"}
    evidence:
      - "vllm 0.36.0 vllm/v1/worker/cp_utils.py:37"
      - "vllm 0.36.0 vllm/v1/worker/gpu/pcp_manager.py:169"
      - "vllm 0.34.0 vllm/models/deepseek_v41/amd/model.py:168"
      - "sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:100"
      - "sglang 0.5.21 sglang/srt/arg_groups/parallel_hook.py:687"

  - code: prefill-context-graphs
    title: Prefill context parallelism refuses these graphs
    when: {engine: [vllm], prefill_context_parallel: {min: 2}, eager: [false], graph_mode: {not: [NONE]}}
    any:
      - {family: [dsa], release: {until: "0.33.0"}, decode_context_parallel: [1]}
      - {family: [dsa], vendor: [nvidia], graph_mode: [FULL]}
      - {family: [deepseek-v4.1], release: {since: "0.33.0"}}
      - {family: [hy4, mistral-large-4], decode_context_parallel: [1]}
    effect: fails
    setting: graph_mode
    why: vLLM {release} will not start this model with prefill context parallelism and this graph mode.
    fix: Set {name.graph_mode} to NONE, which makes decoding slower, or remove {name.prefill_context_parallel}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.33.0"}
      fires:
        - {engine_version: "0.32.0", launch: -pcp 2}
        - -pcp 2 -cc.cudagraph_mode FULL
        - {model: deepseek-v4.1-flash, launch: -pcp 2}
        - {model: mistral-large-4, engine_version: "0.36.0", launch: -tp 4 -pcp 2}
        - {model: hy4-preview, engine_version: "0.36.0", launch: -tp 4 -pcp 2 --no-enforce-eager}
      passes:
        - -pcp 2
        - {engine_version: "0.32.0", launch: -pcp 2 -dcp 2}
        - {model: deepseek-v4.1-flash, launch: -pcp 2 -cc.cudagraph_mode NONE}
        - {model: deepseek-v4.1-flash, launch: -pcp 2 --enforce-eager}
        - {model: hy4-preview, engine_version: "0.36.0", launch: -tp 4 -pcp 2 --enforce-eager}
        - {engine_version: "0.32.0", launch: -pcp 1}
        - {model: deepseek-v4.1-flash, engine_version: "0.32.0", launch: -pcp 2}
    evidence:
      - "vllm 0.35.0 vllm/v1/worker/gpu/pcp_manager.py:203"
      - "vllm 0.36.0 vllm/v1/worker/gpu/pcp_manager.py:210"
      - "vllm 0.36.0 vllm/v1/worker/cp_utils.py:48"

  - code: prefill-context-conflict
    title: Prefill context parallelism refuses a feature that is on
    when: {engine: [vllm], prefill_context_parallel: {min: 2}}
    any:
      - {data_parallel: {min: 2}, release: {until: "0.31.0"}}
      - {pipeline_parallel: {min: 2}, release: {until: "0.32.0"}}
      - {draft_method: [ngram, ngram_gpu, suffix, eagle, eagle3, draft_model]}
    effect: fails
    setting: prefill_context_parallel
    why: >-
      vLLM {release} will not start with prefill context parallelism in this launch. It refuses n-gram, suffix and EAGLE
      drafts, pipeline parallelism before 0.32.0, and data parallelism before 0.31.0.
    repair: {prefill_context_parallel: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {engine_version: "0.30.0", launch: -pcp 2 -dp 2}
        - {engine_version: "0.31.0", launch: -pcp 2 -pp 2}
        - -pcp 2 --spec-method ngram
        - -pcp 2 --spec-method ngram_gpu
        - -pcp 2 --spec-method suffix
        - -pcp 2 --spec-method eagle
        - -pcp 2 --spec-method eagle3
        - -pcp 2 --spec-method draft_model
      passes:
        - -pcp 2 --spec-method mtp --spec-tokens 3
        - {engine_version: "0.31.0", launch: -pcp 2 -dp 2}
        - {engine_version: "0.32.0", launch: -pcp 2 -pp 2}
        - --spec-method draft_model
        - {model: nvidia/DeepSeek-V4-Flash-NVFP4, engine_version: "0.30.0", launch: -pcp 2}
    evidence: ["vllm 0.31.0 vllm/v1/worker/gpu/pcp_manager.py:135", "vllm 0.33.0 vllm/v1/worker/gpu/pcp_manager.py:192", "vllm 0.30.0 vllm/platforms/cuda.py:338"]

  - code: v41-prefill-context-setup
    title: DeepSeek-V4.1's prefill context parallelism needs a plain server
    when: {engine: [vllm], family: [deepseek-v4.1], prefill_context_parallel: {min: 2}, release: {since: "0.33.0"}}
    any:
      - {kv_connector: {not: [null]}}
      - {kv_offload: [true]}
      - {moe_backend: [deep_gemm_mega_moe, aiter_mega_moe]}
      - {release: {until: "0.35.0"}, text_only: [false], media_limits: [false]}
      - {release: {until: "0.34.0"}, draft_method: {not: [null]}}
      - {release: {until: "0.34.0"}, pipeline_parallel: {min: 2}}
      - {release: {until: "0.34.0"}, data_parallel: {min: 2}}
      - {pipeline_parallel: {min: 2}, draft_method: {not: [null]}}
      - {vendor: [amd], prefix_cache: {not: [false]}}
      - {vendor: [amd], text_only: [false], media_limits: [false]}
      - {vendor: [amd], draft_method: {not: [null]}}
      - {vendor: [amd], data_parallel: {min: 2}}
    effect: fails
    setting: prefill_context_parallel
    why: >-
      vLLM {release} will not start DeepSeek-V4.1 with prefill context parallelism in this launch. It refuses KV
      connectors and MegaMoE. Depending on the release and the GPU, it also refuses images, drafts, prefix caching and
      other parallelism.
    fix: Remove {name.prefill_context_parallel}. Or remove those features, and add {name.text_only}.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -pcp 2 --kv-transfer-config.kv_connector NixlConnector
        - -pcp 2 --kv-offloading-size 64
        - -pcp 2 --moe-backend deep_gemm_mega_moe
        - -pcp 2 -pp 2 --spec-method dspark
        - {engine_version: "0.34.0", launch: -pcp 2}
        - {engine_version: "0.33.0", launch: -pcp 2 --language-model-only --spec-method dspark}
        - {engine_version: "0.33.0", launch: -pcp 2 --language-model-only -pp 2}
        - {engine_version: "0.33.0", launch: -pcp 2 --language-model-only -dp 2}
        - {gpu: mi355x, launch: -pcp 2 --language-model-only}
        - {gpu: mi355x, launch: -pcp 2 --no-enable-prefix-caching}
        - {gpu: mi355x, launch: -pcp 2 --language-model-only --no-enable-prefix-caching --spec-method dspark}
        - {gpu: mi355x, launch: -pcp 2 --language-model-only --no-enable-prefix-caching -dp 2}
        - {gpu: mi355x, launch: -pcp 2 --language-model-only --no-enable-prefix-caching --moe-backend aiter_mega_moe}
      passes:
        - -pcp 2 --spec-method dspark
        - {engine_version: "0.33.0", launch: -pcp 2 --language-model-only}
        - {engine_version: "0.34.0", launch: -pcp 2 --language-model-only -pp 2 -dp 2}
        - {engine_version: "0.34.0", launch: -pcp 2 --language-model-only --spec-method dspark}
        - {gpu: mi355x, launch: -pcp 2 --language-model-only --no-enable-prefix-caching}
        - {gpu: mi355x, launch: --language-model-only --no-enable-prefix-caching -dp 2}
        - {gpu: mi355x, engine_version: "0.32.0", launch: -pcp 2 --language-model-only}
    evidence:
      - "vllm 0.36.0 vllm/models/deepseek_v41/nvidia/model.py:887"
      - "vllm 0.33.0 vllm/models/deepseek_v41/nvidia/model.py:721"
      - "vllm 0.36.0 vllm/models/deepseek_v41/amd/model.py:242"
      - "vllm 0.36.0 vllm/v1/worker/gpu/pcp_manager.py:187"

  - code: prefill-context-strategy
    title: Prefill context parallelism needs the interleave strategy
    when: {engine: [sglang], prefill_cp: [true]}
    any:
      - {cp_strategy: [null]}
      - {cp_strategy: [zigzag], attention: [compressed]}
      - {cp_strategy: [zigzag], model: [deepseek-v3.2]}
    effect: fails
    setting: cp_strategy
    why: SGLang will not start {name.prefill_cp} without a strategy, or with zigzag for DeepSeek's sparse models.
    repair: {cp_strategy: interleave}
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --enable-prefill-cp
        - --tp 8 --enable-prefill-cp --cp-strategy zigzag
        - {model: deepseek-v4-flash, launch: --tp 8 --enable-prefill-cp --cp-strategy zigzag}
      passes:
        - {model: glm-5.3, launch: --tp 8 --enable-prefill-cp --cp-strategy zigzag}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:109,133", "sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:243"]

  - code: prefill-context-layout
    title: SGLang's prefill context parallelism refuses this layout
    when: {engine: [sglang], prefill_cp: [true], attention: [mla, compressed]}
    any:
      - {tp: {min: 9}}
      - {attention: [compressed], runs.attention_groups: {min: 2}}
      - {attention: [compressed], data_parallel: {min: 2}, release: {until: "1.0.1"}}
      - {attention: [compressed], all_to_all: {not: [null, none, deepep, megamoe, mori]}}
      - {attention: [compressed], vendor: [amd], nodes: {min: 2}}
      - {attention: [compressed], vendor: [amd], batch_overlap: [true]}
    effect: fails
    setting: prefill_cp
    why: >-
      SGLang will not start with prefill context parallelism on more than 8 GPUs. For DeepSeek-V4 and V4.1 it also
      refuses data parallelism and most all-to-all backends, and on AMD GPUs several nodes and two-batch overlap.
    fix: Use it within one node with tensor parallelism alone, or remove {name.prefill_cp}.
    examples:
      target: {model: deepseek-v4-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {model: glm-5.3, launch: --tp 16 --enable-prefill-cp}
        - --tp 8 --enable-prefill-cp --attn-dp-size 2
        - --tp 8 --enable-prefill-cp --moe-a2a-backend deepep_v2
        - {engine_version: "0.5.23", launch: --tp 8 --enable-prefill-cp --dp-size 2}
        - {gpu: mi355x, launch: --tp 8 --enable-prefill-cp --nnodes 2}
        - {gpu: mi355x, launch: --tp 8 --enable-prefill-cp --enable-two-batch-overlap}
      passes:
        - --tp 8 --enable-prefill-cp --nnodes 2 --moe-a2a-backend deepep --enable-two-batch-overlap
        - --tp 8 --enable-prefill-cp --moe-a2a-backend megamoe
        - {gpu: mi355x, launch: --tp 8 --enable-prefill-cp --moe-a2a-backend mori}
        - {gpu: mi355x, launch: --tp 8 --enable-prefill-cp}
        - {model: glm-5.3, launch: --tp 8 --enable-prefill-cp --attn-dp-size 2}
        - --tp 8 --enable-prefill-cp --dp-size 2  # replicas-conflict reports this one
        - {gpu: mi355x, engine_version: "0.5.22", launch: --tp 8 --enable-prefill-cp}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:271-291", "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/deepseek_v2.py:184"]

  - code: vision-with-context-parallel
    title: The vision encoder refuses context-parallel attention
    when:
      engine: [sglang]
      release: {since: "0.5.22"}
      family: [glm-5.3-flash, minimax-m3, qwen3.8-flash-next]
      prefill_context_parallel: {min: 2}
      head_ranks: {min: 2}
      runs.attention_groups: [1]
      disaggregation: {not: [decode]}
      text_only: [false]
      remote_vision: [false]
      vision_data_parallel: [false]
    effect: fails
    setting: prefill_context_parallel
    why: >-
      This model's vision encoder would be split over {head_ranks} GPUs but summed over all {tp}, so SGLang will
      not start.
    fix: Add {name.vision_data_parallel}, or remove {name.prefill_context_parallel}.
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: sglang, engine_version: "0.5.22"}
      fires:
        - {model: Qwen/Qwen3.8-Flash-Next, launch: --tp 4 --attn-cp-size 2}
        - --tp 4 --attn-cp-size 2
        - {model: minimax-m3, launch: --tp 8 --attn-cp-size 2}
      passes:
        - --tp 8 --attn-cp-size 8
        - --tp 8 --attn-cp-size 2 --mm-enable-dp-encoder
        - --tp 8 --attn-cp-size 2 --disaggregation-mode decode
        - --tp 8
    evidence: ["sglang 1.0.1 sglang/srt/layers/dp_attention.py:627"]
