"""Compose files.

Each service's `command`, `entrypoint`, `environment`, `env_file` and its GPU and memory limits are read,
with `.env`, anchors and `extends` within the file. A service with neither `image` nor `build` overrides
that of the same name in the folder's default file. If a service mounts files over the engine's package,
what the rules say of that engine is only a note.
"""

import functools
import re
from collections.abc import Mapping
from pathlib import Path

from advisor.launch.formats.content import Content
from advisor.launch.programs import commands, envfiles
from advisor.launch.programs.docker import host_ports, may_have_gpus, memory_mib, mount_of
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode, scalar
from advisor.launch.text.process import (
    Arg,
    Container,
    Environment,
    Mount,
    Process,
    Variable,
    split_assignment,
)
from advisor.launch.text.slots import Slot, Spelling
from advisor.launch.text.text import Document, Layer, Text
from advisor.launch.text.words import split_words

NAME = "a Compose file"
WRITABLE = True
DEFAULT_FILES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")


def matches(content: Content) -> bool:
    return any(map(_is_compose, content.documents))


def _is_compose(document: YamlNode) -> bool:
    return bool(document["services"].pairs) and not document["kind"]


def read(search: ReadContext, content: Content) -> None:
    outside = search.outside
    host = envfiles.dotenv(search, search.read(Text.of(".env"), outside.folder) or Text(), {}) | dict(
        outside.env
    )
    defaults = functools.cache(lambda: _default_services(search))
    for document in filter(_is_compose, content.documents):
        services = document["services"].pairs
        profiles: list[set[str]] = []  # of each launch so far
        start = len(search.found)
        for name, node in services.items():
            service, first = _Service(search, node, services, host), len(search.found)
            if not (service["image"] or service["build"]) and name in defaults():
                service.layers += _Service(search, defaults()[name], defaults(), host).layers
            service.follow(outside.folder)
            own = {item.string for item in service["profiles"].items}
            by_node = all(re.fullmatch(r"node-?\d+", name) for name in own)
            together = frozenset(
                number
                for number, theirs in enumerate(profiles, start)
                if not (own and theirs) or own == theirs or by_node
            )
            apart = frozenset(range(first)) - together
            where = "".join(own) if by_node else ""
            search.place(first, beside=together, instead_of=apart, host=where, **service.place())
            profiles += [own] * (len(search.found) - first)


def _default_services(search: ReadContext) -> Mapping[str, YamlNode]:
    """Those of the file that Compose reads when none is named, unless that is this file."""
    if search.document.name is None or search.name.rpartition("/")[2] in DEFAULT_FILES:
        return {}
    for name in DEFAULT_FILES:
        if text := search.read(Text.of(name), search.outside.folder):
            path = str(Path(search.outside.folder, name))
            return Content(path, Document(path, text.text)).root["services"].pairs
    return {}


def _escape(word: str) -> str:
    return word.replace("$", "$$")


