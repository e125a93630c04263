"""How many services or containers of a YAML file take their settings from one place in it."""

import functools
from collections.abc import Iterator

import yaml

from advisor.errors import InputError
from advisor.support.documents import compose_yaml

_MAP_REFERENCES = ("configMap", "configMapRef", "configMapKeyRef")


def users(text: str, at: int) -> int:
    """Through anchors, Compose's `extends` and ConfigMaps. Compose runs nothing that stands under `x-`."""
    try:
        documents = compose_yaml(text, "the file")
    except InputError:  # a paste or a template, in which only the launches could be read
        return 1 + text.count(": *")
    routes = functools.cache(lambda node: _holds(node, at) or sum(map(routes, _children(node))))
    pairs = [pair for document in documents for pair in _pairs(document)]
    count = sum(routes(value) for key, value in pairs if not key.startswith("x-"))
    everywhere = [pair for node in _walk(documents) for pair in _pairs(node)]
    for document in filter(routes, documents):
        if _get(document, "kind") == "ConfigMap":
            name = _get(dict(_pairs(document)).get("metadata"), "name")
            keys = [key for key, value in _pairs(dict(_pairs(document)).get("data")) if routes(value)]
            count = sum(
                key in _MAP_REFERENCES and _get(value, "name") == name and _get(value, "key") in (None, *keys)
                for key, value in everywhere
            )
        for name, service in _pairs(dict(_pairs(document)).get("services")):
            if routes(service):
                extended = (value for key, value in everywhere if key == "extends")
                count += sum(name in (value.value, _get(value, "service")) for value in extended)
    return count


def _holds(node: yaml.Node, at: int) -> bool:
    """Whether the offset is in this node, and in none within it."""
    return _spans(node, at) and not any(_spans(child, at) for child in _children(node))


def _spans(node: yaml.Node, at: int) -> bool:
    return bool(node.start_mark.index <= at < node.end_mark.index)


def _children(node: yaml.Node) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else [value for _, value in _pairs(node)]


def _pairs(node: yaml.Node | None) -> list[tuple[str, yaml.Node]]:
    return (
        [(str(key.value), value) for key, value in node.value] if isinstance(node, yaml.MappingNode) else []
    )


def _get(node: yaml.Node | None, key: str) -> object:
    return next((value.value for name, value in _pairs(node) if name == key), None)


def _walk(nodes: list[yaml.Node]) -> Iterator[yaml.Node]:
    for node in nodes:
        yield node
        yield from _walk(_children(node))
