"""Changes one key in the text of a JSON object, and leaves every other character as it was."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from advisor.launch.arguments.spelling import nested
from advisor.launch.arguments.values import SIZE, STRING


class _Member(NamedTuple):
    key: str
    start: int
    key_stop: int
    value_start: int
    stop: int


def _members(text: str) -> list[_Member]:
    # A size such as 80m is not JSON; digits of the same length keep every position.
    plain = re.sub(
        f"{STRING}|{SIZE}", lambda match: match[0] if match[0][0] == '"' else "1" * len(match[0]), text
    )
    skip = re.compile(r"[\s,:]*")
    decoder = json.JSONDecoder()
    members = []
    position = plain.index("{") + 1
    while plain[start := _after(skip, plain, position)] != "}":
        key, key_stop = decoder.raw_decode(plain, start)
        value_start = _after(skip, plain, key_stop)
        position = decoder.raw_decode(plain, value_start)[1]
        members.append(_Member(key, start, key_stop, value_start, position))
    return members


def _after(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def with_key(text: str, path: Sequence[str], value: Any, dashed: bool = False) -> str:
    """`text` with `value` at `path`; None removes the key. With `dashed`, the key `a-b` is `a_b`."""
    members = _members(text)
    colon = text[members[0].key_stop : members[0].value_start] if members else ":"
    separators = (", ", ": ") if colon.endswith(" ") else (",", ":")
    matches = [
        member for member in members if path[0] in (member.key, dashed and member.key.replace("-", "_"))
    ]
    if not matches:
        return (
            text
            if value is None
            else _appended(text, members, json.dumps(nested(path, value), separators=separators))
        )
    member = matches[-1]
    old = text[member.value_start : member.stop]
    if path[1:] and old.startswith("{"):
        new = with_key(old, path[1:], value)
        emptied = new != old and not _members(new)
    else:
        new = old if value is None else json.dumps(nested(path[1:], value), separators=separators)
        emptied = value is None and not path[1:]
    if not emptied:
        return text[: member.value_start] + new + text[member.stop :]
    index = members.index(member)
    if index:
        rest = text[: members[index - 1].stop] + text[member.stop :]
    else:
        rest = text[: member.start] + text[members[1].start if members[1:] else member.stop :]
    return with_key(rest, path, None, dashed)  # a key may be repeated


def _appended(text: str, members: list[_Member], addition: str) -> str:
    opening = text.index("{") + 1
    if not members:
        return text[:opening] + addition[1:-1] + text[opening:]
    if members[1:]:
        comma = text[members[0].stop : members[1].start]
    else:
        comma = "," + (text[opening : members[0].start] or " " * text[members[0].value_start - 1].isspace())
    return text[: members[-1].stop] + comma + addition[1:-1] + text[members[-1].stop :]
