"""Looking up the figures of capability_db/memory.yaml for one deployment."""

from advisor.catalog.conditions import Value, holds
from advisor.catalog.families import family_facts
from advisor.catalog.memory import Cost, Quantity
from advisor.catalog.store import Catalog
from advisor.memory.interval import ZERO, Interval
from advisor.memory.model import MemoryInputs


class Costs:
    def __init__(self, db: Catalog, deployment: MemoryInputs) -> None:
        self._costs = db.all(Cost)
        checkpoint = deployment.checkpoint
        facts: dict[str, Value] = {
            "engine": deployment.engine,
            "release": deployment.release,
            "vendor": deployment.vendor,
            "arch": deployment.arch,
            "product": deployment.product,
            "memory_mib": deployment.memory_mib,
            "model": checkpoint.model.name,
            "quantization": checkpoint.quantization,
            "tp": deployment.tp,
            "draft_tokens": deployment.draft_tokens,
            "moe_backend": deployment.moe_backend,
            "runs.kv_cache_dtype": deployment.kv_cache_dtype,
            "runs.indexer_dtype": deployment.indexer_dtype,
        }
        self._facts: dict[str, Value] = {name: value for name, value in facts.items() if value is not None}
        self._facts |= family_facts(db, checkpoint.model.family)
        self._facts["block_size"] = deployment.block_size  # null is the engine's own choice
        self._facts["draft_head"] = checkpoint.draft_method  # null is an answer here: it has none

    def __call__(self, quantity: Quantity, **more: Value) -> Interval:
        """The range over the first case that holds and those before it that may."""
        facts = self._facts | {name: value for name, value in more.items() if value is not None}
        ends: list[float] = []
        for case in (case for cost in self._costs if cost.quantity == quantity for case in cost.cases):
            answer = holds(case.when, facts)
            if answer is not False:
                ends += case.value if isinstance(case.value, tuple) else [case.value]
            if answer:
                break
        return Interval(min(ends), max(ends)) if ends else ZERO
