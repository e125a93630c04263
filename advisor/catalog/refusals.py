"""Where each release of an engine refuses a launch, and which settings it reads there.

The engines' sentences are not kept. A message is known by its marks: checksums of a few runs of its words.
"""

import functools
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from advisor.catalog.inventory import Inventory
from advisor.catalog.store import FORMAT, INVENTORIES, Catalog, Entry
from advisor.errors import InputError
from advisor.support.files import read_text

LONGEST_MARK = 8  # words


class RefusalScope(Entry):
    """What of an engine's source and messages says nothing about a launch."""

    section = "refusal_scopes"
    key = "engine"
    engine: str
    skipped: tuple[str, ...]  # the folders of its package that a server does not run while it starts
    # In a list of backends with their reasons, these mark a backend that no setting could make fit.
    never_fit: tuple[str, ...] = ()


class Term(Entry):
    """What the engines' code and messages call a setting, besides its name."""

    section = "setting_terms"
    key = None
    words: tuple[str, ...]
    names: tuple[str, ...]  # the first that a release has is meant
    also: tuple[str, ...] = ()  # other ways to switch the same thing on


class Refusal(NamedTuple):
    file: str  # within the package
    marks: tuple[str, ...]  # in the message's order
    names: tuple[str, ...]  # the flags, keys and variables that the conditions around it read; nearest first


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", text.lower())


def mark(words: Sequence[str]) -> str:
    """The number of words, then their checksum."""
    return f"{len(words)}{zlib.crc32(' '.join(words).encode()):08x}"


def runs_of(words: Sequence[str]) -> Iterator[tuple[int, Sequence[str]]]:
    """Every run of words that is short enough for a mark, with its start. Longer ones come first."""
    for start in range(len(words)):
        for stop in range(min(start + LONGEST_MARK, len(words)), start, -1):
            yield start, words[start:stop]


class Vocabulary:
    """Finds one release's flags, JSON keys and variables in a message or in a piece of code."""

    def __init__(self, db: Catalog, inventory: Inventory) -> None:
        self._inventory = inventory
        whole: dict[str, list[str]] = {}
        keys: dict[str, list[str]] = {}
        for name in filter(inventory.has, inventory.names):
            # A name of one word, such as --model, is too common a word to mean the flag.
            if len(words := words_of(name)) > 1:
                whole[" ".join(words)] = [name]
            if "." in name and len(words := words_of(name.rpartition(".")[2])) > 1 and words[-1] != "config":
                keys.setdefault(" ".join(words), []).append(name)
        self._names = {words: names for words, names in keys.items() if not names[1:]} | whole
        for term in db.all(Term):
            also = list(filter(inventory.has, term.also))
            if meant := next(filter(inventory.names.__contains__, term.names), None):
                self._names |= {" ".join(words_of(words)): [meant, *also] for words in term.words}

    def spelled(self, text: str) -> list[str]:
        """The flags and variables that stand in the text just as a launch would write them."""
        found = re.findall(r"(?<![\w-])--[a-z][\w-]*(?:\.\w+)*|\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b", text)
        names = (self._inventory.canonical(name) for name in found)
        return list(dict.fromkeys(name for name in names if name in self._inventory.names))

    def meant(self, texts: Iterable[str]) -> list[str]:
        """The settings that the texts speak of in any spelling, in their order."""
        names = []
        for text in texts:
            reached = 0
            for start, run in runs_of(words_of(text)):
                if start >= reached and (found := self._names.get(" ".join(run))):
                    names += found
                    reached = start + len(run)
        return list(dict.fromkeys(names))


def refusals_file(folder: Path, engine: str) -> Path:
    return folder / f"{engine}-refusals.json"


@functools.cache
def known_refusals(db: Catalog, engine: str) -> dict[Refusal, tuple[str, ...]]:
    """Each refusal with the releases that have it. A site's file adds its releases to ours."""
    known: dict[Refusal, tuple[str, ...]] = {}
    for folder in (INVENTORIES, *(site / INVENTORIES.name for site in db.sites)):
        for refusal, releases in read_refusals(refusals_file(folder, engine)).items():
            known[refusal] = (*known.get(refusal, ()), *releases)
    return known


def read_refusals(path: Path) -> dict[Refusal, tuple[str, ...]]:
    if not path.is_file():
        return {}
    try:
        data = json.loads(read_text(path))
        if data["schema"] != FORMAT:
            raise InputError(f"{path} was written by another version of advisor")
        releases = data["releases"]
        known: dict[Refusal, tuple[str, ...]] = {}
        for file, rows in data["files"].items():
            for row in rows:
                marks, names, span = row.split("|")
                since, _, until = span.partition("-")
                refusal = Refusal(file, tuple(marks.split()), tuple(names.split()))
                stop = releases.index(until) if until else None
                have = releases[releases.index(since) if since else 0 : stop]
                known[refusal] = (*known.get(refusal, ()), *have)
        return known
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not a list of refusals; `advisor add-release` writes it") from error