class _Service:
    def __init__(
        self, search: ReadContext, node: YamlNode, services: Mapping[str, YamlNode], host: Environment
    ) -> None:
        self.search, self.host = search, host
        self.complete = True  # whether all that sets its variables could be read
        self.layers = [node]  # the service, then those that it extends or overrides
        while base := self.layers[-1]["extends"]:
            parent = None if base["file"] else services.get(base.string or base["service"].string)
            if parent is None or parent in self.layers:
                search.note(
                    "input-not-read", base.key.text if base.key else Text(), what="The extended service"
                )
                self.complete = False
                break
            self.layers.append(parent)

    def __getitem__(self, key: str) -> YamlNode:
        return next((layer[key] for layer in self.layers if key in layer.pairs), self.layers[0][key])

    def text(self, node: YamlNode) -> Text:
        return envfiles.interpolate(self.search, node.text.inside(Layer(_escape)), self.host)

    def follow(self, folder: str) -> None:
        image = self.text(self["image"]) or Text.unknown("the image that is built")
        resources = self["deploy"]["resources"]
        limit = self.text(resources["limits"]["memory"] or self["mem_limit"])
        counts = [
            len(device["device_ids"].items) or self.text(device["count"]).text
            for device in [*resources["reservations"]["devices"].items, *self["gpus"].items]
        ]
        gpus = int(counts[0]) if len(counts) == 1 and re.fullmatch(r"\d{1,4}", str(counts[0])) else None
        env = self._variables(folder)
        mounts = tuple(self._mount(item) for layer in self.layers for item in layer["volumes"].items)
        for source, target in mounts:  # a script may be started by its name alone
            if target.text.endswith(".sh") and (script := self.search.read(source, folder)):
                self.search.written[target.text.rpartition("/")[2]] = script
        process = Process(
            (*self._words(self["entrypoint"]), *self._words(self["command"])),
            env,
            folder,
            env_complete=self.complete,
            homes=self._homes(),
            container=Container(
                image,
                gpus,
                memory_mib(limit.text),
                mounts=mounts,
                without_gpus=not may_have_gpus({key for layer in self.layers for key in layer.pairs}, mounts),
            ),
        )
        if self["entrypoint"]:
            commands.follow(self.search, process)
        else:
            commands.follow_image(self.search, process, Arg(image))

    def place(self) -> dict[str, object]:
        requests = [*self["deploy"]["resources"]["reservations"]["devices"].items, *self["gpus"].items]
        ids = tuple(self.text(item).text for request in requests for item in request["device_ids"].items)
        whole = any(self.text(item).text.split(":")[0] == "/dev/dri" for item in self["devices"].items)
        masked = any("NVIDIA_VISIBLE_DEVICES" in item.string for item in self["environment"].items)
        masked |= "NVIDIA_VISIBLE_DEVICES" in self["environment"].pairs
        known = (requests or whole) and not masked and all(map(str.isdecimal, ids))
        shared = self.text(self["network_mode"]).text == "host"
        return {
            "devices": ids if known else None,
            "published": None if shared else host_ports(self.text(item).text for item in self["ports"].items),
        }

    def _mount(self, volume: YamlNode) -> Mount:
        if volume.string:
            return mount_of(self.text(volume))
        return Mount(self.text(volume["source"]), self.text(volume["target"]))

    def _words(self, node: YamlNode) -> list[Arg]:
        if not node.string:
            return [Arg(self.text(item), (item.slot(_escaped(item)),)) for item in node.items]
        return split_words(self.text(node))

    def _variables(self, folder: str) -> dict[str, Variable]:
        env: dict[str, Variable] = {}
        for layer in self.layers[::-1]:
            for item in layer["env_file"].items or filter(None, [layer["env_file"]]):
                env.update(self._env_file(item, folder))
        for layer in self.layers[::-1]:
            entries = [
                (name, node, self.text(node) if node else None)
                for name, node in layer["environment"].pairs.items()
            ]
            for item in layer["environment"].items:
                name, value = split_assignment(self.text(item))
                entries.append((name, item, value))
            for name, node, value in entries:
                self.search.remember(name, value)
                variable = envfiles.passed_through(name, self.host) if value is None else Variable(value)
                earlier = env[name].definitions if name in env else ()
                env[name] = variable._replace(written=_entry(node), definitions=(*earlier, node.removal()))
        return env

    def _env_file(self, item: YamlNode, folder: str) -> Environment:
        path = self.text(item["path"] or item)
        text = self.search.read(path, folder)
        if text is None:
            self.search.note("input-not-read", path, what=f"The env file {path.text}")
            self.complete = False
            return {}
        if item["format"].string == "raw":
            return dict(envfiles.docker_lines(self.search, text, self.host))
        return envfiles.dotenv(self.search, text, self.host)

    def _homes(self) -> tuple[Slot, ...]:
        service = self.layers[0]
        environment = service["environment"]
        if entries := environment.items or list(environment.pairs.values()):
            return (_entry(entries[-1]),)

        def block(word: str) -> str:
            form = '"environment": {{{}}}' if service.flow else "environment:\n  {}"
            return form.format(_pair(word, service.flow))

        if environment.empty:
            return (environment.vacancy(block),)
        own = [node for node in service.pairs.values() if node.parent is service and node.string]
        return tuple(node.slot(block) for node in own[:1])


def _escaped(node: YamlNode) -> Spelling:
    return lambda word: node.spell(_escape(word))


def _pair(word: str, flow: bool) -> str:
    name, _, value = word.partition("=")
    return "{}: {}".format(scalar(name, '"' * flow), scalar(_escape(value), '"'))


def _entry(node: YamlNode) -> Slot:
    """The place of a variable in `environment`, which is a mapping or a list."""
    if node.key is None:
        return node.slot(_escaped(node))
    return node.slot(lambda word: _pair(word, bool(node.parent and node.parent.flow)))
