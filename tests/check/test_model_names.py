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
