"""What a shell holds at one point of a script, and what is left of that where two branches meet."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from advisor.launch.text.process import Arg, Variable
from advisor.launch.text.text import Text

ARGUMENTS = "@"  # the positional parameters are kept as an array of this name
T = TypeVar("T")


def array(items: Iterable[Arg]) -> Variable:
    held = tuple(items)
    return Variable(held[0].value if held else None, exported=False, items=held)


def unknown_words(written: str) -> Arg:
    return Arg(Text.unknown(written), splits=True)


class Scope:
    def __init__(self, variables: dict[str, Variable], folder: str, complete: bool = True) -> None:
        self.variables = variables  # a name that is missing is not known
        self.folder = folder
        self.complete = complete  # False once something unread may have exported more
        self.export_all: bool | None = False
        self.status: bool | None = True  # whether the last command succeeded
        # The launches that have certainly been started by now, and those of them that still run.
        self.started: frozenset[int] = frozenset()
        self.running: frozenset[int] = frozenset()

    def copy(self) -> "Scope":
        other = Scope(dict(self.variables), self.folder, self.complete)
        other.export_all, other.status = self.export_all, self.status
        other.started, other.running = self.started, self.running
        return other

    def forget(self, name: str) -> None:
        """Something that we cannot follow has assigned to `name`."""
        old = self.variables.get(name)
        self.variables[name] = Variable(Text.unknown(f"${name}"), old.exported if old else self.export_all)

    def same_as(self, other: "Scope") -> bool:
        ours, theirs = self.variables, other.variables
        return ours.keys() == theirs.keys() and all(
            ours[name] is theirs[name] or _summary(ours[name]) == _summary(theirs[name]) for name in ours
        )


def merge(scopes: Iterable[Scope | None]) -> Scope | None:
    """What holds after any of the branches. None stands for a branch that never gets here."""
    result = None
    for scope in scopes:
        if result is None or scope is None:
            result = result or scope
            continue
        ours, theirs = result.variables, scope.variables
        for name in [*ours, *(name for name in theirs if name not in ours)]:
            if ours.get(name) is not theirs.get(name):
                ours[name] = _either(name, ours.get(name), theirs.get(name))
        result.complete &= scope.complete
        result.started &= scope.started
        result.running &= scope.running
        result.export_all = _agreed(result.export_all, scope.export_all)
        result.status = _agreed(result.status, scope.status)
    return result


def _agreed(one: T, other: T) -> T | None:
    return one if one == other else None


def _key(text: Text | None) -> object:
    return None if text is None else (text.text, text.known)


def _summary(variable: Variable) -> object:
    items = variable.items and [_key(item.value) for item in variable.items]
    return _key(variable.value), variable.exported, variable.optional, items


def _either(name: str, one: Variable | None, other: Variable | None) -> Variable:
    absent = Variable(Text.unknown(f"${name}"), exported=False, optional=True)
    one, other = one or absent, other or absent
    if one.items is not None or other.items is not None:
        return array(_common_items(name, _items(one), _items(other)))
    return Variable(
        _common_text(name, one.value, other.value),
        _agreed(one.exported, other.exported),
        one.optional or other.optional or (one.value is None) != (other.value is None),
        definitions=tuple(dict.fromkeys(one.definitions + other.definitions)),
    )


def _items(variable: Variable) -> Sequence[Arg]:
    if variable.items is not None:
        return variable.items
    return [] if variable.value is None else [Arg(variable.value, splits=variable.optional)]


def _shared(one: Sequence[object], other: Sequence[object]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def _common_text(name: str, one: Text | None, other: Text | None) -> Text | None:
    """Keeps the start of a string of flags to which one branch has appended."""
    if _key(one) == _key(other):
        return one
    if one is not None and other is not None:
        start = Text(one.pieces[: _shared(one.pieces, other.pieces)])
        rests = one.text[len(start) :], other.text[len(start) :]
        if start and (start.text[-1].isspace() or not any(rest[:1].strip() for rest in rests)):
            if start.text.endswith(f" ${name}"):
                return start
            return start + Text.of(" ") + Text.unknown(f"${name}")
    return Text.unknown(f"${name}")


def _common_items(name: str, one: Sequence[Arg], other: Sequence[Arg]) -> list[Arg]:
    ours, theirs = [_key(item.value) for item in one], [_key(item.value) for item in other]
    written = f"${{{name}[@]}}"
    differing = [(a, b) for a, b, x, y in zip(one, other, ours, theirs, strict=False) if x != y]
    if len(one) == len(other) and not any(
        item.splits or item.text.startswith("-") for pair in differing for item in pair
    ):
        value = Arg(Text.unknown(written, splits=False))
        return [item if x == y else value for item, x, y in zip(one, ours, theirs, strict=True)]
    head = _shared(ours, theirs)
    tail = _shared(ours[head:][::-1], theirs[head:][::-1])
    while tail and not one[-tail].text.startswith("-"):  # a value is nothing without its flag
        tail -= 1
    gap = [] if head and one[head - 1].splits else [unknown_words(written)]
    return [*one[:head], *gap, *one[len(one) - tail :]]
