# What a probe can find. Those that fail mean that there is nothing to plan for; beside a usable GPU they become notes.

notices:
  - code: no-gpu
    effect: fails
    title: No AMD or NVIDIA GPU was found.
    why: No AMD or NVIDIA GPU was found on this machine.
    fix: Name the GPU to plan for, as in --gpu mi355x, or pass another node's probe with --node FILE.
    evidence: [probe-manual]
  - code: no-driver
    effect: fails
    title: There is a GPU, but no working driver.
    why: "An {vendor} GPU is present, but its driver does not answer: {detail}."
    fix: Install and load the {vendor} driver, or reboot if it was just upgraded. Run dmesg to see why it did not load.
    evidence: [probe-manual]
  - code: no-gpu-permission
    effect: fails
    title: This user may not open the GPUs.
    why: "This user may not use the GPUs: {detail}."
    fix: >-
      Join the group that owns the device, usually with `sudo usermod -aG render,video $USER`, and log in again.
      For Docker, pass --group-add with that group.
    evidence: [probe-manual, rocr-topology]
  - code: gpus-not-granted
    effect: fails
    title: The host has GPUs, but this container or job was given none.
    why: The host has {vendor} GPUs, but this process was not given {missing}.
    fix: >-
      Ask for GPUs: for Docker, `--device /dev/kfd --device /dev/dri` on AMD or `--gpus all` on NVIDIA;
      for Kubernetes, a GPU resource limit; for Slurm, --gpus-per-node.
    evidence: [probe-manual, rocr-topology]
  - code: gpus-all-masked
    effect: fails
    title: A variable such as CUDA_VISIBLE_DEVICES hides every GPU.
    why: "{masks} hides all {present} devices. An empty list hides every device, and each such variable renumbers the devices from 0."
    fix: Unset {setting}, or give it indexes that exist.
    evidence: [probe-manual]
  - code: probe-timed-out
    effect: fails
    title: A vendor library did not answer in time.
    why: "{library} did not finish within {seconds} s, so the probe is incomplete. The driver may be hung."
    fix: Look in dmesg for GPU faults. If the driver is only slow to wake, raise ADVISOR_PROBE_TIMEOUT.
    evidence: [probe-manual]
  - code: unsupported-architecture
    effect: note
    title: The GPU is not covered.
    why: >-
      This GPU is not covered: {found}. advisor knows the engines' sparse-attention kernels on {supported} only.
      The engine may still serve the model here.
    fix: Follow the engine's recipe for this GPU, or plan for another with --gpu (see `advisor list gpus`).
    evidence: [docs/support.md]
  - code: nvml-unusable
    effect: fails
    title: NVIDIA's management library could not be used.
    why: "NVML could not describe the GPUs: {detail}."
    fix: >-
      Run `nvidia-smi -q -x > gpus.xml` and pass --node gpus.xml. If an old pynvml package is installed, remove it:
      it shadows nvidia-ml-py.
    evidence: [probe-manual]
  - code: gpu-lost
    effect: fails
    title: The driver counts a GPU that it cannot reach.
    why: "The driver cannot reach {count} of its GPUs: {detail}."
    fix: Look in dmesg for Xid errors. Such a GPU usually needs a reboot.
    evidence: [probe-manual]
  - code: mig-without-slices
    effect: fails
    title: MIG is on, but there is no slice to use.
    why: Every GPU is in MIG mode, and none has a slice that this process can use.
    fix: Turn MIG off with `nvidia-smi -mig 0`.
    evidence: [probe-manual]

  - code: mixed-gpus
    effect: note
    title: The node has GPUs of more than one kind.
    why: >-
      This process sees {found}. The advice is for {chosen}. Engines take the architecture from the first device, and
      AITER refuses devices with different numbers of compute units.
    fix: Hide the others from the engine with {mask}.
    evidence: [{source: "AITER: aiter/jit/utils/chip_info.py"}, probe-manual]
  - code: gpu-partitioned
    effect: note
    title: The GPUs are split into partitions.
    why: >-
      {gpu} is in {mode} mode, so each device has {compute_units} compute units and a share of the memory.
      Kernels that need a whole GPU, such as mono decode, cannot run.
    fix: For whole GPUs, run `sudo amd-smi set --compute-partition SPX` on the host while they are idle.
    evidence: [amd-partition-guide]
  - code: mig-enabled
    effect: note
    title: The GPUs are split into MIG slices.
    why: "{gpu} is in MIG mode. Slices cannot form a tensor-parallel group, so the advice is for the largest one alone."
    fix: For whole GPUs, run `sudo nvidia-smi -mig 0` on the host while they are idle.
    evidence: [probe-manual]
  - code: virtual-gpu
    effect: note
    title: The GPU is a virtual function or a vGPU.
    why: "{gpu} is a virtual GPU. It has less memory than the card, and only the host can change how it is divided."
    evidence: [amd-partition-guide]
  - code: product-unknown
    effect: note
    title: The architecture is known, but not the product.
    why: The product behind {gpu} is not known, so the advice rests on its architecture, {arch}.
    fix: If it is one of `advisor list gpus`, name it with --gpu. Otherwise add it in a --site folder.
    evidence: [probe-manual]
  - code: memory-shared-with-host
    effect: note
    title: The GPU and the CPU share one memory.
    why: "{gpu} shares its memory with the CPU, so whatever is offloaded to the host is taken from the same pool."
    evidence: [amd-gpu-specs]
  - code: gpu-memory-in-use
    effect: note
    title: Another process holds GPU memory.
    why: Up to {used} GiB is already in use on device {devices}. An engine that starts now has that much less.
    fix: Stop the process that holds it. Run `amd-smi process` or `nvidia-smi` to find it.
    evidence: [probe-manual]
  - code: link-group-smaller-than-tp
    effect: slower
    title: The tensor-parallel group does not fit on the fast links.
    why: "{link} joins at most {size} of these devices, so with tensor parallel {tp} the GPUs exchange every result over the slower PCIe."
    fix: If the model fits, keep each tensor-parallel group within {size} GPUs, and use pipeline or data parallelism between groups.
    evidence: [probe-manual]
  - code: gpus-hidden
    effect: note
    title: This process can use only some of the devices.
    why: This process can use {usable} of {present} devices. A container, or a variable such as CUDA_VISIBLE_DEVICES, may be hiding the rest.
    evidence: [probe-manual]
  - code: mask-entry-dropped
    effect: note
    title: An entry ends the list of visible devices early.
    why: The runtime stops reading {setting} at '{entry}', and drops that entry and all after it.
    fix: List each device once, with commas and no spaces, by the index that it has after any other such variable is applied.
    evidence: [probe-manual]
  - code: masks-conflict
    effect: note
    title: HIP_VISIBLE_DEVICES and CUDA_VISIBLE_DEVICES differ.
    why: HIP_VISIBLE_DEVICES is '{hip}' and CUDA_VISIBLE_DEVICES is '{cuda}'. HIP obeys the first, and vLLM refuses to start.
    fix: Unset CUDA_VISIBLE_DEVICES.
    evidence: [vllm-rocm-masks]
  - code: mask-uses-uuids
    effect: note
    title: A list of visible AMD devices names them by UUID.
    why: "{setting} holds UUIDs. HIP accepts them, but vLLM on ROCm takes only indexes."
    fix: List the GPUs by index, as in 0,1.
    evidence: [vllm-rocm-masks]
  - code: gfx-version-overridden
    effect: note
    title: HSA_OVERRIDE_GFX_VERSION changes what the runtime reports.
    why: >-
      {setting} is '{value}', so the runtime loads kernels for that version, or fails if it is malformed.
      The hardware is {arch}, and the advice is for that.
    fix: Unset {setting}.
    evidence: [rocr-topology]
  - code: amdsmi-unusable
    effect: note
    title: amdsmi could not be used.
    why: >-
      amdsmi gave no full answer ({detail}), so the devices are as the kernel lists them. vLLM finds ROCm through amdsmi,
      and sees no platform if its own copy fails too.
    fix: In the engine's environment, use the module in $ROCM_PATH/share/amd_smi rather than a copy from PyPI.
    evidence: [{source: "vLLM 0.35.0: vllm/platforms/__init__.py"}]
  - code: amdsmi-disagrees
    effect: note
    title: amdsmi and the kernel describe a GPU differently.
    why: amdsmi gives {detail}. The advice follows the kernel, but vLLM takes the architecture from amdsmi.
    fix: Check that the amdsmi module comes from the installed ROCm.
    evidence: [vllm-rocm-masks]
  - code: paste-incomplete
    effect: note
    title: A pasted output lacks something that planning needs.
    why: This {kind} output does not give {missing}.
    fix: For exact advice, use the output of `advisor probe --json` or `{better}`.
    evidence: [probe-manual]

evidence:
  - {name: probe-manual, source: docs/probe.md}
  - name: rocr-topology
    source: "ROCr runtime: topology.c"
    summary: Skips a GPU whose render node gives ENOENT or EPERM, fails on EACCES, and applies the version override.
  - {name: amd-partition-guide, source: "amdsmi documentation: GPU partitioning"}
  - {name: vllm-rocm-masks, source: "vLLM 0.35.0: vllm/platforms/rocm.py"}
