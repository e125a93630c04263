"""Text output ends with a command that fits the result, and that works when it is pasted."""

import json
import shlex
from pathlib import Path

import pytest

from advisor import cli
from tests.docs.test_examples import LOG, parse
from tests.support.commands import advisor
from tests.support.nodes import stand_ins
from tests.verify.proxy import listening
from tests.verify.stand_in import StandIn

V41 = "vllm serve deepseek-ai/DeepSeek-V4.1-Flash -tp 4"
AMD = "--gpu mi355x --engine-version 0.36.0"
PLAN = "--model glm-5.3 --gpu h200"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in an empty folder on a synthetic H100 node, and gives its status and output."""
    monkeypatch.chdir(tmp_path)
    for name, value in {**stand_ins(nvml={}), "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)

    def run(line):
        done = advisor(*shlex.split(line)[1:])
        out, err = done.stdout, done.stderr
        return done.returncode, out + err if "\nNext, " in err else err + out

    return run


@pytest.fixture
def step(run):
    """Runs a command, and gives the one that it ends with."""
    Path("old.sh").write_text(f"export VLLM_ROCM_USE_AITER=1 VLLM_ROCM_MONO_DECODE=1\n{V41}\n")

    def step(line):
        status, output = run(line)
        assert status != 2 and output.count("\nNext, ") == 1, f"{line}\n{output}"
        lines = output.partition("\nNext, ")[2].partition(":\n  advisor")[2].splitlines()
        assert all(len(each) <= 80 for each in lines)
        following = shlex.join(["advisor", *shlex.split("\n".join(lines).replace("\\\n", ""))])
        parse(following)
        return following

    return step


@pytest.mark.parametrize(
    ("first", "path"),
    [
        (f"recommend {PLAN} -- --port 9000", ["export", "rehearse", "rehearse --download"]),
        (f"recommend {PLAN} --tp 1", [f"recommend {PLAN}", "export"]),
        (f"export {PLAN}", [f"export {PLAN} --format shell"]),
        ("probe", ["recommend --model"]),
        ("recommend --model deepseek-v4-flash", ["export", "selfcheck --model deepseek-v4-flash --tp"]),
        ("recommend --model glm-5.3 --gpu a100", ["list gpus", "recommend"]),
        ("recommend --model glm-5.3 --sysroot .", ["probe"]),
        (f"check {AMD} old.sh", ["check --diff", "check --write", f"rehearse {AMD} old.sh"]),
        (f"check {AMD} -- VLLM_ROCM_USE_AITER=1 {V41}", ["check --fix", "rehearse", "rehearse --download"]),
        (f"check --gpu h200 -- {V41} --block-size 128", ["recommend --model deepseek-v4.1-flash", "export"]),
        (f"diagnose {LOG} --gpu h200", ["check --gpu h200 ."]),
        ("explain", ["explain mono_decode", "recommend"]),
    ],
)
def test_each_step_leads_to_the_next(step, first, path):
    line = step(f"advisor {first}")
    for number, expected in enumerate(path, 1):
        assert line.startswith(f"advisor {expected}")
        line = step(line) if number < len(path) else line


def test_verify_widens_what_it_tests(step):
    with listening(StandIn()) as url:
        real = step(f"advisor verify {url} --gpu h200 --only recall --seed 1 --dry-run")
        assert real == f"advisor verify {url} --gpu h200 --only recall --seed 1"
        assert step(real) == f"advisor verify {url} --gpu h200"


def test_the_block_size_is_blamed_only_if_it_is_the_cause(run):
    cause = "The cause is the block size"
    assert cause in " ".join(run(f"advisor check --gpu h200 -- {V41} --block-size 128")[1].split())
    crowded = " ".join(run(f"advisor check --gpu h100 -- {V41} --block-size 128")[1].split())
    assert "memory-no-fit" in crowded and cause not in crowded


def test_a_step_replaces_no_file(step):
    Path("serve-glm-5.3.sh").write_text("mine")
    step(step(f"advisor recommend {PLAN} -- --served-model-name 'my chat'"))
    assert Path("serve-glm-5.3.sh").read_text() == "mine"
    assert "--served-model-name 'my chat'" in Path("serve-glm-5.3-2.sh").read_text()


def test_an_example_of_a_gpu_is_never_used_to_change_a_file(step, monkeypatch):
    monkeypatch.setenv("STAND_IN_NVML", json.dumps({"faults": {"Init": "LibraryNotFound"}}))
    assert step("advisor check --write --safe old.sh") == "advisor check --gpu mi355x old.sh"
    assert step("advisor recommend --model glm-5.3") == "advisor recommend --gpu mi355x --model glm-5.3"


def test_the_options_of_advisor_toml_reach_rehearse(step):
    Path("advisor.toml").write_text('gpu = "h200"\nengine-version = "0.35.0"\n')
    Path("new.sh").write_text(V41)
    assert step("advisor check new.sh") == "advisor rehearse --gpu h200 --engine-version 0.35.0 new.sh"


@pytest.mark.parametrize("command", [f"recommend {PLAN} --", f"check --gpu h200 -- {V41}"])
def test_a_secret_is_not_repeated(step, command):
    assert step(f"advisor {command} --api-key one two").endswith(" --")


def test_output_for_programs_has_no_step(run, step):
    for line in (f"recommend {PLAN} --json", f"check {AMD} old.sh --format sarif", "list gpus --json"):
        assert json.loads(run(f"advisor {line}")[1])
    assert json.loads(run("advisor check --engine trtllm --format json old.sh")[1])["findings"]
    assert "Next" not in run(f"advisor check {AMD} old.sh --format github")[1]


def test_help_puts_each_command_under_a_job(run):
    text = run("advisor help")[1]
    assert "Plan a launch:\n  recommend " in text and all(f"\n  {name} " in text for name in cli.COMMANDS)
    assert "\n  report " in run("advisor fleet")[1]
    assert "list[" not in (page := run("advisor export -h")[1]) and "The layout:\n  --goal" in page


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"check {V41}", "Put -- before"),
        ("check vllm serve zai-org/GLM-5.3", "Put -- before"),
        (f"rehearse '{V41}'", "Put -- before"),
        ("recommend glm-5.3", "--model"),
        (f"recommend {PLAN} --block-size 64", "goes after --"),
        ("recommend --model . --gpu h200", "no config.json"),
        ("fleet report", "See `advisor fleet report --help`."),
        ("list gpu", "gpus, models or releases"),
        (f"export {PLAN} -o missing/file", "cannot write"),
    ],
)
def test_a_slip_gets_one_line(run, line, said):
    status, output = run(f"advisor {line}")
    assert (status, output.count("\n")) == (2, 1) and said in output
