"""vLLM's table of variables. Each entry is a small function, whose shape says how the value is read."""

import ast
import re
from dataclasses import replace

from advisor.catalog.inventory import Scalar, Spec
from advisor.engines.source.options import retired
from advisor.engines.source.tree import Scope, Tree, keywords, last_name
from advisor.engines.source.values import choices_of, evaluate, scalar

_READ = re.compile(r"os\.(?:(?:getenv|environ\.get)\(NAME(?:, ([^()]*))?\)|environ\[NAME\])")
# How the text of the variable, written `@`, is used.
_INTEGER_TRUTH = r"bool\(int\(@\).*|maybe_convert_bool\(@\)"
_WORD_TRUTH = r"@(?P<methods>(?:\.strip\(\)|\.lower\(\))*) (?:==|in) (?P<words>'\w+'|[(\[{]['\w, ]+[)\]}])"
_NUMBER = r"(?:int\(|maybe_convert_)?(?P<type>int|float)\(@\)\)?(?: if .*)?"


def read_variables(tree: Tree) -> dict[str, Spec]:
    module = tree.module("vllm.envs")
    table = module.scope.defined.get("environment_variables") if module else None
    if module is None or not isinstance(table, ast.Dict):
        tree.gaps.add("environment_variables")
        return {}
    names = {}
    for key, reader in zip(table.keys, table.values, strict=True):
        if isinstance(name := evaluate(module.scope, key), str):
            names[name] = _spec(module.scope, name, reader)
        else:
            tree.gaps.add("environment_variables")
    removed = evaluate(module.scope, ast.Name("removed_environment_variables"))
    for name, hint in removed.items() if isinstance(removed, dict) else ():
        names[name] = retired(Spec(), name, hint, "removed")
    return names | _singled_out(tree)


def _singled_out(tree: Tree) -> dict[str, Spec]:
    """Retired variables that the check of the environment tolerates with one value and refuses otherwise."""
    platform = tree.module("vllm.platforms.interface")
    pattern = r'if env == "(\w+)":\s+if value != "(\w+)":\s+raise'
    found = re.findall(pattern, platform.text) if platform else []
    return {name: Spec(status="removed", choices=(value,)) for name, value in found}


def _spec(scope: Scope, name: str, reader: ast.expr) -> Spec:
    if isinstance(reader, ast.Call) and last_name(reader) == "env_with_choices":
        given = dict(zip(("name", "default", "choices", "case_sensitive"), reader.args, strict=False))
        values = {key: evaluate(scope, node) for key, node in (given | keywords(reader)).items()}
        return Spec(
            type="str",
            default=scalar(values.get("default")),
            choices=choices_of(values.get("choices")),
            folds_case=values.get("case_sensitive") is False,
        )
    if (
        isinstance(reader, ast.Name)
        and (found := scope.find(reader.id))
        and isinstance(found.node, ast.FunctionDef)
    ):
        inside = found.scope.enter(found.node)
        for node in (node for statement in inside.body for node in ast.walk(statement)):
            # `int(text)` that nothing catches, or that is caught only to be raised again
            if isinstance(node, ast.Return) and re.fullmatch(r"int\(\w+\)", ast.unparse(node.value or node)):
                return Spec(type="int")
        return Spec()
    return _read_by(name, ast.unparse(reader.body)) if isinstance(reader, ast.Lambda) else Spec()


def _read_by(name: str, text: str) -> Spec:
    text = text.replace(f"'{name}'", "NAME")
    read = _READ.search(text)
    if read is None:
        return Spec()
    shape = text.replace(read[0], "@")
    fallback = (read[1] or "None").strip("'")
    if re.fullmatch(_INTEGER_TRUTH, shape):
        otherwise = {"True": True, "False": False}.get(shape.rpartition(" else ")[2])
        return Spec(type="bool", default=bool(int(fallback)) if fallback.isdigit() else otherwise)
    if match := re.fullmatch(_WORD_TRUTH, shape):
        spec = Spec(type="bool", true=tuple(re.findall(r"\w+", match["words"])), folds_case="lower" in shape)
        return replace(spec, default=(fallback.lower() if spec.folds_case else fallback) in spec.true)
    if match := re.fullmatch(_NUMBER, shape):
        spec = Spec(type="int" if match["type"] == "int" else "float", nullable=" if @" in shape)
        return replace(spec, default=None if shape.endswith(" else None") else _number(fallback, spec.type))
    return (
        Spec(type="str", default=fallback if (read[1] or "").startswith("'") else None)
        if shape == "@"
        else Spec()
    )


def _number(text: str, kind: str) -> Scalar:
    try:
        return int(text) if kind == "int" else scalar(float(text))
    except ValueError:
        return None
