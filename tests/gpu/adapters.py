"""Run every adapter of one release on this node's first GPU, those meant for other GPUs too.

    python -m tests.gpu.adapters vllm 0.35.0 [--engine-path DIR] [--only TEXT...] [--record]

An engine's Triton kernels for ROCm also run on Hopper, which tests our calls and references, not AMD's GPUs.
Cases run side by side, so no times are shown. Exit 1 if a check fails.
"""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor

from advisor.catalog.engines import Engine
from advisor.catalog.standing import AdapterTrial
from advisor.catalog.store import Catalog
from advisor.probe.sources import live_node
from advisor.selfcheck.protocol import Session
from advisor.selfcheck.supervisor import Lane, run_lanes
from tests.selfcheck import standing_file
from tests.selfcheck.targets import distinct_jobs


def run(case, lane, timeout):
    """Print each outcome as soon as it is known: an engine may compile a kernel for minutes."""
    unseen, shown = list(lane.session.jobs), []

    def show(_):
        for outcome in lane.outcomes[len(shown) :]:
            shown.append(job := unseen.pop(0))
            detail = outcome.reason
            if outcome.status == "pass":
                detail = f"{outcome.error:.1e} {outcome.reason.partition('. ')[2]}"
            print(f"{case!s:48}{job.name:19}{job.kernels[-1].name:34}{outcome.status:8}{detail}", flush=True)
            if outcome.status == "fail" and outcome.traceback:
                print(case, job.name, outcome.traceback, file=sys.stderr)

    run_lanes([lane], timeout, show)
    return list(zip(shown, lane.outcomes, strict=True))


def record(db, options, arch, results):
    """An adapter has run if it passed every check of its own."""
    own = [(job.kernels[0].name, outcome.status) for job, outcome in results if len(job.kernels) == 1]
    passed = {name for name, _ in own} - {name for name, status in own if status != "pass"}
    build = f"{db.index(Engine)[options.engine].title} {options.release}"
    standing_file.record(AdapterTrial(adapter=name, level="ran", arch=arch, build=build) for name in passed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("release")
    parser.add_argument("--engine-path")
    parser.add_argument("--only", nargs="+", default=[""], help="cases or adapters with this in their name")
    parser.add_argument("--at-once", type=int, default=6)
    parser.add_argument("--timeout", type=float, default=300)
    parser.add_argument("--record", action="store_true", help="write the passes into capability_db")
    options = parser.parse_args()
    db = Catalog()
    arch = live_node(db).gpus[0].arch
    running = []
    with ThreadPoolExecutor(options.at_once) as pool:
        for case, jobs in distinct_jobs(db, options.engine, options.release):
            names = {job.name: f"{case} {' '.join(kernel.name for kernel in job.kernels)}" for job in jobs}
            if wanted := tuple(job for job in jobs if any(text in names[job.name] for text in options.only)):
                session = Session("cuda:0", arch, wanted, engine_path=options.engine_path)
                lane = Lane(session, sys.executable, os.environ)
                running.append(pool.submit(run, case, lane, options.timeout))
    results = [result for each in running for result in each.result()]
    if options.record:
        record(db, options, arch, results)
    return any(outcome.status == "fail" for _, outcome in results)


if __name__ == "__main__":
    sys.exit(main())
