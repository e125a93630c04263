import gc
import os
from pathlib import Path

import pytest

from advisor.catalog.store import Catalog

gc.set_threshold(200_000)  # as the command does: the catalog and the collected tests are slow to traverse


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep the developer's cache and site folder out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("HF_HUB_CACHE", str(tmp_path_factory.mktemp("hub")))
        patch.delenv("ADVISOR_SITE", raising=False)
        yield


@pytest.fixture(scope="session")
def db(private_cache):
    return Catalog()


@pytest.fixture(scope="session")
def corpus():
    """Other people's captures, configs and cases, which are not part of this repository."""
    if not os.environ.get("ADVISOR_CORPUS"):
        pytest.skip("ADVISOR_CORPUS is not set")
    return Path(os.environ["ADVISOR_CORPUS"])
