"""Running a rule's examples through `check`, or through `recommend` for a rule about our own advice."""

from dataclasses import replace

from advisor.catalog.engines import engine_named
from advisor.check.checker import LaunchChecker
from advisor.checkpoints.identify import identify
from advisor.launch import sources
from advisor.launch.rewrite.amend import amend
from advisor.recommend.planning import advise
from advisor.target.request import read_request

OPTIONS = {"gpu", "gpus", "engine", "engine_version", "concurrency"}


class ExampleChecker(LaunchChecker):
    """Judges for the release that the example names, with the packages that it says are installed."""

    def __init__(self, db, example):
        super().__init__(db, read_request(example.model_dump(include=OPTIONS)))
        self.installed = example.installed

    def build_of(self, launch):
        build = super().build_of(launch)
        return replace(build, facts={**build.facts, **self.installed})


def findings(db, example, repair=None):
    """What is found for an example, after `repair` if one is given."""
    if example.recommend is not None:
        options = example.model_dump(include={*OPTIONS, "model"}) | example.recommend
        return advise(db, read_request(options)).findings
    checker = ExampleChecker(db, example)
    command = example.command(
        engine_named(db, example.engine).entry_points[0].name, identify(db, example.model).id
    )
    source = sources.from_text(db, command + "\n")
    if repair:
        (launch,) = source.launches
        (inventory,) = checker.build_of(launch).inventories.values()
        source = source.edited({0: amend(db, launch, inventory, repair)})
    return checker.inspect(source.launches[0]).findings


def disagreements(db, rule):
    """Each way in which a rule does not do what its examples say."""

    def found(example, repair=None):
        return [each for each in findings(db, example, repair) if each.code == rule.code]

    for example in map(rule.examples.completed, rule.examples.fires):
        certain = [each for each in found(example) if each.effect == rule.effect]
        if not certain:
            yield f"does not fire for {example!r}"
        elif certain[0].repair and found(example, certain[0].repair):
            yield f"still fires after its repair for {example!r}"
    for example in map(rule.examples.completed, rule.examples.passes):
        if found(example):
            yield f"fires for {example!r}"
