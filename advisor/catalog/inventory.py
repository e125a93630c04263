"""The names that each release has: variables, flags, and keys of JSON flags.

One generated file an engine holds every release; a name has a span for each run of releases that agree.
"""

import bisect
import dataclasses
import functools
import json
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Any, Literal

from advisor.catalog.store import FORMAT, INVENTORIES, Catalog
from advisor.errors import InputError, unknown_name
from advisor.support.cache import cached, stamp
from advisor.support.files import read_text
from advisor.support.records import record

Scalar = bool | int | float | str | None
# `size` is an int that may end in k, M, G...; `record` is a JSON object whose keys are all listed.
Type = Literal[
    "any",
    "bool",
    "int",
    "size",
    "size-or-auto",
    "float",
    "str",
    "json",
    "json-or-str",
    "list",
    "object",
    "record",
]
Arity = Literal["0", "1", "?", "+", "*"]


@record
class Spec:
    """What a release's source says about one name. What could not be read statically allows anything."""

    type: Type = "any"
    default: Scalar = None
    choices: tuple[str | int, ...] | None = None
    folds_case: bool = False  # the value's letter case is ignored
    nullable: bool = False  # an empty value or None unsets a flag; null is allowed for a key
    # `removed` stops start-up, `dead` does nothing, and `deprecated` still works.
    status: Literal["live", "deprecated", "dead", "removed"] = "live"
    instead: tuple[str, ...] = ()  # what takes its place: names, and NAME=VALUE where the value is fixed
    equivalent: bool = False  # `instead` does just what this name did
    renamed: tuple[tuple[str, str], ...] = ()  # former choices, each with its successor

    # Flags
    arity: Arity = "1"
    aliases: tuple[str, ...] = ()
    negations: tuple[str, ...] = ()
    dashed_keys: bool = False  # dashes in its JSON keys are read as underscores

    # Variables
    true: tuple[str, ...] = ()  # the words that switch it on; none if it is read as an integer
    false: tuple[str, ...] = ()  # those that switch it off; none if every other word does
    disputed: tuple[str, ...] = ()  # true in the table, and false for code that reads the variable itself
    forgiving: bool = False  # a value that does not parse gives the default instead of stopping start-up
    listed: bool = True  # in the engine's central table

    def as_json(self) -> dict[str, Any]:
        blank = vars(Spec())
        return {key: value for key, value in vars(self).items() if repr(value) != repr(blank[key])}


_ANYTHING = Spec()


@record
class Inventory:
    engine: str
    release: str
    names: Mapping[str, Spec]
    fingerprints: Mapping[str, bool] = field(default_factory=dict)
    # False when it only stands in for a build that we have not seen: what it lacks may well exist there.
    exact: bool = True
    superseded: bool = False  # that build is newer, so at least what had been removed is still gone

    def has(self, name: str) -> bool:
        """Whether giving this name does something. Any key goes in JSON that the engine does not check."""
        spec = self.spec(name)
        return spec is not None and spec.status in ("live", "deprecated")

    def default(self, name: str) -> Scalar:
        return (self.spec(name) or _ANYTHING).default

    def choices(self, name: str) -> tuple[str | int, ...] | None:
        return (self.spec(name) or _ANYTHING).choices

    def canonical(self, name: str) -> str:
        """The name under which an alias such as `-ac.backend` is listed."""
        flag, dot, path = name.partition(".")
        return self.options.get(flag, flag) + dot + path

    def spec(self, name: str) -> Spec | None:
        name = name if name in self.names else self.canonical(name)
        if name in self.names or "." not in name:
            return self.names.get(name)
        parent = self.spec(name.rpartition(".")[0])
        # Some flags that the parser takes as plain text are JSON to the code behind them.
        return (
            _ANYTHING if parent and parent.type in ("any", "str", "json", "json-or-str", "object") else None
        )

    def indexed(self) -> "Inventory":
        """Itself, once it has worked out its options. They are then cached with it."""
        self.options_starting("-")
        return self

    def options_starting(self, start: str) -> list[str]:
        options = self._sorted_options
        return options[bisect.bisect_left(options, start) : bisect.bisect(options, f"{start}\U0010ffff")]

    @functools.cached_property
    def _sorted_options(self) -> list[str]:
        return sorted(self.options)

    @functools.cached_property
    def options(self) -> dict[str, str]:
        """Every way to write a flag in full, with the flag's name."""
        return {
            option: name
            for name, spec in self.names.items()
            if name[0] == "-" and "." not in name
            for option in (name, *spec.aliases, *spec.negations)
        }


@record
class History:
    """Every known release of one engine."""

    engine: str
    releases: tuple[str, ...]  # oldest first
    names: Mapping[str, list[dict[str, Any]]]  # spans: a Spec's fields, with `since` and an exclusive `until`
    fingerprints: Mapping[str, Mapping[str, bool]]  # by release

    def at(self, release: str) -> Inventory:
        if release not in self.releases:
            raise unknown_name(f"{self.engine} release", release, self.releases, "advisor list releases")
        reached = set(self.releases[: self.releases.index(release) + 1])
        shared: dict[str, Spec] = {}  # equal specs are one object, which makes the cache quick to load
        names = {}
        for name, spans in self.names.items():
            for span in spans:
                if span.get("since", release) in reached and span.get("until") not in reached:
                    fields = {key: _frozen(span[key]) for key in span if key not in ("since", "until")}
                    names[name] = shared.get(repr(fields)) or shared.setdefault(repr(fields), Spec(**fields))
        return Inventory(self.engine, release, names, self.fingerprints.get(release, {}))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def history_file(db: Catalog, engine: str) -> Path:
    """A site's own copy if it has one, else ours."""
    copies = (site / INVENTORIES.name / f"{engine}.json" for site in db.sites)
    return next((path for path in copies if path.is_file()), INVENTORIES / f"{engine}.json")


@functools.cache
def history(db: Catalog, engine: str) -> History:
    path = history_file(db, engine)
    if not path.is_file():
        return History(engine, (), {}, {})
    try:
        data = json.loads(read_text(path))
        allowed = {"since", "until", *(item.name for item in dataclasses.fields(Spec))}
        spans = (span for spans in data["names"].values() for span in spans)
        if data["schema"] != FORMAT or not all(span.keys() <= allowed for span in spans):
            raise InputError(f"{path} was written by another version of advisor")
        return History(engine, tuple(data["releases"]), data["names"], data["fingerprints"])
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not an inventory; `advisor add-release` writes it") from error


def history_stamp(db: Catalog, engine: str) -> object:
    """A cache key for whatever is derived from an engine's inventories."""
    path = history_file(db, engine)
    return stamp([__file__, path] if path.is_file() else [__file__])


@functools.cache
def releases(db: Catalog, engine: str) -> tuple[str, ...]:
    """The known releases, oldest first."""
    slot = f"releases {engine} {db.sites}"
    return cached(slot, history_stamp(db, engine), lambda: history(db, engine).releases)


@functools.cache
def release_inventory(db: Catalog, engine: str, release: str) -> Inventory:
    slot = f"inventory {engine} {release} {db.sites}"
    return cached(slot, history_stamp(db, engine), lambda: history(db, engine).at(release).indexed())
