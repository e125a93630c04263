"""Faults that look like others which are found, and that once went unnoticed. Every secret is made up."""

import pytest

from advisor import api

TARGET = {"gpu": "mi355x", "engine_version": "0.35.0"}
MODEL = "deepseek-ai/DeepSeek-V4.1-Flash"
SERVE, IMAGE = f"vllm serve {MODEL} -tp 4", "vllm/vllm-openai-rocm:v0.35.0"
POD = (
    f"apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - image: {IMAGE}\n    args: [{MODEL}, -tp, '4'%s]\n"
)


def impacts(text):
    return {each.code: each.effect for each in api.check(text, **TARGET).findings if each.impact != "note"}


def test_a_variable_that_is_read_by_its_name_is_not_removed():
    script = f'export VLLM_ROCM_MONO_DECODE=1\nn=VLLM_ROCM_MONO_DECODE\necho "${{!n}}"\n{SERVE}\n'
    assert "export VLLM_ROCM_MONO_DECODE=1" in api.check(script, fix=True, **TARGET).corrected


@pytest.mark.parametrize(
    "text",
    [
        f"sshpass -p notarealsecret true\nwandb login notarealsecret2\n{SERVE}\n",
        f"redis-server --requirepass notarealsecret\n{SERVE}\n",
        POD % "" + "    env:\n    - name: DB_PASSWORD\n      value: |\n        one\n        notarealsecret\n",
    ],
)
def test_a_secret_is_masked_by_where_it_stands(text):
    assert "notarealsecret" not in api.check(text, fix=True, **TARGET).corrected


def test_json_without_quotes_in_a_pod_is_no_string():
    assert impacts(POD % ", --speculative-config, {method: dspark}")["pod-needs-strings"] == "fails"


@pytest.mark.parametrize(("options", "effect"), [("", "note"), ("--device /dev/kfd", None), ("$MORE", None)])
def test_a_container_that_is_given_no_gpu_may_fail(options, effect):
    assert impacts(f"docker run {options} {IMAGE} {MODEL} -tp 4").get("container-has-no-gpu") == effect


@pytest.mark.parametrize("words", ["'-tp 4'", "\u2013-tensor-parallel-size 4"])
def test_a_mangled_flag_is_not_taken_as_absent(words):
    found = impacts(f"vllm serve {MODEL} {words}")
    assert found["word-unexpected"] == "fails"
    assert found.get("memory-no-fit") != "no-fit"


def test_a_script_whose_syntax_hides_its_launch_is_not_skipped(tmp_path):
    (tmp_path / "a.sh").write_text(f'echo "starting\n{SERVE}\n')
    report = api.check_files(tmp_path, allow_empty=True, **TARGET)
    assert (report.exit_status, len(report.unreadable)) == (2, 1)


@pytest.mark.parametrize(
    "masks",
    [
        "HIP_VISIBLE_DEVICES=",
        "HIP_VISIBLE_DEVICES=-1",
        "ROCR_VISIBLE_DEVICES=4,5,6,7 HIP_VISIBLE_DEVICES=4,5,6,7",
    ],
)
def test_masks_that_leave_no_gpu_fail(masks):
    assert impacts(f"{masks} {SERVE}")["gpus-not-visible"] == "no-fit"


def test_an_image_that_is_given_a_script_starts_a_shell():
    assert api.check(f"docker run acme/own:1 -lc 'cd /; exec {SERVE}'", **TARGET).launches[0].tp == 4
