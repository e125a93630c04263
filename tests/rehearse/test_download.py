"""`--download`, with the real pip and a folder of synthetic wheels in place of the index."""

import os
import subprocess
import zipfile

import pytest
import yaml

from advisor.catalog.rehearsals import Imitation
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.rehearse import download

DECLARED = ["brand-new>=1", "flashinfer-python==1", "torch==9", "not-for-here", "docs-only; extra == 'docs'"]


def write_wheel(folder, name, version="1.0", requires=(), files=()):
    module = name.replace("-", "_")
    info = f"{module}-{version}.dist-info"
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    with zipfile.ZipFile(folder / f"{module}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            f"{info}/METADATA", "\n".join([*lines, *(f"Requires-Dist: {each}" for each in requires)])
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
        for file in ("__init__.py", *files):
            wheel.writestr(f"{module}/{file}", "")


@pytest.mark.slow
def test_the_environment_follows_the_wheel_and_an_interrupted_one_is_made_again(db, tmp_path, monkeypatch):
    index, site = tmp_path / "index", tmp_path / "site"
    index.mkdir(), site.mkdir()
    write_wheel(index, "vllm", "9.0.0", DECLARED, ["_C.abi3.so"])
    for name in ("brand-new", "small-torch", "docs-only"):
        write_wheel(index, name)
    imitation = db.index(Imitation)["vllm"].model_dump(mode="json") | {"torch": "small-torch"}
    (site / "site.yaml").write_text(yaml.safe_dump({"imitations": [imitation]}))
    settings = {
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": index,
        "XDG_CACHE_HOME": tmp_path,
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    db, told = Catalog([site]), []

    def interrupt(text):
        if "brand" in text:
            raise KeyboardInterrupt

    source = download.release("vllm", "9.0.0", told.append)
    assert [file.name for file in (source / "vllm").iterdir()] == ["__init__.py"]
    with pytest.raises(KeyboardInterrupt):
        download.interpreter(db, "vllm", source, interrupt)
    assert not download.is_cached(db, "vllm", "9.0.0")

    python = download.interpreter(db, "vllm", source, told.append)
    assert download.is_cached(db, "vllm", "9.0.0")
    assert any("brand" in text for text in told)
    probe = "import brand_new, small_torch, importlib.util as u; assert not u.find_spec('docs_only')"
    subprocess.run([python, "-I", "-c", probe], check=True)
    assert download.interpreter(db, "vllm", source, pytest.fail) == python


def test_a_wheel_is_unpacked_without_compiled_code_and_asks_for_no_gpu_library(db, tmp_path):
    write_wheel(tmp_path, "vllm", "9.0.0", DECLARED, ["_C.abi3.so"])
    download.unpack(next(tmp_path.glob("*.whl")), source := tmp_path / "source")
    assert [file.name for file in (source / "vllm").iterdir()] == ["__init__.py"]
    assert download.requirements(db.index(Imitation)["vllm"], source) == ["brand-new>=1", "not-for-here"]


def test_a_version_is_never_a_path():
    with pytest.raises(InputError, match="not a release"):
        download.release("vllm", "../../x", print)
