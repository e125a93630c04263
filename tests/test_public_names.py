"""Names that programs and site files rely on. `python -m tests.test_public_names` adds the new ones.

Every command's JSON is guarded in tests/released/test_files.py, which runs the commands.
"""

import json
from pathlib import Path

from advisor import api
from advisor.catalog.cross_checks import sections
from advisor.catalog.dialects import Dialect
from advisor.catalog.facts import Fact
from advisor.catalog.store import Catalog
from advisor.catalog.topics import topics
from advisor.render.documents import advice_json
from advisor.render.verdict import verdicts_json
from tests.docs.code_pages import commands
from tests.released import observe
from tests.support.advising import V41, recommend

RELEASED = Path(__file__).parent / "fixtures" / "public-names.json"


def paths(value, path):
    if isinstance(value, dict) and not path.endswith((".env", ".values")):
        return {found for key, inner in value.items() for found in paths(inner, f"{path}.{key}")}
    if isinstance(value, list | tuple):
        return {path}.union(*(paths(inner, path) for inner in value))
    return {path}


def public_names(db):
    verdict = api.check(f"vllm serve {V41} -tp 4", gpu="mi355x", engine_version="0.35.0", fix=True)
    return {
        "api": {*api.__all__, *api.Target.__optional_keys__},
        "codes": set(topics(db)),
        "facts": {*db.index(Fact), *(name for dialect in db.all(Dialect) for name in dialect.settings)},
        "fields": {
            f"{name}.{spec.alias or field}"
            for name, kind in sections().items()
            for field, spec in kind.model_fields.items()
        },
        "json": paths(advice_json(recommend(concurrency=8)), "recommend")
        | paths(verdicts_json([verdict]), "check"),
        "options": {
            f"{path} {name}"
            for path, command in commands()
            for option in command.params
            for name in option.opts
            if name.startswith("--")
        },
    }


def test_no_released_name_is_gone(db):
    now = public_names(db)
    gone = {kind: set(names) - now[kind] for kind, names in json.loads(RELEASED.read_text()).items()}
    assert gone == {kind: set() for kind in now}


def test_the_api_keeps_its_names_signatures_and_result_attributes():
    released = json.loads(observe.EXPECTED.read_text())["api"]
    assert sorted(set(released) - observe.api_names()) == []


def test_what_a_site_file_may_say_is_still_understood(db):
    released = json.loads(observe.EXPECTED.read_text())["site"]
    assert sorted(set(released) - observe.site_names(db)) == []


if __name__ == "__main__":
    before = json.loads(RELEASED.read_text()) if RELEASED.exists() else {}
    merged = {
        kind: sorted({*names, *before.get(kind, ())}) for kind, names in public_names(Catalog()).items()
    }
    RELEASED.write_text(json.dumps(merged, indent=0) + "\n")
