"""Values as the words that an engine takes."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from advisor.catalog.inventory import Inventory, Spec


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def variable_text(spec: Spec | None, value: Any) -> str:
    if not isinstance(value, bool):
        return str(value)
    if not value:
        return "0"
    return "1" if spec is None or not spec.true or "1" in spec.true else spec.true[0]


def value_words(spec: Spec, value: Any) -> list[str]:
    if isinstance(value, list | tuple) and spec.arity in "+*":
        return [str(item) for item in value]
    return [compact(value) if isinstance(value, dict | list | tuple | bool) else str(value)]


def flag_words(name: str, spec: Spec | None, value: Any) -> list[str]:
    """A switch that cannot be negated is off when it is left out."""
    if value is True and (spec is None or spec.arity != "1"):
        return [name]
    if value is False and (spec is None or spec.arity == "0"):
        return list(spec.negations[:1]) if spec else []
    return [name, *value_words(spec or Spec(), value)]


def nested(path: Sequence[str], value: Any) -> Any:
    return {path[0]: nested(path[1:], value)} if path else value


def merged(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: merged(old.get(key), value) for key, value in new.items()}


def leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value in a JSON object that is not itself an object, with its path."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, (*path, key))
    elif path:
        yield path, value


def spell(inventory: Inventory, values: Mapping[str, Any]) -> tuple[dict[str, str], list[str]]:
    """Variables and arguments, in order. The keys of one JSON flag become one value; None is left out."""
    env: dict[str, str] = {}
    flags: dict[str, Any] = {}
    for name, value in values.items():
        if value is not None and name.startswith("-"):
            flag, *path = name.split(".")
            flags[flag] = merged(flags.get(flag), nested(path, value))
        elif value is not None:
            env[name] = variable_text(inventory.spec(name), value)
    return env, [
        word for flag, value in flags.items() for word in flag_words(flag, inventory.spec(flag), value)
    ]
