"""The command on synthetic H100s, with scripted kernels. tests/kernels has the real ones."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest

from tests.selfcheck.stand_in import interpreter, living, rule
from tests.support.commands import advisor
from tests.support.engines import VLLM, record, write
from tests.support.nodes import stand_ins
from tests.support.processes import until


@pytest.fixture
def options(tmp_path):
    def make(*rules, engine=True):
        write(tmp_path / "site", {**VLLM, **record("vllm", "0.35.0")})
        path = ("--engine-path", str(tmp_path / "site")) if engine else ()
        return ["selfcheck", "--python", interpreter(tmp_path, *rules), *path, "--tp", "8"]

    return make


def run(*arguments, count=2, **nvml):
    return advisor(*arguments, environ={**stand_ins(nvml={"count": count, **nvml}), "COLUMNS": "80"})


def report(*arguments, **nvml):
    done = run(*arguments, "--json", **nvml)
    return done.returncode, json.loads(done.stdout)


def having(document, status):
    return [(c["source"], c["name"], c["device"]) for c in document["checks"] if c["status"] == status]


def codes(document):
    return [finding["code"] for finding in document["findings"]]


def test_every_gpu_runs_the_engines_kernels_under_the_recommended_environment(options):
    status, document = report(*options(), "--seed", "7")
    assert (status, document["schema"], codes(document)) == (0, 1, [])
    assert {(check["source"], check["status"]) for check in document["checks"]} == {("engine", "pass")}
    first, second = (check for check in document["checks"] if check["name"] == "attention-decode")
    assert (first["device"], second["device"]) == (0, 1)
    assert first["kernel"].startswith("vllm.models.deepseek_v41.")
    assert first["reason"] == "Seed 7, timeout 3600."
    figures = [first[key] for key in ("error", "tolerance", "time_us", "tflops", "gb_per_s")]
    assert figures == [0.002, 0.01, 100, 10, 300]
    assert (first["adapters"], first["standing"]["level"]) == (["vllm-hopper-cute"], "ran")
    assert document["devices"][1]["ceiling"] == {"gb_per_s": 3000, "tflops": 800}


def test_eight_gpus_fit_one_screen_and_progress_stays_on_stderr(options):
    done = run(*options(rule("exit", job="top-k", device="cuda:5")), count=8)
    result, step = done.stdout.split("\nNext, ")
    lines = result.splitlines()
    assert "advisor selfcheck" in step and "--verbose" in step
    assert done.returncode == 1
    assert max(map(len, lines)) <= 80 and len(lines) <= 32
    assert "pass     attention-decode          all    2.0e-03    100 us  300 GB/s (10%)" in lines
    assert "fail     top-k                     5" in lines
    assert "8 x H100 SXM: copies at 3000 GB/s and multiplies bf16 at 800 TFLOP/s." in lines
    assert "top-k                     7 of 8" in done.stdout
    assert "have passed on sm90 before." in " ".join(done.stdout.split())
    assert "\x1b" not in done.stdout
    assert "GPU 7: " in done.stderr and "GPU 7: " not in done.stdout


def test_a_terminal_gets_a_bar_for_each_gpu(options):
    ours, theirs = pty.openpty()
    environ = {**os.environ, **stand_ins(nvml={"count": 2}), "TERM": "xterm", "TTY_INTERACTIVE": "1"}
    command = [sys.executable, "-m", "advisor", *options(), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=environ) as process:
        os.close(theirs)
        shown = b""
        with pytest.raises(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:  # how a pty ends
            while True:
                shown += terminal.read(4096)
        assert json.load(process.stdout)["checks"]
    assert b"GPU 0" in shown and b"GPU 1" in shown and b"7/7" in shown


@pytest.mark.parametrize(
    ("when", "code"), [({"source": "engine"}, "selfcheck-build-suspect"), ({}, "selfcheck-gpu-suspect")]
)
def test_built_in_kernels_tell_a_bad_build_from_a_bad_gpu(options, when, code):
    status, document = report(*options(rule("fail", job="attention-decode", device="cuda:1", **when)))
    assert (status, codes(document)) == (1, [code])
    assert {check["device"] for check in document["checks"] if check["source"] == "builtin"} == {1}


def test_built_in_passes_do_not_stand_for_an_engine_kernel(options):
    status, document = report(*options(rule("not-run", job="attention-decode", source="engine")), count=1)
    assert status == 3
    assert ("builtin", "attention-decode", 0) in having(document, "pass")


def test_without_an_engine(options):
    status, document = report(*options(engine=False))
    assert (status, codes(document)) == (0, ["selfcheck-no-engine"])
    assert {check["source"] for check in document["checks"]} == {"builtin"}
    status, document = report(*options(engine=False), "--kernels", "engine")
    assert (status, having(document, "pass")) == (3, [])


def test_a_gpu_that_is_nearly_full_is_never_opened(options):
    status, document = report(*options(rule("segfault", opening="cuda:0")), count=1, used=79000)
    assert (status, having(document, "fail")) == (3, [])
    assert "Only 2.5 GiB" in document["checks"][0]["reason"]


def test_a_slow_gpu_is_named_unless_it_is_shared(options):
    slow = options(rule(time_us=250, device="cuda:2", job="indexer-decode"))
    status, document = report(*slow, count=3)
    assert (status, codes(document)) == (0, ["selfcheck-slow-gpu"])
    assert "GPU 2 takes 2.5 times" in document["findings"][0]["message"]
    assert codes(report(*slow, count=3, used=30000)[1]) == ["selfcheck-gpu-in-use"]


@pytest.mark.parametrize(
    ("time_us", "verdict", "words"),
    [
        (60, "alternative-faster", "was not the fastest"),
        (101, "within-noise", "No alternative that was timed is"),
    ],
)
def test_compare_times_the_legal_alternatives(options, time_us, verdict, words):
    arguments = [*options(rule(time_us=time_us, kernel="vllm-flashmla-decode-v41")), "--compare"]
    status, document = report(*arguments, count=1)
    found = {each["alternative"]: each["verdict"] for each in document["comparisons"]}
    assert (status, found["flashmla"]) == (0, verdict)
    assert "mxfp4" not in found
    assert words in run(*arguments, count=1).stdout


def test_no_gpu_or_another_one(options):
    assert run(*options(), "--json", count=0).returncode == 1
    status, document = report(*options(), "--gpu", "mi355x")
    assert (status, having(document, "pass")) == (3, [("engine", "arguments", None)])
    assert "no gfx950 GPU" in document["checks"][0]["reason"]


@pytest.mark.parametrize(
    "bad",
    [
        ("--kernels", "mine"),
        ("--timeout", "0"),
        ("--timeout", "nan"),
        ("--deadline", "nan"),
        ("--report", "/nonexistent/report.json"),
        ("--report", "."),
        ("--seed", "-1"),
        ("--concurrency", "1,2"),
        ("--python", "/nonexistent"),
    ],
)
def test_bad_usage_is_one_line(bad):
    done = run("selfcheck", *bad)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_leaves_no_process(options, tmp_path, number):
    command = [sys.executable, "-m", "advisor", *options(rule("hang", job="top-k"))]
    with subprocess.Popen(
        command,
        env={**os.environ, **stand_ins(nvml={"count": 2})},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        assert until(lambda: len(living(tmp_path, "compiler")) == 2, 60)
        process.send_signal(number)
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == (-number if number == signal.SIGKILL else 128 + number)
    assert until(lambda: not living(tmp_path))
