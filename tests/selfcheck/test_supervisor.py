import os
import sys

import pytest

from advisor.selfcheck.protocol import Job, Session
from advisor.selfcheck.supervisor import Lane, run_lanes
from tests.selfcheck.stand_in import interpreter, living, rule
from tests.support.processes import until

JOBS = tuple(Job(name, "engine", "attention", shape=None) for name in ("first", "second", "third"))


def supervise(python, devices=("cuda:0",), timeout=60, watch=lambda lanes: None):
    lanes = [Lane(Session(device, "sm90", JOBS), python, os.environ) for device in devices]
    run_lanes(lanes, timeout, watch)
    return lanes


def statuses(lane):
    return [outcome.status for outcome in lane.outcomes]


def test_one_child_serves_all_jobs_and_is_gone(tmp_path):
    (lane,) = supervise(interpreter(tmp_path, rule("chatter", job="second")))
    assert statuses(lane) == ["pass"] * 3
    assert lane.ceiling.tflops == 800
    assert len(list(tmp_path.glob("*.child-pid"))) == 1
    assert not living(tmp_path)


def test_gpus_are_checked_side_by_side(tmp_path):
    lanes = supervise(interpreter(tmp_path, rule("meet", job="first")), ("cuda:0", "cuda:1"), timeout=20)
    assert [statuses(lane) for lane in lanes] == [["pass"] * 3] * 2


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("segfault", "killed by signal 11"),
        ("exit", "exited with status 1. Its last words: driver says"),
        ("hang", "no answer in 5 s"),
        ("spoil", "spoilt"),
    ],
)
def test_a_fault_costs_one_result_and_leaves_no_process(tmp_path, fault, reason):
    python = interpreter(tmp_path, rule(fault, job="second", device="cuda:1"))
    sound, faulty = supervise(python, ("cuda:0", "cuda:1"), timeout=5 if fault == "hang" else 60)
    assert statuses(sound) == ["pass"] * 3
    assert statuses(faulty) == ["pass", "fail", "pass"]
    assert reason in faulty.outcomes[1].reason
    assert "hf_abc" not in faulty.outcomes[1].reason
    assert until(lambda: not living(tmp_path))


@pytest.mark.parametrize(("fault", "status"), [("segfault", "fail"), ("exit", "not-run")])
def test_a_child_that_cannot_open_the_gpu_is_not_started_again(tmp_path, fault, status):
    (lane,) = supervise(interpreter(tmp_path, rule(fault, opening="cuda:0")))
    assert statuses(lane) == [status] * 3
    assert "while starting" in lane.outcomes[0].reason
    assert len(list(tmp_path.glob("*.child-pid"))) == 1


def test_a_missing_interpreter_is_not_run(tmp_path):
    (lane,) = supervise(str(tmp_path / "absent"))
    assert statuses(lane) == ["not-run"] * 3
    assert "Cannot start" in lane.outcomes[0].reason


def test_an_error_in_the_parent_ends_the_children(tmp_path):
    def watch(lanes):
        if living(tmp_path, "compiler"):
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        supervise(interpreter(tmp_path, rule("hang", job="first")), watch=watch)
    assert until(lambda: not living(tmp_path))


def test_the_real_child_needs_no_package_and_says_that_torch_is_missing(tmp_path):
    bare = tmp_path / "python"
    bare.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S -E "$@"\n')
    bare.chmod(0o755)
    (lane,) = supervise(str(bare))
    assert statuses(lane) == ["not-run"] * 3
    assert "No module named 'torch'" in lane.outcomes[0].reason
