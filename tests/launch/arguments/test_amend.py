"""Changes become the least edit. The `amended` fixture also asserts that a second round changes nothing."""

import shlex

import pytest

from advisor.catalog.inventory import release_inventory
from advisor.launch.rewrite.amend import spell

DTYPE = "--attention-config.indexer_kv_dtype"
LOGITS = "--attention-config.indexer_sparse_logits"


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("-tp=2 --seed 1", {"--tensor-parallel-size": 4}, "-tp=4 --seed 1"),
        ("--block_size 16", {"--block-size": 128}, "--block_size 128"),
        ("--max-model-len 128K", {"--max-model-len": 131072}, "--max-model-len 128K"),
        ("-tp 1 --seed 1 -tp 2", {"--tensor-parallel-size": None}, "--seed 1"),
        ("--no-monokernel", {"--monokernel": True}, "--monokernel"),
        ("", {"--monokernel": False}, "--no-monokernel"),
        ("--config=c.yaml", {"--config": "c.yaml"}, "--config c.yaml"),
        ("", {DTYPE: "fp8"}, """--attention-config '{"indexer_kv_dtype":"fp8"}'"""),
        ("""-ac '{ "x" : 1 }'""", {DTYPE: "fp8"}, """-ac '{ "x" : 1, "indexer_kv_dtype": "fp8" }'"""),
        ("""-ac='{"indexer_kv_dtype":"bf16","x":1}'""", {DTYPE: None}, """-ac='{"x":1}'"""),
        ("""-ac '{"indexer_kv_dtype":"bf16"}' --seed 1""", {DTYPE: None}, "--seed 1"),
        (
            "-ac.indexer_kv_dtype=bf16",
            {DTYPE: "fp8", LOGITS: True},
            "-ac.indexer_kv_dtype=fp8 -ac.indexer_sparse_logits true",
        ),
        (
            """-ac '{"indexer_kv_dtype":"fp8"}' -ac '{"x":1}'""",
            {DTYPE: "fp8"},
            """-ac '{"x":1,"indexer_kv_dtype":"fp8"}'""",
        ),
        (
            """--hf-overrides '{"a":{"b":1}}'""",
            {"--hf-overrides.a.c": 2},
            """--hf-overrides '{"a":{"b":1,"c":2}}'""",
        ),
        ('-ac "$JSON"', {DTYPE: "fp8"}, '-ac "$JSON"'),
        ("-ac '{broken'", {DTYPE: "fp8"}, "-ac '{broken'"),
    ],
)
def test_flags(amended, before, changes, after):
    assert amended(f"vllm serve m {before}", changes) == shlex.split(f"vllm serve m {after}")


@pytest.mark.parametrize(("before", "after"), [("True", "True"), ("yes", "1"), ("0", "1")])
def test_a_variable_that_already_means_it_keeps_its_spelling(amended, before, after):
    words = amended(f"VLLM_ROCM_USE_AITER={before} vllm serve m", {"VLLM_ROCM_USE_AITER": True})
    assert words[0] == f"VLLM_ROCM_USE_AITER={after}"


def test_spelling_gathers_the_keys_of_one_flag(db):
    values = {"VLLM_ROCM_USE_AITER": True, DTYPE: "fp8", "--monokernel": True, LOGITS: False, "--seed": None}
    assert spell(release_inventory(db, "vllm", "0.35.0"), values) == (
        {"VLLM_ROCM_USE_AITER": "1"},
        ["--attention-config", '{"indexer_kv_dtype":"fp8","indexer_sparse_logits":false}', "--monokernel"],
    )
