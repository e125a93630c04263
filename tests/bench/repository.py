"""Time and memory of `advisor check` on a repository: python -m tests.bench.repository [FILES [FOLDER]].

The repository is made from the launch files in FOLDER. That is $ADVISOR_CORPUS/corpus by default, or else the
tests' own synthetic files. It is checked at FILES files, 500 by default, and at ten times as many. A file
that is used again gets other sizes and shares of memory, so that remembering a verdict would gain nothing.
"""

import contextlib
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.forms import FOLDER

BUDGET_S, BUDGET_MB, BUDGET_GROWTH = 15, 300, 12
CHECK = [sys.executable, "-m", "advisor", "check", "--json", "--allow-empty", "."]
SIZES = "num.seqs|running.requests|model.len|context.length|batched.tokens|prefill.size|max.bs|port"
SIZE = re.compile(rf"(?i)((?:{SIZES})[\s\"',:=-]{{1,40}}?)(\d\d+)\b")
SHARE = re.compile(r"(?i)((?:memory.utilization|fraction.static)[\s\"',:=-]{1,40}0\.\d+)")


def varied(text, turn):
    if not turn:
        return text
    text = SIZE.sub(lambda found: f"{found[1]}{int(found[2]) + turn}", text)
    return SHARE.sub(rf"\g<1>0{turn:03}", text)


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
        texts = set()
        for number, name in zip(range(count), itertools.cycle(names), strict=False):
            copy = Path(scratch, str(number // len(names)), name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text := varied((folder / name).read_text(), number // len(names)))
            texts.add(text)
        start, memory = time.perf_counter(), 0
        child = subprocess.Popen(CHECK, cwd=scratch, stdout=output)
        while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
            memory = max(memory, resident_mb(child.pid))
            time.sleep(0.2)
        wall, cpu = time.perf_counter() - start, ended[2].ru_utime + ended[2].ru_stime
        output.seek(0)
        launches = len(json.load(output)["launches"])
    print(
        f"{count} files ({len(texts)} distinct), {launches} launches: "
        f"{wall:.1f} s ({cpu:.1f} s of CPU), {memory:.0f} MB",
        flush=True,
    )
    return {"time": wall, "CPU time": cpu, "memory": memory}


def main(count=500, folder=None):
    corpus = os.environ.get("ADVISOR_CORPUS")
    folder = Path(folder or (f"{corpus}/corpus" if corpus else FOLDER))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    names = launch_files(folder)  # this also writes the bytecode and the cache
    print(f"Made from {len(names)} files in {folder}")
    few, many = (measure(folder, names, int(count) * times) for times in (1, 10))
    growth = {name: many[name] / few[name] for name in few}
    print(
        "Ten times the files take", ", ".join(f"{each:.1f} times the {name}" for name, each in growth.items())
    )
    targets = {
        f"under {BUDGET_S} s": few["time"] < BUDGET_S,
        f"under {BUDGET_MB} MB": few["memory"] < BUDGET_MB,
    }
    targets |= {f"at most {BUDGET_GROWTH} times the {name}": growth[name] <= BUDGET_GROWTH for name in growth}
    for target in (target for target, met in targets.items() if not met):
        print(f"Missed: {target}", file=sys.stderr)
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
