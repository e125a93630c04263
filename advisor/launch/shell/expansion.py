"""From a word as it is written to the words that a command receives."""

import glob
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from advisor.launch.shell import arithmetic, parameters
from advisor.launch.shell.script import Script, Span
from advisor.launch.shell.state import Shell
from advisor.launch.text.process import Arg
from advisor.launch.text.slots import Slot, bare, single_quoted
from advisor.launch.text.text import Layer, Text

Quoting = Literal["", '"', "heredoc"]
_PLAIN = re.compile(r"""[^\\'"`$*{]*""")
_SPECIAL = {"": re.compile(r"""[\\'"`$]"""), '"': re.compile(r'[\\`$"]'), "heredoc": re.compile(r"[\\`$]")}
_NAME = re.compile(r"\$([A-Za-z_]\w*|[\d@*#?$!-])")
_BARE_JSON = r"""(?:-[\w.-]+=)?\{["']?[\w.-]+["']?:"""
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}


class Part(NamedTuple):
    text: Text
    kind: Literal["bare", "quoted", "expanded", "break"]  # only what is expanded outside quotes is split
    item: Arg | None = None  # the array's element that this is


def _layer(quoting: Quoting) -> Layer:
    if not quoting:
        return Layer(bare)
    return Layer(lambda new: _SPECIAL[quoting].sub(r"\\\g<0>", new))


def unescape(text: Text) -> Text:
    """Backslash escapes as in $'...' and printf."""
    return text.sub(r"\\(.)", lambda match: ESCAPES.get(match[1]) or Text.unknown(match[0], splits=False))


