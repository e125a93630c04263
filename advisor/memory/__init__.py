"""Whether a launch fits in memory. docs/figures.md has its record against measurements."""

from advisor.memory.budget import estimate
from advisor.memory.findings import fit_findings
from advisor.memory.interval import GIB, Interval
from advisor.memory.model import Fit, MemoryInputs, Verdict
from advisor.memory.remedies import gpus_needed

__all__ = ["GIB", "Fit", "Interval", "MemoryInputs", "Verdict", "estimate", "fit_findings", "gpus_needed"]
