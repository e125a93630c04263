# Lines that give a log its shape; advisor/catalog/signatures.py says what each role means.
log_frames:
  - role: start
    text: [Initializing a V1 LLM engine, server_args=]
    evidence: &engines
      - {source: vllm 0.35.0 vllm/v1/engine/core.py}
      - {source: sglang 1.0.1 sglang/srt/entrypoints/engine.py}
  - role: ready
    text: [Application startup complete, The server is fired up and ready to roll]
    evidence:
      - {source: sglang 1.0.1 sglang/srt/entrypoints/http_server.py}
  - role: opens
    text:
      - EngineCore failed to start
      - EngineCore encountered a fatal error
      - WorkerProc failed
      - WorkerProc hit an exception
      - Scheduler hit an exception
    evidence:
      - {source: vllm 0.35.0 vllm/v1/executor/multiproc_executor.py}
      - {source: sglang 1.0.1 sglang/srt/managers/scheduler.py}
  - role: ends
    text:
      - Engine core initialization failed
      - WorkerProc initialization failed
      - Worker failed with error
      - EngineCore encountered an issue
      - died unexpectedly
      - Received sigquit from a child process
      - scheduler died during initialization
    evidence: *engines
  # A dead peer makes the other ranks and the front end raise these.
  - role: wraps
    text:
      - Capture cuda graph failed
      - validation error for
      - validation errors for
      - "RuntimeError: cancelled"
      - EOFError
      - BrokenPipeError
      - CancelledError
      - ChildFailedError
      - Connection closed by peer
      - Connection reset by peer
    evidence: *engines
  - role: error
    text: ["Value error, ", "Assertion failed, ", ": error: ", "what():  ", "Fatal Python error: "]
    evidence:
      - {source: docs/diagnose.md, summary: "How pydantic, argparse, C++ and Python itself word an error"}
  - role: error
    text: [" [type="]
    pattern: '\[type=\w+, input_value='
    evidence: [{source: docs/diagnose.md, summary: How pydantic words a value that it refuses}]
  # A shell names the signal that ended a command, alone or after the process id.
  - role: fatal
    text: [Killed, Bus error, Illegal instruction, Aborted, Floating point exception, Trace/breakpoint trap, Bad system call,
           File size limit exceeded, CPU time limit exceeded, (core dumped)]
    pattern: '(?:^|: +\d+ |\] ?\+? +(?:\d+ )?|\| |\dZ (?:std\w+ F )?|^ *\d+: |task \d+: )(?:Killed|Aborted|Bus error|Illegal instruction|[\w/ ]+ (?:exception|trap|call|exceeded))(?: *$|  |: \d| *\()|\(core dumped\)'
    evidence: &programs [{source: docs/diagnose.md, summary: "How shells, Python, Slurm and container runtimes word a failure"}]
  # A script goes on after these, so they count only if the server does not start after them.
  - role: error
    text: [": not found", command not found, ": No such file or directory", ": Permission denied", ": cannot execute",
           ": unbound variable", ": syntax error", ": Syntax error"]
    pattern: '(?:\.sh|\b(?:ba|da|z)?sh|_script): (?:line )?\d+: |\b(?:ba|z)?sh: |\b(?:exec|env|nohup|timeout): '
    evidence: *programs
  - role: fatal
    text: [exec format error, Exec format error, executable file not found, ": no such file or directory",
           error while loading shared libraries, Error response from daemon, OCI runtime, DUE TO TIME LIMIT,
           DUE TO NODE FAILURE, oom-kill event, oom_kill event, Error while finding module specification]
    evidence: *programs
  - role: fatal
    text: [": No module named ", ": can't open file "]
    pattern: 'python[\d.]*: (?:No module|can''t open)'
    evidence: *programs

startup_lines:
  - engine: vllm
    text: "non-default args: "
    model_keys: [model_tag, model]
    evidence: [vllm 0.35.0 vllm/entrypoints/common/startup.py]
  - {engine: sglang, text: server_args=, model_keys: [model_path], evidence: [sglang 1.0.1 sglang/srt/entrypoints/engine.py]}
