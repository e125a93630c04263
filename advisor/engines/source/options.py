"""From the arguments of an `add_argument` call to what the inventory says about the flag."""

import ast
import re
from dataclasses import replace
from typing import Any, Literal

from advisor.catalog.inventory import Arity, Spec, Type
from advisor.engines.source.tree import Scope
from advisor.engines.source.values import UNKNOWN, choices_of, evaluate, scalar

# `add_argument`'s keywords. `type` and `action` are kept as source text, and the rest as values.
Options = dict[str, Any]
UNREAD = Spec(arity="*")

_TYPES: dict[str, Type] = {
    "str": "str",
    "nullable_str": "str",
    "int": "int",
    "float": "float",
    "human_readable_int": "size",
    "human_readable_int_or_auto": "size-or-auto",
    "json.loads": "json",
    "json_list_type": "json",
    "union_dict_and_str": "json-or-str",
}
_SWITCHES = ("store_true", "store_false", "store_const", "count", "BooleanOptionalAction")
_BARE_BY_DEFAULT = ("DeprecatedAction", "DeprecatedStoreTrueAction", "DeprecatedStoreConstAction")
_ARITIES: dict[object, Arity] = {0: "0", None: "1", 1: "1", "?": "?", "+": "+"}
_LOWER = r"\.lower\(\)(\.replace\('-', '_'\))?"
_NAME = r"--[a-z][a-z0-9]*(?:-[a-z0-9]+)*(?![\w-])|\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+"


def option_value(scope: Scope, key: str, node: ast.expr) -> Any:
    if key in ("type", "type_parser", "action"):
        text = ast.unparse(node).strip("'").removeprefix("argparse.")
        found = scope.find(text) if key != "action" and text not in _TYPES else None
        passes = (
            found and isinstance(found.node, ast.FunctionDef) and effect_of(found.scope, found.node) == "none"
        )
        return "str" if passes else text
    return evaluate(scope, node)


def effect_of(scope: Scope, function: ast.FunctionDef) -> Literal["none", "folds-case", "unknown"]:
    """What a parser or validator does to a value that it does not refuse."""
    nodes = [node for statement in scope.module.body_of(function) for node in ast.walk(statement)]
    results = {ast.unparse(node) for node in nodes if isinstance(node, ast.Return)}
    if not results or any(isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) for node in nodes):
        return "unknown"
    if not all(re.fullmatch(rf"return [a-z_]+({_LOWER})?", result) for result in results):
        return "unknown"
    return "folds-case" if any(".lower" in result for result in results) else "none"


def options_in(scope: Scope, given: dict[str, ast.expr]) -> Options:
    return {key: option_value(scope, key, node) for key, node in given.items() if key != "help"}


def flag_spec(flags: list[str], options: Options) -> tuple[str, Spec]:
    """The flag's name is its first long form."""
    name = next((flag for flag in flags if flag.startswith("--")), flags[0])
    aliases = tuple(flag for flag in flags if flag != name)
    action = options.get("action")
    if options.get("unread") and action not in _SWITCHES:
        return name, replace(UNREAD, aliases=aliases)
    bare = action in (*_SWITCHES, *_BARE_BY_DEFAULT)
    nargs = options.get("nargs", 0 if bare else None)
    arity = _ARITIES.get(nargs, "*") if isinstance(nargs, str | int | None) else "*"
    spec = Spec(arity=arity, aliases=aliases, default=scalar(options.get("default")))
    if arity != "0":
        spec = _typed(spec, options)
    elif action == "BooleanOptionalAction":
        spec = replace(
            spec, type="bool", negations=tuple(f"--no-{flag[2:]}" for flag in flags if flag[1] == "-")
        )
    else:
        spec = replace(spec, type="bool", default=spec.default is True and action != "store_false")
    if "error_message" in options:
        return name, retired(spec, name, options["error_message"], "removed")
    if "new_flag" in options or options.get("deprecated") is True:
        return name, retired(spec, name, options.get("new_flag"), "deprecated")
    return name, replace(spec, status="dead") if action == "DeprecatedAction" else spec


def _typed(spec: Spec, options: Options) -> Spec:
    text = options.get("type", "str")
    nullable = options.get("nullable", False) or text == "nullable_str"
    if wrapped := re.fullmatch(r"(optional_type|parse_type)\((.*)\)", text):
        text, nullable = wrapped[2], nullable or wrapped[1] == "optional_type"
    folds_case = text == "str.lower" or bool(re.fullmatch(rf"lambda (\w+): \1{_LOWER}", text))
    kind = "str" if folds_case or text.startswith("reject_removed_choice(") else _TYPES.get(text, "any")
    # A function that we do not know may turn other words into the choices.
    choices = choices_of(options.get("choices", UNKNOWN)) if kind != "any" else None
    return replace(spec, type=kind, choices=choices, folds_case=folds_case, nullable=nullable)


def retired(spec: Spec, name: str, hint: object, status: Any) -> Spec:
    """`spec` with the successors that the engine's own message names."""
    text = hint.strip() if isinstance(hint, str) else ""
    step = rf"({_NAME})(?:[ =]([\w.]+|'[^']*'))?"
    if whole := re.fullmatch(rf"(?:use |pass )?((?:{step} ?)+)", text):
        steps = re.findall(step, whole[1])
        instead = tuple(f"{new}={value.strip(chr(39))}" if value else new for new, value in steps)
        return replace(
            spec, status=status, instead=instead, equivalent=status == "removed" or "=" not in instead[0]
        )
    by_value = re.findall(rf"(--[\w-]+) instead of {name} (\w+)", text)
    named = re.findall(_NAME, re.sub(r"instead of [^,;]*", "", text))
    return replace(
        spec,
        status=status,
        instead=tuple(dict.fromkeys(other for other in named if other != name)),
        renamed=tuple((value, flag) for flag, value in by_value),
    )
