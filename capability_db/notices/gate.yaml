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
  - code: recipe-default-only
    effect: note
    title: Only a recipe's default choices were judged
    why: This recipe is a menu. advisor judged its default variant, strategy and features for each GPU, and no others.
    fix: Add --every-choice to judge the other variants, strategies and features too.
    evidence: [{source: docs/inputs.md}]

phrases:
  - name: release-unknown
    text: No version of {engine} was given or found, so advisor judged the launch on each release from {known}.
  - name: release-unknown-image
    text: Nothing says which {engine} the image holds, so advisor judged the launch on each release from {known}.
  - {name: accepted-by-all, text: "Taken by itself, it has no known serious problem on any of them. The details are those of {shown}."}
  - {name: accepted-by-none, text: "No known release accepts it without a serious problem. The findings are those of {shown}."}
  - {name: accepted-by-some, text: "It is accepted by {accepting}, but not by {others}. The details are those of {shown}."}
  - name: accepted-by-other-build
    text: No known release takes all of its flags, but the build that it was written for may. The details are those of {shown}.
  - {name: unknown-other-build, text: whether your build is one of the known releases}
  - {name: older-release-takes-it, text: "{outlook}: {message} The older release {release} still takes it."}
  - name: fork-may-take-it
    text: "{outlook}: {message} The file runs a build that is not one of the engine's own releases, and that may take it."
  - name: depends-on-margin
    text: "{outlook}: {message} That is close, and advisor has no figures for your exact build."
  - {name: depends-on-release, text: "{outlook}: {message} That holds on {releases}, and advisor cannot tell which release you run."}
  - {name: note-depends-on-release, text: "{message} That holds only on {releases}."}

samples:
  - codes: [waiver-unused, waiver-unknown]
    values: {waived: gluon-not-used, origin: advisor.toml, hint: "Did you mean gluon-not-used?"}
  - {codes: [model-guessed], values: {model: zai-org/GLM-5.3}}
