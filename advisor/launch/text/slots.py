"""The places in which words and statements stand, and how to change one without disturbing the layout."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence

from advisor.launch.text.text import Splice, Text

Spelling = Callable[[str], str]
GAP = r"(?:[ \t]|\\\n)*"


def assignment(word: str) -> str:
    """NAME=VALUE for a shell, which needs the name unquoted."""
    name, _, value = word.partition("=")
    return f"{name}={shlex.quote(value)}"


def bare(new: str) -> str:
    """New text within an unquoted word."""
    return new and shlex.quote(new)


def single_quoted(new: str) -> str:
    return new.replace("'", "'\\''")


class Slot:
    """`text[start:end]` is one of a list of things, each of which `spell` can write."""

    __slots__ = ("end", "spell", "start", "text")

    def __init__(self, text: Text, start: int, end: int, spell: Spelling = shlex.quote) -> None:
        self.text, self.start, self.end, self.spell = text, start, end, spell

    def replace(self, word: str) -> Iterator[Splice]:
        return self.text.splices(self.start, self.end, self.spell(word))

    def add(self, words: Sequence[str]) -> Iterator[Splice]:
        """Put `words` after this one."""
        return self._insert(self.end, "".join(f" {self.spell(word)}" for word in words))

    def remove(self) -> Iterator[Splice]:
        before, after = self._around()
        lead, trail = len(before) - len(before.rstrip(" \t")), _length(GAP, after)
        if before.strip() and not before.endswith("("):
            return self._cut(lead, 0)
        ends_line = after[trail : trail + 1] in ("", "\n", "#")
        if ends_line and self._continued():
            head = self.text.text[: self.start - len(before) - len("\\\n")]
            return self._cut(self.start - len(head.rstrip(" \t")), 0)
        if not before.strip() and after[trail : trail + 1] == "\n":
            return self._cut(lead, trail + 1)
        return self._cut(0, trail)

    def _around(self) -> tuple[str, str]:
        """What precedes it on its line, and all that follows it."""
        source = self.text.text
        return source[source.rfind("\n", 0, self.start) + 1 : self.start], source[self.end :]

    def _continued(self) -> bool:
        return self.text.text.endswith("\\\n", 0, self.start - len(self._around()[0]))

    def _indent(self) -> str:
        before = self._around()[0]
        return before[: _length(r"[ \t]*", before)]

    def _line_end(self) -> int | None:
        """Where its line ends, if nothing but a comment follows."""
        match = re.match(r"[ \t]*(#.*)?(?=\n|\Z)", self._around()[1])
        return self.end + match.end() if match else None

    def _cut(self, before: int, after: int) -> Iterator[Splice]:
        return self.text.splices(self.start - before, self.end + after, "")

    def _insert(self, at: int, new: str) -> Iterator[Splice]:
        return self.text.splices(at, at, new)

    def _by_flag(self, words: Sequence[str], newline: str) -> str:
        return "".join(
            (newline if re.match(r"--?[A-Za-z]", word) else " ") + self.spell(word) for word in words
        )


class Argument(Slot):
    """A word of a shell command. Where the command has a flag to a line, so do new ones."""

    def add(self, words: Sequence[str]) -> Iterator[Splice]:
        if self._continued() and not re.match(r"[ \t]+[^\s\\#&|;<>\d]", self._around()[1]):
            return self._insert(self.end, self._by_flag(words, f" \\\n{self._indent()}"))
        return super().add(words)


class Element(Slot):
    """An element of a shell array."""

    def add(self, words: Sequence[str]) -> Iterator[Splice]:
        end = self._line_end()
        if end is not None and words[0].startswith("-") and "=(" not in self._around()[0]:
            return self._insert(end, self._by_flag(words, f"\n{self._indent()}"))
        return super().add(words)


class Ahead(Slot):
    """A word in front of which things go: the command, for variables; the image, for Docker's options."""

    def add(self, words: Sequence[str]) -> Iterator[Splice]:
        before = self._around()[0]
        gap = f" \\\n{before}" if self._continued() and not before.strip() else " "
        return self._insert(self.start, "".join(self.spell(word) + gap for word in words))


class Statement(Slot):
    """A whole shell command."""

    def add(self, words: Sequence[str]) -> Iterator[Splice]:
        end = self._line_end()
        if end is not None and self._opens_line():
            yield from self._insert(end, "".join(f"\n{self._indent()}{self.spell(word)}" for word in words))

    def remove(self) -> Iterator[Splice]:
        head, tail = self.text.text[: self.start], self.text.text[self.end :]
        if joint := _length(rf"{GAP}(;(?!;)|&&\s*){GAP}(?!fi\b|done\b|el(se|if)\b|\}})(?=[^\s\\])", tail):
            return self._cut(0, joint)
        code = re.sub(r"(?m)(^|\s)#.*", "", head).rstrip()
        first = re.search(r"(\b(then|do|else)|[{(])$", code[-8:])
        last = re.match(r"(\s|#.*\n)*((fi|done|else|elif)\b|[})])", tail)
        if self._line_end() is None or not self._opens_line() or (first and last):
            return self.text.splices(self.start, self.end, "true")  # the shell needs a command here
        return super().remove()

    def _opens_line(self) -> bool:
        head = self.text.text[: self.start].rstrip()
        return not self._around()[0].strip() and not head.endswith(("\\", "&&", "|"))


class Above(Statement):
    """A shell command above which new ones go."""

    def add(self, words: Sequence[str]) -> Iterator[Splice]:
        if self._opens_line():
            lines = "".join(f"{self.spell(word)}\n{self._indent()}" for word in words)
            yield from self._insert(self.start, lines)


class BlockItem(Slot):
    """An entry of a YAML mapping or list that has its entries on lines of their own."""

    def add(self, words: Sequence[str]) -> Iterator[Splice]:
        before = self._around()[0]
        lead = self._lead(before)
        entries = [self.spell(word).replace("\n", "\n" + " " * len(lead)) for word in words]
        return self._insert(self._line_end() or self.end, "".join(f"\n{lead}{entry}" for entry in entries))

    def remove(self) -> Iterator[Splice]:
        before, after = self._around()
        if before != self._lead(before):  # the first key of a list's item
            return self._cut(0, _length(r"\s*", after))
        if after.lstrip(" \t").startswith("#"):
            return self._cut(len(before.lstrip()), _length(r"[ \t]*", after))
        return self._cut(len(before), _length(r"[ \t]*\n?", after))

    def _lead(self, before: str) -> str:
        return before


class BlockPair(BlockItem):
    def _lead(self, before: str) -> str:
        return " " * len(before)


class Vacancy(Slot):
    """A key of a YAML mapping that holds nothing yet. `spell` writes it anew, with its first entry."""

    def add(self, words: Sequence[str]) -> Iterator[Splice]:
        (word,) = words
        newline = "\n" + " " * len(self._around()[0])
        return self.text.splices(self.start, self.end, self.spell(word).replace("\n", newline))


class FlowItem(Slot):
    """An entry between YAML's or JSON's brackets."""

    def add(self, words: Sequence[str]) -> Iterator[Splice]:
        before = self._around()[0]
        gap = ", " if before.strip() else f",\n{before}"
        return self._insert(self.end, "".join(gap + self.spell(word) for word in words))

    def remove(self) -> Iterator[Splice]:
        if following := _length(r"\s*,\s*", self._around()[1]):
            return self._cut(0, following)
        return self._cut(self.start - len(self.text.text[: self.start].rstrip().removesuffix(",")), 0)


def _length(pattern: str, text: str) -> int:
    match = re.match(pattern, text)
    return match.end() if match else 0
