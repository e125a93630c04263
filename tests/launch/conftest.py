import os
import shutil
import subprocess

import pytest

from advisor.launch.sources import from_file, from_text

STAND_IN = """#!/bin/sh
{ printf '%s\\0' "$@"; printf '\\1'; env -0; printf '\\2'; } >> "$RECORD"
"""


@pytest.fixture(scope="session")
def bash(tmp_path_factory):
    """Runs a test's own script against a stand-in `vllm`: each launch's arguments and VLLM_ variables."""
    folder = tmp_path_factory.mktemp("bin")
    (folder / "vllm").write_text(STAND_IN)
    (folder / "vllm").chmod(0o755)

    def run(script, **environ):
        record, path = folder / "record", folder / "script.sh"
        record.write_bytes(b"")
        path.write_bytes(script if isinstance(script, bytes) else script.encode())
        environ |= {"PATH": f"{folder}:{os.defpath}", "RECORD": str(record)}
        subprocess.run(
            [shutil.which("bash"), path],
            env=environ,
            cwd=folder,
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )
        launches = []
        for entry in record.read_bytes().decode().split("\2")[:-1]:
            args, _, env = entry.partition("\1")
            pairs = (pair.split("=", 1) for pair in env.split("\0") if pair.startswith("VLLM_"))
            launches.append((args.split("\0")[1:-1], dict(pairs)))
        return launches

    return run


@pytest.fixture(scope="session")
def seen():
    """A source's launches in the same form. `?` follows what is not known, `*` what may be several words."""

    def show(word):
        return word.text + ("" if word.known else "*" if word.splits else "?")

    return lambda source: [
        (
            [show(word) for word in launch.args],
            {
                name: word.text if word.known else "?"
                for name, word in launch.env.items()
                if name.startswith("VLLM_")
            },
        )
        for launch in source.launches
    ]


@pytest.fixture(scope="session")
def read(db):
    return lambda text, name="serve.sh", **options: from_text(db, text, name, **options)


@pytest.fixture
def saved(db, tmp_path):
    """Writes files into one folder, and reads the first."""

    def save(files, **options):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return from_file(db, tmp_path / next(iter(files)), **options)

    return save


@pytest.fixture
def any_edit(monkeypatch):
    """For tests of how edits are placed and quoted. test_no_harm.py tests which edits are made at all."""
    monkeypatch.setattr("advisor.launch.rewrite.safety.Safety.permits", lambda *_: True)
