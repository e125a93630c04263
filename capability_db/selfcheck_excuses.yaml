# A check that fails in one of these ways is not-run. The first entry that matches counts.
selfcheck_excuses:
  # These lines are there only after a timeout: the programs that were running, and the child's Python stack,
  # whose lines have no comma after their number.
  - name: compiling
    patterns:
      - '^Programs running:.* (ninja|cmake|g?make|nvcc|cicc|ptxas|hipcc|(amd)?clang\S*|cc1(plus)?|g?cc|[gc]\+\+|ld(\.lld)?|lld)( |$)'
      - 'line \d+ in (_?compile|load_jit|_build_lock|build_module|build_and_load|_jit_compile|mp_lock)$'
      - '(file_baton\.py|filelock/\w+\.py|<frozen importlib\._bootstrap>)", line \d+ in '
    reason: It was still compiling or importing, or waiting for another process to. Run it again with a higher --timeout.
    evidence:
      - {source: sglang 1.0.1 sglang/kernels/jit/utils/compile/loader.py, summary: One process builds and the others wait for its lock.}
  - name: build-tool
    patterns:
      - 'No such file or directory: .(.*/)?(ninja|cmake|nvcc|ptxas|cuobjdump|hipcc|hipconfig|rocminfo|rocm_agent_enumerator|(amd)?clang\S*|g?cc|[gc]\+\+|ld(\.lld)?).$'
      - '\b(ninja|cmake|nvcc|cicc|ptxas|hipcc|(amd)?clang\S*|g?cc|[gc]\+\+|ld(\.lld)?)\W{1,3}((command )?not found|No such file)'
      - '(cannot|could not|failed to|unable to) (find|locate) .{0,30}(\b(ninja|nvcc|ptxas|hipcc|rocminfo|compiler|toolkit)|(CUDA|ROCm) (install|home))'
      - 'Ninja is required|(CUDA|ROCM)_HOME environment variable is not set|Assertion.*(cuda_home|nvcc_path)'
      - 'fatal error: .*(No such file or directory|file not found)|cannot find -l\w|cannot execute .cc1'
    reason: The kernel is compiled on first use, and a build tool or one of its files is missing. Install it, or put it on PATH.
    evidence:
      - {source: sglang 1.0.1 sglang/kernels/jit/utils/compile/ninja.py, summary: It starts ninja by name.}
  - name: host
    patterns:
      - 'No space left on device|Disk quota exceeded|Read-only file system|PermissionError|Too many open files'
      - '\bMemoryError|Cannot allocate memory|Killed signal terminated program|was killed by signal 9 '
    reason: That points to the host, such as a memory limit, a full disk or a folder that cannot be written.
    evidence: [{source: docs/selfcheck.md}]
