"""`--fix`: one repair at a time, each kept only if the judge finds the result no worse."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from advisor.check.checker import LaunchChecker
from advisor.findings import Finding, by_seriousness
from advisor.launch.rewrite.amend import amend
from advisor.launch.sources import Source
from advisor.support.records import record

FOLLOW_UPS = 2  # a repair may call for another, as mono decode does for AITER's MoE


class _Fault(NamedTuple):
    launch: int
    finding: Finding

    @property
    def key(self) -> object:
        return self.launch, self.finding.code, self.finding.setting, self.finding.effect


@record
class _Draft:
    source: Source
    faults: tuple[_Fault, ...]

    def has(self, fault: _Fault) -> bool:
        return any(each.key == fault.key for each in self.faults)

    def like(self, fault: _Fault) -> list[_Fault]:
        """The same fault in every launch. They may share the line, as with one export above two servers."""
        code, repair = fault.finding.code, fault.finding.repair
        return [each for each in self.faults if (each.finding.code, each.finding.repair) == (code, repair)]


def fix(checker: LaunchChecker, source: Source, safe_only: bool = False) -> Source:
    """With `safe_only`, what merely tunes a launch that works is left alone."""
    draft = _draft(checker, source.edited({}))  # mends the text itself, such as its line ends
    seen = {draft.source.text}
    while better := next(
        (each for each in _improvements(checker, draft, safe_only) if each.source.text not in seen), None
    ):
        draft = better
        seen.add(draft.source.text)
    return draft.source


def _draft(checker: LaunchChecker, source: Source) -> _Draft:
    findings = (by_seriousness(checker.inspect(launch).findings) for launch in source.launches)
    return _Draft(
        source, tuple(_Fault(index, each) for index, found in enumerate(findings) for each in found)
    )


def _improvements(checker: LaunchChecker, draft: _Draft, safe_only: bool) -> Iterator[_Draft]:
    for fault in draft.faults:
        if safe_only and fault.finding.fix_kind != "safe":
            continue
        if fault.finding.repair and not (fault.finding.effect == "lossy" and checker.request.allow_lossy):
            together = draft.like(fault)
            for faults in [together, [fault]] if together[1:] else [together]:
                if better := _repaired(checker, draft, faults):
                    yield better


def _repaired(checker: LaunchChecker, draft: _Draft, faults: Sequence[_Fault]) -> _Draft | None:
    changed = _edited(checker, draft, faults)
    for _ in range(FOLLOW_UPS + 1):
        if changed is None or any(map(changed.has, faults)):
            break
        harm = (each for each in changed.faults if each.finding.effect not in ("slower", "note"))
        new = next((each for each in harm if not draft.has(each)), None)
        if new is None:
            return changed
        changed = _edited(checker, changed, changed.like(new))
    return None


def _edited(checker: LaunchChecker, draft: _Draft, faults: Sequence[_Fault]) -> _Draft | None:
    edits = {}
    for index, finding in faults:
        launch = draft.source.launches[index]
        inventory = next(iter(checker.build_of(launch).inventories.values()))
        edits[index] = amend(checker.db, launch, inventory, finding.repair)
    if not any(edits.values()):
        return None
    source = draft.source.edited(edits)
    whole = not source.skipped and len(source.launches) == len(draft.source.launches)
    return _draft(checker, source) if whole else None
