"""What the run covers, and a launch as both advisor and the engine are asked about it."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field

from advisor.catalog.gpus import Architecture
from advisor.catalog.inventory import releases
from advisor.catalog.models import Model
from advisor.catalog.store import Catalog
from advisor.recommend.planning import advise
from advisor.render.shell import assignments, quote
from advisor.target.request import Request
from tests.conformance.questions import Question

# The product that stands for each architecture. Its figures come from capability_db.
PRODUCTS = {"gfx942": "MI325X", "gfx950": "MI355X", "sm90": "H200", "sm100": "B200", "sm103": "B300"}


@dataclass(frozen=True)
class Scope:
    """One engine's share of a run."""

    db: Catalog
    engine: str
    releases: tuple[str, ...]
    archs: tuple[str, ...]
    models: tuple[str, ...]
    seed: int = 0
    _advice: dict = field(default_factory=dict, init=False)

    def requests(self, models=None):
        return [
            Request(model=model, gpu=PRODUCTS[arch], engine=self.engine, engine_version=release)
            for release in self.releases
            for arch in self.archs
            for model in models or self.models
        ]

    def random(self, *purpose):
        return random.Random(repr((self.seed, self.engine, *purpose)))

    def advise(self, request):
        if repr(request) not in self._advice:
            self._advice[repr(request)] = advise(self.db, request)
        return self._advice[repr(request)]


def whole_scope(db, engine):
    archs = tuple(arch.name for arch in db.all(Architecture) if arch.supported)
    return Scope(db, engine, releases(db, engine), archs, tuple(db.index(Model)))


@dataclass(frozen=True)
class Launch:
    engine: str
    release: str
    arch: str
    model: str  # a Hugging Face id
    env: Mapping[str, str]
    args: tuple[str, ...]

    @classmethod
    def of(cls, advice):
        target = advice.target
        return cls(target.engine, target.release, target.arch, target.model, advice.env, advice.args)

    @property
    def script(self):
        return " ".join([*assignments(self.env), *map(quote, [self.engine, "serve", self.model, *self.args])])

    def __str__(self):
        return f"{self.engine} {self.release} on {self.arch}: {self.script}"

    def question(self):
        return Question(self.engine, self.release, PRODUCTS[self.arch], (self.model, *self.args), self.env)


def command_line(request):
    """The `advisor recommend` that makes this request."""
    words = ["advisor", "recommend"]
    for name, value in vars(request).items():
        if name == "pins":
            words += [f"--set {decision}={pinned}" for decision, pinned in value.items()]
        elif value != getattr(Request, name):
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [quote(str(value))])]
    return " ".join(words)
