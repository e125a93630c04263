"""Facts and settings in words, with the names that this build uses."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.dialects import SettingNames
from advisor.catalog.facts import Fact
from advisor.catalog.notices import PLACEHOLDER
from advisor.catalog.store import Catalog
from advisor.findings import Finding

_COUNTED = re.compile(r" (?:[\w-]+ )?\w{3,}s\b")  # such as " tokens" or " attention heads"


def show(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def counted(number: int | str, noun: str) -> str:
    """Such as `1 node` or `1,200 nodes`."""
    text = f"{number:,}" if isinstance(number, int) else number
    return f"{text} {noun}{'' if text == '1' else 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Such as `a, b and c`."""
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def phrase(template: str, facts: Facts, setting_names: SettingNames) -> str:
    """Fill in `{fact}`, and `{name.setting}` with the build's spelling."""

    def word(key: str, rest: str) -> str:
        if key.startswith("name."):
            return setting_names.name(key[5:]) or key[5:]
        if key in facts:
            return show(facts[key])
        if key == "arch":
            return "this GPU"
        return "an unknown number of" if _COUNTED.match(rest) else "an unknown value"

    return PLACEHOLDER.sub(lambda match: word(match[1], template[match.end() :]), template)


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
    parts = [f"{verb} {listed(names)}" for verb, names in (("remove", removed), ("set", added)) if names]
    sentence = ", and ".join(parts)
    return sentence and f"{sentence[0].upper()}{sentence[1:]}."


def fold_unchecked(db: Catalog, findings: Iterable[Finding]) -> list[Finding]:
    """The findings, with those that only lack a fact about the build merged into one note without a code."""
    facts, kept = {fact.about for fact in db.all(Fact)}, []
    unchecked: dict[str, None] = {}
    for finding in findings:
        if finding.unknowns and facts.issuperset(finding.unknowns):
            unchecked |= dict.fromkeys(finding.unknowns)
        else:
            kept.append(finding)
    note = Finding("", "note", f"Not checked: {listed(list(unchecked))}.")
    return [*kept, note] if unchecked else kept
