"""Forked processes, which stand for the engine's own and keep one launch from affecting the next."""

import os
import resource
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any

from advisor.rehearse.cpu.worker import events

MOST_MEMORY_GIB = 6


def fork(function: Callable[..., None], *args: Any) -> int:
    sys.stdout.flush()
    if pid := os.fork():
        return pid
    try:
        threading.Thread(target=_limit_memory, daemon=True).start()
        function(*args)
    except EOFError:  # its parent has nothing more to ask
        pass
    except Exception:
        traceback.print_exc()
    finally:
        events.leave()


def _limit_memory() -> None:
    """A table that the engine really fills must not exhaust the host."""
    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < MOST_MEMORY_GIB << 20:
        time.sleep(0.2)
    events.fail(events.NotImitated(f"the engine fills more than {MOST_MEMORY_GIB} GiB of host memory"))


def wait_for(pid: int) -> bool:
    """Whether the process ended without an error. One that crashed could not report that itself."""
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if status not in (0, events.REPORTED):
        events.send(status=status)
    return status == 0
