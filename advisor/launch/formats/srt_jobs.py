"""The jobs that a srt-slurm recipe stands for: its overrides and the points of its sweep."""

import itertools
import math
import re
from collections.abc import Iterator

from advisor.errors import InputError
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.text import Text

MAX_JOBS = 512
Job = tuple[str, YamlNode]  # its name, which is empty for a plain recipe, and its whole recipe


def jobs(root: YamlNode, file: str) -> list[Job]:
    overridden = list(itertools.islice(_overridden(root, file), MAX_JOBS + 1))
    sizes = (
        math.prod(len(_values(each)) for each in recipe["sweep"].pairs.values()) for _, recipe in overridden
    )
    if sum(sizes) > MAX_JOBS:
        raise InputError(
            f"{file} expands to more than the limit of {MAX_JOBS} jobs. "
            "Check a copy with a smaller sweep or fewer overrides."
        )
    return [job for name, recipe in overridden for job in _swept(name, recipe)]


def _overridden(root: YamlNode, file: str) -> Iterator[Job]:
    """`base` itself runs only if nothing overrides it."""
    overrides = {name: node for name, node in root.pairs.items() if re.match("(zip_)?override_", name)}
    if not (root["base"] and overrides):
        yield "", root["base"] or root
        return
    for name, override in overrides.items():
        if not name.startswith("zip_"):
            yield name, _merged(root["base"], override)
            continue
        lengths = set(_lengths(override))
        if not lengths or 0 in lengths or len(lengths - {1}) > 1:
            raise InputError(
                f"{file}:{override.label.where()[1]}: srt-slurm refuses {name}. "
                "It needs lists that all have the same number of items, or one item."
            )
        for index in range(max(lengths)):
            yield f"{name}[{index}]", _merged(root["base"], _slice(override, index))


def _merged(base: YamlNode, override: YamlNode) -> YamlNode:
    """Mappings merge, null deletes, and anything else replaces."""
    pairs = dict(base.pairs)
    for key, node in override.pairs.items():
        if not node:
            pairs.pop(key, None)
        else:
            pairs[key] = (
                _merged(base[key], node) if base[key].pairs and not (node.string or node.is_list) else node
            )
    return base.having(pairs=pairs)


def _lengths(node: YamlNode) -> Iterator[int]:
    for child in node.pairs.values():
        yield from [len(child.items)] if child.is_list else _lengths(child)


def _slice(node: YamlNode, index: int) -> YamlNode:
    if node.is_list:
        return node.items[index if node.items[1:] else 0]
    return (
        node.having(pairs={key: _slice(child, index) for key, child in node.pairs.items()})
        if node.pairs
        else node
    )


def _values(parameter: YamlNode) -> list[YamlNode]:
    return parameter.items or [parameter]


def _swept(name: str, recipe: YamlNode) -> Iterator[Job]:
    sweep = recipe["sweep"].pairs
    for values in itertools.product(*map(_values, sweep.values())):
        point = dict(zip(sweep, values, strict=True))
        words = [name, *(f"{key}={_text(value).text}" for key, value in point.items())]
        yield " ".join(words).strip(), _filled(recipe, point) if point else recipe


def _text(value: YamlNode) -> Text:
    if value.truth is not None:
        return Text.of(str(value.truth)).written_as(value.text)
    return value.text or Text.join((item.text for item in value.items), ",")


def _filled(node: YamlNode, point: dict[str, YamlNode]) -> YamlNode:
    """The node with the sweep's values in place of each `{name}`. All but a list become text."""
    if node.pairs:
        return node.having(pairs={key: _filled(child, point) for key, child in node.pairs.items()})
    if node.items:
        return node.having(items=[_filled(child, point) for child in node.items])
    if "{" not in node.string:
        return node
    if whole := next(
        (value for name, value in point.items() if node.string == f"{{{name}}}" and value.is_list), None
    ):
        return node.having(node=whole.node, items=whole.items)
    text = node.text.sub(
        r"\{([\w-]+)\}", lambda match: _text(point[match[1]]) if match[1] in point else match[0]
    )
    return node.having(text=text, string=text.text)
