"""One line of a log, without its colours and its wrapping, and what kind of line it is."""

import contextlib
import json
import re

from advisor.support.secrets import redact

LONGEST_QUOTE = 400
# Every Python exception that matters has one of these in its name.
EXCEPTION_WORDS = ("Error", "Exception")

_ESCAPE = re.compile(
    r"(?:\x1b|#033|\\x1b|\\u001b|\^\[)\[[0-9;?]*[A-Za-z]|\x1b\][^\x07\x1b]{0,200}(?:\x07|\x1b\\)"
)
# After a prefix, such as a rank, a time or a progress bar; not after a word, as in `except ValueError:`.
_EXCEPTION = re.compile(
    r"(?:^|[\])|:\d]|\b(?:ERROR|CRITICAL|[FPE])|\dZ| -)[ \t]{0,40}"
    r"(?<![A-Za-z_.])((?:\w{1,40}\.){0,8}(?:[A-Z_]\w{0,60}(?:Error|Exception)|Exception)(?:: .*|:?\s*$))"
)
_LEVEL = re.compile(r"\b(DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL)\b|[a-z](Warning): ")
_SOURCE = re.compile(r"""(?:^|\s)\s{3}(?:raise \w|assert |f?["']|logger\.|msg = )""")
_PREFIX = re.compile(r"(?:\s*(?:\([\w.:= ,-]{1,80}\)|\[[\w.:+/ -]{1,80}\]:?|[A-Z]{4,8} [\d :.,-]{8,30}))+ ?")
_WRAPPING = re.compile(rf"^(?:[\w.-]+ +\| |\S+Z (?:std(?:out|err) [FP] )?| *\d+: )?(?:{_PREFIX.pattern})?")
_ALARM = re.compile(
    r"\b(?:ERROR|CRITICAL|FATAL|PANIC)\b|(?i:(?:^|[\]:] )(?:error|fatal|panic)\b)"
    r"|panicked at|Traceback \(most|(?i:exit(?:ed)?(?: with)?(?: exit)? (?:code|status):? -?[1-9])"
)
_MESSAGE_KEYS = ("log", "message", "msg", "exc_info")


def texts(raw: bytes) -> list[str]:
    """The lines as the server printed them. A JSON record, as Docker writes, may hold a whole traceback."""
    text = raw.decode(errors="replace")
    if text.startswith('{"'):
        with contextlib.suppress(ValueError, RecursionError):
            record = json.loads(text)
            text = "\n".join(str(record[key]) for key in _MESSAGE_KEYS if key in record) or text
    return re.split(r"[\r\n]+", _ESCAPE.sub("", text).replace("\N{NO-BREAK SPACE}", " "))


def split(raw: bytes) -> list[str]:
    """Several lines as the server printed them, with the empty ones."""
    return [text for line in raw.split(b"\n") for text in list(filter(None, texts(line))) or [""]]


def without_prefix(text: str) -> str:
    """The line without its rank, time and level. The indentation of a traceback's lines stays."""
    return _WRAPPING.sub("", text, count=1)


def is_last_word(text: str) -> bool:
    """Whether a log that ends on this line ends on an error, in whatever program's words."""
    found = _ALARM.search(text[:300])
    return found is not None and not level(text[: found.start()]) and not is_source(text[: found.start()])


def level(before: str) -> str:
    """The log level named in the text that precedes a phrase: info, warning, or nothing for the rest."""
    found = _LEVEL.search(before)
    name = (found[1] or found[2]).upper() if found else ""
    return "info" if name in ("DEBUG", "INFO") else "warning" if name.startswith("WARN") else ""


def is_source(before: str) -> bool:
    """Whether the phrase stands in a line of code that a traceback quotes."""
    return _SOURCE.search(before) is not None


def exception_at(text: str) -> int | None:
    found = _EXCEPTION.search(text[:2000])
    return found.start(1) if found else None


def quote(text: str, at: int) -> str:
    """The message around position `at`, without ranks and times, cut short and free of secrets."""
    start = exception_at(text)
    if start is None or start > at:
        prefix = _PREFIX.match(text)
        start = min(prefix.end(), at) if prefix else 0
    # Secrets are masked before anything is cut, so that none loses the name that marks it.
    before = redact(text[start:at])
    message = redact(text[start : at + 10 * LONGEST_QUOTE]).strip()
    if len(before) > LONGEST_QUOTE // 2:
        message = f"...{message[len(before) - LONGEST_QUOTE // 8 :]}"
    return message if len(message) <= LONGEST_QUOTE else f"{message[:LONGEST_QUOTE]}..."
