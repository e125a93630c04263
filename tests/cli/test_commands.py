"""The commands as scripts and terminals meet them."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.advising import V41
from tests.support.commands import advisor, advisor_process
from tests.support.nodes import MI355X, kfd_files, write_tree

TARGET = ("--model", "deepseek-v4.1-flash", "--gpu", "mi355x")
BAD = f"vllm serve {V41} -tp 4 --block-size 32\n"


def as_json(*arguments, status=0, **more):
    done = advisor(*arguments[:1], "--json", *arguments[1:], **more)
    assert done.returncode == status, done.stderr
    document = json.loads(done.stdout)
    assert document["schema"] == 1
    return document


def test_recommend_gives_the_documented_json():
    document = as_json("recommend", *TARGET, "--tp", "4", "--concurrency", "8", "--engine-version", "0.35.0")
    target = {
        "engine": "vllm",
        "engine_version": "0.35.0",
        "arch": "gfx950",
        "gpu": "MI355X",
        "model": V41,
        "tp": 4,
    }
    assert document["target"].items() >= target.items()
    assert document["command"] == ["vllm", "serve", V41, *document["args"]]
    assert list(document["decisions"]) == [
        "sparse_mla_kernel",
        "indexer_dtype",
        "block_size",
        "mono_decode",
        "topk_frequency",
    ]
    mono = {"value": True, "eligible": True, "max_concurrency": 8, "rows": 48, "max_rows": 48}
    assert document["decisions"]["mono_decode"].items() >= mono.items()
    for decision in document["decisions"].values():
        assert decision.keys() >= {"value", "reason", "evidence", "rejected"}
        assert all(each.keys() >= {"source", "basis"} for each in decision["evidence"])
    assert all(
        each.keys() >= {"code", "effect", "message", "fix", "impact", "unknowns", "span", "fix_kind"}
        for each in document["findings"]
    )


def test_a_named_gpu_gets_what_such_a_node_gets(tmp_path):
    write_tree(tmp_path, kfd_files([MI355X] * 8))
    named, probed = as_json("recommend", *TARGET), as_json("recommend", *TARGET[:2], "--sysroot", tmp_path)
    assert (probed["env"], probed["command"]) == (named["env"], named["command"])


def test_options_are_taken_as_people_write_them():
    written = ("--model", V41.upper(), "--gpu", "AMD Instinct MI355X", "--engine", "vLLM")
    document = as_json("recommend", *written, "--context", "128k", "--engine-version", "v0.35.0+rocm72")
    assert (document["target"]["context"], document["target"]["release"]) == (131072, "0.35.0")


@pytest.mark.parametrize("gpu", ["mi355x", "h200"])
def test_a_recommendation_is_short_at_80_columns(gpu):
    lines = advisor("recommend", *TARGET[:3], gpu, environ={"COLUMNS": "80"}).stdout.splitlines()
    assert len(lines) <= 34 + 4  # the next step takes four
    assert max(map(len, lines)) <= 80
    assert "the newest known" in lines[0]


def test_a_narrow_terminal_loses_no_word():
    wide, narrow = (advisor("explain", "no-gpu", environ={"COLUMNS": n}).stdout for n in ("100", "30"))
    assert wide.split() == narrow.split()
    assert max(map(len, narrow.splitlines())) <= 30


def test_a_sweep_is_a_table_and_a_list():
    loads = ("--tp", "2", "--concurrency", "1,8,16,64")
    rows = as_json("recommend", *TARGET, *loads)["sweep"]
    assert [(row["concurrency"], row["rows"], row["eligible"]) for row in rows][:3] == [
        (1, 6, True),
        (8, 48, True),
        (16, 96, False),
    ]
    text = " ".join(advisor("recommend", *TARGET, *loads).stdout.split())
    assert all(
        words in text
        for words in ("1.35x", "No gain is known at this load.", "of 64, leave out --monokernel")
    )


def test_a_refusal_exits_1_and_is_still_json(tmp_path):
    refused = as_json(
        "recommend", "--model", "glm-5.3-flash", *TARGET[2:], "--engine-version", "0.30.0", status=1
    )
    assert refused["findings"][0]["code"] == "rocm-topk-hook-missing"
    assert (
        as_json("recommend", *TARGET[:2], "--sysroot", tmp_path, status=1)["findings"][0]["code"] == "no-gpu"
    )


@pytest.mark.parametrize("target", [(*TARGET[:3], "mi250x"), (*TARGET, "--engine", "tgi")])
def test_what_is_not_covered_exits_3_and_is_still_json(target):
    assert "not covered" in as_json("recommend", *target, status=3)["findings"][0]["message"]


@pytest.mark.parametrize(
    "arguments",
    [
        ("recommend", "--gpu", "mi355x"),
        ("recommend", *TARGET, "--tp", "four"),
        ("recommend", *TARGET, "--tp", "0"),
        ("recommend", *TARGET, "--engine", "banana"),
        ("recommend", *TARGET, "--engine-version", "banana"),
        ("recommend", *TARGET, "--set", "block_size"),
        ("recommend", *TARGET, "--site", "/no/such/folder"),
        ("recommend", "--no-such-option"),
        ("check", "--gpu", "h200"),
        ("check", "--gpu", "h200", "/no/such/file"),
        ("check", "--gpu", "h200", "--write", "--", "vllm", "serve", "x"),
        ("explain", "no-such-code"),
        ("list", "birds"),
        ("recomend",),
    ],
)
def test_bad_usage_gets_one_line_and_exit_2(arguments):
    done = advisor(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_check_exits_by_effect():
    slower = f"VLLM_ROCM_USE_AITER=1 vllm serve {V41} -tp 4"
    cases = [(BAD, (), 1), (slower, (), 0), (slower, ("--strict",), 1), ("vllm serve ours/model", (), 3)]
    for text, options, status in cases:
        options = (*TARGET[2:], "--engine-version", "0.35.0", *options)
        assert as_json("check", *options, "-", stdin=text, status=status)["findings"]


def test_check_of_a_command_takes_this_environment():
    command = ("--", "vllm", "serve", V41, "-tp", "4")
    findings = as_json("check", *TARGET[2:], *command, environ={"VLLM_ROCM_MONO_DECODE": "1"})["findings"]
    assert "mono-decode-renamed" in [each["code"] for each in findings]


def test_fix_prints_only_the_launch_and_write_replaces_the_files(tmp_path):
    files = [tmp_path / "a.sh", tmp_path / "b.sh"]
    for file in files:
        file.write_text(BAD)
        file.chmod(0o750)
    printed = advisor("check", *TARGET[2:], "--fix", files[0])
    assert (printed.returncode, files[0].read_text()) == (0, BAD)
    assert "block-size-unsupported" in printed.stderr
    assert "block-size-unsupported" in [
        each["code"] for each in as_json("check", *TARGET[2:], "--write", *files)["fixed"]
    ]
    assert [(file.read_text(), file.stat().st_mode & 0o777) for file in files] == [
        (printed.stdout, 0o750)
    ] * 2


def test_text_from_a_file_is_neither_markup_nor_an_escape(tmp_path):
    file = tmp_path / "[bold]\x1b[2J.sh"
    file.write_text(f"vllm serve {V41} '--\x1b]0;title\x07[/red]'\n")
    output = advisor("check", *TARGET[2:], file).stdout
    assert "[bold]" in output
    assert not {"\x1b", "\x07"} & set(output)


def test_colour_is_for_terminals_and_no_color_turns_it_off():
    def coloured(**environ):
        return (
            "\x1b["
            in advisor("recommend", *TARGET, environ={"NO_COLOR": "", "FORCE_COLOR": "", **environ}).stdout
        )

    assert (coloured(), coloured(FORCE_COLOR="1"), coloured(FORCE_COLOR="1", NO_COLOR="1")) == (
        False,
        True,
        False,
    )


@pytest.mark.parametrize(
    "arguments", [("explain",), ("recommend", *TARGET), ("recommend", *TARGET, "--json")]
)
def test_a_closed_pipe_ends_quietly(arguments):
    read, write = os.pipe()
    os.close(read)
    done = subprocess.run([sys.executable, "-m", "advisor", *arguments], stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert (done.returncode, done.stderr) == (141, b"")


def test_it_works_without_a_cache_folder():
    done = advisor_process("recommend", *TARGET, "--json", environ={"XDG_CACHE_HOME": os.devnull})
    assert (done.returncode, json.loads(done.stdout)) == (0, as_json("recommend", *TARGET))


@pytest.mark.parametrize(
    ("arguments", "stdin", "status"),
    [
        (("check", *TARGET[2:], "-"), BAD, 1),
        (("check", *TARGET[2:], "/no/such/file"), None, 2),
        (("recommend", *TARGET[:3], "mi250x"), None, 3),
        (("diagnose", "-"), "ValueError: No available memory for the cache blocks.", 1),
        (("explain", "mono_decode"), None, 0),
        (("list", "gpus"), None, 0),
    ],
)
def test_a_new_process_prints_the_same_and_exits_alike(arguments, stdin, status):
    new, here = advisor_process(*arguments, stdin=stdin), advisor(*arguments, stdin=stdin)
    assert (new.returncode, new.stdout, new.stderr) == (status, here.stdout, here.stderr)
    assert here.returncode == status


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("recommend --gpu mi35", "mi355x"),
        ("check --model glm-5.3-", "glm-5.3-flash"),
        ("explain mono-decode-ren", "mono-decode-renamed"),
    ],
)
def test_completion(line, expected):
    words = {"COMP_WORDS": f"advisor {line}", "COMP_CWORD": str(len(line.split()))}
    assert expected in advisor(environ={"_ADVISOR_COMPLETE": "complete_bash", **words}).stdout.split()


def test_explain_has_codes_and_decisions():
    assert as_json("explain", "mono-decode-tp")["effect"] == "fails"
    assert 128 in [option["value"] for option in as_json("explain", "block_size")["options"]]
    assert "296 commits" in " ".join(advisor("explain", "mono_decode").stdout.split())
    assert {"mono-decode-renamed", "no-gpu"} <= {each["code"] for each in as_json("explain")["codes"]}


@pytest.mark.parametrize(
    ("kind", "name"), [("gpus", "MI355X"), ("models", "glm-5.2"), ("releases", "0.5.20")]
)
def test_list(kind, name):
    assert name in advisor("list", kind).stdout
    assert name in json.dumps(as_json("list", kind)[kind])


@pytest.mark.parametrize(
    "arguments", [["recommend", *TARGET], ["check", *TARGET[2:], "--", "vllm", "serve", V41]]
)
def test_the_quick_commands_open_no_socket_and_load_nothing_heavy(arguments):
    program = f"""
import sys
heavy = {{"torch", "vllm", "sglang", "ray", "rich", "yaml"}}
sys.addaudithook(lambda event, _: event.startswith("socket.") and print("network", file=sys.stderr))
sys.addaudithook(lambda event, on: event == "import" and on[0] in heavy and print(on[0], file=sys.stderr))
sys.argv[1:] = {arguments!r}
from advisor.__main__ import main
main()
"""
    for _ in range(2):  # the first run fills the cache
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
        assert "network" not in done.stderr
    assert done.stderr.strip() == ""


def test_a_running_server_is_judged_for_its_own_install(tmp_path):
    packages = tmp_path / "lib/python3.12/site-packages"
    metadata = "Name: vllm\nVersion: 0.32.0\n"
    write_tree(packages, {"vllm/__init__.py": "", "vllm-0.32.0.dist-info/METADATA": metadata})
    write_tree(tmp_path, {"bin/vllm": "print(flush=True); input()"})
    command = [sys.executable, tmp_path / "bin/vllm", "serve", V41, "-tp", "4"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        document = as_json("check", *TARGET[2:], "--pid", server.pid)
        server.kill()
    assert document["launches"][0]["engine_version"] == "0.32.0"
