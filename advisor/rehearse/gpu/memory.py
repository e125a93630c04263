"""The memory that the engine reported, beside the estimate, and what it means for the whole model."""

from collections.abc import Mapping
from typing import Any

from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.memory import GIB, Fit, Interval, MemoryInputs
from advisor.rehearse.gpu.plan import Plan

BEFORE, AFTER = "free_before_pool_gib", "free_after_pool_gib"


def compare_memory(
    db: Catalog, plan: Plan, readings: Mapping[str, float]
) -> tuple[dict[str, Any], list[Finding]]:
    """Each figure that the log gave, with our range for the miniature where we have one."""
    if BEFORE in readings and AFTER in readings:
        readings = {"pool_gib": round(readings[BEFORE] - readings[AFTER], 2), **readings}
    figures: dict[str, Any] = {
        name: {"measured": value}
        for name, value in readings.items()
        if name not in ("context_tokens", BEFORE, AFTER)
    }
    ours, real = plan.small_fit.pool, plan.real_fit.pool
    if ours and "kv_tokens" in readings and plan.all_layers:
        figures["kv_tokens"] |= _range(ours.tokens)
    if not (ours and real and readings.keys() >= {"weights_gib", "pool_gib", "kv_tokens", "context_tokens"}):
        return figures, []
    if plan.real.most_tokens:  # a capped pool says nothing of the memory that was left for it
        return figures, []

    pool, weights = readings["pool_gib"] * GIB, readings["weights_gib"] * GIB
    token, context = pool / readings["kv_tokens"], int(readings["context_tokens"])
    figures["cache_bytes_per_token"] = {"measured": round(token), **_range(ours.token)}
    if plan.real.kv_cache_bytes:  # the launch sets its pool, so the engine measured nothing
        return figures, []

    overhead = _budget(plan.small) - weights - pool
    our_overhead = Interval.of(_budget(plan.small)) - ours.budget + ours.working
    figures["overhead_gib"] = {"measured": round(overhead / GIB, 2), **_range(our_overhead / GIB)}
    left = Interval.of(_budget(plan.real) - overhead) - _weights(plan.real_fit)
    # DeepSeek's windows weigh more in a miniature, so scaling it up overshoots.
    needed = min(token / ours.token.mid * real.needed.mid, real.needed.high)
    figures["real_pool_gib"] = {"projected": _range(left / GIB)["estimated"], **_range(real.bytes / GIB)}
    # An engine that does not profile its memory cuts long requests to its pool.
    shortens = not plan.real_fit.profiled or (plan.real.context is not None and plan.real.context <= 0)
    if left.high >= needed or shortens or (plan.all_layers and _weights(plan.real_fit).low <= weights):
        return figures, []
    most, least = f"{max(left.high, 0) / GIB:.1f}", f"{needed / GIB:.1f}"
    return figures, [notice(db, "rehearsal-no-room", context=f"{context:,}", pool=most, needed=least)]


def _budget(deployment: MemoryInputs) -> float:
    return (deployment.memory_mib or 0) / 1024 * GIB * (deployment.memory_fraction or 1)


def _weights(fit: Fit) -> Interval:
    return fit.weights + fit.engram + fit.mono_copies


def _range(interval: Interval) -> dict[str, list[float]]:
    return {
        "estimated": [round(end, 2 if abs(end) < 1000 else None) for end in (interval.low, interval.high)]
    }
