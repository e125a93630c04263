"""Frozen dataclasses that are quick to define.

A dataclass compiles its methods when its module is imported, and a command imports some fifty of them.
These have methods that need no compiling.
"""

import dataclasses
import operator
from collections.abc import Callable
from dataclasses import MISSING
from typing import Any, TypeVar

from typing_extensions import dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def record(kind: type[T]) -> type[T]:
    kind.__doc__ = kind.__doc__ or kind.__name__  # or `dataclass` works out a signature to put there
    made: Any = dataclasses.dataclass(kind, init=False, eq=False, repr=False)
    made._field_values = operator.attrgetter(*made.__dataclass_fields__)
    for method in (_initializer(made), __setattr__, __delattr__, __eq__, __hash__, __repr__):
        if method.__name__ not in vars(kind):
            setattr(kind, method.__name__, method)
    return kind


def _initializer(kind: Any) -> Callable[..., None]:
    fields = [each for each in dataclasses.fields(kind) if each.init]
    defaults = {each.name: each.default for each in fields}
    factories = [(each.name, each.default_factory) for each in fields if each.default is MISSING]
    finish = getattr(kind, "__post_init__", None)

    def __init__(self: Any, /, *ordered: Any, **named: Any) -> None:
        values = defaults | named
        if ordered:
            values.update(zip(defaults, ordered))  # noqa: B905 (the others are named, or left out)
        if len(values) > len(fields) or len(ordered) > len(fields):
            raise TypeError(f"{kind.__name__} takes only {', '.join(defaults)}")
        for name, factory in factories:
            if values[name] is MISSING:
                if factory is MISSING:
                    raise TypeError(f"{kind.__name__} needs {name}")
                values[name] = factory()
        object.__setattr__(self, "__dict__", values)
        if finish:
            finish(self)

    return __init__


def __setattr__(self: Any, name: str, value: object) -> None:
    raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")


def __delattr__(self: Any, name: str) -> None:
    raise dataclasses.FrozenInstanceError(f"cannot delete field {name!r}")


def __eq__(self: Any, other: Any) -> bool:
    return type(self) is type(other) and bool(self._field_values(self) == self._field_values(other))


def __hash__(self: Any) -> int:
    return hash(self._field_values(self))


def __repr__(self: Any) -> str:
    fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__dataclass_fields__)
    return f"{type(self).__name__}({fields})"
