"""The errors that end a command with one line instead of a traceback."""

from collections.abc import Collection, Iterable

from advisor.findings import Finding

# The codes that say that an engine, a model or a GPU is outside what advisor knows.
NOT_COVERED = frozenset(
    ["engine-not-covered", "model-not-covered", "unsupported-architecture", "newer-build-undetermined"]
)


class AdvisorError(Exception):
    """Base of every error that advisor raises on purpose."""


class InputError(AdvisorError):
    """Bad usage or unreadable input: exit status 2."""


class Unsupported(AdvisorError):
    """There is nothing to plan for, such as on a node with no usable GPU: exit status 1."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(" ".join(finding.message for finding in self.findings))


class NotCovered(Unsupported, InputError):
    """advisor has no rules for the engine, the model or the GPU: exit status 3.

    It is both of the errors that such targets used to raise, so that callers which catch either keep working.
    """

    def __init__(self, findings: Iterable[Finding], family: str | None = None) -> None:
        super().__init__(findings)
        self.family = family  # of a model that is recognised, though not covered


def exit_status(findings: Collection[Finding]) -> int:
    """1 if a finding is serious, else 3 if something is not covered, else 0."""
    if any(finding.serious for finding in findings):
        return 1
    return 3 if any(finding.code in NOT_COVERED for finding in findings) else 0


def refusal(findings: Collection[Finding]) -> Unsupported:
    """The error for findings that leave nothing to plan for."""
    return (NotCovered if exit_status(findings) == 3 else Unsupported)(findings)


def nearest(name: str, known: Iterable[str], count: int = 3, cutoff: float = 0.4) -> list[str]:
    """The known names that look most like `name`, best first, ignoring letter case."""
    import difflib

    by_lower = {candidate.lower(): candidate for candidate in known}
    return [by_lower[match] for match in difflib.get_close_matches(name.lower(), by_lower, count, cutoff)]


def unknown_name(kind: str, name: str, known: Iterable[str], see: str = "") -> InputError:
    """The error for a name that is not among `known`; `see` is a command that lists them."""
    parts = [f"unknown {kind} {name!r}"]
    if close := nearest(name, known):
        parts.append(f"nearest: {', '.join(close)}")
    if see:
        parts.append(f"see `{see}`")
    return InputError("; ".join(parts))
