"""Running an example through `check`, or through `recommend` for a finding about our own advice."""

import itertools
import shlex
from dataclasses import replace

from advisor.catalog.builds import Build
from advisor.catalog.engines import engine_named
from advisor.catalog.examples import Example
from advisor.catalog.store import Catalog
from advisor.check.checker import LaunchChecker
from advisor.checkpoints.identify import identify
from advisor.findings import Finding
from advisor.launch import sources
from advisor.launch.model import Launch
from advisor.recommend.planning import advise
from advisor.target.request import read_request

_OPTIONS = {"gpu", "gpus", "engine", "engine_version", "concurrency"}


class ExampleChecker(LaunchChecker):
    """Judges for the release that the example names, with the packages that it says are installed."""

    def __init__(self, db: Catalog, example: Example) -> None:
        super().__init__(db, read_request(example.model_dump(include=_OPTIONS)))
        self.installed = example.installed

    def build_of(self, launch: Launch) -> Build:
        build = super().build_of(launch)
        return replace(build, facts={**build.facts, **self.installed})


def launch_text(db: Catalog, example: Example) -> str:
    program = engine_named(db, str(example.engine)).entry_points[0].name
    model = str(example.model)  # an id is taken as it is, so that it may name a model that is not covered
    others = (
        example.model_copy(update={"model": each.model or model, "launch": each.launch, "beside": ()})
        for each in example.beside
    )
    command = example.command(program, model if "/" in model else identify(db, model).id)
    return "".join(f"{launch_text(db, each).strip()} &\n" for each in others) + command + "\n"


def findings_of(db: Catalog, example: Example) -> tuple[Finding, ...]:
    if example.recommend is not None:
        options = example.model_dump(include={*_OPTIONS, "model"}) | example.recommend
        return advise(db, read_request(options)).findings
    source = sources.from_text(db, launch_text(db, example), "serve.sh")
    verdicts = ExampleChecker(db, example).inspect_all(source.launches)
    return tuple(finding for verdict in verdicts for finding in verdict.findings)


def advisor_command(db: Catalog, example: Example) -> tuple[dict[str, str], list[str]]:
    """The variables and the words of the advisor command that runs an example."""
    options = example.model_dump(include=_OPTIONS)
    if example.recommend is not None:
        options = {"model": example.model, **options, **example.recommend}
    words = ["advisor", "check" if example.recommend is None else "recommend"]
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        words += [flag] if value is True else [] if value is None or value is False else [flag, str(value)]
    if example.recommend is not None:
        return {}, words
    if example.beside:  # a script, which check reads from standard input
        return {}, [*words, "-"]
    env, launch = split_variables(launch_text(db, example))
    return env, [*words, "--", *launch]


def split_variables(command: str) -> tuple[dict[str, str], list[str]]:
    words = shlex.split(command)
    variables = list(itertools.takewhile(lambda word: "=" in word, words))
    return dict(word.split("=", 1) for word in variables), words[len(variables) :]
