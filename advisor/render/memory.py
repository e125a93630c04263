"""Memory fit, as a stacked bar and as JSON."""

from typing import Any

from advisor.memory import GIB, Fit, Interval
from advisor.render.console import Page

BAR = 20
_WORDS = {"fits": "fits", "likely": "likely fits", "doubtful": "may not fit", "no-fit": "does not fit"}
_COLOURS = {"fits": "green", "likely": "yellow", "doubtful": "yellow", "no-fit": "red"}


def print_fit(page: Page, fit: Fit, label: str = "Memory", indent: int = 9) -> None:
    """Two lines. Each part has its own character, so the bar reads without colour."""
    start = page.paint(label.ljust(indent), bold=True)
    weights, other = fit.weights + fit.engram + fit.mono_copies, fit.workspace + fit.runtime
    if fit.pool is None:
        page.line(start, page.paint(f"unknown GPU size; weights take {weights.in_gib()} GiB a GPU"))
        return
    pool = fit.pool
    parts = [
        ("#", "blue", weights, "weights"),
        ("+", "magenta", other, "work"),
        ("=", "green", pool.bytes, "KV"),
    ]
    bar, drawn, size = "", 0, 0.0
    for mark, colour, part, _ in parts:
        size += max(part.mid, 0)
        end = min(max(round(size / pool.total * BAR), drawn + (part.mid > 0)), BAR)
        bar += page.paint(mark * (end - drawn), colour)
        drawn = end
    verdict = page.paint(_WORDS[fit.verdict], _COLOURS[fit.verdict], bold=True)
    holds = f": {pool.tokens.in_brief()} tokens, {pool.requests.in_brief()} x {_length(fit.context)}"
    if pool.requests.high < 1:
        holds = holds.partition(",")[0]
    room = page.width - indent - BAR - len(_WORDS[fit.verdict]) - 3
    holds = next((text for text in (holds, holds.partition(",")[0]) if len(text) <= room), "")
    page.line(
        start, "[", bar, " " * (BAR - drawn), "] ", verdict, page.paint(holds if pool.tokens.high else "")
    )

    legend = [f"{mark} {name} {part.at_least(0).in_gib()}" for mark, _, part, name in parts]
    text = f"{'  '.join(legend)}  of {pool.total / GIB:.0f} GiB"
    host = f"; host {fit.host.low / GIB:.0f}+" if fit.host.high else ""
    page.text(text + (host if indent + len(text + host) <= page.width else ""), indent=indent, dim=True)


def _length(tokens: int) -> str:
    for size, letter in ((1 << 20, "M"), (1 << 10, "K")):
        if tokens % size == 0:
            return f"{tokens // size}{letter}"
    return str(tokens)


def fit_json(fit: Fit) -> dict[str, Any]:
    """Every range has `low`, `mid` and `high`. What depends on an unknown GPU size is null."""
    pool = fit.pool
    return {
        "verdict": fit.verdict,
        "context": fit.context,
        "batched_tokens": fit.batched_tokens,
        "gpu_gib": pool and round(pool.total / GIB, 2),
        "budget_gib": pool and _range(pool.budget),
        "weights_gib": _range(fit.weights),
        "weights_measured": fit.weights_measured,
        "engram_gib": _range(fit.engram),
        "mono_copies_gib": _range(fit.mono_copies),
        "workspace_gib": _range(fit.workspace),
        "runtime_gib": _range(fit.runtime),
        "kv_pool_gib": pool and _range(pool.bytes),
        "kv_tokens": pool and _count(pool.tokens),
        "requests": pool and _count(pool.requests * pool.caches),
        "host_gib": _range(fit.host),
        "host_verdict": fit.host_verdict,
    }


def _range(size: Interval) -> dict[str, float]:
    return {end: round(getattr(size, end) / GIB, 2) for end in ("low", "mid", "high")}


def _count(count: Interval) -> dict[str, int]:
    return {end: int(getattr(count, end)) for end in ("low", "mid", "high")}
