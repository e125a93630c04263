"""Edits of a launch's words: at most one for each use of a flag, and then what is appended."""

from collections.abc import Sequence

from advisor.launch.arguments.uses import Use
from advisor.launch.model import ReplaceArgs


class Edits:
    def __init__(self, length: int) -> None:
        self._length = length
        self._replaced: dict[int, ReplaceArgs] = {}
        self._appended: list[ReplaceArgs] = []

    def replace(self, use: Use, words: Sequence[str]) -> None:
        """A use in a --config file stays as it is."""
        if not use.in_file:
            self._replaced[use.start] = ReplaceArgs(use.start, use.stop, tuple(words))

    def remove(self, use: Use) -> None:
        self.replace(use, ())

    def set_values(self, use: Use, values: Sequence[str]) -> None:
        """New values for a flag that keeps its spelling, and its `=` if it has one."""
        if use.joined is not None and len(values) == 1:
            self.replace(use, [use.joined + values[0]])
        else:
            self.replace(
                use, [use.word.text if use.joined is None else use.joined.removesuffix("="), *values]
            )

    def append(self, words: Sequence[str]) -> None:
        if words:
            self._appended.append(ReplaceArgs(self._length, self._length, tuple(words)))

    def in_order(self) -> list[ReplaceArgs]:
        return [*(edit for _, edit in sorted(self._replaced.items())), *self._appended]
