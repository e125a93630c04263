import os
import stat

import pytest

from advisor.errors import InputError
from advisor.support import documents, files


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_text_reads_alike_and_keeps_its_line_numbers(tmp_path, codec):
    (tmp_path / "a").write_bytes("```json\r\né\u00a0b\r```\n".encode(codec))
    assert files.read_text(tmp_path / "a") == "\né b\n\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_new_text_keeps_the_encoding_the_mark_and_the_byte_order(codec, mark):
    original = f"{mark}old é".encode(codec)
    text = files.decode(original, "f").replace("old", "new")
    assert files.encode_like(text, original) == f"{mark}new é".encode(codec)


def test_bytes_that_are_not_utf_8_are_written_back_as_they_were():
    original = "# café\n".encode("latin-1")
    assert files.encode_like(files.decode(original, "f"), original) == original


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "No such file"), (b"ab\0", "not a text file"), (b"\xff\xfea", "not valid utf-16")],
)
def test_unreadable(tmp_path, data, cause):
    if data:
        (tmp_path / "a").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        files.read_text(tmp_path / "a")


def test_writing_keeps_the_mode_and_a_link(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o750)
    (tmp_path / "link").symlink_to("real")
    files.write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == "new"
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o750


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        files.write_atomically(tmp_path / "a", b"new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (documents.parse_json, "[" * 200_000, "nested too deeply"),
        (documents.parse_json, "{a}", "not valid JSON"),
        (documents.parse_strict_yaml, "a: 1\nb: {c: 1, c: 2}", "f:2 repeats the key 'c'"),
        (documents.parse_strict_yaml, "a: 1\n---\nb: 1", "2 YAML documents"),
        (documents.parse_strict_yaml, "a: !!python/name:os.getcwd", "not valid YAML"),
        (documents.parse_strict_yaml, "a: 2026-13-45", "not valid YAML"),
        (documents.parse_strict_yaml, "a: !!bool maybe", "not valid YAML"),
        (documents.parse_strict_yaml, "a: !!int", "not valid YAML"),
        (documents.parse_strict_yaml, "a: !!timestamp soon", "not valid YAML"),
        (documents.parse_strict_yaml, 'token: "opensesame', "not valid YAML"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_bad_document_gets_one_line_that_quotes_no_value(parse, text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse(text, "f")
    assert "\n" not in str(caught.value)
    assert "opensesame" not in str(caught.value)
