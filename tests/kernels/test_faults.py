"""selfcheck passes sound kernels, and fails each injected fault with a reason that names it.

The built-in kernels run everywhere. On Hopper with vLLM installed, FlashMLA and DeepGEMM get the faults too.
"""

import importlib.util
import mmap
import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from advisor.selfcheck import plan
from advisor.selfcheck.adapters import builtin
from advisor.selfcheck.builtin.common import INTERPRETED, current_arch
from advisor.selfcheck.child import inputs, judging, reference
from advisor.selfcheck.child.bench import Bench
from advisor.selfcheck.child.main import run
from advisor.selfcheck.protocol import FAR, FARTHEST, Session
from advisor.selfcheck.supervisor import Lane, run_lanes
from tests.kernels import faults
from tests.selfcheck.targets import HOPPER, V32, shrunk

DEVICE, ARCH = ("cpu", "sm90") if INTERPRETED else ("cuda:0", current_arch())
HAS_ENGINE = not INTERPRETED and ARCH == "sm90" and importlib.util.find_spec("vllm")
KERNELS = [
    "builtin attention-decode",
    "builtin indexer-fp8",
    "engine attention-decode",
    "engine indexer-decode",
]


@pytest.fixture
def job(db):
    def find(label):
        source, name = label.split()
        if source == "builtin":
            jobs = plan.builtin_jobs(db, HOPPER.advice(db), HOPPER.geometry(db))
        elif HAS_ENGINE:  # V3.2, whose layouts advisor can also write, and so write wrongly
            jobs = [
                with_function(each, "writer", "absent:absent") for each in replace(HOPPER, model=V32).jobs(db)
            ]
        else:
            pytest.skip("needs vLLM on Hopper")
        found = next(each for each in jobs if each.name == name)
        return shrunk(found) if INTERPRETED else found

    return find


def with_function(job, purpose, path):
    kernels = (replace(each, functions={**each.functions, purpose: (path,)}) for each in job.kernels)
    return replace(job, kernels=tuple(kernels))


@pytest.fixture(autouse=True)
def untouched_pools(monkeypatch):
    """On a CPU, only the pages that hold keys then take memory."""

    def zeroed(pages, stride, device):
        memory = mmap.mmap(-1, pages * stride, flags=mmap.MAP_PRIVATE)
        return torch.frombuffer(memory, dtype=torch.uint8).view(pages, stride)

    if INTERPRETED:
        monkeypatch.setattr(inputs, "zeroed", zeroed)


def check(job, far=False, arch=ARCH, farthest=True):
    bench = Bench(DEVICE, arch, 0)
    bench.reaches_far = far or not INTERPRETED
    bench.reaches_farthest = farthest
    outcome = run(job, bench)
    print(outcome.status, outcome.reason, outcome.traceback or "")
    return outcome


@pytest.mark.parametrize(
    "label", [*KERNELS, "builtin attention-prefill", "builtin indexer-mxfp4", "builtin retrieval"]
)
def test_a_sound_kernel_passes(job, label):
    outcome = check(job(label), far=label in KERNELS)
    assert outcome.status == "pass"
    assert 0 <= outcome.error <= outcome.tolerance
    assert outcome.time_us > 0


@pytest.mark.skipif(not INTERPRETED, reason="only the interpreter can stand for another GPU")
@pytest.mark.parametrize("label", KERNELS[:2])
def test_gfx942_gets_fnuz(job, label, monkeypatch):
    flavours, sound = set(), builtin.quantize
    monkeypatch.setattr(builtin, "quantize", lambda rows, dtype: flavours.add(dtype) or sound(rows, dtype))
    assert check(job(label), arch="gfx942").status == "pass"
    assert flavours == {torch.float8_e4m3fnuz}


@pytest.mark.parametrize("fault", faults.FAULTS, ids=lambda fault: fault.__name__)
@pytest.mark.parametrize("label", KERNELS)
def test_a_fault_fails_and_is_named(job, label, fault, monkeypatch):
    sound = job(label)
    fault(monkeypatch)
    outcome = check(sound, far=fault in (faults.wrapped_offset, faults.wrapped_unsigned_offset))
    assert outcome.status == "fail"
    assert faults.FAULTS[fault] in outcome.reason


