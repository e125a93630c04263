import re

import pytest

from advisor.memory import estimate
from advisor.render.console import Page
from advisor.render.memory import BAR, fit_json, print_fit
from tests.support.pools import deployment


@pytest.fixture
def shown(db, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")

    def show(gpu, tp, load=None, **settings):
        fit = estimate(db, deployment(db, "deepseek-v4.1-flash", gpu, tp, engram_offload=True, **settings))
        print_fit(Page(), fit, 10, load=load)
        return fit_json(fit), re.sub(r"\n +", " ", capsys.readouterr().out)

    return show


def test_the_bar_is_to_scale_and_reads_without_colour(shown):
    fit, text = shown("H200", 4)
    weights, work, pool, spare = re.search(r"\[(#+)(\++)(=+)( *)\] Each GPU has 140 GiB", text).groups()
    assert len(weights + work + pool + spare) == BAR
    for drawn, part in ((weights, "weights_gib"), (pool, "kv_pool_gib")):
        assert len(drawn) == pytest.approx(fit[part]["mid"] / fit["gpu_gib"] * BAR, abs=1)


def test_the_sentences_give_the_figures_of_the_json(shown):
    fit, text = shown("H200", 4)
    requests, host = fit["requests"], fit["host_gib"]
    assert "Fits. The KV cache holds" in text
    assert "counts more cautiously, and will log" in text
    assert f"holds {requests['low']} to {requests['high']} requests of the full 1,048,576" in text
    assert f"at least {host['low']:.0f} GiB, and possibly {host['high']:.0f} GiB." in text


def test_a_load_that_does_not_fit_is_not_called_fitting(shown):
    _, text = shown("H200", 4, load=500)
    assert "500 requests of 1,048,576 tokens do not fit at once" in text and "Fits" not in text


def test_what_does_not_fit_fills_the_bar(shown):
    fit, text = shown("H100 SXM", 1)
    assert f"[{'#' * BAR}]" in text and "Does not fit." in text
    assert (fit["verdict"], fit["kv_tokens"]["high"]) == ("no-fit", 0)


def test_an_unknown_gpu_size_has_no_bar(shown):
    fit, text = shown("H200", 4, memory_mib=None)
    assert "The GPU's size is not known" in text and "[" not in text and fit["kv_pool_gib"] is None
