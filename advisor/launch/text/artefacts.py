"""What editors, browsers and terminals add to a launch: read through it, and mend it where it does harm."""

import re
from collections.abc import Iterator

from advisor.launch.text.text import Document, Text

NBSP = "[\u00a0\u2007\u202f]"
INVISIBLE = "[\u200b\ufeff]"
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
    return text.sub(LOOSE_BACKSLASH, lambda _: "")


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
    for number, line in enumerate(re.findall(r"[^\r\n]*(?:\r\n?|\n)?", document.text), 1):
        code = re.split(r"(?:^|[ \t])#", line, maxsplit=1)[0]
        if "\r" in code or (number == 1 and line.startswith("#!") and "\r" in line):
            yield "script-crlf", number
        if re.search(LOOSE_BACKSLASH, code):
            yield "script-space-after-backslash", number
        elif not code.isascii() and re.search(f"{NBSP}|{INVISIBLE}", code):
            yield "script-invisible-character", number


def loose_backslashes(document: Document) -> list[int]:
    """The lines, in a manifest's scripts, that a backslash fails to continue."""
    found = re.search(LOOSE_BACKSLASH, document.text)
    return (
        [line for code, line in faults(document) if code == "script-space-after-backslash"] if found else []
    )


def mend(text: str, script: bool) -> str:
    """Shell input without what `faults` finds. A paste keeps its line ends."""
    text = re.sub(LOOSE_BACKSLASH, "", text)
    text = re.sub(NBSP, " ", re.sub(INVISIBLE, "", text))
    return re.sub(r"\r\n?", "\n", text) if script else text


def misindented(document: Document, tabs: bool) -> int | None:
    """The first line of a YAML file that is indented with something other than spaces."""
    match = re.search(TABBED if tabs else f"(?m)^ *{NBSP}", document.text)
    return document.line(match.end()) if match else None


def mend_yaml(text: str, tab_width: int | None) -> str:
    text = mend(text, script=False)
    return re.sub(TABBED, lambda match: match[0].expandtabs(tab_width), text) if tab_width else text
