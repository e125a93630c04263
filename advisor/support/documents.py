"""JSON and YAML from users, parsed within limits and with one-line errors."""

import json
import re
from typing import Any

import yaml

from advisor.errors import InputError

MAX_DEPTH = 100
MAX_NODES = 1_000_000  # counted with every alias expanded

Loader: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def parse_json(text: str, name: object) -> Any:
    try:
        return json.loads(text)
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply") from error
    except ValueError as error:
        raise InputError(f"{name} is not valid JSON: {error}") from error


def compose_yaml(text: str, name: object) -> list[yaml.Node]:
    """Each document as nodes, which know their place in the text."""
    if stray := not text.isascii() and re.search(r"[\ud800-\udfff]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise InputError(f"{name}:{line} is not valid YAML: save the file as UTF-8")
    try:
        _check_limits(text, name)
        return list(yaml.compose_all(text, Loader=Loader))
    except yaml.YAMLError as error:
        raise _invalid(error, name) from error


def construct_yaml(node: yaml.Node, name: object) -> Any:
    try:
        return Loader("").construct_document(node)
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:  # as for `!!bool x`
        raise _invalid(error, name) from error


def parse_strict_yaml(text: str, name: object) -> Any:
    """A file of one document in which no mapping repeats a key."""
    documents = compose_yaml(text, name)
    if len(documents) > 1:
        raise InputError(f"{name} holds {len(documents)} YAML documents; expected one")
    pending = list(documents)
    while pending:
        node = pending.pop()
        if isinstance(node, yaml.SequenceNode):
            pending += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if str(key.value) in seen:
                    raise InputError(f"{name}:{key.start_mark.line + 1} repeats the key {key.value!r}")
                seen.add(str(key.value))
                pending.append(value)
    return construct_yaml(documents[0], name) if documents else None


def _invalid(error: Exception, name: object) -> InputError:
    # The error's own text quotes the line, which may hold a secret.
    mark = getattr(error, "problem_mark", None)
    place = f"{name}:{mark.line + 1}" if mark else name
    problem = getattr(error, "problem", None) or getattr(error, "reason", "a value cannot be read")
    return InputError(f"{place} is not valid YAML: {problem}")


def _check_limits(text: str, name: object) -> None:
    total = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, Loader=Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            sizes[event.anchor] = MAX_NODES  # an alias to a collection that is still open never ends
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = total - start
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MAX_DEPTH:
            raise InputError(f"{name} is nested more than {MAX_DEPTH} levels deep")
        if total > MAX_NODES:
            raise InputError(f"{name} holds more than {MAX_NODES:,} values once its aliases are expanded")
