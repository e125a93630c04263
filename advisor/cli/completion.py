"""Names for shell completion."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from advisor.catalog.store import Catalog


def _catalog() -> "Catalog":
    """With the site of ADVISOR_SITE, unless that is broken: a shell cannot show the error here."""
    from advisor.catalog.integrity import open_catalog
    from advisor.errors import InputError
    from advisor.target.request import site_folders

    try:
        return open_catalog(site_folders(None))
    except InputError:
        return open_catalog()


def _starting(names: Iterable[str], incomplete: str) -> list[str]:
    return [name for name in names if name.startswith(incomplete.lower())]


def gpus(incomplete: str) -> list[str]:
    from advisor.catalog.gpus import Architecture, Gpu

    db = _catalog()
    archs = [arch.name for arch in db.all(Architecture) if arch.supported]
    products = [gpu.name.lower().replace(" ", "-") for gpu in db.all(Gpu) if gpu.arch in archs]
    return _starting([*products, *archs], incomplete)


def models(incomplete: str) -> list[str]:
    from advisor.catalog.models import Model

    return _starting(_catalog().index(Model), incomplete)


def engines(incomplete: str) -> list[str]:
    from advisor.catalog.engines import Engine

    return _starting(_catalog().index(Engine), incomplete)


def topics(incomplete: str) -> list[str]:
    from advisor.catalog.topics import topic_names

    return _starting(topic_names(_catalog()), incomplete)
