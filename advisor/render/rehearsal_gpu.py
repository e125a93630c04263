"""What a rehearsal on a GPU measured: memory beside the estimate, and decode steps under each kernel."""

from collections.abc import Mapping, Sequence
from typing import Any

from advisor.render.console import Page

_LABELS = {
    "weights_gib": "Miniature's weights, GiB",
    "pool_gib": "Miniature's KV cache, GiB",
    "kv_tokens": "Miniature's KV cache, tokens",
    "cache_bytes_per_token": "Miniature's cache, bytes per token",
    "overhead_gib": "Overhead, GiB",
    "activations_gib": "Peak activations, GiB",
    "graphs_gib": "CUDA graphs, GiB",
    "real_pool_gib": "Whole model's KV cache, GiB",
}


def print_measured(page: Page, measured: Mapping[str, Any]) -> None:
    if figures := measured.get("memory"):
        rows = [[label, *_memory(figures[name])] for name, label in _LABELS.items() if name in figures]
        page.line()
        page.table([["Memory on one GPU", "Rehearsal", "Estimate"], *rows])
    if kernels := measured.get("kernels"):
        page.line()
        _print_kernels(page, kernels)


def _memory(figure: Mapping[str, Any]) -> list[str]:
    seen = (
        _span([figure["measured"]]) if "measured" in figure else f"{_span(figure['projected'])} (projected)"
    )
    return [seen, _span(figure.get("estimated", ()))]


def _span(ends: Sequence[float]) -> str:
    return " to ".join(dict.fromkeys(f"{end:,.{1 if abs(end) < 1000 else 0}f}" for end in ends))


def _print_kernels(page: Page, kernels: Sequence[Mapping[str, Any]]) -> None:
    timed = [{(step["requests"], step["prompt_tokens"]): step for step in each["steps"]} for each in kernels]
    rows = [
        [f"{load[0]} x {load[1]:,} tokens", *(_step(steps.get(load)) for steps in timed)] for load in timed[0]
    ]
    page.table([["Decode step, ms", *(str(each["kernel"]) for each in kernels)], *rows])
    page.text(
        "Each time is a median, with its quartiles. The first kernel is the launch's own. The weights are "
        "random, so compare the kernels with each other and not with a real server.",
        dim=True,
    )
    for each in kernels[1:]:
        if "reason" in each:
            page.text(f"{each['kernel']} was not timed. {each['reason']}")
    if not kernels[1:]:
        page.text("advisor knows no other kernel that this launch can use.")


def _step(step: Mapping[str, Any] | None) -> str:
    return "{:.2f} ({:.2f} to {:.2f})".format(step["median_ms"], *step["quartiles_ms"]) if step else "not run"
