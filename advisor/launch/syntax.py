"""Whether bash can parse a script. Our grammar reports errors in valid scripts too, so bash itself is asked.

`bash -n` runs nothing. It gets the text on standard input, and none of the user's variables.
"""

import functools
import re
import subprocess
from collections.abc import Iterator

from advisor.catalog.notices import notice, say
from advisor.findings import Finding
from advisor.launch.text import artefacts
from advisor.launch.text.context import ReadContext

MAX_TRIES = 8  # of places at which the commands that hold the launch may end


def syntax_faults(search: ReadContext) -> Iterator[Finding]:
    db, document = search.db, search.document
    text = artefacts.commands(artefacts.plain(document)).text
    other_shell = text.startswith("#!") and not re.match(r"#!.*\b(ba|da)?sh\b", text)
    if other_shell or not (error := _error(text)):
        return
    lines, (number, words) = text.split("\n"), error
    token = re.search(r"unexpected token `(\W{1,3}|fi|done|esac|then|do|else|elif|newline)'", words)
    phrase = "syntax-token" if token else "syntax-unclosed" if re.search("EOF|end of file", words) else ""
    problem = say(db, phrase or "syntax-other", {"token": token and token[1]})
    line = min(number, text.rstrip().count("\n") + 1)
    finding = notice(db, "script-syntax-error", file=document.name, line=line, problem=problem)
    if _starts_earlier(search, lines, number):
        unknown = say(db, "unseen-order")
        words = say(
            db,
            "depends-on-unknown",
            {"outlook": say(db, "may-fails"), "message": finding.message, "unknowns": unknown},
        )
        finding = finding.depending_on(unknown, message=words)
    yield finding


def _starts_earlier(search: ReadContext, lines: list[str], error_line: int) -> bool:
    """Bash runs each command as soon as it has read it, so an error may come too late to stop a launch."""
    spans = (found.span() for found in search.found)
    last = max((span.line for span in spans if span and span.file == search.document.name), default=1)
    ends = [
        number
        for number, line in enumerate(lines[: min(error_line, len(lines)) - 1], 1)
        if number >= last
        and line.strip()
        and not line.endswith("\\")
        and lines[number][:1] not in (" ", "\t")
    ]
    return any(not _error("\n".join(lines[:end])) for end in ends[:MAX_TRIES])


@functools.lru_cache(maxsize=4)
def _error(text: str) -> tuple[int, str] | None:
    """The line and bash's words, which may quote a secret. None also if bash could not be asked."""
    try:
        done = subprocess.run(
            ["/bin/bash", "--norc", "-O", "extglob", "-n"],
            input=text.encode(errors="replace"),
            capture_output=True,
            env={},
            timeout=10,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    match = re.search(r"line (\d+): ((?:syntax error|unexpected).*)", done.stderr.decode(errors="replace"))
    return (int(match[1]), match[2]) if match and done.returncode > 0 else None
