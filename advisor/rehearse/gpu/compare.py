"""`rehearse --compare`: the legal choices of attention kernel, and the time of a decode step under each."""

import statistics
from collections.abc import Iterator
from typing import Any

from advisor.catalog.choices import Option
from advisor.catalog.conditions import Value, holds
from advisor.catalog.store import Catalog
from advisor.findings import SERIOUS
from advisor.launch.arguments.reading import read_launch
from advisor.launch.arguments.settings import stated
from advisor.rehearse.gpu.client import Client
from advisor.rehearse.gpu.plan import Plan
from advisor.rehearse.subject import Subject

DECISION = "sparse_mla_kernel"
KERNEL = f"runs.{DECISION}"
LOADS = ((1, 8192), (8, 8192), (32, 8192), (1, 131072))  # requests, and the tokens in each prompt
TIMED_TOKENS = 192
FEWEST_STEPS = 8


def other_kernels(db: Catalog, plan: Plan) -> Iterator[tuple[Value, dict[str, Value]]]:
    """Each kernel that the launch does not use and could, with the flags and variables that select it."""
    judge, inventory = plan.judge, plan.judge.setting_names.inventory
    settings = dict(stated(judge.setting_names, plan.launch, read_launch(db, plan.launch, inventory)).values)
    facts = judge.resolve(settings)
    options = [each for each in db.all(Option) if each.decision == DECISION and holds(each.when, facts)]
    chosen = [name for option in options if option.set.items() <= settings.items() for name in option.set]
    faults = judge.fired(facts, SERIOUS)
    seen = {facts.get(KERNEL), None}
    for option in options:
        changes = dict.fromkeys(chosen) | option.set
        other = judge.resolve(
            {name: value for name, value in (settings | changes).items() if value is not None}
        )
        spelled = all(
            value is None or judge.setting_names.supports(name, value) for name, value in changes.items()
        )
        if (
            spelled
            and other.get(KERNEL) not in seen
            and all(rule in faults for rule in judge.fired(other, SERIOUS))
        ):
            seen.add(other[KERNEL])
            yield other[KERNEL], judge.setting_names.write(changes)


def timed_loads(subject: Subject) -> tuple[tuple[int, int], ...]:
    asked = subject.request.concurrency
    return ((asked, LOADS[0][1]),) if asked else LOADS


def time_steps(client: Client, subject: Subject, plan: Plan, longest: int, pool: int) -> list[dict[str, Any]]:
    """A load that the server cannot run at once is left out."""
    rows = []
    for requests, tokens in timed_loads(subject):
        whole = tokens + 4 * TIMED_TOKENS
        if whole > longest or requests * whole > pool or requests > (plan.real.max_sequences or requests):
            continue
        prompts = client.prompts(requests, tokens)
        client.step_seconds(prompts, TIMED_TOKENS // 4)  # kernels compile on first use
        steps = client.step_seconds(prompts, TIMED_TOKENS)
        steps = steps[len(steps) // 4 :]  # by now the other requests are decoding too
        if len(steps) >= FEWEST_STEPS:
            low, median, high = (round(1000 * step, 3) for step in statistics.quantiles(steps))
            row = {"requests": requests, "prompt_tokens": tokens, "steps": len(steps)}
            rows.append(row | {"median_ms": median, "quartiles_ms": [low, high]})
    return rows
