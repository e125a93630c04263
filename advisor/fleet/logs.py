"""The JSON documents in a log that many nodes wrote to at once."""

import json
import re
from collections.abc import Iterator
from typing import Any

# What `srun --label`, `pdsh` and `kubectl logs --prefix` put before each line.
_LABEL = r"^ *([\w.-]+): |^\[(pod/[^\]\s]+)\] "
_SLURM_PIECE = 1024  # srun cuts a longer line into pieces of so many bytes, and labels each one


def streams_in(text: str) -> dict[str, str]:
    """The text of each labelled writer, or all of it under an empty label."""
    if not re.search(rf"(?:{_LABEL})\{{", text, re.MULTILINE):
        return {"": text}
    streams: dict[str, list[str]] = {}
    for line in text.split("\n"):
        match = re.match(_LABEL, line)
        label = match[1] or match[2] if match else ""
        own = line[match.end() :] if match else line
        cut = label.isdigit() and len(own) == _SLURM_PIECE  # our JSON is ASCII
        streams.setdefault(label, []).append(own if cut else f"{own}\n")
    for launcher in ("srun", "slurmstepd", "error"):  # their own messages look like labels
        streams.pop(launcher, None)
    return {label: "".join(lines) for label, lines in streams.items()}


def documents_in(text: str) -> Iterator[tuple[int, Any]]:
    """Each object that starts a line, with the line's number. None stands for one that is damaged."""
    if re.match(r"\s*\[\s*\{", text):
        pieces = [text]  # one list, as `jq --slurp` makes
    else:
        margin = re.search(r"^[ \t]*(?=\{)", text, re.MULTILINE)
        pieces = re.split(rf"^(?={margin[0]}\{{)", text, flags=re.MULTILINE) if margin else []
    line = 1
    for piece in pieces:
        if piece.lstrip().startswith(("{", "[{", "[\n", "[ ")):
            try:
                document = json.JSONDecoder().raw_decode(piece.lstrip())[0]
            except (ValueError, RecursionError):
                document = None
            inner = document.get("nodes") if isinstance(document, dict) else document
            yield from ((line, each) for each in (inner if isinstance(inner, list) else [document]))
        line += piece.count("\n")
