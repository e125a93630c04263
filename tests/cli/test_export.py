import os

import dotenv
import pytest

from advisor.export import FORMATS
from tests.support.commands import advisor, advisor_process
from tests.support.configs import write_checkpoint
from tests.support.launches import AWKWARD, record

MI355X = ("--model", "deepseek-v4.1-flash", "--gpu", "mi355x", "--engine-version", "0.35.0")
TOO_SMALL = ("--model", "deepseek-v4.1-flash", "--gpu", "h100", "--gpus", "1", "--engine-version", "0.35.0")
REFUSED = ("--model", "glm-5.3-flash", "--gpu", "mi355x", "--engine-version", "0.30.0")


def export(*args):
    return advisor("export", *args)


def test_the_default_is_an_env_file_and_messages_stay_out_of_it(tmp_path):
    done = export(*MI355X, "-o", tmp_path / "launch.env")
    assert (done.returncode, done.stdout) == (0, "")
    assert "--block-size" in done.stderr
    assert dotenv.dotenv_values(tmp_path / "launch.env")["VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA"] == "1"
    assert not os.access(tmp_path / "launch.env", os.X_OK)


@pytest.mark.parametrize("format", FORMATS)
def test_the_same_options_give_the_same_bytes(format, tmp_path):
    arguments, other = (*MI355X, "--format", format), {"PYTHONHASHSEED": "random", "COLUMNS": "40"}
    advisor_process("export", *arguments, "-o", tmp_path / "file", environ=other)
    assert export(*arguments).stdout == (tmp_path / "file").read_text()


def test_the_script_serves_a_local_checkpoint(db, tmp_path):
    folder = write_checkpoint(db, tmp_path.resolve() / "".join(AWKWARD), "deepseek-v4.1-flash")
    file = tmp_path / "serve.sh"
    assert export(*MI355X[2:], "--model", folder, "--format", "shell", "-o", file).returncode == 0
    assert os.access(file, os.X_OK)
    argv, environ = record("vllm", file.read_text(), tmp_path)
    assert argv[:2] == ["serve", str(folder)]
    assert environ["VLLM_ROCM_USE_AITER"] == "1"


def test_a_launch_that_needs_more_gpus_is_still_given():
    done = export(*TOO_SMALL, "--format", "shell")
    assert done.returncode == 1
    assert "--tensor-parallel-size 8" in done.stdout
    assert "WARNING, no-fit" in done.stdout
    assert "no-fit" in done.stderr


def test_a_launch_that_would_not_start_is_not_written():
    done = export(*REFUSED)
    assert (done.returncode, done.stdout) == (1, "")
    assert "0.32.0" in done.stderr


@pytest.mark.parametrize("target", [TOO_SMALL, REFUSED])
def test_only_force_lets_a_bad_launch_replace_a_file(target, tmp_path):
    file = tmp_path / "launch.env"
    file.write_text("GOOD=1\n")
    done = export(*target, "-o", file)
    assert (done.returncode, file.read_text()) == (1, "GOOD=1\n")
    assert "--force" in done.stderr
    assert export(*target, "-o", file, "--force").returncode == 1
    assert "WARNING" in file.read_text()


@pytest.mark.parametrize(
    "wrong",
    [
        ("--format", "helm"),
        ("--concurrency", "1,8"),
        ("--format", "docker", "--engine-version", "0.35.1.dev4"),
    ],
)
def test_bad_usage_is_one_line_and_leaves_the_file(wrong, tmp_path):
    file = tmp_path / "file"
    file.write_text("old")
    done = export(*MI355X, *wrong, "-o", file)
    assert (done.returncode, len(done.stderr.splitlines()), file.read_text()) == (2, 1, "old")


def test_a_file_that_cannot_be_written(tmp_path):
    done = export(*MI355X, "-o", tmp_path / "missing" / "file")
    assert done.returncode == 2
    assert "cannot write" in done.stderr


def test_a_nightly_takes_the_image_that_is_named():
    done = export(
        *MI355X, "--engine-version", "0.35.1.dev4", "--format", "compose", "--image", "my/vllm:main"
    )
    assert done.returncode == 0
    assert "image: my/vllm:main" in done.stdout
