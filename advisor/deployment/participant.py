"""A launch as a possible member of a deployment."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

from advisor.catalog.conditions import Facts
from advisor.deployment.model import Layout, layout_of
from advisor.launch.model import Launch
from advisor.rules.arithmetic import count

_POSITIONS = ("node_rank", "start_rank", "data_parallel_rank")


@dataclass(frozen=True, eq=False)
class Participant:
    launch: Launch
    role: str
    facts: Facts  # those that are certain
    written: Mapping[str, object]  # each flag and engine variable whose value is known, by its name

    @functools.cached_property
    def layout(self) -> Layout | None:
        return layout_of(self.facts)

    @property
    def position(self) -> int | None:
        """Its node rank, or the first of its data-parallel ranks."""
        known = self.facts.keys() >= {*_POSITIONS}
        return max(count(self.facts, name) or 0 for name in _POSITIONS) if known else None

    @property
    def has_peers(self) -> bool:
        """Whether its server needs other processes."""
        own_rank = self.facts.get("data_parallel_rank") is not None
        return own_rank or max(count(self.facts, "nodes") or 1, self.layout.nodes if self.layout else 1) > 1

    @property
    def leads(self) -> bool:
        return not (self.launch.follower or self.position or self.facts.get("headless"))

    @property
    def gpus(self) -> int | None:
        """Those of this process."""
        if self.layout is None:
            return None
        if self.facts.get("data_parallel_rank") is not None and count(self.facts, "nodes") == 1:
            return self.layout.gpus // self.layout.dp
        if (local := count(self.facts, "local_data_parallel")) is not None and self.facts["nodes"] == 1:
            return self.layout.gpus // self.layout.dp * local
        return -(-self.layout.gpus // max(self.layout.nodes, self.launch.nodes or 1))

    def runs_with(self, other: "Participant") -> bool:
        """Whether the input is known to run both at the same time."""
        ours, theirs = self.launch.place, other.launch.place
        return self._same_input(other) and (ours.number in theirs.beside or theirs.number in ours.beside)

    def excludes(self, other: "Participant") -> bool:
        """Whether the input may start one in place of the other."""
        ours, theirs = self.launch.place, other.launch.place
        apart = ours.number in theirs.instead_of or theirs.number in ours.instead_of
        return self._same_input(other) and apart and not self.runs_with(other)

    def _same_input(self, other: "Participant") -> bool:
        return self.launch.place.input == other.launch.place.input
