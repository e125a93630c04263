"""Judge a file of `selfcheck --report` again, with today's rules: python -m tests.selfcheck.replay FILE.

It prints the report, and the adapters that passed on an architecture where they had not before.
A file that is put in reports/ becomes a test.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from advisor.catalog.store import Catalog
from advisor.probe.node import Device
from advisor.recommend.advice import PlannedTarget
from advisor.render.selfcheck import print_report
from advisor.selfcheck import verdicts
from advisor.selfcheck.protocol import Ceiling
from advisor.selfcheck.results import Check, Report


@dataclass
class Sent:
    target: PlannedTarget
    versions: dict[str, str | None]
    devices: tuple[Device, ...]
    ceilings: dict[int, Ceiling]
    observed: tuple[Check, ...]
    statuses: list[str]
    exit_status: int
    seconds: float
    synthetic: str = ""  # how a file was made that no GPU gave


def replay(db, path):
    sent = TypeAdapter(Sent).validate_json(path.read_bytes())
    checks = verdicts.judged(db, sent.devices, sent.observed)
    findings = tuple(verdicts.conclusions(db, sent.devices, checks))
    engine = sent.target.engine
    installed = f"{engine} {sent.versions[engine]}" if engine in sent.versions else None
    return sent, Report(
        sent.target, sent.devices, sent.ceilings, checks, None, findings, sent.seconds, installed
    )


def first_passes(report):
    """The adapters whose own checks all passed, and had never done so on this architecture."""
    alone = [check for check in report.checks if len(check.adapters) == 1 and check.standing.level != "ran"]
    passed, others = (
        {check.adapters[0] for check in alone if (check.outcome.status == "pass") == wanted}
        for wanted in (True, False)
    )
    return sorted(passed - others)


if __name__ == "__main__":
    sent, report = replay(Catalog(), Path(sys.argv[1]))
    print_report(report, verbose=True)
    print(
        sent.synthetic or f"First passes on {sent.target.arch}: {', '.join(first_passes(report)) or 'none'}"
    )
