"""A node, a build and a model, as the facts that rules test."""

import functools
from dataclasses import replace

from advisor.catalog.builds import Build, resolve_build
from advisor.catalog.conditions import Facts, Value
from advisor.catalog.engines import engine_named
from advisor.catalog.families import family_facts
from advisor.catalog.fingerprints import Package
from advisor.catalog.inventory import releases
from advisor.catalog.models import Checkpoint
from advisor.catalog.store import Catalog
from advisor.rules.judge import Judge
from advisor.support.records import record


@record
class RuleContext:
    db: Catalog
    build: Build
    checkpoint: Checkpoint | None
    facts: Facts  # of the node and the workload

    @functools.cached_property
    def judges(self) -> tuple[Judge, ...]:
        """One for each release that the build may behave like, oldest first."""
        facts = {**self.facts, **self._build_facts(), **self._model_facts()}
        return tuple(Judge(self.db, inventory, facts) for inventory in self.build.inventories.values())

    def having(self, facts: Facts) -> "RuleContext":
        return replace(self, facts={**self.facts, **facts})

    def later_releases(self) -> list[str]:
        known = releases(self.db, self.build.engine)
        return list(known[known.index(next(iter(self.build.inventories))) + 1 :])

    def on_release(self, release: str) -> "RuleContext":
        """The same but for the engine's release. The packages around it stay as they are."""
        build = resolve_build(self.db, self.build.engine, release, None)
        packages = {name: value for name, value in self.build.facts.items() if name.startswith("package.")}
        return replace(self, build=replace(build, facts={**build.facts, **packages}))

    def _build_facts(self) -> dict[str, Value]:
        facts: dict[str, Value] = dict(self.build.facts)
        facts["engine_title"] = engine_named(self.db, self.build.engine).title
        for name in self.db.index(Package):
            facts[f"found.{name}"] = facts.get(f"package.{name}") is True
            facts[f"missing.{name}"] = facts.get(f"package.{name}") is False
        return facts

    def _model_facts(self) -> dict[str, Value]:
        checkpoint = self.checkpoint
        if checkpoint is None:
            return {}
        return {
            **family_facts(self.db, checkpoint.model.family),
            "model": checkpoint.model.name,
            "heads": checkpoint.geometry.heads,
            "kv_heads": checkpoint.geometry.kv_heads,
            "layers": checkpoint.geometry.layers,
            "experts": checkpoint.geometry.experts,
            "expert_size": checkpoint.geometry.expert_size,
            "own_topk": checkpoint.geometry.topk,
            "dense_quantization": checkpoint.dense_quantization,
            "own_weight_block": checkpoint.weight_block,
            "checkpoint_known": checkpoint.folder is not None
            or checkpoint.id in checkpoint.model.checkpoints,
            "max_context": checkpoint.max_context,
            "own_topk_frequency": checkpoint.geometry.topk_frequency,
            "draft_head": checkpoint.draft_method,
            "own_draft_tokens": checkpoint.draft_tokens,
            **({"quantization": checkpoint.quantization} if checkpoint.quantization else {}),
        }
