"""A log of any size, as the few lines in it that hold one of some phrases."""

import bz2
import codecs
import gzip
import json
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BufferedReader
from itertools import chain, pairwise
from pathlib import Path
from typing import IO, Any, cast

import re2

from advisor.errors import InputError
from advisor.support.files import open_input

CHUNK = 1 << 18
# Of a longer line, only this much on either side of a phrase is read.
BEFORE, AFTER = 1 << 10, 1 << 16
AROUND = 1 << 13  # of the lines before and after an error, which hold its traceback
UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# Text has hardly any of these. Zero bytes are not among them, since rotation leaves runs of those in a log.
CONTROLS = bytes([*range(1, 7), *range(14, 27), *range(28, 32)])
NOT_TEXT = (b"\x28\xb5\x2f\xfd", b"\x04\x22\x4d\x18", b"PK\x03\x04", b"7z\xbc\xaf", b"\x7fELF")
# Reading a line costs far more than passing over it. So each phrase may have this many bytes of its lines
# read, and then rests until later chunks have earned it more: one on every line cannot stall the scan.
ALLOWANCE, EARNED, LINE_COST = 1 << 21, CHUNK // 512, 512


def read_chunks(path: Path) -> Iterator[bytes]:
    """A file or standard input, perhaps compressed or in UTF-16, as UTF-8."""
    try:
        with open_input(path) as opened:
            start = cast(BufferedReader, opened).peek(8)
            unpack = next((UNPACKERS[magic] for magic in UNPACKERS if start.startswith(magic)), None)
            stream = unpack(opened) if unpack else opened
            head = stream.read(CHUNK)
            chunks = chain([head], iter(lambda: stream.read(CHUNK), b""))
            encoding = json.detect_encoding(head)
            # A log may start with zero bytes, as after rotation. In UTF-16 every other byte is one.
            wide = encoding.startswith("utf-16-") and b"\0\0" not in head[:64] and head[:64].count(0) > 8
            if wide or encoding in ("utf-8-sig", "utf-16", "utf-32"):
                yield from (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
            elif head.startswith(NOT_TEXT) or len(head.translate(None, CONTROLS)) < 0.98 * len(head) - 2:
                raise InputError(
                    f"{path} is not a text file. A log may be compressed with gzip, bzip2 or xz. "
                    "Unpack any other kind first, as in `zstdcat LOG | advisor diagnose -`."
                )
            else:
                yield from chunks
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error


class Finder:
    """All phrases are sought in one pass, so more signatures cost no more time."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self._phrases = phrases
        self._spent = dict.fromkeys((phrase.encode() for phrase in phrases), 0)
        self._earned = ALLOWANCE
        self._sought: list[bytes] = []
        self._seek(list(self._spent))
        self.lines = 0
        self._window = (b"", b"", b"")  # the chunks before, at and after the line that is being read
        self._place = (0, 0)

    def around(self) -> tuple[bytes, bytes]:
        """What stands before and after the line that `scan` gave last."""
        (earlier, data, following), (begin, end) = self._window, self._place
        before = earlier + data[max(begin - AROUND, 0) : begin]
        return before[-AROUND:], (data[end : end + AROUND] + following[:AROUND])[:AROUND]

    def last_lines(self) -> bytes:
        """The end of the log, once it has been scanned."""
        return b"".join(self._window)[-AROUND:]

    def phrases_in(self, text: str) -> list[str]:
        return [phrase for phrase in self._phrases if phrase in text]

    def wake(self) -> None:
        """Seek the resting phrases again, since the lines that matter are near."""
        self._earned = max(self._spent.values()) + ALLOWANCE
        self._seek(list(self._spent))

    def scan(self, chunks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
        """The lines that hold a phrase, each with its number."""
        earlier = rest = last = b""
        for chunk, following in pairwise(chain(filter(None, chunks), [b""])):
            self._earned += EARNED
            self._seek([phrase for phrase, spent in self._spent.items() if spent <= self._earned])
            data, last = rest + chunk, chunk[-1:]
            if following:
                cut = data.rfind(b"\n", max(len(data) - AFTER, 0)) + 1 or max(len(data) - AFTER, 0)
            else:
                cut = len(data)
                self.wake()
            self._window = (earlier, data, following)
            yield from self._lines(data, cut)
            earlier, rest = data[max(cut - AROUND, 0) : cut], data[cut:]
        self.lines += last not in (b"", b"\n")

    def _seek(self, phrases: list[bytes]) -> None:
        if phrases and phrases != self._sought:
            options = re2.Options()
            options.encoding = re2.Options.Encoding.LATIN1  # any bytes
            re2.purge()  # or its cache keeps every earlier automaton
            self._sought, self._pattern = phrases, re2.compile(b"|".join(map(re2.escape, phrases)), options)

    def _lines(self, data: bytes, cut: int) -> Iterator[tuple[int, bytes]]:
        counted = read = 0
        while (found := self._pattern.search(data, read)) and found.start() < cut:
            begin, read = _line_around(data, found.start())
            read = max(read, found.end())
            self.lines += data.count(b"\n", counted, begin)
            counted = begin
            self._spent[found[0]] += LINE_COST + read - begin
            self._place = (begin, read)
            yield self.lines + 1, data[begin:read]
        self.lines += data.count(b"\n", counted, cut)


def _line_around(data: bytes, at: int) -> tuple[int, int]:
    """A carriage return also ends a line here, as it does on a screen, but does not count as one."""
    begin, end = max(at - BEFORE, 0), min(at + AFTER, len(data))
    for mark in (b"\n", b"\r"):
        begin = data.rfind(mark, begin, at) + 1 or begin
        end = found if (found := data.find(mark, at, end)) >= 0 else end
    return begin, end
