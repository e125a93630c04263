"""A launch as parts that can be left out one at a time: flags, keys of its --config file, and variables."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import yaml

from advisor.catalog.engines import engine_named
from advisor.catalog.inventory import Inventory
from advisor.catalog.rehearsals import Omission
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.launch.arguments.command import CONFIG, parse_command
from advisor.launch.arguments.uses import Use, find_uses
from advisor.launch.model import Launch, Word
from advisor.rehearse.results import Change
from advisor.support.documents import compose_yaml, construct_yaml
from advisor.support.files import read_text
from advisor.support.records import record

CONFIG_COPY = "launch-config.yaml"


@record
class Part:
    kind: Literal["flag", "word", "config", "variable"]
    name: str  # the flag as the engine names it, with any dotted keys; or the variable
    words: tuple[str, ...]  # as written; for the config file, one entry as YAML; for a variable, its value
    known: bool = True  # False if it holds something that only running the launch's script would tell
    file: str | None = None
    line: int | None = None
    optional: bool = False  # it is not known, and may be nothing at all, like an unquoted $EXTRA

    def __str__(self) -> str:
        return f"{self.name}={self.words[0]}" if self.kind == "variable" else " ".join(self.words).strip()


def split(db: Catalog, launch: Launch, inventory: Inventory) -> list[Part]:
    engine = engine_named(db, launch.engine)
    command = parse_command(engine, inventory, launch)
    parts = [
        Part("variable", name, (word.text,), word.known, word.file, word.line, word.optional)
        for name, word in launch.env.items()
    ]
    for use in (use for use in command.uses if not use.in_file):
        words = launch.args[use.start : use.stop]
        foreign = launch.wrapped or (launch.from_config and use.spelled.startswith("--no-"))
        if use.kind == "unknown" and foreign:
            continue
        part = Part(
            "flag" if use.name else "word",
            _name(use),
            tuple(word.text for word in words),
            all(word.known for word in words),
            use.word.file,
            use.word.line,
            optional=all(word.splits for word in words),
        )
        if use.word.text != CONFIG or not use.values:
            parts.append(part)
        elif command.config_problem is None:
            for entry in _config_entries(launch, use.values[0]):
                named = find_uses(engine, inventory, [Word(f"--{next(iter(entry))}")], {})[0]
                parts.append(replace(part, kind="config", name=_name(named), words=(yaml.safe_dump(entry),)))
        elif command.config_problem[0] == "invalid":
            raise InputError(f"cannot rehearse with this --config file: {command.config_problem[1]}")
        else:
            parts.append(replace(part, known=False))
    return parts


def _name(use: Use) -> str:
    return ".".join((use.spelled if use.negated else use.name, *use.path))


def _config_entries(launch: Launch, named: Word) -> Iterator[dict[Any, Any]]:
    path = Path(launch.folder, named.text)
    supplied = launch.supplied.get(path.name)
    for document in compose_yaml(supplied.text if supplied else read_text(path), str(path)):
        yield from ({key: value} for key, value in construct_yaml(document, str(path)).items())


def joined(parts: Iterable[Part]) -> dict[str, Any]:
    """The fields of a Subject that hold the launch."""
    parts = tuple(parts)
    args = [word for part in parts if part.kind in ("flag", "word") for word in part.words]
    config = "".join(part.words[0] for part in parts if part.kind == "config")
    return {
        "parts": parts,
        "args": (*args, *((CONFIG, CONFIG_COPY) if config else ())),
        "env": {part.name: part.words[0] for part in parts if part.kind == "variable"},
        "files": {CONFIG_COPY: config} if config else {},
    }


def omit(parts: Iterable[Part], omissions: Iterable[Omission]) -> tuple[list[Part], list[Change]]:
    """The parts that stay, and why the others do not."""
    kept, changes = [], []
    omissions = tuple(omissions)
    for part in parts:
        if omission := next((each for each in omissions if _applies(each, part)), None):
            done = f"Set to {omission.instead}" if omission.instead else "Left out"
            changes.append(Change(part.name, f"{done}. {omission.reason}"))
            if omission.instead:
                kept.append(replace(part, words=(part.name, omission.instead), known=True))
        else:
            kept.append(part)
    return kept, changes


def _applies(omission: Omission, part: Part) -> bool:
    if omission.only_if_unknown and part.known:
        return False
    pattern = omission.variables if part.kind == "variable" else omission.flags
    return bool(pattern) and any(re.search(str(pattern), name, re.VERBOSE) for name in _names_in(part))


def _names_in(part: Part) -> list[str]:
    """Its own name, and for a flag also its keys, however they are written."""
    if part.kind == "variable":
        return [part.name]
    text = " ".join(part.words)
    if part.kind == "config":
        text = json.dumps(yaml.safe_load(text), default=str, skipkeys=True)
    text = re.sub(r"\\+u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), text)
    names = [*part.name.lstrip("-").split("."), *re.findall(r'"([\w.-]+)\\*"\s*:', text)]
    return [name.replace("_", "-") for name in names] + re.findall("custom-class", text.replace("_", "-"))
