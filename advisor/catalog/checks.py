"""What selfcheck runs: which adapter serves which decision, at which page sizes and within what error."""

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt

from advisor.catalog.conditions import Condition, Value
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry

Role = Literal[
    "attention-prefill",
    "attention-decode",
    "indexer-prefill",
    "indexer-decode",
    "indexer-candidates",
    "indexer-fp8",
    "indexer-mxfp4",
    "top-k",
    "block-selection",
]
Paths = Annotated[tuple[str, ...], Field(min_length=1)]


class KernelAdapter(Entry):
    """For each role, the first entry whose condition holds is used. See selfcheck.protocol.Kernel."""

    section = "kernel_adapters"
    name: str
    source: Literal["engine", "builtin"] = "engine"
    roles: tuple[Role, ...]
    when: Condition = {}  # noqa: RUF012
    adapter: str  # module:class in advisor/selfcheck/adapters
    functions: dict[str, Paths]
    cache: str | None = None
    gathered: bool = False
    under_2_gib: bool = False
    dtype: str | None = None  # left out: the cache type that the advice runs with
    head_multiple: PositiveInt = 1
    candidates: tuple[PositiveInt, PositiveInt] | None = None
    options: dict[str, Value] = {}  # noqa: RUF012
    more_rows: tuple[PositiveInt, ...] = ()  # decode steps to add, at which the engine takes another kernel
    tolerance: PositiveFloat
    fp8_tolerance: PositiveFloat | None = None  # where an FP8 cache also means FP8 arithmetic
    ran_on: tuple[str, ...] = ()  # where a site's own adapter has passed; ours are in standing.yaml
    evidence: Sources


class KernelGap(Entry):
    """What a launch runs in these roles and no adapter does. Every entry whose condition holds is shown."""

    section = "kernel_gaps"
    key = None
    roles: tuple[Role, ...]
    when: Condition
    text: str  # whole sentences, added to the check's reason
    instead: bool = False  # the launch runs nothing that an adapter does, so the check is not run
    evidence: Sources


class KernelPages(Entry):
    """The page sizes that an engine derives from its block size. What is left out is the block size."""

    section = "kernel_pages"
    key = None
    when: Condition
    attention: tuple[PositiveInt, ...] = ()
    indexer: tuple[PositiveInt, ...] = ()
    window: PositiveInt | None = None
    evidence: Sources


class MonoPreconditions(Entry):
    section = "mono_preconditions"
    key = None
    when: Condition
    imports: Paths
    compute_units: PositiveInt | None = None
    evidence: Sources
