"""What the worker tells advisor, as JSON lines: stages as they begin, what it saw, and the first error."""

import contextlib
import inspect
import json
import linecache
import os
import re
import sys
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn
from unittest import mock

from advisor.rehearse.cpu.worker.stand_ins import is_stand_in

Question = dict[str, Any]
STAGES = ("import", "parse", "config", "model", "draft", "cache", "scheduler")
CONDITION_LINES = 12  # how far above a `raise` its condition is looked for
REPORTED = 70  # the exit status of a process that has sent its error, or said that start-up is through

_channel = -1
_stages_left_out: tuple[str, ...] = ()
_imports: tuple[Path, set[str]] | None = None


class NotImitated(BaseException):
    """The launch needs something that a rehearsal does not do. No handler of the engine catches it."""


def open_channel(number: int) -> None:
    global _channel
    _channel = number


def send(**event: Any) -> None:
    with os.fdopen(_channel, "w", closefd=False) as channel:
        print(json.dumps({**event, "time": time.monotonic()}, default=str), file=channel)


def stop_after(stage: str | None) -> None:
    global _stages_left_out
    _stages_left_out = STAGES[STAGES.index(stage) + 1 :] if stage else ()


def begin(stage: str) -> None:
    if stage in _stages_left_out:
        finish()
    send(stage=stage)


def changed(name: str, **values: object) -> None:
    """Say that something differs from the real launch. `name` is that of a phrase in capability_db."""
    send(changed=name, values=values)


def finish() -> NoReturn:
    """Start-up is through, and the engine would now begin to serve."""
    send(finished=True)
    leave(REPORTED)


def note_imports(file: Path) -> None:
    """From now on, a process that leaves adds the modules that it imported to `file`."""
    global _imports
    _imports = file, set(sys.modules)


def leave(status: int = 0) -> NoReturn:
    """End at once. The engine's own clean-up would signal other processes, and unloading torch is slow."""
    with contextlib.suppress(Exception):
        sys.stdout.flush()
        if _imports:
            with _imports[0].open("a") as file:
                new = (name for name in sys.modules if name not in _imports[1])
                print(*(name for name in new if not name.startswith("advisor.")), file=file)
    os._exit(status)


@contextlib.contextmanager
def reporting_errors() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        fail(error)


def fail(error: BaseException, refusal: bool = False) -> NoReturn:
    """Send the error and end. `refusal` is for a caller who knows that the engine meant it."""
    traceback.print_exception(error)
    frames = list(traceback.walk_tb(error.__traceback__))
    causes = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    send(
        error=type(error).__name__,
        message=str(error),
        frames=[
            (code.co_filename, line, code.co_name, linecache.getline(code.co_filename, line).strip())
            for code, line in ((frame.f_code, line) for frame, line in frames)
        ],
        refusal=refusal,
        missing=any(isinstance(cause, ImportError | OSError) for cause in causes),
        stand_in=bool(frames) and _tests_a_stand_in(*frames[-1]),
    )
    leave(REPORTED)


def _tests_a_stand_in(frame: FrameType, line: int) -> bool:
    """Whether the failing statement, or the condition before it, names something that holds one."""
    names: set[str] = set()
    for number in range(line, max(line - CONDITION_LINES, 0), -1):
        text = linecache.getline(frame.f_code.co_filename, number).strip()
        names.update(re.findall(r"[A-Za-z_][\w.]*", re.sub(r"(['\"]).*?\1|#.*", "", text)))
        if text.startswith(("if ", "elif ", "assert ")):
            break
    return any(_holds_a_stand_in(frame, *name.split(".")) for name in names)


def _holds_a_stand_in(frame: FrameType, variable: str, *attributes: str) -> bool:
    value = frame.f_locals.get(variable)
    for attribute in attributes:
        if not _is_imitated(value):
            value = inspect.getattr_static(value, attribute, None)
    return _is_imitated(value)


def _is_imitated(value: object) -> bool:
    return is_stand_in(value) or isinstance(value, mock.NonCallableMock)
