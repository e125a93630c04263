"""The memory estimates for one launch, which may be judged on several releases."""

from dataclasses import replace

from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.memory import MemoryInputs, fit_findings
from advisor.memory.budget import estimate
from advisor.memory.costs import Costs

# The estimate's figures are those of the known releases. Another build is allowed to need this much less.
MARGIN = 1.03


class Estimates:
    def __init__(self, db: Catalog) -> None:
        self.db = db
        self._made: list[tuple[object, tuple[Finding, ...]]] = []

    def findings(self, inputs: MemoryInputs) -> tuple[Finding, ...]:
        """Releases differ mostly in the default share of memory, so one estimate serves if that is set."""
        figures = None if inputs.memory_fraction else Costs(self.db, inputs).release_class()
        key = figures, vars(inputs) | {"release": None}
        found = next((findings for other, findings in self._made if other == key), None)
        if found is None:
            self._made.append((key, found := fit_findings(self.db, inputs)))
        return found

    def nearly_fits(self, inputs: MemoryInputs) -> bool:
        memory = int((inputs.memory_mib or 0) * MARGIN) or None
        return estimate(self.db, replace(inputs, memory_mib=memory, host_memory_mib=None)).verdict != "no-fit"
