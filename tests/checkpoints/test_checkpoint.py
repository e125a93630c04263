"""Which model a name, a folder or the Hugging Face cache means. Configs are synthetic, but for the corpus."""

import json
import os

import pytest

from advisor.catalog.models import Model
from advisor.checkpoints.files import INDEX, INDEX_EDGE
from advisor.checkpoints.identify import identify
from advisor.errors import InputError
from tests.support.configs import config_for, write_checkpoint
from tests.support.pastes import DISGUISES

V41 = "deepseek-ai/DeepSeek-V4.1-Flash"


def write(folder, config):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config, indent=1))
    return str(folder)


@pytest.mark.parametrize(
    ("name", "model", "served", "quantization"),
    [
        ("deepseek-v4.1-flash", "deepseek-v4.1-flash", V41, "mxfp4"),
        (" DeepSeek V4.1 Flash ", "deepseek-v4.1-flash", V41, "mxfp4"),
        (V41.upper(), "deepseek-v4.1-flash", V41, "mxfp4"),
        (f"https://huggingface.co/{V41}/tree/main", "deepseek-v4.1-flash", V41, "mxfp4"),
        ("DeepSeek-V4.1-Flash-1017", "deepseek-v4.1-flash", f"{V41}-1017", "mxfp4"),
        (f"{V41}-2027-01-30", "deepseek-v4.1-flash", None, "mxfp4"),
        ("sgl-project/DeepSeek-V4-Pro-FP8", "deepseek-v4-pro", None, "fp8"),
        ("amd/MiniMax-M3-MXFP4", "minimax-m3", None, "mxfp4"),
        ("amd/MiniMax-M3.1-Flash-Quark-MXFP4", "minimax-m3.1-flash", None, "mxfp4"),
        ("glm-5", "glm-5", "zai-org/GLM-5-FP8", "fp8"),
        ("zai-org/GLM-5", "glm-5", None, "bf16"),
        ("zai-org/GLM-5.3-Flash", "glm-5.3-flash", None, "fp8"),
        ("amd/GLM-5.3-Quark-MXFP4-AttnFP8", "glm-5.3", None, "mxfp4"),
        ("someone/GLM-5.2-AWQ-4bit", "glm-5.2", None, "int4"),
        ("/not/here/GLM-5.2-FP8/", "glm-5.2", None, "fp8"),
        ("/not/here/models--nvidia--GLM-5.2-NVFP4/snapshots/0abc", "glm-5.2", None, "nvfp4"),
    ],
)
def test_names(db, name, model, served, quantization):
    found = identify(db, name)
    assert (found.model.name, found.id, found.quantization) == (model, served or name, quantization)


def test_every_published_id_is_its_own_model(db):
    for model in db.all(Model):
        assert {identify(db, name).model.name for name in (model.name, *model.checkpoints)} == {model.name}


def test_a_dated_checkpoint_may_bring_another_draft_head(db):
    heads = [identify(db, f"DeepSeek-V4-Flash{tag}").draft_method for tag in ("", "-0731")]
    assert heads == ["mtp", "dspark"]


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("deepseek-v4.1-flsh", "deepseek-v4.1-flash"),
        ("glm-5.4", "glm-5.3"),
        ("zai-org/GLM-5.3-Air", "glm-5.3"),
        ("me/MiniMax-M3-sft", "minimax-m3"),
    ],
)
def test_an_unknown_name_is_never_guessed(db, name, nearest):
    with pytest.raises(InputError, match=f"nearest: {nearest},.*config.json"):
        identify(db, name)


@pytest.mark.parametrize("name", ["", "x" * 5000, "a\0b", "~nobody-at-all/model"])
def test_what_cannot_be_a_path_is_only_unknown(db, name):
    with pytest.raises(InputError, match="unknown model"):
        identify(db, name)


def test_each_models_config_gives_its_geometry_back(db, tmp_path):
    for model in db.all(Model):
        found, named = identify(db, str(write_checkpoint(db, tmp_path, model.name))), identify(db, model.name)
        for field in ("model", "geometry", "quantization", "max_context", "draft_method", "draft_tokens"):
            assert getattr(found, field) == getattr(named, field), (model.name, field)


def test_the_published_configs_agree_with_the_catalog(db, corpus, tmp_path):
    paths = sorted(corpus.glob("models/*/config.json"))
    assert paths
    for path in paths:
        found = identify(db, write(tmp_path / "tuned", json.loads(path.read_text())))
        named = identify(db, path.parent.name)
        assert found.model.name == named.model.name
        assert (found.geometry, found.max_context) == (named.geometry, named.max_context), path


