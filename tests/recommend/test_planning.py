"""What `recommend` must say for the targets that matter most."""

import pytest

from advisor import api
from advisor.errors import InputError
from tests.support.advising import V41, effects, finding, flag, recommend, synthetic_node, values

FAST = {"sparse_mla_kernel": "gluon", "indexer_dtype": "mxfp4", "block_size": 128, "mono_decode": True}
PLAIN = {"sparse_mla_kernel": "triton", "indexer_dtype": "fp8", "block_size": 64, "mono_decode": False}
FREQUENCY = "SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ"


def mono(advice):
    decision = advice.decisions["mono_decode"]
    return {"value": decision.value, **decision.details}


@pytest.mark.parametrize("tp", [2, 4])
@pytest.mark.parametrize("version", ["0.32.0", "0.33.0", "0.34.0", "0.35.0"])
def test_v41_on_mi355x(version, tp):
    advice = recommend(version=version, tp=tp)
    assert values(advice) == {**FAST, "topk_frequency": None}
    assert advice.env["VLLM_ROCM_USE_AITER"] == advice.env["VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA"] == "1"
    assert flag(advice, "--attention-config") == {"indexer_kv_dtype": "mxfp4", "indexer_sparse_logits": True}
    assert flag(advice, "--block-size") == "128"
    assert ("VLLM_ROCM_MONO_DECODE" in advice.env) == (version == "0.32.0") != ("--monokernel" in advice.args)
    assert (mono(advice)["max_concurrency"], mono(advice)["max_rows"]) == (8, 48)
    assert not effects(advice)


def test_an_old_release_says_what_an_upgrade_brings():
    advice = recommend(version="0.31.0", tp=4)
    assert values(advice) == {**PLAIN, "topk_frequency": None}
    message = finding(advice, "upgrade-brings").message
    assert all(word in message for word in ("0.32.0", "gluon", "mxfp4", "mono decode on"))


@pytest.mark.parametrize(
    ("version", "most"), [("0.30.0", None), ("0.32.0", None), ("0.33.0", 7), ("0.35.0", 7)]
)
def test_v41_on_mi325x(version, most):
    advice = recommend(gpu="mi325x", version=version, tp=4)
    assert values(advice) == {**PLAIN, "mono_decode": bool(most), "topk_frequency": None}
    assert mono(advice)["max_concurrency"] == most


@pytest.mark.parametrize(("version", "kernel"), [("0.32.0", "flashmla"), ("0.35.0", "hopper-cute")])
def test_v41_on_h100_keeps_the_default_kernel_and_saves_memory(version, kernel):
    advice = recommend(gpu="h100", version=version)
    assert values(advice) == {**PLAIN, "sparse_mla_kernel": kernel, "topk_frequency": None}
    assert "--attention-backend" not in advice.args
    assert (advice.target.tp, flag(advice, "--engram-config")) == (8, {"cpu_offload": True})
    assert int(flag(advice, "--max-num-batched-tokens")) <= 4096
    assert not effects(advice)


def test_every_decision_has_a_reason_evidence_and_reasons_for_what_it_rejected():
    decisions = recommend(gpu="mi325x").decisions.values()
    assert all(each.reason and each.evidence for each in decisions)
    rejected = [option for each in decisions for option in each.rejected]
    assert {"gluon", "mxfp4", 128} <= {option.value for option in rejected}
    assert all(option.reason and "{" not in option.reason for option in rejected)


def test_mi350x_gets_the_choices_of_mi355x_as_carried_over():
    def bases(advice):
        return {citation.basis for each in advice.decisions.values() for citation in each.evidence}

    own, other = recommend(tp=4), recommend(gpu="mi350x", tp=4)
    assert (other.env, other.args) == (own.env, own.args)
    assert "measured" in bases(own)
    assert bases(other) == {"carried-over", "read"}


@pytest.mark.parametrize(
    ("layout", "changed"),
    [
        ({"kv_connector": True}, {"sparse_mla_kernel": "triton"}),
        ({"expert_parallel": True}, {"mono_decode": False}),
        ({"data_parallel": 2}, {"mono_decode": False}),
        ({"data_parallel": 4, "gpus": 16}, {"mono_decode": False}),
    ],
)
def test_a_layout_rules_out_only_its_own_kernel(layout, changed):
    assert values(recommend(tp=4, **layout)) == {**FAST, "topk_frequency": None, **changed}


