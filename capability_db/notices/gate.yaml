# Findings about checking a repository, rather than about a launch.
notices:
  - code: waiver-unused
    effect: note
    title: A waiver matches no finding
    why: The waiver of {waived} in {origin} matches no finding in what was checked.
    fix: Remove it, unless it is meant for another file.
    evidence: [{source: docs/gating.md}]
  - code: waiver-unknown
    effect: note
    title: A comment waives a code that does not exist
    why: This comment does not name the code of any finding, so it waives nothing.
    fix: "{hint}"
    evidence: [{source: docs/gating.md}]
  - code: gpu-not-named
    effect: note
    title: Nothing says which GPU a file is for
    why: >-
      Neither the file nor an option names a GPU, and this machine has none. advisor checked only names,
      values and the rules that hold on every GPU.
    fix: Give --gpu, or set gpu in advisor.toml.
    evidence: [{source: docs/gating.md}]

samples:
  - codes: [waiver-unused, waiver-unknown]
    values: {waived: gluon-not-used, origin: advisor.toml, hint: "Did you mean gluon-not-used?"}
