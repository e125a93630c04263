"""What we read is what bash passes to the server, and what we rewrite runs as intended."""

import pytest

from advisor.launch.model import ReplaceArgs, SetVariable

SCRIPTS = {
    "continuations": "vllm serve m \\\n  --a 1 \\\n\t--b=2\\\n3 \\\n\\\n  --c",
    "quotes": r"""vllm serve 'a b' "c d" e\ f "g\"h" 'i'\''j' $'k\tl' "" "\q" '$x' "\$y" é""",
    "exports": "export VLLM_A=1 VLLM_B='x y'\nVLLM_C=3\nVLLM_D=4\nexport VLLM_D\nvllm serve m",
    "stays exported": "export VLLM_A\nVLLM_A=2\ndeclare -x VLLM_B=1 VLLM_C=1\nexport -n VLLM_C\nvllm serve m",
    "allexport": "set -ea\nVLLM_A=1\nset +a\nVLLM_B=2\nset -o allexport\nVLLM_C=3\nvllm serve m",
    "unset": "export VLLM_A=1 VLLM_B=2\nunset VLLM_A\nVLLM_A=3\nvllm serve m",
    "prefixes": "X=0\nVLLM_A=1 X=1 VLLM_B=$X vllm serve m $X\nvllm serve n",
    "assignments on the line above": "VLLM_A=1 VLLM_B=2\nVLLM_C=3 vllm serve m",
    "export expands first": "A=1\nexport A=2 VLLM_A=$A\nvllm serve m",
    "env": "export VLLM_A=1 VLLM_B=1\nenv -u VLLM_A VLLM_C=2 vllm serve m",
    "wrappers": "VLLM_A=1 nohup timeout -k 5 1h nice -n 1 stdbuf -oL vllm serve m >/dev/null 2>&1 &\nwait",
    "exec ends the script": "exec vllm serve m\nvllm serve n",
    "flags after a redirection": "vllm serve m >/dev/null 2>&1 --a 1",
    "pipeline": "true && vllm serve m --a 1 2>&1 | cat",
    "bash -c": """T=4\nexport VLLM_A=1\nbash -ec "export VLLM_B=2; """
    """vllm serve m --tp $T --j '{\\"a\\": 1}'" """,
    "bash -c with arguments": """bash -c 'vllm serve "$1" "${@:2}" $0' zero m --a 'b c'""",
    "heredoc": "T=4\nbash <<EOF\nexport VLLM_A=$T\nX=2\nvllm serve m \\\n  --a \\$X\nEOF",
    "quoted heredoc": "bash -s -- m <<-'EOF' &\n\tT=2\n\tvllm serve $1 --tp $T\n\tEOF\nwait",
    "piped heredoc": "cat <<'EOF' | bash\nvllm serve m --a 1\nEOF",
    "heredoc with a guard": "cat <<EOF >/dev/null || exit 1\nvllm serve no\nEOF\nvllm serve m",
    "generated script": "T=2\ncat > inner.sh <<EOF\nvllm serve m --tp $T\nEOF\nbash inner.sh",
    "function": 'T=1\nup() { local T=$1; shift; vllm serve m --tp "$T" "$@"; }\n'
    "up 2 --a\nup 4\nvllm serve n $T",
    "function sets": "setup() { export VLLM_A=1; return; export VLLM_B=1; }\nsetup\nvllm serve m",
    "function as a wrapper": 'run() { echo "$*"; "$@"; }\nVLLM_A=1 run vllm serve m',
    "arrays": """A=(--a 1  # it's one\n  --j '{"k": 1}'\n)\nA+=(--b "c d")\n"""
    """vllm serve m "${A[@]}" "${A[1]}" ${#A[@]}""",
    "empty arrays": 'A=()\nB=(--b)\nvllm serve m "${A[@]}" ${A[@]+"${A[@]}"} ${B[@]+"${B[@]}"} "${B[*]}"',
    "command in an array": 'C=(vllm serve m)\nC+=(--a)\n"${C[@]}"',
    "command in a string": 'C="vllm serve m"\nC+=" --a 1"\n$C',
    "eval": """C="VLLM_A=1 vllm serve m --j '{\\"k\\": 1}'"\neval "$C" """,
    "defaults": 'E=\nT=${T:-4}\n: "${U:=2}"\n'
    'vllm serve "${1:-m}" $T $U "${E:-a}" "${E-b}" ${T:+--x $T} ${V:-${T}}',
    "trimming": "M=/a/B-c.d\nvllm serve ${M##*/} ${M%.*} ${M#/} ${M%%-*} ${M,,} ${M/B/x} ${#M}",
    "json in a variable": """N=3\nJ='{"a": '$N'}'\nK="{\\"b\\": $N}"\nvllm serve m --j "$J" --k="$K" """,
    "json from a heredoc": 'N=3\nJ=$(cat <<EOF\n{"a": $N,\n "b": "it\'s"}\nEOF\n)\nvllm serve m --j "$J"',
    "json from read": 'read -r -d \'\' J <<EOF || true\n  {"a": 1}\nEOF\nvllm serve m --j "$J"',
    "json from printf": """J=$(printf '{"a":%d,"b":"%s"}' 3 x)\nprintf -v K '%s' y\nvllm serve m "$J" $K""",
    "splitting keeps quotes": """F="--j '{\\"a\\": 1}'"\nE=\nvllm serve m $F $E x$F""",
    "arithmetic": "C=8\nvllm serve m $((C * 2 + 1)) $(( $C > 4 ? C / 3 : 0 )) "
    "$((-7 % 3)) $((2 ** 3 << 1)) $((010))",
    "decided if": 'T=8\nif [ "$T" -lt 8 ]; then A=1; elif [[ $T == 8* && -n $T ]]; then A=2; else A=3; fi\n'
    "vllm serve m $A",
    "decided lists": "T=1\n((T > 1)) && export VLLM_A=1\n! test $T = 1 || export VLLM_B=1\nvllm serve m",
    "decided case": "G=mi355x\ncase $G in\n h100|h200) A=1;;\n mi3*) A=2;;\n *) A=3;;\nesac\nvllm serve m $A",
    "unrolled loop": "A=()\nfor t in 2 4 8; do [ $t = 4 ] && continue; A+=($t); vllm serve m ${A[@]}; done",
    "output of a decided list": "T=8\nvllm serve m $([ $T = 8 ] && echo --a || echo --b)",
    "tags": """vllm serve m --j '{"start": "<think>"}' '<a>'""",
    "subshell": "(export VLLM_A=1; vllm serve m)\nvllm serve n",
    "substitution": "ID=$(VLLM_A=1 vllm serve m --a 1)",
    "comment in backticks": "vllm serve m \\\n  `# first` \\\n  --a 1 `# second` \\\n  --b",
    "comment cuts the command": "vllm serve m \\\n  --a 1 \\\n  # --b 2 \\\n  --c 3",
    "comment cuts the prefixes": "VLLM_A=1 \\\n# VLLM_B=1 \\\nVLLM_C=1 vllm serve m",
    "mentions": 'echo vllm serve no\n# vllm serve no\nX="vllm serve no"\nvllm serve m # --no',
}
NASTY = ["""{"a": "it's", "b": [1, 2]}""", "$HOME `id` \\ * ; # é"]


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_reading_equals_bash(script, read, seen, bash):
    ran = bash(script)
    assert ran
    assert seen(read(script)) == ran


