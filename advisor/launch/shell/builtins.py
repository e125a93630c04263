"""The builtins and small programs whose effect can be told without running them."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from advisor.launch.shell import arithmetic, conditions
from advisor.launch.shell.expansion import unescape
from advisor.launch.shell.scope import ARGUMENTS, array, unknown_words
from advisor.launch.shell.state import Shell
from advisor.launch.text.process import Arg, Variable
from advisor.launch.text.text import Text

Args = Sequence[Arg]
UNKNOWN_OUTPUT = Text.unknown("$(...)")


def run(shell: Shell, args: Args) -> bool:
    """False if the command is none of these."""
    name, rest = args[0].text, args[1:]
    if name in ("exit", "return", "break", "continue"):
        shell.scope.status = rest[0].text == "0" if rest and rest[0].value.known else None
        shell.jump(name)
    elif name in ("true", ":", "false"):
        shell.scope.status = name != "false"
    elif name in _BUILTINS:
        _BUILTINS[name](shell, rest)
    else:
        return False
    return True


def _set(shell: Shell, args: Args) -> None:
    rest = list(args)
    while rest and rest[0].text[:1] in "-+" and rest[0].text != "--":
        option = rest.pop(0).text
        named = rest.pop(0).text if option.endswith("o") and rest else ""
        if "a" in option or named == "allexport":
            shell.scope.export_all = option[0] == "-"
    if rest:
        shell.scope.variables[ARGUMENTS] = array(rest[rest[0].text == "--" :])


def _shift(shell: Shell, args: Args) -> None:
    items = shell.scope.variables[ARGUMENTS].items or ()
    count = args[0].text if args else "1"
    if count.isdecimal() and not any(item.splits for item in items[: int(count[:9])]):
        shell.scope.variables[ARGUMENTS] = array(items[int(count[:9]) :])
    elif not (len(items) == 1 and items[0].splits):
        shell.scope.variables[ARGUMENTS] = array([unknown_words("$*")])


def _unset(shell: Shell, args: Args) -> None:
    for arg in args:
        if args[0].text == "-f":
            shell.functions.pop(arg.text, None)
        elif arg.text.isidentifier():
            shell.scope.variables[arg.text] = Variable(None, exported=False)
        elif element := re.match(r"(\w+)\[", arg.text):
            shell.scope.forget(element[1])


def _source(shell: Shell, args: Args) -> None:
    if not args:
        return
    search, path = shell.search, args[0].value
    if _only_sets_up(shell, path.text) or path.text in shell.sourcing:
        return
    text = search.read(path, shell.scope.folder, shell.parent.container)
    if text is None:
        shell.scope.complete = False
        search.note("input-not-read", Text(path.pieces[-1:]), what=f"The sourced file {path.text}")
        return
    shell.sourcing.append(path.text)
    shadowed = {"BASH_SOURCE": shell.scope.variables.get("BASH_SOURCE")}
    shell.scope.variables["BASH_SOURCE"] = Variable(path, exported=False)
    if args[1:]:
        shadowed[ARGUMENTS] = shell.scope.variables[ARGUMENTS]
        shell.scope.variables[ARGUMENTS] = array(args[1:])
    with shell.catching("return"):
        _evaluate(shell, [Arg(text)])
    shell.restore(shadowed)
    shell.sourcing.pop()
    shell.scope.status = True


def _only_sets_up(shell: Shell, path: str) -> bool:
    kind = shell.search.programs.get(path.rpartition("/")[2])
    return kind is not None and kind.role == "setup"


def _evaluate(shell: Shell, args: Args) -> None:
    text = Text.join((arg.value for arg in args), " ")
    printer = re.match(r"""\$\(["']?([^\s"']+)""", text.text)  # as in eval "$(conda shell.bash hook)"
    if text and not text.pieces[0].known and not (printer and _only_sets_up(shell, printer[1])):
        shell.scope.complete = False
    with shell.search.nested():
        shell.include(text)


def _cd(shell: Shell, args: Args) -> None:
    if args and args[-1].value.known:
        shell.scope.folder = os.path.normpath(os.path.join(shell.scope.folder, args[-1].text))  # noqa: PTH118
    else:
        shell.scope.forget("PWD")


def _pwd(shell: Shell, args: Args) -> None:
    noted = shell.scope.variables.get("PWD")
    lost = shell.parent.container is not None or (noted and noted.value and not noted.value.known)
    shell.output.append(UNKNOWN_OUTPUT if lost else Text.of(f"{Path(shell.scope.folder).absolute()}\n"))


def _path_part(part: Callable[[str], str]) -> Callable[[Shell, Args], None]:
    def show(shell: Shell, args: Args) -> None:
        paths = [arg for arg in args if not arg.text.startswith("-")]
        known = len(paths) == 1 and paths[0].value.known
        shell.output.append(
            Text.of(f"{part(paths[0].text.rstrip('/')) or '.'}\n") if known else UNKNOWN_OUTPUT
        )

    return show


def _echo(shell: Shell, args: Args) -> None:
    option = args[0].text if args and re.fullmatch("-[neE]+", args[0].text) else ""
    text = Text.join((arg.value for arg in args[bool(option) :]), " ")
    shell.output += [unescape(text) if "e" in option else text, Text.of("" if "n" in option else "\n")]


def _printf(shell: Shell, args: Args) -> None:
    name = args[1].text if len(args) > 2 and args[0].text == "-v" else ""
    template, *values = list(args[2:] if name else args) or [Arg(Text())]
    pending = values[::-1]

    def field(match: re.Match[str]) -> str | Text:
        if match[0] == "%%":
            return "%"
        value = pending.pop().value if pending else Text()
        plain = match[0] == "%s" or (match[0] == "%d" and re.fullmatch(r"0|[1-9]\d*", value.text))
        return value if plain or not value.known else Text.unknown(match[0], splits=False)

    text = unescape(template.value).sub(r"%[-\d.]*[a-z%]", field)
    text = UNKNOWN_OUTPUT if pending or any(value.splits for value in values) else shell.search.limited(text)
    if name:
        shell.assign(name, Variable(text))
    else:
        shell.output.append(text)


def _cat(shell: Shell, args: Args) -> None:
    shell.output.append(UNKNOWN_OUTPUT if args or shell.stdin is None else shell.stdin)


def _read(shell: Shell, args: Args) -> None:
    texts = [arg.text for arg in args]
    for name in filter(str.isidentifier, texts):
        shell.scope.forget(name)
    if texts[:-1] in (["-r", "-d", ""], ["-rd", ""], ["-d", "", "-r"]) and shell.stdin is not None:
        text = shell.stdin.text  # the idiom for putting a heredoc in a variable
        shell.assign(texts[-1], Variable(shell.stdin[len(text) - len(text.lstrip()) : len(text.rstrip())]))
    shell.scope.status = None


def _let(shell: Shell, args: Args) -> None:
    for arg in args:
        arithmetic.evaluate(arg.value, shell.scope)


def _test(shell: Shell, args: Args) -> None:
    shell.scope.status = conditions.decide([conditions.Operand(arg.value) for arg in args if arg.text != "]"])


_BUILTINS: dict[str, Callable[[Shell, Args], None]] = {
    "set": _set,
    "shift": _shift,
    "unset": _unset,
    "source": _source,
    ".": _source,
    "eval": _evaluate,
    "cd": _cd,
    "pwd": _pwd,
    "dirname": _path_part(os.path.dirname),
    "basename": _path_part(os.path.basename),
    "realpath": _path_part(str),
    "readlink": _path_part(str),
    "echo": _echo,
    "printf": _printf,
    "cat": _cat,
    "read": _read,
    "mapfile": _read,
    "readarray": _read,
    "getopts": _read,
    "let": _let,
    "test": _test,
    "[": _test,
}
