# SGLang's data-parallel attention, and the DeepEP exchange that usually goes with it.
outcomes:
  - fact: runs.attention_groups
    cases:
      - {when: {attention_data_parallel: {min: 2}}, same_as: attention_data_parallel}
      - {when: {dp_attention: [true]}, same_as: data_parallel}
      - {value: 1}
    evidence: &groups [sglang 1.0.1 sglang/srt/runtime_context.py]

  - fact: attention_tp
    cases: [{computed: quotient, using: {of: [tp, runs.attention_groups]}}]
    evidence: *groups

  - fact: dispatch.graph_tokens
    when: &low-latency {all_to_all: [deepep], deepep_mode: [auto, low_latency], disaggregation: ["null", decode]}
    cases:
      - {when: {no_decode_graphs: [false], decode_graphs: {not: [disabled]}}, computed: graph_dispatch_tokens, using: {least_default_batch: 160}}
    evidence: &dispatch ["sglang 1.0.1 sglang/srt/model_executor/runner/base_cuda_graph_runner.py:76", "sglang 1.0.1 sglang/srt/arg_groups/memory_hook.py:155"]

  - fact: dispatch.graph_share
    when: *low-latency
    cases: [{computed: quotient, using: {of: [dispatch.graph_tokens, dispatch_tokens]}}]
    evidence: *dispatch

