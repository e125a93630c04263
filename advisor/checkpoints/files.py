"""A checkpoint's files: in a folder, or in the local Hugging Face cache."""

import contextlib
import os
import re
from pathlib import Path
from typing import Any

from advisor.errors import InputError
from advisor.support.files import read_text

INDEX = "model.safetensors.index.json"
INDEX_EDGE = 1 << 16


def is_file(path: Path) -> bool:
    """False also for what cannot be a path here: too long, or behind a folder that we may not enter."""
    return os.path.isfile(path)  # noqa: PTH113


def read_config(path: Path) -> dict[str, Any]:
    from advisor.support.documents import parse_json

    text = read_text(path)
    # Less a prompt before and after it. Its lines keep their numbers.
    start, end = re.search(r"(?m)^[ \t]*(?:\{|\[\s*[{\]])", text), text.rfind("}") + 1
    if start and start[0].endswith("{") and end:
        text = "\n" * text.count("\n", 0, start.start()) + text[start.start() : end]
    config = parse_json(text, path)
    if not isinstance(config, dict):
        raise InputError(f"{path} is not a model's config.json: expected a JSON object")
    return config


def cached_snapshot(hub_id: str) -> Path | None:
    """The downloaded revision of `main`, else the newest one. Ids match in any letter case."""
    wanted = f"models--{hub_id.replace('/', '--')}".lower()
    with contextlib.suppress(OSError, ValueError):
        for repository in sorted(_hub_cache().iterdir()):
            if repository.name.lower() == wanted:
                configs = [path for path in repository.glob("snapshots/*/config.json") if is_file(path)]
                reference = repository / "refs" / "main"
                main = reference.read_text().strip() if is_file(reference) else None
                return max(configs, key=lambda path: (path.parent.name == main, path.stat().st_mtime)).parent
    return None


def _hub_cache() -> Path:
    home = os.environ.get("HF_HOME") or f"{os.environ.get('XDG_CACHE_HOME') or '~/.cache'}/huggingface"
    cache = os.environ.get("HF_HUB_CACHE") or os.environ.get("HUGGINGFACE_HUB_CACHE") or f"{home}/hub"
    return Path(os.path.expanduser(cache))  # noqa: PTH111 (pathlib raises for a user with no home)


def disk_bytes(folder: Path) -> int | None:
    """The size of all tensors by the safetensors index, else of the shards if every one is there."""
    with contextlib.suppress(OSError):
        return _indexed_bytes(folder / INDEX) or _shard_bytes(folder)
    return None


def _indexed_bytes(index: Path) -> int | None:
    if not is_file(index):
        return None
    # The metadata stands before or after a map of many megabytes, too slow to parse for one number.
    with index.open("rb") as stream:
        edges = stream.read(INDEX_EDGE)
        stream.seek(max(index.stat().st_size - INDEX_EDGE, 0))
        edges += b"\n" + stream.read()
    found = re.search(
        rb'"total_size"[^\w,-]+(\d{1,15})(?:\.0)?[^\w.]', edges.replace(b"\0", b"")
    )  # or UTF-16
    return int(found[1]) if found else None


def _shard_bytes(folder: Path) -> int | None:
    shards = list(folder.glob("model-*-of-*.safetensors"))
    if shards and all(shard.stem.rpartition("-")[2].lstrip("0") == str(len(shards)) for shard in shards):
        return sum(shard.stat().st_size for shard in shards)
    return None
