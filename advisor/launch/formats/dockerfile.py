"""Dockerfiles: the last stage's ENTRYPOINT and CMD, under its ENV.

`--env-file` gives the `ARG`s. A script that is copied in is followed if it lies beside the Dockerfile.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from advisor.launch.formats.content import Content
from advisor.launch.programs import commands
from advisor.launch.text.context import ReadContext
from advisor.launch.text.process import Arg, Container, Environment, Process, Variable, split_assignment
from advisor.launch.text.text import Text
from advisor.launch.text.words import split_words

NAME = "a Dockerfile"
WRITABLE = False
_STRING = r'"((?:[^"\\]|\\.)*)"'


@dataclass
class _Stage:
    image: Text
    env: dict[str, Variable] = field(default_factory=dict)
    entrypoint: list[Arg] | None = None  # None: that of the base image
    command: list[Arg] = field(default_factory=list)
    own_command: bool = False  # ENTRYPOINT drops a CMD that is only inherited


def matches(content: Content) -> bool:
    # In small letters it may be prose, so it then has to be a whole instruction.
    first = r"FROM[ \t]+\S|(?i:from[ \t]+(?:--\S+[ \t]+)?\S+(?:[ \t]+as[ \t]+\S+)?[ \t]*(?:\n|$))"
    opens = re.match(rf"(?i:ARG[ \t].*\n\s*)*(?:{first})", content.code)
    return bool(opens) and not (content.named_yaml or content.named_script)


def read(search: ReadContext, content: Content) -> None:
    stage = _Stage(Text())
    stages: dict[str, _Stage] = {}
    arguments = dict(search.outside.env)  # the ARGs; those of --env-file stand for --build-arg
    for keyword, rest in _instructions(content.text):
        visible = arguments | stage.env
        if keyword == "FROM":
            image, *names = [
                word for word in _words(search, rest, arguments) if not word.text.startswith("--")
            ] or [rest]
            base = stages.get(image.text.lower(), _Stage(image))
            stage = replace(base, env=dict(base.env), own_command=False)
            stages |= {name.text.lower(): stage for name in names[1:]}
        elif keyword == "ARG":
            arguments |= _assignments(search, rest, visible) | dict(search.outside.env)
        elif keyword == "ENV":
            stage.env |= _assignments(search, rest.sub(r"^(\w+)[ \t]+(?=\S)(.*)", _one_pair), visible)
        elif keyword == "ENTRYPOINT":
            stage.entrypoint, stage.command = _command(rest), stage.command if stage.own_command else []
        elif keyword == "CMD":
            stage.command, stage.own_command = _command(rest), True
        elif keyword in ("COPY", "ADD"):
            _copy_scripts(search, _words(search, rest, visible))
    args = (*(stage.entrypoint or ()), *stage.command)
    process = Process(args, stage.env, search.outside.folder, container=Container(stage.image))
    if stage.entrypoint is None:
        commands.follow_image(search, process, Arg(stage.image))
    else:
        commands.follow(search, process)


def _instructions(text: Text) -> Iterator[tuple[str, Text]]:
    text = text.sub(r"(?m)^[ \t]*(?:#.*)?\n", lambda _: "").sub(r"\\[ \t]*\n", lambda _: "")
    heredoc = r"""(?:(?<=<<)-?["']?(\w+)["']?.*\n(?:.*\n)*?[ \t]*\3$)"""
    for match in re.finditer(rf"(?m)^[ \t]*([A-Za-z]+)[ \t]+(.*<<{heredoc}|.*)", text.text):
        yield match[1].upper(), text[match.start(2) : match.start(2) + len(match[2].rstrip())]


def _one_pair(match: re.Match[str]) -> str:
    """The older `ENV NAME value with spaces`."""
    return f"{match[1]}={match[2]}" if match[2][0] in "\"'" else f'{match[1]}="{match[2]}"'


def _words(search: ReadContext, text: Text, visible: Environment) -> list[Text]:
    from advisor.launch.programs.envfiles import interpolate

    return [interpolate(search, word.value, visible) for word in split_words(text, operators=False)]


def _assignments(search: ReadContext, text: Text, visible: Environment) -> dict[str, Variable]:
    pairs = {
        name: value
        for name, value in map(split_assignment, _words(search, text, visible))
        if value is not None
    }
    for name, value in pairs.items():
        search.remember(name, value)
    return {name: Variable(value) for name, value in pairs.items()}


def _command(text: Text) -> list[Arg]:
    """A JSON list is run as it is, and anything else by a shell."""
    try:
        words = json.loads(text.text)
    except (ValueError, RecursionError):
        words = None
    if not (isinstance(words, list) and all(isinstance(word, str) for word in words)):
        return [Arg(Text.of("/bin/sh")), Arg(Text.of("-c")), Arg(text)]
    written = (text[slice(*match.span(1))] for match in re.finditer(_STRING, text.text))
    return [
        Arg(each.sub(r"\\(?:u....|.)", lambda match: str(json.loads(f'"{match[0]}"')))) for each in written
    ]


def _copy_scripts(search: ReadContext, words: list[Text]) -> None:
    """A script that is copied in from beside the Dockerfile may be its entry point."""
    paths = [word for word in words if not word.text.startswith("--")]
    for source in paths[:-1]:
        if source.text.endswith(".sh") and (script := search.read(source, search.outside.folder)):
            target = paths[-1] if paths[-1].text.endswith(".sh") else source
            search.written[target.text.rpartition("/")[2]] = script
