"""Making edits in an input's text.

Each way of placing an edit is tried in turn, and the result is read again. It is kept only if the launch
has become exactly what was asked for, and no other launch or command has changed against its own wishes.
That shows it for the defaults of a script's switches; `Safety` answers for their other values.
"""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence

from advisor.errors import InputError
from advisor.launch import inputs
from advisor.launch.inputs import Input
from advisor.launch.model import Edit, ReplaceArgs, SetVariable
from advisor.launch.rewrite import placements
from advisor.launch.rewrite.safety import Repair, Safety
from advisor.launch.text.context import ReadContext, State
from advisor.launch.text.text import Splice

MAX_ATTEMPTS = 60  # readings for one edit


def rewrite(
    given: Input, text: str, edits: Mapping[int, Sequence[Edit]]
) -> tuple[str, tuple[tuple[int, Edit], ...]]:
    """The new text, and the edits that could not be placed."""
    if not any(edits.values()):
        return text, ()
    rewriter = _Rewriter(given, inputs.search(given, text), edits)
    pending = [(index, number) for index, wanted in edits.items() for number in range(len(wanted))]
    # New variables go in first, while those that they replace still mark the place.
    for index, number in sorted(pending, key=lambda at: getattr(edits[at[0]][at[1]], "value", "") is None):
        if number not in rewriter.done[index]:
            rewriter.make(index, number)
    skipped = tuple(
        (index, edits[index][number]) for index, number in pending if number not in rewriter.done[index]
    )
    return rewriter.search.document.text, skipped


class _Rewriter:
    def __init__(self, given: Input, search: ReadContext, edits: Mapping[int, Sequence[Edit]]) -> None:
        self.given, self.search, self.edits = given, search, edits
        self.originals = [found.state() for found in search.found]
        self.done: list[list[int]] = [[] for _ in search.found]
        self.attempts = 0
        self.repair = _as_repair(self.originals, edits)

    def make(self, index: int, number: int) -> None:
        self.attempts = 0
        edit = self.edits[index][number]
        if isinstance(edit, ReplaceArgs):
            made = [self.edits[index][other] for other in self.done[index]]
            shift = sum(
                len(other.words) - (other.stop - other.start)
                for other in made
                if isinstance(other, ReplaceArgs) and other.stop <= edit.start
            )
            edit = ReplaceArgs(edit.start + shift, edit.stop + shift, edit.words)
        found = self.search.found[index]
        steps = (
            [edit] if found.reshape or isinstance(edit, SetVariable) else _single_words(found.state(), edit)
        )
        for result in self._attempt(self.search, index, steps):
            done = [self._explain(result, at, [number] * (at == index)) for at in range(len(self.done))]
            if None not in done:
                self.search, self.done = result, [numbers or [] for numbers in done]
                return

    def _explain(self, result: ReadContext, index: int, extra: list[int]) -> list[int] | None:
        """Which of its edits a launch has now had; None if it has changed in another way."""
        wanted, done = self.edits.get(index, ()), self.done[index] + extra
        for numbers in [done, *([*done, number] for number in range(len(wanted)) if number not in done)]:
            if _same(
                result.found[index].state(), _apply(self.originals[index], [wanted[at] for at in numbers])
            ):
                return numbers
        return None

    def _attempt(self, search: ReadContext, index: int, steps: Sequence[Edit]) -> Iterator[ReadContext]:
        if not steps:
            yield search
            return
        found = search.found[index]
        goal = _apply(found.state(), steps[:1])
        if goal == found.state():
            yield from self._attempt(search, index, steps[1:])
            return
        safety = Safety(search, found, self.repair)
        for splices in placements.candidates(found, steps[0], goal):
            text = _splice(search, splices)
            if text is None or self.attempts >= MAX_ATTEMPTS or not safety.permits(splices):
                continue
            self.attempts += 1
            try:
                result = inputs.search(self.given, text)
            except InputError:
                continue
            if _undisturbed(search, result) and _same(result.found[index].state(), goal):
                yield from self._attempt(result, index, steps[1:])


def _as_repair(states: Sequence[State], edits: Mapping[int, Sequence[Edit]]) -> Repair:
    flags, variables, adds = set(), set(), False
    for index, wanted in edits.items():
        for edit in wanted:
            if isinstance(edit, SetVariable):
                variables.add(edit.name)
                adds |= edit.value is not None
            else:
                words = (*states[index].args[edit.start : edit.stop], *edit.words)
                flags |= {flag[0] for word in words if (flag := re.match(r"--?[A-Za-z][\w-]*", word))}
                adds |= bool(edit.words)
    names = flags | variables
    return Repair(names, variables, adds and len(names) > 1, sum(map(bool, edits.values())))


def _single_words(state: State, edit: ReplaceArgs) -> list[Edit]:
    """The edit as replacements and removals of one word each, and at most one insertion."""
    old, new, stop = list(state.args[edit.start : edit.stop]), list(edit.words), edit.stop
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
        stop -= 1
    start, common = edit.start, min(len(old), len(new))
    steps: list[Edit] = [ReplaceArgs(start + at, start + at + 1, (new[at],)) for at in range(common)]
    steps += [ReplaceArgs(at, at + 1, ()) for at in reversed(range(start + common, stop))]
    return [*steps, ReplaceArgs(stop, stop, tuple(new[common:]))] if new[common:] else steps


def _apply(state: State, edits: Sequence[Edit]) -> State:
    args, env = list(state.args), dict(state.env)
    replacements = [edit for edit in edits if isinstance(edit, ReplaceArgs)]
    for change in sorted(replacements, key=lambda edit: (edit.start, edit.stop))[::-1]:
        args[change.start : change.stop] = change.words
    for edit in edits:
        if isinstance(edit, SetVariable) and edit.value is None:
            env.pop(edit.name, None)
        elif isinstance(edit, SetVariable):
            env[edit.name] = edit.value
    return State(tuple(args), env)


def _same(one: State, other: State) -> bool:
    return one.env == other.env and [*map(_meaning, one.args)] == [*map(_meaning, other.args)]


def _meaning(word: str) -> str:
    """JSON is the same however it is spaced, so the user's spacing may stay."""
    if match := placements.JSON_WORD.fullmatch(word):
        with contextlib.suppress(ValueError, RecursionError):
            return match[1] + json.dumps(json.loads(match[2]), sort_keys=True)
    return word


def _undisturbed(before: ReadContext, after: ReadContext) -> bool:
    def outline(search: ReadContext) -> object:
        launches = [(found.engine.name, found.entry, found.stranded is None) for found in search.found]
        return search.others, launches, [finding.code for finding in search.findings]

    return outline(before) == outline(after)


def _splice(search: ReadContext, splices: Sequence[Splice]) -> str | None:
    """The input's text with the changes made; None if they overlap or lie in another file."""
    text = search.document.text
    newline = re.search(r"\r\n?|\n|$", text)
    limit = len(text)
    for document, start, end, new in sorted(splices, key=lambda splice: splice[1:3])[::-1]:
        if document is not search.document or end > limit:
            return None
        text = text[:start] + new.replace("\n", (newline and newline[0]) or "\n") + text[end:]
        limit = start
    return text if splices else None
