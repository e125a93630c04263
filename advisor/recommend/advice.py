"""A recommendation: what `recommend` prints, `export` writes and `selfcheck` tests."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import TYPE_CHECKING, Literal

from advisor.catalog.conditions import Facts
from advisor.deployment.model import Deployment, Member
from advisor.findings import Finding
from advisor.recommend.decisions import Decision, Extra
from advisor.support.records import record
from advisor.support.secrets import MASK, is_secret_name, redact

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
    goal: str | None = None
    nodes: int = 1  # over which `gpus` are spread


@record
class Ported:
    """What became of one flag, JSON key or variable of the launch that --from names."""

    was: str
    status: Literal["kept", "translated", "dropped"]
    now: str | None = None
    reason: str | None = None  # why it was dropped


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
    ported: tuple[Ported, ...] = ()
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

    def without_secrets(self) -> "Advice":
        """For printing. The user's own flags and variables may hold a key."""
        members, processes = (
            tuple(map(_masked, each)) for each in (self.deployment.members, self.deployment.processes)
        )
        deployment = replace(self.deployment, members=members, processes=processes)
        return replace(self, deployment=deployment, sweep=tuple(row.without_secrets() for row in self.sweep))

    @property
    def command(self) -> tuple[str, ...]:
        return self.deployment.members[0].command


def _masked(member: Member) -> Member:
    def plain(word: str) -> str:
        return word if (masked := redact(word)) == word else masked

    args, flag = [], ""
    for word in member.args:
        flag = word if word.startswith("--") else flag
        args.append(MASK if word is not flag and is_secret_name(flag) else plain(word))
    env = {name: MASK if is_secret_name(name) else plain(value) for name, value in member.env.items()}
    return replace(member, env=env, args=tuple(args))
