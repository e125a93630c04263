"""Comparing an answer with the reference, and saying what kind of wrong it is."""

from typing import NamedTuple

import torch

from advisor.selfcheck.child.inputs import POISON
from advisor.selfcheck.child.reference import below
from advisor.selfcheck.protocol import FAR, FARTHEST, GIB


class Comparison(NamedTuple):
    error: float | None  # None if it is not a number
    complaint: str = ""


def _share(rows: torch.Tensor) -> str:
    return f"{int(rows.sum())} of {len(rows)} rows"


def _unwritten(rows: torch.Tensor) -> Comparison:
    return Comparison(None, f"Output was left unwritten in {_share(rows)}.")


def numbers(
    actual: torch.Tensor, expected: torch.Tensor, counted: torch.Tensor, far: torch.Tensor, tolerance: float
) -> Comparison:
    """The error is the worst row's |actual - expected| / |expected|, over the elements that are `counted`.

    `far` gives the offset in bytes that each row's keys lie past.
    """
    if actual.shape != expected.shape:
        return Comparison(None, f"The output's shape is {list(actual.shape)}, not {list(expected.shape)}.")
    counted = counted.expand_as(expected).flatten(1)
    # In float64, because a misread scale can be large enough to overflow a float32 norm.
    actual, expected = (each.flatten(1).double().where(counted, 0) for each in (actual, expected))
    if (rows := (actual == POISON).any(1)).any():
        return _unwritten(rows)
    sizes = counted.sum(1).clamp(min=1)
    # A row that is zero, or nearly so by cancellation, is measured against the others' size.
    floor = 0.25 * expected.norm() * (sizes / sizes.sum()).sqrt()
    errors = (actual - expected).norm(dim=1) / expected.norm(dim=1).maximum(floor)
    wrong = ~(errors <= tolerance)
    broken = ~errors.isfinite()
    error = None if broken.any() else float(errors.max())
    if not wrong.any():
        return Comparison(error)
    live = expected.any(1)
    for limit, kind in ((FAR, "32-bit"), (FARTHEST, "unsigned 32-bit")):
        past = far >= limit
        if (
            (live & ~past).any()
            and (live & past).any()
            and wrong[live & past].all()
            and not wrong[~past].any()
        ):
            cause = f"as with a wrapped {kind} offset"
            return Comparison(error, f"Just the rows that read past {limit // GIB} GiB are wrong, {cause}.")
    complaints = [f"The output holds NaN or infinity in {_share(broken)}."] if broken.any() else []
    if (off := wrong & ~broken).any():
        complaints += [f"{_share(off)} are off, by up to {errors[off].max():.2g}."]
        complaints += [_cause(actual[off], expected[off])]
    return Comparison(error, " ".join(complaints))


def _cause(actual: torch.Tensor, expected: torch.Tensor) -> str:
    size = float(actual.norm() / expected.norm().clamp(min=1e-30))
    likeness = float(torch.cosine_similarity(actual.flatten(), expected.flatten(), 0))
    if likeness > 0.5 and (size > 1.5 or (size < 0.67 and likeness > 0.9)):
        cause = "FP8 is read in the wrong flavour (FNUZ or OCP)" if 0.3 < size < 5 else "a scale is dropped"
        return f"The output is {size:.3g} times the right size, as when {cause}."
    if size > 5:  # keys that are far too large also change which of them win the softmax
        causes = "a scale is dropped, or is misread through a wrong page size or cache layout"
        return f"The output is {size:.3g} times the right size, as when {causes}."
    if likeness > 0.99:
        return "The output is close but imprecise."
    return "The output has other keys in it, as with a wrong page size or cache layout."


def picks(actual: torch.Tensor, scores: torch.Tensor, counts: torch.Tensor, slack: float) -> Comparison:
    """The error is how far the worst pick falls short of the last that belongs, in standard deviations."""
    if (rows := (actual == POISON).any(1)).any():
        return _unwritten(rows)
    made = actual >= 0
    wanted = counts.clamp(max=actual.shape[1])
    ordered = actual.sort().values
    for rows, what in (
        ((actual >= counts[:, None]).any(1), "pick a key past the row's end"),
        (((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] >= 0)).any(1), "pick a key twice"),
        (made.sum(1) != wanted, "have too few picks"),
    ):
        if rows.any():
            return Comparison(None, f"{_share(rows)} {what}.")
    visible = below(counts, scores.shape[1])
    best = scores.masked_fill(~visible, -torch.inf).topk(actual.shape[1]).values
    last = best.gather(1, (wanted[:, None].long() - 1).clamp(min=0))
    picked = scores.gather(1, actual.long().clamp(min=0))
    shortfall = (last - picked).where(made & (picked < last), 0).amax(1)
    errors = shortfall / scores[visible & scores.isfinite()].std()
    error = float(errors.max())
    if error <= slack:
        return Comparison(error)
    return Comparison(
        error if error < torch.inf else None, f"{_share(errors > slack)} miss keys that score higher."
    )
