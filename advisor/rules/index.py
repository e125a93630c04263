"""Finds the rules that apply without going through them one by one."""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from advisor.catalog.conditions import Facts
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.findings import EFFECTS
from advisor.rules.matching import Matcher, positions


class RuleIndex(NamedTuple):
    """A rule has a bit for each way in which it can apply: its `when` with one of its `any`."""

    rules: Sequence[Rule]  # by bit, most serious first
    matcher: Matcher
    bits: int  # those that have not been ruled out

    def within(self, given: Facts) -> "RuleIndex":
        """Without the rules that these facts rule out."""
        bits = self.bits & ~self.matcher.excluded_by(given)
        return RuleIndex(self.rules, self.matcher.only(bits), bits)

    def possible(self) -> list[Rule]:
        return self._rules(self.bits)

    def applying(self, facts: Facts) -> list[Rule]:
        return self._rules(self.bits & ~self.matcher.not_holding(facts))

    def _rules(self, bits: int) -> list[Rule]:
        return list({rule.code: rule for rule in map(self.rules.__getitem__, positions(bits))}.values())


def indexed(rules: Iterable[Rule]) -> RuleIndex:
    by_bit: list[Rule] = []
    matcher = Matcher()
    for rule in sorted(rules, key=lambda rule: EFFECTS.index(rule.effect)):
        first = len(by_bit)
        for condition in rule.any or [{}]:
            matcher.add(1 << len(by_bit), condition)
            by_bit.append(rule)
        matcher.add((1 << len(by_bit)) - (1 << first), rule.when)
    return RuleIndex(by_bit, matcher, (1 << len(by_bit)) - 1)


@functools.lru_cache(maxsize=8)
def rule_index(db: Catalog) -> RuleIndex:
    return indexed(db.all(Rule))
