# Speculative decoding together with other features.
rules:
  - code: drafts-with-pipeline
    title: SGLang refuses these drafts with pipeline parallelism
    when: {engine: [sglang], pipeline_parallel: {min: 2}, draft_method: {not: [null]}, family: {not: [deepseek-v4.1]}}
    any:
      - {release: {until: "0.5.21"}}
      - {draft_method: {not: [EAGLE, NEXTN, DSPARK, DFLASH]}}
      - {draft_method: [DFLASH], release: {until: "1.0.1"}}
      - {disaggregation: [decode]}
      - {disaggregation: ["null"], pipeline_drafts: [false]}
      - {disaggregation: ["null"], draft_method: [DSPARK, DFLASH]}
      - {model: [minimax-m3.1-flash], quantization: [nvfp4]}
    effect: fails
    setting: draft_method
    why: >-
      SGLang {release} will not start with {draft_method} speculative decoding and pipeline parallelism. It allows the
      two together only for some methods and models, and mainly on a prefill server.
    fix: Remove the speculative settings, or use tensor parallelism in place of {name.pipeline_parallel}.
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --pp-size 2 --speculative-algorithm EAGLE
        - --pp-size 2 --speculative-algorithm EAGLE --disaggregation-mode decode
        - --pp-size 2 --speculative-algorithm EAGLE3 --disaggregation-mode prefill
        - SGLANG_ENABLE_PP_SPEC=1 --pp-size 2 --speculative-algorithm DSPARK
        - SGLANG_ENABLE_PP_SPEC=1 --pp-size 2 --speculative-algorithm DFLASH
        - {engine_version: "0.5.20", launch: --pp-size 2 --speculative-algorithm EAGLE --disaggregation-mode prefill}
        - {engine_version: "0.5.23", launch: --pp-size 2 --speculative-algorithm DFLASH --disaggregation-mode prefill}
        - {model: minimax-m3.1-flash, launch: --pp-size 2 --speculative-algorithm DSPARK --disaggregation-mode prefill}
      passes:
        - --speculative-algorithm EAGLE
        - SGLANG_ENABLE_PP_SPEC=1 --pp-size 2 --speculative-algorithm NEXTN
        - --pp-size 2 --speculative-algorithm DSPARK --disaggregation-mode prefill
        - --pp-size 2 --speculative-algorithm DFLASH --disaggregation-mode prefill
        - {engine_version: "0.5.21", launch: --pp-size 2 --speculative-algorithm EAGLE --disaggregation-mode prefill}
        - {model: deepseek-v4.1-flash, launch: --pp-size 2 --speculative-algorithm DSPARK}
        - SGLANG_ENABLE_PP_SPEC=1 --pp-size 2
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:333-375"
      - "sglang 0.5.20 sglang/srt/arg_groups/validation_hook.py:82"
      - "sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3.py:81"

  - code: drafts-with-attention-dp
    title: The draft method refuses this data-parallel attention
    when: {engine: [sglang], runs.attention_groups: {min: 2}}
    any:
      - {draft_method: [NGRAM, STANDALONE]}
      - {draft_method: [DSPARK], all_to_all: {not: [null, none, megamoe, mori]}}
      - {draft_method: [DSPARK], all_to_all: [mori], release: {until: "0.5.21"}}
      - {draft_method: [DSPARK], prefill_context_parallel: {min: 2}}
    effect: fails
    setting: draft_method
    why: >-
      SGLang will not start with {draft_method} and this data-parallel attention. NGRAM and STANDALONE refuse it
      altogether. DSPARK refuses it with context parallelism, and with all-to-all backends other than megamoe and mori.
    fix: Remove the speculative settings, or the data-parallel attention.
    examples:
      target: {model: deepseek-v4-flash, gpu: mi355x, engine: sglang, engine_version: "0.5.22"}
      fires:
        - {model: glm-5.3, launch: --tp 8 --attn-dp-size 2 --speculative-algorithm NGRAM}
        - {model: glm-5.3, launch: --tp 8 --attn-dp-size 2 --speculative-algorithm STANDALONE}
        - --tp 8 --attn-dp-size 2 --speculative-algorithm DSPARK --moe-a2a-backend deepep
        - --tp 8 --attn-dp-size 2 --speculative-algorithm DSPARK --attn-cp-size 2
        - {engine_version: "0.5.20", launch: --tp 8 --dp-size 2 --enable-dp-attention --speculative-algorithm DSPARK --moe-a2a-backend mori}
      passes:
        - --tp 8 --speculative-algorithm DSPARK --moe-a2a-backend deepep
        - --tp 8 --attn-dp-size 2 --speculative-algorithm DSPARK
        - --tp 8 --attn-dp-size 2 --speculative-algorithm DSPARK --moe-a2a-backend megamoe
        - {engine_version: "0.5.21", launch: --tp 8 --dp-size 2 --enable-dp-attention --speculative-algorithm DSPARK --moe-a2a-backend mori}
        - {model: zai-org/GLM-5.3-BF16, engine_version: "1.0.1", launch: --tp 8 --attn-dp-size 2 --speculative-algorithm DSPARK}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:871,912,1498,1809"]

  - code: dspark-needs-dp-lm-head
    title: DSpark with data-parallel attention needs a data-parallel output head
    when: {engine: [sglang], draft_method: [DSPARK], runs.attention_groups: {min: 2}, dp_lm_head: [false]}
    effect: fails
    setting: dp_lm_head
    why: SGLang will not start DSpark with data-parallel attention unless {name.dp_lm_head} is given.
    repair: {dp_lm_head: true}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8 --attn-dp-size 2 --speculative-algorithm DSPARK]
      passes: [--tp 8 --speculative-algorithm DSPARK]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:865"]

  - code: ngram-tree-with-pages
    title: N-gram drafts form a tree, which paged attention cannot verify
    when:
      engine: [sglang]
      draft_method: [NGRAM]
      ngram_breadth: {min: 2}
      runs.block_size: {min: 2}
      attention: [mla, gqa]
      attention_backend: {not: [flashinfer]}
    effect: fails
    setting: draft_method
    why: >-
      N-gram drafts branch up to {ngram_breadth} ways, and SGLang cannot verify such a tree with pages of
      {runs.block_size} tokens. It will not start.
    repair: {ngram_breadth: 1}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --speculative-algorithm NGRAM
        - {model: minimax-m3, launch: --speculative-algorithm NGRAM --speculative-ngram-max-bfs-breadth 2 --page-size 2}
      passes:
        - --speculative-algorithm NGRAM --speculative-ngram-max-bfs-breadth 1
        - {model: minimax-m3, gpu: mi355x, launch: --speculative-algorithm NGRAM}
        - {model: minimax-m3, launch: --speculative-algorithm NGRAM --attention-backend flashinfer}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:1801"]

  - code: drafts-with-disaggregation
    title: The drafts refuse this prefill or decode server
    when: {engine: [sglang], disaggregation: [prefill, decode]}
    any:
      - {family: [deepseek-v4.1], draft_method: [DSPARK], decode_context_parallel: {min: 2}}
      - {family: [deepseek-v4.1], draft_method: [DSPARK], release: {until: "0.5.22"}, transfer_backend: {not: [mooncake]}}
      - {family: [deepseek-v4.1], draft_method: [DSPARK], release: {until: "0.5.22"}, data_parallel: {min: 2}}
      - {family: [deepseek-v4.1], draft_method: [DSPARK], release: {until: "1.0.1"}, transfer_backend: [mori]}
      - {decode_radix_cache: [true], draft_method: {not: [null]}, release: {until: "0.5.23"}}
      - {decode_radix_cache: [true], draft_method: [NGRAM, STANDALONE]}
    effect: fails
    setting: draft_method
    why: >-
      SGLang {release} will not start this {disaggregation} server with {draft_method} drafts. They refuse its
      transfer backend, its parallel layout or its decode-side radix cache.
    fix: >-
      Use SGLang 1.0.1 or later, without {name.decode_context_parallel}, and draft with EAGLE or DSPARK. Or remove the
      speculative settings.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "0.5.21"}
      fires:
        - --speculative-algorithm DSPARK --disaggregation-mode decode --tp 8 --dcp-size 2
        - --speculative-algorithm DSPARK --disaggregation-mode prefill --disaggregation-transfer-backend nixl
        - --speculative-algorithm DSPARK --disaggregation-mode prefill --dp-size 2
        - {engine_version: "0.5.23", launch: --speculative-algorithm DSPARK --disaggregation-mode prefill --disaggregation-transfer-backend mori}
        - {model: glm-5.3, engine_version: "0.5.22", launch: --speculative-algorithm EAGLE --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
        - {model: glm-5.3, engine_version: "1.0.1", launch: --speculative-algorithm NGRAM --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
        - {model: glm-5.3, engine_version: "1.0.1", launch: --speculative-algorithm STANDALONE --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
      passes:
        - --speculative-algorithm DSPARK --disaggregation-mode prefill
        - {engine_version: "0.5.22", launch: --speculative-algorithm DSPARK --disaggregation-mode prefill --disaggregation-transfer-backend nixl --dp-size 2}
        - {engine_version: "1.0.1", launch: --speculative-algorithm DSPARK --disaggregation-mode prefill --disaggregation-transfer-backend mori}
        - {model: glm-5.3, engine_version: "0.5.23", launch: --speculative-algorithm EAGLE --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
        - {model: glm-5.3, engine_version: "0.5.22", launch: --disaggregation-mode decode --disaggregation-decode-enable-radix-cache}
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py:437"
      - "sglang 0.5.21 sglang/srt/arg_groups/deepseek_v4_hook.py:248"
      - "sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:225"

  - code: draft-checkpoint-missing
    title: The draft method needs a draft checkpoint
    when: {draft_model: [null]}
    any: [{engine: [sglang], draft_method: [DFLASH]}, {engine: [vllm], draft_method: [dflash], speculative_tokens: {min: 1}}]
    effect: fails
    setting: draft_method
    why: DFlash drafts come from a checkpoint of their own. None is named, so {engine_title} will not start.
    fix: Name the draft in {name.draft_model}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --speculative-algorithm DFLASH
        - {engine: vllm, engine_version: "0.35.0", launch: --spec-method dflash --spec-tokens 1}
      passes: [--speculative-algorithm DFLASH --speculative-draft-model-path ./draft]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/speculative_hook.py:382", "vllm 0.33.0 vllm/config/speculative.py:1293"]

  - code: v41-relay-conflict
    title: DeepSeek-V4.1's cache relay between stages refuses drafts, connectors and some kernels
    when: {engine: [vllm], family: [deepseek-v4.1], vendor: [nvidia], release: {since: "0.35.0"}, pipeline.stray_start: {min: 1}}
    any:
      - {draft_method: {not: [null]}}
      - {kv_connector: {not: [null]}}
      - {kv_offload: [true]}
      - {prefill_context_parallel: {min: 2}}
      - {runs.sparse_mla_kernel: [hopper-cute, flashinfer]}
    effect: fails
    setting: layer_partition
    why: >-
      A pipeline stage starts at layer {pipeline.stray_start}, which reads an earlier stage's cache. vLLM can relay that
      cache only with FlashMLA, which is not its default on Hopper. It will not start with the relay and another kernel,
      drafts, a KV connector or context parallelism.
    fix: >-
      Use stages that need no relay. Take two of 20 layers each, or name the stages' sizes in {name.layer_partition}, such
      as 8,6,6,20 for four.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: b200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - {gpu: h200, launch: -pp 4}
        - -pp 4 --attention-backend FLASHINFER_MLA_SPARSE_DSV41
        - -pp 4 --spec-method dspark
        - -pp 4 --kv-transfer-config.kv_connector NixlConnector
        - -pp 4 --kv-offloading-size 64
        - -pp 4 -pcp 2
      passes:
        - -pp 4
        - -pp 2 --spec-method dspark
        - {gpu: h200, launch: -pp 4 --attention-backend FLASHMLA_SPARSE_DSV41}
        - {engine_version: "0.34.0", launch: -pp 4 --attention-backend FLASHINFER_MLA_SPARSE_DSV41}
    evidence: ["vllm 0.36.0 vllm/models/deepseek_v41/nvidia/model.py:853"]

  - code: minimax-draft-tree
    title: MiniMax's attention here verifies only a chain of drafts
    when: {engine: [sglang], family: [minimax-m3]}
    any:
      - {vendor: [amd], release: {since: "0.5.22"}, draft_method: [EAGLE, EAGLE3, NEXTN], draft_branches: {min: 2}}
      - {vendor: [amd], release: {since: "0.5.22"}, draft_method: [NGRAM], ngram_breadth: {min: 2}, runs.block_size: [1]}
    effect: fails
    setting: draft_method
    why: On AMD GPUs, SGLang will not start MiniMax with drafts that branch into a tree.
    fix: Set {name.draft_branches} 1, or for NGRAM {name.ngram_breadth} 1.
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: sglang, engine_version: "0.5.22"}
      fires:
        - --speculative-algorithm EAGLE3 --speculative-eagle-topk 2
        - --speculative-algorithm EAGLE --speculative-eagle-topk 4
        - --speculative-algorithm NEXTN --speculative-eagle-topk 4
        - --speculative-algorithm NGRAM --speculative-ngram-max-bfs-breadth 2
      passes:
        - --speculative-algorithm EAGLE3 --speculative-eagle-topk 1
        - --speculative-algorithm NGRAM --speculative-ngram-max-bfs-breadth 1
        - {engine_version: "0.5.21", launch: --speculative-algorithm EAGLE3 --speculative-eagle-topk 2}
        - {engine_version: "0.5.21", launch: --speculative-algorithm NGRAM}
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/minimax_sparse/rocm_backend.py:79"]

  - code: dspark-tokens-not-whole-blocks
    title: DSpark's draft length is not whole blocks
    when: {engine: [vllm], family: [deepseek-v4.1], release: {until: "0.31.0"}, draft_method: [dspark], draft_model: [null], speculative_tokens: {min: 6}}
    needs: {speculative_tokens: {multiple_of: 5}}
    effect: fails
    setting: speculative_tokens
    why: >-
      DeepSeek-V4.1 drafts blocks of 5 tokens. vLLM {release} will not start with {speculative_tokens}, which is more
      than one block and not a multiple of 5.
    repair: {speculative_tokens: 5}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.30.0"}
      fires: [--spec-method dspark --spec-tokens 6]
      passes:
        - --spec-method dspark --spec-tokens 3
        - --spec-method dspark --spec-tokens 10
        - {engine_version: "0.31.0", launch: --spec-method dspark --spec-tokens 7}
    evidence: ["vllm 0.30.0 vllm/config/speculative.py:1436,1483"]

  - code: dense-draft-on-sparse-backend
    title: A separate draft inherits the sparse attention backend
    when:
      engine: [sglang]
      attention: [mla]
      draft_method: [EAGLE3]
      draft_model: {not: [null]}
      draft_attention_backend: [null]
      attention_backend: [null, dsa]
    effect: fails
    setting: draft_attention_backend
    why: >-
      SGLang gives the EAGLE3 draft the model's own dsa attention backend, which serves only sparse attention. With a
      draft that has ordinary attention, the server will not start.
    fix: Add {name.draft_attention_backend} triton.
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --speculative-algorithm EAGLE3 --speculative-draft-model-path ./draft
        - --speculative-algorithm EAGLE3 --speculative-draft-model-path ./draft --attention-backend dsa
      passes:
        - --speculative-algorithm EAGLE3 --speculative-draft-model-path ./draft --speculative-draft-attention-backend triton
        - {model: minimax-m3, launch: --speculative-algorithm EAGLE3 --speculative-draft-model-path ./draft}
    evidence: ["sglang 1.0.1 sglang/srt/layers/attention/dsa_backend.py:888", "sglang 0.5.20 sglang/srt/model_executor/model_runner.py:296"]

  - code: minimax-has-no-mtp
    title: SGLang has no MTP draft for MiniMax-M3
    when: {engine: [sglang], model: [minimax-m3], draft_method: [EAGLE, NEXTN], draft_model: [null]}
    effect: fails
    setting: draft_method
    why: >-
      SGLang has no code for this checkpoint's MTP layers. It builds the whole model again as the draft, and then stops
      with an AttributeError.
    fix: Set {name.draft_method} EAGLE3 and name a draft in {name.draft_model}, or remove the speculative settings.
    examples:
      target: {model: minimax-m3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires: [--speculative-algorithm EAGLE, --speculative-algorithm NEXTN]
      passes: [--speculative-algorithm EAGLE3 --speculative-draft-model-path ./draft]
    evidence: ["sglang 1.0.1 sglang/srt/speculative/eagle_worker_v2.py:453"]

  - code: dense-draft-inherits-packed-cache
    title: A separate draft inherits the model's packed KV cache format
    when:
      engine: [vllm]
      attention: [compressed]
      runs.sparse_mla_kernel: {not: [flashinfer]}
      kv_cache_dtype: [auto, fp8, fp8_ds_mla]
      draft_method: [eagle3]
      draft_model: {not: [null]}
      draft_kv_cache_dtype: [null]
    effect: fails
    setting: draft_kv_cache_dtype
    why: >-
      This model packs its KV cache in a format of its own, and vLLM gives the EAGLE3 draft the same one. No backend for
      ordinary attention reads it, so the server will not start.
    fix: Set {name.draft_kv_cache_dtype} to bfloat16.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.36.0"}
      fires:
        - --spec-method eagle3 --spec-model ./draft
        - --spec-method eagle3 --spec-model ./draft --kv-cache-dtype fp8
        - {model: deepseek-v4-flash, launch: --spec-method eagle3 --spec-model ./draft --kv-cache-dtype fp8_ds_mla}
      passes:
        - --speculative-config '{"method":"eagle3","model":"./draft","kv_cache_dtype":"bfloat16"}'
        - {model: glm-5.3, launch: --spec-method eagle3 --spec-model ./draft}
    evidence: ["vllm 0.36.0 vllm/models/deepseek_v41/attention.py:227", "vllm 0.30.0 vllm/v1/worker/gpu/spec_decode/eagle/utils.py:89"]

  - code: dense-draft-in-hybrid-blocks
    title: FlashInfer cannot split GLM-5.3-Flash's blocks for a separate draft
    when:
      engine: [vllm]
      family: [glm-5.3-flash]
      arch: [sm100, sm103]
      release: {since: "0.36.0"}
      draft_method: [eagle3]
      draft_model: {not: [null]}
      draft_attention_backend: [null, FLASHINFER]
    effect: fails
    setting: draft_attention_backend
    why: >-
      The EAGLE3 draft gets FlashInfer, which needs blocks of 128 tokens. This model's blocks are larger and cannot be
      split, so vLLM will not start.
    fix: Give the draft another backend in {name.draft_attention_backend}, or draft with the checkpoint's own MTP head.
    examples:
      target: {model: glm-5.3-flash, gpu: b200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - --spec-method eagle3 --spec-model ./draft
        - {gpu: b300, launch: --speculative-config.method eagle3 --speculative-config.model ./draft --speculative-config.attention_backend FLASHINFER}
      passes:
        - --spec-method mtp --spec-tokens 3
        - {engine_version: "0.35.0", launch: --spec-method eagle3 --spec-model ./draft}
    evidence: ["vllm 0.36.0 vllm/v1/worker/utils.py:416"]
