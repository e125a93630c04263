import pytest

from advisor.diagnose import diagnose


@pytest.fixture
def read(db, tmp_path):
    def run(content, catalog=db):
        (tmp_path / "log").write_bytes(content if isinstance(content, bytes) else content.encode())
        return diagnose(catalog, tmp_path / "log")

    return run
