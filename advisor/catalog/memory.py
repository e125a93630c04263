"""The figures from which memory fit is estimated."""

from typing import Literal

from pydantic import NonNegativeFloat, field_validator

from advisor.catalog.conditions import Condition
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry, Record

# capability_db/memory.yaml says what each one is.
Quantity = Literal[
    "default_batched_tokens", "default_sequences", "default_engram_offload", "default_fraction",
    "reserved_gib", "reserved_mib_per_token", "reserved_mib_per_request", "reserved_mib_per_group_request",
    "least_reserved_gib", "default_graph_batch", "profiles_memory",
    "measured_weights_gib", "weights_slack", "weights_extra_gib",
    "bytes_per_value", "widened_expert_bytes", "widened_dense_bytes",
    "expert_alignment", "replicas_share_experts", "sharded_billions", "sharded_bf16_billions",
    "replicated_billions", "draft_layers", "mono_expert_copies", "mono_dense_copies", "host_factor",
    "reserved_logit_bytes", "graph_logit_bytes", "transient_margin", "block_bytes",
    "batched_logit_bytes", "decode_logit_bytes", "gather_bytes", "index_stride", "workspace_gib",
    "runtime_gib", "graph_gib", "activation_bytes", "sampler_bytes",
    "kv_row_bytes", "index_row_bytes", "draft_rows", "cache_factor", "in_flight_bytes", "compressor_bytes",
    "state_bytes",
]  # fmt: skip


class Case(Record):
    when: Condition = {}  # noqa: RUF012 (pydantic copies defaults)
    value: NonNegativeFloat | tuple[NonNegativeFloat, NonNegativeFloat]  # exact, or least and most

    @field_validator("when")
    @classmethod
    def _means_the_draft_head(cls, when: Condition) -> Condition:
        """In this section `draft_method` is another name for the checkpoint's `draft_head`."""
        return {"draft_head" if name == "draft_method" else name: test for name, test in when.items()}


class Cost(Entry):
    """Cases of one quantity. The first whose condition holds counts, and a site's come first."""

    section = "memory_costs"
    key = None
    quantity: Quantity
    cases: tuple[Case, ...]
    evidence: Sources
