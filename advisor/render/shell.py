"""Words as a shell must be given them, and a recommendation as one command to paste."""

import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # every command prints a command, and few plan one
    from advisor.deployment.model import Member
    from advisor.recommend.advice import Advice

INDENT = "  "
CONTINUATION = " \\"


def quote(word: str) -> str:
    """`word` as bash reads it back, on one line and with no character that a terminal would act on."""
    if type(word) is not str:
        from advisor.deployment.addresses import Unfilled

        if isinstance(word, Unfilled):
            return f'"{word}"'
    if word.isprintable():
        return shlex.quote(word)
    return "$'" + "".join(map(_escape, word)) + "'"


def assignments(env: Mapping[str, str]) -> list[str]:
    return [f"{name}={quote(value)}" for name, value in env.items()]


def options(args: Iterable[str]) -> list[list[str]]:
    """Each flag together with the values that follow it."""
    groups: list[list[str]] = []
    for word in args:
        if word.startswith("--") or not groups:
            groups.append([])
        groups[-1].append(word)
    return groups


def invocation(member: "Member") -> list[list[str]]:
    """The command in groups that read well together: the entry point with the model, then each flag."""
    return [[*member.entry, member.model], *options(member.args)]


def one_per_line(groups: Iterable[Sequence[str]]) -> str:
    """A command with each group of words, already quoted, on a line of its own."""
    return f"{CONTINUATION}\n{INDENT}".join(" ".join(group) for group in groups)


def pasteable(advice: "Advice", width: int = 80) -> str:
    return packed(advice.env, invocation(advice.deployment.members[0]), width)


def packed(env: Mapping[str, str], groups: Iterable[Sequence[str]], width: int) -> str:
    """The variables and a command, packed into lines. Only a single long word exceeds `width`."""
    room = width - len(CONTINUATION)
    command = [[quote(word) for word in group] for group in groups]
    variables = [[assignment] for assignment in assignments(env)]
    return f"{CONTINUATION}\n".join([*_pack(variables, room, ""), *_pack(command, room, INDENT)])


def _pack(groups: Iterable[Sequence[str]], room: int, indent: str) -> list[str]:
    """A group that is too wide for any line starts its own, and goes on further indented."""
    lines: list[str] = []
    for first, *rest in groups:
        whole = " ".join([first, *rest])
        if lines and len(f"{lines[-1]} {whole}") <= room:
            lines[-1] += f" {whole}"
            continue
        start = indent if lines else ""
        lines.append(start + first)
        for word in rest:
            if len(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(start + indent + word)
    return lines


def _escape(character: str) -> str:
    if character in "\\'":
        return "\\" + character
    if character.isprintable():
        return character
    return "\\n" if character == "\n" else "".join(f"\\x{byte:02x}" for byte in os.fsencode(character))
