"""Reads one release and writes its inventory beside the others."""

import tempfile
from pathlib import Path

from packaging.version import Version

from advisor.catalog.engines import Engine, engine_named
from advisor.catalog.inventory import Inventory, history
from advisor.catalog.refusals import Refusal, Vocabulary, refusals_file
from advisor.catalog.store import INVENTORIES, Catalog
from advisor.catalog.versions import parse_version, same_version
from advisor.engines.installed import locate
from advisor.engines.source.comparison import read_in_full
from advisor.engines.source.environment import python_files
from advisor.engines.source.reader import Shown, read_source
from advisor.engines.source.refusals import read_refusals
from advisor.errors import InputError
from advisor.releases.changes import Changes, changes_between
from advisor.releases.refusals import record_refusals
from advisor.releases.spans import history_text
from advisor.releases.wheels import download, unpack
from advisor.support.files import write_atomically
from advisor.support.records import record


@record
class Added:
    inventory: Inventory
    file: Path
    previous: str | None  # the known release before it
    changes: Changes | None


def add_release(db: Catalog, name: str, release: str, source: Path | None = None) -> Added:
    """`source` is a wheel or a folder; else the wheel is downloaded. A site gets its own copy of the file."""
    engine = engine_named(db, name)
    version = parse_version(release)
    if version is None or version.is_prerelease or version.local:
        raise InputError(f"{release!r} is not the number of a release; read a nightly with --engine-path")
    known = history(db, engine.name)
    others = [known.at(other) for other in known.releases if Version(other) != version]
    with tempfile.TemporaryDirectory(prefix="advisor-") as scratch:
        source = source or download(engine.name, str(version), Path(scratch))
        folder = source if source.is_dir() else unpack(source, Path(scratch, "files"))
        release, shown, refusals = _read(db, engine, folder, str(version))
    previous = next((other for other in reversed(others) if Version(other.release) < version), None)
    reference = previous or next(iter(others), None)
    for part in ("flags", "variables"):
        if not read_in_full(part, shown, reference.names if reference else {}):
            missing = f" (missing: {', '.join(sorted(shown.gaps[part]))})" if shown.gaps[part] else ""
            raise InputError(f"the {part} of {engine.title} {release} could not be read in full{missing}")

    inventory = Inventory(engine.name, release, shown.names, shown.fingerprints)
    file = (db.sites[0] / INVENTORIES.name if db.sites else INVENTORIES) / f"{engine.name}.json"
    try:
        file.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from error
    write_atomically(
        file, history_text(sorted([*others, inventory], key=lambda item: Version(item.release))).encode()
    )
    record_refusals(refusals_file(file.parent, engine.name), release, refusals)
    if previous is None:
        return Added(inventory, file, None, None)
    return Added(inventory, file, previous.release, changes_between(previous, inventory))


def _read(db: Catalog, engine: Engine, folder: Path, release: str) -> tuple[str, Shown, set[Refusal]]:
    package, found, _ = locate(engine, folder)
    if package is None:
        raise InputError(f"--from holds no {engine.name} package")
    if found and not same_version(release, found):
        raise InputError(f"--from holds {engine.title} {found}, not {release}")
    release, files = Version(found or release).public, python_files(package)
    shown = read_source(db, engine, package, files)
    vocabulary = Vocabulary(db, Inventory(engine.name, release, shown.names))
    return release, shown, read_refusals(db, engine.name, package, files, vocabulary)
