"""`advisor fleet report` on 1,000 and 10,000 synthetic snapshots: python -m tests.bench.fleet [RUNS]."""

import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support.commands import advisor_process
from tests.support.nodes import FIXTURES

BUDGET_S, GROWTH = 3, 12


def write_snapshots(folder, count):
    """One file a node. One node in 50 has another driver, and one in 97 has lost a GPU."""
    snapshot = json.loads((FIXTURES / "synthetic/snapshot-schema-1.json").read_text())
    folder.mkdir()
    for number in range(count):
        own = {"host": f"node{number:05}", "host_memory_mib": snapshot["host_memory_mib"] + number % 7}
        own |= {"driver": "6.14.0"} if number % 50 == 49 else {}
        own |= {"gpus": snapshot["gpus"][:-1]} if number % 97 == 96 else {}
        (folder / f"{number}.json").write_text(json.dumps(snapshot | own, indent=2))
    return sorted(folder.iterdir())


def seconds(files):
    """Of the clock, and of the CPU."""
    start, spent = time.perf_counter(), sum(os.times()[2:4])
    done = advisor_process("fleet", "report", "--json", *files)
    elapsed = time.perf_counter() - start
    assert done.returncode == 1, done.stderr
    report = json.loads(done.stdout)
    assert report["node_count"] == len(files) and all(group["recommendation"] for group in report["groups"])
    return elapsed, sum(os.times()[2:4]) - spent


def main(runs=3):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        small, large = (write_snapshots(Path(folder, str(count)), count) for count in (1000, 10_000))
        seconds(small)
        samples = [(*seconds(small), *seconds(large)) for _ in range(runs)]
    few, few_cpu, many, many_cpu = map(statistics.median, zip(*samples, strict=True))
    print(f"1,000 snapshots: {few:.2f} s ({few_cpu:.2f} s of CPU); the budget is {BUDGET_S} s")
    print(f"10,000 snapshots: {many:.2f} s ({many_cpu:.2f} s of CPU), {many / few:.1f} times that")
    return few > BUDGET_S or many > GROWTH * few


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
