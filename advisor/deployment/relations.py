"""The `group.` facts: how a launch stands to the others of its deployment, and to those on its host."""

import re
from collections.abc import Iterator, Sequence

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.dialects import SettingNames
from advisor.catalog.facts import Fact
from advisor.catalog.groups import Comparison
from advisor.catalog.store import Catalog
from advisor.deployment.gather import Server
from advisor.deployment.participant import Participant
from advisor.rules.arithmetic import count
from advisor.rules.wording import listed, show

_NO_GPU = ["none"]  # what a process sees if its masks hide every GPU
_MASKS = {"amd": ("HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"), "nvidia": ("CUDA_VISIBLE_DEVICES",)}
_EVERY_ADDRESS = (None, "", "0.0.0.0", "::")


def own_facts(one: Participant) -> dict[str, Value]:
    """What follows from the launch alone."""
    facts: dict[str, Value] = {"group.role": one.role}
    nodes, rank = count(one.facts, "nodes"), count(one.facts, "node_rank")
    if nodes and one.layout:
        facts |= {"group.gpus": one.layout.gpus, "group.gpus_per_node": one.layout.gpus / nodes}
    if nodes and rank is not None:
        facts["group.nodes_after"] = nodes - 1 - rank
    visible, one_node = _visible(one), one.facts.get("executor", "ray") != "ray"
    if visible and visible != list(one.launch.place.devices or ()) and one.gpus and one_node:
        needed = one.gpus + (count(one.facts, "first_gpu") or 0)
        seen = 0 if visible is _NO_GPU else len(visible)
        facts |= {"group.visible_gpus": seen, "group.local_gpus": needed, "group.hidden_gpus": needed - seen}
    return facts


def rank_facts(db: Catalog, names: SettingNames, one: Participant, server: Server) -> dict[str, Value]:
    """For the first rank, whether the ranks add up. For a later one, how it differs from the first."""
    head, earlier = server[0], server[: server.index(one)]
    if one is head:
        return _totals(server)
    twin = next((each for each in earlier if each.position == one.position), None)
    facts = _compare(db, names, "ranks", one, head)
    # An operator gives each of its pods a rank, unless the command does.
    ranked = one.position is not None and (one.facts.get("given.node_rank") or not one.launch.follower)
    if ranked and one.has_peers and (not twin or not one.excludes(twin)):
        facts["group.rank_repeated"] = twin is not None
    return facts


def _totals(server: Server) -> dict[str, Value]:
    head, positions = server[0], {each.position: each for each in server}
    templated = any(each.launch.follower for each in server)
    if len(server) < 2 or templated or None in positions or not all(each.gpus for each in server):
        return {}
    assert head.layout is not None
    started = sum(each.gpus or 0 for each in positions.values())
    return {
        "group.started_gpus": started,
        "group.missing_gpus": head.layout.gpus - started if len(positions) == len(server) else 0,
        "group.started_together": all(head.runs_with(each) for each in server[1:]),
    }


def side_facts(db: Catalog, names: SettingNames, one: Participant, other: Participant) -> dict[str, Value]:
    return _compare(db, names, "sides", one, other) | {
        "group.other_connector": other.facts.get("kv_connector")
    }


def role_facts(one: Participant, other: Participant) -> dict[str, Value]:
    """For a prefill or a decode server that has no other side in the input."""
    if one.role == "serve" or one.role != other.role or not one.runs_with(other):
        return {}
    models = {each.facts.get("model") for each in (one, other)} - {None}
    return {"group.other": _where(other), "group.same_role": True, "group.same_model": len(models) < 2}


def host_facts(one: Participant, other: Participant) -> dict[str, Value]:
    """What two launches that run at the same time both take. Empty if they may be on different hosts."""
    host = one.launch.place.host
    if host is None or host != other.launch.place.host or not one.runs_with(other):
        return {}
    ours, theirs = _ports(one), _ports(other)
    ports = [
        port
        for port, address in ours.items()
        if port in theirs and (address == theirs[port] or {address, theirs[port]} & {*_EVERY_ADDRESS})
    ]
    shared = [device for device in _devices(one) if device in _devices(other)]
    facts: dict[str, Value] = {
        "group.other": _where(other),
        "group.shared_ports": listed(list(map(str, ports))) or None,
        "group.shared_gpus": listed(shared) or None,
    }
    fractions = [each.facts.get("memory_fraction", 0) for each in (one, other)]
    if not any(each.facts.get("kv_cache_bytes") for each in (one, other)):
        # Left to itself, either engine takes most of a GPU.
        given = [each.facts.get("given.memory_fraction") for each in (one, other)]
        numbers = [each for each in fractions if isinstance(each, int | float) and each]
        if given == [False, False] or (given == [True, True] and len(numbers) == 2):
            facts["group.memory_overdrawn"] = given == [False, False] or sum(numbers) > 1
    return facts


