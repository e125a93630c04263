"""The driver, against a real subprocess that prints recorded logs."""

import json
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from advisor.rehearse.subject import Options
from tests.rehearse.gpu.stage import V41, Stage, log
from tests.support.processes import until

ROOT = Path(__file__).parents[3]
READY = "INFO:     Application startup complete."


@pytest.fixture
def stage(db, tmp_path):
    return Stage(db, tmp_path)


def statuses(outcome):
    return {each.name: each.status for each in outcome.stages}


def test_a_server_that_starts_gets_every_kind_of_request_and_leaves_nothing(stage):
    outcome = stage.rehearse(V41, log=log("vllm-v41-serves"))
    assert outcome.verdict == "starts"
    assert set(statuses(outcome).values()) == {"pass"}
    start, *requests = stage.events
    assert [(each["requests"], each["tokens"]) for each in requests] == [
        (1, 16),
        (1, 24576),
        (8, 8),
        (48, 8),
    ]
    assert (
        start["config"]["text_config"]["num_hidden_layers"],
        start["config"]["text_config"]["num_attention_heads"],
    ) == (8, 16)
    assert "-tp" not in start["args"]
    assert stage.leftovers() == []
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(start["args"][start["args"].index("--port") + 1])))
    assert "Application startup complete" in outcome.log.read_text()


def test_a_crash_on_a_request_is_a_refusal_with_the_engines_words(stage):
    words = (
        "EngineCore encountered a fatal error.\nTraceback (most recent call last):\n"
        '  File "/x/site-packages/torch/cuda/graphs.py", line 1, in replay\n    super().replay()\n'
        "RuntimeError: CUDA error: an illegal memory access was encountered"
    )
    outcome = stage.rehearse(V41, log=READY, dies_past=1000, last_words=words)
    assert outcome.verdict == "refused"
    assert "illegal memory access" in outcome.error.message
    assert [statuses(outcome)[name] for name in ("short-prompt", "long-prompt", "small-batch")] == [
        "pass",
        "fail",
        "not-run",
    ]
    assert stage.leftovers() == []


@pytest.mark.parametrize(
    ("scenario", "reason"),
    [
        ({"log": READY, "status": 400}, "HTTP 400"),
        ({"log": READY, "missing_tokens": 1}, "23 of 24 tokens"),
        ({"log": "Loading", "exit": 9}, "exited with status 9"),
        (
            {"log": 'Traceback (most recent call last):\n  File "vllm/a.py", line 1, in f\n    import b\n'
             "ModuleNotFoundError: No module named 'b'", "exit": 1},
            "No module named 'b'",
        ),
    ],
)  # fmt: skip
def test_what_is_not_the_launchs_fault_is_inconclusive(stage, scenario, reason):
    outcome = stage.rehearse(V41, **scenario)
    assert outcome.verdict == "inconclusive"
    assert any(reason in each.reason for each in outcome.stages)


def test_a_timeout_is_inconclusive_and_leaves_nothing(stage):
    outcome = stage.rehearse(V41, Options(timeout=3), log="Model loading took 8.0 GiB")
    assert outcome.verdict == "inconclusive"
    assert any("not ready after 3 s" in each.reason for each in outcome.stages)
    assert stage.leftovers() == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_rehearsal_leaves_nothing_but_its_log(stage, tmp_path, ending):
    command = [sys.executable, "-m", "tests.rehearse.gpu.stage", tmp_path]
    with subprocess.Popen(
        command, cwd=ROOT, stderr=subprocess.DEVNULL, preexec_fn=_default_interrupt
    ) as advisor:
        while not stage.events:
            assert advisor.poll() is None
            time.sleep(0.1)
        time.sleep(1.5)
        assert len(stage.leftovers()) == 5
        advisor.send_signal(ending)
    assert until(lambda: not stage.leftovers()), stage.leftovers()


def _default_interrupt():
    """A test run in the background ignores SIGINT, and its children would too."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_the_saved_log_holds_no_secret(stage):
    outcome = stage.rehearse(f"HF_TOKEN=opensesame42 {V41}", log="sent opensesame42 along", exit=1)
    assert "sent REDACTED along" in outcome.log.read_text()


def test_a_gpu_in_use_is_refused(db, tmp_path):
    assert Stage(db, tmp_path).obstacle(V41) is None
    assert "2.0 GiB on GPU 0" in Stage(db, tmp_path, used_mib=2048).obstacle(V41)


def test_other_obstacles_are_named(stage):
    assert "for gfx950" in stage.obstacle(V41, gpu="mi355x")
    assert "3 ranks cannot share" in stage.obstacle(V41.replace("-tp 4", "-tp 3"))


def test_compare_times_each_legal_kernel_with_all_layers(stage):
    steps = {"default": 0.001, "FLASHMLA_SPARSE_DSV41": 0.03}
    outcome = stage.rehearse(f"{V41} --max-num-seqs 8", Options(compare=True), log=READY, step_s=steps)
    ours, other = outcome.measured["kernels"]
    assert (ours["kernel"], other["kernel"]) == ("hopper-cute", "flashmla")
    assert other["settings"] == {"--attention-backend": "FLASHMLA_SPARSE_DSV41"}
    assert [each["requests"] for each in other["steps"]] == [1, 8, 1]  # the launch does not run 32 at once
    assert ours["steps"][0]["median_ms"] < 25 < other["steps"][0]["median_ms"]
    assert stage.events[0]["config"]["text_config"]["num_hidden_layers"] == 40
    assert json.dumps(outcome.measured)
