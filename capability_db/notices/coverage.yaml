# What lies outside advisor's knowledge. These are notes, since the engine may well serve it, and they give exit status 3.
# The notice for a GPU is unsupported-architecture, in probe.yaml.
notices:
  - code: engine-not-covered
    effect: note
    title: The engine is not covered
    why: "{engine} is not covered. advisor has no rules for this engine, so it cannot judge or choose its settings."
    fix: Follow that engine's own documentation. To plan for another, name it with --engine (see `advisor list releases`).
    evidence: &coverage [docs/support.md]
  - code: model-not-covered
    effect: note
    title: The model is not covered
    why: >-
      {model} is not covered{where}. advisor does not know which kernels and settings it needs, or how much memory it takes.
    fix: Follow the engine's recipe for this model. `advisor list models` shows the models that are covered.
    evidence: *coverage

phrases:
  - {name: gpu-not-covered, text: "This is so on the GPUs that advisor covers, and may not be on this one ({effect}): {message}"}
  - {name: uncovered-kernels, text: which kernels the engine uses on this GPU}
