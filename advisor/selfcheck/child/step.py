"""The input of one call, which a kernel and its reference both take."""

from dataclasses import dataclass

import torch


@dataclass(frozen=True)
class Step:
    """The rows of one call. Fields that a kernel has no use for are None."""

    label: str
    sequence: torch.Tensor  # [rows] int64
    visible: torch.Tensor  # [rows] int32: a row sees its sequence's first so many keys
    q: torch.Tensor = None  # [rows, heads, dim] bf16
    picks: torch.Tensor = None  # [rows, picks] int32 keys or blocks, with -1 after the last
    sink: torch.Tensor = None  # [heads] float32
    scale: float = 1.0
    weights: torch.Tensor = None  # [rows, index heads] float32
    candidates: torch.Tensor = (
        None  # [rows, count] int32 blocks to score, in no order, with -1 after the last
    )
    scores: torch.Tensor = None  # [rows, context or more] float32

    @property
    def rows(self) -> int:
        return len(self.sequence)
