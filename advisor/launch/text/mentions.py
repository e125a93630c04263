"""Where a text speaks of a known model, however it is punctuated: GLM-5.2, glm52 or glm_5_2."""

import re
from collections.abc import Iterator

from advisor.catalog.models import Model
from advisor.catalog.store import Catalog


def mentions(db: Catalog, text: str) -> Iterator[tuple[Model, re.Match[str]]]:
    models = sorted(db.all(Model), key=lambda model: -len(model.title))  # GLM-5.3-Flash before GLM-5.3
    titles = (r"[-_. ]?".join(re.findall(r"[a-z]+|\d", model.title.lower())) for model in models)
    pattern = "|".join(f"({title})" for title in titles)
    for match in re.finditer(rf"(?<![a-z])(?:{pattern})(?!\.?\d)", text, re.IGNORECASE):
        yield models[(match.lastindex or 0) - 1], match