class Expander:
    def __init__(self, shell: Shell, script: Script) -> None:
        self.shell = shell
        self.script = script

    def value(self, span: Span, quoting: Quoting = "") -> Text:
        """The word without splitting, as on the right of an assignment."""
        return self.shell.search.limited(Text.join(part.text for part in self.parts(span, quoting)))

    def pattern(self, span: Span) -> str | None:
        """The word as a glob, or None if it is not known or needs the extended syntax."""
        parts = list(self.parts(span, ""))
        if any(not part.text.known or (part.kind != "quoted" and "(" in part.text.text) for part in parts):
            return None
        return "".join(glob.escape(p.text.text) if p.kind == "quoted" else p.text.text for p in parts)

    def fields(self, slot: Slot) -> list[Arg]:
        """The words that the one in `slot` becomes."""
        start, end = slot.start, slot.end
        if _PLAIN.fullmatch(self.script.source, start, end):
            return [_field([Part(self.script.text[start:end].inside(_layer("")), "bare")], slot)]
        parts = list(self.parts((start, end), ""))
        unquoted = "".join(part.text.text for part in parts if part.kind == "bare")
        # Bash strips the quotes of bare JSON and splits it at its commas. Left as one word, it is one fault.
        is_json = re.match(_BARE_JSON, self.script.source[start : min(end, start + 200)])
        is_list = not is_json and re.search(r"\{[^{]*(,|\.\.)", unquoted.rpartition("}")[0])
        if "*" in unquoted or is_list:  # a glob, or a list in braces
            return [Arg(self.unknown((start, end)), (slot,), splits=True)]
        groups: list[list[Part]] = [[]]
        for whole in parts:
            for part in _split(whole) if whole.kind == "expanded" else [whole]:
                if part.kind == "break":
                    groups.append([])
                elif part.text or part.kind == "quoted":
                    groups[-1].append(part)
        self.shell.search.spend(len(groups))
        return [_field(group, slot) for group in groups if group]

    def unknown(self, span: Span, splits: bool = True) -> Text:
        site = self.script.text[span[0] : span[1]]
        return Text.unknown(site.text, splits).written_as(site)

    def parts(self, span: Span, quoting: Quoting) -> Iterator[Part]:
        at, end = span
        script, layer = self.script, _layer(quoting)
        while at < end:
            special = _SPECIAL[quoting].search(script.source, at, end)
            stop = special.start() if special else end
            if stop > at:
                yield Part(script.text[at:stop].inside(layer), "quoted" if quoting else "bare")
            if stop == end:
                return
            name = _NAME.match(script.source, stop, end)
            at = name.end() if name else script.past(stop, end, quoted=bool(quoting))
            self.shell.search.spend(1)
            yield from self._construct((stop, at), quoting, layer)

    def _construct(self, span: Span, quoting: Quoting, layer: Layer) -> Iterator[Part]:
        start, end = span
        written = self.script.source[start:end]
        site = self.script.text[start:end].inside(layer)
        if written == "\\\n":
            return
        if written[0] == "\\":
            escapes = not quoting or _SPECIAL[quoting].match(written, 1)
            yield Part(Text.of(site.text[1:]).written_as(site) if escapes else site, "quoted")
        elif written[0] == "'":
            content = self.script.text[start + 1 : end - 1]
            yield Part(content.inside(Layer(single_quoted)), "quoted")
        elif written.startswith("$'"):
            content = self.script.text[start + 2 : end - 1]
            yield Part(
                unescape(content.inside(Layer(lambda new: re.sub(r"[\\']", r"\\\g<0>", new)))), "quoted"
            )
        elif written[0] == '"':
            if not re.fullmatch(
                r'"\$(@|\{@.*\}|\{\w+\[@\](\+.*|:\d.*)?\})"', written
            ):  # may be no word at all
                yield Part(Text(), "quoted")
            yield from self.parts((start + 1, end - 1), '"')
        elif written == "$":
            yield Part(site, "quoted")
        else:
            for text, kind, item in self._expansion(span, quoting):
                self.shell.search.spend(len(text.pieces) + len(text) // 256)
                yield Part(text.written_as(site), "expanded" if kind == "bare" else kind, item)

    def _expansion(self, span: Span, quoting: Quoting) -> Iterator[Part]:
        start, end = span
        written = self.script.source[start:end]
        result: Text | Sequence[Arg] | Span | None
        if written.startswith("$((") and written.endswith("))"):
            number = arithmetic.evaluate(self.value((start + 3, end - 2), '"'), self.shell.scope)
            result = self.unknown(span, splits=False) if number is None else Text.of(str(number))
        elif written.startswith(("$(", "`")):
            output = self.shell.capture(self.script.text[start + 1 + (written[0] == "$") : end - 1])
            result = output[: len(output.text.rstrip("\n"))] if output.known or "\n" in output.text else None
        else:
            result = parameters.expand(self, span)
        kind: Literal["quoted", "expanded"] = "quoted" if quoting else "expanded"
        if result is None:
            yield Part(self.unknown(span), kind)
        elif isinstance(result, Text):
            yield Part(result, kind)
        elif isinstance(result, tuple):  # the word of ${NAME:-word}
            yield from self.parts(result, quoting)
        else:
            for index, item in enumerate(result):
                if index:
                    yield Part(Text.of(" "), "break")
                yield Part(item.value, kind, item)


def _split(part: Part) -> Iterator[Part]:
    text = part.text
    masked = "".join(piece.text if piece.known else "?" * len(piece.text) for piece in text.pieces)
    several = re.search(r"^-|\s", masked)
    for match in re.finditer(r"[ \t\n]+|([^ \t\n]+)", masked):
        if match[1] is None:
            yield Part(Text(), "break")
            continue
        word = text[match.start() : match.end()]
        item = Arg(word, (Slot(text, match.start(), match.end(), str),)) if several else part.item
        yield Part(word, "expanded", item)


def _field(parts: Sequence[Part], slot: Slot) -> Arg:
    value = parts[0].text if len(parts) == 1 else Text.join(part.text for part in parts)
    items = [part.item for part in parts if part.item]
    # What is glued to known text, as in /models/$NAME, is taken for one word.
    splits = any(item.splits for item in items) or (
        not value.known
        and all(part.kind != "quoted" for part in parts)
        and all(piece.splits for piece in value.pieces)
    )
    return Arg(value, (*(items[0].slots if items else ()), slot), splits)
