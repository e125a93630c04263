"""A launch's flags in the order in which the engine applies them, with its --config file expanded."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import Inventory, Spec
from advisor.errors import InputError
from advisor.findings import Span
from advisor.launch.arguments.spelling import nested
from advisor.launch.arguments.uses import Use, find_uses
from advisor.launch.arguments.values import BadValueError, dotted_value, flag_value, partial_json
from advisor.launch.model import Launch, Word
from advisor.support.files import read_text

CONFIG = "--config"


@dataclass
class Assignment:
    """One setting of a flag: a single use, or all the dotted keys under one spelling of it."""

    uses: list[Use]
    value: Any = None
    known: bool = True
    error: BadValueError | None = None

    @property
    def dotted(self) -> bool:
        return bool(self.uses[0].path)


@dataclass
class Command:
    uses: list[Use]
    # For each flag, its assignments in order: the last replaces the others whole.
    assignments: dict[str, list[Assignment]] = field(default_factory=dict)
    # Why the file that --config names is not among `uses`, and the details.
    config_problem: tuple[Literal["joined", "absent", "invalid"], str] | None = None


def parse_command(engine: Engine, inventory: Inventory, launch: Launch) -> Command:
    entry = engine.entry_point(launch.entry)
    uses = find_uses(engine, inventory, launch.args, entry.own_flags)
    if entry.positional_model == "anywhere":
        _free_the_model(engine, uses)
    command = Command(_without_false_keys(uses) if launch.from_config else uses)
    words = _config_words(command, launch)
    from_file = _without_false_keys(find_uses(engine, inventory, words, {}))
    command.uses[:0] = [replace(use, in_file=True) for use in from_file]

    flags = [use for use in command.uses if use.kind == "flag" and use.name in inventory.names]
    groups: dict[str, list[Use]] = {}
    for use in flags:
        if use.path:
            groups.setdefault(use.spelled, []).append(use)
    # vLLM gathers dotted keys by how their flag is spelled, and puts them after everything else.
    for group in [*([use] for use in flags if not use.path), *groups.values()]:
        assignment = _assign(engine, inventory.names[group[0].name], group)
        command.assignments.setdefault(group[0].name, []).append(assignment)
    return command


def _free_the_model(engine: Engine, uses: list[Use]) -> None:
    """In `--no-such-switch org/model`, the second word is the model and must outlive the first."""
    if any(use.kind in ("bare", "unresolved") or use.name == engine.model_flag for use in uses):
        return
    for index, use in enumerate(uses):
        if use.kind == "unknown" and use.joined is None and use.values and "/" in use.values[-1].text:
            use.stop -= 1
            uses.insert(index + 1, Use("bare", use.values.pop(), use.stop, use.stop + 1))
            return


def _without_false_keys(uses: Iterable[Use]) -> list[Use]:
    """In a config file, `key: false` does nothing unless the flag has a negation."""
    return [
        use
        for use in uses
        if not (use.spelled.startswith("--no-") and use.kind == "unknown" and not use.values)
    ]


def _config_words(command: Command, launch: Launch) -> list[Word]:
    named = [use for use in command.uses if use.name == CONFIG and use.values]
    read = [use for use in named if use.word.text == CONFIG]
    if not read:
        command.config_problem = ("joined", "") if named else None
        return []
    word = read[0].values[0]
    path = Path(launch.folder, word.text)
    if len(read) > 1:
        command.config_problem = ("invalid", f"{CONFIG} is given {len(read)} times")
    elif word.known and path.suffix.lower() not in (".yaml", ".yml"):
        command.config_problem = ("invalid", "the file's name does not end in .yaml or .yml")
    else:
        try:
            words = _file_words(launch, path) if word.known else None
        except InputError as error:
            command.config_problem = ("invalid", str(error))
        else:
            command.config_problem = ("absent", word.text) if words is None else None
            return words or []
    return []


def _file_words(launch: Launch, path: Path) -> list[Word] | None:
    """None if what the file will hold cannot be told from here."""
    from advisor.launch.arguments.config_file import config_entries  # PyYAML is slow to import

    if supplied := launch.supplied.get(path.name):
        if not supplied.known:
            return None
        # Blank lines in front make its lines those of the file in which it is written.
        text, file = "\n" * ((supplied.line or 1) - 1) + supplied.text, supplied.file or path.name
    elif launch.image or not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 (never raises)
        return None
    else:
        text, file = read_text(path), str(path)
    words = [word for entry in config_entries(text, file) for word in entry.words]
    if supplied:  # it may be indented where it is written, so only the lines are known
        return [replace(word, span=Span(file, word.line or 1)) for word in words]
    return words


def _assign(engine: Engine, spec: Spec, uses: list[Use]) -> Assignment:
    use = uses[0]
    words = [word for item in uses for word in item.values]
    assignment = Assignment(uses, known=all(word.known for word in words))
    try:
        if use.path:
            assignment.value = _gather(engine, spec, uses)
        elif spec.arity == "0" and words:
            raise BadValueError("no value")
        elif not assignment.known:
            assignment.value = partial_json(words[0].text) or words[0].text
        elif not words:
            assignment.value = [] if spec.arity == "*" and spec.type != "any" else not use.negated
        else:
            values = [flag_value(engine, spec, word.text) for word in words]
            assignment.value = (
                values if spec.arity in "+*" and (spec.type != "any" or values[1:]) else values[0]
            )
    except BadValueError as error:
        assignment.error = error
    return assignment


def _gather(engine: Engine, spec: Spec, uses: list[Use]) -> Any:
    if spec.type in ("bool", "int", "float", "size", "size-or-auto") or spec.choices:
        raise BadValueError("no keys")
    whole: dict[str, Any] = {}
    for use in uses:
        path = (use.path[0].replace("-", "_"), *use.path[1:]) if spec.dashed_keys else use.path
        for word in use.values:
            whole = _combined(
                whole, nested(path, dotted_value(engine, word.text, use.appends) if word.known else "$")
            )
    return whole


def _combined(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _combined(old.get(key), value) for key, value in new.items()}
    return old + new if isinstance(old, list) and isinstance(new, list) else new
