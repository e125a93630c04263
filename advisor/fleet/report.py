"""Groups of identical nodes, how the odd ones differ, and one recommendation for each group.

Within a group, a node is slow when its slowest GPU takes over 1.25 times the median node's time for some
check. A group's launch is planned for its node with the least host memory, and does not affect the exit
status.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.errors import NOT_COVERED, Unsupported, exit_status
from advisor.findings import Finding, by_seriousness
from advisor.fleet.members import Member
from advisor.fleet.speed import Slowness, slow_members
from advisor.fleet.traits import Traits, traits
from advisor.probe.node import Node
from advisor.recommend.advice import Advice
from advisor.support.records import record

NAMES_SHOWN = 8


@record
class Difference:
    trait: str
    value: str | None
    usual: str | None

    def __str__(self) -> str:
        words = self.trait.replace("_", " ").replace("gpu", "GPU")
        return f"{words} {self.value or 'unknown'} instead of {self.usual or 'unknown'}"


@record
class Group:
    names: tuple[str, ...]
    traits: Traits
    differences: tuple[Difference, ...]  # from the largest group
    advice: Advice | None
    findings: tuple[Finding, ...]  # why there is no advice


@record
class FleetReport:
    members: Sequence[Member]
    groups: tuple[Group, ...]  # the largest first
    odd: dict[str, tuple[Difference, ...]]  # by node
    findings: tuple[Finding, ...]

    @property
    def status(self) -> int:
        """1 if a node is odd or faulty, else 3 if a result is missing or a group is not covered."""
        unusable = any(group.traits["problem"] != "none" for group in self.groups)
        if self.odd or unusable or any(finding.serious for finding in self.findings):
            return 1
        missing = (
            each.absence or _with_status(each, "not-run") or each.checks == () for each in self.members
        )
        uncovered = any(group.advice is None for group in self.groups)
        return 3 if any(missing) or uncovered or _repeated_hosts(self.members) else 0


def build_report(db: Catalog, members: Sequence[Member], recommend: Callable[[Node], Advice]) -> FleetReport:
    if any(member.node and member.node.gpus for member in members):
        # A Ray head without GPUs is usual. A worker without any may have lost them.
        members = [each for each in members if not (each.head and each.node and each.node.physical_gpus == 0)]
    nodes = [(member, member.node) for member in members if member.node]
    alike = defaultdict(list)
    for member, node in nodes:
        alike[tuple(traits(node).items())].append((member, node))
    ranked = sorted(
        alike.items(), key=lambda item: (not item[1][0][1].gpus, -len(item[1]), -len(item[1][0][1].gpus))
    )
    planner = _Planner(db, recommend)
    groups, findings = [], []
    odd: dict[str, tuple[Difference, ...]] = {}
    for key, pairs in ranked:
        names = tuple(member.name for member, _ in pairs)
        differences = _differences(dict(key), dict(ranked[0][0]))
        like = [node for _, node in pairs]
        groups.append(Group(names, dict(key), differences, *planner.plan(like)))
        if planner.limit_matters(like):
            limit = min(filter(None, (node.host_memory_limit_mib for node in like)))
            findings.append(
                notice(db, "node-memory-limited", nodes=listing(names), limit=f"{limit / 1024:,.0f}")
            )
        _settle_doubts([member for member, _ in pairs])
        if differences:
            odd |= dict.fromkeys(names, differences)
            findings.append(
                notice(db, "node-differs", nodes=listing(names), differences=describe(differences))
            )
        for slow in slow_members([member for member, _ in pairs]):
            odd[slow.member.name] = (*differences, speed := _speed(slow))
            findings.append(
                notice(db, "node-slow", node=slow.member.name, time=speed.value, usual=speed.usual)
            )
    if repeated := _repeated_hosts(members):
        findings.append(notice(db, "node-repeated", nodes=listing(repeated)))
    findings += [*_result_findings(db, members), *_node_notes(nodes)]
    return FleetReport(members, tuple(groups), odd, by_seriousness(findings))


def listing(names: Sequence[str]) -> str:
    more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
    return ", ".join(names[:NAMES_SHOWN]) + more


def describe(differences: Sequence[Difference]) -> str:
    return "; ".join(map(str, differences))


class _Planner:
    """Groups that differ only in what advice does not depend on, such as the driver, are planned once."""

    def __init__(self, db: Catalog, recommend: Callable[[Node], Advice]) -> None:
        self.db, self.recommend = db, recommend
        self.plans: dict[str, tuple[Advice | None, tuple[Finding, ...]]] = {}

    def plan(self, nodes: Sequence[Node]) -> tuple[Advice | None, tuple[Finding, ...]]:
        """For the node with the least host memory, so that the launch starts on all."""
        node = min(nodes, key=lambda node: node.usable_host_memory_mib or float("inf"))
        if stops := tuple(finding for finding in node.findings if exit_status([finding])):
            return None, stops
        # What passes, such as memory in use, is told for each node and not for its group.
        node = replace(node, gpus=tuple(replace(gpu, memory_used_mib=None) for gpu in node.gpus), findings=())
        key = repr((node.hardware(self.db), node.link_group_size, node.usable_host_memory_mib, node.engines))
        if key not in self.plans:
            try:
                self.plans[key] = self.recommend(node), ()
            except Unsupported as error:
                self.plans[key] = None, tuple(error.findings)
        return self.plans[key]

    def limit_matters(self, nodes: Sequence[Node]) -> bool:
        """Whether the launch would be another if the probes had not run under a memory limit."""
        if not any(node.host_memory_limit_mib for node in nodes):
            return False
        whole = [replace(node, host_memory_limit_mib=None) for node in nodes]
        limited, free = (self.plan(each)[0] for each in (nodes, whole))
        return (limited and (limited.env, limited.command)) != (free and (free.env, free.command))


def _repeated_hosts(members: Sequence[Member]) -> list[str]:
    """One host may run several Ray nodes. Otherwise a second result stands in the place of another node's."""
    seen = Counter((each.host.lower(), each.ray_id) for each in members if each.host and each.node)
    return [host for (host, _), count in seen.items() if count > 1]


