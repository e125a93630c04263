"""Whether the engines start the members of our plans: `python -m tests.recommend.rehearse_plans`.

It rehearses on a CPU, and keeps the answers as the conformance run does, so a run that was stopped resumes.
"""

import argparse
import itertools
import random
import re
from collections import Counter
from dataclasses import replace

from advisor import api
from advisor.catalog.engines import Engine
from advisor.catalog.integrity import open_catalog
from advisor.catalog.inventory import releases
from advisor.catalog.models import Model
from tests.conformance.launches import whole_scope
from tests.conformance.parts.recommended import distinct_models
from tests.conformance.questions import Question, ask

GPUS = ("h200", "mi355x", "mi300x", "h100", "b200")
LOADS = {"latency": 8, "throughput": 256}  # for each node
ASKS = [
    *(
        {"goal": goal, "nodes": nodes, "concurrency": load * nodes}
        for (goal, load), nodes in itertools.product(LOADS.items(), (1, 2, 4))
    ),
    {"prefill": 1, "decode": 1},
]


def plans(model, target, every, draw):
    """Each ask's plan and then its alternatives. Unless `every`, a layout is an alternative only once."""
    try:
        chosen = [(each, api.recommend(model, **target, **each)) for each in ASKS]
    except api.Unsupported:
        return
    yield from ((True, advice) for _, advice in chosen)
    seen = {advice.deployment.layout for each, advice in chosen if "goal" in each}
    for each, advice in draw.sample(chosen, len(chosen)):
        for other in advice.deployment.alternatives:
            if every or other.layout not in seen:
                seen.add(other.layout)
                yield False, api.recommend(model, **target, **each, **options(other))


def options(alternative):
    """Its options, as keywords."""
    pairs = re.findall(r"--([a-z-]+)(?: (\d+))?", alternative.options)
    return {name.replace("-", "_"): int(value) if value else True for name, value in pairs}


def members(models, target, every, seed):
    """Those on a server's last node, and with `every` on its first too. Any rehearsal builds every stage."""
    found = {}
    for model in models:
        for chosen, plan in plans(model, target, every, random.Random(repr((seed, model, target)))):
            ends = {plan.deployment.layout.nodes - 1, *[0] * every}
            for member in () if any(each.serious for each in plan.findings) else plan.deployment.members:
                # The address on which a server listens plays no part in its start-up.
                words = " ".join(member.command).replace(" --host 0.0.0.0", "")
                if member.node_rank in ends:
                    found.setdefault((*member.env.items(), words), (chosen, member))
    return list(found.values())


def kind(chosen, member):
    layout = member.layout
    sizes = {"pp": layout.pp, "dp": layout.groups, "dcp": layout.dcp, "pcp": layout.prefill_ranks}
    sizes["ep"] = 1 + layout.expert_parallel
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


def question(target, member):
    env = {name: value.replace("$NODE", "127.0.0.1") for name, value in member.env.items()}
    argv = tuple(word.replace("$HEAD", "127.0.0.1") for word in (member.model, *member.args))
    return Question(target["engine"], target["engine_version"], target["gpu"], argv, env)


def main():
    db = open_catalog(())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=db.index(Engine), nargs="+", default=list(db.index(Engine)))
    parser.add_argument("--release", help="the default is the newest known")
    parser.add_argument("--gpu", nargs="+", default=GPUS)
    parser.add_argument("--model", choices=db.index(Model), nargs="+", default=list(db.index(Model)))
    parser.add_argument(
        "--every", action="store_true", help="alternatives at every load, and first nodes too"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="at most N members for each engine and GPU")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, metavar="N")
    given = parser.parse_args()
    kinds = {}
    for engine, gpu in itertools.product(given.engine, given.gpu):
        target = {"gpu": gpu, "engine": engine, "engine_version": given.release or releases(db, engine)[-1]}
        models = distinct_models(replace(whole_scope(db, engine), models=given.model))
        found = members(models, target, given.every, given.seed)
        drawn = sample(found, given.sample, random.Random(f"{given.seed} {engine} {gpu}"))
        print(f"{engine} on {gpu}: {len(drawn)} of {len(found)} members", flush=True)
        kinds |= {question(target, member): kind(chosen, member) for chosen, member in drawn}
    replies = ask(db, list(kinds), given.jobs)
    for asked, reply in replies.items():
        if reply.verdict != "starts":
            print(f"{asked.engine} on {asked.gpu}: {dict(asked.env)} {' '.join(asked.argv)}\n    {reply}")
    verdicts = Counter((each.engine, *kinds[each], reply.verdict) for each, reply in replies.items())
    for row, number in sorted(verdicts.items()):
        print(number, *row, sep="\t")
    return int(not verdicts or any(row[-1] != "starts" for row in verdicts))


if __name__ == "__main__":
    raise SystemExit(main())
