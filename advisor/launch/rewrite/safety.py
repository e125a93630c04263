"""Whether a change to a file is safe under every value of the file's own switches.

These tests read the text and run nothing. Where they are in doubt they say no, and the finding stays.

An edit is not made if it would remove an expansion such as `${BLOCK:-48}`, if something else reads or may
set the variable, if a branch decides whether the setting is given, or if another service shares the place.
Fixes are chosen for the switches' defaults, so a flag that is added for `${MODEL:-...}` is also passed for
any other model. A script that this one starts is not searched for the variables that it inherits.
"""

import bisect
import functools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from advisor.catalog.engines import Engine
from advisor.launch.rewrite.outline import Outline
from advisor.launch.text.context import Found, ReadContext
from advisor.launch.text.slots import Ahead, Argument, Element, Slot, Statement
from advisor.launch.text.text import Splice, Text

_EXPANSION = r"`(?!#)|\$(?!['\"])(?:\{?(\w+)(?![\w:+?=-]))?"
_READ = r"(?:\$\{{?[#!]?|\$\(|\bprintenv +|-v +|environ\W{{1,3}}(?:get\W+)?|getenv\W+|\(\([^()\n]*\b){}\b"
_NAMED = r"(?m)^(?![ \t]*(?:unset|export)\b|.*name\W*:).*[ ='\"]{}(?![\w=]|['\"]?:)"
_SOURCES = r"(?m)(?:^|[;&|]|\bthen)[ \t]*(?:source|\.) +(?!\S*activate)"
_LINE = r"(?:.*\\[ \t]*\r?\n)*.*\n?"  # with its continuations
# A line that only tells of something, or looks for it.
_TELLS = r"[ \t]*(?:#|(?:echo|printf|pgrep|pkill)\b(?!.*(?:\| *(?:ba)?sh\b|;|&&|\|\|| -v )))"


class Repair(NamedTuple):
    """All the edits that belong together."""

    names: Collection[str]  # of the flags and variables that they touch
    variables: Collection[str]
    moves: bool  # a setting goes to another place, or several settings change at once
    launches: int  # that ask for it


