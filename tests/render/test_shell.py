import pytest

from advisor.render.shell import pasteable
from tests.support.launches import AWKWARD, advice, record


@pytest.mark.parametrize("model", [*AWKWARD, "stray \udcff byte"])
def test_a_pasted_command_starts_the_same_launch(model, tmp_path):
    given = advice(model=model, env={"A": "1", "B": model})
    text = pasteable(given)
    argv, environ = record("vllm", text, tmp_path)
    assert argv == list(given.command[1:])
    assert environ.items() >= given.env.items()
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize("width", [20, 40, 80, 110])
def test_only_a_single_word_exceeds_the_width(width, tmp_path):
    text = pasteable(advice(), width)
    for line in text.splitlines():
        assert len(line) <= width or len(line.removesuffix("\\").split()) == 1
    assert record("vllm", text, tmp_path)[0] == list(advice().command[1:])


def test_lines_are_packed_and_a_flag_stays_with_its_value():
    assert pasteable(advice()).splitlines() == [
        "VLLM_ROCM_USE_AITER=1 VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA=1 \\",
        "vllm serve deepseek-ai/DeepSeek-V4.1-Flash --tensor-parallel-size 4 \\",
        "  --block-size 128 --monokernel \\",
        "  --attention-config \\",
        """    '{"indexer_kv_dtype":"mxfp4","indexer_sparse_logits":true}' \\""",
        "  --gpu-memory-utilization 0.9 --no-enable-prefix-caching",
    ]


def test_without_variables_it_starts_with_the_command():
    assert pasteable(advice(env={}, args=())) == "vllm serve deepseek-ai/DeepSeek-V4.1-Flash"
