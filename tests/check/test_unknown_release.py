"""No certain verdict, and no edit, rests on a guess of the release."""

import pytest

from advisor import api
from advisor.catalog.engines import Engine
from advisor.catalog.integrity import open_catalog
from advisor.catalog.inventory import releases
from advisor.render.console import Page
from advisor.render.report import print_report

V41 = "deepseek-ai/DeepSeek-V4.1-Flash"
DP_ATTENTION = "sglang serve zai-org/GLM-5.3 --tp 8 --dp 8 --enable-dp-attention --context-length 8192"


def by_code(verdict):
    return {each.code: each for each in verdict.findings}


@pytest.mark.parametrize(
    "image", ["", "lmsysorg/sglang:dev", f"lmsysorg/sglang@sha256:{'0' * 64}", "our-sglang"]
)
def test_a_flag_that_some_releases_take_is_a_possible_problem(image):
    verdict = api.check(f"docker run {image} {DP_ATTENTION}" if image else DP_ATTENTION, gpu="b200")
    removed = by_code(verdict)["name-removed"]
    assert verdict.exit_status() == 0 and (removed.effect, removed.impact) == ("note", "fails")
    assert (
        "accepted by 0.5.20 to 0.5.23, but not by 1.0.1" in by_code(verdict)["engine-version-assumed"].message
    )


@pytest.mark.parametrize(
    "flags", ["--no-such-flag", "--attn-dp-size 8 --enable-dp-attention --no-allow-local-media-files"]
)
def test_a_launch_that_no_release_accepts_fails(flags):
    verdict = api.check(f"sglang serve zai-org/GLM-5.3 --tp 8 {flags}", gpu="b200")
    assert verdict.exit_status() == 1
    assert "No known release accepts it" in by_code(verdict)["engine-version-assumed"].message


@pytest.mark.parametrize(
    ("launch", "status"),
    [
        ("lmsysorg/sglang:dev sglang serve zai-org/GLM-5.3 --tp 8 --cuda-graph-max-bs 32", 0),
        ("lmsysorg/sglang:v1.0.1 sglang serve zai-org/GLM-5.3 --tp 8 --cuda-graph-max-bs 32", 1),
        (f"vllm/vllm-openai:try-new-moe-0a1b2c3 {V41} -tp 8 --moe-backend brand_new", 0),
        (f"vllm/vllm-openai:nightly-{'0a1b2c3d' * 5} {V41} -tp 8 --moe-backend brand_new", 1),
    ],
)
def test_an_image_may_hold_an_older_release_or_a_branch(launch, status):
    verdict = api.check(f"docker run {launch}", gpu="b200")
    assert verdict.exit_status() == status and any(each.impact == "fails" for each in verdict.findings)


OWN = f"vllm serve {V41} -tp 8 --own-scheduler on --moe-backend brand_new"


@pytest.mark.parametrize(
    ("launch", "status"),
    [
        (f"docker run acme/spark:2 {OWN}", 0),
        (
            f"docker run -v ./a:/site-packages/vllm --entrypoint env vllm/vllm-openai:v0.35.0 {OWN}",
            0,
        ),
        (f"pip install git+https://example.org/acme/vllm.git\n{OWN}", 0),
        (f"uv pip install 'vllm @ git+https://github.com/vllm-project/vllm@next'\n{OWN}", 0),
        (f"pip install git+https://github.com/vllm-project/vllm.git\n{OWN}", 1),
        (f"pip install git+https://example.org/acme/vllm-router\n{OWN}", 1),
        (f"docker run alias {OWN}", 1),
        (f"docker run acme/spark:2 {OWN} --enable-prefix-cachng", 1),
        (f"docker run acme/spark:2 {OWN} --max-num-seqs many", 1),
        (f"docker run acme/spark:2 {OWN} -tp 6", 1),
    ],
)
def test_a_fork_may_have_flags_and_choices_of_its_own(launch, status):
    verdict = api.check(launch, gpu="b200")
    assert verdict.exit_status() == status and by_code(verdict)["flag-unknown"].impact == "fails"


def test_a_release_that_the_user_names_is_not_taken_for_a_fork():
    assert api.check(f"docker run acme/spark:2 {OWN}", gpu="b200", engine_version="0.35.0").exit_status() == 1


