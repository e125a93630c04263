"""What a version string alone says. tests/engines/test_engines.py has builds that are read from source."""

import pytest

from advisor.catalog.builds import resolve_build
from advisor.catalog.inventory import releases
from advisor.errors import InputError
from advisor.launch.arguments.reading import read_launch
from advisor.launch.model import Launch, Word


@pytest.mark.parametrize(
    ("engine", "version", "like", "code"),
    [
        ("vllm", "v0.35.0+rocm72", ["0.35.0"], None),
        ("vllm", "0.33", ["0.33.0"], None),
        ("vllm", "0.33.0.dev12", ["0.32.0", "0.33.0"], "engine-between-releases"),
        ("vllm", "0.32.1rc1.dev5+gabc", ["0.32.0", "0.33.0"], "engine-between-releases"),
        ("sglang", "0.5.22.dev20261020", ["0.5.22", "0.5.23"], "engine-between-releases"),
        ("vllm", "0.11.0", ["0.30.0"], "engine-older-than-known"),
        ("vllm", "0.99.0", None, "engine-newer-than-known"),
        ("vllm", "nightly-rocm100", None, "engine-version-unclear"),
        ("sglang", "0.0.0.dev1+gabc", None, "engine-version-unclear"),
        ("vllm", None, None, "engine-version-assumed"),
    ],
)
def test_where_a_version_stands(db, engine, version, like, code):
    build = resolve_build(db, engine, version, None)
    assert list(build.inventories) == (like or [releases(db, engine)[-1]])
    assert [(found.code, found.effect) for found in build.findings] == ([(code, "note")] if code else [])


def test_what_is_no_version(db):
    with pytest.raises(InputError, match="not a version of vLLM"):
        resolve_build(db, "vllm", "0.35.x", None)


@pytest.mark.parametrize(
    ("engine", "version", "fingerprint", "value"),
    [
        ("vllm", "0.30.0", "topk_hook_missing", True),
        ("vllm", "0.30.1.dev1", "topk_hook_missing", None),
        ("vllm", "0.31.0", "topk_hook_missing", False),
        ("sglang", "0.5.22", "slices_q_lora", False),
        ("sglang", "0.5.22.dev20261020", "slices_q_lora", None),
        ("sglang", "0.5.23.dev20261101", "slices_q_lora", False),
    ],
)
def test_a_bug_is_known_only_if_every_such_build_agrees(db, engine, version, fingerprint, value):
    assert resolve_build(db, engine, version, None).facts.get(f"source.{fingerprint}") is value


def test_a_newer_release_may_have_a_flag_that_we_do_not_know(db):
    (inventory,) = resolve_build(db, "vllm", "0.99.0", None).inventories.values()
    (found,) = read_launch(db, Launch("vllm", (Word("m"), Word("--brand-new"))), inventory).findings
    assert (found.code, found.effect, found.repair) == ("flag-unknown", "note", {})
