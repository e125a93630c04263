"""`selfcheck --report`. Every name, path and secret here is made up."""

import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from advisor.selfcheck.anonymous import Anonymizer
from advisor.support.secrets import MASK
from tests.selfcheck.replay import first_passes, replay
from tests.selfcheck.stand_in import interpreter, rule
from tests.support.commands import advisor
from tests.support.engines import VLLM, record, write
from tests.support.nodes import stand_ins

REPORTS = Path(__file__).with_name("reports")


@pytest.fixture
def anonymizer(monkeypatch):
    monkeypatch.setattr(os, "uname", lambda: SimpleNamespace(nodename="Quux-17.wombat.example"))
    for name, value in {
        "USER": "wombat",
        "SLURM_JOB_NODELIST": "quux[1-4]",
        "MY_TOKEN": "wombat9876",
    }.items():
        monkeypatch.setenv(name, value)
    return Anonymizer(["quux-labs/finetune", "/data/quux team/venv"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'File "/srv/quux env/lib/python3.12/site-packages/aiter/mla.py", line 5',
            'File "<path>/aiter/mla.py", line 5',
        ),
        ('File "/work/vllm/quux/vllm/v1/ops.py", line 5', 'File "<path>/vllm/v1/ops.py", line 5'),
        ('File "/opt/quux/lib/python3.12/subprocess.py"', 'File "<path>/subprocess.py"'),
        ('File "/work/quux/patch.py"', 'File "<path>"'),
        ("/bin/sh: 1: /apps/quux/bin/nvcc: not found", "<path>/sh: 1: <path>/nvcc: not found"),
        ("c++ -I/apps/quux/include -o ../quux/a.o --root=~bob/x", "c++ <path> -o <path> --root=<path>"),
        ("see lab/quux/notes, >/quux and /mnt/quux lab/x", "see <path>, ><path> and <path>"),
        ("Cannot start /data/quux team/venv/bin/python: gone", "Cannot start <path>: gone"),
        ("no quux-labs/finetune here", "no <path> here"),
        ("quux-17:4242 of quux[1-4], torchinductor_wombat", "<name>:4242 of <name>, torchinductor_<name>"),
        ("at 10.1.2.3:80, fd00::1:2, nfs.quux.internal", "at <address>:80, <address>, <address>"),
        ("bob@quux got https://quux/simple", "<address> got <address>"),
        ("rejected wombat9876", f"rejected {MASK}"),
    ],
)
def test_what_names_a_site_is_taken_out(anonymizer, text, expected):
    assert anonymizer.text(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "TypeError: aiter.mla.mla_decode_fwd() got an unexpected keyword argument 'work_meta_data'",
        "out = (q @ k.T) / scale // 2 + a[1:2], 378 GB/s, std::vector<int>, torch 2.11.0+rocm7.2",
    ],
)
def test_what_explains_a_failure_stays(anonymizer, text):
    assert anonymizer.text(text) == text


def test_the_file_names_no_site_and_is_judged_as_the_run_was(db, tmp_path):
    site = tmp_path / "quux lab"
    write(site / "packages", {**VLLM, **record("vllm", "0.35.0+wombat")})
    python = interpreter(site, rule("raise", job="top-k", source="engine"), rule("build", job="retrieval"))
    secret = "hf_abcdefghijklmnopqrstuvwxyz012345"
    error = f"{os.uname().nodename}: wombat cannot read {site}/weights with {secret}"
    environ = {**stand_ins(nvml={"count": 1}), "USER": "wombat", "STAND_IN_ERROR": error, "PATH": "/nothing"}
    arguments = ["--python", python, "--engine-path", site / "packages", "--tp", "8", "--json"]
    done = advisor("selfcheck", *arguments, "--report", file := tmp_path / "report.json", environ=environ)
    text = file.read_text()
    private = ("quux", " lab", "wombat", secret, str(tmp_path), str(Path(__file__).parents[2]), "pci_address")
    assert [word for word in private if word in text] == []
    assert "RuntimeError: <name>: <name> cannot read <path> with" in text
    report = replay(db, file)[1]
    printed = json.loads(done.stdout)["checks"]
    assert [(each.outcome.status, each.doubt) for each in report.checks] == [
        (each["status"], each["doubt"]) for each in printed
    ]
    assert (report.exit_status, done.returncode) == (1, 1)
    assert "build-tool" in {each["doubt"] for each in printed}


@pytest.mark.parametrize("path", sorted(REPORTS.glob("*.json")), ids=lambda path: path.stem)
def test_a_report_that_was_sent_is_still_judged_the_same(db, path):
    sent, report = replay(db, path)
    assert ([check.outcome.status for check in report.checks], report.exit_status) == (
        sent.statuses,
        sent.exit_status,
    )


def test_a_replay_names_the_adapters_that_passed_for_the_first_time(db):
    sent, report = replay(db, REPORTS / "synthetic-mi355x.json")
    assert sent.synthetic and "vllm-rocm-mxfp4" in first_passes(report)
    assert "vllm-gluon-v41" not in first_passes(report)
