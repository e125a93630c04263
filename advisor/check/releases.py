"""A launch whose release is not known, judged on every release that it could be.

A server that runs is on a release that accepts its launch. So a finding is certain if it holds on all of
those, and nothing is repaired unless they agree on the repair.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.check.verdict import Checked
from advisor.findings import Finding
from advisor.rules.certainty import mark_uncertain

ASSUMED = "engine-version-assumed"
Key = tuple[object, ...]


def across_releases(db: Catalog, verdicts: Mapping[str, Checked], in_image: bool) -> tuple[str, Checked]:
    """The newest of the releases that fare best, and the verdict. `verdicts` has the oldest first."""
    found = {release: {_key(each): each for each in one.findings} for release, one in verdicts.items()}
    serious = {release: {key for key in keys if keys[key].serious} for release, keys in found.items()}
    fewest = min(map(len, serious.values()))
    best = [release for release in verdicts if len(serious[release]) == fewest]
    shown, newest = best[-1], list(verdicts)[-1]

    def holding(key: Key) -> list[str]:
        return [release for release in verdicts if key in found[release]]

    findings = []
    for finding in verdicts[shown].findings:
        key = _key(finding)
        if all(key in found[release] for release in best):
            agreed = all(found[release][key].repair == finding.repair for release in best)
            findings.append(finding if agreed else replace(finding, repair={}))
        elif finding.serious:  # each release refuses the launch, though for reasons of its own
            findings.append(replace(finding, repair={}))
        else:
            findings.append(_on_only(db, finding, _listed(holding(key), verdicts)))
    # What an upgrade would break is worth knowing. What keeps older releases out is not.
    later = (found[newest][key] for key in found[newest] if key in serious[newest] - found[shown].keys())
    findings += (_on_only(db, each, _listed(holding(_key(each)), verdicts)) for each in later)
    findings.append(_acceptance(db, verdicts, [] if fewest else best, shown, in_image))
    return shown, replace(verdicts[shown], findings=tuple(findings))


def _key(finding: Finding) -> Key:
    return finding.code, finding.effect, finding.setting, finding.name, finding.line


def _on_only(db: Catalog, finding: Finding, releases: str) -> Finding:
    phrase = "note-depends-on-release" if finding.effect == "note" else "depends-on-release"
    return mark_uncertain(db, finding, phrase, [say(db, "unknown-release")], releases=releases)


def _acceptance(db: Catalog, verdicts: Mapping[str, Checked], accepting: Sequence[str], shown: str, in_image: bool) -> Finding:
    known, engine = list(verdicts), verdicts[shown].engine_title
    words = {
        "engine": engine,
        "known": _listed(known, verdicts),
        "accepting": _listed(accepting, verdicts),
        "others": _listed([each for each in known if each not in accepting], verdicts),
        "shown": shown,
    }
    outcome = "none" if not accepting else "all" if len(accepting) == len(known) else "some"
    sentences = ("release-unknown-image" if in_image else "release-unknown", f"accepted-by-{outcome}")
    finding = notice(db, ASSUMED, engine=engine, newest=shown)
    return replace(finding, message=" ".join(say(db, each, words) for each in sentences))


def _listed(releases: Sequence[str], verdicts: Mapping[str, Checked]) -> str:
    """Neighbours as a range, as in `0.30.0 to 0.32.0 and 0.35.0`."""
    runs: list[list[str]] = [[]]
    for release in verdicts:
        runs[-1:] = [[*runs[-1], release]] if release in releases else [runs[-1], []]
    parts = [part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if run[2:] else run)]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