def _settle_doubts(alike: Sequence[Member]) -> None:
    """A mismatch that might have been advisor's is a failure once an identical node has passed the check."""
    checks = (check for member in alike for check in member.checks or ())
    passed = {(check.name, check.kernel) for check in checks if check.status == "pass"}
    for member in alike:
        member.checks = member.checks and tuple(
            replace(each, status="fail")
            if each.doubt == "untried" and (each.name, each.kernel) in passed
            else each
            for each in member.checks
        )


def _differences(own: Traits, usual: Traits) -> tuple[Difference, ...]:
    # Without GPUs a node differs in nearly everything, and only the cause is worth telling.
    names = ("problem", "gpu_count") if own["gpu_count"] == "0" != usual["gpu_count"] else own
    return tuple(Difference(name, own[name], usual[name]) for name in names if own[name] != usual[name])


def _speed(slow: Slowness) -> Difference:
    return Difference(
        "kernel_speed", f"{slow.time_us:,.0f} us for {slow.check}", f"{slow.typical_us:,.0f} us"
    )


def _with_status(member: Member, status: str) -> list[str]:
    checks = (check for check in member.checks or () if check.needed or check.status == "fail")
    return list(dict.fromkeys(check.name for check in checks if check.status == status))


def _result_findings(db: Catalog, members: Sequence[Member]) -> Iterator[Finding]:
    """Nodes with the same trouble share a finding."""
    troubles = defaultdict(list)
    for member in members:
        if member.absence:
            troubles[
                "node-gave-no-result", f"{member.absence.status}: {member.absence.detail}".removesuffix(": ")
            ].append(member.name)
        for status, code in (("fail", "node-check-failed"), ("not-run", "node-check-not-run")):
            if checks := _with_status(member, status):
                troubles[code, listing(checks)].append(member.name)
    for (code, detail), names in troubles.items():
        yield notice(db, code, nodes=listing(names), detail=detail)


def _node_notes(nodes: Sequence[tuple[Member, Node]]) -> Iterator[Finding]:
    """Each kind of note once, in the words of the first node that has it."""
    notes: dict[str, tuple[Finding, list[str]]] = {}
    for member, node in nodes:
        for finding in node.findings:
            if not finding.serious and finding.code not in NOT_COVERED:
                notes.setdefault(finding.code, (finding, []))[1].append(member.name)
    for finding, names in notes.values():
        others = f" The same holds for {listing(names[1:])}." if names[1:] else ""
        yield replace(finding, message=f"{names[0]}: {finding.message}{others}")
