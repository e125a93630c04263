"""SGLang's table of variables, with the deprecated and the removed ones."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from advisor.catalog.inventory import Spec, Type
from advisor.engines.source.options import retired
from advisor.engines.source.tree import Scope, Tree, keywords, last_name
from advisor.engines.source.values import evaluate, scalar

_TYPES: dict[str, Type] = {"EnvBool": "bool", "EnvInt": "int", "EnvFloat": "float", "EnvStr": "str"}


def read_variables(tree: Tree) -> dict[str, Spec]:
    module = tree.module("sglang.srt.environ")
    table = module.scope.defined.get("Envs") if module else None
    if module is None or table is None:
        tree.gaps.add("Envs")
        return {}
    scope = module.scope
    forgiving, blank_is_unset = "using default" in module.text, "_empty_is_unset" in module.text
    true, false = _truth(scope)
    switch: dict[str, Any] = {"true": true, "false": false, "folds_case": True}
    names = {}
    for name, call in scope.enter(table).defined.items():
        if isinstance(call, ast.Call) and name.isupper():
            kind = _TYPES.get(last_name(call).removesuffix("WithAlias"), "any")
            default = scalar(evaluate(scope, next(iter(call.args), None)))
            names[name] = Spec(
                type=kind,
                default=default,
                nullable=blank_is_unset and kind != "str",
                forgiving=forgiving,
                **(switch if kind == "bool" else {}),
            )
            if isinstance(old := evaluate(scope, keywords(call).get("deprecated_name")), str):
                names[old] = replace(names[name], status="deprecated", instead=(name,), equivalent=True)
    names |= dict(_deprecated(scope, scope.defined.get("_DEPRECATED_ENVS"), names))
    removed = evaluate(scope, ast.Name("REMOVED_ENVS"))
    for name, hint in removed.items() if isinstance(removed, dict) else ():
        names[name] = retired(Spec(), name, hint, "removed")
    # The old prefix is listed as one name; what follows it is any variable's.
    rewritten = 'key.replace("SGL_", "SGLANG_"' in module.text
    if rewritten or isinstance(removed, dict):
        names["SGL_*"] = Spec(
            status="deprecated" if rewritten else "removed", instead=("SGLANG_*",), equivalent=True
        )
    return names


def _truth(scope: Scope) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words that EnvBool takes as true, and as false."""
    found = scope.resolve(ast.Attribute(ast.Name("EnvBool"), "parse"))
    body = scope.module.body_of(found.node) if found and isinstance(found.node, ast.FunctionDef) else []
    tests = [node.test for node in body if isinstance(node, ast.If) and isinstance(node.test, ast.Compare)]
    match [evaluate(scope, test.comparators[0]) for test in tests if isinstance(test, ast.Compare)]:
        case [list(true), list(false)]:
            return tuple(true), tuple(false)
    scope.module.tree.gaps.add("EnvBool")
    return ("true", "1", "yes", "y", "on"), ("false", "0", "no", "n", "off")


def _deprecated(scope: Scope, node: ast.AST | None, live: dict[str, Spec]) -> Iterator[tuple[str, Spec]]:
    entries: list[tuple[object, ast.expr]] = []
    match node:
        case ast.BinOp(left, _, right):
            yield from _deprecated(scope, left, live)
            yield from _deprecated(scope, right, live)
        case ast.Dict(keys, values):
            entries = [(evaluate(scope, key), value) for key, value in zip(keys, values, strict=True)]
        case ast.DictComp(_, value, [loop]) if isinstance(listed := evaluate(scope, loop.iter), list):
            entries = [(name, value) for name in listed]
    for name, call in entries:
        if not isinstance(name, str) or not isinstance(call, ast.Call):
            continue
        given = keywords(call)
        if isinstance(new := evaluate(scope, given.get("replacement") or next(iter(call.args), None)), str):
            same = "transform" not in given
            yield name, replace(live.get(new, Spec()), status="deprecated", instead=(new,), equivalent=same)
        else:
            # One that is still in the table is still read.
            status = "deprecated" if name in live else "dead"
            yield name, retired(live.get(name, Spec()), name, evaluate(scope, given.get("note")), status)
