"""Better advice about a refused name or value, where the launch or the model says what replaces it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.notices import say
from advisor.findings import Finding
from advisor.rules.judge import Judge
from advisor.rules.wording import instruction


def with_successors(judge: Judge, facts: Facts, findings: Iterable[Finding]) -> Iterator[Finding]:
    setting_names = judge.setting_names
    for finding in findings:
        old = finding.name or ""
        setting = setting_names.spelled.get(old, "")
        own = facts.get(f"own.{setting}")
        if finding.code == "value-invalid" and own and setting_names.supports(setting, own):
            words = {**judge.given, "name": old, "own": own}
            message = finding.message if finding.unknowns else say(judge.db, "value-not-own", words)
            repair: dict[str, Value] = {} if finding.unknowns else {old: own}
            yield replace(finding, message=message, fix=say(judge.db, "use-own-value", words), repair=repair)
        elif setting and finding.serious and not setting_names.name(setting):
            changes = judge.changes(setting_names.settings[setting].replaced_by, facts)
            repair = {old: None, **setting_names.write(changes)}
            yield replace(finding, fix=instruction(repair), repair=repair) if changes else finding
        else:
            yield finding