def test_a_launch_that_one_release_starts_is_not_said_to_fail():
    launch = (
        "VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_FUSION_SHARED_EXPERTS=1"
        " vllm serve deepseek-ai/DeepSeek-V4-Pro -dp 8 --max-model-len 8192 --load-format dummy"
    )
    found = by_code(api.check(launch, gpu="mi355x"))
    fused = found["fused-shared-experts-need-expert-parallel"]
    assert (fused.effect, fused.impact) == ("note", "fails") and "0.31.0 to" in fused.message
    assert found["dummy-weights"].serious


def test_a_launch_that_fails_everywhere_is_blamed_for_the_fault_that_it_was_written_with():
    verdict = api.check(DP_ATTENTION.replace("8 --dp 8", "2 --dp 2"), gpu="h100")
    assert [each.code for each in verdict.findings if each.serious] == ["memory-no-fit"]


@pytest.mark.parametrize(
    ("target", "status"), [("/data", 1), ("/usr/lib/python3/dist-packages/vllm/a.py", 0)]
)
def test_a_patched_engine_may_not_follow_the_rules(target, status):
    service = f"{{image: 'vllm/vllm-openai:v0.35.0', command: {V41} -tp 6, volumes: ['./a:{target}']}}"
    assert api.check(f"services:\n  llm: {service}\n", gpu="b200").exit_status() == status


def test_only_a_repair_that_suits_every_release_is_made():
    variables = "-e VLLM_ROCM_USE_AITER=1 -e VLLM_ROCM_MONO_DECODE=1 -e SGLANG_USE_AITER=1"
    launch = f"docker run {variables} vllm/vllm-openai-rocm:nightly {V41} -tp 4"
    corrected = api.check(launch, gpu="mi355x", fix=True).corrected
    assert "VLLM_ROCM_MONO_DECODE" in corrected and "SGLANG_USE_AITER" not in corrected
    assert "--monokernel" in api.check(launch, gpu="mi355x", engine_version="0.35.0", fix=True).corrected


@pytest.mark.parametrize(
    ("launch", "release", "code"),
    [
        (
            "sglang serve zai-org/GLM-5-FP8 --tp 24 --dp 24 --enable-dp-attention --nnodes 6",
            "1.0.1",
            "name-removed",
        ),
        (f"vllm serve {V41} --tensor-paralel-size 8", "0.35.0", "flag-unknown"),
    ],
)
def test_a_refused_flag_brings_no_finding_about_its_default(launch, release, code):
    findings = api.check(launch, gpu="h200", engine_version=release).findings
    assert [each.code for each in findings if each.serious] == [code]
    assert not {"heads-not-divisible", "spans-nodes"} & {each.code for each in findings}


def test_a_note_does_not_describe_a_model_that_is_not_known():
    findings = api.check('vllm serve "$MODEL" -tp 8', gpu="h200").findings
    assert "model-unknown" in {each.code for each in findings}
    assert not any("model's an unknown" in each.message for each in findings)


@pytest.mark.parametrize(
    ("day", "placed", "impacts"),
    [
        ("20260528", "engine-older-than-known", []),
        ("20261020", "engine-between-releases", []),
        ("20261110", "engine-between-releases", [("note", "fails")]),  # only the later neighbour refuses it
        ("20261220", "engine-newer-than-known", [("fails", "fails")]),
    ],
)
def test_a_nightlys_date_says_which_releases_it_can_be_like(day, placed, impacts):
    image = f"lmsysorg/sglang:nightly-dev-cu13-{day}-0abe6a85"
    found = by_code(api.check(f"docker run {image} {DP_ATTENTION}", gpu="b200"))
    assert placed in found and "engine-version-assumed" not in found
    assert [(each.effect, each.impact) for each in found.values() if each.code == "name-removed"] == impacts


def test_every_known_release_has_its_day_and_they_are_in_order():
    db = open_catalog()
    for engine in db.all(Engine):
        days = [engine.released[release] for release in releases(db, engine.name)]
        assert days == sorted(days)


def test_the_last_line_says_that_older_releases_refuse_the_launch(tmp_path, capsys):
    exported, _ = api.export("deepseek-v4.1-flash", format="shell", gpu="mi355x")
    (tmp_path / "serve.sh").write_text(exported.text)
    report = api.check_files(tmp_path, gpu="mi355x")
    for brief in (False, True):
        print_report(open_catalog(), Page(), report, verbose=False, brief=brief)
        printed = " ".join(capsys.readouterr().out.split())
        assert "no known problem" not in printed.lower()
        assert ("only some releases" if brief else "would accept it. Name yours") in printed
