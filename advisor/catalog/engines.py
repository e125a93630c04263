"""The engines: how each is started, which images hold it, and how it parses what it is given."""

import datetime
import fnmatch
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from advisor.catalog.evidence import Sources
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog, Entry, Record
from advisor.errors import NotCovered, unknown_name


class EntryPoint(Record):
    name: str  # as people write it
    command: tuple[str, ...] = ()  # a program and its subcommand
    module: str | None = None  # or what follows `python -m`
    # Where the model may stand without a flag.
    positional_model: Literal["first", "anywhere", "nowhere"] = "nowhere"
    wrapper: bool = False  # another project's launcher, whose own flags we do not know
    own_flags: dict[str, Literal["0", "1"]] = {}  # noqa: RUF012 (taken off before the parser runs; by arity)


class Image(Record):
    repository: str  # a glob over the reference without its tag; any registry or mirror may stand in front
    entry: str | None = None  # the entry point that the image runs when given only arguments
    # A pattern for tags that give the engine's version: the release, then the date if it is a nightly.
    tag: str | None = None
    nightly_tag: str | None = None  # the same for those that give only a build's year, month and day


class Registry(Record):
    """Choices that the parser does not enforce: the engine looks them up later, and plugins may add more."""

    names: tuple[str, ...]  # the flags and keys that take them
    tables: tuple[str, ...]  # dotted paths of the dicts, Literals or enumerations that list them
    also: tuple[str, ...] = ()
    folds_case: bool = False
    checked_with: str | None = None  # a flag without which a wrong choice does not stop start-up
    extended_by: tuple[str, ...] = ()  # flags and variables that load plugins


class Engine(Entry):
    section = "engines"
    name: str  # also the name of its package, its project on PyPI and its program
    title: str
    entry_points: tuple[EntryPoint, ...]  # the first is the one that we recommend
    images: tuple[Image, ...] = ()
    model_flag: str
    served_name_flag: str | None = None  # the name that clients use for the model
    # The flags and keys that make a server one side of a pair, with the side that each value means.
    role_flags: dict[str, dict[str, Literal["prefill", "decode"]]] = {}  # noqa: RUF012
    # Underscores may stand for dashes, `--flag.key value` builds JSON, and `-O3` is a level.
    flexible_flags: bool = False
    size_suffixes: dict[str, int]
    registries: tuple[Registry, ...] = ()
    strict_flag: str | None = None  # makes every unlisted variable with the first prefix an error
    prefixes: tuple[str, ...]  # of its variables
    foreign_variables: tuple[str, ...] = ()  # globs: with its prefix, but set or read by other software
    released: dict[str, datetime.date] = {}  # noqa: RUF012 (the day of each known release)
    dated_nightlies: bool = False  # X.devYYYYMMDD is cut after release X, not before it
    config_refuses_negatable: bool = False  # its --config file cannot hold a flag that has a --no- form
    evidence: Sources

    def entry_point(self, name: str) -> EntryPoint:
        return next((entry for entry in self.entry_points if entry.name == name), self.entry_points[0])


class OtherEngine(Entry):
    """An engine that is recognised, but not covered."""

    section = "other_engines"
    name: str
    title: str
    aliases: tuple[str, ...] = ()
    distribution: str | None = None  # the installed package that means this engine, and nothing else

    def is_called(self, name: str) -> bool:
        return _letters(name) in map(_letters, (self.name, self.title, *self.aliases))


def _letters(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


class Start(NamedTuple):
    """How a command starts an engine."""

    engine: Engine
    entry: EntryPoint
    length: int  # words before the engine's own arguments


class ImageMatch(NamedTuple):
    engine: Engine
    entry: EntryPoint | None  # None if the image does not start the server by itself
    version: str | None
    nightly: str | None = None  # as in nightly-2026-10-20, for a build of the main branch on that day


def engine_named(db: Catalog, name: str) -> Engine:
    engines = db.index(Engine)
    if name.lower() in engines:
        return engines[name.lower()]
    if other := next((each for each in db.all(OtherEngine) if each.is_called(name)), None):
        raise NotCovered([notice(db, "engine-not-covered", engine=other.title)])
    raise unknown_name("engine", name, engines)


def match_start(db: Catalog, words: Sequence[str]) -> Start | None:
    """The entry point with which `words` begin, whatever the interpreter or the program's folder."""
    if not words:
        return None
    command = (words[0].rpartition("/")[2], *words[1:])
    module, length = _module_run(words)
    for engine in db.all(Engine):
        for entry in engine.entry_points:
            if entry.command and command[: len(entry.command)] == entry.command:
                return Start(engine, entry, len(entry.command))
            if entry.module and entry.module == module:
                return Start(engine, entry, length)
    return None


def _module_run(words: Sequence[str]) -> tuple[str | None, int]:
    index = 1
    while index < len(words) and words[index].startswith("-"):
        if match := re.fullmatch(r"-[BEIOPSsu]*m(.*)", words[index]):
            if match[1]:
                return match[1], index + 1
            return (words[index + 1], index + 2) if index + 1 < len(words) else (None, 0)
        index += 2 if words[index] in ("-W", "-X") else 1
    return None, 0


def match_image(db: Catalog, reference: str) -> ImageMatch | None:
    """The engine in an image such as `docker.io/vllm/vllm-openai-rocm:v0.35.0`."""
    folder, slash, last = reference.partition("@")[0].rpartition("/")
    name, _, tag = last.partition(":")
    for engine in db.all(Engine):
        for image in engine.images:
            if fnmatch.fnmatchcase(f"/{folder}{slash}{name}", f"*/{image.repository}"):
                found = re.match(image.tag, tag) if image.tag else None
                version = ".dev".join(filter(None, found.groups())) if found else None
                dated = re.match(image.nightly_tag, tag) if image.nightly_tag else None
                entry = engine.entry_point(image.entry) if image.entry else None
                return ImageMatch(engine, entry, version, dated and "-".join(["nightly", *dated.groups()]))
    return None
