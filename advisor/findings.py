"""A finding: one thing that is wrong with, or worth knowing about, a node or a launch."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

Effect = Literal["fails", "no-fit", "crashes", "wrong-output", "lossy", "ignored", "slower", "note"]
Basis = Literal["measured", "carried-over", "read"]

EFFECTS: tuple[Effect, ...] = get_args(Effect)  # most serious first
SERIOUS = frozenset(EFFECTS[:4])


@dataclass(frozen=True)
class Citation:
    """Evidence as it bears on one GPU product."""

    source: str
    basis: Basis
    summary: str = ""


@dataclass(frozen=True)
class Finding:
    code: str
    effect: Effect
    message: str
    fix: str = ""
    setting: str | None = None
    name: str | None = None  # the variable, flag or JSON key that spells it
    evidence: tuple[Citation, ...] = ()
    file: str | None = None
    line: int | None = None
    # What `check --fix` may do about it: the new value of each variable, flag or JSON key; None removes it.
    repair: Mapping[str, Any] = field(default_factory=dict)

    @property
    def serious(self) -> bool:
        return self.effect in SERIOUS


def by_seriousness(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: (EFFECTS.index(finding.effect), finding.line or 0)))
