"""The ways in which one small edit might be written, the most natural first."""

import difflib
import itertools
import re
from collections.abc import Iterable, Iterator

from advisor.launch.model import Edit, ReplaceArgs, SetVariable
from advisor.launch.text.context import Found, State
from advisor.launch.text.text import Splice, Text

JSON_WORD = re.compile(r"((?:--?[\w.-]+=)?)(\s*\{.*\}\s*)", re.DOTALL)
_FLAG = r"""["']?--[a-z]"""
MAX_COMBINATIONS = 4

Candidates = Iterator[list[Splice]]


def candidates(found: Found, edit: Edit, goal: State) -> Candidates:
    if isinstance(edit, SetVariable):
        return _unset(found, edit.name) if edit.value is None else _set(found, edit.name, edit.value)
    if found.reshape:
        return iter([found.reshape(goal.args)])
    if edit.start == edit.stop:
        return _insert(found, edit)
    arg = found.process.args[edit.start]
    if not edit.words:
        return _each(slot.remove() for slot in arg.slots)
    return itertools.chain(
        _within(arg.value, edit.words[0]), _each(s.replace(edit.words[0]) for s in arg.slots)
    )


def _each(groups: Iterable[Iterator[Splice]]) -> Candidates:
    return ([splice] for group in groups for splice in group)


def _insert(found: Found, edit: ReplaceArgs) -> Candidates:
    previous = (*found.head[-1:], *found.process.args)[edit.start]
    # At the command itself if that is spelled out: an array's last element may have been added in a branch.
    whole_command = set(previous.slots) & set(found.head[-1].slots)
    for slot in previous.slots if whole_command else previous.slots[::-1]:
        for splice in slot.add(edit.words):
            yield from _each([_flag_to_a_line(splice)])
            yield [splice]


def _flag_to_a_line(splice: Splice) -> Iterator[Splice]:
    """New flags on lines of their own, where YAML has folded such lines into one string or list."""
    text = splice.document.text
    line = text[text.rfind("\n", 0, splice.start) + 1 : splice.start]
    if (lead := re.match(rf"( +){_FLAG}", line)) and "\n" not in splice.text:
        yield splice._replace(text=re.sub(f" (?={_FLAG})", f"\n{lead[1]}", splice.text))


def _within(old: Text, new: str) -> Candidates:
    """Change only what differs, each part where it is defined."""
    is_json = JSON_WORD.fullmatch(old.text) and JSON_WORD.fullmatch(new)
    token = r'"(?:[^"\\]|\\.)*"|[\w.+-]+|\S' if is_json else r"[^=]+|="
    ours, theirs = list(re.finditer(token, old.text)), list(re.finditer(token, new))
    matcher = difflib.SequenceMatcher(None, [m[0] for m in ours], [m[0] for m in theirs], autojunk=False)
    changes = []
    for kind, first, last, begin, end in matcher.get_opcodes():
        if kind != "equal":
            start = ours[first].start() if kind == "replace" else ours[first - 1].end() if first else 0
            stop = ours[last - 1].end() if last > first else start
            text = new[theirs[begin].start() : theirs[end - 1].end()] if end > begin else ""
            changes.append(list(old.splices(start, stop, text)))
    return (list(choice) for choice in itertools.islice(itertools.product(*changes), MAX_COMBINATIONS))


def _set(found: Found, name: str, value: str) -> Candidates:
    word, old = f"{name}={value}", found.process.env.get(name)
    if old and old.value and old.certain:
        yield from _within(old.value, value)
    if old and old.written:
        yield from _each([old.written.replace(word)])
    yield from _each(slot.add([word]) for slot in found.process.homes)


def _unset(found: Found, name: str) -> Candidates:
    definitions = found.process.env[name].definitions
    removals = [list(itertools.islice(slot.remove(), 1)) for slot in definitions]
    everywhere = [splice for removal in removals for splice in removal]
    yield everywhere
    yield from removals[::-1]
    for (splice,) in _each(slot.add([name]) for slot in found.process.unsets):
        yield [splice, *everywhere]
        yield [splice]
