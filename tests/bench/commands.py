"""Whole commands, in alternating runs, beside an empty Typer command: `python -m tests.bench.commands`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path

import yaml

from advisor.catalog.store import Catalog

ROUNDS = 40
MOST_OF_EMPTY, MOST_OF_RECOMMEND, MOST_MB, RULES_TIMES = 1.4, 1.3, 60, 10
ADVISOR = str(Path(sys.executable).with_name("advisor"))
TARGET = ["--model", "deepseek-v4.1-flash", "--gpu", "mi355x"]
EMPTY = "import typer\n\n\ndef main():\n    pass\n\n\ntyper.run(main)\n"


def measure(command, environ):
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, env=environ, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{command} ended with {child.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def multiply_rules(folder):
    """A site that repeats each built-in rule under other codes."""
    rules = [rule for sections in Catalog().documents.values() for rule in sections.get("rules", ())]
    folder.mkdir()
    for copy in range(1, RULES_TIMES):
        renamed = [{**rule, "code": f"site-{copy}-{rule['code']}"} for rule in rules]
        (folder / f"{copy}.yaml").write_text(yaml.safe_dump({"rules": renamed}))


def commands(folder):
    script, site = folder / "serve.sh", folder / "site"
    (folder / "empty.py").write_text(EMPTY)
    subprocess.run(
        [ADVISOR, "export", *TARGET, "--format", "shell", "-o", script], check=True, capture_output=True
    )
    with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts at this process's own
        pool.submit(multiply_rules, site).result()
    check = [ADVISOR, "check", "--gpu", "mi355x", script]
    return {
        "bare interpreter": [sys.executable, "-c", "pass"],
        "empty Typer command": [sys.executable, folder / "empty.py"],
        "recommend": [ADVISOR, "recommend", *TARGET],
        "check": check,
        "recommend, 10x the rules": [ADVISOR, "recommend", *TARGET, "--site", site],
        "check, 10x the rules": [*check, "--site", site],
    }


def main():
    with tempfile.TemporaryDirectory() as scratch:
        environ = {**os.environ, "XDG_CACHE_HOME": scratch}
        environ.pop("PYTHONDONTWRITEBYTECODE", None)
        timed = commands(Path(scratch))
        for command in timed.values():  # writes the bytecode and the cache
            measure(command, environ)
        rounds = [{name: measure(command, environ) for name, command in timed.items()} for _ in range(ROUNDS)]
        cold = [
            measure(timed["recommend"], {**environ, "XDG_CACHE_HOME": f"{scratch}/{n}"})[0] for n in range(5)
        ]
    seconds = {name: statistics.median(each[name][0] for each in rounds) for name in timed}
    peak = {name: max(each[name][1] for each in rounds) for name in timed}
    empty, bare = seconds["empty Typer command"], seconds["bare interpreter"]

    print(
        f"Python {sys.version.split()[0]}, Typer {version('typer')}, medians of {ROUNDS} alternating runs\n"
    )
    print(
        "| Command | ms | Times the empty command | Times the interpreter | Peak MB |\n|---|---|---|---|---|"
    )
    for name, took in seconds.items():
        print(f"| {name} | {took * 1000:.0f} | {took / empty:.2f} | {took / bare:.1f} | {peak[name]:.0f} |")
    print(f"\nA first recommend, with an empty cache: {statistics.median(cold) * 1000:.0f} ms")

    targets = {
        f"check within {MOST_OF_RECOMMEND}x recommend": seconds["check"]
        <= MOST_OF_RECOMMEND * seconds["recommend"]
    }
    for name in ("recommend", "check"):
        targets[f"{name} within {MOST_OF_EMPTY}x the empty command"] = seconds[name] <= MOST_OF_EMPTY * empty
        targets[f"{name} under {MOST_MB} MB"] = peak[name] < MOST_MB
        grown = seconds[f"{name}, 10x the rules"] / seconds[name]
        targets[f"{name} grows no faster than the rules"] = grown <= RULES_TIMES
    for target in (target for target, met in targets.items() if not met):
        print(f"Missed: {target}", file=sys.stderr)
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
