"""The requests that a rehearsal sends once the server is up."""

from collections.abc import Iterator

from advisor.rehearse.gpu.plan import Plan
from advisor.rules.arithmetic import count
from advisor.support.records import record

NEW_TOKENS = 24
SHORT_PROMPT = 16
# This takes several prefill chunks, and is past the 16,384 positions that DeepSeek-V4.1 keeps as candidates.
LONG_PROMPT = 20_000
CONCURRENT_PROMPT = 256
USUAL_BATCHES = (4, 48)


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

    limit = count(plan.facts, "mono.max_concurrency") if plan.facts.get("runs.mono_decode") else None
    most = plan.real.max_sequences
    for stage, size in zip(
        ("small-batch", "large-batch"), (limit, 2 * limit) if limit else USUAL_BATCHES, strict=True
    ):
        about = f"{size} requests were sent at once, and each gave {NEW_TOKENS} tokens."
        if most and most < size:
            about += f" The launch runs at most {most} at a time."
        elif limit and not plan.one_rank:
            about += f" Mono decode's limit is {limit}."
        yield Load(stage, size, min(CONCURRENT_PROMPT, room), about)
