"""What lines of a server's log mean."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints, ValidationError, model_validator

from advisor.catalog.conditions import Condition, Facts, Value, holds
from advisor.catalog.evidence import Sources
from advisor.catalog.notices import PLACEHOLDER, Notice
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog, Entry, Record, describe
from advisor.errors import InputError
from advisor.findings import Effect


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from error
    return pattern


class Phrase(Entry):
    """A line matches if it holds one of `text`, letter for letter, and then also `pattern`."""

    text: tuple[Annotated[str, StringConstraints(min_length=4, max_length=200)], ...] = Field(min_length=1)
    pattern: Annotated[str, AfterValidator(_compiles)] = ""


class Aside(Record):
    """More sentences for one engine or model. They are left out if the log is known to be of another."""

    when: Condition
    why: str = ""
    fix: str = ""


class Scoped(Phrase):
    """An entry that is passed over in the log of another engine or model."""

    engine: str | None = None
    when: Condition = Field({})  # on `family`, `model` and `vendor`
    only_if_shown: bool = False  # other models log the same line, so the log must show that `when` holds
    asides: tuple[Aside, ...] = ()
    # The flags and variables that can cause it, where the line does not say which did. In the texts,
    # {suspects} lists those that the logged launch may have. If it has none, the entry is passed over.
    suspects: tuple[str, ...] = ()

    def applies(self, facts: Facts) -> bool:
        engine = {"engine": (self.engine,)} if self.engine else {}
        held = holds({**self.when, **engine}, facts)
        return held is True if self.only_if_shown else held is not False


class Signature(Scoped):
    """A known fault. Of those that match one line, the one with the longest text counts."""

    section = "signatures"
    key = "code"
    code: str
    effect: Effect
    title: str
    setting: str | None = None
    why: str = Field(min_length=1)  # this, `fix` and `setting` may use the named groups of `pattern`
    fix: str = ""
    evidence: Sources

    @model_validator(mode="after")
    def _groups_exist(self) -> "Signature":
        used = set(PLACEHOLDER.findall(f"{self.why} {self.fix} {self.setting}"))
        if missing := used - {"suspects", *re.compile(self.pattern).groupindex}:
            raise ValueError(f"`pattern` has no group named {min(missing)}")
        return self


class Symptom(Scoped):
    """How a log shows a fault that a rule or a notice already has. The finding carries that one's code."""

    section = "symptoms"
    key = None
    code: str
    effect: Effect | None = None  # where the rule only suspects what this line proves
    setting: str | None = None
    why: str = ""  # needed where the rule's own words rest on facts that a log lacks
    fix: str


class Marker(Phrase):
    """A line that confirms what runs. A later line replaces an earlier one, unless its rank is lower."""

    section = "log_markers"
    key = None
    confirms: str
    value: Value = None  # else the first group of `pattern`
    values: dict[str, Value] = Field({})  # what that group's words mean; other words confirm nothing
    rank: int = 0
    evidence: Sources


class Frame(Phrase):
    """A line that gives a log its shape.

    start, ready: the server begins a run, or begins to serve. opens: the real error follows, and is fatal.
    ends: a generic error, which says that the server died. wraps: a generic error around the real one.
    error: a real error that is not a Python exception. fatal: such an error, which also ends the server.
    """

    section = "log_frames"
    key = None
    role: Literal["start", "ready", "opens", "ends", "wraps", "error", "fatal"]
    evidence: Sources


class StartupLine(Entry):
    """The line in which an engine prints its arguments, as a Python dict or dataclass after `text`."""

    section = "startup_lines"
    key = "engine"
    engine: str
    text: str
    model_keys: tuple[str, ...]  # the first that is there names the model
    evidence: Sources


def known_faults(db: Catalog) -> list[Signature]:
    """The signatures, and each symptom as one."""
    faults = list(db.all(Signature))
    for symptom in db.all(Symptom):
        origin = db.index(Rule).get(symptom.code) or db.index(Notice).get(symptom.code)
        if origin is None:
            raise InputError(f"a symptom refers to {symptom.code!r}, which is neither a rule nor a notice")
        why = symptom.why or (origin.title if PLACEHOLDER.search(origin.why) else origin.why)
        inherited = {
            "effect": symptom.effect or origin.effect,
            "title": origin.title,
            "evidence": origin.evidence,
        }
        try:
            faults.append(Signature.model_validate({**dict(symptom), **inherited, "why": why}))
        except ValidationError as error:
            raise InputError(f"a symptom of {symptom.code!r}: {describe(error)}") from error
    return faults
