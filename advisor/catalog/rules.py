"""Rules: what goes wrong, when, and what to do about it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pydantic import Field, field_validator

from advisor.catalog.conditions import Condition, Range, Value, holds
from advisor.catalog.dialects import settings_of
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Catalog, Entry
from advisor.findings import Effect, FixKind

if TYPE_CHECKING:
    from advisor.catalog.examples import Examples


class Rule(Entry):
    """It fires if `when` holds, one of `any` holds (if there are any), and `needs` does not (if given)."""

    section = "rules"
    key = "code"
    code: str = Field(pattern=r"^[a-z0-9][a-z0-9.-]*$")
    title: str = ""  # one line without placeholders; `why` serves if it is left out
    when: Condition = Field({})
    any: tuple[Condition, ...] = ()
    needs: Condition = Field({})  # if this cannot be determined, the finding is a note that says so
    effect: Effect
    setting: str | None = None  # the one to blame
    why: str  # `{fact}` is filled in, and `{name.setting}` becomes the build's spelling
    fix: str = ""  # `repair`, spelled out, serves if it is left out
    # Settings that `check --fix` may change. null removes one, and "{fact}" is that fact's value.
    repair: dict[str, Value] = Field({})
    fix_kind: FixKind | None = None  # if left out: tuning for `slower` and `note`, safe for the rest
    unseen: str = ""  # for `fails`: why the engine's start-up code alone cannot show it
    # Every built-in rule has examples; a site may leave them out. As text they cost no time at start-up.
    examples_json: str | None = Field(None, alias="examples")
    evidence: Sources

    @field_validator("examples_json", mode="before")
    @classmethod
    def _checked_as_text(cls, given: object) -> str | None:
        from advisor.catalog.examples import Examples

        return None if given is None else Examples.model_validate(given).model_dump_json(exclude_unset=True)

    @property
    def examples(self) -> "Examples | None":
        from advisor.catalog.examples import Examples

        return Examples.model_validate_json(self.examples_json) if self.examples_json else None

    @property
    def conditions(self) -> Iterator[Condition]:
        return iter((self.when, *self.any, self.needs))


def rules_touching(db: Catalog, engine: str, names: Iterable[str], release: str) -> list[str]:
    """The rules to review for a release: those on a name that changed, and those bounded by that release."""
    changed = set(names)
    settings = {
        name
        for name, setting in settings_of(db, engine).items()
        if any(spelling.name in changed for spelling in setting.spellings)
    }

    def touched(rule: Rule) -> bool:
        tests = {(fact, test) for condition in rule.conditions for fact, test in condition.items()}
        bounds = {bound for _, test in tests if isinstance(test, Range) for bound in (test.since, test.until)}
        used = {rule.setting, *rule.repair, *(fact.removeprefix("given.") for fact, _ in tests)}
        return release in bounds or bool(used & settings)

    return [
        rule.code
        for rule in db.all(Rule)
        if holds(rule.when, {"engine": engine}) is not False and touched(rule)
    ]
