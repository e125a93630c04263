import re
from xml.etree import ElementTree

import pytest

from advisor import __version__
from tests.docs.generate import DOCS, PAGES, pictured_output

ROOT = DOCS.parent
README = ROOT / "README.md"


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] if name == "support.md" else []) for name in PAGES]
)
def test_the_generated_pages_are_current(db, name):
    current = (DOCS / name).read_text() == PAGES[name](db)
    assert current, "run `make docs`"


def test_the_picture_shows_todays_output():
    texts = ElementTree.parse(DOCS / "recommend.svg").iter("{http://www.w3.org/2000/svg}text")
    shown = "".join(each.text or "" for each in texts if not each.get("class").endswith("title"))
    assert "".join(shown.split()) == "".join(pictured_output().plain.split()), "run `make docs`"


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in (README, *DOCS.glob("*.md")):
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text()) if anchor else ()
            slugs = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert not anchor or anchor in slugs, f"{page.name}: {target}#{anchor}"
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in README.read_text()] == []


def test_the_pages_that_the_code_and_the_database_cite_exist():
    files = [ROOT / "Makefile", *ROOT.glob("advisor/**/*.py"), *ROOT.glob("capability_db/**/*.yaml")]
    cited = {
        (file, page) for file in files for page in re.findall(r"(?<![/\w])docs/[a-z-]+\.md", file.read_text())
    }
    assert cited and [(file.name, page) for file, page in cited if not (ROOT / page).exists()] == []


def test_the_make_targets_that_the_manual_names_exist():
    named = {
        name
        for page in (README, *DOCS.glob("*.md"))
        for name in re.findall(r"(?m)(?:^|`)make ([\w-]+)", page.read_text())
    }
    assert named - set(re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text())) == set()


def test_the_changelog_starts_with_this_version():
    assert re.search(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text())[1] == __version__
