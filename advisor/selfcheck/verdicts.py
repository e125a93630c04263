"""What the children's outcomes prove. A check fails only where the node or its build must be at fault.

A missing build tool, a compiler that is still running, a fault of the host, or a call that has never passed
on this architecture makes it `not-run`, and `doubt` says which. It fails all the same if an identical GPU
passes it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.catalog.excuses import Excuse
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.probe.node import Device
from advisor.selfcheck import speed
from advisor.selfcheck.results import Check
from advisor.support.secrets import redact

_IN_USE_MIB = 2048  # more than a driver keeps for itself


def judged(db: Catalog, devices: Sequence[Device], observed: Sequence[Check]) -> tuple[Check, ...]:
    """A failure that has another explanation is not-run, unless an identical GPU passed the same check."""
    checks = []
    for check in observed:
        outcome = check.outcome
        doubt, why = _doubt(db, observed, check)
        if doubt and passed_by_twin(devices, observed, check):
            again = ", and a second try here ended in the same way" if check.second_try else ""
            doubt, outcome = (
                None,
                replace(outcome, reason=f"{outcome.reason} An identical GPU passed{again}."),
            )
        elif doubt:
            outcome = replace(outcome, status="not-run", reason=f"{outcome.reason} {why}")
        checks.append(replace(check, outcome=outcome, doubt=doubt))
    return tuple(checks)


def passed_by_twin(devices: Sequence[Device], checks: Sequence[Check], check: Check) -> bool:
    kinds: dict[int | None, object] = {device.index: _kind(device) for device in devices}
    return any(
        (other.source, other.name, other.outcome.status) == (check.source, check.name, "pass")
        and kinds.get(other.device) == kinds.get(check.device)
        for other in checks
    )


def excuse(db: Catalog, checks: Sequence[Check], check: Check) -> tuple[str, str] | None:
    """The name and the words of what kept a failed check from its kernel, if something did."""
    if check.outcome.status != "fail":
        return None
    # GPUs that ran out of time together may have been waiting for one compiler, behind any kind of lock.
    late = [
        each
        for each in checks
        if each.outcome.timed_out and (each.source, each.name) == (check.source, check.name)
    ]
    tracebacks = (
        each.outcome.traceback or "" for each in (check, *(late if check.outcome.timed_out else ()))
    )
    lines = [check.outcome.reason, *(line for each in tracebacks for line in reversed(each.splitlines()))]
    for entry in db.all(Excuse):
        for line in lines:
            if any(re.search(pattern, line, re.IGNORECASE) for pattern in entry.patterns):
                clue = redact(line.strip())[-200:].rstrip(".")
                known = clue in check.outcome.reason
                return entry.name, entry.reason if known else f"{entry.reason} The sign of it: {clue}"
    return None


def _doubt(db: Catalog, checks: Sequence[Check], check: Check) -> tuple[str | None, str]:
    if found := excuse(db, checks, check):
        return found
    if check.outcome.status == "fail" and check.beyond_launch:
        return "beyond-launch", check.beyond_launch
    standing = check.standing
    if check.outcome.status == "fail" and check.outcome.started and standing and standing.level != "ran":
        return "untried", f"That proves nothing against this node, because {standing.summary}"
    return None, ""


def _kind(device: Device) -> tuple[object, ...]:
    return device.product, device.compute_units


def conclusions(db: Catalog, devices: Sequence[Device], checks: Sequence[Check]) -> Iterator[Finding]:
    """What the judged checks say together."""
    kernels = [(each, each.device) for each in checks if each.outcome.function and each.device is not None]

    def having(source: str, status: str) -> set[int]:
        return {index for each, index in kernels if (each.source, each.outcome.status) == (source, status)}

    in_use = {device.index for device in devices if (device.memory_used_mib or 0) > _IN_USE_MIB}
    unsure = {index for each, index in kernels if each.doubt and each.source == "builtin"}
    sound = having("builtin", "pass") - having("builtin", "fail") - unsure
    for code, indexes in (
        ("selfcheck-gpu-suspect", having("builtin", "fail")),
        ("selfcheck-build-suspect", having("engine", "fail") & sound),
        ("selfcheck-inconclusive", {index for each, index in kernels if each.doubt == "untried"}),
        ("selfcheck-gpu-in-use", (having("engine", "pass") | sound) & in_use),
    ):
        if indexes:
            yield notice(db, code, devices=f"GPU {', '.join(map(str, sorted(indexes)))}")
    for kind in dict.fromkeys(map(_kind, devices)):
        siblings = {each.index for each in devices if _kind(each) == kind} - in_use
        for index, ratios in speed.slow_devices(c for c in checks if c.device in siblings).items():
            ratio = f"{max(ratios.values()):.1f}"
            yield notice(db, "selfcheck-slow-gpu", device=index, ratio=ratio, checks=", ".join(ratios))
