"""Every adapter's arguments against the real signatures of each release. No kernel runs.

ADVISOR_RELEASES names a folder of unpacked releases, such as vllm-0.35.0/vllm/...; absent ones are skipped.
"""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from advisor.catalog.inventory import releases
from advisor.catalog.store import Catalog
from advisor.selfcheck.child.bench import Bench
from advisor.selfcheck.child.binding import Unavailable
from tests.kernels.calls import bound
from tests.kernels.signatures import stand_in
from tests.selfcheck.targets import MI355X, distinct_jobs, shrunk

RELEASES = [(engine, release) for engine in ("vllm", "sglang") for release in releases(Catalog(), engine)]


def answer(name, arguments):
    """Just enough for the adapter to go on."""
    if name == "quantize_k_cache":
        return torch.zeros(len(arguments["cache_k"]), 1, 1, 656, dtype=torch.uint8)
    if name in ("rocm_mxfp4_indexer_q_quant", "fused_indexer_q_rope_quant"):
        q = arguments["index_q"]
        return (q, torch.zeros(q.shape[:2], dtype=torch.int32)), arguments["index_weights"]
    if name == "quantize_fp4_indexer_tensor":
        rows = arguments["x"].numel() // 128
        return torch.zeros(rows, 64, dtype=torch.int8), torch.zeros(rows, dtype=torch.int32)
    if name == "mqa_logits_mx_inputs":
        return torch.zeros(arguments["q"].shape[:2], dtype=torch.int32), arguments["weights"]
    if name == "alloc_mega_attn_output":
        return SimpleNamespace(data=torch.zeros(1, dtype=torch.float8_e4m3fn), scale=None)
    if name == "get_mla_metadata_info_v1":
        return [(1, torch.int32)] * 6
    if name == "rocm_sparse_decode_bf16_num_splits":
        return 2
    return (True, None)


def call_once(job, arch):
    bench = Bench("cpu", arch, 0)
    bench.reaches_far = False
    adapter, call = next(bound(shrunk(job), bench))
    call()
    return adapter


@pytest.fixture(autouse=True)
def gpu_properties(monkeypatch):
    properties = SimpleNamespace(multi_processor_count=132)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda device: properties)


@pytest.mark.parametrize(("engine", "release"), RELEASES)
def test_every_adapter_binds(db, monkeypatch, engine, release):
    root = Path(os.environ.get("ADVISOR_RELEASES", "/nonexistent"), f"{engine}-{release}")
    if not root.is_dir():
        pytest.skip(f"ADVISOR_RELEASES has no {root.name}")
    called = []
    stand_in(monkeypatch, root, lambda name, arguments: called.append(name) or answer(name, arguments))
    for case, jobs in distinct_jobs(db, engine, release):
        for job in (job for job in jobs if job.routine != "retrieval"):
            adapter = call_once(job, case.arch)
            assert adapter.function.name.endswith(called[-1]) or called[-1] == "swapab_attention", (
                case,
                job.name,
            )
            assert not adapter.own_writer, (case, job.name)


def test_another_signature_is_unavailable(db, monkeypatch, tmp_path):
    module = tmp_path / "vllm" / "_custom_ops.py"
    module.parent.mkdir()
    module.write_text("def top_k_per_row_decode(logits, lengths, out, k): ...")
    stand_in(monkeypatch, tmp_path, answer)
    job = next(job for job in MI355X.jobs(db, indexer_dtype="fp8") if job.name == "top-k")
    with pytest.raises(Unavailable, match="top_k_per_row_decode has another signature"):
        call_once(job, "gfx950")
