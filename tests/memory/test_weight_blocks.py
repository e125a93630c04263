"""The FP8 block size is the checkpoint's own, where its config.json is at hand."""

import json

import pytest

from advisor import api
from advisor.checkpoints.identify import identify
from advisor.checkpoints.writing import config_for


def tensors(**weights):
    group = {"weights": {"type": "float", "num_bits": 8, **weights}}
    return {"quant_method": "compressed-tensors", "config_groups": {"group_0": group}}


@pytest.mark.parametrize(
    ("scheme", "refused"),
    [
        ({"quant_method": "fp8", "weight_block_size": [128, 128]}, True),
        ({"quant_method": "fp8", "weight_block_size": [64, 64]}, False),
        ({"quant_method": "fp8"}, False),
        (tensors(strategy="block", block_structure=[128, 128]), True),
        (tensors(strategy="channel", block_structure=None), False),
    ],
)
def test_an_experts_slice_must_be_whole_blocks_of_the_checkpoints_own_size(db, tmp_path, scheme, refused):
    config = config_for(db, identify(db, "glm-5.3")) | {"quantization_config": scheme}
    (tmp_path / "config.json").write_text(json.dumps(config))
    command = ["vllm", "serve", str(tmp_path), "-tp", "32"]
    verdict = api.check(command, gpu="h200", engine_version="0.35.0")
    assert ("fp8-blocks-not-divisible" in {each.code for each in verdict.findings}) == refused
