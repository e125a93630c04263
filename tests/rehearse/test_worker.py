"""The worker's process: what happens when it dies or hangs, and what it keeps the engine from doing."""

import contextlib
import subprocess
import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

import advisor
from advisor.catalog.rehearsals import Imitation
from advisor.rehearse.cpu.asking import Worker
from advisor.rehearse.cpu.outcome import outcome_of
from advisor.rehearse.cpu.question import Question
from advisor.rehearse.cpu.worker import events
from advisor.rehearse.cpu.worker.stand_ins import stand_in
from advisor.rehearse.errors import first_error, is_refusal

QUESTION = Question("", {}, ("vllm", "serve"), (), {}, {"model/config.json": "{}"})


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo broken >&2; exit 4", "exited with status 4: broken"),
        ("sleep 60", "no answer in 1 s"),
        (f'exec {sys.executable} -S "$@"', "No module named 'torch'"),
    ],
)
def test_a_worker_that_cannot_answer_is_inconclusive_and_leaves_nothing(
    db, tmp_path, monkeypatch, script, words
):
    python, scratch = tmp_path / "python", tmp_path / "scratch"
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)
    scratch.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    imitation = db.index(Imitation)["vllm"]
    answer = Worker(python, imitation).ask(QUESTION, 1 if "sleep" in script else 60)
    outcome = outcome_of(db, imitation, answer, {})
    assert outcome.verdict == "inconclusive"
    assert words in outcome.stages[0].reason
    assert not list(scratch.iterdir())


def test_what_the_engine_saved_is_forgotten_when_the_gpu_changes(db, tmp_path):
    python = tmp_path / "python"
    python.write_text(
        f"""#!{sys.executable}
import os, sys
with open("questions") as questions, open(int(sys.argv[-1]), "w", buffering=1) as events:
    for _ in questions:
        print("saved" if os.path.isdir(".cache") else "empty", flush=True)
        os.makedirs(".cache", exist_ok=True)
        print('{{"end": true}}', file=events)
"""
    )
    python.chmod(0o755)
    with contextlib.closing(Worker(python, db.index(Imitation)["vllm"])) as worker:
        logs = [
            worker.ask(replace(QUESTION, gpu={"vendor": name}), 60).log for name in ("amd", "amd", "nvidia")
        ]
    assert "".join(logs).split() == ["empty", "saved", "empty"]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        ("socket.socket().connect(('127.0.0.1', listener))", "no network"),
        ("subprocess.run(['touch', outside + '/ran'])", "no other program"),
        ("open(outside + '/ran', 'w')", "its own temporary folder"),
        ("runpy.run_path(outside + '/plugin.py')", "not installed code"),
        ("sys.path.append(outside); import plugin", "not installed code"),
    ],
)
def test_the_engine_is_confined(tmp_path, attempt, words):
    (tmp_path / "plugin.py").write_text("print('the plugin ran')")
    (tmp_path / "work").mkdir()
    script = f"""
        import runpy, socket, subprocess, sys
        from unittest import mock
        sys.path[0], outside = {str(Path(advisor.__file__).parents[1])!r}, {str(tmp_path)!r}
        library = mock.MagicMock()
        library.distributed.TCPStore = type("Store", (), {{}})
        sys.modules.update(dict.fromkeys(["torch", "torch.distributed", "zmq"], library))
        own = socket.create_server(("127.0.0.1", 0))
        listener = own.getsockname()[1]
        from advisor.rehearse.cpu.worker.confinement import confine
        confine()
        open("allowed", "w")
        {attempt}
    """
    command = [sys.executable, "-B", "-c", textwrap.dedent(script)]
    done = subprocess.run(command, cwd=tmp_path / "work", capture_output=True, text=True, check=False)
    assert words in done.stderr
    assert (done.stdout, (tmp_path / "ran").exists(), (tmp_path / "work/allowed").exists()) == (
        "",
        False,
        True,
    )


@pytest.mark.parametrize(
    ("limit", "excused"), [(8, False), (stand_in("limit"), True), (mock.MagicMock(), True)]
)
def test_an_assertion_about_a_stand_in_is_excused_and_one_that_only_mentions_it_is_not(
    monkeypatch, limit, excused
):
    def engine(layer, library):
        if layer.kernel.limit != 16:
            raise ValueError("the library takes 16 heads")

    sent = {}
    monkeypatch.setattr(events, "send", sent.update)
    monkeypatch.setattr(events, "leave", lambda status: None)
    with events.reporting_errors():
        engine(SimpleNamespace(kernel=SimpleNamespace(limit=limit)), stand_in("library"))
    assert sent["stand_in"] is excused


def test_the_first_traceback_of_a_log_is_the_cause():
    prefix = "(EngineCore pid=7) ERROR 12-29 10:02:24 [core.py:1700] "
    first = [
        "Traceback (most recent call last):",
        '  File "/usr/lib/python3/dist-packages/vllm/v1/worker/utils.py", line 40, in select',
        "    raise ValueError(text)",
        "ValueError: No common block size for 32.",
    ]
    later = [
        first[0],
        first[1],
        "    raise RuntimeError(",
        "RuntimeError: Engine core initialization failed.",
    ]
    error = first_error("\n".join([*(prefix + line for line in first), *later]), "vllm")
    assert (error.message, error.frames[-1].file) == (
        "No common block size for 32.",
        "vllm/v1/worker/utils.py",
    )
    assert is_refusal(error, "vllm")
    assert first_error("INFO all is well", "vllm") is None