@pytest.mark.parametrize(
    ("concurrency", "drafts", "rows", "eligible", "on"),
    [
        (1, 5, 6, True, True),
        (8, 5, 48, True, True),
        (9, 5, 60, False, True),
        (32, 5, 192, False, True),
        (33, 5, 204, False, False),
        (48, 0, 48, True, True),
        (49, 0, 56, False, True),
    ],
)
def test_mono_decode_stays_on_up_to_four_times_its_limit(concurrency, drafts, rows, eligible, on):
    advice = recommend(tp=4, concurrency=concurrency, draft_tokens=drafts)
    assert (mono(advice)["rows"], mono(advice)["eligible"], mono(advice)["value"]) == (rows, eligible, on)
    assert ("--monokernel" in advice.args) == on


def test_an_unknown_load_leaves_mono_decode_on_and_its_eligibility_open():
    assert (mono(recommend(tp=4))["value"], mono(recommend(tp=4))["eligible"]) == (True, None)


def test_a_gain_is_shown_only_where_it_was_measured():
    assert "1.35x" in mono(recommend(tp=2, concurrency=1))["published_gain"]
    assert "296 commits" in mono(recommend(tp=4, concurrency=1))["published_gain"]
    for other in ({"tp": 8}, {"tp": 4, "gpu": "mi325x"}, {"tp": 2, "draft_tokens": 3}):
        assert mono(recommend(concurrency=1, **other))["published_gain"] is None


def test_a_sweep_has_the_advice_for_each_load():
    rows = recommend(tp=4, concurrency=[64, 1, 16]).sweep
    states = [(row.target.concurrency, mono(row)["value"], mono(row)["eligible"]) for row in rows]
    assert states == [(1, True, True), (16, True, False), (64, False, False)]
    assert "--max-num-seqs 8" in finding(rows[1], "mono-decode-over-limit").fix


@pytest.mark.parametrize("model", ["minimax-m3", "amd/MiniMax-M3.1-Flash-Quark-MXFP4"])
@pytest.mark.parametrize("version", ["0.5.20", "0.5.22", "0.5.23.dev4", "0.5.23", "1.0.1"])
def test_minimax_on_gfx950_always_pins_its_frequency(model, version):
    advice = recommend(model, version=version)
    assert (advice.env[FREQUENCY], values(advice)["topk_frequency"]) == ("1", 1)
    assert "lossy" not in effects(advice).values()


def test_sharing_is_chosen_only_if_allowed_and_honoured():
    lossy = recommend("minimax-m3", version="1.0.1", allow_lossy=True)
    assert (lossy.env[FREQUENCY], set(effects(lossy).values())) == ("2", {"lossy"})
    assert "5 of 44" in finding(lossy, "topk-sharing-minimax").message
    nvidia = recommend("minimax-m3", "h200", "1.0.1", allow_lossy=True)
    assert (FREQUENCY in nvidia.env, values(nvidia)["topk_frequency"]) == (False, 1)


def test_sharing_is_not_chosen_at_the_cost_of_mono_decode():
    advice = recommend("amd/MiniMax-M3-MXFP4", tp=4, allow_lossy=True)
    assert (values(advice)["mono_decode"], values(advice)["topk_frequency"]) == (True, 1)


@pytest.mark.parametrize("version", ["0.33.0", "0.35.0", "1.0.1"])
def test_glm_52_keeps_the_sharing_that_it_was_trained_with(version):
    advice = recommend("glm-5.2", version=version)
    assert values(advice)["topk_frequency"] == 4
    assert "topk" not in " ".join([*advice.args, *advice.env]).lower().replace("eagle-topk", "")


@pytest.mark.parametrize(
    ("plugin", "pins", "on"),
    [("0.1", {}, True), (None, {}, False), ("unknown", {}, False), ("unknown", {"mono_decode": True}, True)],
)
def test_sglang_gets_mono_decode_only_with_its_plugin_or_a_pin(tmp_path, plugin, pins, on):
    packages = {} if plugin == "unknown" else {"sgl_amd_mono": plugin}
    node = synthetic_node(
        tmp_path, "gfx950", {"name": "sglang", "version": "1.0.1", "packages": packages}, product="MI355X"
    )
    advice = api.recommend(V41, node=node, tp=4, pins=pins)
    assert (values(advice)["block_size"], values(advice)["mono_decode"]) == (256, on)
    assert ("--enable-amd-monokernel" in advice.args) == on
    assert on or "install sgl-amd-mono" in advice.decisions["mono_decode"].reason
    assert not effects(advice)


def test_a_missing_package_changes_the_choice_and_an_unknown_one_gives_a_note(tmp_path):
    node = synthetic_node(
        tmp_path, "gfx950", {"name": "vllm", "version": "0.35.0", "packages": {"flydsl": None}}
    )
    assert values(api.recommend(V41, node=node, tp=4))["mono_decode"] is False
    assert finding(recommend(tp=4), "mono-decode-needs-flydsl").effect == "note"


