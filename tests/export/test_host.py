import io
import re

import dotenv
import pytest
import yaml

from advisor.errors import InputError
from advisor.export import FORMATS, export
from advisor.findings import Finding
from tests.support.launches import ARGS, AWKWARD, ENV, SGLANG, advice, record


@pytest.mark.parametrize("format", FORMATS)
def test_the_header_says_what_it_is_for_and_what_is_wrong(db, format):
    findings = (Finding("too-big", "no-fit", "It needs 16 GPUs."), Finding("aside", "note", "By the way."))
    text = export(db, advice(findings=findings), format).text
    comments = "\n".join(line for line in text.splitlines() if line.startswith("#"))
    for fact in (
        "8 x MI355X (gfx950)",
        "vllm 0.35.0",
        "1 server with tensor parallel 4",
        "context 131072, concurrency 8, draft tokens 5",
    ):
        assert fact in comments
    assert "no-fit (too-big): It needs 16 GPUs." in comments
    assert "By the way" not in text


def test_an_unknown_format_gets_the_nearest(db):
    with pytest.raises(InputError, match="nearest: kubernetes"):
        export(db, advice(), "kubernets")


def test_an_image_makes_no_sense_without_a_container(db):
    with pytest.raises(InputError, match="--image goes with"):
        export(db, advice(), "shell", "some/image")


@pytest.mark.parametrize("model", AWKWARD)
def test_bash_and_dotenv_read_the_env_file_alike(db, model, tmp_path):
    env = {**ENV, "LIST": "0,1", "EMPTY": ""}
    text = export(db, advice(model=model, env=env), "env").text
    (tmp_path / "launch.env").write_text(text, encoding="utf-8")
    before = record("vllm", "vllm", tmp_path)[1]
    after = record("vllm", "set -a; . ./launch.env; vllm", tmp_path)[1]
    assert dict(after.items() - before.items()) == env
    assert dotenv.dotenv_values(stream=io.StringIO(text)) == env
    # Docker takes a value to the end of the line, and older systemd continues a line after a backslash.
    assert dict(line.split("=", 1) for line in text.splitlines() if not line.startswith("#")) == env
    assert "\\\n" not in text


def test_the_env_file_names_the_flags_that_it_cannot_carry(db):
    exported = export(db, advice(), "env")
    for flag in (word for word in ARGS if word.startswith("--")):
        assert flag in exported.messages[0]
        assert re.search(f"^#   {flag}", exported.text, re.MULTILINE)


@pytest.mark.parametrize("value", ['{"k":"v"}', "gfx942;gfx950", "~/x", *AWKWARD])
def test_a_value_that_readers_differ_on_is_left_out_and_named(db, value):
    exported = export(db, advice(env={"ODD": value, "PLAIN": "1"}), "env")
    assert dotenv.dotenv_values(stream=io.StringIO(exported.text)) == {"PLAIN": "1"}
    assert "ODD=" in exported.messages[1]
    assert "#   ODD=" in exported.text


@pytest.mark.parametrize("model", [*AWKWARD, "stray \udcff byte"])
def test_the_script_starts_the_launch_and_passes_its_arguments_on(db, model, tmp_path):
    given = advice(model=model, env={**ENV, "ODD": model})
    exported = export(db, given, "shell")
    argv, environ = record("vllm", exported.text, tmp_path, "--api-key", "a b")
    assert argv == [*given.command[1:], "--api-key", "a b"]
    assert environ.items() >= given.env.items()
    assert exported.executable


@pytest.mark.parametrize("model", [*AWKWARD, "no", "1e3", "007"])
def test_the_config_file_holds_the_model_and_every_flag(db, model):
    exported = export(
        db, advice(model=model, args=(*ARGS, "--a", "true", "--b", "0.90", "--c", "1", "x")), "config"
    )
    assert yaml.safe_load(exported.text) == {
        "model": model,
        "tensor-parallel-size": 4,
        "block-size": 128,
        "monokernel": True,
        "attention-config": {"indexer_kv_dtype": "mxfp4", "indexer_sparse_logits": True},
        "gpu-memory-utilization": 0.9,
        "no-enable-prefix-caching": True,
        "a": "true",
        "b": "0.90",
        "c": [1, "x"],
    }


def test_the_config_file_names_the_variables_that_it_cannot_carry(db):
    exported = export(db, advice(env={"SGLANG_USE_AITER": "1"}, args=(), **SGLANG), "config")
    assert yaml.safe_load(exported.text) == {"model-path": "deepseek-ai/DeepSeek-V4.1-Flash"}
    assert "#   SGLANG_USE_AITER=1" in exported.text
    assert "SGLANG_USE_AITER" in exported.messages[0]
    assert not export(db, advice(env={}), "config").messages


def test_yaml_refuses_a_name_that_is_not_text(db):
    with pytest.raises(InputError, match="not valid UTF-8"):
        export(db, advice(model="stray \udcff byte"), "config")
