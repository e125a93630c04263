# Where pipeline parallelism may cut a model. Some layers read what an earlier layer worked out for the same batch.
outcomes:
  - fact: pipeline.partition_fits
    cases: [{computed: partition_fits}]
    evidence: &partition ["vllm 0.33.0 vllm/distributed/utils.py:215", sglang 1.0.1 sglang/srt/distributed/utils.py]

  # GLM's layers 0 to 2 select for themselves, and then every fourth. DeepSeek-V4.1's caches start at 2, 8, 14 and 20.
  - fact: pipeline.stray_start
    when: {engine: [vllm], pipeline_parallel: {min: 2}}
    cases:
      - {when: &v41 {family: [deepseek-v4.1]}, computed: stray_start, using: &caches {first: 2, every: 6, last: 20}}
      - {when: &glm {family: [dsa], own_topk_frequency: [4], runs.topk_frequency: [4]}, computed: stray_start, using: &selections {first: 2, every: 4}}
      - when: &overridden {family: [dsa], own_topk_frequency: [1], runs.topk_frequency: {min: 2}}
        computed: stray_start
        using: &overridden-selections {first: 1, every: runs.topk_frequency}
    evidence: &sharing ["vllm 0.33.0 vllm/models/deepseek_v32/attention.py:171", "vllm 0.36.0 vllm/models/deepseek_v41/attention.py:703"]

  - fact: pipeline.aligned_partition
    when: {pipeline.stray_start: {min: 1}}
    cases:
      - {when: *v41, computed: aligned_partition, using: *caches}
      - {when: *glm, computed: aligned_partition, using: *selections}
      - {when: *overridden, computed: aligned_partition, using: *overridden-selections}
    evidence: *sharing

