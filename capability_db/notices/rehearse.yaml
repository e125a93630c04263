notices:
  - code: engine-refused
    effect: fails
    title: The engine refused the launch in a rehearsal.
    why: "{engine} stopped at the {stage} stage with: {words}"
    fix: "{advice}"
    evidence: &docs [{source: docs/rehearse.md}]
  - code: engine-decides-otherwise
    effect: note
    title: In a rehearsal the engine took another decision than advisor expected.
    why: "{engine} chose {theirs} for {setting}, where advisor expected {ours}. The engine's choice is what will run."
    fix: Do not rely on what `advisor check` says about this setting for this build.
    evidence: *docs

phrases:
  - name: rehearsal-no-engine
    text: >-
      {engine} {version} is not installed here. Give --download to fetch it into advisor's cache, or --python to name
      an interpreter that has it.
  - name: rehearsal-unresolved
    text: >-
      Only running the launch would tell what {parts} stands for. Give its variables with --env-file, or write the
      values out.
  - name: rehearsal-cpu-only
    text: What --download fetches has no GPU libraries. Name an interpreter that has the whole engine with --python.
  - {name: rehearsal-blame-one, text: "Change or remove {names}. Without it, the engine gets past this point."}
  - name: rehearsal-blame-several
    text: Change or remove one of {names}. Without any one of them, the engine gets past this point.
  - {name: rehearsal-blame-hint, text: "Look at {names}. Without it, the engine stops with another error."}
  - {name: rehearsal-blame-rule, text: "The finding {code} says what to change."}
  - name: rehearsal-blame-none
    text: >-
      Removing one setting does not help. The engine may need a setting that the launch lacks, or may not run this
      model on this GPU.
  - {name: rehearsal-blame-not-sought, text: "The setting to blame was not looked for."}
  - name: changed-gpu
    text: The engine was told that it has {count} x {gpu}. The GPU libraries were stand-ins, and no kernel ran.
  - {name: changed-weights, text: "None were loaded, and no tokenizer or image processor either."}
  - {name: changed-config, text: "The checkpoint is not on this machine, so advisor wrote its config.json."}
  - name: changed-pool
    text: Memory was not profiled. Each GPU's KV pool was taken as {gib} GiB, the most that advisor expects.
  - name: changed-weights-size
    text: The weights were taken to fill {gib} GiB of each GPU, and the engine sized its KV pool from the rest.
  - {name: changed-vision, text: "config.json describes no vision tower, so none was built."}
  - {name: changed-lora, text: "LoRA was not applied to the experts, whose kernels need a GPU to be built."}
  - {name: changed-mono-decode, text: "Mono decode was chosen but not built, since it reads the loaded weights."}
  - {name: changed-unknown, text: "Taken as not set, since only running the launch would tell its value."}
  - {name: changed-connector, text: "{connector} was looked up and checked, but not started."}
  - {name: changed-all-to-all, text: "The library behind {backend} was taken to be installed, and was not started."}
  - {name: changed-shared-memory, text: "/dev/shm was taken to have room for the host pool of {gib} GiB."}
  - {name: changed-launcher, text: "The engine was started directly, without {launcher} and its own flags."}
