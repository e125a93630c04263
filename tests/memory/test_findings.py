import pytest

from advisor.memory import GIB, estimate, fit_findings, gpus_needed
from tests.support.pools import deployment

V41 = "deepseek-v4.1-flash"
OFFLOADED = {"engram_offload": True, "kv_cache_dtype": "fp8", "draft_tokens": 5}
FP8 = {"kv_cache_dtype": "fp8"}


@pytest.fixture
def found(db):
    def run(*target, **settings):
        return {each.code: each for each in fit_findings(db, deployment(db, *target, **settings))}

    return run


@pytest.mark.parametrize(
    ("target", "settings", "code", "fix"),
    [
        (
            (V41, "MI300X", 2),
            OFFLOADED | {"batched_tokens": 4096},
            "memory-no-fit",
            "--tensor-parallel-size 4",
        ),
        ((V41, "H200", 4), OFFLOADED | {"engram_offload": False}, "memory-no-fit", "to host RAM"),
        ((V41, "MI325X", 2), OFFLOADED, "memory-no-fit", "--max-num-batched-tokens 8192"),
        (
            (V41, "H200", 4),
            OFFLOADED | {"memory_fraction": 0.6},
            "memory-no-fit",
            "--gpu-memory-utilization 0.9",
        ),
        ((V41, "H200", 4), OFFLOADED | {"kv_cache_bytes": 90 * GIB}, "memory-no-fit", "Let the engine size"),
        (
            (V41, "MI300X", 4, "vllm", "0.33.0"),
            OFFLOADED | {"mono_decode": True},
            "memory-no-fit",
            "mono decode off (without --monokernel)",
        ),
        ((V41, "H100 SXM", 4), OFFLOADED | {"gpus": 4}, "memory-no-fit", "a node with 8 GPUs"),
        (("glm-5.3", "H200", 8), FP8, "memory-no-fit", "--max-model-len 262144"),
        (("glm-5.3", "H100 SXM", 8), FP8, "memory-no-fit", "It would take 16 of these GPUs"),
        (("glm-5.3", "H200", 8, "sglang", "1.0.1"), FP8, "memory-context-capped", "--context-length"),
    ],
)
def test_the_smallest_change_is_offered(found, target, settings, code, fix):
    assert fix in found(*target, **settings)[code].fix


def test_a_context_cap_keeps_much_of_what_the_pool_holds(db, found):
    settings = FP8 | {"memory_fraction": 0.9}
    cap = int(found("minimax-m3", "H100 SXM", 8, **settings)["memory-no-fit"].fix.rstrip(").").split()[-1])
    capped = estimate(db, deployment(db, "minimax-m3", "H100 SXM", 8, context=cap, **settings))
    assert capped.verdict in ("fits", "likely")
    assert cap >= capped.pool.tokens.mid / 8


def test_no_fit_only_when_the_hopeful_end_fails(db, found):
    seen = set()
    for percent in range(60, 90):
        settings = OFFLOADED | {"memory_fraction": percent / 100}
        pool = estimate(db, deployment(db, V41, "H200", 4, **settings)).pool
        short, sure = pool.bytes.high < pool.needed.low, pool.bytes.low >= pool.needed.high
        effects = tuple(each.effect for each in found(V41, "H200", 4, **settings).values())
        assert effects == (("no-fit",) if short else () if sure else ("note",))
        seen.add(effects)
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("gib", "codes"), [(128, ["host-memory-no-fit"]), (256, ["host-memory-tight"]), (1024, [])]
)
def test_pinned_tables_against_the_hosts_memory(found, gib, codes):
    findings = found(V41, "MI355X", 4, host_memory_mib=gib << 10, **OFFLOADED)
    assert list(findings) == codes
    assert all("Engram lookup tables on the GPUs" in each.fix for each in findings.values())


def test_a_load_beyond_the_pool_only_queues(found):
    findings = found("glm-5.3", "H200", 8, context=131072, concurrency=64, **FP8)
    assert [(code, each.effect) for code, each in findings.items()] == [("memory-queueing", "note")]


def test_sglang_needs_room_outside_its_fraction(found):
    assert list(found(V41, "H200", 8, "sglang", "1.0.1", memory_fraction=0.98, **OFFLOADED)) == [
        "memory-headroom"
    ]


def test_unknown_memory_is_said_and_not_judged(found):
    assert list(found(V41, "H200", 1, memory_mib=None)) == ["memory-unknown"]


def test_more_gpus_cannot_hold_a_cache_that_each_repeats(db, found):
    settings = {"kv_cache_dtype": "bf16", "context": 1 << 20}
    assert gpus_needed(db, deployment(db, "glm-5.3", "H100 SXM", 8, **settings)) is None
    assert "Shorten the context" in found("glm-5.3", "H100 SXM", 8, **settings)["memory-no-fit"].fix
