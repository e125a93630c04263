"""An engine's --config file, as the words that the engine makes of it."""

import json
from typing import NamedTuple

import yaml

from advisor.errors import InputError
from advisor.findings import Span
from advisor.launch.model import Word
from advisor.support.documents import compose_yaml, construct_yaml


class ConfigEntry(NamedTuple):
    words: tuple[Word, ...]  # `key: false` stands as --no-key, whether or not the engine has such a flag
    key: yaml.Node
    value: yaml.Node


def config_entries(text: str, file: str) -> list[ConfigEntry]:
    documents = compose_yaml(text, file)
    if not documents:
        return []
    root = documents[0]
    if len(documents) > 1 or not isinstance(root, yaml.MappingNode):
        raise InputError(f"{file} must be one YAML mapping of flag names to values")
    values = construct_yaml(root, file)  # this also puts the keys of any `<<` among the root's own
    # Of a repeated key, YAML keeps the last.
    nodes = {construct_yaml(key, file): (key, value) for key, value in root.value}
    return [
        ConfigEntry(
            tuple(Word(word, span=_span(file, key, value)) for word in _words(name, values[name])), key, value
        )
        for name, (key, value) in nodes.items()
        if name in values
    ]


def _span(file: str, key: yaml.Node, value: yaml.Node) -> Span:
    """The key, with its value if that ends on the same line."""
    start = key.start_mark
    end = value.end_mark if value.end_mark.line == start.line else key.end_mark
    return Span(file, start.line + 1, start.column + 1, end.line + 1, end.column + 1)


def _words(key: object, value: object) -> list[str]:
    if isinstance(value, bool):
        return [f"--{key}" if value else f"--no-{key}"]
    if isinstance(value, list):
        return [f"--{key}", *map(str, value)] if value else []
    text = json.dumps(value, default=str, skipkeys=True) if isinstance(value, dict) else str(value)
    return [f"--{key}", text]
