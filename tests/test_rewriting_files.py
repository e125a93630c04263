"""Replacing a user's file loses nothing, and no input or output makes advisor hang or show a traceback."""

import os
import subprocess
import sys

import pytest

from advisor.catalog.store import Catalog
from advisor.catalog.versions import parse_version
from advisor.errors import InputError
from advisor.support import files


@pytest.fixture
def file(tmp_path):
    (tmp_path / "serve.sh").write_bytes(b"old")
    return tmp_path / "serve.sh"


def test_a_file_that_changed_since_it_was_read_stays(file):
    with pytest.raises(InputError, match="has changed since"):
        files.rewrite(file, b"older", b"new")
    assert [each.read_bytes() for each in file.parent.iterdir()] == [b"old"]


def test_a_file_with_a_second_name_stays(file):
    os.link(file, file.with_name("link.sh"))
    with pytest.raises(InputError, match="hard link"):
        files.rewrite(file, b"old", b"new")
    assert file.read_bytes() == b"old"


def test_the_mode_and_the_extended_attributes_are_kept(file):
    try:
        os.setxattr(file, "user.note", b"kept")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    file.chmod(0o750)
    files.rewrite(file, b"old", b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o750)
    assert os.getxattr(file, "user.note") == b"kept"


def test_the_group_is_kept(file):
    others = {4242} if os.geteuid() == 0 else set(os.getgroups()) - {file.stat().st_gid}
    if not others:
        pytest.skip("this user has only one group")
    os.chown(file, -1, min(others))
    files.rewrite(file, b"old", b"new")
    assert file.stat().st_gid == min(others)


def test_a_pipe_without_a_writer_is_announced_and_then_read(tmp_path, monkeypatch, capsys):
    os.mkfifo(pipe := tmp_path / "pipe")
    monkeypatch.setattr(files, "PATIENCE_S", 0)
    with subprocess.Popen(["sh", "-c", 'sleep 0.5; printf late > "$0"', pipe]):
        assert files.read_bytes(pipe) == b"late"
    assert "waiting for something to write to" in capsys.readouterr().err


def test_site_files_are_found_in_any_letter_case_and_a_pipe_is_refused(tmp_path):
    (tmp_path / "r.YAML").write_text("rules: []")
    assert tmp_path / "r.YAML" in Catalog([tmp_path]).documents
    os.mkfifo(tmp_path / "p.yaml")
    with pytest.raises(InputError, match="not an ordinary file"):
        Catalog([tmp_path])


def test_an_endless_number_is_no_version():
    assert parse_version(f"0.1{'0' * 5000}.0") is None


@pytest.mark.parametrize("command", ["list models > /dev/full", "--version >&-", "diagnose - <&-"])
def test_a_closed_or_full_stream_is_one_line_and_status_2(command):
    done = subprocess.run(["sh", "-c", f'"$0" -m advisor {command}', sys.executable], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
