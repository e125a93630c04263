"""The model that a launch names, and its judges. The launches of a repository share few, so they are kept."""

import functools
from dataclasses import replace
from typing import NamedTuple

from advisor.catalog.builds import Build
from advisor.catalog.conditions import Facts, Value
from advisor.catalog.models import Checkpoint
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.checkpoints.identify import UnknownModel, identify
from advisor.errors import InputError, NotCovered
from advisor.findings import Finding
from advisor.rules.context import RuleContext
from advisor.rules.coverage import engine_refusals, require_covered
from advisor.support.identity import Same

KEPT = 512
_UNNAMED = "the launch does not name one that can be read without running it"


class ModelContext(NamedTuple):
    """It has no checkpoint if the model is unknown or not covered, and the findings say which."""

    context: RuleContext
    findings: tuple[Finding, ...] = ()


class ModelContexts:
    def __init__(self, db: Catalog) -> None:
        self.db = db
        self.identify = functools.lru_cache(KEPT)(self._identify)
        self._kept = functools.lru_cache(KEPT)(self._context)
        self._models: dict[object, Checkpoint | NotCovered | str] = {}

    def of(self, build: Build, facts: Facts, name: str | None, folder: str) -> ModelContext:
        model = self.identify(name, folder) if name else _UNNAMED
        key = (model.id, model.folder) if isinstance(model, Checkpoint) else str(model)
        self._models[key] = model
        return self._kept(Same(build), tuple(facts.items()), key)

    def _identify(self, name: str, folder: str) -> Checkpoint | NotCovered | str:
        """The checkpoint, or why there is none."""
        try:
            return identify(self.db, name, folder)
        except NotCovered as error:
            return error.with_traceback(None)
        except InputError as error:
            return error.problem if isinstance(error, UnknownModel) else str(error)

    def _context(self, build: Same[Build], facts: tuple[tuple[str, Value], ...], key: object) -> ModelContext:
        model = self._models[key]
        bare = RuleContext(self.db, build.value, None, dict(facts))
        if isinstance(model, str):
            return ModelContext(bare, (notice(self.db, "model-unknown", problem=model),))
        if isinstance(model, Checkpoint):
            try:
                context = replace(bare, checkpoint=model)
                require_covered(context)
                return ModelContext(context)
            except NotCovered as error:
                model = error
        return ModelContext(bare, (*engine_refusals(bare, model), *model.findings))
