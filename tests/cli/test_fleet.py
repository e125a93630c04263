import json
import shlex
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from advisor.cli import fleet
from advisor.fleet.ray_driver import run_advisor
from tests.bench.fleet import write_snapshots
from tests.support.commands import advisor
from tests.support.nodes import stand_ins


def test_report(tmp_path):
    files = write_snapshots(tmp_path / "nodes", 100)
    done = advisor("fleet", "report", "--json", *files)
    report = json.loads(done.stdout)
    assert (done.returncode, report["schema"], [len(group["nodes"]) for group in report["groups"]]) == (
        1,
        1,
        [97, 2, 1],
    )
    assert report["odd"][-1] == {
        "node": "node00096",
        "differences": [{"trait": "gpu_count", "value": "7", "usual": "8"}],
    }
    assert all(group["recommendation"]["command"][:2] == ["vllm", "serve"] for group in report["groups"])

    shown = advisor("fleet", "report", tmp_path / "nodes", "--model", "minimax-m3").stdout
    assert shown.startswith("This report covers 100 nodes, in 3 groups of identical nodes.\n3 nodes differed")
    assert "driver 6.14.0 instead of 6.16.13" in shown and shown.count("vllm serve") == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["report", "absent.json"], "cannot read absent.json"),
        (["report", "absent.json", "--gpu", "h100"], "do not apply"),
        (["report", "absent.json", "--model", "no-such-model"], "unknown model"),
    ],
)
def test_bad_input_is_one_line(arguments, message):
    done = advisor("fleet", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_the_manuals_job_fits_the_kubernetes_schema_and_its_output_is_read(tmp_path):
    import kubernetes_validate

    manual = (Path(__file__).parents[2] / "docs/layouts.md").read_text()
    job = yaml.safe_load(manual.partition("```yaml")[2].partition("```")[0])
    kubernetes_validate.validate(job, kubernetes_validate.latest_version(), strict=True)
    (container,) = job["spec"]["template"]["spec"]["containers"]
    program, *arguments = shlex.split(container["command"][-1].partition(";")[0].replace("$NODE", "gpu-7"))
    printed = advisor(*arguments, environ=stand_ins(nvml={})).stdout
    done = advisor("fleet", "report", "-", "--json", stdin=f"[pod/advisor-probe-0/probe] {printed}")
    assert (program, json.loads(done.stdout)["groups"][0]["nodes"]) == ("advisor", ["gpu-7"])


@pytest.mark.parametrize(("options", "whole", "each"), [([], 1800, 300), (["--timeout", "6000"], 6000, 1000)])
def test_a_nodes_checks_get_a_share_of_the_timeout(monkeypatch, options, whole, each):
    asked = []
    monkeypatch.setattr(fleet, "gather", lambda *arguments: asked.extend(arguments) or [])
    CliRunner().invoke(fleet.app, ["selfcheck", "--ray", "unused", *options])
    assert asked[2] == whole and f"--timeout={each}" in asked[1][1]


def test_a_node_is_told_to_stop_in_time_to_reply():
    assert run_advisor("printenv", ["ADVISOR_SELFCHECK_DEADLINE"], 1800)["stdout"] == "1770\n"
