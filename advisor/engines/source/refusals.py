"""The places where an engine's source raises an error with a message. Nothing in it is run."""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from advisor.catalog.refusals import LONGEST_MARK, Refusal, RefusalScope, Vocabulary, mark, words_of
from advisor.catalog.store import Catalog
from advisor.engines.source.tree import FUNCTION, assignment, last_name, parse

HOLE = "\0"  # stands for a value that is filled in when the error is raised
MOST_MARKS, MOST_NAMES, FEWEST_WORDS = 4, 5, 3
_RAISES = re.compile(r"""raise \w[\w.]*\((?!\))|assert [^#]{0,400}?, \(?\s*f?["']|parser\.error\(""")
_FIELD = re.compile(r"%[-.\d]*[sdrf]|\{[\w!:.]*\}")
Locals = dict[str, ast.expr]


class Raise(NamedTuple):
    message: str
    reads: tuple[str, ...]  # the names in the conditions that lead to it, the nearest first
    asserted: bool


def read_refusals(
    db: Catalog, engine: str, package: Path, files: Sequence[str], vocabulary: Vocabulary
) -> set[Refusal]:
    scope = db.index(RefusalScope).get(engine)
    refusals = set()
    for path in map(Path, files):
        file = path.relative_to(package).as_posix()
        if scope and file.startswith(scope.skipped):
            continue
        for function in FUNCTION.finditer(path.read_text("utf-8-sig", "replace") + "\n"):
            for message, reads, asserted in raises_in(function[0]):
                names = tuple(vocabulary.meant(reads)[:MOST_NAMES])
                # An assertion that reads no setting guards the code's own workings.
                if (marks := marks_of(message)) and (names or not asserted or vocabulary.meant([message])):
                    refusals.add(Refusal(file, marks, names))
    return refusals


def marks_of(message: str) -> tuple[str, ...]:
    """None for a message with too few words of its own to be told from others."""
    # A word that touches a hole is not whole.
    runs = [words_of(piece) for piece in re.split(rf"[A-Za-z\d]*{HOLE}[A-Za-z\d]*", message)]
    pieces = [run[at : at + LONGEST_MARK] for run in runs for at in range(0, len(run), LONGEST_MARK)]
    pieces = [piece for piece in pieces if piece[1:]][:MOST_MARKS]
    return tuple(map(mark, pieces)) if sum(map(len, pieces)) >= FEWEST_WORDS else ()


def raises_in(function: str) -> list[Raise]:
    syntax = (
        parse(f"if 1:\n{function}" if function[0] == " " else function) if _RAISES.search(function) else None
    )
    return list(_block(syntax.body, (), {})) if syntax else []


def _block(body: Sequence[ast.stmt], reads: tuple[str, ...], known: Locals) -> Iterator[Raise]:
    for statement in body:
        tested = _reads(statement.test, known) if isinstance(statement, ast.If | ast.Assert) else ()
        if (pair := assignment(statement)) and isinstance(pair[0], ast.Name):
            known[pair[0].id] = pair[1]
        elif message := _message(statement):
            for text in _texts(message, known):
                yield Raise(text, (*tested, *reads), isinstance(statement, ast.Assert))
        for part in (statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())):
            for name in ("body", "orelse"):
                yield from _block(getattr(part, name, ()), (*tested, *reads), known)
        # What follows an early return is reached only where its condition does not hold.
        if isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Return | ast.Continue):
            reads = (*reads, *tested)


def _message(statement: ast.stmt) -> ast.expr | None:
    if isinstance(statement, ast.Assert):
        return statement.msg
    call = statement.exc if isinstance(statement, ast.Raise) else None
    if isinstance(statement, ast.Expr) and last_name(statement.value) == "error":
        call = statement.value if ast.unparse(statement).startswith("parser.") else None
    return call.args[0] if isinstance(call, ast.Call) and call.args else None


def _texts(node: ast.expr, known: Locals) -> list[str]:
    """Each text that an expression may give, with holes for what is not literal."""
    if isinstance(node, ast.Name) and node.id in known:
        return _texts(known[node.id], {})
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value]
    if isinstance(node, ast.JoinedStr):
        return ["".join(_texts(part, {})[0] for part in node.values)]
    if isinstance(node, ast.IfExp):
        return [*_texts(node.body, known), *_texts(node.orelse, known)]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        left, right = _texts(node.left, known), _texts(node.right, {})
        return [f"{text}{HOLE if right[1:] else right[0]}" for text in left]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        return [_FIELD.sub(HOLE, text) for text in _texts(node.left, known)]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "format":
        return [_FIELD.sub(HOLE, text) for text in _texts(node.func.value, known)]
    return [HOLE]


def _reads(node: ast.AST, known: Locals) -> tuple[str, ...]:
    """The last name in each attribute, call and variable. A local variable stands for its value too."""
    if isinstance(node, ast.Name):
        return (node.id, *(_reads(known[node.id], {}) if node.id in known else ()))
    if isinstance(node, ast.Attribute):
        owner = last_name(
            node.value
        )  # `speculative_config.method` is a setting, and `spec.model_type` is not
        return (f"{owner}.{node.attr}" if owner.endswith(("config", "args", "cfg")) else node.attr,)
    if isinstance(node, ast.Constant):
        return (node.value,) if isinstance(node.value, str) and "_" in node.value else ()
    return tuple(name for child in ast.iter_child_nodes(node) for name in _reads(child, known))
