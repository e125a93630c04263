"""What `check` says about an input."""

from collections.abc import Mapping
from dataclasses import field

from advisor.catalog.conditions import Value
from advisor.deployment.model import Deployment
from advisor.errors import NOT_COVERED, exit_status
from advisor.findings import Finding
from advisor.support.records import record

# The notes that say that a part of an input was not judged.
GAPS = frozenset(
    [
        *NOT_COVERED,
        "launch-unresolved",
        "input-not-read",
        "script-not-understood",
        "launch-not-followed",
        "memory-not-checked",
    ]
)


@record
class Checked:
    """One launch: what it was judged for, and what it will run."""

    engine: str
    engine_title: str
    engine_version: str
    model: str | None  # the title in capability_db; None if the model is not known
    arch: str | None
    gpu: str | None
    tp: int | None
    file: str | None
    line: int | None
    runs: Mapping[str, Value] = field(default_factory=dict)  # by decision, without those that are not known
    findings: tuple[Finding, ...] = ()
    role: str = "serve"  # or prefill, or decode
    variant: str | None = None  # which of the file's overrides, sweep points or modes it is
    dp: int | None = None
    expert_parallel: bool | None = None
    nodes: int | None = None
    deployment: Deployment | None = None  # that it is part of; None if a size is not known
    model_guessed: bool = False  # from the script's name or comments; no certain finding rests on it
    only_on: str | None = None  # the releases that accept it, if its own is not known and others do not

    @property
    def partly_judged(self) -> bool:
        return self.model is None or self.model_guessed or self.arch is None


@record
class Verdict:
    """With a fix, `launches` and `findings` speak of the corrected launch."""

    launches: tuple[Checked, ...]
    findings: tuple[Finding, ...]  # most serious first
    fixable: int = 0  # how many of them come with a repair
    fixed: tuple[Finding, ...] = ()
    corrected: str | None = None  # the text after a fix, with its secrets masked
    masked: bool = False  # whether it had any

    @property
    def deployments(self) -> tuple[Deployment, ...]:
        return tuple(
            {id(each.deployment): each.deployment for each in self.launches if each.deployment}.values()
        )

    @property
    def fully_judged(self) -> bool:
        """Whether every launch was covered, and every word and setting of it could be read."""
        gaps = any(each.code in GAPS for each in self.findings)
        return bool(self.launches) and not (gaps or any(launch.partly_judged for launch in self.launches))

    def exit_status(self, strict: bool = False, allow_lossy: bool = False) -> int:
        tolerated = ("note", "lossy") if allow_lossy else ("note",)
        if strict and any(each.effect not in tolerated for each in self.findings):
            return 1
        partly = any(launch.partly_judged for launch in self.launches)
        return exit_status(self.findings) or (3 if partly else 0)
