"""Every name that a condition may test, with its type and its values: the facts and the settings alike."""

from collections.abc import Collection, Iterator

from advisor.catalog.conditions import Range, Test, Value
from advisor.catalog.dialects import Setting, settings_of
from advisor.catalog.engines import Engine
from advisor.catalog.facts import Fact, FactType
from advisor.catalog.families import Family
from advisor.catalog.fingerprints import Fingerprint, Package
from advisor.catalog.gpus import Architecture, Gpu
from advisor.catalog.inventory import History, history
from advisor.catalog.models import Model
from advisor.catalog.store import Catalog
from advisor.errors import nearest

_NUMBERS = ("int", "float", "size", "size-or-auto")
_TAKES = {"bool": "true or false", "number": "numbers", "version": "versions in quotes"}


def registry(db: Catalog) -> dict[str, Fact]:
    """A setting's type and values are read from the engines' inventories, so they follow every release."""
    entries = dict(db.index(Fact))
    for engine in db.index(Engine):
        for name, setting in settings_of(db, engine).items():
            entries[name] = _setting(name, setting, history(db, engine), entries.get(name))
            entries[f"given.{name}"] = Fact(name=f"given.{name}", about="", type="bool")
    generated: dict[str, FactType] = {f"source.{name}": "bool" for name in db.index(Fingerprint)}
    for name in db.index(Package):
        generated |= {f"{kind}.{name}": "bool" for kind in ("package", "found", "missing")}
        generated[f"package.{name}.version"] = "version"
    entries |= {name: Fact(name=name, about="", type=kind) for name, kind in generated.items()}
    listed: dict[str, Collection[str]] = {
        "engine": db.index(Engine),
        "arch": db.index(Architecture),
        "product": db.index(Gpu),
        "model": db.index(Model),
        "family": {*db.index(Family), *(model.family for model in db.all(Model))},
    }
    return entries | {
        name: Fact(name=name, about="", values=tuple(values)) for name, values in listed.items()
    }


def _setting(name: str, setting: Setting, releases: History, other_engine: Fact | None) -> Fact:
    spans = [span for each in setting.spellings for span in releases.names.get(each.name, ())]
    types = {span.get("type") for span in spans}
    kind = setting.type or (other_engine and other_engine.type) or "text"
    if setting.kind == "presence" or "bool" in types or isinstance(setting.default, bool):
        kind = "bool"
    elif types.intersection(_NUMBERS):
        kind = "number"
    words = [*setting.values, *(word for span in spans for word in span.get("choices") or ())]
    words += [meant for each in setting.spellings for meant in each.values.values()] if words else []
    if words:
        words += [setting.default, *(span.get("default") for span in spans)]
    values = {setting.fold(word) for word in words if isinstance(word, str) and kind != "bool"}
    return Fact(
        name=name,
        about="",
        type=kind,
        values=tuple(sorted(values.union(other_engine.values if other_engine else ()))),
        extensible=True,
    )


def condition_problems(fact: Fact, test: Test) -> Iterator[str]:
    """Why a condition's test could never mean what its author wanted."""
    for value in test.excluded if isinstance(test, Range) else test:
        yield from value_problems(fact, value)
    if isinstance(test, Range):
        if (test.since or test.until) and fact.type != "version":
            yield f"{fact.name} is not a version, so it takes no `since` or `until`"
        untyped = fact.extensible and not fact.values  # a setting that no inventory describes may be a number
        if (test.min, test.max) != (None, None) and fact.type in ("text", "version") and not untyped:
            yield f"{fact.name} is not a number, so it takes no `min` or `max`"


def value_problems(fact: Fact, value: Value) -> Iterator[str]:
    if value in (None, "") or str(value) in fact.values:
        return
    if fact.type != "text":
        fits = {"bool": value in (True, False), "number": not isinstance(value, str) or value.isdecimal()}
        if not fits.get(fact.type, isinstance(value, str)):
            yield f"{fact.name} takes {_TAKES[fact.type]}, and {value!r} is not one"
    elif fact.values and (not fact.extensible or _is_slip(str(value), fact.values)):
        yield f"unknown {fact.name} {value!r}; nearest: {nearest(str(value), fact.values, 1, 0)[0]}"


def _is_slip(word: str, known: Collection[str]) -> bool:
    """Whether it is a letter or two from a known word, and not that word with an ending of its own."""
    close = nearest(word, known, 1, min(0.8, 1 - 1.01 / max(len(word), 2)))
    return bool(close) and not (word.startswith(close[0]) and len(word) > len(close[0]) + 2)
