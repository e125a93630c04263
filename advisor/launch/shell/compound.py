"""Lists, conditionals, loops and the other statements that hold statements."""

import re
from collections.abc import Callable

from tree_sitter import Node

from advisor.launch.shell import arithmetic, conditions
from advisor.launch.shell.expansion import Expander
from advisor.launch.shell.scope import Scope, merge, unknown_words
from advisor.launch.text.process import Variable
from advisor.launch.text.slots import Slot
from advisor.launch.text.text import Text

MAX_UNROLLED = 16  # a longer list of values is followed once, with the value unknown
MAX_PASSES = 4
NODE_NUMBER = r"(?i)node_?(rank|id|index)"

Ways = tuple[Scope | None, Scope | None]  # after success, and after failure


def run(words: Expander, node: Node) -> None:
    shell = words.shell
    printed, undecided = len(shell.output), shell.undecided
    _HANDLERS.get(node.type, _not_understood)(words, node)
    one_way = node.type in ("list", "if_statement") and shell.undecided == undecided
    if node.type in _BRANCHING and not one_way and len(shell.output) > printed:
        shell.output[printed:] = [Text.unknown("$(...)")]


def _ways(words: Expander, node: Node) -> Ways:
    """Follow a condition, keeping apart what holds when it succeeds and when it fails."""
    shell = words.shell
    parts = [child for child in node.named_children if child.type != "comment"]
    if node.type == "negated_command" and parts:
        return _ways(words, parts[0])[::-1]
    if node.type == "list" and len(parts) == 2:
        with shell.search.nested():
            yes, no = _ways(words, parts[0])
        both = any(child.type == "&&" for child in node.children)
        then_yes, then_no = _ways(words, parts[1]) if shell.resume(yes if both else no) else (None, None)
        return (then_yes, merge([no, then_no])) if both else (merge([yes, then_yes]), then_no)
    shell.run(words.script, node)
    if not shell.live:
        return None, None
    status = None if shell.search.thorough else shell.scope.status
    shell.undecided += status is None
    ways = shell.scope, shell.fork()
    ways[0].status, ways[1].status = True, False
    return None if status is False else ways[0], None if status else ways[1]


def _list(words: Expander, node: Node) -> None:
    if len([child for child in node.named_children if child.type != "comment"]) == 1 + (node.type == "list"):
        words.shell.resume(*_ways(words, node))
    else:
        _not_understood(words, node)


def _condition(words: Expander, nodes: list[Node]) -> Ways:
    statements = [node for node in nodes if node.is_named and node.type != "comment"]
    words.shell.block(words.script, statements[:-1])
    return _ways(words, statements[-1]) if statements and words.shell.live else (words.shell.here(), None)


def _if(words: Expander, node: Node) -> None:
    shell = words.shell
    clauses = [child for child in node.children if child.type in ("elif_clause", "else_clause")]
    ends, rest = [], shell.here()
    for clause in [node, *clauses]:
        if not shell.resume(rest):
            break
        children = [child for child in clause.children if child not in clauses]
        then = next((index for index, child in enumerate(children) if child.type == "then"), 0)
        taken, rest = _condition(words, children[:then])
        if shell.resume(taken):
            shell.block(words.script, children[then:])
            ends.append(shell.here())
    if rest:
        rest.status = True
    shell.resume(*ends, rest)


def _case(words: Expander, node: Node) -> None:
    shell, span = words.shell, words.script.span
    subject = node.child_by_field_name("value")
    value = words.value(span(subject)) if subject and not shell.search.thorough else Text.unknown("")
    ends, rest, fallen = [], shell.here(), None
    by_node = subject and re.search(NODE_NUMBER, words.script.source[slice(*span(subject))])
    start = len(shell.search.found)
    for item in (child for child in node.children if child.type == "case_item"):
        patterns = item.children_by_field_name("value")
        answers = [conditions.matches(value, words.pattern(span(pattern))) for pattern in patterns]
        taken = rest.copy() if rest and (True in answers or None in answers) else None
        rest = None if True in answers else rest
        if shell.resume(taken, fallen):
            first = len(shell.search.found)
            shell.block(words.script, [child for child in item.children if child not in patterns])
            if by_node:  # every node runs the script, each in its own branch
                shell.search.place(
                    first, host=f"node {item.start_byte}", beside=frozenset(range(start, first))
                )
            fallen = shell.fork() if shell.live and item.children[-1].type in (";&", ";;&") else None
            ends.append(shell.here())
    shell.resume(*ends, rest)


