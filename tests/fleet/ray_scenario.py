"""Starts a real Ray cluster of local nodes with synthetic GPUs, and saves what advisor makes of it.

test_ray.py runs it in a network namespace: Ray looks up its own address and may ask cloud metadata services.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

from tests.support.commands import advisor_process
from tests.support.nodes import FIXTURES, stand_ins

DEADLINE_S = 45


def fleet(*arguments):
    start = time.monotonic()
    done = advisor_process("fleet", *arguments, "--json")
    report = json.loads(done.stdout or "null")
    return {
        "exit": done.returncode,
        "report": report,
        "stderr": done.stderr,
        "seconds": time.monotonic() - start,
    }


def main(folder):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "this must run with only loopback"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "HOME": str(folder)}  # Ray keeps its token there
    from ray.cluster_utils import Cluster

    # Ray imports any amdsmi that it finds, and does not survive the stand-in for a broken one.
    (libraries := folder / "libraries").mkdir()
    shutil.copy(FIXTURES / "libraries/pynvml.py", libraries)

    def add(environ, **more):
        with patch.dict(os.environ, environ | {"PYTHONPATH": str(libraries)}):
            return cluster.add_node(num_cpus=0, object_store_memory=80 << 20, include_dashboard=False, **more)

    cluster = Cluster()
    try:
        add({})
        usual = [add(stand_ins(nvml={}), num_gpus=8) for _ in range(2)]
        odd = add(stand_ins(nvml={"driver": "570.1.01"}))
        ray = ["--ray", cluster.address]
        results = {"whole": fleet("probe", *ray, "-o", folder / "nodes.jsonl")}
        results["saved"] = fleet("report", folder / "nodes.jsonl")
        cluster.remove_node(odd, allow_graceful=False)
        results["selfcheck"] = fleet("selfcheck", *ray, "--tp", "8")

        hung = stand_ins(nvml={"faults": {"Init": "hang"}}) | {"ADVISOR_PROBE_TIMEOUT": "600"}
        slow, doomed = add(hung), add(hung)
        with ThreadPoolExecutor() as pool:
            running = pool.submit(fleet, "probe", *ray, "--timeout", DEADLINE_S)
            while hung_probes() < 2 and not running.done():
                time.sleep(0.2)
            cluster.remove_node(doomed, allow_graceful=False)
            results["troubled"] = running.result()
        results["ids"] = {
            name: node.node_id[:8]
            for name, node in {"usual": usual[0], "odd": odd, "slow": slow, "doomed": doomed}.items()
        }
    finally:
        cluster.shutdown()
    results["gone"] = fleet("probe", *ray, "--timeout", 3)
    results["local"] = fleet("probe", "--ray", "local")
    (folder / "results.json").write_text(json.dumps(results))


def hung_probes():
    """The process namespace holds only this scenario, and the healthy nodes' probes end within moments."""
    import psutil  # Ray brings it

    return sum(
        "nvml" in process.info["cmdline"] and time.time() - process.info["create_time"] > 3
        for process in psutil.process_iter(["cmdline", "create_time"], ad_value=[])
        if process.info["cmdline"]
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
