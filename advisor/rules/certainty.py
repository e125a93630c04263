"""A finding that holds only under some readings of the facts is a note."""

from collections.abc import Iterator, Mapping, Sequence

from advisor.catalog.notices import say
from advisor.catalog.store import Catalog
from advisor.findings import Finding


def mark_uncertain(
    db: Catalog, finding: Finding, phrase: str, unknowns: Sequence[str], **words: object
) -> Finding:
    """The finding as a note that depends on `unknowns`, worded by `phrase`."""
    words |= {"effect": finding.impact, "message": finding.message, "unknowns": " and ".join(unknowns)}
    words["outlook"] = say(db, f"may-{finding.impact}")
    return finding.depending_on(*unknowns, message=say(db, phrase, words))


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
            else:
                phrase = "note-depends-on-build" if finding.effect == "note" else "depends-on-build"
                yield mark_uncertain(db, finding, phrase, [say(db, "unknown-release")], release=release)
