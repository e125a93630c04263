notices:
  - code: too-few-gpus
    effect: no-fit
    title: The launch needs more GPUs than there are
    why: The launch needs {needed} GPUs, but it has only {gpus}.
    fix: Use a larger node, or several nodes. Pass --gpus {needed} to plan for that.
    evidence: &decisions [docs/decisions.md]
  - code: spans-nodes
    effect: note
    title: The launch spans several nodes
    why: The launch takes {needed} GPUs, and a node has {gpus}. The kernel choices hold on several nodes too. Each node needs its own command, and a fast network between them.
    evidence: *decisions
  - code: memory-assumed
    effect: note
    title: The GPU's memory is assumed
    why: The GPU's memory is not known, so this plan assumes that of the {product}.
    fix: Name the product with --gpu.
    evidence: *decisions
  - code: context-capped
    effect: note
    title: The context is capped so that the model fits
    why: The context is capped at {context} tokens, so that one full request fits in memory. The model allows {longest}.
    evidence: *decisions
  - code: drafts-dropped
    effect: note
    title: The checkpoint's draft head is left off
    why: "Speculative decoding is left off. {reason}"
    evidence: *decisions
  - code: pin-conflict
    effect: fails
    title: A value given with --set cannot be used
    why: "--set {setting}={value} cannot be used. {reason}"
    fix: Leave that --set out, or change what conflicts with it.
    evidence: *decisions
  - code: upgrade-brings
    effect: note
    title: A later release changes a decision
    why: "An upgrade to {engine} {release} would change the advice: {changes}."
    evidence: *decisions
  - code: nightly-launch-uncertain
    effect: note
    title: A nightly may need other settings
    why: If this build is already like {release}, the launch should instead have {changes}.
    fix: Pass --engine-path or --python, so that advisor can read the build's source.
    evidence: [docs/checking.md]

  - code: model-unknown
    effect: note
    title: The model is not known, so its rules were not applied
    why: advisor does not know the model ({problem}). It checked only names, values and the rules that hold for every model.
    fix: Name it with --model.
    evidence: &inputs [docs/inputs.md]
  - code: memory-not-checked
    effect: note
    title: A size in the launch is not known, so its fit was not checked
    why: advisor did not check whether the launch fits in memory. That depends on {names}, which it cannot see.
    evidence: *inputs
  - code: option-overruled
    effect: note
    title: The launch contradicts an option of advisor check
    why: The launch sets {setting} to {given}, but your option to advisor says {value}. advisor checked the launch's value.
    evidence: *inputs
  - code: mono-decode-renamed
    effect: ignored
    title: Mono decode is switched on under another release's name
    why: "{engine} {release} has no {old}. Its switch for mono decode is {new}. {consequence}"
    fix: Use {new}.
    evidence: ["vllm 0.32.0 vllm/envs.py:159", "vllm 0.33.0 vllm/config/kernel.py", "sglang 1.0.1 sglang/srt/server_args.py:233"]
  - code: setting-renamed
    effect: ignored
    title: A setting is given under another release's or engine's name
    why: "{engine} {release} has no {old}. It calls this setting {new}. {consequence}"
    fix: Use {new}.
    evidence: [docs/checking.md]
  - code: default-moves
    effect: note
    title: The upgrade changes what runs
    why: With the same launch, {what} is {was} in {old} and {now} in {new}.
    evidence: *decisions
  - code: workaround-obsolete
    effect: note
    title: The upgrade makes a setting unnecessary
    why: "Release {old} needed {what}. In {new}, the same runs without it."
    fix: You can remove it.
    evidence: *decisions

# Sentences that are part of a reason or of another finding.
phrases:
  - {name: tp-asked, text: You asked for this size.}
  - {name: tp-smallest, text: No smaller size fits.}
  - {name: tp-keeps-kernels, text: No smaller size fits with the fast kernels.}
  - {name: tp-most-room, text: "Memory is tight at every size, so this is the one with the most room."}
  - {name: tp-beyond-node, text: No smaller size can run the model.}
  - {name: setting-unavailable, text: "{engine_title} {release} has no setting for it."}
  - {name: setting-has-no-effect, text: "{engine_title} ignores this switch for this model and GPU."}
  - {name: settings-conflict, text: "It would undo the choice of {other}."}
  - {name: value-not-offered, text: "{engine_title} {release} does not offer it for this model on {arch}."}
  - {name: pinned, text: You chose this with --set.}
  - {name: pin-not-met, text: This is not the value that you gave with --set.}
  - {name: chosen-without-pin, text: It would be chosen without --set.}
  - {name: mono-decode-memory, text: "It keeps second copies of some weights, {size} GiB on each GPU, and they do not fit."}
  - {name: upgrade-needed, text: "Upgrade to {engine_title} {release}, the first release without a serious problem here."}
  - {name: renamed-ignored, text: The setting stays at its default.}
  - {name: renamed-fails, text: "With the old name, the server will not start."}
  - {name: renamed-already, text: The launch already sets the new name too.}
  - {name: renamed-value-gone, text: The new name does not take this value.}
  - {name: renamed-useless, text: "The new name would not help: {reason}"}

  # What each effect means.
  - {name: effect-fails, text: the server will not start}
  - {name: effect-no-fit, text: the launch does not fit on this node}
  - {name: effect-crashes, text: the server can crash}
  - {name: effect-wrong-output, text: the server can give wrong answers}
  - {name: effect-lossy, text: a setting changes the model's answers}
  - {name: effect-ignored, text: a setting has no effect}
  - {name: effect-slower, text: the server is slower than it could be}
  - {name: effect-note, text: "it is worth knowing, but is not a known problem"}
