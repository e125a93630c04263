"""Builds that are newer than the database, and the preview of an upgrade."""

from advisor import api

V41 = "vllm serve deepseek-ai/DeepSeek-V4.1-Flash -tp 8"


def by_code(verdict):
    return {finding.code: finding for finding in verdict.findings}


def test_a_fault_of_the_newest_release_is_uncertain_on_a_newer_build():
    verdict = api.check(f"{V41} --kv-cache-dtype bfloat16", gpu="h200", engine_version="0.99.0")
    finding = by_code(verdict)["kv-cache-dtype-unsupported"]
    assert (finding.effect, finding.impact, finding.repair) == ("note", "fails", {})
    assert finding.unknowns
    assert verdict.exit_status() == 3


def test_a_fault_that_no_release_can_mend_stays_certain():
    verdict = api.check(f"{V41} --load-format dummy", gpu="h200", engine_version="0.99.0")
    assert by_code(verdict)["dummy-weights"].effect == "wrong-output"
    assert "newer-build-undetermined" not in by_code(verdict)


def moves(launch, old, new, gpu="h200"):
    verdict = api.check(launch, gpu=gpu, from_version=old, engine_version=new)
    return {finding.setting for finding in verdict.findings if finding.code == "default-moves"}


def test_the_preview_leaves_out_defaults_of_other_gpus_and_models():
    assert moves("sglang serve zai-org/GLM-5.3 --tp 8", "0.5.20", "1.0.1") == set()
    assert "topk_frequency" in moves("sglang serve MiniMaxAI/MiniMax-M3 --tp 8", "0.5.20", "1.0.1", "mi355x")


def test_the_preview_has_the_memory_fraction_unless_the_launch_names_it():
    assert "memory_fraction" in moves(V41, "0.32.0", "0.34.0")
    assert "memory_fraction" not in moves(f"{V41} --gpu-memory-utilization 0.9", "0.32.0", "0.34.0")
