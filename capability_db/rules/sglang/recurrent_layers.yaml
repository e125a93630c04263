# What SGLang refuses for the state that linear-attention layers keep. Its flags call that state "mamba".
dialects:
  - engine: sglang
    settings:
      state_cache: {names: [--mamba-radix-cache-strategy], default: auto}
      state_interval: {names: [--mamba-track-interval], default: 256}
      state_dtype: {names: [--mamba-ssm-dtype]}
      state_replay: {names: [--enable-linear-replayssm], default: false}
      draft_state_replay: {names: [--enable-linear-replayssm-spec], default: false}
      linear_kernel: {names: [--linear-attn-backend], default: triton}
      linear_prefill_kernel: {names: [--linear-attn-prefill-backend]}
      linear_decode_kernel: {names: [--linear-attn-decode-backend]}
      linear_verify_kernel: {names: [--linear-attn-verify-backend]}

facts:
  - {name: runs.linear_prefill_kernel, about: the linear-attention kernel for prefill}
  - {name: runs.linear_decode_kernel, about: the linear-attention kernel for decode}
  - {name: state_interval_pages, about: the pages between two saved recurrent states, type: number}

outcomes:
  - fact: runs.linear_prefill_kernel
    when: &recurrent {engine: [sglang], has.recurrent_layers: [true]}
    cases: [{when: {linear_prefill_kernel: [null]}, same_as: linear_kernel}, {same_as: linear_prefill_kernel}]
    evidence: &kernels ["sglang 1.0.1 sglang/srt/arg_groups/attention_hook.py:345-430"]
  - fact: runs.linear_decode_kernel
    when: *recurrent
    cases: [{when: {linear_decode_kernel: [null]}, same_as: linear_kernel}, {same_as: linear_decode_kernel}]
    evidence: *kernels
  - fact: state_interval_pages
    when: *recurrent
    cases: [{computed: quotient, using: {of: [state_interval, runs.block_size]}}]
    evidence: &interval ["sglang 1.0.1 sglang/srt/arg_groups/mamba_hook.py:140"]

