"""An adapter's calls for a job, with no reference to compare them with."""

from dataclasses import replace

import torch

from advisor.selfcheck.adapters import open_adapter
from advisor.selfcheck.child import inputs


def bound(job, bench):
    """The adapter and its call, at the smallest and the timed step of the page size that is timed."""
    shape, device = job.shape, bench.device
    adapter = open_adapter(job.kernels[0], shape, bench)
    if job.arguments.get("prefill"):
        context, steps = shape.prefill_context, [inputs.prefill_rows(shape, device)]
    else:
        sizes = sorted({shape.decode_rows[0], shape.timed_rows})
        context, steps = shape.context, [inputs.full_rows(rows, shape.context, device) for rows in sizes]
    if job.routine != "top-k":
        width = inputs.key_width(shape) if job.routine == "attention" else shape.index_dim
        keys = torch.ones(inputs.SEQUENCES, context, width, dtype=torch.bfloat16, device=device)
        adapter.store(keys, adapter.kernel.pages[0])
    for step in steps:
        if job.routine == "attention":
            step = inputs.for_attention(step, shape, context)
        elif job.routine == "top-k":
            step = replace(step, scores=torch.zeros(step.rows, context, device=device))
        else:
            step = inputs.for_indexer(step, shape, "fp8")
        if adapter.kernel.candidates:
            step = inputs.with_candidates(step, context, *adapter.kernel.candidates)
        yield adapter, adapter.bind(step).call
