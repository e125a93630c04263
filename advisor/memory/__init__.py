"""Whether a launch fits in memory. docs/memory.md has the method, and its record against measurements."""

from advisor.memory.budget import estimate
from advisor.memory.findings import fit_findings
from advisor.memory.interval import GIB, Span
from advisor.memory.model import Deployment, Fit, Verdict
from advisor.memory.remedies import gpus_needed

__all__ = ["GIB", "Deployment", "Fit", "Span", "Verdict", "estimate", "fit_findings", "gpus_needed"]