class Safety:
    def __init__(self, search: ReadContext, found: Found, repair: Repair) -> None:
        self._search, self._repair, self._text = search, repair, search.document.text
        self._lines = [range(*line.span()) for line in re.finditer(_LINE, self._text)]
        slots = [slot for each in search.found for slot in _slots(each)]
        shell = (Argument, Element, Ahead, Statement)
        scripts = {id(slot.text): slot.text for slot in slots if isinstance(slot, shell)}
        whole = [search.document.whole()] if search.is_script else []
        self._outline = Outline(search.document, [*whole, *scripts.values()])
        heads = [self._offsets(_written(arg.slots, arg.value)) for arg in found.head[-1:]]
        self._head = max((at for each in heads for at in each), default=0)
        self._conditions = self._outline.conditions(self._head)
        values = [each for one in search.found for each in _values(one)]
        self._in_launches = {self._line(at) for at in self._offsets([*values, *_written(slots)])}

    def permits(self, splices: Sequence[Splice]) -> bool:
        if any(self._is_read_elsewhere(name) or self._is_named(name) for name in self._repair.variables):
            return False
        return all(map(self._permits, splices)) and not (self._is_switched and self._repair.moves)

    def _permits(self, splice: Splice) -> bool:
        removed = self._text[splice.start : splice.end]
        if not self._is_constant(removed):
            return False
        at = splice.start if removed else splice.start - 1
        around = self._outline.conditions(at) & self._outline.conditions(splice.start)
        if not removed and (self._is_switched or not around <= self._conditions):
            return False
        holders = {each.name for each in self._outline.assignments if at in each.place}
        if splice.text and any(self._is_read_elsewhere(name, told=True) for name in self._carriers(holders)):
            return False
        in_script = any(at in script for script in self._outline.scripts)
        if in_script and self._has_other_launch and self._line(at) != self._line(self._head):
            return False
        if self._search.is_yaml:
            from advisor.launch.rewrite.sharing import users

            return users(self._text, at) <= self._repair.launches
        return True

    def _is_constant(self, text: str) -> bool:
        """Whether the text means the same whatever the caller sets."""
        for name in re.findall(_EXPANSION, text):
            given = [each.place for each in self._outline.assignments if each.name == name]
            if len(given) != 1 or len(list(self._find(rf"(?<![\w${{-]){name}\b"))) > 1:
                return False
            value = self._text[given[0].start : given[0].stop]
            if re.search("[$`]", value) or not self._outline.conditions(given[0].start) <= self._conditions:
                return False
        return True

    def _is_read_elsewhere(self, name: str, told: bool = False) -> bool:
        """Whether more than a launch reads the variable. With `told`, printing it does not count."""
        reads = list(self._find(_READ.format(re.escape(name)), told))
        in_another_file = not (reads or told) and name in self._search.referenced
        return in_another_file or any(self._line(at) not in self._in_launches for at in reads)

    def _is_named(self, name: str) -> bool:
        """Whether anything is given the variable's name, as in `docker run -e NAME` or `which=NAME`."""
        commands = self._find(_NAMED.format(re.escape(name)), told=True)
        return any(self._line(at) not in self._in_launches for at in commands)

    def _carriers(self, names: set[str]) -> set[str]:
        """These variables, and all that are given a value made of one of them."""
        reads = [at for name in names for at in self._find(_READ.format(name))]
        more = names | {each.name for each in self._outline.assignments for at in reads if at in each.place}
        return names if more == names else self._carriers(more)

    @functools.cached_property
    def _is_switched(self) -> bool:
        """Whether the caller decides if one of the repair's settings is given, or what its value is."""
        names = (re.sub("[-_]", "[-_]", re.escape(name).replace("\\-", "-")) for name in self._repair.names)
        mentions = [at for name in names for at in self._find(rf"(?<![\w$]){name}(?![\w-])", told=True)]
        last = max(self._find(_SOURCES), default=0) if self._repair.variables else 0
        if any(at < last for at in mentions):  # a file that is sourced later may set it again
            return True
        if self._outline.misread and any(self._line(at) != self._line(self._head) for at in mentions):
            return True
        for at in mentions:
            value = re.match(
                r"""[\w.-]+["']?[ =:]*(?!-)(?:"[^"\n]*"|'[^'\n]*'|\S)*""", self._text[at : at + 999]
            )
            if value and not self._is_constant(re.sub(r'"?\$\{?@\}?"?', "", value[0])):
                return True
        assignments = self._outline.assignments
        for name in self._carriers(
            {each.name for each in assignments for at in mentions if at in each.place}
        ):
            plain = [each.place for each in assignments if each.name == name and not each.appends]
            reads = list(self._find(_READ.format(name), told=True))
            # NAME="$NAME ..." only adds to a variable, so what it held is passed on in any case.
            mentions += [place.start for place in plain if not any(at in place for at in reads)]
            mentions += [at for at in reads if not any(at in place for place in plain) and self._is_bare(at)]
            mentions += self._find(rf"\bunset\b.*\b{name}\b")
        others = [self._offsets(_written(each.head[-1].slots)) for each in self._search.found if each.head]
        reached = [self._conditions, *(self._outline.conditions(max(each)) for each in others if each)]
        return not all(any(self._outline.conditions(at) <= each for each in reached) for at in mentions)

    def _is_bare(self, at: int) -> bool:
        """A reference's own braces are no condition."""
        return not self._text.startswith("${", at) or self._line(at) != self._line(self._head)

    @functools.cached_property
    def _has_other_launch(self) -> bool:
        """Whether a script also starts a server on a way that was not followed."""
        entries = [entry for engine in self._search.db.all(Engine) for entry in engine.entry_points]
        pattern = "|".join(re.escape(each.module or " ".join(each.command)) for each in entries)
        return any(
            self._line(at) not in self._in_launches and any(at in each for each in self._outline.scripts)
            for at in self._find(pattern, told=True)
        )

    def _find(self, pattern: str, told: bool = False) -> Iterator[int]:
        """Where the pattern matches outside comments. With `told`, also outside lines that only print."""
        for found in re.finditer(pattern, self._text):
            before = self._text[self._text.rfind("\n", 0, found.start()) + 1 : found.start()]
            line = self._line(found.start())
            tells = told and re.match(_TELLS, self._text[line.start : line.stop])
            if not tells and not re.match(r"""(?:[^"']*\s)?#""", before):
                yield found.start()

    def _line(self, at: int) -> range:
        return self._lines[max(bisect.bisect_right(self._lines, at, key=lambda line: line.start) - 1, 0)]

    def _offsets(self, texts: Iterable[Text]) -> list[int]:
        places = (place for text in texts for piece in text.pieces for place in piece.places)
        return [place.start for place in places if place.document is self._search.document]


def _slots(found: Found) -> Iterator[Slot]:
    process = found.process
    yield from (slot for arg in (*found.head, *process.args) for slot in arg.slots)
    yield from (slot for variable in process.env.values() for slot in variable.definitions)


def _values(found: Found) -> Iterator[Text]:
    """Only the engine's own variables count, since a script's other exports may serve anything."""
    yield from (arg.value for arg in (*found.head, *found.process.args))
    for name, variable in found.process.env.items():
        if variable.value and name.startswith(found.engine.prefixes):
            yield variable.value


def _written(slots: Sequence[Slot], otherwise: Text | None = None) -> list[Text]:
    return [slot.text[slot.start : slot.start + 1] for slot in slots] or ([otherwise] if otherwise else [])
