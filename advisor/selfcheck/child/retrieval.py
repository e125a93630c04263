"""Planted keys that must come through the indexer, the top-k and the attention together."""

from dataclasses import replace

import torch

from advisor.selfcheck.adapters import Adapter, Call, open_adapter
from advisor.selfcheck.child import inputs, judging, reference
from advisor.selfcheck.child.bench import Bench
from advisor.selfcheck.child.inputs import SEQUENCES
from advisor.selfcheck.child.step import Step
from advisor.selfcheck.protocol import Job, Outcome

PLANTED = 4  # in each sequence
_MARKED = 64  # dimensions of an attention key that make it stand out
_LEAD = 20.0  # of a planted key's logit over the rest: no other key counts beside it


def retrieval(job: Job, bench: Bench, layers: int = 1) -> Outcome:
    """The job's last kernel attends to what the others select. Further `layers` reuse that selection."""
    shape = job.shape
    *selectors, attention = adapters = [
        open_adapter(kernel, shape, bench, far=False) for kernel in job.kernels
    ]
    names = " + ".join(adapter.function.name for adapter in adapters)
    outcome = Outcome("fail", "", names, tolerance=attention.kernel.tolerance)
    rows = inputs.full_rows(shape.timed_rows, shape.context, bench.device)
    # One in each part of the context's first half: far from the window, and in different blocks.
    part = shape.context // (2 * PLANTED)
    places = torch.randint(part, (SEQUENCES, PLANTED), device=bench.device)
    places += part * torch.arange(PLANTED, device=bench.device)

    picks, calls = _select(selectors, rows, places)
    found = (picks[:, None] == places[rows.sequence, :, None] // shape.block).any(-1)
    if not found.all():
        missed = f"{int((~found).sum())} of {found.numel()} planted keys were not selected."
        return replace(outcome, reason=missed, error=float((~found).float().mean()))

    worst = 0.0
    selection = picks.clone()
    for layer in range(1, layers + 1):
        keys, step = _plant_for_attention(attention, rows, places)
        attention.store(keys, attention.kernel.pages[0])
        launch = attention.bind(replace(step, picks=picks))
        actual = launch.answer(step.rows * shape.heads * shape.value_dim, torch.bfloat16, bench.device)
        expected = reference.attention(replace(step, picks=selection), keys, shape)
        every = torch.ones_like(step.visible, dtype=torch.bool)
        error, complaint = judging.numbers(
            actual,
            expected,
            every[:, None, None],
            torch.zeros_like(step.sequence),
            attention.kernel.tolerance,
        )
        if complaint:
            which = (
                f"Layer {layer}, which reuses the selection" if layer > 1 else "Attention to the selection"
            )
            return replace(outcome, reason=f"{which}: {complaint}", error=error)
        worst = max(worst, error or 0.0)
    time_us, noise_us = bench.time(lambda: [call() for call in (*calls, launch.call)])
    reason = f"All {found.numel()} planted keys came back from {shape.context:,} keys of context"
    reason += f", in each of {layers} layers that share one selection." if layers > 1 else "."
    return replace(outcome, status="pass", reason=reason, error=worst, time_us=time_us, noise_us=noise_us)


def _signs(width: int, device: torch.device) -> torch.Tensor:
    """A direction for each sequence."""
    return (2 * torch.randint(2, (SEQUENCES, 1, width), device=device) - 1).bfloat16()


def _select(selectors: list[Adapter], rows: Step, places: torch.Tensor) -> tuple[torch.Tensor, list[Call]]:
    indexer = selectors[0]
    shape, dtype, device = indexer.shape, indexer.kernel.dtype, places.device
    keys = inputs.exact(SEQUENCES, shape.context, shape.index_dim, dtype=dtype, device=device)
    signs = _signs(shape.index_dim, device)
    keys[torch.arange(SEQUENCES, device=device)[:, None], places] = keys.max() * signs
    indexer.store(keys, indexer.kernel.pages[0])
    step = inputs.for_indexer(rows, shape, dtype)
    launch = indexer.bind(replace(step, q=step.q.abs() * signs[step.sequence], weights=step.weights.abs()))
    answer = launch.read(launch.call())
    if len(selectors) == 1:  # it selects blocks itself, for each head
        return answer[:, 0].contiguous(), [launch.call]
    top_k = selectors[1].bind(replace(rows, scores=answer))
    return top_k.read(top_k.call()), [launch.call, top_k.call]


def _plant_for_attention(attention: Adapter, rows: Step, places: torch.Tensor) -> tuple[torch.Tensor, Step]:
    shape, dtype, device = attention.shape, attention.kernel.dtype, places.device
    keys = inputs.exact(SEQUENCES, shape.context, inputs.key_width(shape), dtype=dtype, device=device)
    signs, peak = _signs(_MARKED, device), keys.max()
    by_head = keys.unflatten(-1, (shape.kv_heads, -1))
    by_head[torch.arange(SEQUENCES, device=device)[:, None], places, :, :_MARKED] = peak * signs[:, None]
    step = inputs.for_attention(rows, shape, shape.context)
    step.q[..., :_MARKED] = signs[step.sequence] * round(_LEAD / (step.scale * _MARKED * float(peak)))
    return keys, step
