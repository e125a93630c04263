"""What other releases would change."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.conditions import Facts, Value
from advisor.catalog.notices import notice, say
from advisor.catalog.rules import Rule
from advisor.findings import SERIOUS, Finding
from advisor.rules.certainty import mark_uncertain
from advisor.rules.context import RuleContext
from advisor.rules.judge import Judge, Settings
from advisor.rules.wording import show

# The facts of the launch that would be recommended or run under another release's judge.
Rerun = Callable[[Judge], Facts]


def with_first_good_release(context: RuleContext, findings: Iterable[Finding], rerun: Rerun) -> list[Finding]:
    """Serious findings that no change of settings mends, each with the first release that has none.

    A build that is newer than every known release may be that one, so there the findings become uncertain.
    """
    if context.build.newer:
        return _on_newer_build(context, findings)
    findings = list(findings)
    codes = {rule.code for judge in context.judges for rule in judge.rules if not rule.repair}
    stuck = [finding for finding in findings if finding.serious and finding.code in codes]
    for release in context.later_releases() if stuck else ():
        (judge,) = context.on_release(release).judges
        if all(rule.repair for rule in judge.fired(rerun(judge), SERIOUS)):
            advice = say(context.db, "upgrade-needed", judge.given)
            return [
                replace(each, fix=f"{each.fix} {advice}".strip()) if each in stuck else each
                for each in findings
            ]
    return findings


def _on_newer_build(context: RuleContext, findings: Iterable[Finding]) -> list[Finding]:
    db, rules = context.db, context.db.index(Rule)
    release = list(context.build.inventories)[-1]
    unknown = say(db, "newer-build-behaviour")

    def judged(finding: Finding) -> Finding:
        rule = rules.get(finding.code)
        if finding.effect == "note" or rule is None or not _rests_on_release(rule):
            return finding
        return mark_uncertain(db, finding, "rests-on-older-release", [unknown], release=release)

    findings = list(map(judged, findings))
    if any(each.impact in SERIOUS and unknown in each.unknowns for each in findings):
        findings.append(notice(db, "newer-build-undetermined", version=context.build.version))
    return findings


def _rests_on_release(rule: Rule) -> bool:
    """Whether it describes an engine's code, and that code was not read in this very build."""
    tested = {fact.partition(".")[0] for condition in rule.conditions for fact in condition}
    return "source" not in tested and not tested.isdisjoint(("engine", "release", "runs"))


def upgrade_notes(context: RuleContext, now: Facts, rerun: Rerun) -> Iterator[Finding]:
    """For each later release, the decisions that it is the first to change."""
    later = context.later_releases()
    pending = list(context.db.all(DecisionSpec))
    for release in later:
        (judge,) = context.on_release(release).judges
        facts = rerun(judge)
        changed = [decision for decision in pending if facts.get(decision.fact) != now.get(decision.fact)]
        if changed and not judge.fired(facts, SERIOUS):
            pending = [decision for decision in pending if decision not in changed]
            changes = ", ".join(f"{each.label.lower()} {show(facts.get(each.fact))}" for each in changed)
            at = "" if facts["tp"] == now["tp"] else f", with tensor parallel {facts['tp']}"
            engine = judge.given["engine_title"]
            yield notice(context.db, "upgrade-brings", engine=engine, release=release, changes=changes + at)


def release_changes(
    old: Judge, new: Judge, settings: Settings, before: Facts, after: Facts
) -> Iterator[Finding]:
    """The upgrade preview: what the same launch runs differently, and what it no longer needs."""
    words: dict[str, Any] = {"old": old.given["release"], "new": new.given["release"]}
    defaults = [
        name for name in new.setting_names.settings if name not in settings and new.setting_names.name(name)
    ]
    defaults = [name for name in defaults if old.setting_names.name(name) and after.get(name) is not None]
    for fact in (*(name for name in after if name.startswith("runs.")), *defaults):
        if fact in before and fact in after and before[fact] != after[fact]:
            setting = fact.removeprefix("runs.")
            if fact in defaults and before.get(f"runs.{fact}") != after.get(f"runs.{fact}"):
                continue
            if fact in defaults and _unread(new, settings, setting, (before[fact], after[fact])):
                continue
            values: dict[str, Any] = {"was": show(before[fact]), "now": show(after[fact])}
            yield notice(
                new.db, "default-moves", setting=setting, what=_called(new, setting), **words, **values
            )
    for setting in settings:
        if _needed(old, settings, setting) and _idle(new, settings, setting):
            yield notice(
                new.db, "workaround-obsolete", setting=setting, what=old.setting_names.name(setting), **words
            )


def _unread(judge: Judge, settings: Settings, setting: str, values: Iterable[Value]) -> bool:
    """Whether a rule says that this model or GPU takes no notice of the setting."""
    launches = (judge.resolve({**settings, setting: value}) for value in values)
    return any(setting in rule.repair for facts in launches for rule in judge.fired(facts, ["ignored"]))


def _called(judge: Judge, setting: str) -> str:
    """A setting as the user knows it: by its decision's label, or else by its flag."""
    if decision := judge.db.index(DecisionSpec).get(setting):
        return f"the {decision.label.lower()} setting"
    return judge.setting_names.name(setting) or setting.replace("_", " ")


def _needed(judge: Judge, settings: Settings, setting: str) -> bool:
    return judge.setting_names.name(setting) is not None and not _idle(judge, settings, setting)


def _idle(judge: Judge, settings: Settings, setting: str) -> bool:
    """Whether the same would run without it."""
    given = judge.resolve(settings)
    left_out = judge.resolve({name: value for name, value in settings.items() if name != setting})
    outcome = f"runs.{setting}" if f"runs.{setting}" in given else setting
    same = all(given.get(name) == left_out.get(name) for name in given if name.startswith("runs."))
    return same and given.get(outcome) == left_out.get(outcome)
