"""`python -m tests.conformance`: compare advisor with the real engines. See docs/figures.md."""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

from advisor.catalog.engines import Engine
from advisor.catalog.integrity import open_catalog
from tests.conformance.launches import whole_scope
from tests.conformance.parts.cases import cases, recorded
from tests.conformance.parts.config_files import config_files
from tests.conformance.parts.miniatures import miniatures
from tests.conformance.parts.recommended import recommended, rejected, varied
from tests.conformance.parts.shipped import shipped
from tests.conformance.questions import WORK, ask
from tests.conformance.results import Report

PARTS = {
    "recommended": recommended,
    "varied": varied,
    "rejected": rejected,
    "shipped": shipped,
    "config": config_files,
    "cases": cases,
    "recorded": recorded,
    "miniatures": miniatures,
}
# CI's slice: each engine's newest release on these, with a sample of the larger parts.
SLICE_ARCHS = ("gfx942", "gfx950", "sm90")
SLICE_SAMPLES = {"recommended": 15, "varied": 6, "rejected": 4, "config": 3, "recorded": 6, "miniatures": 2}


def main():
    db = open_catalog(())
    options = parse_options(db)
    trials = [
        (scope.engine, trial)
        for scope in scopes(db, options)
        for part in options.part or PARTS
        for trial in sample(scope, part, options)
    ]
    replies = ask(db, [question for _, trial in trials for question in trial.questions], options.jobs)
    report = Report()
    for engine, trial in trials:
        report.add(engine, trial.title, trial.compare(*map(replies.get, trial.questions)))
    options.details.parent.mkdir(parents=True, exist_ok=True)
    options.details.write_text(report.details_text(), encoding="utf-8")
    print(report.table())
    misses = list(report.misses())
    for line in [*(f"Missed: {miss}" for miss in misses), f"Details: {options.details}"]:
        print(line, file=sys.stderr)
    return 1 if misses else 0


def parse_options(db):
    whole = [whole_scope(db, engine) for engine in db.index(Engine)]
    parser = argparse.ArgumentParser(prog="python -m tests.conformance", description=__doc__)
    filters = {
        "engine": [scope.engine for scope in whole],
        "release": [release for scope in whole for release in scope.releases],
        "arch": whole[0].archs,
        "model": whole[0].models,
        "part": PARTS,
    }
    for name, choices in filters.items():
        parser.add_argument(f"--{name}", nargs="+", action="extend", choices=choices, help="only these")
    parser.add_argument("--slice", action="store_true", help="CI's run")
    parser.add_argument("--sample", type=int, metavar="N", help="at most N trials of each part and engine")
    parser.add_argument("--seed", type=int, default=0, help="of the samples")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), metavar="N")
    parser.add_argument("--details", type=Path, default=WORK / "details.txt", metavar="FILE")
    return parser.parse_args()


def scopes(db, options):
    for engine in options.engine or db.index(Engine):
        whole = whole_scope(db, engine)
        wanted = options.release or whole.releases
        if options.slice and not options.release:
            wanted = whole.releases[-1:]
        if releases := tuple(release for release in whole.releases if release in wanted):
            yield replace(
                whole,
                releases=releases,
                archs=tuple(options.arch or (SLICE_ARCHS if options.slice else whole.archs)),
                models=tuple(options.model or whole.models),
                seed=options.seed,
            )


def sample(scope, part, options):
    """A trial's place in the draw depends on its request alone, so a sample survives a change of rules."""
    trials = list(PARTS[part](scope))
    size = options.sample or (SLICE_SAMPLES.get(part) if options.slice else None)
    if size is None:
        return trials
    return sorted(trials, key=lambda trial: scope.random(trial.title.partition("\n")[0]).random())[:size]


if __name__ == "__main__":
    sys.exit(main())
