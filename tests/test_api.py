import dataclasses

import pytest

from advisor import api
from advisor.target.request import OPTIONS
from tests.released import observe
from tests.support.advising import V41, effects
from tests.support.nodes import MI355X, kfd_files, write_tree


def test_probe(tmp_path):
    node = api.probe(sysroot=str(write_tree(tmp_path, kfd_files([MI355X] * 2))))
    assert [gpu.product for gpu in node.gpus] == ["MI355X"] * 2


def test_recommend_raises_where_there_is_nothing_to_plan_for(tmp_path):
    with pytest.raises(api.Unsupported) as raised:
        api.recommend(V41, sysroot=tmp_path)
    assert raised.value.findings[0].code == "no-gpu"


def test_check_takes_text_a_file_or_words_and_writes_nothing(tmp_path):
    words = ["vllm", "serve", V41, "-tp", "4"]
    text = " ".join(["VLLM_ROCM_MONO_DECODE=1", *words])
    file = tmp_path / "serve.sh"
    file.write_text(text)
    target = {"gpu": "mi355x", "engine_version": "0.35.0"}
    expected = effects(api.check(text, **target))
    assert "mono-decode-renamed" in expected
    assert effects(api.check(file, **target)) == expected
    assert effects(api.check(words, env={"VLLM_ROCM_MONO_DECODE": "1"}, **target)) == expected
    assert "--monokernel" in api.check(file, **target, fix=True).corrected
    assert file.read_text() == text


def test_a_misspelt_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="gpu_count"):
        api.recommend(V41, gpu_count=8)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tp": True}, "--tp takes a whole number from 1 to 4096, not True"),
        ({"tp": "4"}, "--tp takes a whole number"),
        ({"draft_tokens": 65}, "--draft-tokens takes a whole number from 0 to 64"),
        ({"context": True}, "--context takes a number of tokens"),
        ({"concurrency": 2.5}, "--concurrency takes whole numbers"),
        ({"allow_lossy": "maybe"}, "--allow-lossy takes True or False"),
        ({"engine_version": 0.35}, "--engine-version takes text"),
        ({"node": 3}, "--node takes a path"),
        ({"pins": ["block_size=64"]}, "--set takes decisions with their values"),
        ({"sites": "folder"}, "--site takes a list of folders"),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused(options, message):
    with pytest.raises(api.InputError, match=message):
        api.recommend("glm-5.2", gpu="h200", **options)


def test_none_leaves_an_option_out_and_a_number_can_stand_for_a_switch():
    given = api.recommend("glm-5.2", gpu="h200", tp=None, pins=None, expert_parallel=1, concurrency=(8,))
    assert given == api.recommend("glm-5.2", gpu="h200", expert_parallel=True, concurrency=8)


def test_type_checkers_know_every_option():
    assert api.Plan.__optional_keys__ == OPTIONS.keys() - {"model"}


def test_results_are_read_only_and_their_types_are_exported():
    results = [each for examples in observe.results().values() for each in examples]
    parts = {type(part): part for each in results for _, part in observe.parts(each, "")}
    records = {kind: part for kind, part in parts.items() if dataclasses.is_dataclass(kind)}
    assert {api.PlannedTarget, api.Decision, api.Checked, api.Citation, api.Device, api.Fit} <= records.keys()
    for part in records.values():
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(part, dataclasses.fields(part)[0].name, None)


def test_a_folder_is_gated_as_by_the_command(tmp_path):
    (tmp_path / "a.sh").write_text("vllm serve deepseek-ai/DeepSeek-V4.1-Flash -tp 3\n")
    (tmp_path / "advisor.toml").write_text('gpu = "h200"\n')
    report = api.check_files(tmp_path, config=tmp_path / "advisor.toml")
    assert report.exit_status == 1 and '"ruleId": "heads-not-divisible"' in api.render_report(report, "sarif")
    assert api.check(tmp_path / "a.sh", gpu="h200", ignore=["heads-not-divisible"]).exit_status() == 0
