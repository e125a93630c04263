"""`advisor check` on each kind of input, run as a user runs it."""

import json
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.support.commands import advisor
from tests.support.forms import ENV_FILE, FOLDER, MODEL, SECRETS, text_of

STALE = "mono-decode-renamed"
TARGET = ("--gpu", "mi355x", "--engine-version", "0.35.0")


def check(*args, target=TARGET, stdin=None, **environ):
    done = advisor("check", *target, *args, stdin=stdin, environ=environ)
    assert not any(text in done.stdout + done.stderr for text in (*SECRETS, "Traceback"))
    return done


def problems(done):
    return {
        found["code"]: found for found in json.loads(done.stdout)["findings"] if found["effect"] != "note"
    }


@pytest.mark.parametrize("form", ["serve.sh", "docker.sh", "compose.yaml", "deployment.yaml"])
def test_a_stale_file_is_found_out_and_mended_in_place(tmp_path, form):
    path = shutil.copy(FOLDER / form, tmp_path / form)
    path.chmod(0o750)
    found = problems(check(path, "--json"))[STALE]
    assert "VLLM_ROCM_MONO_DECODE" in text_of(form).splitlines()[found["line"] - 1]

    assert check(path, "--write").returncode == 0
    mended = path.read_text()
    assert all(text in mended for text in (*SECRETS, "--monokernel"))
    assert path.stat().st_mode & 0o777 == 0o750
    assert problems(check(path, "--write", "--json")) == {}
    assert path.read_text() == mended


def test_a_fix_is_printed_for_a_paste_on_standard_input():
    done = check("-", "--fix", stdin=f"```sh\n$ {text_of('paste.txt')}```\n")
    assert "--monokernel" in done.stdout
    assert "--api-key REDACTED" in done.stdout
    assert problems(check("-", "--json", stdin=done.stdout)) == {}


def test_a_config_file_with_its_env_file():
    done = check(FOLDER / "config.yaml", "--env-file", ENV_FILE, "--fix", "--json")
    assert problems(done)[STALE]["file"] == str(ENV_FILE)  # only the file that was given is corrected
    done = check(FOLDER / "config.yaml", "--env-file", ENV_FILE, "--fix")
    assert yaml.safe_load(done.stdout)["attention-config"]["indexer_sparse_logits"] is True


def test_the_images_tag_gives_the_release():
    text = text_of("compose.yaml").replace("v0.35.0", "v0.32.0")
    done = check("-", "--json", target=TARGET[:2], stdin=text)
    assert json.loads(done.stdout)["launches"][0]["engine_version"] == "0.32.0"
    assert STALE not in problems(done)


def test_a_command_counts_the_current_variables_and_a_file_does_not():
    words = ["vllm", "serve", MODEL, "-tp", "4"]
    environ = {"VLLM_ROCM_MONO_DECODE": "1", "VLLM_ROCM_USE_AITER": "1", "VLLM_API_KEY": SECRETS[1]}
    assert STALE in problems(check("--json", "--", *words, **environ))
    assert STALE not in problems(check("--json", "-", stdin=shlex.join(words), **environ))
    fixed = check("--fix", "--", *words, **environ).stdout
    assert fixed.startswith("unset VLLM_ROCM_MONO_DECODE\n")
    assert "--monokernel" in fixed


def test_a_running_server(tmp_path):
    (tmp_path / "vllm").write_text("print(flush=True); input()")
    (tmp_path / "c.yaml").write_text("tensor-parallel-size: 2")
    command = [sys.executable, "./vllm", "serve", MODEL, "--config", "c.yaml", "--api-key", SECRETS[1]]
    environ = {"VLLM_ROCM_MONO_DECODE": "1", "HF_TOKEN": SECRETS[0]}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, env=environ, **pipes) as server:
        try:
            server.stdout.readline()
            done = check("--pid", server.pid, "--json")
            fixed = check("--pid", server.pid, "--fix")
        finally:
            server.kill()
    assert STALE in problems(done)
    assert json.loads(done.stdout)["launches"][0]["tp"] == 2
    assert "VLLM_ROCM_MONO_DECODE=1" not in fixed.stdout
    assert "--api-key REDACTED" in fixed.stdout


def test_crlf_fails_a_script_until_it_is_written(tmp_path):
    path = tmp_path / "serve.sh"
    path.write_bytes(text_of("serve.sh").replace("\n", "\r\n").encode("utf-16"))
    done = check(path, "--json")
    assert done.returncode == 1
    assert {"script-crlf", "script-utf-16", STALE} <= problems(done).keys()
    assert check(path, "--write").returncode == 0
    assert path.read_bytes().startswith(b"#!/usr/bin/env bash\n")


def test_the_users_text_is_neither_markup_nor_escapes():
    done = check("-", stdin=f"vllm serve {MODEL} -tp 4 '--[bold]x[/y]' '--\x1b[2Jz'", FORCE_COLOR="1")
    assert "--[bold]x[/y]" in done.stdout
    assert "\x1b[2J" not in done.stdout


@pytest.mark.parametrize("data", [None, b"", b"\x7fELF\0", b'services: {a: "opensesame42'])
def test_bad_input_is_one_line(tmp_path, data):
    if data is not None:
        (tmp_path / "input").write_bytes(data)
    done = check(tmp_path / "input")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
