"""The figures that a config.json states, read by the keys of a model's family."""

from pathlib import Path
from typing import Any

from advisor.catalog.conditions import holds
from advisor.catalog.families import Family, Reading
from advisor.errors import InputError

Config = dict[str, Any]
LARGEST = 1 << 31


def flattened(config: Config, family: Family) -> Config:
    """The config with the keys of its nested sections beside its own."""
    flat = dict(config)
    for section in family.config_sections:
        flat.update(flat.get(section) or {})
    return flat


def stated_figures(config: Config, family: Family, path: Path) -> dict[str, float]:
    flat = flattened(config, family)
    figures: dict[str, float] = {}
    for name in sorted(family.config_keys, key=lambda name: name != "layers"):
        given = (each for each in family.config_keys[name] if flat.get(each.key) not in (None, []))
        if reading := next(given, None):
            figures[name] = _figure(reading, flat, int(figures.get("layers", LARGEST)), path)
    return figures


def _figure(reading: Reading, flat: Config, layers: int, path: Path) -> float:
    def number(key: str | None) -> int:
        value = (key and flat.get(key)) or 0
        if not isinstance(value, int) or not 0 <= value < LARGEST:
            raise InputError(f"{path}: {key} must be a whole number from 0 to {LARGEST - 1}")
        return value

    entries = flat[reading.key]
    if isinstance(entries, list):
        # A list may go on past the model's layers, for its draft head.
        chosen = flat.get(reading.at) if reading.at else None
        figure = _total(reading, [entries[layer] for layer in chosen] if chosen else entries[:layers])
    else:
        figure = number(reading.key)
    figure = (figure + number(reading.plus)) * (number(reading.times) or 1)
    return figure / number(reading.over) if number(reading.over) else figure


def _total(reading: Reading, entries: list[Any]) -> float:
    if reading.where is not None:
        entries = [entry for entry in entries if holds({"entry": reading.where}, {"entry": entry})]
    if reading.pooled:
        return float(sum(1 / entry for entry in entries if entry))
    return len(entries) if reading.where is not None else int(sum(entries))
