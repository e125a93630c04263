"""A recommendation as a file for the place where it will be deployed."""

from collections.abc import Callable

from advisor.catalog.store import Catalog
from advisor.errors import InputError, unknown_name
from advisor.export.compose import compose
from advisor.export.container import Containers, containerize, for_image
from advisor.export.docker import docker
from advisor.export.exported import Exported
from advisor.export.host import config, env, shell
from advisor.export.kubernetes import kubernetes
from advisor.export.scripts import sbatch
from advisor.recommend.advice import Advice

__all__ = ["FORMATS", "Exported", "export", "for_image"]

_ON_HOST: dict[str, Callable[[Catalog, Advice], Exported]] = {
    "env": env,
    "shell": shell,
    "config": config,
    "sbatch": sbatch,
}
_IN_CONTAINER: dict[str, Callable[[Advice, Containers], Exported]] = {
    "docker": docker,
    "compose": compose,
    "kubernetes": kubernetes,
}
FORMATS = (*_ON_HOST, *_IN_CONTAINER)


def export(db: Catalog, advice: Advice, format: str = "env", image: str | None = None) -> Exported:
    """`advice` in one of FORMATS. `image` replaces the release's own image."""
    if format in _IN_CONTAINER:
        return _IN_CONTAINER[format](advice, containerize(db, advice, image))
    if format not in _ON_HOST:
        raise unknown_name("format", format, FORMATS, see="advisor export --help")
    if image is not None:
        raise InputError(f"--image goes with --format {' or '.join(_IN_CONTAINER)}, not {format}")
    return _ON_HOST[format](db, advice)
