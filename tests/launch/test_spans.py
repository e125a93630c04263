"""The columns that words and findings point at."""

import pytest

from advisor.catalog.inventory import release_inventory, releases
from advisor.launch.arguments.reading import read_launch

POD = "kind: Pod\nspec:\n  image: vllm/vllm-openai\n  args: [m, --block-size, '128']\n"


def shown(text, span):
    assert span.end_line == span.line
    return text.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1]


@pytest.fixture(scope="module")
def parse(db):
    inventory = release_inventory(db, "vllm", releases(db, "vllm")[-1])
    return lambda source: read_launch(db, source.launches[0], inventory)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.sh", "vllm serve é \\\n\t--block-size 128 -tp 2", "--block-size 128"),
        ("a.sh", "vllm serve m \\\r\n --block-size=128\r\n", "--block-size=128"),
        ("a.sh", "N=128\nvllm serve m --block-size $N", "--block-size"),
        ("a.sh", "bash -c 'vllm serve m --block-size 128'", "--block-size 128"),
        ("a.yaml", POD, "--block-size, '128"),
        ("vllm.yaml", "model: m\nblock-size: 128  # pages\n", "block-size: 128"),
    ],
)
def test_a_setting_points_at_its_flag_and_value(read, parse, name, text, expected):
    assert shown(text, parse(read(text, name)).given["--block-size"].span) == expected


def test_findings_point_at_the_word_that_is_wrong(read, parse):
    text = "export VLLM_NO_SUCH=1\nVLLM_ROCM_USE_AITER=1\n  vllm serve m -tp eight --no-such $MORE"
    source = read(text)
    findings = [*parse(source).findings, *source.launches[0].findings]
    assert {each.code: shown(text, each.span) for each in findings} == {
        "value-invalid": "eight",
        "flag-unknown": "--no-such",
        "variable-unknown": "VLLM_NO_SUCH=1",
        "variable-not-passed": "VLLM_ROCM_USE_AITER=1",
        "launch-unresolved": "vllm serve",
    }
