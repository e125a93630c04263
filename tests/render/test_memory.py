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

    def show(gpu, tp, **settings):
        fit = estimate(db, deployment(db, "deepseek-v4.1-flash", gpu, tp, engram_offload=True, **settings))
        print_fit(Page(), fit)
        return fit_json(fit), capsys.readouterr().out.splitlines()

    return show


def test_the_bar_is_to_scale_and_reads_without_colour(shown):
    fit, (bar, legend) = shown("H200", 4)
    weights, work, pool, spare = re.search(r"\[(#+)(\++)(=+)( *)\] fits: .* tokens, .* x 1M", bar).groups()
    assert len(weights + work + pool + spare) == BAR
    for drawn, part in ((weights, "weights_gib"), (pool, "kv_pool_gib")):
        assert len(drawn) == pytest.approx(fit[part]["mid"] / fit["gpu_gib"] * BAR, abs=1)
    assert "of 140 GiB; host 183+" in legend and max(len(bar), len(legend)) <= 80


def test_what_does_not_fit_fills_the_bar(shown):
    fit, (bar, _) = shown("H100 SXM", 1)
    assert bar.endswith(f"[{'#' * BAR}] does not fit")
    assert (fit["verdict"], fit["kv_tokens"]["high"]) == ("no-fit", 0)


def test_an_unknown_gpu_size_has_no_bar(shown):
    fit, (line,) = shown("H200", 4, memory_mib=None)
    assert "unknown GPU size" in line and fit["kv_pool_gib"] is None
