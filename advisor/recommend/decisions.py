"""What was decided, and why."""

from collections.abc import Mapping
from dataclasses import field

from advisor.catalog.conditions import Value
from advisor.findings import Citation
from advisor.support.records import record


@record
class Rejected:
    value: Value
    reason: str
    effect: str | None = None  # of the finding that ruled it out; None if it is legal but not preferred
    code: str | None = None


@record
class Decision:
    value: Value  # what will really run
    reason: str
    evidence: tuple[Citation, ...] = ()
    rejected: tuple[Rejected, ...] = ()
    details: Mapping[str, Value] = field(default_factory=dict)  # for mono decode: eligible, rows and limits
    summary: str = ""  # the start of `reason`, which is shown without --verbose


@record
class Extra:
    """Settings that go with the decisions, and why."""

    values: Mapping[str, Value]  # by variable, flag or JSON key
    reason: str
    evidence: tuple[Citation, ...]
