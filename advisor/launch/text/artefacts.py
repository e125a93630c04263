"""What editors, browsers and terminals add to a launch: read through it, and mend it where it does harm."""

import re
from collections.abc import Iterator

from advisor.launch.text.literals import INVISIBLE, NBSP, strays
from advisor.launch.text.text import Document, Text

LOOSE_BACKSLASH = r"(?<=\\)[ \t\u00a0]+(?=\r|\n)"
FENCE = r"(?m)^[ \t]*(?:```|~~~).*$"
LAUNCH_LANGUAGES = r"$|bash|z?sh|console|ya?ml|text"
# `$ `, `(venv) me@host:~$ `, `[root@host tmp]# `, `bash-5.2# `. A bare `# ` is a comment.
PROMPT = (
    r"(?m)^[ \t]{0,8}(?:\([\w.-]+\) )?"
    r"(?:[$%\u276f]|[\w.-]+@[\w.-]+(?::[^\s$#]*| [^\s$#%]+)? ?[$#%]"
    r"|\[[\w.-]+@[^\]\n]+\][$#]|bash-[\d.]+[$#]) "
)
# <model> would otherwise read as two redirections. After a quote, as in "<think>", it is ordinary text.
PLACEHOLDER = r"""(?<![<\w"'])<[A-Za-z][\w./-]*>"""
TABBED = r"(?m)^ *\t[ \t]*"
SCRIPT_SUFFIXES = (".sh", ".bash", ".sbatch", ".slurm")


def plain(document: Document) -> Text:
    """Any kind of input with Unix line ends and ordinary spaces, and without Markdown around it."""
    text = document.whole().sub(r"\r\n?", lambda _: "\n")
    if not text.text.isascii():
        text = text.sub(NBSP, lambda _: " ").sub(INVISIBLE, lambda _: "")
    fences = [match.span() for match in re.finditer(FENCE, text.text)]
    if not fences or text.text.startswith("#!") or _opens_with_yaml(text.text[: fences[0][0]]):
        return text
    if len(fences) == 1:
        return text.sub(FENCE, lambda _: "")
    stops = [start for start, _ in fences[1::2]] + [len(text)]
    return Text.join(
        text[end:stop]
        for (start, end), stop in zip(fences[::2], stops, strict=False)
        if len(fences) == 2 or re.match(LAUNCH_LANGUAGES, text.text[start:end].strip(" \t`~"))
    )


def _opens_with_yaml(head: str) -> bool:
    """Whether the first fence stands in a YAML block scalar, as in a recipe's guide."""
    return bool(re.search(r"(?m)^[\w -]+: [|>][+-]?$", head))


def continued(text: Text) -> Text:
    """The text without spaces after a continuation's backslash."""
    if not re.search(LOOSE_BACKSLASH, text.text):
        return text
    loose = {stray.start() for stray in strays(text.text)}
    return text.sub(LOOSE_BACKSLASH, lambda match: "" if match.start() in loose else match[0])


def commands(text: Text) -> Text:
    """Shell input without prompts or spaces after a continuation's backslash."""
    text = continued(text)
    if not text.text.startswith("#!") and re.search(PROMPT, text.text):
        text = text.sub(PROMPT, lambda _: "").sub(r"(?<=\\\n)>(?= )", lambda _: "")
    return text.sub(PLACEHOLDER, lambda match: Text.unknown(match[0], splits=False))


def is_fenced(document: Document) -> bool:
    return re.search(FENCE, document.text) is not None


def is_script(document: Document) -> bool:
    """Whether a shell will be given these very bytes, as opposed to a paste that someone will copy from."""
    if document.text.startswith("#!"):
        return True
    named = (document.name or "").endswith(SCRIPT_SUFFIXES)
    return named and not is_fenced(document) and not re.search(PROMPT, document.text)


def faults(document: Document) -> Iterator[tuple[str, int]]:
    """The code and line of each artefact that a shell would not read through."""
    yield from dict.fromkeys((_code(each), document.line(each.start())) for each in strays(document.text))


def _code(stray: re.Match[str]) -> str:
    if stray[0] == "\r":
        return "script-crlf"
    return "script-space-after-backslash" if _is_loose(stray) else "script-invisible-character"


def _is_loose(stray: re.Match[str]) -> bool:
    return re.compile(LOOSE_BACKSLASH).match(stray.string, stray.start()) is not None


def loose_backslashes(document: Document) -> list[int]:
    """The lines, in a manifest's scripts, that a backslash fails to continue."""
    found = re.search(LOOSE_BACKSLASH, document.text)
    return (
        [line for code, line in faults(document) if code == "script-space-after-backslash"] if found else []
    )


def mend(text: str, script: bool) -> str:
    """Shell input without what `faults` finds. A paste keeps its line ends."""
    parts, done = [], 0
    for stray in strays(text):
        if stray[0] == "\r":
            new = "\r" if not script else "" if text.startswith("\n", stray.end()) else "\n"
        else:
            new = " " if re.match(NBSP, stray[0]) and not _is_loose(stray) else ""
        parts += [text[done : stray.start()], new]
        done = stray.end()
    return "".join([*parts, text[done:]])


def misindented(document: Document, tabs: bool) -> int | None:
    """The first line of a YAML file that is indented with something other than spaces."""
    match = re.search(TABBED if tabs else f"(?m)^ *{NBSP}", document.text)
    return document.line(match.end()) if match else None


def mend_yaml(text: str, tab_width: int | None) -> str:
    text = re.sub(rf"(?m)^(?: |{NBSP})+", lambda indent: " " * len(indent[0]), mend(text, script=False))
    return re.sub(TABBED, lambda match: match[0].expandtabs(tab_width), text) if tab_width else text
