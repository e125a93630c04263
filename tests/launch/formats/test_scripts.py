"""What a script's text does not decide is named as unknown. test_against_bash.py has what it does decide."""

import pytest

from advisor.errors import InputError

UNDECIDED = {
    "variable": ('vllm serve m --tp "$TP"', ["m", "--tp", "$TP?"], {}),
    "unquoted variable": ("vllm serve m $EXTRA", ["m", "$EXTRA*"], {}),
    "arguments": ('vllm serve m "$@" --x', ["m", "$@*", "--x"], {}),
    "program's output": ('vllm serve m --tp "$(nproc)"', ["m", "--tp", "$(nproc)?"], {}),
    "arithmetic": ("vllm serve m --n $((CONC * 2))", ["m", "--n", "$((CONC * 2))?"], {}),
    "placeholder": ("vllm serve <model> --tp 2", ["<model>?", "--tp", "2"], {}),
    "branch": ('if [ -e f ]; then T=2; else T=4; fi\nvllm serve m --tp "$T"', ["m", "--tp", "$T?"], {}),
    "case": ('case $G in a) J=1;; *) J=2;; esac\nvllm serve m --j "$J"', ["m", "--j", "$J?"], {}),
    "appended in a branch": (
        'A=(--a 1)\n[ "$X" ] && A+=(--b)\nA+=(--c)\nvllm serve m "${A[@]}"',
        ["m", "--a", "1", "${A[@]}*", "--c"],
        {},
    ),
    "exported in a branch": ('[ "$X" ] && export VLLM_A=1\nvllm serve m', ["m"], {"VLLM_A": "?"}),
    "options loop": (
        'T=1\nwhile [ $# -gt 0 ]; do case $1 in -t) T=$2;; esac; shift; done\nvllm serve m --tp "$T"',
        ["m", "--tp", "$T?"],
        {},
    ),
    "read": ('T=1\nread -r T\nvllm serve m --tp "$T"', ["m", "--tp", "$T?"], {}),
    "folder": ('vllm serve "$(cd "$D" && pwd)"', ['$(cd "$D" && pwd)?'], {}),
    "output of a branch": ('vllm serve "$(a && echo m)"', ["$(a && echo m)?"], {}),
    "required": ('N=${N:-}\n[ -z "$N" ] && exit 1\nvllm serve m --n $N', ["m", "--n", "${N:-}*"], {}),
    "map": ('declare -A M=([a]=1)\nvllm serve m --tp "${M[a]}"', ["m", "--tp", "${M[a]}?"], {}),
}


@pytest.mark.parametrize(("script", "args", "env"), UNDECIDED.values(), ids=UNDECIDED)
def test_what_is_not_decided_is_named(read, seen, script, args, env):
    source = read(script)
    assert seen(source) == [(args, env)]
    assert [(found.code, found.effect) for found in source.launches[0].findings] == [
        ("launch-unresolved", "note")
    ]


def test_branches_that_agree_decide(read, seen):
    assert seen(read("if foo; then T=2; else T=2; fi\nvllm serve m $T")) == [(["m", "2"], {})]


