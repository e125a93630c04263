"""The functions that a table of derived facts may call. Each gives None for an answer that is not known."""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import get_args

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.facts import Arithmetic

_NUMBER = (int, float)


def count(facts: Facts, name: str) -> int | None:
    """A fact as a whole number from 0, or None."""
    value = facts.get(name)
    return value if isinstance(value, int) and value >= 0 else None


def _ratio(facts: Facts, part: str, whole: str) -> float | None:
    above, below = count(facts, part), count(facts, whole)
    return above / below if above and below else None


def _numbers(facts: Facts, names: tuple[str, ...]) -> list[float]:
    """The facts' values, or nothing unless all are numbers."""
    values = [value for name in names if isinstance(value := facts.get(name), _NUMBER)]
    return values if len(values) == len(names) else []


def total(facts: Facts, of: tuple[str, ...]) -> Value:
    return sum(numbers) if (numbers := _numbers(facts, of)) else None


def product(facts: Facts, of: tuple[str, ...]) -> Value:
    return math.prod(numbers) if (numbers := _numbers(facts, of)) else None


def quotient(facts: Facts, of: tuple[str, ...]) -> Value:
    """The first fact, divided by each of the others. It is a whole number where it can be."""
    numbers = _numbers(facts, of)
    if not (numbers and (divisor := math.prod(numbers[1:]))):
        return None
    share = numbers[0] / divisor
    return int(share) if share.is_integer() else share


def contains(facts: Facts, fact: str, text: str) -> Value:
    return text in str(facts[fact]) if fact in facts else None


def largest_listed(facts: Facts, fact: str, limit: str) -> Value:
    """The largest number of a flag that takes several, leaving out those above the limit if that is known."""
    most = count(facts, limit) or math.inf
    numbers = [int(word) for word in str(facts.get(fact)).split() if word.isdecimal()]
    return max((number for number in numbers if number <= most), default=None)


def _step_tokens(facts: Facts) -> int | None:
    drafts = count(facts, "draft_tokens")
    return None if drafts is None else 1 + drafts


def _captured(step_tokens: int, grid: int, limit: int) -> Iterator[int]:
    """The captured graphs' request counts up to `limit` rows: powers of two, then multiples of `grid`."""
    sizes = [*(1 << n for n in range(grid.bit_length() - 1)), *range(grid, limit + grid, grid)]
    return (math.ceil(size / step_tokens) for size in sizes)


def drafts_from_verify_tokens(facts: Facts) -> Value:
    tokens = count(facts, "verify_tokens")
    return tokens - 1 if tokens else None


def request_cap(facts: Facts) -> Value:
    """The cap counts for each data-parallel rank, except where those lie within SGLang's TP."""
    cap, copies = count(facts, "runs.max_sequences"), count(facts, "data_parallel")
    return cap * (1 if facts.get("dp_attention") else copies) if cap and copies else None


def running_requests(facts: Facts) -> Value:
    """The load, as far as the launch's own cap lets it run at once."""
    load, cap = count(facts, "concurrency"), count(facts, "request_cap")
    return load and min(load, cap or load)


def running_in_all(facts: Facts) -> Value:
    load, cap = count(facts, "total_concurrency"), count(facts, "request_cap")
    return min(load, cap * (count(facts, "servers") or 1)) if load and cap else None


def queued_requests(facts: Facts) -> Value:
    load, running = count(facts, "total_concurrency"), count(facts, "running_in_all")
    return load - running if load and running else None


def _rank_requests(facts: Facts) -> int | None:
    """The running requests that one rank sees."""
    load = count(facts, "running_requests")
    groups = (count(facts, "data_parallel") or 1) * (count(facts, "attention_data_parallel") or 1)
    return load and math.ceil(load / groups)


def step_rows(facts: Facts, grid: int) -> Value:
    """Running requests x (1 + drafts), padded to the next captured graph."""
    load, tokens = _rank_requests(facts), _step_tokens(facts)
    if load is None or tokens is None:
        return None
    smallest = (load - 1) * tokens + 1  # the least graph size that holds `load` requests
    size = 1 << (smallest - 1).bit_length() if smallest <= grid else grid * math.ceil(smallest / grid)
    return math.ceil(size / tokens) * tokens


def most_requests(facts: Facts, grid: int) -> Value:
    """The most running requests whose padded step is within mono decode's rows."""
    limit, tokens = count(facts, "mono.kernel_rows"), _step_tokens(facts)
    if limit is None or tokens is None:
        return None
    return max((n for n in _captured(tokens, grid, limit) if n * tokens <= limit), default=0)


def mono_load(facts: Facts) -> Value:
    """Running requests as a multiple of the most that mono decode takes."""
    load, most = _rank_requests(facts), count(facts, "mono.kernel_requests")
    if most == 0:
        return math.inf
    return None if load is None or most is None else load / most


def sequence_share(facts: Facts) -> Value:
    return _ratio(facts, "max_sequences", "batched_tokens")


