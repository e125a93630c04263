"""What other projects' recipe files take for granted."""

from pydantic import Field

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


class MatrixVariable(Entry):
    """A variable that InferenceX's workflow sets for a script."""

    section = "matrix_variables"
    name: str
    source: str | None = None  # the key of the matrix that gives its value
    default: str = ""
    evidence: Sources


class RecipeStrategy(Entry):
    """A way in which vLLM's recipes spread a model. The first that is offered is the default."""

    section = "recipe_strategies"
    name: str
    words: str  # with {gpus} on one node, {nodes}, and {total} for the GPUs of all
    multi_node: bool = False
    evidence: Sources


class RecipeTool(Entry):
    """The words that a chart, an operator or a wrapper gives the engine."""

    section = "recipe_tools"
    name: str
    values: dict[str, str] = Field(default_factory=dict)  # a key of its file, and its flag
    switches: dict[str, str] = Field(default_factory=dict)  # a key, and its words if it is true
    words: dict[str, str] = Field(default_factory=dict)  # for other cases, which its reader names
    evidence: Sources
