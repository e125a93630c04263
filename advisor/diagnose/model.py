"""What a log was found to say. Quoted text is already free of secrets."""

from collections.abc import Mapping

from advisor.catalog.conditions import Value
from advisor.findings import Finding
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
class Diagnosis:
    lines: int
    matches: tuple[Match, ...]  # most serious first
    first_error: Quote | None
    generic_error: Quote | None  # the line that says that the server died
    served: bool  # the log shows the server ready at some point
    confirmed: Mapping[str, Confirmation]
    decisions: tuple[str, ...]  # those to list, whether or not they are confirmed

    @property
    def explained(self) -> bool:
        """Whether a known signature accounts for a failure."""
        return any(match.finding.serious for match in self.matches)

    @property
    def failed(self) -> bool:
        """An error in a server that went on serving, such as a refused request, is not a failure."""
        return self.explained or bool(self.generic_error) or bool(self.first_error and not self.served)
