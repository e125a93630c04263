"""The facts that conditions may test, and the tables that derive some of them from others."""

from typing import Literal

from pydantic import Field, model_validator

from advisor.catalog.conditions import Condition, Value
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry, Record

# The functions of advisor.rules.arithmetic.
Arithmetic = Literal[
    "aligned_partition",
    "chunk_pages",
    "contains",
    "context_share",
    "draft_rows_share",
    "drafts_from_verify_tokens",
    "graph_dispatch_tokens",
    "heads_per_rank",
    "hybrid_block",
    "largest_listed",
    "mono_load",
    "most_requests",
    "partition_fits",
    "prefill_logits_gib",
    "product",
    "quotient",
    "queued_requests",
    "request_cap",
    "running_in_all",
    "running_requests",
    "sequence_share",
    "step_rows",
    "stray_start",
    "total",
    "verify_share",
]


FactType = Literal["bool", "number", "text", "version"]


class Fact(Entry):
    section = "facts"
    name: str
    about: str  # reads on from "Not checked:"
    type: FactType = "text"
    values: tuple[str, ...] = ()  # all the words that it can be, besides null
    extensible: bool = False  # plugins and forks may add words, so only a near miss is refused


class Case(Record):
    """One row of a table. It gives a value, copies another fact, or calls a function of rules.arithmetic."""

    when: Condition = Field({})
    value: Value = None
    same_as: str | None = None
    computed: Arithmetic | None = None
    using: dict[str, int | str | tuple[str, ...]] = Field({})  # its constants, or the facts that it reads

    @model_validator(mode="after")
    def _gives_one_result(self) -> "Case":
        if len(self.model_fields_set & {"value", "same_as", "computed"}) != 1:
            raise ValueError("a case takes exactly one of value, same_as and computed")
        return self


class DerivedFactTable(Entry):
    """Rows of a derived fact's table. The first row that holds gives the value; with none it is null."""

    section = "outcomes"
    key = None
    fact: str
    when: Condition = Field({})
    cases: tuple[Case, ...]
    evidence: Sources
