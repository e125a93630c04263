"""What `make release` reports, without starting an engine."""

from tests.releases import citations
from tests.releases.compare import Seen, Trial, differences, examples, problems

SOURCE = "class A:\n    def f(self):\n        return {f}\n\n    def g(self):\n        return 0  # {comment}\n"


def test_only_a_cited_definition_whose_code_differs_is_listed(tmp_path):
    for release, text in {
        "1": SOURCE.format(f=1, comment="a"),
        "2": "\n" + SOURCE.format(f=2, comment="b"),
    }.items():
        (tmp_path / release).mkdir()
        (tmp_path / release / "a.py").write_text(text)
    (tmp_path / "1" / "b.py").write_text("x = 1")
    cited = {("1", "a.py", 3): {"on-f"}, ("1", "a.py", 6): {"on-g"}, ("1", "b.py", None): {"on-b"}}
    assert list(citations.changed(cited, tmp_path.joinpath, "1", "2")) == [
        ("a.py A.f", "changed", ["on-f"]),
        ("b.py", "is gone", ["on-b"]),
    ]


def test_citations_and_examples_come_from_the_database(db):
    place = ("0.36.0", "vllm/model_executor/layers/fused_moe/oracle/nvfp4.py", 304)
    assert citations.citations(db, "vllm")[place] == {"minimax-nvfp4-moe-backend"}
    assert not any(path.startswith("vllm") for _, path, _ in citations.citations(db, "sglang"))
    launches = [trial.launch for trial in examples(db, "vllm", ["minimax-nvfp4-moe-backend"])]
    assert "vllm serve MiniMaxAI/MiniMax-M3.1-Flash -tp 4 --moe-backend marlin\n" in launches


def test_the_engine_contradicts_advisor_only_where_check_did_not_foresee_it():
    advice = Trial("h200", "glm-5.3")
    assert list(problems(advice, Seen("refused", "No."))) == ["refused: No."]
    assert list(problems(advice, Seen("refused", "No.", faults=("a",), predicted=True))) == []
    assert list(problems(advice, Seen("starts", faults=("a",), predicted=True))) == [
        "starts, but check says a"
    ]
    assert list(problems(advice, Seen("starts", faults=("a",)))) == []


def test_a_changed_verdict_and_a_changed_decision_differ():
    old = Seen("starts", resolved=(("block_size", 64),))
    assert list(differences(old, old)) == []
    assert list(differences(old, Seen("refused", "No.", (("block_size", 128),)))) == [
        "starts, then refused. No.",
        "block_size: 64, then 128",
    ]
