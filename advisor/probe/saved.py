"""A node from a file, recognised by its content."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from advisor.catalog.store import Catalog
from advisor.errors import InputError, exit_status
from advisor.probe.node import Node
from advisor.probe.outcomes import node_findings
from advisor.probe.snapshot import is_snapshot, load_snapshot, load_stored
from advisor.support.files import STDIN, read_text

_MAX_BROKEN_JSON = 100


def read_node(db: Catalog, path: Path) -> Node:
    # Less a terminal's colours, Markdown's quoting and stray bytes.
    text = (
        re.sub(r"(?m)\x1b\[[0-9;?]*[A-Za-z]|^>[> ]*", "", read_text(path)).encode(errors="replace").decode()
    )
    name = "standard input" if path == STDIN else path
    documents = list(_documents(text, name))
    nodes = [node for document in documents if (node := node_from_json(db, document, name))]
    if len(nodes) > 1:
        raise InputError(f"{name} describes {len(nodes)} nodes; give it to `advisor fleet report`")
    if nodes:
        return nodes[0]
    from advisor.probe.pastes import read_paste

    return read_paste(db, text, documents, name)


def node_from_json(db: Catalog, document: Any, name: object) -> Node | None:
    """None if the document is not a snapshot, a recording, or a KFD tree as a map of paths to text."""
    if is_snapshot(document):
        node = load_snapshot(document, name)
        kept = [finding for finding in node.findings if finding.code != "unsupported-architecture"]
        if node.hardware(db) and not exit_status(node.findings):
            return node
        # It may have been written by hand, or by an advisor that covers other architectures than this one.
        return replace(node, findings=node_findings(db, node, kept))
    from advisor.probe.live.recording import Recording
    from advisor.probe.live.replay import replay
    from advisor.probe.live.replies import TOPOLOGY, Replies, is_recording

    if is_recording(document):
        recorded = load_stored(Recording, document, name)
        return replace(replay(db, recorded), engines=recorded.engines)
    files = {
        f"{TOPOLOGY}/{place[1]}": str(content)
        for path, content in (document.items() if isinstance(document, dict) else ())
        if (place := re.search(r"(?:^|/)(nodes/[0-9]+/[\w/]+)$", path))
    }
    if files:
        return replay(db, Replies(source="kfd", files=files))
    return None


def _documents(text: str, name: object) -> Iterator[Any]:
    """The JSON values that start a line, whatever prompts and warnings stand around them."""
    decoder = json.JSONDecoder()
    opening = re.compile(r'^[ \t]*(?=\{\s*"|\[\s*\{)', re.MULTILINE)
    position = broken = 0
    while broken < _MAX_BROKEN_JSON and (match := opening.search(text, position)):
        try:
            document, position = decoder.raw_decode(text, match.end())
        except RecursionError as error:
            raise InputError(f"{name} is nested too deeply") from error
        except ValueError as error:
            if re.match(r'[\s\[{]*"(schema|gpu_data|gpu|card0)"', text[match.end() : match.end() + 200]):
                raise InputError(f"{name} is not valid JSON: {error}") from error
            # A bug report may quote any JSON beside the output that is wanted.
            position, broken = match.end() + 1, broken + 1
        else:
            yield document
