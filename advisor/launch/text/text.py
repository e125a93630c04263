"""Strings that remember where each part was written, through any depth of quoting and expansion."""

import bisect
import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from advisor.findings import Span

MAX_PLACES = 4
MAX_QUOTES = 2  # characters that may stand between two parts of one word, as in 'a'"b"


class Document:
    """A file's text exactly as it was decoded."""

    def __init__(self, name: str | None, text: str) -> None:
        self.name = name  # None for a command line, which has no lines to point to
        self.text = text

    @functools.cached_property
    def _starts(self) -> list[int]:
        return [match.end() for match in re.finditer(r"\r\n?|\n", self.text)]

    def line(self, offset: int) -> int:
        return bisect.bisect_right(self._starts, offset) + 1

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, both counted from 1."""
        line = self.line(offset)
        return line, offset - (self._starts[line - 2] if line > 1 else 0) + 1

    def whole(self) -> "Text":
        return Text([Piece(self.text, (Place(self, 0, len(self.text), (), exact=True),))])


class Layer:
    """One quoted region. Two places lie in the same region only if they hold the same Layer objects."""

    __slots__ = ("quote",)

    def __init__(self, quote: Callable[[str], str]) -> None:
        self.quote = quote


class Place(NamedTuple):
    document: Document
    start: int
    end: int
    layers: tuple[Layer, ...]  # what new text must pass through to stand here, innermost first
    exact: bool  # character for character, unlike an escape or a reference to a variable


class Piece(NamedTuple):
    text: str
    places: tuple[Place, ...] = ()  # where it was defined, then the references that brought it here
    known: bool = True  # if not, `text` is how it was written
    splits: bool = False  # not known, and may hold spaces

    def part(self, start: int, end: int) -> "Piece":
        if start <= 0 and end >= len(self.text):
            return self
        start, end = max(start, 0), min(end, len(self.text))
        places = [
            Place(at.document, at.start + start, at.start + end, at.layers, True) if at.exact else at
            for at in self.places
        ]
        return Piece(self.text[start:end], tuple(places), self.known, self.splits)


class Splice(NamedTuple):
    document: Document
    start: int
    end: int
    text: str


class Text:
    __slots__ = ("_ends", "known", "pieces", "text")

    def __init__(self, pieces: Iterable[Piece] = ()) -> None:
        self.pieces = kept = [piece for piece in pieces if piece.text]
        if len(kept) == 1:  # most words
            self.text, self.known = kept[0].text, kept[0].known
        else:
            self.text = "".join([piece.text for piece in kept])
            self.known = all(piece.known for piece in kept)
        self._ends: list[int] | None = None

    @staticmethod
    def of(text: str) -> "Text":
        """Text that stands in no file."""
        return Text([Piece(text)])

    @staticmethod
    def unknown(written: str, splits: bool = True) -> "Text":
        return Text([Piece(written or "...", known=False, splits=splits)])

    @staticmethod
    def join(texts: Iterable["Text"], between: str = "") -> "Text":
        gap = Piece(between)
        return Text([piece for text in texts for piece in (gap, *text.pieces)][1:])

    def __len__(self) -> int:
        return len(self.text)

    def __add__(self, other: "Text") -> "Text":
        return Text(self.pieces + other.pieces)

    def __getitem__(self, span: slice) -> "Text":
        start, end, _ = span.indices(len(self.text))
        if start == 0 and end == len(self.text):
            return self
        if len(self.pieces) == 1:
            return Text([self.pieces[0].part(start, end)])
        if self._ends is None:
            self._ends = list(itertools.accumulate(len(piece.text) for piece in self.pieces))
        pieces = []
        for index in range(bisect.bisect_right(self._ends, start), len(self.pieces)):
            offset = self._ends[index] - len(self.pieces[index].text)
            if offset >= end:
                break
            pieces.append(self.pieces[index].part(start - offset, end - offset))
        return Text(pieces)

    def span(self) -> Span | None:
        """Where it is written. Of a text that is put together from several places, the first of them."""
        places = (place for piece in self.pieces for place in piece.places if place.document.name is not None)
        first = next(places, None)
        if first is None:
            return None
        document, end = first.document, first.end
        for piece in self.pieces[1:]:
            for place in piece.places:
                if place.document is document and 0 <= place.start - end <= MAX_QUOTES:
                    end = place.end
        return Span(document.name, *document.position(first.start), *document.position(end))

    def where(self) -> tuple[str | None, int | None]:
        """The file and line on which it starts."""
        span = self.span()
        return (span.file, span.line) if span else (None, None)

    def inside(self, layer: Layer) -> "Text":
        """The same text, as the content of a quoted region."""
        return Text(
            Piece(
                text, tuple([Place(d, a, b, (layer, *rest), x) for d, a, b, rest, x in places]), known, splits
            )
            for text, places, known, splits in self.pieces
        )

    def written_as(self, site: "Text") -> "Text":
        """The same text, as what the escape or the reference `site` stands for."""
        place = next(site._spans(), None)
        if place is None:
            return self
        return Text(
            Piece(text, (*places[: MAX_PLACES - 1], place), known, splits)
            for text, places, known, splits in self.pieces
        )

    def sub(self, pattern: str, meaning: Callable[[re.Match[str]], "str | Text"]) -> "Text":
        """Like re.sub; each replacement remembers the match that it stands for."""
        pieces: list[Piece] = []
        done = 0
        for match in re.finditer(pattern, self.text):
            value = meaning(match)
            value = Text.of(value) if isinstance(value, str) else value
            pieces += self[done : match.start()].pieces
            pieces += value.written_as(self[match.start() : match.end()]).pieces
            done = match.end()
        return Text(pieces + self[done:].pieces) if done else self

    def splices(self, start: int, end: int, new: str) -> Iterator[Splice]:
        """Changes to the files that may turn `self[start:end]` into `new`, definitions first."""
        if start < end:
            places = list(self[start:end]._spans())
        else:
            places = [at._replace(start=at.end) for at in self[max(start - 1, 0) : start]._spans()]
            places += [at._replace(end=at.start) for at in self[start : start + 1]._spans()]
        for place in places:
            quoted = new
            for layer in place.layers:
                quoted = layer.quote(quoted)
            yield Splice(place.document, place.start, place.end, quoted)

    def _spans(self) -> Iterator[Place]:
        """Each stretch of a file that holds both ends of this text within one quoted region."""
        if not self.pieces:
            return
        for first in self.pieces[0].places:
            for last in self.pieces[-1].places:
                if first.document is last.document and first.layers == last.layers and first.start < last.end:
                    yield Place(first.document, first.start, last.end, first.layers, exact=False)


def whole_number(text: Text | None) -> int | None:
    """A count of GPUs, nodes or workers, if the text is one."""
    match = re.fullmatch(r"([1-9]\d{0,5})(?:\.0)?", text.text) if text else None
    return int(match[1]) if match else None
