import json

import pytest

from tests.support.commands import advisor
from tests.support.nodes import FIXTURES, MI355X, kfd_files, stand_ins, write_tree


def test_a_live_probe_its_snapshot_and_its_recording_give_one_advice(tmp_path):
    write_tree(
        tmp_path,
        {
            "site/vllm/__init__.py": "raise SystemExit('imported')",
            "site/vllm-0.33.0.dist-info/METADATA": "Name: vllm\nVersion: 0.33.0\n",
        },
    )
    node = stand_ins(nvml={})
    engine = ["--engine-path", tmp_path / "site"]
    probed = advisor(
        "probe", "--json", "--record", tmp_path / "recording", "--host", "rack4-17", *engine, environ=node
    )
    snapshot = json.loads(probed.stdout)
    assert (probed.returncode, snapshot["schema"], snapshot["host"], len(snapshot["gpus"])) == (
        0,
        1,
        "rack4-17",
        8,
    )
    assert "rack4-17" not in (tmp_path / "recording").read_text()
    (tmp_path / "snapshot").write_text(probed.stdout)

    ask = ["recommend", "--model", "minimax-m3", "--json"]
    live = json.loads(advisor(*ask, *engine, environ=node).stdout)
    assert (live["target"]["gpu"], live["target"]["engine_version"]) == ("H100 SXM", "0.33.0")
    for saved in ("snapshot", "recording"):
        assert json.loads(advisor(*ask, "--node", tmp_path / saved).stdout) == live


def test_the_terminal(tmp_path):
    done = advisor(
        "probe", "--sysroot", write_tree(tmp_path, kfd_files([MI355X] * 8, 2)), environ={"COLUMNS": "80"}
    )
    assert "16 x MI355X, gfx950, DPX, 128 compute units, 144 GiB" in done.stdout
    assert "8 physical GPUs, seen as 16 devices. 16 can be used." in done.stdout
    assert (done.returncode, max(map(len, done.stdout.splitlines())) <= 80) == (0, True)


def test_no_gpu_is_exit_1_with_one_object(tmp_path):
    done = advisor("probe", "--sysroot", tmp_path, "--json-line")
    assert (done.returncode, done.stdout.count("\n"), json.loads(done.stdout)["findings"][0]["code"]) == (
        1,
        1,
        "no-gpu",
    )


def test_a_paste_on_standard_input_is_never_markup_or_escapes():
    done = advisor("probe", "--node", "-", stdin="name, compute_cap\nNVIDIA [bold]X\x1b]0;title\x07, 9.0\n")
    assert done.returncode == 0 and "[bold]X" in done.stdout and "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("arguments", "environ"),
    [
        (["--node", FIXTURES / "absent"], {}),
        (["--node", FIXTURES / "synthetic/rocminfo.txt", "--record", "out"], {}),
        (["--record", FIXTURES / "absent/out"], {}),
        ([], stand_ins(nvml={}) | {"ADVISOR_PROBE_TIMEOUT": "soon"}),
    ],
)
def test_bad_input_is_one_line(arguments, environ):
    done = advisor("probe", *arguments, environ=environ)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
