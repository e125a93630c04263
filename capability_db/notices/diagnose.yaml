# What `diagnose` says of an error that no signature has, and of the launch that a log shows.
notices:
  - code: engine-check-failed
    effect: fails
    title: One of the engine's own checks stopped it
    why: "{engine} stopped at one of its own checks: {words}"
    fix: "{advice}"
    evidence: [docs/diagnose.md]

phrases:
  - {name: check-reads, text: "Change {names}, so that the launch meets the condition in that message."}
  - {name: check-is-about, text: "The engine's check is about {names}."}
  - name: check-reads-nothing
    text: Follow that message. advisor found no flag or variable in it, or in the code that raises it.
  - {name: log-lacks-gpu, text: "This applies only if the GPU is {gpus}. Name yours with --gpu. {message}"}
  - {name: log-lacks-release, text: "This applies to the newest known release. Name yours with --engine-version. {message}"}

samples:
  - codes: [engine-check-failed]
    values: {words: LoRA cannot be used with a pipeline., advice: Change --enable-lora or --pipeline-parallel-size.}
