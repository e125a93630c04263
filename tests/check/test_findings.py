import pytest

from advisor import api
from advisor.errors import InputError
from advisor.export import export
from tests.support.advising import V41, effects, finding, recommend, script, script_of, synthetic_node

MXFP4 = """--attention-config '{"indexer_kv_dtype":"mxfp4"}'"""
SERVE = f"vllm serve {V41}"


def check(text, gpu="mi355x", version="0.35.0", **more):
    return api.check(text, gpu=gpu, engine_version=version, **more)


def test_all_findings_come_at_once_most_serious_first_each_at_its_line():
    text = f"""export VLLM_ROCM_MONO_DECODE=1
{SERVE} -tp 4 \\
  --load-format dummy \\
  --block-size 32
"""
    found = [(each.effect, each.code, each.line) for each in check(text).findings]
    assert found[:3] == [
        ("fails", "block-size-unsupported", 4),
        ("wrong-output", "dummy-weights", 3),
        ("ignored", "mono-decode-renamed", 1),
    ]
    assert all(each.fix and each.evidence for each in check(text).findings if each.effect != "note")


def test_the_releases_defaults_are_judged_too():
    text = script(
        "sglang", "MiniMaxAI/MiniMax-M3", ["--tp", "8", "--page-size", "128"], {"SGLANG_USE_AITER": "1"}
    )
    assert effects(check(text, version="0.5.22")) == {"topk-sharing-minimax": "lossy"}
    assert effects(check(text, version="0.5.23")) == {}


@pytest.mark.parametrize(
    ("text", "version", "effect", "fix"),
    [
        (f"VLLM_ROCM_MONO_DECODE=1 {SERVE} -tp 4", "0.33.0", "ignored", "set --monokernel"),
        (f"{SERVE} -tp 4 --monokernel", "0.32.0", "fails", "set VLLM_ROCM_MONO_DECODE=1"),
        (
            f"VLLM_ROCM_MONO_DECODE=1 {SERVE} -tp 4 --enable-expert-parallel",
            "0.35.0",
            "ignored",
            "would not help",
        ),
        (f"VLLM_ROCM_MONO_DECODE=0 {SERVE} -tp 4", "0.35.0", "ignored", "Remove VLLM_ROCM_MONO_DECODE."),
    ],
)
def test_a_switch_under_another_releases_name(text, version, effect, fix):
    found = finding(check(text, version=version), "mono-decode-renamed")
    assert (found.effect, found.setting) == (effect, "mono_decode")
    assert fix in found.fix


def test_load_above_the_mono_limit_is_a_note():
    verdict = check(script_of(recommend(tp=4)), concurrency=64)
    assert finding(verdict, "mono-decode-over-limit").effect == "note"
    assert verdict.exit_status(strict=True) == 0


@pytest.mark.parametrize(
    "text",
    [
        f'{SERVE} -tp 8 --block-size "$(cat size)"',
        f'{SERVE} -tp "$(nproc)" --max-num-batched-tokens 4096',
        f'{SERVE} -tp 8 --attention-config "$ATTENTION" --max-num-batched-tokens 4096',
        f"{SERVE} $EXTRA_ARGS",
    ],
)
def test_no_finding_rests_on_what_cannot_be_resolved(text):
    assert not [each for each in check(text, "h200").findings if each.serious]


def test_what_is_written_out_counts_beside_what_is_not():
    assert effects(check(f"{SERVE} {MXFP4} $EXTRA_FLAGS", "h200")) == {"mxfp4-indexer-gpu": "fails"}


def test_an_image_may_switch_aiter_on():
    arguments = f"{V41} -tp 4"
    assert finding(check(f"vllm serve {arguments}", "mi325x"), "aiter-required").effect == "fails"
    doubt = finding(
        check(f"docker run vllm/vllm-openai-rocm:v0.35.0 {arguments}", "mi325x"), "aiter-required"
    )
    assert doubt.effect == "note"
    assert "cannot see the variables that the image sets" in doubt.message


def test_an_images_tag_beats_the_installed_engine_and_the_option_beats_both(tmp_path):
    node = synthetic_node(tmp_path, "gfx950", {"name": "vllm", "version": "0.35.0"})
    text = f"docker run vllm/vllm-openai-rocm:v0.32.0 {V41} -tp 4"
    assert api.check(text, node=node).launches[0].engine_version == "0.32.0"
    assert api.check(text, node=node, engine_version="0.33.0").launches[0].engine_version == "0.33.0"


def test_a_nightly_fails_only_if_both_neighbouring_releases_do():
    verdict = check(f"{SERVE} -tp 4 --monokernel --block-size 32", version="0.32.1.dev7")
    assert {code for code, effect in effects(verdict).items() if effect == "fails"} == {
        "block-size-unsupported"
    }
    assert "if this build behaves like 0.32.0" in finding(verdict, "mono-decode-renamed").message


