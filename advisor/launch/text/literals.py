"""Which odd characters of a script are meant: those in a quoted value, in a here-document or in a comment."""

import re
from collections.abc import Iterator

NBSP = "[\u00a0\u2007\u202f]"
INVISIBLE = "[\u200b\ufeff]"
_ODD = rf"{NBSP}|{INVISIBLE}|\r|(?<=\\)[ \t\u00a0]+(?=\r|\n)"
_LITERAL = (
    r"""(?<![^\s\u00a0])#[^\r\n]*|\\[\\'"]|'[^']*'|"(?:[^"\\$]|\\[\s\S]|\$\((?:[^()"]|"[^"]*")*\)|\$)*\""""
    r"""|(?<!<)<<-? ?['"\\]?(\w+)\b[\s\S]*?\n\t*\1\b"""
)
# A quoted command, or a string of flags or of JSON, is read again by a shell or a parser.
_IS_CODE = r"""(?:^.|\s)--?[a-z]|\bserve\b|^.\s*\{"""
_IN_JSON_STRING = r"""[:,\[{]\s*\\?"[^"]*$"""


def strays(text: str) -> Iterator[re.Match[str]]:
    """The odd spaces, invisible characters and carriage returns that a shell would trip over."""
    found = list(re.finditer(_ODD, text))
    literals = iter(re.finditer(_LITERAL, text) if found else ())
    literal = next(literals, None)
    whole_file = bool(re.match(r"[^\n]*\r(?:\n|[^\n]*\Z)", text))  # its first line ends in a carriage return
    for odd in found:
        while literal and literal.end() <= odd.start():
            literal = next(literals, None)
        before = text[text.rfind("\n", 0, odd.start()) + 1 : odd.start()][-300:]
        after = text[odd.end() : odd.end() + 300]
        within = literal[0] if literal and literal.start() < odd.start() else ""
        is_data = bool(within) and (within[0] == "#" or not re.search(_IS_CODE, within))
        if odd[0] == "\r":
            ends_line = after.startswith("\n") or "\n" not in text
            harms = ends_line and (whole_file or not is_data)
        elif is_data:
            harms = False
        elif before.endswith("\\") and after.startswith(("\r", "\n")):
            harms = _continues(before[:-1], after.lstrip("\r\n"))
        else:
            harms = not re.search(_IN_JSON_STRING, before) and not _is_in_value(before, after)
        if harms:
            yield odd


def _continues(before: str, next_line: str) -> bool:
    """Whether a backslash was meant to continue its line, and not to make a value of a space."""
    if (len(before) - len(before.rstrip("\\"))) % 2:
        return False
    if re.match(r"\s*--?[A-Za-z]", next_line):
        return True
    return not re.search(r"(?:=|\s-[A-Za-z]\s*|\b(?:echo|printf|tr)\s[^;|&]*)$", before)


def _is_in_value(before: str, after: str) -> bool:
    """Whether a no-break space stands between two words of one value, which the shell passes on whole."""
    owner = r"""(?:[ (]--[\w.-]+[ =]|\b(?:echo|printf) .*)["']?[\w.]+$"""
    if re.search(owner, before):
        return bool(re.match(r"""\w[\w.]*["']?(?:[ \r\n]|$)""", after))
    return bool(re.search(r"(?:^|[ \t])\w+=[\w.]+$", before) and re.match(r"\w[\w.]*(?:[\r\n]|$)", after))
