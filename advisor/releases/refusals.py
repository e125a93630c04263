"""Adds one release's refusals to the file that holds those of the others."""

import itertools
import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from packaging.version import Version

from advisor.catalog.refusals import Refusal, read_refusals
from advisor.catalog.store import FORMAT
from advisor.support.files import write_atomically


def record_refusals(path: Path, release: str, refusals: Collection[Refusal]) -> None:
    known = {refusal: set(releases) - {release} for refusal, releases in read_refusals(path).items()}
    for refusal in refusals:
        known.setdefault(refusal, set()).add(release)
    write_atomically(path, refusals_text(known).encode())


def refusals_text(known: Mapping[Refusal, Collection[str]]) -> str:
    """JSON with a line for each source file. A row is `marks|names|since-until`, with `until` exclusive."""
    releases = sorted({release for each in known.values() for release in each}, key=Version)
    bounds = ["", *releases[1:], ""]
    files = defaultdict(list)
    for refusal in sorted(known):
        start = 0
        for present, run in itertools.groupby(release in known[refusal] for release in releases):
            stop = start + len(list(run))
            if present:
                span = f"{bounds[start]}-{bounds[stop]}".rstrip("-")
                files[refusal.file].append(f"{' '.join(refusal.marks)}|{' '.join(refusal.names)}|{span}")
            start = stop
    rows = ",\n".join(
        f"{json.dumps(file)}: {json.dumps(rows, separators=(',', ':'))}" for file, rows in files.items()
    )
    return f'{{\n"schema": {FORMAT},\n"releases": {json.dumps(releases)},\n"files": {{\n{rows}\n}}\n}}\n'
