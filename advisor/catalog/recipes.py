"""What other projects' recipe files take for granted."""

from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry


class RecipeGpu(Entry):
    """A node as vLLM's recipes know it. Their command depends on these figures, not on ours."""

    section = "recipe_gpus"
    name: str
    vendor: str
    generation: str
    gpus: int
    memory_gb: int  # of one GPU
    evidence: Sources
