"""YAML nodes as text that remembers its place, and as slots that can be edited."""

import contextlib
import functools
import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from advisor.launch.text.slots import BlockItem, BlockPair, FlowItem, Slot, Spelling, Vacancy
from advisor.launch.text.text import Layer, Text, whole_number
from advisor.support.documents import Loader

# Runs of blanks and of escaped blanks, other escapes, and the text between them.
_TOKENS = {
    '"': r"((?:\s|\\[ntr \t\n])+)|(\\(?:x..|u....|U.{8}|.))|[^\s\\]+",
    "'": r"(\s+)|('')|[^\s']+",
    "": r"(\s+)|(\Z.)|\S+",
}


def scalar(word: str, quote: str = "") -> str:
    """A string as YAML, in the neighbours' kind of quotes where they serve."""
    if not quote and re.fullmatch(r"[\w/.-][\w./:@=+,-]*", word):
        with contextlib.suppress(yaml.YAMLError, ValueError):
            if yaml.load(word, Loader) == word:
                return word
    if word.isprintable() and (quote == "'" or (not quote and '"' in word)):
        return "'{}'".format(word.replace("'", "''"))
    return json.dumps(word, ensure_ascii=False)


class YamlNode:
    """A YAML node, or the lack of one: looking into it never fails."""

    def __init__(
        self,
        source: Text,
        node: yaml.Node | None,
        key: "YamlNode | None" = None,
        parent: "YamlNode | None" = None,
    ):
        self.source, self.node, self.key, self.parent = source, node, key, parent

    def __bool__(self) -> bool:
        return self.node is not None and not self.node.tag.endswith(":null")

    def __getitem__(self, key: str) -> "YamlNode":
        found = self.pairs.get(key)
        return YamlNode(self.source, None) if found is None else found

    def having(self, **parts: Any) -> "YamlNode":
        """A node in the same place with other `pairs`, `items`, or `string` and `text`."""
        other = YamlNode(self.source, self.node, self.key, self.parent)
        vars(other).update(parts)
        return other

    def lineage(self) -> "Iterator[YamlNode]":
        """Itself, and then each node that holds it."""
        node: YamlNode | None = self
        while node is not None:
            yield node
            node = node.parent

    @functools.cached_property
    def pairs(self) -> dict[str, "YamlNode"]:
        """A mapping's entries, with those that `<<` merges in."""
        own = {
            str(key.value): YamlNode(self.source, value, YamlNode(self.source, key), self)
            for key, value in (self.node.value if isinstance(self.node, yaml.MappingNode) else ())
            if isinstance(key, yaml.ScalarNode)
        }
        merged = own.pop("<<", None)
        bases = (merged.items or [merged]) if merged else []
        return {key: node for base in bases[::-1] for key, node in base.pairs.items()} | own

    @functools.cached_property
    def items(self) -> list["YamlNode"]:
        children = self.node.value if isinstance(self.node, yaml.SequenceNode) else ()
        return [YamlNode(self.source, child, None, self) for child in children]

    @functools.cached_property
    def string(self) -> str:
        return str(self.node.value) if self and isinstance(self.node, yaml.ScalarNode) else ""

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, yaml.SequenceNode)

    @property
    def truth(self) -> bool | None:
        """None unless YAML reads it as true or false."""
        is_boolean = self.node is not None and self.node.tag.endswith(":bool")
        return self.string.lower() in ("true", "yes", "on") if is_boolean else None

    @property
    def number(self) -> int | None:
        """None unless it is a whole number above zero."""
        return whole_number(Text.of(self.string))

    @property
    def label(self) -> Text:
        """Its key, or else the first text in it: a place for findings to point at."""
        if self.key is not None:
            return self.key.text
        first = next(iter(self.pairs.values() or self.items), None)
        return self.text if first is None else first.label

    @property
    def quote(self) -> str:
        style = getattr(self.node, "style", None)
        return style if style in ('"', "'") else ""

    @property
    def flow(self) -> bool:
        return bool(getattr(self.node, "flow_style", False))

    def span(self) -> tuple[int, int]:
        """From its first character to its last; a block's own end mark lies past the comments that follow."""
        assert self.node
        last = self.node
        while isinstance(last, yaml.CollectionNode) and not last.flow_style:
            last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
        start = self.node.start_mark.index
        return start, start + len(self.source.text[start : last.end_mark.index].rstrip())

    @functools.cached_property
    def text(self) -> Text:
        if not self.string:
            return Text()
        start, end = self.span()
        lead = re.match(r"""(?:[&!]\S*\s+)*(?:(["'])|([|>]).*\n( *))?""", self.source.text[start:end])
        assert lead
        raw = self.source[start + lead.end() : end - bool(lead[1])].inside(_layer(lead))
        return raw if raw.text == self.string else _align(raw, self.string, lead[1] or "")

    def slot(self, spell: Spelling) -> Slot:
        """Its place in the list or mapping that holds it, with its key."""
        start, end = self.span()
        start = self.key.span()[0] if self.key is not None else start
        kind = FlowItem if self.parent and self.parent.flow else BlockItem if self.key is None else BlockPair
        return kind(self.source, start, max(start, end), spell)

    def vacancy(self, spell: Spelling) -> Slot:
        """Its place as one that the first new entry takes over."""
        slot = self.slot(spell)
        return Vacancy(slot.text, slot.start, slot.end, spell)

    def removal(self) -> Slot:
        """What has to go for it to be gone: a block's last entry takes the block with it."""
        parent = self.parent
        if parent and parent.key and not parent.flow and len(parent.pairs or parent.items) == 1:
            return parent.slot(str)
        return self.slot(str)

    @property
    def empty(self) -> bool:
        """A key with nothing, or empty brackets, after it."""
        return self.node is not None and not (self.string or self.items or self.pairs)

    def spell(self, word: str) -> str:
        """A string that will stand beside this one."""
        return scalar(word, self.quote or ('"' if self.parent and self.parent.flow else ""))


def _layer(lead: re.Match[str]) -> Layer:
    """Quoting for new text within a scalar that opens with `lead`."""
    if lead[1] == '"':
        return Layer(lambda new: json.dumps(new, ensure_ascii=False)[1:-1])
    if lead[2]:
        return Layer(lambda new: new.replace("\n", "\n" * (1 + (lead[2] == ">")) + lead[3]))
    if lead[1]:
        return Layer(lambda new: new.replace("'", "''"))
    return Layer(str)


def _align(raw: Text, value: str, quote: str) -> Text:
    """`value`, each part of which remembers the part of `raw` that it was decoded from."""
    parts, at = [], 0
    for token in re.finditer(_TOKENS[quote], raw.text):
        written = raw[token.start() : token.end()]
        if token[1]:
            blanks = re.compile(r"\s*").match(value, at)
            parts += _blanks(written, blanks[0] if blanks else "")
            at = blanks.end() if blanks else at
        elif token[2]:
            parts.append(Text.of(value[at : at + 1]).written_as(written))
            at += 1
        elif value.startswith(token[0], at):
            parts.append(written)
            at += len(token[0])
        else:
            return Text.of(value).written_as(raw)
    return Text.join([*parts, Text.of(value[at:])])


def _blanks(written: Text, value: str) -> list[Text]:
    """A line break takes the block's indentation with it; what lies on either side stands for itself."""
    if written.text == value:
        return [written]
    head, newline, tail = value.rpartition("\n")
    cut = len(written) - len(tail)
    if newline and cut > 0 and written.text.endswith(tail):
        return [Text.of(head + newline).written_as(written[:cut]), written[cut:]]
    return [Text.of(value).written_as(written)]
