"""What `verify` found."""

from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Any, Literal

from advisor.findings import Finding
from advisor.support.records import record

Status = Literal["pass", "fail", "not-run"]


@record
class Server:
    """What a server told of itself. None stands for what it did not tell."""

    url: str
    model: str  # the name that requests give
    checkpoint: str | None = None
    engine: str | None = None
    release: str | None = None
    max_context: int | None = None
    chunk_tokens: int | None = None
    block_size: int | None = None
    pool_tokens: int | None = None
    max_requests: int | None = None
    data_parallel: int | None = None
    prefix_caching: bool | None = None
    command: str | None = None  # as far as it could be seen
    not_revealed: tuple[str, ...] = ()
    known_as: str | None = None  # the model's title in capability_db
    window_tokens: int | None = None  # its top-k window
    gpu: str | None = None  # the product, if its node has only one kind and advisor covers it


@record
class Exchange:
    """A request that shows a fault."""

    number: int  # its place in the run, counting from 1
    about: str
    path: str
    body: Mapping[str, Any]
    expected: str = ""
    reply: str | None = None  # None if none came


@record
class ServerCheck:
    status: Status
    reason: str
    name: str = ""
    needed: bool = True  # False where the server lacks the feature, or the check was not asked for
    measured: Mapping[str, Any] = field(default_factory=dict)
    requests: tuple[Exchange, ...] = ()  # those that show a failure or a doubt, in order
    leads: tuple[str, ...] = ()  # public reports with the same symptom
    saved: Path | None = None


@record
class Timing:
    """One batch as the client saw it: the median time to a first token, and the last request's mean gap."""

    requests: int
    decoding_together: int
    prompt_tokens: int
    first_token_ms: float
    between_tokens_ms: float
    within_mono_limit: bool | None  # None if the limit is not known


@record
class Verification:
    server: Server
    checks: tuple[ServerCheck, ...]
    findings: tuple[Finding, ...]
    timings: tuple[Timing, ...]
    seed: int
    planned_tokens: int
    sent_tokens: int
    seconds: float
    interrupted: bool = False

    @property
    def verdict(self) -> Literal["pass", "fail", "inconclusive"]:
        if any(each.status == "fail" for each in self.checks) or any(each.serious for each in self.findings):
            return "fail"
        open_ = self.interrupted or any(each.needed and each.status == "not-run" for each in self.checks)
        return "inconclusive" if open_ else "pass"

    @property
    def exit_status(self) -> int:
        return 130 if self.interrupted else {"pass": 0, "fail": 1, "inconclusive": 3}[self.verdict]
