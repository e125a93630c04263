"""The harness must be able to fail. These tests give it made-up replies and need no engine."""

from dataclasses import replace

import pytest

from advisor.catalog.rules import Rule
from advisor.findings import Finding
from tests.conformance.launches import PRODUCTS, whole_scope
from tests.conformance.parts import config_files
from tests.conformance.parts.recommended import DECISIONS, compare_recommendation, compare_refusal
from tests.conformance.questions import Reply
from tests.conformance.results import Report, Result
from tests.support.launches import advice

DECIDED = {
    "sparse_mla_kernel": "gluon",
    "indexer_dtype": "mxfp4",
    "sparse_logits": True,
    "block_size": 128,
    "kv_cache_dtype": "fp8",
    "mono_decode": True,
}
FACTS = {f"runs.{name}": value for name, value in DECIDED.items()} | {"runs.topk_frequency": 4}
RESOLVED = DECIDED | {"topk_reuse": True}


def not_agreed(verdict="starts", resolved=RESOLVED, **more):
    results = compare_recommendation(replace(advice(), facts=FACTS), Reply(verdict, "", resolved, **more))
    return {result.measure: result.outcome for result in results if result.outcome != "agree"}


def misses(*results):
    report = Report()
    report.add("vllm", "a title", results)
    return list(report.misses())


@pytest.mark.parametrize(("decision", "measure"), DECISIONS.items())
def test_each_decision_is_compared(decision, measure):
    assert not_agreed(resolved=RESOLVED | {decision: False}) == {measure: "differ"}
    assert not_agreed(resolved={k: v for k, v in RESOLVED.items() if k != decision}) == {measure: "not shown"}


def test_verdicts_and_variables_are_compared():
    assert not_agreed() == {}
    assert not_agreed("refused") == {"Recommendation starts": "differ"}
    assert not_agreed("inconclusive") == {"Recommendation starts": "inconclusive"}
    assert not_agreed(unknown_variables=("VLLM_GONE",)) == {"Its variables exist": "differ"}


def test_a_refusal_is_excused_only_if_every_rule_says_why(db):
    fails = [rule for rule in db.all(Rule) if rule.effect == "fails"]
    unseen, visible = (
        next(rule for rule in fails if bool(rule.unseen) == wanted) for wanted in (True, False)
    )

    def outcome(verdict, *rules):
        findings = [Finding(rule.code, "fails", "") for rule in rules]
        return compare_refusal(db, findings, Reply(verdict))[0].outcome

    assert outcome("refused", visible) == outcome("refused", unseen) == "agree"
    assert outcome("starts", unseen) == "not shown"
    assert outcome("starts", visible) == outcome("starts", unseen, visible) == "differ"


def test_a_config_file_must_parse_to_the_same_values():
    command = Reply("starts", resolved={"block_size": "128"})
    assert config_files.compare(command, command)[0].outcome == "agree"
    assert (
        config_files.compare(command, Reply("starts", resolved={"block_size": "None"}))[0].outcome == "differ"
    )
    assert config_files.compare(command, Reply("refused"))[0].outcome == "differ"


def test_what_makes_the_run_fail():
    assert not misses(Result("Block size", "agree"))
    assert misses(Result("Block size", "differ"))
    assert misses(Result("Recommendation starts", "inconclusive"))
    assert misses() == ["nothing was compared"]


def test_the_table_counts_each_outcome_apart():
    report = Report()
    outcomes = ["agree"] * 4 + ["differ"] * 3 + ["inconclusive"] * 2 + ["not shown"]
    report.add("vllm", "a title", [Result("Kernel", outcome, "a detail") for outcome in outcomes])
    assert report.table().splitlines()[2] == "| vllm | Kernel | 10 | 4 | 3 | 2 | 1 |"
    assert report.details_text().count("a detail") == 6


def test_every_supported_architecture_is_imitated(db):
    assert set(whole_scope(db, "vllm").archs) == set(PRODUCTS)
