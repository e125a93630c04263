"""SGLang's flags: annotated fields of its argument groups, and a few that ServerArgs adds by hand."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog.inventory import Spec
from advisor.engines.source.options import Options, flag_spec, options_in, retired
from advisor.engines.source.tree import Module, Scope, Tree, keywords, last_name
from advisor.engines.source.values import evaluate, hints_of, subscripts


def read_flags(tree: Tree) -> dict[str, Spec]:
    server = tree.module("sglang.srt.server_args")
    declared = [item for scope, node in _groups(tree, server) for item in _declared(scope, node)]
    for scope in (server.scope, *server.functions("add_argument(")) if server else ():
        declared += _added(scope)
    names = dict(flag_spec(flags, options) for flags, options in declared)

    choices = tree.module("sglang.srt.arg_groups.choices")
    for field, renamed in _table(choices.scope, "REMOVED_CHOICES").items() if choices else ():
        if (name := f"--{field.replace('_', '-')}") in names and isinstance(renamed, dict):
            pairs = ((old, new) for old, new in renamed.items() if isinstance(new, str) and " " not in new)
            names[name] = replace(names[name], renamed=tuple(pairs))
    for name, hint in _table(server.scope, "REMOVED_FLAGS").items() if server else ():
        names[name] = retired(Spec(arity="?"), name, hint, "removed")
    return names


def _groups(tree: Tree, server: Module | None) -> Iterator[tuple[Scope, ast.ClassDef]]:
    """The classes whose fields are flags. ServerArgs lists them; failing that, most are in one folder."""
    listed = server.scope.defined.get("_INPUT_NAMESPACES") if server else None
    homes = [server] if server else []
    if server and isinstance(listed, ast.List | ast.Tuple):
        for item in listed.elts:
            found = server.scope.resolve(item)
            if found and isinstance(found.node, ast.ClassDef):
                yield from found.scope.lineage(found.node)
            else:
                tree.gaps.add(ast.unparse(item))
    else:
        homes += tree.modules("srt/arg_groups/fields/[!_]*.py")
    for module in homes:
        yield from ((module.scope, node) for node in module.scope.body if isinstance(node, ast.ClassDef))


def _table(scope: Scope, name: str) -> dict[str, object]:
    table = evaluate(scope, ast.Name(name))
    return table if isinstance(table, dict) else {}


def _added(scope: Scope) -> Iterator[tuple[list[str], Options]]:
    for statement in scope.body:
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(_, "add_argument")) as call):
                flags = [evaluate(scope, argument) for argument in call.args]
                if flags and all(isinstance(flag, str) and flag.startswith("--") for flag in flags):
                    spread = any(keyword.arg is None for keyword in call.keywords)
                    yield flags, options_in(scope, keywords(call)) | {"unread": spread}


def _declared(scope: Scope, group: ast.ClassDef) -> Iterator[tuple[list[str], Options]]:
    for member in group.body:
        match member:
            case ast.AnnAssign(
                ast.Name(field), ast.Subscript(ast.Name("A" | "Annotated")) as annotation, default
            ):
                hint, *marks = subscripts(annotation)
                calls = [mark for mark in marks if isinstance(mark, ast.Call)]
                given = next((keywords(call) for call in calls if last_name(call) == "Arg"), None)
                if given is None and len(calls) == len(marks):
                    continue  # neither Arg(...) nor a line of help
                options = _field_options(scope, hint, given or {})
                if options.get("no_cli") is not True:
                    name, aliases = options.get("cli_name"), options.get("aliases")
                    flags = [name if isinstance(name, str) else f"--{field.replace('_', '-')}"]
                    flags += aliases if isinstance(aliases, list) else []
                    yield flags, {"default": evaluate(scope, default)} | options


def _field_options(scope: Scope, hint: ast.expr, given: dict[str, ast.expr]) -> Options:
    options = options_in(scope, given)
    if "action" in options:
        options.pop("choices", None)
        options.pop("nargs", None)
        extra = given.get("action_kwargs")
        if isinstance(extra, ast.Dict):
            pairs = zip(extra.keys, extra.values, strict=True)
            options |= options_in(scope, {str(evaluate(scope, key)): value for key, value in pairs})
        return options
    hints = hints_of(scope, hint)
    kinds = hints.kinds - {"None"}
    if kinds == {"literal"}:
        options.setdefault("choices", hints.literals)
        kinds = {type(hints.literals[0]).__name__}
    elif kinds == {"list"} and "type_parser" not in options:
        options.setdefault("nargs", "+")
        kinds = hints.element.kinds if hints.element else kinds
    elif kinds == {"bool"}:
        return options | {"action": "store_true"}
    plain = next(iter(kinds)) if kinds in ({"int"}, {"float"}) else "str"
    return options | {"type": options.get("type_parser", plain)}
