"""Places what a source tree shows among the known releases, and keeps only the difference."""

from collections.abc import Mapping

from advisor.catalog.builds import SourceFacts
from advisor.catalog.engines import Engine
from advisor.catalog.inventory import Spec, release_inventory, releases
from advisor.catalog.store import Catalog
from advisor.catalog.versions import place
from advisor.engines.source.options import UNREAD
from advisor.engines.source.reader import Shown

# A part with fewer of the closest release's names than this was not read in full: no release drops so many.
WHOLE = 0.8
# A build that has made less than this share of the changes toward a neighbouring release is not like it.
ON_THE_WAY = 0.1


def compare(db: Catalog, engine: Engine, version: str | None, shown: Shown) -> SourceFacts:
    known = releases(db, engine.name)
    placement = place(engine, known, version)
    if (
        placement.kind == "release"
        and release_inventory(db, engine.name, placement.like[0]).names == shown.names
    ):
        return SourceFacts(base=placement.like[0], like=placement.like, fingerprints=shown.fingerprints)

    tables = {release: release_inventory(db, engine.name, release).names for release in known}
    seen = set(shown.names)
    closest = min(reversed(known), key=lambda release: len(seen ^ tables[release].keys()))
    whole = {part for part in ("flags", "variables", "strays") if read_in_full(part, shown, tables[closest])}
    # Of a part that was not read in full, only what is there says anything.
    scope = {
        name for table in tables.values() for name, spec in table.items() if _part(name, spec) in whole
    } | seen
    names = {release: table.keys() & scope for release, table in tables.items()}
    distance = {release: len(seen ^ names[release]) for release in known}
    hinted = {*placement.like}
    base = min(reversed(known), key=lambda release: (distance[release], _apart(known, release, hinted)))

    like = {base}
    index = known.index(base)
    neighbours = [*known[max(index - 1, 0) : index], *known[index + 1 : index + 2]]
    if whole >= {"flags", "variables"}:
        shares = {other: _progress(seen, names[base], names[other]) for other in neighbours}
        like |= {
            other for other in sorted(shares, key=shares.__getitem__)[-1:] if shares[other] >= ON_THE_WAY
        }
    elif base in hinted:
        like |= {other for other in hinted if distance[other] == distance[base]}

    table = tables[base]
    changed = {name: spec for name, spec in shown.names.items() if table.get(name) != spec}
    return SourceFacts(
        base=base,
        like=tuple(release for release in known if release in like),
        changed={
            name: spec for name, spec in changed.items() if name not in table or _trusted(name, spec, whole)
        },
        missing=tuple(
            name for name, spec in table.items() if name not in seen and _part(name, spec) in whole
        ),
        fingerprints=shown.fingerprints,
        unread=tuple(part for part in ("flags", "variables") if part not in whole),
    )


def _part(name: str, spec: Spec) -> str:
    return "flags" if name.startswith("-") else "variables" if spec.listed else "strays"


def read_in_full(part: str, shown: Shown, table: Mapping[str, Spec]) -> bool:
    expected = [name for name, spec in table.items() if _part(name, spec) == part]
    return not shown.gaps.get(part) and sum(name in shown.names for name in expected) >= WHOLE * len(expected)


def _trusted(name: str, spec: Spec, whole: set[str]) -> bool:
    """Whether the source's word on a name should replace the release's."""
    if name.startswith("-"):
        return "flags" in whole or (spec.arity != UNREAD.arity and spec.type != "any")
    return spec.listed or "variables" in whole


def _apart(known: tuple[str, ...], release: str, others: set[str]) -> int:
    return min(abs(known.index(release) - known.index(other)) for other in others)


def _progress(seen: set[str], start: set[str], end: set[str]) -> float:
    changes = start ^ end
    return len(changes & (seen ^ start)) / len(changes) if changes else 0.0
