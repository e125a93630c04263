"""Frozen dataclasses that are quick to define.

A dataclass compiles its methods when its module is imported, and a command imports some forty of them.
Sharing the methods that compare and print halves that cost.
"""

import dataclasses
from typing import Any, TypeVar

from typing_extensions import dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def record(kind: type[T]) -> type[T]:
    kind.__doc__ = kind.__doc__ or kind.__name__  # or `dataclass` works out a signature to put there
    for method in (__eq__, __hash__, __repr__):
        if method.__name__ not in vars(kind):
            setattr(kind, method.__name__, method)
    return dataclasses.dataclass(kind, frozen=True, eq=False, repr=False)


def _values(self: Any) -> tuple[Any, ...]:
    return tuple(getattr(self, name) for name in self.__dataclass_fields__)


def __eq__(self: Any, other: object) -> bool:
    return type(self) is type(other) and _values(self) == _values(other)


def __hash__(self: Any) -> int:
    return hash(_values(self))


def __repr__(self: Any) -> str:
    fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__dataclass_fields__)
    return f"{type(self).__name__}({fields})"
