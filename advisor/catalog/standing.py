"""How far each kernel adapter has been tried, which says how much its failure can mean."""

from dataclasses import dataclass
from typing import Literal, get_args

from advisor.catalog.checks import KernelAdapter
from advisor.catalog.store import BUILT_IN, Catalog, Entry

# From the least proof to the most.
Level = Literal["read", "driven", "compiled", "interpreted", "ran"]
LEVELS: tuple[Level, ...] = get_args(Level)


class AdapterTrial(Entry):
    """One thing that an adapter has done. With none, it was only written from the engine's source.

    driven: on an imitated GPU of `arch`, the engine's Python took our arguments as far as a compiled library.
    compiled: it launched Triton or Gluon kernels, which were compiled for `arch`.
    interpreted: on a CPU and in the formats of `arch`, they also matched the reference.
    ran: they matched it on a GPU of `arch`.
    """

    section = "adapter_trials"
    key = None
    adapter: str
    level: Literal["driven", "compiled", "interpreted", "ran"]
    arch: str
    build: str  # the engine's release, and any library that holds the kernel


@dataclass(frozen=True)
class Standing:
    """An adapter's standing as it bears on one architecture."""

    level: Level  # the most that it has done for this architecture
    passed_on: tuple[str, ...]  # the architectures of the GPUs on which it has passed, this one or others
    summary: str  # both, as a sentence


def standing(db: Catalog, adapter: KernelAdapter, arch: str) -> Standing:
    trials = [each for each in db.all(AdapterTrial) if each.adapter == adapter.name]
    if _is_a_sites(db, adapter):  # it may replace one of ours, whose record says nothing about it
        trials = []
    ran = (each.arch for each in trials if each.level == "ran")
    passed_on = tuple(sorted({*adapter.ran_on, *ran}))
    here = [each for each in trials if each.arch == arch]
    level: Level = (
        "ran" if arch in passed_on else max((each.level for each in here), key=LEVELS.index, default="read")
    )
    builds = ", ".join(each.build for each in here if each.level == level)
    with_builds = f" with {builds}" if builds else ""
    if level == "ran":
        return Standing(level, passed_on, f"advisor's call has passed on {arch}{with_builds}.")
    gpus = (
        f"has passed on {' and '.join(passed_on)} but not on {arch}"
        if passed_on
        else "has never run on a GPU"
    )
    rest = {
        "interpreted": f"It matched the reference on a CPU, in the formats of {arch}{with_builds}.",
        "compiled": f"Its kernels were compiled for {arch}{with_builds}.",
        "driven": f"The engine's Python took its arguments on an imitated {arch}{with_builds}.",
        "read": "" if passed_on else "It was written from the engine's source.",
    }[level]
    return Standing(level, passed_on, f"advisor's call {gpus}. {rest}".strip())


def _is_a_sites(db: Catalog, adapter: KernelAdapter) -> bool:
    return bool(db.sites) and any(
        entry.get("name") == adapter.name
        for path, sections in db.documents.items()
        if not path.is_relative_to(BUILT_IN)
        for entry in sections.get(KernelAdapter.section, ())
    )