rules:
  - code: deepep-dispatch-cap
    title: A decode step sends DeepEP more tokens than it has room for
    when: {engine: [sglang], dispatch.graph_share: {min: 1.0000001}}
    effect: fails
    setting: graph_batch
    why: >-
      SGLang will fail while it captures its decode graphs. The largest sends at least {dispatch.graph_tokens} tokens from
      each GPU, counting draft tokens, and DeepEP's low-latency mode has room for {dispatch_tokens}.
    fix: Lower {name.graph_batch} and {name.max_sequences}, or raise {name.dispatch_tokens}, which may be 1024 at most.
    unseen: DeepEP asserts it during graph capture.
    examples:
      target: {model: deepseek-ai/DeepSeek-V4-Pro-DSpark, gpu: b300, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep --cuda-graph-max-bs-decode 129 --max-running-requests 2048
        - {model: glm-5.3, launch: --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep --cuda-graph-max-bs-decode 256}
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep --max-running-requests 2048
        - >-
          SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK=512 --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep
          --speculative-algorithm DSPARK --max-running-requests 1024 --cuda-graph-max-bs-decode 128
      passes:
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep --max-running-requests 4096 --cuda-graph-max-bs-decode 128
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep --cuda-graph-max-bs-decode 256 --max-running-requests 1024
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep --max-running-requests 4096 --cuda-graph-max-bs-decode 256 --deepep-mode normal
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep --max-running-requests 4096 --cuda-graph-max-bs-decode 256 --disaggregation-mode prefill
        - --tp 8 --moe-a2a-backend deepep --max-running-requests 4096 --cuda-graph-max-bs-decode 512
        - >-
          SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK=768 --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep
          --speculative-algorithm DSPARK --max-running-requests 1024 --cuda-graph-max-bs-decode 128
    evidence: [{source: "https://github.com/sgl-project/sglang/issues/29942"}, &cap "sglang 1.0.1 sglang/srt/layers/moe/token_dispatcher/deepep.py:645"]

  - code: deepep-dispatch-cap-too-large
    title: DeepEP takes at most 1024 tokens from each GPU
    when: {all_to_all: [deepep], dispatch_tokens: {min: 1025}}
    effect: fails
    setting: dispatch_tokens
    why: SGLang will not start, because {name.dispatch_tokens} is {dispatch_tokens} and may be 1024 at most.
    repair: {dispatch_tokens: 1024}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK=1025 --tp 8 --moe-a2a-backend deepep]
      passes:
        - SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK=1024 --tp 8 --moe-a2a-backend deepep
        - SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK=2048 --tp 8
    evidence: [*cap]

  - code: deepep-fp4-experts-on-hopper
    title: DeepEP with MXFP4 experts was reported to fail on Hopper
    when: {engine: [sglang], arch: [sm90], attention: [compressed], quantization: [mxfp4], all_to_all: [deepep], moe_backend: [auto, deep_gemm]}
    effect: note
    setting: all_to_all
    why: >-
      With DeepEP, the MXFP4 experts run on DeepGEMM. One report had graph capture fail on H100, because that build of
      DeepGEMM had FP4 kernels only for Blackwell. advisor cannot tell whether yours has them.
    fix: If it fails, remove {name.all_to_all}, or serve a checkpoint with FP8 experts.
    examples:
      target: {model: deepseek-v4-flash, gpu: h100, engine: sglang, engine_version: "1.0.1"}
      fires:
        - &deepep --tp 4 --attn-dp-size 4 --moe-a2a-backend deepep
        - --tp 4 --attn-dp-size 4 --moe-a2a-backend deepep --moe-runner-backend deep_gemm
      passes: [--tp 4, {gpu: b200, launch: *deepep}, {model: sgl-project/DeepSeek-V4-Flash-FP8, launch: *deepep}]
    evidence: [{source: "https://github.com/sgl-project/sglang/issues/35557", measured_on: [H100 SXM]}]

  - code: bounded-replay-with-dp-attention
    title: Bounded replay does not work with this data-parallel attention layout
    when: {engine: [sglang], family: [deepseek-v4.1], swa_replay: [true], runs.attention_groups: {min: 2}}
    any:
      - {release: {until: "0.5.22"}}
      - {attention_tp: {min: 2}}
      - {all_to_all: {not: [null, none, megamoe]}}
      - {all_to_all: [megamoe], vendor: [amd]}
    effect: fails
    setting: swa_replay
    why: >-
      SGLang will not start with both {name.swa_replay} and this data-parallel attention. From 0.5.22 they combine, but
      only if each GPU is its own attention group and the experts use no all-to-all backend, or MegaMoE on NVIDIA.
    repair: {swa_replay: null}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: b200, engine: sglang, engine_version: "0.5.22"}
      fires:
        - {engine_version: "0.5.21", launch: --tp 8 --dp-size 8 --enable-dp-attention --enable-decoder-swa-bounded-replay}
        - --tp 4 --attn-dp-size 2 --enable-decoder-swa-bounded-replay
        - --tp 8 --attn-dp-size 8 --moe-a2a-backend deepep --enable-decoder-swa-bounded-replay
        - {gpu: mi355x, launch: &megamoe --tp 8 --attn-dp-size 8 --moe-a2a-backend megamoe --enable-decoder-swa-bounded-replay}
      passes:
        - --tp 8 --attn-dp-size 8 --enable-decoder-swa-bounded-replay
        - --tp 8 --attn-dp-size 2
        - --tp 8 --enable-decoder-swa-bounded-replay
        - *megamoe
        - {engine_version: "1.0.1", launch: --tp 8 --attn-dp-size 8 --enable-decoder-swa-bounded-replay}
    evidence: [&replay "sglang 0.5.21 sglang/srt/arg_groups/deepseek_v4_hook.py:286", sglang 1.0.1 sglang/srt/arg_groups/deepseek_v4_hook.py]

  - code: bounded-replay-with-prefill-graphs
    title: Bounded replay does not work with this prefill graph backend
    when: {engine: [sglang], family: [deepseek-v4.1], swa_replay: [true]}
    any: [{prefill_graphs: [full, tc_piecewise]}, {prefill_graphs: [breakable], release: {until: "0.5.22"}}]
    effect: fails
    setting: prefill_graphs
    why: >-
      SGLang will not start with both {name.swa_replay} and {prefill_graphs} prefill graphs. Bounded replay gives the late
      layers only the tail of each prompt, which is not the shape that was captured.
    repair: {prefill_graphs: disabled}
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: sglang, engine_version: "0.5.21"}
      fires:
        - &breakable --tp 8 --enable-decoder-swa-bounded-replay --cuda-graph-backend-prefill breakable
        - --tp 8 --enable-decoder-swa-bounded-replay --cuda-graph-backend-prefill tc_piecewise
        - {engine_version: "1.0.1", launch: --tp 8 --enable-decoder-swa-bounded-replay --cuda-graph-backend-prefill full}
      passes: [--tp 8 --cuda-graph-backend-prefill breakable, {engine_version: "0.5.22", launch: *breakable}]
    evidence: [*replay]
