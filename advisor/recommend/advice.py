"""A recommendation: what `recommend` prints, `export` writes and `selfcheck` tests."""

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING

from advisor.catalog.conditions import Facts
from advisor.deployment.model import Deployment
from advisor.findings import Finding
from advisor.recommend.decisions import Decision, Extra
from advisor.support.records import record

if TYPE_CHECKING:
    from advisor.memory import Fit


@record
class PlannedTarget:
    engine: str
    engine_version: str  # as the build gives it
    release: str  # the known release whose rules apply
    vendor: str  # amd or nvidia
    arch: str
    gpu: str | None  # the product
    gpus: int
    model: str  # what the command serves: a Hugging Face id or a folder
    model_name: str  # the short name in capability_db
    family: str
    tp: int
    data_parallel: int = 1
    context: int | None = None
    concurrency: int | None = None
    draft_tokens: int = 0


@record
class Advice:
    target: PlannedTarget
    decisions: Mapping[str, Decision]
    deployment: Deployment
    facts: Facts  # every fact and setting as it will run, by the names that rules use
    findings: tuple[Finding, ...] = ()
    tp_reason: str = ""
    extras: tuple[Extra, ...] = ()
    memory: "Fit | None" = None
    sweep: tuple["Advice", ...] = ()  # the advice for each of several loads
    # Those of the deployment's first member.
    env: Mapping[str, str] = field(init=False)
    entry: tuple[str, ...] = field(init=False)  # the start of the command, such as ("vllm", "serve")
    args: tuple[str, ...] = field(init=False)  # the flags

    def __post_init__(self) -> None:
        first = self.deployment.members[0]
        vars(self).update(env=first.env, entry=first.entry, args=first.args)

    @property
    def load_verdict(self) -> str:
        """Whether memory holds the whole load, if its context is known; else whether the engine starts."""
        if self.memory is None:
            return "unknown"
        load = self.target.context and self.target.concurrency
        return self.memory.holds(load) if load else self.memory.verdict

    @property
    def command(self) -> tuple[str, ...]:
        return self.deployment.members[0].command
