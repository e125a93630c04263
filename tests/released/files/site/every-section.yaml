# Synthetic. Every section of a site file, as version 0.1.0 accepts it. Never edit it.
schema: 1

evidence:
  - {name: site-wiki, source: wiki/soak-test, summary: A made-up test., measured_on: [MI355X]}
architectures:
  - {name: sm91, vendor: nvidia, supported: true, capability: "9.1", generation: Example, compute_units: 132,
     cores_per_compute_unit: 128, evidence: &wiki [site-wiki]}
gpus:
  - {name: Example 500, arch: gfx950, aliases: [ex500, ex500 big], device_ids: [0x7fff], virtual_device_ids: [0x7ffe],
     compute_units: 256, dies: 8, memory_mib: 294896, memory_mib_by_alias: {ex500 big: 400000},
     shares_host_memory: false, bandwidth_gbs: 8000, evidence: *wiki}
  - {name: H20, arch: sm90, compute_units: 78, memory_mib: 123456, evidence: *wiki}  # replaces the built-in one
models:
  - &chat
    name: example-chat
    title: Example-Chat
    family: dsa
    model_types: [example]
    architectures: [ExampleForCausalLM]
    checkpoints: [example/Example-Chat]
    quantization: fp8
    dense_quantization: bf16
    max_context: 131072
    draft_method: mtp
    draft_tokens: 1
    dspark_tags: {spark: 5}
    geometry:
      {layers: 20, hidden_size: 4096, vocab_size: 100000, heads: 64, kv_heads: 1, head_dim: 576, rope_dim: 64,
       index_heads: 32, index_dim: 128, topk: 2048, topk_block: 1, topk_frequency: 1, sliding_window: 0, kv_rows: 20,
       index_rows: 20, linear_layers: 0, dense_layers: 1, experts: 64, expert_size: 2048, engram_values: 0}
    evidence: *wiki
  - {<<: *chat, name: example-new, title: Example-New, family: site-family, model_types: [example_new],
     architectures: [ExampleNewForCausalLM], checkpoints: [example/Example-New]}
checkpoint_tags:
  - {name: ourtune, quantization: fp8, dense_quantization: fp8}
engines:
  - name: sglang  # replaces the built-in one
    title: SGLang
    entry_points:
      - {name: sglang serve, command: [sglang, serve], positional_model: first}
      - {name: example-serve, command: [example-serve], own_flags: {--tier: "1"}}
    images: [{repository: example/sglang, entry: sglang serve, tag: 'v([0-9.]+)'}]
    model_flag: --model-path
    size_suffixes: {k: 1000}
    prefixes: [SGLANG_]
    evidence: *wiki
dialects:
  - engine: vllm
    settings:
      site_port: {names: [--port]}
      site_prefix_caching: {names: [--enable-prefix-caching], default: true}
      site_policy: {names: [{name: --scheduling-policy, values: {priority: ranked}}], case: lower}
      site_proxy: {names: [EXAMPLE_PROXY], kind: foreign, set_by_images: true, formerly: [EXAMPLE_GATEWAY]}
  - engine: sglang
    settings:
      site_no_radix: {names: [--disable-radix-cache], default: false}
facts:
  - {name: site.tier, about: the service tier, values: [gold, plain]}
  - {name: site.untyped, about: a fact with no type}
  - {name: site.heads, about: the heads on one GPU, type: number}
outcomes:
  - {fact: site.tier, when: {vendor: [amd]}, cases: [{when: {tp: {min: 4}}, value: gold}, {value: plain}], evidence: *wiki}
  - {fact: site.untyped, cases: [{same_as: tp}], evidence: *wiki}
  - {fact: site.heads, cases: [{computed: heads_per_rank}], evidence: *wiki}
  - {fact: runs.block_size, when: {model: [example-chat], given.block_size: [false]}, cases: [{value: 128}], evidence: *wiki}
fingerprints:
  - {name: site_patch, engine: vllm, file: vllm/envs.py, inside: Example, lacks_method: example,
     in_nightlies_after: ["0.34.0"], evidence: *wiki}
packages:
  - {name: site_plugin, title: Our plugin, distributions: [site-plugin], vendored: [vllm/site_plugin], evidence: *wiki}
decisions:
  - {name: site_tier, label: Tier, fact: site.tier, about: The service tier., details: {heads: site.heads}}
