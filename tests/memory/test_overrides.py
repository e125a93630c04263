import json

import pytest

from advisor.checkpoints.identify import identify
from advisor.checkpoints.overrides import overridden, read_overrides
from tests.support.configs import write_checkpoint


@pytest.mark.parametrize("on_disk", [False, True])
def test_overrides_change_the_geometry(db, tmp_path, on_disk):
    checkpoint = identify(
        db, str(write_checkpoint(db, tmp_path, "deepseek-v3.2")) if on_disk else "deepseek-v3.2"
    )
    geometry = overridden(db, checkpoint, {"num_hidden_layers": 4, "n_routed_experts": 32}).geometry
    assert (geometry.layers, geometry.kv_rows, geometry.index_rows, geometry.experts) == (4, 4, 4, 32)
    assert geometry.heads == checkpoint.geometry.heads


def test_keys_under_text_config_count(db):
    checkpoint = identify(db, "minimax-m3")
    assert overridden(db, checkpoint, {"text_config": {"num_local_experts": 8}}).geometry.experts == 8


@pytest.mark.parametrize(
    "overrides",
    [{}, {"rope_theta": 5}, {"num_hidden_layers": "many"}, {"hidden_size": 7}, {"text_config": 3}],
)
def test_overrides_that_give_no_geometry_change_nothing(db, overrides):
    checkpoint = identify(db, "deepseek-v3.2")
    assert overridden(db, checkpoint, overrides) == checkpoint


def test_overrides_may_be_text():
    assert read_overrides(json.dumps({"a": 1})) == {"a": 1}
    assert read_overrides("{broken") == read_overrides("[1]") == read_overrides(None) == {}
