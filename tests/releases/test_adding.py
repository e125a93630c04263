import json
import os
import shutil
import zipfile
from dataclasses import replace

import pytest

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import Inventory, Spec, history, history_file, release_inventory, releases
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.releases.adding import add_release
from advisor.releases.changes import changes_between
from advisor.releases.spans import history_text
from tests.conformance.environments import release_folder
from tests.support.commands import advisor
from tests.support.engines import VLLM, record, vllm_with, write

NEXT = "0.99.0"
WHEEL = f"vllm-{NEXT}-py3-none-any.whl"


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site").mkdir()
    return tmp_path / "site"


@pytest.fixture
def wheel(db, tmp_path):
    """The newest release's names, with a new one in place of --monokernel."""
    newest = release_inventory(db, "vllm", releases(db, "vllm")[-1])
    names = {name: spec for name, spec in newest.names.items() if name != "--monokernel"} | {"--new": Spec()}
    files = vllm_with(replace(newest, names=names)) | record("vllm", NEXT)
    files[f"vllm-{NEXT}.dist-info/WHEEL"] = "Wheel-Version: 1.0\nTag: py3-none-any\n"
    archive = shutil.make_archive(tmp_path / "wheel", "zip", write(tmp_path / "tree", files))
    return shutil.move(archive, tmp_path / WHEEL)


def test_a_site_learns_a_release_and_sees_what_changed(db, site, wheel):
    ours = history_file(db, "vllm").read_bytes()
    done = advisor("add-release", "vllm", f"v{NEXT}", "--from", wheel, "--site", site, "--json")
    result = json.loads(done.stdout)
    assert (result["release"], result["previous"]) == (NEXT, releases(db, "vllm")[-1])
    assert "--new" in result["added"]
    assert result["removed"] == ["--monokernel"]
    assert any(code.startswith("mono-decode") for code in result["rules"])

    learned = Catalog([site])
    assert release_inventory(learned, "vllm", NEXT).has("--new")
    assert all(
        history(learned, "vllm").at(old) == history(db, "vllm").at(old) for old in releases(db, "vllm")
    )
    assert history_file(db, "vllm").read_bytes() == ours


def test_the_wheel_comes_through_pip(site, wheel):
    pytest.importorskip("pip")
    index = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(wheel.parent)}
    done = advisor("add-release", "vllm", NEXT, "--site", site, environ=index)
    assert "Removed (1)\n  --monokernel\n" in done.stdout
    done = advisor("add-release", "vllm", "0.98.0", "--site", site, environ=index)
    assert done.returncode == 2
    assert "pip could not download vllm 0.98.0" in done.stderr


@pytest.mark.parametrize(
    ("release", "files", "cause"),
    [
        ("0.36.0.dev1", VLLM, "not the number of a release"),
        ("0.36.0", VLLM | record("vllm", "0.37.0"), "holds vLLM 0.37.0"),
        ("0.36.0", VLLM, "could not be read in full"),
        ("0.36.0", {"other.py": ""}, "holds no vllm package"),
        ("0.36.0", None, "not a whole wheel"),
    ],
)
def test_nothing_is_written_from_a_bad_source(site, tmp_path, release, files, cause):
    source = tmp_path / "source.whl"
    with zipfile.ZipFile(source, "w") as archive:
        for name, text in (files or {}).items():
            archive.writestr(name, text)
    if files is None:
        source.write_bytes(b"PK")
    with pytest.raises(InputError, match=cause):
        add_release(Catalog([site]), "vllm", release, source)
    assert list(site.iterdir()) == []


def test_releases_that_agree_share_a_span():
    specs = [Spec("int", 1), Spec("int", 1), None, Spec("int", 2)]
    inventories = [Inventory("e", f"{n}.0", {"A": spec} if spec else {}) for n, spec in enumerate(specs)]
    assert json.loads(history_text(inventories))["names"]["A"] == [
        {"until": "2.0", "type": "int", "default": 1},
        {"since": "3.0", "type": "int", "default": 2},
    ]


def test_changes_name_defaults_choices_and_fingerprints():
    old = Inventory("e", "1", {"--a": Spec(default="x", choices=("x", "y")), "B": Spec()}, {"bug": True})
    new = Inventory(
        "e", "2", {"--a": Spec(default="z", choices=("x", "z")), "B": Spec(status="dead")}, {"bug": False}
    )
    changes = changes_between(old, new)
    assert changes.removed == ("B",)
    assert changes.changed == {"--a": 'default "x" -> "z"; choices +z -y', "source.bug": "true -> false"}


@pytest.mark.parametrize("text", ["{", "[]", '{"schema": 99, "names": {}}'])
def test_a_damaged_inventory_is_one_line(site, text):
    write(site, {"inventories/vllm.json": text})
    with pytest.raises(InputError, match=r"vllm\.json"):
        history(Catalog([site]), "vllm")


@pytest.mark.slow
@pytest.mark.skipif(not os.environ.get("ADVISOR_RELEASES"), reason="ADVISOR_RELEASES is not set")
@pytest.mark.parametrize("engine", Catalog().index(Engine))
def test_the_real_releases_give_the_stored_file_byte_for_byte(db, site, engine):
    write(site, {f"inventories/{engine}.json": history_text([])})
    for release in releases(db, engine):
        added = add_release(Catalog([site]), engine, release, release_folder(engine, release))
    assert added.file.read_bytes() == history_file(db, engine).read_bytes()
