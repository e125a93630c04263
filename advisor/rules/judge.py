"""The one judge behind `recommend` and `check`: from settings to what will run, and from that to findings."""

import copy
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from advisor.catalog.conditions import Condition, Facts, Value, holds
from advisor.catalog.dialects import setting_names
from advisor.catalog.evidence import EvidenceSource, cite
from advisor.catalog.facts import Fact
from advisor.catalog.inventory import Inventory
from advisor.catalog.notices import PLACEHOLDER
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.findings import EFFECTS, Citation, Finding
from advisor.rules.certainty import mark_uncertain
from advisor.rules.derivation import derivation
from advisor.rules.index import rule_index
from advisor.rules.wording import instruction, phrase

Settings = Mapping[str, Value]


class Judge:
    """For one GPU, model and release. `given` holds those facts, and whatever is known of the workload."""

    def __init__(self, db: Catalog, inventory: Inventory, given: Facts) -> None:
        self.db = db
        self.setting_names = setting_names(db, inventory)
        self.given = {**given, "engine": inventory.engine, "release": inventory.release}
        self._start = self.setting_names.blank | self.given
        self._rules, self._tables = rule_index(db).within(self.given), derivation(db)

    @property
    def rules(self) -> list[Rule]:
        """Those that the given facts do not rule out, most serious first."""
        return self._rules.possible()

    def fresh(self) -> "Judge":
        """A copy whose setting names may come to prefer one launch's spellings. It is quick to make."""
        other = copy.copy(self)
        other.setting_names = copy.copy(self.setting_names)
        return other

    def may_hold(self, condition: Condition) -> bool:
        return holds(condition, self.given) is not False

    def resolve(self, settings: Settings, unknown: Collection[str] = ()) -> dict[str, Value]:
        """Every fact, once the release's defaults and overrides have acted on `settings`."""
        facts = {**self._start, **settings, **{f"given.{name}": True for name in settings}}
        for name in unknown:
            facts.pop(name, None)
        self._tables.add_to(facts)
        return facts

    def fired(self, facts: Facts, effects: Collection[str] = EFFECTS) -> list[Rule]:
        """The rules with these effects that are known to apply, most serious first."""
        return [
            each for each in self._rules.applying(facts) if each.effect in effects and _unmet(each, facts)
        ]

    def fires(self, rule: Rule, facts: Facts) -> bool:
        return bool(_applies(rule, facts) and _unmet(rule, facts))

    def findings(self, facts: Facts) -> Iterator[Finding]:
        """Those rules as findings, and a note for each whose need could not be checked."""
        for rule in self._rules.applying(facts):
            unmet = _unmet(rule, facts)
            if unmet:
                yield self.finding(rule, facts)
            elif unmet is None and not self._speaks_of_unknown_model(rule, facts):
                yield self._undetermined(rule, facts)

    def _speaks_of_unknown_model(self, rule: Rule, facts: Facts) -> bool:
        """One note says that the model is not known, and another could not say what it is about."""
        return "model" not in self.given and any(name not in facts for name in PLACEHOLDER.findall(rule.why))

    def changes(self, repair: Settings, facts: Facts) -> dict[str, Value]:
        """What a repair would change, with each "{fact}" filled in; nothing if such a fact has no value."""
        named = {name: PLACEHOLDER.fullmatch(str(value)) for name, value in repair.items()}
        filled = {name: facts.get(match[1]) for name, match in named.items() if match}
        if None in filled.values():
            return {}
        return {
            name: value
            for name, value in {**repair, **filled}.items()
            if (facts.get(f"given.{name}") if value is None else facts.get(name) != value)
        }

    def finding(self, rule: Rule, facts: Facts) -> Finding:
        changes = self.changes(rule.repair, facts)  # they count only if this build can spell them all
        sayable = all(
            value is None or self.setting_names.supports(name, value) for name, value in changes.items()
        )
        repair = self.setting_names.write(changes) if sayable else {}
        return Finding(
            code=rule.code,
            effect=rule.effect,
            message=self.phrase(rule.why, facts),
            fix=self.phrase(rule.fix, facts) or instruction(repair),
            setting=rule.setting,
            name=self.setting_names.name(rule.setting or ""),
            evidence=self.cite(rule.evidence),
            repair=repair,
            fix_kind=rule.fix_kind,
        )

    def _undetermined(self, rule: Rule, facts: Facts) -> Finding:
        declared = self.db.index(Fact)
        missing = [
            declared[name].about if name in declared else name for name in rule.needs if name not in facts
        ]
        finding = replace(self.finding(rule, facts), name=None, fix=self.phrase(rule.fix, facts))
        return mark_uncertain(self.db, finding, "not-checked", missing)

    def phrase(self, template: str, facts: Facts) -> str:
        return phrase(template, facts, self.setting_names)

    def cite(self, sources: tuple[str | EvidenceSource, ...]) -> tuple[Citation, ...]:
        return cite(self.db, sources, str(self.given.get("product") or self.given.get("arch")))


def _applies(rule: Rule, facts: Facts) -> bool:
    return bool(holds(rule.when, facts)) and (not rule.any or any(holds(each, facts) for each in rule.any))


def _unmet(rule: Rule, facts: Facts) -> bool | None:
    met = holds(rule.needs, facts) if rule.needs else False
    return None if met is None else not met
