rules:
  - code: lora-model-unsupported
    title: The model takes no LoRA adapters here
    when: {engine: [vllm], lora: [true]}
    any:
      - {family: [minimax-m3, mistral-large-4]}
      - {attention: [compressed], vendor: [amd]}
      - {family: [deepseek-v4.1], release: {until: "0.34.0"}}
    effect: fails
    setting: lora
    why: vLLM {release} has no LoRA support for this model on this GPU, and will not start with {name.lora}.
    fix: Remove {name.lora}. To serve an adapter, merge it into the checkpoint.
    examples:
      target: {model: deepseek-v4.1-flash, gpu: h200, engine: vllm, engine_version: "0.34.0"}
      fires:
        - {model: minimax-m3, launch: --enable-lora}
        - {gpu: mi355x, launch: --enable-lora}
        - {engine_version: "0.33.0", launch: --enable-lora}
        - {model: mistral-large-4, launch: --enable-lora}
      passes:
        - --enable-lora
        - {model: glm-5.3, gpu: mi355x, launch: --enable-lora}
        - {model: deepseek-v4-flash, engine_version: "0.33.0", launch: --enable-lora}
    evidence: ["vllm 0.36.0 vllm/config/lora.py:251", vllm 0.36.0 vllm/models/deepseek_v41/amd/vl_model.py]

  - code: lora-conflict
    title: LoRA refuses a feature that is on
    when: {engine: [vllm], lora: [true]}
    any:
      - {prefill_context_parallel: {min: 2}}
      - {eplb: [true], release: {since: "0.36.0"}}
      - {moe_backend: [deep_gemm_mega_moe, aiter_mega_moe], release: {since: "0.33.0"}}
    effect: fails
    setting: lora
    why: >-
      vLLM {release} will not start with LoRA together with prefill context parallelism, expert load balancing or a
      MegaMoE backend. This launch has at least one of them.
    fix: Remove {name.lora}, or the feature that it refuses.
    examples:
      target: {model: glm-5.3, gpu: b200, engine: vllm, engine_version: "0.35.0"}
      fires:
        - --enable-lora -pcp 2
        - {engine_version: "0.36.0", launch: --enable-lora -tp 8 -ep --enable-eplb}
        - {engine_version: "0.33.0", launch: --enable-lora -ep --moe-backend deep_gemm_mega_moe}
        - {gpu: mi355x, launch: --enable-lora -ep --moe-backend aiter_mega_moe}
      passes:
        - --enable-lora -tp 8 -ep --enable-eplb
        - {engine_version: "0.32.0", launch: --enable-lora -ep --moe-backend deep_gemm_mega_moe}
    evidence: ["vllm 0.36.0 vllm/config/lora.py:191,214", "vllm 0.36.0 vllm/v1/worker/gpu/pcp_manager.py:192"]

  - code: lora-drafts-over-budget
    title: With LoRA a full batch of drafts must fit in a step
    when: {engine: [vllm], lora: [true], speculative_tokens: {min: 1}, verify_share: {min: 1.0000001}}
    effect: fails
    setting: batched_tokens
    why: >-
      With LoRA, a step must hold {max_sequences} requests with {speculative_tokens} draft tokens each.
      {name.batched_tokens} is only {batched_tokens}, so vLLM will not start.
    fix: Raise {name.batched_tokens} to the requests times (drafts + 1), or lower {name.max_sequences}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: vllm, engine_version: "0.35.0"}
      fires: [--enable-lora --spec-method mtp --spec-tokens 1 --max-num-seqs 1025 --max-num-batched-tokens 2048]
      passes: [--enable-lora --spec-method mtp --spec-tokens 1 --max-num-seqs 1024 --max-num-batched-tokens 2048]
    evidence: ["vllm 0.36.0 vllm/config/lora.py:237", "vllm 0.35.0 vllm/engine/arg_utils.py:2780"]

  - code: lora-shape-missing
    title: LoRA is on with no adapter to take its sizes from
    when: {engine: [sglang], lora: [true], lora_paths: [false]}
    any: [{lora_rank: [null]}, {lora_modules: [null]}]
    effect: fails
    setting: lora
    why: SGLang sizes its LoRA buffers at start-up, and will not start without an adapter or the largest one's shape.
    fix: Add {name.lora_paths}, or both {name.lora_rank} and {name.lora_modules}.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--enable-lora --max-lora-rank 64, --enable-lora --lora-target-modules all]
      passes: [--enable-lora --max-lora-rank 64 --lora-target-modules all, --enable-lora --lora-paths ./adapter]
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/lora_hook.py:155"]

  - code: lora-draft-method
    title: LoRA refuses this kind of speculative decoding
    when: {engine: [sglang], lora: [true], draft_method: {not: [null, NGRAM]}}
    any: [{draft_method: [STANDALONE]}, {adaptive_drafts: [true]}]
    effect: fails
    setting: draft_method
    why: SGLang will not start with LoRA together with a standalone draft model or adaptive speculative decoding.
    fix: Remove {name.lora}, or draft a fixed number of tokens with EAGLE or DSPARK.
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires: [--enable-lora --speculative-algorithm STANDALONE, --enable-lora --speculative-algorithm EAGLE --speculative-adaptive]
      passes:
        - --enable-lora --speculative-algorithm EAGLE
        - --enable-lora --speculative-algorithm NGRAM --speculative-adaptive
        - --enable-lora --speculative-adaptive
    evidence: ["sglang 1.0.1 sglang/srt/arg_groups/lora_hook.py:344,383"]

  - code: lora-backend-with-attention-dp
    title: The LoRA backend refuses data-parallel attention
    when:
      engine: [sglang]
      release: {since: "0.5.21"}
      lora: [true]
      runs.attention_groups: {min: 2}
      lora_backend: [csgmv, torch_native]
    effect: fails
    setting: lora_backend
    why: SGLang's {lora_backend} LoRA backend does not support data-parallel attention, so the server will not start.
    repair: {lora_backend: triton}
    examples:
      target: {model: glm-5.3, gpu: h200, engine: sglang, engine_version: "1.0.1"}
      fires:
        - --tp 8 --attn-dp-size 2 --enable-lora
        - {engine_version: "0.5.21", launch: --tp 8 --dp-size 2 --enable-dp-attention --enable-lora --lora-backend torch_native}
      passes:
        - --tp 8 --enable-lora
        - {engine_version: "0.5.20", launch: --tp 8 --dp-size 2 --enable-dp-attention --enable-lora}
    evidence: ["sglang 1.0.1 sglang/srt/lora/lora_manager.py:142"]
