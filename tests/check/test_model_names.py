"""The model of a launch whose command gives only a path or a variable."""

import pytest

from advisor import api

WRONG_BLOCK = 'vllm serve "$MODEL" -tp 8 --block-size 128\n'


@pytest.mark.parametrize(
    ("words", "model"),
    [
        ("/weights --served-model-name chat deepseek-ai/DeepSeek-V4-Flash", "DeepSeek-V4-Flash"),
        ("/weights --served-model-name glm52-fp8", "GLM-5.2"),
        ("/weights --served-model-name glm-5-distilled", None),
        ("other/model --served-model-name glm-5.2", None),
        ("zai-org/GLM-5.1 --served-model-name glm-5.2", "GLM-5.1"),
    ],
)
def test_the_served_name_stands_in_only_for_a_path(words, model):
    assert api.check(f"vllm serve {words}", gpu="h200").launches[0].model == model


@pytest.mark.parametrize(
    ("name", "comment", "model"),
    [
        ("glm5.3_flash_h200.sh", "As for GLM-5.2", "GLM-5.3-Flash"),
        ("serve.sh", "For MiniMax M3", "MiniMax-M3"),
        ("serve.sh", "For GLM-5.2 or DeepSeek-V4-Pro", None),
        ("glm5.9.sh", "", None),
    ],
)
def test_a_script_may_speak_of_its_model(tmp_path, name, comment, model):
    (tmp_path / name).write_text(f"# {comment}\n{WRONG_BLOCK}")
    assert api.check(tmp_path / name, gpu="h200").launches[0].model == model


def test_no_verdict_and_no_edit_rests_on_a_guessed_model(tmp_path):
    script = tmp_path / "deepseek-v4-flash.sh"
    script.write_text(WRONG_BLOCK)
    target = {"gpu": "h200", "engine_version": "0.35.0"}
    assert api.check(script, model="deepseek-v4-flash", **target).exit_status() == 1
    verdict = api.check(script, fix=True, **target)
    (finding,) = [each for each in verdict.findings if each.code == "block-size-v4"]
    assert (finding.effect, finding.impact) == ("note", "fails")
    assert (verdict.exit_status(), verdict.corrected) == (3, WRONG_BLOCK)


IMAGE = "vllm/vllm-openai:v0.35.0"
POD = f"""\
kind: Pod
spec:
  volumes: [{{name: weights, hostPath: {{path: /data}}}}]
  containers:
    - image: {IMAGE}
      args: [/model]
      volumeMounts: [{{name: weights, mountPath: /model, subPath: GLM-5.2-FP8}}]
"""


@pytest.mark.parametrize(
    "text",
    [
        'vllm serve "$MODELS/GLM-5.2-FP8"',
        "sglang serve --model-path=$MODELS/glm52-fp8/",
        f"docker run -v ${{ROOT:?}}/GLM-5.2-FP8:/model:ro -v /data:/ {IMAGE} /model",
        f"docker run --mount type=bind,src=/data/GLM-5.2-FP8,dst=/model {IMAGE} --model=/model",
        "hf download zai-org/GLM-5.2-FP8 --local-dir=/w\nvllm serve /w",
        f'hf download zai-org/GLM-5.2-FP8 --local-dir "$D"\ndocker run -v "$D":/model {IMAGE} /model',
        f"services:\n  a:\n    image: {IMAGE}\n    volumes: [./GLM-5.2-FP8:/model]\n    command: /model\n",
        POD,
    ],
)
def test_a_path_holds_what_is_mounted_or_downloaded_there(text):
    (launch,) = api.check(text, gpu="h200").launches
    assert (launch.model, launch.model_guessed) == ("GLM-5.2", False)
    assert "taken-from-file" in [each.code for each in launch.findings]


@pytest.mark.parametrize(
    "text",
    [
        f"docker run -v /data/GLM-5.2-FP8:/model {IMAGE} /model2",
        f"docker run -v /data/GLM-5.2-FP8:/draft {IMAGE} /model --tokenizer /draft",
        "hf download zai-org/GLM-5.2-FP8 tokenizer.json --local-dir /w\nvllm serve /w",
    ],
)
def test_another_path_says_nothing_of_the_model(text):
    (launch,) = api.check(text, gpu="h200").launches
    assert launch.model is None or launch.model_guessed


def test_weights_with_a_name_of_their_own_are_a_guess_whatever_they_are_served_as():
    verdict = api.check("vllm serve /data/GLM-5.2-pruned --served-model-name glm-5.2", gpu="h200")
    assert (verdict.launches[0].model, verdict.exit_status()) == ("GLM-5.2", 3)


@pytest.mark.parametrize(("name", "effect"), [("glm-5.2", "note"), ("glm-5.2-fp8", "no-fit")])
def test_a_served_name_without_a_format_gives_no_verdict_that_needs_one(name, effect):
    command = f"vllm serve /weights -tp 4 --block-size 48 --max-model-len 8192 --served-model-name {name}"
    verdict = api.check(command, gpu="b200", engine_version="0.35.0")
    assert [each.effect for each in verdict.findings if each.impact == "no-fit"] == [effect]
    assert any(each.setting == "block_size" and each.effect == "fails" for each in verdict.findings)


def test_a_script_and_a_config_are_followed_through_a_mount(tmp_path):
    (tmp_path / "server.yaml").write_text("tensor-parallel-size: 8\n")
    (tmp_path / "inner.sh").write_text("vllm serve zai-org/GLM-5.3 --config /work/server.yaml\n")
    (tmp_path / "run.sh").write_text(f"docker run -v ./:/work --entrypoint bash {IMAGE} /work/inner.sh\n")
    (launch,) = api.check(tmp_path / "run.sh", gpu="h200").launches
    assert (launch.model, launch.tp) == ("GLM-5.3", 8)
