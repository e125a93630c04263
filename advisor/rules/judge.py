"""The one judge behind `recommend` and `check`: from settings to what will run, and from that to findings."""

import copy
import functools
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from advisor.catalog.conditions import Condition, Facts, Value, holds
from advisor.catalog.dialects import SettingNames
from advisor.catalog.evidence import EvidenceSource, cite
from advisor.catalog.facts import Case, DerivedFactTable, Fact
from advisor.catalog.inventory import Inventory
from advisor.catalog.notices import PLACEHOLDER
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.findings import EFFECTS, Citation, Finding
from advisor.rules.arithmetic import FUNCTIONS
from advisor.rules.certainty import mark_uncertain
from advisor.rules.wording import instruction, phrase
from advisor.support.identity import Same

Settings = Mapping[str, Value]


class Judge:
    """For one GPU, model and release. `given` holds those facts, and whatever is known of the workload."""

    def __init__(self, db: Catalog, inventory: Inventory, given: Facts) -> None:
        self.db = db
        self.setting_names = _copied(_setting_names(db, Same(inventory)))
        self.given = {**given, "engine": inventory.engine, "release": inventory.release}
        self.rules = [
            rule
            for rule in db.all(Rule)
            if self.may_hold(rule.when) and (not rule.any or any(map(self.may_hold, rule.any)))
        ]
        self.rules.sort(key=lambda rule: EFFECTS.index(rule.effect))
        self._blank = {
            f"given.{name}": False for name in self.setting_names.defaults
        } | self.setting_names.defaults
        tables: dict[str, list[tuple[DerivedFactTable, Case]]] = {}
        for outcome in db.all(DerivedFactTable):
            rows = tables.setdefault(outcome.fact, [])
            if self.may_hold(outcome.when):
                rows += [(outcome, case) for case in outcome.cases if self.may_hold(case.when)]
        self._tables = {name: tables[name] for name in db.index(Fact) if name in tables}

    def fresh(self) -> "Judge":
        """A copy whose setting names may come to prefer one launch's spellings. It is quick to make."""
        other = copy.copy(self)
        other.setting_names = _copied(self.setting_names)
        return other

    def may_hold(self, condition: Condition) -> bool:
        return holds(condition, self.given) is not False

    def resolve(self, settings: Settings, unknown: Collection[str] = ()) -> dict[str, Value]:
        """Every fact, once the release's defaults and overrides have acted on `settings`."""
        facts = {**self._blank, **self.given, **settings, **{f"given.{name}": True for name in settings}}
        for name in unknown:
            facts.pop(name, None)
        for name, rows in self._tables.items():
            facts.update(_derive(name, rows, facts))
        return facts

    def fired(self, facts: Facts, effects: Collection[str] = EFFECTS) -> list[Rule]:
        """The rules with these effects that are known to apply, most serious first."""
        rules = (rule for rule in self.rules if rule.effect in effects)
        return [rule for rule in rules if self.fires(rule, facts)]

    def fires(self, rule: Rule, facts: Facts) -> bool:
        return bool(_applies(rule, facts) and _unmet(rule, facts))

    def findings(self, facts: Facts) -> Iterator[Finding]:
        """Those rules as findings, and a note for each whose need could not be checked."""
        for rule in self.rules:
            if _applies(rule, facts):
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


@functools.lru_cache(maxsize=32)
def _setting_names(db: Catalog, inventory: Same[Inventory]) -> SettingNames:
    return SettingNames(db, inventory.value)


def _copied(setting_names: SettingNames) -> SettingNames:
    other = copy.copy(setting_names)
    other.spellings = {name: each[:] for name, each in setting_names.spellings.items()}
    return other


def _applies(rule: Rule, facts: Facts) -> bool:
    return bool(holds(rule.when, facts)) and (not rule.any or any(holds(each, facts) for each in rule.any))


def _unmet(rule: Rule, facts: Facts) -> bool | None:
    met = holds(rule.needs, facts) if rule.needs else False
    return None if met is None else not met


def _derive(name: str, rows: list[tuple[DerivedFactTable, Case]], facts: Facts) -> dict[str, Value]:
    """A derived fact, or nothing if rows that may hold disagree about it."""
    possible: list[dict[str, Value]] = []
    for outcome, case in rows:
        if (own := holds(case.when, facts)) is False or (shared := holds(outcome.when, facts)) is False:
            continue
        if own and shared and not possible:
            return _result(name, case, facts)
        possible.append(_result(name, case, facts))
        if own and shared:
            break
    else:
        possible.append({name: None})
    return possible[0] if all(each == possible[0] for each in possible) else {}


def _result(name: str, case: Case, facts: Facts) -> dict[str, Value]:
    if case.computed:
        value = FUNCTIONS[case.computed](facts, **case.using)
        return {} if value is None else {name: value}
    if case.same_as:
        return {name: facts[case.same_as]} if case.same_as in facts else {}
    return {name: case.value}
