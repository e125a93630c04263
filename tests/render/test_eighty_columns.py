"""Every command at 80 columns: nothing is too wide, cut off, unindented, left unfilled or contradicted."""

import re
import shlex

import pytest

from advisor import cli
from advisor.catalog.examples import Sample
from advisor.catalog.notices import PLACEHOLDER, Notice
from advisor.catalog.topics import topic_names
from advisor.check.examples import findings_of
from advisor.probe.node import Node
from tests.support import logs
from tests.support.commands import advisor
from tests.support.nodes import FIXTURES

LAUNCHES = FIXTURES.parent / "launches"
V41, GLM = "--model deepseek-v4.1-flash", "--model glm-5.3"
TARGETS = [
    *(
        f"{model} --gpu {gpu}"
        for model in (V41, GLM, "--model minimax-m3")
        for gpu in ("mi355x", "mi300x", "h100")
    ),
    f"{V41} --gpu mi355x --engine sglang",
    f"{V41} --gpu gfx950 --kv-connector --engine-version 0.32.1.dev7",
    f"{V41} --gpu h200 --tp 1",
    f"{V41} --gpu h200 --set sparse_mla_kernel=gluon",
    f"{GLM} --gpu h200 --engine sglang --context 1m",
    f"{GLM} --gpu h200 --concurrency 64 --context 128k",
    f"{GLM} --gpu h200 --data-parallel 2",
    f"{GLM} --gpu a100",
]
SHORTHAND = re.compile(r"\d[KM]-\d|\dM\b|\d\+(?: |$)|<[a-z_.]+>|\{[a-z_.]+\}|\bNone\b")


