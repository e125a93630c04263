"""Mono decode's preconditions, on a synthetic node."""

import sys
from types import SimpleNamespace

import pytest
import torch

from advisor.selfcheck.child.main import run
from advisor.selfcheck.protocol import Job

BENCH = SimpleNamespace(device=torch.device("cuda:0"), arch="gfx950", reseed=lambda: None)


def status(routine, **arguments):
    outcome = run(Job(routine, "engine", routine, None, arguments=arguments), BENCH)
    assert outcome.status == "not-run" or outcome.reason.startswith("Precondition")
    return outcome.status


def test_imports():
    assert status("imports", modules=["json"]) == "pass"
    assert status("imports", modules=["json", "absent"]) == "fail"


@pytest.mark.parametrize(("units", "expected"), [(256, "pass"), (32, "fail")])
def test_compute_units(monkeypatch, units, expected):
    properties = SimpleNamespace(multi_processor_count=units)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda device: properties)
    assert status("compute-units", least=256) == expected


@pytest.mark.parametrize(("gpus", "group", "expected"), [(8, 4, "pass"), (8, 2, "fail"), (2, 2, "not-run")])
def test_peer_access(monkeypatch, gpus, group, expected):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
    monkeypatch.setattr(torch.cuda, "can_device_access_peer", lambda a, b: a // group == b // group)
    assert status("peer-access", ranks=4) == expected


@pytest.mark.parametrize(
    ("value", "detected", "has_tool", "expected"),
    [
        ("", "gfx950", True, "pass"),
        ("gfx950:xnack-", "gfx950", True, "pass"),
        ("x86_64", "gfx950", True, "fail"),
        ("", "gfx942", True, "fail"),
        ("", "gfx942", False, "not-run"),
    ],
)
def test_the_target_that_flydsl_compiles_for(monkeypatch, value, detected, has_tool, expected):
    monkeypatch.setitem(sys.modules, "flydsl.runtime.device", SimpleNamespace(get_rocm_arch=lambda: detected))
    monkeypatch.setattr("shutil.which", lambda name: has_tool)
    monkeypatch.setenv("ARCH", value)
    assert status("arch-variable") == expected
