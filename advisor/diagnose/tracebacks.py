"""An error with what the lines around it add: the rest of its message, and where it was raised."""

import re
from collections.abc import Sequence

from advisor.diagnose import lines
from advisor.support.records import record

LONGEST_MESSAGE = 4000
_FRAME = re.compile(r'File "([^"]+)", line \d+(?:, in (\w+))?')
_CHAINED = ("During handling of the above exception", "was the direct cause of the following")
_NEXT_RECORD = re.compile(r"Traceback \(most|For further information|^\[|^\S*\d\d:\d\d|^[A-Z]{4,8}\b")


@record
class Surroundings:
    """Kept as bytes, since few are ever read."""

    before: bytes
    after: bytes
    texts: Sequence[str]  # the lines of the error's own record, which may hold a whole traceback
    index: int  # of the error among them

    def up_to_error(self) -> list[str]:
        return [*lines.split(self.before)[:-1], *self.texts[: self.index + 1]]

    def after_error(self) -> list[str]:
        return [*filter(None, self.texts[self.index + 1 :]), *lines.split(self.after)[1:]]


@record
class Raised:
    message: str  # without the exception's name
    file: str = ""  # of the innermost frame
    code: str = ""  # the statement that the traceback quotes for that frame
    places: tuple[str, ...] = ()  # the file and function of the innermost frames, from the inside out
    by_validator: bool = False  # pydantic reports it, so the frames are pydantic's own


def read_raised(surroundings: Surroundings) -> list[Raised]:
    """The error, then each that the code raised in its place while handling it."""
    before = surroundings.up_to_error()
    texts = [lines.without_prefix(text) for text in (*before, *surroundings.after_error())]
    later = (n for n in range(len(before), len(texts)) if lines.exception_at(texts[n]) is not None)
    chain = []
    for at in (len(before) - 1, *later):
        chain.append(_raised(texts, at))
        if not any(phrase in text for text in texts[at + 1 : at + 5] for phrase in _CHAINED):
            break
    return chain


def _raised(texts: Sequence[str], at: int) -> Raised:
    message = texts[at][lines.exception_at(texts[at]) or 0 :]
    for text in texts[at + 1 : at + 8]:
        if not text.strip() or _NEXT_RECORD.search(text) or lines.exception_at(text) is not None:
            break
        message += f" {text.strip()}"
    message = re.sub(r"^\s*(?:[\w.]*(?:Error|Exception):?|Value error,|Assertion failed,)\s*", "", message)
    message, validated, _ = message[:LONGEST_MESSAGE].partition(" [type=")
    if validated or any("validation error" in text for text in texts[max(at - 2, 0) : at]):
        field = texts[at - 1].strip() if at and re.fullmatch(r"\s*[\w.]+", texts[at - 1]) else ""
        return Raised(f"{field}: {message}" if field else message, by_validator=True)
    for number in reversed(range(max(at - 12, 0), at)):
        if frame := _FRAME.search(texts[number]):
            frames = _FRAME.findall("\n".join(texts[max(number - 8, 0) : number + 1]))[::-1][:2]
            places = tuple(f"{'/'.join(file.split('/')[-2:])} {function}" for file, function in frames)
            return Raised(
                message, frame[1], " ".join(text.strip() for text in texts[number + 1 : at]), places
            )
        if lines.exception_at(texts[number]) is not None:
            break
    return Raised(message)
