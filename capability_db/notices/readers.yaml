# What the readers of scripts and manifests find before any word is interpreted.
notices:
  - code: launch-unresolved
    effect: note
    title: Part of the launch is known only when it runs
    why: "The text alone does not decide {names}, so no finding rests on that."
    fix: "Supply the values with --env-file, or check the final command with `advisor check -- COMMAND` or --pid."
    evidence: [{source: docs/inputs.md}]
  - code: input-not-read
    effect: note
    title: The launch takes variables from something that could not be read
    why: "{what} could not be read, and may set more variables."
    fix: Check the launch where that can be read, or check the running server with --pid.
    evidence: [{source: docs/inputs.md}]
  - code: script-not-understood
    effect: note
    title: Part of the script could not be parsed
    why: The shell syntax here is broken or beyond this reader, so what it sets counts as unknown.
    fix: Run `bash -n` on the script to see whether bash accepts it.
    evidence: [{source: docs/inputs.md}]
  - code: launch-cut-short
    effect: ignored
    title: Flags stand after the end of the command
    why: >-
      The command ends before this line, at a comment, a blank line or a missing backslash. {setting} and the
      flags after it never reach the server; the shell tries to run them as a command of their own.
    fix: End every line of the command but the last with a backslash, and move comments out of it.
    evidence: [bash-reads-scripts]
  - code: variable-not-passed
    effect: ignored
    title: A variable is set, but does not reach the server
    why: "{setting} is set here, but does not reach the server: {reason}."
    fix: "{remedy}, or remove it."
    evidence: [bash-reads-scripts]
  - code: script-crlf
    effect: fails
    title: The script has Windows line ends
    why: >-
      Lines end in CRLF, and bash keeps the carriage return: it spoils the #! line, ends up in values, and
      stops a backslash from continuing a line. The rest of this report reads the script as it was meant.
    fix: Save the file with LF line ends; --write does so.
    evidence: [bash-reads-scripts]
  - code: script-utf-16
    effect: fails
    title: The script is saved as UTF-16
    why: The file is UTF-16, which bash cannot run. The rest of this report reads the script as it was meant.
    fix: Save the file as UTF-8; --write does so.
    evidence: [bash-reads-scripts]
  - code: script-byte-order-mark
    effect: note
    title: The script starts with a byte-order mark
    why: >-
      Bash takes the mark for part of the first word, so the first line fails. If that is the #! line, the
      script still runs from a shell, but systemd or a container runtime cannot start it directly.
    fix: Save the file as UTF-8 without a byte-order mark; --write does so.
    evidence: [bash-reads-scripts]
  - code: script-space-after-backslash
    effect: fails
    title: A space follows the backslash that should continue a line
    why: >-
      The backslash escapes the space instead of the line end, so the command gets a blank argument and stops
      here. The rest of this report reads the script as it was meant.
    fix: Remove the spaces after the backslash; --write does so.
    evidence: [bash-reads-scripts]
  - code: script-invisible-character
    effect: fails
    title: The script holds a non-breaking or zero-width space
    why: >-
      This line holds a non-breaking or zero-width space, which bash takes for part of a word. The rest of this
      report reads the script as it was meant.
    fix: Type an ordinary space instead; --write does so.
    evidence: [bash-reads-scripts]
  - code: yaml-indentation
    effect: fails
    title: The YAML is indented with tabs or non-breaking spaces
    why: YAML can be indented only with ordinary spaces. The rest of this report reads the file as it was meant.
    fix: Indent with spaces; --write does so.
    evidence: [{source: docs/inputs.md}]
  - code: env-file-quotes-kept
    effect: note
    title: Docker passes an env file's quotes or comment on as part of the value
    why: >-
      `docker run --env-file` takes everything after the equals sign as the value, so {setting} keeps its
      quotes or its comment, and is judged with them.
    fix: Write the value bare, and put comments on lines of their own.
    evidence: [docker-env-file]
  - code: env-file-refused
    effect: fails
    title: Docker refuses a line of the env file
    why: "`docker run --env-file` refuses a name with a space in it, as in `export NAME=VALUE`."
    fix: Write NAME=VALUE alone.
    evidence: [docker-env-file]

evidence:
  - name: bash-reads-scripts
    source: tests/launch/formats/test_against_bash.py
    summary: Run in bash against a stand-in server that records its arguments and variables.
  - name: docker-env-file
    source: docs/inputs.md
    summary: As observed with the Docker 28.2 client; the tests do not run Docker.
