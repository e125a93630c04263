"""One kernel at a time: every step against the reference, and the last one against the clock.

Attention and the indexer's logits must match float32 references, and the error is the worst row's |actual -
expected| / |expected|. A selection may hold no pick that is repeated, past the row's end or worse than a
key left out, and its error is the worst shortfall in standard deviations of the scores.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import torch

from advisor.selfcheck.adapters import Adapter, KernelCall, open_adapter
from advisor.selfcheck.child import inputs, judging, reference
from advisor.selfcheck.child.bench import Bench
from advisor.selfcheck.child.inputs import SEQUENCES
from advisor.selfcheck.child.judging import Comparison
from advisor.selfcheck.child.step import Step
from advisor.selfcheck.protocol import Job, Outcome


class Trial(NamedTuple):
    launch: KernelCall
    verdict: Comparison
    flops: float | None
    bytes: float


def attention(job: Job, bench: Bench, prefill: bool = False) -> Outcome:
    shape = job.shape
    adapter = open_adapter(job.kernels[0], shape, bench)
    keys = _keys(adapter, inputs.key_width(shape), prefill)

    def attempt(step: Step) -> Trial:
        step = inputs.for_attention(step, shape, keys.shape[1])
        launch = adapter.bind(step)
        actual = launch.answer(step.rows * shape.heads * shape.value_dim, torch.bfloat16, bench.device)
        expected = reference.attention(step, keys, shape)
        # Empty rows only pad a captured graph, and the engines discard what is written there.
        counted = (step.visible > 0)[:, None, None]
        verdict = judging.numbers(actual, expected, counted, _far(adapter, step), adapter.kernel.tolerance)
        positions = reference.attended(step, shape)
        read = (positions + step.sequence[:, None] * keys.shape[1])[positions >= 0]
        flops = 2 * len(read) * shape.heads * (shape.head_dim + shape.value_dim)
        moved = len(read.unique()) * adapter.row_bytes + step.q.nbytes + 2 * expected.numel()
        return Trial(launch, verdict, flops, moved)

    return _run(adapter, keys, prefill, attempt)


def indexer(job: Job, bench: Bench, prefill: bool = False) -> Outcome:
    shape = job.shape
    adapter = open_adapter(job.kernels[0], shape, bench)
    keys = _keys(adapter, shape.index_dim, prefill)

    def attempt(step: Step) -> Trial:
        step = inputs.for_indexer(step, shape, adapter.kernel.dtype)
        counted = reference.below(step.visible, keys.shape[1])
        if candidates := adapter.kernel.candidates:
            step = inputs.with_candidates(step, keys.shape[1], *candidates)
            counted &= reference.in_blocks(step.candidates, candidates[1], keys.shape[1])
        launch = adapter.bind(step)
        actual = launch.answer(step.rows * keys.shape[1], torch.float32, bench.device)[:, : keys.shape[1]]
        expected = reference.indexer(step, keys)
        verdict = judging.numbers(actual, expected, counted, _far(adapter, step), adapter.kernel.tolerance)
        return _scoring(adapter, step, counted, launch, verdict)

    return _run(adapter, keys, prefill, attempt)


def block_selection(job: Job, bench: Bench) -> Outcome:
    shape = job.shape
    adapter = open_adapter(job.kernels[0], shape, bench)
    keys = _keys(adapter, shape.index_dim, False)

    def attempt(step: Step) -> Trial:
        step = inputs.for_indexer(step, shape, "fp8")
        launch = adapter.bind(step)
        actual = launch.answer(step.rows * shape.index_heads * shape.picks, torch.int32, bench.device)
        live = step.visible > 0
        scores = reference.block_scores(step, keys, shape.block)[live].flatten(0, 1)
        visible = step.visible[live].repeat_interleave(shape.index_heads)
        scores, counts = reference.by_block(scores, visible, shape.block)
        verdict = judging.picks(actual[live].flatten(0, 1), scores, counts, adapter.kernel.tolerance)
        return _scoring(adapter, step, reference.below(step.visible, keys.shape[1]), launch, verdict)

    return _run(adapter, keys, False, attempt)


def top_k(job: Job, bench: Bench) -> Outcome:
    shape = job.shape
    adapter = open_adapter(job.kernels[0], shape, bench)

    def attempt(step: Step) -> Trial:
        scores = torch.randn(step.rows, shape.context, device=bench.device)
        # The indexers leave anything past a row's end, so put there what would win if it were read.
        scores.masked_fill_(~reference.below(step.visible, shape.context), 1e4)
        launch = adapter.bind(replace(step, scores=scores.clone()))
        actual = launch.answer(step.rows * shape.picks, torch.int32, bench.device)
        verdict = judging.picks(actual, scores, step.visible, adapter.kernel.tolerance)
        return Trial(launch, verdict, None, 4 * (int(step.visible.sum()) + actual.numel()))

    return _run(adapter, None, False, attempt)


def _keys(adapter: Adapter, width: int, prefill: bool) -> torch.Tensor:
    context = adapter.shape.prefill_context if prefill else adapter.shape.context
    return inputs.exact(SEQUENCES, context, width, dtype=adapter.kernel.dtype, device=adapter.bench.device)


def _far(adapter: Adapter, step: Step) -> torch.Tensor:
    offsets = adapter.far.offsets if adapter.far else (0,) * SEQUENCES
    return torch.tensor(offsets, device=step.sequence.device)[step.sequence]


def _scoring(
    adapter: Adapter, step: Step, scored: torch.Tensor, launch: KernelCall, verdict: Comparison
) -> Trial:
    """`scored` marks the keys that each row scores."""
    shape, count = adapter.shape, int(scored.sum())
    read = sum(int(scored[step.sequence == number].any(0).sum()) for number in range(SEQUENCES))
    moved = read * adapter.row_bytes + 4 * count // shape.block
    return Trial(launch, verdict, 2 * count * shape.index_heads * shape.index_dim, moved)


def _steps(adapter: Adapter, prefill: bool) -> Iterator[Step]:
    shape, device = adapter.shape, adapter.bench.device
    if prefill:
        yield inputs.prefill_rows(shape, device)
    else:
        yield from (inputs.ragged_rows(rows, shape, device) for rows in shape.decode_rows)
        yield inputs.full_rows(shape.timed_rows, shape.context, device)


def _run(adapter: Adapter, keys: torch.Tensor, prefill: bool, attempt: Callable[[Step], Trial]) -> Outcome:
    kernel = adapter.kernel
    outcome = Outcome("fail", "", adapter.function.name, tolerance=kernel.tolerance)
    worst = 0.0
    for page in reversed(kernel.pages):  # ending with the one to time
        if keys is not None:
            adapter.store(keys, page)
        for step in _steps(adapter, prefill):
            trial = attempt(step)
            if trial.verdict.complaint:
                place = f"{step.label}, pages of {page}" if adapter.paged else step.label
                return replace(
                    outcome, reason=f"{trial.verdict.complaint} ({place})", error=trial.verdict.error
                )
            worst = max(worst, trial.verdict.error or 0.0)
        if page != kernel.pages[0]:
            del trial  # its call holds on to the caches
    time_us, noise_us = adapter.bench.time(trial.launch.call)
    return replace(
        outcome,
        status="pass",
        reason=" ".join([f"Matches the float32 reference; timed at {step.label}.", *adapter.remarks()]),
        error=worst,
        time_us=time_us,
        noise_us=noise_us,
        flops=trial.flops,
        bytes=trial.bytes,
    )
