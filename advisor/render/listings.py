"""What `advisor list` shows: rows for JSON, and the same as a table."""

from collections.abc import Callable
from typing import Any

from advisor.catalog.engines import Engine
from advisor.catalog.gpus import Gpu, is_supported
from advisor.catalog.inventory import releases
from advisor.catalog.models import Model
from advisor.catalog.store import Catalog
from advisor.render.console import Page

Rows = list[dict[str, Any]]

_HEADINGS = {
    "arch": "Architecture",
    "compute_units": "Compute units",
    "memory_mib": "Memory",
    "supported": "Covered",
    "max_context": "Context (tokens)",
}


def _gpus(db: Catalog) -> Rows:
    rows = [
        {
            "name": gpu.name,
            "arch": gpu.arch,
            "compute_units": gpu.compute_units,
            "memory_mib": gpu.memory_mib,
            "supported": is_supported(db, gpu.arch),
        }
        for gpu in db.all(Gpu)
    ]
    return sorted(rows, key=lambda row: (not row["supported"], str(row["arch"])))


def _models(db: Catalog) -> Rows:
    return [
        {"name": model.name, "max_context": model.max_context, "checkpoints": list(model.checkpoints)}
        for model in db.all(Model)
    ]


def _releases(db: Catalog) -> Rows:
    return [{"engine": name, "releases": list(releases(db, name))} for name in db.index(Engine)]


LISTINGS: dict[str, Callable[[Catalog], Rows]] = {"gpus": _gpus, "models": _models, "releases": _releases}


def print_listing(rows: Rows) -> None:
    headings = [_HEADINGS.get(key, key.capitalize()) for key in rows[0]]
    Page().table([headings, *([_cell(key, value) for key, value in row.items()] for row in rows)])


def _cell(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value / 1024:.0f} GiB" if key == "memory_mib" else f"{value:,}"
    return ", ".join(value) if isinstance(value, list) else value or "not known"
