"""Public reports of failed launches, and the advice that those reports showed to be wrong."""

import json

import pytest

from advisor import api
from tests.support.advising import V41, recommend, script


def serious(case, flags, env, version):
    text = script(case["engine"], case["model"], flags, env)
    verdict = api.check(text, gpu=case["gpu"], gpus=case["gpus"], engine_version=version)
    return {finding.code: finding.effect for finding in verdict.findings if finding.serious}


def test_each_reported_launch_is_caught_and_its_fix_is_not(corpus):
    wrong = []
    for case in json.loads((corpus / "cases" / "reports.json").read_text())["cases"]:
        launch = [case[key] for key in ("flags", "env", "version")]
        fixed = [case.get(f"fixed_{key}", case[key]) for key in ("flags", "env", "version")]
        before, after = serious(case, *launch), serious(case, *fixed)
        caught = {code for code, effect in before.items() if effect in case["expect"]}
        if case["expect"] and not caught:
            wrong.append(f"missed {case['id']}")
        # A fixed launch lacks the reported fault. It may keep another that the report did not reach.
        if fixed != launch and (caught <= after.keys() or after.keys() - before.keys()):
            wrong.append(f"fixed {case['id']}")
    assert not wrong


@pytest.mark.parametrize(
    ("target", "name", "value"),
    [
        ({"gpu": "mi300x", "version": "1.0.1"}, "SGLANG_HACK_FLASHMLA_BACKEND", "triton"),
        ({"gpu": "h100", "kv_connector": True}, "PYTORCH_CUDA_ALLOC_CONF", None),
        ({"model": "glm-5.3", "version": "0.31.0"}, "VLLM_USE_V2_MODEL_RUNNER", "1"),
        (
            {
                "model": "deepseek-v4-pro",
                "gpu": "h20",
                "gpus": 16,
                "tp": 16,
                "version": "1.0.1",
            },
            "SGLANG_SHARED_EXPERT_TP1",
            "1",
        ),
    ],
)
def test_a_recommendation_avoids_a_reported_fault(target, name, value):
    advice = recommend(**target)
    assert advice.env.get(name) == value
    assert not [finding.code for finding in advice.findings if finding.serious]


def test_where_only_another_release_helps_the_recommendation_names_it():
    (fault,) = [each for each in recommend("glm-5.3-flash", "h200", "0.30.0").findings if each.serious]
    assert "0.31.0" in fault.fix


def test_mono_decode_is_not_worth_more_gpus_at_a_load_that_it_does_not_take():
    assert recommend(gpu="mi325x", concurrency=8).target.tp == 2
    assert recommend(gpu="mi325x", concurrency=4).decisions["mono_decode"].value is True


def test_a_removed_flag_is_replaced_together_with_its_companion():
    text = "sglang serve zai-org/GLM-5.3 --tp 8 --dp 8 --enable-dp-attention\n"
    verdict = api.check(text, gpu="h200", engine_version="1.0.1", fix=True)
    assert verdict.corrected.split()[3:] == ["--tp", "8", "--attn-dp-size", "8"]


def test_a_mistyped_parser_is_corrected_to_the_models_own():
    verdict = api.check(
        f"vllm serve {V41} --enable-auto-tool-choice --tool-call-parser deepseek_v14\n", gpu="h200", fix=True
    )
    assert verdict.corrected.split()[-1] == "deepseek_v41"
