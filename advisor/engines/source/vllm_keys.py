"""The keys of vLLM's JSON flags: the fields of the config classes that pydantic builds from them."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from advisor.catalog.inventory import Spec, Type
from advisor.engines.source.options import effect_of
from advisor.engines.source.tree import Scope, keywords
from advisor.engines.source.values import Hints, choices_of, evaluate, fields_of, hints_of, scalar

Record = tuple[Scope, ast.ClassDef]
KEY_DEPTH = 2
_TYPES: dict[str, Type] = {
    "bool": "bool",
    "int": "int",
    "float": "float",
    "str": "str",
    "list": "list",
    "set": "list",
    "tuple": "list",
    "dict": "object",
}


class _Validator(NamedTuple):
    """One that sees a value before its annotation is enforced."""

    fields: list[object]  # none if it takes the whole object
    effect: str


def _validators(record: Record) -> Iterator[_Validator]:
    for scope, node in record[0].lineage(record[1]):
        for method in (member for member in node.body if isinstance(member, ast.FunctionDef)):
            for mark in (mark for mark in method.decorator_list if isinstance(mark, ast.Call)):
                if evaluate(scope, keywords(mark).get("mode")) in ("before", "wrap", "plain"):
                    effect = "allows-null" if "skip_none" in method.name else effect_of(scope, method)
                    yield _Validator([evaluate(scope, argument) for argument in mark.args], effect)


def record_type(record: Record) -> Type:
    """`record` if the class refuses keys that are not its fields."""
    marks = [ast.unparse(decorator) for decorator in record[1].decorator_list]
    strict = any("forbid" in mark or (mark.startswith("config") and "extra" not in mark) for mark in marks)
    rewritten = any(not item.fields and item.effect != "none" for item in _validators(record))
    return "record" if strict and not rewritten else "json"


def record_keys(flag: str, record: Record, depth: int = KEY_DEPTH) -> Iterator[tuple[str, Spec]]:
    validators = list(_validators(record))
    for key, (scope, member) in fields_of(*record).items():
        if (
            isinstance(member.value, ast.Call)
            and evaluate(scope, keywords(member.value).get("init")) is False
        ):
            continue
        hints = hints_of(scope, member.annotation)
        effects = {item.effect for item in validators if key in item.fields or "*" in item.fields}
        spec = Spec(default=scalar(evaluate(scope, member.value)))
        if "SkipValidation" in ast.unparse(member.annotation):
            yield f"{flag}.{key}", spec
        elif hints.kinds - {"None"} == {"record"} and hints.record and depth > 1:
            kind = "any" if "unknown" in effects else record_type(hints.record)
            yield f"{flag}.{key}", Spec(type=kind, nullable=True)
            yield from record_keys(f"{flag}.{key}", hints.record, depth - 1)
        else:
            yield f"{flag}.{key}", spec if "unknown" in effects else _typed(spec, hints, effects)


def _typed(spec: Spec, hints: Hints, effects: set[str]) -> Spec:
    kinds = hints.kinds - {"None"}
    nullable = "None" in hints.kinds or "allows-null" in effects
    if (
        "literal" in kinds
        and kinds <= {"literal", "str"}
        and all(isinstance(item, str) for item in hints.literals)
    ):
        choices = None if "str" in kinds else choices_of(hints.literals)
        return replace(
            spec, type="str", choices=choices, nullable=nullable, folds_case="folds-case" in effects
        )
    if kinds == {"literal"} and all(type(item) is int for item in hints.literals):
        return replace(spec, type="int", choices=choices_of(hints.literals), nullable=nullable)
    kind = _TYPES.get(kinds.pop()) if len(kinds) == 1 else None
    return replace(spec, type=kind, nullable=nullable) if kind else spec
