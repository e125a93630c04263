"""Kernels that an engine compiles on first use, and that selfcheck has it compile side by side first."""

from advisor.catalog.conditions import Condition, Value
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry


class KernelBuild(Entry):
    section = "kernel_builds"
    key = None
    when: Condition
    needed_by: str  # one of an adapter's functions, as module:name
    cache: str | None = None  # only where the adapter has this cache
    builder: str  # the engine's function that compiles, as module:name. It must be safe in a thread
    arguments: dict[str, Value] = {}  # noqa: RUF012 (one written as module:name stands for that object)
    page_argument: str | None = None  # it is called once for each page size
    entry_points: tuple[str, ...] = ()  # each is compiled alone, in place of the builder's whole module
    evidence: Sources
