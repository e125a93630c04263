"""Which engine is meant where no command says so."""

from collections.abc import Sequence

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import release_inventory, releases
from advisor.launch.text.context import ReadContext


def guess_engine(search: ReadContext, name: str, words: Sequence[str]) -> Engine | None:
    """The user's choice, else the one in the image's or file's name, else the one with most of the flags."""
    engines = search.db.all(Engine)
    flags = [word.partition("=")[0].replace("_", "-") for word in words if word.startswith("--")]
    counts = {}
    for engine in engines:
        inventory = release_inventory(search.db, engine.name, releases(search.db, engine.name)[-1])
        counts[engine.name] = sum(inventory.has(inventory.canonical(flag)) for flag in flags)
    if 2 * max(counts.values()) < len(flags) or not any(counts.values()):
        return None
    ranked = sorted(engines, key=lambda engine: (engine.name in name.lower(), counts[engine.name]))
    tied = [engine for engine in ranked if counts[engine.name] == counts[ranked[-1].name]]
    if search.engine or ranked[-1].name in name.lower():
        return search.engine or ranked[-1]
    return next((engine for engine in tied if engine.model_flag in flags), tied[-1])
