notices:
  - code: selfcheck-no-engine
    effect: note
    title: No engine is installed, so none of its kernels ran.
    why: "{engine} was not found, so none of its kernels ran. advisor's built-in kernels test only the GPUs."
    fix: Install the engine, or name its interpreter with --python, and run selfcheck again.
    evidence: &docs [{source: docs/selfcheck.md}]
  - code: selfcheck-build-suspect
    effect: note
    title: An engine's kernel failed on a GPU that passes the built-in kernels.
    why: On {devices}, a kernel of the engine failed, but advisor's built-in kernels passed. That points to the engine's build.
    fix: Reinstall the engine, try another release, or choose another kernel with --set.
    evidence: *docs
  - code: selfcheck-gpu-suspect
    effect: note
    title: A GPU fails the built-in kernels.
    why: On {devices}, advisor's built-in kernels failed. That points to the GPU, its driver, or torch and Triton.
    fix: Run the vendor's diagnostics, and keep the GPU out of service until they pass.
    evidence: *docs
  - code: selfcheck-inconclusive
    effect: note
    title: A check went wrong that has never passed on this kind of GPU.
    why: On {devices}, a kernel did not give the reference's result. advisor's call to it has never passed on this kind of GPU, so that proves nothing against the node.
    fix: Test the server's answers with `advisor verify`. To have the cause found, run selfcheck with --report FILE and send that file to advisor's maintainers.
    evidence: *docs
  - code: selfcheck-slow-gpu
    effect: slower
    title: A GPU is much slower than the others of its kind.
    why: GPU {device} takes {ratio} times as long as the others of its kind on {checks}. All the GPUs of a server wait for the slowest one.
    fix: Look at its clocks, temperature and power limit, and for other processes on it.
    evidence: *docs
  - code: selfcheck-gpu-in-use
    effect: note
    title: Another process is using a GPU that was timed.
    why: Another process holds memory on {devices}, so the times may be too long and were not compared.
    fix: Time the kernels again when the GPU is idle.
    evidence: *docs
