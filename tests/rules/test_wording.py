from types import SimpleNamespace

import pytest

from advisor import api
from advisor.rules.wording import phrase


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("It drafts {draft_tokens} tokens.", "It drafts an unknown number of tokens."),
        ("It is {block_size}. This is {tp}.", "It is an unknown value. This is 4."),
    ],
)
def test_a_fact_that_is_not_known_still_makes_a_sentence(template, words):
    assert phrase(template, {"tp": 4}, SimpleNamespace()) == words


def test_a_finding_for_every_gpu_names_none():
    launch = "vllm serve deepseek-ai/DeepSeek-V3.2 --attention-config.indexer_kv_dtype bf16"
    (finding,) = (each for each in api.check(launch).findings if each.code == "indexer-dtype-unsupported")
    assert "on this GPU." in finding.message
