"""Testing conditions together gives what testing them one by one does."""

import random

import pytest

from advisor.catalog.conditions import Range, holds
from advisor.catalog.facts import DerivedFactTable, Fact
from advisor.catalog.integrity import open_catalog
from advisor.catalog.rules import Rule
from advisor.rules.arithmetic import FUNCTIONS
from advisor.rules.derivation import derivation
from advisor.rules.index import rule_index


def random_facts(conditions, seed):
    """Values that the conditions name, so that many hold. One fact in eight is not known."""
    chance, values = random.Random(seed), {}
    for name, test in (pair for condition in conditions for pair in condition.items()):
        bounds = (
            (test.min, test.max, test.since, test.until, *test.excluded) if isinstance(test, Range) else test
        )
        values.setdefault(name, []).extend(int(each) if isinstance(each, float) else each for each in bounds)
    return {name: chance.choice(each) for name, each in values.items() if chance.random() > 1 / 8}


def derived(name, tables, facts):
    """Nothing, or the fact, as the rows give it when they are read from the top."""
    possible = []
    for table, case in ((each, case) for each in tables if each.fact == name for case in each.cases):
        answers = (holds(table.when, facts), holds(case.when, facts))
        if False in answers:
            continue
        if case.computed:
            value = FUNCTIONS[case.computed](facts, **case.using)
            possible.append({} if value is None else {name: value})
        elif case.same_as:
            possible.append({name: facts[case.same_as]} if case.same_as in facts else {})
        else:
            possible.append({name: case.value})
        if all(answers):
            break
    else:
        possible.append({name: None})
    return possible[0] if all(each == possible[0] for each in possible) else {}


@pytest.mark.parametrize("seed", range(10))
def test_the_index_finds_the_rules_whose_conditions_hold(seed):
    db = open_catalog()
    facts = random_facts((each for rule in db.all(Rule) for each in rule.conditions), seed)
    expected = {
        rule.code
        for rule in db.all(Rule)
        if holds(rule.when, facts) and any(holds(each, facts) for each in rule.any or [{}])
    }
    found = rule_index(db).within(dict(list(facts.items())[::3])).applying(facts)
    assert expected and sorted(rule.code for rule in found) == sorted(expected)


@pytest.mark.parametrize("seed", range(10))
def test_facts_are_derived_as_their_tables_read(seed):
    db = open_catalog()
    tables = db.all(DerivedFactTable)
    names = [name for name in db.index(Fact) if any(table.fact == name for table in tables)]
    facts = random_facts((each.when for table in tables for each in (table, *table.cases)), seed)
    facts = {name: value for name, value in facts.items() if name not in names}
    expected = dict(facts)
    for name in names:
        expected |= derived(name, tables, expected)
    derivation(db).add_to(facts)
    assert facts == expected
