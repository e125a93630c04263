"""The run for a real Hopper GPU, with a synthetic program in advisor's place."""

import json
import socket
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from tests.rehearse import hopper, with_verify
from tests.rehearse.gpu.stage import V41, Stage, log

PROGRAM = """
import json, os, pathlib, time
here, compiled = pathlib.Path(__file__).parent, pathlib.Path(os.environ["TRITON_CACHE_DIR"])
with (here / "starts").open("a") as file:
    print("warm" if compiled.exists() else "cold", file=file)
compiled.mkdir(parents=True, exist_ok=True)
print((here / "answer").read_text() or time.sleep(60))
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    (tmp_path / "synthetic_advisor.py").write_text(PROGRAM)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    cases = {name: replace(case, module="synthetic_advisor") for name, case in hopper.CASES.items()}
    monkeypatch.setattr(hopper, "CASES", cases)

    def run(words, verdict, reason="", seconds=60):
        status = {"starts": "pass", "refused": "fail"}.get(verdict, "not-run")
        stages = [{"status": status, "needed": True, "reason": reason}]
        answer = json.dumps({"verdict": verdict, "stages": stages, "seconds": seconds})
        (tmp_path / "answer").write_text(answer if verdict else "")
        exit_status = hopper.main(["--answers", str(tmp_path / "kept"), *words.split()])
        return exit_status, [row.split(" | ")[1] for row in capsys.readouterr().out.splitlines()[2:]]

    return run


def test_a_run_goes_on_where_it_stopped_and_a_cold_start_finds_nothing_compiled(run, tmp_path):
    both = "--case v4.1-warm v4.1-cold"
    assert run(both, "inconclusive") == (3, ["not run", "not run"])
    assert run(both, "starts", seconds=100) == (1, ["pass", "fail"])
    assert run(both, "starts") == (1, ["pass", "fail"])
    assert run("--case v4.1-warm --again", "starts") == (0, ["pass"])
    assert (tmp_path / "starts").read_text().split() == ["cold", "cold", "warm", "warm"]


def test_a_refusal_counts_only_with_its_own_cause(run):
    cases = "--case v4.1-block-32 v3.2-block-32 glm-5.2"
    assert run(cases, "refused", "No common block size for 32") == (1, ["pass", "fail", "fail"])


def test_the_time_limit_stops_a_case_and_starts_no_other(run, tmp_path):
    assert run("--case glm-5.2 minimax-m3 --minutes 0.01", None) == (3, ["not run", "not run"])
    assert [file.name for file in (tmp_path / "kept").glob("*.json")] == ["glm-5.2.json"]


def test_verify_is_given_the_miniatures_server_while_it_listens(db, tmp_path, monkeypatch):
    def gives_a_verdict(url):
        socket.create_connection(("127.0.0.1", urlsplit(url).port)).close()
        return True

    monkeypatch.setattr(with_verify.miniature, "main", gives_a_verdict)
    with with_verify.verifying():
        outcome = Stage(db, tmp_path).rehearse(V41, log=log("vllm-v41-serves"))
    assert [each.name for each in outcome.stages if each.status == "fail"] == ["verify"]
