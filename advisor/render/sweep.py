"""The advice for several loads: one table, and what to change in the command for each."""

from collections.abc import Sequence

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.store import Catalog
from advisor.recommend.advice import Advice
from advisor.render.console import Page
from advisor.render.deployment import servers_in_words
from advisor.render.memory import VERDICTS
from advisor.render.shell import assignments, options, quote
from advisor.rules.wording import listed, show


def print_sweep(db: Catalog, page: Page, rows: Sequence[Advice]) -> None:
    """Besides mono decode, a decision gets a column only if it changes."""
    changing = {
        each.name: each.label
        for each in db.all(DecisionSpec)
        if each.name != "mono_decode" and len({row.decisions[each.name].value for row in rows}) > 1
    }
    table = [["Requests", "GPUs", "Memory", *changing.values(), "Mono decode"]]
    for row in rows:
        sizes = row.target.concurrency, row.deployment.gpus_used
        values = (row.decisions[name].value for name in changing)
        table.append([*map(show, sizes), _fit(row), *map(show, values), _mono(row)])
    page.table(table)


def _fit(row: Advice) -> str:
    if any(finding.effect == "no-fit" for finding in row.findings):
        return VERDICTS["no-fit"]
    return "Some queue." if row.load_verdict == "no-fit" else VERDICTS[row.load_verdict]


def _mono(row: Advice) -> str:
    mono = row.decisions["mono_decode"]
    gain = f"Published gain: {mono.details.get('published_gain') or 'not tested'}."
    if not mono.value:
        return f"Off. {gain}" if mono.details.get("published_gain") else "Off."
    if mono.details["eligible"] is False:
        most = mono.details["max_concurrency"]
        return f"On, but used only when {most} or fewer requests are running. No gain is known at this load."
    return f"On. {gain}"


def print_changes(page: Page, advice: Advice) -> None:
    """For each load whose launch differs from the printed command, what to change in it."""
    printed, loads = _parts(advice), {}
    for row in advice.sweep:
        own = _parts(row)
        steps = {
            "leave out": [part for part in printed if part not in own],
            "add": [part for part in own if part not in printed],
        }
        change = ", and ".join(f"{verb} {' '.join(parts)}" for verb, parts in steps.items() if parts)
        if (row.deployment.servers, row.deployment.nodes_used) != (
            advice.deployment.servers,
            advice.deployment.nodes_used,
        ):
            change = f"ask for that load alone, since it is best served by {servers_in_words(row.deployment)}"
        loads[row.target.concurrency] = change or "use this command as it is"
    for change in dict.fromkeys(loads.values()):
        which = listed([str(load) for load in loads if loads[load] == change], "or")
        page.text(f"{change}.", indent=0, lead=f"For a concurrency of {which},")
    page.line()


def _parts(advice: Advice) -> list[str]:
    return [*assignments(advice.env), *(" ".join(map(quote, group)) for group in options(advice.args))]
