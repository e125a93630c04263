# Synthetic. Bounds on settings whose type no inventory gives, as version 0.1.0 accepts them. Never edit it.
dialects:
  - engine: vllm
    settings:
      site_workers: {names: [EXAMPLE_WORKERS], kind: foreign}
      text_topk_frequency: {names: [--hf-overrides.text_config.index_topk_freq]}  # replaces the built-in one
rules:
  - code: site-bounds-on-untyped-settings
    any: [{site_workers: {min: 4}}, {text_topk_frequency: {min: 2}}]
    effect: slower
    why: We avoid this.
    evidence: [wiki/policy]
