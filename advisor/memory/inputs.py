"""From the facts of a launch to the inputs of the memory estimate, and the GPUs that it takes."""

import math
from collections.abc import Iterator
from typing import Any

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.models import Checkpoint
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.memory import MemoryInputs
from advisor.rules.arithmetic import count

# These only add memory, so an estimate that leaves them out is a floor, and its `no-fit` is certain.
_ADDITIONS = frozenset(["draft_tokens", "runs.mono_decode"])
# The estimate widens its range, or says "unknown", where one of these is not known.
_RANGED = frozenset(
    [
        "product",
        "memory_mib",
        "host_memory_mib",
        "gpus",
        "running_requests",
        "max_cache_tokens",
        "moe_backend",
        "runs.graph_batch",
        "disaggregation",
        "text_only",
        "async_scheduling",
        "remote_vision",
        "block_size",
        "runs.kv_cache_dtype",
        "runs.indexer_dtype",
    ]
)


class _Reads(dict[str, Value]):
    """Facts that remember which unknown ones were asked for."""

    def __init__(self, facts: Facts) -> None:
        super().__init__(facts)
        self.unknown: set[str] = set()

    def get(self, name: str, default: Any = None) -> Any:
        if name not in self:
            self.unknown.add(name)
        return super().get(name, default)


def unknown_inputs(facts: Facts, checkpoint: Checkpoint, floor: bool = False) -> set[str]:
    """The unknown facts without which there is no estimate, or with `floor` not even a lower bound."""
    memory_inputs(reads := _Reads(facts), checkpoint)
    return reads.unknown - _RANGED - (_ADDITIONS if floor else set())


def memory_inputs(facts: Facts, checkpoint: Checkpoint) -> MemoryInputs:
    """Ask `unknown_inputs` first where a launch may leave a setting unknown."""

    def size(name: str) -> int:
        return count(facts, name) or 1

    def text(name: str) -> str | None:
        value = facts.get(name)
        return value if isinstance(value, str) else None

    def number(name: str) -> float | None:
        value = facts.get(name)
        return value if isinstance(value, int | float) and 0 < value < float("inf") else None

    context, offload = facts.get("context"), facts.get("runs.engram_offload")
    within_tp = bool(facts.get("dp_attention"))  # then the data-parallel groups divide the TP group
    return MemoryInputs(
        engine=str(facts["engine"]),
        release=str(facts["release"]),
        arch=str(facts["arch"]),
        vendor=str(facts["vendor"]),
        checkpoint=checkpoint,
        product=text("product"),
        memory_mib=count(facts, "memory_mib"),
        tp=size("tp"),
        pipeline_parallel=size("pipeline_parallel"),
        data_parallel=1 if within_tp else size("data_parallel"),
        expert_parallel=bool(facts.get("expert_parallel")) or size("expert_ranks") > 1,
        attention_data_parallel=size("data_parallel" if within_tp else "attention_data_parallel"),
        prefill_ranks=size("prefill_context_parallel") if facts["engine"] == "vllm" else 1,
        attention_context_parallel=size("runs.attention_cp"),
        context_parallel=size("decode_context_parallel"),
        context=context if context is None or isinstance(context, int) else -1,
        concurrency=count(facts, "running_requests"),
        draft_tokens=count(facts, "draft_tokens") or 0,
        kv_cache_dtype=text("runs.kv_cache_dtype"),
        indexer_dtype=text("runs.indexer_dtype"),
        block_size=count(facts, "block_size"),
        engram_offload=offload if isinstance(offload, bool) else None,
        mono_decode=bool(facts.get("runs.mono_decode")),
        moe_backend=text("moe_backend"),
        batched_tokens=count(facts, "batched_tokens"),
        max_sequences=count(facts, "max_sequences"),
        memory_fraction=number("memory_fraction"),
        kv_cache_bytes=count(facts, "kv_cache_bytes"),
        most_tokens=count(facts, "max_cache_tokens"),
        cpu_offload_gib=number("cpu_offload_gib"),
        host_memory_mib=count(facts, "host_memory_mib"),
        gpus=count(facts, "gpus"),
        graph_batch=math.ceil(number("runs.graph_batch") or 0) or None,
        role=text("disaggregation"),
        text_only=bool(facts.get("text_only") or facts.get("remote_vision")),
        async_scheduling=facts.get("async_scheduling") is not False,
    )


def gpu_count_findings(db: Catalog, deployment: MemoryInputs, one_node: bool) -> Iterator[Finding]:
    """`one_node`: a replica is known to have only the counted GPUs. Other replicas may be elsewhere."""
    replica = deployment.tp * deployment.pipeline_parallel
    if deployment.gpus is None or deployment.ranks <= deployment.gpus:
        return
    if one_node and replica > deployment.gpus:
        yield notice(db, "too-few-gpus", setting="tp", needed=replica, gpus=deployment.gpus)
    else:
        yield notice(db, "spans-nodes", needed=deployment.ranks, gpus=deployment.gpus)
