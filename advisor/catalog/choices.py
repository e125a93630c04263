"""What `recommend` may choose: each decision's options, and the settings that go with them."""

from pydantic import Field

from advisor.catalog.conditions import Condition, Value
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry, Record

# Settings to apply. A value written as "{fact}" is that fact's value.
Assignments = dict[str, Value]


class DecisionSpec(Entry):
    """A decision. They are taken in this section's order."""

    section = "decisions"
    name: str
    label: str
    fact: str  # what will really run
    about: str
    details: dict[str, str] = Field({})  # further keys of its JSON, each with the fact that it shows
    compared: bool = True  # `selfcheck --compare` times its other options
    logged: bool = True  # `diagnose` lists it, whether or not the log confirms it


class Objection(Record):
    """A reason to pass over a legal option. Pinning the option overrules it."""

    when: Condition
    because: str


class Option(Entry):
    """A candidate for a decision. Of those whose `when` holds, the first that does no harm is taken."""

    section = "options"
    key = None
    decision: str
    when: Condition = Field({})
    value: Value = None  # null: whatever the engine then runs
    set: Assignments = Field({})
    only_pinned: bool = False  # taken for any value that --set asks for, which is then "{pin}"
    unless: tuple[Objection, ...] = ()
    reason: str
    detail: str = ""  # more of the reason, which the terminal shows only with --verbose
    drawback: str = ""  # why an earlier option is preferred
    evidence: Sources


class Preset(Entry):
    """Settings that a launch needs besides the decisions. Those that a build lacks are left out."""

    section = "presets"
    key = None
    later_wins = True
    when: Condition = Field({})
    set: Assignments
    why: str
    evidence: Sources


class Saving(Preset):
    """A step that frees GPU memory. They are added in order until the model fits."""

    section = "savings"
    always: bool = False  # it is the starting point, and is taken even if the model fits without it


class Gain(Entry):
    """A published gain from a decision. The first that holds is shown."""

    section = "gains"
    key = None
    decision: str = "mono_decode"
    when: Condition
    gain: str
    evidence: Sources
