"""A finding's fields say what its message says, so that no program has to read the message."""

from dataclasses import replace

from advisor import api
from advisor.findings import Finding, Span

V4 = "vllm serve deepseek-ai/DeepSeek-V4-Flash -tp 8 --kv-cache-dtype fp8"


def found(command, code, gpu="h200"):
    verdict = api.check(command, gpu=gpu, engine_version="0.35.0")
    return next(each for each in verdict.findings if each.code == code)


def test_a_certain_fault_carries_its_repair_and_place():
    finding = found(f"\n{V4} --block-size 128", "block-size-v4")
    assert (finding.effect, finding.impact, finding.unknowns) == ("fails", "fails", ())
    assert (finding.repair, finding.fix_kind, finding.span.line) == ({"--block-size": 256}, "safe", 2)


def test_an_uncertain_fault_keeps_its_impact_and_names_the_unknown():
    finding = found("vllm serve zai-org/GLM-5.2-FP8 -tp 2 $EXTRA", "memory-no-fit")
    assert (finding.effect, finding.impact, finding.unknowns) == ("note", "no-fit", ("$EXTRA",))
    assert finding.fix_kind is None


def test_a_change_to_a_working_launch_is_tuning():
    verdict = api.check(
        "vllm serve deepseek-ai/DeepSeek-V4.1-Flash -tp 4", gpu="mi355x", engine_version="0.35.0"
    )
    kinds = [each.fix_kind for each in verdict.findings if each.repair]
    assert len(kinds) == verdict.fixable > 0
    assert set(kinds) == {"tuning"}


def test_a_moved_finding_does_not_keep_its_old_span():
    finding = Finding("code", "fails", "", file="a.sh", line=1, span=Span("a.sh", 1, 5, 1, 9))
    assert replace(finding, message="Other words.").span.column == 5
    assert replace(finding, line=3).span == Span("a.sh", 3)
