"""Turns changes of variables, flags and JSON keys into edits of a launch's words."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from advisor.catalog.engines import Engine, engine_named
from advisor.catalog.inventory import Inventory, Spec
from advisor.catalog.store import Catalog
from advisor.launch.arguments.command import CONFIG, Assignment, Command, parse_command
from advisor.launch.arguments.spelling import flag_words, spell, value_words, variable_text
from advisor.launch.arguments.values import BadValueError, flag_value, variable_value
from advisor.launch.arguments.variables import variable_spec
from advisor.launch.model import Edit, Launch, SetVariable
from advisor.launch.rewrite.json_edits import edit_keys
from advisor.launch.rewrite.word_edits import Edits

__all__ = ["amend", "spell"]


def amend(db: Catalog, launch: Launch, inventory: Inventory, changes: Mapping[str, Any]) -> list[Edit]:
    """Edits after which the engine gets each value in `changes`; None removes a name.

    There are none for what is already so, or for keys of JSON that is unresolved or broken. The file that
    --config names is never edited: the command line overrides it.
    """
    engine = engine_named(db, launch.engine)
    command = parse_command(engine, inventory, launch)
    edits = Edits(len(launch.args))
    variables: dict[str, str | None] = {}
    keys: dict[str, dict[tuple[str, ...], Any]] = {}
    for name, value in changes.items():
        flag, *path = name.split(".")
        if not name.startswith("-"):
            variables |= dict(_set_variable(engine, inventory, launch, name, value))
        elif path:
            keys.setdefault(inventory.canonical(flag), {})[tuple(path)] = value
        else:
            _set_flag(edits, engine, inventory, command, flag, value)
    for flag, paths in keys.items():
        if flag not in changes:
            edit_keys(
                edits, engine, inventory.spec(flag) or Spec(), flag, command.assignments.get(flag, []), paths
            )
    return [*(SetVariable(name, value) for name, value in variables.items()), *edits.in_order()]


def _set_variable(
    engine: Engine, inventory: Inventory, launch: Launch, name: str, value: Any
) -> Iterator[tuple[str, str | None]]:
    for other in launch.env:
        if _stands_for(variable_spec(inventory, other), name):
            yield other, None
    word, spec = launch.env.get(name), inventory.spec(name) or Spec()
    if value is None:
        if word is not None:
            yield name, None
        return
    text = variable_text(spec, value)
    if word and word.known and word.text.lower() not in spec.disputed:
        with contextlib.suppress(BadValueError):
            if variable_value(engine, spec, word.text) == variable_value(engine, spec, text):
                return
    yield name, text


def _stands_for(spec: Spec | None, name: str) -> bool:
    """Whether this is a deprecated spelling of `name`, which would undo a change to it."""
    return spec is not None and spec.status == "deprecated" and spec.equivalent and spec.instead == (name,)


def _set_flag(
    edits: Edits, engine: Engine, inventory: Inventory, command: Command, flag: str, value: Any
) -> None:
    name = inventory.canonical(flag)
    spec = inventory.names.get(name, Spec())
    if flag in spec.negations and isinstance(value, bool):
        value = not value
    assignments = command.assignments.get(name, [])
    last = assignments[-1] if assignments else None
    for use in command.uses:
        if _stands_for(inventory.names.get(use.name), name):
            edits.remove(use)
    switched_off = value is False and spec.arity == "0" and not spec.negations
    if value is None or switched_off:
        for use in command.uses:
            if use.name == name:
                edits.remove(use)
    elif name == CONFIG and last and command.config_problem == ("joined", ""):
        edits.replace(last.uses[0], [CONFIG, str(value)])
    elif last is None or not _already(engine, spec, last, value):
        _assign(edits, name, inventory.names.get(name), assignments, value)


def _already(engine: Engine, spec: Spec, last: Assignment, value: Any) -> bool:
    if not last.known or last.error or (spec.arity in "1+" and not last.uses[0].values):
        return False
    with contextlib.suppress(BadValueError):
        if isinstance(value, str):
            value = flag_value(engine, spec, value)
    written = [word.text for word in last.uses[0].values]
    return bool(last.value == value) or (not last.dotted and written == value_words(spec, value))


def _assign(edits: Edits, name: str, spec: Spec | None, assignments: list[Assignment], value: Any) -> None:
    for assignment in assignments:
        for use in assignment.uses if assignment.dotted else ():
            edits.remove(use)
    plain = [item.uses[0] for item in assignments if not item.dotted and not item.uses[0].in_file]
    words = flag_words(name, spec, value)
    if not plain:
        edits.append(words)
    elif words[1:]:
        edits.set_values(plain[-1], words[1:])
    else:
        edits.replace(plain[-1], words)
