import json

import pytest

from advisor.catalog.conditions import holds
from advisor.catalog.miniatures import MiniatureRule
from advisor.catalog.models import Model
from advisor.catalog.store import Catalog
from advisor.checkpoints.config import from_config
from advisor.checkpoints.identify import identify
from advisor.checkpoints.writing import files_for
from advisor.rehearse.gpu.launch import adapt
from advisor.rehearse.gpu.miniature import Cut, NoMiniatureError, shrink
from advisor.rehearse.gpu.plan import make_plan
from advisor.rehearse.gpu.tokenizer import tokenizer_files
from advisor.rehearse.gpu.traffic import graph_limits
from tests.rehearse.gpu.stage import V41, Stage
from tests.support.configs import config_for

PLACES = {"port": 1234, "scratch": "/s", "tmp": "/t", "user": "u"}


def rule_for(db, family):
    return next((rule for rule in db.all(MiniatureRule) if holds(rule.when, {"family": family})), None)


def started(db, folder, command):
    stage = Stage(db, folder)
    plan = make_plan(db, stage.subject(command), stage.node.hardware(db))
    launch, changed = adapt(
        db, plan.launch, plan.judge.setting_names.inventory, plan.facts, PLACES | graph_limits(plan, ())
    )
    return plan, " ".join(word.text for word in launch.args), ", ".join(each.what for each in changed)


@pytest.mark.parametrize("model", Catalog().all(Model), ids=lambda model: model.name)
def test_a_miniature_keeps_one_ranks_shapes_and_an_indexer(db, tmp_path, model):
    rule, real = rule_for(db, model.family), model.geometry
    config = shrink(rule, {"config.json": config_for(db, model.name)}, {}, Cut(False, 4, 4, 4)).config
    small = from_config(db, config, tmp_path / "config.json", None).geometry
    assert (small.layers, small.heads, small.expert_size) == (
        rule.layers,
        real.heads // 4,
        real.expert_size // 4,
    )
    for same in ("hidden_size", "head_dim", "index_dim", "topk", "experts"):
        assert getattr(small, same) == getattr(real, same)
    assert 0 < small.index_rows < real.index_rows


@pytest.mark.parametrize(
    ("command", "heads", "groups"),
    [
        ("sglang serve deepseek-ai/DeepSeek-V4-Flash --tp 4", 64, 8),
        ("sglang serve deepseek-ai/DeepSeek-V4-Pro --tp 8", 64, 8),
        ("vllm serve deepseek-ai/DeepSeek-V4-Flash -tp 4", 16, 2),
    ],
)
def test_sglang_gets_the_heads_that_it_would_pad_a_rank_to(db, tmp_path, command, heads, groups):
    small = started(db, tmp_path, command)[0].miniature
    assert (small.config["num_attention_heads"], small.config["o_groups"]) == (heads, groups)
    assert any("pads a rank's 16" in each.reason for each in small.changed) is command.startswith("sglang")


def test_the_tokenizer_has_what_sglang_encodes_a_deepseek_chat_with(db):
    config = config_for(db, "deepseek-v4.1-flash")
    tokenizer = tokenizer_files(rule_for(db, "deepseek-v4.1"), config)["tokenizer.json"]
    words = tokenizer["model"]["vocab"]
    assert all(words[each["content"]] == each["id"] for each in tokenizer["added_tokens"])
    assert any("begin" in each["content"] for each in tokenizer["added_tokens"])
    # Engram folds letter case, and counts the words that are left.
    assert len({word.lower() for word in words}) == config["text_config"]["vocab_size"]


def test_sglang_is_told_to_load_no_image_processor_beside_the_launchs_own_overrides(db, tmp_path):
    command = """sglang serve zai-org/GLM-5.3-Flash --tp 8 --json-model-override-args '{"swiglu_limit":7}'"""
    assert '{"swiglu_limit":7,"language_model_only":true}' in started(db, tmp_path, command)[1]


def test_the_drafts_unquantized_modules_follow_it_to_its_new_layer(db):
    config = config_for(db, "deepseek-v3.2")
    config["quantization_config"]["ignore"] = [
        "lm_head",
        "model.layers.2.a",
        "model.layers.7.a",
        "model.layers.61*",
    ]
    small = shrink(rule_for(db, "dsa"), {"config.json": config}, {}, Cut()).config
    assert small["quantization_config"]["ignore"] == ["lm_head", "model.layers.2.a", "model.layers.7*"]


