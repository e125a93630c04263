"""Checking a repository: folders, advisor.toml, waivers and the formats for CI. The files are synthetic."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.commands import advisor

MODEL = "deepseek-ai/DeepSeek-V4.1-Flash"
GOOD = f"vllm serve {MODEL} -tp 8\n"
BAD = f"vllm serve {MODEL} \\\n  -tp 3\n"
FAULT = "heads-not-divisible"
TOML = 'gpu = "h200"\nengine-version = "0.35.0"\n'


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Writes the files, runs the command in their folder, and gives its status and what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(files, *args):
        for name, text in {"advisor.toml": TOML, **files}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)
        done = advisor("check", *args)
        out = done.stdout
        return done.returncode, json.loads(out) if out.startswith("{") else out + done.stderr

    return run


def codes(document, key="findings"):
    return {each["code"] for each in document[key]}


def test_a_folder_is_walked_as_git_sees_it(check):
    subprocess.run(["git", "init", "-q"], check=True)
    ignores = {".gitignore": "build/\n*.old.sh\n/d/top.sh\n", "d/sub/.gitignore": "!kept.old.sh\nlocal*\n"}
    names = ["a.sh", "x.old.sh", "top.sh", "build/b.sh", "sub/kept.old.sh", "sub/local.sh", "sub/top.sh"]
    _, found = check({f"d/{name}": GOOD for name in names} | ignores, "--json", "d")
    by_git = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard", "*.sh"], text=True)
    assert [each["file"] for each in found["launches"]] == by_git.split() != []
    assert check({}, "d/build")[0] == 0  # named, so checked although it is ignored


def test_one_bad_file_hides_no_other(check):
    files = {
        "d/bad.sh": BAD,
        "d/broken.yaml": "image: vllm/vllm-openai\n  args: [",
        "d/service.yaml": "kind: Service\nmetadata: {name: vllm}\n",
        "d/unrelated.yaml": "a: [",
        "d/serve": f"#!/usr/bin/env bash\n{GOOD}",
        "d/README.md": BAD,
    }
    status, found = check(files, "--format", "json", "d")
    assert status == 2 and FAULT in codes(found)
    assert [each["file"] for each in found["launches"]] == ["d/bad.sh", "d/serve"]
    assert found["skipped"] == ["d/service.yaml", "d/unrelated.yaml"]
    assert [each["file"] for each in found["unreadable"]] == ["d/broken.yaml"]
    assert "Skipped 2 files with no launch. Could not read 1 file." in " ".join(check({}, "d")[1].split())
    assert check({"advisor.toml": TOML + 'exclude = ["broken.yaml"]'}, "d")[0] == 1


def test_nothing_to_judge_is_no_pass_unless_it_is_expected(check):
    files = {"d/service.yaml": "kind: Service\n", "good.sh": GOOD}
    assert [check(files, *args)[0] for args in (["d"], ["d/service.yaml"])] == [2, 2]
    assert check(files, "d/service.yaml", "good.sh")[0] == 0
    status, text = check(files, "--allow-empty", "d/service.yaml")
    assert status == 0 and "known problem" not in text


def test_another_engine_is_not_judged_until_it_is_waived(check):
    files = {"d/a.sh": GOOD, "d/b.sh": f"trtllm-serve {MODEL}\n"}
    status, text = check(files, "d")
    assert status == 3 and "d/b.sh: not fully judged" in text
    assert check(files, "d", "--ignore", "engine-not-covered")[0] == 0


def test_a_folder_is_not_blamed_for_a_machine_without_gpus(check, monkeypatch):
    from advisor.probe.sources import live_node

    monkeypatch.setattr("advisor.target.resolve.live_node", lambda db, root: live_node(db, Path.cwd()))
    status, found = check({"d/a.sh": GOOD, "advisor.toml": ""}, "--json", "d")
    assert status == 3 and "gpu-not-named" in codes(found)


def test_settings_go_by_path_and_the_command_line_wins(check, monkeypatch):
    files = {"advisor.toml": TOML + '[[override]]\nfiles = ["d/amd/**"]\ngpu = "mi355x"\n'}
    files |= {"d/amd/a.sh": GOOD, "d/b.sh": GOOD}

    def gpus(*args):
        return [each["gpu"] for each in check(files, "--json", *args)[1]["launches"]]

    assert gpus("d") == ["MI355X", "H200"]
    assert gpus("d", "--gpu", "h100") == ["H100 SXM"] * 2
    monkeypatch.chdir("d/amd")
    from advisor.check.project import find_project

    assert len(find_project().tables_for(Path("a.sh"))) == 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('gpus = "many"', "advisor.toml: gpus takes a whole number"),
        ('engine-verison = "1"', "Did you mean engine-version?"),
        ('python = "./run"', "would run a program"),
        ("gpu = h200", "not valid TOML"),
        ('ignore = ["heads-not-divisable"]', f"Did you mean {FAULT}?"),
        ('[[override]]\ngpu = "h200"', "needs its files"),
        ('[override]\nfiles = ["a"]', "[[override]]"),
        ('gpu = "h2000"', "settings of advisor.toml"),
        ("strict = 1", "true or false"),
    ],
)
def test_a_mistake_in_the_project_file_is_named(check, text, said):
    status, printed = check({"advisor.toml": text, "a.sh": GOOD}, "a.sh")
    assert status == 2 and said in printed


POD = f"""\
kind: Pod
spec:
  containers:
  # advisor: ignore {FAULT}
  - image: vllm/vllm-openai:v0.35.0
    args:
    - {MODEL}
    - -tp=3
    resources: {{limits: {{nvidia.com/gpu: 8}}}}
