"""Replies recorded from a real vLLM. The recording says what served them, and how they were trimmed."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from advisor.cli import build_app
from advisor.verify.connection import Connection
from advisor.verify.identity import describe
from advisor.verify.replies import Card
from tests.verify.proxy import Response, as_json, listening

V41 = "deepseek-v4.1-flash"


@pytest.fixture
def recorded():
    return json.loads((Path(__file__).parent / "recorded" / "vllm-0.36.0.json").read_text())


def replaying(recorded, closed=()):
    def answer(call):
        name = call.path.partition("?")[0]
        if call.body:
            name = "greeting" if call.text == "Hello" else "answer" if call.text else "completion"
        if name in closed:
            return as_json({"detail": "Not Found"}, 404)
        reply = recorded[name]
        return (
            Response([f"{each}\n".encode() for each in reply]) if isinstance(reply, list) else as_json(reply)
        )

    return answer


@pytest.mark.parametrize("closed", [(), ["/metrics"]])
def test_the_development_page_is_read(run, recorded, closed):
    result = run(replaying(recorded, closed), dry_run=True, gpu=None, model=V41)
    server = result.server
    sizes = server.chunk_tokens, server.block_size, server.pool_tokens, server.max_requests
    assert (*sizes, server.prefix_caching, server.gpu) == (8192, 64, 2_927_575, 256, True, "H200")
    assert server.not_revealed == ("its command as it was typed", "whether a mono kernel really runs")
    assert "--kv-cache-memory-bytes 4294967296" in server.command
    assert [each.code for each in result.findings] == ["dummy-weights"]
    assert result.sent_tokens == 3


def test_a_setting_on_that_page_reaches_the_rules(run, recorded):
    recorded["/server_info"]["vllm_config"]["model_config"]["hf_overrides"] = {"index_topk": 128}
    result = run(replaying(recorded), dry_run=True, gpu=None, model=V41)
    assert "topk-overridden" in {each.code for each in result.findings}


@pytest.mark.parametrize(
    ("listed", "gpu"),
    [
        ("GPU 0: NVIDIA H200\nGPU 1: NVIDIA H200", "H200"),
        ("AMD Instinct MI300X (gfx942:sramecc+:xnack-)", "MI300X"),
        ("GPU 0: NVIDIA H200\nGPU 1: NVIDIA B200", None),
        ("GPU 0: Tesla T4", None),
        (None, None),
    ],
)
def test_only_one_covered_kind_of_gpu_is_taken(run, recorded, listed, gpu):
    recorded["/server_info"]["system_env"]["nvidia_gpu_models"] = listed
    result = run(replaying(recorded), dry_run=True, gpu=None)
    assert (result.server.gpu, result.verdict) == (gpu, "fail")


def test_a_variable_at_its_default_does_not_count_as_set(db, recorded):
    connection, card = Connection("localhost", "", 1, print), Card(id="miniature", owned_by="vllm")
    identity = describe(db, connection, card, {"info": recorded["/server_info"]}, "")
    assert identity.variables == {"VLLM_ENGINE_READY_TIMEOUT_S": "3600"}


def test_random_weights_are_named_without_that_page(run, recorded):
    result, control = run(replaying(recorded, ["/server_info"]), "control", gpu=None, model=V41)
    assert (result.verdict, result.findings) == ("inconclusive", ())
    assert control.reason.endswith("as with random weights.")
    assert {"its GPU", "most of its flags"} <= set(result.server.not_revealed)


def test_a_dry_run_that_fails_leads_to_the_fix(recorded):
    with listening(replaying(recorded)) as url:
        result = CliRunner().invoke(build_app(), ["verify", url, "--dry-run"])
    text = " ".join(result.output.split())
    assert result.exit_code == 1
    assert "A dry run judges only the settings. Next, restart the server with the fixes above" in text
