"""Whether the engines start the members of our plans: `python -m tests.recommend.rehearse_plans`.

It rehearses on a CPU. Of a server that spans nodes, it starts the first and the last node's command.
"""

import argparse
import itertools
import random
import re
from collections import Counter

from advisor import api
from advisor.catalog.engines import Engine
from advisor.catalog.integrity import open_catalog
from advisor.catalog.inventory import releases
from advisor.catalog.models import Model
from advisor.launch import sources
from advisor.rehearse.run import Rehearser
from advisor.target.request import Request
from tests.conformance.environments import interpreter, release_folder

GPUS = ("h200", "mi355x", "mi300x", "h100", "b200")
LOADS = {"latency": 8, "throughput": 256}  # for each node


def members(db, engine, release, gpu, models):
    """Those of each goal's plan and its alternatives on 1, 2 and 4 nodes, and of a pair of sides."""
    for model in models:
        target = {"gpu": gpu, "engine": engine, "engine_version": release}
        asks = [
            {"goal": goal, "nodes": nodes, "concurrency": load * nodes}
            for (goal, load), nodes in itertools.product(LOADS.items(), (1, 2, 4))
        ]
        for ask in [*asks, {"prefill": 1, "decode": 1}]:
            try:
                advice = api.recommend(model, **target, **ask)
            except api.Unsupported:
                break
            others = [
                api.recommend(model, **target, **ask, **options(each))
                for each in advice.deployment.alternatives
            ]
            for plan in (each for each in (advice, *others) if not any(one.serious for one in each.findings)):
                ends = (0, plan.deployment.layout.nodes - 1)
                for member in (each for each in plan.deployment.members if each.node_rank in ends):
                    yield plan is advice, member


def options(alternative):
    """Its options, as keywords."""
    pairs = re.findall(r"--([a-z-]+)(?: (\d+))?", alternative.options)
    return {name.replace("-", "_"): int(value) if value else True for name, value in pairs}


def kind(chosen, member):
    layout = member.layout
    sizes = {"pp": layout.pp, "dp": layout.groups, "dcp": layout.dcp, "ep": 1 + layout.expert_parallel}
    split = "+".join(name for name, size in sizes.items() if size > 1) or "tp"
    where = "one node" if layout.nodes == 1 else "last node" if member.node_rank else "first node"
    return "chosen" if chosen else "alternative", member.role, split, where


def sample(found, size, draw):
    """In turn from each kind of member, so that the rare kinds are in it."""
    kinds = {}
    for chosen, member in draw.sample(found, len(found)):
        kinds.setdefault(kind(chosen, member), []).append((chosen, member))
    turns = itertools.chain.from_iterable(itertools.zip_longest(*kinds.values()))
    return list(filter(None, turns))[:size]


def main():
    db = open_catalog(())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=db.index(Engine), nargs="+", default=list(db.index(Engine)))
    parser.add_argument("--release", help="the default is the newest known")
    parser.add_argument("--gpu", nargs="+", default=GPUS)
    parser.add_argument("--model", nargs="+", default=list(db.index(Model)))
    parser.add_argument("--sample", type=int, metavar="N", help="at most N members for each engine and GPU")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    verdicts = Counter()
    with Rehearser(db, on="cpu", blame=False) as rehearser:
        for engine, gpu in itertools.product(given.engine, given.gpu):
            release = given.release or releases(db, engine)[-1]
            found = members(db, engine, release, gpu, given.model)
            distinct = {
                (*each.env.items(), each.command): (chosen, each)
                for chosen, each in sorted(found, key=lambda pair: pair[0])
            }
            drawn = sample(
                list(distinct.values()), given.sample, random.Random(f"{given.seed} {engine} {gpu}")
            )
            where = {"python": interpreter(engine, release), "engine_path": release_folder(engine, release)}
            print(f"{engine} on {gpu}: {len(drawn)} of {len(distinct)} members", flush=True)
            for chosen, member in sorted(drawn, key=lambda pair: sorted(pair[1].env.items())):
                env = {name: value.replace("$NODE", "127.0.0.1") for name, value in member.env.items()}
                command = [word.replace("$HEAD", "127.0.0.1") for word in member.command]
                result = rehearser.rehearse(
                    Request(gpu=gpu, engine=engine, **where), sources.from_command(db, command, env)
                )
                verdicts[(engine, *kind(chosen, member), result.verdict)] += 1
                print(result.verdict, *kind(chosen, member), member.model, sep=", ", flush=True)
                if result.verdict != "starts":
                    print(
                        f"{result.verdict}: {' '.join(command)}\n    {result.error and result.error.message}",
                        flush=True,
                    )
    for row, number in sorted(verdicts.items()):
        print(number, *row, sep="\t")
    return int(not verdicts or any(row[-1] != "starts" for row in verdicts))


if __name__ == "__main__":
    raise SystemExit(main())
