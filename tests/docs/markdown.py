"""What the generated pages are made of."""

import ast
import importlib.util
import inspect
import re
from pathlib import Path

NOTICE = "<!-- Generated from the code and capability_db by `make docs`. -->"


def page(title, *parts):
    return "\n\n".join([f"{NOTICE}\n# {title}", *filter(None, parts)]) + "\n"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    cells = [[" ".join(str(cell).split()).replace("|", "\\|") for cell in line] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def docstring(thing):
    """That of a module, which may be given by name, or of a function or a class."""
    if isinstance(thing, str):  # read and not imported, since some modules need torch
        return ast.get_docstring(ast.parse(Path(importlib.util.find_spec(thing).origin).read_text()))
    text = inspect.cleandoc(thing.__doc__ or "")
    return "" if text.partition("(")[0] == thing.__name__ else text  # a dataclass makes one up


def remarks(kind):
    """For each field of a class and its bases, the comment above or beside it."""
    found = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("advisor."):
            fields = re.findall(r"(?m)((?:^    #.*\n)*)^    (\w+): (.*)", inspect.getsource(base))
            for above, name, rest in fields:
                beside = rest.partition("  # ")[2]
                words = [*above.replace("#", "").split(), "" if beside.startswith("noqa") else beside]
                found[name] = " ".join(words).strip().replace("<", "\\<")
    return found