def test_an_unknown_model_is_said_to_be_unchecked_and_an_option_names_it():
    text = f"vllm serve /models/ours -tp 8 {MXFP4}"
    verdict = check(text, "h200")
    assert (finding(verdict, "model-unknown").effect, verdict.exit_status()) == ("note", 3)
    assert check(text, "h200", model=V41).exit_status() == 1


def test_an_option_fills_in_but_does_not_overrule():
    assert check(f'{SERVE} -tp "$TP"', tp=4).launches[0].tp == 4
    verdict = check(f"{SERVE} -tp 2", tp=4)
    assert (verdict.launches[0].tp, finding(verdict, "option-overruled").effect) == (2, "note")


def test_fit_is_judged_with_the_launchs_own_fraction_and_gpus():
    text = script_of(recommend())
    assert effects(check(f"{text} --gpu-memory-utilization 0.5")) == {"memory-no-fit": "no-fit"}
    assert effects(check(text, gpus=1)) == {"too-few-gpus": "no-fit"}
    assert effects(check(f"{text} --nnodes 2", gpus=1)) == {}


def test_the_upgrade_preview_shows_moved_defaults_and_spent_workarounds():
    pinned = script_of(recommend("minimax-m3", version="0.5.22"))
    spent = finding(check(pinned, version="1.0.1", from_version="0.5.22"), "workaround-obsolete")
    assert spent.name == "SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ"
    moved = check(f"{SERVE} -tp 8", "h200", from_version="0.34.0").findings
    assert any(
        each.code == "default-moves" and "flashmla in 0.34.0 and hopper-cute" in each.message
        for each in moved
    )


@pytest.mark.parametrize(
    "target", [{"pins": {"block_size": 64}}, {"concurrency": [1, 2]}, {"engine": "sglang"}]
)
def test_options_that_make_no_sense_for_a_launch_are_refused(target):
    with pytest.raises(InputError):
        check(SERVE, **target)


def test_only_the_last_of_a_repeated_parser_is_looked_up():
    bad, good = "--reasoning-parser glm7", "--reasoning-parser glm45"
    assert "value-invalid" in effects(check(f"{SERVE} -tp 4 {good} {bad}"))
    assert "value-invalid" not in effects(check(f"{SERVE} -tp 4 {bad} {good}"))


@pytest.mark.parametrize(
    ("version", "gpu", "arguments", "code"),
    [
        ("0.35.0", "h200", """-sc '{"method":"mtp"}'""", "draft-tokens-missing"),
        (
            "0.35.0",
            "h200",
            "-sc.method mtp --speculative-config.num_speculative_tokens 3",
            "draft-source-missing",
        ),
        ("0.35.0", "h200", "--spec-method MTP --spec-tokens 3", "value-invalid"),
        ("0.35.0", "h200", "--enable-auto-tool-choice", "tool-choice-needs-parser"),
        ("0.35.0", "h200", "--gpu-memory-utilization 90", "memory-fraction-out-of-range"),
        (
            "0.35.0",
            "h200",
            "--max-num-seqs 512 --max-num-batched-tokens 256",
            "batched-tokens-below-sequences",
        ),
        ("0.35.0", "h200", "--moe-backend aiter", "moe-backend-of-other-vendor"),
        ("0.35.0", "mi355x", "--moe-backend aiter", "moe-backend-needs-aiter"),
        ("1.0.1", "h200", "--chunked-prefill-size 4100", "chunk-not-whole-pages"),
        (
            "1.0.1",
            "h200",
            "--speculative-algorithm EAGLE --speculative-eagle-topk 1",
            "draft-shape-incomplete",
        ),
    ],
)
def test_flags_that_the_engine_refuses_together(version, gpu, arguments, code):
    engine, tp = ("sglang", "--tp") if version == "1.0.1" else ("vllm", "-tp")
    base = f"{engine} serve zai-org/GLM-5.3 {tp} 8"
    assert "fails" not in effects(check(base, gpu, version)).values()
    assert effects(check(f"{base} {arguments}", gpu, version))[code] == "fails"


def test_sglangs_config_file_cannot_hold_a_flag_that_has_a_no_form(db):
    exported = export(db, recommend(version="1.0.1"), "config").text
    assert "FILE.yaml --enable-decoder-swa-bounded-replay" in exported
    assert "config-key-refused" not in effects(check(exported, version="1.0.1"))
    refused = check(f"{exported}enable-decoder-swa-bounded-replay: true\n", version="1.0.1")
    assert effects(refused)["config-key-refused"] == "fails"
