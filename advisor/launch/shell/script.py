"""A script's syntax: tree-sitter gives the statements, and a scanner the words within one.

The grammar is dependable for control flow, but joins or splits some words and lines wrongly.
"""

import functools
import re
from collections.abc import Iterator

import tree_sitter
import tree_sitter_bash

from advisor.errors import InputError
from advisor.launch.text.text import Text

MAX_LENGTH = 1 << 20
FILLER = "%"  # stands for a character that is not ASCII or not known, so that bytes count as characters

Span = tuple[int, int]
_ORDINARY = re.compile(r"""[^\s\\'"`$(]+""")
_BLANK = re.compile(r"(?:[^\S\n]|\\\n|#.*)*")
_CLOSERS = {'"': '"', "${": "}", "$(": ")", "(": ")"}


@functools.cache
def _parser() -> tree_sitter.Parser:
    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


class Script:
    def __init__(self, text: Text) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"{text.where()[0] or 'a script'} is longer than the limit of 1 MiB for scripts")
        self.text = text
        source = "".join(piece.text if piece.known else FILLER * len(piece.text) for piece in text.pieces)
        source = source if source.isascii() else re.sub(r"[^\0-\x7f]", FILLER, source)
        self.source = re.sub(r"(?<=\s)`#[^`\n]*`(?=\s)", _blank, source)  # a comment within a command
        # Forms that the grammar misreads, replaced by others of the same length and structure.
        parsed = re.sub(r"(?m)^[ \t]*\\\n", _blank, self.source)
        if "<<" in parsed:
            parsed = re.sub(r"(?m)(<<-? ?\S{1,40}.{0,200}?)(?<!&)[&;][ \t]*$", _without_last, parsed)
        self.root = _parser().parse(parsed.encode() + b"\n").root_node

    def span(self, node: tree_sitter.Node) -> Span:
        return min(node.start_byte, len(self.source)), min(node.end_byte, len(self.source))

    def lines(self, start: int, end: int) -> Iterator[list[Span]]:
        """The words of each logical line in a stretch that holds no operators."""
        words: list[Span] = []
        while (start := _skip(_BLANK, self.source, start, end)) < end:
            if self.source[start] == "\n":
                yield words
                words, start = [], start + 1
                continue
            words.append((start, self._word_end(start, end)))
            start = words[-1][1]
        yield words

    def words(self, start: int, end: int) -> list[Span]:
        return [word for line in self.lines(start, end) for word in line]

    def _word_end(self, at: int, end: int) -> int:
        while (at := _skip(_ORDINARY, self.source, at, end)) < end and not self.source[at].isspace():
            if re.match(r"\\\n\s", self.source[at : at + 3]):
                break
            at = self.past(at, end)
        return min(at, end)

    def past(self, at: int, end: int, quoted: bool = False) -> int:
        """Where the escape, quotation or expansion that opens at `at` ends; `end` if it never does."""
        source = self.source
        pair = source[at : at + 2]
        if pair[0] == "\\":
            return min(at + 2, end)
        if pair[0] == "`" or (pair == "$'" and not quoted):
            pattern = r"`(?:[^`\\]|\\.)*`" if pair[0] == "`" else r"\$'(?:[^'\\]|\\.)*'"
            match = re.compile(pattern, re.DOTALL).match(source, at, end)
            return match.end() if match else end
        if pair[0] == "'" and not quoted:
            return source.find("'", at + 1, end) + 1 or end
        if pair == "$(":  # may hold comments, heredocs and case patterns, which only the grammar can tell
            token = self.root.descendant_for_byte_range(at, at + 2)
            if token and token.type == "$(" and token.parent and not token.parent.has_error:
                return min(token.parent.end_byte, end)
        opener = pair if pair in _CLOSERS else pair[0]
        if opener not in _CLOSERS or (quoted and opener == "("):
            return at + 1
        return self._past_closer(at + len(opener), end, _CLOSERS[opener])

    def _past_closer(self, at: int, end: int, closer: str) -> int:
        source = self.source
        while at < end and source[at] != closer:
            if closer == ")" and source[at] == "#" and source[at - 1] in " \t\n(":
                at = source.find("\n", at, end) + 1 or end
            elif source[at] in "\\'\"`$" or (closer == ")" and source[at] == "("):
                at = self.past(at, end, quoted=closer == '"')
            else:
                at += 1
        return min(at + 1, end)


def _without_last(match: re.Match[str]) -> str:
    return match[1].ljust(len(match[0]))


def _skip(pattern: re.Pattern[str], source: str, at: int, end: int) -> int:
    match = pattern.match(source, at, end)
    return match.end() if match else at
