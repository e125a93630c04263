"""The estimate against what vLLM 0.36.0 logged for one rank on an H200, or planned for it on a CPU."""

import pytest

from advisor import api
from advisor.memory import GIB, estimate
from tests.support.pools import deployment

MODEL = "deepseek-ai/DeepSeek-V4.1-Flash"
TARGET = {"gpu": "h200", "engine_version": "0.35.0"}


def fit(db, **settings):
    usual = {"release": "0.35.0", "kv_cache_dtype": "fp8", "indexer_dtype": "fp8", "draft_tokens": 5}
    return estimate(db, deployment(db, MODEL, "H200", 4, **usual | settings))


@pytest.mark.parametrize(("sequences", "measured"), [(256, 25.9), (1024, 60)])
def test_the_overhead_follows_the_sequences(db, sequences, measured):
    ours = fit(db, max_sequences=sequences)
    overhead = (ours.weights * -1 + ours.pool.total - ours.pool.bytes) / GIB
    assert overhead.low < measured < overhead.high
    assert overhead.mid == pytest.approx(measured, rel=0.15)


def test_tokens_are_counted_as_the_engine_logs_them(db):
    tokens = fit(db, kv_cache_bytes=int(30.37 * GIB)).pool.tokens
    assert tokens.low < 14_251_814 < tokens.high


@pytest.mark.parametrize(
    ("model", "gpu", "release", "batched", "planned"),
    [
        ("deepseek-v4-flash", "H200", "0.30.0", 8192, 10_302),
        ("deepseek-v4-flash", "MI325X", "0.33.0", 16384, 16_664),
        ("deepseek-v4-pro", "H200", "0.32.0", 2048, 7_924),
    ],
)
def test_the_compressors_of_v4_count_on_every_gpu_and_release(db, model, gpu, release, batched, planned):
    settings = {
        "release": release,
        "batched_tokens": batched,
        "kv_cache_dtype": "fp8",
        "indexer_dtype": "fp8",
    }
    token = estimate(db, deployment(db, model, gpu, 8, **settings)).pool.token
    assert token.low < planned < token.high < 1.2 * token.low


@pytest.mark.parametrize(
    ("flags", "pool_gib", "fits"),
    [
        ("", 12, False),  # the engine's planning needs 14.9 GiB
        ("--no-async-scheduling", 12, True),  # 9.2 GiB
        ("--max-model-len 8192", 4, True),  # 2.9 GiB
    ],
)
def test_tokens_in_flight_are_two_steps_or_one_and_never_more_than_the_context(flags, pool_gib, fits):
    launch = f"vllm serve deepseek-ai/DeepSeek-V4-Flash -tp 2 --kv-cache-dtype fp8 {flags}"
    verdict = api.check(
        f"{launch} --kv-cache-memory-bytes {pool_gib << 30}", gpu="mi355x", engine_version="0.36.0"
    )
    assert ("memory-no-fit" not in [each.code for each in verdict.findings]) is fits


def test_block_128_needs_what_the_engine_said(db):
    needed = fit(db, block_size=128, draft_tokens=0).pool.needed / GIB
    assert needed.low < 94.46 < needed.high


@pytest.mark.parametrize(
    ("flags", "fits"), [("", True), ("--block-size 64", True), ("--block-size 128", False)]
)
def test_check_refuses_block_128_on_hopper(flags, fits):
    verdict = api.check(f"vllm serve {MODEL} -tp 4 {flags}", **TARGET)
    assert ("memory-no-fit" not in [each.code for each in verdict.findings]) is fits


def test_the_recommendation_caps_the_sequences_but_not_below_the_load():
    assert api.recommend(MODEL, **TARGET).facts["max_sequences"] == 256
    assert api.recommend(MODEL, tp=4, concurrency=600, **TARGET).facts["max_sequences"] == 600
