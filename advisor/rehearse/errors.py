"""Reads the exception that stopped an engine, and tells a refusal from a fault of the rehearsal.

A refusal comes from the parser, from pydantic, or from a `raise` or `assert` in the engine's own code. An
error that a missing library or file caused, or in which a stand-in took part, is inconclusive. So is any
other, although it may be a real crash.
"""

import re

from advisor.rehearse.results import EngineError, Frame

LONGEST = 1200  # characters of a message that are quoted
HEAD = "Traceback (most recent call last):"
FRAME = re.compile(r'\s*File "(.+)", line (\d+), in (\S+)')
RAISED = re.compile(r"(?:[A-Za-z_]\w*\.)*([A-Z]\w*)(?:: ?(.*))?")
# What the engines put before each line: the process, then the level, the time and the place.
PREFIX = re.compile(r"^(?:\([\w .=-]+pid=\d+\) ?)*(?:[A-Z]+ [\d-]+ [\d:]+ \[[^\]]+\] ?|\[rank\d+\]: ?)?")
# An engine that raises one of these lacks something on this machine, whatever the launch says.
ENVIRONMENT = ("ImportError", "ModuleNotFoundError", "OSError", "FileNotFoundError", "PermissionError")
# Raised by transformers, for a model that the release has no class for.
UNKNOWN_MODEL = "Transformers does not recognize this architecture"
MODEL_LACKS = re.compile(r"'\w+For(?:CausalLM|ConditionalGeneration)' object has no attribute '(\w+)'")


def first_error(log: str, engine: str) -> EngineError | None:
    """The exception of the first traceback in a server's log. The later ones tell of its consequences."""
    lines = [PREFIX.sub("", line) for line in log.splitlines()]
    start = next((number for number, line in enumerate(lines) if line.endswith(HEAD)), len(lines))
    frames: list[Frame] = []
    for line, following in zip(lines[start + 1 :], [*lines[start + 2 :], ""], strict=False):
        if place := FRAME.match(line):
            code = "" if FRAME.match(following) else following.strip()
            frames.append(Frame(short_path(place[1], engine), int(place[2]), place[3], code))
        elif frames and (raised := RAISED.fullmatch(line)):
            return EngineError(raised[1], raised[2] or "", tuple(frames))
    return None


def short_path(file: str, engine: str) -> str:
    """A source file's path from its package's name on."""
    inside = file.rpartition("-packages/")[2]
    _, found, rest = f"/{inside}".rpartition(f"/{engine}/")
    return f"{engine}/{rest}" if found and (inside == file or inside.startswith(engine)) else inside


def is_refusal(error: EngineError, engine: str) -> bool:
    """Whether the engine meant to stop: its own code raised or asserted, and not for want of a library."""
    if error.kind == "ValidationError" or UNKNOWN_MODEL in error.message:  # pydantic raises for the engine
        return True
    if not error.frames or error.kind in ENVIRONMENT:
        return False
    if lacking := MODEL_LACKS.match(error.message):  # as when a model's class has no pipeline support
        return any(f".{lacking[1]}(" in frame.code for frame in error.frames[-2:])
    last = error.frames[-1]
    deliberate = error.kind == "AssertionError" or last.code.startswith("raise")
    return deliberate and last.file.startswith(f"{engine}/")


def in_words(error: EngineError) -> str:
    """The error as one paragraph, without pydantic's dump of its input. A bare assertion shows its code."""
    message = re.sub(r"(?s) ?\[type=\w+, input_value=.*?input_type=\w+\]", "", error.message)
    message = re.sub(r"For further information visit \S+", "", message)
    last = error.frames[-1] if error.frames else None
    text = " ".join(message.split()) or (f"`{last.code}` in {last.file}, line {last.line}" if last else "")
    return f"{error.kind}: {text if len(text) <= LONGEST else text[:LONGEST] + ' ...'}"
