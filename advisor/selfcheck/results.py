"""What a selfcheck found."""

from dataclasses import dataclass, field
from typing import Literal

from advisor.catalog.conditions import Value
from advisor.catalog.standing import Standing
from advisor.findings import Finding
from advisor.probe.node import Device
from advisor.recommend.advice import PlannedTarget
from advisor.selfcheck.protocol import Ceiling, Outcome, Source


@dataclass(frozen=True)
class Check:
    name: str
    device: int | None  # None for a check that uses no GPU
    source: Source
    outcome: Outcome
    needed: bool = True
    adapters: tuple[str, ...] = ()
    standing: Standing | None = None  # of the least tried of them
    beyond_launch: str = ""  # see Job
    leaves_out: str = ""  # see Kernel
    second_try: bool = False
    doubt: str | None = None  # why what went wrong is not counted as a failure


@dataclass(frozen=True)
class Comparison:
    """The chosen value of a decision against one that was rejected, on the kernels that differ."""

    decision: str
    chosen: Value
    alternative: Value
    verdict: Literal["chosen-faster", "alternative-faster", "within-noise", "same-kernels", "not-run"]
    reason: str
    chosen_us: float | None = None
    alternative_us: float | None = None


@dataclass(frozen=True)
class Report:
    target: PlannedTarget
    devices: tuple[Device, ...]
    ceilings: dict[int, Ceiling]  # by device index
    checks: tuple[Check, ...]
    comparisons: tuple[Comparison, ...] | None = None  # None if none were asked for
    findings: tuple[Finding, ...] = ()
    seconds: float = 0.0
    installed: str | None = None  # the engine and version that were found here, if its kernels were tried
    observed: tuple[Check, ...] = ()  # the checks as the children gave them, before verdicts.py judged them
    decisions: dict[str, Value] = field(default_factory=dict)

    @property
    def exit_status(self) -> int:
        if any(check.outcome.status == "fail" for check in self.checks):
            return 1
        return 3 if any(check.needed and check.outcome.status == "not-run" for check in self.checks) else 0
