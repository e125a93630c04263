"""The requests that a rehearsal sends once the server is up."""

from collections.abc import Iterable, Iterator

from advisor.rehearse.gpu.plan import Plan
from advisor.rules.arithmetic import count
from advisor.support.records import record

NEW_TOKENS = 24
SHORT_PROMPT = 16
# Each new size of a step may compile kernels, so these prompts make steps of sizes that start-up has run.
# The long one is whole prefill chunks, and is past the 16,384 candidate positions of DeepSeek-V4.1.
LONG_PROMPT = 24576
CONCURRENT_PROMPT = 8
USUAL_BATCHES = (8, 48)
LARGEST_GRAPH = 512  # rows, as vLLM has it by default


@record
class Load:
    stage: str
    requests: int
    prompt_tokens: int
    about: str  # what passing it shows, or with no requests why it cannot be sent


def loads(plan: Plan, longest: int) -> Iterator[Load]:
    """`longest` is the most tokens that the server takes for one request."""
    room, topk = max(longest - 2 * NEW_TOKENS, 1), plan.real.checkpoint.geometry.topk
    short, long = min(SHORT_PROMPT, room), min(max(LONG_PROMPT, 8 * topk), room)
    yield Load("short-prompt", 1, short, f"A prompt of {short} tokens gave {NEW_TOKENS} more.")
    if long > topk:
        about = f"A prompt of {long:,} tokens, past the top-k window of {topk:,}, gave {NEW_TOKENS} more."
        yield Load("long-prompt", 1, long, about)
    else:
        yield Load("long-prompt", 0, 0, f"The context ends within the top-k window of {topk:,} tokens.")

    most = plan.real.max_sequences
    for stage, size in zip(("small-batch", "large-batch"), _batches(plan), strict=True):
        about = f"{size} requests were sent at once, and each gave {NEW_TOKENS} tokens."
        if most and most < size:
            about += f" The launch runs at most {most} at a time."
        elif limit := _mono_limit(plan):
            about += f" Mono decode's limit is {limit}."
        yield Load(stage, size, min(CONCURRENT_PROMPT, room), about)


def graph_limits(plan: Plan, timed: Iterable[int]) -> dict[str, object]:
    """The rows of the graphs that the requests replay, and of the largest, which takes the most memory."""
    rows = 1 + plan.small.draft_tokens
    tokens = min(LARGEST_GRAPH, plan.real_fit.batched_tokens)
    most = max(min(tokens // rows, plan.real.max_sequences or tokens), 1)
    replayed = {min(requests, most) * rows for requests in (1, _batches(plan)[0], *timed)}
    return {"graph_sizes": sorted({*replayed, most * rows}), "replayed_rows": max(replayed)}


def _batches(plan: Plan) -> tuple[int, int]:
    limit = _mono_limit(plan)
    return (limit, 2 * limit) if limit else USUAL_BATCHES


def _mono_limit(plan: Plan) -> int | None:
    runs = plan.facts.get("runs.mono_decode") and not plan.one_rank
    return count(plan.facts, "mono.max_concurrency") if runs else None