rules:
  - code: state-cache-strategy
    title: The radix cache cannot keep recurrent states in the way named
    when: {engine: [sglang], runs.radix_cache: [true]}
    any:
      - {has.recurrent_layers: [false], state_cache: [extra_buffer, extra_buffer_lazy], release: {since: "0.5.21"}}
      - {has.recurrent_layers: [true], state_cache: [no_buffer], runs.block_size: {min: 2}, disaggregation: {not: [decode]}}
      - {has.recurrent_layers: [true], state_cache: [extra_buffer_lazy], disaggregation: [prefill, decode], release: {until: "1.0.1"}}
      - {has.recurrent_layers: [true], state_cache: [extra_buffer_lazy], no_overlap_schedule: [true]}
      - {has.recurrent_layers: [true], state_cache: [extra_buffer_lazy], pipeline_parallel: {min: 2}}
    effect: fails
    setting: state_cache
    why: >-
      SGLang {release} will not start with {name.state_cache} {state_cache} here. The extra buffers are only for models
      with recurrent layers, no_buffer needs pages of one token, and extra_buffer_lazy needs the overlap scheduler and,
      before 1.0, a server that does both prefill and decode.
    repair: {state_cache: null}
    examples:
      target: &qwen {model: Qwen/Qwen3.8-Flash-Next, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - {model: glm-5.3, launch: --tp 8 --mamba-radix-cache-strategy extra_buffer}
        - --tp 4 --mamba-radix-cache-strategy no_buffer
        - {engine_version: "0.5.23", launch: --tp 4 --mamba-radix-cache-strategy extra_buffer_lazy --disaggregation-mode prefill}
        - --tp 4 --mamba-radix-cache-strategy extra_buffer_lazy --disable-overlap-schedule
        - {model: glm-5.3-flash, launch: --tp 4 --mamba-radix-cache-strategy extra_buffer_lazy --pp-size 2}
        - {model: glm-5.3, engine_version: "0.5.21", launch: --tp 8 --mamba-radix-cache-strategy extra_buffer_lazy}
        - {engine_version: "0.5.23", launch: --tp 4 --mamba-radix-cache-strategy no_buffer --disaggregation-mode prefill}
      passes:
        - --tp 4 --mamba-radix-cache-strategy extra_buffer_lazy --disaggregation-mode prefill
        - --tp 4 --mamba-radix-cache-strategy no_buffer --disable-radix-cache
        - {engine_version: "0.5.23", launch: --tp 4 --mamba-radix-cache-strategy extra_buffer_lazy}
        - {model: nvidia/GLM-5.3-Flash-NVFP4, gpu: mi355x, launch: --tp 4 --mamba-radix-cache-strategy no_buffer}
    evidence:
      - "sglang 1.0.1 sglang/srt/arg_groups/model_hook.py:1056"
      - "sglang 1.0.1 sglang/srt/arg_groups/mamba_hook.py:130,162"
      - "sglang 1.0.1 sglang/srt/mem_cache/kv_cache_configurator.py:3763"

  - code: state-interval-not-whole-pages
    title: Recurrent states would be saved in the middle of a page
    when: {<<: *recurrent, runs.radix_cache: [true], disaggregation: {not: [decode]}, state_interval_pages: {min: 0}}
    needs: {state_interval_pages: {multiple_of: 1}}
    effect: fails
    setting: state_interval
    why: SGLang will not start, because {name.state_interval} is {state_interval} and this model's pages hold {runs.block_size} tokens.
    repair: {state_interval: null}
    examples:
      target: *qwen
      fires: [{model: glm-5.3-flash, launch: --tp 8 --mamba-track-interval 128}]
      passes:
        - --tp 4 --mamba-track-interval 128
        - {model: glm-5.3-flash, launch: --tp 8}
    evidence: *interval

  - code: linear-kernel-with-radix-cache
    title: The radix cache needs Triton as the general linear-attention backend
    when: {<<: *recurrent, runs.radix_cache: [true], disaggregation: {not: [decode]}, linear_kernel: {not: [triton]}, runs.block_size: {min: 2}}
    effect: fails
    setting: linear_kernel
    why: With {name.linear_kernel} {linear_kernel}, SGLang caches recurrent states only for pages of one token, so this model will not start.
    fix: Remove {name.linear_kernel}, and name the kernel in {name.linear_prefill_kernel} or {name.linear_decode_kernel}.
    repair: {linear_kernel: null}
    examples:
      target: *qwen
      fires: [--tp 4 --linear-attn-backend flashinfer]
      passes:
        - --tp 4 --linear-attn-backend flashinfer --disable-radix-cache
        - --tp 4 --linear-attn-decode-backend flashinfer
        - {model: glm-5.3-flash, gpu: mi325x, engine_version: "0.5.21", launch: --tp 4 --linear-attn-backend flashinfer}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/mamba_hook.py:122,162"]

  - code: linear-kernel-unavailable
    title: The linear-attention kernel named does not serve this GPU or model
    when: *recurrent
    any:
      - {runs.linear_decode_kernel: [nvidia_kda, ptx_kda, flydsl, intel_xpu]}
      - {linear_decode_kernel: [flashkda]}
      - {vendor: [amd], runs.linear_decode_kernel: [flashinfer, cutedsl, helion]}
      - {vendor: [amd], runs.linear_prefill_kernel: [flashinfer, cutedsl, helion, nvidia_kda, ptx_kda]}
      - {family: [qwen3.8-flash-next], runs.linear_decode_kernel: [helion]}
      - {family: [qwen3.8-flash-next], runs.linear_prefill_kernel: [helion, flashkda, nvidia_kda, ptx_kda]}
      - {family: [qwen3.8-flash-next], runs.linear_prefill_kernel: [flashinfer], deterministic: [true]}
      - {family: [glm-5.3-flash], runs.linear_prefill_kernel: [flashinfer], release: {until: "0.5.22"}}
      - {runs.linear_prefill_kernel: [flydsl], arch: {not: [gfx950]}}
    effect: fails
    setting: linear_decode_kernel
    why: >-
      SGLang {release} will not start this model here with {runs.linear_prefill_kernel} for linear-attention prefill and
      {runs.linear_decode_kernel} for decode. Only the Triton kernels serve every model, GPU and mode.
    repair: {linear_kernel: null, linear_prefill_kernel: null, linear_decode_kernel: null}
    examples:
      target: *qwen
      fires:
        - --tp 4 --linear-attn-decode-backend ptx_kda
        - --tp 4 --linear-attn-decode-backend flashkda
        - {gpu: mi355x, launch: --tp 4 --linear-attn-decode-backend flashinfer}
        - {gpu: mi355x, launch: --tp 4 --linear-attn-prefill-backend flashinfer}
        - --tp 4 --linear-attn-decode-backend helion
        - --tp 4 --linear-attn-prefill-backend flashkda
        - --tp 4 --linear-attn-prefill-backend flashinfer --enable-deterministic-inference
        - {model: glm-5.3-flash, engine_version: "0.5.21", launch: --tp 8 --linear-attn-prefill-backend flashinfer}
        - --tp 4 --linear-attn-prefill-backend flydsl
        - {model: nvidia/GLM-5.3-Flash-NVFP4, gpu: mi355x, launch: --tp 4 --linear-attn-decode-backend helion}
      passes:
        - --tp 4 --linear-attn-prefill-backend flashinfer --linear-attn-decode-backend flashinfer
        - {gpu: mi355x, launch: --tp 4 --linear-attn-prefill-backend flydsl}
        - {model: glm-5.3-flash, gpu: mi325x, engine_version: "0.5.21", launch: --tp 4 --linear-attn-prefill-backend flashkda}
        - {model: glm-5.3-flash, engine_version: "0.5.23", launch: --tp 8 --linear-attn-prefill-backend flashinfer --linear-attn-decode-backend helion}
    evidence:
      - "sglang 1.0.1 sglang/srt/layers/attention/linear/gdn_backend.py:315,377-456"
      - "sglang 1.0.1 sglang/srt/layers/attention/linear/kda_backend.py:209-345"
      - "sglang 1.0.1 sglang/srt/arg_groups/attention_hook.py:350,368"

  - code: linear-kernel-needs-bf16-state
    title: FlashInfer's linear attention on Blackwell needs a bf16 state
    when: {<<: *recurrent, arch: [sm100, sm103], state_dtype: {not: [bfloat16]}}
    any: [{runs.linear_decode_kernel: [flashinfer]}, {linear_verify_kernel: [flashinfer]}]
    effect: fails
    setting: state_dtype
    why: On this GPU, FlashInfer's linear-attention decode reads only a bf16 recurrent state, so SGLang will not start.
    fix: Set {name.state_dtype} bfloat16, or use the triton kernel for decode and verification.
    examples:
      target: {<<: *qwen, gpu: b200}
      fires:
        - --tp 4 --linear-attn-decode-backend flashinfer
        - --tp 4 --linear-attn-verify-backend flashinfer
        - {gpu: b300, launch: --tp 4 --linear-attn-decode-backend flashinfer}
      passes: [--tp 4 --linear-attn-decode-backend flashinfer --mamba-ssm-dtype bfloat16]
    evidence: *kernels

  - code: state-replay-conflict
    title: ReplaySSM refuses this kind of server
    when: {engine: [sglang]}
    any:
      - {state_replay: [true], disaggregation: [prefill, decode]}
      - {state_replay: [true], has.recurrent_layers: [true], runs.radix_cache: [true], runs.block_size: {min: 2}}
      - {draft_state_replay: [true], disaggregation: [prefill]}
      - {draft_state_replay: [true], state_replay: [true]}
    effect: fails
    setting: state_replay
    why: >-
      SGLang will not start with {name.state_replay} on a prefill or decode server or with the radix cache, nor with
      {name.draft_state_replay} on a prefill server. The two also exclude each other.
    repair: {state_replay: null, draft_state_replay: null}
    examples:
      target: *qwen
      fires:
        - --tp 4 --enable-linear-replayssm --disaggregation-mode decode
        - --tp 4 --enable-linear-replayssm
        - --tp 4 --enable-linear-replayssm-spec --disaggregation-mode prefill
        - --tp 4 --enable-linear-replayssm-spec --enable-linear-replayssm --disable-radix-cache
      passes: [--tp 4 --enable-linear-replayssm --disable-radix-cache]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/attention_hook.py:456,467,541,547"]

  # Linear attention stays tensor-parallel while the other layers divide the prompt, so both must use the same GPUs.
  - code: glm-flash-context-parallel-conflict
    title: GLM-5.3-Flash's prefill context parallelism refuses another setting
    when: {engine: [sglang], family: [glm-5.3-flash], release: {since: "0.5.22"}, prefill_cp: [true], attention_tp: {min: 2}}
    any:
      - {cp_strategy: [zigzag]}
      - &part {prefill_context_parallel: {min: 2}, head_ranks: {min: 2}}
      - &groups {runs.attention_groups: {min: 2}}
      - &mixed {mixed_chunk: [true]}
      - {data_parallel: {min: 2}}
      - {draft_method: [NGRAM, EAGLE3, DSPARK, STANDALONE]}
      - {disaggregation: [prefill], release: {until: "0.5.23"}}
      - {disaggregation: [prefill], release: {until: "1.0.1"}, draft_method: {not: [DFLASH]}}
      - {disaggregation: [prefill], transfer_backend: [nixl, mori]}
      - {disaggregation: [prefill], pipeline_parallel: {min: 2}}
      - {disaggregation: [prefill], runs.expert_ranks: {min: 2}, all_to_all: [null, none]}
    effect: fails
    setting: prefill_cp
    why: >-
      SGLang {release} will not start this launch. For this model, prefill context parallelism must be interleaved and
      span all GPUs, without mixed chunks or a separate draft. A prefill server needs 1.0, Mooncake, and neither
      pipeline nor expert parallelism.
    fix: Remove {name.prefill_cp} and its options, or the setting that it refuses.
    examples:
      target: {<<: *qwen, model: glm-5.3-flash}
      fires:
        - --tp 8 --enable-prefill-cp --cp-strategy zigzag
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --attn-cp-size 4
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --attn-dp-size 2
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --enable-mixed-chunk
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --speculative-algorithm NGRAM
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill --ep-size 8
        - {engine_version: "0.5.23", launch: &prefill --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill}
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill --disaggregation-transfer-backend mori
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill --pp-size 2
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill --ep-size 8 --moe-a2a-backend none
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --speculative-algorithm STANDALONE
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --speculative-algorithm EAGLE3
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --speculative-algorithm DSPARK
        - {engine_version: "0.5.23", launch: --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill --attn-dp-size 4}
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill --disaggregation-transfer-backend nixl
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill --dp-size 2
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --attn-cp-size 2
      passes:
        - *prefill
        - --tp 8 --enable-prefill-cp --cp-strategy interleave --speculative-algorithm EAGLE
        - {engine_version: "0.5.23", launch: --tp 8 --enable-prefill-cp --cp-strategy interleave --disaggregation-mode prefill --speculative-algorithm DFLASH}
        - --enable-prefill-cp --cp-strategy interleave --enable-mixed-chunk
        - {engine_version: "0.5.22", launch: --tp 8 --enable-prefill-cp --cp-strategy interleave --speculative-algorithm EAGLE}
    evidence: &sharing ["sglang 1.0.1 sglang/srt/arg_groups/cp_tp_group_sharing_hook.py:54-130"]

  - code: qwen-context-parallel-conflict
    title: Qwen3.8-Flash-Next's prefill context parallelism refuses another setting
    when: {engine: [sglang], family: [qwen3.8-flash-next], release: {since: "0.5.23"}, prefill_cp: [true], prefill_context_parallel: {min: 2}}
    any:
      - {cp_strategy: [interleave]}
      - *part
      - *groups
      - *mixed
      - {draft_method: {not: [null]}}
      - {all_to_all: {not: [null, none]}}
      - {pipeline_parallel: {min: 2}}
      - {disaggregation: [decode]}
      - {expert_ranks: {min: 2}, expert_groups: {min: 2}}
      - {expert_ranks: {min: 2}, release: {until: "1.0.1"}}
    effect: fails
    setting: prefill_cp
    why: >-
      SGLang {release} will not start this launch. For this model, prefill context parallelism must be zigzag and span
      all GPUs. It refuses drafts, mixed chunks, all-to-all backends, pipelines and decode servers. From 1.0 it takes
      expert parallelism over all GPUs.
    fix: Remove {name.prefill_cp} and its options, or the setting that it refuses.
    examples:
      target: *qwen
      fires:
        - --tp 4 --enable-prefill-cp --attn-cp-size 4 --cp-strategy interleave
        - --tp 4 --enable-prefill-cp --attn-cp-size 2 --cp-strategy zigzag
        - --tp 4 --enable-prefill-cp --attn-cp-size 4 --cp-strategy zigzag --speculative-algorithm EAGLE
        - --tp 4 --enable-prefill-cp --attn-cp-size 4 --cp-strategy zigzag --pp-size 2
        - --tp 4 --enable-prefill-cp --attn-cp-size 4 --cp-strategy zigzag --ep-size 2
        - {engine_version: "0.5.23", launch: &experts --tp 4 --enable-prefill-cp --attn-cp-size 4 --cp-strategy zigzag --ep-size 4}
        - --tp 4 --enable-prefill-cp --attn-cp-size 4 --cp-strategy zigzag --ep-size 4 --disaggregation-mode decode
        - --tp 4 --enable-prefill-cp --attn-cp-size 2 --cp-strategy zigzag --attn-dp-size 3
        - {engine_version: "0.5.23", launch: --tp 4 --enable-prefill-cp --attn-cp-size 4 --cp-strategy zigzag --ep-size 3}
      passes:
        - *experts
        - {engine_version: "0.5.23", launch: --tp 4 --enable-prefill-cp --attn-cp-size 4 --cp-strategy zigzag --ep-size 1}
        - --tp 4 --enable-prefill-cp --attn-cp-size 1 --cp-strategy zigzag --pp-size 2
    evidence: *sharing

  - code: hisparse-with-recurrent-layers
    title: SGLang's HiSparse serves GLM-5.3-Flash only from 1.0
    when: {engine: [sglang], family: [glm-5.3-flash], hisparse: [true], release: {until: "1.0.1"}}
    effect: fails
    setting: hisparse
    why: SGLang {release} has no HiSparse pool for a model with recurrent layers, and stops with an AttributeError while it builds the cache.
    repair: {hisparse: null}
    examples:
      target: {<<: *qwen, model: glm-5.3-flash}
      fires: [{engine_version: "0.5.22", launch: &hisparse --tp 8 --enable-hisparse --disable-radix-cache}]
      passes: [*hisparse]
    evidence: ["sglang 0.5.22 sglang/srt/mem_cache/allocator/hisparse.py:78", sglang 1.0.1 sglang/srt/mem_cache/kv_cache_configurator.py]
