import re
from pathlib import Path

import pytest

from advisor import api
from advisor.catalog.cross_checks import problems
from advisor.catalog.integrity import open_catalog
from advisor.catalog.signatures import Signature
from advisor.catalog.topics import topics
from advisor.errors import InputError
from tests.support.advising import V41, effects, flag, recommend, values

SCHEMA_1 = Path(__file__).parents[1] / "fixtures" / "sites" / "schema-1"
RULE = "rules: [{code: site-x, effect: note, why: Why., evidence: [wiki/x], %s}]"


def test_the_built_in_files_pass_the_cross_checks(db):
    assert list(problems(db)) == []


def test_the_prefix_of_site_codes_stays_free(db):
    assert not [code for code in topics(db) if code.startswith("site-")]


def test_a_site_of_schema_1_opens_whole():
    sites = [SCHEMA_1]
    advice = recommend(version="0.34.0", tp=4, sites=sites)
    kernel = advice.decisions["sparse_mla_kernel"]
    assert (kernel.value, kernel.rejected[0].code) == ("triton", "site-no-gluon")
    assert flag(advice, "--max-num-seqs") == "96"
    assert values(recommend(gpu="ex500", tp=4, sites=sites))["mono_decode"] is False
    assert recommend("example-chat", sites=sites).target.model == "example/Example-Chat"
    verdict = api.check(f"vllm serve {V41} -tp 4 --enable-sleep-mode", gpu="mi355x", sites=sites)
    assert effects(verdict)["site-sleep-mode"] == "ignored"
    assert "site-storage-down" in open_catalog(sites).index(Signature)


def test_a_sites_preset_beats_a_built_in_one():
    assert flag(recommend(gpu="h100", sites=[SCHEMA_1]), "--max-num-seqs") == "96"


def test_the_variable_names_a_site(monkeypatch):
    monkeypatch.setenv("ADVISOR_SITE", str(SCHEMA_1))
    assert recommend(gpu="ex500").target.gpu == "Example 500"


def test_a_sites_gpu_outlives_a_built_in_one_of_its_name(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "gpus: [{name: MI355X, arch: gfx950, compute_units: 128, evidence: [wiki/x]}]"
    )
    assert recommend(sites=[tmp_path]).facts["compute_units"] == 128


def test_an_edit_is_seen_at_once(tmp_path):
    for text, expected in (("when: {tp: [4]}", True), ("when: {tp: [8]}", False)):
        (tmp_path / "a.yaml").write_text(RULE % text)
        assert ("site-x" in [each.code for each in recommend(tp=4, sites=[tmp_path]).findings]) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rule: []", "unknown section 'rule'; nearest: rules"),
        (RULE % "when: {architecture: [gfx950]}", "unknown fact 'architecture'"),
        (RULE % "when: {arch: [gfx955]}", "unknown arch 'gfx955'"),
        (RULE % "any: [{family: {not: [glm]}}]", "unknown family 'glm'"),
        (RULE % "when: {release: {since: 0.30}}", "rules entry 1: when.release"),
        (RULE % "when: {release: [0.30]}", "versions in quotes"),
        (RULE % "when: {tp: {since: '4'}}", "not a version"),
        (RULE % "when: {arch: {min: 4}}", "not a number"),
        (RULE % "when: {load_known: [always]}", "true or false"),
        (RULE % "repair: {monokernel: true}", "unknown setting 'monokernel'"),
        (RULE % "fix: 'Use {gpu_name}.'", "unknown placeholder 'gpu_name'"),
        (RULE % "effect: fails", "repeats the key 'effect'"),
        (RULE % "severity: high", "severity"),
        (RULE.replace("[wiki/x]", "[]") % "", "evidence"),
        (RULE.replace("wiki/x", "hearsay") % "", "unknown evidence 'hearsay'"),
        (RULE.replace("site-x", "dummy-weights") % "", "'dummy-weights' is also in"),
        (RULE.replace("site-x", "too-few-gpus") % "", "used twice"),
        (
            "dialects: [{engine: vllm, settings: {one: {names: [--seed]}, two: {names: [--seed]}}}]",
            "spells two settings",
        ),
        (
            "outcomes: [{fact: tp_squared, cases: [{value: 1}], evidence: [wiki/x]}]",
            "unknown fact 'tp_squared'",
        ),
        ("outcomes: [{fact: draft_tokens, cases: [{computed: magic}], evidence: [wiki/x]}]", "computed"),
        ("schema: 2", "reads schema 1"),
    ],
)
def test_a_faulty_site_file_is_refused_with_its_cause(tmp_path, text, words):
    (tmp_path / "site.yaml").write_text(text)
    with pytest.raises(InputError, match=re.escape(words)):
        open_catalog([tmp_path])
