"""Which of an input's launches belong together.

A later rank cannot run alone, and neither can a prefill or a decode server. Where an input offers several
partners for one, it gets the one that is most like it, so that a guess never makes a mismatch.

Launches in different branches, under different Compose profiles or one after the other do not share a host.
A `case` on `$NODE_RANK`, and profiles named `node0`, `node1` and so on, stand for nodes that run together.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.deployment.model import Deployment, Member
from advisor.deployment.participant import Participant
from advisor.rules.arithmetic import count

Server = list[Participant]  # its first rank comes first
_HEAD = ("master_address", "master_port", "init_address", "data_parallel_address", "data_parallel_port")


def servers(participants: Sequence[Participant]) -> list[Server]:
    found: list[Server] = []
    later: list[Participant] = []
    for each in participants:
        twin = next((server for server in found if _same_head(each, server[0])), None)
        if each.launch.follower and found:
            found[-1].append(each)
        elif each.has_peers and not each.leads:
            later.append(each)
        elif twin and each.runs_with(twin[0]) and _names_head(each):
            twin.append(each)
        else:
            found.append([each])
    for each in later:
        heads = [server for server in found if server[0].has_peers and _akin(each, server[0])]
        heads = [server for server in heads if server[0].role == each.role] or heads
        if heads:
            min(heads, key=lambda one: (not _same_head(each, one[0]), _distance(each, one[0]))).append(each)
        else:
            found.append([each])
    return found


def other_sides(server: Server, everyone: Sequence[Server]) -> list[Server]:
    """The decode servers of a prefill server, or the reverse."""
    head = server[0]
    roles = {"prefill", "decode"}
    others = [each for each in everyone if {head.role, each[0].role} == roles and _akin(head, each[0])]
    others = [each for each in others if head.runs_with(each[0])] or others
    others = [each for each in others if not head.excludes(each[0])] or others
    return sorted(others, key=lambda each: _distance(head, each[0]))


def deployments(everyone: Sequence[Server]) -> dict[Participant, Deployment]:
    """Each launch's deployment, if all its sizes are known. Replicas must run together to count."""
    groups: list[list[Server]] = []
    partners: dict[Participant, list[Server]] = {}
    for server in everyone:
        sides = [each for each in other_sides(server, everyone) if not server[0].excludes(each[0])][:1]
        near = [
            group
            for group in groups
            if any(each in sides or server in partners[each[0]] or _twins(server, each) for each in group)
        ]
        partners[server[0]] = sides
        groups = [group for group in groups if group not in near]
        groups.append([*(each for group in near for each in group), server])
    homes: dict[Participant, Deployment] = {}
    for group in groups:
        launches = [each for server in group for each in server]
        if all(each.layout for each in launches):
            members = _counted(
                [member for server in sorted(group, key=everyone.index) for member in _members(server)]
            )
            homes |= dict.fromkeys(launches, Deployment(members))
    return homes


def _members(server: Server) -> Iterator[Member]:
    """One for each node. The last command stands for the nodes that the input does not spell out."""
    layout, replicas = server[0].layout, server[0].launch.place.replicas
    assert layout is not None
    layout = replace(layout, nodes=max(layout.nodes, server[0].launch.nodes or 1))
    ranks = sorted(server, key=lambda each: (not each.leads, each.position or 0))
    missing = layout.nodes - len(ranks) if layout.nodes <= layout.gpus <= 4096 else 0
    for rank, each in enumerate([*ranks, *[ranks[-1]] * missing]):
        cap = count(server[0].facts, "request_cap")
        yield Member(layout, each.gpus or 0, server[0].role, rank, replicas, cap, span=each.launch.span)


def _counted(members: Sequence[Member]) -> tuple[Member, ...]:
    merged: dict[object, Member] = {}
    for each in members:
        key = each.layout, each.gpus, each.role, each.node_rank, each.max_requests
        first = merged.get(key)
        merged[key] = replace(first, replicas=first.replicas + each.replicas) if first else each
    return tuple(merged.values())


def _twins(one: Server, other: Server) -> bool:
    ours, theirs = one[0], other[0]
    alike = (ours.role, ours.layout, ours.facts.get("model")) == (
        theirs.role,
        theirs.layout,
        theirs.facts.get("model"),
    )
    return alike and _akin(ours, theirs) and ours.runs_with(theirs)


def _akin(one: Participant, other: Participant) -> bool:
    ours, theirs = one.launch, other.launch
    same_gpu = (ours.gpu and ours.gpu.text) == (theirs.gpu and theirs.gpu.text) or not ours.offer
    return ours.engine == theirs.engine and ours.variant == theirs.variant and same_gpu


def _head(each: Participant) -> list[object]:
    return [each.facts.get(name) for name in _HEAD]


def _same_head(one: Participant, other: Participant) -> bool:
    return one.has_peers and other.has_peers and _akin(one, other) and _head(one) == _head(other)


def _names_head(each: Participant) -> bool:
    """Whether its first node's address is known, so that two first ranks cannot be two servers."""
    return each.facts.keys() >= {*_HEAD} and any(each.facts.get(f"given.{name}") for name in _HEAD)


def _distance(one: Participant, other: Participant) -> tuple[bool, int]:
    names = one.written.keys() | other.written.keys()
    differences = sum(one.written.get(name) != other.written.get(name) for name in names)
    return one.facts.get("model") != other.facts.get("model"), differences
