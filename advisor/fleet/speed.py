"""Nodes whose kernels are slower than those of their like."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence

from advisor.fleet.members import Member
from advisor.support.records import record

SLOW = 1.25  # times the typical node's time


@record
class Slowness:
    member: Member
    check: str
    time_us: float
    typical_us: float


def slow_members(members: Sequence[Member]) -> Iterator[Slowness]:
    """Each slow node's worst check. A node is as slow as its slowest GPU, since all ranks wait for it."""
    times = [_times(member) for member in members]
    samples = defaultdict(list)
    for own in times:
        for check, time in own.items():
            samples[check].append(time)
    typical = {check: statistics.median_low(values) for check, values in samples.items()}
    for member, own in zip(members, times, strict=True):
        ratio, check = max(
            ((time / typical[check], check) for check, time in own.items()), default=(0, ("", ""))
        )
        if ratio > SLOW:
            yield Slowness(member, check[0], own[check], typical[check])


def _times(member: Member) -> dict[tuple[str, str], float]:
    times: dict[tuple[str, str], float] = {}
    for check in member.checks or ():
        if check.status == "pass" and check.time_us:
            key = (check.name, check.kernel or "")
            times[key] = max(times.get(key, 0), check.time_us)
    return times