@pytest.mark.parametrize("quantization", ["bf16", "fp8", "mxfp8", "nvfp4", "mxfp4"])
def test_a_fine_tunes_config_outweighs_its_folders_name(db, tmp_path, quantization):
    folder = write(tmp_path / "DeepSeek-V3.2-FP8", config_for(db, "minimax-m3", quantization))
    found = identify(db, folder)
    assert (found.model.name, found.quantization, found.id) == ("minimax-m3", quantization, folder)
    assert identify(db, f"{folder}/config.json") == identify(db, "DeepSeek-V3.2-FP8", tmp_path) == found


def test_the_name_settles_what_the_config_leaves_open(db, tmp_path):
    config = config_for(db, "glm-5.3")
    names = [identify(db, write(tmp_path / name, config)).model.name for name in ("GLM-5.3", "tuned")]
    assert names == ["glm-5.3", "glm-5.2"]


def test_a_pruned_fine_tune_has_its_own_geometry(db, tmp_path):
    changes = {"n_routed_experts": 128, "max_position_embeddings": 32768, "num_nextn_predict_layers": 0}
    found = identify(db, write(tmp_path, config_for(db, "deepseek-v3.2") | changes))
    assert (found.geometry.experts, found.max_context, found.draft_tokens) == (128, 32768, 0)


@pytest.mark.parametrize("disguise", sorted(DISGUISES.keys() - {"quoted"}))
def test_copying_a_config_changes_nothing(db, tmp_path, disguise):
    expected = identify(db, write(tmp_path, config_for(db, "deepseek-v4.1-flash")))
    (tmp_path / "config.json").write_bytes(DISGUISES[disguise]((tmp_path / "config.json").read_text() + "\n"))
    assert identify(db, str(tmp_path)) == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model_type": "llama", "architectures": []}, "type 'llama' of .* is not covered"),
        ({"hidden_size": 1024}, "not covered, since its hidden_size is not that of DeepSeek-V3.2"),
        ({"model_type": None, "architectures": None}, "not a model's config.json: it has no model_type"),
        ({"kv_lora_rank": "512"}, "kv_lora_rank must be a whole number"),
        ({"max_position_embeddings": -1}, "max_position_embeddings must be"),
        ({"quantization_config": "fp8"}, "wrong form"),
    ],
)
def test_a_wrong_config_is_refused_with_its_cause(db, tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        identify(db, write(tmp_path, config_for(db, "deepseek-v3.2") | change))


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.delenv("HF_HUB_CACHE")
    monkeypatch.delenv("HUGGINGFACE_HUB_CACHE", raising=False)
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    return tmp_path / "hub"


def test_the_cache_gives_main_and_else_the_newest_revision(db, hub):
    repository = hub / "models--Me--Tuned"
    write(repository / "snapshots/old", config_for(db, "glm-5"))
    write(repository / "snapshots/new", config_for(db, "glm-5.2"))
    os.utime(repository / "snapshots/old/config.json", (0, 0))
    assert identify(db, "me/tuned").model.name == "glm-5.2"
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("old")
    assert (identify(db, "Me/Tuned").model.name, identify(db, "Me/Tuned").id) == ("glm-5", "Me/Tuned")


def test_a_known_name_outlives_a_damaged_cache(db, hub):
    write(hub / "models--deepseek-ai--DeepSeek-V4.1-Flash/snapshots/0", [])
    assert identify(db, V41).folder is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("first", [True, False])
def test_the_index_gives_the_size_wherever_its_metadata_stands(db, tmp_path, first, encoding):
    parts = [("metadata", {"total_size": 756_000_000_000}), ("weight_map", {"w" * 3 * INDEX_EDGE: "shard"})]
    (tmp_path / INDEX).write_text(json.dumps(dict(parts[:: 1 if first else -1])), encoding=encoding)
    assert identify(db, write(tmp_path, config_for(db, "glm-5.3"))).disk_bytes == 756_000_000_000


@pytest.mark.parametrize("size", ["null", "-5", "7.5e11", '"large"'])
def test_without_a_size_in_the_index_the_shards_count_once_all_are_there(db, tmp_path, size):
    (tmp_path / INDEX).write_text(f'{{"metadata": {{"total_size": {size}, "shards": 2}}}}')
    write(tmp_path, config_for(db, "glm-5.3"))
    sizes = []
    for number in (1, 2):
        (tmp_path / f"model-0000{number}-of-00002.safetensors").write_bytes(bytes(100))
        sizes.append(identify(db, str(tmp_path)).disk_bytes)
    assert sizes == [None, 200]
