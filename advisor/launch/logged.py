"""The launch that a server's log shows, in the line in which the engine prints its arguments."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from advisor.catalog.dialects import settings_of
from advisor.catalog.engines import engine_named
from advisor.catalog.inventory import History, history
from advisor.catalog.signatures import StartupLine
from advisor.catalog.store import Catalog

# Outside a string: an enumeration's member such as <CUDAGraphMode.FULL: 2>, or any other object.
_OBJECT = re.compile(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|<(?:\w+\.(\w+): )?[^<>]*>""")


class LoggedLaunch(NamedTuple):
    engine: str
    model: str | None
    values: dict[str, Any]  # by flag or JSON key, without those at their default

    def words(self, db: Catalog) -> list[str]:
        """A command with the settings that the rules know. The engine has accepted the other names."""
        engine = engine_named(db, self.engine)
        names = [each.name for one in settings_of(db, self.engine).values() for each in one.spellings]
        flags: dict[str, Any] = {}
        for name, value in self.values.items():
            flag, _, key = name.partition(".")
            if not key and any(each.partition(".")[0] == flag for each in names):
                flags[flag] = value
            elif key and any(f"{each}.".startswith(f"{name}.") for each in names):
                flags.setdefault(flag, {})[key] = value
            elif key and flag in names:
                flags.setdefault(flag, {})
        words = [*engine.entry_points[0].command, *([engine.model_flag, self.model] if self.model else [])]
        for flag, value in flags.items():
            if isinstance(value, bool):
                words += [flag] if value else [f"--no-{flag[2:]}"] if engine.flexible_flags else []
            else:
                items = value if isinstance(value, list) else [value]
                words += [flag, *(each if isinstance(each, str) else json.dumps(each) for each in items)]
        return words


def read_logged_launch(db: Catalog, line: str) -> LoggedLaunch | None:
    """None if the line is no such line, or was cut short."""
    for form in db.all(StartupLine):
        if form.text in line and isinstance(fields := _parse(line.partition(form.text)[2]), dict):
            model = next((fields[key] for key in form.model_keys if isinstance(fields.get(key), str)), None)
            return LoggedLaunch(form.engine, model, dict(_changed(history(db, form.engine), fields)))
    return None


def _parse(text: str) -> Any:
    text = _OBJECT.sub(lambda found: found[1] or repr(found[2]), text)
    try:
        return _value(ast.parse(text[: max(text.rfind("}"), text.rfind(")")) + 1], mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _value(node: ast.expr | None) -> Any:
    """What Python printed, as JSON's types. A dataclass gives its fields, and anything else None."""
    if isinstance(node, ast.Call):
        return {each.arg: _value(each.value) for each in node.keywords if each.arg} or None
    if isinstance(node, ast.Dict):
        return {str(_value(key)): _value(value) for key, value in zip(node.keys, node.values, strict=True)}
    if isinstance(node, ast.List | ast.Tuple):
        return [_value(each) for each in node.elts]
    if isinstance(node, ast.UnaryOp) and isinstance(number := _value(node.operand), int | float):
        return -number
    return (
        node.value if isinstance(node, ast.Constant) and isinstance(node.value, str | int | float) else None
    )


def _changed(known: History, fields: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for field, given in fields.items():
        flag = f"--{field.replace('_', '-')}"
        parts = (
            {f"{flag}.{key}": each for key, each in given.items()}
            if isinstance(given, dict)
            else {flag: given}
        )
        for name, value in parts.items() if flag in known.names else ():
            if value not in (None, [], {}, *(span.get("default") for span in known.names.get(name, ()))):
                yield name, value
