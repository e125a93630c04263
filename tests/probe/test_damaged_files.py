"""Seeded fuzzing: a damaged file is read, or refused in one line. ADVISOR_FUZZ multiplies the runs."""

import json
import os
import random
from dataclasses import replace

import pytest

from advisor.checkpoints.files import INDEX
from advisor.checkpoints.identify import identify
from advisor.diagnose import diagnose
from advisor.errors import InputError, exit_status
from advisor.fleet.members import read_members
from advisor.fleet.report import build_report
from advisor.memory import estimate, fit_findings
from advisor.probe.live.replies import TOPOLOGY
from advisor.probe.sources import node_from_file
from advisor.render.diagnosis import diagnosis_json, print_diagnosis
from advisor.render.fleet import fleet_json, print_fleet
from advisor.render.memory import fit_json
from advisor.render.node import node_json, print_node
from tests.support import logs
from tests.support.configs import config_for
from tests.support.nodes import FIXTURES, MI300X, kfd_files
from tests.support.pastes import damaged_json, damaged_text
from tests.support.pools import deployment

RUNS = 40 * int(os.environ.get("ADVISOR_FUZZ", "1"))
SNAPSHOT = json.loads((FIXTURES / "synthetic/snapshot-schema-1.json").read_text())


def fuzz(path, text, use, runs=RUNS):
    """`use` must take some of the damaged files, or the readers behind the first check are not tried."""
    source, taken = random.Random(text), 0
    for _ in range(runs):
        whole = text.startswith(("{", "[")) and source.random() < 0.7
        damaged = damaged_json(json.loads(text), source) if whole else damaged_text(text, source)
        path.write_text(damaged, encoding="utf-8")
        try:
            use()
            taken += 1
        except InputError as error:
            assert "\n" not in str(error)
    assert taken


def node_files():
    tree = {path.removeprefix(f"{TOPOLOGY}/"): text for path, text in kfd_files([MI300X], 2).items()}
    saved = {path.name: path.read_text() for path in FIXTURES.glob("*/*") if path.parent.name != "libraries"}
    return saved | {"kfd.json": json.dumps(tree)}


@pytest.mark.parametrize("name", sorted(node_files()))
def test_nodes(db, tmp_path, name):
    def use():
        node = node_from_file(db, tmp_path / name)
        assert (node.hardware(db) is None) == bool(exit_status(node.findings))
        json.dumps(node_json(node), allow_nan=False)
        print_node(node, verbose=True)

    fuzz(tmp_path / name, node_files()[name], use)


def test_fleets(db, tmp_path):
    checked = SNAPSHOT | {"checks": [{"name": "decode", "status": "pass", "time_us": 9.5}]}
    (tmp_path / "good.json").write_text(json.dumps(checked))

    def use():
        report = build_report(db, read_members(db, [tmp_path]), lambda node: None)
        assert any(member.origin.endswith("good.json") and member.node for member in report.members)
        json.dumps(fleet_json(report), allow_nan=False)
        print_fleet(report, verbose=True)

    fuzz(tmp_path / "other.json", json.dumps(checked), use, 5 * RUNS)


@pytest.mark.parametrize(
    "model", ["deepseek-v4.1-flash", "deepseek-v4-pro", "glm-5.2", "glm-5.3-flash", "minimax-m3.1-flash"]
)
@pytest.mark.parametrize("name", ["config.json", INDEX])
def test_checkpoints(db, tmp_path, model, name):
    files = {"config.json": config_for(db, model), INDEX: {"metadata": {"total_size": 5 * 10**11}}}
    for each, document in files.items():
        (tmp_path / each).write_text(json.dumps(document))

    def use():
        given = replace(deployment(db, model, "H200", 8), checkpoint=identify(db, str(tmp_path)))
        json.dumps(fit_json(estimate(db, given)), allow_nan=False)
        fit_findings(db, given)

    fuzz(tmp_path / name, json.dumps(files[name]), use, RUNS // 2)


def test_logs(db, tmp_path):
    def use():
        found = diagnose(db, tmp_path / "log")
        json.dumps(diagnosis_json(found))
        print_diagnosis(db, found, verbose=True)

    record = json.dumps({"log": "vllm: error: unrecognized arguments: --x\n"})
    sizes = logs.info("GPU KV cache size: 20,480,000 tokens")
    fuzz(
        tmp_path / "log",
        f"{logs.START}{sizes}{record}\n{logs.worker_crash('OSError: Segmentation fault')}",
        use,
    )
