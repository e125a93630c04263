"""An engine's package as syntax trees, parsed only as far as a question needs. Nothing in it is run."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

# A function with its whole body. Most of a module is function bodies, and few of them are ever needed.
FUNCTION = re.compile(r"^( *)(?:async )?def (\w+)\(.*\n(?:\1[ )].*\n|[ ]*(?:#.*)?\n)*", re.MULTILINE)
MAX_HOPS = 12


def parse(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def last_name(node: ast.AST | None) -> str:
    """`c` for `c`, `a.b.c`, `a.c(x)` and `c[x]`."""
    while isinstance(node, ast.Call | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def keywords(call: ast.Call) -> dict[str, ast.expr]:
    return {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}


def statements(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """A block's statements in order, with those of every branch and loop in it."""
    for statement in body:
        if isinstance(statement, ast.If | ast.Try | ast.With | ast.For):
            for block in ("body", "orelse"):
                yield from statements(getattr(statement, block, ()))
        else:
            yield statement


def assignment(statement: ast.stmt) -> tuple[ast.expr, ast.expr] | None:
    if isinstance(statement, ast.Assign):
        return statement.targets[0], statement.value
    if isinstance(statement, ast.AnnAssign) and statement.value:
        return statement.target, statement.value
    return None


class Found(NamedTuple):
    """A class, a function or an assigned expression, with the scope in which its names are looked up."""

    scope: "Scope"
    node: ast.AST


class Scope:
    """The names that a module, a class body or a function body binds."""

    def __init__(self, module: "Module", body: Iterable[ast.stmt], outer: "Scope | None" = None) -> None:
        self.module, self.outer = module, outer
        self.body = list(statements(body))
        self.defined: dict[str, ast.AST] = {}
        self.imported: dict[str, tuple[str, str]] = {}
        self.starred: list[str] = []
        for statement in self.body:
            if isinstance(statement, ast.ImportFrom):
                package = module.package.rsplit(".", statement.level - 1)[0] if statement.level else ""
                origin = ".".join(filter(None, [package, statement.module]))
                self.imported |= {item.asname or item.name: (origin, item.name) for item in statement.names}
                self.starred += [origin for item in statement.names if item.name == "*"]
            elif isinstance(statement, ast.ClassDef | ast.FunctionDef):
                self.defined[statement.name] = statement
            elif (pair := assignment(statement)) and isinstance(pair[0], ast.Name):
                # The first binding stands: later ones are mostly stand-ins for when types are not checked.
                self.defined.setdefault(pair[0].id, pair[1])

    def find(self, name: str, hops: int = MAX_HOPS) -> Found | None:
        if name in self.imported and hops:
            origin, original = self.imported[name]
            module = self.module.tree.module(origin)
            return module.scope.find(original, hops - 1) if module else None
        if name in self.defined:
            return Found(self, self.defined[name])
        for module in map(self.module.tree.module, self.starred if hops else ()):
            if module and (found := module.scope.find(name, hops - 1)):
                return found
        return self.outer.find(name, hops) if self.outer else None

    def resolve(self, node: ast.AST) -> Found | None:
        """What a name, or an attribute of a class, stands for."""
        if isinstance(node, ast.Name):
            return self.find(node.id)
        if isinstance(node, ast.Attribute) and (owner := self.resolve(node.value)):
            inside = owner.scope.enter(owner.node)
            return Found(inside, inside.defined[node.attr]) if node.attr in inside.defined else None
        return None

    def enter(self, node: ast.AST) -> "Scope":
        """The scope inside a class or a function of this one."""
        if isinstance(node, ast.FunctionDef):
            return Scope(self.module, self.module.body_of(node), self)
        return Scope(self.module, node.body if isinstance(node, ast.ClassDef) else (), self)

    def lineage(self, node: ast.ClassDef, hops: int = MAX_HOPS) -> Iterator[tuple["Scope", ast.ClassDef]]:
        """A class, then those of its ancestors that the package defines."""
        yield self, node
        for base in node.bases if hops else ():
            found = self.resolve(base.value if isinstance(base, ast.Subscript) else base)
            if found and isinstance(found.node, ast.ClassDef):
                yield from found.scope.lineage(found.node, hops - 1)


class Module:
    def __init__(self, tree: "Tree", package: str, text: str) -> None:
        self.tree, self.package, self.text = tree, package, text
        self._bodies: list[str] = []
        syntax = parse(FUNCTION.sub(self._set_aside, text + "\n"))
        if syntax is None:  # a string with unindented lines hid the end of a function
            self._bodies, syntax = [], parse(text)
        self.readable = syntax is not None
        self.scope = Scope(self, syntax.body if syntax else ())

    def _set_aside(self, match: re.Match[str]) -> str:
        self._bodies.append(f"if 1:\n{match[0]}" if match[1] else match[0])
        return f"{match[1]}def {match[2]}(): {len(self._bodies) - 1}\n"

    def source_of(self, function: ast.FunctionDef) -> str:
        if not self._bodies:
            return ast.unparse(function)
        return self._bodies[int(ast.unparse(function.body[0]))]

    def body_of(self, function: ast.FunctionDef) -> list[ast.stmt]:
        syntax = parse(self.source_of(function))
        if syntax is None:
            self.tree.gaps.add(function.name)
        whole = next(statements(syntax.body), None) if syntax else None
        return list(getattr(whole, "body", ()))

    def functions(self, containing: str) -> Iterator[Scope]:
        """The insides of the functions and methods whose text has this in it."""
        for node in self.scope.body:
            for member in node.body if isinstance(node, ast.ClassDef) else [node]:
                if isinstance(member, ast.FunctionDef) and containing in self.source_of(member):
                    yield self.scope.enter(member)


class Tree:
    def __init__(self, package: Path, name: str) -> None:
        self.package, self.name = package, name
        self.gaps: set[str] = set()  # what was asked for, and is missing or does not parse
        self._modules: dict[str, Module | None] = {}

    def module(self, name: str) -> Module | None:
        """A module of this package by its dotted name; None for any other."""
        top, *parts = name.split(".")
        if top != self.name:
            return None
        if name not in self._modules:
            self._modules[name] = self._load(name, self.package.joinpath(*parts))
        if self._modules[name] is None:
            self.gaps.add(name)
        return self._modules[name]

    def modules(self, pattern: str) -> Iterator[Module]:
        for path in sorted(self.package.glob(pattern)):
            parts = path.relative_to(self.package).with_suffix("").parts
            if module := self.module(".".join((self.name, *parts))):
                yield module

    def find(self, dotted: str) -> Found | None:
        home, _, name = dotted.rpartition(".")
        module = self.module(home)
        return module.scope.find(name) if module else None

    def _load(self, name: str, stem: Path) -> Module | None:
        for path, package in ((stem / "__init__.py", name), (Path(f"{stem}.py"), name.rpartition(".")[0])):
            try:
                if path.is_file():
                    module = Module(self, package, path.read_text("utf-8-sig", "replace"))
                    return module if module.readable else None
            except OSError:
                break
        return None
