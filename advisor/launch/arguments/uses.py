"""Splits a launch's words into flags with their values, as argparse and the engine's additions to it do."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import Inventory
from advisor.findings import Span
from advisor.launch.model import Word

_NEGATIVE = re.compile(r"-\d+|-\d*\.\d+")


@dataclass
class Use:
    """`words[start:stop]`: a flag with its values, a word that belongs to no flag, or unresolved words."""

    kind: Literal["flag", "unknown", "bare", "unresolved"]
    word: Word
    start: int
    stop: int
    spelled: str = ""  # the flag as written, without keys or value; underscores are dashes where they may be
    name: str = ""  # the flag's name in the inventory, or `spelled` if it has none
    negated: bool = False
    candidates: tuple[str, ...] = ()  # the flags of which an ambiguous abbreviation is the start
    path: tuple[str, ...] = ()  # the keys of `--flag.a.b value`
    appends: bool = False  # `--flag.a+ x,y`
    values: list[Word] = field(default_factory=list)
    joined: str | None = None  # what precedes a value that is part of the same word, such as `--flag=`
    in_file: bool = False  # from a --config file, so `start` and `stop` are not places in the launch

    @property
    def span(self) -> Span | None:
        """The flag, with its last value if that follows on the same line."""
        flag, value = self.word.span, self.values[-1].span if self.values else None
        follows = flag and value and (value.file, value.line) == (flag.file, flag.line)
        if flag and value and follows and (value.column or 0) > (flag.column or 0):
            return Span(flag.file, flag.line, flag.column, value.end_line, value.end_column)
        return flag


def find_uses(
    engine: Engine, inventory: Inventory, words: Sequence[Word], own: Mapping[str, str]
) -> list[Use]:
    """`own` gives the arity of flags that the launcher takes for itself."""
    uses = []
    index = 0
    while index < len(words):
        use = _classify(engine, inventory, words[index], index)
        if use.spelled in own:
            use.kind, use.name, arity = "flag", use.spelled, own[use.spelled]
        elif use.kind == "flag":
            arity = inventory.names[use.name].arity
        else:
            # Nobody knows how many values an unknown flag, or an unresolved one, was meant to take.
            arity = "0" if use.kind == "bare" else "*"
        if use.joined is None:
            _take_values(use, "1" if use.path else arity, words)
        uses.append(use)
        index = use.stop
    return uses


def _looks_like_flag(text: str) -> bool:
    if not text.startswith("-") or text == "-" or _NEGATIVE.fullmatch(text):
        return False
    head, equals, _ = text.partition("=")
    # argparse takes a word with a space for a value, unless it can match a flag to its start.
    return " " not in text or (bool(equals) and " " not in head)


def _take_values(use: Use, arity: str, words: Sequence[Word]) -> None:
    most = {"0": 0, "1": 1, "?": 1}.get(arity, len(words))
    for word in words[use.stop : use.stop + most]:
        due = not use.values and arity in "1+"
        if (_looks_like_flag(word.text) and not use.path) or (word.splits and not due):
            break
        use.values.append(word)
        use.stop += 1


def _classify(engine: Engine, inventory: Inventory, word: Word, index: int) -> Use:
    use = Use("bare", word, index, index + 1)
    head, equals, value = word.text.partition("=")
    if word.text == "--" or not (word.known or (equals and re.fullmatch(r"-[\w.+-]+", head))):
        return replace(use, kind="unresolved")
    if not _looks_like_flag(word.text):
        return use
    if equals:
        use.joined, use.values = f"{head}=", [replace(word, text=value, splits=False)]
    if engine.flexible_flags:
        use.appends = "." in head and head.endswith("+")
        head, *keys = (head[:-1] if use.appends else head).split(".")
        use.path = tuple(keys)
        head = head.replace("_", "-") if head.startswith("--") else head
    use.spelled = use.name = head
    if engine.flexible_flags and head.startswith("-O") and "--optimization-level" in inventory.options:
        return (
            _short(use, "--optimization-level")
            if head != "-O"
            else _flag(use, inventory, "--optimization-level")
        )
    if head in inventory.options:
        return _flag(use, inventory, head)
    matches = inventory.options_starting(head)
    if len(matches) == 1:
        return _flag(use, inventory, matches[0])
    if not matches and head[:2] in inventory.options and not use.path:
        return _short(use, inventory.options[head[:2]])
    return replace(use, kind="unknown", candidates=tuple(sorted(matches)))


def _flag(use: Use, inventory: Inventory, option: str) -> Use:
    name = inventory.options[option]
    use.kind, use.name, use.negated = "flag", name, option in inventory.names[name].negations
    return use


def _short(use: Use, name: str) -> Use:
    """A one-letter flag with its value attached, such as `-O3`."""
    value = replace(use.word, text=use.word.text[2:])
    return replace(
        use, kind="flag", name=name, spelled=name, path=(), joined=use.word.text[:2], values=[value]
    )
