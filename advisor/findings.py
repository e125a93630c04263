"""A finding: one thing that is wrong with, or worth knowing about, a node or a launch."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

Effect = Literal["fails", "no-fit", "crashes", "wrong-output", "lossy", "ignored", "slower", "note"]
# A safe fix mends a fault. A tuning fix changes the speed or the numerics of a launch that already works.
FixKind = Literal["safe", "tuning"]
Basis = Literal["measured", "carried-over", "read"]

EFFECTS: tuple[Effect, ...] = get_args(Effect)  # most serious first
SERIOUS = frozenset(EFFECTS[:4])


@dataclass(frozen=True)
class Citation:
    """Evidence as it bears on one GPU product."""

    source: str
    basis: Basis  # `measured` on this product, `carried-over` from another, or `read` in code or documents
    summary: str = ""


@dataclass(frozen=True)
class Span:
    """A stretch of a file. Lines and columns count from 1, and `end_column` is the first one after it."""

    file: str | None
    line: int
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None


@dataclass(frozen=True)
class Finding:
    code: str
    effect: Effect  # `note` while the finding depends on something unknown
    message: str
    fix: str = ""
    setting: str | None = None
    name: str | None = None  # the variable, flag or JSON key that spells it
    evidence: tuple[Citation, ...] = ()
    file: str | None = None
    line: int | None = None
    # What `check --fix` may do about it: the new value of each variable, flag or JSON key; None removes it.
    repair: Mapping[str, Any] = field(default_factory=dict)
    impact: Effect = "note"  # the effect if the finding applies
    unknowns: tuple[str, ...] = ()  # what it depends on; empty when it is certain
    span: Span | None = None
    fix_kind: FixKind | None = None  # `safe` mends a fault, `tuning` changes a launch that works; else None

    def __post_init__(self) -> None:
        """Keep the fields that follow from others in step with them, also after `dataclasses.replace`."""
        fields = vars(self)
        if not self.unknowns:
            fields["impact"] = self.effect
        if not self.span or (self.span.file, self.span.line) != (self.file, self.line):
            fields["span"] = Span(self.file, self.line) if self.line else None
        if not self.repair:
            fields["fix_kind"] = None
        elif not self.fix_kind:
            fields["fix_kind"] = "tuning" if self.impact in ("slower", "note") else "safe"

    def depending_on(self, *unknowns: str, message: str) -> "Finding":
        """The finding as a note that holds only if `unknowns` turn out badly. It is not repaired."""
        unknowns = tuple(dict.fromkeys((*self.unknowns, *unknowns)))
        return replace(self, effect="note", unknowns=unknowns, message=message, repair={})

    @property
    def serious(self) -> bool:
        return self.effect in SERIOUS


def by_seriousness(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: (EFFECTS.index(finding.effect), finding.line or 0)))
