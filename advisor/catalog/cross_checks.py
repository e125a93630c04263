"""What one record cannot check alone: that the facts, settings and evidence that it names exist."""

import importlib
import pkgutil
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import advisor.catalog
from advisor.catalog.choices import DecisionSpec, Option, Preset
from advisor.catalog.conditions import Condition, Value
from advisor.catalog.dialects import Dialect, settings_of
from advisor.catalog.engines import Engine
from advisor.catalog.evidence import Evidence
from advisor.catalog.facts import Case, DerivedFactTable, Fact
from advisor.catalog.families import Family
from advisor.catalog.gpus import Architecture, Gpu
from advisor.catalog.notices import PLACEHOLDER, Notice
from advisor.catalog.registry import condition_problems, registry, value_problems
from advisor.catalog.rules import Rule
from advisor.catalog.signatures import Signature, Symptom
from advisor.catalog.store import BUILT_IN, Catalog, Entry, Record
from advisor.errors import nearest


def sections() -> dict[str, type[Entry]]:
    for module in pkgutil.iter_modules(advisor.catalog.__path__):
        importlib.import_module(f"advisor.catalog.{module.name}")
    kinds = [Entry]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind.section: kind for kind in kinds if "section" in vars(kind)}


def problems(db: Catalog) -> Iterator[str]:
    """Each as one line that starts with its file.

    Beside a site, the built-in files are checked again only if it changes a fact that they may test.
    """
    kinds, checker = sections(), _Checker(db)
    unchanged = db.sites and all(
        checker.facts.get(name) == each for name, each in registry(Catalog()).items()
    )
    for path, content in db.documents.items():
        if unchanged and path.is_relative_to(BUILT_IN):
            continue
        for section, entries in content.items():
            if section not in kinds:
                yield f"{path}: {_unknown('section', section, kinds)}"
                continue
            db.all(kinds[section])
            for number, raw in enumerate(entries, 1):
                entry = kinds[section].model_validate(raw)
                label = repr(getattr(entry, entry.key)) if entry.key else f"entry {number}"
                yield from (f"{path}: {section} {label}: {each}" for each in checker.record(entry))
    codes = Counter(each.code for kind in (Rule, Notice, Signature) for each in db.all(kind))  # type: ignore[attr-defined]
    yield from (f"the code {code!r} is used twice" for code, uses in codes.items() if uses > 1)
    yield from _overlapping_spellings(db)


def _unknown(kind: str, name: object, known: Collection[str]) -> str:
    close = nearest(str(name), known, 1, 0.6)
    return f"unknown {kind} {name!r}" + "".join(f"; nearest: {each}" for each in close)


def _overlapping_spellings(db: Catalog) -> Iterator[str]:
    """A site may have its own setting for a flag, and keeps it when a later advisor knows that flag too."""
    documents = [content for path, content in db.documents.items() if path.is_relative_to(BUILT_IN)]
    built_in = {
        name for each in documents for entry in each.get("dialects", ()) for name in entry["settings"]
    }
    for engine in db.index(Engine):
        names = Counter(
            (each.name, name in built_in, setting.kind == "presence")  # one may tell which spelling is given
            for name, setting in settings_of(db, engine).items()
            for each in setting.spellings
        )
        yield from (
            f"{name} spells two settings of {engine}" for (name, *_), uses in names.items() if uses > 1
        )


class _Checker:
    def __init__(self, db: Catalog) -> None:
        self.db = db
        self.settings = {name for dialect in db.all(Dialect) for name in dialect.settings}
        self.facts = registry(db)
        self.placeholders = {*self.facts, *(f"name.{name}" for name in self.settings), "pin", "passed_over"}

    def record(self, record: Record) -> Iterator[str]:
        for field, value in record:
            for item in value if isinstance(value, tuple) else (value,):
                if field in ("when", "any", "needs", "covered") and isinstance(item, dict):
                    yield from self._condition(item)
                elif field == "evidence" and isinstance(item, str):
                    yield from self._among("evidence", [item], self.db.index(Evidence))
                elif isinstance(item, Record):
                    yield from self.record(item)
        yield from self._references(record)

    def _references(self, record: Record) -> Iterator[str]:
        db = self.db
        if isinstance(record, Rule):
            yield from self._among("setting", filter(None, [record.setting]), self.settings)
            yield from self._assignments(record.repair)
            yield from self._placeholders(record.why, record.fix)
        elif isinstance(record, Option):
            yield from self._among("decision", [record.decision], db.index(DecisionSpec))
            yield from self._assignments(record.set)
            yield from self._placeholders(
                record.reason, record.detail, *(each.because for each in record.unless)
            )
        elif isinstance(record, Preset):
            yield from self._assignments(record.set)
        elif isinstance(record, DerivedFactTable | DecisionSpec):
            yield from self._among("fact", [record.fact], db.index(Fact))
        elif isinstance(record, Case):
            taken = [name for names in record.using.values() if isinstance(names, tuple) for name in names]
            yield from self._among("fact", filter(None, [record.same_as, *taken]), self.facts)
        elif isinstance(record, Family):
            yield from self._condition({name: (value,) for name, value in record.features.items()})
        elif isinstance(record, Gpu):
            yield from self._among("architecture", [record.arch], db.index(Architecture))
        elif isinstance(record, Dialect):
            yield from self._among("engine", [record.engine], db.index(Engine))
        elif isinstance(record, Symptom):
            yield from self._among("code", [record.code], {*db.index(Rule), *db.index(Notice)})

    def _among(self, kind: str, names: Any, known: Collection[str]) -> Iterator[str]:
        return (_unknown(kind, name, known) for name in names if name not in known)

    def _assignments(self, assignments: Mapping[str, Value]) -> Iterator[str]:
        yield from self._among("setting", assignments, self.settings)
        for name, value in assignments.items():
            fact = self.facts.get(name)
            if fact and fact.type == "text" and not PLACEHOLDER.search(str(value)):
                yield from value_problems(fact, value)
        yield from self._placeholders(*(value for value in assignments.values() if isinstance(value, str)))

    def _placeholders(self, *texts: str) -> Iterator[str]:
        return self._among("placeholder", PLACEHOLDER.findall(" ".join(texts)), self.placeholders)

    def _condition(self, condition: Condition) -> Iterator[str]:
        yield from self._among("fact", condition, self.facts)
        for name in filter(self.facts.__contains__, condition):
            yield from condition_problems(self.facts[name], condition[name])
