"""What the user asked about: the options that name a target."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import field
from pathlib import Path
from typing import Any

from advisor.errors import InputError
from advisor.support.records import record

BOUNDS = {"gpus": (1, 4096), "tp": (1, 4096), "data_parallel": (1, 4096), "draft_tokens": (0, 64)}


@record
class Request:
    """Whatever is left as None is probed, read from the launch, or chosen."""

    model: str | None = None
    gpu: str | None = None
    gpus: int | None = None
    node: Path | None = None
    sysroot: Path | None = None
    engine: str | None = None
    engine_version: str | None = None
    engine_path: Path | None = None
    python: Path | None = None
    tp: int | None = None
    context: int | None = None
    concurrency: int | None = None
    sweep: tuple[int, ...] = ()  # several concurrencies to compare, in place of one
    draft_tokens: int | None = None
    expert_parallel: bool = False
    data_parallel: int = 1
    kv_connector: bool = False
    allow_lossy: bool = False
    pins: Mapping[str, str | int | bool] = field(default_factory=dict)  # decision -> value
    sites: tuple[Path, ...] = ()


def read_request(options: Mapping[str, Any]) -> Request:
    """A request from options as people write them, such as a context of `128k`."""
    values = {name: value for name, value in options.items() if value is not None}
    for name, (least, most) in BOUNDS.items():
        if name in values and not (isinstance(values[name], int) and least <= values[name] <= most):
            option = name.replace("_", "-")
            raise InputError(f"--{option} takes a whole number from {least} to {most}, not {values[name]!r}")
    values |= {
        name: Path(values[name]) for name in ("node", "sysroot", "engine_path", "python") if name in values
    }
    if "context" in values:
        values["context"] = _tokens(str(values["context"]))
    if "concurrency" in values:
        loads = _loads(values.pop("concurrency"))
        values |= {"sweep": loads} if len(loads) > 1 else {"concurrency": loads[0]}
    values["sites"] = site_folders(values.get("sites"))
    return Request(**values)


def site_folders(given: Iterable[str | os.PathLike[str]] | None) -> tuple[Path, ...]:
    return tuple(map(Path, given or filter(None, os.environ.get("ADVISOR_SITE", "").split(os.pathsep))))


def _tokens(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?) ?([km]?)", re.sub("[,_]", "", text.strip().lower()))
    if not match or (count := int(float(match[1]) * {"": 1, "k": 1 << 10, "m": 1 << 20}[match[2]])) < 1:
        raise InputError(f"--context takes a number of tokens, such as 131072, 128k or 1m, not {text!r}")
    return count


def _loads(given: int | str | Iterable[int]) -> tuple[int, ...]:
    text = str(given) if isinstance(given, int | str) else ",".join(map(str, given))
    parts = text.replace(",", " ").split()
    if not parts or not all(re.fullmatch("[1-9][0-9]{0,6}", part) for part in parts):
        raise InputError(f"--concurrency takes whole numbers from 1, such as 8 or 1,8,64, not {text!r}")
    return tuple(sorted(set(map(int, parts))))
