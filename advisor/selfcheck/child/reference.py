"""What each kernel should give, in plain float32. Nothing here knows of pages, layouts or quantisation."""

from collections.abc import Iterator

import torch

from advisor.selfcheck.child.step import Step
from advisor.selfcheck.protocol import Shape

_ROWS_AT_ONCE = 16


def _chunks(step: Step) -> Iterator[slice]:
    return (slice(start, start + _ROWS_AT_ONCE) for start in range(0, step.rows, _ROWS_AT_ONCE))


def below(counts: torch.Tensor, width: int) -> torch.Tensor:
    """[rows, width]: true in each row's first `counts` columns."""
    return torch.arange(width, device=counts.device) < counts[:, None]


def window_positions(step: Step, window: int) -> torch.Tensor:
    positions = (step.visible[:, None] - window).clamp(min=0) + torch.arange(
        window, device=step.visible.device
    )
    return positions.where(positions < step.visible[:, None], -1)


def attended(step: Step, shape: Shape) -> torch.Tensor:
    """The positions of every key that each row attends to, with -1 for none."""
    offsets = torch.arange(shape.block, device=step.picks.device)
    positions = (step.picks[..., None] * shape.block + offsets).flatten(1)
    positions = positions.where((positions >= 0) & (positions < step.visible[:, None]), -1)
    return torch.cat([positions, window_positions(step, shape.window)], 1)


def attention(step: Step, keys: torch.Tensor, shape: Shape) -> torch.Tensor:
    """[rows, heads, value_dim]. A row with no key gives zeros."""
    positions = attended(step, shape)
    out = step.q.new_empty(step.rows, shape.heads, shape.value_dim, dtype=torch.float32)
    for rows in _chunks(step):
        stored = keys[step.sequence[rows, None], positions[rows]].float().unflatten(-1, (shape.kv_heads, -1))
        values = stored[..., : shape.value_dim] if shape.block == 1 else stored[..., shape.head_dim :]
        q = step.q[rows].float().unflatten(1, (shape.kv_heads, -1))
        logits = torch.einsum("rghd,rkgd->rghk", q, stored[..., : shape.head_dim]) * step.scale
        logits.masked_fill_(positions[rows, None, None] < 0, -torch.inf)
        total = logits.logsumexp(-1, keepdim=True)
        if step.sink is not None:
            total = torch.logaddexp(total, step.sink.view(shape.kv_heads, -1, 1))
        shares = (logits - total).exp().nan_to_num(0)
        out[rows] = torch.einsum("rghk,rkgd->rghd", shares, values).flatten(1, 2)
    return out


def _products(step: Step, keys: torch.Tensor) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    """Some rows' numbers, and their products [rows, heads, context] with their sequence's keys."""
    for number, sequence in enumerate(keys):
        columns = sequence.float().T
        for rows in (step.sequence == number).nonzero()[:, 0].split(_ROWS_AT_ONCE):
            yield rows, step.q[rows].float() @ columns


def indexer(step: Step, keys: torch.Tensor) -> torch.Tensor:
    """[rows, context]: the weighted sum over heads of relu(q . key), whether visible or not."""
    out = step.weights.new_empty(step.rows, keys.shape[1])
    for rows, products in _products(step, keys):
        out[rows] = torch.einsum("rh,rhk->rk", step.weights[rows], products.relu_())
    return out


def in_blocks(blocks: torch.Tensor, block: int, context: int) -> torch.Tensor:
    """[rows, context]: true at the keys of each row's `blocks`, in which -1 is none."""
    listed = torch.zeros(len(blocks), 1 + context // block, dtype=torch.bool, device=blocks.device)
    return listed.scatter(1, 1 + blocks.long(), True)[:, 1:].repeat_interleave(block, 1)


def block_scores(step: Step, keys: torch.Tensor, block: int) -> torch.Tensor:
    """[rows, heads, blocks]: the largest product in each block."""
    out = step.weights.new_empty(step.rows, step.q.shape[1], keys.shape[1] // block)
    for rows, products in _products(step, keys):
        out[rows] = products.unflatten(-1, (-1, block)).amax(-1)
    return out


def by_block(scores: torch.Tensor, visible: torch.Tensor, block: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Scores and counts to select blocks by. The newest block is always selected."""
    if block == 1:
        return scores, visible
    counts = (visible + block - 1) // block
    return scores.scatter(1, (counts[:, None].long() - 1).clamp(min=0), torch.inf), counts


def select(scores: torch.Tensor, counts: torch.Tensor, picks: int) -> torch.Tensor:
    """[rows, picks] int32: the best of each row's first `counts` columns, then -1."""
    best = scores.masked_fill(~below(counts, scores.shape[1]), -torch.inf).topk(picks).indices
    return best.where(below(counts, picks), -1).int()
