"""The child process: opens one device, runs each job, and reports each outcome as soon as it is known."""

import faulthandler
import importlib
import json
import os
import pickle
import resource
import signal
import sys
import traceback
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from advisor.selfcheck.child.binding import Unavailable, describe
from advisor.selfcheck.protocol import Job, Outcome, Session

# Each takes the job and the bench, which is None for work that opens no GPU.
ROUTINES = {
    "attention": "checks:attention",
    "indexer": "checks:indexer",
    "top-k": "checks:top_k",
    "block-selection": "checks:block_selection",
    "retrieval": "retrieval:retrieval",
    "build": "building:build",
    "parser": "parsers:parser",
    "imports": "preconditions:imports",
    "compute-units": "preconditions:compute_units",
    "peer-access": "preconditions:peer_access",
    "arch-variable": "preconditions:arch_variable",
}
_TRACEBACK_LENGTH = 4000


def main(events: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump of a GPU process can fill the disk
    faulthandler.register(signal.SIGUSR1, all_threads=False)  # the parent asks after a timeout
    session: Session = pickle.load(sys.stdin.buffer)
    if session.engine_path and session.engine_path not in map(os.path.realpath, sys.path):
        sys.path.insert(0, session.engine_path)
    os.set_inheritable(events, False)
    with os.fdopen(events, "w", buffering=1) as stream:
        serve(session, lambda event: print(json.dumps(event), file=stream))


def serve(session: Session, report: Callable[[dict[str, Any]], None]) -> None:
    try:
        bench = None
        if session.device:
            from advisor.selfcheck.child.bench import Bench

            bench = Bench(session.device, session.arch, session.seed)
    except Exception as error:
        why = error if isinstance(error, Unavailable) else f"{sys.executable}: {describe(error)}"
        for _ in session.jobs:
            report({"outcome": asdict(Outcome("not-run", f"The GPU was not opened. {why}"))})
        return
    ceiling = bench and bench.ceiling
    report({"ceiling": asdict(ceiling)} if ceiling else {})
    for job in session.jobs:
        outcome = run(job, bench)
        # After a fault on the GPU every later call fails too, so the rest need a new process.
        spoilt = bench is not None and not bench.recover()
        report({"outcome": asdict(outcome), "spoilt": spoilt})
        if spoilt:
            return


def run(job: Job, bench: Any) -> Outcome:
    module, name = ROUTINES[job.routine].split(":")
    try:
        if bench:
            bench.reseed()
        if job.beyond_launch and not bench.reaches_farthest:
            raise Unavailable("Too little memory was free to try offsets past 4 GiB.")
        routine = getattr(importlib.import_module(f"{__package__}.{module}"), name)
        outcome: Outcome = routine(job, bench, **job.arguments)
    except Exception as error:
        return replace(_explain(error), traceback=traceback.format_exc()[-_TRACEBACK_LENGTH:])
    return outcome


def _explain(error: Exception) -> Outcome:
    if isinstance(error, Unavailable):
        return Outcome("not-run", str(error))
    if type(error).__name__ == "OutOfMemoryError":
        return Outcome("not-run", "It needs more than half of the GPU's free memory, which is our limit.")
    reason = f"The call raised {describe(error)}"
    if "illegal memory access" in str(error):
        reason += " It reached outside its buffers, as after a wrapped 32-bit offset."
    return Outcome("fail", reason)
