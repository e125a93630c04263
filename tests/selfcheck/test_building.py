"""Compiling side by side, with synthetic compilers that are real processes."""

import ast
import os
import subprocess
import threading
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from advisor.catalog.builds import Install
from advisor.probe.node import Device
from advisor.selfcheck import plan
from advisor.selfcheck.child.building import build
from advisor.selfcheck.runner import Setup, run_selfcheck
from tests.selfcheck.stand_in import interpreter, rule
from tests.selfcheck.targets import HOPPER, V32, V41, Case

SGLANG = Case("sglang", "sm90", V41, "flashmla", "fp8", "mxfp4", 256)
THREAD = threading.local()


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
    build(None, SimpleNamespace(make_current=lambda: setattr(THREAD, "device", "gpu3")), [*bad, *good])
    assert sorted(path.name for path in tmp_path.glob("*.gpu3")) == ["a.gpu3", "b.gpu3"]


def builds(db, case, release):
    jobs = plan.build_jobs(db, case.advice(db, release).facts, case.jobs(db, release))
    return [each for job in jobs for each in job.arguments["builds"]]


def test_only_what_the_checks_need_is_built(db):
    assert [arguments.get("page_size") for _, arguments in builds(db, SGLANG, "1.0.1")] == [None, 256, 128]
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
    for builder, arguments in found:
        module, name = builder.split(":")
        tree = ast.parse((source / f"{module.replace('.', '/')}.py").read_text())
        (function,) = (each.args for each in tree.body if getattr(each, "name", "") == name)
        assert {each.arg for each in function.args[: len(function.args) - len(function.defaults)]} == set(
            arguments
        )
