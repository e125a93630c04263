"""capability_db and a site's own files, as sections of validated records.

Every YAML file maps section names to lists of records; a section may be spread over any number of files.
"""

import functools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import pydantic

import capability_db
from advisor.errors import InputError
from advisor.support.cache import cached, stamp
from advisor.support.files import read_text

BUILT_IN = Path(capability_db.__file__).parent
# Generated, large and needed one engine at a time, so advisor.catalog.inventory loads these itself.
INVENTORIES = BUILT_IN / "inventories"
FORMAT = 1
_MODULES = sorted(map(str, Path(__file__).parent.glob("*.py")))


class Record(pydantic.BaseModel):
    """Immutable data with no unknown fields. Its validator is built only when something is validated."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, defer_build=True, protected_namespaces=())


class Entry(Record):
    """A record that stands in a section's list."""

    section: ClassVar[str]
    # The field whose value no two entries share; None for a table that is read top to bottom.
    key: ClassVar[str | None] = "name"
    later_wins: ClassVar[bool] = False  # then a site's entries come last


E = TypeVar("E", bound=Entry)


def describe(error: pydantic.ValidationError) -> str:
    """The first problem in one line, without the offending value."""
    problem = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]]))


class Catalog:
    """What advisor knows. A site's entries take precedence, and replace built-in ones of the same name."""

    def __init__(self, sites: Sequence[Path] = ()) -> None:
        for site in sites:
            if not site.is_dir():
                raise InputError(f"the site folder {site} does not exist")
        self.sites = tuple(site.resolve() for site in sites)
        # The API opens a catalog for every call, and text is much quicker to make than a Path.
        self._files = [path for folder in (*self.sites, BUILT_IN) for path in _yaml_files(folder)]
        try:
            self.version = (pydantic.VERSION, stamp([*self._files, *_MODULES]))
        except OSError as error:
            raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
        self._entries: dict[type[Entry], Any] = {}
        self._indexes: dict[type[Entry], Any] = {}

    def all(self, kind: type[E]) -> tuple[E, ...]:
        if kind not in self._entries:
            slot = f"{kind.section} {self.sites}"
            self._entries[kind] = cached(slot, self.version, lambda: self._validate(kind))
        entries: tuple[E, ...] = self._entries[kind]
        return entries

    def index(self, kind: type[E]) -> dict[str, E]:
        """A section's entries by their key."""
        if kind not in self._indexes:
            self._indexes[kind] = {getattr(entry, str(kind.key)): entry for entry in self.all(kind)}
        index: dict[str, E] = self._indexes[kind]
        return index

    @functools.cached_property
    def documents(self) -> dict[Path, dict[str, list[Any]]]:
        """Each file's sections, not yet validated."""
        # The built-in files are kept apart, so that a change to a site does not parse them again.
        paths = [Path(each) for each in self._files]
        ours = [path for path in paths if path.is_relative_to(BUILT_IN)]
        parsed = cached(
            "documents", stamp([*ours, __file__]), lambda: {path: _read_sections(path) for path in ours}
        )
        return {path: parsed[path] if path in parsed else _read_sections(path) for path in paths}

    def _validate(self, kind: type[E]) -> tuple[E, ...]:
        entries = []
        homes: dict[object, Path] = {}
        paths = sorted(self.documents, key=lambda path: kind.later_wins and not path.is_relative_to(BUILT_IN))
        for path in paths:
            for number, raw in enumerate(self.documents[path].get(kind.section, ()), 1):
                try:
                    entry = kind.model_validate(raw)
                except pydantic.ValidationError as error:
                    raise InputError(f"{path}: {kind.section} entry {number}: {describe(error)}") from error
                key = getattr(entry, kind.key) if kind.key else object()
                if key not in homes:
                    homes[key] = path
                    entries.append(entry)
                # A site's GPU or model must outlive a release that adds the same one. Codes never repeat.
                elif kind.key == "code" or path.is_relative_to(BUILT_IN) == homes[key].is_relative_to(
                    BUILT_IN
                ):
                    raise InputError(f"{homes[key]}: {kind.section} entry {key!r} is also in {path}")
        return tuple(entries)


def _unreadable(error: OSError) -> None:
    raise InputError(f"cannot read {error.filename}: {error.strerror}") from error


def _yaml_files(folder: Path) -> Iterator[str]:
    for root, folders, names in os.walk(folder, onerror=_unreadable):
        # Hidden folders hold other copies, such as the revisions of a mounted ConfigMap.
        folders[:] = sorted(
            name for name in folders if name[0] != "." and f"{root}/{name}" != str(INVENTORIES)
        )
        for path in (f"{root}/{name}" for name in sorted(names) if name.lower().endswith((".yaml", ".yml"))):
            if folder is not BUILT_IN and Path(path).exists() and not Path(path).is_file():
                raise InputError(f"the site file {path} is not an ordinary file")
            yield path


def _read_sections(path: Path) -> dict[str, list[Any]]:
    from advisor.support.documents import parse_strict_yaml  # PyYAML is not needed while the cache is good

    sections = parse_strict_yaml(read_text(path), path) or {}
    if not isinstance(sections, dict):
        raise InputError(f"{path}: expected section names, each with a list of entries")
    if (found := sections.pop("schema", FORMAT)) != FORMAT:
        raise InputError(f"{path} has schema {found!r}; this advisor reads schema {FORMAT}")
    for name, entries in sections.items():
        if not isinstance(entries, list):
            raise InputError(f"{path}: section {name!r} must be a list")
    return sections
