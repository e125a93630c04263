"""The values of `--set`, read as their decisions' types."""

from collections.abc import Mapping

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.conditions import Value
from advisor.catalog.facts import Fact
from advisor.catalog.store import Catalog
from advisor.errors import InputError, unknown_name

_TRUTH = dict.fromkeys(["true", "on", "yes", "1"], True) | dict.fromkeys(["false", "off", "no", "0"], False)


def read_pins(db: Catalog, pins: Mapping[str, Value]) -> dict[str, Value]:
    decisions = db.index(DecisionSpec)
    values = {}
    for given, value in pins.items():
        name = given.lower().replace("-", "_")
        if name not in decisions:
            raise InputError(f"--set takes one of {', '.join(decisions)}, not {given!r}")
        values[name] = _read(name, db.index(Fact)[decisions[name].fact], str(value).lower())
    return values


def _read(name: str, fact: Fact, text: str) -> Value:
    if fact.type == "bool":
        if text not in _TRUTH:
            raise InputError(f"--set {name} takes true or false, not {text!r}")
        return _TRUTH[text]
    if fact.type == "number":
        if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
            raise InputError(f"--set {name} takes a whole number from 1, not {text!r}")
        return int(text)
    if text.replace("_", "-") not in fact.values:
        raise unknown_name(name, text, fact.values, f"advisor explain {name}")
    return text.replace("_", "-")
