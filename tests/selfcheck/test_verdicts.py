"""Who gets the blame. The outcomes and the error messages are synthetic."""

import time
from dataclasses import replace

import pytest

from advisor.catalog.builds import Install
from advisor.catalog.standing import Standing
from advisor.probe.node import Device
from advisor.selfcheck import verdicts
from advisor.selfcheck.protocol import Outcome
from advisor.selfcheck.results import Check
from advisor.selfcheck.runner import Setup, run_selfcheck
from tests.selfcheck.stand_in import interpreter, living, rule
from tests.selfcheck.targets import HOPPER
from tests.support.processes import until

GPUS = [Device(index, "nvidia", "sm90", "H200", 132) for index in range(2)]
TRIED, UNTRIED = Standing("ran", ("sm90",), "Tried."), Standing("compiled", (), "Never run.")
WRONG = Outcome("fail", "6 of 6 rows are off.", "kernel", error=1.0)
RIGHT = Outcome("pass", "Matches.", "kernel")


def judge(db, *outcomes, devices=GPUS, source="builtin", **fields):
    observed = [Check("top-k", index, source, each, **fields) for index, each in enumerate(outcomes)]
    checks = verdicts.judged(db, devices, observed)
    return checks[0], [finding.code for finding in verdicts.conclusions(db, devices, checks)]


@pytest.mark.parametrize(
    ("standing", "outcomes", "status", "code"),
    [
        (TRIED, [WRONG, WRONG], "fail", "selfcheck-gpu-suspect"),
        (UNTRIED, [WRONG, WRONG], "not-run", "selfcheck-inconclusive"),
        (replace(UNTRIED, passed_on=("sm100",)), [WRONG], "not-run", "selfcheck-inconclusive"),
        (UNTRIED, [WRONG, RIGHT], "fail", "selfcheck-gpu-suspect"),
        (UNTRIED, [replace(WRONG, started=False)], "fail", "selfcheck-gpu-suspect"),
    ],
)
def test_a_mismatch_fails_only_where_the_call_is_known_to_be_right(db, standing, outcomes, status, code):
    check, codes = judge(db, *outcomes, standing=standing)
    assert (check.outcome.status, check.outcome.error, codes) == (status, 1.0, [code])
    assert ("Never run." in check.outcome.reason) == (status == "not-run")


def test_a_fault_beyond_the_launchs_cache_fails_only_an_odd_gpu(db):
    far = {"standing": TRIED, "beyond_launch": "It is smaller."}
    assert judge(db, WRONG, WRONG, **far)[0].doubt == "beyond-launch"
    assert judge(db, WRONG, RIGHT, **far)[0].outcome.status == "fail"


def test_another_kind_of_gpu_that_passes_proves_nothing(db):
    devices = [GPUS[0], replace(GPUS[1], compute_units=66)]
    assert judge(db, WRONG, RIGHT, devices=devices, standing=UNTRIED)[0].doubt == "untried"


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("FileNotFoundError: [Errno 2] No such file or directory: 'ninja'", "build-tool"),
        ("FileNotFoundError: [Errno 2] No such file or directory: '/opt/rocm/bin/hipcc'", "build-tool"),
        ("/bin/sh: 1: /usr/local/cuda/bin/nvcc: not found", "build-tool"),
        ("bash: line 1: c++: command not found", "build-tool"),
        (
            "RuntimeError: Failed to find C compiler. Please specify via CC environment variable.",
            "build-tool",
        ),
        ("main.c:5:10: fatal error: Python.h: No such file or directory", "build-tool"),
        ("OSError: [Errno 28] No space left on device", "host"),
        ("The process was killed by signal 9 (Killed).", "host"),
        ('  File "triton/compiler/compiler.py", line 320 in compile', "compiling"),
        ("Programs running: cicc sh", "compiling"),
        ('  File "triton/compiler/compiler.py", line 320, in compile', None),  # it raised there
        ('  File "torch/cuda/__init__.py", line 1083 in synchronize', None),
        ("Programs running: python3 sleep", None),
        ("RuntimeError: CUDA error: no kernel image is available for execution on the device", None),
        ("RuntimeError: hipErrorNotFound: named symbol not found", None),
        ("ninja: build stopped: subcommand failed.", None),
    ],
)
def test_what_says_nothing_about_the_kernel(db, line, doubt):
    check, codes = judge(db, replace(WRONG, traceback=f"before\n{line}\nafter"), standing=TRIED)
    assert (check.doubt, bool(codes)) == (doubt, not doubt)
    assert not doubt or line.strip(" .") in check.outcome.reason


