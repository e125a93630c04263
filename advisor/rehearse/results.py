"""What a rehearsal found, on a CPU or on a GPU."""

from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Any, Literal

from advisor.findings import Finding
from advisor.support.records import record

Verdict = Literal["starts", "refused", "inconclusive"]
Status = Literal["pass", "fail", "not-run"]
EXIT_STATUSES: dict[Verdict, int] = {"starts": 0, "refused": 1, "inconclusive": 3}


@record
class Stage:
    """One step of the engine's start-up. It fails only when the engine refuses the launch."""

    name: str
    status: Status
    reason: str = ""
    seconds: float = 0.0
    needed: bool = True  # False if the launch starts even though this stage was not run


@record
class Change:
    """Something that had to differ from the real launch."""

    what: str  # a flag, a variable, a key of config.json, or a part such as "weights"
    reason: str  # a whole sentence that says how it differed and why


@record
class Frame:
    file: str  # from the package's name on, such as vllm/config/model.py
    line: int
    function: str = ""
    code: str = ""


@record
class EngineError:
    """The exception that stopped the engine, in its own words."""

    kind: str  # such as ValueError
    message: str
    frames: tuple[Frame, ...] = ()  # outermost first


@record
class Outcome:
    """What one depth saw of one launch."""

    stages: tuple[Stage, ...]
    resolved: Mapping[str, Any] = field(default_factory=dict)  # by decision, such as block_size
    changed: tuple[Change, ...] = ()
    findings: tuple[Finding, ...] = ()
    error: EngineError | None = None
    measured: Mapping[str, Any] = field(default_factory=dict)  # JSON values, with the unit in each key
    log: Path | None = None  # the engine's output, if it was saved

    @property
    def verdict(self) -> Verdict:
        if any(stage.status == "fail" for stage in self.stages):
            return "refused"
        complete = all(stage.status == "pass" for stage in self.stages if stage.needed)
        return "starts" if self.stages and complete else "inconclusive"


@record
class Rehearsal:
    """The answer for one launch. Nothing in it is secret."""

    verdict: Verdict
    on: Literal["cpu", "gpu"]
    engine: str
    engine_title: str
    engine_version: str
    model: str
    gpu: str
    arch: str
    command: str  # the launch, as a line for the shell
    stages: tuple[Stage, ...]
    resolved: Mapping[str, Any]
    changed: tuple[Change, ...]
    findings: tuple[Finding, ...]  # most serious first
    error: EngineError | None = None
    blamed: tuple[str, ...] = ()  # the flags, JSON keys and variables that the refusal depends on
    measured: Mapping[str, Any] = field(default_factory=dict)
    log: Path | None = None
    seconds: float = 0.0

    @property
    def exit_status(self) -> int:
        return EXIT_STATUSES[self.verdict]
