"""Forked processes, which stand for the engine's own and keep one launch from affecting the next."""

import os
import sys
import traceback
from collections.abc import Callable
from typing import Any

from advisor.rehearse.cpu.worker import events


def fork(function: Callable[..., None], *args: Any) -> int:
    sys.stdout.flush()
    if pid := os.fork():
        return pid
    try:
        function(*args)
    except EOFError:  # its parent has nothing more to ask
        pass
    except Exception:
        traceback.print_exc()
    finally:
        events.leave()


def wait_for(pid: int) -> bool:
    """Whether the process ended without an error. One that crashed could not report that itself."""
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if status not in (0, events.REPORTED):
        events.send(status=status)
    return status == 0
