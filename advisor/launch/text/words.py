"""Splitting a line into words as a shell would, for the tools that do so without one."""

import re

from advisor.launch.text.process import Arg
from advisor.launch.text.slots import Slot, bare, single_quoted
from advisor.launch.text.text import Layer, Text

_OPERATOR = r"(?P<operator>\d*[<>]|[;&|])"
_WORD = r"""(?:[^\s'"\\{}]|\\[\s\S]|'[^']*'|"(?:[^"\\]|\\[\s\S])*")+"""
_PART = r"""'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|\\([\s\S])|([^'"\\]+)"""


def split_words(text: Text, operators: bool = True) -> list[Arg]:
    """Nothing is expanded. With `operators`, all from the first `;`, `|` or redirection on is dropped."""
    masked = "".join(piece.text if piece.known else "?" * len(piece.text) for piece in text.pieces)
    args = []
    for word in re.finditer(
        f"{_OPERATOR}|{_WORD.format(';&|<>')}" if operators else _WORD.format(""), masked
    ):
        if word.lastgroup == "operator":
            break
        if word[0] != "\\\n":
            parts = re.compile(_PART).finditer(masked, *word.span())
            value = Text.join(_unquote(text, part) for part in parts)
            args.append(Arg(value, (Slot(text, *word.span()),), splits=not word[0].strip("?")))
    return args


def _unquote(text: Text, part: re.Match[str]) -> Text:
    group = part.lastindex or 0
    content = text[part.start(group) : part.end(group)]
    if group == 1:
        return content.inside(Layer(single_quoted))
    if group == 2:
        quoted = content.inside(Layer(lambda new: re.sub(r'["\\]', r"\\\g<0>", new)))
        return quoted.sub(r"\\([\s\S])", lambda match: match[1])
    return content.written_as(text[part.start() : part.end()]) if group == 3 else content.inside(Layer(bare))
