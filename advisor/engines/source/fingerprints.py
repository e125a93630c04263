"""Answers the questions in capability_db/fingerprints.yaml from an engine's source."""

import ast

from advisor.catalog.fingerprints import Fingerprint
from advisor.engines.source.tree import Tree, last_name

_BARE_BASES = ("object", "ABC", "Generic", "Protocol")


def answer(tree: Tree, fingerprint: Fingerprint) -> bool | None:
    """None if the source that would settle it is missing or has moved."""
    module = tree.module(fingerprint.file.removesuffix(".py").replace("/", "."))
    if module is None:
        return None
    if fingerprint.subscripts:
        bodies = [scope.body for scope in module.functions(f"def {fingerprint.inside}(")]
        nodes = (node for body in bodies for statement in body for node in ast.walk(statement))
        targets = (node.value for node in nodes if isinstance(node, ast.Subscript))
        return any(isinstance(target, ast.Name) and target.id == fingerprint.subscripts for target in targets)
    found = module.scope.find(fingerprint.inside)
    if found is None or not isinstance(found.node, ast.ClassDef):
        return None
    lineage = list(found.scope.lineage(found.node))
    if any(fingerprint.lacks_method in scope.enter(ancestor).defined for scope, ancestor in lineage):
        return False
    # A base that could not be read may define it.
    bases = [base for _, ancestor in lineage for base in ancestor.bases if last_name(base) not in _BARE_BASES]
    return True if len(bases) == len(lineage) - 1 else None
