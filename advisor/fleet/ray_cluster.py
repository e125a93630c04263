"""Running advisor on every node of a Ray cluster, within a deadline whatever Ray does.

One task is pinned to each node. It reserves no CPU or GPU, so it also runs on a busy cluster. A node that
dies or is too slow is listed as absent, and the others' results are kept.
"""

import contextlib
import importlib.util
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from advisor.errors import InputError
from advisor.probe.snapshot import SCHEMA
from advisor.support.processes import Child

CONNECT_S = 30.0

Document = dict[str, Any]


def gather(
    address: str, commands: Sequence[Sequence[str]], deadline_s: float, program: str | None = None
) -> list[Document]:
    """For each node its snapshot, which the first of `commands` must print, with the checks of any other."""
    if importlib.util.find_spec("ray") is None:
        raise InputError("--ray needs Ray, in the cluster's version: pip install ray==VERSION")
    if address.strip() in ("", "local"):  # Ray would start a cluster
        raise InputError("--ray takes the address of a running cluster, or auto")
    job = {
        "address": address,
        "commands": commands,
        "program": program,
        "deadline_s": deadline_s,
        "connect_s": CONNECT_S,
    }
    events = _drive(job)
    nodes = {event["id"]: event for event in events if "host" in event}
    if not nodes:
        reason = next((event["error"] for event in events if "error" in event), "no answer in time")
        raise InputError(f"cannot reach the Ray cluster at {address}: {reason}")
    replies = {(event["id"], event["step"]): event for event in events if "step" in event}
    return [
        _document(node, [replies.get((node["id"], step)) for step in range(len(commands))], deadline_s)
        for node in sorted(nodes.values(), key=lambda node: (node["host"], node["id"]))
    ]


def _drive(job: Document) -> list[Document]:
    """The driver is a child process, since Ray retries a lost cluster for minutes and prints as it does."""
    command = [sys.executable, str(Path(__file__).with_name("ray_driver.py")), json.dumps(job)]
    env = {**os.environ, "RAY_USAGE_STATS_ENABLED": "0"}
    events = []
    with Child(command, env=env, channel=True) as driver, contextlib.suppress(TimeoutError):
        for line in driver.lines(job["deadline_s"]):
            events.append(json.loads(line))
    return events


def _document(node: Document, replies: list[Document | None], deadline_s: float) -> Document:
    own = {"host": node["host"], "ray_id": node["id"][:8], "head": node["head"]}
    document: Document = {"schema": SCHEMA}
    for step, reply in enumerate(replies):
        if reply is None:
            reply = {"status": "timed-out", "detail": f"no answer within {deadline_s:g} s"}
        printed = _printed(reply)
        if printed is None:
            detail = reply.get("detail") or f"advisor exited with {reply.get('exit')}: {_last_line(reply)}"
            return document | own | {"absence": {"status": reply.get("status", "failed"), "detail": detail}}
        document |= {"checks": printed.get("checks", [])} if step else printed
    return document | own


def _printed(reply: Document) -> Document | None:
    try:
        document = json.loads(reply.get("stdout", ""))
    except ValueError:
        return None
    return document if isinstance(document, dict) else None


def _last_line(reply: Document) -> str:
    return str(reply.get("stderr", "")).strip().rpartition("\n")[2][:300] or "no output"
