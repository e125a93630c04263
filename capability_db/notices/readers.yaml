# What the readers of scripts and manifests find before any word is interpreted.
notices:
  - code: launch-unresolved
    effect: note
    title: Part of the launch is known only when it runs
    why: "advisor cannot tell the value of {names} without running the launch. No finding rests on such a value."
    fix: >-
      Put the values in a file and pass it with --env-file. Or check the final command with
      `advisor check -- COMMAND`, or the running server with --pid.
    evidence: [{source: docs/inputs.md}]
  - code: input-not-read
    effect: note
    title: The launch takes variables from something that could not be read
    why: "{what} could not be read. It may set variables that this report does not take into account."
    fix: Run the check on a machine where it can be read, or check the running server with --pid.
    evidence: [{source: docs/inputs.md}]
  - code: launch-not-followed
    effect: note
    title: advisor could not follow these words to the command that runs them
    why: >-
      These words are an engine's, but advisor could not follow how the script starts it. It judged them by
      themselves. Whatever starts the server may add flags and variables.
    fix: Check the command that the script prints or runs, or check the running server with --pid.
    evidence: [{source: docs/inputs.md}]
  - code: script-not-understood
    effect: note
    title: Part of the script could not be parsed
    why: advisor cannot parse the shell syntax on this line. Whatever the line sets counts as unknown.
    fix: Run `bash -n` on the script to see whether bash accepts it.
    evidence: [{source: docs/inputs.md}]
  - code: launch-cut-short
    effect: ignored
    title: Flags stand after the end of the command
    why: >-
      {setting} and the flags after it never reach the server. A comment, a blank line or a missing backslash
      ends the command before this line. The shell then tries to run the flags as a command of their own.
    fix: End every line of the command but the last with a backslash, and move comments out of it.
    evidence: [bash-reads-scripts]
  - code: variable-not-passed
    effect: ignored
    title: A variable is set, but does not reach the server
    why: "{setting} is set here, but it does not reach the server, because {reason}."
    fix: "{remedy}, or remove it."
    evidence: [bash-reads-scripts]
  - code: script-crlf
    effect: fails
    title: The script has Windows line ends
    why: >-
      The script has Windows line ends (CRLF), and bash keeps each carriage return. That breaks the #! line,
      changes values, and stops a backslash from continuing a line. The rest of this report reads the script as it was meant.
    fix: Save the file with LF line ends, or let `advisor check --write` do it.
    evidence: [bash-reads-scripts]
  - code: script-utf-16
    effect: fails
    title: The script is saved as UTF-16 or UTF-32
    why: >-
      The file is saved as UTF-16 or UTF-32, which bash cannot run. The rest of this report reads the script
      as it was meant.
    fix: Save the file as UTF-8, or let `advisor check --write` do it.
    evidence: [bash-reads-scripts]
  - code: script-byte-order-mark
    effect: note
    title: The script starts with a byte-order mark
    why: >-
      The script starts with a byte-order mark. Bash takes the mark for part of the first word, so the first
      line fails. If that is the #! line, the script still runs from a shell. systemd or a container runtime
      cannot start it directly.
    fix: Save the file as UTF-8 without a byte-order mark, or let `advisor check --write` do it.
    evidence: [bash-reads-scripts]
  - code: script-space-after-backslash
    effect: fails
    title: A space follows the backslash that should continue a line
    why: >-
      A space follows the backslash at the end of this line, so the line does not continue. The command gets a
      blank argument and ends here. The rest of this report reads the script as it was meant.
    fix: Remove the spaces after the backslash, or let `advisor check --write` do it.
    evidence: [bash-reads-scripts]
  - code: script-invisible-character
    effect: fails
    title: The script holds a non-breaking or zero-width space
    why: >-
      This line holds a non-breaking or zero-width space, which bash takes for part of a word. The rest of this
      report reads the script as it was meant.
    fix: Type an ordinary space instead, or let `advisor check --write` do it.
    evidence: [bash-reads-scripts]
  - code: yaml-indentation
    effect: fails
    title: The YAML is indented with tabs or non-breaking spaces
    why: >-
      This line is indented with a tab or a non-breaking space, and YAML takes only ordinary spaces. The rest
      of this report reads the file as it was meant.
    fix: Indent with spaces, or let `advisor check --write` do it.
    evidence: [{source: docs/inputs.md}]
  - code: env-file-quotes-kept
    effect: note
    title: Docker passes an env file's quotes or comment on as part of the value
    why: >-
      {setting} reaches the server with its quotes or its comment. `docker run --env-file` takes everything
      after the equals sign as the value, and so does this report.
    fix: Write the value without quotes, and put comments on lines of their own.
    evidence: [docker-env-file]
  - code: env-file-refused
    effect: fails
    title: Docker refuses a line of the env file
    why: "The container will not start. `docker run --env-file` refuses a name with a space in it, as in `export NAME=VALUE`."
    fix: Write NAME=VALUE, with nothing in front of it.
    evidence: [docker-env-file]
  - code: taken-from-file
    effect: note
    title: Part of the target was taken from the file
    why: "advisor took {what}."
    evidence: [{source: docs/inputs.md}]
  - code: file-gpu-overruled
    effect: note
    title: The file is written for another GPU
    why: The file is written for {stated}. It was judged for {given}, as you asked.
    fix: Leave out --gpu and --node to judge it for its own GPU.
    evidence: [{source: docs/inputs.md}]
  - code: file-not-rewritten
    effect: note
    title: The file is of a kind that advisor reads but does not rewrite
    why: Nothing was changed. The file is {format} from which another tool builds the command.
    fix: Make the changes by hand, on the lines that the findings name.
    evidence: [{source: docs/inputs.md}]
  - code: switch-given-as-text
    effect: note
    title: srt-slurm passes a switch's value on as a word
    why: >-
      srt-slurm turns a sweep's true and false, and a quoted "False", into text. The engine gets
      `{setting} False`, which does not turn a switch off.
    fix: Give the switch an unquoted true or false in an override or a zip_override.
    evidence: [{source: "NVIDIA/srt-slurm at c88ef73, src/srtctl/core/sweep.py"}]
  - code: model-guessed
    effect: note
    title: The model is a guess from a name or a comment
    why: >-
      Nothing says which weights the launch loads, so advisor guessed {model} from a name or a comment. Findings
      that depend on the model are only notes, and --fix does not act on them.
    fix: Name the model with --model, or give the script's variables with --env-file.
    evidence: [{source: docs/inputs.md}]
  - code: file-gpu-unknown
    effect: note
    title: The file names a GPU that advisor does not know
    why: The file names the GPU "{name}", which advisor does not know. Rules about the GPU were not applied.
    fix: Pass --gpu with a name from `advisor list gpus`.
    evidence: [{source: docs/inputs.md}]

phrases:
  - {name: depends-on-model, text: "{outlook}: {message} That holds only if the model was guessed right."}
  - name: depends-on-format
    text: >-
      {outlook}: {message} That holds for {model}, but the file does not say which format its weights have.
      Pass --model to settle it.
  - {name: unknown-format, text: which format the weights have}
  - {name: unknown-model, text: which model the script serves}
  - {name: file-gives-gpu, text: "the GPU, {value}, from this line. --gpu overrides it"}
  - {name: file-gives-gpus, text: "the number of GPUs that the server has on each node, {value}, from this line"}
  - {name: file-gives-release, text: "the engine's release, {value}, from this line. --engine-version overrides it"}
  - name: file-gives-model
    text: >-
      the model, {value}, from the name on this line, because the command does not say which weights it loads.
      Pass --model if they are another model's or in another format

evidence:
  - name: bash-reads-scripts
    source: tests/launch/formats/test_against_bash.py
    summary: Run in bash against a stand-in server that records its arguments and variables.
  - name: docker-env-file
    source: docs/inputs.md
    summary: As observed with the Docker 28.2 client; the tests do not run Docker.
