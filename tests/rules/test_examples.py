"""Every built-in rule fires for its examples, stops after its repair, and lets the close launches pass."""

import pytest

from advisor.catalog.rules import Rule
from advisor.catalog.store import BUILT_IN
from advisor.support.documents import parse_strict_yaml
from tests.rules.mutate import mutants, noticed
from tests.support.examples import disagreements

RULES = [
    pytest.param(entry["code"], id=f"{path.stem}/{entry['code']}")
    for path in sorted(BUILT_IN.rglob("*.yaml"))
    for entry in parse_strict_yaml(path.read_text(), path).get("rules", ())
]


@pytest.mark.parametrize("code", RULES)
def test_a_rule_does_what_its_examples_say(db, code):
    rule = db.index(Rule)[code]
    assert rule.examples, "a built-in rule needs examples"
    examples = rule.examples
    for example in map(examples.completed, (*examples.fires, *examples.passes)):
        assert None not in (example.model, example.gpu, example.engine, example.engine_version)
    assert list(disagreements(db, rule)) == []


def test_make_mutate_judges_with_the_changed_rule(db):
    entry, path, old, _ = next(each for each in mutants(db, ()) if each[0]["code"] == "rank-used-twice")
    assert not noticed(db, entry, path, old)
    assert noticed(db, entry, path, not old)