@pytest.mark.parametrize(("version", "effect"), [("0.30.0", "fails"), ("0.31.0", "wrong-output")])
def test_glm_flash_on_rocm_is_refused_with_the_first_good_release(version, effect):
    worst = recommend("glm-5.3-flash", version=version).findings[0]
    assert worst.effect == effect
    assert "0.32.0" in worst.fix
    assert not effects(recommend("glm-5.3-flash", version="0.32.0"))


def test_a_nightly_says_what_may_differ():
    advice = recommend(version="0.32.1.dev40+g1234567", tp=4)
    assert "--monokernel" in finding(advice, "nightly-launch-uncertain").message


def test_other_decisions_are_chosen_around_a_pin():
    assert values(recommend(tp=4, pins={"indexer_dtype": "fp8"}))["block_size"] == 64
    advice = recommend(tp=4, pins={"mono-decode": "off"})
    assert values(advice) == {**FAST, "mono_decode": False, "topk_frequency": None}


@pytest.mark.parametrize(
    ("target", "pins", "words"),
    [
        ({"gpu": "h100"}, {"indexer_dtype": "mxfp4"}, "needs gfx950"),
        ({"tp": 4, "expert_parallel": True}, {"mono_decode": True}, "plain tensor parallelism"),
        ({"version": "1.0.1"}, {"block_size": 64}, "256"),
    ],
)
def test_a_pin_that_cannot_be_met_names_the_conflict(target, pins, words):
    conflict = finding(recommend(pins=pins, **target), "pin-conflict")
    assert conflict.serious
    assert words in conflict.message


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ({"gpu": "mi356x"}, "MI355X"),
        ({"model": "deepseek-v41-flash"}, "deepseek-v4.1-flash"),
        ({"pins": {"blocksize": 64}}, "block_size"),
        ({"pins": {"indexer_dtype": "mxfp8"}}, "mxfp4"),
        ({"tp": 0}, "--tp"),
        ({"context": "long"}, "128k"),
    ],
)
def test_bad_names_get_the_nearest_and_no_guess(target, words):
    with pytest.raises(InputError, match=words):
        recommend(**target)


def test_tp2_fits_mi355x_and_not_mi300x():
    assert recommend().target.tp == 2
    assert set(effects(recommend(gpu="mi300x", tp=2)).values()) == {"no-fit"}
    assert recommend(gpu="mi300x").target.tp > 2


def test_a_longer_or_busier_load_takes_more_gpus():
    assert (
        recommend(context="1m", concurrency=128).target.tp > recommend(context="8k", concurrency=8).target.tp
    )


def test_glm_53_on_eight_h200_gets_a_context_cap():
    advice = recommend("glm-5.3", "h200")
    assert int(flag(advice, "--max-model-len")) < 1 << 20
    assert (advice.target.tp, effects(advice)) == (8, {})


def test_too_few_gpus_still_give_the_launch_and_the_number_needed():
    advice = recommend(gpu="h100", gpus=1)
    assert (advice.target.tp, effects(advice)) == (8, {"too-few-gpus": "no-fit"})
    assert recommend("deepseek-v4-pro", "h100").target.tp == 16


def test_a_release_that_refuses_engram_settings_on_rocm_gets_none():
    advice = recommend(version="0.30.0")
    assert ("--engram-config" in advice.args, effects(advice)) == (False, {})


def test_many_small_partitions_do_not_get_a_tp_that_the_model_refuses(tmp_path):
    node = synthetic_node(tmp_path, "gfx942", count=64, partition="CPX", compute_units=38, memory_mib=24574)
    advice = api.recommend(V41, node=node)
    assert (advice.target.tp, set(effects(advice).values())) == (8, {"no-fit"})


def test_minimax_31_gets_the_tp_that_its_nvfp4_cache_needs():
    advice = recommend("minimax-m3.1-flash", version="1.0.1")
    assert (advice.target.tp, advice.facts["runs.kv_cache_dtype"], effects(advice)) == (4, "nvfp4", {})


def test_a_pin_is_no_conflict_if_a_later_decision_makes_it_legal():
    advice = recommend("minimax-m3", tp=2, context="8k", pins={"sparse_mla_kernel": "aiter"})
    assert (values(advice)["sparse_mla_kernel"], values(advice)["indexer_dtype"]) == ("aiter", "fp8")
    assert "fails" not in effects(advice).values()