@pytest.fixture
def shown(monkeypatch):
    """Runs a command in this process, and holds its output to the rules that all output follows."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")

    def show(command):
        done = advisor(*shlex.split(command))
        text = done.stdout + done.stderr
        assert text and done.returncode != 2, f"{command}\n{text}"
        lines = text.splitlines()
        for before, line in zip(["", *lines], lines, strict=False):
            # A link, a path or a JSON value is never broken, so that it can be copied.
            assert len(line) <= 80 or max(map(len, line.split())) > 45, f"{command}\n{line}"
            assert not (before.endswith("\\") and line.startswith(("-", "'"))), f"{command}\n{line}"
        return " ".join(text.split())

    return show


@pytest.mark.parametrize("target", TARGETS)
def test_recommend(shown, target):
    text = shown(f"recommend {target}")
    assert not SHORTHAND.search(text)
    assert not ("Fits." in text and ("no-fit" in text or "but the node has" in text))
    assert "not covered" in text or re.search(r"(Uses|Needs) (all \d+|\d+ of the \d+|\d+) GPUs", text)
    assert "not covered" in text or "What it is:" in shown(f"recommend {target} --verbose")


def test_a_narrower_terminal_loses_no_word(shown, monkeypatch):
    command = f"recommend {V41} --gpu mi355x --engine sglang --concurrency 8,256"
    narrow = shown(command)
    monkeypatch.setenv("COLUMNS", "60")
    assert shown(command).replace("\\ ", "") == narrow.replace("\\ ", "")
    assert "Host RAM The server needs at least 183 GiB" in narrow


@pytest.mark.parametrize("target", [f"{V41} --gpu mi355x", f"{V41} --gpu mi300x", f"{GLM} --gpu h100"])
def test_a_sweep_says_which_command_each_load_takes(shown, target):
    text = shown(f"recommend {target} --context 128k --concurrency 1,16,256")
    assert re.findall(r"\d+", " ".join(re.findall(r"For a concurrency of (.*?), [a-z]", text))) == [
        "1",
        "16",
        "256",
    ]
    assert not ("Fits." in text and "no-fit" in text)


def test_a_value_that_could_not_be_set_is_not_called_the_users(shown):
    assert "You chose this" not in shown(f"recommend {V41} --gpu h200 --set sparse_mla_kernel=gluon")
    assert "64: You chose this" in shown(f"recommend {V41} --gpu mi355x --set block_size=64")


def test_a_launch_that_caps_the_load_says_so(shown):
    assert "runs 64 of the 256 requests at once" in shown(f"recommend {V41} --gpu h100 --concurrency 256")


@pytest.mark.parametrize("gpu", ["mi355x", "h100"])
def test_check(shown, gpu):
    for name in ("serve.sh", "docker.sh", "compose.yaml", "deployment.yaml", "paste.txt"):
        assert not SHORTHAND.search(shown(f"check --gpu {gpu} {LAUNCHES / name}"))
        shown(f"check --gpu {gpu} --verbose {LAUNCHES / name}")


def test_the_summary_of_check_agrees_with_its_findings(shown, tmp_path):
    def checked(gpu, flags):
        (tmp_path / "a.sh").write_text(f"vllm serve deepseek-ai/DeepSeek-V4.1-Flash {flags}\n")
        return shown(f"check --gpu {gpu} --engine-version 0.35.0 {tmp_path / 'a.sh'}")

    assert "No known problem. Next, " in checked("h200", "-tp 8")
    assert "1 problem: the server will not start." in checked("h200", "-tp 8 --no-such-flag")
    unsure = checked("h100", "-tp 2 $EXTRA")
    assert "May not fit: With tensor parallel 2" in unsure
    assert "$EXTRA, which could override this." in unsure and "1 possible problem. Next, " in unsure
    assert "fix (tuning): " in checked("mi355x", "-tp 4")


def test_probe_fleet_diagnose_and_list(shown, tmp_path):
    pastes = sorted(path for path in (FIXTURES / "synthetic").iterdir())
    assert pastes
    for path in pastes:
        assert "GPUs" in shown(f"probe --verbose --node {path}")
    snapshots = f"{FIXTURES / 'real/h100-probe.json'} {FIXTURES / 'synthetic/snapshot-schema-1.json'}"
    for more in ("", "--verbose"):
        assert "1 node differed from the largest group." in shown(f"fleet report {snapshots} {more}")
    assert "cannot carry" in shown(f"export {V41} --gpu mi355x -o {tmp_path / 'a.env'}")
    (tmp_path / "log").write_text(logs.info("GPU KV cache size: 20,480,000 tokens"))
    assert "Tokens in the KV cache" in shown(f"diagnose {tmp_path / 'log'}")
    for kind in ("gpus", "models", "releases"):
        shown(f"list {kind}")


def test_selfcheck_names_no_engine_that_is_not_installed(shown, monkeypatch):
    monkeypatch.setattr("advisor.cli.selfcheck.live_node", lambda db: Node())  # whatever GPUs this host has
    text = shown("selfcheck --gpu h200")
    assert "vLLM was not found" in text and not re.search(r"\d+\.\d+\.\d+", text)


def test_help(shown):
    for command in ("", *cli.COMMANDS, "fleet probe", "fleet selfcheck", "fleet report"):
        assert "Usage:" in shown(f"{command} --help")
    assert not re.search(r"[a-z]\.\.\.", shown("--help") + shown("fleet --help")), "a summary is cut off"


@pytest.mark.parametrize("part", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_explain_leaves_nothing_unfilled(db, shown, part):
    shown("explain")
    for name in topic_names(db)[part::4]:
        assert not re.search(r"<[a-z_.]+>|\{[a-z_.]+\}|4\.001", shown(f"explain {name}")), name


def test_every_notice_has_an_example_or_values_for_its_placeholders(db):
    run = {code for sample in db.all(Sample) if sample.example for code in sample.codes}
    for notice in (each for each in db.all(Notice) if each.code not in run):
        values = {
            name
            for each in db.all(Sample)
            if notice.code in each.codes or not each.codes
            for name in each.values
        }
        assert values >= set(PLACEHOLDER.findall(notice.why + notice.fix)), (
            f"add {notice.code} to samples.yaml"
        )
    for sample in db.all(Sample):
        assert set(sample.codes) <= set(topic_names(db))
        assert not sample.example or sample.codes[0] in {
            each.code for each in findings_of(db, sample.example)
        }


@pytest.mark.parametrize("code", ["memory-no-fit", "mono-decode-renamed", "mono-decode-tp", "context-capped"])
def test_a_pasted_example_gets_the_message_that_explain_shows(shown, monkeypatch, code):
    text = shown(f"explain {code}").replace("\\ ", "")
    message = re.search(r" Example (.*?) (Fix|When|To see) ", text)[1]
    variables, command = re.search(
        r"run: ((?:\w+=\S+ )*)advisor (.*?) (?:\w+=\S+ )*(advisor |This launch|Read:|Measured)", text
    ).groups()[:2]
    for assignment in variables.split():
        monkeypatch.setenv(*assignment.split("="))
    assert message in shown(command)
