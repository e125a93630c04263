"""NAME=VALUE: alone, in front of a command, or after `export` and its relatives."""

import re
import shlex
from collections.abc import Sequence

from advisor.launch.shell.expansion import Expander
from advisor.launch.shell.scope import array, unknown_words
from advisor.launch.shell.script import Script, Span
from advisor.launch.text.process import Arg, Variable, split_assignment
from advisor.launch.text.slots import Element, Slot, Statement, assignment
from advisor.launch.text.text import Text

DECLARING = frozenset({"export", "declare", "typeset", "local", "readonly"})
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\[[^\]]*\])?(\+?)=")


def export(word: str) -> str:
    return f"export {assignment(word)}"


def match(script: Script, span: Span) -> re.Match[str] | None:
    return _ASSIGNMENT.match(script.source, *span)


def prefix(words: Expander, span: Span, shadowed: dict[str, Variable | None]) -> None:
    """An assignment that holds for one command; `shadowed` keeps what to put back."""
    variables = words.shell.scope.variables
    name, variable = _evaluate(words, span, Slot(words.script.text, *span))
    shadowed.setdefault(name, variables.get(name))
    words.shell.assign(name, variable)
    variables[name] = variables[name]._replace(exported=True)


def declare(words: Expander, statement: Sequence[Span], spans: Sequence[Span], keyword: str) -> None:
    """`export` and its relatives, whose arguments are all expanded before any is assigned."""
    shell, script = words.shell, words.script
    options = [span for span in spans if script.source[span[0]] in "-+"]
    letters = "".join(script.source[a + 1 : b] for a, b in options if script.source[a] == "-")
    exporting = keyword == "export" or "x" in letters
    hiding = (keyword == "export" and "n" in letters) or any(script.source[a:b] == "+x" for a, b in options)
    local = keyword in ("local", "declare", "typeset") and "g" not in letters and bool(shell.locals)
    if set(letters) & set("fFp"):
        return
    named: list[tuple[str, Variable | None, Slot]] = []
    for span in spans:
        slot = Slot(script.text, *span)
        if len(spans) == len(options) + 1:
            slot = Statement(
                script.text, statement[0][0], statement[-1][1], export if exporting else assignment
            )
        if match(script, span):
            named.append((*_evaluate(words, span, slot), slot))
        elif span not in options:
            named += _computed(words, span, slot)
    for name, variable, slot in named:
        if local:
            shell.locals[-1].setdefault(name, shell.scope.variables.get(name))
        if variable is not None or local:
            shell.assign(name, variable or Variable(None))
        if keyword != "export" and set(letters) & set("Ainlu"):
            _typed(words, name, letters)
        if exporting or hiding:
            old = shell.scope.variables.get(name) or Variable(Text.unknown(f"${name}"), optional=True)
            definitions = tuple(dict.fromkeys((*old.definitions, slot)))
            shell.scope.variables[name] = old._replace(exported=not hiding, definitions=definitions)
    shell.scope.status = True


def assign_all(words: Expander, spans: Sequence[Span]) -> None:
    """A statement of assignments alone, each of which sees the one before."""
    for span in spans:
        kind = Statement if len(spans) == 1 else Slot
        words.shell.assign(*_evaluate(words, span, kind(words.script.text, *span, assignment)))


def _typed(words: Expander, name: str, letters: str) -> None:
    """Maps, references and values that the shell converts are not followed, but for plain integers."""
    variable = words.shell.scope.variables.get(name)
    if not (variable and variable.value and variable.value.text.isdigit() and not set(letters) & set("An")):
        words.shell.scope.forget(name)


def _computed(words: Expander, span: Span, slot: Slot) -> list[tuple[str, Variable | None, Slot]]:
    """`export NAME`, `export "NAME=VALUE"` and `export $(...)`."""
    named: list[tuple[str, Variable | None, Slot]] = []
    for arg in words.fields(Slot(words.script.text, *span)):
        name, value = split_assignment(arg.value)
        if name.isidentifier():
            named.append((name, None if value is None else Variable(value, definitions=(slot,)), slot))
        elif not arg.value.known:
            words.shell.scope.complete = False
            words.shell.search.note(
                "input-not-read", arg.value, what="The list of variables that this line declares"
            )
    return named


def _evaluate(words: Expander, span: Span, slot: Slot) -> tuple[str, Variable]:
    script = words.script
    form = match(script, span)
    assert form
    name, start, end = form[1], form.end(), span[1]
    old = words.shell.scope.variables.get(name)
    if form[2]:
        return name, array([unknown_words(f"${{{name}[@]}}")])
    if script.source.startswith("(", start, end):
        spans = script.words(start + 1, end - 1)
        items = [arg for at in spans for arg in words.fields(Element(script.text, *at, shlex.quote))]
        if any(script.source[at[0]] == "[" for at in spans):
            items = [unknown_words(f"${{{name}[@]}}")]
        earlier = _elements(old) if form[3] else ()
        words.shell.search.spend(len(earlier) // 32)
        return name, array([*earlier, *items])
    value = words.value((start, end))
    if form[3] and old and old.value:
        words.shell.search.spend(len(old.value.pieces) // 8)
        value = words.shell.search.limited(old.value + value)
    written = None if form[3] else Slot(script.text, *span, assignment)
    return name, Variable(value, written=written, definitions=(slot,))


def _elements(variable: Variable | None) -> Sequence[Arg]:
    if variable is None or variable.value is None:
        return ()
    return variable.items or [Arg(variable.value, splits=not variable.value.known)]
