"""What a server reveals, what the rules make of it, and servers that misbehave."""

import contextlib
import dataclasses
import json
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest

from advisor import api
from advisor.render.verification import print_verification, verification_json
from advisor.verify import connection
from tests.verify import proxy
from tests.verify.proxy import Response, as_json, listening
from tests.verify.stand_in import V41, StandIn, event

CHAT = "/v1/chat/completions"


def at(path, response, answer=None):
    answer = answer or StandIn()
    return lambda call: response if call.path == path else answer(call)


def test_sglangs_command_and_variables_are_judged(run):
    states = [{"env_vars": {"SGLANG_SIMULATE_ACC_LEN": "3"}}]
    flags = "--tp-size 4 --tool-call-parser qwen --speculative-algorithm DSPARK"
    result = run(StandIn(flags=flags, info={"internal_states": states}), dry_run=True, gpu="h200")
    serious = {each.code for each in result.findings if each.serious}
    assert serious == {"tool-parser-of-other-model", "forced-draft-acceptance"}
    assert result.exit_status == 1
    assert "its variables" not in result.server.not_revealed


def test_resolved_arguments_stand_in_for_a_missing_command(run):
    info = {"launch_command": None, "model_path": V41, "tp_size": 4, "load_format": "dummy"}
    assert "dummy-weights" in {
        each.code for each in run(StandIn(info=info), dry_run=True, gpu="h200").findings
    }


def test_a_production_vllm_tells_little_and_nothing_certain_rests_on_the_rest(run):
    result = run(StandIn("vllm"), dry_run=True, gpu=None)
    server = result.server
    assert (server.release, server.block_size, server.pool_tokens) == ("0.35.0", 64, 4_000_000)
    assert "--tensor-parallel-size 4" in server.command
    assert {"its chunk size", "most of its flags", "its variables"} <= set(server.not_revealed)
    assert [each.code for each in result.findings if each.effect != "note"] == []


def test_vllms_development_page_shows_forced_acceptance(run):
    drafts = {"method": "dspark", "num_speculative_tokens": 5, "rejection_sample_method": "synthetic"}
    config = {"speculative_config": drafts, "scheduler_config": {"max_num_batched_tokens": 4096}}
    result = run(StandIn("vllm", info={"vllm_config": config}), dry_run=True, gpu="h200")
    assert result.server.chunk_tokens == 4096
    assert "forced-draft-acceptance" in {
        each.code for each in result.findings if each.impact == "wrong-output"
    }


def test_the_checks_run_behind_a_strict_gateway(run):
    server = proxy.only_v1(proxy.corrupts_cache_hits(StandIn("gateway", "house-model")))

    def strict(call):
        unknown = {"cache_salt", "chat_template_kwargs", "min_tokens"} & set(call.body or ())
        return as_json({"error": {"message": "unknown field"}}, 400) if unknown else server(call)

    result, check = run(strict, "prefix-cache")
    assert check.status == "fail"
    assert "its engine" in result.server.not_revealed


def test_data_parallel_requests_go_to_one_rank(run):
    run(server := StandIn(info={"internal_states": [{}, {}]}), "prefix-cache", gpu="h200")
    assert [call.body["routed_dp_rank"] for call in server.calls if call.key and len(call.text) > 3000] == [
        0
    ] * 3


@pytest.mark.parametrize("form", ["{}/", "{}/v1", " {}/v1/chat/completions\n"])
def test_the_ways_of_writing_a_url(form):
    assert connection.base_url(form.format("localhost:8000/a")) == "http://localhost:8000/a"


@pytest.mark.parametrize(
    "url", ["", "ftp://localhost", "http://", "localhost:99999", "http://me:pw123456@localhost"]
)
def test_what_is_no_url_is_refused_without_being_repeated(url):
    with pytest.raises(api.InputError, match="URL") as caught:
        api.verify(url)
    assert "pw123456" not in str(caught.value)


def test_a_closed_port():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(api.InputError, match="No connection to"):
            api.verify(f"127.0.0.1:{closed.getsockname()[1]}")


@pytest.mark.parametrize(
    ("path", "response", "words"),
    [
        ("/v1/models", Response([b"<!doctype html><p>Sign in"]), "a web page"),
        ("/v1/models", Response([b"<html>Bad gateway"], 502), "HTTP 502.$"),
        ("/v1/models", as_json({}, 404), "Check the URL"),
        ("/v1/models", as_json({}, 401), "wants an API key; put it in OPENAI_API_KEY"),
        ("/v1/models", Response([b'{"data": [{"id": "a']), "broke off"),
        ("/v1/models", Response([b"{}"], headers={"Content-Length": "90"}), "broke off"),
        ("/v1/models", as_json([1]), "not what the OpenAI API prescribes"),
        ("/v1/models", as_json({"data": []}), "no model"),
        ("/v1/models", as_json({"data": [{"id": "a"}, {"id": "b"}]}), "--model .*: a, b"),
        ("/v1/models", Response([b"x" * (1 << 20)] * 17), "over the limit of 16 MiB"),
        (CHAT, Response([event(choices=[{"delta": {"content": "He"}}])]), "broke off"),
        (CHAT, Response([event(error={"message": "engine dead"})]), "engine dead"),
        (CHAT, as_json({}, 429, **{"Retry-After": "3600"}), "too busy"),
    ],
)
def test_a_bad_reply_gets_one_line(run, path, response, words):
    with pytest.raises(api.InputError, match=words) as caught:
        run(at(path, response))
    assert "\n" not in str(caught.value)


