"""The numbers that follow from a server's load: its caps on requests, tokens and graphs, and its drafts."""

from advisor.catalog.conditions import Facts, Value, holds
from advisor.catalog.layouts import DraftLimit, figure
from advisor.catalog.store import Catalog
from advisor.deployment.model import Layout
from advisor.rules.arithmetic import count

GRID = 8  # the engines capture graphs for multiples of this
USUAL_BATCH = 8192


def rank_cap(db: Catalog, facts: Facts, layout: Layout) -> int:
    """One rank's share of the load, but at most a cap that is already set. 0 leaves it to the engine."""
    load, cap = count(facts, "concurrency"), count(facts, "max_sequences")
    if not load and layout.attention_dp == 1:
        return 0
    # SGLang would divide its own small cap among the attention groups.
    load = load or int(figure(db, "throughput-load-per-gpu")) * layout.attention_dp
    wanted = max(_round_up(-(-load // layout.groups), GRID), figure(db, "fewest-requests"))
    return int(min(wanted, max(cap // layout.attention_dp, 1) if cap else figure(db, "most-requests")))


def load_facts(db: Catalog, facts: Facts, layout: Layout, cap: int) -> dict[str, Value]:
    step = cap * (1 + (count(facts, "draft_tokens") or 0))
    return {
        "load.rank_cap": cap,
        "load.server_cap": cap * layout.attention_dp,
        "load.step_tokens": step,
        "load.graph_tokens": min(_round_up(step, GRID * GRID), int(figure(db, "most-graph-tokens"))),
        "load.batch_tokens": max(1 << (2 * step - 1).bit_length(), USUAL_BATCH),
        "load.chunk_tokens": int(
            min(figure(db, "rank-chunk-tokens") * layout.attention_dp, figure(db, "most-chunk-tokens"))
        ),
        "load.attention_groups": layout.attention_dp,
    }


def draft_limit(db: Catalog, facts: Facts, usual: int) -> DraftLimit | None:
    limit = next((each for each in db.all(DraftLimit) if holds(each.when, facts)), None)
    return limit if limit and limit.most < usual else None


def _round_up(number: int, step: int) -> int:
    return -(-number // step) * step
