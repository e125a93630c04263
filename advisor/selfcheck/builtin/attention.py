# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator"
"""Sparse multi-head latent attention over a paged cache.

One program takes all of a row's keys, so a few rows do not fill the GPU, and their time is no guide to an
engine's decode speed.

The first launch exponentiates the scores as they are, without subtracting a running maximum. That is exact
while a row's total stays well within float32's range. A second launch redoes the other rows with the maximum
subtracted, and usually finds none.

A multiprocessor holds only one program, whose phases run one after another. On a close variant, fetching no
key at all saved at most 7%, and Nsight Compute gave 29% of the time to the first product, which shared memory
bounds, 20% to the second, 25% to the softmax and starting the next copy, and 20% to the queries and output.

Each choice was timed alone at the shape of tests/bench/attention.py. With and without it, in ms:

- On an H200: no running maximum, 0.722 and 0.827; no redoing inside the first launch, 0.722 and 0.756; the
  next copy started beside the softmax and not before the first product, 0.722 and 0.766.
- On an H100: 64 keys a step, 0.890 and 1.185; pages looked up in a launch of their own, 0.924 and 1.180; the
  softmax behind a branch, 0.924 and 1.095; slots loaded a step ahead, 0.890 and 0.981; softmax sums kept by
  each thread, 0.890 and 0.922; eviction hints, 0.865 and 0.890.

Prefetching the next queries, persistent programs and half tiles gained nothing over a long run.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import torch
import triton
import triton.language as tl

from advisor.selfcheck.builtin.arguments import require, require_rows, require_table
from advisor.selfcheck.builtin.cache import Rows
from advisor.selfcheck.builtin.common import INTERPRETED, current_arch, find_slots

VALUE_DIM = 512
GROUPS = tl.constexpr(256)  # rows that are this far apart are redone together
MOST_TOTAL = tl.constexpr(2.0**60)  # leaves float32 room for the values and their scales
# Triton's interpreter multiplies the bit patterns of bf16 operands, so there they are widened.
OPERAND = tl.constexpr(tl.float32 if INTERPRETED else tl.bfloat16)
LOG2_E = tl.constexpr(math.log2(math.e))


@triton.jit(do_not_specialize=["table_stride", "capacity"])
def slots_kernel(
    block_table, indices, lengths, slots, counts, redo, table_stride, capacity, topk, width,
    PAGE_SIZE: tl.constexpr, BLOCK: tl.constexpr,
):  # fmt: skip
    """Packs a row's slots to the front and pads them with one of them, so that attention needs no masks."""
    row = tl.program_id(0).to(tl.int64)
    columns = tl.arange(0, BLOCK)
    length = topk if lengths is None else tl.minimum(tl.load(lengths + row), topk)
    positions = tl.load(indices + row * topk + columns, mask=columns < length, other=-1)
    live = (positions >= 0) & (positions < capacity)
    found = find_slots(block_table + row * table_stride, positions, live, PAGE_SIZE)
    kept = (found >= 0).to(tl.int32)
    count = tl.sum(kept)
    slots += row * width
    tl.store(slots + tl.cumsum(kept) - 1, found, mask=found >= 0)
    tl.store(slots + columns, tl.maximum(tl.max(found), 0), mask=(columns >= count) & (columns < width))
    tl.store(counts + row, count)
    tl.store(redo + row, 0)


@triton.jit
def _load_tile(pointers, FIRST: tl.constexpr, END: tl.constexpr, EVICT: tl.constexpr):
    tile = tl.load(pointers[:, None] + FIRST + tl.arange(0, END - FIRST), eviction_policy=EVICT)
    return tile if tile.dtype == OPERAND else tile.to(tl.float32).to(OPERAND)


