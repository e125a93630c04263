"""Where a text speaks of a known model, however it is punctuated: GLM-5.2, glm52 or glm_5_2."""

import functools
import re
from collections.abc import Iterator

from advisor.catalog.models import Model
from advisor.catalog.store import Catalog


def mentions(db: Catalog, text: str) -> Iterator[tuple[Model, re.Match[str]]]:
    models, pattern = _titles(db)
    return ((models[(match.lastindex or 0) - 1], match) for match in pattern.finditer(text))


@functools.lru_cache(maxsize=8)
def _titles(db: Catalog) -> tuple[list[Model], re.Pattern[str]]:
    """A pattern with a group for each of the models."""
    models = sorted(db.all(Model), key=lambda model: -len(model.title))  # GLM-5.3-Flash before GLM-5.3
    titles = (r"[-_. ]?".join(re.findall(r"[a-z]+|\d", model.title.lower())) for model in models)
    pattern = "|".join(f"({title})" for title in titles)
    return models, re.compile(rf"(?<![a-z])(?:{pattern})(?!\.?\d)", re.IGNORECASE)
