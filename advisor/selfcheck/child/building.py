"""Having the engine compile several kernels at once. No kernel is launched, and nothing is judged."""

import contextlib
import functools
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from advisor.selfcheck.child.binding import Function, load
from advisor.selfcheck.protocol import Build, Job, Outcome


def build(job: Job, bench: Any, builds: Sequence[Build]) -> Outcome:
    """Whatever goes wrong here happens again in the check that needs the kernel, which reports it."""
    calls = []
    for each in builds:  # imports stay in this thread
        with contextlib.suppress(Exception):
            named = {name: load(it) if ":" in str(it) else it for name, it in each.arguments.items()}
            calls.append((Function([each.builder]).bind(**named), each.entry_points))
            if each.entry_points:
                home = load(each.builder.partition(":")[0])
                home.load_jit = functools.partial(InParts, home.load_jit)

    def start(call: Callable[[], Any], entry_points: Sequence[str]) -> None:
        module = call()
        for name in entry_points:  # the checks go on meanwhile, and one that needs it waits at SGLang's lock
            threading.Thread(target=fetch, args=(module, name), daemon=True).start()

    def fetch(module: Any, name: str) -> None:
        with contextlib.suppress(Exception):
            bench.make_current()
            getattr(module, name)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0)), initializer=bench.make_current) as pool:
        for call in calls:
            pool.submit(start, *call)
    return Outcome("pass", "")


class InParts:
    """Stands for a module of SGLang's `load_jit`, and compiles each entry point alone when it is asked for.

    The source and the flags are the engine's. The names differ, so its own builds are left as they are.
    """

    def __init__(self, load_jit: Callable[..., Any], *name: str, **options: Any) -> None:
        self._wrappers = dict(options.pop("cuda_wrappers"))
        self._load = functools.partial(load_jit, *name, **options)

    def __getattr__(self, name: str) -> Any:
        if name not in self._wrappers:
            raise AttributeError(name)
        module = self._load(name, cuda_wrappers=[(name, self._wrappers[name])])
        return vars(self).setdefault(name, getattr(module, name))
