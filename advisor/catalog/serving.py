"""What `verify` knows of running servers: where each tells of itself, and which faults have been reported."""

from re import Pattern
from typing import Any, Literal

from pydantic import Field, PositiveInt

from advisor.catalog.conditions import Condition
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry

CheckName = Literal[
    "control",
    "problems",
    "recall",
    "chunk-boundary",
    "prefix-cache",
    "concurrency",
    "decode-against-prefill",
    "draft-acceptance",
    "tool-calls",
    "cache-pool",
]
Reading = Literal[
    "release",
    "checkpoint",
    "command",
    "variables",
    "arguments",
    "settings",
    "gpus",
    "max_prompt_tokens",
    "chunk_tokens",
    "block_size",
    "pool_tokens",
    "max_requests",
    "data_parallel",
    "caches_prefixes",
    "ignores_prefixes",
]
Metric = Literal["prefix_hits", "generated_tokens", "draft_steps", "draft_positions"]


class ServerInterface(Entry):
    """An engine's read-only pages. Its name is what `owned_by` says in /v1/models.

    A place is a page's name and then keys, joined by dots. Of several places, the first that is there counts.
    Two more names lead to the groups of `fingerprint` and to the labels of the metric `labelled`.
    """

    section = "server_interfaces"
    key = "engine"
    engine: str
    pages: dict[str, str]
    fingerprint: Pattern[str] | None = None  # over a completion's system_fingerprint
    labelled: str | None = None
    readings: dict[Reading, tuple[str, ...]]
    flags: dict[str, tuple[str, ...]] = Field({})  # for a server that does not show its command
    metrics: dict[Metric, str]  # the names of samples on /metrics
    usual_chunk_tokens: PositiveInt
    rank_headers: dict[str, str] = Field({})  # these send a request to the first data-parallel rank
    rank_fields: dict[str, Any] = Field({})
    evidence: Sources


class SelectionWindow(Entry):
    """How a model's top-k becomes a number of tokens. The first entry that holds counts."""

    section = "selection_windows"
    key = None
    when: Condition
    tokens_per_row: PositiveInt
    edges: dict[PositiveInt, str] = Field({})  # other lengths at which the model's attention changes
    evidence: Sources


class ReportedFault(Entry):
    """A public report whose symptom one of the checks would show. It is a lead, and never a verdict."""

    section = "reported_faults"
    name: str
    when: Condition
    checks: tuple[CheckName, ...]
    symptom: str
    edge: tuple[PositiveInt, PositiveInt] | None = None  # it began between these lengths, in tokens
    evidence: Sources
