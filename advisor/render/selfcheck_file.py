"""The file of `selfcheck --report`, which leaves the site. Only what is listed here goes into it."""

import json
from dataclasses import asdict, replace

from advisor import __version__
from advisor.probe.node import Node
from advisor.render.documents import SCHEMA
from advisor.selfcheck.anonymous import Anonymizer
from advisor.selfcheck.results import Check, Report
from advisor.selfcheck.runner import Setup

_DEVICE_FIELDS = (
    "index",
    "vendor",
    "arch",
    "product",
    "device_id",
    "compute_units",
    "memory_mib",
    "memory_used_mib",
    "partition",
    "memory_partition",
    "virtual",
)


def report_file(report: Report, node: Node, setup: Setup) -> bytes:
    """The checks as they were observed, so that they can be judged again, and how they were judged here."""
    install, target = setup.install, report.target
    places = (target.model, setup.python, install and install.python, install and install.path)
    anonymizer = Anonymizer(places)

    def observed(check: Check) -> dict[str, object]:
        reason, traceback = check.outcome.reason, check.outcome.traceback
        if traceback and not traceback.startswith(("Traceback", "Stack", "Programs")):
            traceback = traceback.partition(" ")[2]  # a long one was cut, perhaps in the middle of a name
        outcome = replace(
            check.outcome, reason=anonymizer.text(reason), traceback=traceback and anonymizer.text(traceback)
        )
        return asdict(replace(check, outcome=outcome))

    versions = {"driver": node.driver, "runtime": node.runtime}
    if install:
        versions |= {install.name: install.version, **install.packages}
    document = {
        "schema": SCHEMA,
        "kind": "selfcheck-report",
        "advisor": __version__,
        "versions": {name: version and anonymizer.label(version) for name, version in versions.items()},
        "target": asdict(
            replace(target, model=target.model_name, engine_version=anonymizer.label(target.engine_version))
        ),
        "decisions": report.decisions,
        "seed": setup.seed,
        "timeout": setup.timeout,
        "seconds": round(report.seconds, 1),
        "devices": [{name: getattr(each, name) for name in _DEVICE_FIELDS} for each in report.devices],
        "ceilings": {index: asdict(ceiling) for index, ceiling in report.ceilings.items()},
        "observed": [observed(check) for check in report.observed],
        "statuses": [check.outcome.status for check in report.checks],
        "exit_status": report.exit_status,
    }
    return f"{json.dumps(document, indent=1)}\n".encode()
