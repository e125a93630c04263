"""Facts and settings have types, and a site's slip is refused with the nearest right value."""

import pytest

from advisor import api
from advisor.catalog.integrity import open_catalog
from advisor.catalog.rules import Rule
from advisor.errors import InputError

GLM = "vllm serve zai-org/GLM-5.2-FP8 --max-model-len 1048576"


def site_with(tmp_path, fields):
    (tmp_path / "a.yaml").write_text(
        f"rules: [{{code: site-x, effect: note, why: Why., evidence: [wiki/x], {fields}}}]"
    )
    return open_catalog([tmp_path])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("when: {tp: [eight]}", "tp takes numbers"),
        ("when: {kv_cache_dtype: [fp9]}", "unknown kv_cache_dtype 'fp9'; nearest: fp8"),
        ("when: {kv_cache_dtype: {not: [bfloat61]}}", "nearest: bfloat16"),
        ("any: [{attention_backend: [flashmla_sparce]}]", "(?i)nearest: flashmla_sparse"),
        ("when: {graph_mode: [piecewise]}", "nearest: PIECEWISE"),
        ("when: {draft_method: [dsprak]}", "(?i)nearest: dspark"),
        ("needs: {gluon: [enabled]}", "gluon takes true or false"),
        ("when: {moe_backend: {min: 1}}", "moe_backend is not a number"),
        ("repair: {moe_backend: tritn}", "nearest: triton"),
    ],
)
def test_a_slip_is_refused(tmp_path, fields, message):
    with pytest.raises(InputError, match=message):
        site_with(tmp_path, fields)


@pytest.mark.parametrize(
    "fields",
    [
        "when: {tool_parser: [acme, deepseek_v4_acme], kv_connector: [AcmeConnector]}",
        "when: {gluon: [1], tp: [8.0], kv_cache_dtype: [null, auto], context: [auto]}",
        "repair: {tp: '8'}",
    ],
)
def test_a_plugins_name_and_other_working_values_open(tmp_path, fields):
    assert "site-x" in site_with(tmp_path, fields).index(Rule)


@pytest.mark.parametrize(
    "flag", ["--decode-context-parallel-size", "--pipeline-parallel-size", "--cpu-offload-gb"]
)
def test_an_unknown_size_never_becomes_its_default(flag):
    def codes(value):
        return {each.code: each for each in api.check(f"{GLM} -tp 8 {flag} {value}", gpu="h200").findings}

    assert codes(1)["memory-no-fit"].serious
    assert "memory-no-fit" not in codes('"$SIZE"')
    assert codes('"$SIZE"')["memory-not-checked"].unknowns == (flag,)


def test_a_launch_that_is_too_large_without_drafts_is_too_large_with_any():
    verdict = api.check(f'{GLM} -tp 2 --speculative-config "$DRAFTS"', gpu="h200")
    assert [each.code for each in verdict.findings if each.serious] == ["memory-no-fit"]


def test_a_number_in_quotes_matches_the_number(tmp_path):
    site_with(tmp_path, "when: {tp: ['8']}")
    verdict = api.check(f"{GLM} -tp 8", gpu="h200", sites=[tmp_path])
    assert "site-x" in [each.code for each in verdict.findings]
