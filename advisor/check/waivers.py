"""Waivers: `--ignore`, `ignore` in advisor.toml, and `# advisor: ignore` comments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from advisor.catalog.notices import Notice
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.errors import InputError, nearest
from advisor.findings import Finding

_CODE = r"[a-z][\w-]*"
_COMMENT = re.compile(
    rf"(?i)(?<![^\s`])#+[ \t]*advisor[ \t]*:[ \t]*ignore\b[ \t:=\[]*({_CODE}(?: *, *{_CODE})*)?"
)


class Waiver(NamedTuple):
    code: str
    origin: str  # where it is given, in words
    file: str | None = None  # that holds the comment
    line: int | None = None
    lines: range | None = None  # that a comment covers

    def covers(self, file: str | None, line: int | None) -> bool:
        return self.lines is None or (file == self.file and line in self.lines)


class Waived(NamedTuple):
    finding: Finding
    waiver: Waiver


def known_codes(db: Catalog) -> set[str]:
    return {*db.index(Rule), *db.index(Notice)}


def listed(db: Catalog, codes: Iterable[str], origin: str) -> list[Waiver]:
    """Waivers that hold everywhere. Each text may name several codes, with commas between them."""
    waivers = [Waiver(_spelled(code), origin) for text in codes for code in re.findall(r"[^,\s]+", text)]
    for waiver in waivers:
        if waiver.code not in known_codes(db):
            raise InputError(
                f"{origin} names {waiver.code!r}, which is no finding's code. {hint(db, waiver)}"
            )
    return waivers


def hint(db: Catalog, waiver: Waiver) -> str:
    close = nearest(waiver.code, known_codes(db), 1, 0.6)
    return f"Did you mean {close[0]}?" if close else "Copy the code from the first line of the finding."


def commented(file: str | None, text: str) -> Iterator[Waiver]:
    if "advisor" not in text.lower():
        return
    lines = re.split(r"\r\n?|\n", text)
    for index, line in enumerate(lines):
        if match := _COMMENT.search(line):
            alone = not line[: match.start()].strip()
            covered = _following(lines, index) if alone else _command_around(lines, index)
            for code in (match[1] or "").split(","):
                yield Waiver(_spelled(code), "a comment", file, index + 1, covered)


def _spelled(code: str) -> str:
    return code.strip().lower().replace("_", "-")


def _continues(line: str) -> bool:
    return line.rstrip().endswith("\\")


def _command_around(lines: Sequence[str], index: int) -> range:
    """A comment can stand only on the last line of a continued command, so it counts for them all."""
    first = index
    while first and _continues(lines[first - 1]) and not _continues(lines[index]):
        first -= 1
    return range(first + 1, index + 2)


def _following(lines: Sequence[str], index: int) -> range:
    """The next command or entry: a line, those that continue it, and those that are indented under it."""
    rest = (at for at in range(index + 1, len(lines)) if lines[at].strip()[:1] not in ("", "#"))
    last = first = next(rest, index)
    is_key = re.fullmatch(r"\s*[\w.\"'-]+:\s*(#.*)?", lines[first])  # its list need not be indented
    for at in rest:
        depth = _indent(lines[at]) - _indent(lines[first])
        is_item = depth == 0 and is_key and lines[at].lstrip().startswith("- ")
        if not (depth > 0 or is_item or _continues(lines[last])):
            break
        last = at
    return range(index + 1, last + 2)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
