"""Variables that an engine reads outside its central table, found by their quoted names."""

import ast
import contextlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import Spec
from advisor.engines.source.tree import last_name, parse

_CALL = re.compile(rb"(get_bool_env_var|get_int_env_var)\(\s*$")
_WORDS = Spec(type="bool", true=("true", "1"), folds_case=True, listed=False)


def read_strays(
    files: Iterable[str], engines: Iterable[Engine], table: Mapping[str, Spec]
) -> dict[str, Spec]:
    """Any quoted name counts as read, since calling a live variable dead is the worse mistake."""
    patterns = [_pattern(engine.prefixes) for engine in engines]
    names: dict[str, Spec] = {}
    for path in files:
        data = b""
        with contextlib.suppress(OSError), open(path, "rb", buffering=0) as stream:  # noqa: PTH123 (thousands)
            data = stream.read()
        for start, name in _quoted(data, patterns):
            spec = _spec(data, start)
            if name not in table:
                # Where two places read it differently, nothing is claimed about its values.
                names[name] = spec if names.get(name, spec) == spec else Spec(listed=False)
            elif spec.true and (
                disputed := tuple(word for word in table[name].true if word not in spec.true)
            ):
                names[name] = replace(table[name], disputed=disputed)
    return names


def _pattern(prefixes: Iterable[str]) -> re.Pattern[bytes]:
    # One that opens with a literal crosses these tens of megabytes ten times faster than one that does not.
    return re.compile(f"(?:{'|'.join(map(re.escape, prefixes))})[A-Z0-9_]*[A-Z0-9]([\"'])".encode())


def _quoted(data: bytes, patterns: list[re.Pattern[bytes]]) -> Iterator[tuple[int, str]]:
    for pattern in patterns:
        for match in pattern.finditer(data):
            if data.endswith(match[1], 0, match.start()):
                yield match.start(), match[0][:-1].decode()


def _spec(data: bytes, start: int) -> Spec:
    call = _CALL.search(data, max(0, start - 80), start - 1)
    syntax = parse(data[call.start() : data.find(b")", start) + 1].decode(errors="replace")) if call else None
    match syntax.body if syntax else None:
        case [ast.Expr(ast.Call(function, [_, *rest], named))]:
            given = [getattr(node, "value", None) for node in (*rest, *(item.value for item in named))]
            default = given[0] if given else None
            if last_name(function) == "get_bool_env_var":
                return replace(_WORDS, default=str(default).lower() in _WORDS.true)
            number = default if isinstance(default, int) else None
            return Spec(type="int", default=number, nullable=True, forgiving=True, listed=False)
    return Spec(listed=False)
