# What `check --fix` and `--write` say of a fault that they leave in the file.
notices:
  - code: fix-not-made
    effect: note
    title: A fix was not made, because it could not be shown to be safe
    why: >-
      advisor did not correct {codes}, because it could not show that the edit is safe. The setting may depend on a
      switch in the file, something else may read or share it, or the edit would bring another problem.
    fix: Make the change by hand, as that finding says.
    evidence: [docs/inputs.md]

samples:
  - {codes: [fix-not-made], values: {codes: mono-decode-renamed}}
