"""The facts that tables derive from others, in the order in which the facts are declared."""

import functools
from types import EllipsisType
from typing import Final

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.facts import Case, DerivedFactTable, Fact
from advisor.catalog.store import Catalog
from advisor.rules.arithmetic import FUNCTIONS
from advisor.rules.matching import Matcher, until_certain

_UNKNOWN: Final = ...


class Derivation:
    """Every row of every table has a bit."""

    def __init__(self, db: Catalog) -> None:
        tables: dict[str, list[DerivedFactTable]] = {}
        for table in db.all(DerivedFactTable):
            tables.setdefault(table.fact, []).append(table)
        self._cases: list[Case] = []
        self._rows: dict[str, int] = {}  # by the fact that they give
        # A row's tests of the facts that earlier tables give, and its other tests.
        self._derived, self._stated = Matcher(), Matcher()
        for name in (name for name in db.index(Fact) if name in tables):
            first = len(self._cases)
            for table in tables[name]:
                for case in table.cases:
                    for fact, test in (*table.when.items(), *case.when.items()):
                        matcher = self._derived if fact in self._rows else self._stated
                        matcher.add(1 << len(self._cases), {fact: test})
                    self._cases.append(case)
            self._rows[name] = (1 << len(self._cases)) - (1 << first)

    def add_to(self, facts: dict[str, Value]) -> None:
        """The first row that holds gives a fact's value, and with none it is null."""
        false, unknown = self._stated.match(facts)
        possible, derived = ~false, self._derived
        for name, rows in self._rows.items():
            rows &= possible
            if not rows:
                facts[name] = None
            elif (first := rows & -rows) & unknown:
                facts.update(self._agreed(name, rows, unknown, facts))
            elif (value := _result(self._cases[first.bit_length() - 1], facts)) is not _UNKNOWN:
                facts[name] = value
            if name not in derived:
                continue
            if name not in facts:
                unknown |= derived[name].bits
            elif false := derived[name][facts[name]]:
                possible &= ~false

    def _agreed(self, name: str, rows: int, unknown: int, facts: Facts) -> dict[str, Value]:
        """The fact, or nothing if the rows that may hold disagree about it."""
        possible = [_result(self._cases[row], facts) for row in until_certain(rows, unknown)]
        if not rows & ~unknown:  # it may be that none holds
            possible.append(None)
        value = possible[0]
        return {name: value} if value is not _UNKNOWN and all(each == value for each in possible) else {}


def _result(case: Case, facts: Facts) -> Value | EllipsisType:
    if case.computed:
        value = FUNCTIONS[case.computed](facts, **case.using)
        return _UNKNOWN if value is None else value
    return facts.get(case.same_as, _UNKNOWN) if case.same_as else case.value


derivation = functools.lru_cache(maxsize=8)(Derivation)
