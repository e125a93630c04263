"""Replies as a file that can be attached to a bug report.

A recording holds the sysfs files, the libraries' replies, the masks and the engines' facts, paths included.
`--node` replays it through the same code as a live probe.
"""

import hashlib
import json
import os
import re
from dataclasses import asdict, dataclass, replace

from advisor import __version__
from advisor.catalog.builds import Install
from advisor.probe.live.replies import Replies
from advisor.probe.snapshot import SCHEMA


@dataclass
class Recording(Replies):
    engines: tuple[Install, ...] = ()


def recording(replies: Replies, engines: tuple[Install, ...] = ()) -> str:
    """Host names and serial numbers are never collected. UUIDs are needed for masks, so they are replaced."""
    salt = os.urandom(16)
    text = json.dumps(asdict(replace(replies, source="recording")))
    text = re.sub(r"(?i)(?<=GPU-|MIG-)[0-9a-f-]+", lambda match: _disguise(match[0], salt), text)
    text = re.sub(
        r"(unique_id |hive_id )([1-9][0-9]*)",
        lambda match: match[1] + str(int(_disguise(f"{int(match[2]):016x}", salt), 16)),
        text,
    )
    document = {
        "schema": SCHEMA,
        "kind": "recording",
        "advisor": __version__,
        **json.loads(text),
        "engines": [engine.model_dump(mode="json") for engine in engines],
    }
    return json.dumps(document, indent=1) + "\n"


def _disguise(digits: str, salt: bytes) -> str:
    """Each digit is shifted by a hash of those before it, so a prefix in a mask still matches its UUID."""
    plain = digits.lower()
    shifts = (hashlib.sha256(salt + plain[:place].encode()).digest()[0] for place in range(len(plain)))
    changed = "".join(
        digit if digit == "-" else f"{(int(digit, 16) + shift) % 16:x}"
        for digit, shift in zip(plain, shifts, strict=True)
    )
    return changed if digits == plain else changed.upper()
