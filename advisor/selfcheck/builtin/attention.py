# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator"
"""Sparse multi-head latent attention over a paged cache.

One program takes all of a row's keys, so a few rows do not fill the GPU, and their time is no guide to an
engine's decode speed. It takes so many registers and so much shared memory that a multiprocessor holds only
one, and its phases barely overlap: Nsight Compute shows the tensor cores active a third of the time.

Each choice was timed alone on an H100, at the shape of tests/bench/attention.py. With and without it, in
ms: 64 keys a step, 0.890 and 1.185; pages looked up in a launch of their own, 0.924 and 1.180; the softmax
behind a branch, 0.924 and 1.095; slots loaded a step ahead, 0.890 and 0.981; softmax sums kept by each
thread, 0.890 and 0.922; eviction hints, 0.865 and 0.890.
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
SLOTS_BLOCK = 512
# Triton's interpreter multiplies the bit patterns of bf16 operands, so there they are widened.
OPERAND = tl.constexpr(tl.float32 if INTERPRETED else tl.bfloat16)
LOG2_E = tl.constexpr(math.log2(math.e))


@triton.jit(do_not_specialize=["table_stride", "capacity"])
def slots_kernel(
    block_table, indices, slots, table_stride, capacity, topk, PAGE_SIZE: tl.constexpr, BLOCK: tl.constexpr
):
    """Positions to slots. A launch of its own, because the look-up stalls the attention loop."""
    row = tl.program_id(0).to(tl.int64)
    columns = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)
    positions = tl.load(indices + row * topk + columns, mask=columns < topk, other=-1)
    live = (positions >= 0) & (positions < capacity)
    found = find_slots(block_table + row * table_stride, positions, live, PAGE_SIZE)
    tl.store(slots + row * topk + columns, found, mask=columns < topk)


@triton.jit
def _load_slots(selection, start, length, BLOCK_K: tl.constexpr):
    columns = start + tl.arange(0, BLOCK_K)
    return tl.load(selection + columns, mask=columns < length, other=-1)


@triton.jit
def _load_tile(pointers, live, FIRST: tl.constexpr, END: tl.constexpr, EVICT: tl.constexpr):
    columns = FIRST + tl.arange(0, END - FIRST)
    tile = tl.load(pointers[:, None] + columns, mask=live[:, None], other=0.0, eviction_policy=EVICT)
    return tile if tile.dtype == OPERAND else tile.to(tl.float32).to(OPERAND)


@triton.jit
def sparse_mla_kernel(
    q, values, scales, selection, lengths, sink, out, scale, topk,
    HEADS: tl.constexpr, DIM: tl.constexpr, DV: tl.constexpr, BLOCK_H: tl.constexpr, BLOCK_K: tl.constexpr,
):  # fmt: skip
    """One program takes BLOCK_H heads of one row through its keys, BLOCK_K at a time."""
    row = tl.program_id(0).to(tl.int64)
    heads = tl.program_id(1) * BLOCK_H + tl.arange(0, BLOCK_H)
    real = heads < HEADS
    selection += row * topk
    length = topk if lengths is None else tl.minimum(tl.load(lengths + row), topk)
    upcoming = _load_slots(selection, 0, length, BLOCK_K)
    q += (row * HEADS + heads) * DIM
    q_latent = _load_tile(q, real, 0, DV, "evict_first")
    if DIM > DV:
        q_rope = _load_tile(q, real, DV, DIM, "evict_first")

    peak = tl.full([BLOCK_H], -1e30, tl.float32)
    # Partial sums, grouped as Hopper's threads hold the scores, so that adding to them needs no barrier.
    totals = tl.zeros([BLOCK_H, 2, 8], tl.float32)
    sums = tl.zeros([BLOCK_H, DV], tl.float32)
    # At least one turn: ptxas serialises the matrix instructions of a loop that may be skipped.
    stop = tl.maximum(length, 1)
    for start in range(0, stop, BLOCK_K):
        slots = upcoming
        live = slots >= 0
        keys = values + slots.to(tl.int64) * DIM
        latent = _load_tile(keys, live, 0, DV, "evict_last")
        if DIM > DV:
            rope = _load_tile(keys, live, DV, DIM, "evict_last")
        upcoming = _load_slots(selection, start + BLOCK_K, length, BLOCK_K)
        factor = scale * LOG2_E
        if scales is not None:
            key_scales = tl.load(scales + slots, mask=live, other=0.0)
            factor *= key_scales
        scores = tl.where(live, 0.0, -float("inf")) + tl.dot(q_latent, tl.trans(latent)) * factor
        if DIM > DV:
            scores += tl.dot(q_rope, tl.trans(rope)) * factor
        # Always true. Where Triton sees one product feed the next, every warp group computes all
        # of the first; behind a branch it does not see that, and they share the keys out.
        if start < stop:
            new_peak = tl.maximum(peak, tl.max(scores, 1))
            shares = tl.exp2(scores - new_peak[:, None])
            decay = tl.exp2(peak - new_peak)
            totals = totals * decay[:, None, None] + tl.sum(shares.reshape(BLOCK_H, 2, BLOCK_K // 16, 8), 2)
            peak = new_peak
            if scales is not None:
                shares *= key_scales
            weights = shares.to(OPERAND)
        else:
            weights, decay = scores.to(OPERAND), tl.full([BLOCK_H], 1.0, tl.float32)
        sums = tl.dot(weights, latent, sums * decay[:, None])

    total = tl.sum(tl.sum(totals, 2), 1)
    if sink is not None:
        lead = tl.load(sink + heads, mask=real, other=0.0) * LOG2_E - peak
        total += tl.exp2(tl.minimum(lead, 120.0))  # finite, also in a row with no key
    inverse = 1 / tl.where(total == 0, 1.0, total)
    out += (row * HEADS + heads[:, None]) * DV + tl.arange(0, DV)
    tl.store(out, sums * inverse[:, None], mask=real[:, None], eviction_policy="evict_first")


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
    slots = torch.empty_like(indices)
    slots_kernel[rows, triton.cdiv(topk, SLOTS_BLOCK)](
        block_table, indices, slots, block_table.stride(0), capacity, topk, page_size, SLOTS_BLOCK
    )
    tiling = choose_tiling(heads)
    sparse_mla_kernel[rows, triton.cdiv(heads, tiling.heads)](
        q, cache.values, cache.scales, slots, lengths, sink, out, scale, topk,
        HEADS=heads, DIM=dim, DV=VALUE_DIM, BLOCK_H=tiling.heads, BLOCK_K=tiling.keys,
        num_warps=tiling.warps, num_stages=tiling.stages,
    )  # fmt: skip
    return out
