"""Ways in which a check goes wrong that say nothing against a GPU or a kernel."""

from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry


class Excuse(Entry):
    section = "selfcheck_excuses"
    name: str  # the check's `doubt`
    patterns: tuple[str, ...]  # each is sought in every line of the reason and the traceback, in any case
    reason: str
    evidence: Sources
