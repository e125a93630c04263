# Synthetic. Values that version 0.1.0 accepts, and that a stricter check might refuse. Never edit it.
# It has no `schema` line, which is optional.
evidence:
  - {name: site-policy, source: wiki/policy}
rules:
  - code: site-float-for-a-count
    when: {tp: [4.0]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-one-for-true
    when: {aiter: [1]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-zero-for-false
    when: {eager: [0]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-range-on-a-switch
    when: {aiter: {min: 1}}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-fraction
    when: {memory_fraction: {min: 0.9}, cpu_offload_gib: [2.5]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-negative-context
    when: {context: [-1]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-engine-spelling
    when: {kv_cache_dtype: [fp8_e5m2, fp8_ds_mla, fp8_inc, bfloat16]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-two-engines
    when: {kv_cache_dtype: [fp8_e5m2, fp4_e2m1], dtype: [half, bfloat16]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-plugin-parser
    when: {reasoning_parser: [example_parser], tool_parser: [example_tools]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-plugin-loader
    when: {load_format: [example_loader]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-plugin-backend
    when: {attention_backend: {not: [EXAMPLE_PLUGIN]}, moe_backend: {not: [example_moe]}}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-plugin-executor
    when: {executor: [example.executors.Ours]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-unset
    when: {block_size: [null], draft_method: [null, ""]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-other-engines-setting
    when: {hip_kernel: [null]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-presence
    when: {lora: [true]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-json-key
    when: {speculative_tokens: [3], draft_method: [mtp, example_draft]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-future-release
    when: {release: {not: ["9.9.9"], until: "99"}}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-own-family
    when: {family: {not: [site-family]}, arch: {not: [sm91, gfx1100]}}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-empty-tests
    when: {tp: {}, gpus: {not: []}}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-input-format
    when: {format: {not: [example-format]}}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
  - code: site-sglang-values
    when: {prefill_kernel: [tilelang], site_no_radix: [true]}
    effect: slower
    why: We avoid this.
    evidence: [site-policy]
