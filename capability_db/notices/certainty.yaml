# The words for a finding that depends on something unknown.
phrases:
  - {name: not-checked, text: "Not checked: {unknowns}. If this goes wrong ({effect}): {message}"}
  - {name: unknown-release, text: which release this build behaves like}