"""


@pytest.mark.parametrize(
    ("files", "args"),
    [
        ({"a.sh": BAD}, ["--ignore", FAULT]),
        ({"a.sh": BAD, "advisor.toml": f'{TOML}ignore = ["{FAULT}"]'}, []),
        ({"a.sh": f"# advisor: ignore {FAULT} because of our patch\n\n{BAD}"}, []),
        ({"a.sh": f"{BAD.rstrip()}  #Advisor:ignore {FAULT.upper()}\n"}, []),
        ({"a.yaml": POD}, []),
    ],
)
def test_a_waived_finding_is_listed_apart_and_does_not_count(check, files, args):
    status, found = check(files, "--json", next(iter(files)), *args)
    assert status == 0 and codes(found, "waived") == {FAULT}
    assert not codes(found) & {FAULT, "waiver-unused"}


def test_a_comment_reaches_no_further_than_its_command(check):
    script = f"# advisor: ignore {FAULT}, no-such-code\n{GOOD}{BAD}"
    status, found = check({"a.sh": script}, "--json", "a.sh", "--ignore", "flag-unknown")
    notes = [(each["code"], each["line"]) for each in found["findings"] if each["code"].startswith("waiver")]
    assert status == 1 and notes == [("waiver-unused", 1), ("waiver-unknown", 1), ("waiver-unused", None)]


def test_a_waived_finding_is_not_repaired(check):
    script = f"SGLANG_USE_AITER=1 {GOOD}"
    check({"a.sh": script}, "--write", "a.sh", "--ignore", "variable-of-other-engine")
    assert Path("a.sh").read_text() == script
    check({}, "--write", "a.sh")
    assert Path("a.sh").read_text() != script


def test_two_files_of_one_deployment_are_compared(check):
    start = "sglang serve {} --tp 8 --disaggregation-mode {}\n".format
    files = {"d/p.sh": start(MODEL, "prefill"), "d/d.sh": start("zai-org/GLM-5.3", "decode")}
    options = ("--json", "--engine-version", "1.0.1")
    alone = {code for name in files for code in codes(check(files, *options, name)[1])}
    assert codes(check(files, *options, "d")[1]) > alone


def test_many_files_give_the_same_report_in_several_processes(check, monkeypatch):
    files = {f"d/{number:02}.sh": BAD if number % 2 else GOOD for number in range(9)} | MIXED
    one = check(files, "--json", "d")
    monkeypatch.setattr("advisor.check.gate.FILES_PER_PROCESS", 2)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    assert check(files, "--json", "d") == one


MIXED = {"d/a b,c.sh": BAD, "d/pod.yaml": POD, "d/x.yaml": "vllm: [", "d/y.sh": f"trtllm-serve {MODEL}\n"}


def test_sarif_places_every_result(check):
    status, log = check(MIXED, "--format", "sarif", "d")
    (run,) = log["runs"]
    assert status == 2 and not run["invocations"][0]["executionSuccessful"]
    assert all(result["locations"] for result in run["results"])
    live, waived = (result for result in run["results"] if result["ruleId"] == FAULT)
    place = live["locations"][0]["physicalLocation"]
    assert (live["level"], place["artifactLocation"]["uri"]) == ("error", "d/a%20b%2Cc.sh")
    assert place["region"]["startLine"] == 2 and waived["suppressions"][0]["kind"] == "inSource"


@pytest.mark.skipif(not os.environ.get("ADVISOR_SARIF_SCHEMA"), reason="ADVISOR_SARIF_SCHEMA is not set")
def test_sarif_follows_the_published_schema(check):
    import jsonschema

    schema = json.loads(Path(os.environ["ADVISOR_SARIF_SCHEMA"]).read_bytes())
    jsonschema.validate(check(MIXED, "--format", "sarif", "d", "--ignore", "flag-unknown")[1], schema)


def test_an_annotation_is_one_line_whatever_the_file_is_called(check):
    _, text = check({"d/a,b\n::error::.sh": BAD}, "--format", "github", "d")
    annotation, *others, summary = text.splitlines()
    assert all(" file=d/a%2Cb%0A" in line for line in others)
    assert annotation.startswith("::error file=d/a%2Cb%0A%3A%3Aerror%3A%3A.sh,line=2,")
    assert summary == "Checked 1 file: 1 with problems."
