# What a report on many nodes can find.

notices:
  - code: node-differs
    effect: note
    title: Some nodes differ from the largest group.
    why: On {nodes}, the probe found {differences}.
    fix: Make them like the largest group, or keep them out of deployments that span it.
    evidence: [clusters-manual]
  - code: node-slow
    effect: slower
    title: A node's kernels are slower than those of identical nodes.
    why: "On {node}, a kernel takes {time}, where identical nodes take {usual}. All the GPUs of a deployment wait for the slowest one."
    fix: Run `advisor selfcheck` there while it is idle, and look at its clocks, power limit and temperature.
    evidence: [clusters-manual]
  - code: node-check-failed
    effect: wrong-output
    title: A kernel failed its selfcheck on a node.
    why: "On {nodes}, the selfcheck failed for {detail}."
    fix: Run `advisor selfcheck --verbose` there, and keep it out of service until that passes.
    evidence: [clusters-manual]
  - code: node-check-not-run
    effect: note
    title: A check could not run on a node.
    why: "On {nodes}, the selfcheck could not run {detail}."
    fix: Run `advisor selfcheck` there to see why.
    evidence: [clusters-manual]
  - code: node-gave-no-result
    effect: note
    title: A node is dead, was too slow, or gave something unreadable.
    why: "No result came from {nodes} ({detail})."
    fix: Run `advisor probe` there. If it was only slow, raise --timeout.
    evidence: [clusters-manual]
  - code: node-repeated
    effect: note
    title: One host gave several results, so another node may have given none.
    why: "More than one snapshot came from {nodes}. A scheduler can run a task a second time on one node when another node cannot take it, for example because it has lost a GPU."
    fix: Compare the nodes' names with your own list. If different nodes share a host name, name each with `advisor probe --host`.
    evidence: [clusters-manual]
  - code: node-memory-limited
    effect: note
    title: A memory limit on the probe's job changed the launch.
    why: "The launch for {nodes} was planned for {limit} GiB of host memory, the limit of the job or container that ran the probe. With the nodes' whole memory it would differ."
    fix: Unless the server will have the same limit, probe again without it. With Slurm, add --mem=0 to srun.
    evidence: [clusters-manual]

evidence:
  - {name: clusters-manual, source: docs/layouts.md}
