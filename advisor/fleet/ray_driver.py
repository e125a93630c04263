"""The Ray driver: `python ray_driver.py JOB PIPE` writes a JSON line to PIPE for each node and each reply.

It runs as a script, so Ray ships `run_advisor` by value and a worker needs nothing of ours to start it.
"""

import importlib.util
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from typing import Any

# A task that reserves no GPU would otherwise have them all masked.
KEEP_MASKS = {f"RAY_EXPERIMENTAL_NOSET_{name}_VISIBLE_DEVICES": "1" for name in ("CUDA", "HIP", "ROCR")}
DRAINED_WHILE_IDLE = 4  # the autoscaler's reason for removing a node that it no longer needs
LISTED_AS_DEAD = "Ray lists it as dead"
REPLY_S = 30.0  # kept back from a node's time, for starting, ending its children and replying


def run_advisor(program: str | None, arguments: list[str], deadline_s: float) -> dict[str, Any]:
    start = [program or "advisor"]
    if program is None and importlib.util.find_spec("advisor"):
        start = [sys.executable, "-m", "advisor"]
    elif not shutil.which(start[0]):
        return {"status": "failed", "detail": f"{start[0]} is not installed there; see --program"}
    # A selfcheck then stops in time to send what it has. An older advisor ignores the variable.
    env = {**os.environ, "ADVISOR_SELFCHECK_DEADLINE": f"{max(deadline_s - REPLY_S, deadline_s / 2, 1):.0f}"}
    try:
        done = subprocess.run(
            [*start, *arguments],
            env=env,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=deadline_s,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return {"status": "timed-out", "detail": f"no answer within {deadline_s:.0f} s"}
    return {"exit": done.returncode, "stdout": done.stdout, "stderr": done.stderr[-2000:]}


def log(**event: Any) -> None:
    with open(int(sys.argv[2]), "w", closefd=False) as stream:
        print(json.dumps(event), file=stream)


def one_line(error: Exception) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"


def drive(job: dict[str, Any]) -> None:
    end = time.monotonic() + job["deadline_s"]
    import ray
    from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

    signal.setitimer(signal.ITIMER_REAL, job["connect_s"])  # its signal ends this process
    ray.init(address=job["address"], log_to_driver=False)
    signal.setitimer(signal.ITIMER_REAL, 0)
    task = ray.remote(num_cpus=0, max_retries=0, runtime_env={"env_vars": KEEP_MASKS})(run_advisor)
    pending = {}

    def submit(node: str, step: int) -> None:
        pinned = task.options(scheduling_strategy=NodeAffinitySchedulingStrategy(node, soft=False))
        pending[pinned.remote(job["program"], job["commands"][step], end - time.monotonic())] = node, step

    for node in ray.nodes():
        if node.get("DeathReason") == DRAINED_WHILE_IDLE:
            continue
        log(
            id=node["NodeID"],
            host=node["NodeManagerHostname"],
            head="node:__internal_head__" in node["Resources"],
        )
        if node["Alive"]:
            submit(node["NodeID"], 0)
        else:
            log(id=node["NodeID"], step=0, status="dead", detail=LISTED_AS_DEAD)
    while pending:
        (ready,), _ = ray.wait(list(pending))
        node, step = pending.pop(ready)
        try:
            reply = ray.get(ready)
        except (
            ray.exceptions.NodeDiedError,
            ray.exceptions.WorkerCrashedError,
            ray.exceptions.TaskUnschedulableError,
        ):
            reply = {"status": "dead", "detail": "it, or Ray's worker on it, died during the run"}
        except ray.exceptions.RayError as error:
            reply = {"status": "failed", "detail": one_line(error)}
        log(id=node, step=step, **reply)
        if "stdout" in reply and step + 1 < len(job["commands"]):
            submit(node, step + 1)


if __name__ == "__main__":
    try:
        drive(json.loads(sys.argv[1]))
    except Exception as error:
        log(error=one_line(error))
