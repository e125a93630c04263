"""A log of any size, as the few lines in it that hold one of some phrases."""

import codecs
import contextlib
import gzip
import json
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from io import BufferedReader
from itertools import chain, pairwise
from pathlib import Path
from typing import cast

import re2

from advisor.errors import InputError
from advisor.support.files import STDIN

CHUNK = 1 << 18
# Of a longer line, only this much on either side of a phrase is read.
BEFORE, AFTER = 1 << 10, 1 << 16
GZIP = b"\x1f\x8b"
# Reading a line costs far more than passing over it. So each phrase may have this many bytes of its lines
# read, and then rests until later chunks have earned it more: one on every line cannot stall the scan.
ALLOWANCE, EARNED, LINE_COST = 1 << 21, CHUNK // 512, 512


def read_chunks(path: Path) -> Iterator[bytes]:
    """A file or standard input, perhaps gzipped or in UTF-16, as UTF-8."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as opened:
            packed = cast(BufferedReader, opened).peek(2).startswith(GZIP)
            stream = gzip.GzipFile(fileobj=opened) if packed else opened
            head = stream.read(CHUNK)
            chunks = chain([head], iter(lambda: stream.read(CHUNK), b""))
            # Only a byte-order mark counts, since a log may start with zero bytes, as after rotation.
            if (encoding := json.detect_encoding(head)) in ("utf-8-sig", "utf-16", "utf-32"):
                yield from (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
            else:
                yield from chunks
    except (OSError, EOFError, zlib.error) as error:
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

    def phrases_in(self, text: str) -> list[str]:
        return [phrase for phrase in self._phrases if phrase in text]

    def wake(self) -> None:
        """Seek the resting phrases again, since the lines that matter are near."""
        self._earned = max(self._spent.values()) + ALLOWANCE
        self._seek(list(self._spent))

    def scan(self, chunks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
        """The lines that hold a phrase, each with its number."""
        rest = last = b""
        for chunk, following in pairwise(chain(filter(None, chunks), [b""])):
            self._earned += EARNED
            self._seek([phrase for phrase, spent in self._spent.items() if spent <= self._earned])
            data, last = rest + chunk, chunk[-1:]
            if following:
                cut = data.rfind(b"\n", max(len(data) - AFTER, 0)) + 1 or max(len(data) - AFTER, 0)
            else:
                cut = len(data)
                self.wake()
            yield from self._lines(data, cut)
            rest = data[cut:]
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
            yield self.lines + 1, data[begin:read]
        self.lines += data.count(b"\n", counted, cut)


def _line_around(data: bytes, at: int) -> tuple[int, int]:
    """A carriage return also ends a line here, as it does on a screen, but does not count as one."""
    begin, end = max(at - BEFORE, 0), min(at + AFTER, len(data))
    for mark in (b"\n", b"\r"):
        begin = data.rfind(mark, begin, at) + 1 or begin
        end = found if (found := data.find(mark, at, end)) >= 0 else end
    return begin, end
