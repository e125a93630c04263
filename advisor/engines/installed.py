"""The engines that are installed, found and read without importing them."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from advisor.catalog.builds import Install, SourceFacts
from advisor.catalog.engines import Engine, OtherEngine
from advisor.catalog.fingerprints import Package
from advisor.catalog.inventory import history_stamp, releases
from advisor.catalog.store import Catalog
from advisor.engines.source.environment import Environment, own_version, python_files
from advisor.engines.source.interpreters import interpreter_behind, search_path
from advisor.errors import InputError
from advisor.support.cache import cached, stamp


def find_engines(db: Catalog, python: Path | None = None, path: Path | None = None) -> tuple[Install, ...]:
    """The engines under `path`, else those of `python`, else those of this interpreter or behind PATH."""
    engines = db.all(Engine)
    other = Environment(search_path(python), str(python)) if python else None
    if path is not None:
        installs = [_in_folder(db, engine, path, other) for engine in engines]
        if not any(installs):
            wanted = " or ".join(engine.name for engine in engines)
            raise InputError(
                f"{path} holds no {wanted} package; name site-packages, an unpacked wheel or a checkout"
            )
    elif other is not None:
        installs = [_in_environment(db, engine, other) for engine in engines]
        installs += [] if any(installs) else _not_covered(db, other)
    else:
        # The first entry is the script's folder or the working one, where a checkout may happen to lie.
        own = Environment(map(Path, filter(None, sys.path[1:])), sys.executable)
        installs = [_in_environment(db, engine, own) or _behind_path(db, engine) for engine in engines]
        installs += [] if any(installs) else _not_covered(db, own)
    return tuple(filter(None, installs))


def _not_covered(db: Catalog, environment: Environment) -> Iterator[Install]:
    """Other engines. Where one is all there is, advice for vLLM would be for an engine that is not there."""
    for engine in db.all(OtherEngine):
        if versions := environment.versions(filter(None, [engine.distribution])):
            yield Install(name=engine.name, version=versions[0] or None, python=environment.python)


def locate(engine: Engine, path: Path) -> tuple[Path | None, str | None, Environment]:
    """The package and its version under a folder that someone named, with whatever is installed beside it."""
    if not os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise InputError(f"{path} is not a folder")
    path = path.resolve()
    if path.name == engine.name and not any(_holders(path, engine.name)) and python_files(path):
        path = path.parent
    holder = next(_holders(path, engine.name), None)
    environment = Environment(
        [holder] if holder else [path, *sorted(path.glob("lib/python3*/site-packages"))]
    )
    package = holder / engine.name if holder else environment.package(engine.name)
    return package, _version(engine, package, environment), environment


def _holders(path: Path, name: str) -> Iterator[Path]:
    return (folder for folder in (path / "python", path) if os.path.isdir(folder / name))  # noqa: PTH112


def _in_folder(db: Catalog, engine: Engine, path: Path, other: Environment | None) -> Install | None:
    package, version, beside = locate(engine, path)
    return _install(db, engine, package, version, other or beside)


def _in_environment(db: Catalog, engine: Engine, environment: Environment) -> Install | None:
    package = environment.package(engine.name)
    return _install(db, engine, package, _version(engine, package, environment), environment)


def _behind_path(db: Catalog, engine: Engine) -> Install | None:
    # Nobody asked for this interpreter, so a broken one is no error.
    with contextlib.suppress(InputError):
        if python := interpreter_behind(engine.name):
            return _in_environment(db, engine, Environment(search_path(python), str(python)))
    return None


def _version(engine: Engine, package: Path | None, environment: Environment) -> str | None:
    recorded = list(filter(None, environment.versions([engine.name])))
    own = own_version(package) if package else None
    # Several records mean that one is stale, or shadowed by a checkout.
    return recorded[0] if len(set(recorded)) == 1 or (recorded and own is None) else own


def _install(
    db: Catalog, engine: Engine, package: Path | None, version: str | None, environment: Environment
) -> Install | None:
    if package is None and version is None:
        return None
    return Install(
        name=engine.name,
        version=version,
        path=str(package) if package else None,
        python=environment.python,
        packages=_packages(db, package, environment),
        source=_source(db, engine, package, version) if package and releases(db, engine.name) else None,
    )


def _packages(db: Catalog, engine: Path | None, environment: Environment) -> dict[str, str | None]:
    # Only where torch is installed would the others be, so only there does their absence count.
    real = bool(environment.package("torch") or environment.versions(["torch"]))
    found: dict[str, str | None] = {}
    for package in db.all(Package):
        versions = environment.versions(package.distributions)
        copies = [
            engine.parent / copy for copy in package.vendored if engine and copy.startswith(f"{engine.name}/")
        ]
        if versions or environment.package(package.name) or any(map(os.path.isdir, copies)):
            found[package.name] = max(versions, key=bool, default="")
        elif real:
            found[package.name] = None
    return found


def _source(db: Catalog, engine: Engine, package: Path, version: str | None) -> SourceFacts:
    files = python_files(package)

    def read() -> SourceFacts:
        from advisor.engines.source.comparison import compare
        from advisor.engines.source.reader import read_source

        return compare(db, engine, version, read_source(db, engine, package, files))

    readers = python_files(Path(__file__).with_name("source"))
    try:
        key = (version, db.version, history_stamp(db, engine.name), stamp([*readers, *files]))
    except OSError:  # it is being replaced at this moment
        return read()
    return cached(f"source {package} {db.sites}", key, read)