def _ports(one: Participant) -> dict[int, Value]:
    """The host's ports that it listens on, each with its address."""
    facts, published = one.facts, one.launch.place.published
    if published is not None:
        return dict.fromkeys(published)
    ports: dict[int, Value] = {}
    if (port := count(facts, "port")) and facts.get("headless", True) is not True and "host" in facts:
        ports[port] = facts["host"]
    if port and (offset := count(facts, "derived_port_offset")):
        ports |= dict.fromkeys(range(port + offset, port + offset + (count(facts, "derived_ports") or 0)))
    if facts.get("disaggregation") == "prefill" and (port := count(facts, "bootstrap_port")):
        ports[port] = facts.get("host")
    first = count(facts, "side_channel_port")
    if str(facts.get("kv_connector")).startswith("Nixl") and first and one.layout and not one.has_peers:
        ports |= dict.fromkeys(range(first, first + min(one.layout.dp, 64)))
    return ports


def _visible(one: Participant) -> list[str] | None:
    """The host's GPUs that it can see, in order. Empty means all of them, and None that it is not known."""
    launch = one.launch
    seen = launch.place.devices
    masks = [launch.env.get("ROCR_VISIBLE_DEVICES") if one.facts.get("vendor") == "amd" else None]
    masks += [next(filter(None, map(launch.env.get, _MASKS.get(str(one.facts.get("vendor")), ()))), None)]
    if seen is None or not (launch.env_complete or any(masks)) or one.facts.get("device_ids", True):
        return None
    visible = list(seen)
    for mask in filter(None, masks):
        picks = [each.strip() for each in mask.text.split(",")]
        if mask.known and mask.text in ("", "-1"):
            return _NO_GPU
        if not (mask.known and all(re.fullmatch(r"[0-9]{1,3}", each) for each in picks)):
            return None
        visible = [visible[int(each)] for each in picks if int(each) < len(visible)] if visible else picks
        if not visible:  # a mask counts within the one before it
            return _NO_GPU
    return visible


def _devices(one: Participant) -> list[str]:
    visible, first = _visible(one), one.facts.get("first_gpu", "open")
    steps = one.facts.get("gpu_step", "open") not in (None, 1)
    if (
        visible in (None, _NO_GPU)
        or first == "open"
        or steps
        or one.has_peers
        or one.facts.get("executor") == "ray"
    ):
        return []
    start = count(one.facts, "first_gpu") or 0
    return (visible or [str(number) for number in range(64)])[start : start + (one.gpus or 0)]


def _where(other: Participant) -> str:
    launch = other.launch
    return f"the launch on line {launch.line} of {launch.file}" if launch.file else "the other launch"


def _compare(
    db: Catalog, names: SettingNames, between: str, one: Participant, other: Participant
) -> dict[str, Value]:
    facts: dict[str, Value] = {"group.other": _where(other)}
    for comparison in db.all(Comparison):
        if comparison.between == between:
            found = list(_differences(db, names, comparison.of, one.facts, other.facts))
            # Values that are not a setting's may be secret, so only the names are given.
            if comparison.all_but and not any(value for name, value in facts.items() if "differ" in name):
                found += _other_names(one, other, comparison.all_but)
            facts[comparison.fact] = listed(found) or None
    return facts


def _differences(
    db: Catalog, names: SettingNames, compared: Sequence[str], ours: Facts, theirs: Facts
) -> Iterator[str]:
    for name in compared:
        if name in ours and name in theirs and ours[name] != theirs[name]:
            label = names.name(name) or (db.index(Fact)[name].about if name in db.index(Fact) else name)
            yield f"{label} ({show(ours[name])} here, {show(theirs[name])} there)"


def _other_names(one: Participant, other: Participant, allowed: str) -> list[str]:
    names = sorted(one.written.keys() | other.written.keys())
    names = [name for name in names if "." not in name and not re.search(allowed, name)]
    return [name for name in names if one.written.get(name) != other.written.get(name)]
