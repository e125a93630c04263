"""A launch's part in a deployment: its role, its data and expert parallelism, and its nodes."""

from collections.abc import Set
from typing import NamedTuple

from advisor.catalog.conditions import Facts
from advisor.launch.arguments.reading import ParsedArguments
from advisor.launch.model import Launch, Role
from advisor.rules.arithmetic import count

# The values of --disaggregation-mode, which Dynamo's vLLM takes too, and of a KV connector's role.
_ROLES: dict[str, Role] = {
    "prefill": "prefill",
    "decode": "decode",
    "kv_producer": "prefill",
    "kv_consumer": "decode",
}
_ROLE_FLAGS = ("--disaggregation-mode", "--kv-transfer-config.kv_role")


class Shape(NamedTuple):
    """None stands for what the launch leaves open."""

    role: Role
    dp: int | None  # the engine's own size: SGLang's lies within its TP, and vLLM's multiplies it
    expert_parallel: bool | None
    nodes: int | None


def shape_of(launch: Launch, reading: ParsedArguments, facts: Facts, unknown: Set[str]) -> Shape:
    """`unknown` are the settings that the launch gives with a value that is not known."""
    values = {**reading.wrapper, **reading.given}
    words = (str(values[name].value) for name in _ROLE_FLAGS if name in values)
    role = launch.role or next((_ROLES[word] for word in words if word in _ROLES), "serve")
    dp = count(facts, "data_parallel")
    dp = dp and max(dp, count(facts, "attention_data_parallel") or 1)
    spread: bool | None = facts.get("expert_parallel") is True or (count(facts, "expert_ranks") or 1) > 1
    if not spread and unknown & {"expert_parallel", "expert_ranks"}:
        spread = None
    return Shape(role, dp, spread, launch.nodes or _nodes(launch, reading, facts))


def _nodes(launch: Launch, reading: ParsedArguments, facts: Facts) -> int | None:
    nodes, dp = count(facts, "nodes"), count(facts, "data_parallel")
    local = reading.given.get("--data-parallel-size-local")
    if nodes != 1:
        return nodes
    if local:
        return -(-dp // local.value) if dp and local.known and local.value else None
    if facts.get("executor") != "ray":
        return 1
    tp, pp, gpus = (count(facts, name) for name in ("tp", "pipeline_parallel", "gpus"))
    return -(-tp * pp * dp // gpus) if tp and pp and dp and gpus else None
