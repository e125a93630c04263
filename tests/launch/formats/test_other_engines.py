"""A launch of an engine that advisor has no rules for."""

import pytest

from advisor.catalog.engines import OtherEngine
from advisor.catalog.programs import OtherLauncher
from advisor.errors import NotCovered, exit_status


@pytest.mark.parametrize(
    ("name", "text", "title", "line"),
    [
        ("a.sh", "cd /w\nmpirun -n 1 trtllm-serve m --tp_size 8", "TensorRT-LLM", 2),
        ("a.sh", "docker run rocm/atom python3 -u -m atom.entrypoints.openai_server --model m", "ATOM", 1),
        ("a.yaml", "kind: Pod\nspec:\n  name: a\n  command: [python3, -m, dynamo.trtllm]", "TensorRT-LLM", 4),
        (
            "<stdin>",
            "services:\n  a:\n    image: x.io/llama.cpp:server\n    command: --port 1",
            "llama.cpp",
            3,
        ),
    ],
)
def test_it_is_named_as_not_covered(read, name, text, title, line):
    with pytest.raises(NotCovered, match=f"{title} is not covered") as caught:
        read(text, name)
    assert [finding.line for finding in caught.value.findings] == [line]


def test_beside_a_covered_launch_it_keeps_the_file_from_passing(read):
    source = read("trtllm-serve m &\nvllm serve m")
    assert len(source.launches) == 1
    assert exit_status(source.findings) == 3


def test_naming_the_program_starts_nothing(read):
    assert read("pkill trtllm-serve\nvllm serve m").findings == ()


def test_every_launcher_belongs_to_a_listed_engine(db):
    assert {launcher.engine for launcher in db.all(OtherLauncher)} <= db.index(OtherEngine).keys()
