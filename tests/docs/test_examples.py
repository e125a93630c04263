"""Runs the examples of the README and the guides, page by page, in an empty folder on a synthetic H100 node.

A block marked `file=PATH` is saved there, and a `python` block is run. In an `sh` block every line is a
command. In a `console` block a command follows `$ `, and the lines under it must be its output, with `...`
for any text. A command must exit with 0, or with the status in its comment, as in `# exit 1`. One that is
marked `# needs a GPU` is only parsed.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from advisor import cli
from advisor.catalog.inventory import release_inventory
from tests.docs.generate import DOCS, PAGES
from tests.rehearse.conftest import engine  # noqa: F401 (a fixture)
from tests.selfcheck.stand_in import interpreter
from tests.support.commands import advisor
from tests.support.engines import record, vllm_with, write
from tests.support.nodes import stand_ins
from tests.verify.proxy import listening
from tests.verify.stand_in import StandIn

GUIDES = [DOCS.parent / "README.md", *sorted(page for page in DOCS.glob("*.md") if page.name not in PAGES)]
BLOCK = re.compile(r"(?ms)^```(\w+)(?: file=(\S+))?\n(.*?)^```")
LOG = Path(__file__).parents[1] / "rehearse/gpu/logs/vllm-v41-block-128.log"
# These set up an environment, so other targets run them: test-installs, and CI itself.
SETTING_UP = ("pip install .", "make demo", "make test", "make release ")
PROGRAMS = {
    "advisor": f'exec {shlex.quote(sys.executable)} -m advisor "$@"',
    "srun": 'while [ "$1" != advisor ]; do shift; done; "$@" | sed "s/^/0: /"',
    "kubectl": 'case "$*" in *advisor-probe*) echo "[pod/a/probe] $(advisor probe --json-line)" ;; '
    "*) cat server.log ;; esac",
}


def commands(language, text):
    """Each command of a block, with the output that is shown for it."""
    text = text.replace("\\\n", "")
    if language == "console":
        return [each.partition("\n")[::2] for each in re.split(r"(?m)^\$ ", text)[1:]]
    return [(line, "") for line in text.splitlines()] if language == "sh" else []


def shows(shown, output):
    parts = (re.escape(" ".join(part.split())) for part in shown.split("..."))
    return bool(re.fullmatch(".*".join(parts), " ".join(output.split())))


@pytest.fixture
def run(db, tmp_path, monkeypatch, engine):  # noqa: F811
    """Runs a command line among stand-ins for what the guides speak of, and gives its status and output."""
    folder = write(
        tmp_path / "work", {f"bin/{name}": f"#!/bin/sh\n{text}\n" for name, text in PROGRAMS.items()}
    )
    for program in folder.glob("bin/*"):
        program.chmod(0o755)
    programs = shutil.move(folder / "bin", tmp_path)
    shutil.copy(LOG, folder / "server.log")
    monkeypatch.chdir(folder)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    for name, value in {**stand_ins(nvml={}), "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("PYTHONPATH", str(DOCS.parent), prepend=os.pathsep)
    monkeypatch.setenv("PATH", programs, prepend=os.pathsep)

    def install(release):
        return write(
            tmp_path / release, vllm_with(release_inventory(db, "vllm", "0.36.0")) | record("vllm", release)
        )

    def run(line):
        stand_ins = {
            "http://localhost:8000": lambda: url,
            "/opt/venv/bin/python": lambda: f"{interpreter(tmp_path)} --engine-path {install('0.36.0')}",
            "./vllm-0.37.0": lambda: install("0.37.0"),
        }
        for shown, make in stand_ins.items():
            line = line.replace(shown, str(make())) if shown in line else line
        words = shlex.split(line, comments=True)
        if words[0] != "advisor" or {"|", ">"} & set(words):
            done = subprocess.run(["bash", "-o", "pipefail", "-c", line], capture_output=True, text=True)
        else:
            done = advisor(*words[1:])
        return done.returncode, done.stdout + done.stderr

    with listening(StandIn()) as url:
        yield run


def parse(line):
    command, words = typer.main.get_command(cli.build_app()), shlex.split(line, comments=True)[1:]
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    command.make_context("advisor", words)


@pytest.mark.parametrize(
    "page", [page for page in GUIDES if "```" in page.read_text()], ids=lambda page: page.name
)
def test_the_examples_work_as_shown(page, run):
    for language, file, text in BLOCK.findall(page.read_text()):
        if file:
            write(Path(), {file: text})
        elif language == "python":
            exec(text, {})
        for line, shown in () if file else commands(language, text):
            if line.endswith("# needs a GPU"):
                parse(line)
            elif not line.startswith(SETTING_UP):
                status, output = run(line)
                assert status == int(line.partition("# exit ")[2] or 0), f"{line}\n{output}"
                assert not shown or shows(shown, output), f"{line}\n{output}"


def test_output_that_was_not_printed_is_noticed():
    assert shows("a b\n...\nd", "a\n  b c d")
    assert not shows("a b\n...\nd", "a c b d") and not shows("a", "a b")