def chunk_pages(facts: Facts) -> Value:
    return _ratio(facts, "batched_tokens", "runs.block_size")


def verify_share(facts: Facts) -> Value:
    """A full batch's sequences x (1 + drafts), as a multiple of the batched-token budget."""
    cap, budget, tokens = count(facts, "max_sequences"), count(facts, "batched_tokens"), _step_tokens(facts)
    return cap * tokens / budget if cap and budget and tokens else None


def prefill_logits_gib(facts: Facts, entry_bytes: int) -> Value:
    """One prefill chunk's scores against the longest context."""
    chunk, context = count(facts, "batched_tokens"), count(facts, "context") or count(facts, "max_context")
    return round(chunk * context * entry_bytes / (1 << 30), 1) if chunk and context else None


def heads_per_rank(facts: Facts) -> Value:
    return _ratio(facts, "heads", "tp")


def context_share(facts: Facts) -> Value:
    return _ratio(facts, "context", "max_context")


def hybrid_block(
    facts: Facts, state_bytes: int, bytes_per_draft: int, token_bytes: int, multiple: int
) -> Value:
    """The smallest block whose page is as large as one rank's share of a layer's recurrent state."""
    tp, drafts = count(facts, "tp"), count(facts, "draft_tokens")
    if not tp or drafts is None:
        return None
    multiple = max(multiple, count(facts, "block_size") or 0)
    return multiple * math.ceil((state_bytes + drafts * bytes_per_draft) / tp / token_bytes / multiple)


def draft_rows_share(facts: Facts, extra_rows: int, budget: int) -> Value:
    """The rows that a full batch drafts, over the token budget. `budget` is the engine's default."""
    drafts, sequences = count(facts, "draft_tokens"), count(facts, "runs.max_sequences")
    if not (drafts and sequences and "batched_tokens" in facts):
        return None
    budget = count(facts, "batched_tokens") or budget
    return min(sequences, budget) * (drafts + extra_rows) / budget


def graph_dispatch_tokens(facts: Facts, least_default_batch: int) -> Value:
    """The fewest tokens that SGLang's largest decode graph can send from one GPU to the experts."""
    batch, cap, tokens = count(facts, "graph_batch"), count(facts, "runs.max_sequences"), _step_tokens(facts)
    groups, ranks = count(facts, "runs.attention_groups"), count(facts, "attention_tp")
    if not (tokens and groups and ranks and {"graph_batch", "max_sequences"} <= facts.keys()):
        return None
    if cap:
        batch = min(batch or least_default_batch, cap // groups)
    return batch and math.ceil(batch * tokens / ranks)


def _stage_sizes(facts: Facts) -> list[int] | None:
    """The layers in each pipeline stage; empty if the launch's own list cannot be read."""
    layers, stages = count(facts, "layers"), count(facts, "pipeline_parallel")
    if not (layers and stages and "layer_partition" in facts):
        return None
    if facts["layer_partition"] is not None:
        words = [word.strip() for word in str(facts["layer_partition"]).split(",")]
        return [int(word) for word in words] if all(w.isdecimal() and len(w) < 9 for w in words) else []
    # vLLM gives the remainder to the stages before the last, from the back.
    size, extra = divmod(layers, stages)
    return [size + (stages - 1 - extra <= stage < stages - 1) for stage in range(min(stages, layers))]


def partition_fits(facts: Facts) -> Value:
    sizes = _stage_sizes(facts)
    if sizes is None:
        return None
    wanted = (facts["pipeline_parallel"], facts["layers"])
    return facts["layer_partition"] is None or (len(sizes), sum(sizes)) == wanted


def _starts(facts: Facts, first: int, every: int | str, last: int | None) -> tuple[list[int], list[int]]:
    """The layers that begin the later stages, and the layers that depend on no earlier one."""
    sizes = _stage_sizes(facts) if partition_fits(facts) else None
    step = count(facts, every) if isinstance(every, str) else every
    if not (sizes and step):
        return [], []
    independent = [*range(first), *range(first, (last or sum(sizes) - 1) + 1, step)]
    return list(itertools.accumulate(sizes[:-1])), independent


def stray_start(facts: Facts, first: int, every: int | str, last: int | None = None) -> Value:
    """The first start that is neither up to layer `first` nor a multiple of `every` after it; else 0."""
    starts, independent = _starts(facts, first, every, last)
    return next((start for start in starts if start not in independent), 0) if independent else None


def aligned_partition(facts: Facts, first: int, every: int | str, last: int | None = None) -> Value:
    """The stage sizes after moving each start to the nearest such layer."""
    starts, independent = _starts(facts, first, every, last)
    edges = [0]
    for start in starts:
        if not (free := [layer for layer in independent if layer > edges[-1]]):
            return None
        edges.append(min((abs(layer - start), layer) for layer in free)[1])
    edges.append(count(facts, "layers") or 0)
    return ",".join(str(end - start) for start, end in itertools.pairwise(edges))


FUNCTIONS: dict[str, Callable[..., Value]] = {name: globals()[name] for name in get_args(Arithmetic)}
