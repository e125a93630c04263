"""systemd units. `ExecStart` is not shell: it has its own quoting and only two forms of variable.

`EnvironmentFile` beats `Environment`. Drop-in files are not read.
"""

import re

from advisor.launch.formats.content import Content
from advisor.launch.programs import commands
from advisor.launch.text.context import ReadContext
from advisor.launch.text.process import Arg, Variable, split_assignment
from advisor.launch.text.text import Text
from advisor.launch.text.words import split_words

NAME = "a systemd unit"
WRITABLE = False


def matches(content: Content) -> bool:
    return not content.named_script and bool(
        re.match(r"(?:;.*\s+)*\[(?:Unit|Service|Install)\]", content.code)
    )


def read(search: ReadContext, content: Content) -> None:
    from advisor.launch.programs.envfiles import dotenv

    settings = _settings(content.text)
    env, complete = dict(search.outside.env), True
    for word in (
        word for line in settings.get("Environment", ()) for word in split_words(line, operators=False)
    ):
        name, value = split_assignment(word.value)
        search.remember(name, value)
        env[name] = Variable(value, written=word.slots[0])
    for written in settings.get("EnvironmentFile", ()):
        path = written.sub("^-", lambda _: "")
        if (text := search.read(path, search.outside.folder)) is None:
            search.note("input-not-read", path, what=f"The env file {path.text}")
            complete = False
        env |= dotenv(search, text or Text(), env)
    folder = next((each.text for each in settings.get("WorkingDirectory", ())[::-1]), search.outside.folder)
    for line in settings.get("ExecStart", ()):
        prefix = line.text[: len(line.text) - len(line.text.lstrip("-@:+!"))]
        words = split_words(line[len(prefix) :], operators=False)
        del words[1 : 1 + ("@" in prefix)]  # the name that the process is given
        args = words if ":" in prefix else [arg for word in words for arg in _expand(word, env, complete)]
        commands.follow(
            search, search.outside._replace(args=tuple(args), env=env, folder=folder, env_complete=complete)
        )


def _settings(text: Text) -> dict[str, list[Text]]:
    """The values of each key. An empty value clears those before it."""
    text = text.sub(r"(?m)^[ \t]*[#;].*\n?", lambda _: "").sub(r"\\[ \t]*\n", lambda _: " ")
    settings: dict[str, list[Text]] = {}
    for match in re.finditer(r"(?m)^[ \t]*(\w+)[ \t]*=[ \t]*(.*)", text.text):
        value = text[match.start(2) : match.start(2) + len(match[2].rstrip())]
        # %i, %h and the like depend on how the unit is installed.
        value = value.sub("%(.)", lambda each: "%" if each[1] == "%" else Text.unknown(each[0], splits=False))
        settings[match[1]] = [*settings.get(match[1], ()), value] if value else []
    return settings


def _expand(word: Arg, env: dict[str, Variable], complete: bool) -> list[Arg]:
    """`$NAME` as a whole word is split, and `${NAME}` is not. One that is not set is empty."""

    def value(name: str) -> Text:
        if name in env:
            return env[name].value or Text()
        return Text() if complete and name not in ("HOME", "USER") else Text.unknown(f"${name}")

    if whole := re.fullmatch(r"\$(\w+)", word.text):
        return split_words(value(whole[1]).written_as(word.value), operators=False)
    return [Arg(word.value.sub(r"\$\$|\$\{(\w+)\}", lambda match: value(match[1]) if match[1] else "$"))]
