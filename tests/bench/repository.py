"""Time and memory of `advisor check` on a repository: python -m tests.bench.repository [FILES [FOLDER]].

The repository is made of copies of the launch files in FOLDER. That is $ADVISOR_CORPUS/corpus by default, or
else the tests' own synthetic files. It is checked at FILES files, 500 by default, and at ten times as many.
"""

import contextlib
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.forms import FOLDER

BUDGET_S, BUDGET_MB, BUDGET_GROWTH = 15, 300, 12
CHECK = [sys.executable, "-m", "advisor", "check", "--json", "--allow-empty", "."]


def launch_files(folder):
    report = json.loads(subprocess.run(CHECK, cwd=folder, capture_output=True).stdout)
    return sorted({Path(launch["file"]) for launch in report["launches"] if launch["file"]})


def resident_mb(pid):
    """Of a process and its children, with the pages that they share counted once."""
    with contextlib.suppress(OSError, TypeError):  # it has just ended
        own = int(re.search(r"Pss: *(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1000
        return own + sum(map(resident_mb, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))
    return 0


def measure(folder, names, count):
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
        for number, name in zip(range(count), itertools.cycle(names), strict=False):
            copy = Path(scratch, str(number // len(names)), name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(folder / name, copy)
        start, memory = time.perf_counter(), 0
        child = subprocess.Popen(CHECK, cwd=scratch, stdout=output)
        while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
            memory = max(memory, resident_mb(child.pid))
            time.sleep(0.1)
        wall, cpu = time.perf_counter() - start, ended[2].ru_utime + ended[2].ru_stime
        output.seek(0)
        launches = len(json.load(output)["launches"])
    print(
        f"{count} files, {launches} launches: {wall:.1f} s ({cpu:.1f} s of CPU), {memory:.0f} MB", flush=True
    )
    return wall, cpu, memory


def main(count=500, folder=None):
    corpus = os.environ.get("ADVISOR_CORPUS")
    folder = Path(folder or (f"{corpus}/corpus" if corpus else FOLDER))
    names = launch_files(folder)
    print(f"Copies of {len(names)} files in {folder}")
    (wall, cpu, memory), (_, more_cpu, _) = (measure(folder, names, int(count) * times) for times in (1, 10))
    print(f"Ten times the files take {more_cpu / cpu:.1f} times the CPU time")
    return wall > BUDGET_S or memory > BUDGET_MB or more_cpu > BUDGET_GROWTH * cpu


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
