"""Conditions: a map from facts to tests, all of which must hold. A missing fact makes its test unknown."""

import functools
from collections.abc import Mapping
from typing import Annotated

from packaging.version import InvalidVersion, Version
from pydantic import AfterValidator, Field, StrictBool, StrictFloat, StrictInt, StrictStr, field_validator

from advisor.catalog.store import Record

Value = StrictBool | StrictInt | StrictFloat | StrictStr | None
Facts = Mapping[str, Value]

version = functools.cache(Version)


@functools.cache
def _is_within(text: str, since: str | None, until: str | None) -> bool:
    try:
        found = version(text)
    except InvalidVersion:  # a package may give any text as its version
        return False
    return (not since or found >= version(since)) and (not until or found < version(until))


class Range(Record):
    """Bounds on a number, a half-open interval of versions, or values to leave out."""

    min: float | None = None
    max: float | None = None
    multiple_of: int | None = Field(None, gt=0)
    since: StrictStr | None = None
    until: StrictStr | None = None
    excluded: tuple[Value, ...] = Field((), alias="not")

    @field_validator("since", "until")
    @classmethod
    def _is_version(cls, text: str | None) -> str | None:
        return text and str(version(text))

    def admits(self, value: Value) -> bool:
        if value in self.excluded:
            return False
        if self.since or self.until:
            return isinstance(value, str) and _is_within(value, self.since, self.until)
        if self.min is None and self.max is None and self.multiple_of is None:
            return True
        return (
            isinstance(value, int | float)
            and (self.min is None or value >= self.min)
            and (self.max is None or value <= self.max)
            and (self.multiple_of is None or value % self.multiple_of == 0)
        )


def _with_numbers(values: tuple[Value, ...]) -> tuple[Value, ...]:
    """A whole number in quotes matches the number too."""
    return (*values, *(int(each) for each in values if isinstance(each, str) and each.isdecimal()))


Test = Annotated[tuple[Value, ...], AfterValidator(_with_numbers)] | Range
Condition = dict[str, Test]


def passes(test: Test, value: Value) -> bool:
    return value in test if isinstance(test, tuple) else test.admits(value)


def holds(condition: Condition, facts: Facts) -> bool | None:
    """True, false, or None when the answer depends on a fact that is not known."""
    result: bool | None = True
    for name, test in condition.items():
        if name not in facts:
            result = None
        elif not passes(test, facts[name]):
            return False
    return result
