"""From an engine's source to the diagnosis of its log. The source is synthetic."""

import json

import pytest

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import release_inventory, releases
from advisor.catalog.refusals import Refusal, Vocabulary, known_refusals, read_refusals, refusals_file
from advisor.catalog.store import Catalog
from advisor.engines.source import refusals
from advisor.releases.refusals import record_refusals
from tests.support.logs import GENERIC, READY, START, info

SOURCE = """
class Config:
    def verify(self):
        if not self.parallel_config.enable_eplb:
            return
        stages = self.parallel_config.pipeline_parallel_size
        if stages > 1:
            raise ValueError(f"The teapot {self.name}s cannot be shared out among {stages} kettles today.")
        assert self.cache_config.block_size > 8, "Saucers of %d crumbs hold no cake at all" % self.size
        if envs.VLLM_ROCM_USE_AITER:
            message = "Spoons are " + self.state + " and therefore will not stir the tea"
            raise RuntimeError(message)
        raise ValueError(f"Bad {self.name}")
"""
TEAPOT = "ValueError: The teapot pots cannot be shared out among 2 kettles today."


@pytest.fixture(scope="module")
def site(db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "inventories").mkdir()
    (file := folder / "tea.py").write_text(SOURCE)
    vocabulary = Vocabulary(db, release_inventory(db, "vllm", "0.35.0"))
    found = refusals.read_refusals(db, "vllm", folder, [str(file)], vocabulary)
    record_refusals(refusals_file(folder / "inventories", "vllm"), "0.35.0", found)
    return Catalog([folder])


def traceback(error, file="vllm/tea.py", code="raise ValueError("):
    return (
        f'Traceback (most recent call last):\n  File "/lib/{file}", line 9, in verify\n    {code}\n{error}\n'
    )


def test_no_sentence_is_stored(site):
    text = refusals_file(site.sites[0] / "inventories", "vllm").read_text()
    assert len(json.loads(text)["files"]["tea.py"]) == 3
    assert "teapot" not in text


@pytest.mark.parametrize(
    ("error", "setting"),
    [
        (TEAPOT, "--pipeline-parallel-size"),
        ("AssertionError: Saucers of 4 crumbs hold no cake at all", "--block-size"),
        ("RuntimeError: Spoons are bent and therefore will not stir the tea", "VLLM_ROCM_USE_AITER"),
    ],
)
def test_a_refusal_names_the_setting_that_its_condition_reads(read, site, error, setting):
    for log in (error, START + traceback(error) + GENERIC):
        finding = read(log, site).recognised.finding
        assert (finding.code, finding.effect, finding.setting) == ("engine-check-failed", "fails", setting)
        assert finding.evidence[0].source == "vllm 0.35.0 vllm/tea.py"


def test_only_the_settings_of_the_launch_are_named_where_it_is_known(read, site):
    log = info("non-default args: {'model': 'm', 'enable_eplb': True}") + traceback(TEAPOT)
    assert read(log, site).recognised.finding.fix.startswith("Change --enable-eplb, so")


def test_the_error_that_replaced_another_is_recognised(read, site):
    chained = "\nDuring handling of the above exception, another exception occurred:\n\n"
    log = traceback("KeyError: 'x'", code="table[name]") + chained + traceback(TEAPOT)
    assert read(log, site).recognised.finding.setting == "--pipeline-parallel-size"


@pytest.mark.parametrize(
    ("log", "setting"),
    [
        (traceback("ValueError: Scones and pipeline parallelism do not mix."), "--pipeline-parallel-size"),
        (traceback("AssertionError", "sglang/tea.py", "assert cfg.ep_size > 1"), "--ep-size"),
        (
            START + "ValidationError: 1 validation error for CacheConfig\nblock_size\n"
            "  Input should be odd [type=odd, input_value=4, input_type=int]\n",
            "--block-size",
        ),
    ],
)
def test_a_check_that_is_not_on_record_is_known_by_its_traceback(read, log, setting):
    assert read(log).recognised.finding.setting == setting


