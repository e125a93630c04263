"""A cluster's nodes, read from the JSON that they gave."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.fleet.logs import documents_in, streams_in
from advisor.fleet.ray_driver import LISTED_AS_DEAD
from advisor.probe.node import Node
from advisor.probe.saved import node_from_json
from advisor.probe.snapshot import load_stored
from advisor.support.files import read_text
from advisor.support.records import record

MAX_BYTES = 512 << 20


@record
class Check:
    """What a report needs of one result of `advisor selfcheck`."""

    name: str
    status: str
    device: int | str | None = None
    kernel: str | None = None
    needed: bool = True  # False for an extra, which may be left out without harm
    time_us: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    doubt: str | None = None  # why a check that went wrong is only not-run


@record
class Absence:
    """Why a node gave no result, or only its snapshot."""

    status: str  # dead, timed-out, failed or unreadable
    detail: str = ""


@dataclass
class Member:
    name: str
    origin: str  # tells apart nodes with one name
    node: Node | None = None
    checks: tuple[Check, ...] | None = None
    absence: Absence | None = None
    head: bool = False  # of a Ray cluster
    host: str | None = None  # what it called itself
    ray_id: str | None = None


@record
class _Extras:
    """What may stand beside, or instead of, a snapshot's own fields."""

    host: str | None = None
    ray_id: str | None = None
    head: bool = False
    checks: tuple[Check, ...] | None = None
    absence: Absence | None = None


def read_members(db: Catalog, paths: Iterable[Path]) -> list[Member]:
    """A bad file or line costs only its own node, unless nothing at all can be read."""
    members: list[Member] = []
    for path in (each for given in paths for each in _files(given)):
        try:
            members += _in_text(db, read_text(path, MAX_BYTES), path)
        except InputError as error:
            members.append(_unreadable(path.stem, str(path), str(error)))
    failures = [each.absence for each in members if each.absence and each.absence.status == "unreadable"]
    if len(failures) == len(members) and not any(member.node for member in members):
        raise InputError(failures[0].detail if failures else "no snapshots were given")
    return _named_apart(_without_restarts(_joined(members)))


def members_of(db: Catalog, documents: Iterable[Any]) -> list[Member]:
    members = [_member(db, document, "node", "the reply") for document in documents]
    return _named_apart(_without_restarts(members))


def _files(path: Path) -> list[Path]:
    try:
        return sorted(each for each in path.iterdir() if not each.name.startswith("."))
    except OSError:  # not a folder
        return [path]


def _in_text(db: Catalog, text: str, path: Path) -> list[Member]:
    members: list[Member] = []
    for label, stream in streams_in(text).items():
        found = list(documents_in(stream))
        before = None
        for line, document in found:
            origin = f"{path}:{label or line}" if label or len(found) > 1 else str(path)
            member = _member(db, document, label or path.stem, origin)
            if before and before.checks is None and member.node is None and member.checks is not None:
                before.checks = member.checks  # `advisor probe --json; advisor selfcheck --json`
            elif before and before.node and before.checks is None and label and document is None:
                before.absence = member.absence  # a label is one node, so this was its selfcheck
            else:
                members.append(before := member)
        if label and not found:
            members.append(_unreadable(label, str(path), f"{path}: {label} printed no snapshot"))
    if not members:
        raise InputError(f"{path} holds no snapshot; write one with `advisor probe --json`")
    return members


def _member(db: Catalog, document: Any, name: str, origin: str) -> Member:
    if not isinstance(document, dict):
        return _unreadable(name, origin, f"{origin} is not a whole JSON object")
    try:
        extras = load_stored(_Extras, document, origin)
        name = extras.host or name
        node = node_from_json(db, document, origin)
    except InputError as error:
        return _unreadable(name, origin, str(error))
    if node is None and extras.checks is None and extras.absence is None:
        return _unreadable(name, origin, f"{origin} is neither a snapshot nor a selfcheck's result")
    origin = extras.ray_id or origin
    return Member(name, origin, node, extras.checks, extras.absence, extras.head, extras.host, extras.ray_id)


def _unreadable(name: str, origin: str, detail: str) -> Member:
    return Member(name, origin, absence=Absence("unreadable", detail))


def _joined(members: list[Member]) -> list[Member]:
    """Checks that were saved apart go to the snapshot whose host, or whose file's name, is theirs."""
    snapshots = [member for member in members if member.node]
    owners = {Path(each.origin).stem: each for each in snapshots} | {each.name: each for each in snapshots}
    kept = []
    for member in members:
        owner = owners.get(member.name)
        if member.node or member.absence:
            kept.append(member)
        elif owner and owner.checks is None:
            owner.checks = member.checks
        else:
            kept.append(
                _unreadable(
                    member.name,
                    member.origin,
                    f"{member.origin} has checks but no snapshot; add `advisor probe --json` from that node",
                )
            )
    return kept


def _without_restarts(members: list[Member]) -> list[Member]:
    """Ray goes on listing a node as dead after its host has joined again under a new id.

    On a host that runs several Ray nodes, a living one need not be the dead one's successor.
    """
    dead = Absence("dead", LISTED_AS_DEAD)
    living = Counter(member.host for member in members if member.ray_id and member.absence != dead)
    return [member for member in members if member.absence != dead or living[member.host] != 1]


def _named_apart(members: list[Member]) -> list[Member]:
    names = Counter(member.name for member in members)
    numbers: Counter[str] = Counter()
    for member in members:
        if names[member.name] > 1:
            name = f"{member.name} ({Path(member.origin).name})"
            numbers[name] += 1
            member.name = name if numbers[name] == 1 else f"{name} #{numbers[name]}"
    return members
