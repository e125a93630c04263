"""A container in a manifest. It is known by its shape, so any workload or custom resource will do."""

import re
from collections.abc import Iterator, Mapping, Sequence

from advisor.launch.kubernetes.requests import gpu_request, report_non_strings
from advisor.launch.kubernetes.surroundings import surroundings
from advisor.launch.programs import commands
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode, scalar
from advisor.launch.text.process import (
    NO_VARIABLES,
    UNNAMED_IMAGE,
    Arg,
    Container,
    Environment,
    Mount,
    Process,
    Variable,
)
from advisor.launch.text.slots import Slot
from advisor.launch.text.text import Text

_UNITS = {"": 1} | {
    letter + suffix: base**power
    for power, letter in enumerate("KMGTP", 1)
    for suffix, base in (("", 1000), ("I", 1024))
}
Maps = Mapping[str, Mapping[str, YamlNode]]  # the ConfigMaps in the same file, by name


def containers(node: YamlNode) -> Iterator[YamlNode]:
    """Those within `node` that have a command or arguments."""
    if (node["command"].items or node["args"].items) and (
        node["image"]
        or node["name"]
        or node["env"]
        or node["resources"]
        or (node.key and node.key.string.endswith("ontainer"))
    ):
        yield node
        return
    for child in node.items or node.pairs.values():
        if not child.string:
            yield from containers(child)


def follow_all(search: ReadContext, node: YamlNode, maps: Maps, given: Environment = NO_VARIABLES) -> None:
    """Every container within `node`. `given` are the variables that an operator adds."""
    for container in containers(node):
        follow(search, container, process_of(search, container, maps, given))


def follow(search: ReadContext, node: YamlNode, process: Process, command: Sequence[Arg] = ()) -> None:
    """`command` is what an operator or a chart puts before the container's arguments."""
    count = len(search.found)
    with search.within(surroundings(search.db, node)._replace(gpu_request=gpu_request(search, node))):
        if command or node["command"].items or process.container is None:
            commands.follow(search, process._replace(args=(*command, *process.args)))
        else:
            commands.follow_image(search, process, Arg(process.container.image))
    if len(search.found) > count:
        report_non_strings(search, node)


def process_of(search: ReadContext, node: YamlNode, maps: Maps, given: Environment = NO_VARIABLES) -> Process:
    env = {**search.outside.env, **given, **_imported(search, node, maps)}
    # An operator's resource may set variables for all of its containers under `envs`.
    lists = [node["env"], *(level["envs"] for level in node.lineage())][::-1]
    for item in (item for entries in lists for item in entries.items):
        name = item["name"].string
        earlier = env[name].definitions if name in env else ()
        env[name] = _variable(search, item, env, maps)._replace(
            written=_entry(item), definitions=(*earlier, item.removal())
        )
        search.remember(name, env[name].value)
    items = [*node["command"].items, *node["args"].items]
    shell = any(item.string.rpartition("/")[2].endswith("sh") for item in items[:2])
    args = [Arg(_expand(search, item.text, env, shell), (item.slot(item.spell),)) for item in items]
    image = _expand(search, node["image"].text, {}, False) or UNNAMED_IMAGE
    limits = next(filter(None, (level["resources"]["limits"] for level in node.lineage())), node["limits"])
    container = Container(image, memory_mib=_memory_mib(limits["memory"].string), mounts=tuple(_mounts(node)))
    complete = all(source["configMapRef"]["name"].string in maps for source in node["envFrom"].items)
    return Process(tuple(args), env, search.outside.folder, complete, _homes(node), container=container)


def _mounts(node: YamlNode) -> Iterator[Mount]:
    """A volume lies on some node, so its path gives only a name, and no file to read."""
    volumes = {each["name"].string: each for level in node.lineage() for each in level["volumes"].items}
    for mount in node["volumeMounts"].items:
        volume = volumes.get(mount["name"].string, mount["volume"])
        parts = [volume["hostPath"]["path"].text or volume["nfs"]["path"].text, mount["subPath"].text]
        yield Mount(Text.join([Text.unknown("..."), *filter(None, parts)], "/"), mount["mountPath"].text)


def _imported(search: ReadContext, node: YamlNode, maps: Maps) -> dict[str, Variable]:
    env = {}
    for source in node["envFrom"].items:
        name = source["configMapRef"]["name"]
        if name and name.string not in maps:
            search.note("input-not-read", name.text, what=f"The ConfigMap {name.string}")
        for key, value in maps.get(name.string, {}).items() if name else ():
            search.remember(key, value.text)
            env[source["prefix"].string + key] = Variable(
                value.text, written=value.slot(_pair), definitions=(value.removal(),)
            )
    return env


def _variable(search: ReadContext, item: YamlNode, env: dict[str, Variable], maps: Maps) -> Variable:
    if not item["valueFrom"]:
        return Variable(_expand(search, item["value"].text, env, False))
    reference = item["valueFrom"]["configMapKeyRef"]
    if value := maps.get(reference["name"].string, {}).get(reference["key"].string):
        return Variable(value.text)
    optional = any(source["optional"].string == "true" for source in item["valueFrom"].pairs.values())
    return Variable(Text.unknown(f"${item['name'].string}"), optional=optional)


def _expand(search: ReadContext, text: Text, env: dict[str, Variable], for_shell: bool) -> Text:
    """$(NAME) as the kubelet expands it. With no shell to follow, ${NAME} is left for envsubst."""

    def meaning(match: re.Match[str]) -> str | Text:
        value = env[match[1]].value if match[1] in env else None
        search.spend(1 + (len(value.pieces) + len(value) // 256 if value else 0))
        if match[0] == "$$":
            return "$"
        if value is not None:
            return value
        return text[match.start() : match.end()] if for_shell else Text.unknown(match[0], splits=False)

    return search.limited(
        text.sub(r"\$\$|\$\(([\w.-]+)\)" + r"|\$\{[^{}]+\}|\$[A-Z_]\w*" * (not for_shell), meaning)
    )


def _pair(word: str) -> str:
    name, _, value = word.partition("=")
    return "{}: {}".format(name, scalar(value, '"'))


def _item(word: str, flow: bool) -> str:
    name, _, value = word.partition("=")
    form = '{{"name": "{}", "value": {}}}' if flow else "name: {}\nvalue: {}"
    return form.format(name, scalar(value, '"'))


def _entry(item: YamlNode) -> Slot:
    return item.slot(lambda word: _item(word, item.flow))


def _homes(node: YamlNode) -> tuple[Slot, ...]:
    if entries := node["env"].items:
        return (_entry(entries[-1]),)

    def block(word: str) -> str:
        item = _item(word, node.flow)
        return f'"env": [{item}]' if node.flow else "env:\n  - " + item.replace("\n", "\n    ")

    if node["env"].empty:
        return (node["env"].vacancy(block),)
    neighbour = node["image"] or node["name"] or node["command"] or node["args"]
    return (neighbour.slot(block),) if neighbour else ()


def _memory_mib(quantity: str) -> int | None:
    match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?(?:E\d{1,2})?)([KMGTP]I?|)", quantity.upper())
    return (int(float(match[1]) * _UNITS[match[2]]) >> 20 or None) if match else None
