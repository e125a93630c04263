"""$NAME and the forms of ${NAME...}."""

import fnmatch
import re
from typing import Protocol

from advisor.launch.shell import arithmetic
from advisor.launch.shell.scope import ARGUMENTS
from advisor.launch.shell.script import Script, Span
from advisor.launch.shell.state import Shell
from advisor.launch.text.process import Arg, Variable
from advisor.launch.text.text import Text

MAX_TRIMMED = 1024
_FORM = re.compile(r"\$\{?(#(?=\w))?(\w+|[@*#])(?:\[([^\]]*)\])?(:?[-=+?]|##?|%%?|//?|,,|\^\^|:|(?=\}?$))")


class Words(Protocol):
    """What expands the words inside the braces, such as a default or a pattern."""

    shell: Shell
    script: Script

    def value(self, span: Span) -> Text: ...

    def pattern(self, span: Span) -> str | None: ...


def expand(words: Words, span: Span) -> Text | list[Arg] | Span | None:
    """A value, an array's elements, the place of the default that applies, or None if it is not known."""
    form = _FORM.match(words.script.source, *span)
    if form is None:
        return None
    length, name, index, operator = form.groups()
    words.shell.search.referenced.add(name)
    variable = _lookup(words, name, form.span(3) if index else None)
    operand = (form.end(), span[1] - 1)
    listed = "@" in (name, index)
    if operator[-1:] in ("-", "=", "+"):
        return _alternative(words, name, variable, operator, operand, listed)
    if variable is None:
        return None
    if length or name == "#":
        return _length(variable)
    if operator[-1:] in ("", "?"):
        return _value(variable, listed)
    if listed:
        return _rest(variable, name, words.script.source[form.end() - 1 : span[1] - 1])
    return _transform(words, variable.value or Text(), operator, operand)


def _lookup(words: Words, name: str, index: Span | None) -> Variable | None:
    """The variable or the element; it has `items` only where the whole array is meant."""
    scope = words.shell.scope
    if name.isdigit() and int(name[:9]):
        return _element(scope.variables.get(ARGUMENTS), int(name[:9]) - 1)
    if name in ("@", "*", "#"):
        return scope.variables.get(ARGUMENTS)
    variable = scope.variables.get(name)
    if index and words.script.source[slice(*index)] in ("@", "*"):
        return variable
    position = arithmetic.evaluate(words.value(index), scope) if index else 0
    return None if position is None or position < 0 else _element(variable, position)


def _element(variable: Variable | None, position: int) -> Variable | None:
    if variable is None or variable.items is None:
        return variable if position == 0 else None
    if any(item.splits for item in variable.items[: position + 1]):
        # Like a variable that the script does not set, unless a branch or `shift` has made it differ.
        return None if variable.items[0].text == "$@" else Variable(Text.unknown("$*"), optional=True)
    return Variable(variable.items[position].value if position < len(variable.items) else None)


def _value(variable: Variable, listed: bool) -> Text | list[Arg] | None:
    if variable.items is not None:
        return list(variable.items) if listed else Text.join((item.value for item in variable.items), " ")
    if listed and variable.value is not None and not variable.value.known:
        return [Arg(variable.value, splits=True)]
    return variable.value or Text()


def _length(variable: Variable) -> Text | None:
    if variable.items is not None:
        return None if any(item.splits for item in variable.items) else Text.of(str(len(variable.items)))
    value = variable.value or Text()
    return Text.of(str(len(value))) if value.known else None


def _alternative(
    words: Words, name: str, variable: Variable | None, operator: str, operand: Span, listed: bool
) -> Text | list[Arg] | Span | None:
    if variable is None and operator[-1] == "+":
        return [Arg(Text.unknown(f"${{{name}[@]}}"), splits=True)] if listed else None
    if variable is None and operand[0] == operand[1] and words.shell.search.thorough:
        return None  # the defaults led to no launch, so the caller has to set more, perhaps this ${NAME:-}
    value = variable.value if variable else None
    if variable and value is not None and not any(piece.known for piece in value.pieces) and not value.known:
        # Set or empty, we cannot tell which; ${A[@]+"${A[@]}"} is the same either way.
        return _value(variable, listed) if listed else None
    present = value is not None and (bool(value) or operator[0] != ":")
    if operator[-1] == "+":
        return operand if present else Text()
    if variable and present:
        return _value(variable, listed)
    if operator[-1] == "=":
        value = words.value(operand)
        words.shell.assign(name, Variable(value))
        return value
    return operand


def _rest(variable: Variable, name: str, operation: str) -> list[Arg] | None:
    """${@:2} and ${ARRAY[@]:1}."""
    unknown = [Arg(Text.unknown(f"${name}"), splits=True)]
    if variable.items is None or not re.fullmatch(r":[1-9]\d?", operation):
        return unknown
    count = int(operation[1:]) - (name == "@")
    return unknown if any(item.splits for item in variable.items[:count]) else list(variable.items[count:])


def _transform(words: Words, value: Text, operator: str, operand: Span) -> Text | None:
    text = value.text
    if not value.known or len(text) > MAX_TRIMMED or operator == ":":
        return None
    if operator in (",,", "^^"):
        return Text.of(text.lower() if operator == ",," else text.upper())
    if operator[0] == "/":
        form = re.fullmatch(r"([\w ,.:=-]+)(?:/([\w ,.:=/-]*))?", words.script.source[slice(*operand)])
        return Text.of(text.replace(form[1], form[2] or "", -1 if operator == "//" else 1)) if form else None
    pattern = words.pattern(operand)
    if pattern is None:
        return None
    words.shell.search.spend(len(text) // 8)
    cuts = range(len(text) + 1)
    for cut in reversed(cuts) if operator in ("##", "%") else cuts:
        if fnmatch.fnmatchcase(text[:cut] if operator[0] == "#" else text[cut:], pattern):
            return value[cut:] if operator[0] == "#" else value[:cut]
    return value
