"""What `advisor explain` and the manual can say about a finding's code: one shape for all that raise one."""

import itertools

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.conditions import Condition, Range, Test, Value
from advisor.catalog.dialects import Dialect
from advisor.catalog.evidence import cite
from advisor.catalog.examples import Example, Sample
from advisor.catalog.facts import Fact
from advisor.catalog.notices import PLACEHOLDER, Notice
from advisor.catalog.rules import Rule
from advisor.catalog.signatures import Signature
from advisor.catalog.store import Catalog
from advisor.findings import Citation, Effect
from advisor.support.records import record


@record
class Topic:
    code: str
    effect: Effect
    title: str
    why: str
    fix: str
    evidence: tuple[Citation, ...]
    when: str = ""
    any: tuple[str, ...] = ()
    needs: str = ""


def topic_names(db: Catalog) -> list[str]:
    return [*db.index(DecisionSpec), *sorted({*db.index(Rule), *db.index(Notice), *db.index(Signature)})]


def topics(db: Catalog, code: str | None = None) -> dict[str, Topic]:
    """Every topic by its code, or only the one with `code`."""
    raised: list[Rule | Notice | Signature] = [*db.all(Rule), *db.all(Notice), *db.all(Signature)]
    raised.sort(key=lambda each: each.code)
    return {each.code: _topic(db, each) for each in raised if code in (None, each.code)}


def _topic(db: Catalog, entry: Rule | Notice | Signature) -> Topic:
    why, fix = generic(db, entry.code, entry.why), generic(db, entry.code, entry.fix)
    title, evidence = entry.title or why, cite(db, entry.evidence)
    if not isinstance(entry, Rule):
        return Topic(entry.code, entry.effect, title, why, fix, evidence)
    engines = entry.when.get("engine")
    steps = [
        f"leave out {spelled}" if new is None else f"set {spelled} to {_word(new)}"
        for name, new in entry.repair.items()
        if (spelled := _spelled(db, name, engines))
    ]
    fix = fix or (f"To fix it, {', '.join(steps)}." if steps else "")
    when, needs, *others = (in_words(db, each, engines) for each in (entry.when, entry.needs, *entry.any))
    return Topic(entry.code, entry.effect, title, why, fix, evidence, when, tuple(others), needs)


def examples_of(db: Catalog, code: str) -> tuple[list[Example], list[Example]]:
    """The examples that have a finding, and close ones that do not."""
    rule = db.index(Rule).get(code)
    if rule and (examples := rule.examples):
        return [*map(examples.completed, examples.fires)], [*map(examples.completed, examples.passes)]
    return [each.example for each in db.all(Sample) if each.example and code in each.codes], []


def generic(db: Catalog, code: str, template: str) -> str:
    """A text for no launch in particular. A placeholder that has no sample is named in capitals."""
    samples = [each.values for each in db.all(Sample) if code in each.codes or not each.codes]

    def word(name: str) -> str:
        if name.startswith("name."):
            return _spelled(db, name.removeprefix("name."))
        return next((str(values[name]) for values in samples if name in values), name.upper())

    return PLACEHOLDER.sub(lambda match: word(match[1]), template).strip()


def _spelled(db: Catalog, setting: str, engines: Test | None = None) -> str:
    """A setting as its engines name it now."""
    dialects = (each for each in db.all(Dialect) if not isinstance(engines, tuple) or each.engine in engines)
    names = (each.settings[setting].spellings[0].name for each in dialects if setting in each.settings)
    return " or ".join(dict.fromkeys(names)) or setting


def in_words(db: Catalog, condition: Condition, engines: Test | None = None) -> str:
    """Such as `the GPU's vendor is amd, and --block-size is at most 32`."""
    engines = condition.get("engine", engines)

    def clause(name: str, test: Test) -> str:
        kind, _, rest = name.partition(".")
        subject = db.index(Fact)[name].about if name in db.index(Fact) else _spelled(db, name, engines)
        if kind in ("found", "missing"):
            subject = f"whether {rest} was {'found' if kind == 'found' else 'found to be missing'}"
        elif kind == "given":
            subject = f"whether the launch sets {_spelled(db, rest, engines)}"
        if subject.startswith("whether ") and test in ((True,), (False,)):
            return subject.replace("whether ", "" if test == (True,) else "it is not true that ", 1)
        return f"{subject} is {_test_in_words(test)}"

    return ", and ".join(itertools.starmap(clause, condition.items()))


def _test_in_words(test: Test) -> str:
    if not isinstance(test, Range):
        return " or ".join(map(_word, test))
    above = test.min is not None and 0 < test.min % 1 < 0.01  # how the data writes a strict bound
    bounds = {
        "more than" if above else "at least": int(test.min or 0) if above else test.min,
        "at most": test.max,
        "a multiple of": test.multiple_of,
        "from": test.since,
        "before": test.until,
    }
    parts = [f"{words} {_word(bound)}" for words, bound in bounds.items() if bound is not None]
    parts += [f"not {' or '.join(map(_word, test.excluded))}"] if test.excluded else []
    return " and ".join(parts)


def _word(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "unset" if value is None else f"{value:g}" if isinstance(value, float) else str(value) or "empty"
