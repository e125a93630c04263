"""The branches and assignments of the scripts in a file, whether or not they would run.

Reading a launch follows one way through a script. An edit also has to be right on the others.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from advisor.launch.shell.script import Script
from advisor.launch.text.text import Document, Text

_BRANCHES = ("elif_clause", "else_clause", "case_item", "do_group", "expansion")


class Assignment(NamedTuple):
    name: str
    place: range
    appends: bool


class Outline:
    """Every place is a range of offsets in the file."""

    def __init__(self, document: Document, scripts: Iterable[Text]) -> None:
        self._document = document
        self.misread = False  # the grammar failed somewhere, so a branch may be missing
        self.scripts: list[range] = []
        self.assignments: list[Assignment] = []
        self._branches: list[range] = []
        self._functions: list[tuple[str, range]] = []
        self._calls: list[tuple[str, range]] = []
        for text in scripts:
            self.scripts += self._place(text, 0, len(text))
            pending = [Script(text).root]
            self.misread |= pending[0].has_error
            while pending:
                self._note(text, node := pending.pop())
                pending += node.named_children
        self.assignments = list(dict.fromkeys(self.assignments))  # the same script may be given twice

    def conditions(self, at: int, called: frozenset[str] = frozenset()) -> set[range]:
        """The branches that have to be taken for the text at this offset to count."""
        branches = {branch for branch in self._branches if at in branch}
        for name, body in self._functions:
            if at in body and name not in called:
                calls = [place.start for each, place in self._calls if each == name]
                branches.update(*[self.conditions(call, called | {name}) for call in calls] or [{body}])
        return branches

    def _note(self, text: Text, node: Node) -> None:
        def word(field: str) -> str:
            child = node.child_by_field_name(field)
            return text.text[child.start_byte : child.end_byte] if child else ""

        for start, end in _conditional_parts(node):
            self._branches += self._place(text, start, end)
        if node.type not in ("variable_assignment", "expansion", "function_definition", "command"):
            return
        source = text.text[node.start_byte : node.end_byte]
        for place in self._place(text, node.start_byte, node.end_byte):
            if node.type == "command":
                self._calls.append((word("name"), place))
            elif node.type == "function_definition":
                self._functions.append((word("name"), place))
                self._branches += [place] if re.search(r"\breturn\b", source) else []
            elif form := re.match(r"(?:\$\{)?(\w+)(?:\[[^\]]*\])?(\+|:)?=", source):
                self.assignments.append(Assignment(form[1], place, form[2] == "+"))

    def _place(self, text: Text, start: int, end: int) -> list[range]:
        """Empty for text that stands in another file."""
        ends = [
            [each for each in text.splices(at, at + 1, "") if each.document is self._document][-1:]
            for at in (start, min(end, len(text)) - 1)
        ]
        return [range(first.start, last.end) for first, last in zip(*ends, strict=False)]


def _conditional_parts(node: Node) -> Iterator[tuple[int, int]]:
    if node.type in _BRANCHES:
        yield node.start_byte, node.end_byte
    elif node.type == "if_statement":
        marks = [each for each in node.children if each.type in ("then", "fi", *_BRANCHES)]
        if marks[1:]:
            yield marks[0].start_byte, marks[1].start_byte
    elif node.type == "list" and node.child_count > 2:
        # In `a && b && c`, c runs only after b has.
        last = node
        while node.children[1].type == "&&" and last.parent and _is_chain(last.parent):
            last = last.parent
        yield node.children[-1].start_byte, last.end_byte


def _is_chain(node: Node) -> bool:
    return node.type == "redirected_statement" or (node.type == "list" and node.children[1].type == "&&")
