"""The smallest changes that would make a deployment fit."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from advisor.catalog.dialects import setting_names
from advisor.catalog.inventory import release_inventory
from advisor.catalog.store import Catalog
from advisor.memory.budget import estimate
from advisor.memory.model import Fit, MemoryInputs
from advisor.rules.wording import assignment, listed

Goal = Callable[[Fit], bool]
Change = tuple[str, MemoryInputs]
Kind = Callable[[MemoryInputs, Fit], Iterator[Change]]  # one kind of change, in steps from the smallest

FEWEST_BATCHED_TOKENS = 2048
FEWEST_SEQUENCES = 64
SHORTEST_USEFUL_CONTEXT = 8192
USUAL_CONTEXT = 131072
USUAL_FRACTIONS = (0.9, 0.92)
SHOWN = 2


def likely(fit: Fit) -> bool:
    return fit.holds() in ("fits", "likely")


def surely(fit: Fit) -> bool:
    return fit.holds() == "fits"


def remedy(db: Catalog, deployment: MemoryInputs) -> str:
    """What makes it fit at the cautious end, else at the midpoint, else the GPUs that it would take."""
    if likely(estimate(db, deployment)):
        return _changes(db, deployment, surely, surely)
    if changes := _changes(db, deployment, surely, likely) or _changes(db, deployment, likely, likely):
        return changes
    gpus = gpus_needed(db, deployment)
    if gpus is None:
        return "Shorten the context. More GPUs would not help, because each holds a copy of the KV cache."
    at = "" if deployment.context else f", with a context of {_with_context(deployment).context:,} tokens"
    return f"No single node holds this model. It would take {gpus} of these GPUs{at}."


def _changes(db: Catalog, deployment: MemoryInputs, goal: Goal, tp_goal: Goal) -> str:
    """Up to two single changes that reach the goal, else the first pair. `tp_goal` is for TP alone."""
    kinds = (_block_size, _engram, _sequences, _batched, _fraction, _mono, _context, _tp)  # cheapest first
    singles = [
        text
        for kind, steps in zip(kinds, _kinds(db, deployment, kinds), strict=True)
        if (text := _first(db, deployment, steps, tp_goal if kind is _tp else goal))
    ]
    if singles:
        return _sentence(", or ".join(singles[:SHOWN]))
    # A pair starts from the furthest step of its first change, which is never the context.
    for kind in _kinds(db, deployment, [kind for kind in kinds if kind is not _context]):
        for text, changed in list(kind)[-1:]:
            for second in _kinds(db, changed, kinds):
                if more := _first(db, changed, second, goal):
                    return _sentence(f"{_with_flag(db, deployment, text, changed)} and {more}")
    return ""


def gpus_needed(db: Catalog, deployment: MemoryInputs) -> int | None:
    """The fewest GPUs, doubling from the deployment's own, on which it fits."""
    deployment, tp = _with_context(deployment), deployment.tp
    node = estimate(db, deployment).gpus_per_node
    while (tp := 1 << tp.bit_length()) <= deployment.checkpoint.geometry.heads:
        # Past one node a slice of an expert would be mostly padding, so whole experts are placed.
        wider = replace(deployment, tp=tp, expert_parallel=deployment.expert_parallel or tp > node)
        if likely(estimate(db, wider)):
            return wider.ranks
    return None


def _with_context(deployment: MemoryInputs) -> MemoryInputs:
    """More GPUs do not divide the cache, so a context that nobody asked for must not decide their number."""
    return replace(
        deployment, context=deployment.context or min(deployment.checkpoint.max_context, USUAL_CONTEXT)
    )


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _first(db: Catalog, before: MemoryInputs, changes: Iterator[Change], goal: Goal) -> str | None:
    reaching = ((text, changed) for text, changed in changes if goal(estimate(db, changed)))
    return next((_with_flag(db, before, text, changed) for text, changed in reaching), None)


def _with_flag(db: Catalog, before: MemoryInputs, text: str, after: MemoryInputs) -> str:
    """A change, followed by what to type for it. The fields that a change touches are named like settings."""
    names = setting_names(db, release_inventory(db, before.engine, before.release))
    changes = {name: value for name, value in vars(after).items() if value != getattr(before, name)}
    typed = names.write({name: value for name, value in changes.items() if names.supports(name, value)})
    words = [assignment(name, value) if value else f"without {name}" for name, value in typed.items()]
    return f"{text} ({listed(words)})" if words else text


def _kinds(db: Catalog, deployment: MemoryInputs, kinds: Iterable[Kind]) -> list[Iterator[Change]]:
    fit = estimate(db, deployment)
    return [kind(deployment, fit) for kind in kinds]


def _engram(deployment: MemoryInputs, fit: Fit) -> Iterator[Change]:
    if fit.engram.high:
        yield "move the Engram lookup tables to host RAM", replace(deployment, engram_offload=True)


def _sequences(deployment: MemoryInputs, fit: Fit) -> Iterator[Change]:
    for sequences in _halves(fit.sequences, FEWEST_SEQUENCES):
        yield "run fewer requests at once", replace(deployment, max_sequences=sequences)


def _block_size(deployment: MemoryInputs, fit: Fit) -> Iterator[Change]:
    if deployment.block_size:
        yield "let the engine choose the block size", replace(deployment, block_size=None)


def _batched(deployment: MemoryInputs, fit: Fit) -> Iterator[Change]:
    for tokens in _halves(fit.batched_tokens, FEWEST_BATCHED_TOKENS):
        yield "batch fewer tokens in a step", replace(deployment, batched_tokens=tokens)


def _fraction(deployment: MemoryInputs, fit: Fit) -> Iterator[Change]:
    if deployment.kv_cache_bytes:
        yield "let the engine size the KV cache", replace(deployment, kv_cache_bytes=None)
        return
    for fraction in USUAL_FRACTIONS:
        if (deployment.memory_fraction or 1) < fraction:
            yield "let the engine use more of each GPU", replace(deployment, memory_fraction=fraction)


def _mono(deployment: MemoryInputs, fit: Fit) -> Iterator[Change]:
    if fit.mono_copies.low:
        yield "turn mono decode off", replace(deployment, mono_decode=False)


def _context(deployment: MemoryInputs, fit: Fit) -> Iterator[Change]:
    """Never far below what the pool probably holds: such a cut would buy certainty with most of its use."""
    held = min(fit.pool.tokens.mid, fit.context) if fit.pool else 0
    for tokens in _halves(fit.context, max(int(held / 4), SHORTEST_USEFUL_CONTEXT)):
        yield "shorten the context", replace(deployment, context=tokens)


def _tp(deployment: MemoryInputs, fit: Fit) -> Iterator[Change]:
    tp, node = deployment.tp, max(deployment.gpus or 0, fit.gpus_per_node)
    while (wider := replace(deployment, tp=(tp := 1 << tp.bit_length()))).ranks <= node:
        beyond = deployment.gpus and wider.ranks > deployment.gpus
        yield f"use {'a node with ' if beyond else ''}{wider.ranks} GPUs", wider


def _halves(start: int, least: int) -> Iterator[int]:
    """The powers of two below `start`, down to `least`."""
    powers = (1 << bits for bits in range(start.bit_length(), 0, -1))
    return (power for power in powers if least <= power < start)
