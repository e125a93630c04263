"""Which engine and model a log is about, so that advice for another is left out."""

import contextlib
import re

from advisor.catalog.conditions import Value
from advisor.catalog.engines import Engine
from advisor.catalog.store import Catalog
from advisor.checkpoints.identify import identify
from advisor.diagnose.tracebacks import Surroundings
from advisor.errors import InputError, NotCovered
from advisor.launch.text.mentions import mentions


def engine_near(db: Catalog, surroundings: Surroundings) -> str | None:
    """The engine whose files a traceback passes through, or whose parser speaks. None if both or neither."""
    pattern = r'(?:File "(?:[^"]*/)?{0}/|^(?:usage: )?{0}(?: serve)?[: ])'
    text = "\n".join(surroundings.up_to_error())
    found = [name for name in db.index(Engine) if re.search(pattern.format(name), text, re.MULTILINE)]
    return found[0] if len(found) == 1 else None


def model_facts(db: Catalog, name: str) -> dict[str, Value]:
    """Empty for a path or a name that tells nothing. Another published model has no family of ours."""
    with contextlib.suppress(InputError):
        try:
            model = identify(db, name).model
        except NotCovered as error:
            return {"family": error.family, "model": None}
        return {"family": model.family, "model": model.name}
    if mentioned := {model.family for model, _ in mentions(db, name)}:
        return {"family": mentioned.pop()} if len(mentioned) == 1 else {}
    return {"family": None, "model": None} if re.fullmatch(r"\w[\w.-]*/[\w.-]*\d[\w.-]*", name) else {}
