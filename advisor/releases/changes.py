"""What differs between two inventories."""

import json

from advisor.catalog.inventory import Inventory, Spec
from advisor.support.records import record


@record
class Changes:
    added: tuple[str, ...]
    removed: tuple[str, ...]  # gone, or kept only to be refused or ignored
    changed: dict[str, str]  # each name, and each `source.<fingerprint>`, with what moved

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.added, *self.removed, *self.changed)


def changes_between(old: Inventory, new: Inventory) -> Changes:
    before, after = ({name for name in side.names if side.has(name)} for side in (old, new))
    changed = {name: _describe(old.names[name], new.names[name]) for name in sorted(before & after)}
    for name in sorted({*old.fingerprints, *new.fingerprints}):
        changed[f"source.{name}"] = _moved("", old.fingerprints.get(name), new.fingerprints.get(name))
    return Changes(
        tuple(sorted(after - before)),
        tuple(sorted(before - after)),
        {name: text for name, text in changed.items() if text},
    )


def _describe(old: Spec, new: Spec) -> str:
    return "; ".join(
        filter(None, (_moved(key, value, getattr(new, key)) for key, value in vars(old).items()))
    )


def _moved(label: str, old: object, new: object) -> str:
    if old == new:
        return ""
    if isinstance(old, tuple) and isinstance(new, tuple):
        steps = [f"+{item}" for item in new if item not in old] + [
            f"-{item}" for item in old if item not in new
        ]
        return " ".join([label, *steps])
    return f"{label} {json.dumps(old)} -> {json.dumps(new)}".strip()
