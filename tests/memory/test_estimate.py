import json
from dataclasses import replace

import pytest

from advisor.checkpoints.files import INDEX
from advisor.checkpoints.identify import identify
from advisor.memory import GIB, Interval, estimate
from tests.bench import memory as bench
from tests.support.configs import write_checkpoint
from tests.support.pools import deployment

V41 = "deepseek-v4.1-flash"


@pytest.fixture
def fit(db):
    return lambda *target, **settings: estimate(db, deployment(db, *target, **settings))


def test_every_published_pool_is_in_range_and_near_the_midpoint(db):
    assert [line for line, met in bench.rows(db) if not met] == []


def test_the_manual_has_the_current_table(db):
    assert bench.TABLE.search(bench.PAGE.read_text())[0] == bench.table(db), (
        "python -m tests.bench.memory --write"
    )


@pytest.mark.parametrize(
    ("model", "gpu", "tp", "drafts", "gib"),
    [
        (V41, "MI355X", 2, 5, 145),
        (V41, "MI355X", 4, 5, 81.2),
        (V41, "MI355X", 8, 5, 49.6),
        ("deepseek-v4-flash", "B200", 8, 0, 20.06),
    ],
)
def test_the_arithmetic_gives_the_weights_that_were_seen_on_other_gpus(fit, model, gpu, tp, drafts, gib):
    found = fit(model, gpu, tp, draft_tokens=drafts)
    assert not found.weights_measured
    assert found.weights.low <= gib * GIB <= found.weights.high < found.weights.low * 1.1


def test_measured_weights_get_no_slack_and_hold_only_for_that_layout(fit):
    assert fit(V41, "H100 SXM", 8, draft_tokens=5).weights == Interval.of(49.6 * GIB)
    assert not fit(V41, "H100 SXM", 8, draft_tokens=5, expert_parallel=True).weights_measured


def test_files_of_one_size_need_not_take_the_same_memory(fit):
    widened, native = (fit(f"MiniMax-M3.1-Flash{tag}", "MI350X", 2) for tag in ("", "-Quark-MXFP4"))
    assert 1.7 < widened.weights.mid / native.weights.mid < 1.9


@pytest.mark.parametrize(("tp", "gib"), [(4, 47.2), (2, 94.4)])
def test_engram_tables_are_on_the_gpus_or_on_the_host(fit, tp, gib):
    kept, moved = (fit(V41, "MI355X", tp, engram_offload=offload) for offload in (False, True))
    assert (round(kept.engram.mid / GIB, 1), kept.host.high) == (gib, 0)
    assert (moved.engram.high, round(moved.host.low / GIB)) == (0, 183)


def test_the_mla_cache_is_repeated_on_every_rank(fit):
    given = {"kv_cache_dtype": "fp8", "indexer_dtype": "fp8", "kv_cache_bytes": 10 * GIB}
    four, eight = (fit("glm-5.2", "H200", tp, **given).pool for tp in (4, 8))
    assert four.tokens == eight.tokens
    assert eight.tokens.high == pytest.approx(10 * GIB / (78 * 656 + 21 * 132))


def test_minimax_divides_its_heads_up_to_four_ranks(fit):
    two, four, eight = (fit("minimax-m3", "H200", tp, kv_cache_bytes=GIB).pool.tokens.mid for tp in (2, 4, 8))
    assert two < four == eight


def test_the_workspace_grows_with_batched_tokens_times_context(fit):
    def gib(batched, context):
        return fit(V41, "MI355X", 4, batched_tokens=batched, context=context).workspace.low / GIB - 0.5

    assert (gib(4096, 1 << 20), gib(8192, 1 << 20), gib(8192, 1 << 19)) == (16, 32, 16)


def test_mono_decode_copies_the_experts_on_gfx942_only(fit):
    def gib(gpu, mono):
        return fit(V41, gpu, 4, release="0.34.0", mono_decode=mono).mono_copies.low / GIB

    assert gib("MI325X", False) == gib("MI355X", True) == 0
    assert gib("MI325X", True) > 259.5 / 4


@pytest.mark.parametrize(("engine", "release"), [("vllm", "0.30.0"), ("vllm", "0.35.0"), ("sglang", "1.0.1")])
def test_the_budget_is_the_launchs_own_fraction(fit, engine, release):
    low, high = (fit(V41, "H200", 8, engine, release, memory_fraction=share).pool for share in (0.7, 0.8))
    assert low.budget == Interval.of(0.7 * low.total)
    assert high.bytes.mid - low.bytes.mid == pytest.approx(0.1 * low.total)


def test_a_local_checkpoints_real_size_counts(db, tmp_path):
    folder = write_checkpoint(db, tmp_path, "glm-5.3")

    def gib(total_size):
        (folder / INDEX).write_text(json.dumps({"metadata": {"total_size": total_size}}))
        given = replace(
            deployment(db, "glm-5.3", "H200", 8, draft_tokens=5), checkpoint=identify(db, str(folder))
        )
        return estimate(db, given).weights.low / GIB

    assert gib(704 * GIB) == pytest.approx(gib(None), rel=0.02)
    assert gib(704 * GIB) - gib(384 * GIB) == pytest.approx(320 / 8)
    assert gib(704 * GIB) > 704 / 8


def test_an_unknown_cache_type_widens_the_range(fit):
    unknown, fp8, bf16 = (
        fit("glm-5.3", "MI355X", 8, kv_cache_dtype=kind).pool.tokens for kind in (None, "fp8", "bf16")
    )
    assert (unknown.low, unknown.high) == (bf16.low, fp8.high)
