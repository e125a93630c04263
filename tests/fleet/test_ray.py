import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.fleet.ray_scenario import DEADLINE_S

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("ray"), pytest.mark.timeout(600)]

# The process namespace takes every Ray process with it when the scenario ends.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--mount-proc", "--kill-child"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    if not importlib.util.find_spec("ray"):
        pytest.skip("Ray is not installed")
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.run([*ISOLATED, "true"]).returncode:
        pytest.skip("a loopback-only network namespace cannot be made here (it needs unshare and ip)")
    folder = tmp_path_factory.mktemp("ray")
    command = [*ISOLATED, sys.executable, "-m", "tests.fleet.ray_scenario", folder]
    with tempfile.TemporaryDirectory() as short:  # pytest's folder is too long for a socket's path
        environ = {**os.environ, "RAY_TMPDIR": short}
        subprocess.run(command, check=True, cwd=Path(__file__).parents[2], env=environ, timeout=500)
    return json.loads((folder / "results.json").read_text())


def absences(result):
    return {
        node["ray_id"]: node["absence"]["status"] for node in result["report"]["nodes"] if "absence" in node
    }


def test_each_node_is_probed_once_with_its_gpus_unmasked(results):
    report = results["whole"]["report"]
    assert sorted((node["head"], len(node["gpus"])) for node in report["nodes"]) == [(False, 8)] * 3 + [
        (True, 0)
    ]
    assert [len(group["nodes"]) for group in report["groups"]] == [2, 1]
    (odd,) = report["odd"]
    assert results["ids"]["odd"] in odd["node"] and [each["trait"] for each in odd["differences"]] == [
        "driver"
    ]
    assert results["whole"]["exit"] == 1


def test_the_saved_lines_give_the_same_report(results):
    assert results["saved"]["report"] == {
        key: value for key, value in results["whole"]["report"].items() if key != "nodes"
    }


def test_selfcheck_runs_on_the_nodes_that_are_left(results):
    assert absences(results["selfcheck"])[results["ids"]["odd"]] == "dead"
    checked = [node["checks"] for node in results["selfcheck"]["report"]["nodes"] if node.get("gpus")]
    # The synthetic GPUs run no kernel, and that must never read as a pass.
    assert [{check["status"] for check in checks} for checks in checked] == [{"not-run"}] * 2
    assert results["selfcheck"]["exit"] == 3


def test_dead_and_slow_nodes_lose_no_other_result(results):
    ids, troubled = results["ids"], results["troubled"]
    assert absences(troubled) == {ids["odd"]: "dead", ids["doomed"]: "dead", ids["slow"]: "timed-out"}
    assert [len(group["nodes"]) for group in troubled["report"]["groups"]] == [2]
    assert troubled["exit"] == 3 and troubled["seconds"] < DEADLINE_S + 10


@pytest.mark.parametrize(("case", "message"), [("gone", "cannot reach"), ("local", "a running cluster")])
def test_no_cluster_is_one_line(results, case, message):
    result = results[case]
    assert (result["exit"], result["stderr"].count("\n"), result["seconds"] < 10) == (2, 1, True)
    assert message in result["stderr"]
