"""What the launches of one deployment must have in common."""

from typing import Literal

from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry


class Comparison(Entry):
    """It gives `fact` a list in words of what differs between two launches, or null if nothing does."""

    section = "comparisons"
    key = "fact"
    fact: str
    between: Literal["ranks", "sides"]  # the nodes of one server, or a prefill and a decode server
    of: tuple[str, ...] = ()  # facts and settings
    # In place of `of`: every flag and engine variable, but for those that this pattern is found in.
    all_but: str | None = None
    evidence: Sources
