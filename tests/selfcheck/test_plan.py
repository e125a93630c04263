import pytest

from advisor.catalog.checks import KernelAdapter
from advisor.recommend import planning
from advisor.selfcheck import plan
from advisor.selfcheck.protocol import FAR, FARTHEST
from advisor.target import resolve
from advisor.target.request import Request
from tests.selfcheck.targets import CASES, GLM_FLASH, HOPPER, M3, M31, V4, V41


def jobs_for(db, model=V41, **target):
    request = Request(model=model, **target)
    found = resolve.resolve_target(db, request)
    jobs = plan.engine_jobs(db, planning.advise(db, request, found), found.checkpoint.geometry)
    return {job.name: job for job in jobs}


@pytest.mark.parametrize("engine", ["vllm", "sglang"])
@pytest.mark.parametrize("gpu", ["h100", "mi325x", "mi355x"])
@pytest.mark.parametrize("model", [V41, V4, GLM_FLASH, M3, M31])
def test_what_is_recommended_has_adapters(db, model, gpu, engine):
    jobs = jobs_for(db, model, gpu=gpu, engine=engine)
    assert {"attention-prefill", "attention-decode", "retrieval"} < set(jobs)
    assert not [name for name, job in jobs.items() if job.obstacle]


@pytest.mark.parametrize(
    ("release", "kernel"), [("0.34.0", "vllm-flashmla-decode-v41"), ("0.35.0", "vllm-hopper-cute")]
)
def test_the_chosen_kernel_runs_at_one_ranks_shapes(db, release, kernel):
    job = jobs_for(db, gpu="h100", engine_version=release, tp=8)["attention-decode"]
    assert job.kernels[0].name == kernel
    assert (job.shape.heads, job.shape.index_heads, job.shape.picks) == (8, 32, 512)
    assert job.shape.context >= 16 * job.shape.picks


def test_pages_are_the_engines_and_not_the_block_size(db):
    jobs = jobs_for(db, gpu="h100", engine_version="0.34.0", pins={"block_size": "128"})
    assert jobs["indexer-decode"].kernels[0].pages == (64, 32)


def test_mono_decode_brings_rows_on_both_sides_of_its_limit_and_preconditions(db):
    jobs = jobs_for(db, gpu="mi355x", engine_version="0.35.0", tp=4, concurrency=2)
    assert jobs["attention-decode"].shape.decode_rows == (6, 48, 49)
    assert jobs["attention-decode"].shape.timed_rows == 12
    assert jobs["mono-precondition-compute-units"].arguments == {"least": 256}
    assert jobs["mono-precondition-peer-access"].arguments == {"ranks": 4}
    assert not [name for name in jobs_for(db, gpu="h100") if name.startswith("mono")]


@pytest.mark.parametrize(("frequency", "checked"), [(None, False), (1, False), (2, True)])
def test_a_shared_selection_is_checked_where_layers_share_one(db, frequency, checked):
    assert ("top-k-reuse" in [job.name for job in HOPPER.jobs(db, topk_frequency=frequency)]) == checked


def test_a_kernel_without_an_adapter_is_needed_and_not_run(db):
    jobs = {job.name: job for job in HOPPER.jobs(db, sparse_mla_kernel="msa")}
    assert "no adapter for the msa kernel" in jobs["attention-decode"].obstacle
    assert jobs["attention-decode"].needed and jobs["retrieval"].obstacle


def test_the_cases_reach_every_adapter(db):
    reached = {
        kernel.name
        for case in CASES
        for release in (None, case.since)
        for job in case.jobs(db, release)
        for kernel in job.kernels
    }
    assert reached == {each.name for each in db.all(KernelAdapter) if each.source == "engine"}


@pytest.mark.parametrize(
    ("model", "gpu", "engine", "strides"),
    [
        (V41, "h200", "vllm", (116928, 116928)),
        (V41, "mi355x", "vllm", (210240, 210240)),
        (V4, "mi325x", "vllm", (1002240, 1002240)),
        (V4, "mi355x", "vllm", (917568, 917568)),
        (V41, "b200", "vllm", (126720, 126720)),
        (V4, "h200", "vllm", (1002240, 1002240)),
        (V41, "h200", "sglang", (None, None)),
    ],
)
def test_pages_lie_at_the_engines_stride(db, model, gpu, engine, strides):
    jobs = jobs_for(db, model, gpu=gpu, engine=engine)
    kernels = [jobs[name].kernels[0] for name in ("attention-decode", "indexer-decode")]
    assert tuple(kernel.stride for kernel in kernels) == strides
    assert kernels[0].reach == FARTHEST


def test_pages_may_be_interleaved_at_a_stride_that_is_not_known(db):
    for model, interleaved in (("glm-5.3-flash", True), ("deepseek-v3.2", False)):
        (kernel,) = jobs_for(db, model, gpu="mi355x", engine="vllm")["attention-decode"].kernels
        assert (kernel.interleaved, kernel.stride) == (interleaved, None)


def test_a_launch_that_stays_under_4_gib_is_not_failed_for_what_lies_beyond(db):
    jobs = jobs_for(db, "deepseek-v3.2", gpu="mi325x", engine="vllm")
    own, extra = jobs["attention-decode"], jobs["attention-decode-4gib"]
    assert (own.kernels[0].reach, own.needed, own.beyond_launch) == (FAR, True, "")
    assert (extra.kernels[0].reach, extra.needed) == (FARTHEST, False)
    assert "spans at most" in extra.beyond_launch
