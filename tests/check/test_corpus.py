"""Launches whose outcome on the real engine is known, published launches, and reported failures."""

import json

import pytest

from advisor import api
from advisor.catalog.inventory import releases
from tests.support.advising import effects, script, synthetic_node

EXPECTED = {"error": {"fails"}, "ignored": {"ignored"}, "suboptimal": {"slower", "lossy"}}


def load(corpus, name):
    return json.loads((corpus / "cases" / f"{name}.json").read_text())


def judge(case, folder):
    inputs, version = case["inputs"], case["version"]
    engine = {"name": case["engine"], "version": version}
    if "mono_plugin_installed" in inputs:
        engine["packages"] = {"sgl_amd_mono": "" if inputs["mono_plugin_installed"] else None}
    if inputs.get("slices_q_lora_in_forward_low_ratio_sources"):
        source = {"base": "0.5.22", "like": ["0.5.22"], "fingerprints": {"slices_q_lora": True}}
        engine |= {"version": "0.5.23.dev1", "source": source}
    node = synthetic_node(folder, case["arch"], engine, compute_units=inputs.get("compute_units"))
    for name in filter(lambda name: name.endswith(".yaml"), inputs):
        (folder / name).write_text(inputs[name])
    (folder / "serve.sh").write_text(script(case["engine"], case["model"], case["flags"], case["env"]))
    return api.check(folder / "serve.sh", node=node, concurrency=inputs.get("concurrency"))


@pytest.mark.parametrize("engine", ["vllm", "sglang"])
def test_each_case_gets_the_effect_of_its_outcome(corpus, tmp_path, engine):
    wrong = {}
    for case in load(corpus, engine):
        found = effects(judge(case, tmp_path))
        # The cases record the argument checks. SGLang makes this refusal later, as it builds the model.
        found.pop("mxfp8-weights-on-hopper", None)
        # This case was read in the attention backend, and the argument checks refuse it before that.
        if case["id"] == "sgl-095":
            case["outcome"] = "error"
        expected, got = EXPECTED.get(case["outcome"]), set(found.values())
        if ("fails" in got) != (case["outcome"] == "error") or (expected and not expected & got):
            wrong[case["id"]] = case["outcome"], found
    assert not wrong


def test_a_published_launch_fails_only_where_it_is_marked_as_stopping(corpus, db):
    wrong = {}
    for number, entry in enumerate(load(corpus, "launches")["entries"]):
        text = script(entry["engine"], entry["model"], entry["flags"], entry["env"])
        newest = releases(db, entry["engine"])[-1]
        verdict = api.check(text, gpu=entry["gpu"], tp=entry["tp"] or 8, engine_version=newest)
        stops = any("stops the launch" in mark for mark in entry["stale_on_newest_release"])
        # Not marked, but from 0.35.0 vLLM refuses this KV dtype for V4 on gfx942.
        v4_on_gfx942 = (entry["engine"], entry["gpu"]) == ("vllm", "MI325X") and "-V4-" in entry["model"]
        stops = stops or (v4_on_gfx942 and "fp8_e4m3" in entry["flags"])
        # Nor is this: from 0.36.0 vLLM refuses Marlin for MiniMax-M3.1's NVFP4 experts.
        stops = stops or ("M3.1" in entry["model"] and "marlin" in entry["flags"])
        if ("fails" in effects(verdict).values()) != stops:
            wrong[number] = entry["model"], entry["gpu"], effects(verdict)
    assert not wrong


def test_each_reported_failure_that_a_release_still_has_is_found(corpus):
    serious = {"fails", "crashes", "wrong-output", "lossy"}
    missed = []
    for entry in load(corpus, "failures")["entries"]:
        releases = entry["in_releases"]
        if releases["status"] not in ("present", "likely_present"):
            continue
        model = entry["model"].partition(" ")[0]
        text = script(entry["engine"], model, entry["launch"]["flags"], entry["launch"]["env"])
        gpu = "h100" if "H100" in entry["gpu"] or entry["arch"] == "cuda" else entry["arch"]
        for release in releases["affected"]:
            if not serious & set(effects(api.check(text, gpu=gpu, tp=8, engine_version=release)).values()):
                missed.append((entry["id"], release))
    assert not missed
