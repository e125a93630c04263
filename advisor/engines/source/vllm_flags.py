"""vLLM's flags. It derives each from a config field's annotation, then adjusts a few by hand."""

import ast
import re
from dataclasses import replace
from typing import Any

from advisor.catalog.inventory import Spec
from advisor.engines.source.options import Options, flag_spec, option_value, options_in
from advisor.engines.source.tree import Module, Scope, Tree, assignment, keywords
from advisor.engines.source.values import Hints, evaluate, fields_of, hints_of
from advisor.engines.source.vllm_keys import Record, record_keys, record_type


def read_flags(tree: Tree) -> dict[str, Spec]:
    arguments = tree.module("vllm.engine.arg_utils")
    frontends = list(tree.modules("entrypoints/*/cli_args.py"))
    if not any("FrontendArgs" in module.scope.defined for module in frontends):
        tree.gaps.add("FrontendArgs")
    reader = _Reader(arguments.text if arguments else "")
    for module in filter(None, [arguments, *frontends]):
        for scope in (module.scope, *module.functions("add_argument(")):
            reader.run(scope, {})
        reader.add_frontend(module)
    parser = tree.module("vllm.utils.argparse_utils")
    if parser and "EnableDisableAction" in parser.scope.defined:
        return {name: _with_opposites(name, spec) for name, spec in reader.names.items()}
    return reader.names


def _with_opposites(name: str, spec: Spec) -> Spec:
    swap = {"enable": "disable", "disable": "enable"}
    matches = (re.fullmatch(r"--(enable|disable)(-.*)", flag) for flag in (name, *spec.aliases))
    opposites = tuple(f"--{swap[match[1]]}{match[2]}" for match in matches if match)
    return replace(spec, negations=spec.negations + opposites) if spec.negations else spec


class _Reader:
    """Follows the statements that build the parser. Anything else leaves a flag open to any value."""

    def __init__(self, text: str) -> None:
        self.names: dict[str, Spec] = {}
        sizes = re.search(r"human_readable_int_args = \{([^}]*)\}|if name in [({]([^)}]*)[)}]:", text)
        self._sizes = set(re.findall(r"\w+", sizes[0])) if sizes else set()
        self._dashed = set(re.findall(r'\.replace\("-", "_"\): v for k, v in self\.(\w+)\.items', text))

    def run(self, scope: Scope, local: dict[str, Any]) -> None:
        for statement in scope.body:
            match assignment(statement) or statement:
                case (ast.Name(name), ast.Call() | ast.Subscript() as value):
                    local.setdefault(name, self._value(scope, value, local))
                case (ast.Subscript(owner, ast.Constant(str(key))), ast.expr() as value):
                    self._value(scope, owner, local)[key] = option_value(scope, key, value)
                case ast.Delete([ast.Subscript(owner, ast.Constant(str(key)))]):
                    self._value(scope, owner, local).pop(key, None)
                case ast.Expr(ast.Call(ast.Attribute(_, "add_argument")) as call):
                    options = options_in(scope, keywords(call))
                    for spread in (keyword.value for keyword in call.keywords if keyword.arg is None):
                        options = self._value(scope, spread, local) | options
                    self._add([evaluate(scope, argument) for argument in call.args], options)
                case ast.Expr(
                    ast.Call(ast.Attribute(ast.Subscript(owner, ast.Constant("choices")), how), [item])
                ):
                    options = self._value(scope, owner, local)
                    gone = evaluate(scope, item)
                    kept = [choice for choice in options.get("choices", ()) if choice != gone]
                    options["choices"] = kept if how == "remove" else None

    def add_frontend(self, module: Module) -> None:
        """Every field of FrontendArgs is a flag."""
        node = module.scope.defined.get("FrontendArgs")
        if not isinstance(node, ast.ClassDef):
            return
        table = self._table((module.scope, node))
        for scope in module.functions("def _customize_cli_kwargs"):
            self.run(scope, {"frontend_kwargs": table})
        for key, options in table.items():
            extra = options.get("flags")
            self._add([f"--{key.replace('_', '-')}", *(extra if isinstance(extra, list) else ())], options)

    def _value(self, scope: Scope, node: ast.expr, local: dict[str, Any]) -> dict[str, Any]:
        """A table of options by field, or one field's options."""
        value: Any = None
        match node:
            case ast.Name(name):
                value = local.get(name)
            case ast.Call(ast.Name("get_kwargs"), [argument]):
                found = scope.resolve(argument)
                if found and isinstance(found.node, ast.ClassDef):
                    value = self._table((found.scope, found.node))
            case ast.Subscript(owner, ast.Constant(str(key))):
                value = self._value(scope, owner, local).get(key)
            case ast.Dict(keys, items):
                value = {}
                for label, item in zip(keys, items, strict=True):
                    name = evaluate(scope, label)
                    value |= (
                        {name: option_value(scope, name, item)} if label else self._value(scope, item, local)
                    )
        return value if isinstance(value, dict) else {"unread": True}

    def _table(self, record: Record) -> dict[str, Options]:
        table = {}
        for name, (scope, member) in fields_of(*record).items():
            hints = hints_of(scope, member.annotation)
            if "dict" in hints.kinds:
                hints.record = None
            table[name] = {"default": evaluate(scope, member.value), "field": name, "record": hints.record}
            table[name] |= self._derived(name, hints)
            table[name]["nullable"] = "None" in hints.kinds
        return table

    def _derived(self, name: str, hints: Hints) -> Options:
        kinds = hints.kinds
        if hints.record:
            return {"type": "json.loads"}
        if kinds == {"bool", "str", "None"}:
            return {"nargs": "?"}
        if "bool" in kinds:
            return {"action": "BooleanOptionalAction"}
        if "literal" in kinds:
            closed = "str" not in kinds
            return {"type": type(hints.literals[0]).__name__, "choices": hints.literals if closed else None}
        if kinds & {"tuple", "list", "set"}:
            inner = hints.element.kinds if hints.element else set()
            return {"nargs": "+", "type": next(iter(inner)) if inner in ({"int"}, {"float"}) else "str"}
        if "int" in kinds:
            sized = "human_readable_int" if name in self._sizes else "int"
            return {"type": "human_readable_int_or_auto" if name == "max_model_len" else sized}
        if "dict" in kinds and "float" not in kinds:
            return {"type": "union_dict_and_str" if kinds & {"str", "other", "record"} else "json.loads"}
        if "other" in kinds and "str" not in kinds:
            return {"type": "unknown"}
        return {"type": "float" if "float" in kinds else "str"}

    def _add(self, flags: list[Any], options: Options) -> None:
        if not flags or not all(
            isinstance(flag, str) and flag.startswith("-") and flag[1:] for flag in flags
        ):
            return
        name, spec = flag_spec(flags, options)
        if record := options.get("record"):
            spec = replace(spec, type=record_type(record), dashed_keys=options["field"] in self._dashed)
            self.names.update(record_keys(name, record))
        self.names[name] = spec
