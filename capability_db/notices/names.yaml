# Names and values that the engine will not take as they are written.
notices:
  - code: flag-unknown
    effect: fails
    title: The release has no such flag
    why: "{engine} {release} has no flag {setting}, so the server will not start. {story}"
    fix: "{advice}"
    evidence: &parsers
      - {source: "vLLM 0.35.0: vllm/utils/argparse_utils.py", summary: the parser of vLLM}
      - {source: "SGLang 1.0.1: sglang/srt/server_args.py", summary: the parser of SGLang}
  - code: flag-ambiguous
    effect: fails
    title: An abbreviated flag is the start of several
    why: "In {engine} {release}, {setting} is the start of more than one flag, so the server will not start. It could mean {candidates}."
    fix: Write the flag in full.
    evidence: *parsers
  - code: word-unexpected
    effect: fails
    title: A word is neither a flag, nor a flag's value, nor the model
    why: "The word {value} belongs to no flag, so {engine} will not start."
    fix: "{advice}"
    evidence: *parsers
  - code: value-missing
    effect: fails
    title: A flag lacks its value
    why: "{setting} needs a value, and none follows it."
    fix: Give it a value. If the value is a shell variable, check that it is not empty.
    evidence: *parsers
  - code: value-invalid
    effect: fails
    title: The engine refuses the value of a flag, key or variable
    why: "{engine} {release} refuses {value} for {setting}, which takes {expected}."
    fix: "{advice}"
    evidence:
      - {source: "vLLM 0.35.0: vllm/engine/arg_utils.py", summary: types and choices come from the config classes}
      - {source: "vLLM 0.35.0: vllm/envs.py:2502", summary: the engine core reads every variable as it starts}
      - {source: "SGLang 1.0.1: sglang/srt/environ.py:2975", summary: every variable that is set is parsed at start-up}
  - code: value-ignored
    effect: ignored
    title: A malformed variable falls back to its default
    why: "{setting} takes {expected}. {engine} {release} cannot read {value}, and uses the default instead."
    fix: "{advice}"
    evidence: [{source: "SGLang 0.5.23: sglang/srt/environ.py:84", summary: a warning and then the default}]
  - code: value-reads-false
    effect: ignored
    title: A value that looks true is read as false
    why: "For {setting}, {engine} {release} reads {value} as false {where}."
    fix: Set it to 1.
    evidence:
      - {source: "vLLM 0.35.0: vllm/envs.py", summary: each variable has its own test for truth}
      - {source: "SGLang 0.5.23: sglang/srt/utils/common.py:1424", summary: only true and 1 count outside the table}
  - code: json-invalid
    effect: fails
    title: A flag's value is not valid JSON
    why: "The value of {setting} is not valid JSON: {problem}."
    fix: Put double quotes around keys and strings, and single quotes around the whole so that the shell keeps them.
    evidence: *parsers
  - code: json-key-unknown
    effect: fails
    title: The release has no such key in a JSON flag
    why: "{engine} {release} has no key {setting}, and refuses keys that it does not know. {story}"
    fix: "{advice}"
    evidence: [{source: "vLLM 0.35.0: vllm/config/utils.py:72", summary: config classes forbid extra fields}]
  - code: json-keys-lost
    effect: ignored
    title: A repeated JSON flag or a dotted key replaces the whole of an earlier value
    why: "This value of {flag} is replaced by {winner}, not merged with it. These keys are lost: {keys}."
    fix: Give all the keys in one JSON value, or all as dotted keys under one spelling of the flag.
    evidence:
      - source: "vLLM 0.35.0: vllm/utils/argparse_utils.py"
        summary: dotted keys are gathered by spelling and appended as one more value, and the last value wins
  - code: config-not-read
    effect: ignored
    title: The file named with --config=FILE is never read
    why: "{engine} accepts this spelling, but opens the file only when --config is a word of its own."
    fix: Write --config FILE, with a space.
    evidence: *parsers
  - code: config-invalid
    effect: fails
    title: The engine cannot load the --config file
    why: "{engine} cannot load its configuration: {detail}."
    fix: Give one YAML file that maps flag names to values.
    evidence: *parsers
  - code: config-key-refused
    effect: fails
    title: The --config file cannot hold this flag
    why: "{engine} refuses {setting} as a key of its --config file, as it does any flag that has a --no- form."
    fix: Move it to the command line.
    evidence: ["sglang 1.0.1 sglang/srt/utils/server_args_config_parser.py:171"]
  - code: config-not-found
    effect: note
    title: The --config file cannot be read, so its settings are unknown
    why: "{detail} cannot be read from here, so whatever it sets was not checked."
    fix: Check the file itself with `advisor check FILE`, or run the check where the launch runs.
    evidence: [{source: docs/checking.md}]
  - code: name-removed
    effect: fails
    title: A removed flag or variable stops the server from starting
    why: "{setting} has been removed, and {engine} {release} refuses to start with it."
    fix: "{advice}"
    evidence:
      - {source: "SGLang 1.0.1: sglang/srt/server_args.py:228", summary: removed flags}
      - {source: "SGLang 1.0.1: sglang/srt/arg_groups/validation_hook.py:1081", summary: removed variables}
      - &vllm-environment
        {source: "vLLM 0.35.0: vllm/platforms/interface.py:1683", summary: the check of the environment}
  - code: name-dead
    effect: ignored
    title: A retired flag or variable does nothing
    why: "{engine} {release} still accepts {setting}, but it no longer does anything."
    fix: "{advice}"
    evidence: &deprecations
      - {source: "SGLang 1.0.1: sglang/srt/environ.py", summary: the table of deprecated variables}
      - {source: "SGLang 1.0.1: sglang/srt/arg_groups/argparse_actions.py", summary: deprecated flags}
  - code: name-deprecated
    effect: note
    title: A flag or variable still works, but is deprecated
    why: "{setting} works in {engine} {release}, but is deprecated."
    fix: "{advice}"
    evidence: *deprecations
  - code: variable-unknown
    effect: ignored
    title: The release reads no such variable
    why: "{engine} {release} does not read {setting}. {story}"
    fix: "{advice}"
    evidence: &tables
      - {source: "vLLM 0.35.0: vllm/envs.py", summary: the variables of vLLM}
      - {source: "SGLang 1.0.1: sglang/srt/environ.py", summary: the variables of SGLang}
  - code: variable-refused
    effect: fails
    title: An unlisted variable stops the server from starting in strict mode
    why: "{engine} {release} does not list {setting} among its variables, and {flag} makes that an error. {story}"
    fix: "{advice}"
    evidence: [*vllm-environment]
  - code: variable-of-other-engine
    effect: ignored
    title: The variable belongs to the other engine
    why: "{setting} is a variable of {other}. {engine} does not read it."
    fix: Remove it. `advisor recommend` gives this engine's own settings.
    evidence: *tables
  - code: variable-is-service-link
    effect: fails
    title: A Kubernetes Service's address has overwritten one of the engine's variables
    why: "{engine} reads {setting} as a number, but it holds an address, as Kubernetes sets for a Service of that name."
    fix: "Rename the Service, or set enableServiceLinks: false in the pod."
    evidence: [{source: "vLLM 0.35.0: vllm/envs.py", summary: get_vllm_port refuses an address}]
