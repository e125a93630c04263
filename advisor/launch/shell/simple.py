"""A simple command: its assignments, and the function, builtin or program that it calls."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from advisor.launch.shell import assignments, builtins, redirects
from advisor.launch.shell.expansion import Expander
from advisor.launch.shell.scope import unknown_words
from advisor.launch.shell.script import Span
from advisor.launch.shell.state import Shell
from advisor.launch.text.process import Arg, Process, Variable
from advisor.launch.text.slots import Above, Ahead, Argument, Slot, Statement, assignment
from advisor.launch.text.text import Text

STOPS = r"(?i)^\S*(kill|stop|clean|shutdown|teardown|terminate|cancel)|^(wait|fg|rm|down)$"


def run(words: Expander, node: Node) -> None:
    shell, script = words.shell, words.script
    start, end = script.span(node)
    stdin = shell.stdin
    lines: list[list[Span]] = [[]]
    # The words lie between the redirections, and may be several commands that the grammar took for one.
    for child in [*(child for child in node.children if child.type.endswith("_redirect")), None]:
        first, *others = script.lines(start, child.start_byte if child else end)
        lines[-1] += first
        lines += others
        if child:
            start, shell.stdin = child.end_byte, redirects.supplied(words, child) or shell.stdin
    if node == shell.last:
        lines[-1] += shell.trailing
    if node.has_error and _unbalanced(node):
        shell.search.note("script-not-understood", script.text[slice(*script.span(node))])
    for spans in lines:
        if spans and shell.live:
            _command(words, spans, damaged=node.has_error and _unbalanced(node))
    shell.stdin = stdin


def _unbalanced(node: Node) -> bool:
    """An error within a word is the grammar's, and the scanner reads the word; one between words is real."""
    return any(child.is_error or child.is_missing for child in node.children)


def _command(words: Expander, spans: Sequence[Span], damaged: bool) -> None:
    shell, script = words.shell, words.script
    shell.search.spend(len(spans))
    count = next((n for n, span in enumerate(spans) if not assignments.match(script, span)), len(spans))
    shell.scope.status = True
    if count == len(spans):
        assignments.assign_all(words, spans)
        return
    keyword = script.source[slice(*spans[count])]
    if keyword in assignments.DECLARING:
        assignments.declare(words, spans, spans[count + 1 :], keyword)
        return
    args = [arg for span in spans[count:] for arg in words.fields(Argument(script.text, *span))]
    if not args:
        return
    if damaged:
        args.append(unknown_words("..."))
    shadowed: dict[str, Variable | None] = {}
    for span in spans[:count]:
        assignments.prefix(words, span, shadowed)
    if args[0].text in shell.functions:
        shell.call(args[0].text, args[1:])
    elif re.match(r"--?[A-Za-z]", args[0].text):
        _stranded(words, args[0].value)
    elif not builtins.run(shell, args):
        _program(words, spans, count, args)
    shell.restore(shadowed)


def _stranded(words: Expander, flag: Text) -> None:
    search = words.shell.search
    search.stranded.append(flag)
    if words.shell.launched == len(search.found) + len(search.others) and search.found[-1].stranded is None:
        search.found[-1] = search.found[-1]._replace(stranded=flag)
    words.shell.scope.status = False


def _program(words: Expander, spans: Sequence[Span], prefixes: int, args: Sequence[Arg]) -> None:
    shell, text = words.shell, words.script.text
    scope, parent, search = shell.scope, shell.parent, shell.search
    search.spend(len(scope.variables) // 8)
    scalars = {
        name: held for name, held in scope.variables.items() if held.value is not None and held.items is None
    }
    env = {name: variable for name, variable in scalars.items() if variable.exported is not False}
    ahead: list[Slot] = [Ahead(text, *spans[prefixes], assignment)]
    exports = [
        slot
        for variable in env.values()
        for slot in variable.definitions
        if isinstance(slot, Statement) and slot.text is text and slot.spell is assignments.export
    ]
    homes = [
        *(ahead if prefixes else []),
        *sorted(exports, key=lambda slot: (_depth(slot), -slot.start))[:2],
        *parent.homes,
        Above(text, spans[0][0], spans[-1][1], assignments.export),
        *ahead,
    ]
    process = Process(
        tuple(args),
        env,
        scope.folder,
        scope.complete,
        tuple(homes),
        (
            Above(text, spans[0][0], spans[-1][1], "unset {}".format),
            Ahead(text, *spans[prefixes], "env -u {}".format),
        ),
        shell.stdin,
        parent.container,
        {name: variable for name, variable in scalars.items() if variable.exported is False},
    )
    count = len(search.found)
    shell.follow(search, process)
    if len(search.found) > count:
        shell.launched = len(search.found) + len(search.others)
    _keep_count(shell, count, args)
    shell.output.append(Text.unknown("$(...)"))
    scope.status = True if args[0].text == "mkdir" else None
    if args[0].text == "exec" and len(args) > 1:
        shell.jump("exit")


def _keep_count(shell: Shell, first: int, args: Sequence[Arg]) -> None:
    """Note what runs beside the launches that a program has started, or that it may have stopped others."""
    scope, search = shell.scope, shell.search
    if new := [found.place for found in search.found[first:]]:
        earlier = frozenset(range(first))
        search.place(first, beside=scope.running & earlier, instead_of=earlier - scope.started)
        scope.started |= {place.number for place in new}
        scope.running |= {place.number for place in new if place.detached}
    elif any(re.search(STOPS, arg.text) for arg in args[:3]) and "-0" not in [arg.text for arg in args[:3]]:
        scope.running = frozenset()


def _depth(slot: Slot) -> int:
    """Its indentation: an export within a branch is a poor neighbour for a new one."""
    return slot.start - slot.text.text.rfind("\n", 0, slot.start)