options:
  - {decision: site_tier, reason: It follows from TP., evidence: *wiki}
  - decision: block_size
    when: {model: [example-chat], engine: [vllm]}
    value: 64
    set: {block_size: 64}
    unless: [{when: {tp: [3]}, because: "It is slow at TP {tp}."}]
    reason: Our cache server stores blocks of 64 tokens.
    drawback: It is only for us.
    evidence: *wiki
presets:
  - {when: {engine: [vllm]}, set: {site_port: 8100, max_sequences: 96}, why: Our gateway expects this., evidence: *wiki}
savings:
  - {when: {model: [example-chat]}, set: {memory_fraction: 0.85}, always: true, why: We share the GPU., evidence: *wiki}
gains:
  - {decision: mono_decode, when: {product: [Example 500]}, gain: 1.5x in our test, evidence: *wiki}
memory_costs:
  - quantity: measured_weights_gib
    cases:
      - {when: {model: [example-chat], draft_method: [mtp, ""], moe_backend: {not: [site_moe]}}, value: [40, 41]}
    evidence: *wiki
images:
  - {when: {engine: [vllm], arch: [gfx950]}, image: "example/vllm:{release}", evidence: *wiki}
servers:
  - {name: vllm, port: 8100, listen: [--host, 0.0.0.0], health_path: /site-health, health_timeout_s: 33,
     config_model_key: model, evidence: *wiki}
gpu_access:
  - {name: amd, devices: [/dev/kfd, /dev/dri], groups: [render], capabilities: [SYS_PTRACE], unconfined: true,
     kubernetes_resource: example/gpu, evidence: *wiki}
programs:
  - {role: wrapper, names: [site-run], evidence: *wiki}
notices:
  - {code: site-disk-full, effect: fails, title: The disk is full, why: The disk is full., fix: Clear it., evidence: *wiki}
phrases:
  - {name: tp-asked, text: You chose this size.}
signatures:
  - {code: site-store-down, effect: fails, title: The model store is down, text: ["example-store: no answer"],
     pattern: 'from (?P<host>\S+)', why: "{host} did not answer.", fix: Ask the storage team., evidence: *wiki}
symptoms:
  - {code: site-disk-full, text: ["example-store: disk full"], fix: Clear it.}
  - {code: block-size-v4, text: ["example-wrapper: bad block"], effect: fails, why: Our wrapper refuses it., fix: Use 256.}
log_markers:
  - {confirms: site_tier, text: ["example-tier:"], pattern: 'tier: (\w+)', values: {au: gold}, rank: 1, evidence: *wiki}
log_frames:
  - {role: ready, text: ["example-wrapper: ready"], evidence: *wiki}
kernel_adapters:
  - name: site-top-k
    source: builtin
    roles: [top-k]
    when: {arch: [sm90]}
    adapter: indexers:PlainTopK
    functions: {kernel: [advisor.selfcheck.child.reference:select]}
    options: {example: 1}
    tolerance: 0.003
    ran_on: [sm90]
    evidence: *wiki
  - {name: site-attention, source: builtin, roles: [attention-prefill, attention-decode], adapter: "builtin:Attention",
     functions: {kernel: [advisor.selfcheck.builtin.attention:sparse_mla]}, cache: plain, dtype: fp8, tolerance: 0.02,
     evidence: *wiki}
kernel_pages:
  - {when: {model: [example-chat]}, attention: [64], indexer: [64], window: 128, evidence: *wiki}
mono_preconditions:
  - {when: {product: [Example 500]}, imports: [site_plugin], compute_units: 256, evidence: *wiki}
rules:
  - code: site-own-facts
    title: A rule on the site's own facts
    when: {site.tier: [gold], site.heads: {multiple_of: 2}, site_port: {min: 1, max: 1023}, site_policy: [ranked]}
    any: [{source.site_patch: [true]}, {package.site_plugin.version: {since: "1.0"}}, {given.site_port: [true]}]
    needs: {site_prefix_caching: [false]}
    effect: crashes
    setting: site_port
    why: "{name.site_port} is {site_port} in the {site.tier} tier."
    fix: Use port 8100.
    repair: {site_port: 8100}
    unseen: Only our gateway shows it.
    evidence: [site-wiki, wiki/ports, glm-vllm-recipe]