def test_nothing_is_run(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = "touch a\necho x > b\n. ./lib\neval 'touch c'\nvllm serve $(touch d) `touch e` <(touch f)"
    source = saved({"serve.sh": script, "lib": "touch g"})
    source.edited({})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lib", "serve.sh"]


def test_the_callers_variables_do_not_count(read, seen, monkeypatch):
    monkeypatch.setenv("VLLM_A", "1")
    monkeypatch.setenv("TP", "8")
    assert seen(read("vllm serve m ${TP:-4}")) == [(["m", "4"], {})]


def test_an_env_file_decides_variables(saved, seen, tmp_path):
    files = {"serve.sh": "vllm serve m $TP", "env": "export N='8'\nTP=\"${N}\" # eight\nVLLM_A=1 # on"}
    assert seen(saved(files, env_files=[tmp_path / "env"])) == [(["m", "8"], {"VLLM_A": "1"})]


def test_a_sourced_library_is_read(saved, seen, tmp_path):
    script = 'HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)\nsource "$HERE/lib.sh"\nup --a'
    source = saved({"serve.sh": script, "lib.sh": 'export VLLM_A=1\nup() { vllm serve m "$@"; }'})
    assert seen(source) == [(["m", "--a"], {"VLLM_A": "1"})]
    assert source.launches[0].env["VLLM_A"].file == str(tmp_path / "lib.sh")


def test_a_library_that_is_missing_may_set_more(saved):
    source = saved({"serve.sh": "source venv/bin/activate\nsource lib.sh\nvllm serve m"})
    assert [(found.code, found.line) for found in source.findings] == [("input-not-read", 2)]
    assert not source.launches[0].env_complete


def test_servers_are_told_from_a_router_and_a_cache(read):
    script = """
        pkill -f "vllm serve" || true
        vllm serve --help
        lmcache_server localhost 65432 &
        vllm serve a --port 8001 &
        python3 -u -m sglang.launch_server --model-path b &
        python -m sglang_router.launch_router --worker-urls http://localhost:8001 &
        vllm bench serve --model a
    """
    assert [(launch.engine, launch.line) for launch in read(script).launches] == [("vllm", 5), ("sglang", 6)]


@pytest.mark.parametrize(
    ("command", "entry"),
    [
        ("/opt/venv/bin/vllm serve", "vllm serve"),
        ("uv run --with x vllm serve", "vllm serve"),
        ("numactl --cpunodebind=0 python3.12 /venv/bin/vllm serve", "vllm serve"),
        ("srun -N1 --gres=gpu:8 sglang serve", "sglang serve"),
        ("conda run -n serve vllm serve", "vllm serve"),
        ("$PYTHON -m vllm.entrypoints.openai.api_server", "python -m vllm.entrypoints.openai.api_server"),
        ("python -X dev -m dynamo.vllm", "python -m dynamo.vllm"),
    ],
)
def test_entry_points_behind_other_programs(read, command, entry):
    (launch,) = read(f"{command} --a").launches
    assert (launch.entry, [word.text for word in launch.args]) == (entry, ["--a"])


@pytest.mark.parametrize("command", ["sudo vllm serve m", "ssh node1 'vllm serve m'"])
def test_variables_do_not_cross_to_another_user_or_host(read, seen, command):
    source = read(f"export VLLM_A=1\n{command}")
    assert seen(source) == [(["m"], {})]
    assert not source.launches[0].env_complete


@pytest.mark.parametrize(
    "script", ["up() { vllm serve m; }", 'MODE=${1:-bench}\nif [ "$MODE" = up ]; then vllm serve m; fi']
)
def test_a_launch_that_would_not_run_by_default_is_still_found(read, seen, script):
    assert seen(read(script)) == [(["m"], {})]


def test_flags_after_a_commented_line_are_reported(read):
    (found,) = read("vllm serve m \\\n  # --a \\\n  --b=1").launches[0].findings
    assert (found.code, found.setting, found.line) == ("launch-cut-short", "--b", 3)


def test_a_variable_that_is_not_exported_is_reported(read):
    script = "VLLM_ROCM_USE_AITER=1\nVLLM_PORT=1\nVLLM_MINE=1\nvllm serve m --port $VLLM_PORT"
    (found,) = read(script).launches[0].findings
    assert (found.code, found.setting, found.line) == ("variable-not-passed", "VLLM_ROCM_USE_AITER", 1)


@pytest.mark.parametrize("text", ["", "echo vllm serve m", "just some prose", "a: 1", "[]"])
def test_no_launch_is_an_error(read, text):
    with pytest.raises(InputError, match="found no launch"):
        read(text, "<stdin>")


def test_a_makefile_only_looks_like_shell_and_is_refused(read):
    with pytest.raises(InputError, match="is a Makefile"):
        read("serve:\n\tvllm serve $(MODEL)", "Makefile")
