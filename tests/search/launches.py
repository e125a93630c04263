"""The launches of one seed: plain ones, each with a few features added."""

import itertools
import shlex
from dataclasses import dataclass
from pathlib import Path
from random import Random

import yaml
from pydantic import TypeAdapter

from advisor.catalog.conditions import Condition, holds
from advisor.catalog.gpus import Architecture, Gpu
from advisor.catalog.inventory import release_inventory, releases
from advisor.checkpoints.identify import identify
from advisor.launch import sources
from advisor.target.request import Request

TABLE = yaml.safe_load(Path(__file__).with_name("features.yaml").read_text())
BLOCK = 40  # launches in a row for one release and GPU; a change of either imports the engine again


@dataclass(frozen=True)
class Launch:
    engine: str
    release: str
    gpu: str
    model: str  # a Hugging Face id
    features: list[str]
    env: dict[str, str]
    args: list[str]

    @property
    def command(self):
        model = [self.model] if self.engine == "vllm" else ["--model-path", self.model]
        return [self.engine, "serve", *model, *self.args]

    def __str__(self):
        variables = [f"{name}={value}" for name, value in self.env.items()]
        return f"{self.release} on {self.gpu}: {shlex.join([*variables, *self.command])}"

    def source(self, db):
        return sources.from_command(db, self.command, self.env)

    def request(self):
        return Request(gpu=self.gpu, engine=self.engine, engine_version=self.release)


def held_out(engine):
    """The fifth of the features that only a final run draws."""
    return set(TABLE["held_out"][engine])


def block(db, engine, seed, number, final):
    """Half of the blocks are for the newest release. Launches with the same variables stand together."""
    chance = Random(f"{seed} {engine} {number}")
    known = releases(db, engine)
    release, gpu = chance.choice([known[-1], chance.choice(known[:-1])]), chance.choice(TABLE["gpus"])
    arch = db.index(Gpu)[gpu].arch
    facts = {
        "engine": engine,
        "release": release,
        "arch": arch,
        "vendor": db.index(Architecture)[arch].vendor,
    }
    inventory = release_inventory(db, engine, release)
    features = {
        name: ways
        for name, entries in TABLE["features"][engine].items()
        if (final or name not in held_out(engine)) and (ways := _ways(entries, facts["vendor"], inventory))
    }
    targets = [
        {**facts, "id": each.id, "model": each.model.name, "quantization": each.quantization}
        for each in (identify(db, name) for name in TABLE["models"])
    ]
    targets = [target for target in targets if not any(_holds(each, target) for each in TABLE["left_out"])]

    def draw():
        target = chance.choice(targets)
        names = chance.sample(sorted(features), chance.choice([1, 2, 2, 3]))
        plain = [each["launch"] for each in TABLE["plain"] if _holds(each["when"], target)]
        parts = [*map(shlex.split, plain), *(chance.choice(chance.choice(features[name])) for name in names)]
        return Launch(engine, release, gpu, target["id"], names, *merged(parts))

    return sorted((draw() for _ in range(BLOCK)), key=lambda launch: sorted(launch.env.items()))


def merged(parts):
    """The variables and the arguments of several parts. A flag that comes again replaces the earlier one."""
    env, flags = {}, {}
    for words in parts:
        flag = None
        for word in words:
            if word.startswith("--"):
                flag, flags[word] = word, []
            elif flag:
                flags[flag].append(word)
            else:
                name, _, env[name] = word.partition("=")
    return env, [word for flag, values in flags.items() for word in (flag, *values)]


def _holds(condition, facts):
    return holds(TypeAdapter(Condition).validate_python(condition), facts)


def _ways(entries, vendor, inventory):
    """For each entry, its lists of words that the release can parse."""
    texts = [
        each if isinstance(each, str) else each["launch"]
        for each in entries
        if isinstance(each, str) or each["vendor"] == vendor
    ]
    spelled = (itertools.product(*(word.split("|") for word in text.split())) for text in texts)
    return [kept for ways in spelled if (kept := [words for words in ways if _parses(words, inventory)])]


def _parses(words, inventory):
    for flag, value in itertools.zip_longest(words, words[1:]):
        if flag.startswith("--"):
            name = flag if inventory.has(flag) else flag.replace("--no-", "--", 1)
            choices = inventory.choices(name)
            if not inventory.has(name) or (choices and value not in map(str, choices)):
                return False
    return True
