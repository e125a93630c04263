"""What each of the other layouts would gain and cost, beside the one that was chosen."""

from collections.abc import Iterator

from advisor.catalog.notices import say
from advisor.catalog.store import Catalog
from advisor.deployment.model import Alternative
from advisor.recommend.arranging import Arrangement
from advisor.recommend.shapes import options_of


def alternative(db: Catalog, other: Arrangement, chosen: Arrangement) -> Alternative:
    layout, evidence = other.plan.layout, other.kind.evidence if other.kind else ()
    return Alternative(
        layout=layout,
        replicas=other.servers,
        reason=" ".join(_sentences(db, other, chosen)),
        options=options_of(layout, other.servers if other.servers == other.sharing else 1),
        evidence=other.planner.judge.cite(evidence),
    )


def _sentences(db: Catalog, other: Arrangement, chosen: Arrangement) -> Iterator[str]:
    """Only what is computed has a figure. No speed does."""
    layout = other.plan.layout
    if other.kind and other.kind is not chosen.kind:
        yield from (other.kind.gains, other.kind.costs)
    elif layout.gpus != chosen.plan.layout.gpus:
        yield say(db, "other-wider" if layout.gpus > chosen.plan.layout.gpus else "other-narrower")
    figures = {
        "other-room": [each.tokens.in_words() for each in (other, chosen)],
        "other-context": [f"{each.plan.fit.context:,}" for each in (other, chosen)],
        "other-load": [str(each.rank_load) for each in (other, chosen)],
        "other-drafts": [str(each.facts["draft_tokens"]) for each in (other, chosen)],
    }
    for name, (theirs, ours) in figures.items():
        if theirs != ours:
            yield say(db, name, {"theirs": theirs, "ours": ours})
    if other.takes_mono != chosen.takes_mono:
        yield say(db, "other-gains-mono" if other.takes_mono else "other-loses-mono")
    if layout.nodes > 1 and layout.pp == 1:
        yield say(db, "other-spans")
    if (idle := other.planner.constraints.cluster.gpus - other.gpus) > 0:
        yield say(db, "other-idle", {"idle": idle})
