"""Having the engine compile several kernels at once. No kernel is launched, and nothing is judged."""

import contextlib
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from advisor.selfcheck.child.binding import Function, load
from advisor.selfcheck.protocol import Job, Outcome


def build(job: Job, bench: Any, builds: Sequence[tuple[str, Mapping[str, Any]]]) -> Outcome:
    """Whatever goes wrong here happens again in the check that needs the kernel, which reports it."""
    calls: list[Callable[[], object]] = []
    for builder, arguments in builds:  # imports stay in this thread
        with contextlib.suppress(Exception):
            named = {name: load(value) if ":" in str(value) else value for name, value in arguments.items()}
            calls.append(Function([builder]).bind(**named))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0)), initializer=bench.make_current) as pool:
        for call in calls:
            pool.submit(call)
    return Outcome("pass", "")
