"""Opening the catalog, with a site's files checked against it first."""

from collections.abc import Sequence
from pathlib import Path

from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.support.cache import cached

_opened: dict[tuple[Path, ...], Catalog] = {}  # a program that calls the API often keeps what was loaded


def open_catalog(sites: Sequence[Path] = ()) -> Catalog:
    """The built-in files are cross-checked by the tests, so only a catalog with a site is checked here."""
    db = Catalog(sites)
    if (known := _opened.get(db.sites)) and known.version == db.version:
        return known
    if sites and (problems := cached(f"problems {db.sites}", db.version, lambda: _problems(db))):
        more = f" (and {len(problems) - 1} more)" if problems[1:] else ""
        raise InputError(problems[0] + more)
    _opened[db.sites] = db
    return db


def _problems(db: Catalog) -> list[str]:
    from advisor.catalog.cross_checks import problems

    return list(problems(db))