def test_neither_a_redirect_nor_a_proxy_variable_is_followed(run, monkeypatch):
    with listening(other := StandIn()) as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere)
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(api.InputError, match="follows no redirect"):
            run(lambda call: as_json({}, 307, Location=elsewhere + call.path))
    assert other.calls == []


def test_429_is_waited_out(run):
    server, times = StandIn("gateway"), []

    def busy(call):
        times.append(time.monotonic())
        return as_json({}, 429, **{"Retry-After": "0.2"}) if len(times) == 4 else server(call)

    assert run(busy, "control")[1].status == "pass"
    assert times[4] - times[3] >= 0.2


def test_a_server_that_stays_busy_ends_the_run(run):
    server, refused = StandIn("gateway"), []

    def busy(call):
        return refused.append(1) or as_json({}, 429, **{"Retry-After": "0"}) if call.key else server(call)

    assert run(busy).exit_status == 3
    assert len(refused) == connection.TRIES_WHEN_BUSY


def test_a_reply_that_trickles_forever_is_timed_out(run):
    server = StandIn("gateway")
    endless = (time.sleep(0.05) or b": ping\n\n" for _ in range(2000))
    _, check = run(lambda call: Response(endless) if call.key else server(call), "control", timeout=1)
    assert check.status == "not-run"
    assert "no whole answer in 1 s" in check.reason


def test_an_error_from_a_server_that_lives_is_no_death_and_is_not_resent(run):
    server, sent = StandIn("gateway"), []
    _, check = run(
        lambda call: sent.append(1) or as_json({}, 500) if len(call.text) > 3000 else server(call), "recall"
    )
    assert (check.status, len(sent)) == ("not-run", 1)


def test_no_key_appears_anywhere(run, monkeypatch, tmp_path, capsys):
    ours, theirs = "our0own0word", "their0own0word"
    monkeypatch.setenv("MY_KEY", f"{ours}\n")
    server = StandIn(
        flags=f"--tp-size 4 --admin-api-key {theirs} --api-key={ours}", info={"admin_api_key": theirs}
    )
    server.say = lambda call: {"content": f"\0\x1b[2Jx{ours}x {theirs}"}
    result = run(server, "control", api_key_env="MY_KEY", save=tmp_path, gpu="h200")[0]
    assert server.calls[0].headers["Authorization"] == f"Bearer {ours}"
    print_verification(result, verbose=True)
    shown = (
        capsys.readouterr().out + json.dumps(verification_json(result)) + result.checks[0].saved.read_text()
    )
    assert "REDACTED" in shown
    assert [each for each in (ours, theirs, "\x1b") if each in shown] == []
    with pytest.raises(api.InputError) as caught:
        run(lambda call: as_json({"error": f"bad {ours}"}, 400), api_key_env="MY_KEY")
    assert str(caught.value).endswith("bad REDACTED.")


def test_a_saved_file_is_never_overwritten_and_a_bad_folder_loses_no_verdict(run, tmp_path):
    def check(folder):
        return run(proxy.dies(StandIn("gateway"), 50), "control", save=folder)[1]

    first, second = check(tmp_path), check(tmp_path)
    assert first.saved != second.saved
    assert "could not be saved" in check(first.saved).reason


def test_ctrl_c_stops_at_once_and_keeps_what_was_found(tmp_path):
    server, waiting, over = StandIn("gateway"), threading.Event(), threading.Event()

    def slow(call):
        if len(call.text) > 3000:
            waiting.set()
            over.wait(120)
        return server(call)

    with listening(slow) as url:
        command = [sys.executable, "-m", "advisor", "verify", url, "--json", "--only", "recall"]
        with subprocess.Popen(
            [*command, "--save", tmp_path],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            assert waiting.wait(100)
            process.send_signal(signal.SIGINT)
            output, errors = process.communicate(timeout=30)
        over.set()
    checks = {each["name"]: each for each in json.loads(output)["checks"]}
    assert (process.returncode, checks["control"]["status"]) == (130, "pass")
    assert "interrupted" in checks["recall"]["reason"]
    assert errors.startswith("This run takes about")
    assert "Traceback" not in errors


def test_a_failure_fits_in_eighty_columns(run, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    server = proxy.drops_the_middle(StandIn(context=2048), 1500)
    result = run(server, "recall")[0]
    timing = api.Timing(264, 256, 65_536, 123_456.0, 1234.5, None)
    print_verification(dataclasses.replace(result, timings=(timing,)), verbose=False)
    lines = capsys.readouterr().out.splitlines()
    assert any(line.startswith("fail     recall") for line in lines)
    assert max(map(len, lines)) <= 80


def test_an_alias_is_seen_through(run):
    by_path = run(StandIn(model="prod", info={"model_path": V41}), dry_run=True)
    by_option = run(StandIn("gateway", "prod"), dry_run=True, model="deepseek-v4.1-flash")
    assert by_path.server.window_tokens == by_option.server.window_tokens == 1024


def test_a_server_that_dies_after_answering_is_blamed_on_that_request():
    server = StandIn("gateway")
    with contextlib.ExitStack() as stack:

        def answer(call):
            if len(call.text) > 3000:
                stack.close()
            return server(call)

        result = api.verify(stack.enter_context(listening(answer)), only=["recall"])
    assert result.checks[2].reason.startswith("The server died after request 7 ")