@triton.jit
def _accumulate(scores, latent, key_scales, peak, totals, sums, always, SHIFTED: tl.constexpr):
    # Where Triton sees one product feed the next, every warp group computes all of the first. Behind a
    # branch it does not see that, and they share the keys out.
    decay = tl.full(peak.shape, 1.0, tl.float32)
    if always:
        if SHIFTED:
            new_peak = tl.maximum(peak, tl.max(scores, 1))
            decay, peak = tl.exp2(peak - new_peak), new_peak
        shares = tl.exp2(scores - peak[:, None])
        grouped = shares.reshape(scores.shape[0], 2, scores.shape[1] // 16, 8)
        totals = totals * decay[:, None, None] + tl.sum(grouped, 2)
        weights = (shares * key_scales).to(OPERAND)
    else:
        weights = scores.to(OPERAND)
    return peak, totals, tl.dot(weights, latent, sums * decay[:, None])


@triton.jit(do_not_specialize=["rows"])
def sparse_mla_kernel(
    q, values, scales, slots, counts, redo, sink, out, scale, rows, width,
    HEADS: tl.constexpr, DIM: tl.constexpr, DV: tl.constexpr, BLOCK_H: tl.constexpr, BLOCK_K: tl.constexpr,
    SHIFTED: tl.constexpr,
):  # fmt: skip
    """One turn takes BLOCK_H heads of one row through its keys, BLOCK_K at a time.

    SHIFTED is the second launch. It subtracts the running maximum, and takes the groups that `redo` marks.
    """
    first = tl.program_id(0).to(tl.int64)
    heads = tl.program_id(1) * BLOCK_H + tl.arange(0, BLOCK_H)
    if HEADS % BLOCK_H:  # the spare lanes repeat the last head, and write what it writes
        heads = tl.minimum(heads, HEADS - 1)
    columns = tl.arange(0, BLOCK_K)
    for turn in range(tl.load(redo + first) * tl.cdiv(rows - first, GROUPS) if SHIFTED else 1):
        row = first + turn * GROUPS
        count = tl.load(counts + row)
        selection = slots + row * width
        upcoming = tl.load(selection + columns)
        q_latent = _load_tile(q + (row * HEADS + heads) * DIM, 0, DV, "evict_first")
        if DIM > DV:
            q_rope = _load_tile(q + (row * HEADS + heads) * DIM, DV, DIM, "evict_first")

        peak = tl.full([BLOCK_H], -1e30 if SHIFTED else 0.0, tl.float32)
        # Partial sums, grouped as Hopper's threads hold the scores, so that adding to them needs no barrier.
        totals = tl.zeros([BLOCK_H, 2, 8], tl.float32)
        sums = tl.zeros([BLOCK_H, DV], tl.float32)
        # At least one step: ptxas serialises the matrix instructions of a loop that may be skipped.
        stop = tl.maximum(count, 1)
        for start in range(0, stop, BLOCK_K):
            keys = values + upcoming.to(tl.int64) * DIM
            latent = _load_tile(keys, 0, DV, "evict_last")
            if DIM > DV:
                rope = _load_tile(keys, DV, DIM, "evict_last")
            key_scales = 1.0 if scales is None else tl.load(scales + upcoming)
            upcoming = tl.load(selection + tl.minimum(start + BLOCK_K, width - BLOCK_K) + columns)
            factor = scale * LOG2_E * key_scales
            scores = tl.where(start + columns < count, 0.0, -float("inf"))
            scores = scores + tl.dot(q_latent, tl.trans(latent)) * factor
            if DIM > DV:
                scores += tl.dot(q_rope, tl.trans(rope)) * factor
            # Both conditions always hold. Triton starts the copy of the next keys before a last branch.
            if start <= stop:
                peak, totals, sums = _accumulate(
                    scores, latent, key_scales, peak, totals, sums, start < stop, SHIFTED
                )

        total = tl.sum(tl.sum(totals, 2), 1)
        if not SHIFTED:
            in_range = (total > 1 / MOST_TOTAL) & (total < MOST_TOTAL)
            tl.store(redo + row % GROUPS + tl.zeros_like(heads), 1, mask=~in_range)
        if sink is not None:
            total += tl.exp2(tl.minimum(tl.load(sink + heads) * LOG2_E - peak, 120.0))  # it stays finite
        result = sums * (1 / total)[:, None]
        if SHIFTED:
            result = tl.where(count > 0, result, 0.0)
        tl.store(
            out + (row * HEADS + heads[:, None]) * DV + tl.arange(0, DV),
            result,
            eviction_policy="evict_first",
        )


class Tiling(NamedTuple):
    heads: int
    keys: int
    warps: int
    stages: int


def choose_tiling(heads: int) -> Tiling:
    """Tuned for Hopper. Other GPUs get a small tile, which fits the 64 KiB of shared memory of gfx942."""
    if current_arch() != "sm90":
        return Tiling(heads=16, keys=32, warps=4, stages=1)
    if heads <= 16:
        return Tiling(heads=16, keys=32, warps=4, stages=2)
    return Tiling(heads=64, keys=64, warps=8, stages=2)


def sparse_mla(
    q: torch.Tensor,
    cache: Rows,
    block_table: torch.Tensor,
    indices: torch.Tensor,
    scale: float,
    *,
    lengths: torch.Tensor | None = None,
    sink: torch.Tensor | None = None,
    out: torch.Tensor | None = None,
) -> torch.Tensor:
    """softmax(scale * q . keys) @ keys[:, :512], each row over its own selection of keys.

    q            [rows, heads, 512 or 576] bf16
    cache        [pages, page_size, the same width], bf16 or FP8
    block_table  [rows, pages of a sequence] int32; rows of one sequence can share it through `expand`
    indices      [rows, topk] int32 positions in the row's sequence; -1, anywhere, is padding
    lengths      [rows] int32: only so many of a row's indices count
    sink         [heads] float32: a logit, not scaled, that joins the softmax with a value of zero
    out          [rows, heads, 512] bf16, all of which is written. A row with no key gives zeros.
    """
    rows, heads, dim = q.shape
    if out is None:
        out = q.new_empty(rows, heads, VALUE_DIM)
    if dim not in (512, 576) or cache.is_mxfp4:
        raise ValueError("sparse_mla takes bf16 or FP8 keys of 512 or 576 dimensions")
    require("q", q, torch.bfloat16, rows, heads, dim)
    require_rows("the cache", cache, cache.values.dtype, dim)
    require_table(block_table, rows)
    require("indices", indices, torch.int32, rows, indices.shape[-1])
    require("out", out, torch.bfloat16, rows, heads, VALUE_DIM)
    if lengths is not None:
        require("lengths", lengths, torch.int32, rows)
    if sink is not None:
        require("sink", sink, torch.float32, heads)

    page_size, topk = cache.values.shape[1], indices.shape[1]
    capacity = block_table.shape[1] * page_size
    tiling = choose_tiling(heads)
    width = max(triton.cdiv(topk, tiling.keys), 1) * tiling.keys
    slots, counts, redo = indices.new_empty(rows, width), indices.new_empty(rows), indices.new_empty(rows)
    block = triton.next_power_of_2(width)
    slots_kernel[(rows,)](
        block_table, indices, lengths, slots, counts, redo, block_table.stride(0), capacity, topk, width,
        page_size, block, num_warps=1 if block <= 512 else 4,
    )  # fmt: skip
    for shifted, programs in ((False, rows), (True, min(rows, GROUPS.value))):
        sparse_mla_kernel[programs, triton.cdiv(heads, tiling.heads)](
            q, cache.values, cache.scales, slots, counts, redo, sink, out, scale, rows, width,
            HEADS=heads, DIM=dim, DV=VALUE_DIM, BLOCK_H=tiling.heads, BLOCK_K=tiling.keys,
            SHIFTED=shifted, num_warps=tiling.warps, num_stages=tiling.stages,
        )  # fmt: skip
    return out
