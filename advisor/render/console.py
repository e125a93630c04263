"""The terminal: output that never takes text as markup or escapes."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import typer

from advisor.findings import Citation, Finding

if TYPE_CHECKING:
    from rich.console import Console

_COLOURS = {"lossy": "yellow", "ignored": "yellow", "slower": "yellow", "note": "cyan"}
_BASES = {"measured": "Measured on", "carried-over": "Carried over from", "read": "Read:"}
_WIDEST = 110


def clean(text: str) -> str:
    """Text with control characters, direction overrides and stray bytes spelled out. Newlines stay."""
    if text.replace("\n", "").isprintable():
        return text
    unsafe = "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(unsafe, lambda match: ascii(match[0])[1:-1], text)


def console(stderr: bool = False) -> "Console":
    """Rich, for tables and progress. It is slow to import, so the quick commands use a Page."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def messages() -> "Console":
    return console(stderr=True)


class Page:
    """Wrapped lines, each with an optional label in colour."""

    def __init__(self, stderr: bool = False) -> None:
        self.stream = sys.stderr if stderr else sys.stdout
        self.width = min(shutil.get_terminal_size().columns, _WIDEST)
        wanted = self.stream.isatty() and os.environ.get("TERM") != "dumb"
        self.colour = not os.environ.get("NO_COLOR") and bool(wanted or os.environ.get("FORCE_COLOR"))

    def paint(self, text: str, colour: str | None = None, bold: bool = False, dim: bool = False) -> str:
        text = clean(text)
        return (
            typer.style(text, fg=colour, bold=bold or None, dim=dim or None) if self.colour and text else text
        )

    def line(self, *painted: str) -> None:
        """One line, as it is, from pieces that `paint` returned."""
        print("".join(painted).rstrip(), file=self.stream)

    def text(
        self,
        text: str,
        label: str = "",
        indent: int = 0,
        colour: str | None = None,
        dim: bool = False,
        bold: bool = False,
        lead: str = "",
        lead_colour: str = "green",
    ) -> None:
        """A paragraph that starts after `label` with `lead`, stressed, and goes on at column `indent`."""
        label, lead = clean(label).ljust(indent), clean(lead)
        first, *rest = textwrap.wrap(
            f"{lead} {clean(text)}".lstrip(),
            self.width,
            initial_indent=" " * len(label),
            subsequent_indent=" " * min(indent, self.width * 2 // 3),
            break_long_words=False,
            break_on_hyphens=False,
        ) or [""]
        first = first[len(label) :]
        self.line(
            self.paint(label, colour, bold=True),
            self.paint(first[: len(lead)], None if dim else lead_colour, bold=not dim),
            self.paint(first[len(lead) :], dim=dim, bold=bold),
        )
        for line in rest:
            self.line(self.paint(line, dim=dim, bold=bold))

    def table(self, rows: Sequence[Sequence[str]]) -> None:
        """Rows under a heading row. Only the last column wraps."""
        widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
        for number, (*cells, last) in enumerate(rows):
            start = "".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=False))
            self.text(last, start, len(start), bold=not number)

    def evidence(self, citations: Iterable[Citation], indent: int) -> None:
        for citation in citations:
            text = f"{citation.summary} ({citation.source})" if citation.summary else citation.source
            self.text(text, f"{' ' * indent}{_BASES[citation.basis]} ", indent + 2, dim=True)

    def finding(self, finding: Finding, verbose: bool = False) -> None:
        place = ":".join(str(part) for part in (finding.file, finding.line) if part)
        heading, label = "  ".join(filter(None, [finding.code, place, finding.name])), f"{finding.effect}  "
        self.text(heading, label, len(label), _COLOURS.get(finding.effect, "red"))
        self.text(finding.message, indent=2)
        if finding.fix:
            label = "  fix (tuning): " if finding.fix_kind == "tuning" else "  fix: "
            self.text(finding.fix, label, 7, "green")
        if verbose:
            self.evidence(finding.evidence, 2)

    def findings(self, findings: Iterable[Finding], verbose: bool, brief: bool = False) -> None:
        """With `brief`, and unless `verbose`, a note is one paragraph without its code."""
        for finding in findings:
            if not finding.code or (brief and not verbose and finding.effect == "note"):
                self.text(f"{finding.message} {finding.fix}", "note  ", 6, "cyan")
            else:
                self.finding(finding, verbose)
