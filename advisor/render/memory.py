"""Memory fit, in sentences with a stacked bar, and as JSON."""

from typing import Any

from advisor.memory import GIB, Fit, Interval
from advisor.memory.model import Pool
from advisor.render.console import Page
from advisor.rules.wording import counted

BAR = 20
VERDICTS = {
    "fits": "Fits.",
    "likely": "Probably fits.",
    "doubtful": "May not fit.",
    "no-fit": "Does not fit.",
    "unknown": "Not checked.",
}


def print_fit(page: Page, fit: Fit, indent: int, lacking_gpus: int = 0, load: int | None = None) -> None:
    """`lacking_gpus` is how many GPUs the estimate is for, if the node has fewer."""
    weights, verdict = fit.weights + fit.engram + fit.mono_copies, VERDICTS[fit.verdict]
    if fit.pool is None:
        text = f"The GPU's size is not known. The weights take {weights.in_gib()} GiB on each GPU."
    elif fit.host_verdict == "no-fit":
        text = "The host has too little RAM."
    elif fit.verdict == "no-fit":
        too_large = weights.low > fit.pool.budget.high
        text = "The weights alone are too large." if too_large else "Too little is left for the KV cache."
    else:
        text = _capacity(fit.pool, fit.context, load)
        if lacking_gpus:
            verdict = f"Needs {lacking_gpus} GPUs."
        elif fit.holds(load or 1) != fit.verdict == "fits":
            verdict = VERDICTS["likely"] if fit.holds(load or 1) == "likely" else "The server starts."
    colour = {"fits": "green", "no-fit": "red"}.get("no-fit" if lacking_gpus else fit.holds(), "yellow")
    page.text(text, "Memory", indent, lead=verdict, lead_colour=colour)
    if fit.pool:
        _print_bar(page, fit.pool, weights, fit.workspace + fit.runtime, indent)
    if fit.host.high:
        low, high = (f"{size / GIB:.0f}" for size in (fit.host.low, fit.host.high))
        more = f", and possibly {high} GiB" if high != low else ""
        page.text(f"The server needs at least {low} GiB{more}.", "Host RAM", indent)


def _capacity(pool: Pool, context: int, load: int | None) -> str:
    each = f"Each of the {pool.caches} KV caches" if pool.caches > 1 else "The KV cache"
    holds = f"{each} holds {pool.tokens.in_words()} tokens"
    if pool.requests.low < 1:
        verb = "is" if pool.requests.high < 1 else "may be"
        return f"{holds}, which {verb} less than one request of {context:,} tokens."
    if load and pool.holds(load) != "fits":
        verb = "do" if pool.holds(load) == "no-fit" else "may"
        running = (pool.requests * pool.caches).in_words()
        return f"{load} requests of {context:,} tokens {verb} not fit at once; {running} will."
    requests = f"{counted(pool.requests.in_words(), 'request')} of the full {context:,} tokens"
    if pool.tokens.mid < 0.95 * pool.requests.mid * context:
        logged = pool.tokens.in_words()
        return f"{each} holds {requests}. The engine counts more cautiously, and will log {logged} tokens."
    return f"{holds}: {requests}."


def _print_bar(page: Page, pool: Pool, weights: Interval, working: Interval, indent: int) -> None:
    """Each part has its own character, so the bar reads without colour."""
    cache = pool.bytes.at_least(0)
    bar, drawn, size = "", 0, 0.0
    for mark, colour, part in (("#", "blue", weights), ("+", "magenta", working), ("=", "green", cache)):
        size += part.mid
        end = min(max(round(size / pool.total * BAR), drawn + (part.mid > 0)), BAR)
        bar += page.paint(mark * (end - drawn), colour)
        drawn = end
    page.line(" " * indent, f"[{bar}{' ' * (BAR - drawn)}] Each GPU has {pool.total / GIB:.0f} GiB.")
    page.text(
        f"Weights (#) take {weights.in_gib()} GiB, working memory (+) {working.in_gib()} GiB, "
        f"and the KV cache (=) {cache.in_gib()} GiB.",
        indent=indent,
        dim=True,
    )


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
