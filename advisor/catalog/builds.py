"""The build in front of the user: which known releases it behaves like, and what is known about it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ConfigDict

from advisor.catalog.engines import Engine, engine_named
from advisor.catalog.fingerprints import Fingerprint
from advisor.catalog.inventory import Inventory, Spec, release_inventory, releases
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog, Record
from advisor.catalog.versions import Placement, place, same_version
from advisor.errors import InputError
from advisor.findings import Finding
from advisor.support.records import record


class SourceFacts(Record):
    """What an install's source shows, as its difference from a known release."""

    model_config = ConfigDict(extra="ignore")  # snapshots pass between releases of advisor

    base: str = ""
    like: tuple[str, ...] = ()  # the known releases that it may behave like, oldest first
    changed: dict[str, Spec] = {}  # noqa: RUF012 (added, or not as in `base`)
    missing: tuple[str, ...] = ()
    fingerprints: dict[str, bool] = {}  # noqa: RUF012
    unread: tuple[str, ...] = ()  # `flags` or `variables`, where `base` fills in for what could not be read


class Install(Record):
    """An engine found on disk."""

    model_config = ConfigDict(extra="ignore")

    name: str
    version: str | None = None
    path: str | None = None  # the package's folder
    python: str | None = None  # the interpreter that has it, if one is known
    # Each companion's version, "" if it is there without one, or None if it is absent. Left out: unknown.
    packages: dict[str, str | None] = {}  # noqa: RUF012
    source: SourceFacts | None = None


@record
class Build:
    engine: str
    version: str
    inventories: dict[str, Inventory]  # by the known releases that it may behave like, oldest first
    facts: Mapping[str, bool | str]
    findings: tuple[Finding, ...] = ()
    newer: bool = False  # than every known release


def resolve_build(db: Catalog, engine: str, version: str | None, install: Install | None) -> Build:
    """A `version` that is not the install's own describes another build, so the install is set aside."""
    entry = engine_named(db, engine)
    known = releases(db, entry.name)
    if not known:
        raise InputError(f"no release of {entry.title} is known; add one with `advisor add-release`")
    if install and (install.name != entry.name or (version and not same_version(version, install.version))):
        install = None
    if install is None and version is None:
        build = _from_version(db, entry, known[-1], place(entry, known, known[-1]))
        return replace(
            build, findings=(notice(db, "engine-version-assumed", **_words(entry, known[-1], known)),)
        )
    if install is None:
        placement = place(entry, known, version)
        if placement.kind == "malformed":
            raise InputError(f"{version!r} is not a version of {entry.title}; see `advisor list releases`")
        return _from_version(db, entry, str(version), placement)
    shown = install.version or "unknown"
    placement = place(entry, known, install.version)
    if install.source and install.source.like and {install.source.base, *install.source.like} <= set(known):
        build = _from_source(db, entry, shown, placement, install.source)
    else:
        build = _from_version(db, entry, shown, placement)
    return replace(build, facts={**build.facts, **_package_facts(install)})


def _from_version(db: Catalog, engine: Engine, text: str, placement: Placement) -> Build:
    known = releases(db, engine.name)
    inventories = {name: release_inventory(db, engine.name, name) for name in placement.like}
    facts = _agreed_fingerprints(db, placement, list(inventories.values()))
    if placement.kind == "release":
        return Build(engine.name, text if "+" in text else placement.like[0], inventories, facts)
    newer = placement.kind == "newer"
    if placement.kind != "between":
        inventories = {
            name: replace(item, exact=False, superseded=newer) for name, item in inventories.items()
        }
    code = {
        "between": "engine-between-releases",
        "newer": "engine-newer-than-known",
        "older": "engine-older-than-known",
    }.get(placement.kind, "engine-version-unclear")
    finding = notice(db, code, **_words(engine, text, known, placement.like))
    return Build(engine.name, text, inventories, facts, (finding,), newer)


def _from_source(db: Catalog, engine: Engine, text: str, placement: Placement, source: SourceFacts) -> Build:
    base = release_inventory(db, engine.name, source.base)
    missing = set(source.missing)
    names = {name: spec for name, spec in base.names.items() if name not in missing} | source.changed
    exact = not source.unread or placement.kind in ("release", "between")
    inventories = {
        name: Inventory(engine.name, name, names, source.fingerprints, exact) for name in source.like
    }
    facts = {f"source.{name}": value for name, value in source.fingerprints.items()}
    if placement.kind == "release" and placement.like == source.like:
        facts = _agreed_fingerprints(db, placement, [base]) | facts

    words = _words(engine, text, releases(db, engine.name), source.like)
    findings = []
    if source.unread:
        findings.append(notice(db, "engine-source-partial", parts=" and ".join(source.unread), **words))
    if placement.kind == "older" and (source.changed or source.missing or source.unread):
        findings.append(notice(db, "engine-older-than-known", **words))
    elif placement.kind == "newer":
        findings.append(notice(db, "engine-newer-source", **words))
    elif placement.kind != "release" or placement.like != source.like:
        findings.append(notice(db, "engine-read-from-source", **words))
    return Build(engine.name, text, inventories, facts, tuple(findings), placement.kind == "newer")


def _agreed_fingerprints(db: Catalog, placement: Placement, inventories: list[Inventory]) -> dict[str, bool]:
    """The fingerprints that every build so placed must have, or lack."""
    if placement.kind not in ("release", "between", "newer"):
        return {}
    facts = {}
    for fingerprint in db.all(Fingerprint):
        values = {inventory.fingerprints.get(fingerprint.name) for inventory in inventories}
        transient = placement.kind != "release" and placement.like[0] in fingerprint.in_nightlies_after
        if not transient and values in ({True}, {False}):
            facts[f"source.{fingerprint.name}"] = True in values
    return facts


def _package_facts(install: Install) -> dict[str, bool | str]:
    present = {f"package.{name}": version is not None for name, version in install.packages.items()}
    return present | {
        f"package.{name}.version": version for name, version in install.packages.items() if version
    }


def _words(
    engine: Engine, version: str, known: tuple[str, ...], like: tuple[str, ...] = ()
) -> dict[str, Any]:
    return {
        "engine": engine.title,
        "name": engine.name,
        "version": version,
        "oldest": known[0],
        "newest": known[-1],
        "like": " and ".join(like),
    }
