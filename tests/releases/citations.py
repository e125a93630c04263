"""Which of the engine's code that capability_db cites differs between two releases."""

import ast
import functools
import re
from collections import defaultdict

CITED = re.compile(r"(vllm|sglang) (\d[\d.]*):? (\1/\S+\.py)(?::(\d+))?", re.IGNORECASE)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def citations(db, engine):
    """Each (release, path, line) that is cited, with the entries that cite it. The line may be None."""
    found = defaultdict(set)
    for file, sections in db.documents.items():
        for entry in (entry for entries in sections.values() for entry in entries):
            label = entry.get("code") or entry.get("fact") or entry.get("name") or file.name
            for name, release, path, line in CITED.findall(str(entry)):
                if name.lower() == engine:
                    found[release, path, int(line) if line else None].add(label)
    return found


@functools.cache
def parsed(file):
    return ast.parse(file.read_bytes()) if file.is_file() else None


def enclosing(node, line):
    """The names of the classes and functions around a line, outermost first."""
    for child in node.body if node and line else ():
        if isinstance(child, DEFINITIONS) and child.lineno <= line <= child.end_lineno:
            return (child.name, *enclosing(child, line))
    return ()


def code_of(node, names):
    """A definition without its comments and layout, or None if it is not there."""
    for name in names:
        inside = node.body if node else ()
        node = next((each for each in inside if isinstance(each, DEFINITIONS) and each.name == name), None)
    return node and ast.dump(node)


def changed(cited, folder_of, old, new):
    """(place, what happened, entries) for each cited definition, or whole file where none is named."""
    places = defaultdict(set)
    for (release, path, line), labels in cited.items():
        places[path, enclosing(parsed(folder_of(release) / path), line)] |= labels
    for (path, names), labels in sorted(places.items()):
        before, after = (code_of(parsed(folder_of(release) / path), names) for release in (old, new))
        if before and before != after:
            yield f"{path} {'.'.join(names)}".strip(), "changed" if after else "is gone", sorted(labels)
