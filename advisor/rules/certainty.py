"""A finding that holds only under some readings of the facts is a note."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from advisor.catalog.notices import say
from advisor.catalog.store import Catalog
from advisor.findings import Finding


def mark_uncertain(db: Catalog, finding: Finding, phrase: str, **words: object) -> Finding:
    """The finding as a note, worded by `phrase`. It keeps its code, and is not repaired."""
    if finding.effect == "note":
        return finding
    message = say(db, phrase, {"effect": finding.effect, "message": finding.message, **words})
    return replace(finding, effect="note", message=message, repair={})


def merge_across_releases(db: Catalog, by_release: Mapping[str, Sequence[Finding]]) -> Iterator[Finding]:
    """For a nightly: the findings of each release that it may behave like, merged."""

    def key(finding: Finding) -> object:
        return finding.code, finding.effect, finding.setting, finding.name, finding.line

    first, *others = by_release.values()
    common = set(map(key, first)).intersection(*(map(key, findings) for findings in others))
    for release, findings in by_release.items():
        for finding in findings:
            if key(finding) in common:
                yield from [finding] if findings is first else []
            elif finding.effect == "note":
                words = {"release": release, "message": finding.message}
                yield replace(finding, message=say(db, "note-depends-on-build", words), repair={})
            else:
                yield mark_uncertain(db, finding, "depends-on-build", release=release)