@pytest.mark.parametrize(("timed_out", "doubt"), [(True, "compiling"), (False, None)])
def test_another_gpus_compiler_excuses_only_a_timeout(db, timed_out, doubt):
    compiling = replace(WRONG, timed_out=True, traceback="Programs running: hipcc")
    assert judge(db, replace(WRONG, timed_out=timed_out), compiling, standing=TRIED)[0].doubt == doubt


@pytest.fixture
def selfcheck(db, tmp_path, monkeypatch):
    """Real children, whose interpreter is a link in a folder that is not on PATH."""
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))

    def run(*rules, ninja=None, **setup):
        (folder := tmp_path / "venv").mkdir()
        (folder / "python").symlink_to(interpreter(tmp_path, *rules))
        if ninja:
            (folder / "ninja").write_text(f"#!/bin/sh\n{ninja}\n")
            (folder / "ninja").chmod(0o755)
        setup = Setup(GPUS, Install(name="vllm"), str(folder / "python"), "engine", **setup)
        advice = HOPPER.advice(db, "0.35.0")
        advice = replace(advice, facts={**advice.facts, "engine_title": "vLLM"})
        report = run_selfcheck(db, advice, HOPPER.geometry(db), setup)
        assert until(lambda: not living(tmp_path))
        return report.exit_status, [check for check in report.checks if check.name == "top-k"], report

    return run


@pytest.mark.parametrize(("ninja", "status", "doubt"), [("exit 0", 0, None), (None, 3, "build-tool")])
def test_build_tools_are_found_beside_the_interpreter(selfcheck, ninja, status, doubt):
    found, checks, _ = selfcheck(rule("build", job="top-k"), ninja=ninja)
    assert (found, [check.doubt for check in checks]) == (status, [doubt] * 2)


def test_neither_the_gpu_that_compiles_nor_the_one_that_waits_is_blamed(selfcheck):
    rules = rule("build", job="top-k", device="cuda:0"), rule("wait", job="top-k")
    status, checks, report = selfcheck(*rules, ninja="/bin/sleep 600; exit", timeout=5)
    assert (status, [check.doubt for check in checks], report.findings) == (3, ["compiling"] * 2, ())
    assert "_build_lock" in checks[1].outcome.traceback


@pytest.mark.parametrize(("does", "status"), [("slow-once", 0), ("build", 1)])
def test_a_gpu_that_falls_behind_its_twin_gets_a_second_try(selfcheck, does, status):
    found, checks, _ = selfcheck(rule(does, job="top-k", device="cuda:1"))
    assert (found, [check.second_try for check in checks]) == (status, [False, True])


def test_the_deadline_keeps_the_finished_checks(selfcheck, monkeypatch):
    def watch(lanes):
        if all(lane.pending[0].name == "top-k" for lane in lanes[:2] if lane.pending):
            monkeypatch.setattr("advisor.selfcheck.supervisor.time", later)

    later = type("Later", (), {"monotonic": lambda: time.monotonic() + 200})
    rules = rule("hang", job="top-k")
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    status, checks, report = selfcheck(rules, watch=watch, end=time.monotonic() + 100)
    assert (status, report.checks[0].outcome.status) == (3, "pass")
    assert all("time for the whole selfcheck" in check.outcome.reason for check in checks)
