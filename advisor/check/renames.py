"""A setting that a launch gives under the name that another release has for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from advisor.catalog.dialects import Setting
from advisor.catalog.notices import notice, say
from advisor.findings import SERIOUS, Finding
from advisor.launch.arguments.reading import ParsedArguments
from advisor.launch.arguments.settings import LaunchSettings
from advisor.launch.arguments.values import meant_truth
from advisor.rules.judge import Judge
from advisor.rules.wording import instruction


def with_renames(judge: Judge, reading: ParsedArguments, stated: LaunchSettings) -> Iterator[Finding]:
    """The reading's findings. One about such a name says what this release calls the setting."""
    setting_names = judge.setting_names
    former = {
        name: setting
        for name in reading.unknown
        for setting in setting_names.known_as.get(name, ())
        if setting_names.name(setting)
    }
    for finding in reading.findings:
        old = finding.setting or ""
        if old in former and finding.effect in ("fails", "ignored"):
            yield _renamed(judge, reading, stated, finding, former[old])
        else:
            yield finding if finding.name or not old else replace(finding, name=old)


def _renamed(
    judge: Judge, reading: ParsedArguments, stated: LaunchSettings, finding: Finding, setting: str
) -> Finding:
    old, record = str(finding.setting), judge.setting_names.settings[setting]
    given = reading.unknown[old]
    meant = _meant(record, old, given.value) if given.known else []
    repair: dict[str, Any] = {old: None} if meant else {}
    obstacle = ""
    if meant and setting not in stated.places and meant[0] != judge.setting_names.defaults[setting]:
        obstacle = _obstacle(judge, stated, setting, meant[0])
        repair |= {} if obstacle else judge.setting_names.write({setting: meant[0]})
    consequence = "renamed-already" if setting in stated.places else "renamed-ignored"
    renamed = notice(
        judge.db,
        record.renamed,
        effect=finding.effect,
        setting=setting,
        file=finding.file,
        line=finding.line,
        repair=repair,
        engine=judge.given["engine_title"],
        release=judge.given["release"],
        old=old,
        new=judge.setting_names.name(setting),
        consequence=say(judge.db, "renamed-fails" if finding.serious else consequence),
    )
    return replace(
        renamed, name=old, span=finding.span, fix=f"{instruction(repair) or renamed.fix} {obstacle}".strip()
    )


def _meant(record: Setting, old: str, value: Any) -> Sequence[Any]:
    """What the old name's value meant, in a list that is empty if that cannot be said."""
    spelling = next((spelling for spelling in record.spellings if spelling.name == old), None)
    value = spelling.read(value) if spelling else value
    if not isinstance(value, str):
        return [value] if isinstance(value, bool | int | float) else []
    if isinstance(record.default, bool):
        return [] if meant_truth(value) is None else [meant_truth(value)]
    return [int(value) if value.isdecimal() and len(value) < 13 else value]


def _obstacle(judge: Judge, stated: LaunchSettings, setting: str, value: Any) -> str:
    """Why the new name would not help here either: a rule against it that no other setting satisfies."""
    if not judge.setting_names.supports(setting, value):
        return say(judge.db, "renamed-value-gone")
    facts = judge.resolve(
        {**stated.values, setting: judge.setting_names.fold(setting, value)}, stated.unknown
    )
    for rule in judge.fired(facts, {*SERIOUS, "ignored"}):
        if setting in rule.repair and rule.repair[setting] is None:
            return say(judge.db, "renamed-useless", {"reason": judge.phrase(rule.why, facts)})
    return ""
