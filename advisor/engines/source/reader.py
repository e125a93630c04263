"""Everything that one copy of an engine's source shows.

The source overrides the version. A build that is no known release is taken to have the kernels of the
releases whose names are closest, and those fill any gap in what could be read.
"""

import ast
import gc
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from advisor.catalog.engines import Engine
from advisor.catalog.fingerprints import Fingerprint
from advisor.catalog.inventory import Spec
from advisor.catalog.store import Catalog
from advisor.engines.source import sglang_flags, sglang_variables, vllm_flags, vllm_variables
from advisor.engines.source.fingerprints import answer
from advisor.engines.source.strays import read_strays
from advisor.engines.source.tree import Tree
from advisor.engines.source.values import choices_of, evaluate
from advisor.support.records import record

_READERS: dict[str, dict[str, Callable[[Tree], dict[str, Spec]]]] = {
    "vllm": {"flags": vllm_flags.read_flags, "variables": vllm_variables.read_variables},
    "sglang": {"flags": sglang_flags.read_flags, "variables": sglang_variables.read_variables},
}


@record
class Shown:
    names: dict[str, Spec]
    fingerprints: dict[str, bool]
    gaps: dict[str, set[str]]  # for `flags` and `variables`, the modules and tables that could not be read


def read_source(db: Catalog, engine: Engine, package: Path, files: list[str]) -> Shown:
    collecting = gc.isenabled()
    gc.disable()  # syntax trees hold no cycles, and collecting among them takes longer than parsing
    try:
        return _read(db, engine, Tree(package, engine.name), files)
    finally:
        if collecting:
            gc.enable()


def _read(db: Catalog, engine: Engine, tree: Tree, files: list[str]) -> Shown:
    names: dict[str, Spec] = {}
    gaps = {"flags": {engine.name}, "variables": {engine.name}}
    for part, reader in _READERS.get(engine.name, {}).items():
        tree.gaps = set()
        names |= reader(tree)
        gaps[part] = tree.gaps
    tree.gaps = set()
    names |= _with_registries(engine, tree, names)
    names |= read_strays(files, db.all(Engine), names)
    answers = {item.name: answer(tree, item) for item in db.all(Fingerprint) if item.engine == engine.name}
    return Shown(names, {name: value for name, value in answers.items() if value is not None}, gaps)


def _with_registries(engine: Engine, tree: Tree, names: dict[str, Spec]) -> dict[str, Spec]:
    result: dict[str, Spec] = {}
    for registry in engine.registries:
        homes = (table.rpartition(".") for table in registry.tables)
        found = [(module, name) for home, _, name in homes if (module := tree.module(home))]
        tables = [choices_of(evaluate(module.scope, ast.Name(name))) for module, name in found]
        if len(found) == len(registry.tables) and all(tables):
            choices = choices_of([*registry.also, *(choice for table in tables for choice in table or ())])
            # Where the parser itself has choices, they stand.
            for name in (name for name in registry.names if name in names and not names[name].choices):
                result[name] = replace(
                    names[name], choices=choices, folds_case=registry.folds_case, nullable=True
                )
    return result
