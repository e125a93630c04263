"""How an engine lays out its cache, which decides how far a kernel's offsets reach."""

from pydantic import PositiveInt

from advisor.catalog.conditions import Condition
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry


class CacheLayout(Entry):
    """The first entry whose condition holds is used. With none, each layer has a row for each token."""

    section = "cache_layouts"
    key = None
    when: Condition
    interleaved: bool = False  # a block holds a page of every layer, so offsets span the whole pool
    stride: PositiveInt | None = None  # the bytes of such a block
    caches: tuple[
        str, ...
    ] = ()  # the functions of selfcheck/adapters/caches.py that can write at that stride
    tokens_per_row: PositiveInt = 1  # in the layers that pool the fewest
    evidence: Sources
