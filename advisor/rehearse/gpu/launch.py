"""Turns the real launch into the one that is rehearsed, and lists what differs."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

from advisor.catalog.conditions import Facts, holds
from advisor.catalog.engines import engine_named
from advisor.catalog.inventory import Inventory
from advisor.catalog.miniatures import ServerChange
from advisor.catalog.notices import fill
from advisor.catalog.store import Catalog
from advisor.launch.arguments.command import CONFIG, parse_command
from advisor.launch.arguments.reading import read_launch
from advisor.launch.model import Launch, ReplaceArgs, Word
from advisor.launch.rewrite.amend import amend
from advisor.rehearse.results import Change
from advisor.rehearse.subject import Subject

# In a launch these name the GPUs of the node that it was written for.
MASKS = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")


def flags_of(db: Catalog, subject: Subject, inventory: Inventory) -> Launch:
    """The launch without its model, and with the keys of its --config file as flags."""
    engine = engine_named(db, subject.runtime.engine)
    entry = next(
        (each for each in engine.entry_points if each.module and each.module in subject.entry),
        engine.entry_points[0],
    )
    launch = Launch(
        engine=engine.name,
        args=tuple(map(Word, subject.args)),
        env={name: Word(value) for name, value in subject.env.items() if name not in MASKS},
        entry=entry.name,
        supplied={path.rpartition("/")[2]: Word(text) for path, text in subject.files.items()},
    )
    left_out = (CONFIG, inventory.canonical(engine.model_flag), *entry.own_flags)
    words = [
        word
        for use in parse_command(engine, inventory, launch).uses
        if use.name not in left_out and not (use.kind == "bare" and use.word.text == subject.model)
        for word in (use.word, *(use.values if use.joined is None else ()))
    ]
    return replace(launch, args=tuple(words))


def amended(db: Catalog, launch: Launch, inventory: Inventory, changes: Mapping[str, Any]) -> Launch:
    """The launch with these values for its flags, JSON keys and variables. None removes one."""
    args, env = list(launch.args), dict(launch.env)
    for edit in reversed(amend(db, launch, inventory, changes)):
        if isinstance(edit, ReplaceArgs):
            args[edit.start : edit.stop] = map(Word, edit.words)
        elif edit.value is None:
            del env[edit.name]
        else:
            env[edit.name] = Word(edit.value)
    return replace(launch, args=tuple(args), env=env)


def adapt(
    db: Catalog, launch: Launch, inventory: Inventory, facts: Facts, places: Mapping[str, object]
) -> tuple[Launch, list[Change]]:
    """The launch that is started, with its whole environment. `places` fills the values' placeholders."""
    launch = replace(launch, env={**{name: Word(value) for name, value in os.environ.items()}, **launch.env})
    prefixes = ("-", *(prefix for name in ("vllm", "sglang") for prefix in engine_named(db, name).prefixes))
    changed = []
    for change in (each for each in db.all(ServerChange) if holds(each.when, facts)):
        given = dict.fromkeys([*read_launch(db, launch, inventory).given, *launch.env])
        if _matching(given, change.unless_given):
            continue
        dropped = _matching(given, change.drop)
        dropped = [name for name in dropped if "." not in name or name.partition(".")[0] not in dropped]
        wanted = {name: value for name, value in change.default.items() if name not in given} | change.force
        values = {
            name: _filled(value, places) if isinstance(value, str) else value
            for name, value in wanted.items()
            if inventory.has(name) or not name.startswith(prefixes)
        }
        launch = amended(db, launch, inventory, dict.fromkeys(dropped) | values)
        if change.why and (values or dropped):
            changed.append(Change(", ".join([*values, *dropped]), change.why))
    return launch, changed


def _matching(names: Iterable[str], globs: tuple[str, ...]) -> list[str]:
    return [name for name in names if any(fnmatchcase(name, glob) for glob in globs)]


def _filled(template: str, places: Mapping[str, object]) -> object:
    """A list or a number stays one."""
    whole = places.get(template.strip("{}"))
    return whole if isinstance(whole, list | int) else fill(template, places)