rules:
  - code: glm-flash-pipeline
    title: This release cannot split GLM-5.3-Flash into pipeline stages
    when: {family: [glm-5.3-flash], pipeline_parallel: {min: 2}}
    any: [{engine: [vllm]}, {engine: [sglang], release: {until: "0.5.21"}}]
    effect: fails
    setting: pipeline_parallel
    why: >-
      {engine_title} {release} cannot pass this model's state from one pipeline stage to the next. It accepts the launch,
      and every stage after the first dies once it has loaded its weights.
    fix: Remove {name.pipeline_parallel}, and raise {name.tp} to use the same GPUs.
    unseen: The later stages fail after their weights have loaded.
    examples:
      target: {model: glm-5.3-flash, gpu: h200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - -tp 2 -pp 2
        - {gpu: mi355x, engine_version: "0.32.0", launch: -pp 4}
        - {engine: sglang, engine_version: "0.5.20", launch: --tp 2 --pp-size 2}
      passes: [-tp 4, {model: glm-5.3, launch: -tp 4 -pp 2}, {engine: sglang, engine_version: "0.5.21", launch: --tp 2 --pp-size 2}]
    evidence:
      - https://github.com/vllm-project/vllm/pull/57171
      - "vllm 0.36.0 vllm/models/glm5next/common/model.py:1485"
      - https://github.com/sgl-project/sglang/issues/36906
      - "sglang 0.5.20 sglang/srt/models/glm5_next.py:984"

  - code: pipeline-splits-shared-topk
    title: A pipeline stage starts on a layer that reuses an earlier top-k selection
    when: {engine: [vllm], release: {until: "0.34.0"}, attention: [mla], pipeline.stray_start: {min: 1}}
    effect: wrong-output
    setting: pipeline_parallel
    why: >-
      The server will give wrong answers or crash. A pipeline stage starts on layer {pipeline.stray_start}, which reuses
      the top-k selection of an earlier layer. This release does not send that selection between stages.
    fix: Set {name.layer_partition}={pipeline.aligned_partition}, or use vLLM 0.34.0 or later.
    repair: {layer_partition: "{pipeline.aligned_partition}"}
    examples:
      target: {model: glm-5.2, gpu: h200, engine: vllm, engine_version: "0.33.0"}
      fires:
        - -tp 4 -pp 2
        - -tp 2 -pp 4
        - VLLM_PP_LAYER_PARTITION=40,38 -tp 4 -pp 2
        - {model: deepseek-v3.2, launch: -tp 4 -pp 2 --hf-overrides.index_topk_freq 4}
      passes:
        - VLLM_PP_LAYER_PARTITION=38,40 -tp 4 -pp 2
        - VLLM_PP_LAYER_PARTITION=26,24,28 -tp 2 -pp 3
        - {engine_version: "0.34.0", launch: -tp 4 -pp 2}
        - {model: glm-5.1, launch: -tp 4 -pp 2}
        - {model: deepseek-v3.2, launch: -tp 4 -pp 2 --hf-overrides.index_topk_freq 2}
        - {model: deepseek-v4.1-flash, launch: -tp 2 -pp 4}
    evidence:
      - {source: "https://github.com/vllm-project/vllm/issues/50853"}
      - "vllm 0.33.0 vllm/models/deepseek_v32/nvidia/model.py:300"
      - "vllm 0.33.0 vllm/models/deepseek_v32/attention.py:171"

  - code: pipeline-splits-shared-cache
    title: A pipeline stage starts on a layer that reads an earlier layer's KV cache
    when: {engine: [vllm], family: [deepseek-v4.1], pipeline.stray_start: {min: 1}}
    any: [{vendor: [amd]}, {release: {until: "0.35.0"}}]
    effect: fails
    setting: pipeline_parallel
    why: >-
      vLLM will not start. A pipeline stage begins on layer {pipeline.stray_start}, which reads the KV cache of an earlier
      layer in another stage. A stage may begin only on layer 1, 2, 8, 14 or 20.
    fix: Use two stages of 20 layers each, or name the stages' sizes in {name.layer_partition}, such as 8,6,6,20 for four.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.34.0"}
      fires:
        - -tp 2 -pp 4
        - VLLM_PP_LAYER_PARTITION=26,14 -tp 4 -pp 2
        - {gpu: mi355x, engine_version: "0.36.0", launch: -tp 2 -pp 4}
      passes:
        - -tp 4 -pp 2
        - VLLM_PP_LAYER_PARTITION=8,6,6,20 -tp 2 -pp 4
        - {engine_version: "0.35.0", launch: -tp 2 -pp 4}
        - {model: glm-5.2, launch: -tp 4 -pp 2}
    evidence: ["vllm 0.36.0 vllm/models/deepseek_v41/attention.py:703", "vllm 0.36.0 vllm/models/deepseek_v41/nvidia/pipeline.py:154"]

  - code: layer-partition-mismatch
    title: The layer partition does not match the stages or the model
    when: {pipeline.partition_fits: [false]}
    effect: fails
    setting: layer_partition
    why: >-
      The server will not start. {name.layer_partition} must list one number for each pipeline stage, of which there are
      {pipeline_parallel}, and they must add up to the model's {layers} layers.
    repair: {layer_partition: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.36.0"}
      fires:
        - VLLM_PP_LAYER_PARTITION=38,40 -tp 8
        - VLLM_PP_LAYER_PARTITION=31,30 -tp 4 -pp 2
        - VLLM_PP_LAYER_PARTITION=38:40 -tp 4 -pp 2
        - {engine: sglang, engine_version: "1.0.1", launch: "SGLANG_PP_LAYER_PARTITION=31,30 --tp 4 --pp-size 2"}
      passes: ["VLLM_PP_LAYER_PARTITION=38,40 -tp 4 -pp 2", -tp 4 -pp 2]
    evidence: *partition

  # Only the first stage has dense layers, whose default backend takes fewer cache layouts on these GPUs.
  - code: minimax-stages-disagree
    title: MiniMax-M3's pipeline stages disagree about the KV cache's layout
    when: {engine: [vllm], model: [minimax-m3], release: {until: "0.34.0"}, pipeline_parallel: {min: 2}, attention_backend: [null]}
    any: [{runs.aiter: [true], shuffled_kv: [false]}, {arch: [sm100, sm103]}]
    effect: fails
    setting: pipeline_parallel
    why: >-
      vLLM {release} will not start. The stage with this model's dense layers supports other KV cache layouts than the
      later stages, and this release wants them all to agree.
    fix: Set {name.attention_backend} TRITON_ATTN.
    examples:
      target: {model: minimax-m3, gpu: b200, engine: vllm, engine_version: "0.33.0"}
      fires:
        - -tp 4 -pp 2
        - {gpu: mi355x, launch: VLLM_ROCM_USE_AITER=1 -tp 4 -pp 2}
        - {gpu: b300, launch: -tp 4 -pp 2}
      passes:
        - -tp 8
        - -tp 4 -pp 2 --attention-backend TRITON_ATTN
        - {gpu: h200, launch: -tp 4 -pp 2}
        - {engine_version: "0.34.0", launch: -tp 4 -pp 2}
    evidence: ["vllm 0.32.0 vllm/v1/attention/backends/utils.py:285"]
