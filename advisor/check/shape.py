"""A launch's part in a deployment: its role, its data and expert parallelism, and its nodes."""

from collections.abc import Set
from typing import NamedTuple

from advisor.catalog.conditions import Facts
from advisor.catalog.engines import engine_named
from advisor.check.release_check import ReleaseCheck
from advisor.launch.model import Role
from advisor.rules.arithmetic import count


class Shape(NamedTuple):
    """None stands for what the launch leaves open."""

    role: Role
    dp: int | None  # the engine's own size: SGLang's lies within its TP, and vLLM's multiplies it
    expert_parallel: bool | None
    nodes: int | None


def shape_of(check: ReleaseCheck) -> Shape:
    launch, facts, values = check.launch, check.facts, {**check.reading.wrapper, **check.reading.given}
    flags = engine_named(check.judge.db, launch.engine).role_flags
    roles = (meant.get(str(values[name].value)) for name, meant in flags.items() if name in values)
    role: Role = launch.role or next(filter(None, roles), None) or "serve"
    dp = count(facts, "data_parallel")
    dp = dp and max(dp, count(facts, "attention_data_parallel") or 1)
    spread: bool | None = facts.get("expert_parallel") is True or (count(facts, "expert_ranks") or 1) > 1
    if not spread and check.unknown & {"expert_parallel", "expert_ranks"}:
        spread = None
    return Shape(role, dp, spread, launch.nodes or _nodes(facts, check.unknown))


def _nodes(facts: Facts, unknown: Set[str]) -> int | None:
    """`unknown` are the settings that the launch gives with a value that is not known."""
    nodes, dp = count(facts, "nodes"), count(facts, "data_parallel")
    if nodes != 1:
        return nodes
    if facts.get("given.local_data_parallel") or "local_data_parallel" in unknown:
        local = count(facts, "local_data_parallel")
        return -(-dp // local) if dp and local else None
    if facts.get("executor") != "ray":
        return 1
    tp, pp, gpus = (count(facts, name) for name in ("tp", "pipeline_parallel", "gpus"))
    return -(-tp * pp * dp // gpus) if tp and pp and dp and gpus else None
