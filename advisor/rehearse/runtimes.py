"""Which engine a rehearsal starts: the installed one, or a release in advisor's cache."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from advisor.catalog.engines import Engine, engine_named
from advisor.catalog.inventory import releases
from advisor.catalog.store import Catalog
from advisor.catalog.versions import same_version
from advisor.engines.installed import find_engines
from advisor.errors import InputError
from advisor.launch.model import Launch
from advisor.rehearse import download
from advisor.rehearse.subject import Runtime
from advisor.target.request import Request


def find_runtime(
    db: Catalog, request: Request, launch: Launch | None, fetch: bool, progress: Callable[[str], None]
) -> tuple[Runtime, Request]:
    """The engine, and the request with that very build named, so that our rules judge it."""
    installs = find_engines(db, request.python, request.engine_path)
    named = launch.engine if launch else request.engine or (installs[0].name if installs else None)
    engine = engine_named(db, named) if named else db.all(Engine)[0]
    pointed_to = request.python or request.engine_path
    version = request.engine_version or (launch.image_version if launch and not pointed_to else None)
    request = replace(request, engine=request.engine or engine.name, engine_version=version)

    install = next((each for each in installs if each.name == engine.name and each.path), None)
    if install and version and not same_version(version, install.version):
        if pointed_to:
            raise InputError(f"{pointed_to} has {engine.title} {install.version}, and not {version}")
        install = None
    if install is None and pointed_to:
        raise InputError(f"{pointed_to} has no {engine.title}; leave it out and give --download to fetch one")
    if install:
        source = Path(str(install.path)).parent
        python = Path(install.python) if install.python else None
        if python is None and fetch:
            python = download.interpreter(db, engine.name, source, progress)
        runtime = Runtime(
            engine.name,
            install.version or "unknown",
            python or _beside(source),
            source,
            cpu_only=fetch and not install.python,
        )
        return runtime, replace(
            request, engine_path=request.engine_path or (source if request.node else None)
        )

    version = version or releases(db, engine.name)[-1]
    if not (fetch or download.is_cached(db, engine.name, version)):
        absent = Runtime(engine.name, version, Path(), Path(), present=False)
        return absent, replace(request, engine_version=version)
    source = download.release(engine.name, version, progress)
    python = download.interpreter(db, engine.name, source, progress)
    return Runtime(engine.name, version, python, source, cpu_only=True), replace(request, engine_path=source)


def _beside(source: Path) -> Path:
    """The interpreter of the environment that this site-packages belongs to, else our own."""
    python = source.parent.parent.parent / "bin" / "python"
    return python if source.name == "site-packages" and python.exists() else Path(sys.executable)
