"""The words and variables that a tool makes of a recipe's YAML. Each remembers the line that set it."""

import functools
import json
from collections.abc import Callable
from typing import Any, NamedTuple

from advisor.catalog.recipes import RecipeTool
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.process import Arg, Variable
from advisor.launch.text.slots import Slot
from advisor.launch.text.text import Text
from advisor.support.documents import construct_yaml


class Dialect(NamedTuple):
    """How a tool turns a mapping into flags. `true` is always the bare flag, and a list its items."""

    false_negates: bool = False  # `key: false` gives --no-key; otherwise it gives nothing
    null_is_flag: bool = False  # `key: null` gives the bare flag; otherwise it gives nothing
    dashes: bool = True  # an underscore in a key becomes a dash
    mapping: Callable[[Any], str] = lambda value: json.dumps(value, default=str)


def implied(site: Text, *words: str) -> list[Arg]:
    """Words that the tool adds, because of what stands at `site`."""
    return [Arg(Text.of(word).written_as(site)) for word in words]


def flag(name: str, value: YamlNode) -> list[Arg]:
    """The flag with that value, or nothing if there is none."""
    return [*implied(value.label, name), Arg(value.text)] if value.string else []


def tool_flags(tool: RecipeTool, file: YamlNode) -> list[Arg]:
    """Those that a tool's table makes of its file."""

    def at(key: str) -> YamlNode:
        return functools.reduce(YamlNode.__getitem__, key.split("."), file)

    args = [word for key, name in tool.values.items() for word in flag(name, at(key))]
    for key, words in tool.switches.items():
        args += implied(at(key).label, *words.split()) if at(key).truth else []
    return args


def listed(words: YamlNode) -> list[Arg]:
    return [Arg(item.text) for item in words.items]


def flags(options: dict[str, YamlNode], dialect: Dialect) -> list[Arg]:
    args = []
    for key, node in options.items():
        name = key.replace("_", "-") if dialect.dashes else key
        if node.truth or (not node and dialect.null_is_flag):
            args += implied(node.label, f"--{name}")
        elif node.truth is False:
            args += implied(node.label, f"--no-{name}") if dialect.false_negates else []
        elif node:
            args += implied(node.label, f"--{name}")
            args += [Arg(_word(each, dialect)) for each in (node.items if node.is_list else [node])]
    return args


def _word(node: YamlNode, dialect: Dialect) -> Text:
    if node.string or node.quote:
        return node.text
    return Text.of(dialect.mapping(_value(node))).written_as(node.label)


def _value(node: YamlNode) -> Any:
    if node.pairs:
        return {key: _value(child) for key, child in node.pairs.items()}
    if node.items:
        return [_value(child) for child in node.items]
    if node.node is None or node.node.tag.endswith(":str"):
        return node.string
    return construct_yaml(node.node, node.label.where()[0])


def variables(*mappings: YamlNode) -> dict[str, Variable]:
    """A later mapping beats an earlier one."""
    return {
        name: Variable(node.text, written=Slot(node.label, 0, len(node.label)))
        for mapping in mappings
        for name, node in mapping.pairs.items()
        if node
    }


def model_of(address: Text) -> Text:
    """The model in an address such as `hf://org/name:revision` or `pvc://claim/path`."""
    name = address.sub(r"^(?:hf:(?://)?|[\w+]+://)", lambda _: "")
    return name[: len(name.text.partition(":")[0])]
