"""Heredocs, and output that is sent to a file which the script then uses."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from advisor.launch.shell.expansion import Expander
from advisor.launch.shell.script import Span
from advisor.launch.text.text import Layer, Text


def run(words: Expander, node: Node) -> None:
    shell = words.shell
    body = node.child_by_field_name("body")
    redirects = list(_redirects(node))
    outer, trailing, last = shell.stdin, shell.trailing, shell.last
    for redirect in redirects:
        shell.stdin = supplied(words, redirect) or shell.stdin
    shell.trailing = [span for redirect in redirects for span in _arguments(words, redirect)]
    # The grammar hangs a redirection on a whole list or pipeline; it belongs to the last command.
    shell.last = _last_command(body)
    output = shell.printed(lambda: shell.block(words.script, [body] if body else []))
    shell.stdin, shell.trailing, shell.last = outer, trailing, last
    for redirect in redirects:
        output = _write(words, redirect, output)
    for redirect in redirects:
        if redirect.type == "heredoc_redirect":
            output = _rest_of_line(words, redirect, output)
    shell.output.append(output)


def _rest_of_line(words: Expander, heredoc: Node, output: Text) -> Text:
    """The grammar puts what follows `<<EOF` on its line, as in `| bash` or `|| exit`, inside the heredoc."""
    shell = words.shell
    for pipeline in (child for child in heredoc.children if child.type == "pipeline"):
        outer, shell.stdin, output = shell.stdin, output, Text()
        shell.block(words.script, [pipeline])
        shell.stdin = outer
    if (right := heredoc.child_by_field_name("right")) and shell.live:
        skipped = shell.fork()
        shell.run(words.script, right)
        shell.resume(skipped, shell.here())
    return output


def _redirects(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        if child.type.endswith("_redirect"):
            yield child
            yield from _redirects(child)


def _last_command(node: Node | None) -> Node | None:
    while node and node.type in ("list", "pipeline", "negated_command") and node.named_children:
        node = node.named_children[-1]
    return node


def _words(words: Expander, nodes: list[Node]) -> list[Span]:
    return words.script.words(nodes[0].start_byte, words.script.span(nodes[-1])[1]) if nodes else []


def _arguments(words: Expander, redirect: Node) -> list[Span]:
    """In `command >log --flag`, the grammar counts --flag among the destinations."""
    destinations = _words(words, redirect.children_by_field_name("destination"))
    return destinations[1:] + _words(words, redirect.children_by_field_name("argument"))


def supplied(words: Expander, redirect: Node) -> Text | None:
    """The standard input that a redirection gives."""
    script = words.script
    if redirect.type == "herestring_redirect":
        spans = _words(words, redirect.named_children[-1:])
        return words.value(spans[0]) + Text.of("\n") if spans else None
    parts = {child.type: child for child in redirect.children}
    if "<" in parts and (spans := _words(words, redirect.children_by_field_name("destination"))):
        shell = words.shell
        text = shell.search.read(words.value(spans[0]), shell.scope.folder, shell.parent.container)
        return text or Text.unknown("...")
    if not {"heredoc_start", "heredoc_body", "heredoc_end"} <= parts.keys():
        return None
    start, end = (
        script.source.rfind("\n", 0, parts[name].start_byte) + 1 for name in ("heredoc_body", "heredoc_end")
    )
    if re.search(r"""['"\\]""", script.source[slice(*script.span(parts["heredoc_start"]))]):
        text = script.text[start:end].inside(Layer(str))
    else:
        text = words.value((start, end), "heredoc")
    return text.sub(r"(?m)^\t+", lambda _: "") if "<<-" in parts else text


def _write(words: Expander, redirect: Node, output: Text) -> Text:
    """What is left of standard output after the redirection."""
    operator = re.match(r"(?:1|&)?(>>?)(&?)", words.script.source[slice(*words.script.span(redirect))])
    if operator is None:
        return output
    spans = _words(words, redirect.children_by_field_name("destination"))
    if spans and not operator[2]:
        search, name = words.shell.search, words.value(spans[0]).text.rpartition("/")[2]
        earlier = (
            search.written.get(name, Text.unknown("...") + Text.of("\n")) if operator[1] == ">>" else Text()
        )
        search.spend(len(earlier.pieces) // 8)
        search.written[name] = search.limited(earlier + output)
    return Text()
