"""Combines everyday features at random, asks the engines, and scores `check` on their answers."""

import argparse
from pathlib import Path

from advisor.catalog.store import Catalog
from tests.conformance.environments import CACHE
from tests.search import scores
from tests.search.answers import ask_all, read_answers
from tests.search.launches import TABLE

OUTCOMES = ("missed", "false", "later", "inconclusive", "caught")

parser = argparse.ArgumentParser(prog="python -m tests.search", description=__doc__)
parser.add_argument("--seed", type=int, nargs="+", default=[1])
parser.add_argument("--engine", nargs="+", choices=TABLE["features"], default=list(TABLE["features"]))
parser.add_argument("--count", type=int, default=1000, help="Launches an engine. With 0, nothing is asked.")
parser.add_argument("--final", action="store_true", help="Also draw the held-out features.")
parser.add_argument("--answers", type=Path, default=CACHE / "search", help="Where the answers are kept.")
parser.add_argument("--show", nargs="*", choices=OUTCOMES, default=OUTCOMES[:2], help="The groups to list.")
options = parser.parse_args()

db, folder = Catalog(), options.answers.absolute()
answers = []
for seed in options.seed:
    ask_all(db, folder, options.engine, seed, options.count, options.final)
    for engine in options.engine:
        answers += scores.judged(db, read_answers(folder, engine, seed))

for wanted in options.show:
    for place, group in scores.groups(db, answers, wanted):
        print(f"{wanted}, {len(group)}: {place}")
        for answer in group[:4]:
            print(
                f"  {answer['launch']}",
                *([f"    {answer['said'][:400]}"] if answer["said"] else []),
                sep="\n",
            )
        print()
print(scores.table(db, answers))
