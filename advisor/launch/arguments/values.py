"""Text as the typed value that the engine makes of it."""

import contextlib
import json
import re
from typing import Any

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import Spec

STRING = r'"(?:[^"\\]|\\.)*"'
SIZE = r"\b\d+(?:\.\d+)?[kKmMgGtT]\b"
_EXPANSION = r"\$\{[^}]*\}|\$\(\(.*?\)\)|\$\([^)]*\)|\$\w+"
# What pydantic takes for a boolean in JSON.
TRUE_WORDS = ("1", "true", "t", "yes", "y", "on")
FALSE_WORDS = ("0", "false", "f", "no", "n", "off")
_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "size": "a whole number, with or without one of the suffixes {}",
    "size-or-auto": "auto, or a whole number with or without one of the suffixes {}",
}
_SHAPES = {
    "str": (str, "a string"),
    "list": (list, "a JSON list"),
    "object": (dict, "a JSON object"),
    "record": (dict, "a JSON object"),
}


class BadValueError(ValueError):
    """Its text says what the engine expected."""


class BadChoiceError(BadValueError):
    pass


class BadJsonError(BadValueError):
    pass


def size(engine: Engine, text: str) -> int:
    match = re.fullmatch(r"(\d+)(\.\d+)?([A-Za-z]+)", text.strip())
    unit = engine.size_suffixes.get(match[3]) if match else None
    if match is None or unit is None or (match[2] and unit % 1000):  # binary units take no fractions
        return int(text)
    return round(float(match[1] + (match[2] or "")) * unit)


def number(engine: Engine, spec: Spec, text: str) -> int | float:
    try:
        if spec.type == "size-or-auto" and text.strip().lower() == "auto":
            return -1
        if spec.type == "float":
            return float(text)
        value = int(text) if spec.type == "int" else size(engine, text)
    except (ValueError, OverflowError):
        raise BadValueError(_EXPECTED[spec.type].format(", ".join(engine.size_suffixes))) from None
    return _within_64_bits(value)


def _within_64_bits(value: int) -> int:
    if abs(value) >> 64:
        raise BadValueError("a number that fits in 64 bits")
    return value


def chosen(spec: Spec, value: Any) -> Any:
    """The choice that `value` is."""
    if spec.choices is None or value in spec.choices:
        return value
    if spec.folds_case:
        for choice in spec.choices:
            if str(choice).lower().replace("-", "_") == str(value).lower().replace("-", "_"):
                return choice
    raise BadChoiceError(f"one of {', '.join(map(str, spec.choices))}")


def parse_json(engine: Engine, text: str, sizes: bool) -> Any:
    """With `sizes`, a bare 80m is a number."""

    def expand(match: re.Match[str]) -> str:
        return match[0] if match[0][0] == '"' else str(size(engine, match[0]))

    try:
        try:
            return json.loads(text)
        except ValueError:
            if not sizes:
                raise
            return json.loads(re.sub(f"{STRING}|{SIZE}", expand, text))
    except json.JSONDecodeError as error:
        raise BadJsonError(f"{error.msg.removesuffix(' at')} at character {error.pos + 1}") from None
    except (ValueError, RecursionError, OverflowError):
        raise BadJsonError("it cannot be read") from None


def partial_json(text: str) -> dict[str, Any]:
    """An object with unresolved expansions in it, each of which comes back as a string that has a `$`."""
    quoted = re.sub(f"{STRING}|{_EXPANSION}", lambda match: match[0] if match[0][0] == '"' else '"$"', text)
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(quoted), dict):
            return value
    return {}


def flag_value(engine: Engine, spec: Spec, text: str) -> Any:
    if spec.nullable and text in ("", "None"):
        return None
    if spec.type in _EXPECTED:
        return chosen(spec, number(engine, spec, text))
    if spec.type in ("json", "record") or (
        spec.type == "json-or-str" and re.fullmatch(r"(?s)\s*\{.*\}\s*", text)
    ):
        value = parse_json(engine, text, sizes=spec.type == "record")
        if spec.type == "record" and not isinstance(value, dict | None):
            raise BadValueError("a JSON object")
        if spec.dashed_keys and isinstance(value, dict):
            return {key.replace("-", "_"): item for key, item in value.items()}
        return value
    if text.lstrip().startswith("{"):  # JSON that the engine parses later, by rules of its own
        with contextlib.suppress(BadJsonError):
            return parse_json(engine, text, sizes=False) if spec.choices is None else chosen(spec, text)
    return chosen(spec, text)


def dotted_value(engine: Engine, text: str, appends: bool) -> Any:
    """What `--flag.key text` puts under the key."""
    if appends:
        return text.split(",")
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    with contextlib.suppress(ValueError, OverflowError):
        return size(engine, text)
    return text


def key_value(spec: Spec, value: Any) -> Any:
    """A JSON value as pydantic, which is lenient about strings and numbers, converts it."""
    if spec.type == "any" or spec.type.startswith("json") or (value is None and spec.nullable):
        return chosen(spec, value) if isinstance(value, str) else value
    if spec.type == "bool":
        word = str(int(value) if isinstance(value, float) and value in (0, 1) else value).lower()
        if word not in (*TRUE_WORDS, *FALSE_WORDS):
            raise BadValueError("true or false")
        return word in TRUE_WORDS
    if spec.type in ("int", "float"):
        return chosen(spec, _key_number(spec, value))
    kind, expected = _SHAPES[spec.type]
    if spec.choices is None and not isinstance(value, kind):
        raise BadValueError(expected)
    return chosen(spec, value)


def _key_number(spec: Spec, value: Any) -> int | float:
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        if spec.type == "float":
            return float(value)
        if float(value).is_integer():
            return _within_64_bits(int(value) if isinstance(value, int) else int(float(value)))
    raise BadValueError(_EXPECTED[spec.type])


def variable_value(engine: Engine, spec: Spec, text: str) -> Any:
    if spec.type in _EXPECTED:
        return number(engine, spec, text)
    if spec.type != "bool":
        return chosen(spec, text)
    if not spec.true:
        try:
            return bool(int(text))
        except ValueError:
            raise BadValueError("0 or 1") from None
    word = text.lower() if spec.folds_case else text
    if spec.false and word not in (*spec.true, *spec.false):
        raise BadValueError(f"one of {', '.join((*spec.true, *spec.false))}")
    return word in spec.true


def meant_truth(text: str) -> bool | None:
    word = text.strip().strip("\"'").lower()
    return True if word in TRUE_WORDS else False if word in FALSE_WORDS else None
