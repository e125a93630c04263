"""`test`, `[ ]` and `[[ ]]`. None is an answer that the script's text does not decide."""

import fnmatch
import operator
import re
from collections.abc import Sequence
from typing import NamedTuple

from advisor.launch.text.text import Text

COMPARISONS = {f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}


class Operand(NamedTuple):
    value: Text
    pattern: str | None = None  # within [[ ]], the value as a glob


def matches(value: Text, pattern: str | None) -> bool | None:
    if pattern == "*":
        return True
    return fnmatch.fnmatchcase(value.text, pattern) if value.known and pattern is not None else None


def decide(words: Sequence[Operand]) -> bool | None:
    for joints, decisive in ((("||", "-o"), True), (("&&", "-a"), False)):
        groups = _split(words, joints)
        if len(groups) > 1:
            answers = [decide(group) for group in groups]
            return decisive if decisive in answers else None if None in answers else not decisive
    texts = [word.value.text for word in words]
    if len(words) > 1 and texts[0] == "!":
        answer = decide(words[1:])
        return None if answer is None else not answer
    if len(words) > 2 and (texts[0], texts[-1]) == ("(", ")"):
        return decide(words[1:-1])
    if len(words) == 3:
        return _compare(words[0].value, texts[1], words[2])
    if len(words) == 1 or (len(words) == 2 and texts[0] in ("-n", "-z")):
        value = words[-1].value
        if value.known or any(piece.known for piece in value.pieces):
            return bool(value) != (len(words) == 2 and texts[0] == "-z")
    return None


def _split(words: Sequence[Operand], joints: tuple[str, ...]) -> list[list[Operand]]:
    groups: list[list[Operand]] = [[]]
    depth = 0
    for word in words:
        depth += (word.value.text == "(") - (word.value.text == ")")
        if depth == 0 and word.value.text in joints and groups[-1]:
            groups.append([])
        else:
            groups[-1].append(word)
    return groups


def _compare(left: Text, sign: str, right: Operand) -> bool | None:
    if not (left.known and right.value.known):
        return None
    if sign in ("=", "==", "!="):
        equal = left.text == right.value.text if right.pattern is None else matches(left, right.pattern)
        return equal != (sign == "!=")
    if sign in COMPARISONS and all(re.fullmatch(r"-?\d{1,18}", side.text) for side in (left, right.value)):
        return bool(COMPARISONS[sign](int(left.text), int(right.value.text)))
    return None