def test_overrides_of_what_is_cut_move_into_the_config_and_others_stay(db, tmp_path):
    overrides = """'{"num_hidden_layers":30,"n_routed_experts":32,"index_topk_freq":4}'"""
    plan, args, _ = started(
        db, tmp_path, f"vllm serve deepseek-ai/DeepSeek-V3.2 -tp 8 --hf-overrides {overrides}"
    )
    assert [plan.miniature.config[key] for key in ("num_hidden_layers", "n_routed_experts")] == [7, 32]
    assert '--hf-overrides {"index_topk_freq":4}' in args


def test_a_config_file_cannot_bring_back_what_a_rehearsal_leaves_out(db, tmp_path):
    (tmp_path / "serve.yaml").write_text("host: 0.0.0.0\nnnodes: 2\nblock-size: 64\nssl-keyfile: key.pem\n")
    _, args, changed = started(
        db, tmp_path, f"""{V41} --config serve.yaml --kv-transfer-config '{{"kv_role":"kv_both"}}'"""
    )
    assert "--host 127.0.0.1" in args and "--block-size 64" in args
    for flag in ("--nnodes", "--ssl-keyfile", "--kv-transfer-config"):
        assert flag not in args and flag in changed


def test_the_launchs_own_graph_sizes_stay(db, tmp_path):
    assert "--cudagraph-capture-sizes 6 48" in started(db, tmp_path, V41)[1]
    assert (
        "--cudagraph-capture-sizes" not in started(db, tmp_path, f"{V41} --max-cudagraph-capture-size 96")[1]
    )


def test_a_launch_that_may_not_fit_keeps_its_layers(db, tmp_path):
    assert not started(db, tmp_path, V41)[0].all_layers
    assert started(db, tmp_path, f"{V41} --block-size 128")[0].all_layers


def test_an_mtp_drafts_decode_graphs_end_at_the_batch_that_replays_them(db, tmp_path):
    budget = '"max_decode_cudagraph_capture_tokens":32'
    launch = "vllm serve deepseek-ai/DeepSeek-V3.2 -tp 8 --spec-method mtp --spec-tokens 3"
    args = started(db, tmp_path, launch)[1]
    assert budget in args and "--cudagraph-capture-sizes 4 32 512" in args
    assert budget not in started(db, tmp_path, f"{launch} --max-cudagraph-capture-size 96")[1]


def test_mistrals_own_config_is_cut_too_whether_it_is_written_or_on_disk(db, tmp_path):
    name = "mistralai/Mistral-Large-4-1T-A52B-NVFP4"
    (tmp_path / "model").mkdir()
    for file, content in files_for(db, identify(db, name)).items():
        (tmp_path / "model" / file).write_text(json.dumps(content))
    for model in (name, tmp_path / "model"):
        plan, args, _ = started(
            db, tmp_path, f"vllm serve {model} -tp 8 --max-model-len 8192 --tool-call-parser mistral"
        )
        params = plan.miniature.files["params.json"]
        assert (params["n_layers"], params["n_heads"], params["moe"]["expert_hidden_dim"]) == (8, 8, 768)
        sources = params["kv_sharing"]["source_layers_str"].split(",")
        assert (len(sources), len(set(sources))) == (8, plan.small.checkpoint.geometry.kv_rows)
        assert "consolidated.safetensors" in plan.miniature.files and "--tool-call-parser" not in args
    with pytest.raises(NoMiniatureError, match="overrides n_routed_experts"):
        started(db, tmp_path, f"""vllm serve {name} -tp 8 --hf-overrides '{{"n_routed_experts":32}}'""")


def test_qwens_ngram_table_is_small_in_the_miniature_and_in_its_estimate(db, tmp_path):
    plan = started(db, tmp_path, "vllm serve Qwen/Qwen3.8-Flash-Next -tp 4")[0]
    assert plan.small.checkpoint.geometry.engram_values < plan.real.checkpoint.geometry.engram_values / 1000


@pytest.mark.parametrize(
    "launch",
    [
        "vllm serve MiniMaxAI/MiniMax-M3.1-Flash -tp 4 --spec-method dspark --spec-tokens 7",
        "vllm serve zai-org/GLM-5.2-FP8 -tp 8 --spec-method eagle3 --spec-model org/draft --spec-tokens 3",
    ],
)
def test_a_draft_with_a_checkpoint_of_its_own_is_left_out_and_listed(db, tmp_path, launch):
    _, args, changed = started(db, tmp_path, launch)
    assert "--spec" not in args and "--spec-method" in changed
