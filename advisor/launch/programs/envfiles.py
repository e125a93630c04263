"""Env files, in Docker's dialect and in that of Compose and dotenv, and Compose's ${NAME} interpolation."""

import re
from collections.abc import Iterator

from advisor.launch.text.context import ReadContext
from advisor.launch.text.process import Environment, Variable, split_assignment
from advisor.launch.text.text import Text

_DOTENV_LINE = (
    r"(?m)^[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*=[ \t]*"
    r"""(?:'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|(.*))"""
)
_REFERENCE = r"\$(?:\$|([A-Za-z_]\w*)|\{(\w+)(?:(:?[-+?])((?:[^{}]|\{[^{}]*\})*))?\})"


def passed_through(name: str, host: Environment) -> Variable:
    """What a container gets for a name without a value: the host's variable, if it has one."""
    return host.get(name) or Variable(Text.unknown(f"${name}"), optional=True)


def docker_lines(search: ReadContext, text: Text, host: Environment) -> Iterator[tuple[str, Variable]]:
    """Everything after the equals sign is the value, quotes and all."""
    for match in re.finditer(r"(?m)^[ \t]*([^\s#].*)", text.text):
        line = text[match.start(1) : match.end(1)]
        name, value = split_assignment(line)
        if re.search(r"\s", name):
            search.note("env-file-refused", line)
            name = name.split()[-1]
        if value is None:
            yield name, passed_through(name, host)
            continue
        search.remember(name, value.sub("[\"']", lambda _: ""))
        if re.search(r"""^["']|\s#""", value.text):
            search.note("env-file-quotes-kept", line, setting=name)
        yield name, Variable(value)


def dotenv(search: ReadContext, text: Text, host: Environment) -> dict[str, Variable]:
    variables: dict[str, Variable] = {}
    visible = dict(host)
    for match in re.finditer(_DOTENV_LINE, text.text):
        group = match.lastindex or 0
        value = text[match.start(group) : match.end(group)]
        if group == 3:
            value = value.sub(r'\\([\\"n])', lambda escape: escape[1].replace("n", "\n"))
        elif group == 4:
            value = value[: len(re.split(r"[ \t]#", value.text)[0].rstrip())]
        if group != 2:
            value = interpolate(search, value, visible)
        search.remember(match[1], value)
        variables[match[1]] = visible[match[1]] = Variable(value)
    return variables


def interpolate(search: ReadContext, text: Text, variables: Environment) -> Text:
    def meaning(match: re.Match[str]) -> str | Text:
        if match[0] == "$$":
            return "$"
        variable = variables.get(match[1] or match[2])
        value, operator = variable.value if variable else None, match[3] or ""
        search.spend(1 + (len(value.pieces) + len(value) // 256 if value else 0))
        present = value is not None and (bool(value) or not operator.startswith(":"))
        if operator.endswith("+" if present else "-"):
            return interpolate(search, text[match.start(4) : match.end(4)], variables)
        return Text.unknown(match[0]) if value is None else value

    return search.limited(text.sub(_REFERENCE, meaning))
