# What keeps a script or a container from reaching its engine at all.
notices:
  - code: script-syntax-error
    effect: fails
    title: Bash cannot parse the script
    why: Bash refuses this script because of {problem}, and stops there.
    fix: Run `bash -n` on the script, and correct what it reports.
    evidence: [bash-reads-scripts]
  - code: arguments-taken-as-empty
    effect: note
    title: The script's own arguments are taken to be empty
    why: The launch ends in "$@". advisor judged it as it runs when the script is given no arguments.
    fix: If its caller adds flags, check the whole call with `advisor check -- bash SCRIPT FLAG...`.
    evidence: [{source: docs/inputs.md}]
  - code: entry-point-repeated
    effect: fails
    title: A container's arguments name a program, but its image already starts the server
    why: >-
      This image already runs `{entry}`, and adds the container's arguments to that. So `{program}` is not
      run, but given to the server, which refuses it. The rest of this report reads the command as it was meant.
    fix: >-
      Give only the server's arguments. Or replace the image's entry point, with --entrypoint in Docker,
      entrypoint in Compose or command in Kubernetes.
    evidence: [{source: "https://docs.vllm.ai/en/v0.35.0/deployment/docker/"}]
  - code: image-for-other-vendor
    effect: fails
    title: The image is built for another vendor's GPUs
    why: This image is built for {theirs} GPUs, so the engine in it cannot use the {gpu}.
    fix: Use the engine's image for {vendor} GPUs. `advisor export --format docker` names it.
    evidence: [{source: "https://docs.vllm.ai/en/v0.35.0/deployment/docker/"}]
  - code: pod-asks-other-vendor
    effect: fails
    title: The pod asks for another vendor's GPUs
    why: The container asks for {resource}, which a node of {gpu} GPUs does not offer, so it is never scheduled there.
    fix: Ask for {wanted} instead.
    evidence: &scheduling [{source: "https://docs.vllm.ai/en/stable/deployment/k8s/"}]
  - code: pod-has-no-gpu
    effect: fails
    title: The pod asks for no GPU
    why: The container asks for no GPU, so Kubernetes gives it none, and the engine stops when it finds no device.
    fix: Add {wanted} under resources.limits, with the number of GPUs that the launch uses.
    evidence: *scheduling
  - code: container-has-no-gpu
    effect: fails
    title: The container is given no GPU
    why: The container is given no GPU, and the engine stops when it finds no device.
    fix: Add {options} to `docker run`, or the same devices to the Compose service.
    evidence: [{source: "https://docs.vllm.ai/en/v0.35.0/deployment/docker/"}]
  - code: pod-needs-strings
    effect: fails
    title: A container's argument or variable is not a string
    why: >-
      YAML reads this as {kind}, but Kubernetes takes only strings in a container's command, args and env values.
      It refuses the manifest.
    fix: Put the value in quotes.
    evidence:
      - source: kubernetes/api core/v1/types.go
        summary: Container.Command and Container.Args are lists of strings, and EnvVar.Value is a string.

phrases:
  - {name: syntax-unclosed, text: "a quote, a bracket or a block such as `if` that is never closed"}
  - {name: syntax-token, text: "an unexpected `{token}`"}
  - {name: syntax-other, text: a syntax error}
  - {name: unseen-patches, text: what the files that are mounted over the engine change}
  - {name: unseen-order, text: whether the server is started before this line}
  - {name: unseen-gpu-access, text: whether the cluster or an overlay gives it GPUs in another way}
  - {name: unseen-runtime, text: whether the host's default runtime or an override file passes GPUs in}
  - {name: depends-on-unknown, text: "{outlook}: {message} advisor cannot tell {unknowns}."}

samples:
  - {codes: [script-syntax-error], values: {problem: an unexpected `(`}}
  - {codes: [entry-point-repeated], values: {entry: vllm serve, program: vllm}}
  - codes: [image-for-other-vendor, pod-asks-other-vendor, pod-has-no-gpu]
    values: {theirs: NVIDIA, vendor: AMD, gpu: MI355X, resource: nvidia.com/gpu, wanted: amd.com/gpu}
  - {codes: [container-has-no-gpu], values: {options: --gpus all}}
  - {codes: [pod-needs-strings], values: {kind: a number}}
