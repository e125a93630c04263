"""Where each piece of knowledge comes from."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator, Field

from advisor.catalog.store import Catalog, Entry, Record
from advisor.findings import Basis, Citation


class EvidenceSource(Record):
    source: str  # a link, or a release with a path in it
    summary: str = ""
    # The GPU products on which it was measured or seen. Empty: it was read in code or documentation.
    measured_on: tuple[str, ...] = ()


class Evidence(EvidenceSource, Entry):
    """A source that several records cite by name."""

    section = "evidence"
    name: str


def _in_place(item: object) -> object:
    return {"source": item} if isinstance(item, str) and "/" in item else item


# The type of every record's `evidence` field: names of Evidence entries, or sources given in place.
# A bare link or path is a source that was read.
Sources = Annotated[
    tuple[Annotated[str | EvidenceSource, BeforeValidator(_in_place)], ...], Field(min_length=1)
]


def cite(
    db: Catalog, sources: Iterable[str | EvidenceSource], product: str | None = None
) -> tuple[Citation, ...]:
    """The sources as they bear on `product`: what was measured on another GPU is carried over."""
    citations = []
    for item in sources:
        source = db.index(Evidence)[item] if isinstance(item, str) else item
        basis: Basis = "read"
        summary = source.summary
        if source.measured_on:
            basis = "measured" if product is None or product in source.measured_on else "carried-over"
            summary = f"{', '.join(source.measured_on)}: {summary}".removesuffix(": ")
        citations.append(Citation(source.source, basis, summary))
    return tuple(citations)