def _body(words: Expander, node: Node) -> None:
    body = node.child_by_field_name("body")
    with words.shell.catching("continue"):
        words.shell.block(words.script, body.children if body else [])


def _for(words: Expander, node: Node) -> None:
    shell, script = words.shell, words.script
    variable, values = node.child_by_field_name("variable"), node.children_by_field_name("value")
    name = script.source[slice(*script.span(variable))] if variable else ""
    spans = script.words(values[0].start_byte, script.span(values[-1])[1]) if values else []
    items = [arg for span in spans for arg in words.fields(Slot(script.text, *span))]
    if not values or node.children[0].type == "select":
        items = [unknown_words("$@")]
    if len(items) > MAX_UNROLLED or any(item.splits for item in items):
        _repeat(words, node, lambda: shell.scope.forget(name))
        return
    with shell.catching("break"):
        for item in items:
            if shell.live:
                shell.assign(name, Variable(item.value))
                _body(words, node)


def _while(words: Expander, node: Node) -> None:
    _repeat(words, node, lambda: words.shell.block(words.script, node.children_by_field_name("condition")))


def _counted(words: Expander, node: Node) -> None:
    body = node.child_by_field_name("body")
    head = words.script.text[node.start_byte : body.start_byte if body else node.end_byte]

    def step() -> None:
        arithmetic.evaluate(head, words.shell.scope)

    _repeat(words, node, step)


def _repeat(words: Expander, node: Node, step: Callable[[], None]) -> None:
    """A loop that runs any number of times: go round until all that it changes has become unknown."""
    shell, search = words.shell, words.shell.search
    found, others = len(search.found), len(search.others)
    with shell.catching("break"):
        for _ in range(MAX_PASSES):
            del search.found[found:], search.others[others:]
            step()
            if not shell.live:
                break
            before = shell.fork()
            _body(words, node)
            shell.resume(before.copy(), shell.here())
            if shell.scope.same_as(before):
                break
    shell.scope.status = None


def _group(words: Expander, node: Node) -> None:
    if node.children and node.children[0].type == "((":
        _test(words, node)
    else:
        words.shell.block(words.script, node.children)


def _test(words: Expander, node: Node) -> None:
    start, end = words.script.span(node)
    scope, source = words.shell.scope, words.script.source
    if source.startswith("((", start):
        number = arithmetic.evaluate(words.value((start + 2, end - 2), '"'), scope)
        words.shell.scope.status = None if number is None else bool(number)
        return
    double = source.startswith("[[", start)
    spans = words.script.words(start + 1 + double, end - 1 - double)
    operands = [
        conditions.Operand(words.value(span), words.pattern(span) if double else None) for span in spans
    ]
    grouped = any(source[a] == "(" and b > a + 1 for a, b in spans)
    words.shell.search.others.append(tuple(operand.value.text for operand in operands))
    words.shell.scope.status = None if grouped else conditions.decide(operands)


def _pipeline(words: Expander, node: Node) -> None:
    shell = words.shell
    stdin = shell.stdin
    for stage in (child for child in node.named_children if child.type != "comment"):
        shell.stdin = shell.printed(lambda: shell.subshell(lambda: shell.run(words.script, stage)))  # noqa: B023
    shell.output.append(shell.stdin or Text())
    shell.stdin, shell.scope.status = stdin, None


def _subshell(words: Expander, node: Node) -> None:
    words.shell.subshell(lambda: words.shell.block(words.script, node.children))


def _function(words: Expander, node: Node) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if name and body:
        words.shell.functions[words.script.source[slice(*words.script.span(name))]] = words.script, body


def _not_understood(words: Expander, node: Node) -> None:
    """Any of the statements within may or may not run."""
    shell = words.shell
    shell.search.note("script-not-understood", words.script.text[slice(*words.script.span(node))])
    shell.scope.complete = False
    for child in node.named_children:
        if child.named_child_count and shell.live:
            skipped = shell.fork()
            shell.run(words.script, child)
            shell.resume(skipped, shell.here())
    shell.scope.status = None


_BRANCHING: dict[str, Callable[[Expander, Node], None]] = {
    "if_statement": _if,
    "case_statement": _case,
    "while_statement": _while,
    "c_style_for_statement": _counted,
    "for_statement": _for,
    "list": _list,
}
_HANDLERS = {
    **_BRANCHING,
    "negated_command": _list,
    "compound_statement": _group,
    "test_command": _test,
    "pipeline": _pipeline,
    "subshell": _subshell,
    "function_definition": _function,
}
