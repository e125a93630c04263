"""The advice for several loads, as one table."""

from collections.abc import Sequence

from advisor.recommend.advice import Advice
from advisor.render.console import Page
from advisor.rules.wording import show

_FIT = {"fits": "fits", "likely": "likely", "doubtful": "doubtful", "no-fit": "no", "unknown": "?"}


def print_sweep(page: Page, rows: Sequence[Advice]) -> None:
    """A decision gets a column only if it changes."""
    changing = [
        name
        for name in rows[0].decisions
        if name != "mono_decode" and len({row.decisions[name].value for row in rows}) > 1
    ]
    table = [["Load", "TP", "Rows", "Mono", *changing, "Memory"], *(_cells(row, changing) for row in rows)]
    widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
    gains = [row.decisions["mono_decode"].details.get("published_gain") for row in rows]
    ends = ["Published gain", *(str(gain or "-") for gain in gains)] if any(gains) else [""] * len(table)
    for cells, end in zip(table, ends, strict=True):
        start = "".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True))
        page.text(end, start, len(start), bold=cells is table[0])
    partly = (row.decisions["mono_decode"] for row in rows)
    cap = next(
        (mono.details["max_concurrency"] for mono in partly if mono.details["eligible"] is False), None
    )
    if cap:
        page.text(f"A cap of {cap} running sequences keeps every decode step eligible, and costs queueing.")


def _cells(row: Advice, changing: Sequence[str]) -> list[str]:
    mono = row.decisions["mono_decode"]
    state = "eligible" if mono.details["eligible"] else "small steps" if mono.value else "off"
    fit = _FIT[row.load_verdict]
    if fit == "no" and row.memory and row.memory.verdict != "no-fit":
        fit = "queues"
    numbers = (row.target.concurrency, row.target.tp, mono.details["rows"])
    return [*map(show, numbers), state, *(show(row.decisions[name].value) for name in changing), fit]
