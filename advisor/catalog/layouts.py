"""How a deployment may be laid out over GPUs and nodes, and how it is sized for its load."""

import re
from typing import Literal

from pydantic import Field

from advisor.catalog.choices import Preset
from advisor.catalog.conditions import Condition
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Catalog, Entry


class LayoutKind(Entry):
    """A way to split one server. It is tried at every size, where `when` holds."""

    section = "layouts"
    name: str
    split: Literal["tp", "attention", "pipeline", "context", "prefill"]
    expert_parallel: bool = False
    fewest_gpus: int = 1
    most_gpus: int | None = None
    when: Condition = Field({})
    gains: str
    costs: str
    evidence: Sources


class Preference(Entry):
    """Of the layouts that hold the load, the one that matches the earliest preference is taken."""

    section = "layout_preferences"
    key = None
    when: Condition
    why: str
    evidence: Sources


class DraftLimit(Entry):
    """The first that holds shortens the checkpoint's usual draft length."""

    section = "draft_limits"
    key = None
    when: Condition
    most: int
    why: str
    evidence: Sources


class Size(Preset):
    """Settings that follow from the load. They may raise a preset's number, but not its cap on requests."""

    section = "sizes"


class Membership(Preset):
    """Settings that give one process its part in a group. $HEAD and $NODE stand for addresses."""

    section = "memberships"


class Router(Entry):
    """The program in front of an engine's prefill and decode servers."""

    section = "routers"
    name: str  # the engine
    package: str
    image: str
    ready_path: str  # answers once both sides do
    command: tuple[str, ...]  # may hold {host}, {port} and {start_up_s}
    prefill: tuple[str, ...]  # the words for each server, which may hold {url} and {bootstrap_port}
    decode: tuple[str, ...]
    evidence: Sources


class Figure(Entry):
    """A number that planning rests on."""

    section = "planning_figures"
    name: str
    value: float
    evidence: Sources


def figure(db: Catalog, name: str) -> float:
    return db.index(Figure)[name].value


class Porting(Entry):
    """A class of settings that `recommend --from` treats alike."""

    section = "porting"
    name: str
    settings: tuple[str, ...] = ()
    pattern: str | None = None  # for names that are no setting
    synonyms: dict[str, str] = Field({})  # another word for a value that the new engine does not take
    pairs: tuple[dict[str, str], ...] = ()  # each engine's flag for the same thing
    evidence: Sources

    def matches(self, text: str) -> bool:
        return bool(self.pattern and re.search(self.pattern, text))
