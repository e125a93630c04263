# SGLang's options for scheduling, tokenizing and images that exclude each other, or need another.
dialects:
  - engine: sglang
    settings:
      torch_compile: {names: [--enable-torch-compile], default: false}
      unpadded_graphs: {names: [--disable-cuda-graph-padding], default: false}
      batch_tokenizer: {names: [--enable-tokenizer-batch-encode], default: false}
      dynamic_tokenizer: {names: [--enable-dynamic-batch-tokenizer], default: false}
      retraction_policy: {names: [--retraction-policy], default: length}
      multiplexing: {names: [--enable-pdmux], default: false}
      free_slots_delay: {names: [--min-free-slots-delay]}
      receive_interval: {names: [--scheduler-recv-interval], default: 1}
      vision_server: {names: [--encoder-only], default: false}
      image_transport: {names: [--mm-feature-transport]}
      returned_selections: {names: [--enable-return-indexer-topk], default: false}
      lora_overlap: {names: [--enable-lora-overlap-loading], kind: presence, default: false}
      loaded_loras: {names: [--max-host-loras, --max-loaded-loras]}
      public_name: {names: [--served-model-name]}

facts:
  - {name: colon_in_public_name, about: whether the served model's name holds a colon, type: bool}

outcomes:
  - fact: colon_in_public_name
    when: {engine: [sglang], public_name: {not: [null]}}
    cases: [{computed: contains, using: {fact: public_name, text: ":"}}]
    evidence: &colon ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:500"]

rules:
  - code: served-name-has-colon
    title: The served model's name holds a colon
    when: {engine: [sglang], colon_in_public_name: [true]}
    effect: fails
    setting: public_name
    why: SGLang reads what follows a colon as the name of a LoRA adapter, and will not start with one in {name.public_name}.
    fix: Choose a name without a colon.
    examples:
      target: &glm {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: ["--tp 8 --served-model-name glm:fp8"]
      passes: [--tp 8 --served-model-name glm-fp8]
    evidence: *colon

  - code: compile-needs-graph-padding
    title: torch.compile needs padded graphs
    when: {engine: [sglang], torch_compile: [true], unpadded_graphs: [true]}
    effect: fails
    setting: unpadded_graphs
    why: SGLang will not start with both {name.torch_compile} and {name.unpadded_graphs}, since it would compile every batch size.
    repair: {unpadded_graphs: null}
    examples:
      target: *glm
      fires: [--tp 8 --enable-torch-compile --disable-cuda-graph-padding]
      passes: [--tp 8 --enable-torch-compile]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:442"]

  - code: two-batch-tokenizers
    title: Two ways to batch the tokenizer are on
    when: {engine: [sglang], batch_tokenizer: [true], dynamic_tokenizer: [true]}
    effect: fails
    setting: batch_tokenizer
    why: SGLang will not start with both {name.batch_tokenizer} and {name.dynamic_tokenizer}.
    repair: {batch_tokenizer: null}
    examples:
      target: *glm
      fires: [--tp 8 --enable-tokenizer-batch-encode --enable-dynamic-batch-tokenizer]
      passes: [--tp 8 --enable-dynamic-batch-tokenizer]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/serving_hook.py:664"]

  - code: retraction-needs-priorities
    title: Retraction by priority needs priority scheduling
    when: {engine: [sglang], retraction_policy: [priority], priority_scheduling: [false]}
    effect: fails
    setting: retraction_policy
    why: SGLang will not start with {name.retraction_policy} priority unless {name.priority_scheduling} is on.
    fix: Add {name.priority_scheduling}, or remove {name.retraction_policy}.
    examples:
      target: *glm
      fires: [--tp 8 --retraction-policy priority]
      passes: [--tp 8 --retraction-policy priority --enable-priority-scheduling]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:582"]

  - code: multiplexing-conflict
    title: Prefill and decode multiplexing needs a plain scheduler
    when: {engine: [sglang], release: {until: "1.0.1"}, multiplexing: [true]}
    any:
      - {pipeline_parallel: {min: 2}}
      - {batched_tokens: {not: [-1]}}
      - {disaggregation: [prefill, decode]}
      - {no_overlap_schedule: [false]}
    effect: fails
    setting: multiplexing
    why: >-
      SGLang starts with {name.multiplexing} only if it has {name.batched_tokens} -1 and {name.no_overlap_schedule}, and
      neither pipeline parallelism nor disaggregation.
    repair: {multiplexing: null}
    examples:
      target: {<<: *glm, engine_version: "0.5.23"}
      fires:
        - --tp 8 --enable-pdmux --chunked-prefill-size -1 --disable-overlap-schedule --pp-size 2
        - --tp 8 --enable-pdmux --disable-overlap-schedule
        - --tp 8 --enable-pdmux --chunked-prefill-size -1 --disable-overlap-schedule --disaggregation-mode prefill
        - --tp 8 --enable-pdmux --chunked-prefill-size -1
      passes: [--tp 8 --enable-pdmux --chunked-prefill-size -1 --disable-overlap-schedule]
    evidence: ["sglang 0.5.23 sglang/srt/arg_groups/validation_hook.py:250-259"]

  - code: pipeline-delays-requests
    title: Pipeline parallelism refuses options that hold requests back
    when: {engine: [sglang], pipeline_parallel: {min: 2}}
    any: [{free_slots_delay: {not: [null]}}, {receive_interval: {min: 2}, release: {since: "1.0.1"}}]
    effect: fails
    setting: pipeline_parallel
    why: SGLang will not start a pipeline with {name.free_slots_delay} or, from 1.0, with {name.receive_interval} above 1.
    repair: {free_slots_delay: null, receive_interval: null}
    examples:
      target: *glm
      fires: [--tp 8 --pp-size 2 --min-free-slots-delay 4, --tp 8 --pp-size 2 --scheduler-recv-interval 2]
      passes:
        - {engine_version: "0.5.23", launch: --tp 8 --pp-size 2 --scheduler-recv-interval 2}
        - --tp 8 --pp-size 1 --min-free-slots-delay 4
        - --tp 8 --pp-size 2
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/validation_hook.py:382,386"]

  - code: fake-transfer-on-prefill
    title: The fake transfer backend is only for a decode server
    when: {engine: [sglang], transfer_backend: [fake]}
    any: [{disaggregation: [prefill]}, {disaggregation: [decode], decode_radix_cache: [true]}]
    effect: fails
    setting: transfer_backend
    why: SGLang takes the fake transfer backend only on a decode server without a radix cache, so it will not start.
    repair: {transfer_backend: null}
    examples:
      target: *glm
      fires:
        - --tp 8 --disaggregation-transfer-backend fake --disaggregation-mode prefill
        - --tp 8 --disaggregation-transfer-backend fake --disaggregation-mode decode --disaggregation-decode-enable-radix-cache
      passes: [--tp 8 --disaggregation-transfer-backend fake --disaggregation-mode decode]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/pd_disaggregation_hook.py:124,164"]

  - code: separate-encoder-unsupported
    title: SGLang cannot serve this model's vision encoder separately
    when: {engine: [sglang], family: {not: [glm-5.3-flash]}}
    any:
      - {remote_vision: [true], family: {not: [minimax-m3]}}
      - {vision_server: [true], family: {not: [minimax-m3]}}
      - {remote_vision: [true], release: {until: "0.5.23"}}
      - {vision_server: [true], release: {until: "0.5.23"}}
    effect: fails
    setting: remote_vision
    why: >-
      {name.remote_vision} and {name.vision_server} put a model's vision encoder on a server of its own. SGLang {release}
      cannot do that for this model, and will not start.
    repair: {remote_vision: null, vision_server: null}
    examples:
      target: *glm
      fires:
        - --tp 8 --language-only
        - --tp 8 --encoder-only
        - {model: MiniMaxAI/MiniMax-M3, engine_version: "0.5.22", launch: --tp 8 --language-only}
        - {model: MiniMaxAI/MiniMax-M3, engine_version: "0.5.22", launch: --tp 8 --encoder-only}
      passes:
        - {model: MiniMaxAI/MiniMax-M3, launch: --tp 8 --language-only}
        - {model: glm-5.3-flash, launch: --tp 8 --language-only}
        - {model: MiniMaxAI/MiniMax-M3, engine_version: "0.5.23", launch: --tp 8 --language-only --encoder-only}
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/pd_disaggregation_hook.py:410"]

  - code: image-transport-unavailable
    title: Image features cannot travel through CUDA memory here
    when: {engine: [sglang], image_transport: [cuda_ipc, cuda_vmm], vision_server: [false]}
    any: [{vendor: [amd]}, {image_transport: [cuda_ipc], nodes: {min: 2}}, {image_transport: [cuda_vmm], pipeline_parallel: {min: 2}}]
    effect: fails
    setting: image_transport
    why: >-
      SGLang will not start with {name.image_transport} {image_transport}. It needs NVIDIA GPUs, cuda_ipc needs a single
      node, and cuda_vmm refuses pipeline parallelism.
    repair: {image_transport: null}
    examples:
      target: {<<: *glm, model: glm-5.3-flash}
      fires:
        - {gpu: mi355x, launch: SGLANG_USE_AITER=1 --tp 8 --mm-feature-transport cuda_ipc}
        - --tp 8 --mm-feature-transport cuda_ipc --nnodes 2
        - --tp 8 --mm-feature-transport cuda_vmm --pp-size 2
      passes:
        - --tp 8 --mm-feature-transport cuda_ipc
        - --tp 8 --mm-feature-transport cuda_vmm
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/serving_hook.py:781-803"]

  - code: returned-selections-need-attention-dp
    title: Returning the indexer's selections needs one attention group for each GPU
    when: {engine: [sglang], returned_selections: [true], attention: [mla], vendor: [nvidia], head_ranks: {min: 2}, prefill_cp: [false]}
    effect: fails
    setting: returned_selections
    why: SGLang will not start with {name.returned_selections} while {head_ranks} GPUs share each request's attention.
    fix: Use as many data-parallel attention groups as {name.tp}, or remove {name.returned_selections}.
    examples:
      target: *glm
      fires: [--tp 8 --enable-return-indexer-topk]
      passes: [--tp 8 --attn-dp-size 8 --enable-return-indexer-topk]
    evidence: ["sglang 1.0.1 sglang/srt/state_capturer/indexer_topk.py:33"]

  - code: lora-overlap-needs-limit
    title: Loading adapters in the background needs a limit on them
    when: {engine: [sglang], lora: [true], lora_overlap: [true], loaded_loras: [null]}
    effect: fails
    setting: lora_overlap
    why: SGLang pins every loaded adapter in host memory for {name.lora_overlap}, and will not start without {name.loaded_loras}.
    fix: Set {name.loaded_loras} to at most twice the adapters in a batch, which is 16 by default.
    examples:
      target: *glm
      fires: [--tp 8 --enable-lora --enable-lora-overlap-loading]
      passes: [--tp 8 --enable-lora --enable-lora-overlap-loading --max-host-loras 16]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/lora_hook.py:70"]
