import pytest

from advisor import api
from tests.verify.proxy import listening


@pytest.fixture(autouse=True)
def no_key_and_no_pause(monkeypatch):
    monkeypatch.setattr("advisor.verify.asking.SECOND_TRY_S", 0)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)


@pytest.fixture
def run():
    """The whole result, and with `only` also that check."""

    def run(answer, only=None, **options):
        with listening(answer) as url:
            result = api.verify(url, **{"seed": 1, "gpu": "h200", "only": only or (), **options})
        return (result, next(each for each in result.checks if each.name == only)) if only else result

    return run
