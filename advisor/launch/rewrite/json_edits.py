"""Merges keys into the JSON, or the dotted keys, that a launch already gives a flag."""

import contextlib
from collections.abc import Mapping
from typing import Any

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import Spec
from advisor.launch.arguments.command import Assignment
from advisor.launch.arguments.spelling import compact, leaves
from advisor.launch.arguments.uses import Use
from advisor.launch.arguments.values import dotted_value, parse_json
from advisor.launch.rewrite.json_text import with_key
from advisor.launch.rewrite.word_edits import Edits

Path = tuple[str, ...]


def edit_keys(
    edits: Edits,
    engine: Engine,
    spec: Spec,
    flag: str,
    assignments: list[Assignment],
    wanted: Mapping[Path, Any],
) -> None:
    last = assignments[-1] if assignments else None
    if last and (last.error or not isinstance(last.value, dict | None) or not (last.known or last.dotted)):
        return
    current = last.value if last and last.value else {}
    changes = {path: value for path, value in wanted.items() if _differs(current, path, value)}
    if not changes:
        return
    own = last is not None and not any(use.in_file for use in last.uses)
    text = last.uses[0].values[0].text if last and own and current and not last.dotted else compact(current)
    for path, value in changes.items():
        text = with_key(text, path, value, spec.dashed_keys)
    result = parse_json(engine, text, sizes=True)

    # An earlier value that the last one now covers would only mislead whoever reads the launch.
    covered = {path for path, _ in leaves(result)} | set(changes)
    spent = [item for item in assignments[:-1] if _is_spent(item, covered)]
    for use in (use for item in spent for use in item.uses):
        edits.remove(use)
    if last and last.dotted:
        _edit_dotted(edits, engine, spec, last.uses, changes)
    elif last is None or not own:
        edits.append([flag, text])
    elif result or len(spent) < len(assignments) - 1:
        edits.set_values(last.uses[0], [text])
    else:
        edits.remove(last.uses[0])


def _differs(current: Any, path: Path, value: Any) -> bool:
    for key in path:
        if not isinstance(current, dict) or key not in current:
            return value is not None
        current = current[key]
    return value is None or bool(current != value)


def _is_spent(assignment: Assignment, covered: set[Path]) -> bool:
    readable = assignment.known and isinstance(assignment.value, dict) and not assignment.uses[0].in_file
    return readable and all(path in covered for path, _ in leaves(assignment.value))


def _edit_dotted(
    edits: Edits, engine: Engine, spec: Spec, uses: list[Use], changes: Mapping[Path, Any]
) -> None:
    paths = [(use.path[0].replace("-", "_"), *use.path[1:]) if spec.dashed_keys else use.path for use in uses]
    texts = ["".join(word.text for word in use.values) for use in uses]
    for path, value in changes.items():
        placed = value is None
        for index, use in reversed(list(enumerate(uses))):
            own = paths[index]
            if own == path and not placed and not use.appends and not isinstance(value, dict):
                edits.set_values(use, [_dotted_text(engine, value)])
                placed = True
            elif own[: len(path)] == path:
                edits.remove(use)
            elif path[: len(own)] == own and texts[index].lstrip().startswith("{"):
                with contextlib.suppress(ValueError, IndexError):  # it is not JSON after all
                    texts[index] = with_key(texts[index], path[len(own) :], value)
                    edits.set_values(use, [texts[index]])
                    placed = True
        if not placed:
            edits.append(
                [".".join((uses[0].word.text.partition(".")[0], *path)), _dotted_text(engine, value)]
            )


def _dotted_text(engine: Engine, value: Any) -> str:
    return value if isinstance(value, str) and dotted_value(engine, value, False) == value else compact(value)
