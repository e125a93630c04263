"""How often `diagnose` names a refusal's cause: python -m tests.diagnose.score ANSWERS.jsonl...

The files are those that `python -m tests.search` writes. Each miss and wrong cause is printed.
"""

import functools
import json
import re
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from advisor.catalog.inventory import release_inventory
from advisor.catalog.store import Catalog
from advisor.check.checker import LaunchChecker
from advisor.check.logged import with_launch_judged
from advisor.check.run import check
from advisor.diagnose import diagnose
from advisor.target.request import Request
from tests.search.launches import Launch

OUTCOMES = ("named", "named by a rule", "missed", "wrong")
NAME = re.compile(r"--[a-z][\w-]*|\b[A-Z]+_[A-Z0-9_]+\b")


@functools.cache
def _checker(db, gpu, engine, release):
    return LaunchChecker(db, Request(gpu=gpu, engine=engine, engine_version=release))


def _faults(db, launch):
    findings = check(_checker(db, launch.gpu, launch.engine, launch.release), launch.source(db)).findings
    return {each.code: each for each in findings if each.effect in ("fails", "no-fit")}


def _names(db, launch, text):
    """Each flag and variable in the text, by its main spelling and without its JSON keys."""
    inventory = release_inventory(db, launch.engine, launch.release)
    return {inventory.options.get(name, name) for name in NAME.findall(text)}


def _without_each(launch):
    for name in launch.env:
        yield name, replace(launch, env={key: value for key, value in launch.env.items() if key != name})
    flags = [
        NAME.match(word)[0] if word.startswith("--") else None for word in launch.args
    ]  # a value belongs to the flag before it
    owners = [next(filter(None, flags[at::-1])) for at in range(len(flags))]
    for flag in set(owners):
        rest = [word for word, owner in zip(launch.args, owners, strict=True) if owner != flag]
        yield flag, replace(launch, args=rest)


def causes(db, launch, faults):
    """The settings that `check` blames or without which one of its findings goes; if it has none, all."""
    at_fault = [
        name for name, rest in _without_each(launch) if not faults or faults.keys() - _faults(db, rest)
    ]
    blamed = [f"{each.name} {each.fix}" for each in faults.values()]
    return _names(db, launch, " ".join([*at_fault, *blamed]))


def outcome(db, launch, log):
    """What the first finding blames counts. If it blames nothing, the rules on the logged launch do."""
    diagnosis, faults = diagnose(db, log), _faults(db, launch)
    first = next((each.finding for each in diagnosis.findings if each.finding.serious), None)
    said = f"{first.code}: {first.fix}" if first else "no match"
    if first and first.code in faults:
        return "named", said
    if blamed := first and _names(db, launch, f"{first.setting} {first.fix}"):
        return "named" if blamed & causes(db, launch, faults) else "wrong", said
    judged = {each.code for each in with_launch_judged(db, diagnosis, Request()).judged}
    return "named by a rule" if judged & faults.keys() else "missed", said


def main(paths):
    answers = [json.loads(line) for path in paths for line in Path(path).read_text().splitlines()]
    db, counts = Catalog(), defaultdict(Counter)
    with tempfile.NamedTemporaryFile(suffix=".log") as file:
        for answer in (each for each in answers if each["verdict"] == "refused"):
            (log := Path(file.name)).write_text(answer["log"])
            launch = Launch(**answer["launch"])
            result, said = outcome(db, launch, log)
            counts[launch.engine][result] += 1
            if result in ("missed", "wrong"):
                print(f"{result}: {launch}", answer["said"][:300], said, sep="\n    ")
    print("| Logs | Named | Named by a rule | Missed | Wrong |\n|---|---:|---:|---:|---:|")
    for engine, count in sorted(counts.items()):
        cells = (f"{count[each]} ({count[each] / count.total():.1%})" for each in OUTCOMES)
        print(f"| {engine}, {count.total()} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(sys.argv[1:])