# Here the launches share their words, or the words stand in a string that cannot hold quotes.
UNEDITABLE = {"unrolled loop"}


@pytest.mark.parametrize("name", sorted(SCRIPTS.keys() - UNEDITABLE))
def test_rewritten_script_runs_as_intended(name, read, bash, any_edit):
    source = read(SCRIPTS[name])
    before = bash(SCRIPTS[name])
    edits, expected = {}, []
    for index, (args, env) in enumerate(before):
        gone = sorted(env)[:1]
        edits[index] = [
            ReplaceArgs(0, 1, ("org/model",)),
            ReplaceArgs(len(args), len(args), ("--new", *NASTY)),
            SetVariable("VLLM_NEW", NASTY[1]),
            *(SetVariable(variable, None) for variable in gone),
        ]
        kept = {variable: value for variable, value in env.items() if variable not in gone}
        expected.append((["org/model", *args[1:], "--new", *NASTY], kept | {"VLLM_NEW": NASTY[1]}))
    result = source.edited(edits)
    assert result.skipped == ()
    assert bash(result.text) == expected


GOOD = "#!/bin/bash\nexport VLLM_A=1\nvllm serve m \\\n  --a 1\n"


@pytest.mark.parametrize(
    ("code", "data"),
    [
        ("script-crlf", GOOD.replace("\n", "\r\n").encode()),
        ("script-utf-16", GOOD.encode("utf-16")),
        ("script-space-after-backslash", GOOD.replace("\\", "\\ ").encode()),
        ("script-invisible-character", GOOD.replace("--a ", "--a\u00a0").encode()),
        ("script-invisible-character", GOOD.replace("VLLM_A", "\u200bVLLM_A").encode()),
        ("script-byte-order-mark", GOOD.partition("\n")[2].encode("utf-8-sig")),
    ],
)
def test_artefacts_that_fail_do_break_the_script_and_are_mended(code, data, saved, seen, bash):
    source = saved({"serve.sh": data})
    assert [(finding.code, finding.effect) for finding in source.findings] == [(code, "fails")]
    assert bash(data) != bash(GOOD) == seen(source)
    result = source.edited({})
    assert bash(result.data) == bash(GOOD)
    assert saved({"serve.sh": result.data}).findings == ()


@pytest.mark.parametrize("data", [GOOD.encode("utf-8-sig"), (GOOD + "sync\u00a0. \\ \n").encode()])
def test_artefacts_that_spare_the_launch_are_notes(data, saved, bash):
    assert {finding.effect for finding in saved({"serve.sh": data}).findings} == {"note"}
    assert bash(data) == bash(GOOD)
