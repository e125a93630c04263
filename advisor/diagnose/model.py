"""What a log was found to say. Quoted text is already free of secrets."""

from collections.abc import Mapping

from advisor.catalog.conditions import Value
from advisor.findings import Finding
from advisor.launch.logged import LoggedLaunch
from advisor.support.records import record


@record
class Quote:
    line: int
    text: str


@record
class Confirmation:
    value: Value
    line: int


@record
class Match:
    finding: Finding
    quote: Quote


@record
class Startup:
    file: str | None
    line: int
    launch: LoggedLaunch  # as the log has it, so it is never printed


@record
class Diagnosis:
    lines: int
    matches: tuple[Match, ...]  # most serious first
    first_error: Quote | None
    generic_error: Quote | None  # the line that says that the server died
    served: bool  # the log shows the server ready at some point
    confirmed: Mapping[str, Confirmation]
    decisions: tuple[str, ...]  # those to list, whether or not they are confirmed
    died: bool = False  # a line says that the server stopped on an error
    startup: Startup | None = None  # of the last run
    judged: tuple[Finding, ...] = ()  # what the rules say of that launch; advisor.check.logged adds them
    recognised: Match | None = (
        None  # the first error as one of the engine's own checks, if no signature has it
    )

    @property
    def findings(self) -> tuple[Match, ...]:
        return (self.recognised, *self.matches) if self.recognised else self.matches

    @property
    def explained(self) -> bool:
        """Whether a known signature accounts for a failure."""
        return any(match.finding.serious for match in self.matches)

    @property
    def failed(self) -> bool:
        """An error in a server that went on serving, such as a refused request, is not a failure."""
        return self.explained or self.died or bool(self.first_error and not self.served)
