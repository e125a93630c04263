"""The same launch reads the same, and is rewritten alike, in every form and however the file was saved."""

import re

import pytest

from advisor.catalog.inventory import release_inventory
from advisor.launch.rewrite.amend import amend
from advisor.launch.sources import from_file
from tests.support.forms import CONFIG, FOLDER, FORMS, GIVEN, SECRETS, SHELL, env_files, given, text_of

SAVED = {
    "as is": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: f"\ufeff{text}".replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: re.sub(r"\\\n", "\\\\ \n", text).encode(),
    "tabs": lambda text: re.sub(r"(?m)^(?:  )+", lambda lead: "\t" * (len(lead[0]) // 2), text).encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "fence": lambda text: f"```\n{text}```\n".encode(),
    "fence in prose": lambda text: f"It's what we run:\n\n```text\n{text}```\n\nAny (other) idea?".encode(),
    "wide characters": lambda text: text.replace("chat model", "模型 \U0001f680").encode(),
}
FLAG_CHANGES = {
    "--tensor-parallel-size": 2,
    "--api-key": None,
    "--enforce-eager": True,
    "--attention-config.indexer_sparse_logits": True,
    "--speculative-config.method": "dspark",
}
VARIABLE_CHANGES = {
    "VLLM_ROCM_USE_AITER": False,
    "VLLM_ROCM_MONO_DECODE": None,
    "VLLM_ROCM_USE_AITER_MOE": True,
}
MERGED = {
    "--attention-config": {"indexer_kv_dtype": "mxfp4", "indexer_sparse_logits": True},
    "--speculative-config": {"method": "dspark"},
}


def changes_for(form):
    return FLAG_CHANGES if form == CONFIG else FLAG_CHANGES | VARIABLE_CHANGES


def edits(db, source, changes):
    return {0: amend(db, source.launches[0], release_inventory(db, "vllm", "0.32.0"), changes)}


def fixture(db, form):
    return from_file(db, FOLDER / form, env_files=env_files(form))


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("form", FORMS)
def test_read_and_rewritten_however_it_was_saved(db, saved, form, how, any_edit):
    source = saved({form: SAVED[how](text_of(form))}, env_files=env_files(form))
    assert given(db, source) == GIVEN

    changes = changes_for(form)
    stored = saved({form: source.edited(edits(db, source, changes)).data}, env_files=env_files(form))
    wanted = {name: value for name, value in (GIVEN | changes | MERGED).items() if value is not None}
    assert given(db, stored) == wanted
    assert stored.findings == ()
    assert stored.edited(edits(db, stored, changes)).data == stored.data


@pytest.mark.parametrize("form", FORMS)
def test_a_clean_file_has_no_findings_and_stays_as_it_is(db, form):
    source = fixture(db, form)
    assert source.findings == source.launches[0].findings == ()
    assert source.edited({}).data == (FOLDER / form).read_bytes()


@pytest.mark.parametrize("form", FORMS)
def test_comments_and_the_other_lines_stay(db, form):
    source = fixture(db, form)
    text = source.edited(edits(db, source, changes_for(form))).text
    assert re.findall("#.*", text) == re.findall("#.*", source.text)
    touched = r'(?i)tensor-parallel|TP[=,]|"4"|api-key|opensesame|attention|mxfp4|VLLM_ROCM|"1"'
    remaining = iter(text.splitlines())
    assert all(line in remaining for line in source.text.splitlines() if not re.search(touched, line))


@pytest.mark.parametrize("form", ["serve.sh", "docker.sh", "compose.yaml", "pod-shell.yaml", "pod.json"])
def test_a_new_flag_gets_a_line_where_each_flag_has_one(db, form):
    source = fixture(db, form)
    lines = source.edited(edits(db, source, {"--max-num-seqs": 8})).text.splitlines()
    (new,), (old,) = ([line for line in lines if flag in line] for flag in ("--max-num-seqs", "--api-key"))
    assert new != old
    assert new.index("--") == old.index("--")


@pytest.mark.parametrize("how", ["crlf", "bom", "utf-16-le", "utf-16-be", "wide characters"])
def test_a_manifest_keeps_its_encoding_and_line_ends(db, saved, how):
    text = text_of("deployment.yaml")
    source = saved({"a.yaml": SAVED[how](text)})
    wanted = text.replace("- opensesame42\n", "- opensesame42\n        - --enforce-eager\n")
    assert source.edited(edits(db, source, {"--enforce-eager": True})).data == SAVED[how](wanted)


@pytest.mark.parametrize("form", FORMS)
def test_each_word_points_to_its_line(db, form):
    (launch,) = fixture(db, form).launches
    flags = [(word.text, word) for word in launch.args if word.text.startswith("--")]
    for name, word in [*flags, *launch.env.items()]:
        assert name.lstrip("-") in text_of(word.file).splitlines()[word.line - 1]


@pytest.mark.parametrize("form", FORMS)
def test_secrets_are_masked_and_the_rest_still_reads(db, read, form):
    source = fixture(db, form)
    masked = source.mask(source.text)
    assert not any(secret in masked + source.mask(f"elsewhere: {secret}.") for secret in SECRETS)
    assert given(db, read(masked, form, env_files=env_files(form))) == GIVEN | {"--api-key": ["REDACTED"]}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_is_told_without_a_file_name(db, read, form):
    assert given(db, read(text_of(form), "<stdin>", env_files=env_files(form))) == GIVEN


@pytest.mark.parametrize("how", SAVED)
def test_an_env_file_reads_however_it_was_saved(db, tmp_path, how):
    (tmp_path / "env").write_bytes(SAVED[how](text_of("server.env")))
    assert given(db, from_file(db, FOLDER / CONFIG, env_files=[tmp_path / "env"])) == GIVEN


@pytest.mark.parametrize("prompt", ["$ ", "(venv) me@node1:~/run$ ", "[root@node1 tmp]# ", "bash-5.2# "])
def test_a_paste_may_keep_its_prompts(db, read, prompt):
    assert given(db, read(prompt + text_of("paste.txt").replace("\\\n", "\\\n> "), "<stdin>")) == GIVEN


@pytest.mark.parametrize("form", SHELL)
def test_crlf_fails_a_script_and_not_a_paste(saved, form):
    source = saved({form: SAVED["crlf"](text_of(form))})
    assert [finding.code for finding in source.findings] == ["script-crlf"] * form.endswith(".sh")


def test_a_scripts_stray_bytes_survive_a_rewrite(db, saved):
    source = saved({"serve.sh": text_of("serve.sh").replace("chat model", "modèle").encode("latin-1")})
    assert b"mod\xe8le" in source.edited(edits(db, source, FLAG_CHANGES)).data


@pytest.mark.parametrize(
    ("how", "code", "line"),
    [("tabs", "yaml-indentation", 4), ("trailing spaces", "script-space-after-backslash", 18)],
)
def test_what_really_breaks_a_manifest_is_a_finding(saved, how, code, line):
    source = saved({"pod.yaml": SAVED[how](text_of("pod-shell.yaml"))})
    assert [(found.code, found.effect, found.line) for found in source.findings] == [(code, "fails", line)]
    assert source.edited({}).text == text_of("pod-shell.yaml")
