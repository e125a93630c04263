"""What `advisor explain` and the manual can say about a finding's code: one shape for all that raise one."""

from advisor.catalog.choices import DecisionSpec
from advisor.catalog.conditions import Condition, Range, Test, Value
from advisor.catalog.evidence import cite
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


def topics(db: Catalog) -> dict[str, Topic]:
    raised: list[Rule | Notice | Signature] = [*db.all(Rule), *db.all(Notice), *db.all(Signature)]
    return {each.code: _topic(db, each) for each in sorted(raised, key=lambda each: each.code)}


def _topic(db: Catalog, entry: Rule | Notice | Signature) -> Topic:
    why, fix = generic(entry.why), generic(entry.fix)
    title, evidence = entry.title or why, cite(db, entry.evidence)
    if not isinstance(entry, Rule):
        return Topic(entry.code, entry.effect, title, why, "" if _is_blank(entry.fix) else fix, evidence)
    steps = [
        f"leave out {name}" if new is None else f"set {name} to {_word(new)}"
        for name, new in entry.repair.items()
    ]
    fix = fix or (f"{', '.join(steps).capitalize()}." if steps else "")
    conditions = in_words(entry.when), tuple(map(in_words, entry.any)), in_words(entry.needs)
    return Topic(entry.code, entry.effect, title, why, fix, evidence, *conditions)


def _is_blank(template: str) -> bool:
    return not PLACEHOLDER.sub("", template).strip()


def generic(template: str) -> str:
    """A text for no launch in particular: each placeholder becomes a name in angle brackets."""
    return PLACEHOLDER.sub(lambda match: f"<{match[1].removeprefix('name.')}>", template)


def in_words(condition: Condition) -> str:
    return "; ".join(f"{fact} {_test_in_words(test)}" for fact, test in condition.items())


def _test_in_words(test: Test) -> str:
    if not isinstance(test, Range):
        return f"is {' or '.join(map(_word, test))}"
    bounds = {
        "at least": test.min,
        "at most": test.max,
        "a multiple of": test.multiple_of,
        "from": test.since,
        "before": test.until,
    }
    parts = [f"{words} {_word(bound)}" for words, bound in bounds.items() if bound is not None]
    parts += [f"not {' or '.join(map(_word, test.excluded))}"] if test.excluded else []
    return f"is {' and '.join(parts)}"


def _word(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "unset" if value is None else f"{value:g}" if isinstance(value, float) else str(value) or "empty"
