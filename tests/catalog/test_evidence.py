"""What the rules cite and spell must exist in the releases."""

import os
import re
from pathlib import Path

import pytest

from advisor.catalog.dialects import settings_of
from advisor.catalog.engines import Engine
from advisor.catalog.evidence import EvidenceSource, cite
from advisor.catalog.inventory import release_inventory, releases

ROOT = Path(__file__).parents[2]
PLACE = re.compile(r"(?i)\b(vllm|sglang) (\d+\.\d+\.\d+):? ((?:vllm|sglang)/[\w./-]*[\w/])(?::(\d+))?")


def texts(db):
    return [path.read_text() for path in db.documents]


def test_a_measurement_is_carried_over_to_other_products(db):
    sources = [EvidenceSource(source="a/b", measured_on=("MI355X",)), EvidenceSource(source="c/d")]
    assert [each.basis for each in cite(db, sources, "MI355X")] == ["measured", "read"]
    assert [each.basis for each in cite(db, sources, "MI350X")] == ["carried-over", "read"]


def test_each_spelling_is_one_that_some_release_has(db):
    never = [
        spelling.name
        for engine in db.index(Engine)
        for setting in settings_of(db, engine).values()
        for spelling in setting.spellings
        if setting.kind != "foreign"
        and not any(release_inventory(db, engine, each).has(spelling.name) for each in releases(db, engine))
    ]
    assert never == []


def test_each_cited_page_of_the_manual_exists(db):
    pages = {page for text in texts(db) for page in re.findall(r"(?<![\w/])docs/[\w-]+\.md", text)}
    assert pages
    assert [page for page in pages if not (ROOT / page).is_file()] == []


@pytest.mark.skipif(not os.environ.get("ADVISOR_RELEASES"), reason="ADVISOR_RELEASES is not set")
def test_each_cited_line_of_an_engine_exists(db):
    places = {place for text in texts(db) for place in PLACE.findall(text)}
    missing = []
    for engine, release, name, line in places:
        path = Path(os.environ["ADVISOR_RELEASES"], f"{engine.lower()}-{release}", name)
        if not path.exists() or (line and int(line) > len(path.read_text().splitlines())):
            missing.append(f"{engine} {release} {name}:{line}")
    assert len(places) > 100
    assert missing == []
