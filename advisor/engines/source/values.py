"""The values of constant expressions, and the types in annotations."""

import ast
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from advisor.catalog.inventory import Scalar
from advisor.engines.source.tree import MAX_HOPS, Scope, keywords, last_name, parse

UNKNOWN: Any = object()
_COLLECTIONS = ("list", "tuple", "set", "frozenset", "sorted")


def evaluate(scope: Scope, node: ast.AST | None, hops: int = MAX_HOPS) -> Any:
    """A scalar, a list or a dict, following names through the package; else UNKNOWN."""
    if isinstance(node, ast.Constant):
        return node.value
    if node is None or not hops:
        return UNKNOWN
    hops -= 1
    match node:
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return _sequence(scope, items, hops)
        case ast.Dict(keys, values):
            names = [evaluate(scope, key, hops) for key in keys]
            if all(isinstance(name, str) for name in names):
                return {name: _shallow(scope, value, hops) for name, value in zip(names, values, strict=True)}
        case ast.BinOp(left, ast.Add(), right):
            return _sequence(scope, [ast.Starred(left), ast.Starred(right)], hops)
        case ast.Name() | ast.Attribute():
            return _named(scope, node, hops)
        case ast.Call():
            return _called(scope, node, hops)
    return UNKNOWN


def _shallow(scope: Scope, node: ast.expr, hops: int) -> Any:
    """A table's value, unless getting it would mean opening another module, as for a registry of classes."""
    return UNKNOWN if last_name(node) in scope.module.scope.imported else evaluate(scope, node, hops)


def _sequence(scope: Scope, items: list[ast.expr], hops: int) -> Any:
    result: list[Any] = []
    for item in items:
        part = (
            evaluate(scope, item.value, hops)
            if isinstance(item, ast.Starred)
            else [evaluate(scope, item, hops)]
        )
        if not isinstance(part, list | dict) or UNKNOWN in part:
            return UNKNOWN
        result += part
    return result


def _named(scope: Scope, node: ast.expr, hops: int) -> Any:
    found = scope.resolve(node)
    if found is None:
        return UNKNOWN
    if isinstance(found.node, ast.ClassDef):  # an enumeration
        return [name for name in found.scope.enter(found.node).defined if name.isupper()] or UNKNOWN
    if isinstance(found.node, ast.Subscript) and last_name(found.node) == "Literal":
        return hints_of(found.scope, found.node).literals or UNKNOWN
    value = evaluate(found.scope, found.node, hops)
    if not isinstance(value, list):
        return value
    items: list[ast.expr] = [ast.Starred(ast.List([ast.Constant(item) for item in value]))]
    for statement in found.scope.body:
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method), [more])) if name == last_name(node):
                if method in ("add", "append", "extend", "update"):
                    items.append(more if method in ("add", "append") else ast.Starred(more))
            case ast.AugAssign(ast.Name(name), _, more) if name == last_name(node):
                items.append(ast.Starred(more))
    return value if len(items) == 1 else _sequence(found.scope, items, hops)


def _called(scope: Scope, call: ast.Call, hops: int) -> Any:
    name = last_name(call)
    if name in (*_COLLECTIONS, "get_args") and len(call.args) == 1:
        return _sequence(scope, [ast.Starred(call.args[0])], hops)
    if name == "keys" and isinstance(call.func, ast.Attribute):
        return _sequence(scope, [ast.Starred(call.func.value)], hops)
    if name in ("Field", "field"):
        return evaluate(scope, keywords(call).get("default") or next(iter(call.args), None), hops)
    if isinstance(call.func, ast.Name) and name.endswith("_choices") and (found := scope.find(name)):
        inside = found.scope.enter(found.node)
        if inside.body and isinstance(inside.body[-1], ast.Return):
            return evaluate(inside, inside.body[-1].value, hops)
    return UNKNOWN


def scalar(value: Any) -> Scalar:
    finite = not isinstance(value, float) or math.isfinite(value)
    return value if isinstance(value, bool | int | float | str) and finite else None


def choices_of(value: Any) -> tuple[str | int, ...] | None:
    options = (
        {item for item in value if isinstance(item, str | int)} if isinstance(value, list | dict) else ()
    )
    return tuple(sorted(options, key=lambda item: (isinstance(item, str), item))) or None


@dataclass
class Hints:
    """The alternatives in an annotation."""

    kinds: set[str] = field(default_factory=set)  # built-in names, "None", "literal", "record" and "other"
    literals: list[Any] = field(default_factory=list)
    element: "Hints | None" = None  # of a list, set or tuple
    record: tuple[Scope, ast.ClassDef] | None = None  # a dataclass


def hints_of(scope: Scope, annotation: ast.AST) -> Hints:
    hints = Hints()
    _collect(scope, annotation, hints, MAX_HOPS)
    return hints


def subscripts(node: ast.Subscript) -> list[ast.expr]:
    return node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]


def _collect(scope: Scope, node: ast.AST, hints: Hints, hops: int) -> None:
    name = last_name(node)
    parts: list[ast.AST] = []
    match node:
        case ast.Constant(None):
            hints.kinds.add("None")
        case ast.Constant(str(text)) if (syntax := parse(text)) and syntax.body:
            parts = [getattr(syntax.body[0], "value", syntax)]
        case ast.BinOp(left, _, right):
            parts = [left, right]
        case ast.Subscript() if name in ("Annotated", "A", "SkipValidation", "InitVar"):
            parts = [subscripts(node)[0]]
        case ast.Subscript() if name in ("Union", "Optional", "Literal"):
            parts = list(_alternatives(name, subscripts(node), hints))
        case _ if name.lower() in ("bool", "int", "float", "str", "dict", "list", "set", "tuple"):
            hints.kinds.add(name.lower())
            if isinstance(node, ast.Subscript) and name.lower() != "dict" and hops:
                hints.element = Hints()
                _collect(scope, subscripts(node)[0], hints.element, 0)
        case _:
            _follow(scope, node, hints, hops)
    for part in parts:
        _collect(scope, part, hints, hops)
    if name == "Literal" and "other" in hints.kinds:
        hints.kinds.add("str")  # some of its values are out of sight, so any may be among them


def _alternatives(name: str, items: list[ast.expr], hints: Hints) -> Iterator[ast.expr]:
    if name == "Optional":
        hints.kinds.add("None")
    for item in items:
        if name == "Literal" and isinstance(item, ast.Constant) and item.value is not None:
            hints.kinds.add("literal")
            hints.literals.append(item.value)
        else:
            yield item


def _follow(scope: Scope, node: ast.AST, hints: Hints, hops: int) -> None:
    found = scope.resolve(node) if hops else None
    if found is None:
        hints.kinds.add("other")
    elif not isinstance(found.node, ast.ClassDef):
        _collect(found.scope, found.node, hints, hops - 1)
    elif any(last_name(decorator) in ("config", "dataclass") for decorator in found.node.decorator_list):
        hints.kinds.add("record")
        hints.record = hints.record or (found.scope, found.node)
    else:
        hints.kinds.add("dict" if "dict" in map(last_name, found.node.bases) else "other")


def fields_of(scope: Scope, node: ast.ClassDef) -> dict[str, tuple[Scope, ast.AnnAssign]]:
    """A dataclass's fields, inherited ones included."""
    return {
        member.target.id: (home, member)
        for home, ancestor in reversed(list(scope.lineage(node)))
        for member in ancestor.body
        if isinstance(member, ast.AnnAssign)
        and isinstance(member.target, ast.Name)
        and last_name(member.annotation) != "ClassVar"
    }
