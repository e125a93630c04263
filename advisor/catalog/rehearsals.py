"""What `advisor rehearse` has to know about each engine."""

from pydantic import Field

from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry


class Imitation(Entry):
    """How an engine is run without a GPU."""

    section = "imitations"
    key = "engine"
    engine: str
    torch: str  # the requirement that --download installs in place of the release's own
    left_out: tuple[str, ...]  # globs: the distributions that --download does not install
    stand_ins: tuple[str, ...]  # globs: the modules that are imitated
    vendor_stand_ins: dict[str, tuple[str, ...]]
    variables: dict[str, str]  # set for the engine, whatever the launch says
    kernels: dict[str, str]  # a part of one of the engine's names for its attention, and our name; first wins
    elsewhere: tuple[str, ...]  # patterns for errors about what a real node may have and this one has not
    not_shown: tuple[
        dict[str, str], ...
    ] = ()  # a decision, and the facts under which start-up misleads on it
    evidence: Sources


class Omission(Entry):
    """Parts of a launch that a rehearsal leaves out."""

    section = "omissions"
    name: str
    reason: str
    flags: str | None = None  # a pattern for a flag's name, or for a key in its JSON
    variables: str | None = None
    instead: str | None = None  # a value for a flag that cannot be left out
    only_on_cpu: bool = False
    only_if_unknown: bool = False  # only where its value cannot be told without running the launch's script
    evidence: Sources = Field(default=("docs/rehearse.md",), validate_default=True)
