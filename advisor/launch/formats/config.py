"""An engine's --config YAML, as the arguments that its keys stand for.

The keys also tell the engine, unless `--engine` does. The variables come from `--env-file`.
"""

import contextlib
import difflib
import itertools
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from advisor.launch.arguments.config_file import config_entries
from advisor.launch.formats.content import Content
from advisor.launch.programs.guess import guess_engine
from advisor.launch.text.context import Found, ReadContext
from advisor.launch.text.nodes import YamlNode, scalar
from advisor.launch.text.process import Arg
from advisor.launch.text.slots import Slot
from advisor.launch.text.text import Splice, Text
from advisor.support.documents import construct_yaml

NAME = "an engine's config file"
WRITABLE = True

Flag = tuple[str, ...]  # with its values


def matches(content: Content) -> bool:
    return bool(content.root.pairs)


def read(search: ReadContext, content: Content) -> None:
    root, outside = content.root, search.outside
    engine = guess_engine(search, search.name.rpartition("/")[2], [f"--{key}" for key in root.pairs])
    if engine is None:
        return
    entries = [entry for entry in config_entries(root.source.text, search.name) if entry.words]
    flags = [tuple(word.text for word in entry.words) for entry in entries]
    nodes = [YamlNode(root.source, entry.value, YamlNode(root.source, entry.key), root) for entry in entries]
    args = []
    for entry, flag in zip(entries, flags, strict=True):
        key = YamlNode(root.source, entry.key).text
        value = YamlNode(root.source, entry.value).text or key
        args += [Arg(Text.of(word).written_as(value if index else key)) for index, word in enumerate(flag)]
        for word in flag[1:]:
            search.remember(flag[0], Text.of(word))

    def reshape(wanted: Sequence[str]) -> list[Splice]:
        return list(_reshape(search, nodes, flags, _group(wanted)))

    # The file cannot hold variables, so they are known only from an env file.
    process = outside._replace(args=tuple(args), env_complete=bool(outside.env))
    search.add(Found(engine, None, process, reshape=reshape))


def _value(search: ReadContext, node: YamlNode) -> Any:
    assert node.node
    return construct_yaml(node.node, search.name)


def _group(words: Sequence[str]) -> list[Flag]:
    starts = [index for index, word in enumerate(words) if word.startswith("--")]
    return [tuple(words[start:stop]) for start, stop in itertools.pairwise([*starts, len(words)])]


def _reshape(
    search: ReadContext, nodes: list[YamlNode], old: list[Flag], new: list[Flag]
) -> Iterator[Splice]:
    for kind, first, last, begin, end in difflib.SequenceMatcher(None, old, new, False).get_opcodes():
        if kind == "equal":
            continue
        paired = min(last - first, end - begin)
        for node, flag in zip(nodes[first:last], new[begin:end], strict=False):
            yield from _change(search, node, flag)
        for node in nodes[first + paired : last]:
            yield from itertools.islice(node.slot(str).remove(), 1)
        if added := [_entry(flag) for flag in new[begin + paired : end]]:
            yield from itertools.islice(nodes[last - 1].slot(str).add(added), 1)


def _change(search: ReadContext, node: YamlNode, flag: Flag) -> Iterator[Splice]:
    if node.key is not None and flag[0] == f"--{node.key.string}" and len(flag) == 2:
        with contextlib.suppress(ValueError):
            if node.pairs and isinstance(mapping := json.loads(flag[1]), dict) and mapping:
                return _merge(search, node, mapping)
        return itertools.islice(Slot(node.source, *node.span(), str).replace(_word(flag[1], node.quote)), 1)
    return itertools.islice(node.slot(str).replace(_entry(flag)), 1)


def _merge(search: ReadContext, node: YamlNode, wanted: dict[str, Any]) -> Iterator[Splice]:
    """Change a nested mapping key by key, so that its comments stay."""
    kept = [key for key in node.pairs if key in wanted]
    added = [f"{scalar(key)}: {_json(value)}" for key, value in wanted.items() if key not in node.pairs]
    for key, child in node.pairs.items():
        if key not in wanted:
            gone = child.slot(str).replace(added.pop(0)) if added and not kept else child.slot(str).remove()
            yield from itertools.islice(gone, 1)
        elif child.pairs and isinstance(wanted[key], dict) and wanted[key]:
            yield from _merge(search, child, wanted[key])
        elif json.dumps(_value(search, child), default=str, skipkeys=True) != json.dumps(wanted[key]):
            yield from itertools.islice(Slot(child.source, *child.span(), _json).replace(wanted[key]), 1)
    if added:
        yield from itertools.islice(node[(kept or list(node.pairs))[-1]].slot(str).add(added), 1)


def _json(value: Any) -> str:
    return scalar(value) if isinstance(value, str) else json.dumps(value)


def _word(word: str, quote: str = "") -> str:
    return word if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d*[1-9])?", word) else scalar(word, quote)


def _entry(flag: Flag) -> str:
    key, values = flag[0][2:], [_word(word) for word in flag[1:]]
    if not values:
        return f"{key.removeprefix('no-')}: {'false' if key.startswith('no-') else 'true'}"
    return f"{key}: {values[0]}" if len(values) == 1 else f"{key}: [{', '.join(values)}]"
