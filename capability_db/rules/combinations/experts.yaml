# Expert parallelism, its load balancer (EPLB), and the all-to-all backends that carry tokens to the experts.
rules:
  - code: experts-do-not-divide
    title: The experts do not divide among the GPUs
    when: {runs.expert_ranks: {min: 2}}
    any:
      - {engine: [sglang]}
      - {engine: [vllm], eplb: [true], redundant_experts: {not: [null]}, release: {since: "0.35.0"}}
      # Before that the experts' layer checks it, and MiniMax gives that layer no redundant experts.
      - {engine: [vllm], eplb: [true], redundant_experts: {not: [null]}, family: {not: [minimax-m3]}}
    needs: {experts_per_rank: {multiple_of: 1}}
    effect: fails
    setting: redundant_experts
    why: >-
      The model's {experts} experts and their redundant copies make {physical_experts}, which cannot be divided evenly
      among {runs.expert_ranks} GPUs. The server will not start.
    fix: Set {name.redundant_experts} so that the total is a multiple of {runs.expert_ranks}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - &uneven -tp 8 -ep --enable-eplb --eplb-config.num_redundant_experts 4
        - {model: minimax-m3, launch: *uneven}
        - {engine_version: "0.34.0", launch: *uneven}
        - {engine: sglang, engine_version: "1.0.1", launch: --tp 8 --ep-size 2 --ep-num-redundant-experts 1}
      passes:
        - -tp 8 -ep --enable-eplb --eplb-config.num_redundant_experts 8
        - -dp 6 -ep
        - {model: minimax-m3, engine_version: "0.34.0", launch: *uneven}
    evidence: ["vllm 0.36.0 vllm/config/model.py:1894", sglang 1.0.1 sglang/srt/layers/moe/fused_moe_triton/layer.py]

  - code: expert-group-does-not-divide
    title: The expert group does not divide the tensor-parallel group
    when: {engine: [sglang], runs.expert_ranks: {min: 2}}
    needs: {expert_groups: {multiple_of: 1}}
    effect: fails
    setting: expert_ranks
    why: >-
      {name.expert_ranks} shares out the {tp} tensor-parallel GPUs and adds none. It is {expert_ranks}, which does not
      divide them, so SGLang will not start.
    fix: Set {name.expert_ranks} to {tp} or one of its divisors.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 4 --ep-size 8, --ep-size 2]
      passes: [--tp 8 --ep-size 8, --tp 4 --ep-size 8 --moe-a2a-backend deepep]
    evidence: [sglang 1.0.1 sglang/srt/distributed/parallel_state.py]

  - code: eplb-needs-several-ranks
    title: Expert load balancing with the experts on one GPU
    when: {eplb: [true], runs.expert_ranks: [1]}
    any: [{engine: [sglang]}, {expert_parallel: [true]}]
    effect: fails
    setting: eplb
    why: >-
      {name.eplb} moves experts between GPUs, but this launch does not divide its experts among several. The server will
      not start.
    repair: {eplb: null}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --enable-eplb
        - {engine: vllm, engine_version: "0.35.0", launch: -ep --enable-eplb}
      passes:
        - --tp 8 --enable-eplb --ep-size 2
        - --tp 8 --enable-eplb --moe-a2a-backend deepep
        - {engine: vllm, engine_version: "0.35.0", launch: -tp 8 --enable-eplb}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/parallel_hook.py:1037", "vllm 0.36.0 vllm/config/parallel.py:785"]

  - code: eplb-needs-deepep-mode
    title: Expert load balancing cannot count tokens in DeepEP's automatic mode
    when: {engine: [sglang], eplb: [true], deepep_mode: [auto], moe_backend: {not: [flashinfer_cutedsl]}}
    any: [{all_to_all: [deepep]}, {attention: [mla], prefill_cp: [true], cp_strategy: [zigzag]}]  # zigzag turns DeepEP on
    effect: fails
    setting: deepep_mode
    why: SGLang will not start with {name.eplb} and DeepEP, unless DeepEP is held to one of its two modes.
    fix: Set {name.deepep_mode} normal on a server that prefills, or low_latency on a decode server.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--tp 8 --enable-eplb --moe-a2a-backend deepep, --tp 8 --enable-eplb --enable-prefill-cp --cp-strategy zigzag]
      passes:
        - --tp 8 --enable-eplb --moe-a2a-backend deepep --deepep-mode normal
        - {model: nvidia/MiniMax-M3-NVFP4, launch: --tp 8 --enable-eplb --moe-a2a-backend deepep --moe-runner-backend flashinfer_cutedsl}
    evidence: ["sglang 1.0.1 sglang/srt/eplb/expert_distribution.py:460"]

  - code: eplb-setting-without-eplb
    title: Redundant or elastic experts without load balancing
    when: {engine: [vllm], eplb: [false]}
    any: [{redundant_experts: {min: 1}}, {elastic_experts: [true]}]
    effect: fails
    setting: eplb
    why: Redundant experts and elastic expert parallelism are parts of {name.eplb}. Without that, vLLM will not start.
    fix: Add {name.eplb} and {name.expert_parallel}, or remove those settings.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires: [-tp 8 -ep --eplb-config.num_redundant_experts 1, -dp 8 -ep --enable-elastic-ep]
      passes: [-tp 8 -ep --eplb-config.num_redundant_experts 0, -dp 8 -ep --enable-elastic-ep --enable-eplb]
    evidence: ["vllm 0.36.0 vllm/config/parallel.py:803,1285"]

  - code: elastic-experts-conflict
    title: Elastic expert parallelism refuses this layout
    when: {engine: [vllm], elastic_experts: [true]}
    any: [{pipeline_parallel: {min: 2}}, {hybrid_balancer: [true]}, {external_balancer: [true], release: {until: "0.33.0"}}]
    effect: fails
    setting: elastic_experts
    why: >-
      vLLM {release} will not start with {name.elastic_experts} together with pipeline parallelism or this outside load
      balancer.
    fix: Remove {name.elastic_experts}, or the feature that it refuses.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.33.0"}
      fires:
        - -dp 8 --enable-elastic-ep -pp 2
        - -dp 8 --enable-elastic-ep --data-parallel-hybrid-lb
        - {engine_version: "0.32.0", launch: -dp 8 --enable-elastic-ep --data-parallel-external-lb}
      passes: [-dp 8 --enable-elastic-ep --data-parallel-external-lb]
    evidence: ["vllm 0.36.0 vllm/config/parallel.py:1287,1292", "vllm 0.32.0 vllm/config/parallel.py:964"]

  - code: eplb-model-unsupported
    title: The model has no expert load balancing here
    when: {engine: [vllm], eplb: [true]}
    any:
      - {family: [deepseek-v4.1], vendor: [amd], release: {since: "0.35.0"}, moe_backend: {not: [aiter_mega_moe]}}
      - {family: [deepseek-v4], moe_backend: [aiter_mega_moe]}
      - {quantization: [mxfp8]}
    effect: fails
    setting: eplb
    why: vLLM {release} cannot balance this model's {quantization} experts on this GPU with this MoE backend, and will not start with {name.eplb}.
    repair: {eplb: null, redundant_experts: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: mi355x, engine: vllm, engine_version: "0.35.0"}
      fires:
        - -tp 8 -ep --enable-eplb
        - {model: deepseek-v4-flash, launch: -dp 8 -ep --enable-eplb --moe-backend aiter_mega_moe}
        - {model: minimax-m3, launch: -tp 8 -ep --enable-eplb}
      passes:
        - -dp 8 -ep --enable-eplb --moe-backend aiter_mega_moe
        - {gpu: h200, launch: -tp 8 -ep --enable-eplb}
        - {engine_version: "0.33.0", launch: -tp 8 -ep --enable-eplb}
    evidence:
      - "vllm 0.36.0 vllm/models/deepseek_v41/amd/model.py:180"
      - "vllm 0.36.0 vllm/models/deepseek_v4/amd/model.py:667"
      - "vllm 0.36.0 vllm/model_executor/layers/fused_moe/routed_experts.py:224"

  - code: chunk-exceeds-dispatch-buffer
    title: A prefill chunk does not fit in the all-to-all buffer
    when: {engine: [sglang], dispatch_share: {min: 1.0000001}}
    any:
      - {all_to_all: [mori, deepep_v2]}
      - {vendor: [nvidia], attention: [compressed]}
      - {vendor: [nvidia], quantization: [nvfp4], release: {since: "0.5.21"}}
    effect: fails
    setting: batched_tokens
    why: >-
      A prefill chunk of {runs.prefill_chunk} tokens needs {dispatch_share} times the room that the all-to-all backend
      has on each GPU. SGLang will not start.
    fix: >-
      Lower {name.batched_tokens} by that factor, or raise the backend's limit by it: {name.mori_tokens} for mori,
      {name.deepep_v2_tokens} for deepep_v2, and {name.mega_moe_tokens} for megamoe.
    examples:
      target: {model: glm-5.3, gpu: mi355x, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {model: deepseek-v4-flash, gpu: b200, launch: --tp 8 --moe-runner-backend megamoe}
        - --tp 8 --moe-a2a-backend mori
        - --tp 8 --moe-a2a-backend mori --chunked-prefill-size 4160
        - {gpu: h200, launch: --tp 8 --moe-a2a-backend deepep_v2}
        - {model: deepseek-v4-flash, gpu: b200, launch: --tp 8 --moe-a2a-backend megamoe}
        - {model: nvidia/GLM-5.2-NVFP4, gpu: b200, engine_version: "0.5.21", launch: --tp 8 --moe-a2a-backend megamoe}
      passes:
        - --tp 8 --moe-a2a-backend mori --attn-dp-size 4
        - --tp 8 --moe-a2a-backend mori --disaggregation-mode decode
        - SGLANG_MORI_NUM_MAX_DISPATCH_TOKENS_PER_RANK=16384 --tp 8 --moe-a2a-backend mori
        - {gpu: h200, launch: --tp 8 --moe-a2a-backend deepep_v2 --chunked-prefill-size 1024}
        - {gpu: b200, launch: --tp 8 --moe-a2a-backend megamoe}
        - {model: deepseek-v4-flash, launch: --tp 8 --moe-a2a-backend megamoe}
        - {model: nvidia/GLM-5.2-NVFP4, gpu: b200, engine_version: "0.5.20", launch: --tp 8 --moe-a2a-backend megamoe}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:751,952", "sglang 1.0.1 sglang/srt/arg_groups/mega_moe_hook.py:386"]

  - code: deepep-v2-setup
    title: DeepEP v2 refuses this MoE setup
    when: {engine: [sglang], all_to_all: [deepep_v2]}
    any:
      - {moe_backend: {not: [auto, deep_gemm]}}
      - {fused_shared_experts: [true]}
      - {attention: [compressed], quantization: [mxfp4]}
    effect: fails
    setting: all_to_all
    why: >-
      SGLang will not start with DeepEP v2 here. It needs FP8 or bf16 experts and the deep_gemm MoE backend, and refuses
      fused shared experts.
    fix: Set {name.all_to_all} deepep.
    examples:
      target: {model: deepseek-v3.2, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --moe-a2a-backend deepep_v2 --moe-runner-backend triton
        - --moe-a2a-backend deepep_v2 --enforce-shared-experts-fusion
        - {model: deepseek-v4-flash, launch: --moe-a2a-backend deepep_v2}
      passes:
        - --moe-a2a-backend deepep_v2 --moe-runner-backend deep_gemm
        - {model: sgl-project/DeepSeek-V4-Flash-FP8, launch: --moe-a2a-backend deepep_v2}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/moe_hook.py:598,611", "sglang 1.0.1 sglang/srt/layers/moe/fused_moe_triton/layer.py:381"]

  - code: minimax-nvfp4-all-to-all
    title: MiniMax-M3.1 refuses this all-to-all backend on Blackwell
    when:
      engine: [sglang]
      model: [minimax-m3.1-flash]
      quantization: [nvfp4]
      arch: [sm100, sm103]
      all_to_all: {not: [null, none, megamoe]}
      moe_backend: {not: [flashinfer_cutedsl]}
    effect: fails
    setting: all_to_all
    why: SGLang will not start this checkpoint with the {all_to_all} backend. With this MoE backend it takes only megamoe or none.
    repair: {all_to_all: null}
    examples:
      target: {model: minimax-m3.1-flash, gpu: b200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 4 --moe-a2a-backend deepep
        - {gpu: b300, launch: --tp 4 --moe-a2a-backend deepep}
      passes:
        - --tp 4 --moe-a2a-backend megamoe
        - --tp 4 --moe-a2a-backend deepep --moe-runner-backend flashinfer_cutedsl
        - --tp 4 --moe-a2a-backend none
        - --tp 4
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/model_overrides/minimax_m3.py:123,135"]
