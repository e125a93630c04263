"""Facts and settings in words, with the names that this build uses."""

import json
from collections.abc import Mapping

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.dialects import SettingNames
from advisor.catalog.notices import PLACEHOLDER


def show(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def phrase(template: str, facts: Facts, vocabulary: SettingNames) -> str:
    """Fill in `{fact}`, and `{name.setting}` with the build's spelling."""

    def word(key: str) -> str:
        if key.startswith("name."):
            return vocabulary.name(key[5:]) or key[5:]
        return show(facts[key]) if key in facts else "an unknown number of"

    return PLACEHOLDER.sub(lambda match: word(match[1]), template)


def assignment(name: str, value: Value) -> str:
    """One name with its value, as a user would add it."""
    if not name.startswith("-"):
        return f"{name}={int(value) if isinstance(value, bool) else value}"
    flag, _, path = name.partition(".")
    if path:
        return f"{path}={json.dumps(value)} in {flag}"
    return name if value is True else f"--no-{name[2:]}" if value is False else f"{name} {value}"


def instruction(repair: Mapping[str, Value]) -> str:
    """A repair as a sentence."""
    added = [assignment(name, value) for name, value in repair.items() if value is not None]
    removed = [name for name, value in repair.items() if value is None]
    parts = [f"{verb} {', '.join(names)}" for verb, names in (("remove", removed), ("set", added)) if names]
    sentence = " and ".join(parts)
    return sentence and f"{sentence[0].upper()}{sentence[1:]}."