@pytest.mark.parametrize(
    "log",
    [
        START + traceback(TEAPOT, "torch/tea.py"),
        START + traceback("TypeError: block_size is None", code="size = block_size + 1"),
        START + READY + traceback(TEAPOT),
        "server_args={}\n" + TEAPOT,
        "ValueError: The teapot is empty.",
    ],
    ids=["a library's", "a bug", "a refused request", "another engine's", "the same first words"],
)
def test_other_errors_are_not_taken_for_a_refusal(read, site, log):
    assert read(log, site).recognised is None


def test_releases_are_added_in_any_order(tmp_path):
    first, second = Refusal("a.py", ("3abc",), ("--x",)), Refusal("b.py", ("3def",), ())
    for release, found in {"0.10.0": [first], "0.8.0": [first, second], "0.9.0": [second]}.items():
        record_refusals(tmp_path / "file", release, found)
    assert read_refusals(tmp_path / "file") == {first: ("0.8.0", "0.10.0"), second: ("0.8.0", "0.9.0")}


def test_every_known_release_has_its_refusals(db):
    for engine in db.index(Engine):
        recorded = {release for each in known_refusals(db, engine).values() for release in each}
        assert recorded >= set(releases(db, engine))


def launched(error, file, **arguments):
    return info(f"non-default args: { ({'model': 'm'} | arguments) }") + traceback(
        f"ValueError: {error}", file
    )


def test_of_a_list_of_backends_only_the_closest_speaks(read):
    error = (
        "No valid attention backend found for cuda with "
        "Selector(block_size=None, kv_cache_dtype=fp8, use_dcp=True). "
        "Reasons: {DENSE: [sparse not supported], "
        "FAR: [kv_cache_dtype not supported, block_size not supported], "
        "NEAR: [DCP not supported]}."
    )
    log = launched(error, "vllm/platforms/cuda.py", kv_cache_dtype="fp8", decode_context_parallel_size=2)
    (match,) = read(log).findings
    assert match.finding.setting == "--decode-context-parallel-size"
    assert "--kv-cache-dtype" not in match.finding.fix


def test_a_flag_that_the_launch_left_out_is_not_blamed(read):
    error = "This MoE backend has no batch invariance in Layout(tp_size=8, dp_size=1, enable_eplb=False)."
    (match,) = read(launched(error, "vllm/tea.py", tensor_parallel_size=8)).findings
    assert match.finding.fix.startswith("Change VLLM_BATCH_INVARIANT, so")


def test_a_signature_lists_only_the_suspects_that_the_launch_may_have(read):
    (match,) = read(launched("No MXFP8 MoE backends available.", "vllm/tea.py", enable_lora=True)).findings
    assert match.finding.fix.startswith("Try without --enable-lora or VLLM_BATCH_INVARIANT, which")


@pytest.mark.parametrize(
    ("arguments", "blamed"), [({"block_size": 48}, True), ({"enable_lora": True}, False)]
)
def test_a_signature_without_a_suspect_in_the_launch_is_passed_over(read, arguments, blamed):
    found = read(launched("No common block size for 48.", "vllm/tea.py", **arguments)).matches
    assert ("block-size-unsupported" in [each.finding.code for each in found]) == blamed


def test_a_bare_assert_also_names_the_feature_of_its_function(read):
    log = traceback("AssertionError", "sglang/tea.py", "assert cfg.ep_size > 1").replace("verify", "set_eplb")
    assert read(log).recognised.finding.fix.startswith("Change --ep-size or --enable-eplb, so")


@pytest.mark.parametrize(
    ("model", "code"),
    [
        ("MiniMaxAI/MiniMax-M3", "minimax-connector-backend"),
        ("deepseek-ai/DeepSeek-V4-Flash", "block-size-unsupported"),
        ("/models/unknown", "block-size-unsupported"),
    ],
)
def test_a_line_that_several_models_log_is_one_models_only_if_the_log_shows_it(read, model, code):
    log = launched("No common block size for 128.", "vllm/tea.py", model=model, block_size=128)
    assert [each.finding.code for each in read(log).matches] == [code]


def test_a_removed_use_of_a_flag_is_not_taken_for_a_removed_name(read):
    error = "ValueError: --dp-size 2 as attention data parallelism under teapots was removed in SGLang 1.0."
    (match,) = read(traceback(error, "sglang/tea.py")).findings
    assert match.finding.setting == "--dp-size"
