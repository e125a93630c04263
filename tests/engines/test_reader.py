"""Names from synthetic trees. tests/conformance/test_inventories.py reads the real releases."""

import pytest

from advisor.catalog.engines import engine_named
from advisor.catalog.inventory import Spec
from advisor.engines.source.environment import python_files
from advisor.engines.source.reader import read_source
from tests.support.engines import SGLANG, VLLM, write


@pytest.fixture
def survey(db, tmp_path):
    def read(engine, files):
        package = write(tmp_path, files) / engine
        return read_source(db, engine_named(db, engine), package, python_files(package))

    return read


def test_vllm(survey):
    shown = survey("vllm", VLLM)
    assert shown.gaps == {"flags": set(), "variables": set()}
    assert shown.names == {
        "--block-size": Spec("int", 16, aliases=("-bs",)),
        "--fast": Spec("bool", False, arity="0", negations=("--no-fast",)),
        "--names": Spec("str", nullable=True, arity="+"),
        "--attention-config": Spec("record"),
        "--attention-config.dtype": Spec("str", "auto", ("auto", "fp8")),
        "--attention-config.sparse": Spec("bool", nullable=True),
        "--opaque": Spec(arity="*"),
        "--port": Spec("int", 8000),
        "VLLM_WORD": Spec("bool", True, folds_case=True, true=("true", "1")),
        "VLLM_DIGIT": Spec("bool", False),
        "VLLM_COUNT": Spec("int", 3),
        "VLLM_PICK": Spec("str", "a", ("a", "b"), folds_case=True),
        "VLLM_ODD": Spec(),
        "VLLM_STRAY": Spec(listed=False),
    }


def test_sglang(survey):
    shown = survey("sglang", SGLANG)
    assert shown.gaps == {"flags": set(), "variables": set()}
    assert shown.names == {
        "--tp-size": Spec("int", 1, aliases=("--tensor-parallel-size",)),
        "--backend": Spec("str", choices=("a", "b")),
        "--eager": Spec("bool", False, arity="0"),
        "--config": Spec("str"),
        "--old": Spec(status="removed", instead=("--backend",), equivalent=True, arity="?"),
        "SGLANG_FAST": Spec(
            "bool", True, folds_case=True, true=("true", "1", "yes"), false=("false", "0"), disputed=("yes",)
        ),
        "SGLANG_COUNT": Spec("int", 4),
        "SGLANG_NUMBER": Spec("int", 4, status="deprecated", instead=("SGLANG_COUNT",), equivalent=True),
        "SGLANG_IDLE": Spec(status="dead"),
        "SGLANG_GONE": Spec(status="removed", instead=("--backend=b",), equivalent=True),
        "SGLANG_STRAY": Spec("bool", True, folds_case=True, true=("true", "1"), listed=False),
        "SGL_*": Spec(status="removed", instead=("SGLANG_*",), equivalent=True),
    }


@pytest.mark.parametrize(
    ("file", "text", "part"),
    [
        ("vllm/envs.py", "def broken(:", "variables"),
        ("vllm/envs.py", "environment_variables = {**more()}", "variables"),
        ("vllm/config.py", "\0", "flags"),
        ("vllm/entrypoints/openai/cli_args.py", "", "flags"),
    ],
)
def test_what_cannot_be_read_is_a_gap(survey, file, text, part):
    gaps = survey("vllm", VLLM | {file: text}).gaps
    assert [name for name, missing in gaps.items() if missing] == [part]


def test_names_that_refer_to_each_other_end(survey):
    text = "from vllm.config import A\nclass Settings(Settings):\n    fast: B = C\nB = B | A\nC = [*C]"
    assert "--fast" in survey("vllm", VLLM | {"vllm/config.py": text}).names


ROCM = "vllm/v1/attention/backends/mla/rocm_aiter_mla_sparse.py"
HOOK = "    def record_logical_topk_ready(self):\n        pass\n"
CHILD = "from vllm.base import Base\nclass ROCMAiterMLASparseImpl(Base[Metadata]):\n    x = 1\n"
BASE = "class Base(ABC):\n    x = 1\n"


@pytest.mark.parametrize(
    ("files", "missing"),
    [
        ({ROCM: CHILD, "vllm/base.py": BASE}, True),
        ({ROCM: f"{CHILD}# record_logical_topk_ready\nclass Other:\n{HOOK}", "vllm/base.py": BASE}, True),
        ({ROCM: CHILD + HOOK, "vllm/base.py": BASE}, False),
        ({ROCM: CHILD, "vllm/base.py": BASE + HOOK}, False),
        ({ROCM: CHILD, "vllm/base.py": f"class Root:\n{HOOK}class Base(Root): ..."}, False),
        (
            {
                ROCM: "from vllm import base\nclass ROCMAiterMLASparseImpl(base.Base): ...",
                "vllm/base.py": BASE + HOOK,
            },
            None,
        ),
        ({ROCM: "from aiter import Base\nclass ROCMAiterMLASparseImpl(Base): ..."}, None),
        ({ROCM: CHILD}, None),
        ({ROCM: "class Renamed: ..."}, None),
        ({}, None),
    ],
    ids=[
        "lacks",
        "named",
        "own",
        "base",
        "grandparent",
        "dotted",
        "foreign",
        "no base",
        "no class",
        "no file",
    ],
)
def test_the_missing_topk_hook(survey, files, missing):
    assert survey("vllm", VLLM | files).fingerprints.get("topk_hook_missing") is missing


def backend(body, other="pass"):
    methods = {"forward_low_ratio_sources": body, "other": other}
    return "class B:\n" + "".join(
        f"    def {name}(self):\n        {text}\n" for name, text in methods.items()
    )


@pytest.mark.parametrize(
    ("text", "slices"),
    [
        (backend("if n: run(q_lora[:n])"), True),
        (backend("run(_first_rows(q_lora, n))  # not q_lora[:n]"), False),
        (backend("run(q_lora)"), False),  # the lack of _first_rows is no sign of it
        (backend("run(q_lora)", "return q_lora[:num_local]"), False),  # nor is a text search
        ("class B: ...", False),
        ("class broken(:", None),
    ],
)
def test_the_sliced_q_lora(survey, text, slices):
    files = SGLANG | {"sglang/srt/layers/attention/deepseek_v4_backend.py": text}
    assert survey("sglang", files).fingerprints.get("slices_q_lora") is slices
