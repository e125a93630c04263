"""The step between judging and printing: which findings are waived, and what the exit status is."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.check.verdict import Checked, Verdict
from advisor.check.waivers import Waived, Waiver, hint, known_codes
from advisor.findings import Finding, by_seriousness
from advisor.support.records import record

# Waiving the finding that says why a launch was only partly judged accepts that it was.
_NO_MODEL = {"model-unknown", "model-guessed", "model-not-covered"}
_NO_GPU = {"gpu-not-named", "file-gpu-unknown", "unsupported-architecture"}
NOT_JUDGED = {*_NO_MODEL, *_NO_GPU, "engine-not-covered"}


class Unreadable(NamedTuple):
    file: str
    message: str


class Outcome(NamedTuple):
    """One input's verdict, without its waived findings."""

    file: str | None
    verdict: Verdict
    waived: tuple[Waived, ...]
    exit_status: int


@record
class Report:
    """What `check` says about all of its inputs."""

    outcomes: tuple[Outcome, ...]
    skipped: tuple[str, ...] = ()  # the files that hold no launch
    unreadable: tuple[Unreadable, ...] = ()
    notes: tuple[Finding, ...] = ()  # about no one input, such as an unused --ignore

    @property
    def findings(self) -> tuple[Finding, ...]:
        return (*(each for outcome in self.outcomes for each in outcome.verdict.findings), *self.notes)

    @property
    def waived(self) -> tuple[Waived, ...]:
        return tuple(each for outcome in self.outcomes for each in outcome.waived)

    @property
    def exit_status(self) -> int:
        statuses = {outcome.exit_status for outcome in self.outcomes}
        return 2 if self.unreadable else 1 if 1 in statuses else max(statuses, default=0)


def apply(
    db: Catalog,
    file: str | None,
    verdict: Verdict,
    waivers: Sequence[Waiver],
    strict: bool,
    allow_lossy: bool,
) -> Outcome:
    found = ((each, _waiver_of(each, verdict.launches, waivers)) for each in verdict.findings if waivers)
    waived = tuple(Waived(finding, waiver) for finding, waiver in found if waiver)
    gone = {_place(each.finding) for each in waived}
    excused = [_is_excused(launch, gone) for launch in verdict.launches]
    if waivers:
        idle = unused(db, (each for each in waivers if each.lines), {each.waiver for each in waived})
        kept = by_seriousness([*_without(verdict.findings, gone), *idle])
        verdict = replace(
            verdict,
            launches=tuple(replace(one, findings=_without(one.findings, gone)) for one in verdict.launches),
            findings=kept,
            fixable=min(verdict.fixable, len({(each.code, each.setting) for each in kept if each.repair})),
        )
    counted = tuple(
        launch for launch, accepted in zip(verdict.launches, excused, strict=True) if not accepted
    )
    return Outcome(file, verdict, waived, replace(verdict, launches=counted).exit_status(strict, allow_lossy))


def unused(db: Catalog, waivers: Iterable[Waiver], used: Collection[Waiver]) -> Iterator[Finding]:
    for waiver in dict.fromkeys(waivers):
        if waiver.code not in known_codes(db):
            yield notice(db, "waiver-unknown", file=waiver.file, line=waiver.line, hint=hint(db, waiver))
        elif waiver not in used:
            words = {"waived": waiver.code, "origin": waiver.origin}
            yield notice(db, "waiver-unused", file=waiver.file, line=waiver.line, **words)  # type: ignore[arg-type]


def _waiver_of(finding: Finding, launches: Sequence[Checked], waivers: Sequence[Waiver]) -> Waiver | None:
    """A comment at a command also covers what is found elsewhere, unless another launch shares that."""
    named = sorted((each for each in waivers if each.code == finding.code), key=lambda each: not each.lines)
    owners = [one for one in launches if named and _place(finding) in map(_place, one.findings)]
    at_owners = [next((each for each in named if each.covers(one.file, one.line)), None) for one in owners]
    on_line = (each for each in named if each.lines and each.covers(finding.file, finding.line))
    everywhere = next((each for each in named if not each.lines), None)
    return next(on_line, at_owners[0] if owners and all(at_owners) else everywhere)


def _is_excused(launch: Checked, gone: Collection[object]) -> bool:
    codes = {each.code for each in launch.findings if gone and _place(each) in gone}
    has_model = (launch.model and not launch.model_guessed) or codes & _NO_MODEL
    return bool(has_model and (launch.arch or codes & _NO_GPU))


def _place(finding: Finding) -> object:
    return finding.code, finding.file, finding.line


def _without(findings: Iterable[Finding], gone: Collection[object]) -> tuple[Finding, ...]:
    return tuple(each for each in findings if _place(each) not in gone)
