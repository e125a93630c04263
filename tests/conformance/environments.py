"""What the run needs on disk: an interpreter for each engine, and the releases, unpacked.

`ADVISOR_RELEASES` is the folder of unpacked releases, each named like `vllm-0.35.0`. `ADVISOR_VLLM_PYTHON`
and `ADVISOR_SGLANG_PYTHON` name an interpreter to use for every release of that engine.
"""

import functools
import os
import sys
import tempfile
from pathlib import Path
from unittest import mock

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import releases
from advisor.catalog.store import Catalog
from advisor.rehearse import download
from advisor.releases import wheels

HERE = Path(__file__).parent
CACHE = HERE.parents[1] / ".cache"


@functools.cache
def interpreter(engine, release=None):
    """ADVISOR_VLLM_PYTHON or ADVISOR_SGLANG_PYTHON, else what --download sets up for the release."""
    if given := os.environ.get(f"ADVISOR_{engine.upper()}_PYTHON"):
        return Path(given).absolute()
    db = Catalog()
    source = release_folder(engine, release or releases(db, engine)[-1])
    with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(CACHE / "xdg")):
        return download.interpreter(db, engine, source, _tell)


def release_folder(engine, release):
    """The folder under ADVISOR_RELEASES that holds the release's package. It is fetched on first use."""
    home = Path(os.environ.get("ADVISOR_RELEASES") or CACHE / "releases").resolve()
    folder = home / f"{engine}-{release}"
    if not folder.is_dir():
        _tell(f"Fetching {engine} {release} into {folder}")
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            download.unpack(wheels.download(engine, release, Path(scratch)), Path(scratch, "unpacked"))
            Path(scratch, "unpacked").rename(folder)
    return folder


def _tell(text):
    if not text.startswith(("Collecting", "Processing")):
        print(text, file=sys.stderr)


if __name__ == "__main__":  # fetch every known release, for the tests that read them
    for name in Catalog().index(Engine):
        for known in releases(Catalog(), name):
            release_folder(name, known)
