"""Compiling side by side, with synthetic compilers that are real processes."""

import ast
import os
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from advisor.catalog.builds import Install
from advisor.probe.node import Device
from advisor.selfcheck import plan
from advisor.selfcheck.child.building import build
from advisor.selfcheck.protocol import Build
from advisor.selfcheck.runner import Setup, run_selfcheck
from tests.selfcheck.stand_in import interpreter, rule
from tests.selfcheck.targets import HOPPER, V32, V41, Case

SGLANG = Case("sglang", "sm90", V41, "flashmla", "fp8", "mxfp4", 256)
THREAD = threading.local()
BENCH = SimpleNamespace(make_current=lambda: setattr(THREAD, "device", "gpu3"))


def compiler(folder, name, other):
    """It finishes only while the other one is at work too."""
    script = 'touch "$1.began"; until [ -e "$2.began" ]; do sleep 0.05; done; touch "$1.$3"'
    subprocess.run(["sh", "-c", script, "sh", name, other, THREAD.device], cwd=folder, timeout=20)


def broken():
    raise RuntimeError("nvcc failed")


def test_builds_overlap_on_the_right_gpu_and_a_bad_one_costs_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1})
    bad = [(f"{__name__}:broken", {}), ("absent:absent", {}), (f"{__name__}:compiler", {"renamed": 1})]
    good = [(f"{__name__}:compiler", {"folder": tmp_path, "name": a, "other": b}) for a, b in ("ab", "ba")]
    build(None, BENCH, [Build(*each) for each in (*bad, *good)])
    assert sorted(path.name for path in tmp_path.glob("*.gpu3")) == ["a.gpu3", "b.gpu3"]


def test_entry_points_are_compiled_side_by_side_while_the_checks_go_on(monkeypatch):
    meeting, asked = threading.Barrier(3, timeout=20), []

    def load_jit(*name, cuda_wrappers, flags):
        asked.append((name, cuda_wrappers, flags))
        if threading.current_thread() is not threading.main_thread():
            meeting.wait()
        return SimpleNamespace(**dict(cuda_wrappers))

    engine = SimpleNamespace(load_jit=load_jit, __spec__=None)
    wrappers = [("plan", "K::plan"), ("paged", "K::paged"), ("ragged", "K::ragged")]
    engine.builder = lambda: engine.load_jit("top-k", cuda_wrappers=wrappers, flags="-O3")
    monkeypatch.setitem(sys.modules, "synthetic_engine", engine)
    build(None, BENCH, [Build("synthetic_engine:builder", {}, ("plan", "paged", "renamed"))])
    meeting.wait()
    assert sorted(asked) == [(("top-k", name), [(name, f"K::{name}")], "-O3") for name in ("paged", "plan")]
    assert engine.builder().ragged == "K::ragged"


def ordered(db, case, release):
    return plan.with_builds(db, case.advice(db, release).facts, case.jobs(db, release))


def builds(db, case, release):
    return [each for job in ordered(db, case, release) for each in job.arguments.get("builds", ())]


def test_checks_that_wait_for_the_slowest_build_come_last(db):
    names = [job.name for job in ordered(db, SGLANG, "1.0.1")]
    assert (names[0], names[-2:]) == ("compiling", ["top-k", "retrieval"])
    assert ordered(db, HOPPER, "0.35.0") == list(HOPPER.jobs(db, "0.35.0"))


def test_only_what_the_checks_need_is_built(db):
    assert [each.arguments.get("page_size") for each in builds(db, SGLANG, "1.0.1")] == [None, 256, 128]
    assert not builds(db, HOPPER, "0.35.0")


@pytest.mark.parametrize("fault", ["segfault", "fail", "spoil"])
def test_nothing_that_happens_there_fails_a_node(db, tmp_path, fault):
    advice, seen = SGLANG.advice(db, "1.0.1"), set()
    setup = Setup(
        [Device(0, "nvidia", "sm90")],
        Install(name="sglang"),
        interpreter(tmp_path, rule(fault, job="compiling")),
        watch=lambda lanes: seen.update(job.name for job in lanes[0].pending[:1]),
    )
    advice = replace(advice, facts={**advice.facts, "engine_title": "SGLang"})
    report = run_selfcheck(db, advice, SGLANG.geometry(db), setup)
    assert "compiling" in seen - {check.name for check in report.checks}
    assert [check.name for check in report.checks][:-1] == [job.name for job in SGLANG.jobs(db, "1.0.1")]
    assert (report.exit_status, report.findings) == (0, ())


@pytest.mark.parametrize("release", ["0.5.21", "0.5.22", "0.5.23", "1.0.1"])
def test_the_builders_take_these_arguments(db, release):
    source = Path(os.environ.get("ADVISOR_RELEASES", os.devnull), f"sglang-{release}")
    if not source.is_dir():
        pytest.skip("needs ADVISOR_RELEASES")
    found = builds(db, SGLANG, release) + builds(
        db, replace(SGLANG, model=V32, indexer="fp8", block=64), release
    )
    assert len(found) == 5
    for each in found:
        module, name = each.builder.split(":")
        tree = ast.parse((source / f"{module.replace('.', '/')}.py").read_text())
        (function,) = (node for node in tree.body if getattr(node, "name", "") == name)
        needed = function.args.args[: len(function.args.args) - len(function.args.defaults)]
        assert {argument.arg for argument in needed} == set(each.arguments)
        assert all(repr(word) in ast.unparse(function) for word in each.entry_points)
