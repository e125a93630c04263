"""Finding an engine and its companions on disk, and what build its source makes of it."""

import json
import sys
import venv
from dataclasses import replace

import pytest

from advisor.catalog.builds import resolve_build
from advisor.catalog.inventory import Spec, release_inventory
from advisor.engines.installed import find_engines
from advisor.engines.source import reader
from advisor.errors import InputError
from tests.support.engines import SGLANG, VLLM, record, vllm_with, write
from tests.support.nodes import codes

TORCH = {"torch/__init__.py": ""}
SITE = f"lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"


@pytest.fixture
def found(db, tmp_path):
    def find(files):
        (install,) = find_engines(db, path=write(tmp_path, files))
        return install

    return find


@pytest.mark.parametrize(("home", "named"), [("", ""), ("", "vllm"), ("python", ""), (SITE, "")])
def test_a_wheel_its_package_a_checkout_or_a_virtual_environment(db, tmp_path, home, named):
    write(tmp_path / home, VLLM | record("vllm", "0.35.0+rocm72"))
    (install,) = find_engines(db, path=tmp_path / named)
    assert (install.version, install.path) == ("0.35.0+rocm72", str(tmp_path / home / "vllm"))


def test_an_editable_install(db, tmp_path):
    checkout = write(tmp_path / "my checkout", {f"python/{name}": text for name, text in SGLANG.items()})
    origin = json.dumps({"url": checkout.as_uri(), "dir_info": {"editable": True}})
    site = write(
        tmp_path / "site", record("sglang", "1.0.1") | {"sglang-1.0.1.dist-info/direct_url.json": origin}
    )
    assert find_engines(db, path=site)[0].path == str(checkout / "python" / "sglang")


def test_the_packages_own_version_decides_between_two_records(found):
    own = {"vllm/_version.py": "__version__ = version = '0.34.0'"}
    assert found(VLLM | own | record("vllm", "0.33.0") | record("vllm", "0.34.0")).version == "0.34.0"


def test_another_interpreter_by_name_or_behind_a_program(db, tmp_path, monkeypatch):
    venv.create(tmp_path, symlinks=True)
    python = tmp_path / "bin" / "python"
    write(tmp_path / SITE, VLLM | record("vllm", "0.35.0"))
    write(tmp_path, {"programs/vllm": f"#!{python}\nraise SystemExit"})
    (tmp_path / "programs" / "vllm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "programs"))
    monkeypatch.setattr(sys, "path", ["", *(entry for entry in sys.path if "-packages" not in entry)])
    for installs in (find_engines(db, python=python), find_engines(db)):
        assert [(each.name, each.version, each.python) for each in installs] == [
            ("vllm", "0.35.0", str(python))
        ]


@pytest.mark.parametrize(
    ("option", "name", "cause"),
    [("path", "", "holds no vllm or sglang"), ("path", "x", "not a folder"), ("python", "x", "cannot run")],
)
def test_a_wrong_place(db, tmp_path, option, name, cause):
    with pytest.raises(InputError, match=cause):
        find_engines(db, **{option: tmp_path / name})


def test_beside_a_lone_wheel_a_package_is_unknown(found):
    assert found(VLLM).packages == {}


def test_in_a_real_environment_a_package_is_there_or_absent(db, found):
    others = record("amd_aiter", "0.1.9") | {"flydsl/__init__.py": "", "vllm/third_party/deep_gemm/a.py": ""}
    install = found(VLLM | TORCH | others)
    assert install.packages == {
        "amd_kernels": None,
        "quark": None,
        "aiter": "0.1.9",
        "flydsl": "",
        "deep_gemm": "",
        "flashinfer": None,
        "sgl_amd_mono": None,
        "transformers": None,
    }
    facts = resolve_build(db, "vllm", None, install).facts
    assert (facts["package.aiter.version"], facts["package.flashinfer"]) == ("0.1.9", False)
    assert "package.flashinfer" not in resolve_build(db, "vllm", "0.30.0", install).facts


def test_the_source_is_read_again_only_when_a_file_changes(found, monkeypatch):
    first = found(VLLM)
    with monkeypatch.context() as patch:
        patch.setattr(reader, "read_source", None)
        assert found({}) == first
    assert "VLLM_NEW" in found({"vllm/kernels.py": "'VLLM_NEW'"}).source.changed


@pytest.fixture
def build(db, found):
    """The build of a tree that has the names of `release`, with more or fewer."""

    def make(version, release, added=(), removed=(), files=None):
        stored = release_inventory(db, "vllm", release)
        names = {name: spec for name, spec in stored.names.items() if name not in removed}
        tree = vllm_with(replace(stored, names=names | dict.fromkeys(added, Spec())))
        return resolve_build(db, "vllm", None, found(tree | record("vllm", version) | (files or {})))

    return make


def test_the_source_overrides_the_version_string(build):
    result = build("0.32.1.dev5+gabc", "0.32.0", ["--monokernel"], ["VLLM_ROCM_MONO_DECODE"])
    (inventory,) = result.inventories.values()
    assert inventory.has("--monokernel")
    assert not inventory.has("VLLM_ROCM_MONO_DECODE")
    assert codes(result) == ["engine-read-from-source"]


def test_a_build_without_a_number_is_placed_by_its_names(build):
    assert list(build("0.1.dev1+gabc", "0.33.0").inventories) == ["0.33.0"]


def test_a_newer_release_goes_by_its_source(build):
    result = build("0.99.0", "0.35.0", ["--brand-new"], ["--monokernel"])
    (inventory,) = result.inventories.values()
    assert (inventory.has("--brand-new"), inventory.has("--monokernel"), inventory.exact) == (
        True,
        False,
        True,
    )
    assert codes(result) == ["engine-newer-source"]


def test_what_cannot_be_read_is_not_taken_for_absent(build):
    result = build("0.35.0", "0.35.0", files={"vllm/engine/arg_utils.py": "def broken(:"})
    assert result.inventories["0.35.0"].has("--monokernel")
    assert codes(result) == ["engine-source-partial"]
