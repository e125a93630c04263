"""`advisor explain` on the terminal."""

import itertools
from collections.abc import Iterable, Sequence

from advisor.catalog.choices import DecisionSpec, Gain, Option
from advisor.catalog.conditions import Condition
from advisor.catalog.evidence import cite
from advisor.catalog.examples import Example
from advisor.catalog.notices import say
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.catalog.topics import Topic, generic, in_words
from advisor.check.examples import advisor_command, launch_text, split_variables
from advisor.findings import EFFECTS
from advisor.render.console import Page
from advisor.render.shell import options, packed
from advisor.rules.wording import show

LABEL = 9


def print_index(db: Catalog, topics: Iterable[Topic]) -> None:
    page, topics = Page(), list(topics)
    page.text("The settings that advisor chooses", bold=True)
    for spec in db.all(DecisionSpec):
        page.text(spec.about, f"  {spec.name}  ", 21)
    for effect in EFFECTS:
        page.line()
        page.text(f"{effect}: {say(db, f'effect-{effect}')}", bold=True)
        for topic in (topic for topic in topics if topic.effect == effect):
            page.text(topic.title, f"  {topic.code}  ", 4)


def print_topic(db: Catalog, topic: Topic, fires: Sequence[Example], passes: Sequence[Example]) -> None:
    page = Page()
    page.text(topic.title, f"{topic.code}: ", 2, bold=True)
    page.line()
    effect = f"{topic.effect}: {say(db, f'effect-{topic.effect}')}."
    rows = [("Effect", effect), ("Example", topic.why), ("Fix", topic.fix), ("When", topic.when)]
    rows += [
        ("or" if number else "and" if topic.when else "When", each) for number, each in enumerate(topic.any)
    ]
    for label, text in [*rows, ("Unless", topic.needs)]:
        if text:
            page.text(text, label, LABEL)
    for heading, examples in (("To see this finding, run:", fires), ("This launch does not get it:", passes)):
        if examples:
            page.line()
            page.text(heading, bold=True)
        for example in examples:
            page.line()
            if example.installed:
                build: Condition = {name: (value,) for name, value in example.installed.items()}
                page.text(f"On a build where {in_words(db, build)}:", indent=2)
            for line in example_command(db, example, page.width - 2).splitlines():
                page.line("" if line == "END" else "  ", page.paint(line))
    page.line()
    page.evidence(topic.evidence, 0)


def example_command(db: Catalog, example: Example, width: int) -> str:
    env, words = advisor_command(db, example)
    command = packed(env, options(words), width)
    if not example.beside:
        return command
    lines = (split_variables(line.removesuffix("&")) for line in launch_text(db, example).splitlines())
    script = " &\n".join(packed(env, options(words), width) for env, words in lines)
    return f"{command} <<'END'\n{script}\nEND"


def print_decision(db: Catalog, spec: DecisionSpec) -> None:
    page = Page()
    page.text(spec.about, f"{spec.name}: ", 2)
    page.line()
    page.text(
        "advisor takes the first option below that applies and that no rule objects to. "
        "The numbers in the reasons are examples; `advisor recommend` gives yours."
    )
    offered = [option for option in db.all(Option) if option.decision == spec.name]
    shown = (option for option in offered if not option.only_pinned)
    for _, alike in itertools.groupby(
        shown, lambda each: (each.value, each.reason, each.detail, each.unless)
    ):
        page.line()
        _print_options(db, page, list(alike))
    if gains := [source for gain in db.all(Gain) if gain.decision == spec.name for source in gain.evidence]:
        page.line()
        page.text("Published gains", bold=True)
        page.evidence(cite(db, dict.fromkeys(gains)), 2)
    settings = {name for option in offered for name in option.set}
    page.line()
    page.text(", ".join(rule.code for rule in db.all(Rule) if rule.setting in settings), "Rules", LABEL)


def _print_options(db: Catalog, page: Page, alike: Sequence[Option]) -> None:
    """Options that differ only in when they apply."""
    first = alike[0]
    value = "The engine's own choice" if first.value is None else show(first.value)
    page.text(generic(db, first.decision, f"{first.reason} {first.detail}"), f"{value}: ", 2, "green")
    for number, option in enumerate(alike):
        page.text(in_words(db, option.when) or "always", "  or" if number else "  When", LABEL)
    for objection in first.unless:
        because = generic(db, first.decision, objection.because)
        page.text(f"{in_words(db, objection.when)}. {because}", "  Unless", LABEL)
    page.evidence(cite(db, dict.fromkeys(source for option in alike for source in option.evidence)), 2)
