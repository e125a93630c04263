"""Many conditions, tested together. Each has a bit in a whole number.

What one value of one fact rules out is worked out once. So a launch costs one look-up for each fact that is
tested, however many conditions test it.
"""

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator
from typing import Any

from advisor.catalog.conditions import Condition, Facts, Test, Value, passes

_ABSENT: Any = object()  # in place of the value of a fact that is not known


class Exclusions(dict[Value, int]):
    """For each value of one fact, the conditions that it makes false."""

    def __init__(self) -> None:
        self.tests: list[tuple[int, Test]] = []
        self.bits = 0  # of all the conditions that test the fact

    def __missing__(self, value: Value) -> int:
        self[value] = _union(bits for bits, test in self.tests if value is _ABSENT or not passes(test, value))
        return self[value]


class Matcher(dict[str, Exclusions]):
    """By the fact that is tested."""

    def add(self, bits: int, condition: Condition) -> None:
        """The conditions with these bits hold only if this one does."""
        for name, test in condition.items():
            if name not in self:
                self[name] = Exclusions()
            self[name].tests.append((bits, test))
            self[name].bits |= bits

    def only(self, bits: int) -> "Matcher":
        """The same for these conditions, without the facts that none of them tests."""
        return Matcher({name: each for name, each in self.items() if each.bits & bits})

    def excluded_by(self, facts: Facts) -> int:
        """The conditions that are false. This is quicker than `match` where the facts are few."""
        return _union(self[name][value] for name, value in facts.items() if name in self)

    def not_holding(self, facts: Facts) -> int:
        """The conditions that are false or not known. Every launch asks this, so it has no Python loop."""
        values = map(facts.get, self, itertools.repeat(_ABSENT))
        return _union(map(dict.__getitem__, self.values(), values))

    def match(self, facts: Facts) -> tuple[int, int]:
        """The conditions that are false, and those that test a fact that is not known."""
        false = unknown = 0
        for name, exclusions in self.items():
            if name not in facts:
                unknown |= exclusions.bits
            elif excluded := exclusions[facts[name]]:
                false |= excluded
        return false, unknown


def _union(bits: Iterable[int]) -> int:
    return functools.reduce(operator.or_, filter(None, bits), 0)


def positions(bits: int) -> Iterator[int]:
    """Those of the bits that are set, from the lowest."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def until_certain(bits: int, unknown: int) -> Iterator[int]:
    """For a table whose first row that holds counts: that row's position, after those that may hold."""
    for position in positions(bits):
        yield position
        if not unknown >> position & 1:
            return
