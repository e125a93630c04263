"""`advisor explain` on the terminal."""

from collections.abc import Iterable

from advisor.catalog.choices import DecisionSpec, Gain, Option
from advisor.catalog.evidence import cite
from advisor.catalog.facts import Fact
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.catalog.topics import Topic, generic, in_words
from advisor.findings import EFFECTS
from advisor.render.console import Page
from advisor.rules.wording import show

LABEL = 9


def print_index(db: Catalog, topics: Iterable[Topic]) -> None:
    page, topics = Page(), list(topics)
    page.text("Decisions", bold=True)
    for question in db.all(DecisionSpec):
        page.text(question.about, f"  {question.name}  ", 21)
    for effect in EFFECTS:
        page.line()
        page.text(f"Findings whose effect is {effect}", bold=True)
        for topic in (topic for topic in topics if topic.effect == effect):
            page.text(topic.title, f"  {topic.code}  ", 4)
    page.line()
    page.text("`advisor explain NAME` says more about one.", dim=True)


def print_topic(topic: Topic) -> None:
    page = Page()
    page.text(f"{topic.code}: {topic.title}", bold=True)
    page.line()
    rows = [("Effect", topic.effect), ("Why", topic.why), ("Fix", topic.fix), ("When", topic.when)]
    rows += [
        ("or" if number else "and" if topic.when else "When", each) for number, each in enumerate(topic.any)
    ]
    for label, text in [*rows, ("Unless", topic.needs)]:
        if text:
            page.text(text, label, LABEL)
    page.line()
    page.evidence(topic.evidence, 0)


def print_decision(db: Catalog, question: DecisionSpec) -> None:
    page = Page()
    page.text(f"{question.name}: {question.about}", bold=True)
    if values := db.index(Fact)[question.fact].values:
        page.text(f"Values: {', '.join(values)}.")
    page.text("The first option that applies, and that no rule objects to, is taken.")
    for option in db.all(Option):
        if option.decision == question.name and not option.only_pinned:
            page.line()
            page.text(in_words(option.when) or "always", lead=f"{_value(option)}:")
            if "{passed_over}" not in option.reason:
                page.text(generic(option.reason), indent=2)
            for objection in option.unless:
                page.text(
                    f"Passed over if {in_words(objection.when)}. {generic(objection.because)}", indent=2
                )
            page.evidence(cite(db, option.evidence), 2)
    if gains := [
        source for gain in db.all(Gain) if gain.decision == question.name for source in gain.evidence
    ]:
        page.line()
        page.text("Published gains", bold=True)
        page.evidence(cite(db, dict.fromkeys(gains)), 2)
    settings = {name for option in db.all(Option) if option.decision == question.name for name in option.set}
    page.line()
    page.text(", ".join(rule.code for rule in db.all(Rule) if rule.setting in settings), "Rules", LABEL)


def _value(option: Option) -> str:
    return "the engine's own" if option.value is None else show(option.value)