def test_a_far_too_large_output_of_other_keys_names_both_causes():
    expected, other = torch.randn(2, 6, 512, generator=torch.Generator().manual_seed(0))
    said = [
        judging.numbers(other * size, expected, torch.tensor(True), torch.zeros(6), 0.01).complaint
        for size in (600, 1)
    ]
    assert ["a scale is dropped" in each for each in said] == [True, False]
    assert all("wrong page size" in each for each in said)


def test_a_stride_that_was_not_tried_is_said(job):
    sound = job("builtin attention-decode")
    unknown = replace(sound, kernels=(replace(sound.kernels[0], interleaved=True),))
    assert ["that stride was not tried" in check(each).reason for each in (unknown, sound)] == [True, False]


def test_too_little_memory_for_4_gib_is_said(job, monkeypatch):
    faults.wrapped_unsigned_offset(monkeypatch)
    sound = job("builtin attention-decode")
    outcome = check(sound, far=True, farthest=False)
    assert (
        outcome.status == "pass" and "Too little memory was free to try offsets past 4 GiB" in outcome.reason
    )
    assert check(replace(sound, beyond_launch="No risk."), far=True, farthest=False).status == "not-run"


@pytest.mark.skipif(not INTERPRETED, reason="the pools are mapped lazily only on a CPU")
@pytest.mark.parametrize("stride", [None, 116928, 1435968])
@pytest.mark.parametrize("reach", [FAR, FARTHEST])
def test_each_sequence_lies_where_the_verdict_takes_it_to(stride, reach):
    cache = inputs.Pages(64, 32768, inputs.Placement(reach, stride), torch.device("cpu")).allocate(584, 576)
    assert cache.data.stride() == (stride or 37440, 584, 1)
    assert len(cache.table.unique()) == cache.table.numel() and cache.table.min() > 0
    offsets = cache.table.long() * cache.data.stride(0)
    assert offsets[:2].max() < FAR <= offsets[2].min() and offsets[2].max() < FARTHEST
    assert offsets[3].min() >= reach and cache.table.max() == len(cache.data) - 1


def test_a_top_k_that_sees_a_quarter_of_the_context_loses_planted_keys(job, monkeypatch):
    sound = reference.select
    monkeypatch.setattr(reference, "select", lambda scores, counts, picks: sound(scores, counts // 4, picks))
    outcome = check(job("builtin retrieval"))
    assert outcome.status == "fail"
    assert "planted keys were not selected" in outcome.reason


def test_a_layer_that_spoils_a_shared_selection_fails_the_reuse(job, monkeypatch):
    reuse = replace(job("builtin retrieval"), arguments={"layers": 2})
    assert "each of 2 layers" in check(reuse).reason
    sound = builtin.Attention.bind

    def bind(adapter, step):
        launch = sound(adapter, step)
        step.picks.fill_(-1)
        return launch

    monkeypatch.setattr(builtin.Attention, "bind", bind)
    outcome = check(reuse)
    assert outcome.status == "fail"
    assert outcome.reason.startswith("Layer 2, which reuses the selection")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("segfault", "Segmentation fault"), ("hang", "gave no answer"), ("device_assert", "The call raised")],
)
def test_a_crash_or_hang_loses_no_other_result(job, fault, reason, monkeypatch):
    if INTERPRETED and fault == "hang":
        pytest.skip("the wait is long where starting is slow, and tests/selfcheck has a hang without torch")
    sound = job("builtin attention-decode")
    sound = replace(sound, kernels=(replace(sound.kernels[0], under_2_gib=INTERPRETED),))  # saves memory
    jobs = (sound, with_function(sound, "kernel", f"tests.kernels.faults:{fault}"), sound)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    lane = Lane(Session(DEVICE, ARCH, jobs), sys.executable, os.environ)
    run_lanes([lane], 30 if fault == "hang" else 200, lambda _: None)
    print(*(f"{outcome.status} {outcome.reason}" for outcome in lane.outcomes), sep="\n")
    assert [outcome.status for outcome in lane.outcomes] == ["pass", "fail", "pass"]
    assert reason in lane.outcomes[1].reason
