"""Inputs that find bugs: long contexts, shuffled and distant pages, ragged rows, poisoned outputs.

Of four sequences, one lies past 2 GiB and one past 4 GiB, where free memory allows. Keys are numbers that
FP8, MXFP4 and NVFP4 hold exactly, so the engine's own writer fills the cache and the reference needs to
know no layout.

Empty rows come last, where engines pad a captured graph. With one between two others, the DeepGEMM decode
kernel of vLLM 0.34.0 and 0.35.0 gave wrong logits for one row on Hopper.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import torch

from advisor.selfcheck.child import reference
from advisor.selfcheck.child.step import Step
from advisor.selfcheck.protocol import FAR, Shape

SEQUENCES = 4
POISON = -49152  # exact in every output type, and no kernel's answer
GROUP, NVFP4_GROUP = 32, 16  # values to a scale


def exact(*size: int, dtype: str, device: torch.device) -> torch.Tensor:
    """Random bf16 numbers that FP8, MXFP4 or NVFP4 holds exactly under any of the engines' scales.

    A correct writer then loses nothing, so the reference needs to know no cache layout. Each group holds
    the peak, which makes its scale a power of two, and groups differ in size, which makes scales matter.
    """
    group = NVFP4_GROUP if dtype == "nvfp4" else GROUP
    groups = (*size[:-1], size[-1] // group)
    if dtype in ("mxfp4", "nvfp4"):
        peak = 6
        values = torch.randint(-5, 6, (*groups, group), dtype=torch.int8, device=device)
        values += values.sign() * (values.abs() == 5)
    else:
        peak = 14  # 448 and 224, the peaks that FP8 writers scale to, over a power of two
        values = torch.randint(-peak, peak + 1, (*groups, group), dtype=torch.int8, device=device)
    values[..., 0] = torch.where(values[..., 0] < 0, -peak, peak)
    exponents = torch.randint(-4, -2, (*size[:-1], 1), device=device) - torch.randint(
        2, groups, device=device
    )
    return (values.bfloat16() * (2.0**exponents).bfloat16()[..., None]).flatten(-2)


def poisoned(*size: int, dtype: torch.dtype, device: torch.device) -> torch.Tensor:
    return torch.full(size, POISON, dtype=dtype, device=device)


class Cache(NamedTuple):
    data: torch.Tensor  # [pages, page size, ...]
    table: torch.Tensor  # [sequences, pages of one] int32
    slots: torch.Tensor  # [sequences, context] int64: where each key is
    extra: torch.Tensor | None = None  # values or scales, where they are kept apart


class Placement(NamedTuple):
    """Two sequences lie at the start of the pool, one past 2 GiB, and one past `reach`."""

    reach: int
    stride: int | None = None  # of the pages, where other layers' lie between them

    @property
    def offsets(self) -> tuple[int, ...]:
        return 0, 0, FAR, self.reach


def zeroed(pages: int, stride: int, device: torch.device) -> torch.Tensor:
    return torch.zeros(pages, stride, dtype=torch.uint8, device=device)


@dataclass(frozen=True)
class Pages:
    """How the sequences are to be laid out."""

    size: int
    context: int
    far: Placement | None
    device: torch.device

    def allocate(self, row_bytes: int, alignment: int = 1) -> Cache:
        """Zeroed bytes, as the engines start with, and a shuffled table. Page 0 is nobody's."""
        each = math.ceil(self.context / self.size)
        stride = (self.far and self.far.stride) or math.ceil(self.size * row_bytes / alignment) * alignment
        offsets = self.far.offsets if self.far else (0,) * SEQUENCES
        end, runs = 1, []
        for offset in sorted(set(offsets)):  # sequences with one offset are shuffled together
            start, count = max(end, math.ceil(offset / stride)), offsets.count(offset) * each
            runs.append(start + torch.randperm(count, device=self.device))
            end = start + count
        table, pool = torch.cat(runs).view(SEQUENCES, each), zeroed(end, stride, self.device)
        slots = table[..., None] * self.size + torch.arange(self.size, device=self.device)
        data = pool[:, : self.size * row_bytes].unflatten(1, (self.size, row_bytes))
        return Cache(data, table.int(), slots.flatten(1)[:, : self.context])


def full_rows(rows: int, context: int, device: torch.device) -> Step:
    """Decode rows near the end of their context."""
    number = torch.arange(rows, device=device)
    return Step(f"{rows} rows", SEQUENCES - 1 - number % SEQUENCES, (context - number // SEQUENCES % 8).int())


def ragged_rows(rows: int, shape: Shape, device: torch.device) -> Step:
    """Decode rows of every awkward length: one key, each side of a page and of the top-k, and empty.

    Empty rows come last, where the engines pad a captured graph. DeepGEMM's SM90 kernel relies on that: after
    an empty row in the middle it scores the next row with the wrong query.
    """
    selected = shape.picks * shape.block
    edges = [shape.context, selected + 1, shape.context - 1, 1, 65, selected - 1, selected][:rows]
    visible = torch.randint(1, shape.context, (rows,), device=device, dtype=torch.int32)
    visible[: len(edges)] = torch.tensor(edges, device=device).clamp(max=shape.context)
    visible[rows - min(rows // 4, 2) :] = 0
    return replace(full_rows(rows, shape.context, device), label=f"{rows} ragged rows", visible=visible)


def prefill_rows(shape: Shape, device: torch.device) -> Step:
    """A run of consecutive rows for each sequence: one from its start, the others up to near its end."""
    number = torch.arange(shape.prefill_rows, device=device)
    run = shape.prefill_rows // SEQUENCES
    sequence = number // run
    before = torch.where(sequence == 0, 0, shape.prefill_context - run - 3 * sequence)
    return Step(f"{shape.prefill_rows} rows", sequence, (before + number % run + 1).int())


def key_width(shape: Shape) -> int:
    """In MLA the values are the front of the keys. Otherwise each head has a key and then a value."""
    return shape.head_dim if shape.block == 1 else shape.kv_heads * (shape.head_dim + shape.value_dim)


def for_attention(step: Step, shape: Shape, context: int) -> Step:
    device = step.visible.device
    # Sharp enough for single keys to matter, and exact for kernels that take their queries in FP8.
    q = (3.5 * torch.randn(step.rows, shape.heads, shape.head_dim, device=device)).to(torch.float8_e4m3fn)
    scores = torch.rand(step.rows, context // shape.block, device=device)
    return replace(
        step,
        q=q.bfloat16(),
        picks=reference.select(*reference.by_block(scores, step.visible, shape.block), shape.picks),
        sink=6 + 1.5 * torch.randn(shape.heads, device=device) if shape.window else None,
        scale=0.8 * shape.head_dim**-0.5,  # not the kernels' default
    )


def with_candidates(step: Step, context: int, count: int, block: int) -> Step:
    """As an earlier layer would have chosen them: some of each row's blocks, and always its newest."""
    scores = torch.rand(step.rows, context // block, device=step.visible.device)
    return replace(step, candidates=reference.select(*reference.by_block(scores, step.visible, block), count))


def for_indexer(step: Step, shape: Shape, dtype: str) -> Step:
    device = step.visible.device
    return replace(
        step,
        q=exact(step.rows, shape.index_heads, shape.index_dim, dtype=dtype, device=device),
        weights=torch.randn(step.rows, shape.index_heads, device=device).bfloat16().float(),
    )
