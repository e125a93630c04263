phrases:
  - {name: value-not-own, text: "{engine_title} {release} does not know this value of {name}, and will not start."}
  - {name: use-own-value, text: "Use {own}, which is this model's own."}
