"""Rehearse the recommendations and the rules' examples on two releases, and list what differs.

`make release` runs it after `advisor add-release`. The exit status is 1 if the release refuses a
recommendation or disagrees with `check`, and 3 if a rehearsal of it was inconclusive.
"""

import argparse
import functools
import random
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from advisor.catalog.examples import Example
from advisor.catalog.integrity import open_catalog
from advisor.catalog.inventory import releases
from advisor.catalog.models import Model
from advisor.catalog.rules import Rule
from advisor.check.examples import launch_text
from advisor.errors import AdvisorError, exit_status
from advisor.launch import sources
from advisor.recommend.planning import advise
from advisor.rehearse.run import Rehearser
from advisor.target.request import Request
from tests.conformance.environments import release_folder
from tests.releases import citations

GPUS = ("mi325x", "mi355x", "h200", "b200", "b300")  # one product of each architecture


class Trial(NamedTuple):
    gpu: str
    model: str
    launch: str = ""  # the whole command; empty for each release's own recommendation

    def __str__(self):
        return f"{self.gpu}: {self.launch.strip() or f'the recommendation for {self.model}'}"


class Seen(NamedTuple):
    verdict: str  # the engine's, or "not advised" where recommend itself says no
    reason: str = ""
    resolved: tuple = ()
    faults: tuple = ()  # the serious findings of check
    predicted: bool = False  # one of those says that start-up refuses the launch
    mismatches: tuple = ()  # where the engine runs something else than advisor says


def recommendations(db):
    return [Trial(gpu, model) for gpu in GPUS for model in db.index(Model)]


def examples(db, engine, codes=()):
    """Those that a start can bear out: they are launches, and assume nothing about installed packages."""
    rules = [rule for rule in db.all(Rule) if rule.examples and (not codes or rule.code in codes)]
    every = [r.examples.completed(each) for r in rules for each in (*r.examples.fires, *r.examples.passes)]
    plain = {*Example.model_fields} - {"recommend", "installed", "beside"}
    return list(
        dict.fromkeys(
            Trial(each.gpu, each.model, launch_text(db, each))
            for each in every
            if each.engine == engine and plain.issuperset(each.model_dump(exclude_defaults=True))
        )
    )


def observe(db, rehearser, trial, **build):
    request = Request(gpu=trial.gpu, **build)
    try:
        if trial.launch:
            source = sources.from_text(db, trial.launch)
        else:
            # The rehearsal's interpreter lacks the kernel libraries, which says nothing of a real node.
            advice = advise(db, replace(request, model=trial.model, python=None, engine_path=None))
            if exit_status(advice.findings):
                return Seen("not advised")
            source = sources.from_command(db, advice.command, advice.env)
        found = rehearser.rehearse(request, source)
    except AdvisorError as error:
        return Seen("not advised", str(error))
    faults = [each for each in found.findings if each.serious and each.code != "engine-refused"]
    rules = db.index(Rule)
    stopped = next((stage.reason for stage in found.stages if stage.needed and stage.status != "pass"), "")
    return Seen(
        found.verdict,
        " ".join((found.error.message if found.error else stopped).split())[:300],
        tuple(sorted(found.resolved.items())),
        tuple(each.code for each in faults),
        any(each.effect == "fails" and each.code in rules and not rules[each.code].unseen for each in faults),
        tuple(each.message for each in found.findings if each.code == "engine-decides-otherwise"),
    )


def problems(trial, seen):
    """Where the engine contradicts advisor."""
    if seen.verdict == "refused" and not seen.faults:
        yield f"{'check misses a refusal' if trial.launch else 'refused'}: {seen.reason}"
    if seen.verdict == "starts" and seen.predicted:
        yield f"starts, but check says {', '.join(seen.faults)}"
    yield from seen.mismatches


def differences(old, new):
    if old.verdict != new.verdict:
        yield f"{old.verdict}, then {new.verdict}. {new.reason or old.reason}"
    before, after = dict(old.resolved), dict(new.resolved)
    for name in sorted(before.keys() & after.keys()):
        if before[name] != after[name]:
            yield f"{name}: {before[name]}, then {after[name]}"


def section(title, rows):
    """Prints the rows that have lines, and gives their number."""
    rows = [(head, lines) for head, each in rows if (lines := list(each))]
    print(f"\n{title} ({len(rows)})")
    for head, lines in rows:
        print(f"  {head}", *(f"      {line}" for line in lines), sep="\n")
    return len(rows)


def chosen(db, options):
    parts = [] if options.rule else [recommendations(db)]
    parts += [] if options.no_examples else [examples(db, options.engine, options.rule)]
    parts = [[each for each in part if not options.gpu or each.gpu in options.gpu] for part in parts]
    chance = random.Random(options.seed)
    trials = [
        each for part in parts for each in chance.sample(part, min(options.sample or len(part), len(part)))
    ]
    print(f"Rehearsing {len(trials)} of {sum(map(len, parts))} launches on each release.", flush=True)
    # The engine is imported again whenever the GPU or a variable changes.
    return sorted(trials, key=lambda each: (each.gpu, each.launch, each.model))


def main(options):
    db, engine, new = open_catalog(()), options.engine, options.release
    known = releases(db, engine)
    if new not in known:
        sys.exit(f"{engine} {new} is not in the database. Add it with `advisor add-release {engine} {new}`.")
    old = None if options.alone or new == known[0] else known[known.index(new) - 1]
    folder_of, trials, seen = functools.partial(release_folder, engine), chosen(db, options), {}
    with Rehearser(db, on="cpu", download=not options.python, blame=False) as rehearser:
        for release in filter(None, (old, new)):
            place = {"python": options.python, "engine_path": folder_of(release)} if options.python else {}
            for trial in trials:
                seen[release, trial] = observe(
                    db, rehearser, trial, engine=engine, engine_version=release, **place
                )

    now = {trial: seen[new, trial] for trial in trials}
    verdicts = [each.verdict for each in now.values()]
    print(f"{engine} {new}:", ", ".join(f"{verdicts.count(each)} {each}" for each in sorted(set(verdicts))))
    wrong = section(f"Where {new} contradicts advisor", ((t, problems(t, s)) for t, s in now.items()))
    unclear = section(
        "Inconclusive", ((t, [s.reason]) for t, s in now.items() if s.verdict == "inconclusive")
    )
    if old:
        section(f"What differs from {old}", ((t, differences(seen[old, t], s)) for t, s in now.items()))
        cited = {place: by for place, by in citations.citations(db, engine).items() if place[0] in known}
        changes = citations.changed(cited, folder_of, old, new)
        section(
            "Cited code that differs", ((f"{place} {how}", [", ".join(by)]) for place, how, by in changes)
        )
    return 1 if wrong else 3 if unclear else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.releases.compare", description=__doc__)
    parser.add_argument("engine", choices=["vllm", "sglang"])
    parser.add_argument("release")
    parser.add_argument("--sample", type=int, metavar="N", help="at most N recommendations and N examples")
    parser.add_argument("--seed", type=int, default=0, help="of that sample")
    parser.add_argument("--gpu", nargs="+", help="only these GPUs, as the examples spell them")
    parser.add_argument("--rule", nargs="+", default=(), metavar="CODE", help="only these rules' examples")
    parser.add_argument("--no-examples", action="store_true", help="only the recommendations")
    parser.add_argument("--alone", action="store_true", help="leave out the release before")
    parser.add_argument(
        "--python", type=Path, help="the engine's interpreter, with its packages; else download"
    )
    sys.exit(main(parser.parse_args()))
