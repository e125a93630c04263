"""Looking up the figures of capability_db/memory.yaml for one deployment."""

import functools

from advisor.catalog.conditions import Value
from advisor.catalog.families import family_facts
from advisor.catalog.memory import Cost, Quantity
from advisor.catalog.store import Catalog
from advisor.memory.interval import ZERO, Interval
from advisor.memory.model import MemoryInputs
from advisor.rules.matching import Matcher, until_certain


class Costs:
    def __init__(self, db: Catalog, deployment: MemoryInputs) -> None:
        self._table = _table(db)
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
        self._matched = self._table.matcher.match(self._facts)

    def __call__(self, quantity: Quantity, **more: Value) -> Interval:
        known = {name: value for name, value in more.items() if value is not None} if more else None
        false, unknown = self._table.matcher.match(self._facts | known) if known else self._matched
        cases = self._table.cases.get(quantity, 0) & ~false
        return self._table.span(cases, unknown & cases)

    def release_class(self) -> int:
        """Equal for the releases that have the same figures for this model on this GPU."""
        lasting = {name: self._facts[name] for name in ("engine", "release", "vendor", "arch", "family")}
        return self._table.matcher.excluded_by(lasting)


class _Table:
    """Each case has a bit."""

    def __init__(self, db: Catalog) -> None:
        self.matcher = Matcher()
        self.cases: dict[Quantity, int] = {}
        self._ends: list[tuple[float, ...]] = []
        for cost in db.all(Cost):
            for case in cost.cases:
                bit = 1 << len(self._ends)
                self.matcher.add(bit, case.when)
                self.cases[cost.quantity] = self.cases.get(cost.quantity, 0) | bit
                self._ends.append(case.value if isinstance(case.value, tuple) else (case.value,))
        self.span = functools.cache(self._span)

    def _span(self, cases: int, unknown: int) -> Interval:
        """The range over the first case that holds and those before it that may."""
        ends = [end for case in until_certain(cases, unknown) for end in self._ends[case]]
        return Interval(min(ends), max(ends)) if ends else ZERO


_table = functools.lru_cache(maxsize=8)(_Table)
