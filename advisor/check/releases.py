"""A launch whose release is not known, judged on every release that it could be.

The user is on a release that accepts the launch, or has just moved to a later one. So a finding is certain if
it holds on all of those, and nothing is repaired unless they agree on the repair.

The verdict is that of the newest release that accepts the launch. If none does, it fails with the findings
of the newest that takes most of its flags. Launches are compared with each other only on the release that
is shown.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from advisor.catalog.notices import notice, say
from advisor.catalog.other_builds import former_release
from advisor.check.release_check import ReleaseCheck
from advisor.errors import nearest
from advisor.findings import Finding
from advisor.rules.certainty import mark_uncertain
from advisor.rules.context import RuleContext

ASSUMED = "engine-version-assumed"
_OTHER = "unknown-other-build"
_REFUSED_NAMES = ("flag-unknown", "json-key-unknown")
_MISTYPED = 0.93  # a name that is as like a known one as this is no fork's own
_NO_START = ("fails", "no-fit")
Key = tuple[object, ...]


class Judgement(NamedTuple):
    """A launch on one build."""

    check: ReleaseCheck
    context: RuleContext
    findings: list[Finding]
    only_on: str | None = None  # the releases that accept it, if another that it could be on does not


def across_releases(judgements: Sequence[Judgement]) -> Judgement:
    """That of the newest release that fares best, with what the others add. They come oldest first."""
    db = judgements[0].context.db
    judgements = [
        each._replace(findings=[_excused(each, one) for one in each.findings]) for each in judgements
    ]
    # Nothing is known of a release for which the model is not covered, unless a rule refuses it.
    judged = [
        each for each in judgements if each.context.checkpoint or any(one.serious for one in each.findings)
    ]
    is_covered = any(each.context.checkpoint for each in judgements)
    by_release = {each.context.build.version: each for each in (judged if is_covered else judgements)}
    known = list(by_release)
    found = {release: {_key(each): each for each in one.findings} for release, one in by_release.items()}
    serious = {release: {key for key in keys if keys[key].serious} for release, keys in found.items()}
    # The launch was most likely written for the newest release that takes its names.
    likely = min(
        reversed(known), key=lambda each: sum(one.serious for one in by_release[each].check.reading.findings)
    )
    # Fewer faults are no better if they are other faults, such as that the release lacks the model.
    rivals = [release for release in known if serious[release] <= serious[likely]]
    fewest = min(len(serious[release]) for release in rivals)
    best = [release for release in rivals if len(serious[release]) == fewest]
    # A later release that refuses the launch is still possible: its user has just upgraded.
    shown, likely_ones = by_release[best[-1]], known[known.index(best[0]) :]
    possible = known if fewest else likely_ones

    def on_only(finding: Finding) -> Finding:
        holding = _listed([release for release in known if _key(finding) in found[release]], known)
        phrase = "note-depends-on-release" if finding.effect == "note" else "depends-on-release"
        return mark_uncertain(db, finding, phrase, [say(db, "unknown-release")], releases=holding)

    # With a fault on every release the verdict stands, without saying of one that starts it that it will not.
    may_start = set.intersection(*serious.values()) and any(
        all(each.effect not in _NO_START for each in one.findings) for one in by_release.values()
    )
    findings = []
    for finding in shown.findings:
        key = _key(finding)
        if may_start and finding.effect in _NO_START:
            findings.append(on_only(finding))
        # Where each release refuses the launch for reasons of its own, it fails all the same.
        elif finding.serious or all(key in found[release] for release in likely_ones):
            agreed = all(
                key in found[each] and found[each][key].repair == finding.repair for each in possible
            )
            findings.append(finding if agreed or not finding.repair else replace(finding, repair={}))
        else:
            findings.append(on_only(finding))
    # What an upgrade would break is worth knowing. What keeps older releases out is not.
    broken = serious[known[-1]] - serious[best[-1]]
    findings += (on_only(each) for key, each in found[known[-1]].items() if key in broken)
    only_on = _listed(best, known) if best != known and not fewest else None
    findings.append(_acceptance(shown, known, [] if fewest else best))
    return shown._replace(findings=findings, only_on=only_on)


def _excused(judgement: Judgement, finding: Finding) -> Finding:
    """A name that every known release refuses may be right for an older one."""
    db, launch = judgement.context.db, judgement.check.launch
    if not finding.serious:
        return finding
    if release := former_release(db, launch.engine, finding.name):
        return mark_uncertain(db, finding, "older-release-takes-it", [say(db, _OTHER)], release=release)
    return finding


def on_a_fork(check: ReleaseCheck, finding: Finding) -> Finding:
    """A fork or a patched build may have flags, keys and choices of its own."""
    db, inventory, name = check.judge.db, check.judge.setting_names.inventory, finding.name or ""
    if not finding.serious:
        return finding
    if finding.code in _REFUSED_NAMES:
        may_be_own = not nearest(
            name.replace("_", "-"), (each.replace("_", "-") for each in inventory.names), 1, _MISTYPED
        )
    else:
        may_be_own = finding.code == "value-invalid" and bool((spec := inventory.spec(name)) and spec.choices)
    return mark_uncertain(db, finding, "fork-may-take-it", [say(db, _OTHER)]) if may_be_own else finding


def _key(finding: Finding) -> Key:
    return finding.code, finding.effect, finding.setting, finding.name, finding.line


def _acceptance(shown: Judgement, known: Sequence[str], accepting: Sequence[str]) -> Finding:
    db, version = shown.context.db, shown.context.build.version
    words = {
        "engine": shown.check.judge.given["engine_title"],
        "known": _listed(known, known),
        "accepting": _listed(accepting, known),
        "others": _listed([each for each in known if each not in accepting], known),
        "shown": version,
    }
    outcome = "none" if not accepting else "all" if len(accepting) == len(known) else "some"
    if accepting and any(say(db, _OTHER) in each.unknowns for each in shown.findings):
        outcome = "other-build"
    sentences = (
        "release-unknown-image" if shown.check.launch.image else "release-unknown",
        f"accepted-by-{outcome}",
    )
    finding = notice(db, ASSUMED, engine=words["engine"], newest=version)
    return replace(finding, message=" ".join(say(db, each, words) for each in sentences))


def _listed(releases: Sequence[str], known: Sequence[str]) -> str:
    """Neighbours as a range, as in `0.30.0 to 0.32.0 and 0.35.0`."""
    runs: list[list[str]] = [[]]
    for release in known:
        runs[-1:] = [[*runs[-1], release]] if release in releases else [runs[-1], []]
    parts = [part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if run[2:] else run)]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
